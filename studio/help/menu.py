"""Joins the Help menu and F1 to the window."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMainWindow

from studio.actions import Action, Actions
from studio.help.dialogs import show_about, show_keys
from studio.help.topics import page_for

if TYPE_CHECKING:
    from studio.help.viewer import ManualWindow


class HelpMenu:
    def __init__(self, window: QMainWindow, actions: Actions) -> None:
        self._window = window
        self._manual = actions.add(
            Action("help.manual", "&Manual", "Help", 0, "book-open-outline", ("F1",)), self._show_manual
        )
        # The save editor is a window of its own.
        self._manual.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        actions.add(
            Action("help.keys", "&Keys", "Help", 0, "keyboard-outline"), lambda: show_keys(actions, window)
        )
        actions.add(Action("help.about", "&About dfstudio", "Help"), lambda: show_about(window))

    def use_function_key(self, use: bool) -> None:
        self._manual.setShortcut("F1" if use else "")

    @functools.cached_property
    def _viewer(self) -> "ManualWindow":
        from studio.help.viewer import ManualWindow

        return ManualWindow(self._window)

    def _show_manual(self) -> None:
        focus = QApplication.focusWidget() or QApplication.activeWindow() or self._window
        if focus.window() is not self._viewer:
            self._viewer.open_at(page_for(focus))
