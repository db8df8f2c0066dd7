"""A bank's sounds and its theme."""

from pathlib import Path
from typing import Literal, NamedTuple

from core.authoring.editing import banks
from core.authoring.editing.sounds import silence
from core.formats.banks.layout import BankHeader, SoundRecord
from core.formats.banks.reader import BankFile
from studio.editors.banks.desk import SoundDesk
from studio.editors.banks.samples import length_text, name_from
from studio.editors.banks.sound_pane import Shown, SoundPane
from studio.editors.banks.theme_pane import ThemePane
from studio.editors.common.editor import Editor
from studio.editors.common.form import Command, Note, Property, PropertyForm, Row, record_properties
from studio.editors.common.listing import Listing
from studio.editors.common.outline import Can, Node, Outline
from studio.editors.common.panes import lay_out
from studio.editors.common.steps import Steps
from studio.editors.common.transfer import import_sound


class Place(NamedTuple):
    """Without a row, the heading of that kind."""

    kind: Literal["track", "sound", "chunk"]
    row: int | None = None


class BankEditor(Editor):
    HINT = "Space plays. Drag over a waveform to select, and drag a theme's entries to arrange them."

    def build(self) -> Steps:
        key = self.key
        self.place: Place | None = None
        self.desk = SoundDesk(
            SoundPane(self), ThemePane(self, lambda game, change: banks.edit_theme(game, key, change))
        )
        yield None
        self.outline = outline = Outline(
            {
                "Add a Sound…": self._import_sound,
                "Add a Second of Silence": lambda: self._add_sound(b"silence", silence()),
                "Add a Theme Chunk…": self.desk.theme.import_chunk,
            }
        )
        self.form = PropertyForm(self)
        sounds = Listing(
            self,
            "Sound",
            lambda game, row, name: banks.rename_sound(game, key, row, name),
            lambda game, row: banks.duplicate_sound(game, key, row),
            lambda game, row, place: banks.move_sound(game, key, row, place),
            lambda game, row: banks.delete_sound(game, key, row),
            lambda _: len(self._bank.sounds) - 1,
        )
        listings = {"sound": sounds, "chunk": self.desk.theme.chunks}
        lay_out(self, outline, self.desk, self.form)
        self.setFocusProxy(self.desk.sound)
        outline.tools.add_shortcut("Space", self.desk.sound.toggle)
        outline.chosen.connect(self.select)
        outline.opened.connect(self.desk.sound.toggle)
        outline.renamed.connect(lambda at, text: listings[at.kind].rename(at.row, text))
        outline.duplicated.connect(lambda at: listings[at.kind].duplicate(at.row, self.selecting_row(at)))
        outline.moved.connect(lambda at, to: listings[at.kind].move(at.row, to, self.selecting_row(at)))
        outline.deleted.connect(lambda at: listings[at.kind].delete(at.row))
        self.desk.theme.chunk_chosen.connect(lambda chunk: self.select(Place("chunk", chunk)))

    def refresh(self) -> None:
        self._bank = bank = BankFile(self.game.containers(self.key))
        text, file = self.game.code_page.decode, bank.containers
        sounds = [
            Node(Place("sound", row), text(each.name), "waveform", detail=length_text(file, each.sound))
            for row, each in enumerate(bank.sounds)
        ]
        chunks = [
            Node(Place("chunk", row), text(each.name), "music-note", detail=length_text(file, each.sound))
            for row, each in enumerate(bank.theme.chunks)
        ]
        groups = [
            Node(Place("chunk"), "Theme", "music", Can.NOTHING, chunks),
            Node(Place("sound"), "Sounds", "volume-high", Can.NOTHING, sounds),
        ]
        self.outline.show_nodes([Node(Place("track"), text(bank.header.name), "album", Can.NOTHING, groups)])
        if self.place is None:
            self.outline.tree.expandAll()
        self.desk.theme.show_theme(bank.theme)
        self.desk.theme.setVisible(bool(chunks))
        kind, row = self.place or (Place("sound", 0) if sounds or not chunks else Place("chunk", 0))
        count = len(sounds if kind == "sound" else chunks)
        self.select(Place(kind, min(row, count - 1) if row is not None and count else None))

    def reveal(self, container: int) -> None:
        places = {each.sound: Place("sound", row) for row, each in enumerate(self._bank.sounds)}
        places |= {each.sound: Place("chunk", row) for row, each in enumerate(self._bank.theme.chunks)}
        self.select(places.get(container, Place("track")))

    def select(self, place: Place) -> None:
        self.place, (kind, row) = place, place
        self.outline.select(place)
        if row is None:
            self.desk.sound.show_sound(None)
            rows = self._track_rows()
        elif kind == "chunk":
            self.desk.sound.show_sound(self.desk.theme.chunk_sound(row))
            rows = self.desk.theme.chunk_rows(row)
        else:
            record, key = self._bank.sounds[row], self.key
            self.desk.sound.show_sound(
                Shown(
                    record.name, record.sound, lambda game, sound: banks.replace_sound(game, key, row, sound)
                )
            )
            rows = [
                f"Sound {row + 1}",
                Property(
                    SoundRecord.name, record.name, lambda g, name: banks.rename_sound(g, key, row, name)
                ),
                *record_properties(key, self._bank.header.sound_table, record, "flags"),
            ]
        self.form.show_rows(place, [*rows, *self.desk.sound.rows()])

    def _track_rows(self) -> list[Row]:
        name = self._bank.header.name
        return [
            "Track",
            Property(BankHeader.name, name, lambda game, name: banks.rename_track(game, self.key, name)),
            Command("Add a Sound…", "plus", self._import_sound),
            Command("Add a Theme Chunk…", "plus", self.desk.theme.import_chunk),
            Note("When both effect channels are busy, a sound lower in the list wins over one above it."),
        ]

    def _import_sound(self) -> None:
        def take(sound: bytes, path: Path) -> None:
            self._add_sound(name_from(path, self.game.code_page), sound)

        import_sound(self, take)

    def _add_sound(self, name: bytes, sound: bytes) -> None:
        if self.apply("Add Sound", lambda game: banks.add_sound(game, self.key, name, sound)):
            self.select(Place("sound", len(self._bank.sounds) - 1))
