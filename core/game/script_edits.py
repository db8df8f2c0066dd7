"""Replacing a script's text, and giving an object a script of its own."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.edit.change import Change
from core.formats.boot.layout import SCRIPT_NAMES
from core.formats.boot.reader import BootFile
from core.formats.container import Containers
from core.formats.contents import list_contents
from core.formats.errors import FileError, LimitError, Origin
from core.formats.kinds import Kind, identify, open_reader
from core.formats.layout import Record
from core.formats.puppets.layout import SCRIPT_TABLE
from core.formats.puppets.reader import PuppetFile
from core.formats.scripts.text import compile_script
from core.formats.scripts.tokens import read_tokens, write_tokens
from core.formats.sets.layout import ViewTable
from core.formats.sets.reader import SetFile
from core.formats.stages.reader import StageFile
from core.formats.survey import Owner, Role
from core.formats.troupes.layout import MemberRecord
from core.formats.troupes.reader import TroupeFile
from core.formats.troupes.survey import CAST_WORDS, SHOP_WORDS
from core.game.draft import Draft, FileDraft
from core.game.game import Game
from core.game.references import with_number

# The original loads scripts into 409,600 bytes and wants 10,000 free beside one.
LARGEST_SCRIPT = 399_600
_IN_SAVES = ("set", "stage", "shop", "cast", "prop", "actor")


class ScriptSlot(NamedTuple):
    """An object that can have a script. `script` is 0 if it has none.

    `references` are the (container, offset) pairs that hold the number; a boot file has none.
    """

    owner: Owner
    script: int
    references: tuple[tuple[int, int], ...] = ()


def script_slots(file: Containers) -> list[ScriptSlot]:
    """Every object of the file that can have a script, as far as the file can be read."""
    slots: list[ScriptSlot] = []
    with contextlib.suppress(FileError):
        slots.extend(_slots(file))
    return slots


def replace_script(game: Game, key: str, number: int, text: str) -> Change:
    """For every object that shares the container. Text that does not compile is a `ScriptTextError`."""
    draft = Draft(game)
    _put(draft.file(key), number, _compiled(game, text))
    return draft.change()


def write_script(game: Game, key: str, owner: Owner, text: str) -> Change:
    """For this object alone: if it has no script or shares one, it gets a new container."""
    draft, script = Draft(game), _compiled(game, text)
    file = draft.file(key)
    slots = script_slots(file)
    slot = next((slot for slot in slots if _folded(slot.owner) == _folded(owner)), None)
    if slot is None:
        raise FileError(Origin(key), f"it has no {owner.kind} {game.code_page.decode(owner.name)!r}")
    if not slot.references or _is_its_own(file, slot, slots):
        _put(file, slot.script, script)
        return draft.change()
    number = file.add(script)
    for container, offset in slot.references:
        file.put(container, with_number(file.read(container), offset, number))
    if owner.kind in _IN_SAVES:
        draft.warn(
            f"Older saves that hold this {owner.kind} keep its former script until it is opened again."
        )
    return draft.change()


def respell(file: FileDraft, number: int, texts: Mapping[int, bytes]) -> None:
    """Gives the names or quoted texts at those positions among a script's tokens another spelling."""
    tokens = read_tokens(file.read(number))
    for position, text in texts.items():
        tokens[position] = tokens[position]._replace(text=text)
    file.put(number, write_tokens(tokens))


def _compiled(game: Game, text: str) -> bytes:
    script = compile_script(text, game.code_page)
    if len(script) > LARGEST_SCRIPT:
        raise LimitError(f"the script takes {len(script):,} bytes; the limit is {LARGEST_SCRIPT:,}")
    return script


def _put(file: FileDraft, number: int, script: bytes) -> None:
    if number == 0:
        raise LimitError("container 0 is the file's header, not a script")
    # The same tokens in another writer's layout stay as they are.
    with contextlib.suppress(FileError):
        if read_tokens(file.read(number)) == read_tokens(script):
            return
    file.put(number, script)


def _is_its_own(file: Containers, slot: ScriptSlot, slots: list[ScriptSlot]) -> bool:
    if slot.script == 0 or not file.has(slot.script):
        return False
    if any(other.script == slot.script and other.references != slot.references for other in slots):
        return False
    return all(use.role is Role.SCRIPT for use in list_contents(file).uses if use.number == slot.script)


def _folded(owner: Owner) -> tuple[object, ...]:
    return owner.kind, owner.name.lower(), *(name.lower() for name in owner.within)


def _slot(owner: Owner, record: Record, number: int, *copies: tuple[int, int]) -> ScriptSlot:
    field = next(field for field in record.fields() if field.name == "script")
    return ScriptSlot(owner, field.__get__(record, Record), ((number, record.base + field.offset), *copies))


def _slots(containers: Containers) -> Iterator[ScriptSlot]:
    match file := open_reader(containers):
        case BootFile():
            for (number, name), kind in zip(SCRIPT_NAMES.items(), ("boot", "post", "server"), strict=True):
                yield ScriptSlot(Owner(kind, name), number)
        case SetFile():
            yield from _set_slots(file)
        case StageFile():
            yield _slot(Owner("stage", file.header.name), file.header, 0)
            for index, flat in enumerate(file.flats):
                yield _slot(Owner("flat", flat.name), flat, 0)
                for button in file.buttons(index):
                    yield _slot(Owner("button", button.name, (flat.name,)), button, flat.button_table)
        case TroupeFile():
            words = CAST_WORDS if identify(containers) is Kind.CAST else SHOP_WORDS
            yield _slot(Owner(words.troupe, file.header.name), file.header, 0)
            for member in map(file.member, file.member_numbers):
                reference = (member.number, MemberRecord.script.offset)
                yield ScriptSlot(Owner(words.member, member.name), member.script, (reference,))
        case PuppetFile():
            for entry in file.scripts:
                yield _slot(Owner("puppet", entry.name), entry, SCRIPT_TABLE)


def _set_slots(file: SetFile) -> Iterator[ScriptSlot]:
    yield _slot(Owner("set", file.header.name), file.header, 0)
    for scene in file.scenes:
        copy = (scene.view_table, ViewTable.script.offset)
        yield _slot(Owner("scene", scene.name), scene, file.header.scene_table, copy)
        for view in file.views(scene.view_table):
            for painting in file.paintings(view.painting_table):
                owner = Owner("painting", painting.name, (scene.name, view.name))
                yield _slot(owner, painting, view.painting_table)
