"""Puts a build into a folder, touching only what an earlier build put there."""

import json
import os
import re
from pathlib import Path

from core.atomic import write_atomically
from core.authoring.building.build import Build
from core.authoring.sources.kinds import is_plain_part
from core.digests import file_digest
from core.formats.errors import FileError, Origin

_RECORD = ".dfstudio-build.json"
_FORMAT = 1


def write_build(build: Build, out: Path, *, overwrite: bool = False) -> None:
    """Nothing is written if another file is in the way, unless `overwrite` is set."""
    try:
        _write(build, Path(os.path.realpath(out)), overwrite)
    except OSError as error:
        raise FileError(
            Origin(str(error.filename or out)), f"it cannot be written ({error.strerror})"
        ) from None


def _write(build: Build, out: Path, overwrite: bool) -> None:
    if build.root.is_relative_to(out):
        raise FileError(Origin(str(out)), "it holds the sources; build into a folder of its own")
    ours = _recorded(out)
    wanted = {_place(out, name): stored for name, stored in build.files.items()}
    found = {path: _digest(path) for path in {*wanted, *ours} if os.path.lexists(path)}
    stale = {path: stored for path, stored in wanted.items() if found.get(path) != stored.name}
    if not overwrite and (foreign := [p for p in stale if p in found and found[p] not in ours.get(p, ())]):
        listed = "".join(f"\n  {path.relative_to(out)}" for path in sorted(foreign))
        cause = (
            "these files were not built by dfstudio, or have been changed since; --overwrite replaces them"
        )
        raise FileError(Origin(str(out)), f"nothing was written, because {cause}:{listed}")
    # Both the old and the new bytes count as ours until the end, in case the build is cut short.
    _record(out, ours | {path: [*ours.get(path, ()), stored.name] for path, stored in wanted.items()})
    for path, stored in stale.items():
        if path.is_symlink():
            path.unlink()
        write_atomically(path, stored.read_bytes())
    for path in ours.keys() - wanted.keys():
        if found.get(path) in ours[path]:
            path.unlink()
    _record(out, {path: [stored.name] for path, stored in wanted.items()})


def _place(out: Path, name: str) -> Path:
    """What is there under another letter case is the same file to the game."""
    path = out
    for part in name.split("/"):
        if not Path(os.path.realpath(path)).is_relative_to(out):
            raise FileError(Origin(str(path)), "it is a link to outside the folder that is built into")
        alike = (
            [each.name for each in path.iterdir() if each.name.lower() == part.lower()]
            if path.is_dir()
            else []
        )
        path /= part if part in alike else min(alike, default=part)
    return path


def _recorded(out: Path) -> dict[Path, list[str]]:
    try:
        record = json.loads((out / _RECORD).read_bytes())
        if record["format"] > _FORMAT:
            raise FileError(Origin(str(out)), f"a newer dfstudio built it (format {record['format']})")
        return {
            _place(out, name): [each for each in digests if re.fullmatch("[0-9a-f]{64}", each)]
            for name, digests in record["files"].items()
            if all(map(is_plain_part, name.split("/")))
        }
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def _record(out: Path, files: dict[Path, list[str]]) -> None:
    names = {path.relative_to(out).as_posix(): digests for path, digests in files.items()}
    if (out / _RECORD).is_symlink():
        (out / _RECORD).unlink()
    text = json.dumps({"format": _FORMAT, "files": names}, indent=1, sort_keys=True)
    write_atomically(out / _RECORD, text.encode() + b"\n")


def _digest(path: Path) -> str:
    return file_digest(path) if path.is_file() and not path.is_symlink() else ""
