"""The main window: the player in the centre, docks round it, and the menus."""

import importlib
import platform
import traceback
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QToolBar, QVBoxLayout, QWidget

from core.engine.errors import Fault
from core.engine.outputs import Failure, Notice, Said
from core.folders import ICON
from studio.actions import Action, Actions
from studio.analysis.analysing import Analysing
from studio.background import Background
from studio.debugger.debugging import Debugging
from studio.docks import READY, Dock, Docks, Layout
from studio.editors.editing import Editing
from studio.editors.saves.opening import close_save_editors, install_save_editor
from studio.focus import add_focus_actions
from studio.help.menu import HelpMenu
from studio.key_pointer import KeyPointer
from studio.opener import Opener
from studio.panels.backlog import BacklogPanel
from studio.panels.files import FilesPanel
from studio.panels.log import Level, LogPanel
from studio.player.brightness import Brightness
from studio.player.menus import add_player_actions
from studio.player.options import OptionsDialog
from studio.player.player import Player
from studio.player.saving import Saving
from studio.preferences import PreferenceStore
from studio.preloading import Preloader
from studio.qt_types import make_qt_types_in_spare_time, make_widget_types
from studio.sources.watcher import SourceWatcher
from studio.theme import Theme
from studio.translation.opening import install_translation
from studio.welcome import WelcomePage
from studio.widgets import Banner, label, present, scrolling, size_by_the_front_tab

_Area = Qt.DockWidgetArea
_FILE_FAULTS = (None, Fault.FILE_NOT_FOUND.value)
_FIRST_SIZE = QSize(1440, 900)


class MainWindow(QMainWindow):
    """A new part of the studio joins through `commands`, `docks`, `pages` and `player`."""

    def __init__(self, *, play_only: bool = False, seed: int | None = None) -> None:
        super().__init__()
        self.preferences = PreferenceStore()
        theme = Theme(self.preferences, self)
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(ICON)))
        self._tool_bar = QToolBar("Tools", movable=False, iconSize=QSize(20, 20))
        self._tool_bar.setObjectName("tools")
        self._tool_bar.toggleViewAction().setVisible(False)
        self.addToolBar(self._tool_bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._status = label(role="muted")
        self._status.setIndent(6)
        self.statusBar().addWidget(self._status)
        self._told: set[str] = set()

        self.background = Background(self)
        self.commands = Actions(self, self._tool_bar)
        self.banner = Banner()
        self.player = Player(self.preferences, seed)
        KeyPointer(self.player)
        self.saving = Saving(self.player, self.background, self.preferences)
        self.opener = Opener(self.player, self.saving, self.background, self.preferences)
        self.watcher = SourceWatcher(self.player, self.opener)
        self.opener.add_actions(self.commands)
        add_player_actions(self.commands, self.player, self.saving)
        self._brightness = Brightness(self.commands, self.player.view)
        self._add_docks()
        self.editing = Editing(self)
        install_save_editor(self)
        install_translation(self)
        self._add_actions()
        self.debugging = Debugging(self)
        if not play_only:
            self.background.run(lambda: importlib.import_module("core.debug.debugger"))
        self.analysing = Analysing(self)
        Preloader(self)
        make_widget_types()
        self._add_pages()
        self.commands["view.play_only"].setChecked(play_only)

        for source in (self.preferences, self.player, self.opener, self.watcher):
            source.failed.connect(self.banner.tell)
        self.opener.began.connect(self.banner.hide)
        self.player.started.connect(self._begin_run)
        self.player.started.connect(make_qt_types_in_spare_time, Qt.ConnectionType.SingleShotConnection)
        self.player.noticed.connect(self._notice)
        for signal in (self.player.driver.attached, self.opener.project_changed, self.docks.chosen_changed):
            signal.connect(self._arrange)
        self.opener.progress.toggled.connect(self._hide_welcome_from_a_player)
        self.editing.edited.connect(self._show_title)
        theme.apply()
        geometry = QByteArray.fromBase64(self.preferences.values.geometry.encode("ascii", "ignore"))
        if not self.restoreGeometry(geometry):
            size = _FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.9)
            self.resize(size)
            if size != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._arrange()

    def report_fault(self, error: BaseException) -> None:
        """For an exception that nothing expected."""
        from importlib.metadata import version

        if isinstance(error, PermissionError) and error.filename:
            # Even asking whether a file exists raises this, within a folder that is closed to the user.
            self.banner.tell(f"{error.filename}: it cannot be reached ({error.strerror})")
            return
        what = traceback.format_exception_only(error)[-1].strip()
        self.log.add(Level.ERROR, f"Fault in dfstudio: {what}")
        system = f"dfstudio {version('dfstudio')}, Python {platform.python_version()}, {platform.platform()}"
        self.banner.tell(
            f"dfstudio has met a fault of its own: {what:.300}\n"
            "Your unsaved edits are still here. If the game does not go on, restart it or load a saved game.",
            report=f"{system}\n{''.join(traceback.format_exception(error))}",
        )

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped_path(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_path(event.mimeData()):
            # As a copy, or a file manager might delete what it thinks we have moved.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.opener.open(path)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._arrange()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not close_save_editors(self):
            event.ignore()
            return
        if self.editing.keeper.unsaved:
            event.ignore()
            self.editing.keeper.before_leaving(self._quit)
            return
        self.docks.remember()
        self.preferences.update(geometry=bytes(self.saveGeometry().toBase64().data()).decode())
        self.preferences.write()
        self.opener.close()
        self.opener.abandon()
        self.watcher.close()
        self.background.close()

    def _quit(self) -> None:
        self.opener.close()
        self.close()

    def _add_docks(self) -> None:
        self.docks = Docks(self, self.commands, self.preferences)
        self.files, self.log, self.backlog = FilesPanel(), LogPanel(), BacklogPanel()
        files = Dock("files", "Files", "file-tree-outline", _Area.LeftDockWidgetArea, 340, shown_in=READY)
        log = Dock("log", "Log", "text-box-outline", _Area.BottomDockWidgetArea, 130, shown_in=READY)
        backlog = Dock(
            "backlog",
            "Backlog",
            "forum-outline",
            _Area.RightDockWidgetArea,
            250,
            True,
            ("Ctrl+Shift+B",),
            (Layout.STUDIO,),
        )
        for dock, panel in ((files, self.files), (log, self.log), (backlog, self.backlog)):
            self.docks.add(dock, panel)

    def _add_actions(self) -> None:
        commands, preferences = self.commands, self.preferences
        commands.add_toggle(Action("view.play_only", "&Play-Only Mode", "View", 0), lambda _: self._arrange())
        commands.add_toggle(
            Action("view.full_screen", "&Full Screen", "View", 0, "fullscreen", ("F11", "Alt+Return"), True),
            lambda _: self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen),
        )
        commands.add(
            Action("file.options", "O&ptions…", "File", 2, "tune-variant", ("Ctrl+Shift+N",), True),
            lambda: present(OptionsDialog(self.player, preferences)),
        )
        commands.add(Action("file.quit", "&Quit", "File", 3, None, ("Ctrl+Shift+Q", "Ctrl+Q")), self.close)
        for name, choices in {
            "scaling": {"smooth": "&Smooth, Filling the View", "sharp": "Sharp, in &Whole Steps"},
            "theme": {"system": "Follow the &System", "light": "&Light", "dark": "&Dark"},
        }.items():
            menu = f"View/{name.title()}"
            items = {value: Action(f"{name}.{value}", text, menu, 1) for value, text in choices.items()}
            commands.add_choice(preferences, name, items)
        add_focus_actions(commands, self, self.player.view)
        self._help = HelpMenu(self, commands)

    def _add_pages(self) -> None:
        self.welcome = WelcomePage(self.commands, self.preferences)
        self.welcome.chosen.connect(self.opener.open)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.player)
        self._editors = scrolling(self.editing.workspace)
        size_by_the_front_tab(self.editing.workspace.tabs)
        self.pages.addWidget(self._editors)
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        if self.preferences.complaint:
            self._complaint = Banner()
            self._complaint.tell(self.preferences.complaint)
            column.addWidget(self._complaint)
        for part in (self.banner, self.watcher.problems, self.opener.progress):
            column.addWidget(part)
        column.addWidget(self.pages, 1)
        self.setCentralWidget(centre)

    def _arrange(self) -> None:
        game, play_only = self.player.game, self.commands["view.play_only"].isChecked()
        if game is None:
            layout = Layout.EDIT if self.opener.project else Layout.WELCOME
        elif self.isFullScreen():
            layout = Layout.FULL_SCREEN
        else:
            layout = Layout.PLAY if play_only else self.docks.chosen
        if layout == Layout.FULL_SCREEN and not self.menuBar().isHidden():
            self.player.toast("F11 leaves full screen")
        with self.docks.paint_delay.rearranging():
            self.docks.switch_to(layout, has_game=game is not None)
            self.menuBar().setVisible(layout != Layout.FULL_SCREEN)
            self._tool_bar.setVisible(layout in (*READY, Layout.PLAY))
            self.statusBar().setVisible(layout in READY)
            self._place_player(layout)
        self.commands["view.full_screen"].setChecked(self.isFullScreen())
        self._brightness.use_function_keys(play_only)
        self._help.use_function_key(not play_only)
        self.commands.menu("Understand").menuAction().setVisible(not play_only)
        self._show_title()

    def _place_player(self, layout: Layout) -> None:
        home, had_focus = self.docks.game if layout.has_editors else self.pages, self.player.view.hasFocus()
        if self.player.parent() is not home:
            home.addWidget(self.player)
        page = self._editors if layout.has_editors else self.player
        self.pages.setCurrentWidget(self.welcome if layout == Layout.WELCOME else page)
        if had_focus:
            self.player.view.setFocus()

    def _hide_welcome_from_a_player(self) -> None:
        """While their game opens: it tells where to buy Titanic, and a bundle may hold quite another game."""
        is_waiting = self.opener.project is None and not self.opener.progress.isHidden()
        self.pages.setHidden(is_waiting and self.commands["view.play_only"].isChecked())

    def _show_title(self) -> None:
        project = self.opener.project
        mark = "• " if project and project.dirty else ""
        self.setWindowTitle(f"{mark}{project.game.name} — dfstudio" if project else "dfstudio")
        if project and self.player.game is None:
            self._status.setText(f"{project.game.path}   ·   {project.game.code_page.title}")

    def _begin_run(self) -> None:
        self._told.clear()
        self.log.clear()
        self.backlog.clear()
        if game := self.player.game:
            self._status.setText(f"{game.path}   ·   {game.code_page.title}   ·   seed {self.player.seed}")

    def _notice(self, notice: Notice) -> None:
        game = self.player.game
        if game is None:
            return
        self.log.add_notice(notice, game)
        if isinstance(notice, Said):
            self.backlog.add(notice, game.code_page)
        # Script errors pass unseen by a player, but a missing or damaged file is theirs to mend.
        elif isinstance(notice, Failure) and notice.number in _FILE_FAULTS and notice.cause not in self._told:
            self._told.add(notice.cause)
            self.banner.tell(f"The game has met a problem: {notice.cause}")


def _dropped_path(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
