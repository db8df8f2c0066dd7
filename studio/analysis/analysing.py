"""Joins the analysis to the window. Nothing is read until one of its panels is seen."""

import functools
import importlib
import pkgutil
import re
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QStackedWidget, QWidget

from studio.actions import Action
from studio.analysis.indexer import Indexer
from studio.docks import READY, Dock
from studio.editors.common.steps import Stepper, Steps
from studio.focus import is_in_view
from studio.rows import Choices

if TYPE_CHECKING:
    from core.analysis.index.search import Hit
    from studio.analysis.panel import Panel
    from studio.window import MainWindow

_RIGHT, _MENU = Qt.DockWidgetArea.RightDockWidgetArea, "Understand"
_WIDEST_NAME = 40
_PANELS = (
    ("search:SearchPanel", "Search", "text-search", "&Search and Find References…", "Ctrl+Shift+D"),
    ("problems:ProblemsPanel", "Problems", "alert-outline", "&Problems", "Ctrl+Shift+X"),
    ("why_not:WhyNotPanel", "Why Not?", "lock-question", "&Why Not?…", "Ctrl+Shift+A"),
)


class Analysing(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.workspace, self.host = window.editing.workspace, window.debugging.host
        self.tell = window.debugging.tell
        self.indexer = Indexer(self)
        self._window = window
        self._holders: dict[str, tuple[QStackedWidget, str]] = {}
        self._panels: dict[str, Panel] = {}
        self._actions = [self._add_panel(*each) for each in _PANELS]
        self._actions.append(Action("understand.maps", "&Maps", _MENU, 0, "sitemap-outline"))
        window.commands.add(self._actions[-1], self._show_maps)
        self._sought = ""
        self._stepper = Stepper(self)
        self._add_lookups()
        self.host.name_choices = self._choices
        self.host.lookups = window.log.lookups = self._lookups
        self.indexer.changed.connect(self._seek)
        self.workspace.tabs_changed.connect(self._extend_menus)
        window.opener.project_changed.connect(self._follow)
        window.editing.edited.connect(self._follow)
        window.docks.arranged.connect(self._enable)

    def panel(self, id: str) -> "Panel":
        if id not in self._panels:
            holder, name = self._holders[id]
            self._panels[id] = pkgutil.resolve_name(f"studio.analysis.{name}")(self)
            holder.addWidget(self._panels[id])
        return self._panels[id]

    def making_panels(self) -> Steps:
        yield from _importing_panels()
        for id in self._holders:
            self.panel(id)
            yield None

    def show(self, id: str, text: str = "") -> None:
        self.indexer.is_cancelled = False
        self._window.docks.show(id)
        self.panel(id).ask(text)
        self.panel(id).setFocus()
        QTimer.singleShot(0, self, self.panel(id).refresh)

    def go_to(self, hit: "Hit") -> None:
        seen = [id for id, panel in self._panels.items() if is_in_view(panel)]
        if hit.line:
            self.workspace.wanted.emit()
            self.workspace.stepper.add(self._opening_line(hit))
        else:
            self.workspace.open_in_steps(hit.file, hit.container or None, hit.path)
        # Opening a tab may have changed the layout, and the list should not vanish with the old one.
        for id in seen:
            self._window.docks.show(id)

    def _opening_line(self, hit: "Hit") -> Steps:
        from core.debug.source.listing import ScriptId

        # The tab's title comes from all the scripts of the file.
        yield functools.partial(self.host.scripts.catalogue.scripts, hit.file)
        yield from self.workspace.opening_script(hit.file, hit.container)
        self.host.scripts.show(ScriptId(hit.file, hit.container), hit.line)

    def _add_lookups(self) -> None:
        action = Action("understand.definition", "Go to &Definition", _MENU, 0, "target", ("Ctrl+Shift+J",))
        self._actions.append(action)
        self._window.commands.add(action, lambda: self._define(self._chosen_name()))

    def _extend_menus(self) -> None:
        """Every list in an editor whose context menu is its actions gets these two."""
        actions = [self._window.commands[f"understand.{id}"] for id in ("search", "definition")]
        for widget in self.workspace.front.findChildren(QWidget) if self.workspace.front else ():
            if widget.contextMenuPolicy() is Qt.ContextMenuPolicy.ActionsContextMenu:
                widget.addActions(actions)

    def _define(self, name: str) -> None:
        self._sought = name
        if not name:
            self.tell("Select something in an editor first.", "accent")
        elif not self.indexer.is_current:
            self.tell("Reading the game to find the definition…", "accent")
            self.indexer.resume()
        self._seek()

    def _seek(self) -> None:
        if self.indexer.is_cancelled:
            self._sought = ""
        if self._sought:
            self.indexer.want()
        if self._sought and self.indexer.known and self.indexer.is_current:
            name, self._sought = self._sought, ""
            hits = self.indexer.known.search.definitions(name)
            self.workspace.messages.clear()
            if len(hits) == 1:
                self.go_to(hits[0])
            else:
                self.show("search", name)
                self.tell(f"{name} has {len(hits) or 'no'} definitions.", "accent")

    def _add_panel(self, name: str, title: str, symbol: str, text: str, keys: str) -> Action:
        id, holder = name.partition(":")[0], QStackedWidget()
        self._holders[id] = holder, name
        self._window.docks.add(Dock(id, title, symbol, _RIGHT, 380, shown_in=()), holder)
        if isinstance(dock := holder.parent(), QDockWidget):
            dock.visibilityChanged.connect(lambda on: self._stepper.add(self._waking(id)) if on else None)
        action = Action(f"understand.{id}", text, _MENU, 0, symbol, (keys,))
        self._window.commands.add(action, lambda: self.show(id, self._chosen_name()))
        return action

    def _waking(self, id: str) -> Steps:
        if id not in self._panels:
            yield from _importing_panels()
        if self._holders[id][0].isVisible():
            self.panel(id).show()
            self.panel(id).refresh()

    def _show_maps(self) -> None:
        from studio.analysis.maps import MapTab

        self.indexer.is_cancelled = False
        self.workspace.open_tab_in_steps("maps", lambda: MapTab(self), "sitemap-outline")

    def _follow(self) -> None:
        project, self._sought = self._window.opener.project, ""
        self.indexer.follow(project.game if project else None)

    def _enable(self) -> None:
        usable = self._window.player.game is not None and self._window.docks.layout in READY
        for action in self._actions:
            self._window.commands[action.id].setEnabled(usable)

    def _chosen_name(self) -> str:
        editor, focus = self.workspace.front, self._window.focusWidget()
        is_in_use = editor and focus and editor.isVisible() and editor.isAncestorOf(focus)
        return editor.chosen_name() if editor and is_in_use else ""

    def _choices(self, expression: str) -> Choices:
        """For a name, or for an expression such as `propowner ("key")`."""
        return {
            "Find References": functools.partial(self.show, "search", _name_in(expression)),
            "Go to Definition": functools.partial(self._define, _name_in(expression)),
            "Why Not?": functools.partial(self.show, "why_not", expression),
        }

    def _lookups(self, names: Iterable[str]) -> Choices:
        choices: dict[str, Callable[[], object]] = {}
        for name in filter(None, map(_name_in, names)) if self._window.opener.project else ():
            shown = textwrap.shorten(name, _WIDEST_NAME, placeholder="…")
            choices[f"Find References to {shown}"] = functools.partial(self.show, "search", name)
            choices[f"Go to Definition of {shown}"] = functools.partial(self._define, name)
        return choices


def _importing_panels() -> Steps:
    """The panels bring all of the analysis with them, which the window's thread must not wait for."""
    for module in ("maps", *(name.partition(":")[0] for name, *_ in _PANELS)):
        yield functools.partial(importlib.import_module, f"studio.analysis.{module}")


def _name_in(expression: str) -> str:
    quoted = re.search(r'"([^"]*)"', expression)
    return quoted[1] if quoted else expression
