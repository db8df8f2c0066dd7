"""Where text can travel in a game's scripts: through variables, arguments and results, to the commands.

Handlers of one name are taken for one, so a text is seen to reach every use that it could.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from core.engine.commands.table import COMMANDS, LANGUAGE
from core.engine.script import syntax
from core.engine.script.program import Handler, Script
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import BREAK, NAME, Token


class End(Enum):
    """What a command does with a text."""

    SPOKEN = "puppetspeak"
    POSE = "puppetbase"
    ANSWER = "puppetbevel"
    SUBTITLE = "puppetsubtitle"
    DRAWN = "drawstring"
    DIALOG = "dialog"
    NAME = "name"


@dataclass(frozen=True)
class Site:
    """A text literal. `token` is its index in the script."""

    key: str
    script: int
    token: int
    text: bytes
    handler: bytes


@dataclass(frozen=True)
class Side:
    """One of the two values of a comparison."""

    comparison: int
    left: bool


class Slot(NamedTuple):
    """A variable, or an argument or the result of all handlers of one name."""

    scope: Hashable
    name: bytes | int


class Outside(NamedTuple):
    """Text that the engine makes, such as a prop's name or what the player types."""

    command: str


Stop = Site | Slot | Side | End | Outside
Carried = tuple[Stop, bool]
"""With whether the text is joined to another, or cut into words, on the way."""

_ENDS = {end.value: end for end in End} | dict.fromkeys(
    ("notedialog", "questiondialog", "textdialog"), End.DIALOG
)
_INDIFFERENT = {"message", "stringwidth", "stringlength", "type"}
_EQUALITY = {IDS["="], IDS["!="]}


class Flow:
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.onward: dict[Stop, set[Carried]] = defaultdict(set)
        self.backward: dict[Stop, set[Carried]] = defaultdict(set)
        self.arguments: set[Slot] = set()
        self.puppet_parameters: dict[int, list[int]] = defaultdict(list)
        """The plain numbers that scripts give to `puppetparam`, by `PuppetParameter`."""
        self._comparisons = 0

    def add_script(self, key: str, number: int, tokens: Sequence[Token]) -> None:
        script = Script(tokens, LANGUAGE)
        for handler in script.handlers.values():
            _HandlerReader(self, key, number, handler).read()
        # A script and its handlers hold each other, and no garbage is collected while a game is read.
        script.handlers.clear()

    def join(self, sources: Sequence[Carried], target: Stop) -> None:
        for source, altered in sources:
            self.onward[source].add((target, altered))
            self.backward[target].add((source, altered))

    def compare(self, left: Sequence[Carried], right: Sequence[Carried]) -> None:
        if left and right:
            self._comparisons += 1
            self.join(left, Side(self._comparisons, True))
            self.join(right, Side(self._comparisons, False))


class _HandlerReader:
    def __init__(self, flow: Flow, key: str, number: int, handler: Handler) -> None:
        self._flow, self._key, self._number, self._handler = flow, key, number, handler
        self._name = handler.name.lower()
        self._script = handler.script
        self._locals = set(handler.parameters)
        self._subjects: list[list[Carried]] = []

    def read(self) -> None:
        for index, name in enumerate(self._handler.parameters):
            self._flow.arguments.add(argument := Slot(self._name, index))
            self._flow.join([(argument, False)], self._variable(name))
        for at in self._lines():
            self._statement(at)

    def _lines(self) -> Iterator[int]:
        script, at = self._script, self._handler.body
        while at < len(script.tokens) and script.kind(at) not in (IDS["endcode"], IDS["code"]):
            yield at
            at = script.past_breaks(script.end_of_line(at))

    def _statement(self, at: int) -> None:
        script, flow = self._script, self._flow
        kind, rest = script.kind(at), script.parser(at + 1)
        if kind == IDS["local"]:
            line = script.tokens[at : script.end_of_line(at)]
            self._locals.update(token.text.lower() for token in line if token.kind == NAME)
        elif kind == IDS["return"]:
            flow.join(self._value(rest.expression()), Slot(self._name, -1))
        elif kind == IDS["switch"]:
            self._subjects.append(self._value(rest.expression()))
        elif kind == IDS["case"] and self._subjects:
            flow.compare(self._subjects[-1], self._value(rest.expression()))
        elif kind == IDS["endswitch"]:
            del self._subjects[-1:]
        elif kind in (IDS["if"], IDS["while"]):
            self._value(rest.expression())
        elif kind == IDS["for"]:
            rest.position += 2
            self._value(rest.expression())
            while rest.peek() != BREAK and (rest.take(IDS["to"]) or rest.take(IDS["step"])):
                self._value(rest.expression())
        elif kind == NAME and rest.take(IDS["="]):
            flow.join(self._value(rest.expression()), self._variable(script.tokens[at].text))
        elif kind == NAME:
            self._value(script.parser(at).call(wants_value=False))
        elif command := COMMANDS.get((kind, True)):
            self._value(script.parser(at).use(command))

    def _variable(self, name: bytes) -> Slot:
        is_local = name.lower() in self._locals
        return Slot((self._key, self._number, self._name) if is_local else None, name.lower())

    def _value(self, node: syntax.Node) -> list[Carried]:
        """Notes what the expression does with texts, and gives those that its value can hold."""
        match node:
            case syntax.Literal(bytes() as text, at) if text and at >= 0:
                site = Site(self._key, self._number, at, text, self._handler.name)
                self._flow.sites.append(site)
                return [(site, False)]
            case syntax.Variable():
                return [(self._variable(node.name), False)]
            case syntax.Me() | syntax.Target():
                return [(Outside("me"), False)]
            case syntax.Unary():
                self._value(node.term)
            case syntax.Broken():
                for part in node.before:
                    self._value(part)
            case syntax.Operation():
                return self._operation(node)
            case syntax.Call():
                for index, argument in enumerate(node.arguments):
                    self._flow.join(self._value(argument), Slot(node.name.lower(), index))
                return [(Slot(node.name.lower(), -1), False)]
            case syntax.Use():
                return self._use(node)
        return []

    def _operation(self, node: syntax.Operation) -> list[Carried]:
        # `@` binds tighter than a comparison, and no other operator takes text.
        values = [self._value(node.terms[0])]
        between = []
        for operator, term in zip(node.operators, node.terms[1:], strict=True):
            if operator == IDS["@"]:
                values[-1] = [(source, True) for source, _ in values[-1] + self._value(term)]
            else:
                between.append(operator)
                values.append(self._value(term))
        for index, operator in enumerate(between):
            if operator in _EQUALITY:
                self._flow.compare(values[index], values[index + 1])
        return [] if between else values[0]

    def _use(self, node: syntax.Use) -> list[Carried]:
        name, flow = node.command.name, self._flow
        values = [self._value(argument) for argument in node.arguments]
        plain = [each.value if isinstance(each, syntax.Literal) else None for each in node.arguments]
        match name, plain:
            case "findword", [_, b" ", _]:
                return [(source, True) for source, _ in values[0]]
            case "variable", [bytes(variable)]:
                return [(self._variable(variable), False)]
            case "variable", [bytes(variable), _]:
                flow.join(values[1], self._variable(variable))
                return []
            case "puppetparam", [int(parameter), int(value)]:
                flow.puppet_parameters[parameter - 1].append(value)
        if name in _ENDS and values:
            flow.join(values[0], _ENDS[name])
        elif name not in _INDIFFERENT:
            for carried in values:
                flow.join(carried, End.NAME)
        if node.call:
            return self._value(node.call)
        makes_text = node.command.result in ("text", "any") and name != "numtostring"
        return [(Outside(name), False)] if makes_text else []
