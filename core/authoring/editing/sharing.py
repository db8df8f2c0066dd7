"""Writing to containers that several things may refer to."""

from collections import Counter
from functools import cached_property

from core.authoring.editing.tables import remove_unused
from core.edit.change import Change
from core.edit.revision import holds
from core.formats.contents import list_contents
from core.formats.scripts.tokens import EMPTY_SCRIPT
from core.game.draft import Draft


class SharingDraft:
    """One file of a draft. Whatever is in `dropped` at the end goes, unless something still refers to it."""

    def __init__(self, draft: Draft, key: str) -> None:
        self.draft = draft
        self.file = draft.file(key)
        self.before = draft.game.containers(key)
        self.dropped: list[int] = []

    def write(self, number: int, data: bytes, uses: int = 1) -> int:
        """In place if the container has just those `uses`, and else as a copy. Gives where it now is."""
        if number > 0 and self._uses[number] == uses:
            self.file.put(number, data)
            return number
        if number > 0 and self.before.has(number) and holds(self.file, number, data):
            return number
        self.dropped.append(number)
        return self.file.add(data)

    def copy_script(self, number: int) -> int:
        return self.file.add(self.file.read(number) if number else EMPTY_SCRIPT)

    def change(self) -> Change:
        if dropped := [number for number in self.dropped if number > 0]:
            remove_unused(self.file, dropped)
        return self.draft.change()

    @cached_property
    def _uses(self) -> Counter[int]:
        contents = list_contents(self.before)
        # What cannot be read might share anything.
        return Counter(() if contents.faults else (use.number for use in contents.uses))
