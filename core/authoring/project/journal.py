"""Each unsaved edit, appended to a file as it is made, so that a crash loses none.

A record is two 32-bit numbers (length, CRC-32), a line of JSON and the containers' bytes.
A studio holds its journal's lock while it runs, so a journal whose lock is free was left by a crash.
"""

import contextlib
import hashlib
import json
import os
import secrets
import struct
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.atomic import write_atomically
from core.edit.change import Change, Created, Deleted, FileChange, Patched, numbered
from core.edit.revision import holds
from core.folders import data_folder
from core.formats.errors import FileError, Origin
from core.formats.text import CodePage
from core.game.game import Game
from core.game.mods.making import original_fingerprint

if TYPE_CHECKING:
    from filelock import BaseFileLock

VERSION = 1
_HEAD = struct.Struct("<II")
_SLACK = 16 << 20
_LARGE = 1 << 20
_COST_OF_A_CONTAINER = 64 << 10
"""In bytes' worth of time: what it replaces, which may be a whole frame, is read and hashed."""
_WRITER = ThreadPoolExecutor(1, "journal")


@dataclass(frozen=True)
class UnsavedWork:
    path: Path
    when: datetime

    def change(self, game: Game) -> Change:
        """Refused if a container that it changes is no longer what it was."""
        total, was = Change(), dict[tuple[str, int], str | None]()
        try:
            for facts, data in _records(self.path.read_bytes()):
                if facts["version"] > VERSION:
                    cause = f"its version is {facts['version']}, from a later dfstudio"
                    raise FileError(Origin(str(self.path)), cause)
                total += _change(facts, data, was)
        except OSError as error:
            raise FileError(Origin(str(self.path)), f"it cannot be read ({error.strerror})") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise FileError(Origin(str(self.path)), "it is damaged") from None
        for key, change in total.files.items():
            for number, new in change.containers.items() if isinstance(change, Patched) else ():
                file = game.containers(key)
                if original_fingerprint(file, number) != was[key, number] and not holds(file, number, new):
                    raise FileError(Origin(key, number), "it has changed since the unsaved work was done")
        return total

    def discard(self) -> None:
        _remove(self.path)


class Journal:
    def __init__(self, opened: Path) -> None:
        name = hashlib.sha256(os.fsencode(os.path.realpath(opened))).hexdigest()[:16]
        self._path = data_folder() / "journals" / name / f"{secrets.token_hex(8)}.journal"
        self._lock: BaseFileLock | None = None
        self._start: Game | None = None
        self._last: Game | None = None
        self._room = 0
        self._writing: Future[None] | None = None

    @property
    def is_kept(self) -> bool:
        self.wait()
        return self._last is not None

    def note(self, saved: Game, game: Game, name: str, change: Change) -> None:
        """`change` led to `game`. A large one is written on another thread; its failure is told next time."""
        before, self._writing = self._writing, None
        size = sum(
            len(data or b"") + _COST_OF_A_CONTAINER
            for file in change.files.values()
            for data in numbered(file).values()
        )
        is_busy = before is not None and not before.done()
        if is_busy or size > _LARGE or self._room < 0:
            self._writing = _WRITER.submit(self._write, saved, game, name)
            if before and not is_busy:
                before.result()
        else:
            self._write(saved, game, name)

    def wait(self) -> None:
        """Until all that has been noted is written, or has failed."""
        if self._writing:
            self._writing.exception()

    def _write(self, saved: Game, game: Game, name: str) -> None:
        """Appends; or begins afresh, after a failure or when the file is mostly superseded edits."""
        last, self._last = self._last, None
        try:
            if last is None or saved is not self._start or self._room < 0:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._lock = self._lock or _lock_of(self._path)
                if not self._lock.is_locked:
                    self._lock.acquire()
                write_atomically(self._path, record := _record(saved, game, name))
                self._start, self._room = saved, len(record) + _SLACK
            else:
                with self._path.open("r+b") as file:
                    file.seek(0, os.SEEK_END)
                    self._room -= file.write(_record(last, game, name))
        except OSError as error:
            raise FileError(Origin(str(self._path)), f"it cannot be written ({error.strerror})") from None
        self._last = game

    def discard(self) -> None:
        self.wait()
        self._writing = self._start = self._last = None
        if self._lock and self._lock.is_locked:
            with contextlib.suppress(OSError):
                self._path.unlink()
            self._lock.release()
            _remove(self._path)

    def abandoned(self) -> list[UnsavedWork]:
        found, paths = [], set[Path]()
        with contextlib.suppress(OSError):
            paths.update(self._path.parent.glob("*.journal"))
        for path in paths - {self._path}:
            # A lock that is held times out, which is an OSError.
            with contextlib.suppress(OSError), _lock_of(path):
                found.append(UnsavedWork(path, datetime.fromtimestamp(path.stat().st_mtime)))
        return sorted(found, key=lambda work: work.when, reverse=True)


def _lock_of(journal: Path) -> "BaseFileLock":
    # Not at the top, since a game starts sooner without it.
    from filelock import FileLock

    return FileLock(journal.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(journal: Path) -> None:
    for path in (journal, journal.with_suffix(".lock")):
        with contextlib.suppress(OSError):
            path.unlink()


def _record(before: Game, after: Game, name: str) -> bytes:
    change = after.since(before)
    files, blobs = {}, []
    for key, file in change.files.items():
        old = before.containers(key) if isinstance(file, Patched) else None
        entries = [
            (number, original_fingerprint(old, number) if old else None, None if data is None else len(data))
            for number, data in numbered(file).items()
        ]
        files[key] = {"action": type(file).__name__.lower(), "containers": entries}
        blobs += [data or b"" for data in numbered(file).values()]
    page = change.code_page.value if change.code_page else None
    facts = {"version": VERSION, "step": name, "code_page": page, "files": files}
    body = b"".join([json.dumps(facts).encode(), b"\n", *blobs])
    return _HEAD.pack(len(body), zlib.crc32(body)) + body


def _records(data: bytes) -> Iterator[tuple[Any, bytes]]:
    """Up to the first that the crash has cut short."""
    at = 0
    while at + _HEAD.size <= len(data):
        length, checksum = _HEAD.unpack_from(data, at)
        body = data[at + _HEAD.size : at + _HEAD.size + length]
        if not body or zlib.crc32(body) != checksum:
            break
        line, _, rest = body.partition(b"\n")
        yield json.loads(line), rest
        at += _HEAD.size + length
    if at == 0:
        raise ValueError("no record is whole")


def _change(facts: Any, data: bytes, was: dict[tuple[str, int], str | None]) -> Change:
    files: dict[str, FileChange] = {}
    at = 0
    for key, file in facts["files"].items():
        items: dict[int, bytes | None] = {}
        for number, mark, length in file["containers"]:
            was.setdefault((key, number), mark)
            items[number] = None if length is None else data[at : at + length]
            at += length or 0
        actions: dict[str, FileChange] = {
            "patched": Patched(items),
            "created": Created(list(items.values())),
            "deleted": Deleted(),
        }
        files[key] = actions[file["action"]]
    return Change(files, code_page=CodePage(facts["code_page"]) if facts["code_page"] else None)
