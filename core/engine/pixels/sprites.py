"""Sprites on the screen: at their own size, or scaled and hidden by scenery."""

import numpy as np
from numpy.typing import NDArray

from core.engine.pixels.bounds import visible_part
from core.engine.pixels.scaler import scale, span_ring
from core.formats.codecs.depth import UNCOVERED
from core.formats.codecs.kernel import kernel
from core.formats.codecs.sprite import Sprite
from core.formats.geometry import Rect

TOO_WIDE = 4096  # a sprite scaled to this width or more is neither drawn nor hit


def draw_sprite(target: NDArray[np.uint8], sprite: Sprite, left: int, top: int, clip: Rect) -> None:
    """Copy the opaque pixels, with the sprite's top left corner at (left, top)."""
    _stamp(sprite.pixels, sprite.mask, target, left, top, *clip)


@kernel(f"int64(const uint8[:, ::1], const boolean[:, ::1], uint8[:, ::1]{', int64' * 6})")
def _stamp(
    pixels: NDArray[np.uint8],
    mask: NDArray[np.bool_],
    target: NDArray[np.uint8],
    x: int,
    y: int,
    top: int,
    left: int,
    bottom: int,
    right: int,
) -> int:
    left, right = max(left, x, 0), min(right, x + pixels.shape[1], target.shape[1])
    if mask.shape != pixels.shape or left >= right:
        return -1
    for row in range(max(top, y, 0), min(bottom, y + len(pixels), len(target))):
        out, source, opaque = target[row, left:right], pixels[row - y, left - x :], mask[row - y, left - x :]
        for column in range(right - left):
            new, old = source[column], out[column]
            out[column] = new if opaque[column] else old
    return 0


def draw_scaled(
    target: NDArray[np.uint8],
    sprite: Sprite,
    rect: Rect,
    viewport: Rect,
    depth: NDArray[np.int16] | None,
    level: int,
) -> None:
    """Stretch the sprite over the unclipped `rect`, wherever `depth` is at least `level`.

    `depth` starts at the viewport's corner. Clipping shifts the sampling, as it does in the original, so
    pass the set's viewport and not a dirty rectangle.
    """
    area = visible_part(target, rect, viewport)
    if area.empty or rect.width >= TOO_WIDE or not sprite.pixels.size:
        return
    first = (area.top - rect.top) * sprite.height // rect.height
    rows = slice(first, sprite.height - (rect.bottom - area.bottom) * sprite.height // rect.height)
    scale(
        sprite.pixels[rows],
        sprite.mask[rows],
        target[area.slices],
        _levels_in(depth, area.moved(-viewport.left, -viewport.top)),
        max(level, 0),
        area.left - rect.left,
        rect.width,
        span_ring(sprite.width),
    )


def _levels_in(depth: NDArray[np.int16] | None, area: Rect) -> NDArray[np.int16]:
    if depth is None:
        return np.empty((area.height, 0), np.int16)
    levels = depth[area.slices]
    if levels.shape == (area.height, area.width):
        return levels
    # The layer of a picture smaller than the viewport.
    padded = np.full((area.height, area.width), UNCOVERED, np.int16)
    padded[: levels.shape[0], : levels.shape[1]] = levels
    return padded
