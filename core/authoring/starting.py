"""Starts a new source folder."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import tomlkit

from core.atomic import write_atomically
from core.authoring.sources.finding import MANIFEST
from core.folders import RESOURCES
from core.formats.errors import FileError, Origin

_TEMPLATE = RESOURCES / "template"


def start_source_folder(folder: Path) -> None:
    """Copies the template, boot library included, into a new or empty folder."""
    require_empty(folder)
    manifest = tomlkit.parse((_TEMPLATE / MANIFEST).read_text("utf-8"))
    manifest["name"] = folder.resolve().name.encode(errors="replace").decode()
    manifest["id"] = secrets.token_hex(6)
    with removing_on_failure(folder, (path.name for path in _TEMPLATE.iterdir())):
        for path in sorted(_TEMPLATE.rglob("*")):
            if path.is_file() and path.name != MANIFEST:
                write_atomically(folder / path.relative_to(_TEMPLATE), path.read_bytes())
        write_atomically(folder / MANIFEST, manifest.as_string().encode())


@contextlib.contextmanager
def removing_on_failure(folder: Path, names: Iterable[str]) -> Iterator[None]:
    """For what goes into an empty folder, which a second try would otherwise refuse as not empty."""
    new = [path for path in (folder, *(folder / name for name in names)) if not os.path.lexists(path)]
    try:
        yield
    except FileError:
        for path in new:
            shutil.rmtree(path, ignore_errors=True)
            with contextlib.suppress(OSError):
                path.unlink()
        raise


def require_empty(folder: Path) -> None:
    """Hidden files, such as those of git, do not count."""
    try:
        if any(not entry.name.startswith(".") for entry in folder.iterdir()):
            raise FileError(Origin(str(folder)), "it is not empty; choose a new or empty folder")
    except FileNotFoundError:
        return
    except OSError as error:
        raise FileError(Origin(str(folder)), f"it cannot be used as a folder ({error.strerror})") from None
