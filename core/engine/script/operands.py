"""Closures for variables, and for an operator between two terms that do not wait.

A call costs Python more than the arithmetic does. So locals and a literal on the right are read in place,
and the commonest uses of such a pair skip the general operator, which deals with all the rest.
"""

from __future__ import annotations

from collections.abc import Callable

from core.engine.script.chains import Frame, key_of
from core.engine.script.syntax import Literal, Node, Variable
from core.engine.script.values import OPERATORS, Value
from core.formats.scripts.keywords import IDS

Reading = Callable[[Frame], Value]

_SUMS = IDS["+"], IDS["-"]


def variable(name: bytes) -> Reading:
    def read(frame: Frame) -> Value:
        value = frame.locals.get(name)
        return frame.table_of(name)[name] if value is None else value

    return read


def binary(sign: int, nodes: tuple[Node, Node], left: Reading, right: Reading) -> Reading:
    """`left` and `right` give the values of `nodes`."""
    operator = OPERATORS[sign]
    # No local has an empty name, so anything but a variable is left to its own closure.
    name, other = (key_of(node.name) if isinstance(node, Variable) else b"" for node in nodes)
    literal = nodes[1].value if isinstance(nodes[1], Literal) else None
    if type(literal) is int and literal > 0 and sign == IDS["/"]:

        def divided(frame: Frame) -> Value:
            if (a := frame.locals.get(name)) is None:
                a = left(frame)
            return a // literal if type(a) is int and a >= 0 else operator(a, literal)

        return divided
    if sign in _SUMS:
        adds = sign == IDS["+"]

        def summed(frame: Frame) -> Value:
            if (a := frame.locals.get(name)) is None:
                a = left(frame)
            if not other or (b := frame.locals.get(other)) is None:
                b = right(frame)
            if type(a) is int and type(b) is int:
                total = a + b if adds else a - b
                # Python compares numbers of up to 30 bits fastest.
                if -0x3FFF_FFFF <= total <= 0x3FFF_FFFF:
                    return total
            return operator(a, b)

        return summed

    def read(frame: Frame) -> Value:
        if (a := frame.locals.get(name)) is None:
            a = left(frame)
        return operator(a, right(frame) if literal is None else literal)

    return read
