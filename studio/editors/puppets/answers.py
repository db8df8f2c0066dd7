"""The recordings of the player's answers."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.authoring.editing.puppets import answers
from core.formats.errors import FileError
from core.formats.puppets.layout import PlayerVoice
from core.formats.puppets.reader import PuppetFile
from studio.editors.banks.samples import length_text, name_from
from studio.editors.banks.sound_pane import Shown, SoundPane
from studio.editors.common.editor import Editor
from studio.editors.common.form import Command, Note, Property, PropertyForm, Row, record_properties
from studio.editors.common.listing import Listing
from studio.editors.common.messages import sentence
from studio.editors.common.outline import Node, Outline
from studio.editors.common.panes import lay_out
from studio.editors.common.transfer import import_sound

_ADD = "Add a Recording…"
_ABOUT = "When the player picks an answer, the recording with those words, or of that name, is heard."


class AnswersPage(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._row, key = editor, 0, editor.key
        self.outline, self.form = Outline({_ADD: self._add}), PropertyForm(editor)
        self.sound = SoundPane(editor)
        lay_out(self, self.outline, self.sound, self.form)
        self.setFocusProxy(self.sound)
        listing = Listing(
            editor,
            "Recording",
            lambda game, row, name: answers.rename_answer(game, key, row, name),
            lambda game, row: answers.duplicate_answer(game, key, row),
            lambda game, row, place: answers.move_answer(game, key, row, place),
            lambda game, row: answers.delete_answer(game, key, row),
            lambda row: row + 1,
        )
        self.outline.chosen.connect(self.select)
        self.outline.opened.connect(self.sound.toggle)
        self.outline.renamed.connect(listing.rename)
        self.outline.duplicated.connect(lambda row: listing.duplicate(row, self.select))
        self.outline.moved.connect(lambda row, place: listing.move(row, place, self.select))
        self.outline.deleted.connect(listing.delete)

    def refresh(self, puppet: PuppetFile) -> None:
        self._puppet, text = puppet, self._editor.game.code_page.decode
        try:
            self.recordings, self._about = puppet.player_voices, _ABOUT
        except FileError as error:
            self.recordings, self._about = (), sentence(error)
        self.outline.show_nodes(
            [
                Node(
                    at,
                    text(row.name or row.text),
                    "waveform",
                    detail=length_text(puppet.containers, row.voice),
                )
                for at, row in enumerate(self.recordings)
            ]
        )
        self.select(max(0, min(self._row, len(self.recordings) - 1)))

    def select(self, row: int) -> None:
        self._row, key = row, self._editor.key
        self.outline.select(row)
        if not self.recordings:
            self.sound.show_sound(None)
            self.form.show_rows(
                None, ["The player's voice", Note(self._about), Command(_ADD, "plus", self._add)]
            )
            return
        own = self.recordings[row]
        self.sound.show_sound(
            Shown(own.name, own.voice, lambda g, new: answers.replace_sound(g, key, row, new))
        )
        [switch] = record_properties(key, 0, self._puppet.header, "player_speaks")
        rows: list[Row] = [
            "Recording",
            Property(PlayerVoice.name, own.name, lambda g, name: answers.rename_answer(g, key, row, name)),
            Property(
                PlayerVoice.text, own.text, lambda g, text: answers.set_words(g, key, row, text), "Words"
            ),
            *self.sound.rows(),
            "All recordings",
            Property(switch.field, int(bool(switch.value)), switch.edit, "Heard", [(1, "Yes"), (0, "No")]),
            Note(self._about),
        ]
        self.form.show_rows(("answer", row), rows)

    def _add(self) -> None:
        editor = self._editor

        def take(sound: bytes, path: Path) -> None:
            name = name_from(path, editor.game.code_page)
            if editor.apply("Add Recording", lambda game: answers.add_answer(game, editor.key, name, sound)):
                self.select(len(self.recordings) - 1)

        import_sound(editor, take)
