"""Folders that really cannot be written, even when the tools run as root."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

_POWERS = "-dac_override,-dac_read_search"


def obeying_permissions() -> list[str]:
    """What to put before a command so that it gives up root's power over permissions.

    Nothing if this process has no such power, or cannot give it up.
    """
    prefix = ["setpriv", f"--bounding-set={_POWERS}", f"--inh-caps={_POWERS}"]
    with tempfile.TemporaryDirectory() as folder, read_only(Path(folder)):
        if not os.access(folder, os.W_OK) or not shutil.which("setpriv"):
            return []
        is_refused = subprocess.run([*prefix, "test", "!", "-w", folder], capture_output=True).returncode == 0
    return prefix if is_refused else []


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
