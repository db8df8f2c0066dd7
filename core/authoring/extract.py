"""Takes the pictures, sounds, scripts and subtitles out of game files."""

import json
import os
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from core.atomic import write_atomically
from core.authoring.exports import picture_files, wav_file
from core.authoring.found_files import FoundFile, files_at, likely_code_page
from core.formats.codecs.sound import decode_sound
from core.formats.container import Containers
from core.formats.contents import list_contents, storage_faults
from core.formats.errors import FileError, Origin
from core.formats.pictures import Picture, PictureDecoder
from core.formats.puppets.reader import PuppetFile
from core.formats.saves.describe import describe_save
from core.formats.scripts.text import script_text
from core.formats.survey import Content, Role
from core.formats.text import CodePage
from core.game.new_files import is_windows_device

# At four bytes a character, a name stays under the 255 bytes that file systems allow.
_LONGEST_NAME = 56
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_IN_THE_WAY = "a different file of this name exists, and was kept; --overwrite replaces it"
_MOST_UNDER_WAY = 4

_Files = dict[str, bytes]
"""By the endings of their names."""
_Part = tuple[str, _Files | Picture]
"""The start of some files' names, and those files or a picture to make them of."""


@dataclass
class Extracted:
    """What became of one game file."""

    file: str
    written: int = 0
    faults: list[FileError] = field(default_factory=list)

    @contextmanager
    def part(self) -> Iterator[None]:
        """A fault inside is noted once, and the work goes on after it."""
        try:
            yield
        except FileError as error:
            self.note(error)

    def note(self, *faults: FileError) -> None:
        known = {str(fault) for fault in self.faults}
        self.faults += [fault for fault in faults if str(fault) not in known]


def extract_files(
    source: Path, target: Path, code_page: CodePage | None = None, *, overwrite: bool = False
) -> Iterator[Extracted]:
    """Extracts a file into `target`, or each file of a folder or disc image into a folder of its own there.

    Damage is reported file by file. A `FileError` is raised only if the work cannot start or go on.
    """
    files = files_at(source)
    code_page = code_page or likely_code_page(source, files)
    taken: set[str] = set()
    for found in files:
        folder = target.joinpath(*_unique_place(found.place, taken))
        for outside in (target, folder):
            if Path(os.path.realpath(outside)).is_relative_to(os.path.realpath(source)):
                raise FileError(Origin(str(outside)), f"it is a part of {source}; choose a folder outside it")
        report = Extracted(found.shown_as)
        for name, data in _finished(_parts(found, code_page, report)):
            if _write(folder / name, data, overwrite):
                report.written += 1
            else:
                report.note(FileError(Origin(str(folder / name)), _IN_THE_WAY))
        yield report


def _finished(parts: Iterable[_Part]) -> Iterator[tuple[str, bytes]]:
    """Compressing a picture takes as long as all else, so a second thread does it."""
    under_way: deque[tuple[str, Future[_Files]]] = deque()

    def oldest() -> Iterator[tuple[str, bytes]]:
        stem, files = under_way.popleft()
        return ((stem + ending, data) for ending, data in files.result().items())

    with ThreadPoolExecutor(1) as pool:
        for stem, part in parts:
            under_way.append((stem, pool.submit(_files, part)))
            if len(under_way) > _MOST_UNDER_WAY:
                yield from oldest()
        while under_way:
            yield from oldest()


def _files(part: _Files | Picture) -> _Files:
    return picture_files(part) if isinstance(part, Picture) else part


def _parts(found: FoundFile, code_page: CodePage, report: Extracted) -> Iterator[_Part]:
    with report.part():
        file = found.open()
        contents = list_contents(file, code_page)
        report.note(*contents.faults)
        report.note(*storage_faults(file))
        decoder = PictureDecoder(file)
        # In order of use, not of number, so that a chain of frames is decoded once.
        for content in contents.uses:
            if contents.by_number[content.number] is content:
                with report.part():
                    stem = f"{content.number:04}-{_label_for_name(content.label)}"
                    yield stem, _converted(file, content, decoder, code_page)
        if isinstance(contents.reader, PuppetFile):
            yield "subtitles", {".txt": _subtitles(contents.reader, code_page, report)}
        if contents.reader is None:
            described = json.dumps(describe_save(file, code_page), indent=2)
            yield "save", {".json": described.encode() + b"\n"}


def _converted(
    file: Containers, content: Content, decoder: PictureDecoder, page: CodePage
) -> _Files | Picture:
    origin = file.origin(content.number)
    match content.role:
        case Role.FRAME | Role.SPRITE:
            return decoder.decode(content)
        case Role.SOUND:
            return {".wav": wav_file(decode_sound(file.read(content.number), origin))}
        case Role.SCRIPT if text := script_text(file.read(content.number), page, origin):
            return {".dfs": text.encode()}
    return {}


def _subtitles(puppet: PuppetFile, code_page: CodePage, report: Extracted) -> bytes:
    """For each line its name, a tab and its text."""
    rows = []
    for line in puppet.lines:
        with report.part():
            texts = (code_page.decode(line.name), code_page.decode(line.text))
            rows.append("\t".join(_CONTROLS.sub(" ", text) for text in texts) + "\n")
    return "".join(rows).encode()


def _label_for_name(label: str) -> str:
    """The end of a label tells most, so a long one loses its start."""
    return re.sub(r"[\W_]+", "-", label)[-_LONGEST_NAME:].strip("-")


def _unique_place(place: tuple[str, ...], taken: set[str]) -> list[str]:
    parts = [re.sub(r"[^\w.\- ]", "_", part)[-_LONGEST_NAME:].strip(". ") or "_" for part in place]
    parts = ["_" + part if is_windows_device(part) else part for part in parts]
    while (key := unicodedata.normalize("NFC", "/".join(parts)).casefold()) in taken:
        parts[-1] += "_"
    taken.add(key)
    return parts


def _write(path: Path, data: bytes, overwrite: bool) -> bool:
    """False if another file is in the way. A link is replaced and never written through."""
    try:
        if os.path.lexists(path):
            if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
                return True
            if not overwrite:
                return False
            if path.is_symlink():
                path.unlink()
            write_atomically(path, data)
        else:
            _create(path, data)
    except OSError as error:
        raise FileError(Origin(str(path)), f"it cannot be written ({error.strerror or error})") from None
    return True


def _create(path: Path, data: bytes) -> None:
    """Without waiting for the disk, as there are thousands. Half a file would be in the next try's way."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise
