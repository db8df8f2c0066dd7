"""The outer form of every file: a header, a table of positions and numbered containers."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeVar

from core.formats.errors import FileError, Origin
from core.formats.header import VERSION_5_START, other_generation
from core.formats.layout import I32, U32, Blob, Record
from core.formats.source import ByteSource, Read

R = TypeVar("R", bound=Record)

STORE_VERSION = 0x0001_0000
DATA_TAGS = b"LPPALPPA"
SAVE_TAGS = b"ODTRTRFD"
_PAGE_SLOTS = 128
_ALIGNMENT = 64
_RECORD_HEAD = struct.Struct("<ii")


class StoreHeader(Record):
    SIZE = 1024
    version = U32(0x00, "Version of the outer form", default=STORE_VERSION)
    length = U32(0x04, "Length of the file in bytes")
    hole_bytes = I32(0x08, "Total bytes in holes")
    hole_count = I32(0x0C, "Number of holes")
    capacity = I32(0x10, "Slots in the position table")
    count = I32(0x14, "Number of containers, gaps included")
    freed_count = I32(0x18, "Number of freed container numbers")
    freed_first = I32(0x1C, "Most recently freed number")
    tags = Blob(0x20, 8, "Tells data files from saved games", DATA_TAGS)


class Containers(ABC):
    """Numbered containers under a name. Every format's reader takes one of these."""

    name: str
    count: int
    tags: bytes

    @abstractmethod
    def has(self, number: int) -> bool:
        """Whether the number is in range and not a gap."""

    @abstractmethod
    def read(self, number: int) -> bytes:
        """The container's data; a `FileError` if it is absent or damaged."""

    def origin(self, number: int) -> Origin:
        return Origin(self.name, number)

    def record(self, layout: type[R], number: int) -> R:
        return layout(self.read(number), 0, self.origin(number))

    def _require(self, number: int) -> None:
        if not 0 <= number < self.count:
            raise FileError(self.origin(number), f"there is no such container; the file has {self.count}")
        if not self.has(number):
            raise FileError(self.origin(number), "that container is a gap in the file")


class ContainerList(Containers):
    """Containers in memory; `None` is a gap."""

    def __init__(self, name: str, items: Sequence[bytes | None], tags: bytes = DATA_TAGS) -> None:
        self.name = name
        self.items = tuple(items)
        self.count = len(self.items)
        self.tags = tags

    def has(self, number: int) -> bool:
        return 0 <= number < self.count and self.items[number] is not None

    def read(self, number: int) -> bytes:
        self._require(number)
        return self.items[number] or b""


class ContainerFile(Containers):
    """A stored file, read container by container. A damaged container spoils only itself."""

    def __init__(self, source: ByteSource) -> None:
        self.source = source
        self.name = source.name
        self.header = StoreHeader(source.read(0, StoreHeader.SIZE), 0, Origin(self.name))
        self._check_form()
        self.count = self.header.count
        self.tags = self.header.tags
        self._positions = struct.unpack(f"<{self.count}I", source.read(StoreHeader.SIZE, 4 * self.count))
        self._freed = self._freed_numbers()

    @property
    def length_fault(self) -> str | None:
        """Why the original would refuse the file's length, if it would."""
        stated, real = self.header.length, self.source.size
        if stated == real:
            return None
        fault = "is cut short" if real < stated else "has extra bytes at its end"
        return f"it {fault}: it has {real:,} bytes and its header says {stated:,}"

    def has(self, number: int) -> bool:
        in_range = 0 <= number < self.count
        return in_range and self._positions[number] > StoreHeader.SIZE and number not in self._freed

    def length(self, number: int) -> int:
        """The length of the container's data, without reading it."""
        self._require(number)
        return self._stated_length(number, self.source.read)

    def read(self, number: int) -> bytes:
        self._require(number)
        with self.source.opened() as read:
            return read(self._positions[number] + _RECORD_HEAD.size, self._stated_length(number, read))

    def rewritten(self, changes: Mapping[int, bytes | None]) -> bytes:
        """The file with some containers replaced, added or made gaps. Unchanged, it is the same bytes."""
        numbers = range(max([self.count, *(number + 1 for number in changes)]))
        if all(data == self._read_or_gap(number) for number, data in changes.items()):
            return self.source.read(0, self.source.size)
        items = [changes[number] if number in changes else self._read_or_gap(number) for number in numbers]
        return write_containers(items, header=self.header)

    def overwritten(self, changes: Mapping[int, bytes]) -> bytes:
        """As `rewritten`, but if no container changes its length, no other byte of the file is touched."""
        if any(len(data) != self.length(number) for number, data in changes.items()):
            return self.rewritten(changes)
        whole = bytearray(self.source.read(0, self.source.size))
        for number, data in changes.items():
            start = self._positions[number] + _RECORD_HEAD.size
            whole[start : start + len(data)] = data
        return bytes(whole)

    def _stated_length(self, number: int, read: Read) -> int:
        position = self._positions[number]
        head = read(position, _RECORD_HEAD.size)
        if len(head) < _RECORD_HEAD.size:
            raise self._damage(number, "it starts past the end of the file")
        stored_number, length = _RECORD_HEAD.unpack(head)
        if stored_number != number:
            raise self._damage(number, f"it is damaged: its record carries the number {stored_number}")
        if not 0 <= length <= self.source.size - position - _RECORD_HEAD.size:
            raise self._damage(number, f"its {length:,} bytes do not fit in the file")
        return int(length)

    def _read_or_gap(self, number: int) -> bytes | None:
        return self.read(number) if self.has(number) else None

    def _damage(self, number: int, cause: str) -> FileError:
        fault = self.length_fault
        return FileError(self.origin(number), f"{cause} ({fault})" if fault else cause)

    def _check_form(self) -> None:
        size, start = self.source.size, bytes(self.header.data[:8])
        cause = None
        if size == 0:
            cause = "it is empty"
        elif start == struct.pack(">II", STORE_VERSION, size & 0xFFFF_FFFF):
            cause = "it is a big-endian (unconverted Macintosh) file, which the Windows engine cannot read"
        elif start[:4] != struct.pack("<I", STORE_VERSION):
            cause = self._later_generation() or "it is not a DreamFactory file"
        elif size < StoreHeader.SIZE + 4:
            cause = f"it is cut short: {size} bytes are less than a DreamFactory header"
        elif not 0 <= self.header.count <= (size - StoreHeader.SIZE) // 4:
            cause = f"it is damaged or cut short: {self.header.count} containers cannot fit in {size:,} bytes"
        if cause:
            raise FileError(Origin(self.name), cause)

    def _later_generation(self) -> str | None:
        position = int.from_bytes(self.source.read(StoreHeader.SIZE, 4), "little")
        start = self.source.read(position + _RECORD_HEAD.size, 8) if position > StoreHeader.SIZE else b""
        return other_generation(start) if start.startswith(VERSION_5_START) else None

    def _freed_numbers(self) -> frozenset[int]:
        # The slot of a freed number holds the next one, which in a large file can look like a position.
        freed: set[int] = set()
        number = self.header.freed_first
        while len(freed) < self.header.freed_count and 0 <= number < self.count and number not in freed:
            freed.add(number)
            number = self._positions[number]
        return frozenset(freed)


def write_containers(items: Sequence[bytes | None], *, header: StoreHeader | None = None) -> bytes:
    """Lay out a file as the original does. `header` gives the tags and spare bytes to keep."""
    capacity = max(_PAGE_SLOTS, -(-len(items) // _PAGE_SLOTS) * _PAGE_SLOTS)
    positions = [0] * capacity
    records = []
    end = StoreHeader.SIZE + 4 * capacity
    for number, data in enumerate(items):
        if data is not None:
            record = _RECORD_HEAD.pack(number, len(data)) + data
            records.append(record + bytes(-len(record) % _ALIGNMENT))
            positions[number] = end
            end += len(records[-1])
    head = header.editable() if header else StoreHeader.new()
    head.length, head.capacity, head.count = end, capacity, len(items)
    head.hole_bytes = head.hole_count = head.freed_count = head.freed_first = 0
    if not any(head.tags):
        head.tags = DATA_TAGS
    return b"".join([head.data, struct.pack(f"<{capacity}I", *positions), *records])
