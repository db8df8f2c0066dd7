"""A game's files seen through a sum of changes. The files themselves are never written."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from core.edit.change import Change, Created, Deleted, FileChange, Patched, numbered
from core.formats.container import ContainerList, Containers
from core.formats.errors import FileError, Origin

_MOST_RECALLED = 48 << 20


class Originals(Protocol):
    """The unchanged files."""

    @property
    def files(self) -> Collection[str]:
        """Their keys."""

    def containers(self, key: str) -> Containers: ...


def read_or_gap(file: Containers, number: int) -> bytes | None:
    return file.read(number) if file.has(number) else None


def holds(file: Containers, number: int, data: bytes | None) -> bool:
    """A damaged container equals nothing, so that an edit can mend it."""
    try:
        return not file.has(number) if data is None else read_or_gap(file, number) == data
    except FileError:
        return False


class Overlay(Containers):
    """Some containers replaced, added or made gaps; the rest are read from `base`."""

    def __init__(self, base: Containers, patches: Mapping[int, bytes | None]) -> None:
        self.name = base.name
        self.tags = base.tags
        self.count = max([base.count, *(number + 1 for number, data in patches.items() if data is not None)])
        self._base = base
        self._patches = patches

    def has(self, number: int) -> bool:
        return self._patches[number] is not None if number in self._patches else self._base.has(number)

    def read(self, number: int) -> bytes:
        self._require(number)
        data = self._patches.get(number)
        return self._base.read(number) if data is None else data


class _Recalled(Containers):
    """An original file that keeps what has been read of it."""

    def __init__(self, file: Containers, memory: "_Replaced") -> None:
        self.name, self.tags, self.count = file.name, file.tags, file.count
        self._file, self._memory = file, memory

    def has(self, number: int) -> bool:
        return self._file.has(number)

    def read(self, number: int) -> bytes:
        return self._memory.read(self._file, number)


class _Replaced:
    """What edits have replaced lately. An edit, its undoing and its redoing are all compared with that."""

    def __init__(self) -> None:
        self._data: dict[tuple[Containers, int], bytes] = {}
        self._size = 0

    def read(self, file: Containers, number: int) -> bytes:
        if (data := self._data.get((file, number))) is None:
            if self._size > _MOST_RECALLED:
                self._data, self._size = {}, 0
            data = self._data[file, number] = file.read(number)
            self._size += len(data)
        return data


@dataclass(frozen=True)
class Revision:
    originals: Originals
    change: Change = field(default_factory=Change)
    _replaced: _Replaced = field(default_factory=_Replaced, compare=False, repr=False)

    def has(self, key: str) -> bool:
        change = self.change.files.get(key)
        return key in self.originals.files if change is None else not isinstance(change, Deleted)

    def keys(self) -> list[str]:
        return sorted(filter(self.has, {*self.originals.files, *self.change.files}))

    def containers(self, key: str) -> Containers:
        self._require(key)
        change = self.change.files.get(key)
        if isinstance(change, Created):
            return ContainerList(key, change.containers)
        original = self.originals.containers(key)
        return Overlay(original, change.containers) if isinstance(change, Patched) else original

    def changed(self, change: Change) -> "Revision":
        for key, file_change in change.files.items():
            if isinstance(file_change, Patched):
                self._require(key)
        total = self.change + change
        kept = {
            k: c for k, c in total.files.items() if not isinstance(c, Deleted) or k in self.originals.files
        }
        return Revision(self.originals, Change(kept, code_page=total.code_page), self._replaced)

    def next_number(self, key: str) -> int:
        """The first container number that the file has never used."""
        change = self.change.files.get(key)
        if isinstance(change, Created):
            return change.numbers_used
        touched = numbered(change) if change else ()
        return max(self.containers(key).count, max(touched, default=-1) + 1)

    def since(self, earlier: "Revision") -> Change:
        """The least change that turns another revision of the same files into this one."""
        mine, theirs = self.change, earlier.change
        keys = sorted(k for k in {*mine.files, *theirs.files} if mine.files.get(k) is not theirs.files.get(k))
        files = {key: change for key in keys if (change := self._file_since(earlier, key))}
        return Change(files, code_page=None if mine.code_page is theirs.code_page else mine.code_page)

    def _file_since(self, earlier: "Revision", key: str) -> FileChange | None:
        if not self.has(key):
            return Deleted() if earlier.has(key) else None
        if not earlier.has(key):
            new = self.containers(key)
            return Created([read_or_gap(new, number) for number in range(self.next_number(key))])
        new, old = self._to_compare(key), earlier._to_compare(key)
        changes = [each.change.files.get(key, Patched({})) for each in (self, earlier)]
        mine, theirs = map(numbered, changes)
        numbers = {*mine, *theirs}
        if any(isinstance(change, Created) for change in changes):
            numbers.update(range(max(old.count, new.count)))
        # Most of a long-edited file's patches are the very same in both.
        numbers -= {number for number, data in mine.items() if number in theirs and theirs[number] is data}
        patches = {number: read_or_gap(new, number) for number in sorted(numbers)}
        differing = {number: data for number, data in patches.items() if not holds(old, number, data)}
        return Patched(differing) if differing else None

    def _to_compare(self, key: str) -> Containers:
        change = self.change.files.get(key, Patched({}))
        if not isinstance(change, Patched):
            return self.containers(key)
        return Overlay(_Recalled(self.originals.containers(key), self._replaced), change.containers)

    def _require(self, key: str) -> None:
        if not self.has(key):
            raise FileError(Origin(key), "the game has no such file")
