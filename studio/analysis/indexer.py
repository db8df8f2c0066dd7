"""Keeps an index of the open project, on a thread of its own and only while something shows it."""

import gc
import threading
from concurrent.futures import CancelledError, Future
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from core.analysis.index.memory import collect_lasting, free_slowly, is_large, uncollected
from core.game.game import Game
from studio.lull import Lull

if TYPE_CHECKING:
    from core.analysis.checks.findings import Finding
    from core.analysis.index.index import Index
    from core.analysis.index.search import Search

_POLL_MS = 40


class Knowledge(NamedTuple):
    """`inherited` are the findings of the game as it is on disk."""

    names: "Index"
    search: "Search"
    findings: "list[Finding]"
    inherited: "list[Finding]"


class Indexer(QObject):
    changed = Signal()
    """The game, the progress or `known` has."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.known: Knowledge | None = None
        """It lags behind an edit until `is_current`. Keep no older one, which is slow to free."""
        self.progress = ""
        self.is_cancelled = False
        self._game: Game | None = None
        self._job: Future[Knowledge] | None = None
        self._failed_on: Game | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._tidy)
            # Python would wait for the processes that are still reading.
            application.aboutToQuit.connect(self._abandon)

    @property
    def is_current(self) -> bool:
        return self.known is not None and self.known.names.game is self._game

    def follow(self, game: Game | None) -> None:
        if not (game and self._game and game.is_revision_of(self._game)):
            if self._game and self.known and is_large(self._game):
                gc.unfreeze()
            self.known, self._job, self.progress, self.is_cancelled = None, None, "", False
        self._game = game
        self.changed.emit()

    def want(self) -> None:
        """Edits made while it works are taken in together afterwards."""
        is_barred = self.is_cancelled or self._game is self._failed_on
        if self._game and not (self.is_current or self._job or is_barred):
            self._job, self.progress = Future(), "Reading the game…"
            arguments = self._job, self._game, self.known, Lull()
            threading.Thread(target=self._work, args=arguments, daemon=True).start()
            self._poll.start()

    def cancel(self) -> None:
        """It is not wanted again until `resume`. The files that have been read stay in the cache."""
        self._job, self.progress, self.is_cancelled = None, "", True
        self.changed.emit()

    def resume(self) -> None:
        self.is_cancelled = False
        self.want()
        self.changed.emit()

    def _tidy(self, state: Qt.ApplicationState) -> None:
        """While the user is in another program, and so sees no stall."""
        if state is not Qt.ApplicationState.ApplicationActive:
            collect_lasting()

    def _abandon(self) -> None:
        self._job = None

    def _work(self, job: "Future[Knowledge]", game: Game, earlier: Knowledge | None, lull: Lull) -> None:
        from core.analysis.checks.checking import check
        from core.analysis.index.index import Index
        from core.analysis.index.search import Search

        def tell(done: int, total: int) -> None:
            if job is not self._job:
                raise CancelledError
            self.progress = f"Reading the game: {done} of {total} files…" if done < total else "Checking…"

        if is_large(game):
            lull.wait()
        try:
            with uncollected(lasting=is_large(game)):
                index = Index(game, earlier.names if earlier else None, tell)
                findings = check(index)
                if earlier:
                    inherited = earlier.inherited
                else:
                    inherited = check(Index(game.at(0), index)) if game.since(game.at(0)) else findings
                job.set_result(Knowledge(index, Search(index), findings, inherited))
        except Exception as error:
            job.set_exception(error)

    def _collect(self) -> None:
        job, outdated = self._job, list[object]()
        if job is None or job.done():
            self._poll.stop()
            self._job, self.progress = None, ""
            if job and job.exception():
                self._failed_on = self._game
            if job:
                outdated, self.known = [self.known], job.result()
        if self.known is None or self._job is None:
            self.changed.emit()
        if outdated:
            threading.Thread(target=free_slowly, args=(outdated,), daemon=True).start()
