"""Joins the debugger and the script editor to the window."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QToolBar

from core.engine.outputs import ScriptPlace
from studio.actions import Action
from studio.debugger.bookmarks import add_bookmark, retry
from studio.debugger.controls import Controls
from studio.debugger.host import Host
from studio.debugger.panel import Panel, PanelHolder
from studio.debugger.recordings import Recordings
from studio.docks import Dock, Layout
from studio.editors.common.editor import Context, Editor
from studio.editors.common.messages import Tone
from studio.editors.common.steps import Stepper, Steps
from studio.editors.scripts.finder import ScriptFinder
from studio.widgets import present

if TYPE_CHECKING:
    from core.debug.inspection.objects import ScreenObject
    from core.debug.pauses import Pause
    from studio.inspector.overlays import Overlays
    from studio.window import MainWindow

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_OWN = "studio.debugger.panels."
_PANELS = {
    Dock("stack", "Stack", "layers-outline", _LEFT, 340, in_front=True): f"{_OWN}stack:StackPanel",
    Dock("breakpoints", "Breakpoints", "octagon-outline", _LEFT, 340): f"{_OWN}breakpoints:BreakpointsPanel",
    Dock("inspector", "Inspector", "table-eye", _RIGHT, 320): "studio.inspector.panel:InspectorPanel",
    Dock("watches", "Watches", "eye-outline", _RIGHT, 320): f"{_OWN}watches:WatchesPanel",
    Dock("plan", "Plan", "floor-plan", _RIGHT, 320): "studio.inspector.plan:PlanPanel",
    Dock("events", "Events", "flash-outline", _BOTTOM, 240, in_front=True): f"{_OWN}events:EventsPanel",
    Dock("console", "Console", "console", _BOTTOM, 240): f"{_OWN}console:ConsolePanel",
    Dock("timeline", "Timeline", "filmstrip", _BOTTOM, 240): f"{_OWN}timeline:TimelinePanel",
    Dock("profiler", "Profiler", "speedometer", _BOTTOM, 240): f"{_OWN}profiler:ProfilerPanel",
    Dock("practice", "Practice", "timer-outline", _BOTTOM, 240): f"{_OWN}practice:PracticePanel",
}
_OVERLAYS = {
    "hotspots": "Hotspots",
    "buttons": "Buttons",
    "bounds": "Bounds of Props and Actors",
    "depth": "Depth",
}


class Debugging(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace = window.editing.workspace
        self._said = ""
        self.host = host = Host(window.player, ScriptFinder(workspace))
        self.controls = Controls(window.commands, host)
        self.holders: dict[str, PanelHolder] = {}
        workspace.script_editor = self._script_editor
        self._add_docks()
        self._add_actions()
        self._add_overlay_actions()
        self.recordings = Recordings(window.commands, self.controls, host, self.tell)
        window.insertToolBar(window.findChildren(QToolBar, "layouts")[0], self.controls.bar)
        window.statusBar().addPermanentWidget(self.controls.status)
        window.docks.arranged.connect(self._follow_layout)
        window.player.driver.pace_changed.connect(self._unsay)
        host.stopped.connect(self._show_stop)
        host.refused.connect(self.tell)
        host.warned.connect(lambda text: self.tell(text, "warning"))
        window.log.place_chosen.connect(self._show_place)

    def tell(self, text: str, tone: Tone = "error") -> None:
        if self._window.docks.layout.has_editors:
            self._workspace.messages.tell(text, tone)
        elif tone in ("error", "warning"):
            self._window.banner.tell(text)
        else:
            self._window.player.toast(text)

    def importing_panels(self) -> Steps:
        for holder in self.holders.values():
            yield from holder.importing()

    def _add_docks(self) -> None:
        stepper = Stepper(self)
        for declared, name in _PANELS.items():
            holder = self.holders[declared.id] = PanelHolder(self.host, name, stepper)
            self._window.docks.add(declared, holder)
            if isinstance(dock := holder.parent(), QDockWidget):
                dock.visibilityChanged.connect(holder.come_forward)

    def _add_actions(self) -> None:
        commands, add = self._window.commands, self.controls.add
        self._needing_scripts = [
            commands.add(
                Action("edit.handler", "Go to &Handler…", "Edit", 3, "function", ("Ctrl+Shift+T", "Ctrl+P")),
                self.host.scripts.quick_open,
            ),
            commands.add(
                Action(
                    "edit.search",
                    "Find and &Replace in Scripts…",
                    "Edit",
                    3,
                    "text-search",
                    ("Ctrl+Shift+R",),
                ),
                self.host.scripts.search,
            ),
        ]
        add(
            Action("debug.console", "Type in the Console", "Debug", 2, "console", ("Ctrl+Shift+C",)),
            lambda: self._panel("console").setFocus(),
        )
        add(
            Action("debug.warp", "&Warp…", "Debug", 2, "map-marker-radius-outline", ("Ctrl+Shift+W",)),
            self._warp,
        )
        add(
            Action(
                "debug.mark", "Book&mark This Moment", "Debug", 3, "bookmark-plus-outline", ("Ctrl+Shift+M",)
            ),
            lambda: add_bookmark(self.host),
        )
        add(
            Action("debug.retry", "Retry from the Last Bookmark", "Debug", 3, "replay", ("Ctrl+Shift+Y",)),
            lambda: retry(self.host),
        )

    def _add_overlay_actions(self) -> None:
        toggle, adopt = self._window.commands.add_toggle, self.controls.adopt
        declared = Action("debug.pick", "Pick an Object", "Debug", 2, "cursor-default-click-outline", ("F4",))
        self._pick = adopt(toggle(declared, self._set_picking), on_bar=True)
        for name, text in _OVERLAYS.items():
            declared = Action(f"overlay.{name}", text, "Debug/Overlays", 2)
            adopt(toggle(declared, lambda on, name=name: self._overlays.show(name, on)))  # type: ignore[misc]
        self.controls.add_menu(self._window.commands.menu("Debug/Overlays"), "vector-square")

    @functools.cached_property
    def _overlays(self) -> "Overlays":
        from studio.inspector.overlays import Overlays

        overlays = Overlays(self._window.player)
        overlays.picked.connect(self._show_picked)
        return overlays

    def _set_picking(self, picking: bool) -> None:
        self._overlays.set_picking(picking)
        if picking:
            self._window.player.toast("Click an object, or press Esc")

    def _show_picked(self, thing: "ScreenObject | None") -> None:
        from studio.inspector.picking import show_picked

        self._pick.setChecked(False)
        if thing and self.host.attached:
            self._come_forward()
            show_picked(self.host, thing, lambda: self._panel("inspector"))

    def _show_place(self, place: ScriptPlace) -> None:
        from core.debug.source.listing import ScriptId

        self.host.scripts.show(ScriptId(place.file, place.container), place.line)

    def _warp(self) -> None:
        from studio.inspector.warp import WarpDialog

        present(WarpDialog(self.host, self._window))

    def _panel(self, id: str) -> Panel:
        """Brought to the front."""
        self._come_forward()
        self._window.docks.show(id)
        holder = self.holders[id]
        holder.setCurrentWidget(holder.panel)
        return holder.panel

    def _script_editor(self, context: Context, key: str, container: int) -> Editor:
        from studio.editors.scripts.editor import ScriptEditor

        return ScriptEditor(context, key, container, self.host)

    def _follow_layout(self) -> None:
        self.host.wanted = not self._window.commands["view.play_only"].isChecked()
        self.controls.arrange(in_front=self._window.docks.layout == Layout.DEBUG)
        self.controls.refresh()
        for action in self._needing_scripts:
            action.setEnabled(self._window.opener.project is not None and self.host.wanted)

    def _come_forward(self) -> None:
        if self._window.isFullScreen():
            self._window.showNormal()
        if self._window.docks.chosen != Layout.DEBUG:
            self._window.docks.choose(Layout.DEBUG)

    def _show_stop(self, pause: "Pause") -> None:
        from core.debug.pauses import Reason

        host = self.host
        if pause.reason is Reason.CONSOLE:
            return
        self._unsay(even_if_paused=True)
        if pause.reason is not Reason.NOT_FOUND and host.frame and host.debugger.session.at_break:
            self._come_forward()
            host.choose_frame(host.frame)
        if pause.breakpoint or pause.change or pause.reason is Reason.NOT_FOUND:
            self._said = pause.text
            self.tell(pause.text, "accent")

    def _unsay(self, *, even_if_paused: bool = False) -> None:
        """Why the game stopped is told only while it stands there."""
        if self._said and (even_if_paused or not self.host.paused):
            if self._workspace.messages.text == self._said:
                self._workspace.messages.clear()
            self._said = ""
