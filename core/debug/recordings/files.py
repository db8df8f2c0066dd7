"""Reading and writing recordings. A journal is read in the same way."""

import dataclasses
import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from core.atomic import write_atomically
from core.debug.moments import Moment
from core.debug.recordings.lines import (
    FORMAT,
    VERSION,
    LineWriter,
    gaps_claimed,
    line_bytes,
    read_change,
    read_input,
    read_moment,
)
from core.debug.recordings.recording import Recording
from core.debug.stored import check_version, explain, typed
from core.engine.inputs import Input, SwitchRevision
from core.formats.errors import FileError, Origin
from core.formats.text import CodePage
from core.game.game import Game
from core.textfiles import read_text

SUFFIX = ".dfrec"
_GZIP_MARK = b"\x1f\x8b"
_LARGEST = 512 << 20
_MOST_LINES = 5_000_000
_MOST_GAPS = 2_000_000


def write_recording(path: Path, recording: Recording) -> None:
    writer = LineWriter(recording.game)
    lines = [
        writer.header(recording.seed),
        *(line for each in recording.inputs for line in writer.lines(*each)),
    ]
    lines += [{"bookmarks": recording.bookmarks}, {"end": recording.end, "hash": recording.state_hash}]
    text = b"".join(piece for line in lines for piece in line_bytes(line))
    write_atomically(path, gzip.compress(text, mtime=0))


def read_recording(path: Path, game: Game) -> Recording:
    """Its edits become revisions of `game`. A `FileError` if it is damaged, or was made with other files."""
    origin = Origin(str(path))
    text = _text(path).strip()
    if text.count("\n") >= _MOST_LINES:
        raise FileError(origin, f"it is too long: a recording may have {_MOST_LINES:,} lines")
    first, *rest = text.split("\n")
    try:
        header = json.loads(first)
        is_recording = header["format"] == FORMAT
    except (ValueError, TypeError, KeyError, RecursionError):
        is_recording = False
    if not is_recording:
        raise FileError(origin, "it is not a dfstudio recording")
    number = 1
    try:
        check_version(header["version"], VERSION, origin)
        if header["fingerprint"] != game.fingerprint():
            raise FileError(origin, f"it was made with another game, edition or mod ({header['game']!s:.80})")
        reader = _Reader(header, game)
        for number, line in enumerate(rest, 2):
            try:
                reader.take(json.loads(line) if line.strip() else {})
            except json.JSONDecodeError:
                # A kill may cut off the last line of a journal.
                if number <= len(rest):
                    raise
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise FileError(origin, f"line {number} is damaged ({explain(error)})") from None
    return reader.recording()


class _Reader:
    def __init__(self, header: dict[str, Any], game: Game) -> None:
        page = CodePage(header["code_page"])
        if page is not game.code_page:
            game = game.with_settings(dataclasses.replace(game.settings, code_page=page))
        self._game = game
        self._seed = typed(header["seed"], int)
        self._revisions = {header["revision"]: game}
        self._inputs: list[tuple[Moment, Input]] = []
        self._bookmarks: dict[str, Moment] = {}
        self._gaps = 0
        self._end = Moment(0)
        self._hash: str | None = None

    def take(self, line: Any) -> None:
        if isinstance(line, list):
            moment, given = read_input(line)
            if self._inputs and moment < self._inputs[-1][0]:
                raise ValueError("it is earlier than the input before it")
            if isinstance(given, SwitchRevision):
                given = SwitchRevision(self._revisions[given.number].revision)
            self._inputs.append((moment, given))
            if moment >= self._end:
                self._end, self._hash = Moment(moment.tick + 1), None
        elif "edit" in typed(line, dict):
            self._gaps += gaps_claimed(line["files"])
            if self._gaps > _MOST_GAPS:
                raise ValueError(f"its new files have more than {_MOST_GAPS:,} gaps")
            self._revisions[line["edit"]] = self._revisions[line["of"]].changed(read_change(line["files"]))
        elif "bookmarks" in line:
            self._bookmarks = {name: read_moment(at) for name, at in typed(line["bookmarks"], dict).items()}
        elif "end" in line:
            del self._inputs[typed(line.get("inputs", len(self._inputs)), int) :]
            self._end = read_moment(line["end"])
            self._hash = line.get("hash") and typed(line["hash"], str)

    def recording(self) -> Recording:
        return Recording(self._game, self._seed, self._inputs, self._end, self._bookmarks, self._hash)


def _text(path: Path) -> str:
    origin = Origin(str(path))
    try:
        with path.open("rb") as file:
            is_packed = file.read(2) == _GZIP_MARK
        if not is_packed:
            # Whatever is not UTF-8 is then refused as no recording, with no advice on how to save it.
            return read_text(path, legacy_encoding="latin-1")
        with gzip.open(path) as packed:
            data = packed.read(_LARGEST + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise FileError(origin, "it is damaged or cut off") from None
    except OSError as error:
        raise FileError(origin, f"it cannot be read ({error.strerror or error})") from None
    if len(data) > _LARGEST:
        raise FileError(origin, "it is too large to be a recording")
    return data.decode("utf-8", "replace")
