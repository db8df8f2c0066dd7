"""The title that a game's own Load button expects in a save."""

import contextlib
from collections.abc import Iterator

from core.formats.container import ContainerFile
from core.formats.errors import FileError, LimitError, Origin
from core.formats.kinds import Kind, kind_by_name
from core.formats.saves.read import read_title
from core.formats.scripts.keywords import IDS
from core.formats.scripts.tokens import LONGEST_TEXT, TEXT, may_hold, read_tokens
from core.game.game import Game
from core.game.script_edits import script_slots
from core.game.settings import settings_path

_CALL = [IDS["savegame"], IDS["("], TEXT, IDS[")"]]
_LIKELIEST_FIRST = (Kind.BOOT, Kind.STAGE, Kind.SHOP, Kind.SET, Kind.CAST, Kind.PUPPET)


def save_title(game: Game) -> bytes:
    """The per-game setting, else the text in a `savegame` call, else the title of a shipped save.

    It reads many scripts, so keep the answer. A game that has none of these gets its identity.
    """
    if game.settings.save_title:
        return _configured(game)
    return next(_titles(game), game.identity.encode())


def _configured(game: Game) -> bytes:
    try:
        return game.code_page.cut(game.code_page.encode(game.settings.save_title), LONGEST_TEXT)
    except LimitError as error:
        raise FileError(Origin(str(settings_path(game.identity))), f"in save_title, {error}") from None


def _titles(game: Game) -> Iterator[bytes]:
    keys = game.keys()
    for key in (key for kind in _LIKELIEST_FIRST for key in keys if kind_by_name(key) is kind):
        with contextlib.suppress(FileError):
            file = game.containers(key)
            for number in dict.fromkeys(slot.script for slot in script_slots(file) if slot.script):
                with contextlib.suppress(FileError):
                    yield from _literals(file.read(number))
    for save in game.shipped_saves():
        with contextlib.suppress(FileError):
            yield read_title(ContainerFile(save.stored.source(save.shown_as)))


def _literals(script: bytes) -> Iterator[bytes]:
    # Nearly all scripts are passed over by this, and reading a large game's takes seconds.
    tokens = read_tokens(script) if may_hold(script, _CALL[0]) else []
    for at, token in enumerate(tokens):
        if token.kind == _CALL[0] and [each.kind for each in tokens[at : at + len(_CALL)]] == _CALL:
            yield tokens[at + 2].text
