"""The Problems dock: what `dfstudio check` finds, kept up to date."""

import functools
import itertools
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from core.analysis.checks.checking import added, gap_in
from core.analysis.checks.findings import Finding
from core.analysis.checks.silencing import read_silences, silence, unsilenced
from core.analysis.index.search import Hit
from core.formats.errors import FileError
from studio.analysis.indexer import Knowledge
from studio.analysis.panel import Panel, Row
from studio.editors.common.messages import sentence

if TYPE_CHECKING:
    from studio.analysis.analysing import Analysing

_MOST_ROWS = 500


class ProblemsPanel(Panel):
    def __init__(self, analysing: "Analysing") -> None:
        self.only_added = QCheckBox("Only from changes")
        self.only_added.setToolTip("Leave out what the game has without mods and edits")
        self.with_silenced = QCheckBox("Silenced too")
        super().__init__(analysing, self.only_added, self.with_silenced)
        self._has_chosen = False
        self._listed: tuple[list[Finding], set[Finding], list[Row]] = [], set(), []
        self.only_added.clicked.connect(self._choose)
        self.with_silenced.clicked.connect(lambda: self.refresh())

    def rows(self, known: Knowledge) -> list[Row]:
        game, notes = known.names.game, []
        if not self._has_chosen:
            self.only_added.setChecked(game.sources is None and bool(game.since(game.at(0))))
        found = added(known.findings, known.inherited) if self.only_added.isChecked() else known.findings
        try:
            loud = unsilenced(found, read_silences(game))
        except FileError as error:
            loud, notes = found, [sentence(error)]
        shown = found if self.with_silenced.isChecked() else loud
        notes += [f"{len(found) - len(loud)} silenced."] if len(loud) < len(found) else []
        notes += [f"The first {_MOST_ROWS} of {len(shown)} are listed."] if len(shown) > _MOST_ROWS else []
        if gap := gap_in(known.names):
            notes.append(f"Names are not checked across files, because {gap}.")
        self.summary.setText(" ".join(notes))
        self.tree.advice = "No problems found."
        listed, heard = shown[:_MOST_ROWS], set(loud)
        if (listed, heard) != self._listed[:2]:
            files = itertools.groupby(listed, lambda each: each.file)
            rows = [
                Row(key, None, tuple(self._row(f, f in heard) for f in group), ink="muted")
                for key, group in files
            ]
            self._listed = listed, heard, rows
        return self._listed[2]

    def _choose(self) -> None:
        self._has_chosen = True
        self.refresh()

    def _row(self, finding: Finding, is_loud: bool) -> Row:
        place = f"{finding.handler}, line {finding.line}: ".lstrip(", ") if finding.line else ""
        hit = Hit(finding.file, finding.container, finding.line, "", finding.handler)
        choices = {f"Silence {finding.code.value} Here": functools.partial(self._silence, finding)}
        symbol = ("alert-outline", "warning") if is_loud else ("bell-off-outline", "muted")
        text = f"{place}{finding.message} [{finding.code.value}]"
        return Row(text, hit, (), symbol, None, lambda: choices if is_loud else {})

    def _silence(self, finding: Finding) -> None:
        try:
            silence(self.analysing.workspace.project.game, finding)
        except FileError as error:
            self.analysing.tell(sentence(error))
        self.refresh()
