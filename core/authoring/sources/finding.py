"""Finds and watches source folders, without loading what builds one."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

MANIFEST = "game.toml"


def source_folder_at(path: Path) -> Path | None:
    """The source folder that `path` is, or whose manifest it is."""
    folder = path.parent if path.name.lower() == MANIFEST else path
    try:
        is_source = any(entry.name.lower() == MANIFEST for entry in folder.iterdir())
    except OSError:
        return None
    return Path(os.path.realpath(folder)) if is_source else None


def why_no_source_folder(path: Path) -> str:
    try:
        next(path.iterdir(), None)
    except PermissionError as error:
        return f"it cannot be read ({error.strerror})"
    except OSError:
        if not os.path.lexists(path):
            return "there is no such folder"
    return f"it is not a source folder: it has no {MANIFEST}"


def folder_stamp(root: Path) -> str:
    """Changes when any file below it does, hidden ones apart. No file is read."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        for path in sorted(Path(folder, name) for name in names if not name.startswith(".")):
            with suppress(OSError):
                status = path.stat()
                digest.update(ascii((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
    return digest.hexdigest()
