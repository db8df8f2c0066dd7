"""The commonest `if`s, each in one call: a variable against a literal, or a local against another.

Whatever they do not expect, such as a value of the wrong type, is left to the `general` step.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from core.engine.script.chains import Frame, key_of
from core.engine.script.program import Step
from core.engine.script.syntax import Literal, Node, Operation, Variable
from core.engine.script.values import COMPARISONS
from core.formats.scripts.keywords import IDS


class Fork(NamedTuple):
    """Where an `if` leads. With an `else`, a false condition opens the block too."""

    body: int
    skipped_to: int
    has_else: bool
    general: Step


def quick_if(condition: Node, fork: Fork) -> Step | None:
    match condition:
        case Operation((Variable(name), second), (sign,)) if sign in COMPARISONS:
            match second:
                case Literal(number) if type(number) is int:
                    return _with_number(key_of(name), sign, number, fork)
                case Literal(bytes(text)) if sign in (IDS["="], IDS["!="]):
                    return _with_text(key_of(name), sign == IDS["="], text.lower(), fork)
                case Variable(other):
                    return _with_local(key_of(name), sign, key_of(other), fork)
    return None


def _with_number(name: bytes, sign: int, number: int, fork: Fork) -> Step:
    compare, (body, skipped_to, has_else, general) = COMPARISONS[sign], fork

    def run(frame: Frame) -> Any:
        value = frame.locals.get(name)
        if value is None:
            value = frame.engine.state.globals.values.get(name)
        if type(value) is not int:
            return general(frame)
        if compare(value, number):
            frame.ifs += 1
            return body
        if has_else:
            frame.ifs += 1
        return skipped_to

    return run


def _with_text(name: bytes, wants_equal: bool, lowered: bytes, fork: Fork) -> Step:
    body, skipped_to, has_else, general = fork

    def run(frame: Frame) -> Any:
        value = frame.locals.get(name)
        if value is None:
            value = frame.engine.state.globals.values.get(name)
        if type(value) is not bytes:
            return general(frame)
        if (value.lower() == lowered) is wants_equal:
            frame.ifs += 1
            return body
        if has_else:
            frame.ifs += 1
        return skipped_to

    return run


def _with_local(name: bytes, sign: int, other: bytes, fork: Fork) -> Step:
    compare, (body, skipped_to, has_else, general) = COMPARISONS[sign], fork

    def run(frame: Frame) -> Any:
        a, b = frame.locals.get(name), frame.locals.get(other)
        if type(a) is not int or type(b) is not int:
            return general(frame)
        if compare(a, b):
            frame.ifs += 1
            return body
        if has_else:
            frame.ifs += 1
        return skipped_to

    return run
