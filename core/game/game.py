"""An opened game: its files as one revision shows them."""

import hashlib
import threading
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from core.edit.change import Change, Created, Deleted
from core.edit.revision import Revision
from core.formats.container import Containers
from core.formats.text import CodePage
from core.game.code_pages import code_page_of_puppets
from core.game.installation import GameFile, Installation
from core.game.locate import locate
from core.game.loose import LooseFile
from core.game.search_path import HOME_PATH, Found, SearchPath
from core.game.settings import GameSettings, load_settings

_DIFFERENCES_KEPT = 4


class Sources(NamedTuple):
    """The source folder that a game was built from. `digests` has the SHA-256 of each built file, by key."""

    name: str
    path: Path
    identity: str
    code_page: CodePage
    digests: Mapping[str, str]


class _History:
    """What all the revisions of one opened game share.

    A revision lives while a `Game` shows it. One whose number has been asked for is kept beyond that,
    since sessions and recordings hold only the number.
    """

    def __init__(self, installation: Installation | LooseFile, sources: Sources | None = None) -> None:
        self.installation = installation
        self.sources = sources
        self.original = Revision(installation)
        self.living = WeakValueDictionary({0: self.original})
        self.kept: dict[int, Revision] = {}
        self._last = 0
        self._lock = threading.Lock()
        self.differences: dict[tuple[int, int], Change] = {}
        """The last few that were asked for, by the two revisions' numbers."""

    def add(self, revision: Revision) -> int:
        with self._lock:
            self._last += 1
            self.living[self._last] = revision
            return self._last

    @cached_property
    def shown_keys(self) -> list[str]:
        """Of the files on disk."""
        return sorted(filter(self.installation.is_shown, self.installation.files))

    @cached_property
    def guessed_code_page(self) -> CodePage:
        """From the files on disk, so that no edit changes how all other text is read."""
        if self.sources:
            return self.sources.code_page
        keys = (key for key in sorted(self.installation.files) if key.endswith(".pup"))
        return code_page_of_puppets(partial(self.installation.containers, key) for key in keys)


class Game:
    """Immutable. A file's key is its lower-case path inside the game, such as `titanic1/data/hall.set`."""

    home_path = HOME_PATH
    """The text of path slot 0."""

    def __init__(self, history: _History, revision: int, settings: GameSettings) -> None:
        self._history = history
        self._installation = history.installation
        self._files = history.living[revision]
        self._number = revision
        self.sources = history.sources
        self.settings = settings

    @property
    def revision(self) -> int:
        """The number by which `at` finds this revision, from now until `forget_revisions`."""
        self._history.kept[self._number] = self._files
        return self._number

    @property
    def name(self) -> str:
        return (self.sources or self._installation).name

    @property
    def path(self) -> Path:
        """Opens this game again, and no other."""
        return (self.sources or self._installation).path

    @property
    def boot_key(self) -> str:
        return self._installation.boot_key

    @property
    def identity(self) -> str:
        """Names this edition's settings and saves, wherever its files are and whatever the revision."""
        return (self.sources or self._installation).identity

    @property
    def code_page(self) -> CodePage:
        return self._files.change.code_page or self.settings.code_page or self._history.guessed_code_page

    @property
    def missing_discs(self) -> list[str]:
        """Labels of the discs that the boot file asks for and that were not found."""
        return self._installation.missing_discs

    @property
    def disc_folders(self) -> list[str]:
        """How the keys on each disc start, disc 1 first."""
        return list(self._installation.volumes.values())

    def shipped_saves(self) -> list[GameFile]:
        """The `.ti` files anywhere in the game's folders and images."""
        return self._installation.saves()

    def keys(self) -> list[str]:
        changed = self._files.change.files
        whole = {key for key, change in changed.items() if isinstance(change, Created | Deleted)}
        kept = [key for key in self._history.shown_keys if key not in whole]
        return sorted([*kept, *(key for key in whole if self.has(key))])

    def has(self, key: str) -> bool:
        return self._files.has(key)

    def file_name(self, key: str) -> str:
        file = self._installation.files.get(key)
        return file.stored.name if file else key.rpartition("/")[2]

    def key_of(self, path: Path) -> str | None:
        """The key of a host file, if it is one of this game's."""
        real = path.resolve()
        named = (
            (k, f.stored) for k, f in self._installation.files.items() if f.stored.path.name == path.name
        )
        return next((key for key, file in named if file.size is None and file.path.resolve() == real), None)

    def spelt_path(self, key: str) -> str:
        """The key in the letter case that it has on disk; for a new file, that of its folder."""
        files = self._installation.files
        if key in files:
            return files[key].shown_as
        folder = key[: key.rfind("/") + 1]
        beside = next((file.shown_as for other, file in files.items() if other.startswith(folder)), folder)
        return beside[: len(folder)] + key[len(folder) :]

    def next_number(self, key: str) -> int:
        """The first container number that the file has never used, and so that no save can hold."""
        return self._files.next_number(key)

    def containers(self, key: str) -> Containers:
        return self._files.containers(key)

    def find(self, name: bytes, slots: Sequence[bytes], disc: bytes) -> Found | None:
        """Try slots 1 to 8 of the nine, then the whole of the disc labelled `disc`, then the other discs."""
        return self._search_path.find(name, slots, disc)

    def changed(self, change: Change) -> "Game":
        files = self._files.changed(change)
        return Game(self._history, self._history.add(files), self.settings)

    def is_revision_of(self, other: "Game") -> bool:
        """Whether the two come from one opening of a game."""
        return self._history is other._history

    def since(self, earlier: "Game") -> Change:
        """The least change that turns another revision of this game into this one."""
        if not self.is_revision_of(earlier):
            return self._files.since(earlier._files)
        # One edit has many listeners, and each asks this.
        asked, known = (self._number, earlier._number), self._history.differences
        if (change := known.get(asked)) is None:
            change = self._files.since(earlier._files)
            self._history.differences = dict([*known.items(), (asked, change)][-_DIFFERENCES_KEPT:])
        return change

    def keys_changed_since(self, number: int) -> set[str]:
        """The files that may differ between that revision and this one."""
        mine, theirs = self._files.change.files, self.at(number)._files.change.files
        return {key for key in (*mine, *theirs) if mine.get(key) != theirs.get(key)}

    def at(self, number: int) -> "Game":
        """Any revision made from the same opened game; 0 is the game as it is on disk."""
        if number not in self._history.living:
            raise LookupError(f"{self.name} has no revision {number}")
        return self if number == self._number else Game(self._history, number, self.settings)

    def forget_revisions(self, keep: Collection[int] = ()) -> None:
        """For when a session and its recording end: no other number will be given to `at` again."""
        self._history.kept = {n: files for n, files in self._history.kept.items() if n in keep}

    def with_settings(self, settings: GameSettings) -> "Game":
        """The same revision under other settings. `store_settings` keeps them for the next time."""
        return Game(self._history, self._number, settings)

    def fingerprint(self) -> str:
        """Covers the boot file, every file's key and size, and this revision's changes."""
        parts = self._installation.fingerprint + self._files.change.digest()
        return hashlib.sha256(parts.encode()).hexdigest()[:32]

    @cached_property
    def _search_path(self) -> SearchPath:
        return SearchPath(self._installation, self._files.keys())


def open_game(path: Path, sources: Sources | None = None) -> Game:
    """The game at, above or below `path`. A `FileError` says what is there instead."""
    installation = locate(path)
    return Game(_History(installation, sources), 0, load_settings((sources or installation).identity))


def open_loose_file(path: Path, code_page: CodePage | None = None) -> Game:
    """One data file or saved game, as a game of that file alone. It cannot be played."""
    return Game(_History(LooseFile(path)), 0, GameSettings(code_page))
