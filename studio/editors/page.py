"""One tab: its editor, or why the editor cannot show the file."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QStackedWidget, QVBoxLayout, QWidget
from shiboken6 import isValid

from core.formats.errors import FileError
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Steps
from studio.editors.common.viewport import Viewport
from studio.widgets import button, label

_COSTLY = QAbstractScrollArea, Viewport


class Page(QStackedWidget):
    """`part` tells a file's tabs apart, such as "file", "bytes", or the number of a script."""

    def __init__(self, editor: Editor, part: str | int, show_bytes: Callable[[int | None], object]) -> None:
        super().__init__()
        self.editor, self.part = editor, part
        self.fault: FileError | None = None
        self._stale = True
        self._cause = label(wrap=True)
        self._cause.setAlignment(Qt.AlignmentFlag.AlignCenter)
        trouble = QWidget()
        column = QVBoxLayout(trouble)
        column.setSpacing(12)
        column.addStretch()
        column.addWidget(label("This cannot be shown", "heading"), 0, Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(self._cause)
        if editor.key and part != "bytes":
            look = button(
                "Show the Bytes", lambda: show_bytes(self.fault.origin.container if self.fault else None)
            )
            column.addWidget(look, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()
        self.addWidget(editor)
        self.addWidget(trouble)

    def prepare(self, size: QSize) -> Steps:
        """All that can be done before it is shown, at about that size."""
        yield None
        yield from self.editor.build()
        yield from self.updating()
        yield None
        self.resize(size)
        # This styles and lays out a hidden widget.
        self.grab(QRect(0, 0, 1, 1))
        yield None

    def hold_painting(self) -> Steps:
        """Its costly parts stay blank until the steps, which paint one each, are taken."""
        parts = [part for kind in _COSTLY for part in self.findChildren(kind) if part.isVisible()]
        for part in parts:
            part.setUpdatesEnabled(False)
        return _painting(parts)

    def updating(self) -> Steps:
        """As `bring_up_to_date`, with the file read on another thread."""
        if self._stale:
            yield self._read_ahead
            self.bring_up_to_date()

    def outdate(self) -> None:
        self._stale = True

    def bring_up_to_date(self) -> None:
        if not self._stale:
            return
        self._stale, self.fault = False, None
        try:
            self.editor.refresh()
        except FileError as error:
            self.fault = error
            self._cause.setText(sentence(error))
        self.setCurrentIndex(int(self.fault is not None))

    def _read_ahead(self) -> None:
        # The refresh meets the same fault, and shows it.
        with suppress(FileError):
            self.editor.read_ahead()


def _painting(parts: list[QWidget]) -> Steps:
    # A form may have replaced its fields meanwhile.
    for part in filter(isValid, parts):
        part.setUpdatesEnabled(True)
        yield None
