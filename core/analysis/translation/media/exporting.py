"""A game's pictures and sounds as files: a folder for each game file, and names that start with a number."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from core.analysis.translation.media.contact_sheets import Cell, ContactSheets
from core.atomic import write_atomically
from core.authoring.exports import picture_files, wav_file
from core.authoring.extract import Extracted
from core.formats.codecs.sound import decode_sound
from core.formats.contents import list_contents
from core.formats.errors import FileError, Origin
from core.formats.kinds import Kind, kind_by_name
from core.formats.names import base_name
from core.formats.pictures import PictureDecoder
from core.formats.survey import Content, Role
from core.game.game import Game

PICTURES = (Role.FRAME, Role.SPRITE)
_LONGEST_LABEL = 40
# Rooms and figures are most of a game's pictures, and seldom hold words.
_USUAL_PICTURES = (Kind.STAGE, Kind.SHOP, Kind.MOVIE)


class Preview(NamedTuple):
    cells: list[Cell]
    sounds: list[Content]
    faults: list[FileError]


def media_keys(game: Game) -> list[str]:
    return [key for key in game.keys() if kind_by_name(key) not in (None, Kind.BOOT, Kind.SAVE)]  # noqa: SIM118


def preview(game: Game, key: str, progress: Callable[[int, int], object] = lambda *_: None) -> Preview:
    """One file's contact sheet and sounds, with nothing written. `progress` may raise to stop it."""
    sheets, sounds, report = ContactSheets(key), [], Extracted(key)
    with report.part():
        decoder, media = PictureDecoder(game.containers(key)), media_of(game, key)
        for done, content in enumerate(media.values()):
            progress(done, len(media))
            with report.part():
                if content.role is Role.SOUND:
                    sounds.append(content)
                else:
                    sheets.add(content.number, decoder.decode(content))
    return Preview(sheets.cells, sounds, report.faults)


def media_of(game: Game, key: str) -> dict[int, Content]:
    """In order of use, so that a film's frames are in its own order."""
    found: dict[int, Content] = {}
    for use in list_contents(game.containers(key), game.code_page).uses:
        if use.role in (*PICTURES, Role.SOUND):
            found.setdefault(use.number, use)
    return found


def export_media(game: Game, folder: Path, names: Sequence[str], *, sheets_only: bool) -> Iterator[Extracted]:
    """`names` are patterns of files to take everything from. A file that is there already is kept."""
    _require_outside(game, folder)
    for key in _chosen(game, names):
        report = Extracted(key)
        for name, data in _outputs(game, key, report, bool(names), sheets_only):
            if not (folder / key / name).exists():
                write_atomically(folder / key / name, data)
                report.written += 1
        yield report


def start_patch(game: Game, folder: Path, key: str, first: int, last: int) -> Path:
    """A copy of the first frame, named so that what is painted on it goes over the whole run."""
    _require_outside(game, folder)
    media, path = media_of(game, key), folder / key / f"{first:04}-{last:04}.patch.png"
    if any(media[number].role is not Role.FRAME for number in (first, last)):
        raise FileError(Origin(key), "only frames can be patched, and these are sprites")
    if not path.exists():
        write_atomically(
            path, picture_files(PictureDecoder(game.containers(key)).decode(media[first]))[".png"]
        )
    return path


def _require_outside(game: Game, folder: Path) -> None:
    if folder.resolve().is_relative_to(game.path.resolve()):
        raise FileError(Origin(str(folder)), "it is a part of the game; choose a folder outside it")


def _chosen(game: Game, names: Sequence[str]) -> list[str]:
    keys = media_keys(game)
    chosen = []
    for name in map(str.lower, names):
        matches = [key for key in keys if key == name or fnmatch.fnmatchcase(base_name(key), name)]
        if not matches:
            raise FileError(Origin(name), "the game has no such file with pictures or sounds")
        chosen += matches
    return list(dict.fromkeys(chosen)) or [
        key for key in keys if kind_by_name(key) not in (Kind.SET, Kind.CAST)
    ]


def _outputs(
    game: Game, key: str, report: Extracted, everything: bool, sheets_only: bool
) -> Iterator[tuple[str, bytes]]:
    sheets = ContactSheets(key)
    with report.part():
        file = game.containers(key)
        decoder = PictureDecoder(file)
        for number, content in media_of(game, key).items():
            label = re.sub(r"[^A-Za-z0-9]+", "-", content.label)[-_LONGEST_LABEL:].strip("-")
            stem = f"{number:04}-{label}"
            with report.part():
                if content.role is Role.SOUND:
                    if not sheets_only:
                        yield f"{stem}.wav", wav_file(decode_sound(file.read(number), file.origin(number)))
                elif everything or kind_by_name(key) in _USUAL_PICTURES:
                    picture = decoder.decode(content)
                    sheets.add(number, picture)
                    if not sheets_only and picture.pixels.size:
                        yield f"{stem}.png", picture_files(picture)[".png"]
    for page, data in enumerate(sheets.pages(), 1):
        yield f"sheet-{page}.png", data
