"""A window on one saved game. It has its own undo, since a save is no part of the game or of a mod."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut, QUndoCommand, QUndoStack
from PySide6.QtWidgets import QHBoxLayout, QInputDialog, QLineEdit, QMainWindow, QVBoxLayout, QWidget

from core.analysis.saves.document import SaveDocument
from core.analysis.saves.fields import Section, parse_value
from core.analysis.saves.sandbox import Sandbox
from core.debug.warps import Destination
from core.engine.saves.saving import save_game
from core.engine.state.screen import Screen
from core.formats.codecs.palette import shown_colours
from core.formats.errors import FileError, LimitError
from core.formats.source import read_file
from core.game.game import Game
from studio.background import Background
from studio.editors.common.messages import MessageBar, Tone, sentence
from studio.editors.common.pictures import PictureView
from studio.editors.common.slow_work import Report, work_slowly
from studio.editors.saves.adding import TimerDialog
from studio.editors.saves.places import PlaceDialog
from studio.editors.saves.sheets import Sheets
from studio.editors.saves.tools import SaveTools
from studio.player.player import Player
from studio.player.save_browser import SAVE_FILES
from studio.player.saving import Saving
from studio.widgets import ask_for_path, button, confirm, indexed_image, label, present

_HINT = "Double-click a value to change it, or right-click it for choices."
_Edit = Callable[[SaveDocument], SaveDocument]


class _Step(QUndoCommand):
    def __init__(self, name: str, window: "SaveWindow", after: SaveDocument) -> None:
        super().__init__(name)
        self._window, self._before, self._after = window, window.save, after

    def redo(self) -> None:
        self._window.show_save(self._after)

    def undo(self) -> None:
        self._window.show_save(self._before)


class SaveWindow(QMainWindow):
    """`path` is None for a save that may not be written where it lies."""

    def __init__(
        self, save: SaveDocument, path: Path | None, player: Player, saving: Saving, background: Background
    ) -> None:
        super().__init__(player.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.save = self._written = save
        self._other: SaveDocument | None = None
        self._path, self._player, self._saving, self._background = path, player, saving, background
        self._game = save.names.game if save.names else None
        self._undo = QUndoStack(self)
        self._undo.cleanChanged.connect(self._mark_unsaved)
        self.sheets, self.messages, self.picture = Sheets(), MessageBar(), PictureView()
        self.messages.set_hint(_HINT)
        self.sheets.typed.connect(self._set)
        self.sheets.copied.connect(self._copy)
        self._add_tools()
        self._lay_out()
        self._show_title(Path(save.name))
        self.resize(1080, 620)
        self.show_save(save)
        self.sheets.setFocus()

    def show_save(self, save: SaveDocument) -> None:
        self.save, game = save, self._latest_game()
        self.sheets.show_save(save, self._written, self._other)
        room = save.saved.set
        place = save.page.decode(b" / ".join((room.name, room.scene, room.view))) if room else "In no room"
        self._place.setText(place)
        if game:
            self._background.run(
                lambda: Sandbox(game, save.data).screen(), lambda done: self._draw(save, done)
            )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._undo.isClean():
            event.ignore()
            confirm(self, "The changes to this save have not been written.", "Discard", self._discard)

    def _add_tools(self) -> None:
        tools = SaveTools(self._undo)
        tools.save.triggered.connect(self._write)
        tools.save_as.triggered.connect(self._write_as)
        tools.add.triggered.connect(self._add)
        tools.delete.triggered.connect(self._delete)
        tools.compare.triggered.connect(self._ask_for_other)
        self.sheets.currentChanged.connect(lambda: tools.suit(self.sheets.section))
        tools.suit(self.sheets.section)
        self.addToolBar(tools)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)

    def _lay_out(self) -> None:
        search = QLineEdit(placeholderText="Search names and values", clearButtonEnabled=True)
        search.textChanged.connect(self.sheets.search)
        QShortcut(QKeySequence.StandardKey.Find, self, search.setFocus)
        self._place = label(wrap=True)
        self.picture.setFixedSize(256, 192)
        side = QVBoxLayout()
        absent = label(
            "Open this save's game first to see the place and to move the player.", "muted", wrap=True
        )
        absent.setFixedWidth(256)
        for part in (self.picture if self._game else absent, self._place):
            side.addWidget(part)
        for text, run in (
            ("Load in the Player", self._load),
            ("Compare with the Live Game", self._compare_with_live),
            ("Move the Player…", self._ask_for_place),
            ("Upgrade for Mods", self._upgrade),
        ):
            side.addWidget(offer := button(text, run))
            offer.setEnabled(self._game is not None)
        side.addStretch()
        tables = QVBoxLayout()
        tables.addWidget(search)
        tables.addWidget(self.sheets, 1)
        row = QHBoxLayout()
        row.addLayout(side)
        row.addLayout(tables, 1)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.addLayout(row, 1)
        column.addWidget(self.messages)

    def _apply(self, name: str, edit: _Edit, tone: Tone = "warning") -> None:
        self.messages.clear()
        try:
            after = edit(self.save)
        except (LimitError, FileError) as error:
            self.messages.tell(sentence(f"Not changed: {error}"))
            return
        if after.data != self.save.data:
            self._undo.push(_Step(name, self, after))
        if after.notes:
            self.messages.tell(sentence("Note: " * (tone == "warning") + "; ".join(after.notes)), tone)

    def _set(self, name: str, typed: str) -> None:
        like = self.save.fields.get(name.lower())
        self._apply(f"Set {name}", lambda save: save.with_value(name, parse_value(typed, save.page, like)))

    def _copy(self, names: list[str]) -> None:
        def copy(save: SaveDocument) -> SaveDocument:
            for name in names:
                save = save.with_value_of(self._other, name) if self._other else save
            return save

        self._apply("Copy Values", copy)

    def _add(self) -> None:
        if (section := self.sheets.section) is Section.GLOBAL:
            self._ask_for_global()
        elif section:
            name = f"Add {section.title()}"
            present(TimerDialog(self, self.save, section, lambda after: self._apply(name, lambda _: after)))

    def _ask_for_global(self) -> None:
        def add(typed: str) -> None:
            name, _, value = typed.partition("=")
            self._set(name.strip(), value.strip() or "0")
            self.sheets.tables[Section.GLOBAL].select(name.strip(), 1)

        dialog = QInputDialog(self)
        dialog.setWindowTitle("Add a Global")
        dialog.setLabelText("Its name, or name = value:")
        dialog.textValueSelected.connect(add)
        present(dialog)

    def _delete(self) -> None:
        if section := self.sheets.section:
            if current := self.sheets.tables[section].current:
                name = current[0].key if section is Section.GLOBAL else f"{section}.{current[0].key}"
                self._apply(f"Delete {section.title()}", lambda save: save.without(name))
            else:
                self.messages.tell(f"Select a {section} first.", "accent")

    def _ask_for_other(self) -> None:
        ask_for_path(
            self,
            "Compare With",
            lambda path: self._compare(path.name, lambda: read_file(path)),
            files=SAVE_FILES,
        )

    def _compare_with_live(self) -> None:
        if session := self._player.driver.session:
            self._compare("Live game", lambda: save_game(session.engine, self.save.saved.title))

    def _compare(self, name: str, read: Callable[[], bytes]) -> None:
        try:
            self._other = SaveDocument(read(), name, self.save.page)
        except (LimitError, FileError) as error:
            self.messages.tell(sentence(f"Cannot compare with {error}"))
            return
        self.sheets.show_save(self.save, self._written, self._other)
        self.sheets.setCurrentWidget(self.sheets.differences)
        self.sheets.differences.setFocus()
        self.messages.tell("Double-click a row, or press Enter, to take the other value.", "accent")

    def _ask_for_place(self) -> None:
        def move(destination: Destination) -> None:
            def edit(save: SaveDocument, sandbox: Sandbox) -> SaveDocument:
                sandbox.move_to(destination)
                return save.with_data(sandbox.save())

            self._apply_in_engine("Move the Player", edit)

        if game := self._latest_game():
            present(PlaceDialog(self, game, move))

    def _upgrade(self) -> None:
        def upgrade(save: SaveDocument, sandbox: Sandbox) -> SaveDocument:
            if added := sandbox.upgrade():
                return save.with_data(sandbox.save(), f"Added {', '.join(added)}. Save to keep that")
            return save.with_data(save.data, "This save lacks nothing from the mods that are on")

        self._apply_in_engine("Upgrade for Mods", upgrade)

    def _apply_in_engine(self, name: str, edit: Callable[[SaveDocument, Sandbox], SaveDocument]) -> None:
        save, game = self.save, self._latest_game()

        def job(report: Report) -> SaveDocument:
            assert game
            return edit(save, Sandbox(game, save.data, report))

        work_slowly(
            self, self.messages, name, job, lambda after: self._apply(name, lambda _: after, "accent")
        )

    def _latest_game(self) -> Game | None:
        """With the mods and edits that have come since the window opened."""
        playing = self._player.game
        return playing if playing and self._game and playing.is_revision_of(self._game) else self._game

    def _load(self) -> None:
        if self._player.game:
            self._saving.load(Path(self.save.name).stem, self.save.data)
            self._player.window().raise_()
            self._player.window().activateWindow()

    def _draw(self, save: SaveDocument, done: Future[Screen]) -> None:
        try:
            if save is self.save:
                screen = done.result()
                self.picture.show_image(indexed_image(screen.visible, shown_colours(screen.palette)))
        except FileError as error:
            self.messages.tell(sentence(f"The game could not load {error}"), "warning")

    def _write(self) -> None:
        if self._path:
            self._write_to(self._path)
        else:
            self._write_as()

    def _write_as(self) -> None:
        ask_for_path(self, "Save As", self._write_to, files=SAVE_FILES, save_as=Path(self.save.name).name)

    def _write_to(self, path: Path) -> None:
        try:
            backup = self.save.write(path)
        except FileError as error:
            self.messages.tell(sentence(error))
            return
        self._path, self._written = path, self.save
        self._undo.setClean()
        self._show_title(path)
        self.sheets.show_save(self.save, self._written, self._other)
        self.messages.tell(
            "Saved." + (f" The old file is kept as {backup.name}." if backup else ""), "accent"
        )

    def _show_title(self, path: Path) -> None:
        self.setWindowTitle(f"{path.name}[*] — saved game")

    def _mark_unsaved(self, clean: bool) -> None:
        self.setWindowModified(not clean)

    def _discard(self) -> None:
        self._undo.setClean()
        self.close()
