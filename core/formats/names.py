"""Tables whose rows are looked up by name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeVar, overload

NAME_LIMIT = 15


class Named(Protocol):
    # Bytes. A type checker does not apply a record's field descriptors when it matches a protocol.
    @property
    def name(self) -> Any: ...


N = TypeVar("N", bound=Named, covariant=True)


class Table(Sequence[N]):
    """Rows in file order. The first row of a name answers to it, and only A-Z are folded."""

    def __init__(self, rows: Iterable[N] = (), *, empty_name_matches: bool = True) -> None:
        self._rows = tuple(rows)
        self._empty_name_matches = empty_name_matches

    @overload
    def __getitem__(self, index: int) -> N: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[N]: ...
    def __getitem__(self, index: int | slice) -> N | Sequence[N]:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[N]:
        return iter(self._rows)

    def position(self, name: bytes) -> int | None:
        """The index, from 0, of the row that answers to the name."""
        return self._positions.get(name.lower()) if name or self._empty_name_matches else None

    def find(self, name: bytes) -> N | None:
        position = self.position(name)
        return None if position is None else self._rows[position]

    @cached_property
    def _positions(self) -> dict[bytes, int]:
        return {row.name.lower(): index for index, row in reversed(list(enumerate(self._rows)))}


def base_name(file: str) -> str:
    """The last part of a host path or a game path."""
    return file.replace("\\", "/").replace(":", "/").rpartition("/")[2]
