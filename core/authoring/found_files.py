"""The game files at a path, for tools that work without a whole game."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from core.formats.container import ContainerFile
from core.formats.errors import FileError, Origin
from core.formats.kinds import Kind, kind_by_name
from core.formats.text import CodePage
from core.game.code_pages import code_page_of_puppets
from core.game.game import open_game
from core.game.tree import Folder, HostFolder, ImageRoot, StoredFile, is_image_name


class FoundFile(NamedTuple):
    """`place` is its path below the folder or image that was searched; it is empty for a lone file."""

    place: tuple[str, ...]
    shown_as: str
    stored: StoredFile

    def open(self) -> ContainerFile:
        return ContainerFile(self.stored.source(self.shown_as))


def lone_file(path: Path) -> FoundFile:
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises
        raise FileError(Origin(str(path)), "there is no such file")
    if not path.is_file():
        raise FileError(
            Origin(str(path)), "it is a folder, not a file" if path.is_dir() else "it is not a file"
        )
    return FoundFile((), str(path), StoredFile(path.name, path))


def files_at(path: Path) -> list[FoundFile]:
    """The file itself, or all that are named like game files in a folder or disc image."""
    folder: Folder
    if os.path.isdir(path):  # noqa: PTH112 - as above
        folder = HostFolder(path)
    elif is_image_name(path.name):
        folder = ImageRoot(path)
        if folder.fault:
            raise folder.fault
    else:
        return [lone_file(path)]
    files = list(_below(folder, (), set()))
    if not files:
        raise FileError(Origin(str(path)), "it holds no DreamFactory files")
    return files


def likely_code_page(path: Path, files: Sequence[FoundFile]) -> CodePage:
    """That of the game that the path is in, or else a guess from the files' own subtitles."""
    with contextlib.suppress(FileError):
        game = open_game(path)
        if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(game.path)):
            return game.code_page
    return code_page_of_puppets(file.open for file in files if kind_by_name(file.stored.name) is Kind.PUPPET)


def _below(folder: Folder, place: tuple[str, ...], seen: set[str]) -> Iterator[FoundFile]:
    real = os.path.realpath(folder.path)
    if real in seen:
        return
    seen.add(real)
    for file in folder.listing.files.values():
        if kind_by_name(file.name):
            yield FoundFile((*place, file.name), str(folder.path / file.name), file)
    for inner in folder.subfolders():
        yield from _below(inner, (*place, inner.name), seen)
