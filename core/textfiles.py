"""Text files as people really save them."""

import codecs
import io
from pathlib import Path

from core.formats.errors import FileError, Origin
from core.formats.source import read_file

_PIECE = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_text(path: Path, *, legacy_encoding: str | None = None) -> str:
    """UTF-8 or UTF-16, with or without a mark, with any line ends turned into "\\n".

    Other bytes are ambiguous, so they are refused unless the caller knows which `legacy_encoding` is meant.
    """
    data = read_file(path)
    encoding = _encoding(data)
    try:
        pieces = _pieces(data, encoding, "strict")
    except UnicodeError:
        if legacy_encoding is None or encoding != "utf-8":
            line = _first_bad_line(data, encoding)
            raise FileError(Origin(str(path)), f"line {line} is not UTF-8; save the file as UTF-8") from None
        pieces = _pieces(data, legacy_encoding, "replace")
    if any("\0" in piece for piece in pieces):
        raise FileError(Origin(str(path)), "it is not a text file")
    # Old Windows tools end a file with Ctrl+Z, and joining files leaves marks inside.
    return "".join(piece.replace("\ufeff", "") for piece in pieces).removesuffix("\x1a")


def _pieces(data: bytes, encoding: str, errors: str) -> list[str]:
    """One call on megabytes of text would keep Python's lock from the window."""
    stream = io.TextIOWrapper(io.BytesIO(data), encoding, errors)
    return list(iter(lambda: stream.read(_PIECE), ""))


def _first_bad_line(data: bytes, encoding: str) -> int:
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        data = data[: error.start]
    return data.count(b"\n") + 1


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 2 and (data[0] == 0) != (data[1] == 0):
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"
