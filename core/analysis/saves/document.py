"""A saved game that is being edited."""

import copy
import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path

from core.analysis.saves.fields import Field, Section, assign, delete_global, fields_of
from core.analysis.saves.names import GameNames
from core.analysis.saves.timers import TIMERS, Timer, add_timer, slots_of, unknown_subject
from core.atomic import write_atomically
from core.engine.script.values import Value
from core.formats.errors import LimitError
from core.formats.saves.model import SavedGame
from core.formats.saves.patch import patched_save, save_file
from core.formats.saves.read import read_save
from core.formats.source import read_file
from core.formats.text import CodePage


class SaveDocument:
    """Immutable: an edit gives another document, or a `LimitError`. `notes` are that edit's warnings."""

    def __init__(
        self,
        data: bytes,
        name: str,
        page: CodePage,
        names: GameNames | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.data, self.name, self.page, self.names, self.notes = data, name, page, names, notes
        self.saved = read_save(save_file(data, name))
        self.fields: dict[str, Field] = fields_of(self.saved, page)

    def with_value(self, name: str, value: Value) -> "SaveDocument":
        def edit(saved: SavedGame) -> list[str]:
            notes = assign(saved, name, value, self.page)
            field = fields_of(saved, self.page)[name.lower()]
            if self.names:
                return notes + self.names.complete(saved, field)
            if field.column in ("view", "pose", "set", "star") or field.name in ("place.scene", "place.view"):
                notes.append(f"without the game, {field.name} is not checked and nothing is set to match it")
            return notes

        return self._edited(edit)

    def with_timer(self, timer: Timer) -> "SaveDocument":
        def edit(saved: SavedGame) -> list[str]:
            section, slot = add_timer(saved, timer)
            notes = [f"it replaces the {section} in slot {slot}"] * (slot in slots_of(self.saved, section))
            notes += unknown_subject(saved, timer)
            return notes + (self.names.unknown_in(saved, timer) if self.names else [])

        return self._edited(edit)

    def without(self, name: str) -> "SaveDocument":
        """A global, or a slot such as `loop.3`."""
        if (slot := _slot_named(name)) is None:
            return self._edited(lambda saved: delete_global(saved, name, self.page))
        section, number = slot
        if number not in slots_of(self.saved, section):
            raise LimitError(f"the save has no {section} in slot {number}")
        return self._edited(lambda saved: slots_of(saved, section).__delitem__(number))

    def with_value_of(self, other: "SaveDocument", name: str) -> "SaveDocument":
        """What the other lacks is removed. A field of a loop, cricket or walk brings its whole slot."""
        if slot := _slot_named(name.rpartition(".")[0]):
            section, number = slot
            if timer := slots_of(other.saved, section).get(number):
                return self._edited(lambda saved: slots_of(saved, section).update({number: timer}))
            return self.without(f"{section}.{number}")
        theirs = other.fields.get(name.lower())
        if "." in name and not (theirs and name.lower() in self.fields):
            raise LimitError(f"only one of the saves has {name}, and it cannot be added or removed by itself")
        return self.with_value(name, theirs.value) if theirs else self.without(name)

    def with_data(self, data: bytes, *notes: str) -> "SaveDocument":
        return SaveDocument(data, self.name, self.page, self.names, notes)

    def write(self, path: Path) -> Path | None:
        """Gives the backup of the file that it replaces, if any. No earlier backup is overwritten."""
        backup = None
        if os.path.isfile(path) and (old := read_file(path)) != self.data:  # noqa: PTH113 - it never raises
            names = (path.with_name(f"{path.name}.bak{number or ''}") for number in itertools.count())
            backup = next(name for name in names if not name.exists())
            write_atomically(backup, old)
        write_atomically(path, self.data)
        return backup

    def _edited(self, edit: Callable[[SavedGame], list[str] | None]) -> "SaveDocument":
        saved = copy.deepcopy(self.saved)
        notes = edit(saved) or []
        return self.with_data(patched_save(self.data, saved), *notes)


def _slot_named(name: str) -> tuple[Section, int] | None:
    found = re.fullmatch(rf"({'|'.join(TIMERS)})\.([0-9]{{1,9}})", name.lower())
    return (Section(found[1]), int(found[2])) if found else None
