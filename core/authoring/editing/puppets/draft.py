"""A puppet while it is being edited, and its animations as arrays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.authoring.editing.sharing import SharingDraft
from core.authoring.editing.sprites import sprite_box
from core.edit.change import Change
from core.formats.codecs.sprite import SpriteHeader
from core.formats.errors import FileError, LimitError
from core.formats.layout import joined
from core.formats.puppets.layout import (
    HIDDEN,
    LAYER_NAMES,
    LAYER_PICTURE_LIMIT,
    AnimationRecord,
    Line,
    PuppetHeader,
    Stance,
)
from core.formats.puppets.reader import PuppetFile
from core.game.draft import Draft
from core.game.game import Game

Records: TypeAlias = NDArray[np.int16]
"""A row for each record of an animation, unknown bytes included."""

PICTURE, Y, X = range(3)
_CHANGED = slice(AnimationRecord.changed.offset // 2, AnimationRecord.layers.offset // 2)
_FAR = 1 << 20


def records_of(puppet: PuppetFile, line: int) -> Records:
    data = joined(puppet.animation(line))
    return np.frombuffer(data, "<i2").reshape(-1, AnimationRecord.SIZE // 2).copy()


def placements(records: Records) -> NDArray[np.int16]:
    """A view to assign through, indexed by record, layer, and `PICTURE`, `Y` or `X`."""
    return records[:, _CHANGED.stop :].reshape(len(records), len(LAYER_NAMES), 3)


def lines_in(puppet: PuppetFile, stance: int) -> list[int]:
    """Several slots may name one stance."""
    numbers = dict(enumerate(puppet.stance_numbers))
    return [at for at, line in enumerate(puppet.lines) if numbers.get(line.stance) == numbers[stance]]


def resting_record(puppet: PuppetFile, stance: int) -> Records:
    """The start of the stance's first line; if it has none, each layer's first picture at home."""
    for line in lines_in(puppet, stance):
        with suppress(FileError):
            return records_of(puppet, line)[:1]
    records = np.zeros((1, AnimationRecord.SIZE // 2), np.int16)
    placements(records)[0] = [
        (0 if layer.count else HIDDEN, layer.anchor_y, layer.anchor_x) for layer in puppet.layers(stance)
    ]
    return records


class PuppetDraft(SharingDraft):
    """`puppet` reads the file as it was; `lines` are what will be written."""

    def __init__(self, game: Game, key: str) -> None:
        super().__init__(Draft(game), key)
        self.puppet = PuppetFile(self.before)
        self.lines = [line.detached() for line in self.puppet.lines]

    def set_animation(self, line: Line, records: Records) -> None:
        """Works out the changed areas, from the pictures as they are now."""
        line.record_count = len(records)
        records[1:, _CHANGED] = self._changed_areas(line.stance, placements(records).astype(np.int64))
        line.animation = self.write(line.animation, records.astype("<i2").tobytes())

    def animations_in(self, stance: int) -> Iterator[tuple[Line, Records]]:
        return ((self.lines[at], records_of(self.puppet, at)) for at in lines_in(self.puppet, stance))

    def set_pictures(self, stance: int, layer: int, sprites: Sequence[int]) -> None:
        if len(sprites) > LAYER_PICTURE_LIMIT:
            raise LimitError(f"a layer holds at most {LAYER_PICTURE_LIMIT} pictures")
        with self.file.editing(Stance, self.puppet.stance_numbers[stance]) as record:
            row = record.layers[layer]
            row.count, row.slots = len(sprites), (*sprites, *row.slots[len(sprites) :])

    def change(self) -> Change:
        if joined(self.lines) != joined(self.puppet.lines):
            with self.file.editing(PuppetHeader, 0) as header:
                header.lines = self.lines
        return super().change()

    def _changed_areas(self, stance: int, placed: NDArray[np.int64]) -> NDArray[np.int64]:
        area = self.puppet.header.picture_area
        low, high = np.full((len(placed) - 1, 2), _FAR), np.full((len(placed) - 1, 2), -_FAR)
        for index, layer in enumerate(PuppetFile(self.file).layers(stance)):
            own = placed[:, index]
            differs = (own[1:] != own[:-1]).any(axis=1)
            for picture, number in enumerate(layer.sprites if differs.any() else ()):
                for side in (own[:-1], own[1:]):
                    if (rows := differs & (side[:, PICTURE] == picture)).any():
                        box = sprite_box(self.file.record(SpriteHeader, number))
                        low[rows] = np.minimum(low[rows], side[rows, Y:] + box[:2])
                        high[rows] = np.maximum(high[rows], side[rows, Y:] + box[2:])
            if index == 0:
                # A hidden background blacks out everything.
                shown = (own[:, PICTURE] >= 0) & (own[:, PICTURE] < layer.count)
                low[shown[1:] != shown[:-1]], high[shown[1:] != shown[:-1]] = -_FAR, _FAR
        low, high = np.maximum(low, 0), np.minimum(high, (area.height, area.width))
        return np.where((high > low).all(axis=1, keepdims=True), np.hstack([low, high]), 0)
