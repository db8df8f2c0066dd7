"""The stored form of a script: 8-byte tokens, an end token, then a pool of texts."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from core.formats.errors import NOWHERE, FileError, LimitError, Origin
from core.formats.scripts.keywords import SPELLINGS

END, TEXT, NUMBER, NAME, BREAK = 0, 3, 4, 5, 6
EMPTY_SCRIPT = bytes(8)
LONGEST_TEXT = 255

_STORED = struct.Struct("<HiH")


class Token(NamedTuple):
    """`kind` is one of the five above or a keyword's id. A break's `number` indents the next line."""

    kind: int
    number: int = 0
    text: bytes = b""


# Equal tokens are one object, which saves time, memory, and work for the garbage collector.
_KEYWORDS = {kind: Token(kind) for kind in SPELLINGS}


def read_tokens(data: bytes, origin: Origin = NOWHERE) -> list[Token]:
    """The tokens before the end token. The fields that the original uses as caches are ignored."""
    tokens: list[Token] = []
    seen: dict[tuple[int, int], Token] = {}
    whole = len(data) - len(data) % _STORED.size
    for index, (kind, value, _) in enumerate(_STORED.iter_unpack(memoryview(data)[:whole])):
        if kind == END:
            return tokens
        if kind in _KEYWORDS:
            tokens.append(_KEYWORDS[kind])
            continue
        has_text = kind in (TEXT, NAME)
        at = index * _STORED.size + value if has_text else value
        if (token := seen.get((kind, at))) is None:
            if has_text and (not 0 <= at < len(data) or at + data[at] >= len(data)):
                raise FileError(origin, f"the text of script token {index} lies outside the container")
            token = Token(kind, 0, data[at + 1 : at + 1 + data[at]]) if has_text else Token(kind, value)
            seen[kind, at] = token
        tokens.append(token)
    if data:
        raise FileError(origin, "the script has no end token")
    return tokens


def may_hold(data: bytes, keyword: int) -> bool:
    """A quick look at a stored script. If false, it has no such token."""
    return keyword.to_bytes(2, "little") in data


def write_tokens(tokens: Sequence[Token]) -> bytes:
    """Lays the pool out as the original's compiler does: in order of first use, equal texts shared."""
    pool = bytearray()
    entries: dict[bytes, int] = {}
    stored = []
    for index, (kind, value, text) in enumerate(tokens):
        if kind in (TEXT, NAME):
            if len(text) > LONGEST_TEXT:
                raise LimitError(f"a text or name is {len(text)} bytes long; the limit is {LONGEST_TEXT}")
            if text not in entries:
                entries[text] = len(pool)
                pool += bytes([len(text)]) + text
            value = (len(tokens) + 1 - index) * _STORED.size + entries[text]
        stored.append(_STORED.pack(kind, value, 0))
    return b"".join([*stored, EMPTY_SCRIPT, pool])
