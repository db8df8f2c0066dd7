"""The Maps tab."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPainterPath, QPen, QPolygonF, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QGraphicsScene, QGraphicsView, QVBoxLayout

from core.analysis.index.index import Index
from core.analysis.maps.export import export
from core.analysis.maps.graph import (
    FONT_SIZE,
    LINE_HEIGHT,
    PADDING,
    Box,
    Frame,
    Graph,
    arrow_head,
    curve,
    extent,
    lay_out,
)
from core.analysis.maps.subjects import map_of, subjects
from core.authoring.project.project import Edited
from core.formats.errors import FileError
from core.formats.names import base_name
from studio.analysis.aside import aside
from studio.analysis.reading import ReadingStrip
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tools
from studio.editors.common.steps import Stepper, Steps, elsewhere
from studio.rows import offer
from studio.theme import INKS
from studio.widgets import ask_for_path

if TYPE_CHECKING:
    from studio.analysis.analysing import Analysing

_PULSE_MS = 400
_ZOOM_STEP, _LEAST_ZOOM, _MOST_ZOOM = 1.25, 0.1, 3
_LEGIBLE_ZOOM = 0.35


class Arrow(NamedTuple):
    shaft: QPainterPath
    head: QPolygonF
    bounds: QRectF


def _arrow(start: Frame, end: Frame) -> Arrow:
    points = curve(start, end)
    shaft = QPainterPath(QPointF(*points[0]))
    shaft.cubicTo(*points[1], *points[2], *points[3])
    head = QPolygonF([QPointF(*each) for each in arrow_head(points)])
    return Arrow(shaft, head, shaft.controlPointRect() | head.boundingRect())


class MapView(QGraphicsView):
    """The graph is the scene's background, painted in the theme's colours of the moment."""

    def __init__(self, analysing: "Analysing") -> None:
        super().__init__()
        self.graph = Graph("")
        self.frames: dict[Box, Frame] = {}
        self.marked: Box | None = None
        self._arrows: list[Arrow] = []
        self._analysing = analysing
        self.setScene(QGraphicsScene(self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._offer)

    def show_graph(self, graph: Graph, frames: dict[Box, Frame], arrows: list[Arrow]) -> None:
        self._arrows = arrows
        is_another, self.graph, self.frames = graph.title != self.graph.title, graph, frames
        width, height = extent(frames)
        self.setSceneRect(-20, -20, width + 60, height + 40)
        if is_another:
            self.resetTransform()
            self.centerOn(0, 0)
        self.viewport().update()

    def zoom(self, factor: float) -> None:
        factor = min(max(self.transform().m11() * factor, _LEAST_ZOOM), _MOST_ZOOM) / self.transform().m11()
        self.scale(factor, factor)

    def fit(self) -> None:
        self.fitInView(self.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)
        self.zoom(min(1, 1 / self.transform().m11()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(_ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if box := self._box_at(event.position().toPoint()):
            self._analysing.go_to(box.hit)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        rect = QRectF(rect)
        painter.fillRect(rect, INKS["base"])
        # Qt draws a hairline many times faster than any other.
        painter.setPen(QPen(INKS["muted"], 0))
        painter.setBrush(INKS["muted"])
        pen, is_legible = painter.pen(), self.transform().m11() >= _LEGIBLE_ZOOM
        for arrow in self._arrows:
            if rect.intersects(arrow.bounds):
                painter.strokePath(arrow.shaft, pen)
                if is_legible:
                    painter.drawPolygon(arrow.head)
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        for box, frame in self.frames.items():
            # Without Qt, whose calls are slow beside a busy thread.
            if top - frame.height <= frame.y <= bottom and left - frame.width <= frame.x <= right:
                self._draw_frame(painter, box, frame)
                if is_legible:
                    self._draw_text(painter, box, frame)

    def _draw_frame(self, painter: QPainter, box: Box, frame: Frame) -> None:
        painter.setPen(QPen(INKS["accent"], 2) if box is self.marked else QPen(INKS["line"], 0))
        painter.setBrush(INKS["selection" if box is self.marked else "window"])
        painter.drawRoundedRect(QRectF(*frame), 5, 5)

    def _draw_text(self, painter: QPainter, box: Box, frame: Frame) -> None:
        painter.setPen(INKS["text"])
        font, heading = QFont(self.font()), box.heading
        font.setPixelSize(FONT_SIZE)
        for number, line in enumerate(heading + box.body):
            font.setBold(number < len(heading))
            painter.setFont(font)
            shown = painter.fontMetrics().elidedText(
                line, Qt.TextElideMode.ElideRight, int(frame.width) - PADDING
            )
            painter.drawText(
                QPointF(frame.x + PADDING, frame.y + PADDING + number * LINE_HEIGHT + FONT_SIZE), shown
            )

    def _box_at(self, at: QPoint) -> Box | None:
        point = self.mapToScene(at)
        return next((box for box, frame in self.frames.items() if QRectF(*frame).contains(point)), None)

    def _offer(self, at: QPoint) -> None:
        if box := self._box_at(at):
            choices = {"Open": lambda: self._analysing.go_to(box.hit)}
            if box.room:
                choices["Go There in the Game"] = lambda: self._analysing.host.warp(box.title)
            offer(choices, self.viewport(), at)


class MapTab(Editor):
    HINT = "Double-click a box to open it; right-click a room to go there. Drag to move, Ctrl+wheel to zoom."

    def __init__(self, analysing: "Analysing") -> None:
        super().__init__(analysing.workspace, "")
        self._indexer = analysing.indexer
        self._drawn: object = None
        self._listed: list[str] = []
        self.stepper = Stepper(self)
        self.view = MapView(analysing)

    def build(self) -> Steps:
        self.subject = QComboBox(maxVisibleItems=20, minimumContentsLength=18)
        self.subject.currentIndexChanged.connect(lambda: self.refresh())
        yield None
        tools = Tools(self)
        tools.addWidget(self.subject)
        tools.add("Zoom In", "magnify-plus-outline", lambda: self.view.zoom(_ZOOM_STEP), "Ctrl++")
        tools.add("Zoom Out", "magnify-minus-outline", lambda: self.view.zoom(1 / _ZOOM_STEP), "Ctrl+-")
        tools.add("Fit", "fit-to-screen-outline", self.view.fit)
        tools.add("Export…", "export", self._ask_where, labelled=True)
        yield None
        column = QVBoxLayout(self)
        column.setContentsMargins(2, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(tools)
        column.addWidget(ReadingStrip(self._indexer))
        column.addWidget(self.view, 1)
        self._indexer.changed.connect(self.refresh)
        self._pulse = QTimer(self, singleShot=True, interval=_PULSE_MS)
        self._pulse.timeout.connect(self.refresh)

    def title(self) -> str:
        return "Maps"

    def concerns(self, edited: Edited) -> bool:
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._pulse.start(0)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self._indexer.want()
        known, chosen = self._indexer.known, self.subject.currentText()
        if known and self._drawn != (known.names.game, chosen) and not self.stepper.busy:
            self.stepper.add(self._drawing(known.names, chosen))
        if (marked := self._live_box()) is not self.view.marked:
            self.view.marked = marked
            self.view.viewport().update()
        self._pulse.start(_PULSE_MS)

    def _drawing(self, index: Index, chosen: str) -> Steps:
        listed = yield from elsewhere(lambda: subjects(index))
        subject = chosen if chosen in listed else listed[0]
        self._drawn = index.game, subject
        graph = yield from aside(index, lambda: map_of(index, subject))
        frames = yield from elsewhere(lambda: lay_out(graph))
        arrows = yield from elsewhere(lambda: [_arrow(frames[a], frames[b]) for a, b in graph.arrows])
        if self.subject.currentText() == chosen:
            with QSignalBlocker(self.subject):
                if listed != self._listed:
                    self._listed = listed
                    self.subject.clear()
                    self.subject.addItems(listed)
                self.subject.setCurrentText(subject)
        self.view.show_graph(graph, frames, arrows)
        self._pulse.start(0)

    def _live_box(self) -> Box | None:
        """The room that is open, or the part of the conversation that is running."""
        session, boxes = self.context.live.session, self.view.graph.boxes
        if session is None:
            return None
        if any(box.room for box in boxes):
            name = base_name(session.state.set.file.key) if session.state.set else None
            return next((box for box in boxes if box.room and box.hit.text == name), None)
        for place in reversed([frame.place for frame in session.engine.frames]):
            for box in boxes:
                if box.hit[:2] == (place.file, place.container) and place.line in box.lines:
                    return box
        return None

    def _ask_where(self) -> None:
        name = f"{self.view.graph.title.lower().removesuffix('.pup')}.svg"
        ask_for_path(self, "Export the Map", self._export, files="SVG or DOT (*.svg *.dot)", save_as=name)

    def _export(self, path: Path) -> None:
        self.stepper.add(self._exporting(self.view.graph, path))

    def _exporting(self, graph: Graph, path: Path) -> Steps:
        try:
            yield lambda: export(graph, path)
        except FileError as error:
            self.context.messages.tell(sentence(error))
        else:
            self.context.messages.tell(f"Exported {path.name}.", "accent")
