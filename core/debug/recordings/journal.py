"""A recording that is written as the game is played, so that it survives a crash."""

import contextlib
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, BinaryIO

from core.debug.moments import Moment
from core.debug.recordings.files import SUFFIX
from core.debug.recordings.lines import LineWriter, edited_bytes, line_bytes
from core.engine.inputs import Input, PointerMove
from core.engine.outputs import TICKS_PER_SECOND
from core.folders import data_folder
from core.formats.errors import FileError
from core.game.game import Game

_KEPT = 10
_END_INTERVAL = 5 * TICKS_PER_SECOND
_LARGE_EDIT = 256 << 10
_WRITER = ThreadPoolExecutor(1, "recording")


def journals(game: Game) -> list[Path]:
    """Those of the game's last runs, newest first. Open one with `read_recording`."""
    try:
        return sorted(_folder(game).glob(f"*{SUFFIX}"), reverse=True)
    except OSError:
        return []


class Journal:
    """If it cannot be written, it says so once and gives up; play goes on."""

    def __init__(self, game: Game, seed: int, complain: Callable[[str], None]) -> None:
        seconds, rest = divmod(time.time_ns(), 10**9)
        stamp = time.strftime("%Y-%m-%d-%H%M%S", time.gmtime(seconds))
        self.path = _folder(game) / f"{stamp}-{rest // 1000:06}{secrets.token_hex(2)}{SUFFIX}"
        self.due = 0
        """The tick at which `note_end` is next wanted."""
        self._complain = complain
        self._writer = LineWriter(game)
        self._file: BinaryIO | None = None
        self._writing: Future[None] | None = None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self.path.open("xb")
        except OSError as error:
            self._give_up(error)
        self._write(lambda: [self._writer.header(seed)])
        for old in journals(game)[_KEPT:]:
            # Another window may still be writing it.
            with contextlib.suppress(OSError):
                old.unlink()

    def note_input(self, moment: Moment, given: Input) -> None:
        """It reaches the disk before the game acts on it; a move of the pointer waits for the next line.

        A large edit is written on another thread, and so is whatever follows before that is done.
        """
        self._write(lambda: self._writer.lines(moment, given), flush=not isinstance(given, PointerMove))

    def note_end(self, end: Moment) -> None:
        self.due = end.tick + _END_INTERVAL
        self._write(lambda: [{"end": end}])

    def note_cut(self, inputs: int, end: Moment) -> None:
        self.due = 0
        self._write(lambda: [{"end": end, "inputs": inputs}])

    def note_bookmarks(self, bookmarks: dict[str, Moment]) -> None:
        self._write(lambda: [{"bookmarks": bookmarks}])

    def close(self, end: Moment) -> None:
        self.note_end(end)
        try:
            if self._file and self._writing:
                self._writing.result()
        except OSError as error:
            self._give_up(error)
        self._close()

    def _write(self, make_lines: Callable[[], list[Any]], flush: bool = True) -> None:
        if self._file:
            try:
                lines, before = make_lines(), self._writing
                if (before and not before.done()) or edited_bytes(lines[0]) > _LARGE_EDIT:
                    self._writing = _WRITER.submit(_append, self._file, lines, flush, before)
                else:
                    _append(self._file, lines, flush, before)
            except (OSError, FileError) as error:
                self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self._complain(
            f"This run is not recorded to {self.path}: {getattr(error, 'strerror', None) or error}"
        )
        self._close()

    def _close(self) -> None:
        if self._writing:
            self._writing.exception()
        if self._file:
            with contextlib.suppress(OSError):
                self._file.close()
        self._file = None


def _append(file: BinaryIO, lines: list[Any], flush: bool, before: Future[None] | None) -> None:
    if before:
        # Nothing may follow a line that failed.
        before.result()
    for line in lines:
        file.writelines(line_bytes(line))
    if flush:
        file.flush()


def _folder(game: Game) -> Path:
    return data_folder() / "journals" / game.identity
