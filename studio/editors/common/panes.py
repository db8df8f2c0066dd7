"""Tool buttons, and the columns in which editors are laid out."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QCursor, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QSplitter, QTabWidget, QToolBar, QVBoxLayout, QWidget

from studio.theme import icon

_SIDE_WIDTHS = 200, 224


class Tools(QToolBar):
    """A row of small buttons. Their shortcuts work while the focus is inside `scope`."""

    def __init__(self, scope: QWidget) -> None:
        super().__init__(iconSize=QSize(18, 18))
        self.setProperty("role", "pane")
        # Qt has already worked out its margins, from the rule for any tool bar.
        self.style().unpolish(self)
        QApplication.sendEvent(self, QEvent(QEvent.Type.StyleChange))
        self._scope = scope

    def add(
        self, text: str, icon_name: str, run: Callable[[], object], keys: str = "", *, labelled: bool = False
    ) -> QAction:
        action = self.new_action(text, icon_name, run, keys)
        self.addAction(action)
        if labelled:
            action.setIconText(text)
            self.widgetForAction(action).setProperty(
                "toolButtonStyle", Qt.ToolButtonStyle.ToolButtonTextBesideIcon
            )
        return action

    def new_action(self, text: str, icon_name: str, run: Callable[[], object], keys: str = "") -> QAction:
        """It has no button yet, but is in the command palette while its editor is in front."""
        action = QAction(icon(icon_name), text, self._scope)
        action.triggered.connect(lambda: run())
        if keys:
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.toolTip()} ({shown})")
        self._scope.addAction(action)
        return action

    def pop_up(self, menu: QMenu) -> None:
        """Under the buttons, since the pointer may be anywhere when a key has asked for it."""
        at = self.mapFromGlobal(QCursor.pos())
        menu.popup(self.mapToGlobal(QPoint(at.x() if self.rect().contains(at) else 0, self.height())))

    def add_shortcut(self, keys: str, run: Callable[[], object]) -> None:
        """A key with no button."""
        shortcut = QShortcut(QKeySequence(keys), self._scope)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(run)


class Tabs(QTabWidget):
    """A plain one paints all that is in it again whenever a label or a button in there changes."""

    _bar_size = QSize()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            before, self._bar_size = self._bar_size, self.tabBar().sizeHint()
            if self._bar_size == before:
                self.updateGeometry()
                return True
        return super().event(event)


def stacked(*parts: QWidget, stretch: int = 0) -> QWidget:
    """One above the other; the part at `stretch` takes the spare height."""
    whole = QWidget()
    column = QVBoxLayout(whole)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)
    for index, part in enumerate(parts):
        column.addWidget(part, int(index == stretch))
    return whole


def lay_out(editor: QWidget, left: QWidget | None, centre: QWidget, right: QWidget | None) -> None:
    """The usual three columns: an outline, what is edited, and its properties."""
    # From the outside in: Qt styles every widget afresh each time that one above it gets a parent.
    columns = QSplitter(editor, childrenCollapsible=False)
    widths: list[int] = []
    for part, width in ((left, _SIDE_WIDTHS[0]), (centre, 400), (right, _SIDE_WIDTHS[1])):
        if part is not None:
            columns.addWidget(part)
            columns.setStretchFactor(len(widths), int(part is centre))
            widths.append(width)
    columns.setSizes(widths)
    whole = QVBoxLayout(editor)
    whole.setContentsMargins(0, 2, 4, 0)
    whole.addWidget(columns)
