"""The tab that finds and replaces text in all the game's scripts."""

import re
from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit

from core.authoring.project.project import Edited
from core.debug.source.search import Match, find_matches, replace_matches, search_pattern
from core.formats.errors import FileError
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.scripts.finder import ScriptFinder
from studio.rows import Line, RowList
from studio.widgets import button, label

_MOST_SHOWN = 2000
_ADVICE = "Type what to find, and press Enter."


class ScriptSearch(Editor):
    HINT = "Double-click a line to open it. Untick the lines that should stay as they are."

    def __init__(self, scripts: ScriptFinder) -> None:
        super().__init__(scripts.workspace, "")
        self._scripts = scripts
        self._pattern: re.Pattern[str] | None = None
        self._search: Future[list[Match]] | None = None
        self._matches: list[Match] = []
        self.wanted = QLineEdit(placeholderText="Find in all scripts")
        self.wanted.returnPressed.connect(self.refresh)
        self.new = QLineEdit(placeholderText="Replace with")
        self.whole_words = QCheckBox("Whole words")
        self.whole_words.toggled.connect(self.refresh)
        self.count = label(role="muted")
        self.list = RowList(("Script", "Line", "Text"), _ADVICE, wide=2)
        self.list.itemActivated.connect(self._open)
        self._replace = button("Replace", self._replace_ticked)
        grid = QGridLayout(self)
        grid.setContentsMargins(4, 6, 4, 0)
        rows = (
            (self.wanted, button("Find", self.refresh), self.whole_words),
            (self.new, self._replace, self.count),
        )
        for row, parts in enumerate(rows):
            for column, part in enumerate(parts):
                grid.addWidget(part, row, column)
        grid.addWidget(self.list, 2, 0, 1, 3)
        self.setFocusProxy(self.wanted)

    def title(self) -> str:
        return "Find in Scripts"

    def concerns(self, edited: Edited) -> bool:
        return bool(edited.change)

    def release(self) -> None:
        self._search = None

    def refresh(self) -> None:
        wanted, catalogue = self.wanted.text(), self._scripts.catalogue
        self._search = None
        self._show([], "Searching…" if wanted else _ADVICE)
        if wanted:
            self._pattern = pattern = search_pattern(wanted, whole_words=self.whole_words.isChecked())
            self._search = self.context.background.run(
                lambda: list(find_matches(catalogue, pattern)), self._take
            )

    def _take(self, search: Future[list[Match]]) -> None:
        if search is self._search:
            try:
                self._show(search.result(), "No script has that.")
            except FileError as error:
                self._show([], sentence(error))

    def _show(self, matches: list[Match], advice: str) -> None:
        self._matches, self.list.advice, name = matches, advice, self.game.file_name
        self.list.show_lines([])
        self.list.show_lines(
            [
                Line(
                    (f"{m.script.title}, {name(m.script.id.file)}", str(m.line), m.text.strip()),
                    m,
                    checked=True,
                )
                for m in matches[:_MOST_SHOWN]
            ]
        )
        unseen = f", the first {_MOST_SHOWN:,} shown" if len(matches) > _MOST_SHOWN else ""
        self.count.setText(f"{len(matches):,} found{unseen}" if matches else "")
        self._replace.setEnabled(bool(matches))

    def _open(self) -> None:
        self._scripts.show(self.list.subject.script.id, self.list.subject.line)

    def _replace_ticked(self) -> None:
        items = map(self.list.topLevelItem, range(len(self._matches)))
        ticked = [
            match
            for match, item in zip(self._matches, items, strict=True)
            if item is None or item.checkState(0) == Qt.CheckState.Checked
        ]
        pattern, new = self._pattern, self.new.text()
        if pattern and all(page.editor.flush() for page in self._scripts.workspace.pages):
            self.apply("Replace in Scripts", lambda game: replace_matches(game, ticked, pattern, new))
