"""Where a file's bytes come from: memory, a host file, or a stretch of a disc image."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Protocol

from core.formats.errors import FileError, Origin

_LARGEST_WHOLE = 512 << 20
_PIECE = 64 << 10


Read = Callable[[int, int], bytes]
"""As `ByteSource.read`."""


class ByteSource(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def size(self) -> int: ...

    def read(self, offset: int, length: int) -> bytes:
        """Up to `length` bytes; fewer only at the end."""

    def opened(self) -> AbstractContextManager[Read]:
        """For several reads in a row."""


def read_file(path: Path) -> bytes:
    """In pieces, since a device or a pipe has no size to go by."""
    pieces: list[bytes] = []
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            while size <= _LARGEST_WHOLE and (piece := file.read(_PIECE)):
                pieces.append(piece)
                size = max(size, len(pieces) * _PIECE)
    except OSError as error:
        raise FileError(Origin(str(path)), f"it cannot be read ({error.strerror or error})") from None
    if size > _LARGEST_WHOLE:
        raise FileError(Origin(str(path)), f"it is too large: the limit is {_LARGEST_WHOLE >> 20} MiB")
    return b"".join(pieces)


class MemorySource:
    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.size = len(data)
        self._data = data

    def read(self, offset: int, length: int) -> bytes:
        return self._data[offset : offset + length]

    def opened(self) -> AbstractContextManager[Read]:
        return nullcontext(self.read)


class DiskSource:
    """Opens, reads and closes each time, so that no lock is held and an ejected disc is only an error."""

    def __init__(
        self, path: Path, *, name: str | None = None, start: int = 0, size: int | None = None
    ) -> None:
        self.path = path
        self.name = name or str(path)
        self._start = start
        try:
            self._stamp = _stamp(path.stat())
        except OSError as error:
            raise self._unreadable(error) from None
        self.size = self._stamp[0] if size is None else size

    def read(self, offset: int, length: int) -> bytes:
        with self.opened() as read:
            return read(offset, length)

    @contextmanager
    def opened(self) -> Iterator[Read]:
        try:
            # Unbuffered, which halves the cost of reading a small table.
            with io.FileIO(self.path) as file:
                if _stamp(os.fstat(file.fileno())) != self._stamp:
                    raise FileError(Origin(self.name), "it changed on disk while it was in use")
                yield partial(self._read, file)
        except OSError as error:
            raise self._unreadable(error) from None

    def _read(self, file: io.FileIO, offset: int, length: int) -> bytes:
        file.seek(self._start + offset)
        data, wanted = b"", min(length, self.size - offset)
        while len(data) < wanted and (piece := file.read(wanted - len(data))):
            data += piece
        return data

    def _unreadable(self, error: OSError) -> FileError:
        return FileError(Origin(self.name), f"it cannot be read ({error.strerror or error})")


def _stamp(status: os.stat_result) -> tuple[int, int]:
    return status.st_size, status.st_mtime_ns
