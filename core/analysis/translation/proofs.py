"""A whole table checked at once, so that showing and filtering it takes no further work."""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.analysis.translation.rows import GONE, Row
from core.analysis.translation.translating import Problem, Translator
from core.formats.errors import LimitError
from core.formats.text import CodePage


class Proof(NamedTuple):
    """The lists have an entry for each row. `folded` is what a search looks through."""

    rows: Sequence[Row]
    problems: list[Problem | None]
    folded: list[str]
    code_page: CodePage
    progress: str


class Proofreader:
    """It checks again only the rows that have changed. Use it from one thread at a time."""

    def __init__(self, translator: Translator) -> None:
        self._translator, self._code_page = translator, translator.game.code_page
        self._known: dict[tuple[str, ...], Problem | None] = {}

    def read(self, rows: Sequence[Row], chosen: CodePage | None, report: Callable[[str], object]) -> Proof:
        """While the texts leave the code page in doubt, the last one stays. `report` may raise to stop it."""
        with contextlib.suppress(LimitError):
            self._code_page = chosen or self._translator.code_page(rows)
        page, problems = self._code_page, []
        for number, row in enumerate(rows, 1):
            key = page.value, row.id, row.source, row.translation, row.review, row.context
            if key not in self._known:
                report(f"Checking row {number:,} of {len(rows):,}…")
                self._known[key] = self._translator.check(row, page)
            problems.append(self._known[key])
        present = [row for row in rows if row.context != GONE]
        done = sum(row.is_translated and not row.review for row in present)
        return Proof(
            rows, problems, list(map(_folded, rows)), page, f"{done:,} of {len(present):,} translated"
        )


def _folded(row: Row) -> str:
    return "\n".join((row.id, row.kind, row.speaker, row.source, row.translation, row.comment)).casefold()
