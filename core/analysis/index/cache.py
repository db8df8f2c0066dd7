"""Keeps what was read of a game's files from one run to the next."""

import hashlib
import json
import multiprocessing
import os
import time
import zlib
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.analysis.index.files import FileFacts, read_file
from core.analysis.index.packing import pack, unpack
from core.analysis.scripts.facts import ScriptFacts
from core.authoring.building.tidying import forget_unused_beside
from core.digests import code_digest
from core.folders import indexes_folder
from core.formats.container import ContainerFile
from core.formats.errors import FileError
from core.formats.source import DiskSource
from core.formats.text import CodePage
from core.game.game import Game

_GZIP = 31
# FAT keeps times to two seconds, so a file that is newer than that could change again and look the same.
_SETTLED_SECONDS = 2
_DAMAGE = (OSError, zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError)
_WORTH_PROCESSES, _MOST_WORKERS = 100, 4


class _Reading(NamedTuple):
    """Of one file on disk into its `entry`, which holds for as long as the `stamp` is the same."""

    key: str
    source: DiskSource
    code_page: CodePage
    stamp: str
    entry: Path

    def run(self, known: dict[bytes, ScriptFacts]) -> FileFacts:
        facts = read_file(self.key, partial(ContainerFile, self.source), self.code_page, known)
        # A fault may be the drive's, and be gone next time.
        if not facts.faults:
            with suppress(OSError):
                self.entry.parent.mkdir(parents=True, exist_ok=True)
                self.entry.write_bytes(
                    zlib.compress(json.dumps([self.stamp, pack(facts)]).encode(), 1, _GZIP)
                )
        return facts


class FactsCache:
    """One compressed JSON file for each file of the game. One that is stale or damaged is made again."""

    def __init__(self, game: Game, known: Iterable[ScriptFacts]) -> None:
        self._game = game
        self._known = {facts.data: facts for facts in known}
        self._folder = indexes_folder() / _digest(os.fspath(game.path))
        forget_unused_beside(self._folder)

    def read(self, keys: Iterable[str]) -> Generator[FileFacts, None, None]:
        """In any order."""
        stale: dict[str, _Reading | None] = {}
        for key in keys:
            reading = self._reading(key)
            if reading and (facts := self._recall(reading)):
                yield facts
            else:
                stale[key] = reading
        for done in _run_elsewhere([each for each in stale.values() if each]):
            if facts := self._recall(done):
                del stale[done.key]
                yield facts
        for key, reading in stale.items():
            if reading:
                yield reading.run(self._known)
            else:
                yield read_file(key, partial(self._game.containers, key), self._game.code_page, self._known)

    def _recall(self, reading: _Reading) -> FileFacts | None:
        with suppress(*_DAMAGE):
            stamp, packed = json.loads(zlib.decompress(reading.entry.read_bytes(), _GZIP))
            if stamp == reading.stamp:
                return unpack(reading.key, packed, self._known)
        return None

    def _reading(self, key: str) -> _Reading | None:
        """None for a file that a mod or an edit changes, or that is not to be trusted yet."""
        with suppress(FileError, OSError):
            file, page = self._game.containers(key), self._game.code_page
            source = file.source if isinstance(file, ContainerFile) else None
            if isinstance(source, DiskSource) and (state := self._state(key, source)):
                entry = self._folder / _digest(key, page.value)
                return _Reading(key, source, page, _digest(code_digest(), key, state), entry)
        return None

    def _state(self, key: str, source: DiskSource) -> object:
        if self._game.sources:
            return self._game.sources.digests.get(key)
        status = source.path.stat()
        is_settled = abs(time.time() - status.st_mtime) > _SETTLED_SECONDS
        return is_settled and (status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _run_elsewhere(readings: list[_Reading]) -> Iterator[_Reading]:
    """Other processes use all cores and leave Python's lock to the window. Gives those that they did."""
    if len(readings) >= _WORTH_PROCESSES:
        with suppress(OSError, BrokenExecutor):
            workers = min(os.cpu_count() or 1, _MOST_WORKERS)
            pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
            try:
                yield from pool.map(_store, readings)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)


def _store(reading: _Reading) -> _Reading:
    reading.run({})
    return reading


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
