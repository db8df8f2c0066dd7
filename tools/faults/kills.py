"""Kills a process at random points while it saves, and checks that the old or the new version is whole."""

import itertools
import os
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from core.authoring.opening import open_playable
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Project
from core.authoring.project.sourced import SourceProject
from core.engine.outputs import SaveTaken
from core.formats.boot.layout import BOOT_SCRIPT
from core.game.saves import SaveShelf
from core.game.script_edits import replace_script
from core.game.settings import GameSettings, settings_path, store_settings
from tools.fuzz.sample_game import write_game
from tools.fuzz.sample_sources import write_sources
from tools.fuzz.tours import SAVE, play

_WRITING = ("BufferedWriter.write", "BufferedWriter.flush", "fsync", "replace", "unlink")


class Subject(NamedTuple):
    """`opened` gives a function that saves version 0 or 1 of the file at `path`."""

    path: Path
    opened: Callable[[], Callable[[int], object]]


def try_kills(scratch: Path, kills: int, seed: int) -> int:
    """Gives the number of files that were left broken."""
    os.environ["DFSTUDIO_HOME"] = str(scratch / "home")
    subjects, broken = _make_subjects(scratch), 0
    for name, subject in subjects.items():
        outcomes = _kill_while_saving(subject, kills // len(subjects), Random(seed))
        broken += outcomes["BROKEN"]
        print(f"{name}:", ", ".join(f"{outcomes[each]} {each}" for each in ("old", "new", "BROKEN")))
    return broken


def _make_subjects(folder: Path) -> dict[str, Subject]:
    game, sources, mod = write_game(folder / "game"), write_sources(folder / "sources"), folder / "my.dfmod"
    shelf = SaveShelf(game)
    saves = [n.data for n in play(game, (SAVE, 2, "c", 2, SAVE, 2)) if isinstance(n, SaveTaken)]

    def store(version: int) -> None:
        store_settings(game.identity, GameSettings(save_title=f"Version {version}"))

    return {
        "game": Subject(shelf.folder / "my.ti", lambda: lambda version: shelf.save("my", saves[version])),
        "mod": Subject(mod, lambda: _editor(ModProject(game), mod)),
        "source file": Subject(
            sources / "boot" / "boot.dfs", lambda: _editor(SourceProject(open_playable(sources)), sources)
        ),
        "settings": Subject(settings_path(game.identity), lambda: store),
    }


def _kill_while_saving(subject: Subject, kills: int, chance: Random) -> Counter[str]:
    """Counts the kills that left the `old` version, the `new` one, or a `BROKEN` one."""
    save, versions, seconds = subject.opened(), [], 0.0
    for version in (0, 1, 0):
        start = time.perf_counter()
        save(version)
        seconds = time.perf_counter() - start
        versions.append(subject.path.read_bytes())
    outcomes = Counter[str]()
    for _ in range(kills):
        subject.path.write_bytes(versions[0])
        _kill(subject, chance, seconds)
        left = subject.path.read_bytes() if subject.path.exists() else None
        outcomes["old" if left == versions[0] else "new" if left == versions[1] else "BROKEN"] += 1
    # Whatever the kills have left lying about, the next start must open and save.
    subject.opened()(1)
    if subject.path.read_bytes() != versions[1]:
        outcomes["BROKEN"] += 1
    return outcomes


def _editor(project: Project, path: Path) -> Callable[[int], None]:
    def save(version: int) -> None:
        game = project.game
        text = f'code boot ()\n\tmessage ("version {version}")\nendcode\n'
        project.apply(replace_script(game, game.boot_key, BOOT_SCRIPT, text), "Edit")
        project.save(path)

    return save


def _kill(subject: Subject, chance: Random, seconds: float) -> None:
    """Half of the kills come from a timer. The rest come just before or after a call that writes."""
    child, by_timer, share, step = os.fork(), chance.randrange(2), chance.random(), chance.randrange(1, 40)
    if child == 0:
        try:
            save = subject.opened()
            if by_timer:
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                signal.setitimer(signal.ITIMER_REAL, 1e-6 + 1.5 * seconds * share)
            else:
                sys.setprofile(_killer(step))
            for version in itertools.cycle((1, 0)):
                save(version)
        finally:
            traceback.print_exc()
            os._exit(1)
    if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
        raise RuntimeError("saving failed before the kill")


def _killer(step: int) -> Callable[[object, str, object], None]:
    steps = itertools.count(1)

    def watch(frame: object, event: str, function: object) -> None:
        if getattr(function, "__qualname__", "") in _WRITING and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    return watch
