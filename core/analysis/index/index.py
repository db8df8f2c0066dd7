"""The index of one revision of a game."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing

from core.analysis.index.cache import FactsCache
from core.analysis.index.calls import Calls
from core.analysis.index.files import FileFacts, Thing
from core.analysis.index.memory import shared
from core.analysis.index.sites import Caller, FileSites, Mention, Site
from core.analysis.scripts.namings import Gap, Role, Template
from core.engine.script.syntax import Literal
from core.formats.kinds import Kind, kind_by_name
from core.formats.names import base_name
from core.game.game import Game

_DEEPEST_HANDOVER = 6
_MOST_HANDOVERS = 64

Progress = Callable[[int, int], None]
_Handovers = dict[int, Mention]
"""By one number made of the ids of their `through` and `caller`, which they keep alive."""


class Index:
    """Immutable once made, which takes seconds for a large game. Keys are a kind and a lower-case name.

    It holds no cycles, and shares all it can with `earlier`, the index of another revision. So the
    old one is freed quickly, and without the garbage collector.
    """

    def __init__(self, game: Game, earlier: "Index | None" = None, progress: Progress | None = None) -> None:
        self.game = game
        self.files: dict[str, FileFacts] = {}
        self.things: dict[tuple[str, bytes], list[Thing]] = defaultdict(list)
        self.mentions: dict[tuple[str, bytes], list[Mention]] = defaultdict(list)
        self.computed: dict[str, list[Mention]] = defaultdict(list)
        self.pointers: dict[tuple[str, bytes], list[Thing]] = {}
        self._handovers: _Handovers = {}
        self._read_files(earlier if earlier and earlier.game.code_page is game.code_page else None, progress)
        placed = earlier._sites if earlier else {}
        self._sites: dict[FileFacts, FileSites] = {
            file: placed.get(file) or FileSites(file) for file in self.files.values()
        }
        self.calls: Calls = Calls(self._sites.values(), game.boot_key, earlier.calls if earlier else None)
        for sites in self._sites.values():
            for thing in sites.handlers:
                self.things["handler", thing.name.lower()].append(thing)
            for mention in (*sites.calls, *sites.mentions):
                self._note(mention, earlier._handovers if earlier else {})
        # These are plain dictionaries too: other threads read them, and looking must not add keys.
        self.things = shared(self.things, earlier.things if earlier else {})
        self.mentions = shared(self.mentions, earlier.mentions if earlier else {})
        self.computed = shared(self.computed, earlier.computed if earlier else {})
        self._handovers = shared(self._handovers, earlier._handovers if earlier else {})

    def mentions_of(self, kind: str, name: bytes, *roles: Role) -> list[Mention]:
        found = self.mentions.get((kind, name.lower()), [])
        return [each for each in found if not roles or each.naming.role in roles]

    def defines(self, kind: str, name: bytes) -> bool:
        made = (each.naming.role in (Role.DEFINED, Role.DECLARED) for each in self.mentions_of(kind, name))
        return (kind, name.lower()) in self.things or any(made)

    def _read_files(self, earlier: "Index | None", progress: Progress | None) -> None:
        kept: dict[str, FileFacts] = {}
        if earlier and earlier.game.is_revision_of(self.game):
            changed = self.game.since(earlier.game).files
            kept = {key: facts for key, facts in earlier.files.items() if key not in changed}
        keys, before = self.game.keys(), earlier.files.values() if earlier else ()
        cache = FactsCache(self.game, (facts for file in before for facts in file.scripts.values()))
        readable = {
            key for key in keys if key == self.game.boot_key or kind_by_name(key) not in (None, Kind.SAVE)
        }
        with closing(cache.read(sorted(readable - kept.keys()))) as reading:
            for facts in reading:
                kept[facts.key] = facts
                if progress:
                    progress(len(kept), len(readable))
        for key in keys:
            if key in readable:
                self.files[key] = kept[key]
                things = kept[key].things
                for each in kept[key].pointers:
                    self.pointers.setdefault((each.kind, each.name.lower()), []).append(each)
            else:
                things = [Thing("file", base_name(key).encode(), key)]
            for thing in things:
                self.things[thing.kind, thing.name.lower()].append(thing)

    def _note(self, first: Mention, made: _Handovers) -> None:
        """Follows a parameter back to the calls that fill it."""
        waiting, seen = [(first, 0)], dict[Site, int]()
        while waiting:
            mention, depth = waiting.pop()
            site, naming = mention.site, mention.naming
            seen[site] = seen.get(site, 0) + 1
            if mention.name is not None:
                self.mentions[naming.kind, mention.name.lower()].append(mention)
            elif self._is_handed(mention) and depth < _DEEPEST_HANDOVER and seen[site] < _MOST_HANDOVERS:
                waiting += ((outer, depth + 1) for outer in self._handed_over(mention, made))
            else:
                self.computed[naming.kind].append(mention)

    def _is_handed(self, mention: Mention) -> bool:
        return any(type(piece) is int for piece in mention.naming.template) and bool(
            self.calls.callers(mention.site)
        )

    def _handed_over(self, inner: Mention, made: _Handovers) -> Iterator[Mention]:
        for caller in self.calls.callers(inner.site):
            if caller.site is not inner.site and len(caller.sending.arguments) == inner.site.outline.arity:
                key = id(inner) << 64 | id(caller)
                self._handovers[key] = made.get(key) or _handover(inner, caller)
                yield self._handovers[key]


def _handover(inner: Mention, caller: Caller) -> Mention:
    template, within = (
        _filled(each, inner.site, caller) for each in (inner.naming.template, inner.naming.within)
    )
    naming = inner.naming._replace(template=template, within=within, spot=caller.sending.spot)
    return Mention(caller.site, naming, caller.site.spell(template), inner, caller)


def _filled(template: Template, called: Site, caller: Caller) -> Template:
    if len(template) == 1 and isinstance(template[0], int):
        return caller.sending.arguments[template[0]]
    filled: list[Literal | int | Gap] = []
    for piece in template:
        if isinstance(piece, int):
            filled += caller.sending.arguments[piece]
        else:
            known = called.spell((piece,))
            filled.append(Gap.UNKNOWN if known is None else Literal(known))
    return tuple(filled)
