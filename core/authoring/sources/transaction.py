"""Changes to a source folder that happen together or not at all, even if the process is killed.

Each step is noted in the data folder before it is made, with what it replaces. It is not noted in the source
folder, which may be a stranger's. The steps count while a mark lies beside them, so one unlink ends a save.
"""

import base64
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock

from core.atomic import flush_folder, write_atomically
from core.folders import data_folder
from core.formats.errors import FileError, Origin

_VERSION = 1
_WAIT_SECONDS = 10


class Transaction:
    """`root` is a real path. Steps are made inside `under_way`."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._journal = data_folder() / "saving" / hashlib.sha256(os.fsencode(root)).hexdigest()[:16]
        self._mark = self._journal / "under-way"

    @property
    def is_under_way(self) -> bool:
        """In any process, living or not."""
        return os.path.exists(self._mark)  # noqa: PTH110 - unlike Path.exists, it never raises

    @property
    def steps(self) -> int:
        return sum(1 for _ in self._journal.glob("*.json"))

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """An exception takes every step back."""
        lock = self._lock(_WAIT_SECONDS)
        with _reported(self._journal, "written"):
            try:
                lock.acquire()
            except TimeoutError:
                raise FileError(Origin(str(self._root)), "another studio is saving it; try again") from None
        try:
            self._abandon()
            write_atomically(self._mark, b"")
            try:
                yield
                self._end()
            except BaseException:
                # What cannot be taken back now is left to the next build.
                with suppress(FileError):
                    self._abandon()
                raise
        finally:
            lock.release()

    def take_back_interrupted(self) -> bool:
        """Whether a process that is gone had left one half made."""
        # A lock that is held times out, which is an OSError.
        with suppress(OSError):
            if self.is_under_way:
                with self._lock(0):
                    return self._abandon()
        return False

    def store(self, files: Mapping[Path, bytes | None]) -> None:
        """One step, in the order given. `None` deletes."""
        old = {path: was for path, data in files.items() if (was := present_bytes(path)) != data}
        made = {folder for path in old for folder in path.parents if not os.path.lexists(folder)}
        entries = [
            (self._name(path), None if was is None else base64.b64encode(was).decode(), _digest(files[path]))
            for path, was in old.items()
        ]
        self._note(files=entries, folders=sorted(map(self._name, made), reverse=True))
        for path in old:
            _store(path, files[path])

    def move_folder(self, old: Path, new: Path) -> None:
        self._note(moved=[self._name(old), self._name(new)])
        _move(old, new)

    def back_to(self, steps: int) -> None:
        """Takes back all but that many steps. A file that another program has changed since is left."""
        for number in range(self.steps, steps, -1):
            path = self._journal / f"{number}.json"
            try:
                step = json.loads(present_bytes(path) or b"")
                if step["version"] > _VERSION:
                    raise FileError(Origin(str(self._root)), "a later dfstudio was saving it; use that")
                self._undo(step)
            except (ValueError, KeyError, TypeError):
                cause = f"its record of a save that was cut short is damaged; delete {self._journal} to go on"
                raise FileError(Origin(str(self._root)), cause) from None
            _store(path, None)

    def _undo(self, step: Any) -> None:
        """It may have been made, or undone, in part."""
        for name, was, digest in reversed(step.get("files", ())):
            if _digest(present_bytes(self._root / name)) == digest:
                _store(self._root / name, None if was is None else base64.b64decode(was))
        for name in step.get("folders", ()):
            with suppress(OSError):
                (self._root / name).rmdir()
        if "moved" in step:
            old, new = (self._root / name for name in step["moved"])
            if os.path.lexists(new) and not os.path.lexists(old):
                _move(new, old)

    def _abandon(self) -> bool:
        had_steps = self.is_under_way and self.steps > 0
        if had_steps:
            self.back_to(0)
        self._end()
        return had_steps

    def _end(self) -> None:
        if self.is_under_way:
            _store(self._mark, None)
        shutil.rmtree(self._journal, ignore_errors=True)

    def _note(self, **step: object) -> None:
        record = json.dumps({"version": _VERSION, **step}).encode()
        write_atomically(self._journal / f"{self.steps + 1}.json", record)

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def _lock(self, seconds: float) -> BaseFileLock:
        return FileLock(self._journal.with_suffix(".lock"), timeout=seconds)


def present_bytes(path: Path) -> bytes | None:
    with _reported(path, "read"), suppress(FileNotFoundError):
        return path.read_bytes()
    return None


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


def _store(path: Path, data: bytes | None) -> None:
    if data is None:
        with _reported(path, "removed"):
            path.unlink()
        flush_folder(path.parent)
    else:
        write_atomically(path, data)


def _move(old: Path, new: Path) -> None:
    with _reported(old, "renamed"):
        old.rename(new)
    flush_folder(new.parent)


@contextmanager
def _reported(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(Origin(str(path)), f"it cannot be {done} ({error.strerror})") from None
