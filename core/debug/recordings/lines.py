"""The lines of a recording, as JSON values. `docs/recordings.md` describes them."""

import base64
import dataclasses
import json
import typing
from collections.abc import Iterator
from typing import Any

from core.debug.moments import Moment
from core.debug.stored import typed
from core.edit.change import Change, Created, Deleted, FileChange, Patched, numbered
from core.engine import inputs
from core.game.game import Game

FORMAT = "dfstudio recording"
VERSION = 1

_INPUTS: dict[str, type] = {
    "key down": inputs.KeyDown,
    "key up": inputs.KeyUp,
    "modifiers": inputs.Modifiers,
    "move": inputs.PointerMove,
    "button down": inputs.ButtonDown,
    "button up": inputs.ButtonUp,
    "menu": inputs.MenuChoice,
    "close": inputs.CloseWindow,
    "comfort": inputs.Comfort,
    "save": inputs.TakeSave,
    "load": inputs.LoadSave,
    "revision": inputs.SwitchRevision,
    "answer": inputs.Answer,
    "console": inputs.ConsoleLine,
}
_NAMES = {kind: name for name, kind in _INPUTS.items()}
_TYPES = {
    kind: {field.name: typing.get_args(field.type) or (field.type,) for field in dataclasses.fields(kind)}
    for kind in _NAMES
}
_LARGEST_NUMBER = 1 << 31
_MOST_CONTAINERS = 1 << 20


class LineWriter:
    """Gives the lines for each input. An edit is spelt out the first time that it is switched to."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._revisions = {game.revision}
        self._latest = game

    def header(self, seed: int) -> dict[str, Any]:
        game = self._game
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": game.name,
            "fingerprint": game.fingerprint(),
            "code_page": game.code_page.value,
            "seed": seed,
            "revision": game.revision,
        }

    def lines(self, moment: Moment, given: inputs.Input) -> list[Any]:
        fields = {name: getattr(given, name) for name in _TYPES[type(given)]}
        plain = {
            name: each.decode("latin-1") if type(each) is bytes else each for name, each in fields.items()
        }
        line = [*moment, _NAMES[type(given)], plain]
        if not isinstance(given, inputs.SwitchRevision) or given.number in self._revisions:
            return [line]
        before, after = self._latest, self._game.at(given.number)
        changed, keys = after.since(before).files, sorted(after.keys_changed_since(before.revision))
        files = {key: _stored(changed.get(key, Patched({}) if after.has(key) else Deleted())) for key in keys}
        self._revisions.add(given.number)
        self._latest = after
        return [{"edit": given.number, "of": before.revision, "files": files}, line]


def edited_bytes(line: Any) -> int:
    """How much of a game's data it holds."""
    files = line.get("files", {}).values() if isinstance(line, dict) else ()
    return sum(len(data or b"") for file in files if file for data in file["containers"].values())


def line_bytes(line: Any) -> Iterator[bytes]:
    """A line as JSON, in pieces. An edit's can be megabytes, over which `json` itself is slow."""
    if isinstance(line, dict) and "edit" in line:
        yield from _pieces(line)
    else:
        yield json.dumps(line, separators=(",", ":")).encode()
    yield b"\n"


def _pieces(value: Any) -> Iterator[bytes]:
    if isinstance(value, bytes):
        yield from (b'"', base64.b64encode(value), b'"')
    elif isinstance(value, dict) and value:
        for at, (name, each) in enumerate(value.items()):
            yield b"%b%b:" % (b"," if at else b"{", json.dumps(str(name)).encode())
            yield from _pieces(each)
        yield b"}"
    else:
        yield json.dumps(value).encode()


def read_input(line: list[Any]) -> tuple[Moment, inputs.Input]:
    tick, statement, name, fields = line
    kind, values = _INPUTS[name], {}
    for field, value in typed(fields, dict).items():
        types = _TYPES[kind][field]
        values[field] = value = value.encode("latin-1") if type(value) is str and bytes in types else value
        if type(value) not in types or (type(value) is int and abs(value) >= _LARGEST_NUMBER):
            raise ValueError(f"{value!r:.40} cannot be the {field} of '{name}'")
    return read_moment([tick, statement]), kind(**values)


def read_moment(pair: Any) -> Moment:
    tick, statement = (typed(each, int) for each in pair)
    if not (0 <= tick < _LARGEST_NUMBER and 0 <= statement < 1 << 62):
        raise ValueError(f"{pair!r:.60} is not a moment")
    return Moment(tick, statement)


def read_change(files: Any) -> Change:
    return Change({key: _file_change(value) for key, value in typed(files, dict).items()})


def gaps_claimed(files: Any) -> int:
    """Of the new files in an edit. Each costs memory, and nothing in the recording."""
    made = [typed(file["containers"], dict) for file in typed(files, dict).values() if file and file["new"]]
    return sum(max(0, max(map(int, stored), default=0) - len(stored)) for stored in made)


def _file_change(value: Any) -> FileChange:
    if value is None:
        return Deleted()
    stored = typed(value["containers"], dict)
    containers = {int(n): None if data is None else base64.b64decode(data) for n, data in stored.items()}
    count = max(containers, default=-1) + 1
    if count > _MOST_CONTAINERS:
        raise ValueError(f"no file has {count} containers")
    return Created([containers.get(n) for n in range(count)]) if value["new"] else Patched(containers)


def _stored(change: FileChange) -> dict[str, Any] | None:
    if isinstance(change, Deleted):
        return None
    is_new = isinstance(change, Created)
    containers = {number: data for number, data in numbered(change).items() if data is not None or not is_new}
    return {"new": is_new, "containers": containers}
