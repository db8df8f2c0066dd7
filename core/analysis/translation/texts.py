"""The texts that a game shows, each with every place that must change with it."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from core.analysis.translation.fates import Fate, Fates
from core.analysis.translation.flow import End, Flow, Site
from core.engine.puppets.subtitles import is_speech
from core.formats.errors import FileError
from core.formats.kinds import Kind, kind_by_name
from core.formats.names import base_name
from core.formats.puppets.layout import Line, PlayerVoice
from core.formats.puppets.reader import PuppetFile
from core.formats.scripts.tokens import LONGEST_TEXT, read_tokens
from core.game.game import Game
from core.game.script_edits import script_slots

_LONGEST_POSE = 31
_WITHOUT_TEXTS = (None, Kind.MOVIE, Kind.TRACK, Kind.SAVE)
_FINDS_LINE = {End.SPOKEN, End.POSE}


class TextKind(Enum):
    SUBTITLE = "subtitle"
    ANSWER = "answer"
    DIALOG = "dialog"
    SCREEN = "screen"
    CAPTION = "caption"


class Lookup(NamedTuple):
    """A table in which a text finds a voice: a puppet's lines, or its recordings of the player."""

    key: str
    of_player: bool


@dataclass
class Text:
    id: str
    kind: TextKind
    source: bytes
    speaker: str
    context: str
    lines: list[tuple[str, int]] = field(default_factory=list)
    """The puppets and indexes of the lines that have it as their subtitle."""
    sites: list[Site] = field(default_factory=list)
    lookups: set[Lookup] = field(default_factory=set)
    ends: set[End] = field(default_factory=set)
    is_fragment: bool = False
    longest: int = LONGEST_TEXT


class Texts:
    """Reads a whole game. Files of one name share their ids, so both discs are translated at once."""

    def __init__(self, game: Game, report: Callable[[str], object]) -> None:
        self.game = game
        self.by_id: dict[str, Text] = {}
        self.notes: list[str] = []
        """What is left out, and why."""
        self.tables: dict[Lookup, Sequence[Line | PlayerVoice]] = {}
        self.flow = Flow()
        self._owners: dict[tuple[str, int], str] = {}
        keys = [key for key in game.keys() if kind_by_name(key) not in _WITHOUT_TEXTS]  # noqa: SIM118
        for number, key in enumerate(keys, 1):
            report(f"Reading file {number} of {len(keys)}: {base_name(key)}")
            self._read(key)
        report("Following each text to its uses…")
        fates = Fates(self.flow)
        self.fates = {site: fates.of(site) for site in self.flow.sites}
        self._first: dict[Lookup, dict[bytes, int]] = {
            lookup: {
                said.lower(): index
                for index, row in reversed(list(enumerate(rows)))
                for said in (row.text, row.name)
            }
            for lookup, rows in self.tables.items()
        }
        self._collect()

    def lookups(self, site: Site) -> list[Lookup]:
        """The tables in which the literal may be looked for. A puppet's scripts speak for that puppet."""
        ends = self.fates[site].ends
        wanted = [False] * bool(ends & _FINDS_LINE) + [True] * (End.ANSWER in ends)
        if Lookup(site.key, False) in self.tables:
            return [each for of_player in wanted if (each := Lookup(site.key, of_player)) in self.tables]
        return [lookup for lookup in self.tables if lookup.of_player in wanted] if wanted else []

    def found(self, site: Site) -> list[tuple[Lookup, int]]:
        """The rows that the literal finds, by name or by text."""
        rows = ((lookup, self._first[lookup].get(site.text.lower())) for lookup in self.lookups(site))
        return [(lookup, index) for lookup, index in rows if index is not None]

    def is_name(self, site: Site) -> bool:
        return End.NAME in self.fates[site].ends or any(
            not lookup.of_player and self.tables[lookup][index].name.lower() == site.text.lower()
            for lookup, index in self.found(site)
        )

    def _read(self, key: str) -> None:
        try:
            file = self.game.containers(key)
            if kind_by_name(key) is Kind.PUPPET:
                puppet = PuppetFile(file)
                self.tables[Lookup(key, False)] = puppet.lines
                if puppet.player_voices:
                    self.tables[Lookup(key, True)] = puppet.player_voices
        except FileError as error:
            self.notes.append(f"left out: {error}")
            return
        for owner, number, _ in script_slots(file):
            if number and (key, number) not in self._owners:
                self._owners[key, number] = self.game.code_page.decode(owner.name)
                try:
                    self.flow.add_script(key, number, read_tokens(file.read(number), file.origin(number)))
                except FileError as error:
                    self.notes.append(f"left out: {error}")

    def _collect(self) -> None:
        callers: dict[tuple[str, int], list[Site]] = defaultdict(list)
        locked: dict[tuple[str, int], str] = {}
        free: dict[str, list[Site]] = defaultdict(list)
        for site, fate in self.fates.items():
            lines = [(lookup.key, index) for lookup, index in self.found(site) if not lookup.of_player]
            by_text = [line for line in lines if self._line(line).name.lower() != site.text.lower()]
            if by_text and not fate.part & _FINDS_LINE:
                is_shared = len(by_text) < len(lines) or len({self._line_id(line) for line in lines}) > 1
                for line in by_text:
                    callers[line].append(site)
                    if fate.obstacle or is_shared:
                        locked[line] = fate.obstacle or "one script finds it in several puppets by its text"
            elif self._has_words(site.text) and (pieces := list(self._pieced(site, fate))):
                locked |= {line: "a script puts its text together to find it" for line in pieces if line}
            elif fate.is_shown and not lines and self._has_words(site.text):
                if fate.obstacle:
                    self._leave_out(site.key, site.text, fate.obstacle)
                else:
                    free[site.key].append(site)
        # A line must stay in its twin too, since one literal may find both.
        reasons = {self._line_id(line): reason for line, reason in locked.items()}
        for key in self.game.keys():  # noqa: SIM118
            for index in range(len(self.tables.get(Lookup(key, False), ()))):
                self._add_line((key, index), callers[key, index], reasons)
            for site in free[key]:
                self._add_literal(site)

    def _pieced(self, site: Site, fate: Fate) -> Iterator[tuple[str, int] | None]:
        """For a piece of what finds a voice: the lines that it may find by text, and `None` for the rest."""
        piece = site.text.lower()
        for lookup in self.lookups(site) if fate.part else ():
            if fate.part & ({End.ANSWER} if lookup.of_player else _FINDS_LINE):
                rows = self.tables[lookup]
                if any(piece in row.name.lower() for row in rows):
                    yield None
                    continue
                for index, row in enumerate(rows):
                    if row.text.lower().startswith(piece) or row.text.lower().endswith(piece):
                        yield None if lookup.of_player else (lookup.key, index)

    def _add_line(self, place: tuple[str, int], callers: list[Site], locked: dict[str, str]) -> None:
        (key, index), line, id = place, self._line(place), self._line_id(place)
        if not is_speech(line):
            return
        if id in locked:
            self._leave_out(key, line.text, locked[id])
            return
        context = f"{base_name(key)}, line {index + 1}"
        if index and is_speech(before := self._line((key, index - 1))):
            context += f", after: {self.game.code_page.decode(before.text)}"
        text = self._add(Text(id, TextKind.SUBTITLE, line.text, _speaker(key), context))
        text.lines.append(place)
        text.lookups.add(Lookup(key, False))
        text.ends.add(End.SPOKEN)
        for site in callers:
            self._attach(text, site)

    def _add_literal(self, site: Site) -> None:
        fate = self.fates[site]
        kind, speaker = TextKind.DIALOG if End.DIALOG in fate.ends else TextKind.SCREEN, ""
        if End.ANSWER in fate.ends:
            kind, speaker = TextKind.ANSWER, "Player"
        elif End.SPOKEN in fate.ends:
            kind, speaker = TextKind.SUBTITLE, _speaker(site.key) if site.key.endswith(".pup") else ""
        handler = self.game.code_page.decode(site.handler)
        context = f"{base_name(site.key)}, {self._owners[site.key, site.script]}, {handler} ()"
        if not fate.whole:
            context += ", as a part of a longer text"
        home = "game" if fate.meets_itself else base_name(site.key)
        words = self.game.code_page.decode(site.text.lower() if fate.meets_itself else site.text)
        id = f"{home}/text/{hashlib.sha256(words.encode()).hexdigest()[:8]}"
        self._attach(self.by_id.setdefault(id, Text(id, kind, site.text, speaker, context)), site)

    def _add(self, text: Text) -> Text:
        """Lines of one name that say different things are numbered."""
        id, count = text.id, 1
        while (known := self.by_id.setdefault(text.id, text)).source != text.source:
            count += 1
            text.id = f"{id}~{count}"
        return known

    def _attach(self, text: Text, site: Site) -> None:
        fate = self.fates[site]
        text.sites.append(site)
        text.lookups.update(self.lookups(site))
        text.ends |= fate.ends
        text.is_fragment |= not fate.whole
        # Cutting a text into words needs room for one more space.
        text.longest = min(
            text.longest, _LONGEST_POSE if End.POSE in fate.ends else LONGEST_TEXT - bool(fate.part)
        )

    def _line(self, place: tuple[str, int]) -> Line:
        line = self.tables[Lookup(place[0], False)][place[1]]
        assert isinstance(line, Line)
        return line

    def _line_id(self, place: tuple[str, int]) -> str:
        name = self.game.code_page.decode(self._line(place).name.lower()).strip()
        return f"{base_name(place[0])}/line/{name or place[1] + 1}"

    def _has_words(self, text: bytes) -> bool:
        return any(map(str.isalpha, self.game.code_page.decode(text)))

    def _leave_out(self, key: str, text: bytes, reason: str) -> None:
        note = f'left out: {base_name(key)}: "{self.game.code_page.decode(text)}": {reason}'
        if note not in self.notes:
            self.notes.append(note)


def _speaker(key: str) -> str:
    return base_name(key).partition(".")[0].title()
