"""The Why Not? dock: what stands between the running game, or a save, and a flag, an owner or a room."""

import functools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit

from core.analysis.index.index import Index
from core.analysis.index.memory import is_large, uncollected
from core.analysis.saves.sandbox import loaded_session
from core.analysis.whynot.ways import Condition, Way, open_first, ways_to
from core.engine.session import Session
from core.formats.errors import FileError, LimitError
from core.game.game import Game
from core.game.saves import SaveShelf, read_save_file
from studio.analysis.indexer import Knowledge
from studio.analysis.panel import Panel, Row, place_of
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Stepper, Steps, elsewhere
from studio.player.save_browser import SAVE_FILES
from studio.widgets import ask_for_path

if TYPE_CHECKING:
    from studio.analysis.analysing import Analysing

_PULSE_MS, _PAUSE_MS = 1000, 3
_SLICE_SECONDS = 0.006
_MOST_UNFOLDED = 50
_LIVE, _SAVE = range(2)
_CONDITIONS = {True: ("check", "accent"), False: ("close", "error"), None: ("help", "muted")}
_WAYS = {True: ("lock-open-variant", "accent"), False: ("lock", "error"), None: ("lock-question", "warning")}
_ADVICE = 'Name a global, a room, or a prop or actor for its owner, and press Enter.\nSuch as: key = "player"'


class _Inquiry:
    """The running game can be looked at only from the window's thread, so it is judged a little at a time."""

    def __init__(self, index: Index, session: Session, question: str) -> None:
        self.about = index, session, question
        self.ways: list[Way] | None = None
        """Of the last round that was finished."""
        self._round: Iterator[Way | None] | None = None
        self._found: list[Way | None] = []

    def go_on(self) -> bool:
        """Whether that has finished a round."""
        (index, session, question), end = self.about, time.perf_counter() + _SLICE_SECONDS
        self._round = self._round or ways_to(index, session.engine, question)
        # The first round parses scripts, whose trees stay in the index.
        with uncollected(lasting=self.ways is None and is_large(index.game)):
            for way in self._round:
                self._found.append(way)
                if time.perf_counter() > end:
                    return False
        self.ways, self._round, self._found = open_first(self._found), None, []
        return True


class WhyNotPanel(Panel):
    def __init__(self, analysing: "Analysing") -> None:
        self.field = QLineEdit(placeholderText="A flag, an owner or a room", clearButtonEnabled=True)
        self.against = QComboBox()
        self.against.setToolTip("What the conditions are judged against")
        self.against.addItems(["Running game", "A saved game…"])
        self.against.activated.connect(self._choose)
        self._saved: tuple[Game, Session] | None = None
        super().__init__(analysing, self.field, self.against)
        self._question = ""
        self.field.returnPressed.connect(lambda: self.ask(self.field.text()))
        self._inquiry: _Inquiry | None = None
        self._listed: list[Row] = []
        self._listed_ways: list[Way] | None = None
        self._stepper = Stepper(self)
        self._pulse = QTimer(self, singleShot=True)
        self._pulse.timeout.connect(self.refresh)
        analysing.host.player.leaving.connect(self._forget)
        analysing.indexer.changed.connect(self._forget_if_outdated)

    def ask(self, text: str) -> None:
        self._question = text or self._question
        self.field.setText(self._question)
        self.field.selectAll()
        self._pulse.stop()
        self.refresh()

    def rows(self, known: Knowledge) -> list[Row]:
        if self._saved and not self._saved[0].is_revision_of(known.names.game):
            self._use(None)
        session = self._saved[1] if self._saved else self.analysing.workspace.live.session
        self.tree.advice = _ADVICE if session else "No game is running."
        if session is None or not self._question.strip():
            return []
        if self._inquiry is None or self._inquiry.about != (known.names, session, self._question):
            self._inquiry = _Inquiry(known.names, session, self._question)
            self._pulse.stop()
        # Several refreshes may come in one turn of the window.
        if not self._pulse.isActive():
            try:
                is_done = self._inquiry.go_on()
            except LimitError as error:
                self.tree.advice = sentence(error)
                return []
            if not (is_done and self._saved):
                self._pulse.start(_PULSE_MS if is_done else _PAUSE_MS)
        ways = self._inquiry.ways
        if ways != self._listed_ways:
            self._listed_ways = ways
            self._listed = [self._way(way, 0, n < _MOST_UNFOLDED) for n, way in enumerate(ways or ())]
        self.tree.advice = "Judging…" if ways is None else "No line names that and sets it."
        self.summary.setText("✓ holds   ✗ does not   ? may")
        return self._listed

    def _forget(self) -> None:
        self._inquiry = None

    def _forget_if_outdated(self) -> None:
        known = self.analysing.indexer.known
        if self._inquiry and not (known and known.names is self._inquiry.about[0]):
            self._forget()

    def _choose(self, row: int) -> None:
        if row == self.against.count() - 1:
            self.against.setCurrentIndex(_SAVE if self._saved else _LIVE)
            dialog = ask_for_path(self, "Judge Against", self._load, files=SAVE_FILES)
            dialog.setDirectory(str(SaveShelf(self.analysing.workspace.project.game).folder))
        elif row == _LIVE:
            self._use(None)
            self.refresh()

    def _load(self, path: Path) -> None:
        self._stepper.add(self._loading(self.analysing.workspace.project.game, path))

    def _loading(self, game: Game, path: Path) -> Steps:
        try:
            session = yield from elsewhere(lambda: loaded_session(game, read_save_file(path)))
            self._use((game, session), path.name)
        except FileError as error:
            self.analysing.tell(sentence(f"Cannot judge against {path.name}: {error.cause}"))
        self.refresh()

    def _use(self, saved: tuple[Game, Session] | None, name: str = "") -> None:
        if self._saved:
            self.against.removeItem(_SAVE)
        if saved:
            self.against.insertItem(_SAVE, name)
        self._saved = saved
        self.against.setCurrentIndex(_SAVE if saved else _LIVE)

    def _way(self, way: Way, depth: int, is_unfolded: bool) -> Row:
        callers = (self._way(each, depth + 1, depth == 0) for each in way.callers)
        below = (*map(self._condition, way.conditions), *callers)
        text = f"{'called by ' * bool(depth)}{place_of(way.hit)}\u2028{way.hit.text}"
        return Row(text, way.hit, below, _WAYS[way.is_open], is_open=is_unfolded)

    def _condition(self, condition: Condition) -> Row:
        facts = ", ".join(f"{name} is {value}" for name, value in condition.facts.items())
        text = (
            f"{condition.hit.text}\u2028now {facts}" if facts and not condition.holds else condition.hit.text
        )
        choices = {f"Why Not? {name}": functools.partial(self.ask, name) for name in condition.facts}
        return Row(text, condition.hit, (), _CONDITIONS[condition.holds], None, lambda: choices)
