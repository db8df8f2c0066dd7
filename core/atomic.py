"""Writing a file so that a crash or a full disk never harms the one it replaces."""

import contextlib
import os
import secrets
import shutil
from pathlib import Path

from core.formats.errors import FileError, Origin


def write_atomically(path: Path, data: bytes) -> None:
    """Replace or create `path`, and any missing folder above it. A link is written through."""
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".dfstudio-{secrets.token_hex(6)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        blocker = next(filter(os.path.isfile, target.parents), None)
        cause = f"{blocker.name} is a file, not a folder" if blocker else error.strerror or error
        raise FileError(Origin(str(path)), f"it cannot be written ({cause})") from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    flush_folder(target.parent)


def flush_folder(folder: Path) -> None:
    """Makes a rename in it survive a power cut. Windows cannot open a folder and needs none."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
