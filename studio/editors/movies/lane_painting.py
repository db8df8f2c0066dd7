"""How the timeline's frames, sounds and cues look."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.authoring.editing.movies.flow import waits_for_click
from core.formats.movies.layout import Action, Transition
from studio.editors.banks.samples import samples_or_none, seconds_of
from studio.editors.common.waveform import paint_wave
from studio.editors.movies.lanes import CUE_HEIGHT, LABEL_HEIGHT, LEAST_CELL, Clip, Lanes
from studio.editors.movies.stills import THUMBNAIL_HEIGHT, Stills
from studio.editors.movies.view import Place
from studio.theme import INKS, icon

_ENDINGS: dict[int, str] = {Action.EXIT: "exit-to-app", Action.CHAIN: "movie-open", Action.CALL: "movie-open"}
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class LanePainter:
    def __init__(self, lanes: Lanes, stills: Stills) -> None:
        self._lanes, self._plot, self._view, self._stills = lanes, lanes.plot, lanes.view, stills
        self._thumbnail_width = max(16, min(160, THUMBNAIL_HEIGHT * self._view.size[0] // self._view.size[1]))

    def paint(self, painter: QPainter, run: range, place: Place) -> None:
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        painter.setFont(font)
        self._paint_frames(painter, run)
        for is_music, words in (
            (False, "No frame starts a sound of this segment"),
            (True, "No soundtrack of its own"),
        ):
            lane = self._lanes.lane(is_music)
            painter.setPen(INKS["line"])
            painter.drawLine(QLineF(lane.topLeft(), lane.topRight()).translated(0, -1))
            if not any((clip.frame is None) == is_music for clip in self._lanes.clips):
                _write(painter, lane.adjusted(6, 0, 0, 0), words, INKS["muted"])
        for clip in self._lanes.clips:
            if self._lanes.clip_rect(clip).intersects(self._plot.area):
                self._paint_clip(painter, clip, clip.place == place)
        for index in range(len(self._lanes.cues)):
            self._paint_cue(painter, index, place == Place("cue", index))

    def _paint_frames(self, painter: QPainter, run: range) -> None:
        area, wanted, free = self._plot.area, [], -1e9
        near = area.adjusted(-4, 0, 4, 0)
        painter.fillRect(
            self._lanes.frames_rect(range(len(self._view.logics))).intersected(near), INKS["window"]
        )
        painter.fillRect(self._lanes.frames_rect(run).intersected(near), INKS["selection"])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # Counting from the first frame keeps the choice of thumbnails still while scrolling.
        scale, origin = self._plot.to_x(1) - self._plot.to_x(0), self._plot.to_x(0)
        end = self._plot.to_x(self._lanes.starts[-1])
        for frame in range(self._lanes.frame_at(area.right()) + 1):
            left, width = (
                origin + self._lanes.starts[frame] * scale,
                (self._lanes.starts[frame + 1] - self._lanes.starts[frame]) * scale,
            )
            own = width >= LEAST_CELL
            tile = own or left >= free - 0.01
            if tile:
                free = left + (min(width, self._thumbnail_width) if own else self._thumbnail_width)
            if max(free, left + width) < 0:
                continue
            cell = QRectF(left, area.top() + CUE_HEIGHT, width, THUMBNAIL_HEIGHT + LABEL_HEIGHT)
            if tile:
                wanted.append(frame)
                self._paint_thumbnail(
                    painter, frame, QRectF(left, cell.top(), min(free, end) - left, THUMBNAIL_HEIGHT)
                )
            if width >= 3 or tile:
                painter.setPen(INKS["line"])
                painter.drawLine(QLineF(left, cell.top() if tile else cell.bottom() - 4, left, cell.bottom()))
            self._paint_label(painter, frame, cell.intersected(near), own, tile)
        chosen = self._lanes.frames_rect(run)
        for frame in self._lanes.leaving:
            if (tab := self._lanes.tab(frame)) and tab.intersects(area):
                wanted.append(frame)
                self._paint_tab(painter, frame, tab, frame in run)
                chosen = chosen.united(tab) if frame in run else chosen
        painter.setPen(QPen(INKS["accent"], 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(chosen.intersected(near))
        self._stills.want_thumbnails(list(dict.fromkeys(wanted)))

    def _paint_tab(self, painter: QPainter, frame: int, tab: QRectF, selected: bool) -> None:
        painter.setPen(QPen(INKS["muted"], 1, Qt.PenStyle.DashLine))
        painter.setBrush(INKS["selection" if selected else "window"])
        painter.drawRect(tab)
        painter.setOpacity(0.4)
        self._paint_thumbnail(painter, frame, tab.adjusted(1, 1, 0, -LABEL_HEIGHT))
        painter.setOpacity(1)
        self._paint_label(painter, frame, tab, True, True)

    def _paint_thumbnail(self, painter: QPainter, frame: int, place: QRectF) -> None:
        if image := self._stills.thumbnail(frame):
            part = image.width() * place.width() / self._thumbnail_width
            painter.drawImage(place, image, QRectF((image.width() - part) / 2, 0, part, image.height()))

    def _paint_label(self, painter: QPainter, frame: int, cell: QRectF, own: bool, tile: bool) -> None:
        logic, words = self._view.logics[frame], cell.adjusted(4, THUMBNAIL_HEIGHT, -2, 0)
        symbol = None
        if logic.region_count:
            symbol = "gesture-tap" if waits_for_click(logic) else "gesture-swipe-right"
        elif logic.action != Action.NEXT:
            symbol = _ENDINGS.get(logic.action, "arrow-u-left-top")
        elif own and logic.transition != Transition.CUT:
            symbol = "transition"
        if symbol and own:
            icon(symbol, "warning").paint(
                painter, QRectF(words.right() - 14, words.top() + 3, 14, 14).toRect()
            )
            words.adjust(0, 0, -15, 0)
        elif symbol:
            painter.fillRect(QRectF(cell.left(), cell.bottom() - 4, max(2, cell.width()), 4), INKS["warning"])
        if tile:
            words.setWidth(words.width() if own else self._thumbnail_width - 6)
            title = self._view.frame_title(frame) if words.width() > 40 else str(frame + 1)
            _write(painter, words, title, INKS["text"])

    def _paint_clip(self, painter: QPainter, clip: Clip, selected: bool) -> None:
        rect, area = self._lanes.clip_rect(clip), self._plot.area
        seen = rect.intersected(area.adjusted(-4, 0, 4, 0)).adjusted(0, 0, -1, 0)
        painter.setPen(INKS["accent" if selected else "line"])
        painter.setBrush(INKS["selection" if selected else "window"])
        painter.drawRect(seen)
        if samples := samples_or_none(self._view.file, clip.container):
            whole = self._lanes.span(rect, clip.start, clip.start + seconds_of(samples))
            for lap in range(
                int((seen.left() - rect.left()) / whole.width()), int(rect.width() / whole.width()) + 1
            ):
                if (place := whole.translated(lap * whole.width(), 0)).left() > seen.right():
                    break
                paint_wave(painter, samples, place, seen, INKS["muted" if clip.frame is None else "accent"])
        words = seen.intersected(area).adjusted(1, 1, 0, 0)
        if words.width() > (needed := painter.fontMetrics().horizontalAdvance(clip.name) + 8):
            words = QRectF(words.left(), words.top(), needed, painter.fontMetrics().height())
            painter.fillRect(words, painter.brush())
            _write(painter, words.adjusted(3, 0, 0, 0), clip.name, INKS["text"])

    def _paint_cue(self, painter: QPainter, index: int, selected: bool) -> None:
        rect, x = self._lanes.cue_rect(index), self._plot.to_x(self._lanes.cues[index])
        if rect.intersects(self._plot.area):
            painter.fillRect(rect, INKS["selection" if selected else "base"])
            _write(painter, rect.adjusted(11, 0, 0, 0), self._lanes.cue_text(index), INKS["warning"])
            painter.setBrush(INKS["warning"])
            painter.drawPolygon(
                [
                    QPointF(x - 4, rect.top() + 3),
                    QPointF(x + 4, rect.top() + 3),
                    QPointF(x, rect.bottom() - 2),
                ]
            )
            painter.setPen(QPen(INKS["warning"], 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, rect.bottom(), x, self._plot.area.bottom()))


def _write(painter: QPainter, place: QRectF, text: str, colour: QColor) -> None:
    painter.setPen(colour)
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(place.width()))
    painter.drawText(place, _ONE_LINE, text)
