"""The Help menu's two dialogs."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from core.folders import ICON
from studio.actions import Actions
from studio.help.credits import CREDITS
from studio.widgets import label, present

_Sections = dict[str, dict[str, str]]
_KEY_COLUMNS = 3
_GAME_KEYS = {
    "Turn and walk": "Arrow keys",
    "Skip speech or a movie": "Esc",
    "The game's own volume": "Ctrl+0 to Ctrl+9",
    "Reveal hotspots": "Hold Enter",
    "Point at something": "PgDown, PgUp",
    "Click what is pointed at": "Enter",
}


def show_keys(actions: Actions, parent: QWidget) -> None:
    groups = {"In the game": _GAME_KEYS}
    for declared, action in actions:
        if action.shortcuts() and action.isVisible():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            groups.setdefault(declared.menu.partition("/")[0], {})[action.iconText().rstrip("…")] = keys
    columns: list[_Sections] = [{} for _ in range(_KEY_COLUMNS)]
    for title, group in sorted(groups.items(), key=lambda each: (each[1] is not _GAME_KEYS, -len(each[1]))):
        min(columns, key=lambda column: sum(len(each) + 2 for each in column.values()))[title] = group
    _show("Keys", parent, _tables(columns, tallest=640))


def show_about(parent: QWidget) -> None:
    from importlib import metadata

    text = (
        "Plays, debugs and edits games made with CyberFlix's DreamFactory 4 engine.\n"
        "Free software under the MIT licence. It is not connected with the makers of any game."
    )
    version = label(f"Version {metadata.version('dfstudio')}", "muted")
    emblem = QLabel(pixmap=QIcon(str(ICON)).pixmap(72))
    head = QWidget()
    grid = QGridLayout(head)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(16)
    grid.setColumnStretch(1, 1)
    grid.addWidget(emblem, 0, 0, 2, 1)
    grid.addWidget(label("dfstudio", "title"), 0, 1)
    grid.addWidget(version, 1, 1)
    _show("About dfstudio", parent, head, label(text), _tables([CREDITS], tallest=320))


def _tables(columns: list[_Sections], tallest: int) -> QWidget:
    """Side by side. They scroll where the screen is too small."""
    content = QWidget()
    row = QHBoxLayout(content)
    row.setSpacing(32)
    for sections in columns:
        form = QFormLayout(horizontalSpacing=24, verticalSpacing=4)
        row.addLayout(form)
        for title, entries in sections.items():
            heading = label(title, "heading")
            heading.setContentsMargins(0, 10 if form.rowCount() else 0, 0, 0)
            form.addRow(heading)
            for name, note in entries.items():
                form.addRow(label(name), label(note, "muted"))
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    wanted = content.sizeHint() + QSize(20, 4)
    wanted.setHeight(min(wanted.height(), tallest))
    area.setMinimumSize(wanted.boundedTo(area.screen().availableSize() * 0.8))
    return area


def _show(title: str, parent: QWidget, *parts: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    column = QVBoxLayout(dialog)
    column.setContentsMargins(20, 16, 20, 16)
    column.setSpacing(10)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, Qt.Orientation.Horizontal)
    buttons.rejected.connect(dialog.reject)
    for part in (*parts, buttons):
        column.addWidget(part)
    present(dialog)
