"""Every script and handler of a game, whether or not its file is open."""

import heapq
import re
from typing import NamedTuple

from core.debug.source.listing import HandlerLines, ScriptId, read_listing
from core.formats.contents import list_contents
from core.formats.errors import FileError
from core.formats.survey import Owner
from core.formats.text import CodePage
from core.game.game import Game

_WITHOUT_SCRIPTS = (".mov", ".trk", ".sfx", ".11k", ".snd", ".ti")
PARENTS = {
    "painting": "scene",
    "scene": "set",
    "button": "flat",
    "flat": "stage",
    "prop": "shop",
    "actor": "cast",
}


class ScriptEntry(NamedTuple):
    """`title` is plain text such as "prop lamp". Owners that share a container each have an entry."""

    id: ScriptId
    owner: Owner
    title: str
    handlers: tuple[HandlerLines, ...]

    def handler(self, name: str) -> "HandlerEntry | None":
        return next(
            (HandlerEntry(self, each) for each in self.handlers if each.name.lower() == name.lower()), None
        )


class HandlerEntry(NamedTuple):
    script: ScriptEntry
    lines: HandlerLines

    @property
    def title(self) -> str:
        return f"{self.lines.name} · {self.script.title} · {self.script.id.file.rpartition('/')[2]}"


class Catalogue:
    """Files are read when first asked for. To prepare a large game, call `handlers` on a worker thread."""

    def __init__(self, game: Game, earlier: "Catalogue | None" = None) -> None:
        """What `earlier`, of another revision of the same game, knows of unchanged files is kept."""
        self.game = game
        self.faults: dict[str, FileError] = {}
        """The first fault of each file that could not be read in full."""
        self._files: dict[str, list[ScriptEntry]] = {}
        self._searchable: list[tuple[str, str, HandlerEntry]] | None = None
        if earlier:
            changed = game.keys_changed_since(earlier.game.revision)
            self._files = {key: known for key, known in earlier._files.copy().items() if key not in changed}
            self.faults = {key: fault for key, fault in earlier.faults.copy().items() if key not in changed}

    def files(self) -> list[str]:
        """The keys of the files that may hold scripts."""
        return [key for key in self.game.keys() if not key.endswith(_WITHOUT_SCRIPTS)]  # noqa: SIM118

    def has_read(self, file: str) -> bool:
        return file in self._files

    def scripts(self, file: str) -> list[ScriptEntry]:
        """Empty scripts included."""
        if file not in self._files:
            self._files[file] = self._read(file)
        return self._files[file]

    def script(self, script_id: ScriptId) -> ScriptEntry | None:
        return next((each for each in self.scripts(script_id.file) if each.id == script_id), None)

    def handlers(self) -> list[HandlerEntry]:
        scripts = (script for file in self.files() for script in self.scripts(file))
        return [HandlerEntry(script, lines) for script in scripts for lines in script.handlers]

    def search(self, query: str, limit: int = 50) -> list[HandlerEntry]:
        """Best first. Each word must match the handler, its owner or its file; letters may be left out."""
        if self._searchable is None:
            self._searchable = [
                (each.lines.name.lower(), each.title.lower(), each) for each in self.handlers()
            ]
        words = [(word, _loose(word)) for word in re.findall(r"\w+", query.lower())]
        ranked = []
        for order, (name, title, entry) in enumerate(self._searchable):
            costs = [_cost(word, loose, name, title) for word, loose in words]
            if all(cost >= 0 for cost in costs):
                ranked.append((sum(costs), len(name) if words else 0, order, entry))
        return [entry for *_, entry in heapq.nsmallest(limit, ranked)]

    def chain(self, script: ScriptEntry) -> list[ScriptEntry]:
        """The script and those after it in its chain, as far as the post script."""
        chain, kind, within = [script], script.owner.kind, script.owner.within[:1]
        while kind := PARENTS.get(kind, ""):
            parents = (each for each in self.scripts(script.id.file) if each.owner.kind == kind)
            chain += [each for each in parents if not within or each.owner.name == within[0]][:1]
            within = ()
        post = [each for each in self.scripts(self.game.boot_key) if each.owner.kind == "post"]
        return chain if script in post else chain + post

    def _read(self, file: str) -> list[ScriptEntry]:
        try:
            contents = list_contents(self.game.containers(file), self.game.code_page)
        except FileError as error:
            self.faults[file] = error
            return []
        entries, faults = [], list(contents.faults)
        for use in contents.uses:
            if use.owner:
                script_id = ScriptId(file, use.number)
                try:
                    handlers = tuple(read_listing(self.game, script_id).handlers)
                    title = owner_title(use.owner, self.game.code_page)
                    entries.append(ScriptEntry(script_id, use.owner, title, handlers))
                except FileError as error:
                    faults.append(error)
        if faults:
            self.faults[file] = faults[0]
        return entries


def owner_title(owner: Owner, code_page: CodePage) -> str:
    text = code_page.decode
    if owner.kind in ("boot", "post", "server"):
        return text(owner.name)
    within = f" ({', '.join(map(text, owner.within))})" if owner.within else ""
    return f"{owner.kind} {text(owner.name)}{within}"


def _loose(word: str) -> re.Pattern[str]:
    """Matches the letters in order, without backtracking."""
    return re.compile("".join(f"[^{letter}]*+{letter}" for letter in map(re.escape, word)))


def _cost(word: str, loose: re.Pattern[str], name: str, title: str) -> int:
    """Negative if there is no match."""
    if word in name:
        return 0 if word == name else 1 if name.startswith(word) else 3
    if word in title:
        return 2 if f" {word}" in title else 4
    return 6 if loose.match(name) else 9 if loose.match(title) else -1
