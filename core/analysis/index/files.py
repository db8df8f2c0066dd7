"""What one file defines: its named things, its scripts and its subtitles."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from core.analysis.scripts.facts import ScriptFacts, read_script
from core.formats.banks.reader import BankFile
from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.kinds import Kind, identify, open_reader
from core.formats.movies.layout import Action, FrameLogic, Region
from core.formats.movies.reader import MovieFile
from core.formats.names import base_name
from core.formats.puppets.reader import PuppetFile
from core.formats.sets.reader import SetFile
from core.formats.stages.reader import StageFile
from core.formats.survey import Owner
from core.formats.text import CodePage
from core.formats.troupes.reader import TroupeFile
from core.game.script_edits import script_slots


class Thing(NamedTuple):
    """`within` holds the lower-case names of all that contain it. `base` is where its record starts."""

    kind: str
    name: bytes
    file: str
    container: int = 0
    within: tuple[bytes, ...] = ()
    base: int = 0


@dataclass(eq=False)
class FileFacts:
    key: str
    kind: Kind | None = None
    things: list[Thing] = field(default_factory=list)
    owners: list[tuple[Owner, int]] = field(default_factory=list)
    scripts: dict[int, ScriptFacts] = field(default_factory=dict)
    """By container. Empty scripts are left out."""
    subtitles: list[tuple[Thing, bytes]] = field(default_factory=list)
    pointers: list[Thing] = field(default_factory=list)
    """Other things that its tables name: the movie that follows a movie, the set and star of a figure."""
    faults: list[FileError] = field(default_factory=list)
    is_unversioned: bool = False

    @property
    def name(self) -> bytes:
        return base_name(self.key).encode()

    def add(self, kind: str, name: bytes, number: int, *within: bytes, base: int = 0) -> Thing:
        holders = (self.name, *(each.lower() for each in within))
        self.things.append(Thing(kind, name, self.key, number, holders, base))
        return self.things[-1]

    def point(self, kind: str, name: bytes, number: int, *within: bytes, base: int = 0) -> None:
        if name:
            self.pointers.append(Thing(kind, name, self.key, number, (self.name, *within), base))

    @contextmanager
    def part(self) -> Iterator[None]:
        """A fault inside is noted, and reading goes on after it."""
        try:
            yield
        except FileError as error:
            self.faults.append(error.with_traceback(None))


def read_file(
    key: str, opening: Callable[[], Containers], code_page: CodePage, known: dict[bytes, ScriptFacts]
) -> FileFacts:
    """Never raises. `known` holds the scripts read so far, by content, and is added to."""
    facts = FileFacts(key)
    facts.add("file", facts.name, 0)
    with facts.part():
        containers = opening()
        facts.kind, reader = identify(containers), open_reader(containers)
        facts.is_unversioned = facts.kind is not Kind.BOOT and reader.header.version == 0
        facts.owners = [(slot.owner, slot.script) for slot in script_slots(containers)]
        for number in sorted({number for _, number in facts.owners} - {0}):
            with facts.part():
                data = containers.read(number)
                if data[:2].strip(b"\0"):
                    if data not in known:
                        known[data] = read_script(data, code_page, containers.origin(number))
                    facts.scripts[number] = known[data]
        if type(reader) in _READERS:
            _READERS[type(reader)](reader, facts)
    return facts


def _set(file: SetFile, facts: FileFacts) -> None:
    facts.add("set", file.header.name, 0)
    for scene in file.scenes:
        facts.add("scene", scene.name, file.header.scene_table)
        for view in file.views(scene.view_table):
            facts.add("view", view.name, scene.view_table, scene.name)
            for each in file.paintings(view.painting_table):
                facts.add("painting", each.name, view.painting_table, scene.name, view.name, base=each.base)
    for star in file.stars(file.header.star_table):
        facts.add("star", star.name, file.header.star_table)


def _stage(file: StageFile, facts: FileFacts) -> None:
    facts.add("stage", file.header.name, 0)
    for index, flat in enumerate(file.flats):
        facts.add("flat", flat.name, 0, base=flat.base)
        for button in file.buttons(index):
            facts.add("button", button.name, flat.button_table, flat.name, base=button.base)


def _troupe(file: TroupeFile, facts: FileFacts) -> None:
    troupe, figure = ("cast", "actor") if facts.kind is Kind.CAST else ("shop", "prop")
    facts.add(troupe, file.header.name, 0)
    for member in file.members:
        facts.add(figure, member.name, member.number)
        facts.point("set", member.initial_set, member.number, member.name)
        facts.point("star", member.initial_star, member.number, member.name)
        for pose in member.poses:
            facts.add("pose", pose.name, member.number, member.name, base=pose.base)


def _puppet(file: PuppetFile, facts: FileFacts) -> None:
    facts.add("puppet", file.header.name, 0)
    facts.subtitles = [(facts.add("line", line.name, 0, base=line.base), line.text) for line in file.lines]
    for script in file.scripts:
        facts.add("puppet script", script.name, script.script)


def _bank(file: BankFile, facts: FileFacts) -> None:
    facts.add("track", file.header.name, 0)
    for sound in file.sounds:
        facts.add("sound", sound.name, file.header.sound_table, base=sound.base)


def _movie(file: MovieFile, facts: FileFacts) -> None:
    for segment in file.segments():
        for logic in map(segment.logic, range(len(segment.frames))):
            steps: list[FrameLogic | Region] = [logic, *logic.regions]
            for step in steps:
                if step.action in (Action.CHAIN, Action.CALL):
                    facts.point("file", step.movie, logic.origin.container or 0, base=step.base)


_READERS: dict[type, Callable[..., None]] = {
    SetFile: _set,
    StageFile: _stage,
    TroupeFile: _troupe,
    PuppetFile: _puppet,
    BankFile: _bank,
    MovieFile: _movie,
}
