"""The names that a file added to a game may have."""

import re

from core.formats.errors import LimitError
from core.game.discs import is_game_file

CAPTIONS_SUFFIX = ".cap"
"""A film's captions: the one kind of file that the original does not know. It too is made of containers."""

_DEEPEST = 8
_PART = re.compile(r"[^\W_](?:[\w !#$%&'()+,.=@^~-]{0,62}[\w!#$%&'()+,=@^~-])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])\s*(\..*)?", re.IGNORECASE)


def is_windows_device(name: str) -> bool:
    """No file or folder can have such a name there, whatever its ending."""
    return _WINDOWS_DEVICE.fullmatch(name) is not None


def check_new_key(key: str) -> None:
    """Refuses what is no game file, or could not be written below a folder on every system."""
    parts = key.split("/")
    if key != key.lower() or len(parts) > _DEEPEST:
        raise LimitError(f"{key!r} is not a lower-case path of at most {_DEEPEST} parts")
    for part in parts:
        if not _PART.fullmatch(part) or is_windows_device(part):
            raise LimitError(f"{key!r} is not a path inside the game that every system can hold")
    if not is_game_file(key) and not key.endswith(CAPTIONS_SUFFIX):
        raise LimitError(f"{key!r} is not named as a game file is, such as room.set or film.mov")
