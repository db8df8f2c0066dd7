"""Edits to a stage. Flats and buttons are counted from 0."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from core.authoring.editing.frames import standing_alone
from core.authoring.editing.importing import recoloured
from core.authoring.editing.tables import checked_name, remove_unused, reordered, unused_name
from core.edit.change import Change
from core.formats.assembly import black_frame
from core.formats.codecs.frame import encode_frame, frame_size
from core.formats.codecs.palette import decode_palette, encode_palette
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.layout import joined
from core.formats.pictures import Picture, PictureDecoder
from core.formats.scripts.tokens import EMPTY_SCRIPT
from core.formats.stages.layout import Button, ButtonTable, Flat, FlatFlag
from core.formats.stages.reader import StageFile
from core.formats.survey import Canvas, Content, Role
from core.game.draft import Draft
from core.game.game import Game

_RENUMBERED = "Saved games, and scripts that go to a flat by its number, may now find another flat."


def flat_picture(stage: StageFile, flat: int) -> Content:
    """What a `PictureDecoder` needs to show the flat."""
    canvas = Canvas(stage.header.palette, (stage.header.width, stage.header.height))
    return Content(stage.flats[flat].picture, Role.FRAME, "", canvas=canvas, chain=stage.chain(flat))


def add_flat(game: Game, key: str) -> Change:
    """A black flat, after the others, so that they keep their numbers."""
    edit = _StageDraft(game, key)
    flat = Flat.new(name=unused_name(b"flat", edit.flats, game.code_page), script=edit.file.add(EMPTY_SCRIPT))
    edit.set_picture(flat, black_frame(edit.stage.header.width, edit.stage.header.height))
    flat.button_table = edit.file.add(ButtonTable.new())
    edit.flats.append(flat)
    return edit.change()


def duplicate_flat(game: Game, key: str, flat: int) -> Change:
    """The copy goes after the others, and shares nothing with its original."""
    edit = _StageDraft(game, key)
    copy = edit.flats[flat].detached()
    copy.name, copy.picture = unused_name(copy.name, edit.flats, game.code_page), 0
    copy.script = edit.copy_script(copy.script)
    edit.set_picture(copy, standing_alone(edit.stage.containers, flat_picture(edit.stage, flat)))
    buttons = edit.buttons(flat)
    for button in buttons:
        button.script = edit.copy_script(button.script)
    copy.button_table = edit.file.add(ButtonTable.new(buttons=buttons))
    edit.flats.append(copy)
    return edit.change()


def rename_flat(game: Game, key: str, flat: int, name: bytes) -> Change:
    edit = _StageDraft(game, key)
    edit.flats[flat].name = checked_name(name, edit.flats, flat, "flat")
    return edit.change()


def move_flat(game: Game, key: str, flat: int, place: int) -> Change:
    edit = _StageDraft(game, key)
    edit.reorder(reordered(range(len(edit.flats)), flat, place))
    edit.draft.warn(_RENUMBERED)
    return edit.change()


def delete_flat(game: Game, key: str, flat: int) -> Change:
    edit = _StageDraft(game, key)
    if len(edit.flats) == 1:
        raise LimitError("a stage needs at least one flat")
    gone = edit.flats[flat]
    edit.dropped += [gone.script, gone.picture, gone.button_table, *(b.script for b in edit.buttons(flat))]
    edit.reorder([index for index in range(len(edit.flats)) if index != flat])
    edit.draft.warn(_RENUMBERED)
    return edit.change()


def replace_art(game: Game, key: str, flat: int, picture: Picture) -> Change:
    """If the picture brings another palette, the other flats are matched to it."""
    edit = _StageDraft(game, key)
    header = edit.stage.header
    if picture.pixels.shape != (header.height, header.width):
        raise LimitError(f"a flat's picture must be {header.width} x {header.height} pixels")
    if flat + 1 < len(edit.flats):
        edit.make_key(flat + 1)
    edit.set_picture(edit.flats[flat], encode_frame(picture.pixels))
    old = decode_palette(header.palette)
    if not np.array_equal(old, picture.palette):
        decoder = PictureDecoder(edit.stage.containers)
        for index, other in enumerate(edit.flats):
            if index != flat:
                pixels = decoder.decode(flat_picture(edit.stage, index)).pixels
                edit.set_picture(other, encode_frame(recoloured(pixels, old, picture.palette)))
        edit.header.palette = encode_palette(picture.palette)
        edit.draft.warn("Rooms, props and actors that are shown in this stage's palette may change colour.")
    return edit.change()


def add_button(game: Game, key: str, flat: int, rect: Rect) -> Change:
    """It goes last, and so on top."""
    edit = _StageDraft(game, key)
    buttons = edit.buttons(flat)
    name = unused_name(b"button", buttons, game.code_page)
    edit.set_buttons(flat, [*buttons, Button.new(name=name, rect=rect, script=edit.file.add(EMPTY_SCRIPT))])
    return edit.change()


def duplicate_button(game: Game, key: str, flat: int, button: int) -> Change:
    """The copy goes last, a little aside, with a copy of the script."""
    edit = _StageDraft(game, key)
    buttons, copy = edit.buttons(flat), edit.buttons(flat)[button]
    copy.name, copy.rect = unused_name(copy.name, buttons, game.code_page), copy.rect.moved(8, 8)
    copy.script = edit.copy_script(copy.script)
    edit.set_buttons(flat, [*buttons, copy])
    return edit.change()


def place_buttons(game: Game, key: str, flat: int, rects: Mapping[int, Rect]) -> Change:
    edit = _StageDraft(game, key)
    buttons = edit.buttons(flat)
    for index, rect in rects.items():
        buttons[index].rect = rect
    edit.set_buttons(flat, buttons)
    return edit.change()


def rename_button(game: Game, key: str, flat: int, button: int, name: bytes) -> Change:
    edit = _StageDraft(game, key)
    buttons = edit.buttons(flat)
    buttons[button].name = checked_name(name, buttons, button, "button")
    edit.set_buttons(flat, buttons)
    return edit.change()


def move_button(game: Game, key: str, flat: int, button: int, place: int) -> Change:
    edit = _StageDraft(game, key)
    edit.set_buttons(flat, reordered(edit.buttons(flat), button, place))
    return edit.change()


def delete_buttons(game: Game, key: str, flat: int, gone: Collection[int]) -> Change:
    edit = _StageDraft(game, key)
    buttons = edit.buttons(flat)
    edit.dropped += [buttons[index].script for index in gone]
    edit.set_buttons(flat, [button for index, button in enumerate(buttons) if index not in gone])
    return edit.change()


class _StageDraft:
    """`stage` reads the file as it was; `header` and `flats` are what will be written."""

    def __init__(self, game: Game, key: str) -> None:
        self.draft = Draft(game)
        self.file = self.draft.file(key)
        self.stage = StageFile(game.containers(key))
        self.header = self.stage.header.editable()
        self.flats = [flat.detached() for flat in self.stage.flats]
        self.dropped: list[int] = []

    def buttons(self, flat: int) -> list[Button]:
        return [button.detached() for button in self.stage.buttons(flat)]

    def set_buttons(self, flat: int, buttons: Sequence[Button]) -> None:
        if joined(buttons) == joined(self.buttons(flat)):
            return
        number = self.flats[flat].button_table
        table = self.file.record(ButtonTable, number).editable() if number else ButtonTable.new()
        table.buttons = buttons
        sharers = sum(each.button_table == number for each in self.flats)
        self.flats[flat].button_table = self._own(number, sharers, bytes(table.data))

    def set_picture(self, flat: Flat, frame: bytes) -> None:
        """The frame must stand alone."""
        sharers = sum(each.picture == flat.picture for each in self.flats)
        flat.picture = self._own(flat.picture, sharers, frame)
        flat.flags |= FlatFlag.KEY
        flat.picture_size, (flat.width, flat.height) = len(frame), frame_size(frame)

    def make_key(self, flat: int) -> None:
        if not self.flats[flat].key:
            frame = standing_alone(self.stage.containers, flat_picture(self.stage, flat))
            self.set_picture(self.flats[flat], frame)

    def reorder(self, order: Sequence[int]) -> None:
        """A flat that is drawn over the one before it is made to stand alone if it now follows another."""
        for before, flat in zip([-1, *order], order, strict=False):
            if before != flat - 1:
                self.make_key(flat)
        self.flats = [self.flats[index] for index in order]

    def copy_script(self, number: int) -> int:
        return self.file.add(self.file.read(number) if number else EMPTY_SCRIPT)

    def change(self) -> Change:
        was = self.stage.header
        if joined(self.flats) != joined(was.flats):
            self.header.flats = self.flats
        if self.header.data != was.data:
            self.file.put(0, self.header)
        if self.dropped:
            remove_unused(self.file, self.dropped)
        return self.draft.change()

    def _own(self, number: int, sharers: int, data: bytes) -> int:
        """Writes in place, unless other flats use the container too."""
        if number == 0 or sharers > 1:
            return self.file.add(data)
        self.file.put(number, data)
        return number
