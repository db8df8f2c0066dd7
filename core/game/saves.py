"""A game's shelf of saves: plain `.ti` files that the original can load, each with an optional picture."""

import contextlib
import re
import unicodedata
from datetime import datetime
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from core.atomic import write_atomically
from core.folders import data_folder
from core.formats.container import ContainerFile
from core.formats.errors import FileError, Origin
from core.formats.saves.read import read_save
from core.formats.source import DiskSource, MemorySource
from core.game.game import Game
from core.game.new_files import is_windows_device
from core.game.tree import HostFolder, StoredFile

AUTOSAVES_KEPT = 10
_SUFFIX = ".ti"
_AUTOSAVE = re.compile(r"auto(\d+)\.ti")
_LONGEST_NAME = 200


def read_save_file(path: Path) -> bytes:
    """The bytes of a sound saved game, or a `FileError`."""
    source = DiskSource(path)
    read_save(ContainerFile(source))
    return source.read(0, source.size)


class SaveSource(Enum):
    QUICK = "Quick save"
    AUTO = "Autosave"
    NAMED = "Saved by you"
    GAME = "Came with the game"


class _Summary(NamedTuple):
    set: str = ""
    scene: str = ""
    fault: str | None = None


class SaveEntry:
    """The file is read when its place or fault is first asked for."""

    def __init__(self, game: Game, source: SaveSource, file: StoredFile, location: str) -> None:
        self._game = game
        self._file = file
        self.source = source
        self.location = location
        """A host path, or for a save that came with the game its path inside the game."""
        self.name = source.value if source in (SaveSource.QUICK, SaveSource.AUTO) else Path(file.name).stem
        self.date: datetime | None = file.date()

    @property
    def set(self) -> str:
        """Empty if no set was open, or the save is damaged."""
        return self._summary.set

    @property
    def scene(self) -> str:
        return self._summary.scene

    @property
    def fault(self) -> str | None:
        """Why it cannot be loaded, if it is damaged."""
        return self._summary.fault

    @property
    def thumbnail(self) -> Path | None:
        picture = _picture_of(self._file.path)
        return picture if self.source is not SaveSource.GAME and picture.is_file() else None

    def read(self) -> bytes:
        source = self._file.source(self.location)
        return source.read(0, source.size)

    def delete(self) -> None:
        if self.source is SaveSource.GAME:
            raise FileError(Origin(self.location), "it came with the game, whose files are never changed")
        try:
            self._file.path.unlink(missing_ok=True)
            _picture_of(self._file.path).unlink(missing_ok=True)
        except OSError as error:
            raise FileError(Origin(self.location), f"it cannot be deleted ({error.strerror})") from None

    @cached_property
    def _summary(self) -> _Summary:
        try:
            room = read_save(ContainerFile(self._file.source(self.location))).set
        except FileError as error:
            return _Summary(fault=error.cause)
        page = self._game.code_page
        return _Summary(page.decode(room.name), page.decode(room.scene)) if room else _Summary()


class SaveShelf:
    """`data` is a whole save and `thumbnail` a whole PNG file. A failed write harms no older save."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.folder = data_folder() / "saves" / game.identity
        self._automatic = self.folder / "automatic"

    def quick_save(self, data: bytes, thumbnail: bytes | None = None) -> SaveEntry:
        return self._put(SaveSource.QUICK, self._automatic / "quick.ti", data, thumbnail)

    def autosave(self, data: bytes, thumbnail: bytes | None = None) -> SaveEntry:
        older = self._autosaves()
        path = self._automatic / f"auto{max(older, default=0) + 1}.ti"
        entry = self._put(SaveSource.AUTO, path, data, thumbnail)
        for number in sorted(older, reverse=True)[AUTOSAVES_KEPT - 1 :]:
            with contextlib.suppress(FileError):
                older[number].delete()
        return entry

    def save(self, name: str, data: bytes, thumbnail: bytes | None = None) -> SaveEntry:
        """Replaces the save that `named` gives."""
        old = self.named(name)
        path = Path(old.location) if old else self.folder / _file_name(name)
        return self._put(SaveSource.NAMED, path, data, thumbnail)

    def quick(self) -> SaveEntry | None:
        file = HostFolder(self._automatic).file("quick.ti")
        return self._entry(SaveSource.QUICK, file) if file else None

    def named(self, name: str) -> SaveEntry | None:
        """In any letter case. A name that cannot be a file's on every system is a `FileError`."""
        wanted = _file_name(name).lower()
        files = HostFolder(self.folder).listing.files
        file = next((f for key, f in files.items() if unicodedata.normalize("NFC", key) == wanted), None)
        return self._entry(SaveSource.NAMED, file) if file else None

    def entries(self) -> list[SaveEntry]:
        """The player's own, newest first, then those that came with the game."""
        files = HostFolder(self.folder).listing.files
        own = [self._entry(SaveSource.NAMED, file) for name, file in files.items() if name.endswith(_SUFFIX)]
        own += [entry for _, entry in sorted(self._autosaves().items(), reverse=True)]
        own += filter(None, [self.quick()])
        own.sort(key=lambda entry: entry.date or datetime.min, reverse=True)
        shipped = self._game.shipped_saves()
        return own + [SaveEntry(self._game, SaveSource.GAME, file.stored, file.shown_as) for file in shipped]

    def _autosaves(self) -> dict[int, SaveEntry]:
        files = HostFolder(self._automatic).listing.files
        matches = ((_AUTOSAVE.fullmatch(name), file) for name, file in files.items())
        return {int(match[1]): self._entry(SaveSource.AUTO, file) for match, file in matches if match}

    def _entry(self, source: SaveSource, file: StoredFile) -> SaveEntry:
        return SaveEntry(self._game, source, file, str(file.path))

    def _put(self, source: SaveSource, path: Path, data: bytes, thumbnail: bytes | None) -> SaveEntry:
        read_save(ContainerFile(MemorySource("the new save", data)))
        write_atomically(path, data)
        # The game is saved; it is no failure that its picture is not.
        with contextlib.suppress(OSError, FileError):
            _picture_of(path).unlink(missing_ok=True)
            if thumbnail:
                write_atomically(_picture_of(path), thumbnail)
        return self._entry(source, StoredFile(path.name, path))


def _picture_of(save: Path) -> Path:
    return save.with_suffix(".png")


def _file_name(name: str) -> str:
    stem = re.sub(r"(?i)\.ti$", "", unicodedata.normalize("NFC", name).strip())
    cause = None
    if not stem:
        cause = "a save needs a name"
    elif re.search(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', stem) or stem.startswith("."):
        cause = "a save's name cannot start with a dot or hold any of < > : \" / \\ | ? *"
    elif is_windows_device(stem):
        cause = "Windows keeps that name for a device"
    elif len(stem.encode()) > _LONGEST_NAME:
        cause = "that name is too long for a file"
    if cause:
        raise FileError(Origin(repr(name)), cause)
    return stem + _SUFFIX
