"""The preview of a renaming, and its change."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.analysis.index.index import Index
from core.analysis.index.search import Hit, hit_at, hit_of, hit_of_pointer
from core.analysis.index.sites import Mention, Site
from core.analysis.renaming.rules import IN_SAVES, INNER_NAMES, require_fitting, require_renamable
from core.analysis.renaming.tables import rename_files, rename_places, rename_records
from core.analysis.scripts.namings import could_spell
from core.edit.change import Change
from core.engine.script.syntax import Literal
from core.formats.scripts.tokens import TEXT, read_tokens
from core.game.draft import Draft
from core.game.script_edits import respell

_KEPT = "Saved games and the running game keep the old name. Restart the game to use the new one."
_KEPT_OF_A_FILE = "Saved games keep the old name, and so do the running game's variables until you restart."

_Key = tuple[str, bytes]
_Token = tuple[Site, int]


class Occurrence(NamedTuple):
    """`position` is of the token that holds the name; there is none in a table."""

    hit: Hit
    position: int | None = None


class Renaming:
    """It covers everything of that kind and name, so namesakes stay namesakes.

    A file and the name that it has inside are renamed together if they agree, as `hall.set` and `hall` do,
    since scripts make the one from the other.

    `sure` is always changed. `possible` are texts that spell the name where its use cannot be told, and are
    changed if chosen. `computed` may come to the name when they run, and cannot be changed.
    """

    def __init__(self, index: Index, kind: str, name: bytes) -> None:
        self._index, self._kind, self._name = index, kind, name.lower()
        require_renamable(index, kind, self._name)
        self._keys = _renamed_together(index, kind, self._name)
        self.file = next((old for each, old in self._keys if each == "file"), b"")
        """The name of the file that gets another, if one does."""
        self._stem = _stem(self.file) if self.file else self._name
        self._spellings = {self._stem, self.file or self._stem}
        self._mentions = [each for key in self._keys for each in index.mentions_of(*key)]
        others = list(self._other_mentions())
        mine = {token: each.line for each in self._mentions for token in self._tokens(each)}
        # One text may be handed to a handler that takes it for the names of two things.
        shared = {token for each, exists in others if exists for token in self._tokens(each)}
        theirs = {token for each, _ in others for token in self._tokens(each)}
        sure = (
            Occurrence(hit_at(index, site, line), at)
            for (site, at), line in mine.items()
            if (site, at) not in shared
        )
        self.sure = list(dict.fromkeys((*self._definitions(), *sure)))
        self.possible = list(self._possible(mine.keys() - shared | theirs - mine.keys()))
        self.computed = list(dict.fromkeys(self._computed()))

    def change(self, new: str, chosen: Iterable[Occurrence] = ()) -> Change:
        """A `LimitError` says why the name will not do."""
        index, names = self._index, self._new_spellings(self._index.game.code_page.encode(new))
        draft = Draft(index.game)
        for kind, old in self._keys:
            require_fitting(index, kind, old, names[old])
            rename_records(draft, index, kind, old, names[old])
        for (key, number, *_), position in (*self.sure, *chosen):
            if position is not None:
                old = read_tokens(draft.file(key).read(number))[position].text
                respell(draft.file(key), number, {position: names[old.lower()]})
        change = rename_places(index, self._kind, self._name, names[self._name]) + draft.change()
        if self.file:
            change += rename_files(index, index.game.changed(change), self.file, names[self.file])
        kept = Change(warnings=(_KEPT_OF_A_FILE if self.file else _KEPT,))
        return change + kept if change and self._kind in IN_SAVES else change

    def _new_spellings(self, typed: bytes) -> dict[bytes, bytes]:
        if not self.file:
            return {self._name: typed}
        file = typed if b"." in typed else typed + self.file[len(self._stem) :]
        return {self.file: file, self._stem: _stem(file)}

    def _definitions(self) -> Iterator[Occurrence]:
        index = self._index
        if self._kind == "handler":
            for site in (each for each in index.calls.sites if each.name.lower() == self._name):
                yield Occurrence(hit_at(index, site, site.outline.line), site.outline.start + 1)
            return
        for key in self._keys:
            yield from (Occurrence(hit_of(index, thing)) for thing in index.things.get(key, ()))
            yield from (Occurrence(hit_of_pointer(index, each)) for each in index.pointers.get(key, ()))

    def _other_mentions(self) -> Iterator[tuple[Mention, bool]]:
        """Of whatever else could be written with this name, and whether the game has that."""
        for key, mentions in self._index.mentions.items():
            if self._stem in key[1] and key not in self._keys:
                yield from ((each, key in self._index.things) for each in mentions)

    def _tokens(self, mention: Mention) -> Iterator[_Token]:
        """Those of its pieces that are the name, or a file's name without the extension."""
        if self.file or mention.position is not None:
            for piece in mention.naming.template:
                match piece:
                    case Literal(bytes() as text, at) if at >= 0 and text.lower() in self._spellings:
                        yield mention.site, at

    def _possible(self, settled: set[_Token]) -> Iterator[Occurrence]:
        sites = [site for site in self._index.calls.sites if self._spellings & site.facts.texts]
        for site in sites:
            script = site.facts.script
            starts = (each.start for each in site.facts.outlines.values() if each.start > site.outline.start)
            for at in range(site.outline.start, min(starts, default=len(script.tokens))):
                kind, _, text = script.tokens[at]
                if kind == TEXT and text.lower() in self._spellings and (site, at) not in settled:
                    yield Occurrence(hit_at(self._index, site, script.line(at)), at)

    def _computed(self) -> Iterator[Hit]:
        index = self._index
        for kind, name in self._keys:
            joined = [each for each in index.mentions_of(kind, name) if not any(self._tokens(each))]
            for each in (*joined, *index.computed.get(kind, ())):
                template = each.naming.template
                # A name that is only handed on, like `target`, was written somewhere else.
                is_built = each.position is None and any(isinstance(piece, Literal) for piece in template)
                if is_built and could_spell(template, name):
                    yield hit_at(index, each.site, each.line)


def _renamed_together(index: Index, kind: str, name: bytes) -> list[_Key]:
    if kind not in ("file", *INNER_NAMES):
        return [(kind, name)]
    file = index.files[index.things[kind, name][0].file]
    namesakes = {thing.file for thing in index.things["file", file.name]}
    inner = [
        key
        for key in ((each, spelt) for each in INNER_NAMES for spelt in (file.name, _stem(file.name)))
        if key in index.things and all(thing.file in namesakes for thing in index.things[key])
    ]
    if kind != "file" and (kind, name) not in inner:
        return [(kind, name)]
    require_renamable(index, "file", file.name)
    return [("file", file.name), *inner]


def _stem(file: bytes) -> bytes:
    return file.rpartition(b".")[0]
