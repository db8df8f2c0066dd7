"""The kinds of source, by the name of the TOML file that makes a folder one."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.authoring.importers.pictures import Rgba
from core.authoring.sources.bank import read_bank
from core.authoring.sources.boot import read_boot
from core.authoring.sources.movie import read_movie
from core.authoring.sources.puppet import puppet_interface_pictures, read_puppet
from core.authoring.sources.room import read_room
from core.authoring.sources.stage import read_stage, stage_interface_pictures
from core.authoring.sources.table import Document
from core.authoring.sources.troupe import read_troupe, troupe_interface_pictures
from core.authoring.sources.unit import Unit
from core.formats.troupes.survey import CAST_WORDS, SHOP_WORDS
from core.game.discs import is_game_file
from core.game.new_files import is_windows_device

UNPACKED = "unpacked.toml"

_GAME_FILE = re.compile(r"[a-z][a-z0-9_-]{0,7}\.[a-z0-9]{1,3}|bootfile", re.IGNORECASE)


class SourceKind(NamedTuple):
    """`file` is the game file's name, with `{}` for the folder's."""

    file: str
    read: Callable[[Unit], list[bytes | None]]
    interface_pictures: Callable[[Unit], Iterable[Rgba]] | None = None


KINDS = {
    "boot.toml": SourceKind("bootfile", read_boot),
    "room.toml": SourceKind("{}.set", read_room),
    "stage.toml": SourceKind("{}.stg", read_stage, stage_interface_pictures),
    "shop.toml": SourceKind(
        "{}.shp", partial(read_troupe, SHOP_WORDS), partial(troupe_interface_pictures, SHOP_WORDS)
    ),
    "cast.toml": SourceKind(
        "{}.cst", partial(read_troupe, CAST_WORDS), partial(troupe_interface_pictures, CAST_WORDS)
    ),
    "puppet.toml": SourceKind("{}.pup", read_puppet, puppet_interface_pictures),
    "movie.toml": SourceKind("{}.mov", read_movie),
    "bank.toml": SourceKind("{}.trk", read_bank),
}


def is_source(path: Path) -> bool:
    """Whether it is a TOML file that makes a game file."""
    return path.name.lower() in (*KINDS, UNPACKED)


def is_authored(document: Document) -> bool:
    return document.path.name.lower() != UNPACKED


def usual_path(source: Path) -> str | None:
    """What it makes without the key `file`."""
    kind = KINDS.get(source.name.lower())
    return kind.file.format(source.parent.name.lower()) if kind else None


def built_path(document: Document) -> str:
    """Where the file goes in the game, with forward slashes."""
    top = document.top
    path = top.text("file", usual_path(document.path)).replace("\\", "/")
    if not all(map(is_plain_part, path.split("/"))):
        top.problem(f"{path!r} is not a plain path inside the game", "file")
    elif not is_game_file(path):
        top.problem(f"{path!r} is not named as a game file is, such as hall.set", "file")
    elif is_authored(document) and not _GAME_FILE.fullmatch(path.rpartition("/")[2]):
        rule = "at most 8 letters and digits before the dot, starting with a letter"
        top.problem(
            f"the engine cannot open {path!r}: a name has {rule}; rename the folder or set 'file'", "file"
        )
    else:
        return path
    return ""


def is_plain_part(part: str) -> bool:
    """Whether every system takes it for the name of an ordinary file or folder."""
    is_plain = re.fullmatch(r'(?!\.)[^\x00-\x1f<>:"/\\|?*]{1,100}(?<![. ])', part)
    return is_plain is not None and not is_windows_device(part)
