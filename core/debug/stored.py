"""The small versioned JSON files in which the debugger remembers things for each game."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from core.atomic import write_atomically
from core.folders import settings_folder
from core.formats.errors import FileError, Origin
from core.textfiles import read_text

T = TypeVar("T")

_VERSION = 1


def stored_path(identity: str, subject: str) -> Path:
    return settings_folder() / "games" / f"{identity}.{subject}.json"


def read_stored(path: Path | None, understand: Callable[[Any], T]) -> list[T]:
    """The file's items; none if there is no file. A `FileError` if it is damaged or from a later release."""
    text = read_text(path) if path and os.path.exists(path) else ""  # noqa: PTH110 - it never raises
    if not text.strip():
        return []
    try:
        document = json.loads(text)
        check_version(document["version"], _VERSION, Origin(str(path)))
        return [understand(item) for item in typed(document["items"], list)]
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"it is damaged ({explain(error)}). Correct the file or delete it"
        raise FileError(Origin(str(path)), cause) from None


def write_stored(path: Path | None, items: list[Any]) -> None:
    if path:
        write_atomically(path, json.dumps({"version": _VERSION, "items": items}, indent=1).encode() + b"\n")


def check_version(version: object, known: int, origin: Origin) -> None:
    if typed(version, int) > known:
        cause = f"its version is {version}, from a later dfstudio; this one reads version {known}"
        raise FileError(origin, cause)


def typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def explain(error: Exception) -> str:
    return f"{error} is missing or unknown" if isinstance(error, KeyError) else str(error)
