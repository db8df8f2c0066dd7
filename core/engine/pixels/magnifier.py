"""The screen in true colour at the size of a window. Only what has changed need be done again."""

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import helper, kernel, put_word, unsigned, wide
from core.formats.geometry import Rect

Taps = NDArray[np.int32]
"""For each row or column of the result: 256 times the source's, plus the share of the one after that."""

# The four channels of a pixel are blended together, in 16 bits each.
_CHANNELS = np.array([1 << 32, 1 << 16, 1], np.int64)
_OPAQUE = 255 << 48


class Magnifier:
    """`canvas` has rows of pixels of blue, green, red and 255. It is black round the picture."""

    def __init__(
        self,
        shape: tuple[int, int],
        room: tuple[int, int],
        corner: tuple[int, int],
        scale: float,
        smooth: bool,
    ) -> None:
        """`shape` and `room` are (rows, columns) of the picture and the canvas; `corner` is (top, left)."""
        self.canvas = np.zeros((room[0], 4 * room[1]), np.uint8)
        self.canvas[:, 3::4] = 255
        self._corner = corner
        self._rows, self._columns = (
            _taps(length, scale, smooth)[: space - start]
            for length, space, start in zip(shape, room, corner, strict=True)
        )

    def draw(self, pixels: NDArray[np.uint8], colours: NDArray[np.uint8], area: Rect) -> None:
        """`colours` holds 256 rows of red, green and blue."""
        # Blending carries each pixel into the taps less than a pixel before it.
        top, bottom = self._rows.searchsorted((256 * area.top - 255, 256 * area.bottom)).tolist()
        left, right = self._columns.searchsorted((256 * area.left - 255, 256 * area.right)).tolist()
        _magnify(
            pixels,
            colours @ _CHANNELS | _OPAQUE,
            self._rows[top:bottom],
            self._columns[left:right],
            self.canvas[self._corner[0] + top : self._corner[0] + bottom],
            self._corner[1] + left,
            np.empty(pixels.shape[1] + 1, np.int64),
            np.empty((2, 4 * (right - left)), np.uint16),
        )


def _taps(length: int, scale: float, smooth: bool) -> Taps:
    middles = (np.arange(round(length * scale)) + 0.5) / scale
    before, share = np.divmod((middles - 0.5 * smooth).clip(0, length - 1), 1)
    if scale > 2:
        # Blending over half a pixel keeps edges crisp where plain interpolation would blur them.
        share = (2 * share - 0.5).clip(0, 1)
    taps: Taps = np.rint(256 * (before + share * smooth)).astype(np.int32)
    return taps


@helper
def _widen(
    row: NDArray[np.uint8],
    colours: NDArray[np.int64],
    columns: Taps,
    coloured: NDArray[np.int64],
    line: NDArray[np.uint16],
) -> None:
    for x in range(wide(columns[0]) >> 8, min((wide(columns[-1]) >> 8) + 2, len(row))):
        coloured[unsigned(x)] = colours[row[unsigned(x)]]
    for x in range(len(columns)):
        tap = wide(columns[x])
        left, right = wide(coloured[unsigned(tap >> 8)]), wide(coloured[unsigned((tap >> 8) + 1)])
        put_word(line, 4 * x, (left << 8) + (right - left) * (tap & 255))


@kernel(
    "int64(const uint8[:, ::1], const int64[::1], const int32[::1], const int32[::1],"
    " uint8[:, ::1], int64, int64[::1], uint16[:, ::1])"
)
def _magnify(
    pixels: NDArray[np.uint8],
    colours: NDArray[np.int64],
    rows: Taps,
    columns: Taps,
    canvas: NDArray[np.uint8],
    left: int,
    coloured: NDArray[np.int64],
    lines: NDArray[np.uint16],
) -> int:
    """`lines` holds the two rows of the picture that are being blended, already widened."""
    (height, width), count = pixels.shape, 4 * len(columns)
    if not count or len(rows) > len(canvas) or not 0 <= 4 * left <= canvas.shape[1] - count:
        return -1
    if len(colours) < 256 or len(coloured) <= width or len(lines) < 2 or lines.shape[1] < count:
        return -1
    for tap in columns:
        if not 0 <= tap < 256 * width:
            return -1
    widened = -1
    for y in range(len(rows)):
        above, share = wide(rows[y]) >> 8, wide(rows[y]) & 255
        if not 0 <= above < height:
            return -1
        below = min(above + (share > 0), height - 1)
        for row in range(max(widened + 1, above), below + 1):
            _widen(pixels[row], colours, columns, coloured, lines[row & 1])
            widened = row
        upper, lower, out = lines[above & 1], lines[below & 1], canvas[y, 4 * left : 4 * left + count]
        # All in 16 bits, so that the compiler does many at once.
        of_upper, of_lower = np.uint16(256 - share), np.uint16(share)
        for x in range(count):
            one, other = np.uint16(upper[x] >> 8) * of_upper, np.uint16(lower[x] >> 8) * of_lower
            out[x] = np.uint8(np.uint16(np.uint16(one) + np.uint16(other)) >> 8)
    return 0
