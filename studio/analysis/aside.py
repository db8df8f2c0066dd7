"""Work on an index that would stall the window."""

from collections.abc import Callable, Generator
from typing import TypeVar

from core.analysis.index.index import Index
from core.analysis.index.memory import is_large, uncollected
from studio.editors.common.steps import elsewhere

T = TypeVar("T")


def aside(index: Index, job: Callable[[], T]) -> Generator[Callable[[], object], None, T]:
    """As `elsewhere`, for a job that parses scripts: their trees stay in the index, and last as it does."""

    def run() -> T:
        with uncollected(lasting=is_large(index.game)):
            return job()

    return elsewhere(run)
