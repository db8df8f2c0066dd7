"""What differs between two revisions, for a person to read, and taking one difference back."""

import contextlib
import difflib
import struct
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.edit.change import Change, Deleted, Patched
from core.edit.revision import Overlay
from core.formats.contents import Contents, list_contents
from core.formats.errors import FileError
from core.formats.kinds import Kind
from core.formats.layout import Blob, Record, Rows
from core.formats.pictures import Picture, PictureDecoder
from core.formats.scripts.text import script_text
from core.formats.survey import Content, Role
from core.formats.text import CodePage
from core.game.game import Game
from core.game.references import records_of, references


class Difference(NamedTuple):
    """`number` is `None` for a whole file. The label holds the game's own names: show it as plain text."""

    key: str
    number: int | None
    action: Literal["added", "changed", "removed"]
    label: str
    role: Role | None = None


class Review:
    """Two revisions of one game, such as the game without and with a mod."""

    def __init__(self, before: Game, after: Game) -> None:
        self.before, self.after = before, after
        self._change = after.since(before)
        self._known: dict[tuple[Game, str], Contents | None] = {}

    def differences(self) -> list[Difference]:
        found = []
        for key, change in sorted(self._change.files.items()):
            if not isinstance(change, Patched):
                found.append(
                    Difference(key, None, "removed" if isinstance(change, Deleted) else "added", "file")
                )
                continue
            for number, data in sorted(change.containers.items()):
                use = self._use(self.before if data is None else self.after, key, number)
                label, role = (use.label, use.role) if use else (f"container {number}", None)
                is_new = not self.before.containers(key).has(number)
                found.append(
                    Difference(
                        key,
                        number,
                        "removed" if data is None else "added" if is_new else "changed",
                        label,
                        role,
                    )
                )
        return found

    def text_diff(self, difference: Difference) -> str:
        """A unified diff of a script's text or a table's fields; empty for anything else."""
        old, new = (list(self._lines(game, difference)) for game in (self.before, self.after))
        context = 3 if difference.role is Role.SCRIPT else 0
        return "\n".join(list(difflib.unified_diff(old, new, lineterm="", n=context))[2:])

    def pictures(self, difference: Difference) -> tuple[Picture | None, Picture | None]:
        """Before and after; `None` where it is no picture or is not there."""
        return self._picture(self.before, difference), self._picture(self.after, difference)

    def revert(self, difference: Difference) -> Change:
        """A change to `after`. What cannot stand without the difference goes too, and a warning names it."""
        key, number = difference.key, difference.number
        whole = self.before.since(self.after).files[key]
        if number is None or not isinstance(whole, Patched):
            return Change({key: whole})
        old = whole.containers
        patches = self._with_dependants(key, number, whole)
        if not self._settle(key, patches, whole):
            patches = dict(old)
        labels = {each.number: each.label for each in self.differences() if each.key == key}
        also = [
            labels[other] for other in sorted(patches) if other != number and patches[other] == old[other]
        ]
        warnings = (
            (f"Reverted with it: {'; '.join(also[:10])}{'; and more' * (len(also) > 10)}.",) if also else ()
        )
        return Change({key: Patched(patches)}, warnings)

    def _with_dependants(self, key: str, number: int, whole: Patched) -> dict[int, bytes | None]:
        old, numbers = whole.containers, {number}
        for game in (self.after, self.before):
            if (contents := self._contents(game, key)) is None:
                continue
            # Frames are drawn over one another, and a movie's tables say which part of each has changed.
            chains = [set(use.chain) & old.keys() for use in contents.uses if use.chain]
            while more := {other for chain in chains if chain & numbers for other in chain} - numbers:
                numbers |= more
            held = {n for n in numbers if contents.kind is Kind.MOVIE and any(n in chain for chain in chains)}
            held |= {number} if old[number] is None or not self.after.containers(key).has(number) else set()
            found = references(game.containers(key), contents)
            numbers |= {each.container for each in found if each.target in held} & old.keys()
        return {each: old[each] for each in numbers}

    def _settle(self, key: str, patches: dict[int, bytes | None], whole: Patched) -> bool:
        """Brings back what is now referred to again and drops what no longer is. False if faults remain."""
        sides = [self._contents(game, key) for game in (self.before, self.after)]
        known = {str(fault) for side in sides if side for fault in side.faults}
        while True:
            try:
                contents = list_contents(Overlay(self.after.containers(key), patches), self.after.code_page)
            except FileError:
                return not all(sides)
            faults = [fault.origin.container for fault in contents.faults if str(fault) not in known]
            missing = [n for n in faults if n is not None and n in whole.containers and n not in patches]
            if not missing:
                break
            patches |= {number: whole.containers[number] for number in missing}
        for number, use in contents.by_number.items():
            was = self._use(self.after, key, number)
            is_orphan = use.role is Role.UNUSED and was is not None and was.role is not Role.UNUSED
            if is_orphan and whole.containers.get(number, b"") is None:
                patches[number] = None
        return not faults

    def _lines(self, game: Game, difference: Difference) -> Iterator[str]:
        use = self._use(game, difference.key, difference.number)
        if use is None:
            return
        try:
            data = game.containers(difference.key).read(use.number)
            if use.role is Role.SCRIPT:
                yield from script_text(data, game.code_page).split("\n")
            for index, record in enumerate(records_of(use, data)):
                prefix = _row_label(record, index, game.code_page) if use.rows else ""
                yield from _field_lines(record, prefix, game.code_page)
        except (FileError, IndexError, struct.error):
            yield "(the rest cannot be read)"

    def _picture(self, game: Game, difference: Difference) -> Picture | None:
        use = self._use(game, difference.key, difference.number)
        with contextlib.suppress(FileError):
            if use and use.canvas:
                return PictureDecoder(game.containers(difference.key)).decode(use)
        return None

    def _use(self, game: Game, key: str, number: int | None) -> Content | None:
        contents = self._contents(game, key)
        return contents.by_number.get(number) if contents and number is not None else None

    def _contents(self, game: Game, key: str) -> Contents | None:
        if (game, key) not in self._known:
            self._known[game, key] = None
            with contextlib.suppress(FileError):
                self._known[game, key] = list_contents(game.containers(key), game.code_page)
        return self._known[game, key]


def _field_lines(record: Record, prefix: str, code_page: CodePage) -> Iterator[str]:
    for field in record.fields():
        value = getattr(record, field.name)
        if isinstance(field, Rows):
            for index, row in enumerate(value):
                label = field.name + _row_label(row, index, code_page)
                yield from _field_lines(row, prefix + label, code_page)
        elif isinstance(field, Blob):
            yield f"{prefix}{field.name} = {len(value)} bytes, checksum {zlib.crc32(value):08x}"
        else:
            shown = repr(code_page.decode(value)) if isinstance(value, bytes) else value
            yield f"{prefix}{field.name} = {shown}"


def _row_label(row: Record, index: int, code_page: CodePage) -> str:
    """By its name if it has one, so that a row which is put in does not make all later ones differ."""
    return f"[{code_page.decode(getattr(row, 'name', b'')) or index!r}]."
