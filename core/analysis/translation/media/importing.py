"""From a folder of pictures and sounds to a change. Files that are as they were exported change nothing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.analysis.translation.media.exporting import PICTURES, media_of
from core.analysis.translation.media.replacing import Replacing
from core.authoring.editing.importing import ALL_ENTRIES, encoded_sound, encoded_sprite, recoloured
from core.authoring.exports import wav_file
from core.authoring.importers.pictures import OPAQUE_FROM, load_picture, quantise
from core.edit.change import Change
from core.formats.codecs.palette import Palette, stored_colours
from core.formats.codecs.sound import decode_sound
from core.formats.errors import FileError, LimitError, Origin
from core.formats.pictures import Picture, PictureDecoder
from core.formats.source import read_file
from core.formats.survey import Content, Role
from core.game.game import Game
from core.game.twins import twins

_PATCH = re.compile(r"([0-9]{1,6})-([0-9]{1,6})\.patch\.png")
_SINGLE = re.compile(r"([0-9]{1,6})(?:[-_ .].*)?\.(png|bmp|gif|tiff?|webp|jpe?g|wav|flac|ogg|mp3)")
_SOUNDS = (".wav", ".flac", ".ogg", ".mp3")


class Imported(NamedTuple):
    change: Change
    used: list[Path]
    problems: list[FileError]


class _Patch(NamedTuple):
    path: Path
    pixels: NDArray[np.uint8]
    covered: NDArray[np.bool_]
    palette: Palette


def import_media(game: Game, folder: Path, report: Callable[[str], object] = lambda _: None) -> Imported:
    """A file that cannot be used is a problem, and the others still count. `report` may raise to stop it."""
    if not folder.is_dir():
        raise FileError(Origin(str(folder)), "there is no such folder")
    by_key: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        if _SINGLE.fullmatch(path.name.lower()) and path.is_file():
            by_key[path.parent.relative_to(folder).as_posix().lower()].append(path)
    change, used, problems = Change(), [], []
    for key, paths in by_key.items():
        try:
            if not game.has(key):
                raise FileError(Origin(str(paths[0].parent)), "the folder is not named as a file of the game")
            file = _FileImport(game, key, paths, report)
        except FileError as error:
            problems.append(error)
            continue
        change += file.edits.game.since(game)
        used += sorted(file.used)
        problems += file.problems
    for twin in twins(game, change):
        change += twin.change or Change()
    return Imported(change, used, problems)


class _FileImport:
    def __init__(self, game: Game, key: str, paths: list[Path], report: Callable[[str], object]) -> None:
        self._file, self._media = game.containers(key), media_of(game, key)
        self._decoder = PictureDecoder(self._file)
        self.edits = Replacing(game, key)
        self.used: set[Path] = set()
        self.problems: list[FileError] = []
        self._singles: dict[int, list[Path]] = defaultdict(list)
        self._patches: dict[int, list[_Patch]] = defaultdict(list)
        for path in paths:
            with self._about(path):
                self._sort(path)
        for number, content in self._media.items():
            if given := self._singles[number] + [patch.path for patch in self._patches[number]]:
                report(f"Taking in {key}: {given[0].name}")
                with self._about(given[0]):
                    (self._sound if content.role is Role.SOUND else self._picture)(content)

    @contextmanager
    def _about(self, path: Path) -> Iterator[None]:
        try:
            yield
        except LimitError as error:
            self.problems.append(FileError(Origin(str(path)), str(error)))
        except FileError as error:
            self.problems.append(error)

    def _sort(self, path: Path) -> None:
        if run := _PATCH.fullmatch(path.name.lower()):
            frames = [number for number, content in self._media.items() if content.role is Role.FRAME]
            first, last = int(run[1]), int(run[2])
            if first not in frames or last not in frames[frames.index(first) :]:
                raise LimitError("a patch is named by the numbers of its first and last frame, in that order")
            patch = self._patch(path, self._decoder.decode(self._media[first]))
            for number in frames[frames.index(first) : frames.index(last) + 1]:
                self._patches[number].append(patch)
            return
        number, is_sound = int(re.split(r"\D", path.name)[0]), path.suffix.lower() in _SOUNDS
        if number not in self._media or (self._media[number].role in PICTURES) == is_sound:
            raise LimitError(f"the game's file has no {'sound' if is_sound else 'picture'} numbered {number}")
        self._singles[number].append(path)

    def _sound(self, content: Content) -> None:
        number = content.number
        old = decode_sound(self._file.read(number), self._file.origin(number))
        changed = [path for path in self._singles[number] if read_file(path) != wav_file(old)]
        if path := _only(changed):
            self.edits.sound(number, encoded_sound(path, old.rate, loops=self.edits.loops(number)))
            self.used.add(path)

    def _picture(self, content: Content) -> None:
        old = self._decoder.decode(content)
        read = {path: _read(path, old) for path in self._singles[content.number]}
        path = _only([path for path, picture in read.items() if not _same(picture, old)])
        new = read[path] if path else old
        for patch in self._patches[content.number]:
            if patch.pixels.shape != old.pixels.shape:
                raise FileError(Origin(str(patch.path)), f"frame {content.number} has another size")
            pixels = patch.pixels
            if not np.array_equal(patch.palette, old.palette):
                pixels = recoloured(pixels, patch.palette, old.palette)
            new = replace(new, pixels=np.where(patch.covered, pixels, new.pixels))
            self.used.add(patch.path)
        if _same(new, old):
            return
        if content.role is Role.FRAME:
            self.edits.frame(content.number, replace(new, depth=None))
        else:
            self.edits.container(content.number, encoded_sprite(new, (0, 0)))
        self.used.update([path] if path else [])

    def _patch(self, path: Path, first: Picture) -> _Patch:
        """What is opaque in it; or, if all is, what differs from the first frame."""
        painted = _read(path, replace(first, mask=np.ones(first.pixels.shape, np.bool_)))
        is_layer = painted.mask is not None and not painted.mask.all()
        covered = painted.mask if painted.mask is not None and is_layer else painted.pixels != first.pixels
        if not covered.any():
            raise LimitError("nothing is painted in it")
        return _Patch(path, painted.pixels, covered, first.palette)


def _only(paths: list[Path]) -> Path | None:
    if len(paths) > 1:
        raise FileError(Origin(str(paths[0])), f"{paths[1].name} has the same number; remove one of them")
    return paths[0] if paths else None


def _read(path: Path, old: Picture) -> Picture:
    """A pixel whose colour is unchanged keeps its index, which fades and scripts may rely on."""
    rgba = load_picture(path)
    if rgba.shape[:2] != old.pixels.shape:
        height, width = old.pixels.shape
        raise LimitError(f"it is {rgba.shape[1]} x {rgba.shape[0]}; it must be {width} x {height}")
    kept = (stored_colours(old.palette)[old.pixels] == rgba[..., :3]).all(axis=2)
    pixels = (
        old.pixels if kept.all() else np.where(kept, old.pixels, quantise(rgba, old.palette, ALL_ENTRIES))
    )
    return replace(old, pixels=pixels, mask=None if old.mask is None else rgba[..., 3] >= OPAQUE_FROM)


def _same(new: Picture, old: Picture) -> bool:
    if old.mask is None or new.mask is None:
        return np.array_equal(new.pixels, old.pixels)
    return np.array_equal(new.mask, old.mask) and np.array_equal(new.pixels[old.mask], old.pixels[old.mask])
