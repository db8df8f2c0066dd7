"""The properties of what is selected, made from the layout tables with their limits and help."""

import functools
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFormLayout, QFrame, QScrollArea, QVBoxLayout, QWidget

from core.edit.change import Change
from core.formats.errors import LimitError
from core.formats.layout import Field, Integer, Record, Text
from core.game.draft import set_field
from core.game.game import Game
from studio.editors.common.editor import Editor
from studio.editors.common.inputs import Input, input_for, spoken
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Steps
from studio.widgets import button, label, literal

Setter = Callable[[Game, Any], Change]


@dataclass(frozen=True)
class Property:
    """Without `edit` it is only shown. A value that no layout holds can have a field made for it."""

    field: Field[Any]
    value: Any
    edit: Setter | None = None
    label: str = ""
    choices: Sequence[tuple[Any, str]] | None = None
    """Values with their words, to choose from instead of typing."""

    @property
    def title(self) -> str:
        return self.label or spoken(self.field.name)


@dataclass(frozen=True)
class Command:
    text: str
    icon: str
    run: Callable[[], object]


@dataclass(frozen=True)
class Note:
    text: str


Row = Property | Command | Note | str
"""A string is a heading."""


def record_properties(key: str, number: int, record: Record, *names: str, **edits: Setter) -> list[Property]:
    """The named fields of a record in container `number`. `edits` are for those that need checks."""

    def plain(name: str) -> Setter:
        return lambda game, value: set_field(game, key, number, type(record), record.base, name, value)

    return [
        Property(getattr(type(record), name), getattr(record, name), edits.get(name) or plain(name))
        for name in names
    ]


class PropertyForm(QScrollArea):
    """Applies each change through its editor. The help of the field that has the focus stands below."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(190)
        self.inputs: dict[str, Input] = {}
        """By their labels."""
        self._editor = editor
        self._rows: Sequence[Row] = ()
        self._widgets: list[QWidget] = []
        self._subject: Hashable = None
        self._wanted: tuple[Hashable, Sequence[Row]] = None, ()
        self._build_key: list[object] = []
        self._help = label()
        # Pages come and go inside this, since Qt would style all the widgets of one that changed its parent.
        self.setWidget(holder := QWidget())
        self._pages = QVBoxLayout(holder)
        self._pages.setContentsMargins(6, 0, 2, 4)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._show_help)

    def show_rows(self, subject: Hashable, rows: Sequence[Row]) -> None:
        """Call it on every refresh: the same rows keep their widgets, and so the focus.

        `subject` tells one selected thing from another, so that only changes to one field of one merge.
        """
        self._wanted = subject, rows
        if self._wanted_key == self._build_key:
            self._show_values()
        else:
            self._editor.soon(self._building())

    @property
    def _wanted_key(self) -> list[object]:
        return [self._editor.game.code_page, *map(_looks, self._wanted[1])]

    def _show_values(self) -> None:
        self._subject, self._rows = self._wanted
        for row, widget in zip(self._rows, self._widgets, strict=True):
            if isinstance(row, Property) and isinstance(widget, Input):
                widget.blockSignals(True)
                widget.show_value(row.value)
                widget.blockSignals(False)

    def _building(self) -> Steps:
        """A row at a time and out of sight, since styling a whole form can take 50 ms."""
        if (key := self._wanted_key) == self._build_key:
            return
        page, form, widgets = QWidget(self.widget()), QFormLayout(), []
        page.hide()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(form)
        for index, row in enumerate(self._wanted[1]):
            widgets.append(self._add(form, index, row))
            if isinstance(row, Property):
                widgets[-1].sizeHint()
                yield None
        if key != self._wanted_key:
            page.deleteLater()
            return
        self._put_away()
        self._build_key, self._widgets, self._help = key, widgets, label(role="muted", wrap=True)
        self._show_values()
        rows = zip(self._rows, widgets, strict=True)
        self.inputs = {r.title: w for r, w in rows if isinstance(r, Property) and isinstance(w, Input)}
        column.addSpacing(6)
        column.addWidget(self._help)
        column.addStretch()
        self._pages.addWidget(page)
        page.show()
        self.verticalScrollBar().setValue(0)

    def _put_away(self) -> None:
        for widget in self._widgets:
            widget.blockSignals(True)
        # Qt would pass the focus to any text field, which would then take Undo for itself.
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            self._editor.setFocus()
        # Not at once: the change that led here may have come from one of its fields.
        if (item := self._pages.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()

    def _add(self, form: QFormLayout, index: int, row: Row) -> QWidget:
        if not isinstance(row, Property):
            if isinstance(row, str):
                plain: QWidget = label(row, "heading", wrap=True)
                plain.setContentsMargins(0, 8, 0, 2)
            elif isinstance(row, Note):
                plain = label(row.text, "muted", wrap=True)
            else:
                plain = button(literal(row.text), functools.partial(self._run, index), row.icon)
                plain.setProperty("role", "row")
            form.addRow(plain)
            return plain
        code_page = self._editor.game.code_page
        widget = input_for(row.field, code_page, row.choices) if row.edit else Input(row.field, code_page)
        widget.setToolTip(_help(row.field))
        widget.edited.connect(functools.partial(self._commit, index))
        if widget.sizeHint().height() > 2.5 * self.fontMetrics().height():
            form.addRow(label(row.title))
            form.addRow(widget)
        else:
            form.addRow(label(row.title), widget)
        return widget

    def _run(self, index: int) -> None:
        if isinstance(row := self._rows[index], Command):
            row.run()

    def _commit(self, index: int) -> None:
        row, widget = self._rows[index], self._widgets[index]
        if isinstance(row, Property) and isinstance(widget, Input) and (edit := row.edit):
            steps = isinstance(row.value, int | tuple) and row.choices is None
            merge_key = (self._subject, index) if steps else None
            try:
                value = widget.value()
            except LimitError as error:
                self._editor.context.messages.tell(sentence(f"Not changed: {error}"))
                self.show_rows(*self._wanted)
            else:
                self._editor.apply_in_steps(f"Change {row.title}", lambda game: edit(game, value), merge_key)

    def _show_help(self, _: QWidget | None, focus: QWidget | None) -> None:
        owner = focus.parent() if focus and self.isAncestorOf(focus) else None
        self._help.setText(_help(owner.field) if isinstance(owner, Input) else "")


def _looks(row: Row) -> object:
    if isinstance(row, Property):
        return row.title, type(row.field), _help(row.field), row.edit is None, row.choices
    return (row.text, row.icon) if isinstance(row, Command) else row


def _help(field: Field[Any]) -> str:
    if isinstance(field, Text):
        return f"{field.help}. At most {field.size - 1} bytes."
    if isinstance(field, Integer) and field.limits != field.RANGE and field.meanings is None:
        return "{}. From {:,} to {:,}.".format(field.help, *field.limits)
    return f"{field.help}."
