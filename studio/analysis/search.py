"""The Search dock: a name's references, and any text in scripts and subtitles."""

import functools
import itertools
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from core.analysis.index.search import MOST_HITS, Hit, Search, kinds_named, name_in
from core.analysis.renaming.rules import RENAMABLE
from core.formats.errors import LimitError
from studio.analysis.indexer import Knowledge
from studio.analysis.panel import Panel, Row, place_of
from studio.analysis.rename import RenameDialog
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Stepper, Steps, elsewhere
from studio.rows import offer
from studio.widgets import button, present

if TYPE_CHECKING:
    from studio.analysis.analysing import Analysing

_TYPING_MS = 150
_HEADINGS = {"text": "Other lines of script", "subtitle": "Subtitles"}


class SearchPanel(Panel):
    def __init__(self, analysing: "Analysing") -> None:
        self.field = QLineEdit(placeholderText="A name, or any text", clearButtonEnabled=True)
        self._rename = button("Rename…", self._choose_kind)
        self._rename.setEnabled(False)
        self._kinds: list[str] = []
        self._asked: object = None
        self._found: list[Row] = []
        self._is_cut = False
        super().__init__(analysing, self.field, self._rename)
        self._stepper = Stepper(self)
        pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        pause.timeout.connect(self.refresh)
        self.field.textChanged.connect(lambda: pause.start())

    def ask(self, text: str) -> None:
        self.field.setText(text or self.field.text())
        self.field.selectAll()

    def rows(self, known: Knowledge) -> list[Row]:
        typed = self.field.text()
        self._kinds = [
            each for each in kinds_named(known.names, name_in(known.names, typed)) if each in RENAMABLE
        ]
        self._rename.setEnabled(bool(self._kinds) and self.analysing.indexer.is_current)
        if self._asked != (known.names.game, typed):
            self._asked = known.names.game, typed
            self._stepper.abandon()
            self._stepper.add(self._finding(known.search, typed))
        if not typed:
            self.tree.advice = "Searches every script and subtitle."
        elif not self._stepper.busy:
            self.tree.advice = "Nothing has that name or text."
        if self._is_cut:
            self.summary.setText(f"Only the first {MOST_HITS} are listed.")
        return self._found

    def _finding(self, search: Search, typed: str) -> Steps:
        hits = yield from elsewhere(lambda: search.find(typed))
        self._found, self._is_cut = _by_use(hits), len(hits) == MOST_HITS
        yield None
        self.refresh()

    def _choose_kind(self) -> None:
        choices = {f"The {kind}": functools.partial(self._begin_renaming, kind) for kind in self._kinds}
        if len(choices) == 1:
            self._begin_renaming(self._kinds[0])
        else:
            offer(choices, self._rename, self._rename.rect().bottomLeft())

    def _begin_renaming(self, kind: str) -> None:
        if known := self.analysing.indexer.known:
            try:
                dialog = RenameDialog(
                    self.analysing.workspace, known.names, kind, name_in(known.names, self.field.text())
                )
            except LimitError as error:
                self.analysing.tell(sentence(f"Not renamed: {error}"))
                return
            dialog.accepted.connect(lambda: self.field.setText(dialog.field.text().strip()))
            present(dialog)


def _by_use(hits: list[Hit]) -> list[Row]:
    groups: dict[str, list[Hit]] = {}
    for hit in hits:
        groups.setdefault(_HEADINGS.get(hit.what, hit.what[0].upper() + hit.what[1:]), []).append(hit)
    return [
        Row(f"{use} ({len(group)})", None, _by_place(group), ink="accent") for use, group in groups.items()
    ]


def _by_place(hits: list[Hit]) -> tuple[Row, ...]:
    rows = []
    for place, group in itertools.groupby(hits, place_of):
        lines = tuple(Row(hit.text, hit) for hit in group)
        rows.append(Row(place, lines[0].hit, lines, ink="muted"))
    return tuple(rows)
