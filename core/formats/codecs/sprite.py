"""Sprites: the pictures of props, actors and puppets, with transparency and an anchor."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import helper, kernel, wide
from core.formats.codecs.limits import check_stored_size, checked_indexes
from core.formats.errors import NOWHERE, FileError, LimitError, Origin
from core.formats.layout import I16, Record

_ABOVE, _CLEAR, _FILL, _LITERAL = range(4)
_LONGEST_RUN = 63


class SpriteHeader(Record):
    SIZE = 8
    height = I16(0, "Height in pixels", limits=(1, 0x7FFF))
    width = I16(2, "Width in pixels", limits=(1, 1024))
    anchor_y = I16(4, "The row that lands on the position where the sprite is drawn")
    anchor_x = I16(6, "The column that lands on the position where the sprite is drawn")


@dataclass(frozen=True, eq=False)
class Sprite:
    """`mask` is true where a pixel is opaque. The anchor counts from the top left and may lie outside."""

    pixels: NDArray[np.uint8]
    mask: NDArray[np.bool_]
    anchor_x: int
    anchor_y: int

    def __post_init__(self) -> None:
        if self.pixels.ndim != 2 or self.pixels.shape != self.mask.shape:
            raise LimitError("a sprite's pixels and mask must be rows of one size")
        # Once here, rather than each time that a kernel draws it.
        object.__setattr__(self, "pixels", np.ascontiguousarray(self.pixels))
        object.__setattr__(self, "mask", np.ascontiguousarray(self.mask, np.bool_))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])


def decode_sprite(data: bytes, origin: Origin = NOWHERE) -> Sprite:
    """Transparent pixels come back as index 0."""
    header = SpriteHeader(data, origin=origin)
    width, height, anchor_x, anchor_y = header.width, header.height, header.anchor_x, header.anchor_y
    check_stored_size(width, height, 0, origin)
    pixels, mask = np.zeros((height, width), np.uint8), np.zeros((height, width), np.bool_)
    rows = _decode_sprite(np.frombuffer(data, np.uint8)[SpriteHeader.SIZE :], pixels, mask)
    if rows < height:
        raise FileError(origin, f"row {rows} of the sprite lies beyond the end of the data")
    return Sprite(pixels, mask, anchor_x, anchor_y)


def encode_sprite(sprite: Sprite) -> bytes:
    header = SpriteHeader.new(
        height=sprite.height, width=sprite.width, anchor_y=sprite.anchor_y, anchor_x=sprite.anchor_x
    )
    pixels, mask = checked_indexes(sprite.pixels), np.ascontiguousarray(sprite.mask, np.bool_)
    out = np.empty(sprite.height * (2 * sprite.width + 2), np.uint8)
    return header.own_bytes() + out[: _encode_sprite(pixels, mask, out)].tobytes()


@kernel("int64(const uint8[::1], uint8[:, ::1], boolean[:, ::1])")
def _decode_sprite(data: NDArray[np.uint8], pixels: NDArray[np.uint8], mask: NDArray[np.bool_]) -> int:
    """The number of rows that could be read."""
    height, width = pixels.shape
    row_end = 0
    for y in range(height):
        at = row_end + 2
        if at > len(data) or data[at - 1] > 127:
            return y
        row_end = at + (wide(data[at - 2]) | wide(data[at - 1]) << 8)
        x = 0
        while x < width and at < row_end:
            if at >= len(data):
                return y
            mode, count = wide(data[at]) & 3, min(wide(data[at]) >> 2, width - x)
            at += 1
            if mode == _ABOVE and y:
                for column in range(x, x + count):
                    pixels[y, column] = pixels[y - 1, column]
                    mask[y, column] = mask[y - 1, column]
            elif mode >= _FILL:
                stored = min(count if mode == _LITERAL else 1, row_end - at)
                if at + stored > len(data):
                    return y
                for index in range(count if mode == _FILL and stored else stored):
                    pixels[y, x + index] = data[at + index if mode == _LITERAL else at]
                    mask[y, x + index] = True
                at += stored
            x += count
    return wide(height)


@helper
def _stretch(pixels: NDArray[np.uint8], mask: NDArray[np.bool_], y: int, x: int, mode: int) -> int:
    """How many pixels from (x, y) on one clear, fill or above run could cover."""
    limit = min(_LONGEST_RUN, wide(pixels.shape[1]) - x)
    for count in range(limit):
        pixel = pixels[y, x + count]
        if mask[y, x + count] == (mode == _CLEAR):
            return count
        if mode == _FILL and pixel != pixels[y, x]:
            return count
        if mode == _ABOVE and not (y > 0 and mask[y - 1, x + count] and pixels[y - 1, x + count] == pixel):
            return count
    return limit


@kernel("int64(const uint8[:, ::1], const boolean[:, ::1], uint8[::1])", for_play=False)
def _encode_sprite(pixels: NDArray[np.uint8], mask: NDArray[np.bool_], out: NDArray[np.uint8]) -> int:
    """The number of bytes written, which is at most two a pixel and two a row."""
    height, width = pixels.shape
    at = 0
    for y in range(height):
        at += 2
        row_start = at
        x = literals = 0
        while x < width:
            mode = _ABOVE if mask[y, x] else _CLEAR
            count = _stretch(pixels, mask, y, x, mode)
            filled = _stretch(pixels, mask, y, x, _FILL)
            if filled > count + 1:
                mode, count = _FILL, filled
            # Breaking into a literal run costs the control byte that takes it up again.
            if mode == _CLEAR or count - (mode == _FILL) > (literals > 0):
                out[at] = count << 2 | mode
                at += 1
                literals = 0
            else:
                at += literals == 0
                mode, count, literals = _LITERAL, 1, literals + 1
                out[at - literals] = literals << 2 | mode
                literals %= _LONGEST_RUN
            if mode >= _FILL:
                out[at] = pixels[y, x]
                at += 1
            x += count
        out[row_start - 2] = at - row_start & 255
        out[row_start - 1] = at - row_start >> 8
    return at
