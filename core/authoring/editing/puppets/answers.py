"""Recordings of the player saying an answer."""

from core.authoring.editing.puppets.completing import CompleteDraft
from core.authoring.editing.tables import reordered, unused_name
from core.edit.change import Change
from core.formats.errors import LimitError
from core.formats.puppets.layout import PLAYER_VOICE_TABLE, PlayerVoice, PlayerVoiceTable, PuppetHeader
from core.game.game import Game

_NAME_LIMIT = PlayerVoice.name.size - 1


def add_answer(game: Game, key: str, name: bytes, sound: bytes) -> Change:
    """It goes last. The first one turns the player's voice on."""
    edit = _Answers(game, key)
    if not edit.rows:
        with edit.file.editing(PuppetHeader, 0) as header:
            header.player_speaks = 1
    name = unused_name(name or b"answer", edit.rows, game.code_page, _NAME_LIMIT)
    edit.rows.append(PlayerVoice.new(voice=edit.file.add(sound), name=name))
    return edit.change()


def duplicate_answer(game: Game, key: str, row: int) -> Change:
    """The copy comes next, and is for no words yet."""
    edit = _Answers(game, key)
    name = unused_name(edit.rows[row].name or b"answer", edit.rows, game.code_page, _NAME_LIMIT)
    edit.rows.insert(row + 1, PlayerVoice.new(voice=edit.rows[row].voice, name=name))
    return edit.change()


def rename_answer(game: Game, key: str, row: int, name: bytes) -> Change:
    edit = _Answers(game, key)
    edit.rows[row].name = edit.unclaimed(name, row)
    return edit.change()


def set_words(game: Game, key: str, row: int, text: bytes) -> Change:
    edit = _Answers(game, key)
    edit.rows[row].text = edit.unclaimed(text, row)
    return edit.change()


def replace_sound(game: Game, key: str, row: int, sound: bytes) -> Change:
    edit = _Answers(game, key)
    edit.rows[row].voice = edit.write(edit.rows[row].voice, sound)
    return edit.change()


def move_answer(game: Game, key: str, row: int, place: int) -> Change:
    edit = _Answers(game, key)
    edit.rows = reordered(edit.rows, row, place)
    return edit.change()


def delete_answer(game: Game, key: str, row: int) -> Change:
    edit = _Answers(game, key)
    edit.dropped.append(edit.rows.pop(row).voice)
    return edit.change()


class _Answers(CompleteDraft):
    def __init__(self, game: Game, key: str) -> None:
        super().__init__(game, key)
        self.rows = [row.detached() for row in self.puppet.player_voices]

    def unclaimed(self, words: bytes, row: int) -> bytes:
        others = (each for at, each in enumerate(self.rows) if at != row)
        if words and any(words.lower() in (each.name.lower(), each.text.lower()) for each in others):
            raise LimitError("another recording is for that answer, and only the first would be heard")
        return words

    def change(self) -> Change:
        with self.file.editing(PlayerVoiceTable, PLAYER_VOICE_TABLE) as table:
            table.voices = self.rows
        return super().change()
