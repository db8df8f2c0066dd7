"""Edits to music made of chunks: a bank's theme or a movie's soundtrack. Everything is counted from 0."""

from collections.abc import Callable

from core.authoring.editing.tables import reordered, unused_name
from core.formats.banks.layout import ORDER_LIMIT, SoundRecord, ThemeTable
from core.formats.banks.theme import Theme
from core.formats.errors import LimitError
from core.formats.text import CodePage
from core.game.draft import FileDraft

PutSound = Callable[[int, bytes], int]
"""Takes a sound's container and its new bytes, and gives the container that now holds them."""


class ThemeDraft:
    """Changes `table` as it goes. A `step` is a place in the order, and `base` what references count from."""

    def __init__(
        self, file: FileDraft, table: ThemeTable, base: int, code_page: CodePage, put_sound: PutSound
    ) -> None:
        self._file, self._table, self._base = file, table, base
        self._code_page, self._put_sound = code_page, put_sound
        self._chunks = [row.detached() for row in table.chunks]
        heard = Theme.read(table, base)
        self._order = [entry - 1 for entry in heard.order if 1 <= entry <= len(self._chunks)]
        self._loop = heard.loop_start
        self.dropped: list[int] = []
        self.warnings: list[str] = []

    def add_chunk(self, name: bytes, sound: bytes) -> None:
        """It is played last, if the order has room."""
        name = unused_name(name, self._chunks, self._code_page)
        self._chunks.append(SoundRecord.new(name=name, sound=self._file.add(sound) - self._base))
        self._table.chunks = self._chunks
        if len(self._order) < ORDER_LIMIT:
            self.insert_step(len(self._order), len(self._chunks) - 1)

    def duplicate_chunk(self, chunk: int) -> None:
        row = self._chunks[chunk]
        self.add_chunk(row.name, self._file.read(self._base + row.sound))

    def rename_chunk(self, chunk: int, name: bytes) -> None:
        self._chunks[chunk].name = name
        self._table.chunks = self._chunks

    def replace_chunk(self, chunk: int, sound: bytes) -> None:
        row = self._chunks[chunk]
        if (number := self._put_sound(self._base + row.sound, sound)) != self._base + row.sound:
            row.sound = number - self._base
            self._table.chunks = self._chunks

    def move_chunk(self, chunk: int, place: int) -> None:
        """The music stays the same."""
        self._keep_chunks(reordered(range(len(self._chunks)), chunk, place))

    def delete_chunk(self, chunk: int) -> None:
        self.dropped.append(self._base + self._chunks[chunk].sound)
        self._keep_chunks([each for each in range(len(self._chunks)) if each != chunk])

    def insert_step(self, step: int, chunk: int) -> None:
        if len(self._order) == ORDER_LIMIT:
            raise LimitError(f"the order is full; the limit is {ORDER_LIMIT} entries")
        self._loop += 0 < step <= self._loop
        self._order.insert(step, chunk)
        self._write_order()

    def move_step(self, step: int, place: int) -> None:
        """The loop keeps its place in the order."""
        self._order = reordered(self._order, step, place)
        self._write_order()

    def delete_step(self, step: int) -> None:
        self._loop -= step < self._loop
        del self._order[step]
        self._write_order()

    def loop_to(self, step: int) -> None:
        if not 0 <= step < min(len(self._chunks), len(self._order)):
            raise LimitError(
                f"the original cannot loop back to an entry beyond {len(self._chunks)}, the number of chunks"
            )
        self._loop = step
        self._write_order()

    def _keep_chunks(self, kept: list[int]) -> None:
        self._loop -= sum(chunk not in kept for chunk in self._order[: self._loop])
        self._order = [kept.index(chunk) for chunk in self._order if chunk in kept]
        self._table.chunks = self._chunks = [self._chunks[chunk] for chunk in kept]
        self._write_order()

    def _write_order(self) -> None:
        table, count = self._table, len(self._order)
        last = max(0, min(count, len(self._chunks)) - 1)
        if self._loop > last:
            self._loop = last
            self.warnings.append(f"The loop now goes back to entry {last + 1}, the latest that it can.")
        table.order = (*(chunk + 1 for chunk in self._order), *table.order[count:])
        table.order_length, table.loop_index = count, self._loop


ThemeEdit = Callable[[ThemeDraft], object]
