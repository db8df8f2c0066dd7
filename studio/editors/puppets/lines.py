"""The page of a puppet's lines: their table, the face as it speaks, and the timeline."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSplitter, QVBoxLayout, QWidget

from core.authoring.editing.puppets import lines
from core.authoring.editing.puppets.draft import PICTURE, Records, placements, records_of
from core.authoring.editing.puppets.faces import stances_of
from core.authoring.editing.puppets.mouths import talking_layer
from core.edit.change import Change
from core.engine.puppets.subtitles import is_speech
from core.formats.codecs.sound import Samples
from core.formats.errors import FileError
from core.formats.puppets.layout import HIDDEN, RECORDS_A_SECOND
from core.formats.puppets.reader import PuppetFile
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tools, stacked
from studio.editors.common.pictures import PictureView, picture_image
from studio.editors.common.strip import Cell, FilmStrip
from studio.editors.common.transfer import export_sound, import_sound
from studio.editors.puppets.showing import face_preview, layer_names, sprite_cells
from studio.editors.puppets.table import NAME, SUBTITLE, LineRow, LineTable
from studio.editors.puppets.timeline import Lane, Timeline
from studio.theme import icon


class LinesPage(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.line, self._record = -1, 0
        self._editor, self._sound = editor, editor.context.sound
        self._playing = False
        self._records: Records | None = None
        self._voice: Samples | None = None
        self.table, self.timeline, self.face = LineTable(), Timeline(), PictureView()
        self.pictures = FilmStrip((44, 30), grid=True)
        self.search = QLineEdit(placeholderText="Search the lines", clearButtonEnabled=True)
        self.stance = QComboBox()
        self._lay_out()
        self.setFocusProxy(self.table)
        self.search.textChanged.connect(self.table.search)
        self.table.chosen.connect(self.select)
        self.table.typed.connect(self._take_text)
        self.timeline.sought.connect(self._seek)
        self.pictures.clicked.connect(self._put_picture)
        self.pictures.opened.connect(self._put_picture)
        self.stance.activated.connect(self._take_stance)
        self._sound.progressed.connect(self._follow_sound)
        self._sound.stopped.connect(self._stopped)

    def refresh(self, puppet: PuppetFile) -> None:
        self._puppet, text = puppet, self._editor.game.code_page.decode
        self._preview = face_preview(self._editor, over_room=True)
        seconds = [f"{line.record_count / RECORDS_A_SECOND:.1f} s" for line in puppet.lines]
        self.table.show_rows(
            [LineRow(text(row.name), text(row.text), s) for row, s in zip(puppet.lines, seconds, strict=True)]
        )
        self.stance.clear()
        for stance in stances_of(puppet):
            self.stance.addItem(f"Stance {stance + 1}", stance)
        if self.line < 0:
            self.line = next((index for index, line in enumerate(puppet.lines) if is_speech(line)), 0)
        self.line = min(self.line, len(puppet.lines) - 1)
        self._show_line()

    def select(self, line: int) -> None:
        self.stop()
        self.line, self._record, self.timeline.span = line, 0, range(0)
        self._show_line()
        self.timeline.fit()

    def stop(self) -> None:
        if self._playing:
            self._sound.stop()

    def _lay_out(self) -> None:
        listing, timing = QWidget(), QWidget()
        tools = Tools(self.table)
        tools.add("Add Line", "plus", self._add)
        tools.add("Duplicate", "content-copy", self._duplicate, "Ctrl+D")
        tools.add("Rename", "form-textbox", lambda: self.table.begin_typing(NAME))
        tools.add("Move Up", "arrow-up", lambda: self._move(self.line - 1), "Alt+Up")
        tools.add("Move Down", "arrow-down", lambda: self._move(self.line + 1), "Alt+Down")
        tools.add("Delete", "delete-outline", lambda: self._apply("Delete Line", lines.delete_line), "Del")
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        voice = Tools(self)
        self._play = voice.add("Listen", "play", self._toggle, "Ctrl+Space", labelled=True)
        voice.add("Replace the Voice…", "microphone-plus", self._replace_voice, labelled=True)
        voice.add("Export the Voice…", "export", self._export_voice)
        voice.addSeparator()
        self._time = voice.add("Time the Layer to the Voice", "waveform", self._time_layer, labelled=True)
        self.pictures.setFixedWidth(186)
        bar = QWidget()
        rows: dict[QWidget, tuple[QWidget, QWidget, int]] = {
            listing: (tools, self.search, 1),
            bar: (voice, self.stance, 0),
            timing: (self.timeline, self.pictures, 0),
        }
        for parent, (left, right, stretched) in rows.items():
            row = QHBoxLayout(parent)
            row.setContentsMargins(0, 0, 0, 0)
            row.setSpacing(4)
            row.addWidget(left, 1 - stretched)
            row.addWidget(right, stretched)
        top = QSplitter(childrenCollapsible=False)
        top.addWidget(stacked(listing, self.table, stretch=1))
        top.addWidget(self.face)
        top.setSizes([500, 440])
        whole = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        whole.addWidget(top)
        whole.addWidget(stacked(bar, timing, stretch=1))
        whole.setSizes([320, 210])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 4, 0)
        column.addWidget(whole)

    def _show_line(self) -> None:
        puppet, stance = self._puppet, self._puppet.lines[self.line].stance
        self.table.select(self.line)
        self.stance.setCurrentIndex(self.stance.findData(stance))
        self._records, self._voice, lanes = None, None, []
        try:
            records, names = records_of(puppet, self.line), layer_names(puppet, stance)
            for index, layer in enumerate(puppet.layers(stance)):
                shown = placements(records)[:, index, PICTURE].tolist()
                if layer.count:
                    lanes.append(Lane(index, names[index], [p if p < layer.count else HIDDEN for p in shown]))
            if self.timeline.layer not in [lane.layer for lane in lanes]:
                self.timeline.layer = talking_layer(puppet, stance)
            self._records = records
            self._voice = lines.voice_of(puppet, self.line)
        except FileError as error:
            self._editor.context.messages.tell(sentence(error))
        self.timeline.show_line(lanes, self._voice, 1 if self._records is None else len(self._records))
        self._show_pictures()
        self._show_record(self._record)

    def _show_pictures(self) -> None:
        layer, cells = self.timeline.layer, []
        if layer is not None and self._records is not None:
            layers = self._puppet.layers(self._puppet.lines[self.line].stance)
            cells = sprite_cells(self._puppet, layers[layer].sprites)
        self._time.setEnabled(len(cells) > 1)
        self.pictures.show_cells([*cells, Cell(HIDDEN, "None", None)] if cells else [])

    def _show_record(self, record: int) -> None:
        line, image = self._puppet.lines[self.line], QImage()
        if self._records is not None:
            self._record = record = min(record, len(self._records) - 1)
            subtitle = line.text if is_speech(line) else b""
            try:
                image = picture_image(self._preview.picture(line.stance, self._records[record], subtitle))
            except FileError as error:
                self._editor.context.messages.tell(sentence(error))
            if self.timeline.layer is not None:
                self.pictures.select(int(placements(self._records)[record, self.timeline.layer, PICTURE]))
        self.face.show_image(image)
        self.timeline.set_playhead((record + 0.5) / RECORDS_A_SECOND)

    def _seek(self, record: int) -> None:
        self.stop()
        self._show_pictures()
        self._show_record(record)

    def _toggle(self) -> None:
        if self._playing:
            self.stop()
        elif self._voice:
            self._sound.play(self._voice, self._record / RECORDS_A_SECOND)
            self._playing = True
            self._play.setIcon(icon("stop"))

    def _follow_sound(self, seconds: float) -> None:
        if self._playing:
            self._show_record(int(seconds * RECORDS_A_SECOND))

    def _stopped(self) -> None:
        if self._playing:
            self._playing = False
            self._play.setIcon(icon("play"))
            self._show_record(0)

    def _apply(self, name: str, edit: Callable[..., Change], *arguments: object) -> bool:
        """To the current line."""
        self.stop()
        return self._editor.apply_to_file(name, edit, self.line, *arguments)

    def _take_text(self, line: int, column: int, text: str) -> None:
        name, edit = (
            ("Rename Line", lines.rename_line) if column == NAME else ("Change Subtitle", lines.set_subtitle)
        )
        self._editor.apply(name, lambda game: edit(game, self._editor.key, line, game.code_page.encode(text)))

    def _take_stance(self) -> None:
        if not self._apply("Change Stance", lines.set_stance, self.stance.currentData()):
            self.stance.setCurrentIndex(self.stance.findData(self._puppet.lines[self.line].stance))

    def _add(self) -> None:
        stance = self._puppet.lines[self.line].stance
        if self._editor.apply("Add Line", lambda game: lines.add_line(game, self._editor.key, stance)):
            self.search.clear()
            self.select(len(self._puppet.lines) - 1)
            self.table.begin_typing(SUBTITLE)

    def _duplicate(self) -> None:
        if self._apply("Duplicate Line", lines.duplicate_line):
            self.select(self.line + 1)

    def _move(self, place: int) -> None:
        if 0 <= place < len(self._puppet.lines) and self._apply("Reorder Lines", lines.move_line, place):
            self.select(place)

    def _put_picture(self) -> None:
        span = self.timeline.span or range(self._record, self._record + 1)
        self._apply("Change Animation", lines.show_picture, self.timeline.layer, span, self.pictures.current)

    def _time_layer(self) -> None:
        self._apply("Time the Layer", lines.time_layer, self.timeline.layer)

    def _replace_voice(self) -> None:
        import_sound(self._editor, lambda sound, _: self._apply("Replace Voice", lines.replace_voice, sound))

    def _export_voice(self) -> None:
        if self._voice:
            name = self._editor.game.code_page.decode(self._puppet.lines[self.line].name)
            export_sound(self._editor, self._voice, name)
