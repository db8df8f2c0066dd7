"""Turns a whole game, or some loose files, into a source folder."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from core.atomic import write_atomically
from core.authoring.building.workers import run_jobs
from core.authoring.found_files import files_at, likely_code_page
from core.authoring.sources.finding import MANIFEST
from core.authoring.sources.kinds import is_plain_part
from core.authoring.sources.manifest import FORMAT
from core.authoring.sources.toml_lines import quoted
from core.authoring.starting import removing_on_failure, require_empty
from core.authoring.unpacking.writer import UnpackJob
from core.formats.boot.reader import BootFile
from core.formats.errors import FileError, Origin
from core.formats.kinds import kind_by_name
from core.formats.text import CodePage
from core.game.discs import is_game_file
from core.game.game import Game, open_game
from core.game.locate import find_games, locate
from core.game.stored import file_bytes
from core.game.tree import StoredFile


class Unpacked(NamedTuple):
    done: int
    total: int
    file: str
    faults: list[FileError]


def unpack_game(source: Path | Game, target: Path, code_page: CodePage | None = None) -> Iterator[Unpacked]:
    """Into a new or empty folder. A damaged file is reported, and is built again as it was."""
    require_empty(target)
    sizes = ""
    if isinstance(source, Game) or _holds_a_game(source):
        game = source if isinstance(source, Game) else open_game(source)
        files = _files_of(game)
        name, home, code_page = game.name, game.path, code_page or game.code_page
        boot = BootFile(game.containers(game.boot_key)).header
        sizes = f"screen = [{boot.screen_width}, {boot.screen_height}]\n"
        view = min(boot.set_width, boot.screen_width), min(boot.set_height, boot.screen_height)
        sizes += f"view = {list(view)}\n"
    else:
        found = files_at(source)
        files = {"/".join(file.place) or file.stored.name: file.stored for file in found}
        name, home, code_page = source.resolve().name, source, code_page or likely_code_page(source, found)
    if target.resolve().is_relative_to(home.resolve()):
        raise FileError(Origin(str(target)), f"it is a part of {home}; choose a folder outside it")
    jobs = [UnpackJob(path, stored, target, code_page) for path, stored in _game_files(home, files)]
    identity = hashlib.sha256(ascii([job.name for job in jobs]).encode()).hexdigest()[:12]
    manifest = (
        f'format = {FORMAT}\nname = {quoted(name)}\nid = "{identity}"\ncode_page = "{code_page.value}"\n'
    )
    with removing_on_failure(target, {job.name.partition("/")[0] for job in jobs}):
        for done, (job, faults) in enumerate(run_jobs(jobs), 1):
            yield Unpacked(done, len(jobs), job.name, faults)
        write_atomically(target / MANIFEST, (manifest + sizes).encode(errors="replace"))


def _holds_a_game(path: Path) -> bool:
    is_loose = kind_by_name(path.name) and os.path.isfile(path)  # noqa: PTH113 - it never raises
    return not is_loose and bool(find_games(path))


def _files_of(game: Game) -> Mapping[str, StoredFile | bytes]:
    """Those that a mod has not changed are read later, one at a time."""
    on_disk, changed = {} if game.sources else locate(game.path).files, game.keys_changed_since(0)
    return {
        game.spelt_path(key): on_disk[key].stored
        if key in on_disk and key not in changed
        else file_bytes(game, key)
        for key in filter(is_game_file, game.keys())
    }


def _game_files(
    source: Path, files: Mapping[str, StoredFile | bytes]
) -> list[tuple[str, StoredFile | bytes]]:
    wanted = sorted((path, stored) for path, stored in files.items() if is_game_file(path))
    if not wanted:
        raise FileError(Origin(str(source)), "it holds none of a game's own files")
    for path, _ in wanted:
        if not all(map(is_plain_part, path.split("/"))):
            raise FileError(Origin(path), "not every system can hold a file of this name; rename it")
    return wanted
