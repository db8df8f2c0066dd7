"""Adding and removing a save's loops, crickets and walks, as the script commands would."""

from collections.abc import Mapping
from typing import Any

from core.analysis.saves.fields import Section
from core.formats.errors import LimitError
from core.formats.saves import layout
from core.formats.saves.faults import quoted
from core.formats.saves.model import LoopKind, SavedCricket, SavedGame, SavedLoop, SavedWalk, WalkKind

Timer = SavedLoop | SavedCricket | SavedWalk

TIMERS = {
    Section.LOOP: layout.LOOP_SLOTS,
    Section.CRICKET: layout.CRICKET_SLOTS,
    Section.WALK: layout.WALK_SLOTS,
}
"""How many slots each table has."""


def slots_of(saved: SavedGame, section: Section) -> dict[int, Any]:
    tables: Mapping[Section, dict[int, Any]] = {
        Section.LOOP: saved.loops,
        Section.CRICKET: saved.crickets,
        Section.WALK: saved.walks,
    }
    return tables[section]


def walk_of(saved: SavedGame, actor: bytes, goal: bytes, path_from: bytes = b"") -> SavedWalk:
    """It is deferred, so the game works out the way on the first frame that has the actor's room open."""
    figure = next((each for each in saved.actors if each.name.lower() == actor.lower()), None)
    if figure is None:
        raise LimitError(f"the save has no actor {quoted(actor)}")
    return SavedWalk(
        kind=WalkKind.ON_PATH if path_from else WalkKind.TO_STAR,
        actor=figure.name,
        destination=goal,
        heading=figure.deg,
        start=figure.xyz,
        deferred=True,
        arguments=(path_from, goal) if path_from else (goal,),
    )


def add_timer(saved: SavedGame, timer: Timer) -> tuple[Section, int]:
    """It takes the place of one for the same thing, or else the first free slot."""
    section, subject = _subject(timer)
    slots, count = slots_of(saved, section), TIMERS[section]
    same = [slot for slot, each in slots.items() if _subject(each)[1] == subject]
    slot = next(iter(same or [slot for slot in range(count) if slot not in slots]), None)
    if slot is None:
        raise LimitError(f"a game has at most {count} {section}s")
    slots[slot] = timer
    if isinstance(timer, SavedWalk) and timer.deferred:
        for actor in saved.actors:
            actor.star = b"defer" if actor.name.lower() == subject else actor.star
    return section, slot


def unknown_subject(saved: SavedGame, timer: Timer) -> list[str]:
    """A warning, if it is for a figure or a sound that the save does not have."""
    match timer:
        case SavedLoop(kind=LoopKind.ACTOR | LoopKind.PROP):
            noun, name = timer.kind.name.lower(), timer.name
            known = [each.name for each in (saved.actors if timer.kind is LoopKind.ACTOR else saved.props)]
        case SavedCricket():
            noun, name = "sound", timer.sound
            known = [sound.name for track in saved.tracks for sound in track.sounds]
        case _:
            return []
    return [] if name.lower() in map(bytes.lower, known) else [f"the save has no {noun} {quoted(name)}"]


def _subject(timer: Timer) -> tuple[Section, object]:
    match timer:
        case SavedLoop():
            return Section.LOOP, (timer.kind, timer.name.lower())
        case SavedCricket():
            return Section.CRICKET, timer.sound.lower()
    return Section.WALK, timer.actor.lower()
