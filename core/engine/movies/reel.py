"""What one playing segment keeps, and the polling that can interrupt it at any step."""

from dataclasses import dataclass, field

import numpy as np

from core.engine.arithmetic import quotient
from core.engine.command_keys import KEY_PRESSES, asks_to_stop, command_key
from core.engine.engine import Engine
from core.engine.sound.channels import start_sound, start_theme
from core.engine.state.devices import Entry, EntryKind
from core.engine.state.screen import Surface
from core.engine.waiting import Run
from core.formats.banks.theme import Theme
from core.formats.codecs.frame import pitch_of
from core.formats.codecs.limits import check_stored_size
from core.formats.geometry import Rect
from core.formats.movies.layout import USUAL_DATA_RATE, RegionFlag, SegmentFlag
from core.formats.movies.reader import Segment


class Abort(Exception):
    """Ends the whole `playmovie`, with no error for the script."""


class Jump(Exception):
    """A cue or a sound's follow frame abandons the present frame."""

    def __init__(self, frame: int) -> None:
        self.frame = frame


@dataclass(slots=True)
class Soundtrack:
    """Kept for a whole file, since a segment without chunks inherits what is playing."""

    loaded: bool = False
    muted: bool = False
    pending: Theme | None = None


@dataclass(slots=True)
class _Cue:
    due: int
    time: int
    frame: int


@dataclass(slots=True)
class Reel:
    engine: Engine
    file: str
    segment: Segment
    soundtrack: Soundtrack
    frame: int
    buffer: Surface = field(init=False)
    palette_pending: bool = True
    _cues: list[_Cue] = field(default_factory=list)
    _fired_cue_time: int | None = None
    _follow: tuple[bytes, int] | None = None

    def __post_init__(self) -> None:
        screen, header, picture = self.engine.state.screen, self.segment.header, self.picture
        check_stored_size(picture.width, picture.height, 0, header.origin)
        shares_back_buffer = pitch_of(picture.width) == screen.back.shape[1] and picture.height <= len(
            screen.back
        )
        shape = (picture.height, pitch_of(picture.width))
        self.buffer = screen.back if shares_back_buffer else np.zeros(shape, np.uint8)
        for cue in self.segment.cues:
            if (target := self.segment.frames.position(cue.target)) is not None:
                # A cue fires early by the time its picture would take to come off the disc.
                rate = (header.data_rate or USUAL_DATA_RATE) * 1024
                lead = quotient(self.segment.frames[target].picture_size * 60, rate)
                time = self.engine.tick + cue.time
                self._cues.append(_Cue(time - lead, time, target))

    @property
    def picture(self) -> Rect:
        stored = self.segment.header.picture_rect
        return Rect(0, 0, stored.height, stored.width)

    def has(self, flag: SegmentFlag) -> bool:
        return bool(self.segment.header.flags & flag.value)

    def on_screen(self, rect: Rect) -> Rect:
        return rect.moved(self.segment.header.origin_x, self.segment.header.origin_y)

    def show(self, area: Rect, source: Surface | None = None) -> None:
        """Nothing outside the picture is ever painted."""
        screen, header = self.engine.state.screen, self.segment.header
        target = self.on_screen(area.clipped(self.picture)).clipped(screen.area)
        if not target.empty:
            origin = target.moved(-header.origin_x, -header.origin_y)
            screen.visible[target.slices] = (self.buffer if source is None else source)[origin.slices]

    def start_sound(self, name: bytes) -> Run[None]:
        """An unknown name does nothing at all; the present sound and its follow frame carry on."""
        sound = self.segment.sounds.find(name)
        if sound is None:
            return
        follow = self.segment.frames.position(sound.follow_frame)
        self._follow = None if follow is None else (sound.name, follow)
        if self._fired_cue_time is not None:
            yield self._fired_cue_time + 1
        playing = start_sound(self.engine, self.file, sound.sound, sound.name, loops=sound.loops)
        self.engine.state.channels.voice = playing

    def start_pending_soundtrack(self) -> None:
        if theme := self.soundtrack.pending:
            self.soundtrack.pending = None
            self.engine.state.channels.theme = start_theme(self.engine, self.file, theme)

    def poll(self) -> None:
        """Mouse events stay in the queue, for the next frame that looks for one."""
        devices = self.engine.state.devices
        self.watch()
        if self.has(SegmentFlag.ANY_INPUT_ABORTS) and devices.has(EntryKind.MOUSE_DOWN, EntryKind.KEY_DOWN):
            raise Abort
        while press := devices.take(*KEY_PRESSES):
            self.obey(press)

    def poll_until(self, tick: int) -> Run[None]:
        self.poll()
        while self.engine.tick < tick:
            yield self.engine.tick + 1
            self.poll()

    def watch(self) -> None:
        """Keeps the cursor right, and jumps if a cue or a follow frame is due."""
        state = self.engine.state
        if not self.has(SegmentFlag.HIDE_CURSOR):
            x, y = state.devices.x, state.devices.y
            regions = self.segment.logic(self.frame).regions
            touching = any(
                r.flags & RegionFlag.TOUCH_CURSOR and self.on_screen(r.rect).contains(x, y) for r in regions
            )
            state.cursor.change("touch" if touching else "arrow")
        for cue in self._cues:
            if self.engine.tick >= cue.due:
                self._cues.remove(cue)
                self._fired_cue_time = cue.time
                raise Jump(cue.frame)
        voice = state.channels.voice
        if self._follow and not (voice and voice.name.lower() == self._follow[0].lower()):
            (_, frame), self._follow = self._follow, None
            raise Jump(frame)

    def obey(self, press: Entry) -> None:
        state = self.engine.state
        if asks_to_stop(state, press) and self.has(SegmentFlag.STOP_KEY_ABORTS):
            raise Abort
        if command_key(press) == b"t" and self.soundtrack.loaded:
            self.soundtrack.muted = not self.soundtrack.muted
            if self.soundtrack.muted:
                state.channels.theme = None
            elif self.segment.soundtrack.chunks:
                state.channels.theme = start_theme(self.engine, self.file, self.segment.soundtrack)
