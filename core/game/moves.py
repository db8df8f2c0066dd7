"""Files that are the same under another name. A change says only that one is deleted and one is created."""

import contextlib
from collections.abc import Mapping
from functools import cache, partial
from itertools import product

from core.edit.change import Change, Created, Deleted, FileChange, numbered
from core.edit.revision import holds, read_or_gap
from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.kinds import open_reader
from core.game.game import Game

_LEAST_LIKENESS = 0.5
_NAME_SIZE = 16


def moves_between(before: Game, after: Game) -> dict[str, str]:
    """The new key of each file that has one. It stays in its folder, and may have been edited as well.

    A file that takes another's key comes before that one.
    """
    files, likeness = after.since(before).files, cache(partial(_likeness, before, after))
    homeless = [key for key, change in files.items() if isinstance(change, Deleted)]
    free = [key for key, change in files.items() if 0 in numbered(change)]
    moves: dict[str, str] = {}
    while fitting := [
        (old, new)
        for old, new in product(homeless, free)
        if _place(old) == _place(new)
        and likeness(old, new) >= _LEAST_LIKENESS
        and likeness(old, new) > likeness(new, new)
    ]:
        old, new = max(fitting, key=lambda pair: likeness(*pair))
        moves[old] = new
        homeless.remove(old)
        free.remove(new)
        # A name that one file has given up can be taken by another.
        homeless += [new] if before.has(new) else []
    return moves


def former_key(key: str, moves: Mapping[str, str]) -> str:
    return next((old for old, new in moves.items() if new == key), key)


def move_files(game: Game, moves: Mapping[str, str]) -> Change:
    """Container numbers stay. Whatever had a new key is replaced."""
    files: dict[str, FileChange] = dict.fromkeys(moves, Deleted())
    for old, new in moves.items():
        file = game.containers(old)
        files[new] = Created([read_or_gap(file, number) for number in range(game.next_number(old))])
    return Change(files)


def inner_name(file: Containers) -> bytes | None:
    """What a file calls itself. A movie, or a file that cannot be read, has no such name."""
    with contextlib.suppress(FileError):
        name: bytes | None = getattr(open_reader(file).header, "name", None)
        return name
    return None


def _place(key: str) -> tuple[str, str]:
    return key.rpartition("/")[0], key.rpartition(".")[2]


def _likeness(before: Game, after: Game, old_key: str, new_key: str) -> float:
    """The share of the old file's containers that the new one holds. A header may differ by a name."""
    try:
        old, new = before.containers(old_key), after.containers(new_key)
        kept = [holds(new, number, old.read(number)) for number in range(1, old.count) if old.has(number)]
        header, other = old.read(0), new.read(0)
    except FileError:
        return 0
    kept.append(len(header) == len(other) and sum(map(int.__ne__, header, other)) <= _NAME_SIZE)
    return sum(kept) / len(kept)
