"""One game's settings, kept in a TOML file that its user may edit."""

import codecs
import contextlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from core.atomic import write_atomically
from core.folders import settings_folder
from core.formats.errors import FileError, Origin
from core.formats.text import CodePage
from core.textfiles import read_text

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

VERSION = 1
_GUESS = "guess"


@dataclass(frozen=True)
class GameSettings:
    code_page: CodePage | None = None
    """`None` has it guessed from the subtitles."""
    keydown_falls_through: bool = False
    """Whether a `keydown` handler that merely reaches `endcode` passes the key on."""
    save_title: str = ""
    """The title of quick saves and autosaves; empty for the one in the game's own `savegame` call."""


def settings_path(identity: str) -> Path:
    return settings_folder() / "games" / f"{identity}.toml"


def load_settings(identity: str) -> GameSettings:
    """The defaults if there is no file; a `FileError` if it is damaged or from a later release."""
    path = settings_path(identity)
    # Most games have none, and so start without the parser's import.
    return _read(path)[1] if os.path.exists(path) else GameSettings()  # noqa: PTH110 - it never raises


def store_settings(identity: str, settings: GameSettings) -> None:
    """Keeps the user's comments. A file that cannot be understood is a `FileError`, and stays as it is."""
    path = settings_path(identity)
    document = _read(path)[0]
    document["version"] = VERSION
    document["code_page"] = settings.code_page.title if settings.code_page else _GUESS
    document["keydown_falls_through"] = settings.keydown_falls_through
    document["save_title"] = settings.save_title
    write_atomically(path, document.as_string().encode())


def _read(path: Path) -> tuple["TOMLDocument", GameSettings]:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    text = read_text(path) if os.path.exists(path) else ""  # noqa: PTH110 - it never raises
    try:
        document = tomlkit.parse(text)
        values = document.unwrap()
        version = values.pop("version", VERSION)
        if type(version) is not int or version < 1:
            raise ValueError(f"version must be {VERSION}, not {version!r}")
        if version <= VERSION:
            return document, _settings(values)
    except (TOMLKitError, ValueError) as error:
        cause = f"{str(error).rstrip('.')}. Correct the file, or delete it to go back to the usual settings"
    else:
        cause = f"its version is {version}, from a later dfstudio; this one reads version {VERSION}"
    raise FileError(Origin(str(path)), cause)


def _settings(values: dict[str, object]) -> GameSettings:
    page = values.pop("code_page", _GUESS)
    falls_through = values.pop("keydown_falls_through", False)
    title = values.pop("save_title", "")
    if values:
        known = "code_page, keydown_falls_through and save_title"
        raise ValueError(f"there is no setting {next(iter(values))!r}; there are {known}")
    if not isinstance(falls_through, bool):
        raise ValueError(
            f"keydown_falls_through must be true or false, without quotes, not {falls_through!r}"
        )
    if not isinstance(title, str):
        raise ValueError(f"save_title must be a text in quotes, not {title!r}")
    return GameSettings(_code_page(page), falls_through, title)


def _code_page(value: object) -> CodePage | None:
    name = str(value).strip().lower()
    if name in ("", _GUESS):
        return None
    with contextlib.suppress(LookupError, ValueError):
        name = codecs.lookup(name).name
    for page in CodePage:
        if _letters(name) in (_letters(page.title), _letters(page.value)):
            return page
    titles = ", ".join(f'"{page.title}"' for page in CodePage)
    raise ValueError(f'code_page must be one of "{_GUESS}", {titles}, not {value!r}')


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
