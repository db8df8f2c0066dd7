"""Prepares the statement at a position. Running it gives the position of the next, or an `Outcome`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from types import GeneratorType
from typing import NoReturn

from core.engine.errors import Fault, ScriptError
from core.engine.script import blocks
from core.engine.script.chains import Frame, key_of
from core.engine.script.expressions import later, prepare_expression, then
from core.engine.script.program import Prepared, Script, name_flaw
from core.engine.script.running import Outcome
from core.engine.script.syntax import COMMA, OPEN, Broken, Node
from core.engine.script.values import Value
from core.engine.waiting import Soon
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import NAME

_MOST_VARIABLES = 32_000


def prepare_statement(script: Script, position: int) -> Prepared:
    if position >= script.junk_offset:
        found = script.parser(position - script.junk_offset).describe_next()
        return prepare_expression(Broken(Fault.END_OF_LINE_EXPECTED, f"the line should end before {found}"))
    parser = script.parser(position)
    kind = parser.peek()
    if preparer := _preparers().get(kind):
        return preparer(script, position)
    node: Node
    if command := script.language.commands.get((kind, True)):
        node = parser.use(command)
    elif kind == NAME and parser.peek(1) == OPEN:
        node = parser.call(wants_value=False)
    elif kind == NAME:
        return _assignment(script, position)
    elif kind == parser.peek(1) == IDS["/"]:
        return _note(script, position)
    else:
        node = Broken(Fault.WRONG_TYPE, f"a statement cannot start with {parser.describe_next()}")
    following = script.following(parser.position)
    return then(prepare_expression(node), lambda frame, value: following)


def _assignment(script: Script, position: int) -> Prepared:
    name = key_of(script.tokens[position].text)
    parser = script.parser(position + 1)
    has_sign = parser.take(IDS["="])
    source = parser.expression() if has_sign else Broken(Fault.EQUALS_SIGN_EXPECTED, "'=' is expected here")
    waits, run = prepare_expression(source)
    following = script.following(parser.position)

    def plain(frame: Frame) -> int:
        table = frame.locals if name in frame.locals else frame.table_of(name)
        table[name] = run(frame)
        return following

    def store(frame: Frame, value: Value) -> int:
        frame.table_of(name)[name] = value
        return following

    def waiting(frame: Frame) -> Soon[int]:
        # The variable must exist before the right side runs, which may then dump it or load other globals.
        if name not in frame.locals:
            frame.table_of(name)
        value = run(frame)
        if type(value) is GeneratorType:
            return later(store, frame, value)
        table = frame.locals if name in frame.locals else frame.table_of(name)
        table[name] = value
        return following

    return Prepared(waits, waiting if waits else plain)


def _note(script: Script, position: int) -> Prepared:
    following = script.following(script.end_of_line(position))

    def step_over(frame: Frame) -> int:
        link, line = frame.link, script.line(position)
        frame.engine.remark(f"{link.file}, container {link.container}: stepped over the // line {line}")
        return following

    return Prepared(False, step_over)


def _names(act: Callable[[Frame, bytes], object]) -> Callable[[Script, int], Prepared]:
    def prepare(script: Script, position: int) -> Prepared:
        parser = script.parser(position + 1)
        names: list[bytes] = []
        flaw = None
        while not flaw and (not names or parser.take(COMMA)):
            if not parser.take(NAME):
                flaw = Broken(
                    Fault.WRONG_TYPE, f"a variable's name is expected, not {parser.describe_next()}"
                )
            elif not (flaw := name_flaw(name := script.tokens[parser.position - 1].text)):
                names.append(name)
        following = script.following(parser.position)

        def run(frame: Frame) -> int:
            for name in names:
                act(frame, name)
            if flaw:
                raise ScriptError(flaw.fault, flaw.cause)
            return following

        return Prepared(False, run)

    return prepare


def _declare_global(frame: Frame, name: bytes) -> None:
    table = frame.engine.state.globals
    if name.lower() not in table.values:
        if len(table.names) == _MOST_VARIABLES:
            raise ScriptError(Fault.NO_SUCH_VARIABLE, f"there cannot be more than {_MOST_VARIABLES} globals")
        table.add(name, 0)


def _no_value() -> NoReturn:
    raise ScriptError(Fault.VALUE_WANTED, "the caller wants a value, and this handler ends without 'return'")


def _value_not_wanted() -> NoReturn:
    raise ScriptError(Fault.VALUE_NOT_WANTED, "this handler returns a value, and the caller wants none")


def _endcode(script: Script, position: int) -> Prepared:
    ended = Outcome.ENDED.value

    def run(frame: Frame) -> int:
        if frame.ifs or frame.fors or frame.whiles or frame.switches:
            raise _left_open(frame)
        return _no_value() if frame.wants_value else ended

    return Prepared(False, run)


def _left_open(frame: Frame) -> ScriptError:
    blocks = (
        (frame.ifs, Fault.UNBALANCED_IF, "if"),
        (frame.fors, Fault.UNBALANCED_FOR, "for"),
        (frame.whiles, Fault.UNBALANCED_WHILE, "while"),
        (frame.switches, Fault.UNBALANCED_SWITCH, "switch"),
    )
    _, fault, block = next(each for each in blocks if each[0])
    return ScriptError(fault, f"the handler ends without 'end{block}'")


def _leaving(outcome: int) -> Prepared:
    return Prepared(False, lambda frame: _no_value() if frame.wants_value else outcome)


def _return(script: Script, position: int) -> Prepared:
    returned = Outcome.RETURNED.value
    result = prepare_expression(script.parser(position + 1).expression())
    run = result.run

    def finish(frame: Frame, value: Value) -> int:
        frame.result = value
        return returned if frame.wants_value else _value_not_wanted()

    def plain(frame: Frame) -> int:
        frame.result = run(frame)
        return returned if frame.wants_value else _value_not_wanted()

    return then(result, finish) if result.waits else Prepared(False, plain)


@cache
def _preparers() -> dict[int, Callable[[Script, int], Prepared]]:
    preparers: dict[str, Callable[[Script, int], Prepared]] = {
        "global": _names(_declare_global),
        "local": _names(lambda frame, name: frame.locals.setdefault(key_of(name), 0)),
        "dumpglobal": _names(lambda frame, name: frame.engine.state.globals.dump(name)),
        "dumplocal": _names(lambda frame, name: frame.locals.pop(name.lower(), None)),
        "endcode": _endcode,
        "exitcode": lambda script, position: _leaving(Outcome.EXITED.value),
        "passcode": lambda script, position: _leaving(Outcome.PASSED.value),
        "return": _return,
        **blocks.PREPARERS,
    }
    return {IDS[word]: preparer for word, preparer in preparers.items()}
