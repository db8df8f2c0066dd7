"""Edits to a sound bank. Sounds are counted from 0."""

from core.authoring.editing.tables import checked_name, remove_unused, reordered, unused_name
from core.authoring.editing.themes import ThemeDraft, ThemeEdit
from core.edit.change import Change
from core.formats.banks.layout import SoundRecord, SoundTable, ThemeTable
from core.formats.banks.reader import BankFile
from core.formats.errors import LimitError
from core.formats.header import VERSION_4
from core.formats.layout import joined
from core.game.draft import Draft
from core.game.game import Game

_BREAKS_SAVES = "The original cannot load a save that was made with this bank open before its {} changed."


def rename_track(game: Game, key: str, name: bytes) -> Change:
    if not name:
        raise LimitError("a track needs a name")
    edit = _BankDraft(game, key)
    edit.header.name = name
    edit.draft.warn("Scripts that play or close the track, and older saves, know it by its old name.")
    return edit.change()


def add_sound(game: Game, key: str, name: bytes, sound: bytes) -> Change:
    """It goes last, and so has the highest priority. The name is made to fit."""
    edit = _BankDraft(game, key)
    name = unused_name(name.replace(b'"', b"") or b"sound", edit.sounds, game.code_page)
    edit.sounds.append(SoundRecord.new(name=name, sound=edit.file.add(sound)))
    return edit.change()


def duplicate_sound(game: Game, key: str, index: int) -> Change:
    edit = _BankDraft(game, key)
    copy = edit.sounds[index].editable()
    copy.name = unused_name(copy.name, edit.sounds, game.code_page)
    copy.sound = edit.file.add(edit.file.read(copy.sound))
    edit.sounds.append(copy)
    return edit.change()


def rename_sound(game: Game, key: str, index: int, name: bytes) -> Change:
    edit = _BankDraft(game, key)
    edit.sounds[index].name = checked_name(name, edit.sounds, index, "sound")
    return edit.change()


def replace_sound(game: Game, key: str, index: int, sound: bytes) -> Change:
    edit = _BankDraft(game, key)
    edit.sounds[index].sound = edit.put_sound(edit.sounds[index].sound, sound)
    return edit.change()


def move_sound(game: Game, key: str, index: int, place: int) -> Change:
    edit = _BankDraft(game, key)
    edit.sounds = reordered(edit.sounds, index, place)
    edit.draft.warn("Later sounds win a channel, and older saves pair volume, pan and looping by position.")
    return edit.change()


def delete_sound(game: Game, key: str, index: int) -> Change:
    edit = _BankDraft(game, key)
    edit.dropped.append(edit.sounds.pop(index).sound)
    return edit.change()


def edit_theme(game: Game, key: str, change: ThemeEdit) -> Change:
    edit = _BankDraft(game, key)
    with edit.file.editing(ThemeTable, edit.header.theme_table) as table:
        chunks, length = table.count, table.order_length
        theme = ThemeDraft(edit.file, table, 0, game.code_page, edit.put_sound)
        change(theme)
    if table.count != chunks:
        edit.draft.warn(_BREAKS_SAVES.format("number of chunks"))
    elif table.order_length > length:
        edit.draft.warn(_BREAKS_SAVES.format("order's length"))
    for warning in theme.warnings:
        edit.draft.warn(warning)
    edit.dropped += theme.dropped
    return edit.change()


class _BankDraft:
    """A bank of the browser port gets the version and the theme table that the original needs."""

    def __init__(self, game: Game, key: str) -> None:
        self.draft = Draft(game)
        self.file = self.draft.file(key)
        self._bank = BankFile(game.containers(key))
        self.header = self._bank.header.editable()
        self.sounds = [row.detached() for row in self._bank.sounds]
        self.dropped: list[int] = []
        if self.header.version == 0:
            self.header.version = VERSION_4
            self.header.theme_table = self.header.theme_table or self.file.add(ThemeTable.new())

    def put_sound(self, number: int, sound: bytes) -> int:
        """In place, unless another sound or chunk has the same container."""
        users = [row.sound for row in self._bank.sounds] + [row.sound for row in self._bank.theme.chunks]
        if number <= 0 or users.count(number) > 1 or not self.file.has(number):
            return self.file.add(sound)
        self.file.put(number, sound)
        return number

    def change(self) -> Change:
        self.file.put(0, self.header)
        if joined(self.sounds) != joined(self._bank.sounds):
            with self.file.editing(SoundTable, self.header.sound_table) as table:
                table.sounds = self.sounds
        if len(self.sounds) != len(self._bank.sounds):
            self.draft.warn(_BREAKS_SAVES.format("number of sounds"))
        if self.dropped:
            remove_unused(self.file, self.dropped)
        return self.draft.change()
