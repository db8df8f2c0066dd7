"""Boxes and arrows, and where they go on a page that reads from left to right."""

import re
import textwrap
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from core.analysis.index.search import Hit

LINE_HEIGHT, PADDING, FONT_SIZE = 16, 7, 12
_LETTER_WIDTH, _LONGEST_LINE, _MOST_LINES = 7.75, 40, 9
_COLUMN_GAP, _ROW_GAP = 56, 14

Point = tuple[float, float]


@dataclass(eq=False)
class Box:
    """The texts are plain. `room` is the key of the set that it stands for, if any."""

    title: str
    hit: Hit
    notes: list[str] = field(default_factory=list)
    room: str = ""
    lines: set[int] = field(default_factory=set)
    """Those of the hit's script that it stands for."""

    @property
    def heading(self) -> list[str]:
        return _wrapped(self.title)

    @property
    def body(self) -> list[str]:
        lines = [line for note in self.notes for line in _wrapped(note)]
        return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


@dataclass
class Graph:
    title: str
    boxes: list[Box] = field(default_factory=list)
    arrows: dict[tuple[Box, Box], None] = field(default_factory=dict)
    """A set that keeps its order."""

    def add(self, box: Box) -> Box:
        self.boxes.append(box)
        return box

    def join(self, start: Box, end: Box) -> None:
        if start is not end:
            self.arrows[start, end] = None


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def lay_out(graph: Graph) -> dict[Box, Frame]:
    """A box stands one column after the first that leads to it, and starts level with its first follower."""
    followers, roots = _spanning_trees(graph)
    depths = dict.fromkeys(roots, 0)
    for box, following in followers.items():
        depths |= dict.fromkeys(following, depths[box] + 1)
    widths = [0.0] * (max(depths.values(), default=0) + 1)
    for box, depth in depths.items():
        widths[depth] = max(
            widths[depth], _LETTER_WIDTH * max(map(len, box.heading + box.body)) + 2 * PADDING
        )
    frames, free = {}, [0.0] * len(widths)
    waiting = [(root, 0.0) for root in reversed(roots)]
    while waiting:
        box, least = waiting.pop()
        depth, height = depths[box], LINE_HEIGHT * len(box.heading + box.body) + 2 * PADDING
        y = max(least, free[depth], free[depth + 1] if followers[box] else 0)
        frames[box] = Frame(sum(widths[:depth]) + depth * _COLUMN_GAP, y, widths[depth], height)
        free[depth] = y + height + _ROW_GAP
        waiting += ((each, y) for each in reversed(followers[box]))
    return frames


def extent(frames: dict[Box, Frame]) -> Point:
    """The width and height of a layout."""
    corners = [(each.x + each.width, each.y + each.height) for each in frames.values()]
    return max((x for x, _ in corners), default=0), max((y for _, y in corners), default=0)


def curve(start: Frame, end: Frame) -> tuple[Point, Point, Point, Point]:
    """A cubic Bézier curve. An arrow back runs a little lower than an arrow on."""
    drop = PADDING + LINE_HEIGHT / 2 + (0 if start.x < end.x else PADDING)
    a = (start.x + start.width * (start.x <= end.x), start.y + drop)
    b = (end.x + end.width * (start.x >= end.x), end.y + drop)
    reach = _COLUMN_GAP * 0.6
    return (
        a,
        (a[0] + (reach if start.x <= end.x else -reach), a[1]),
        (b[0] + (reach if start.x >= end.x else -reach), b[1]),
        b,
    )


def arrow_head(path: tuple[Point, Point, Point, Point]) -> list[Point]:
    (x, y), back = path[3], 8 if path[2][0] > path[3][0] else -8
    return [(x, y), (x + back, y - 3.5), (x + back, y + 3.5)]


def _spanning_trees(graph: Graph) -> tuple[dict[Box, list[Box]], list[Box]]:
    """Each box's followers, with a box listed before them, and the roots."""
    leading: dict[Box, list[Box]] = {box: [] for box in graph.boxes}
    for start, end in graph.arrows:
        leading[start].append(end)
    led = {end for _, end in graph.arrows}
    followers: dict[Box, list[Box]] = {}
    roots, placed = [], set[Box]()
    for root in sorted(graph.boxes, key=led.__contains__):
        if root not in placed:
            roots.append(root)
            placed.add(root)
            queue = [root]
            for box in queue:
                followers[box] = [each for each in leading[box] if each not in placed]
                placed.update(followers[box])
                queue += followers[box]
    return followers, roots


@lru_cache(maxsize=4096)
def _wrapped(text: str) -> list[str]:
    # XML can hold none of these, not even as a reference.
    plain = re.sub("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text).rstrip()
    return textwrap.wrap(plain, _LONGEST_LINE) if len(plain) > _LONGEST_LINE else [plain]
