"""The margin of a script: line numbers, breakpoints, the running line and coverage."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.debug.breakpoints import Breakpoint
from studio.theme import INKS

_MARKS_WIDTH = 20
_COVERED = "#3fa34d"


@dataclass
class Marks:
    """By line of the text as it is shown."""

    breakpoints: dict[int, Breakpoint] = field(default_factory=dict)
    counts: dict[int, int] = field(default_factory=dict)
    running: int | None = None
    is_innermost: bool = True


class Gutter(QWidget):
    clicked = Signal(int)
    menu_wanted = Signal(int, object)

    def __init__(self, text: QPlainTextEdit) -> None:
        super().__init__(text)
        self.marks = Marks()
        self._text = text
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        text.updateRequest.connect(self._follow)

    @property
    def needed_width(self) -> int:
        digits = max(2, len(str(self._text.blockCount())))
        return _MARKS_WIDTH + self._text.fontMetrics().horizontalAdvance("9") * digits + 10

    def line_rect(self, line: int) -> QRectF:
        block = self._text.document().findBlockByNumber(line - 1)
        area = self._text.blockBoundingGeometry(block).translated(self._text.contentOffset())
        return QRectF(0, area.top(), self.width(), self._text.fontMetrics().lineSpacing())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self._text.cursorForPosition(event.position().toPoint()).blockNumber() + 1
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit(line)
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(line, event.position().toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), INKS["window"])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._text.font())
            for line in range(self._text.firstVisibleBlock().blockNumber() + 1, self._text.blockCount() + 1):
                area = self.line_rect(line)
                if area.top() > event.rect().bottom() + area.height():
                    break
                if area.bottom() >= event.rect().top() - area.height():
                    self._paint_line(painter, line, area)

    def _follow(self, area: QRect, scrolled: int) -> None:
        """Each blink of the cursor asks for its line alone."""
        self.update(self.rect() if scrolled else QRect(0, area.y(), self.width(), area.height()))

    def _paint_line(self, painter: QPainter, line: int, area: QRectF) -> None:
        marks, centre = self.marks, QPointF(_MARKS_WIDTH / 2, area.center().y())
        painter.setPen(INKS["muted"])
        painter.drawText(area.adjusted(0, 0, -7, 0), Qt.AlignmentFlag.AlignRight, str(line))
        if line in marks.counts:
            bar = QRectF(area.right() - 4, area.top(), 4, area.height())
            painter.fillRect(bar, _COVERED if marks.counts[line] else INKS["error"])
        if point := marks.breakpoints.get(line):
            ink = INKS["accent" if point.log else "error"]
            painter.setPen(QPen(ink, 1.5))
            painter.setBrush(ink if point.enabled else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(centre, 5, 5)
            if point.condition or point.from_hit > 1:
                painter.fillRect(QRectF(centre.x() - 3, centre.y() - 1, 6, 2), INKS["window"])
        if line == marks.running:
            painter.setPen(QPen(INKS["window"], 1))
            painter.setBrush(INKS["warning" if marks.is_innermost else "muted"])
            painter.drawPolygon([centre + QPointF(*each) for each in ((-1, -6), (9, 0), (-1, 6))])
