"""Many files are on both discs. An edit to one is usually wanted in the other too."""

from collections import defaultdict
from typing import NamedTuple

from core.edit.change import Change, FileChange, Patched
from core.edit.revision import holds, read_or_gap
from core.formats.contents import list_contents
from core.formats.errors import FileError
from core.formats.names import base_name
from core.game.game import Game


class Twin(NamedTuple):
    """`change` does to the file `key` what was done to `of`. If it is `None`, `reason` says why."""

    key: str
    of: str
    change: Change | None
    reason: str = ""


def twin_keys(game: Game, key: str) -> list[str]:
    """The game's other files of the same name."""
    name, keys = base_name(key), game.keys()
    return [other for other in keys if other.endswith(name) and other != key and base_name(other) == name]


def twins(game: Game, change: Change) -> list[Twin]:
    """For a change not yet applied to `game`. Twins that it changes too or need nothing are left out."""
    found, namesakes = [], defaultdict[str, list[str]](list)
    for key in game.keys():  # noqa: SIM118
        namesakes[base_name(key)].append(key)
    for key, file_change in change.files.items():
        for other in namesakes[base_name(key)] if game.has(key) else ():
            if other not in change.files:
                try:
                    twin = _twin(game, key, other, file_change)
                except FileError as error:
                    twin = Twin(other, key, None, str(error))
                found += [twin] if twin else []
    return found


def _twin(game: Game, key: str, other: str, change: FileChange) -> Twin | None:
    mine, theirs = game.containers(key), game.containers(other)
    if isinstance(change, Patched):
        if all(holds(theirs, number, data) for number, data in change.containers.items()):
            return None
        # A frame is drawn over the ones before it, so those must agree as well.
        uses = list_contents(game.changed(Change({key: change})).containers(key)).uses
        chains = {number for use in uses if use.number in change.containers for number in use.chain}
        numbers = sorted({*change.containers, *chains})
    else:
        numbers = list(range(max(mine.count, theirs.count)))
    for number in numbers:
        is_new = number >= game.next_number(key)
        if is_new and number < game.next_number(other):
            return Twin(other, key, None, f"it has more containers, and number {number} is taken")
        if not holds(theirs, number, read_or_gap(mine, number)):
            use = list_contents(mine, game.code_page).by_number.get(number)
            return Twin(
                other, key, None, f"it differs in container {number}" + (f" ({use.label})" if use else "")
            )
    return Twin(other, key, Change({other: change}))
