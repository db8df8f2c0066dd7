"""A large game's index is half a million objects, and a collection that walks them stops every thread."""

import gc
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from core.game.game import Game

K = TypeVar("K")
V = TypeVar("V")

_MANY_FILES = 100
_LEVELS_TO_SMALL_PARTS, _FREED_AT_A_TIME, _REST_SECONDS = 5, 500, 0.002
_LOCK = threading.Lock()
_inside = 0


def is_large(game: Game) -> bool:
    return len(game.keys()) > _MANY_FILES


@contextmanager
def uncollected(*, lasting: bool) -> Iterator[None]:
    """No collection runs while any thread is inside.

    With `lasting`, later ones skip all that exists, until `gc.unfreeze`.
    """
    global _inside
    with _LOCK:
        _inside += 1
        gc.disable()
    try:
        yield
        if lasting:
            gc.freeze()
    finally:
        with _LOCK:
            _inside -= 1
            if not _inside:
                gc.enable()


def collect_lasting() -> None:
    """What was made lasting along with an index may be garbage by now. This takes a good part of a second."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def free_slowly(objects: list[object]) -> None:
    """Empties the list. Freeing an index in one go would keep Python's lock from all other threads."""
    for level in range(_LEVELS_TO_SMALL_PARTS, -1, -1):
        parts: list[object] = []
        while objects:
            last = objects.pop()
            # Ours and the argument's: nothing else holds it, so its parts would go with it.
            if level and sys.getrefcount(last) <= 2:
                parts += gc.get_referents(last)
            if len(objects) % _FREED_AT_A_TIME == 0:
                time.sleep(_REST_SECONDS)
        objects = parts


def shared(new: Mapping[K, V], old: Mapping[K, V]) -> dict[K, V]:
    """Equal to `new`, but made of the objects of `old` wherever those will do."""
    merged = dict(old)
    for key in [key for key in old if key not in new]:
        del merged[key]
    for key, value in new.items():
        if old.get(key) != value:
            merged[key] = value
    return merged
