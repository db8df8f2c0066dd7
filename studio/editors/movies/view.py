"""What the parts of the movie editor share: one segment as it is now, and a name for each thing in it."""

from functools import cached_property
from typing import Literal, NamedTuple

from core.authoring.editing.movies.draft import At
from core.authoring.editing.movies.flow import Way, destination, logics_of, start_ticks
from core.formats.movies.layout import Action
from core.formats.movies.reader import MovieFile
from core.game.game import Game

Kind = Literal["segment", "frame", "region", "sound", "chunk", "cue"]


class Place(NamedTuple):
    """Without a row, the heading of that kind. A region is one of the current frame's."""

    kind: Kind
    row: int | None = None


class SegmentView:
    def __init__(self, game: Game, key: str, position: int) -> None:
        self.game, self.file = game, game.containers(key)
        self.segments = list(MovieFile(self.file).segments())
        self.at = At(key, min(position, len(self.segments) - 1))
        self.segment = self.segments[self.at.segment]
        self.logics = logics_of(self.segment)
        self.starts = start_ticks(self.segment, self.logics)
        self.text = game.code_page.decode

    @property
    def size(self) -> tuple[int, int]:
        rect = self.segment.header.picture_rect
        return rect.width, rect.height

    @cached_property
    def frame_choices(self) -> list[tuple[int | None, str]]:
        return [(index, self.frame_title(index)) for index in range(len(self.logics))]

    def frame_title(self, index: int) -> str:
        return f"{index + 1} {self.text(self.segment.frames[index].name)}".rstrip()

    def target_title(self, name: bytes) -> str:
        found = self.segment.frames.position(name)
        return f"{self.text(name)} (missing)" if found is None else self.text(name)

    def action_text(self, way: Way, frame: int) -> str:
        match way.action:
            case Action.GO_TO:
                return f"→ {self.target_title(way.target)}"
            case Action.CHAIN | Action.CALL:
                return f"{Action(way.action).name.capitalize()} {self.text(way.movie)}"
            case Action.NEXT | Action.PREVIOUS if destination(way, frame, self.segment.frames) is None:
                return f"{Action(way.action).name.capitalize()} (missing)"
            case Action.EXIT | Action.RETURN | Action.NEXT | Action.PREVIOUS:
                return Action(way.action).name.capitalize()
        return f"Unknown action {way.action}"
