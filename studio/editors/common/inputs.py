"""The widget that edits each type of field, within the limits that its layout declares."""

from collections.abc import Sequence
from enum import IntFlag
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QSizePolicy, QSpinBox, QWidget

from core.formats.errors import LimitError
from core.formats.geometry import Rect, Xyz
from core.formats.layout import I16, I32, Blob, Field, Integer, Real, RectField, Text, XyzField
from core.formats.text import CodePage
from studio.widgets import label

_MOST_BYTES = 8


def spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


class Input(QWidget):
    """By itself, it shows a value that cannot be edited."""

    edited = Signal()

    def __init__(self, field: Field[Any], code_page: CodePage) -> None:
        super().__init__()
        self.field, self.code_page = field, code_page
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._build()

    def show_value(self, value: Any) -> None:
        if isinstance(self.field, Blob):
            value = value[:_MOST_BYTES].hex(" ") + " …" * (len(value) > _MOST_BYTES)
        self._shown.setText(self.code_page.decode(value) if isinstance(value, bytes) else str(value))

    def value(self) -> Any:
        """Raises a `LimitError` for what cannot be stored."""
        raise NotImplementedError

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        # Unless something is being typed, Undo is the studio's and not the text field's.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            typing = any(line.isModified() for line in self.findChildren(QLineEdit))
            return any(map(event.matches, keys)) and not typing
        return False

    def _build(self) -> None:
        self._shown = label(role="muted", wrap=True)
        self._place(self._shown)

    def _place(self, part: QWidget, row: int = 0, column: int = 0) -> None:
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if part.focusPolicy() == Qt.FocusPolicy.WheelFocus:
            part.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        part.installEventFilter(self)
        self._grid.addWidget(part, row, column)
        self._grid.setColumnStretch(column, 1)

    def _spin_box(self, limits: tuple[int, int], row: int = 0, column: int = 0) -> QSpinBox:
        box = QSpinBox(minimum=limits[0], maximum=limits[1])
        box.setKeyboardTracking(False)
        box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
        box.valueChanged.connect(self.edited)
        self._place(box, row, column)
        return box


class _Line(Input):
    """Text, or a number that a spin box cannot hold."""

    def _build(self) -> None:
        self._line = QLineEdit()
        self._line.editingFinished.connect(self._finish)
        self._place(self._line)

    def show_value(self, value: Any) -> None:
        text = self.code_page.decode(value) if isinstance(value, bytes) else str(value)
        if text != self._line.text():
            self._line.setText(text)

    def value(self) -> Any:
        if isinstance(self.field, Text):
            return self.code_page.encode(self._line.text())
        try:
            return (float if isinstance(self.field, Real) else int)(self._line.text())
        except ValueError:
            raise LimitError(f"{self._line.text()!r} is not a number of the kind needed") from None

    def _finish(self) -> None:
        if self._line.isModified():
            self._line.setModified(False)
            self.edited.emit()


class _Number(Input):
    def _build(self) -> None:
        self._box = self._spin_box(I32.RANGE)

    def show_value(self, value: int) -> None:
        low, high = self.field.limits if isinstance(self.field, Integer) else I32.RANGE
        # A shipped file may break a limit, and is shown as it is.
        self._box.setRange(min(low, value), max(high, value))
        self._box.setValue(value)

    def value(self) -> int:
        return self._box.value()


class _Flags(Input):
    """Bits that have no name are kept."""

    def _build(self) -> None:
        meanings = self.field.meanings if isinstance(self.field, Integer) else None
        self._boxes = {int(bit): QCheckBox(spoken(bit.name or "")) for bit in meanings or ()}
        for row, box in enumerate(self._boxes.values()):
            box.clicked.connect(self.edited)
            self._place(box, row)

    def show_value(self, value: int) -> None:
        self._unnamed = value & ~sum(self._boxes)
        for bit, box in self._boxes.items():
            box.setChecked(bool(value & bit))

    def value(self) -> int:
        return self._unnamed | sum(bit for bit, box in self._boxes.items() if box.isChecked())


class _Choice(Input):
    def __init__(self, field: Field[Any], code_page: CodePage, choices: Sequence[tuple[Any, str]]) -> None:
        super().__init__(field, code_page)
        self._choices = dict(choices)

    def _build(self) -> None:
        # Or it would measure every item, of which there may be one for each frame of a movie.
        self._box = QComboBox(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._box.activated.connect(self.edited)
        self._place(self._box)

    def show_value(self, value: Any) -> None:
        stranger = self.code_page.decode(value) if isinstance(value, bytes) else str(value)
        choices = self._choices if value in self._choices else {**self._choices, value: stranger}
        self._values = list(choices)
        self._box.clear()
        self._box.addItems(list(choices.values()))
        self._box.setCurrentIndex(self._values.index(value))

    def value(self) -> Any:
        return self._values[self._box.currentIndex()]


class _Place(Input):
    """A rectangle as its corner and size, or a point of a room."""

    def _build(self) -> None:
        names = "xywh" if isinstance(self.field, RectField) else "xyz"
        self._boxes = [self._spin_box(I16.RANGE, *divmod(index, 2)) for index in range(len(names))]
        for box, name in zip(self._boxes, names, strict=True):
            box.setPrefix(f"{name}  ")

    def show_value(self, value: Rect | Xyz) -> None:
        numbers = (value.left, value.top, value.width, value.height) if isinstance(value, Rect) else value
        for box, number in zip(self._boxes, numbers, strict=True):
            box.setValue(number)

    def value(self) -> Rect | Xyz:
        x, y, *rest = (box.value() for box in self._boxes)
        return Xyz(x, y, *rest) if len(rest) == 1 else Rect(y, x, y + rest[1], x + rest[0])


def input_for(field: Field[Any], code_page: CodePage, choices: Sequence[tuple[Any, str]] | None) -> Input:
    if choices is not None:
        return _Choice(field, code_page, choices)
    if isinstance(field, Integer):
        if field.meanings is None:
            return (_Number if field.RANGE[1] <= I32.RANGE[1] else _Line)(field, code_page)
        if issubclass(field.meanings, IntFlag):
            return _Flags(field, code_page)
        return _Choice(field, code_page, [(int(each), spoken(each.name)) for each in field.meanings])
    if isinstance(field, RectField | XyzField):
        return _Place(field, code_page)
    return (_Line if isinstance(field, Text | Real) else Input)(field, code_page)
