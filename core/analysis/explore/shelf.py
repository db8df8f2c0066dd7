"""Keeps thousands of snapshots small. Most of one is its pictures, which recur and compress well."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from isal import isal_zlib

from core.engine.snapshot import Snapshot

# The search goes back to one position for move after move.
_decompressed = lru_cache(maxsize=64)(isal_zlib.decompress)


class Shelved(NamedTuple):
    without_arrays: Snapshot
    compressed: tuple[bytes, ...]

    def snapshot(self) -> Snapshot:
        return self.without_arrays._replace(arrays=tuple(map(_decompressed, self.compressed)))


class Shelf:
    def __init__(self) -> None:
        self._by_digest: dict[bytes, bytes] = {}

    def put(self, snapshot: Snapshot) -> Shelved:
        return Shelved(snapshot._replace(arrays=()), tuple(map(self._compressed, snapshot.arrays)))

    def _compressed(self, array: bytes) -> bytes:
        digest = hashlib.sha256(array).digest()
        if digest not in self._by_digest:
            self._by_digest[digest] = isal_zlib.compress(array, 1)
        return self._by_digest[digest]
