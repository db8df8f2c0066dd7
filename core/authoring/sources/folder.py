"""The only way from a name in a source file to a file on disk. It never leads out of the folder."""

import fnmatch
import os
import re
import time
import unicodedata
from pathlib import Path
from typing import TypeAlias

from core.authoring.importers.films import natural_order
from core.authoring.sources.problems import suggestion
from core.digests import file_digest
from core.formats.errors import LimitError

Trace: TypeAlias = dict[str, list[list[str]]]
"""For each pattern looked up, the path, stamp and digest of every file that it found."""

# Some file systems keep times to two seconds, so a younger file can change and keep its stamp.
_SETTLED_AFTER_NS = 2_500_000_000


class SourceFolder:
    """Names ignore case, take either slash, and may hold `*` and `?`. Hidden files match no wildcard."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self.trace: Trace = {}
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._digests: dict[Path, str] = {}
        self._inside: set[Path] = set()

    def relative(self, path: Path) -> str:
        """A file of the built-in library keeps its whole path."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def find(self, base: Path, name: str) -> list[Path]:
        """The files that `name` means from the folder `base`, in natural order. Notes them in `trace`."""
        pattern = self._pattern(base, name)
        found = self._matches(pattern)
        if pattern not in self.trace:
            self.trace[pattern] = [[self.relative(path), _stamp(path), self.digest(path)] for path in found]
        return found

    def digest(self, path: Path) -> str:
        """The SHA-256 of a file, which is read for it only once."""
        if path not in self._digests:
            self._digests[path] = _digest(path)
        return self._digests[path]

    def why_missing(self, base: Path, name: str) -> str:
        folder, _, last = self._pattern(base, name).rpartition("/")
        beside = [entry for place in self._entries(folder) for entry in self._names(place)]
        wording = "no file matches" if _is_wild(name) else "there is no file"
        return f"{wording} {name!r}{suggestion(last, beside)}"

    def is_unchanged(self, trace: Trace) -> bool:
        for pattern, files in trace.items():
            try:
                found = self._matches(pattern)
            except LimitError:
                return False
            if [self.relative(path) for path in found] != [file[0] for file in files]:
                return False
            for path, (_, stamp, digest) in zip(found, files, strict=True):
                if not (stamp and stamp == _stamp(path)) and digest != self.digest(path):
                    return False
        return True

    def walk(self) -> list[Path]:
        """Every file that is not hidden. Links to folders are not followed."""
        files = []
        for folder, inner, names in os.walk(self.root):
            inner[:] = [name for name in inner if not name.startswith(".") and name != "__MACOSX"]
            files += [Path(folder, name) for name in names if not name.startswith(".")]
        return sorted(files, key=lambda path: _folded(path.as_posix()))

    def _pattern(self, base: Path, name: str) -> str:
        parts = list(base.relative_to(self.root).parts)
        if re.match(r"[/\\]|[A-Za-z]:", name) or "\0" in name:
            raise LimitError(f"{name!r} is not a path inside the source folder; copy the file into it")
        for part in re.split(r"[/\\]", name):
            if part == ".." and not parts:
                raise LimitError(f"{name!r} lies outside the source folder; copy the file into it")
            if part == "..":
                parts.pop()
            elif part not in ("", "."):
                parts.append(part)
        return "/".join(parts)

    def _matches(self, pattern: str) -> list[Path]:
        return natural_order(path for path in self._entries(pattern) if os.path.isfile(path))  # noqa: PTH113

    def _entries(self, pattern: str) -> list[Path]:
        places = [self.root]
        for part in filter(None, pattern.split("/")):
            places = [place / name for place in places for name in self._named(place, part)]
            for place in set(places) - self._inside:
                if not Path(os.path.realpath(place)).is_relative_to(self.root):
                    raise LimitError(f"{self.relative(place)!r} is a link to outside the source folder")
            self._inside.update(places)
        return places

    def _named(self, folder: Path, part: str) -> list[str]:
        if _is_wild(part):
            wanted = _folded(part).replace("[", "[[]")
            return [n for n in self._names(folder) if n[0] != "." and fnmatch.fnmatchcase(_folded(n), wanted)]
        alike = self._listing(folder).get(_folded(part), [])
        return [part] if part in alike else alike[:1]

    def _names(self, folder: Path) -> list[str]:
        return [name for alike in self._listing(folder).values() for name in alike]

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            try:
                names = sorted(entry.name for entry in folder.iterdir())
            except OSError:
                names = []
            for name in names:
                listing.setdefault(_folded(name), []).append(name)
        return self._listings[folder]


def _is_wild(name: str) -> bool:
    return "*" in name or "?" in name


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    settled = time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) > _SETTLED_AFTER_NS
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if settled else ""


def _digest(path: Path) -> str:
    try:
        return file_digest(path)
    except OSError:
        return ""
