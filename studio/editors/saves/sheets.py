"""A save's values as tabs of tables, and its differences from another."""

import functools

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QTabWidget

from core.analysis.saves.document import SaveDocument
from core.analysis.saves.fields import Section, differences
from core.analysis.saves.tables import difference_table, section_table
from core.debug.inspection.cells import Cell, Row
from core.debug.values import literal
from studio.inspector.table import StateTable
from studio.rows import Choices

_TITLES = {
    Section.GLOBAL: "Globals",
    Section.PROP: "Props",
    Section.ACTOR: "Actors",
    Section.PLACE: "Place",
    Section.FILE: "Open files",
    Section.SOUND: "Sounds",
    Section.LOOP: "Loops",
    Section.CRICKET: "Crickets",
    Section.WALK: "Walks",
}
_MOST_CHOICES = 60


class Sheets(QTabWidget):
    typed = Signal(str, str)
    """A field's name, and what was typed or chosen for it."""
    copied = Signal(list)
    """The names of the fields to take from the other save."""

    def __init__(self) -> None:
        super().__init__(documentMode=True)
        self.tables = {section: StateTable() for section in _TITLES}
        for section, table in self.tables.items():
            table.edited.connect(
                lambda row, column, text: self.typed.emit(row.cells[column].expression, text)
            )
            table.choices = self._names_for
            self.addTab(table, _TITLES[section])
        self.differences = StateTable("Choose Compare, above, to see how another save differs.")
        self.differences.choices = self._ways_to_copy
        self.differences.doubleClicked.connect(self._copy_current)
        QShortcut(
            Qt.Key.Key_Return, self.differences, self._copy_current, context=Qt.ShortcutContext.WidgetShortcut
        )
        self.addTab(self.differences, "Differences")
        self._differing: list[str] = []

    @property
    def section(self) -> Section | None:
        """That of the tab in front."""
        return next((each for each, table in self.tables.items() if table is self.currentWidget()), None)

    def show_save(self, save: SaveDocument, written: SaveDocument, other: SaveDocument | None) -> None:
        """Values that differ from those last written are marked."""
        self._save = save
        for section, table in self.tables.items():
            table.show_table(section_table(section, save.fields, written.fields, save.page))
        if other:
            found = differences(save.saved, other.saved, save.page)
            self._differing = [each.name for each in found]
            self.differences.advice = "The two do not differ."
            self.differences.show_table(difference_table(found, other.name, save.page))

    def search(self, words: str) -> None:
        for table in (*self.tables.values(), self.differences):
            table.search(words)

    def _names_for(self, row: Row, cell: Cell) -> Choices:
        save, field = self._save, self._save.fields.get(cell.expression.lower())
        if field is None or field.put is None:
            return {}
        if isinstance(field.value, bool):
            texts = {word: word for word in ("true", "false")}
        else:
            names = save.names.choices(save.saved, field) if save.names else []
            # With no better list, what the other rows hold: the owners in use, say.
            alike = (
                f.value
                for f in save.fields.values()
                if (f.section, f.column) == (field.section, field.column)
            )
            if not names and field.column == "owner":
                names = sorted({value for value in alike if isinstance(value, bytes)})
            texts = {save.page.decode(name): literal(name, save.page) for name in names[:_MOST_CHOICES]}
        return {text: functools.partial(self.typed.emit, field.name, typed) for text, typed in texts.items()}

    def _ways_to_copy(self, row: Row, cell: Cell) -> Choices:
        globals_ = [name for name in self._differing if "." not in name]
        return {
            "Take the Other Value": lambda: self.copied.emit([row.key]),
            "Take All the Other's Globals": lambda: self.copied.emit(globals_),
        }

    def _copy_current(self) -> None:
        if current := self.differences.current:
            self.copied.emit([current[0].key])
