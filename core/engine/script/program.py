"""A script ready to run: its tokens, where its handlers start, and the statements prepared so far."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.engine.errors import Fault, ScriptError, quoted
from core.engine.script.chains import Frame, key_of
from core.engine.script.running import Outcome
from core.engine.script.syntax import CLOSE, COMMA, OPEN, Broken, CommandTable, Parser
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import BREAK, END, NAME, Token

LONGEST_NAME = 15
ENDCODE = IDS["endcode"]


Step = Callable[[Frame], Any]


class Prepared(NamedTuple):
    """A closure over a frame. If it `waits`, what it gives is `Soon`."""

    waits: bool
    run: Step


class Language(NamedTuple):
    """Handed in, because commands run scripts just as scripts run commands."""

    commands: CommandTable
    prepare_statement: Callable[["Script", int], Prepared]


@dataclass(frozen=True, slots=True)
class Handler:
    script: "Script"
    name: bytes
    parameters: tuple[bytes, ...]
    start: int
    body: int
    flaw: Broken | None = None
    """What is wrong with the header, raised on a call."""


class Script:
    """Positions are token indexes. Adding `junk_offset` marks a token that stands where a line should end."""

    def __init__(self, tokens: Sequence[Token], language: Language) -> None:
        self.tokens = tokens
        self.language = language
        self.junk_offset = len(tokens) + 1
        # An outcome counts from the end, and must find nothing there.
        self.statements: list[Step | None] = [None] * (2 * self.junk_offset + 1 + len(Outcome))
        self.quiet = self.statements.copy()
        """Those that neither wait nor use a command, and so can run before they are counted."""
        self.handlers: dict[bytes, Handler] = {}
        self.nameless_code = False
        """A `code` without a name hides the handlers after it, and fails any search that gets there."""
        self._breaks = [at for at, token in enumerate(tokens) if token.kind == BREAK]
        for at, token in enumerate(tokens):
            if token.kind == IDS["code"]:
                if self.kind(at + 1) != NAME:
                    self.nameless_code = True
                    break
                self.handlers.setdefault(key_of(tokens[at + 1].text), self._handler_at(at))

    def kind(self, position: int) -> int:
        return self.tokens[position].kind if position < len(self.tokens) else END

    def line(self, position: int) -> int:
        return bisect_left(self._breaks, position % self.junk_offset) + 1

    def parser(self, position: int) -> Parser:
        return Parser(self.tokens, position, self.language.commands)

    def prepare(self, position: int) -> Step:
        waits, step = self.language.prepare_statement(self, position)
        self.statements[position] = step
        commands, line = self.language.commands, self.tokens[position : self.end_of_line(position)]
        if not (waits or any((kind, True) in commands or (kind, False) in commands for kind, *_ in line)):
            self.quiet[position] = step
        return step

    def past_breaks(self, position: int) -> int:
        while self.kind(position) == BREAK:
            position += 1
        return position

    def end_of_line(self, position: int) -> int:
        index = bisect_left(self._breaks, position)
        return self._breaks[index] if index < len(self._breaks) else len(self.tokens)

    def following(self, end: int) -> int:
        """The next statement after one whose tokens stop at `end`."""
        return self.past_breaks(end) if self.kind(end) == BREAK else end + self.junk_offset

    def skip(self, position: int, opener: str, closer: str, fault: Fault, halt: str | None = None) -> int:
        """The position of the matching `closer`, or of a `halt` at this depth. Lines play no part."""
        opening, closing, halting = IDS[opener], IDS[closer], IDS[halt or closer]
        depth = 0
        for at in range(position, len(self.tokens)):
            kind = self.tokens[at].kind
            if depth == 0 and kind in (closing, halting):
                return at
            if kind == ENDCODE:
                raise ScriptError(fault, f"this '{opener}' has no '{closer}'")
            depth += (kind == opening) - (kind == closing)
        raise ScriptError(Fault.END_OF_LINE_EXPECTED, f"the script ends before the '{closer}'")

    def _handler_at(self, start: int) -> Handler:
        name = self.tokens[start + 1].text
        parser = self.parser(start + 2)
        parameters: list[bytes] = []
        flaw = None
        header = f"the header of {quoted(name)}"
        if not parser.take(OPEN):
            flaw = Broken(Fault.BRACKET_EXPECTED, f"{header} has no '('")
        while not flaw and not parser.take(CLOSE):
            if parameters and not parser.take(COMMA):
                flaw = Broken(Fault.BRACKET_EXPECTED, f"{header} has no ')'")
            elif not parser.take(NAME):
                flaw = Broken(Fault.WRONG_TYPE, f"{header} has {parser.describe_next()} for a parameter")
            else:
                parameters.append(key_of(self.tokens[parser.position - 1].text))
                flaw = name_flaw(parameters[-1])
        return Handler(self, name, tuple(parameters), start, self.past_breaks(parser.position), flaw)


def name_flaw(name: bytes) -> Broken | None:
    if len(name) <= LONGEST_NAME:
        return None
    return Broken(Fault.BAD_NAME, f"the variable name {quoted(name)} is longer than {LONGEST_NAME} letters")
