"""A view's hotspots, which scripts call paintings. Later ones are on top."""

from collections.abc import Collection, Iterable, Mapping

from core.authoring.editing.sets.draft import SetDraft
from core.authoring.editing.tables import checked_name, reordered, unused_name
from core.edit.change import Change
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.scripts.tokens import EMPTY_SCRIPT
from core.formats.sets.layout import Painting
from core.game.game import Game


def add_hotspot(game: Game, key: str, scene: int, view: int, rect: Rect) -> Change:
    """`rect` is on the screen, not within the viewport."""
    edit = SetDraft(game, key)
    rows = edit.paintings(scene, view)
    name = unused_name(b"hotspot", rows, game.code_page)
    rows.append(Painting.new(name=name, rect=rect, script=edit.file.add(EMPTY_SCRIPT)))
    return edit.change()


def place_hotspots(game: Game, key: str, scene: int, view: int, rects: Mapping[int, Rect]) -> Change:
    edit = SetDraft(game, key)
    for index, rect in rects.items():
        edit.paintings(scene, view)[index].rect = rect
        if not rect.overlaps(edit.header.viewport):
            edit.draft.warn("No part of the hotspot is in the view, so it cannot be clicked.")
    return edit.change()


def rename_hotspot(game: Game, key: str, scene: int, view: int, hotspot: int, name: bytes) -> Change:
    edit = SetDraft(game, key)
    rows = edit.paintings(scene, view)
    if name != rows[hotspot].name:
        rows[hotspot].name = checked_name(name, rows, hotspot, "hotspot")
    return edit.change()


def reorder_hotspot(game: Game, key: str, scene: int, view: int, hotspot: int, place: int) -> Change:
    edit = SetDraft(game, key)
    rows = edit.paintings(scene, view)
    rows[:] = reordered(rows, hotspot, place)
    return edit.change()


def copy_hotspots(
    game: Game, key: str, scene: int, view: int, hotspots: Collection[int], to: Iterable[tuple[int, int]]
) -> Change:
    """To each (scene, view), with copies of their scripts. In their own view they land a little aside."""
    edit = SetDraft(game, key)
    table = edit.room.paintings(edit.views(edit.scenes[scene])[view].painting_table)
    if not hotspots:
        raise LimitError("no hotspot is chosen")
    for target in to:
        rows = edit.paintings(*target)
        for copy in (table[index].detached() for index in sorted(hotspots)):
            copy.name = unused_name(copy.name, rows, game.code_page)
            copy.script = edit.file.add(edit.file.read(copy.script) if copy.script else EMPTY_SCRIPT)
            if target == (scene, view):
                copy.rect = copy.rect.moved(8, 8)
            rows.append(copy)
    return edit.change()


def delete_hotspots(game: Game, key: str, scene: int, view: int, gone: Collection[int]) -> Change:
    edit = SetDraft(game, key)
    rows = edit.paintings(scene, view)
    edit.dropped += [rows[index].script for index in gone]
    rows[:] = [row for index, row in enumerate(rows) if index not in gone]
    return edit.change()
