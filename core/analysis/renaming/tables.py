"""The part of a renaming that lies outside scripts."""

from collections.abc import Iterator
from dataclasses import replace

from core.analysis.index.index import Index
from core.analysis.renaming.rules import PLACES
from core.authoring.editing.sets.scenes import rename_scene
from core.authoring.editing.sets.stars import rename_star
from core.authoring.editing.sets.views import rename_view
from core.edit.change import Change
from core.engine.movies.captions import captions_key
from core.formats.banks.layout import BankHeader, SoundRecord
from core.formats.errors import LimitError
from core.formats.kinds import Kind
from core.formats.layout import Record
from core.formats.movies.layout import FrameLogic, Region
from core.formats.puppets.layout import Line, PuppetHeader
from core.formats.sets.layout import Painting, SetHeader
from core.formats.sets.reader import SetFile
from core.formats.stages.layout import Button, Flat, StageHeader
from core.formats.troupes.layout import MemberRecord, PoseEntry, TroupeHeader
from core.game.draft import Draft
from core.game.game import Game
from core.game.moves import move_files
from core.game.new_files import check_new_key

_LAYOUTS: dict[str, type[Record]] = {
    "prop": MemberRecord,
    "actor": MemberRecord,
    "pose": PoseEntry,
    "sound": SoundRecord,
    "painting": Painting,
    "flat": Flat,
    "button": Button,
    "line": Line,
    "set": SetHeader,
    "stage": StageHeader,
    "shop": TroupeHeader,
    "cast": TroupeHeader,
    "puppet": PuppetHeader,
    "track": BankHeader,
}


def rename_records(draft: Draft, index: Index, kind: str, old: bytes, new: bytes) -> None:
    """The things themselves, and the tables that name them."""
    for thing in index.things.get((kind, old), ()) if kind in _LAYOUTS else ():
        with draft.file(thing.file).editing(_LAYOUTS[kind], thing.container, thing.base) as record:
            setattr(record, "name", new)  # noqa: B010 - each layout declares its own
    for pointer in index.pointers.get((kind, old), ()):
        layout = MemberRecord if kind != "file" else Region if pointer.base else FrameLogic
        with draft.file(pointer.file).editing(layout, pointer.container, pointer.base) as record:
            setattr(record, "movie" if kind == "file" else f"initial_{kind}", new)


def rename_places(index: Index, kind: str, old: bytes, new: bytes) -> Change:
    # The rooms' own warnings are about scripts, which a renaming changes too.
    return replace(sum(_in_rooms(index, kind, old, new), Change()), warnings=())


def rename_files(index: Index, edited: Game, old: bytes, new: bytes) -> Change:
    """Each stays in its folder, and a film takes its captions along."""
    moves = {}
    for key in (thing.file for thing in index.things["file", old] if new.lower() != old):
        moves[key] = key[: key.rfind("/") + 1] + new.lower().decode()
        if index.files[key].kind is Kind.MOVIE and edited.has(captions_key(key)):
            moves[captions_key(key)] = captions_key(moves[key])
    for key in moves.values():
        check_new_key(key)
        if edited.has(key):
            raise LimitError(f"the game already has a file {key}")
    return move_files(edited, moves)


def _in_rooms(index: Index, kind: str, old: bytes, name: bytes) -> Iterator[Change]:
    """No two of them change the same container."""
    game = index.game
    things = index.things[kind, old] if kind in PLACES else ()
    for key in dict.fromkeys(thing.file for thing in things):
        room = SetFile(game.containers(key))
        if kind == "star":
            yield rename_star(game, key, old, name)
        elif kind == "view":
            for at, scene in enumerate(room.scenes):
                if (view := room.views(scene.view_table).position(old)) is not None:
                    yield rename_view(game, key, at, view, name)
        elif (found := room.scenes.position(old)) is not None:
            yield rename_scene(game, key, found, name)
