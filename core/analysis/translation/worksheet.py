"""A translation's file while it is being worked on. Each edit is written at once."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from core.analysis.translation.rows import Row
from core.analysis.translation.table_files import read_rows, write_rows
from core.analysis.translation.translating import Translator
from core.formats.errors import FileError
from core.formats.source import read_file


class _Step(NamedTuple):
    """New texts for some columns of a row. Without `cells`, the row goes."""

    name: str
    id: str
    cells: dict[str, Any] | None


class Worksheet:
    """What another program saves in the file meanwhile is taken in, and never overwritten."""

    def __init__(self, translator: Translator, path: Path) -> None:
        self.translator, self.path = translator, path
        self.rows: list[Row] = []
        self.unsaved: list[_Step] = []
        self.last_edited = ""
        """The id of the row."""
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._seen: bytes | None = None
        if not self.reload():
            self.rows = translator.table()
            self.save()

    def reload(self) -> bool:
        """Whether the file had changed."""
        data = read_file(self.path) if self.path.is_file() else b""
        if not data or data == self._seen:
            return False
        self.rows, self._seen = self.translator.table(read_rows(self.path)), data
        for step in self.unsaved:
            self._set(step)
        return True

    @property
    def media_folder(self) -> Path:
        """For the pictures and voices of this translation."""
        return self.path.with_name(f"{self.path.stem}-media")

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    def edit(self, id: str, column: str, text: str) -> None:
        """An id that is not there yet adds a row. Entering a translation clears its review."""
        cells = {"comment": text} if column == "comment" else {"translation": text, "review": ""}
        self._undone.clear()
        self._take(_Step(column.title(), id, cells), self._done)

    def undo(self) -> None:
        if self._done:
            self._take(self._done.pop(), self._undone)

    def redo(self) -> None:
        if self._undone:
            self._take(self._undone.pop(), self._done)

    def save(self) -> None:
        self.reload()
        write_rows(self.path, self.rows)
        self._seen = read_file(self.path)
        self.unsaved.clear()

    def _take(self, step: _Step, inverses: list[_Step]) -> None:
        """After a `FileError` the step is kept for the next save."""
        # First, so that the way back leads to what another program has put in the cell.
        with suppress(FileError):
            self.reload()
        inverses.append(self._set(step))
        self.unsaved.append(step)
        self.last_edited = step.id
        self.save()

    def _set(self, step: _Step) -> _Step:
        """Gives the step that takes it back."""
        old = next((row for row in self.rows if row.id == step.id), None)
        if step.cells is None:
            self.rows = [row for row in self.rows if row is not old]
        elif old is None:
            self.rows = self.translator.table([*self.rows, Row(step.id, **step.cells)])
        else:
            self.rows = [replace(row, **step.cells) if row is old else row for row in self.rows]
        names = step.cells or ("translation", "comment", "review")
        return step._replace(cells={name: getattr(old, name) for name in names} if old else None)
