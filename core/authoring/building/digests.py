"""Telling whether a file of the cache is still what was stored."""

from functools import lru_cache
from pathlib import Path

from core.digests import file_digest


def holds_digest(path: Path, digest: str) -> bool:
    """Whether the file has that SHA-256. It is read once in a process, and again only if it has changed."""
    try:
        status = path.stat()
        return _digest(path, status.st_ino, status.st_size, status.st_mtime_ns) == digest
    except OSError:
        return False


@lru_cache(maxsize=8192)
def _digest(path: Path, *stamp: int) -> str:
    return file_digest(path)
