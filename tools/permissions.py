"""Folders that really cannot be written, even when the tools run as root."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

_POWERS = "-dac_override,-dac_read_search"


def obeying_permissions() -> list[str]:
    """What to put before a command so that it gives up root's power over permissions, if we have that."""
    with tempfile.TemporaryDirectory() as folder, read_only(Path(folder)):
        try:
            Path(folder, "probe").touch()
        except PermissionError:
            return []
    return ["setpriv", f"--bounding-set={_POWERS}", f"--inh-caps={_POWERS}"] * bool(shutil.which("setpriv"))


@contextlib.contextmanager
def read_only(folder: Path) -> Iterator[None]:
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
