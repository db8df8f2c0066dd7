"""Record layouts, declared once.

A `Record` subclass lists its fields as class attributes. An instance is a view over a container's bytes:
reading a field unpacks it, and assigning one (over a `bytearray`) touches no other byte.
"""

import functools
import struct
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, IntFlag
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from core.formats.errors import NOWHERE, FileError, LimitError, Origin
from core.formats.geometry import Rect, Xyz

T = TypeVar("T")
R = TypeVar("R", bound="Record")


class Field(Generic[T]):
    """A typed range of bytes. `default` is what a new record holds, where that is not zero."""

    name: str

    def __init__(self, offset: int, size: int, help: str, default: T | None = None) -> None:
        self.offset = offset
        self.size = size
        self.help = help
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: "Record", owner: type) -> T: ...
    def __get__(self, record: "Record | None", owner: type) -> Self | T:
        if record is None:
            return self
        try:
            return self.unpack(record, record.base + self.offset)
        except (struct.error, IndexError):
            cause = f"it ends after {len(record.data)} bytes, before the field '{self.name}'"
            raise FileError(record.origin, cause) from None

    def __set__(self, record: "Record", value: T) -> None:
        if not isinstance(record.data, bytearray):
            raise TypeError("this record is read-only; assign to its editable() copy")
        packed = self.pack(value)
        start = record.base + self.offset
        record.data.extend(bytes(max(0, start - len(record.data))))
        record.data[start : start + len(packed)] = packed

    def unpack(self, record: "Record", at: int) -> T:
        raise NotImplementedError

    def pack(self, value: T) -> bytes:
        raise NotImplementedError


class Integer(Field[int]):
    """`limits` bind writers only: a reader takes what is there. `meanings` names the values or the bits."""

    CODE: ClassVar[struct.Struct]
    RANGE: ClassVar[tuple[int, int]]

    def __init__(
        self,
        offset: int,
        help: str,
        *,
        limits: tuple[int, int] | None = None,
        default: int | None = None,
        meanings: type[IntEnum] | type[IntFlag] | None = None,
    ) -> None:
        super().__init__(offset, self.CODE.size, help, default)
        self.meanings = meanings
        self.limits = limits or self.RANGE

    def unpack(self, record: "Record", at: int) -> int:
        value: int = self.CODE.unpack_from(record.data, at)[0]
        return value

    def pack(self, value: int) -> bytes:
        low, high = self.limits
        if not low <= value <= high:
            raise LimitError(f"{self.name} must be from {low} to {high}, not {value}")
        return self.CODE.pack(value)


class U8(Integer):
    CODE = struct.Struct("B")
    RANGE = (0, 0xFF)


class I16(Integer):
    CODE = struct.Struct("<h")
    RANGE = (-0x8000, 0x7FFF)


class U16(Integer):
    CODE = struct.Struct("<H")
    RANGE = (0, 0xFFFF)


class I32(Integer):
    CODE = struct.Struct("<i")
    RANGE = (-0x8000_0000, 0x7FFF_FFFF)


class U32(Integer):
    CODE = struct.Struct("<I")
    RANGE = (0, 0xFFFF_FFFF)


class Ref(I32):
    """The number of another container of the same file."""


class Packed(Field[T]):
    """Several numbers that make one value."""

    def __init__(self, offset: int, code: str, help: str, default: T | None = None) -> None:
        self.code = struct.Struct(code)
        super().__init__(offset, self.code.size, help, default)

    def pack_numbers(self, numbers: Sequence[float]) -> bytes:
        try:
            return self.code.pack(*numbers)
        except struct.error as error:
            raise LimitError(f"{self.name} cannot hold {tuple(numbers)}: {error}") from None


class Numbers(Packed[tuple[Any, ...]]):
    """A fixed run of numbers in `struct` notation, such as `<33h` or `>3d`."""

    def unpack(self, record: "Record", at: int) -> tuple[Any, ...]:
        return self.code.unpack_from(record.data, at)

    def pack(self, value: tuple[Any, ...]) -> bytes:
        return self.pack_numbers(value)


class Real(Packed[float]):
    """A big-endian double, as the authoring tool left it."""

    def __init__(self, offset: int, help: str, default: float | None = None) -> None:
        super().__init__(offset, ">d", help, default)

    def unpack(self, record: "Record", at: int) -> float:
        return float(self.code.unpack_from(record.data, at)[0])

    def pack(self, value: float) -> bytes:
        return self.pack_numbers([value])


class RectField(Packed[Rect]):
    def __init__(self, offset: int, help: str) -> None:
        super().__init__(offset, "<4h", help)

    def unpack(self, record: "Record", at: int) -> Rect:
        return Rect(*self.code.unpack_from(record.data, at))

    def pack(self, value: Rect) -> bytes:
        return self.pack_numbers(value)


class XyzField(Packed[Xyz]):
    def __init__(self, offset: int, help: str) -> None:
        super().__init__(offset, "<3h", help)

    def unpack(self, record: "Record", at: int) -> Xyz:
        return Xyz(*self.code.unpack_from(record.data, at))

    def pack(self, value: Xyz) -> bytes:
        return self.pack_numbers(value)


class Text(Field[bytes]):
    """A length byte and text in `size` bytes. Like the original, a reader trusts the length byte."""

    def unpack(self, record: "Record", at: int) -> bytes:
        end = at + 1 + record.data[at]
        if end > len(record.data):
            raise IndexError
        return bytes(record.data[at + 1 : end])

    def pack(self, value: bytes) -> bytes:
        if len(value) >= self.size:
            raise LimitError(f"{self.name} is {len(value)} bytes long; the limit is {self.size - 1}")
        return bytes([len(value)]) + value.ljust(self.size - 1, b"\0")


class Blob(Field[bytes]):
    def unpack(self, record: "Record", at: int) -> bytes:
        if at + self.size > len(record.data):
            raise IndexError
        return bytes(record.data[at : at + self.size])

    def pack(self, value: bytes) -> bytes:
        if len(value) != self.size:
            raise LimitError(f"{self.name} must be {self.size} bytes, not {len(value)}")
        return value


class Rows(Field[Sequence[R]]):
    """Records back to back: as many as the field `count` says, or a fixed number.

    Assigning to counted rows replaces everything from their start on, and sets the count.
    """

    def __init__(self, offset: int, row: type[R], count: Integer | int, help: str) -> None:
        super().__init__(offset, count * row.SIZE if isinstance(count, int) else 0, help)
        self.row = row
        self.count = count

    def unpack(self, record: "Record", at: int) -> Sequence[R]:
        count = self.count if isinstance(self.count, int) else self.count.__get__(record, Record)
        return self.row.array(record.data, count, at, record.origin)

    def pack(self, value: Sequence[R]) -> bytes:
        if isinstance(self.count, int) and len(value) != self.count:
            raise LimitError(f"{self.name} must have {self.count} entries, not {len(value)}")
        return joined(value)

    def __set__(self, record: "Record", value: Sequence[R]) -> None:
        if not isinstance(self.count, int):
            self.count.__set__(record, len(value))
        super().__set__(record, value)
        if not isinstance(self.count, int) and isinstance(record.data, bytearray):
            del record.data[record.base + self.offset + len(value) * self.row.SIZE :]


class Record:
    """A view over `data` from `base` on. `SIZE` is the fixed part, without counted rows."""

    SIZE: ClassVar[int]

    def __init__(self, data: bytes | bytearray, base: int = 0, origin: Origin = NOWHERE) -> None:
        self.data = data
        self.base = base
        self.origin = origin

    @classmethod
    @functools.cache
    def fields(cls) -> Sequence[Field[Any]]:
        found = {f.name: f for c in reversed(cls.__mro__) for f in vars(c).values() if isinstance(f, Field)}
        return tuple(sorted(found.values(), key=lambda field: field.offset))

    @classmethod
    def new(cls, **values: object) -> Self:
        """An editable record of zeros, the declared defaults and the given values."""
        record = cls(bytearray(cls.SIZE))
        for field in cls.fields():
            value = values.pop(field.name, field.default)
            if value is not None:
                field.__set__(record, value)
        if values:
            raise TypeError(f"{cls.__name__} has no field {', '.join(values)}")
        return record

    @classmethod
    def array(
        cls, data: bytes | bytearray, count: int, base: int = 0, origin: Origin = NOWHERE
    ) -> list[Self]:
        # The last row need only begin inside the container: shipped files cut a closing name short.
        if count < 0 or (count and base + (count - 1) * cls.SIZE >= len(data)):
            cause = f"it claims {count} entries of {cls.SIZE} bytes but has only {len(data)} bytes"
            raise FileError(origin, cause)
        return [cls(data, base + index * cls.SIZE, origin) for index in range(count)]

    def editable(self) -> Self:
        """The same view over a private copy of the whole container; `bytes(copy.data)` is the result."""
        return type(self)(bytearray(self.data), self.base, self.origin)

    def detached(self) -> Self:
        """An editable copy of this row alone."""
        return type(self)(bytearray(self.own_bytes()))

    def own_bytes(self) -> bytes:
        """The fixed part of this record alone, unknown bytes included."""
        return bytes(self.data[self.base : self.base + self.SIZE]).ljust(self.SIZE, b"\0")

    def spans(self, prefix: str = "") -> Iterator[tuple[str, int, Field[Any]]]:
        """Label, position in the container and field of every value, rows included."""
        for field in self.fields():
            if isinstance(field, Rows):
                for index, row in enumerate(field.__get__(self, Record)):
                    yield from row.spans(f"{prefix}{field.name}[{index}].")
            else:
                yield prefix + field.name, self.base + field.offset, field


def joined(rows: Iterable[Record]) -> bytes:
    return b"".join(row.own_bytes() for row in rows)
