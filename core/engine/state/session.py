"""The whole state of a session."""

from dataclasses import dataclass, field

from core.engine.inputs import Comfort, LoadSave, TakeSave
from core.engine.script.chains import key_of
from core.engine.script.values import Value
from core.engine.state.devices import Devices
from core.engine.state.figures import Roster, Sort
from core.engine.state.places import Camera, OpenSet, OpenStage
from core.engine.state.puppet import OpenPuppet, PuppetSettings
from core.engine.state.random import Generator
from core.engine.state.screen import Cursor, Screen
from core.engine.state.sound import Channels, Track
from core.formats.geometry import Rect
from core.formats.saves.model import SavedCricket, SavedLoop, SavedWalk
from core.game.search_path import Found

PATH_SLOTS = 9


@dataclass(slots=True)
class Clock:
    """A moment of a run is (tick, statements)."""

    tick: int = 0
    statements: int = 0
    allowance: int = 0
    """The statement count at which this tick's work is used up."""
    frame: int = 0
    frame_rate: int = 3
    frame_stamp: int | None = None
    """The tick at which the last frame's wait ended; None lets the next go at once."""
    last_input: int = 0
    """The tick at which the main loop last took an entry from the queue."""
    pass_started: int = 0


@dataclass(slots=True)
class Globals:
    """`names` has the spelling and the order that scripts see; `values` is keyed in lower case."""

    names: list[bytes] = field(default_factory=list)
    values: dict[bytes, Value] = field(default_factory=dict)

    def add(self, name: bytes, value: Value) -> None:
        self.names.append(name)
        self.values[key_of(name)] = value

    def dump(self, name: bytes) -> None:
        if self.values.pop(name.lower(), None) is not None:
            at = [each.lower() for each in self.names].index(name.lower())
            self.names[at] = self.names[-1]
            self.names.pop()


@dataclass(slots=True)
class State:
    """Loops, crickets and walks are keyed by slot, which scripts can observe."""

    revision: int
    bound_revision: int
    """The revision that the open files were last brought up to date with, which happens between passes."""
    screen: Screen
    paths: list[bytes]
    script_random: Generator
    ambient_random: Generator
    """Crickets, fidgets and dissolves draw from here, so that they never change the story."""
    clock: Clock = field(default_factory=Clock)
    devices: Devices = field(default_factory=Devices)
    comfort: Comfort = field(default_factory=Comfort)
    cursor: Cursor = field(default_factory=Cursor)
    globals: Globals = field(default_factory=Globals)
    result: bytes = b""
    disc: bytes = b""
    key_aborts: bool = False
    menu_visible: bool = True
    action_frames: int = 0
    """Bit 0 and bit 1: the last movie passed its first and its second marked frame."""
    movie_regions: list[tuple[bytes, Rect]] | None = None
    """While a movie plays, what can be clicked in it."""

    stage: OpenStage | None = None
    set: OpenSet | None = None
    camera: Camera = field(default_factory=Camera)
    props: Roster = field(default_factory=lambda: Roster(Sort.PROP))
    actors: Roster = field(default_factory=lambda: Roster(Sort.ACTOR))
    puppet: OpenPuppet | None = None
    puppet_settings: PuppetSettings = field(default_factory=PuppetSettings)
    tracks: list[Track] = field(default_factory=list)
    channels: Channels = field(default_factory=Channels)
    loops: dict[int, SavedLoop] = field(default_factory=dict)
    crickets: dict[int, SavedCricket] = field(default_factory=dict)
    walks: dict[int, SavedWalk] = field(default_factory=dict)

    booted: bool = False
    quitting: bool = False
    rebooting: bool = False
    idle_failed: bool = False
    errands: list[TakeSave | LoadSave] = field(default_factory=list)

    def roster(self, sort: Sort) -> Roster:
        return self.props if sort is Sort.PROP else self.actors

    def open_files(self) -> list[Found]:
        troupes = [*self.actors.troupes, *self.props.troupes]
        return [each.file for each in (*troupes, *self.tracks, self.set, self.stage, self.puppet) if each]
