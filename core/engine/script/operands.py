"""Closures for variables, and for an operator between two terms that do not wait.

A call costs Python more than the arithmetic does. So a local on the left and a literal on the right are read
in place, and the commonest uses of such a pair skip the general operator, which deals with all the rest.
"""

from collections.abc import Callable

from core.engine.script.chains import Frame, key_of
from core.engine.script.syntax import Literal, Node, Variable
from core.engine.script.values import COMPARISONS, OPERATORS, Value
from core.formats.scripts.keywords import IDS

Reading = Callable[[Frame], Value]


def variable(name: bytes) -> Reading:
    def read(frame: Frame) -> Value:
        return frame.locals[name] if name in frame.locals else frame.table_of(name)[name]

    return read


def binary(sign: int, nodes: tuple[Node, Node], left: Reading, right: Reading) -> Reading:
    """`left` and `right` give the values of `nodes`."""
    operator = OPERATORS[sign]
    # No local has an empty name, so anything but a variable is left to its own closure.
    name, other = (key_of(node.name) if isinstance(node, Variable) else b"" for node in nodes)
    if isinstance(nodes[1], Literal):
        return _with_literal(sign, name, left, nodes[1].value)

    def read(frame: Frame) -> Value:
        own = frame.locals
        return operator(
            own[name] if name in own else left(frame), own[other] if other in own else right(frame)
        )

    return read


def _with_literal(sign: int, name: bytes, left: Reading, b: Value) -> Reading:
    operator = OPERATORS[sign]
    if type(b) is bytes and sign == IDS["="]:
        lowered = b.lower()

        def same_text(frame: Frame) -> Value:
            a = frame.locals[name] if name in frame.locals else left(frame)
            return type(a) is bytes and a.lower() == lowered

        return same_text
    if type(b) is int and sign in COMPARISONS:
        compare = COMPARISONS[sign]

        def compared(frame: Frame) -> Value:
            a = frame.locals[name] if name in frame.locals else left(frame)
            return compare(a, b) if type(a) is int else operator(a, b)

        return compared
    if type(b) is int and b > 0 and sign == IDS["/"]:

        def divided(frame: Frame) -> Value:
            a = frame.locals[name] if name in frame.locals else left(frame)
            return a // b if type(a) is int and a >= 0 else operator(a, b)

        return divided
    return lambda frame: operator(frame.locals[name] if name in frame.locals else left(frame), b)
