"""Small pictures of a run, evenly spaced."""

from typing import NamedTuple

from core.engine.outputs import TICKS_PER_SECOND
from core.engine.state.screen import Screen, Surface
from core.formats.codecs.palette import Palette

_WIDTH = 128
_MOST = 512


class Thumbnail(NamedTuple):
    tick: int
    pixels: Surface
    palette: Palette


class Thumbnails:
    """When there are too many, every other one goes and the spacing doubles."""

    def __init__(self) -> None:
        self.pictures: list[Thumbnail] = []
        self.due = 0
        self._spacing = 2 * TICKS_PER_SECOND

    def nearest(self, tick: int) -> Thumbnail | None:
        return min(self.pictures, key=lambda each: abs(each.tick - tick), default=None)

    def take(self, tick: int, screen: Screen) -> None:
        stride = max(1, screen.area.width // _WIDTH)
        self.pictures.append(Thumbnail(tick, screen.visible[::stride, ::stride].copy(), screen.palette))
        if len(self.pictures) > _MOST:
            del self.pictures[1::2]
            self._spacing *= 2
        self.due = tick + self._spacing

    def cut(self, tick: int) -> None:
        self.pictures = [each for each in self.pictures if each.tick <= tick]
        self.due = self.pictures[-1].tick + self._spacing if self.pictures else 0
