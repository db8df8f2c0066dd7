"""The surfaces, the palette and the cursor."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.frame import pitch_of
from core.formats.codecs.palette import Palette
from core.formats.geometry import Rect

Surface = NDArray[np.uint8]


class Repaint(IntEnum):
    NOTHING = 0
    VIEWPORT = 1
    EVERYTHING = 2


def black_palette() -> Palette:
    return np.zeros((256, 3), np.uint16)


@dataclass(slots=True)
class Buffer:
    """Frames are decoded over it. `history` stands for what it holds, and keys the frame cache."""

    pixels: Surface
    history: bytes = b""

    def clear(self) -> None:
        self.pixels[:] = 0
        self.history = b""


@dataclass(slots=True)
class Screen:
    """`visible` is retained: it changes only where something is copied or drawn onto it."""

    area: Rect
    largest_view: tuple[int, int]
    viewport: Rect
    flat: Buffer
    view: Buffer
    back: Surface
    visible: Surface
    palette: Palette
    """Replaced, never altered in place."""
    depth_layer: bytes = b""
    """Still encoded; empty when nothing is hidden."""
    depth_size: tuple[int, int] = (0, 0)
    repaint: Repaint = Repaint.NOTHING
    held_back: int = 0
    """How many `visualeffect` frames are in progress."""

    @classmethod
    def blank(cls, width: int, height: int, largest_view: tuple[int, int]) -> Self:
        area = Rect(0, 0, height, width)
        flat, view, back = (np.zeros((height, pitch_of(width)), np.uint8) for _ in range(3))
        visible = np.zeros((height, width), np.uint8)
        return cls(area, largest_view, area, Buffer(flat), Buffer(view), back, visible, black_palette())

    def request(self, repaint: Repaint) -> None:
        self.repaint = max(self.repaint, repaint)

    def show(self, area: Rect) -> None:
        """Copies from the back buffer, unless a transition is about to reveal it."""
        area = area.clipped(self.area)
        if not self.held_back and not area.empty:
            self.visible[area.slices] = self.back[area.slices]

    def set_viewport(self, viewport: Rect) -> None:
        """All sets share one run of bytes, which is never cleared; only its row length changes."""
        self.viewport = viewport
        shape = (viewport.height, pitch_of(viewport.width))
        if shape != self.view.pixels.shape:
            old, new = self.view.pixels.ravel(), np.zeros(shape, np.uint8)
            shared = min(old.size, new.size)
            new.ravel()[:shared] = old[:shared]
            self.view = Buffer(new, self.view.history + repr(shape).encode())


@dataclass(slots=True)
class Cursor:
    shape: str = "watch"
    show_count: int = 0

    @property
    def visible(self) -> bool:
        return self.show_count >= 0

    def change(self, shape: str) -> None:
        self.shape = shape
        if shape == "arrow":
            self.show_count = max(0, self.show_count)
