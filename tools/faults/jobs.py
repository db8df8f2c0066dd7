"""What a job that writes is, and the files that the jobs start from."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from core.analysis.translation.table_files import write_rows
from core.analysis.translation.translating import Translator
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Project
from core.engine.outputs import SaveTaken
from core.formats.boot.layout import BOOT_SCRIPT
from core.game.mods.export import export_mod
from core.game.script_edits import replace_script
from tools.fuzz.sample_game import BOOT, write_game
from tools.fuzz.sample_sources import write_sources
from tools.fuzz.tours import SAVE, play

_OLDER_FILES = ("state.json", "map.svg", "my.dfmod", "my.dfrec", "my.walk", "cameras.json")
_FRAMED_ROOM = 'frames = "frames"\n[scenes.door]\nat = [0, 0, 0]\n'

Attempt = Callable[[], str]
"""Does the job, and gives what the user was told had gone wrong, if anything."""


class Places(NamedTuple):
    inputs: Path
    disk: Path
    """Holds the settings, saves, caches and temporary files too."""


class Job(NamedTuple):
    prepare: Callable[[Places], Attempt]
    products: str = ""
    """A pattern for what it writes on the disk; none for a cache, or for what it prints."""
    place: str = ""
    """What a message must name, if not a path on the disk."""


def lay_out(inputs: Path, start: Path) -> None:
    """`start` is what the disk holds before each trial."""
    game = write_game(inputs / "game")
    edit_boot(project := ModProject(game), BOOT.replace("one two", "three four"))
    project.save(inputs / "some.dfmod")
    shutil.copytree(game.path, inputs / "changed")
    export_mod(project.game, inputs / "changed", project.info, patches=False, overwrite=True)
    write_rows(inputs / "texts.csv", Translator(game).table([]))
    (inputs / "shots.walk").write_text("wait 2\nshot first\nkey r\nwait 9\nshot second\n", "utf-8")
    write_sources(inputs / "sources")
    (write_sources(inputs / "framed") / "hall" / "room.toml").write_text(_FRAMED_ROOM, "utf-8")
    write_sources(start / "sources")
    (start / "temporary").mkdir()
    [save] = [each.data for each in play(game, (SAVE, 2)) if isinstance(each, SaveTaken)]
    for folder in (inputs, start):
        (folder / "my.ti").write_bytes(save)
    for name in _OLDER_FILES:
        (start / name).write_bytes(b"an older version")


def edit_boot(project: Project, text: str) -> None:
    project.apply(replace_script(project.game, project.game.boot_key, BOOT_SCRIPT, text), "Edit")
