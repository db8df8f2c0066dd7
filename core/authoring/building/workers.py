"""Spreads jobs, one a game file, over the processor's cores."""

import multiprocessing
import os
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from typing import Any, Protocol, TypeVar

from core.formats.errors import FileError, Origin

# Starting a process takes about a second, so a shorter build is better off without.
_PATIENCE = 1.0
_MOST_WORKERS = 8


class _Job(Protocol):
    def run(self) -> Any: ...


J = TypeVar("J", bound=_Job)


def run_jobs(jobs: Sequence[J], patience: float = _PATIENCE) -> Iterator[tuple[J, Any]]:
    """In order of finishing. This process does one job at a time; spawned ones join after `patience`."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    here, deadline = threading.Lock(), time.monotonic() + patience
    with ExitStack() as stack:
        try:
            others = stack.enter_context(ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")))
        except OSError:
            # Its locks are files in shared memory, which may be full or missing.
            yield from ((job, job.run()) for job in jobs)
            return
        threads = ThreadPoolExecutor(workers)
        stack.callback(threads.shutdown, cancel_futures=True)

        def run(job: J) -> tuple[J, Any]:
            if here.acquire(timeout=max(0, deadline - time.monotonic())):
                try:
                    return job, job.run()
                finally:
                    here.release()
            try:
                return job, others.submit(job.run).result()
            except BrokenProcessPool:
                cause = "the process that was working on it ended, perhaps for lack of memory"
                raise FileError(Origin(str(job)), cause) from None

        for future in as_completed([threads.submit(run, job) for job in jobs]):
            yield future.result()
