"""Real reasons why a folder cannot be written. No call is made to fail by pretence."""

import contextlib
import errno
import functools
import resource
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from tools.permissions import read_only

_PAGE = 4096
_PAGES_LEFT = (0, 1, 4, 24)
_BYTES_A_FILE = (0, 100, 2000)


class Obstacle(NamedTuple):
    name: str
    error: int
    """What the system answers."""
    over: Callable[[Path], contextlib.AbstractContextManager[None]]


def obstacles(*, mounted: bool) -> list[Obstacle]:
    """Without a small disk of its own, a limit on the size of files stands for a full one."""
    found = [Obstacle("read-only", errno.EACCES, read_only), Obstacle("forbidden", errno.EACCES, _forbidden)]
    if not mounted:
        return found + [
            Obstacle(f"at most {size} bytes", errno.EFBIG, functools.partial(_limited, size))
            for size in _BYTES_A_FILE
        ]
    found.append(Obstacle("mounted read-only", errno.EROFS, _mounted_read_only))
    return found + [
        Obstacle(f"{pages} pages free", errno.ENOSPC, functools.partial(_filled, pages))
        for pages in _PAGES_LEFT
    ]


def mount_small_disk(folder: Path, stack: contextlib.ExitStack) -> bool:
    """Until `stack` closes. False if this user or system cannot."""
    try:
        stack.enter_context(_mounted(folder, "-t", "tmpfs", "-o", "size=8m,huge=never", "tmpfs"))
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


@contextlib.contextmanager
def _mounted(folder: Path, *options: str) -> Iterator[None]:
    subprocess.run(["mount", *options, folder], check=True, capture_output=True)
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def _mounted_read_only(disk: Path) -> contextlib.AbstractContextManager[None]:
    # Over itself, since a disk with a file open for writing cannot be made read-only.
    return _mounted(disk, "--bind", "-o", "ro", str(disk))


@contextlib.contextmanager
def _filled(pages_left: int, disk: Path) -> Iterator[None]:
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file:
        with contextlib.suppress(OSError):
            while True:
                file.write(bytes(1 << 20))
        file.truncate(file.tell() - pages_left * _PAGE)
    try:
        yield
    finally:
        ballast.unlink()


@contextlib.contextmanager
def _limited(size: int, _: Path) -> Iterator[None]:
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextlib.contextmanager
def _forbidden(disk: Path) -> Iterator[None]:
    """As another user's folder is: it cannot even be looked into."""
    disk.chmod(0)
    try:
        yield
    finally:
        disk.chmod(0o700)
