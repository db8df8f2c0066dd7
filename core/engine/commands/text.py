"""Text, which is bytes, and variables by name."""

import re

from core.engine.arithmetic import i32
from core.engine.commands.kinds import nth
from core.engine.engine import Engine
from core.engine.script.declaration import Family
from core.engine.script.values import TYPE_NAMES, Value, checked_text

FAMILY = Family("Text and variables")


@FAMILY.function("stringlength")
def length(engine: Engine, text: bytes) -> int:
    """The number of bytes."""
    return len(text)


@FAMILY.function("numtostring")
def number_to_text(engine: Engine, number: int) -> bytes:
    """The number in decimal."""
    return b"%d" % number


@FAMILY.function("stringtonum")
def text_to_number(engine: Engine, text: bytes) -> int:
    """The number that the text starts with, or 0."""
    digits = re.match(rb"\s*([-+]?[0-9]+)", text)
    return i32(int(digits[1])) if digits else 0


@FAMILY.function("substring")
def search(engine: Engine, text: bytes, pattern: bytes) -> int:
    """The position, from 1, of the first match, or -1."""
    at = text.lower().find(pattern.lower()) if pattern else -1
    return at + 1 if at >= 0 else -1


@FAMILY.function("findword")
def find_word(engine: Engine, text: bytes, separator: bytes, number: int) -> bytes:
    """That field of the text; with an empty separator, that character."""
    if not separator:
        return text[number - 1 : number] if number >= 1 else b""
    field = _field(text, separator, number)
    return text[field] if field else b""


@FAMILY.function("putword")
def put_word(engine: Engine, text: bytes, separator: bytes, number: int, word: bytes) -> bytes:
    """The text with that field replaced; with an empty separator, with the word inserted there."""
    if separator:
        field = _field(text, separator, number)
    else:
        field = slice(number - 1, number - 1) if 1 <= number <= len(text) + 1 else None
    return checked_text(text[: field.start] + word + text[field.stop :]) if field else b""


def _field(text: bytes, separator: bytes, number: int) -> slice | None:
    closed, separator = checked_text(text + separator).lower(), separator.lower()
    # A separator that overlaps itself counts wherever it starts.
    ends, at = [], closed.find(separator)
    while at >= 0:
        ends.append(at)
        at = closed.find(separator, at + 1)
    if number > len(ends):
        return None
    start = ends[number - 2] + len(separator) if number > 1 else 0
    return slice(start, max(start, ends[max(number, 1) - 1]))


@FAMILY.function("type")
def type_of(engine: Engine, value: Value) -> bytes:
    """One of "number", "text" and "logic"."""
    return TYPE_NAMES[type(value)].encode()


@FAMILY.function("variable")
def read_variable(engine: Engine, name: bytes) -> Value:
    """The local, or else the global, of that name."""
    return engine.frames[-1].table_of(name.lower())[name.lower()]


@FAMILY.statement("variable")
def assign_variable(engine: Engine, name: bytes, value: Value) -> None:
    """Assigns the local, or else the global, of that name. It does not create one."""
    engine.frames[-1].table_of(name.lower())[name.lower()] = value


@FAMILY.function("countglobals")
def count_globals(engine: Engine) -> int:
    """The number of globals."""
    return len(engine.state.globals.names)


@FAMILY.function("indextoglobal")
def global_at(engine: Engine, index: int) -> bytes:
    """The name of that global, from 1."""
    return nth(engine.state.globals.names, index, "global")


@FAMILY.function("result")
def read_result(engine: Engine) -> bytes:
    """The second answer of the last command that gave one, such as `hittest`."""
    return engine.state.result


@FAMILY.statement("result")
def set_result(engine: Engine, text: bytes) -> None:
    """Sets what `result ()` gives."""
    engine.state.result = text
