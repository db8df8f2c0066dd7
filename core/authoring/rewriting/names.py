"""A build refuses a name that the game lacks, so when an edit renames a thing, its uses follow.

These are the uses that a build checks. `core.analysis.renaming` finds more, but needs the whole game's index.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.authoring.sources.script_names import quoted_names
from core.edit.change import Change, Patched
from core.formats.banks.reader import BankFile
from core.formats.errors import FileError
from core.formats.kinds import Kind, kind_by_name
from core.formats.names import base_name
from core.formats.puppets.reader import PuppetFile
from core.formats.scripts.tokens import TEXT, read_tokens
from core.formats.sets.reader import SetFile
from core.formats.stages.reader import StageFile
from core.formats.troupes.layout import MemberRecord
from core.formats.troupes.reader import TroupeFile
from core.game.draft import Draft
from core.game.game import Game
from core.game.script_edits import respell, script_slots

_NAMED = {
    Kind.TRACK: "sound",
    Kind.SHOP: "prop",
    Kind.CAST: "actor",
    Kind.STAGE: "flat",
    Kind.PUPPET: "line",
    Kind.SET: "star",
}


class _Loss(NamedTuple):
    """A name that the file `key` had, in lower case. `heir` is the thing's new one, unless it is deleted."""

    key: str
    kind: str
    name: bytes
    heir: bytes | None


def with_uses_renamed(before: Game, change: Change) -> Change:
    """Its warnings tell of the uses that cannot follow."""
    for loss in list(_losses(before, before.changed(change), change)):
        game = before.changed(change)
        keys = list(game.keys())
        # While another file has the name, only this file's own uses surely meant this thing.
        has_namesake = any(loss.name in _names(game, key) for key in keys if _kind(key) == loss.kind)
        draft = Draft(game)
        users = {key for key in keys if _follow_in_members(game, draft, key, loss)}
        others: set[str] = set()
        for key in [loss.key] if has_namesake else keys:
            for is_sure in _follow_in_scripts(game, draft, key, loss):
                (users if is_sure else others).add(key)
        thing = f"the {loss.kind} {game.code_page.decode(loss.name)!r}"
        if loss.heir and (users or others):
            notes = [f"In {_listed(users)}, {thing} has its new name too."] * bool(users)
            notes += [f"Check the other texts in {_listed(others)} that spell {thing}."] * bool(others)
            notes += ["Older saves keep the old name."] * (loss.kind in ("prop", "actor", "star"))
            # The editor's own warning says that no script follows.
            change = replace(change + draft.change(), warnings=tuple(notes))
        elif users and not has_namesake:
            change += Change(warnings=(f"Before you can save, {_listed(users)} must stop using {thing}.",))
    return change


def _losses(before: Game, after: Game, change: Change) -> Iterator[_Loss]:
    for key, file in change.files.items():
        if before.has(key) and not after.has(key):
            yield _Loss(key, "file", before.code_page.encode(base_name(key)), None)
        elif isinstance(file, Patched) and (kind := _kind(key)):
            old, new = _names(before, key), _names(after, key)
            fresh = {identity: spelt for name, (spelt, identity) in new.items() if name not in old}
            for name, (_, identity) in old.items():
                if name and name not in new:
                    yield _Loss(key, kind, name, fresh.pop(identity, None))


def _kind(key: str) -> str | None:
    kind = kind_by_name(key)
    return _NAMED.get(kind) if kind else None


def _names(game: Game, key: str) -> dict[bytes, tuple[bytes, Hashable]]:
    """By name in lower case: its spelling, and something of the thing's that outlives a renaming."""
    file, things = game.containers(key), list[tuple[bytes, Hashable]]()
    with suppress(FileError):
        match _kind(key):
            case "sound":
                things += ((row.name, row.sound) for row in BankFile(file).sounds)
            case "prop" | "actor":
                things += ((member.name, member.number) for member in TroupeFile(file).members)
            case "flat":
                things += ((flat.name, flat.button_table) for flat in StageFile(file).flats)
            case "line":
                things += ((line.name, line.animation) for line in PuppetFile(file).lines)
            case "star":
                room = SetFile(file)
                things += ((star.name, star.position) for star in room.stars(room.header.star_table))
    return {name.lower(): (name, identity) for name, identity in things}


def _follow_in_members(game: Game, draft: Draft, key: str, loss: _Loss) -> bool:
    """Whether one of the file's props or actors starts at the lost star."""
    if loss.kind != "star" or _kind(key) not in ("prop", "actor"):
        return False
    room, numbers = SetFile(game.containers(loss.key)).header.name.lower(), []
    with suppress(FileError):
        for member in TroupeFile(game.containers(key)).members:
            if (member.initial_set.lower(), member.initial_star.lower()) == (room, loss.name):
                numbers.append(member.number)
    for number in numbers if loss.heir else ():
        with draft.file(key).editing(MemberRecord, number) as record:
            record.initial_star = loss.heir or b""
    return bool(numbers)


def _follow_in_scripts(game: Game, draft: Draft, key: str, loss: _Loss) -> Iterator[bool]:
    """For each text that spells the lost name, whether it surely means that thing."""
    file = game.containers(key)
    for number in {slot.script for slot in script_slots(file)} - {0}:
        with suppress(FileError):
            tokens = read_tokens(file.read(number))
            places = [at for at, x in enumerate(tokens) if x.kind == TEXT and x.text.lower() == loss.name]
            kinds = quoted_names(tokens, game.code_page) if places else {}
            yield from (at in kinds for at in places if kinds.get(at, loss.kind) == loss.kind)
            if loss.heir and (sure := [at for at in places if kinds.get(at) == loss.kind]):
                respell(draft.file(key), number, dict.fromkeys(sure, loss.heir))


def _listed(keys: set[str]) -> str:
    *others, last = sorted(keys) or [""]
    return f"{', '.join(others)} and {last}" if others else last
