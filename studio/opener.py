"""From a path that the user gives to a game that plays."""

import functools
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QVBoxLayout

from core.authoring.project.finding import Found, Stray, find_playable
from core.authoring.project.loose import FileProject
from core.authoring.project.modded import ModProject
from core.authoring.project.opening import project_of
from core.authoring.project.project import Project
from core.authoring.sources.problems import BuildError
from core.folders import DEMO, RESOURCES
from core.formats.errors import FileError
from studio.actions import Action, Actions
from studio.background import Background
from studio.player.player import Player
from studio.player.saving import Saving
from studio.preferences import PreferenceStore
from studio.widgets import Progress, ask_for_path, label, literal, present

_RECENT_KEPT = 10
_FILES = "Disc images, saved games and mods (*.iso *.ISO *.ti *.TI *.dfmod);;All files (*)"


class Opener(QObject):
    began = Signal()
    failed = Signal(str)
    refused = Signal(object)
    """The `BuildError` of a source folder."""
    project_changed = Signal()
    file_wanted = Signal(str)
    """The key of a file that was opened to be edited."""
    mod_opened = Signal()
    save_wanted = Signal(object)
    """The path of a save to edit, as its game is not known or not asked for."""
    _stepped = Signal(int, str)

    def __init__(
        self, player: Player, saving: Saving, background: Background, preferences: PreferenceStore
    ) -> None:
        super().__init__(player)
        self.progress = Progress()
        self.progress.cancelled.connect(self.abandon)
        self.project: Project | None = None
        self.guard: Callable[[Callable[[], object]], object] = lambda go_on: go_on()
        """Is given whatever would drop the project, to call if the user agrees."""
        self._player = player
        self._saving = saving
        self._background = background
        self._preferences = preferences
        self._latest = 0
        self._stepped.connect(self._show_step)

    def open(self, path: Path, mods: Sequence[Path] = ()) -> None:
        """A game, a source folder or a saved game. If it fails, the present game plays on."""
        self._latest += 1
        self.began.emit()
        first_time = "" if self._background.engine_ready.done() else " The first start takes longest."
        self.progress.begin(f"Opening {path.name or path}…{first_time}", can_cancel=True)
        current, recent = self._player.game, [Path(each) for each in self._preferences.values.recent]
        report = functools.partial(self._report, self._latest)
        self._background.run(
            lambda: find_playable(path, current, recent, report),
            functools.partial(self._finish, self._latest, path, mods),
        )

    def open_alone(self, path: Path) -> None:
        """A data file or a save, to edit without its game."""
        if path.suffix.lower() == ".ti":
            self.save_wanted.emit(path)
            return
        self.abandon()
        self.began.emit()
        self._background.run(
            lambda: FileProject(path), functools.partial(self._finish, self._latest, path, ())
        )

    def close(self) -> None:
        """Without asking: what is unsaved is lost."""
        self._player.stop()
        self._use(None)

    def abandon(self) -> None:
        """Stops a build that is under way after its present step. Whatever was being opened is not."""
        self._latest += 1
        self.progress.hide()

    def add_actions(self, actions: Actions) -> None:
        window = self._player
        actions.add(
            Action("file.new", "&New Game…", "File", 0, "folder-plus-outline"),
            lambda: ask_for_path(window, "Name a Folder for the New Game", self._create, save_as="My game"),
        )
        actions.add(
            Action(
                "file.open",
                "&Open Game Folder…",
                "File",
                0,
                "folder-open-outline",
                ("Ctrl+Shift+O", "Ctrl+O"),
                True,
            ),
            lambda: ask_for_path(window, "Open a Game's Folder", self.open),
        )
        actions.add(
            Action("file.open_file", "Open &Disc Image, Saved Game or Mod…", "File", 0, "disc"),
            lambda: ask_for_path(window, "Open a File", self.open, files=_FILES),
        )
        actions.add(
            Action("file.open_alone", "Edit a File by &Itself…", "File"),
            lambda: ask_for_path(window, "Edit a File", self.open_alone, files="All files (*)"),
        )
        recent = actions.menu("File/Open Recent")
        actions.add(Action("file.demo", "Play the De&mo", "File"), lambda: self.open(DEMO))
        actions.add(
            Action("help.start", "Where to Get &Titanic", "Help", 0, "ferry"), lambda: self.guard(self.close)
        )
        close = actions.add(Action("file.close", "&Close Game", "File", 1), lambda: self.guard(self.close))
        close.setEnabled(False)
        self.project_changed.connect(lambda: close.setEnabled(self.project is not None))

        def list_recent() -> None:
            recent.clear()
            for path in self._preferences.values.recent:
                recent.addAction(literal(path), functools.partial(self.open, Path(path)))
            if recent.isEmpty():
                recent.addAction("None yet").setEnabled(False)

        recent.aboutToShow.connect(list_recent)

    def _create(self, folder: Path) -> None:
        from core.authoring.starting import start_source_folder

        try:
            start_source_folder(folder)
        except FileError as error:
            self.failed.emit(f"Cannot start a game in {error}")
        else:
            self.open(folder)

    def _report(self, number: int, done: int, total: int, name: str) -> None:
        if number != self._latest:
            raise CancelledError
        self._stepped.emit(number, f"Building {done} of {total}: {name}")

    def _show_step(self, number: int, text: str) -> None:
        if number == self._latest:
            self.progress.begin(text, can_cancel=True)

    def _finish(self, number: int, path: Path, mods: Sequence[Path], outcome: "Future[Any]") -> None:
        if number != self._latest:
            return
        self.progress.hide()
        self._background.engine_ready.result()
        try:
            found = outcome.result()
        except BuildError as error:
            self.refused.emit(error)
            return
        except FileError as error:
            self.failed.emit(f"Cannot open {error}")
            return
        if isinstance(found, list):
            self._ask_which(found, mods)
        elif isinstance(found, Stray):
            self.failed.emit(f"{path.name} is a save of “{found.title}”. To play it, open that game first.")
            self.save_wanted.emit(path)
        elif isinstance(found, FileProject):
            self.guard(lambda: self._edit_alone(found))
        elif not mods and self._player.game and found.game.is_revision_of(self._player.game):
            self._enter(path, found, mods, is_open=True)
        else:
            self.guard(lambda: self._enter(path, found, mods, is_open=False))

    def _edit_alone(self, project: FileProject) -> None:
        self._player.stop()
        self._use(project)
        self.file_wanted.emit(project.key)

    def _enter(self, path: Path, found: Found, mods: Sequence[Path], *, is_open: bool) -> None:
        try:
            project = self.project if is_open and self.project else project_of(found.game, mods)
            if found.mod and isinstance(project, ModProject):
                project.switch(found.mod)
            if not is_open:
                self._start(project)
        except FileError as error:
            self.failed.emit(f"Cannot open {error}")
            return
        if found.save:
            self._saving.load(path.stem, found.save)
        if found.key:
            self.file_wanted.emit(found.key)
        if found.mod:
            self.mod_opened.emit()

    def _use(self, project: Project | None) -> None:
        if self.project:
            self.project.close()
        self.project = project
        self.project_changed.emit()

    def _start(self, project: Project) -> None:
        game = project.game
        self._player.play(game)
        self._use(project)
        if isinstance(project, ModProject) and project.warnings:
            self.failed.emit("\n".join(project.warnings))
        if not game.path.is_relative_to(RESOURCES):
            others = [path for path in self._preferences.values.recent if path != str(game.path)]
            self._preferences.update(recent=[str(game.path), *others][:_RECENT_KEPT])
        if missing := ", ".join(game.missing_discs):
            self.failed.emit(
                f"The disc {missing} was not found. "
                "Put the discs side by side, as folders or ISO images, and open the game again."
            )

    def _ask_which(self, paths: list[Path], mods: Sequence[Path]) -> None:
        dialog = QDialog(self._player)
        dialog.setWindowTitle("Choose a Game")
        dialog.setMinimumWidth(520)
        games = QListWidget()
        games.setSpacing(2)
        games.addItems([str(path) for path in paths])
        games.setCurrentRow(0)
        games.itemDoubleClicked.connect(dialog.accept)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        column = QVBoxLayout(dialog)
        for part in (label(f"That folder holds {len(paths)} games or editions."), games, buttons):
            column.addWidget(part)
        dialog.accepted.connect(lambda: self.open(paths[games.currentRow()], mods))
        present(dialog)
