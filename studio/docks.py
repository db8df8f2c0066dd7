"""The docks, with one remembered arrangement for each way of using the window."""

import functools
import itertools
from enum import StrEnum
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QDockWidget,
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QWidget,
)

from studio.actions import Action, Actions
from studio.editors.common.steps import Steps
from studio.focus import focus_in, is_in_view
from studio.paint_delay import PaintDelay
from studio.preferences import PreferenceStore
from studio.titled_dock import TitledDock

_Area = Qt.DockWidgetArea
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_LEAST_HEIGHT, _ROOM_FOR_LABELS = 110, 1220
_BARS_HEIGHT = 110
"""Roughly that of the menu, tool and status bars, which are not laid out yet when the docks are."""


class Layout(StrEnum):
    WELCOME = "welcome"
    STUDIO = "studio"
    """The ready layout Play."""
    DEBUG = "debug"
    EDIT = "edit"
    PLAY = "play"
    """Play-only mode."""
    FULL_SCREEN = "full screen"

    @property
    def has_editors(self) -> bool:
        """Whether the editors' tabs are in the centre, and the game in a dock."""
        return self in (Layout.DEBUG, Layout.EDIT)


READY = (Layout.STUDIO, Layout.DEBUG, Layout.EDIT)
_SWITCHES = {
    Layout.STUDIO: Action("layout.play", "Play", "View/Layout", 0, "gamepad-variant-outline", ("Alt+1",)),
    Layout.DEBUG: Action("layout.debug", "Debug", "View/Layout", 0, "bug-outline", ("Alt+2",)),
    Layout.EDIT: Action("layout.edit", "Edit", "View/Layout", 0, "pencil-outline", ("Alt+3",)),
}


class Dock(NamedTuple):
    """The docks of one area are tabbed together, the first in front. In Edit, all are under the game."""

    id: str
    title: str
    icon: str
    area: Qt.DockWidgetArea
    size: int
    """Its first width, or height in the bottom area."""
    for_players: bool = False
    shortcuts: tuple[str, ...] = ()
    shown_in: tuple[Layout, ...] = (Layout.DEBUG,)
    """The ready layouts that have it at first."""
    in_front: bool = False


_GAME = Dock("game", "Game", "monitor", _Area.LeftDockWidgetArea, 384, shown_in=(Layout.DEBUG, Layout.EDIT))


class Docks(QObject):
    chosen_changed = Signal()
    arranged = Signal()

    def __init__(self, window: QMainWindow, actions: Actions, preferences: PreferenceStore) -> None:
        super().__init__(window)
        self.layout = Layout.WELCOME
        self.chosen = Layout.STUDIO
        """The ready layout to use when the window is neither full screen nor play-only."""
        self.game = QStackedWidget()
        """Holds the player while the editors have the centre."""
        self.paint_delay = PaintDelay(window)
        self._window = window
        self._actions = actions
        self._preferences = preferences
        self._docks: dict[Dock, QDockWidget] = {}
        self._has_game = False
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.setDockNestingEnabled(True)
        self._add_switches()
        actions.add(Action("view.reset", "Reset Layout", "View", 3), self._reset)
        self.add(_GAME, self.game)

    def add(self, declared: Dock, content: QWidget) -> None:
        """Add every dock before a game opens, which is when a remembered layout is restored."""
        dock = self._docks[declared] = TitledDock(declared.title, self._window)
        dock.setObjectName(declared.id)
        dock.setWidget(content)
        if declared is not _GAME:
            # Or the tallest of the docks that are tabbed together would push the window off a small screen.
            content.setMinimumHeight(_LEAST_HEIGHT)
        self._window.addDockWidget(declared.area, dock)
        dock.hide()
        toggle = self._actions.add_toggle(
            Action(f"dock.{declared.id}", declared.title, "View", 2, declared.icon, declared.shortcuts),
            lambda _: self._toggle(declared),
        )
        dock.toggleViewAction().toggled.connect(lambda: toggle.setChecked(not dock.isHidden()))
        self._enforce()

    def show(self, id: str) -> None:
        """Opens the dock, if this layout allows it, and brings its tab to the front."""
        for declared, dock in self._docks.items():
            if declared.id == id and self._allows(declared):
                with self.paint_delay.rearranging():
                    dock.show()
                dock.raise_()

    def choose(self, layout: Layout) -> None:
        self.chosen = layout
        self.chosen_changed.emit()

    def polishing(self) -> Steps:
        """Qt styles and measures a widget when it is first shown, unless that has been done before."""
        for part in (*self._docks.values(), *self._window.findChildren(QToolBar, options=_DIRECT)):
            part.ensurePolished()
            part.minimumSizeHint()
            yield None

    def switch_to(self, layout: Layout, *, has_game: bool) -> None:
        if (layout, has_game) != (self.layout, self._has_game):
            self.remember()
            self.layout, self._has_game = layout, has_game
            stored = self._preferences.values.layouts.get(layout, "") if has_game else ""
            if not self._window.restoreState(QByteArray.fromBase64(stored.encode("ascii", "ignore"))):
                self._arrange_afresh()
            # After every other tool bar, so that its buttons stay in one place.
            self._window.addToolBar(self._switches)
        self._enforce()

    def remember(self) -> None:
        if self._has_game:
            state = bytes(self._window.saveState().toBase64().data()).decode()
            self._preferences.update(layouts=self._preferences.values.layouts | {self.layout.value: state})

    def _toggle(self, declared: Dock) -> None:
        """One that is behind another's tab is asked for in order to be seen."""
        dock = self._docks[declared]
        if is_in_view(dock):
            dock.hide()
        else:
            self.show(declared.id)
            # Later, as its panel may be built only now. A player's keys stay with the game.
            if self.layout in READY and not declared.shortcuts:
                QTimer.singleShot(0, dock, lambda: focus_in(dock))
        self._actions[f"dock.{declared.id}"].setChecked(not dock.isHidden())

    def _add_switches(self) -> None:
        self._switches = QToolBar("Layouts", movable=False, iconSize=QSize(18, 18))
        self._switches.setObjectName("layouts")
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._switches.addWidget(gap)
        for layout, declared in _SWITCHES.items():
            action = self._actions.add(declared, functools.partial(self.choose, layout))
            action.setCheckable(True)
            self._switches.addAction(action)
        self._window.addToolBar(self._switches)

    def _reset(self) -> None:
        with self.paint_delay.rearranging():
            self._arrange_afresh()

    def _arrange_afresh(self) -> None:
        window, game = self._window, self._docks[_GAME]
        groups: dict[Qt.DockWidgetArea, list[Dock]] = {}
        for declared, dock in self._docks.items():
            area = _Area.LeftDockWidgetArea if self.layout == Layout.EDIT else declared.area
            if dock.isFloating():
                dock.setFloating(False)
            window.removeDockWidget(dock)
            window.addDockWidget(area, dock, Qt.Orientation.Vertical)
            if dock is not game:
                groups.setdefault(area, []).append(declared)
        for group in groups.values():
            for before, after in itertools.pairwise(group):
                window.tabifyDockWidget(self._docks[before], self._docks[after])
        for declared, dock in self._docks.items():
            dock.setVisible(self.layout in declared.shown_in and self._allows(declared))
        # A dock can be raised only once it has its tab.
        self.paint_delay.lay_out_now()
        for area, group in groups.items():
            first = max(group, key=lambda each: (not self._docks[each].isHidden(), each.in_front))
            self._docks[first].raise_()
            below = area == _Area.BottomDockWidgetArea
            along = Qt.Orientation.Vertical if below else Qt.Orientation.Horizontal
            size = max(each.size for each in group if each is first or not self._docks[each].isHidden())
            room = window.height() if below else window.width()
            window.resizeDocks([self._docks[first]], [min(size, room // (3 if below else 4))], along)
        if not game.isHidden():
            width = window.width() // 4
            window.resizeDocks([game], [width], Qt.Orientation.Horizontal)
            height = width * 3 // 4 + 26
            under = [d for d in map(self._docks.__getitem__, groups[_GAME.area]) if not d.isHidden()][:1]
            heights = [height, window.height() - _BARS_HEIGHT - height]
            window.resizeDocks([game, *under], heights[: 1 + len(under)], Qt.Orientation.Vertical)

    def _allows(self, dock: Dock) -> bool:
        if not self._has_game:
            return self.layout == Layout.EDIT and dock.id == "files"
        return self.layout.has_editors if dock is _GAME else self.layout in READY or dock.for_players

    def _enforce(self) -> None:
        for declared, dock in self._docks.items():
            allowed = self._allows(declared)
            if not allowed:
                dock.hide()
            toggle = self._actions[f"dock.{declared.id}"]
            toggle.setVisible(allowed)
            toggle.setChecked(not dock.isHidden())
        can_switch = self._has_game and self.layout in READY
        self._switches.setVisible(can_switch)
        style, has_room = Qt.ToolButtonStyle, self._window.width() >= _ROOM_FOR_LABELS
        is_crowded = self.layout == Layout.DEBUG and not has_room
        self._switches.setToolButtonStyle(
            style.ToolButtonIconOnly if is_crowded else style.ToolButtonTextBesideIcon
        )
        self._switches.setMinimumWidth(self._switches.sizeHint().width())
        for layout, switch in _SWITCHES.items():
            self._actions[switch.id].setChecked(layout == self.layout)
            self._actions[switch.id].setEnabled(can_switch)
        self.arranged.emit()
