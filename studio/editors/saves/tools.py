"""The tool bar of a saved game's window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QUndoStack
from PySide6.QtWidgets import QToolBar

from core.analysis.saves.fields import Section
from core.analysis.saves.timers import TIMERS
from studio.theme import icon

_Keys = QKeySequence.StandardKey


class SaveTools(QToolBar):
    def __init__(self, history: QUndoStack) -> None:
        super().__init__("Tools", movable=False, toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        self.save = self._tool("Save", "content-save-outline", _Keys.Save)
        self.save_as = self._tool("Save As…", "content-save-edit-outline", "Ctrl+Shift+S")
        for action, run, possible in (
            (self._tool("Undo", "undo", _Keys.Undo), history.undo, history.canUndoChanged),
            (self._tool("Redo", "redo", _Keys.Redo), history.redo, history.canRedoChanged),
        ):
            action.setEnabled(False)
            action.triggered.connect(run)
            possible.connect(action.setEnabled)
        self.add = self._tool("Add…", "plus", _Keys.New)
        self.delete = self._tool("Delete", "minus", _Keys.Delete)
        self.compare = self._tool("Compare…", "compare-horizontal", "Ctrl+D")

    def suit(self, section: Section | None) -> None:
        """Add and Delete act on the table in front."""
        grows = section is Section.GLOBAL or section in TIMERS
        noun = f" {section.title()}" if section and grows else ""
        for action, text in ((self.add, f"Add{noun}…"), (self.delete, f"Delete{noun}")):
            action.setText(text)
            action.setEnabled(grows)

    def _tool(self, text: str, symbol: str, keys: QKeySequence.StandardKey | str) -> QAction:
        action = self.addAction(icon(symbol), text)
        action.setShortcuts([QKeySequence(keys)] if isinstance(keys, str) else QKeySequence.keyBindings(keys))
        action.setToolTip(action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
        return action
