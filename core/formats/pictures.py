"""Shows any picture of a file by itself, whatever it builds on."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.depth import decode_depth
from core.formats.codecs.frame import decode_frame, frame_size, pitch_of
from core.formats.codecs.limits import check_stored_size
from core.formats.codecs.palette import Palette, decode_palette
from core.formats.codecs.sprite import decode_sprite
from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.survey import Canvas, Content, Role


@dataclass(frozen=True, eq=False)
class Picture:
    """A sprite has a mask and an anchor (x, y). A set's frame has depth if its container has a layer."""

    pixels: NDArray[np.uint8]
    palette: Palette
    mask: NDArray[np.bool_] | None = None
    anchor: tuple[int, int] | None = None
    depth: NDArray[np.int16] | None = None


class PictureDecoder:
    """Remembers its last frame, so going through a chain in order decodes each frame once."""

    def __init__(self, containers: Containers) -> None:
        self._containers = containers
        self._buffer = np.zeros((0, 0), np.uint8)
        self._decoded: list[int] = []

    def decode(self, content: Content) -> Picture:
        """Only the picture's own damage is an error: a damaged frame before it is passed over."""
        if content.canvas is None:
            raise ValueError(f"container {content.number} is not a picture")
        if content.role is Role.FRAME:
            return self._frame(content, content.canvas)
        sprite = decode_sprite(self._containers.read(content.number), self._containers.origin(content.number))
        anchor = (sprite.anchor_x, sprite.anchor_y)
        return Picture(sprite.pixels, decode_palette(content.canvas.palette), sprite.mask, anchor)

    def _frame(self, content: Content, canvas: Canvas) -> Picture:
        data, origin = self._containers.read(content.number), self._containers.origin(content.number)
        width, height = canvas.size or frame_size(data, origin)
        check_stored_size(width, height, 1, origin)
        shape = (height, pitch_of(width) if canvas.size else width)
        is_decoded = bool(content.chain) and content.chain[-1] == content.number
        self._catch_up(content.chain[:-1] if is_decoded else content.chain, shape)
        depth = None
        if is_decoded:
            self._decoded.append(content.number)
            layer = data[decode_frame(data, self._buffer, origin) :]
            if canvas.has_depth and layer:
                depth = decode_depth(layer, *frame_size(data, origin), origin)
        return Picture(self._buffer[:, :width].copy(), decode_palette(canvas.palette), depth=depth)

    def _catch_up(self, chain: Sequence[int], shape: tuple[int, int]) -> None:
        if self._buffer.shape != shape or list(chain[: len(self._decoded)]) != self._decoded:
            self._buffer, self._decoded = np.zeros(shape, np.uint8), []
        for number in chain[len(self._decoded) :]:
            self._decoded.append(number)
            with suppress(FileError):
                decode_frame(self._containers.read(number), self._buffer)
