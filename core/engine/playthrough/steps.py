"""Reading a `.walk` file: one step a line, and `#` starts a comment."""

import difflib
import re
from dataclasses import dataclass
from pathlib import Path

from core.engine.errors import ScriptError
from core.engine.inputs import ARROWS, ESCAPE
from core.engine.script.console import prepare_look
from core.formats.errors import FileError, LimitError, Origin
from core.formats.text import CodePage
from core.textfiles import read_text

VERSION = 1
NAMED_KEYS = {"space": b" ", "escape": ESCAPE, **{arrow.decode(): arrow for arrow in ARROWS}}

_VERSION_LINE = re.compile(r"(?i)version (\d{1,9})")
_NUMBER = r"([-+]?\d{1,9})"
_POINT = (rf"{_NUMBER}(?:\s*,\s*|\s+){_NUMBER}", "X Y")
_FORMS = {
    "wait": (r"\+?(\d{1,9})", "TICKS"),
    "choose": (r"([1-5])", "N, from 1 to 5"),
    "move": _POINT,
    "press": _POINT,
    "release": ("", ""),
    "click": (rf"{_POINT[0]}|.+", "X Y, or NAME"),
    "key": (r"\S+", "KEY"),
    "answer": (r".*", "TEXT"),
    "shot": (r"\w[\w .-]{0,99}", "NAME, of letters, digits, spaces, dots and dashes"),
    "load": (r".+", "FILE"),
    "until": (r".+", "EXPRESSION"),
    "expect": (r".+", "EXPRESSION"),
}
# A # inside quotes is text, and so is the key of `key #`.
_CODE = re.compile(r'(?:(?i:\s*key\s+#(?!\S))|"[^"]*"|[^#])*')


@dataclass(frozen=True, slots=True)
class Step:
    line: int
    verb: str
    text: str
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.verb} {self.text}".strip()


@dataclass(frozen=True, slots=True)
class Walk:
    path: Path
    steps: tuple[Step, ...]


def read_walk(path: Path, code_page: CodePage) -> Walk:
    """A `FileError` lists every bad line, before anything is played."""
    return parse_walk(read_text(path), path, code_page)


def parse_walk(text: str, path: Path, code_page: CodePage) -> Walk:
    """`path` is where the text is, or is to be, kept."""
    steps, faults = [], []
    for number, line in enumerate(text.split("\n"), 1):
        code = _CODE.match(line)
        words = code[0].split(maxsplit=1) if code else []
        if stated := _VERSION_LINE.fullmatch(" ".join(words).strip()):
            if int(stated[1]) > VERSION:
                cause = f"its version is {stated[1]}, from a later dfstudio; this one reads version {VERSION}"
                raise FileError(Origin(str(path)), cause)
        elif words:
            try:
                steps.append(_step(number, words[0].lower(), "".join(words[1:]).strip(), code_page))
            except (LimitError, ScriptError) as error:
                faults.append(f"line {number}: {error}")
    if faults:
        raise FileError(Origin(str(path)), "\n  ".join(faults))
    return Walk(path, tuple(steps))


def key_bytes(name: str, code_page: CodePage) -> bytes:
    if name.lower() in NAMED_KEYS:
        return NAMED_KEYS[name.lower()]
    if len(name) != 1:
        raise LimitError(f"{name!r} is not one character or one of {', '.join(NAMED_KEYS)}")
    return code_page.encode(name)


def _step(line: int, verb: str, text: str, code_page: CodePage) -> Step:
    if verb not in _FORMS:
        close = difflib.get_close_matches(verb, _FORMS, n=1)
        raise LimitError(f"{verb!r} is not a step" + (f"; did you mean '{close[0]}'?" if close else ""))
    pattern, usage = _FORMS[verb]
    found = re.fullmatch(pattern, text)
    if found is None:
        raise LimitError(f"this step is written '{f'{verb} {usage}'.strip()}'")
    if verb == "key":
        key_bytes(text, code_page)
    elif verb in ("until", "expect"):
        prepare_look(text, code_page)
    return Step(line, verb, text, tuple(int(group) for group in found.groups() if group is not None))
