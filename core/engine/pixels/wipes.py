"""The steps of the transitions of `visualeffect` and of movies."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from core.formats.geometry import Rect
from core.formats.movies.layout import Transition

Pixels = NDArray[np.uint8]


class Wipe(Enum):
    """The effect keywords that have steps, spelt as scripts spell them."""

    BARNDOORCLOSE = auto()
    BARNDOOROPEN = auto()
    IRISCLOSE = auto()
    IRISOPEN = auto()
    SCROLLDOWN = auto()
    SCROLLUP = auto()
    SCROLLRIGHT = auto()
    SCROLLEFT = auto()
    VENETIAN = auto()
    WIPEDOWN = auto()
    WIPEUP = auto()
    WIPERIGHT = auto()
    WIPELEFT = auto()
    TURNRIGHT = auto()
    TURNLEFT = auto()
    TURNUP = auto()
    TURNDOWN = auto()
    TURNHALFLEFT = auto()
    TURNHALFRIGHT = auto()


MOVIE_WIPES = {
    0: Wipe.BARNDOORCLOSE,
    1: Wipe.BARNDOOROPEN,
    2: Wipe.IRISCLOSE,
    3: Wipe.IRISOPEN,
    4: Wipe.SCROLLDOWN,
    5: Wipe.SCROLLUP,
    6: Wipe.SCROLLRIGHT,
    7: Wipe.SCROLLEFT,
    8: Wipe.WIPEDOWN,
    9: Wipe.WIPEUP,
    10: Wipe.WIPERIGHT,
    11: Wipe.WIPELEFT,
    12: Wipe.VENETIAN,
    19: Wipe.TURNRIGHT,
    20: Wipe.TURNLEFT,
    21: Wipe.TURNUP,
    22: Wipe.TURNDOWN,
}

# Each of these is one effect, seen from the edge at which the new picture enters: left, right, top, bottom.
_WIPES = (Wipe.WIPERIGHT, Wipe.WIPELEFT, Wipe.WIPEDOWN, Wipe.WIPEUP)
_SCROLLS = (Wipe.SCROLLRIGHT, Wipe.SCROLLEFT, Wipe.SCROLLDOWN, Wipe.SCROLLUP)
_TURNS = (Wipe.TURNLEFT, Wipe.TURNRIGHT, Wipe.TURNUP, Wipe.TURNDOWN)
_HALF_TURNS = (Wipe.TURNHALFLEFT, Wipe.TURNHALFRIGHT)
_EDGES = {wipe: edge for kind in (_WIPES, _SCROLLS, _TURNS, _HALF_TURNS) for edge, wipe in enumerate(kind)}


def draw_wipe_step(screen: Pixels, old: Pixels, new: Pixels, wipe: Wipe, step: int, steps: int) -> None:
    """Make `screen` the picture after `step`, from 1 to `steps`. `old` is a copy of the screen before step 1.

    The last step of VENETIAN leaves some rows old: the caller's closing copy of `new` completes it.
    """
    if wipe in _EDGES:
        screen, old, new = (_from_left(picture, _EDGES[wipe]) for picture in (screen, old, new))
        _slide(screen, old, new, wipe, step, steps)
        return
    if wipe is Wipe.VENETIAN:
        screen[:] = np.where((np.arange(len(screen)) % (steps + 1) < step)[:, None], new, old)
        return
    height, width = screen.shape
    opens = wipe in (Wipe.BARNDOOROPEN, Wipe.IRISOPEN)
    rows = _middle(height, step, steps, opens) if wipe in (Wipe.IRISOPEN, Wipe.IRISCLOSE) else slice(None)
    box = rows, _middle(width, step, steps, opens)
    screen[:] = old if opens else new
    screen[box] = (new if opens else old)[box]


def random_wipe(
    code: int, width: int, height: int, steps: int, cell: int, roll: Callable[[int], int]
) -> Iterator[list[Rect]]:
    """The rectangles that each step of movie transition 13, 14 or 15 reveals; `roll(n)` draws 1 to n.

    They count from the picture's corner. One piece of each group is left for the caller's closing copy.
    """
    group, cell = steps + 1, max(cell, 1)
    across, down = -(-width // cell), -(-height // cell)

    def piece(number: int) -> Rect:
        if code == Transition.RANDOM_ROWS:
            return Rect(number * height // group, 0, (number + 1) * height // group, width)
        if code == Transition.RANDOM_COLUMNS:
            return Rect(0, number * width // group, height, (number + 1) * width // group)
        top, left = number // across * cell, number % across * cell
        return Rect(top, left, min(top + cell, height), min(left + cell, width))

    shown: list[list[int]] = [
        [] for _ in range(across * down // group if code == Transition.RANDOM_CELLS else 1)
    ]
    for step in range(steps):
        yield [piece(index * group + _take(taken, roll(group - step))) for index, taken in enumerate(shown)]


def _take(taken: list[int], nth: int) -> int:
    """Add the nth number from 0 up that is not yet in the sorted list `taken`, and return it."""
    below = bisect_right(range(len(taken)), nth - 1, key=lambda index: taken[index] - index)
    taken.insert(below, nth - 1 + below)
    return taken[below]


def _from_left(picture: Pixels, edge: int) -> Pixels:
    turned = picture.T if edge >= 2 else picture
    return turned[:, ::-1] if edge % 2 else turned


def _slide(screen: Pixels, old: Pixels, new: Pixels, wipe: Wipe, step: int, steps: int) -> None:
    width = screen.shape[1]
    extent, margin = (width // 2, width // 4) if wipe in _HALF_TURNS else (width, 0)
    reach = min(step * (extent // steps + 1), extent)
    start = 0 if wipe in _WIPES else width - margin - reach
    screen[:, reach:] = old[:, reach:] if wipe in _WIPES + _SCROLLS else old[:, : width - reach]
    screen[:, :reach] = new[:, start : start + reach]


def _middle(size: int, step: int, steps: int, opens: bool) -> slice:
    """The part of one axis that has opened, or that has not yet closed."""
    reach = min(step * (size // (2 * steps) + 1), size)
    return slice(max(size // 2 - reach, 0), size // 2 + reach) if opens else slice(reach, size - reach)
