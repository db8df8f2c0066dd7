"""Makes a folder that runs dfstudio on this kind of system without Python. Needs the `bundle` extra."""

import argparse
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from core.authoring.building.build import build_sources
from core.authoring.building.output import write_build
from core.authoring.sources.finding import MANIFEST
from core.authoring.starting import require_empty
from core.formats.errors import FileError, Origin
from tools.bundle.freezing import freeze, others_files
from tools.bundle.licences import write_licences
from tools.bundle.start import CHECK

_IMPORTED_LATE = ("pycdlib", "trimesh.exchange.gltf")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bundle", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder")
    parser.add_argument("--game", type=Path, help="a source folder or built game, to start in play-only mode")
    parser.add_argument("--video", action="store_true", help="with video import and export, and so the GPL")
    options = parser.parse_args()
    if not all(map(importlib.util.find_spec, ("PyInstaller", "hatchling"))):
        parser.error('PyInstaller or hatchling is missing: python -m pip install --editable ".[bundle]"')
    try:
        print(_bundle(options.out, options.game and options.game.resolve(), with_video=options.video))
    except (FileError, OSError, subprocess.CalledProcessError) as error:
        parser.exit(2, f"{error}\n")


def _bundle(out: Path, game: Path | None, *, with_video: bool) -> Path:
    """Returns the program."""
    require_empty(out)
    name = game.name if game else "dfstudio"
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary).resolve()
        if game:
            _gather_game(game, work / "game" / name)
        made = freeze(work, with_console=game is None, with_video=with_video)
        if game:
            shutil.move(work / "game", made)
        suffix = ".exe" if sys.platform == "win32" else ""
        (made / f"dfstudio{suffix}").rename(made / f"{name}{suffix}")
        if lacking := write_licences(others_files(work), made / "licences"):
            print(f"No licence text was found for {', '.join(lacking)}. Add them by hand.", file=sys.stderr)
        shutil.copytree(made, out, symlinks=True, dirs_exist_ok=True)
    program = out.absolute() / f"{name}{suffix}"
    subprocess.run([program, CHECK, *_IMPORTED_LATE, *["av"] * with_video], check=True)
    subprocess.run([program, "run", "demo", "--ticks", "60"], check=True, stdout=subprocess.DEVNULL)
    return program


def _gather_game(game: Path, place: Path) -> None:
    if game.name.lower() in ("game", "_internal"):
        raise FileError(
            Origin(str(game)), "the program takes this folder's name, so give it the game's title"
        )
    if (game / MANIFEST).is_file():
        write_build(build_sources(game, lambda *_: None), place, overwrite=False)
    elif game.is_dir() and any(path.name.lower() == "bootfile" for path in game.rglob("*")):
        shutil.copytree(game, place, ignore=shutil.ignore_patterns(".*"))
    else:
        raise FileError(Origin(str(game)), "it is neither a source folder nor a folder with a BOOTFILE")


if __name__ == "__main__":
    main()
