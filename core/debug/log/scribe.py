"""Writes what one session does into the log."""

from typing import Any

from core.debug.log.changes import Changes
from core.debug.log.events import EventLog
from core.debug.log.trail import Kind, Note, StoredEvent, change_note
from core.debug.values import literal
from core.engine.describe import describe_failure
from core.engine.engine import Engine
from core.engine.outputs import ConsoleReply, Failure, Message, Notice, Remark
from core.engine.script.calls import EVENT_NAMES
from core.engine.script.chains import Chain, Frame
from core.engine.script.running import Outcome

_LONGEST_EVENT = 100_000
_NOTABLE_EVENTS = EVENT_NAMES - {b"idle"}


class Scribe:
    """Of `idle` and loops it notes only the links, messages and errors, and the events that they cause."""

    def __init__(self, engine: Engine, log: EventLog, number: int) -> None:
        self.log: EventLog | None = log
        self.number = number
        """Of the event that is running, or else of the next."""
        self.events_sent = 0
        """Counts the engine's notable events, nested ones included."""
        self.event_running = 0
        """That count for the innermost of them; 0 while idling."""
        self._engine = engine
        self._code_page = engine.library.game.code_page
        self._clock = engine.state.clock
        self._changes = Changes(engine.state)
        self._trail: list[Any] = []
        self._kept: tuple[Any, ...] | None = None
        self._sends: list[int] = []
        self._in_detail = self._notable = False
        self._tick = self._statement = self._noted = 0

    @property
    def is_behind(self) -> bool:
        return len(self._engine.notices) > self._noted

    def running(self) -> tuple[int, StoredEvent] | None:
        event = StoredEvent(self._tick, self._statement, self._kept or tuple(self._trail))
        return (self.number, event) if self._sends else None

    def send_started(self, chain: Chain, name: bytes, from_script: bool) -> None:
        engine = self._engine
        if engine.following or engine.notices:
            self._catch_up(world=True)
        if not self._sends:
            self._clock = clock = engine.state.clock
            self._tick, self._statement = clock.tick, clock.statements
            self._in_detail = self.log is not None and self.log.idle_in_detail
        self._sends.append(self.event_running)
        self._trail += (chain, name)
        if from_script:
            return
        notable = name in _NOTABLE_EVENTS or not chain
        self.event_running = 0
        if notable:
            self.events_sent += 1
            self.event_running, self._notable = self.events_sent, True
        if notable or self._in_detail or engine.following:
            self._follow(notable or self._in_detail)

    def send_ended(self) -> None:
        if self._engine.following or self._engine.notices:
            self._catch_up(world=True)
        self._trail.append(None)
        self.event_running = self._sends.pop()
        if self._sends:
            self._follow(self._in_detail or self.event_running > 0)
        else:
            self._engine.following = False
            self._store()

    def link_entered(self, frame: Frame) -> None:
        clock, following = self._clock, self._engine.following
        if following or self._engine.notices:
            self._catch_up()
        since = clock.statements - self._statement, clock.tick - self._tick
        self._trail += (frame.handler.name, frame.index, *since)
        if following and frame.locals:
            arguments = [literal(value, self._code_page) for value in frame.locals.values()]
            self._trail.append(Note(Kind.CALL, ", ".join(arguments)))

    def link_left(self, frame: Frame, outcome: int) -> None:
        if self._engine.following or self._engine.notices:
            self._catch_up()
            if outcome == Outcome.RETURNED:
                self._trail.append(Note(Kind.LINK, literal(frame.result, self._code_page)))
        self._trail.append(outcome)

    def note_rest(self, notices: list[Notice]) -> None:
        """Takes the notices that the session's `advance` gave, if there were any."""
        self._note(notices)
        self._noted = 0

    def limit_length(self) -> None:
        if len(self._trail) > _LONGEST_EVENT:
            self._kept = self._kept or (*self._trail, Note(Kind.NOTE, "The rest is too long to keep."))
            self._trail.clear()

    def _follow(self, following: bool) -> None:
        if following and not self._engine.following:
            # What happened while idling is not the work of what comes next.
            self._changes.of_globals(self._engine.state)
            self._changes.of_world(self._engine.state)
        self._engine.following = following

    def _catch_up(self, world: bool = False) -> None:
        if self._engine.following:
            differences = self._changes.of_globals(self._engine.state)
            if world:
                differences += self._changes.of_world(self._engine.state)
            if differences:
                self._trail += [change_note(each, self._code_page) for each in differences]
        if self._engine.notices:
            self._note(self._engine.notices)

    def _note(self, notices: list[Notice]) -> None:
        for note in filter(None, map(self._note_of, notices[self._noted :])):
            self._trail.append(note)
            self._notable = True
            if not self._sends:
                self._tick, self._statement = self._clock.tick, self._clock.statements - 1
                self._store()
        self._noted = len(notices)

    def _note_of(self, notice: Notice) -> Note | None:
        match notice:
            case Message():
                return Note(Kind.MESSAGE, self._code_page.decode(notice.text))
            case Failure():
                bare = Failure(notice.number, notice.cause, None)
                return Note(Kind.ERROR, describe_failure(bare, self._code_page), notice.place)
            case ConsoleReply() if notice.error:
                return Note(Kind.ERROR, notice.error)
            case Remark() if self._sends:
                # Outside an event it would take a number, which a replay without the remark would not.
                return Note(Kind.NOTE, notice.text)
        return None

    def _store(self) -> None:
        if self.log and self.number == self.log.end:
            self.log.add(self._tick, self._statement, self._kept or self._trail, self._notable)
        self.number += 1
        self._trail.clear()
        self._kept, self._notable = None, False
