"""Small parts that several pages and dialogs share."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage, QImageWriter
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QDialog,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.theme import icon


def label(text: str = "", role: str | None = None, *, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup. `role` picks a style of the theme."""
    result = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setText(text)
    result.setProperty("role", role)
    return result


def button(
    text: str, run: Callable[[], object], icon_name: str | None = None, *, primary: bool = False
) -> QPushButton:
    result = QPushButton(text, autoDefault=False)
    result.setProperty("role", "primary" if primary else None)
    if icon_name:
        result.setIcon(icon(icon_name, None if primary else "text"))
    result.clicked.connect(lambda: run())
    return result


def literal(text: str) -> str:
    """Text for a menu or button, where `&` would otherwise mark an access key."""
    return text.replace("&", "&&")


def indexed_image(
    pixels: NDArray[np.uint8], colours: NDArray[np.uint8], mask: NDArray[np.bool_] | None = None
) -> QImage:
    """`colours` holds 256 rows of red, green and blue. Where `mask` is false the image is transparent."""
    red, green, blue = colours.astype(np.uint32).T
    table = 0xFF00_0000 | red << 16 | green << 8 | blue
    height, width = pixels.shape
    if mask is None:
        indexes = np.ascontiguousarray(pixels, np.uint8)
        image = QImage(indexes.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable(table.tolist())
        return image.convertToFormat(QImage.Format.Format_RGB32)
    packed = table.take(pixels) * mask
    return QImage(packed.data, width, height, 4 * width, QImage.Format.Format_ARGB32).copy()


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def follow_the_end(area: QAbstractScrollArea) -> None:
    """Keeps a growing list scrolled to its end, unless the user has scrolled away from it."""
    bar = area.verticalScrollBar()
    end = 0

    def grown(_: int, new_end: int) -> None:
        nonlocal end
        if bar.value() >= end:
            bar.setValue(new_end)
        end = new_end

    bar.rangeChanged.connect(grown)


def scrolling(content: QWidget) -> QScrollArea:
    """Scrolls it where it does not fit, so that it never pushes the window off a small screen."""
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QFrame.Shape.NoFrame)
    # Given wrapped text directly, the area would ask for the preferred height and not the least.
    holder = QSplitter()
    holder.addWidget(content)
    area.setWidget(holder)
    return area


def size_by_the_front_tab(tabs: QTabWidget) -> None:
    """Otherwise it needs the room of its largest, seen or not."""

    def follow(front: int) -> None:
        for index in range(tabs.count()):
            policy = QSizePolicy.Policy.Preferred if index == front else QSizePolicy.Policy.Ignored
            if page := tabs.widget(index):
                page.setSizePolicy(policy, policy)

    tabs.currentChanged.connect(follow)


def present(dialog: QDialog) -> None:
    """Shows a dialog over its window and returns at once; it is deleted when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def confirm(parent: QWidget, question: str, verb: str, go_ahead: Callable[[], object]) -> None:
    """Asks before something is lost. Cancel is the default."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(verb)
    cancel = button("Cancel", dialog.reject)
    row = QHBoxLayout()
    row.addStretch()
    row.addWidget(cancel)
    row.addWidget(button(verb, dialog.accept))
    column = QVBoxLayout(dialog)
    column.setContentsMargins(20, 20, 20, 16)
    column.setSpacing(16)
    column.addWidget(label(question))
    column.addLayout(row)
    cancel.setDefault(True)
    dialog.accepted.connect(lambda: go_ahead())
    present(dialog)


def file_stem(name: str) -> str:
    """A game's or user's name for something, made fit to suggest as a file's."""
    return re.sub(r"[^\w -]", "_", name).strip() or "untitled"


def ask_for_path(
    parent: QWidget,
    title: str,
    chosen: Callable[[Path], object],
    *,
    files: str | None = None,
    save_as: str | None = None,
) -> QFileDialog:
    """Asks for a folder, for a file that matches the filter `files`, or for a name to save under."""
    dialog = QFileDialog(parent, title, filter=files or "")
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile if files else QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, files is None)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    present(dialog)
    return dialog


class Banner(QFrame):
    """A strip that tells of a problem without stopping anything."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        dismiss = QToolButton()
        dismiss.setIcon(icon("close"))
        dismiss.setToolTip("Dismiss")
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        dismiss.clicked.connect(self.hide)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 6, 6, 6)
        row.addWidget(self.message, 1)
        self._report = ""
        self._copy = button("Copy Report", lambda: QGuiApplication.clipboard().setText(self._report))
        row.addWidget(self._copy, 0, Qt.AlignmentFlag.AlignTop)
        row.addWidget(dismiss, 0, Qt.AlignmentFlag.AlignTop)
        self.hide()

    def tell(self, text: str, *, report: str = "") -> None:
        """A `report` is too long to show, and is offered for copying."""
        self._report = report
        self._copy.setVisible(bool(report))
        self.message.setText(text)
        self.show()

    def retract(self, text: str) -> None:
        """Any other message stays."""
        if self.message.text() == text:
            self.hide()


class Progress(QWidget):
    """A strip that says what is being waited for."""

    cancelled = Signal()
    toggled = Signal()
    """It has been shown or hidden."""

    def __init__(self) -> None:
        super().__init__()
        self._message = label(wrap=True)
        row = QHBoxLayout(self)
        row.setContentsMargins(12, 8, 12, 8)
        row.addWidget(self._message, 1)
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setFixedSize(160, 8)
        row.addWidget(bar)
        self._cancel = button("Cancel", self.cancelled.emit)
        row.addWidget(self._cancel)
        self.hide()

    def begin(self, text: str, *, can_cancel: bool = False) -> None:
        self._cancel.setVisible(can_cancel)
        self._message.setText(text)
        self.show()

    def setVisible(self, visible: bool) -> None:
        was_hidden = self.isHidden()
        super().setVisible(visible)
        if was_hidden != self.isHidden():
            self.toggled.emit()
