"""What the monkey answers a file dialog with. All of it is inside one folder."""

import itertools
import re
import shutil
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QFileDialog

from core.engine.inputs import TakeSave
from core.engine.outputs import SaveTaken
from core.game.game import open_game
from core.game.mods.model import ModInfo
from core.game.mods.writing import write_mod
from core.game.save_title import save_title
from core.game.script_edits import replace_script, script_slots
from tools.fuzz import sample_media
from tools.fuzz.damage import spoil_bytes
from tools.fuzz.sample_game import write_game
from tools.fuzz.sample_sources import write_sources
from tools.fuzz.tours import play

# In the order of `sample_media`.
_PICTURES = ("png", "gif", "bmp", "tif", "webp", "tga", "jpg", "png", "tif", "png", "tif")
_SOUNDS = ("wav", "wav", "wav", "flac", "ogg", "mp3")
_VIDEOS = ("mp4", "mkv", "avi", "mov")


class Files:
    """What the monkey has saved or exported may be chosen too, so it also tries the way back in."""

    def __init__(self, folder: Path, game: Path, dice: Random) -> None:
        self._folder, self._dice, self._numbers = folder, dice, itertools.count()
        _stock(folder, game)

    def choose(self, dialog: QFileDialog) -> Path:
        endings = set(re.findall(r"\*(\.\w+)", " ".join(dialog.nameFilters()).lower()))
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return self._to_write(endings)
        return (
            self._a_folder()
            if dialog.fileMode() == QFileDialog.FileMode.Directory
            else self._to_read(endings)
        )

    def _to_read(self, endings: set[str]) -> Path:
        kind, fitting = self._dice.random(), self._a_file(endings)
        if kind < 0.5:
            return fitting
        if kind < 0.6:
            return self._a_file(set())
        data = fitting.read_bytes()
        if kind < 0.7:
            data = self._a_file(set()).read_bytes()
        elif kind < 0.8:
            data = data[: self._dice.choice((0, 9, len(data) // 2))]
        else:
            data = spoil_bytes(self._dice, data)
        (path := self._new("damaged", fitting.suffix)).write_bytes(data)
        return path

    def _to_write(self, endings: set[str]) -> Path:
        kind, new = self._dice.random(), self._new("моё 遊び", self._dice.choice(sorted(endings) or [""]))
        if kind < 0.6:
            return new
        if kind < 0.8:
            shutil.copyfile(self._to_read(endings), new)
            return new
        # Another ending, and a name so long that nothing can be added to it.
        return new.with_suffix(".txt") if kind < 0.9 else new.with_stem(new.stem.ljust(235, "x"))

    def _a_folder(self) -> Path:
        old = self._dice.choice([path for path in self._sorted("*") if path.is_dir()])
        if (kind := self._dice.random()) < 0.4:
            return old
        (new := self._new("folder", "")).mkdir()
        for number in range(1, self._dice.randrange(2, 6) if kind < 0.7 else 0):
            shutil.copyfile(self._to_read({".png"}), new / f"{number:03}.png")
        return new

    def _a_file(self, endings: set[str]) -> Path:
        files = [path for path in self._sorted("*") + self._sorted("game/*") if path.is_file()]
        sound = [path for path in files if not path.name.startswith("damaged")]
        return self._dice.choice([path for path in sound if path.suffix.lower() in endings] or sound)

    def _sorted(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern))

    def _new(self, stem: str, ending: str) -> Path:
        return self._folder / f"{stem} {next(self._numbers)}{ending}"


def _stock(folder: Path, played: Path) -> None:
    write_sources(folder / "sources")
    media = sample_media.pictures() + sample_media.sounds() + sample_media.videos()
    for number, (ending, data) in enumerate(zip(_PICTURES + _SOUNDS + _VIDEOS, media, strict=True)):
        (folder / f"sample {number}.{ending}").write_bytes(data)
    for name, game in {"own": open_game(played), "foreign": write_game(folder / "game")}.items():
        for notice in play(game, (TakeSave("slot", save_title(game)), 2)):
            if isinstance(notice, SaveTaken):
                (folder / f"{name}.ti").write_bytes(notice.data)
        last = script_slots(game.containers(game.boot_key))[-1].script
        change = replace_script(game, game.boot_key, last, "code added ()\nendcode\n")
        write_mod(game, change, folder / f"{name}.dfmod", ModInfo(name), ())
