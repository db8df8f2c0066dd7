"""A garbage collection stops every thread, for a millisecond to each 2,000 objects that it walks.

So what lasts is frozen out of them: above all a large game's index, which is half a million objects.
"""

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
_is_untidy = False


def is_large(game: Game) -> bool:
    return len(game.keys()) > _MANY_FILES


def collect_briefly(longest_seconds: float = 0.006) -> None:
    """For the rest of the process: what exists now lasts, and so do the survivors of a longer collection."""
    started = 0.0

    # By the clock, since `gc.get_objects` breaks a tuple that another thread is building.
    def freeze_survivors(phase: str, facts: dict[str, int]) -> None:
        nonlocal started
        if phase == "start":
            started = time.perf_counter()
        elif facts["generation"] == 2 and time.perf_counter() - started >= longest_seconds:
            _freeze()

    _freeze_afresh()
    # A full collection may follow each middling one, before the survivors of ten have piled up.
    gc.set_threshold(*gc.get_threshold()[:2], 0)
    gc.callbacks.append(freeze_survivors)
    gc.enable()


def _freeze_afresh() -> None:
    gc.freeze()
    # Python puts off a full collection until a quarter as many are new as survived the last. Let none have.
    gc.collect()


def _freeze() -> None:
    global _is_untidy
    _is_untidy = True
    gc.freeze()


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
            _freeze()
    finally:
        with _LOCK:
            _inside -= 1
            if not _inside:
                gc.enable()


def collect_lasting() -> None:
    """If more has been frozen since last time, some is garbage by now. It may take most of a second."""
    global _is_untidy
    if _is_untidy and not _inside:
        gc.unfreeze()
        gc.collect()
        _freeze_afresh()
        _is_untidy = False


# A collection would walk these long lists.
@uncollected(lasting=False)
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
