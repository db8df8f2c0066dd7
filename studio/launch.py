"""Opens the window, once it is certain that Qt can start."""

import builtins
import gc
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from studio.system_libraries import window_obstacle


class Start(NamedTuple):
    """What to do once the game has started."""

    load: Path | None = None
    warp: str | None = None
    breaks: tuple[str, ...] = ()
    replay: Path | None = None


def launch(
    path: Path | None,
    *,
    play_only: bool,
    seed: int | None,
    start: Start | None = None,
    mods: Sequence[Path] = (),
) -> int:
    """Returns the exit status. With no `path`, the demo plays; with no `seed`, each run draws its own."""
    if obstacle := window_obstacle():
        print(f"dfstudio cannot open its window. {obstacle}", file=sys.stderr)
        return 2

    # Start-up makes many objects and little garbage. `run` lets the collector go on.
    gc.disable()
    _import_qt()
    from studio.application import run

    return run(path, play_only=play_only, seed=seed, start=start, mods=mods)


def _import_qt() -> None:
    """PySide reads the source of every module that is imported after it, for a feature that we do not use."""
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
