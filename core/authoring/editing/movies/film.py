"""The picture that each frame is meant to show: what decoding a segment in table order gives."""

import contextlib
import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from core.authoring.importers.films import EncodedFrame
from core.engine.state.screen import Surface
from core.formats.codecs.frame import decode_frame, pitch_of
from core.formats.codecs.limits import check_stored_size
from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.movies.reader import Segment

_SPACING = 16
_MOST_BYTES = 64 << 20
# Keyed by all that was decoded to reach them, so that they serve any revision.
_waypoints: OrderedDict[bytes, Surface] = OrderedDict()
_waypoints_lock = threading.Lock()


class Film:
    """For one thread at a time. Once a stretch has been decoded, any frame of it is a few steps away."""

    def __init__(self, size: tuple[int, int], stored: Callable[[int], bytes | None]) -> None:
        """`stored` gives a frame's encoded picture, or `None` if it is not decoded."""
        self.size = size
        self._stored = stored
        self._histories = [repr(size).encode()]
        self._buffer, self._decoded = self.blank(), 0

    @classmethod
    def of_segment(cls, containers: Containers, segment: Segment) -> Self:
        rect, frames = segment.header.picture_rect, segment.frames
        check_stored_size(rect.width, rect.height, 1, segment.header.origin)

        def stored(index: int) -> bytes | None:
            # As in play, a damaged picture is passed over.
            with contextlib.suppress(FileError):
                return None if frames[index].changed.empty else containers.read(frames[index].picture)
            return None

        return cls((rect.width, rect.height), stored)

    @classmethod
    def of_chain(cls, size: tuple[int, int], frames: Sequence[EncodedFrame]) -> Self:
        return cls(size, lambda index: None if frames[index].changed.empty else frames[index].picture)

    def blank(self) -> Surface:
        """A decode buffer, which may be wider than the picture."""
        return np.zeros((self.size[1], pitch_of(self.size[0])), np.uint8)

    def pixels(self, index: int) -> Surface:
        if not 0 <= index + 1 - self._decoded <= _SPACING:
            self._go_near(index + 1)
        while self._decoded <= index:
            if data := self._stored(self._decoded):
                with contextlib.suppress(FileError):
                    decode_frame(data, self._buffer)
            self._decoded += 1
            if self._decoded % _SPACING == 0:
                self._leave_waypoint()
        return self._buffer[:, : self.size[0]].copy()

    def _go_near(self, count: int) -> None:
        if count < self._decoded:
            self._buffer, self._decoded = self.blank(), 0
        for stretch in range(count // _SPACING, self._decoded // _SPACING, -1):
            history = self._history(stretch)
            with _waypoints_lock:
                if history in _waypoints:
                    _waypoints.move_to_end(history)
                    self._buffer, self._decoded = _waypoints[history].copy(), stretch * _SPACING
                    return

    def _leave_waypoint(self) -> None:
        history = self._history(self._decoded // _SPACING)
        with _waypoints_lock:
            _waypoints[history] = self._buffer.copy()
            held = sum(each.nbytes for each in _waypoints.values())
            while held > _MOST_BYTES:
                held -= _waypoints.popitem(last=False)[1].nbytes

    def _history(self, stretch: int) -> bytes:
        while (done := len(self._histories) - 1) < stretch:
            digest = hashlib.sha256(self._histories[-1])
            for index in range(done * _SPACING, (done + 1) * _SPACING):
                data = self._stored(index) or b""
                digest.update(b"%d:" % len(data) + data)
            self._histories.append(digest.digest())
        return self._histories[stretch]


class Shot(NamedTuple):
    """A picture, by where it can be had."""

    film: Film
    frame: int

    def pixels(self) -> Surface:
        return self.film.pixels(self.frame)
