"""From a game to a table of its texts, and from a filled table to a change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.analysis.translation.captions import Films, caption_row, is_caption
from core.analysis.translation.checks import Boxes, check_undamaged, encoded, is_respelt, tidied
from core.analysis.translation.code_pages import approximated, choose_code_page, converted
from core.analysis.translation.flow import End
from core.analysis.translation.rewriting import Rewriting
from core.analysis.translation.rows import GONE, Row, keep_work, same_source
from core.analysis.translation.texts import Text, TextKind, Texts
from core.edit.change import Change
from core.formats.errors import LimitError
from core.formats.text import CodePage
from core.game.game import Game

_A_CAPTION = Text("", TextKind.CAPTION, b"", "", "", ends={End.SUBTITLE})


class Problem(NamedTuple):
    row: Row
    cause: str
    refused: bool
    """Whether the row's translation is not used."""

    @property
    def verdict(self) -> str:
        return "not used: " * self.refused + self.cause

    def __str__(self) -> str:
        where = ", ".join(filter(None, (self.row.place, self.row.id)))
        return f"{where}: {self.verdict}"


class Translated(NamedTuple):
    change: Change
    used: int
    problems: list[Problem]


class Translator:
    """Reads the whole game once. `report` is told how far that is, and may raise to put an end to it."""

    def __init__(self, game: Game, report: Callable[[str], object] = lambda _: None) -> None:
        self.game = game
        self.texts = Texts(game, report)
        self.films = Films(game)
        self._boxes = Boxes(self.texts)

    def table(self, earlier: Sequence[Row] = (), *, films: bool = False) -> list[Row]:
        """A row for each text, with the work of the `earlier` rows. `films` adds blank captions."""
        captions = {row.id: row for row in self.films.rows()}
        for row in earlier:
            if is_caption(row.id):
                captions.setdefault(row.id, caption_row(row.id, row.source or caption_row(row.id).source))
        begun = {id.partition("/")[0] for id in captions}
        blank = [row for row in self.films.blank_rows() if row.context not in begun] if films else []
        return keep_work([*map(self._row, self.texts.by_id.values()), *captions.values(), *blank], earlier)

    def code_page(self, rows: Sequence[Row]) -> CodePage:
        """A `LimitError` if the translations leave more than one sensible choice."""
        wanted = (row.translation for row in rows if row.id in self.texts.by_id and not row.review)
        return choose_code_page(wanted, self.game.code_page)

    def check(self, row: Row, code_page: CodePage) -> Problem | None:
        """What a row has wrong by itself."""
        text = _A_CAPTION if is_caption(row.id) else self.texts.by_id.get(row.id)
        if not row.is_translated:
            return self._loss(row, text, code_page) if text else None
        if text is None and row.context == GONE:
            return None
        if text is None:
            return Problem(row, "the game has no text with this id" if row.id else "it has no id", True)
        if row.review:
            return Problem(row, f"it waits for review ({row.review})", True)
        words, source = tidied(row.translation, text), self.game.code_page.decode(text.source)
        try:
            check_undamaged(words, source)
            if text is _A_CAPTION:
                self.films.span(row.id)
            else:
                encoded(words, text, code_page)
        except LimitError as error:
            return Problem(row, str(error), True)
        if source and row.source.strip() and not same_source(row.source, source):
            return Problem(row, f'its source differs from the game\'s, which is "{source}"', False)
        if is_respelt(words, source):
            cause = f"a spreadsheet may have made {words} of what was typed; start it with an apostrophe"
            return Problem(row, cause, False)
        fault = self._boxes.fault(words, text)
        return Problem(row, fault, False) if fault else None

    def translate(self, rows: Sequence[Row], code_page: CodePage) -> Translated:
        """A row that cannot be used leaves its text as it was, and the others still count."""
        problems: list[Problem] = []
        usable = self._usable(rows, code_page, problems)
        captions = {id: tidied(row.translation, _A_CAPTION) for id, row in usable.items() if is_caption(id)}
        rewriting, used = Rewriting(self.texts, code_page), len(captions)
        listed = {row.id: row for row in reversed(rows)} | usable
        # In the game's order, so that sorting the table does not alter the mod.
        for id, text in self.texts.by_id.items():
            row = listed.get(id) or self._row(text)
            try:
                if id in usable:
                    rewriting.put(text, encoded(tidied(row.translation, text), text, code_page))
                    used += 1
                elif loss := self._loss(row, text, code_page):
                    rewriting.put(text, self._nearest(text, code_page))
                    problems.append(loss)
            except LimitError as error:
                problems.append(Problem(row, str(error), True))
        return Translated(rewriting.change() + self.films.change(captions), used, problems)

    def _usable(self, rows: Sequence[Row], code_page: CodePage, problems: list[Problem]) -> dict[str, Row]:
        usable: dict[str, Row] = {}
        for row in filter(lambda row: row.is_translated, rows):
            problem = self.check(row, code_page)
            if not (problem and problem.refused):
                first = usable.setdefault(row.id, row)
                if first.translation != row.translation:
                    problem = Problem(row, f"{first.place or 'another row'} translates it otherwise", True)
            problems += [problem] if problem else []
        return usable

    def _loss(self, row: Row, text: Text, code_page: CodePage) -> Problem | None:
        if converted(text.source, self.game.code_page, code_page) is not None:
            return None
        near = code_page.decode(self._nearest(text, code_page))
        return Problem(row, f'it is untranslated, and in {code_page.title} becomes "{near}"', False)

    def _nearest(self, text: Text, code_page: CodePage) -> bytes:
        return code_page.cut(approximated(self.game.code_page.decode(text.source), code_page), text.longest)

    def _row(self, text: Text) -> Row:
        source = self.game.code_page.decode(text.source)
        return Row(text.id, source, kind=text.kind.value, speaker=text.speaker, context=text.context)
