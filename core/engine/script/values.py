"""The three types of value and the operators on them. Nothing converts by itself."""

from collections.abc import Callable
from operator import and_, eq, ge, gt, le, lt, ne, or_

from core.engine.arithmetic import i32, quotient
from core.engine.errors import Fault, ScriptError
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import LONGEST_TEXT

Value = int | bytes | bool
"""Python's bool is an int, so test with `type(value) is int`, never `isinstance`."""

TYPE_NAMES: dict[type, str] = {int: "number", bytes: "text", bool: "logic"}


def wrong_type(user: str, wanted: type, value: Value) -> ScriptError:
    return ScriptError(
        Fault.WRONG_TYPE, f"{user} must be {TYPE_NAMES[wanted]}, not {TYPE_NAMES[type(value)]}"
    )


def checked_text(text: bytes) -> bytes:
    if len(text) > LONGEST_TEXT:
        raise ScriptError(
            Fault.TEXT_TOO_LONG, f"a text of {len(text)} bytes is over the limit of {LONGEST_TEXT}"
        )
    return text


def equal(a: Value, b: Value) -> bool:
    if type(a) is bytes:
        return type(b) is bytes and a.lower() == b.lower()
    return type(a) is type(b) and a == b


def _mismatch(sign: str, wanted: type, a: Value, b: Value) -> ScriptError:
    return wrong_type(f"each side of '{sign}'", wanted, b if type(a) is wanted else a)


def add(a: Value, b: Value) -> int:
    if type(a) is int and type(b) is int:
        return i32(a + b)
    raise _mismatch("+", int, a, b)


def _subtract(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return i32(a - b)
    raise _mismatch("-", int, a, b)


def _multiply(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return i32(a * b)
    raise _mismatch("*", int, a, b)


def _divide(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        if b == 0:
            raise ScriptError(Fault.DIVISION_BY_ZERO, "division by zero")
        return a // b if a >= 0 and b > 0 else i32(quotient(a, b))
    raise _mismatch("/", int, a, b)


def _join(a: Value, b: Value) -> Value:
    if type(a) is bytes and type(b) is bytes:
        return checked_text(a + b)
    raise _mismatch("@", bytes, a, b)


Operator = Callable[[Value, Value], Value]


def _between(wanted: type, sign: str, apply: Callable[..., Value]) -> Operator:
    def operator(a: Value, b: Value) -> Value:
        if type(a) is wanted and type(b) is wanted:
            return apply(a, b)
        raise _mismatch(sign, wanted, a, b)

    return operator


_LEVELS: tuple[dict[str, Operator], ...] = (
    {"*": _multiply, "/": _divide},
    {"+": add, "-": _subtract},
    {"@": _join},
    {
        ">": _between(int, ">", gt),
        "<": _between(int, "<", lt),
        ">=": _between(int, ">=", ge),
        "<=": _between(int, "<=", le),
    },
    {"=": equal, "!=": lambda a, b: not equal(a, b)},
    {"&": _between(bool, "&", and_)},
    {"|": _between(bool, "|", or_)},
)

COMPARISONS: dict[int, Callable[..., Value]] = {
    IDS[sign]: compare for sign, compare in {">": gt, "<": lt, ">=": ge, "<=": le, "=": eq, "!=": ne}.items()
}
"""What these operators come to between two numbers."""
OPERATORS = {IDS[sign]: operator for level in _LEVELS for sign, operator in level.items()}
PRECEDENCE = {IDS[sign]: rank for rank, level in enumerate(_LEVELS) for sign in level}
"""Lower binds tighter."""
