"""Plays a source folder as if it were a game, and keeps it up to date."""

import hashlib
import secrets
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from core.authoring.building.digests import holds_digest
from core.authoring.building.tidying import forget_unused_beside
from core.authoring.sources.finding import source_folder_at
from core.edit.change import Change, Created, Deleted, FileChange, Patched
from core.edit.revision import read_or_gap
from core.folders import builds_folder, or_demo
from core.formats.container import ContainerFile, Containers
from core.formats.errors import FileError, Origin
from core.formats.source import DiskSource
from core.game.game import Game, Sources, open_game

if TYPE_CHECKING:
    from core.authoring.building.build import Build, Progress


def open_playable(path: Path, progress: "Progress | None" = None) -> Game:
    """A game, or a source folder built into the cache. A `BuildError` lists the sources' problems."""
    root = source_folder_at(path)
    if root is None:
        return open_game(or_demo(path))
    build = _built(root, progress)
    manifest = build.manifest
    digests = {name.lower(): stored.name for name, stored in build.files.items()}
    return open_game(
        _laid_out(build), Sources(manifest.name, root, manifest.identity, manifest.code_page, digests)
    )


def rebuild(game: Game, progress: "Progress | None" = None) -> Change:
    """What turns this revision of a source folder's game into what the sources now say."""
    if game.sources is None:
        raise ValueError(f"{game.name} was not opened from a source folder")
    build = _built(game.path, progress)
    built = {name.lower(): stored for name, stored in build.files.items()}
    present, touched = set(game.keys()), game.keys_changed_since(0)
    changes: dict[str, FileChange] = {key: Deleted() for key in present - built.keys()}
    for key, stored in built.items():
        if key in touched or game.sources.digests.get(key) != stored.name:
            new = _all(ContainerFile(DiskSource(stored, name=key)))
            if key not in present:
                changes[key] = Created(list(new.values()))
                continue
            old = _all(game.containers(key))
            if differing := {n: new.get(n) for n in old.keys() | new.keys() if old.get(n) != new.get(n)}:
                changes[key] = Patched(differing)
    return Change(changes, warnings=tuple(map(str, build.notes)))


def _built(root: Path, progress: "Progress | None") -> "Build":
    # The importers are slow to load, and a finished game needs none of them.
    from core.authoring.building.build import build_sources

    return build_sources(root, progress)


def _all(file: Containers) -> dict[int, bytes | None]:
    return {number: read_or_gap(file, number) for number in range(file.count)}


def _laid_out(build: "Build") -> Path:
    """Each build gets a folder of its own, so that the next never changes a file that is being played."""
    contents = ascii(sorted((name, stored.name) for name, stored in build.files.items()))
    games = builds_folder() / "games"
    home = games / hashlib.sha256(contents.encode()).hexdigest()[:24]
    try:
        for name, stored in build.files.items():
            if not holds_digest(home / "game" / name, stored.name):
                _share(stored, home / "game" / name)
    except OSError as error:
        raise FileError(Origin(str(home)), f"it cannot be written ({error.strerror})") from None
    forget_unused_beside(home)
    return home / "game"


def _share(stored: Path, place: Path) -> None:
    place.parent.mkdir(parents=True, exist_ok=True)
    temporary = place.with_name(f".{secrets.token_hex(6)}")
    try:
        temporary.hardlink_to(stored)
    except OSError:
        shutil.copyfile(stored, temporary)
    temporary.replace(place)
