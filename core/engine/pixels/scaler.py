"""The original's sprite scaler, pixel for pixel.

It is not nearest-neighbour: each opaque stretch of a source row (a span) is mapped by its two ends, cut by
the stretches of the destination row that scenery leaves open (the windows), and resampled on its own.
When it magnifies, the ends of spans glide from one source row to the next.

Ranges of columns include both ends, and count from the left of the unclipped sprite.
"""

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import helper, kernel, unsigned, wide

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Levels = NDArray[np.int16]
Spans = NDArray[np.int64]

_LEFT, _RIGHT = 0, 1
_REACH = 7  # how many rows ahead, and how many columns aside, an end looks for where it goes next
_RING = _REACH + 1
_POINT = 40  # bits after the point: more than those of any two widths together

# What is kept for each end of a span. An end with a glide of 0 rows stands at _FROM.
_COLUMN, _FROM, _TO, _FIRST_ROW, _ROWS = range(5)
_NO_MORE = -1  # the _COLUMN of the left end that follows a row's last span


def span_ring(sprite_width: int) -> Spans:
    """Scratch space for `scale`: by source row, span, side and the fields above."""
    return np.empty((_RING, sprite_width // 2 + 2, 2, 5), np.int64)


@helper
def _map(column: int, size: int, to_size: int, down: bool) -> int:
    if column == 0:
        return 0
    if down:
        return (2 * to_size * (column - 1) + size - 1) // (2 * size)
    return to_size if column == size else to_size * (2 * column - 1) // (2 * size) + 2


@helper
def _destination(column: int, widen: int, source_width: int, width: int) -> int:
    """Where the end of a span lands. With `widen` 1 it takes in everything before the next column."""
    return _map(column + widen, source_width, width, width < source_width) - widen


@helper
def _find_spans(mask: Mask, y: int, width: int, widen: int, spans: Spans) -> None:
    source_width = wide(mask.shape[1])
    row, count, x = mask[y], 0, 0
    while True:
        while x < source_width and not row[unsigned(x)]:
            x += 1
        if x == source_width:
            break
        first = x
        while x < source_width and row[unsigned(x)]:
            x += 1
        for side, column in ((_LEFT, first), (_RIGHT, x - 1)):
            spans[count, side, _COLUMN] = column
            spans[count, side, _FROM] = _destination(column, widen * side, source_width, width)
            spans[count, side, _ROWS] = 0
        count += 1
    spans[count, _LEFT, _COLUMN] = _NO_MORE


@helper
def _position(end: Spans, row: int) -> int:
    """The destination column of an end on a destination row."""
    start, rows = wide(end[_FROM]), wide(end[_ROWS])
    if rows == 0:
        return start
    way = wide(end[_TO]) - start
    moved = (2 * abs(way) * (row - wide(end[_FIRST_ROW])) + rows) // (2 * rows)
    return start + moved if way > 0 else start - moved


@helper
def _nearest(spans: Spans, index: int, side: int, later: Spans) -> tuple[int, int]:
    """Which span of a `later` row continues an end, or -1, and how far aside its own end lies."""
    left, right = wide(spans[index, _LEFT, _COLUMN]), wide(spans[index, _RIGHT, _COLUMN])
    limit = _REACH
    if side == _LEFT and index > 0:
        limit = left - wide(spans[index - 1, _RIGHT, _COLUMN])
    elif side == _RIGHT and spans[index + 1, _LEFT, _COLUMN] != _NO_MORE:
        limit = wide(spans[index + 1, _LEFT, _COLUMN]) - right
    best, best_shift, other = -1, 0, 0
    while _NO_MORE < later[other, _LEFT, _COLUMN] <= right:
        if later[other, _RIGHT, _COLUMN] >= left:
            shift = wide(later[other, side, _COLUMN]) - wide(spans[index, side, _COLUMN])
            shift = max(-limit, min(shift, limit))
            if best < 0 or abs(shift) < abs(best_shift):
                best, best_shift = other, shift
        other += 1
    return best, best_shift


@helper
def _start_glides(ring: Spans, source_row: int, source_rows: int, rows: int, widths: tuple[int, int]) -> None:
    spans = ring[source_row % _RING]
    row = -(-rows * source_row // source_rows)
    index = 0
    while spans[index, _LEFT, _COLUMN] != _NO_MORE:
        for side in range(2):
            shift = reached = 0
            for reached in range(source_row + 1, min(source_row + _RING, source_rows)):
                other, shift = _nearest(spans, index, side, ring[reached % _RING])
                if other < 0 or shift:
                    break
            if not 0 < abs(shift) <= _REACH:
                continue
            start = _position(spans[index, side], row)
            goal = _destination(wide(spans[index, side, _COLUMN]) + shift, side, widths[0], widths[1])
            for chained in range(source_row, reached):
                other = _nearest(spans, index, side, ring[chained % _RING])[0]
                end = ring[chained % _RING, other, side]
                end[_FROM], end[_TO], end[_FIRST_ROW] = start, goal, row
                end[_ROWS] = -(-rows * reached // source_rows) - row
        index += 1


@helper
def _draw_piece(source: Pixels, target: Pixels) -> None:
    have, need = len(source), len(target)
    # The source column is a quotient that grows evenly. Rounding up keeps it exact in fixed point.
    halves = 0 if need >= have else have // need // 2 * 2 * need + have % need + need - 1
    column, step = -(-(halves << _POINT) // (2 * need)), -(-(have << _POINT) // need)
    for x in range(need):
        target[x] = source[unsigned(column >> _POINT)]
        column += step


@helper
def _draw_row(
    source: Pixels, spans: Spans, row: int, target: Pixels, depth: Levels, level: int, left: int, width: int
) -> None:
    """`target` and `depth` are the visible part of the row, and `left` the column at which that starts."""
    source_width, visible = len(source), len(target)
    shrinks = width < source_width
    index = x = 0
    while x < visible:
        while x < len(depth) and depth[unsigned(x)] < level:
            x += 1
        opens = left + x
        while x < len(depth) and depth[unsigned(x)] >= level:
            x += 1
        if len(depth) == 0:
            x = visible
        closes = left + x - 1
        if closes < opens:
            return
        window_from = _map(opens, width, source_width, not shrinks)
        window_to = _map(closes + shrinks, width, source_width, not shrinks) - shrinks
        while spans[index, _LEFT, _COLUMN] != _NO_MORE:
            span_end = _position(spans[index, _RIGHT], row)
            first, last = max(_position(spans[index, _LEFT], row), opens), min(span_end, closes)
            source_first = max(wide(spans[index, _LEFT, _COLUMN]), window_from)
            source_last = min(wide(spans[index, _RIGHT, _COLUMN]), window_to)
            if first <= last and source_first <= source_last:
                _draw_piece(source[source_first : source_last + 1], target[first - left : last + 1 - left])
            index += span_end <= closes
            if closes <= span_end:
                break


@kernel(
    "int64(const uint8[:, ::1], const boolean[:, ::1], uint8[:, :], const int16[:, :],"
    " int64, int64, int64, int64[:, :, :, ::1])"
)
def scale(
    pixels: Pixels, mask: Mask, target: Pixels, depth: Levels, level: int, left: int, width: int, ring: Spans
) -> int:
    """Stretch all rows of a sprite over all rows of `target`, which shows its columns from `left` on.

    `width` is that of the whole scaled sprite. `depth` has the shape of `target`, or no columns.
    """
    source_rows, source_width = pixels.shape
    rows, visible = target.shape
    if mask.shape != pixels.shape or len(depth) != rows or (depth.shape[1] and depth.shape[1] != visible):
        return -1
    if pixels.size == 0 or left < 0 or left + visible > width or ring.shape[1] < source_width // 2 + 2:
        return -1
    shrinks, magnifies = source_rows >= rows, source_rows < rows // 2
    found, shown = 0, -1
    for row in range(rows):
        if magnifies:
            source_row = source_rows * row // rows
        else:
            source_row = (source_rows * (2 * row + 1) - shrinks) // (2 * rows)
        if source_row != shown:
            wanted = min(source_row + _RING, source_rows) if magnifies else source_row + 1
            for y in range(max(found, source_row), wanted):
                _find_spans(mask, y, width, 0 if shrinks else 1, ring[y % _RING])
            found, shown = wanted, source_row
            if magnifies:
                _start_glides(ring, source_row, source_rows, rows, (source_width, width))
        _draw_row(
            pixels[source_row], ring[source_row % _RING], row, target[row], depth[row], level, left, width
        )
    return 0
