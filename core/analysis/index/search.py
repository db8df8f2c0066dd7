"""Finding a name's definitions and uses, and any text in scripts and subtitles."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.analysis.index.files import Thing
from core.analysis.index.index import Index
from core.analysis.index.sites import Mention, Site
from core.analysis.scripts.namings import KINDS, Role
from core.formats.errors import LimitError

MOST_HITS = 500


class Hit(NamedTuple):
    """A line of a script, or with `line` 0 something else in a file. The texts are plain.

    For something with a name, `path` has the names of what holds it in the file, and then its own.
    """

    file: str
    container: int
    line: int
    text: str
    where: str
    what: str = ""
    path: tuple[str, ...] = ()


def hit_at(index: Index, site: Site, line: int, what: str = "") -> Hit:
    page, lines = index.game.code_page, site.facts.lines
    # A line break that has no plain spelling does not start a line of the text.
    return Hit(
        site.file, site.container, line, lines[min(line, len(lines)) - 1].strip(), site.title(page), what
    )


def hit_of(index: Index, thing: Thing) -> Hit:
    path = tuple(map(index.game.code_page.decode, (*thing.within[1:], thing.name)))
    text, where = f"{thing.kind} {path[-1]}", ", ".join(path[:-1])
    return Hit(thing.file, thing.container, 0, text, where, f"{thing.kind}, defined", path)


def hit_of_pointer(index: Index, pointer: Thing) -> Hit:
    path = tuple(map(index.game.code_page.decode, pointer.within[1:]))
    verb, name = (
        "leads to" if pointer.kind == "file" else "starts at",
        index.game.code_page.decode(pointer.name),
    )
    return Hit(
        pointer.file, pointer.container, 0, f"{verb} {name}", ", ".join(path), f"{pointer.kind}, used", path
    )


def name_in(index: Index, typed: str) -> bytes:
    """Empty if the game could have no such name."""
    try:
        return index.game.code_page.encode(typed.strip().strip('"')).lower()
    except LimitError:
        return b""


def kinds_named(index: Index, name: bytes) -> list[str]:
    return [
        kind for kind in KINDS if name and ((kind, name) in index.things or (kind, name) in index.mentions)
    ]


class Search:
    """Making one decodes every subtitle, so do that beside the index; queries are then quick."""

    def __init__(self, index: Index) -> None:
        self._index = index
        page = index.game.code_page
        self._handlers: dict[bytes, list[Site]] = {}
        by_script: dict[tuple[str, int], list[Site]] = {}
        for site in index.calls.sites:
            self._handlers.setdefault(site.name.lower(), []).append(site)
            by_script.setdefault((site.file, site.container), []).append(site)
        self._scripts = [(sites, sites[0].facts.folded) for sites in by_script.values()]
        spoken = (
            (thing, page.decode(text)) for file in index.files.values() for thing, text in file.subtitles
        )
        self._subtitles = [(thing, text, text.lower()) for thing, text in spoken]

    def find(self, typed: str) -> list[Hit]:
        """The references to that name, then other lines that hold the text. At most `MOST_HITS`."""
        hits = self.references(typed)
        listed = {hit[:3] for hit in hits if hit.line}
        others = (
            (hit for hit in self._holding(typed.lower()) if hit[:3] not in listed) if typed.strip() else ()
        )
        return hits + list(islice(others, MOST_HITS - len(hits)))

    def references(self, typed: str) -> list[Hit]:
        """Of each kind of thing with that name: its definitions, then its uses."""
        name = name_in(self._index, typed)
        hits = (hit for kind in kinds_named(self._index, name) for hit in self._references(kind, name))
        return list(islice(hits, MOST_HITS))

    def definitions(self, typed: str) -> list[Hit]:
        """A global is defined where it is declared. What no script names gives way to what one does."""
        name, roles = name_in(self._index, typed), (Role.DEFINED, Role.DECLARED)
        kinds = kinds_named(self._index, name)
        kinds = [kind for kind in kinds if (kind, name) in self._index.mentions] or kinds
        return list(
            islice((hit for kind in kinds for hit in self._references(kind, name, *roles)), MOST_HITS)
        )

    def _references(self, kind: str, name: bytes, *roles: Role) -> Iterator[Hit]:
        index = self._index
        if kind == "handler":
            for site in self._handlers.get(name, ()):
                yield hit_at(index, site, site.outline.line, "handler, defined")
        else:
            yield from (hit_of(index, thing) for thing in index.things.get((kind, name), ()))
        mentions, seen = index.mentions_of(kind, name, *roles), set[tuple[Site, int]]()
        for role in Role:
            for each in mentions:
                if each.naming.role is role and (each.site, each.line) not in seen:
                    seen.add((each.site, each.line))
                    yield hit_at(index, each.site, each.line, self._use(each))
        if not roles:
            yield from (hit_of_pointer(index, each) for each in index.pointers.get((kind, name), ()))

    def _use(self, mention: Mention) -> str:
        use = f"{mention.naming.kind}, {mention.naming.role.value}"
        if mention.caller and not mention.through:
            reached = self._index.calls.reached(*mention.caller)
            if len(reached) == 1 and len(self._handlers[reached[0].name.lower()]) > 1:
                return f"{use}: {reached[0].title(self._index.game.code_page)}"
        return use

    def _holding(self, text: str) -> Iterator[Hit]:
        for thing, subtitle, folded in self._subtitles:
            if text in folded:
                name = self._index.game.code_page.decode(thing.name)
                yield Hit(thing.file, thing.container, 0, subtitle, f"line {name}", "subtitle", (name,))
        for sites, folded in self._scripts:
            for line, content in enumerate(folded.split("\n") if text in folded else (), 1):
                if text in content:
                    site = next((each for each in reversed(sites) if each.outline.line <= line), sites[0])
                    yield hit_at(self._index, site, line, "text")
