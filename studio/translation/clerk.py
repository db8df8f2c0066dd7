"""Works a worksheet on a thread of its own, as saving and checking a large table would stall the window."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from core.analysis.translation.proofs import Proof, Proofreader
from core.analysis.translation.worksheet import Worksheet
from core.formats.errors import FileError
from core.formats.text import CodePage
from studio.lull import Lull

_POLL_MS = 10


class Clerk(QObject):
    """Jobs are done in order. Read the `sheet` only while it is not `busy`, or after `settle`."""

    failed = Signal(object)
    progressed = Signal(str)
    finished = Signal()
    """All jobs are done, and `proof` is of the sheet as they left it."""

    def __init__(self, sheet: Worksheet, proofreader: Proofreader, proof: Proof) -> None:
        super().__init__()
        self.sheet, self.proof = sheet, proof
        self.chosen_code_page: CodePage | None = None
        self._proofreader = proofreader
        self._worker = ThreadPoolExecutor(1, "translation")
        self._jobs: list[tuple[Future[Any], Callable[[], object] | None]] = []
        self._proving: Future[Proof] | None = None
        self._latest, self._progress = 0, ""
        self._lull: Lull | None = None
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._proving is not None

    def do(self, job: Callable[[], object], then: Callable[[], object] | None = None) -> None:
        """`then` is called after `finished`, unless the job fails."""
        self._latest, self._progress = self._latest + 1, ""
        if not self.busy:
            self._lull = Lull()
            self._worker.submit(self._lull.wait)
        self._jobs.append((self._worker.submit(job), then))
        self._proving = self._worker.submit(self._prove, self._latest, self.chosen_code_page)
        self._poll.start()

    def settle(self) -> None:
        """Waits for the jobs, but not for the checks."""
        if self._lull:
            self._lull.waive()
        wait([job for job, _ in self._jobs])

    def close(self) -> None:
        """The jobs that it has are still done."""
        self._latest += 1
        self._poll.stop()
        self._worker.shutdown(wait=False)

    def _prove(self, number: int, chosen: CodePage | None) -> Proof:
        def report(words: str) -> None:
            if number != self._latest:
                raise CancelledError
            self._progress = words

        report("")
        return self._proofreader.read(self.sheet.rows, chosen, report)

    def _collect(self) -> None:
        if not (self._proving and self._proving.done()):
            if self._progress:
                self.progressed.emit(self._progress)
            return
        self._poll.stop()
        proving, jobs, self._proving, self._jobs = self._proving, self._jobs, None, []
        self.proof = proving.result()
        self.finished.emit()
        for job, then in jobs:
            try:
                job.result()
            except FileError as error:
                self.failed.emit(error)
            else:
                if then:
                    then()
