"""Joins the open project to the window: the editors, the player, the docks and the Edit menu."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction

from core.authoring.project.project import Edited
from core.game.game import Game
from studio.actions import Action
from studio.command_palette import CommandPalette, Entry, action_entries
from studio.docks import Dock, Layout
from studio.editors.history import History
from studio.editors.keeping import Keeper
from studio.editors.mods.panel import ModsPanel
from studio.editors.workspace import Workspace
from studio.panels.files import kind_icon
from studio.theme import icon
from studio.widgets import present

if TYPE_CHECKING:
    from studio.window import MainWindow

_MODS = Dock(
    "mods", "Mods", "puzzle-outline", Qt.DockWidgetArea.LeftDockWidgetArea, 340, True, shown_in=(Layout.EDIT,)
)


class Editing(QObject):
    edited = Signal(object)
    """Each `Edited` of whichever project is open."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.workspace = workspace = Workspace(window.player, window.background)
        self._history = History(window.commands, workspace)
        self.keeper = Keeper(window, window.commands, workspace, window.banner)
        self.mods = ModsPanel(workspace, self.keeper)
        window.docks.add(_MODS, self.mods)
        self._add_actions()
        window.opener.mod_opened.connect(lambda: window.docks.show(_MODS.id))
        window.opener.guard = self.keeper.before_leaving
        window.opener.project_changed.connect(self._use_project)
        window.player.settings_changed.connect(lambda settings: workspace.project.use_settings(settings))
        window.opener.file_wanted.connect(workspace.open_in_steps)
        window.files.opened.connect(workspace.open_in_steps)
        window.files.bytes_wanted.connect(workspace.open_bytes)
        window.files.deleted.connect(self._delete_file)
        workspace.wanted.connect(self._show_workspace)
        workspace.tabs_changed.connect(self._enable)
        self._use_project()

    def _add_actions(self) -> None:
        add, workspace, tabs = self._window.commands.add, self.workspace, self.workspace.tabs
        self._new_file = add(
            Action("file.new_file", "New &File in the Game…", "File", 1, "file-plus-outline", ("Ctrl+N",)),
            self._ask_for_file,
        )
        self._new_character = add(
            Action("file.new_character", "New C&haracter…", "File", 1, "account-plus-outline"),
            self._ask_for_character,
        )
        add(
            Action("edit.palette", "&Find a Command or File…", "Edit", 3, "magnify", ("Ctrl+Shift+P",)),
            self._show_palette,
        )
        self._needing_a_tab = [
            add(
                Action("edit.bytes", "Show the File's &Bytes", "Edit", 3, "hexadecimal"),
                lambda: workspace.front and workspace.front.key and workspace.open_bytes(workspace.front.key),
            ),
            add(
                Action("edit.close", "&Close Tab", "Edit", 3, None, ("Ctrl+W",)),
                lambda: workspace.close_tab(tabs.currentIndex()),
            ),
        ]

    def _use_project(self) -> None:
        project = self._window.opener.project
        self.workspace.use(project)
        self._window.files.show_game(project.game if project else None)
        self._history.show_steps(project)
        if project:
            self._game: Game = project.game
            project.listen(self._follow)
        self.mods.use(project)
        self.keeper.use(project)

    def _follow(self, edited: Edited) -> None:
        window, before, self._game = self._window, self._game, edited.game
        if window.player.game and edited.change:
            window.player.switch_to(edited.game)
        window.files.show_game(edited.game)
        self.workspace.follow(edited)
        self._history.show_steps(self.workspace.project)
        self.mods.refresh()
        self.edited.emit(edited)
        # Last, since repeating the edit in a twin is an edit too.
        self._history.report(before, edited)
        if edited.warnings and not self.workspace.isVisible():
            window.banner.tell(self.workspace.messages.text)

    def _enable(self) -> None:
        for action in (self._new_file, self._new_character):
            action.setEnabled(self._window.player.game is not None)
        for action in self._needing_a_tab:
            action.setEnabled(self.workspace.front is not None)

    def _show_workspace(self) -> None:
        if not self._window.docks.layout.has_editors:
            self._window.commands["view.play_only"].setChecked(False)
            self._window.docks.choose(Layout.EDIT)
            # The line under the tabs says it now.
            self._window.banner.retract(self.workspace.messages.text)

    def _ask_for_file(self) -> None:
        # Like the editors, these are loaded when they are first needed.
        from studio.editors.new_file import NewFileDialog

        present(NewFileDialog(self.workspace))

    def _ask_for_character(self) -> None:
        from studio.editors.puppets.character import ask_for_character

        ask_for_character(self.workspace, self._window)

    def _delete_file(self, key: str) -> None:
        from core.authoring.editing.files import delete_file

        self._show_workspace()
        self.workspace.apply("Delete File", lambda game: delete_file(game, key))

    def _show_palette(self) -> None:
        window, front = self._window, self.workspace.front
        own = [] if front is None or not front.isVisible() else front.findChildren(QAction)
        entries = action_entries(
            [("Editor", action) for action in own if action.parent() in action.associatedObjects()]
        )
        entries += action_entries((declared.menu, action) for declared, action in window.commands)
        if project := window.opener.project:
            icons = functools.cache(lambda name: icon(name, "accent"))
            for key in project.game.keys():  # noqa: SIM118
                name, run = project.game.file_name(key), functools.partial(self.workspace.open_in_steps, key)
                entries.append(Entry(name, key.rpartition("/")[0] or "Files", icons(kind_icon(key)), run))
        present(CommandPalette(window, entries))
