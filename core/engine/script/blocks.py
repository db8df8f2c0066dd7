"""`if`, `switch`, `for` and `while`.

There is no tree. As in the original, blocks are counted while they run and skipped by counting tokens, so
an unbalanced block fails only on a path that meets the fault. Shipped scripts depend on that.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from core.engine.errors import Fault, ScriptError
from core.engine.script.chains import Frame, key_of
from core.engine.script.comparing import Fork, quick_if
from core.engine.script.expressions import evaluate, prepare_expression, then
from core.engine.script.program import Prepared, Script, name_flaw
from core.engine.script.syntax import Broken, Node
from core.engine.script.values import Value, add, equal, wrong_type
from core.engine.waiting import Run
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import NAME


def _past_block(script: Script, start: int, opener: str, fault: Fault) -> Callable[[], int]:
    """Finds the statement after the block when first asked, since finding it can fail."""
    found = 0

    def find() -> int:
        nonlocal found
        found = found or script.following(script.skip(start, opener, f"end{opener}", fault) + 1)
        return found

    return find


def _if(script: Script, position: int) -> Prepared:
    parser = script.parser(position + 1)
    node, body = parser.expression(), script.following(parser.position)
    start = parser.position

    def skip() -> tuple[int, bool]:
        """Where a false condition leads, and whether that is inside the block."""
        stop = script.skip(start, "if", "endif", Fault.UNBALANCED_IF, halt="else")
        return script.following(stop + 1), script.kind(stop) == IDS["else"]

    skipped_to, has_else = 0, False
    # A missing endif is an error only once the condition is false.
    with suppress(ScriptError):
        skipped_to, has_else = skip()

    def branch(frame: Frame, value: Value) -> int:
        if value is True:
            frame.ifs += 1
            return body
        if value is not False:
            raise wrong_type("the condition", bool, value)
        if has_else:
            frame.ifs += 1
        return skipped_to or skip()[0]

    general = then(prepare_expression(node), branch)
    quick = quick_if(node, Fork(body, skipped_to, has_else, general.run)) if skipped_to else None
    return Prepared(False, quick) if quick else general


def _close(block: str, counter: str, fault: Fault, *, skips: bool) -> Callable[[Script, int], Prepared]:
    """`counter` is the frame's count of open blocks of this kind."""

    def prepare(script: Script, position: int) -> Prepared:
        past = _past_block(script, position + 1, block, fault)
        following = script.following(position + 1)

        def run(frame: Frame) -> int:
            if not (count := getattr(frame, counter)):
                raise ScriptError(fault, f"there is no open '{block}' here")
            setattr(frame, counter, count - 1)
            return past() if skips else following

        return Prepared(False, run)

    return prepare


def _switch(script: Script, position: int) -> Prepared:
    parser = script.parser(position + 1)
    subject = prepare_expression(parser.expression())

    @cache
    def label_after(start: int) -> tuple[Prepared | None, int, int]:
        """The next label, where it ends, and its body; or None and the statement after the switch."""
        stop = script.skip(start, "switch", "endswitch", Fault.UNBALANCED_SWITCH, halt="case")
        if script.kind(stop) != IDS["case"]:
            return None, stop, script.following(stop + 1)
        reader = script.parser(stop + 1)
        label = prepare_expression(reader.expression())
        body = script.following(reader.position)
        while script.kind(body) == IDS["case"]:
            body = script.following(script.end_of_line(body))
        return label, reader.position, body

    def run(frame: Frame) -> Run[int]:
        value = yield from evaluate(subject, frame)
        if type(value) is bool:
            raise ScriptError(Fault.WRONG_TYPE, "'switch' needs a number or text, not logic")
        label, at, following = label_after(parser.position)
        while label is not None:
            candidate = (yield from evaluate(label, frame)) if label.waits else label.run(frame)
            if type(candidate) is not type(value):
                raise wrong_type(f"the 'case' on line {script.line(at)}", type(value), candidate)
            if equal(value, candidate):
                frame.switches += 1
                break
            label, at, following = label_after(at)
        return following

    return Prepared(True, run)


def _for(script: Script, position: int) -> Prepared:
    parser = script.parser(position + 1)
    if not parser.take(NAME):
        return prepare_expression(Broken(Fault.WRONG_TYPE, "'for' needs a variable's name"))
    name = key_of(script.tokens[position + 1].text)
    if flaw := name_flaw(name):
        return prepare_expression(flaw)

    def after(word: str, fault: Fault) -> Node:
        return parser.expression() if parser.take(IDS[word]) else Broken(fault, f"'for' needs '{word}' here")

    def number(node: Node) -> Prepared:
        return then(prepare_expression(node), _number)

    first = number(after("=", Fault.EQUALS_SIGN_EXPECTED))
    last = number(after("to", Fault.TO_EXPECTED))
    stride = number(parser.expression()) if parser.take(IDS["step"]) else None
    body = script.following(parser.position)
    # The original gives the switch's error for a missing endfor.
    past = _past_block(script, parser.position, "for", Fault.UNBALANCED_SWITCH)

    def run(frame: Frame) -> Run[int]:
        frame.locals.setdefault(name, 0)
        frame.locals[name] = start = yield from evaluate(first, frame)
        limit = yield from evaluate(last, frame)
        step = (yield from evaluate(stride, frame)) if stride else 1
        if (step > 0 and limit < start) or (step < 0 and limit > start):
            return past()
        frame.fors += ((name, limit, step, body),)
        return body

    return Prepared(True, run)


def _number(frame: Frame, value: Value) -> Any:
    if type(value) is not int:
        raise wrong_type("the count of a 'for'", int, value)
    return value


def _endfor(script: Script, position: int) -> Prepared:
    following = script.following(position + 1)

    def run(frame: Frame) -> int:
        if not frame.fors:
            raise ScriptError(Fault.UNBALANCED_FOR, "there is no open 'for' here")
        name, limit, step, body = frame.fors[-1]
        value = frame.locals.get(name)
        if type(value) is int and step > 0 and (moved := value + step) <= limit:
            frame.locals[name] = moved
            return body
        table = frame.table_of(name)
        table[name] = value = add(_number(frame, table[name]), step)
        if value <= limit if step >= 0 else value >= limit:
            return body
        frame.fors = frame.fors[:-1]
        return following

    return Prepared(False, run)


def _while(script: Script, position: int) -> Prepared:
    parser = script.parser(position + 1)
    condition = prepare_expression(parser.expression())
    body = script.following(parser.position)
    past = _past_block(script, parser.position, "while", Fault.UNBALANCED_WHILE)

    def branch(frame: Frame, value: Value) -> int:
        came_from, frame.while_exit = frame.while_exit, None
        if value is True:
            frame.whiles += (position,)
            return body
        if value is not False:
            raise wrong_type("the condition", bool, value)
        return past() if came_from is None else came_from

    return then(condition, branch)


def _endwhile(script: Script, position: int) -> Prepared:
    following = script.following(position + 1)

    def run(frame: Frame) -> int:
        if not frame.whiles:
            raise ScriptError(Fault.UNBALANCED_WHILE, "there is no open 'while' here")
        frame.while_exit = following
        start, frame.whiles = frame.whiles[-1], frame.whiles[:-1]
        return start

    return Prepared(False, run)


PREPARERS = {
    "if": _if,
    "else": _close("if", "ifs", Fault.UNBALANCED_IF, skips=True),
    "endif": _close("if", "ifs", Fault.UNBALANCED_IF, skips=False),
    "switch": _switch,
    "case": _close("switch", "switches", Fault.UNBALANCED_SWITCH, skips=True),
    "endswitch": _close("switch", "switches", Fault.UNBALANCED_SWITCH, skips=False),
    "for": _for,
    "endfor": _endfor,
    "while": _while,
    "endwhile": _endwhile,
}
