"""Makes one move from a known position and lets the game settle."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from core.analysis.explore.facts import INSIDE, Facts, Subject, facts_of
from core.analysis.explore.moves import LOAD, Move, aim, moves_now
from core.analysis.explore.shelf import Shelf, Shelved
from core.analysis.explore.tracer import Statement, Tracer
from core.engine import inputs, outputs
from core.engine.cache import Cache
from core.engine.errors import ScriptError
from core.engine.script.console import look
from core.engine.session import Session
from core.engine.snapshot import Snapshot
from core.formats.errors import FileError, Origin
from core.formats.source import read_file
from core.game.game import Game

_SETTLED_TICKS = 14
_STUCK_TICKS = 120 * outputs.TICKS_PER_SECOND
_STUCK_STATEMENTS = 500_000
_LONGEST_FILM = 20 * 60 * outputs.TICKS_PER_SECOND


class Beat(NamedTuple):
    """Something given to the game at a tick, and the step of a walk that gives it."""

    tick: int
    given: inputs.Input
    step: str = ""


class Standing(Enum):
    WAITING = auto()
    STUCK = auto()
    """A script has kept control for a long time, with nothing to watch or hear."""
    ENDED = auto()


@dataclass(slots=True)
class Position:
    """Reached again by running on from `snapshot`, or from the start, with the beats since."""

    parent: "Position | None"
    move: Move
    beats: list[Beat] = field(default_factory=list)
    snapshot: Snapshot | Shelved | None = None
    tick: int = 0
    loaded: bool = False
    loaded_at: int | None = None
    """The tick after the one in which this move's load was served."""
    standing: Standing = Standing.WAITING
    facts: Facts = field(default_factory=dict)
    moves: list[Move] = field(default_factory=list)
    statements: set[Statement] = field(default_factory=set)
    failures: list[outputs.Failure] = field(default_factory=list)
    last_message: bytes = b""
    """Since the game was last idle."""
    running: outputs.ScriptPlace | None = None
    goal_met: bool = False

    def lineage(self) -> list["Position"]:
        """From the start to here."""
        positions, position = [], self
        while position.parent:
            positions.append(position)
            position = position.parent
        return [position, *positions[::-1]]


class Pilot:
    def __init__(self, game: Game, seed: int, *, save: Path | None = None, goal: str | None = None) -> None:
        self.game = game
        self.tracer = Tracer()
        self.restless: set[Subject] = set()
        """Facts that have been seen to change by themselves while the game waited."""
        self._seed = seed
        self._goal = goal
        self._save = inputs.LoadSave(str(save.resolve()), read_file(save)) if save else None
        self._cache = Cache()
        self._shelf = Shelf()
        self._at: Position | None = None
        self.session = self._new_session(None)

    def play(self, start: Position | None, move: Move) -> Position | None:
        """None if the move cannot be made there. With no start, the game boots."""
        self._go_to(start)
        beats = self._beats(move)
        if beats is None:
            return None
        reached = Position(start, move, beats, loaded=self._save is None or move == LOAD)
        if start:
            reached.loaded |= start.loaded
            reached.last_message = start.last_message if INSIDE in start.facts else b""
        self.tracer.statements = reached.statements
        self._at = None
        self._settle(reached)
        session = self.session
        reached.tick, reached.snapshot = session.tick, self._snapshot
        if reached.standing is not Standing.ENDED:
            reached.facts = facts_of(session.engine)
            reached.moves = [LOAD] if session.idle and not reached.loaded else moves_now(session.engine)
            reached.running = session.engine.frames[-1].place if session.engine.frames else None
        self._at = reached
        return reached

    def shelve(self, position: Position) -> None:
        """For one that will be kept long: it takes less memory, and a little longer to go back to."""
        if isinstance(position.snapshot, Snapshot):
            position.snapshot = self._shelf.put(position.snapshot)

    def _new_session(self, snapshot: Snapshot | None) -> Session:
        session = Session(self.game, self._seed, hooks=self.tracer, snapshot=snapshot, cache=self._cache)
        if snapshot is None:
            session.state.comfort = inputs.Comfort(
                keydown_falls_through=self.game.settings.keydown_falls_through
            )
        self._snapshot = snapshot
        session.on_snapshot = lambda taken: setattr(self, "_snapshot", taken)
        return session

    def _go_to(self, position: Position | None) -> None:
        if position is None or position is not self._at:
            kept = position.snapshot if position else None
            snapshot = kept.snapshot() if isinstance(kept, Shelved) else kept
            self.session = session = self._new_session(snapshot)
            beats: list[Beat] = []
            earlier = position
            while earlier and earlier.tick > session.tick:
                beats[:0] = earlier.beats
                earlier = earlier.parent
            # The snapshot's own tick has latched its keys, and may have had some of its answers.
            beats = [beat for beat in beats if beat.tick > session.tick or not snapshot or _is_answer(beat)]
            while position and session.tick < position.tick:
                self._tick(beats, None)
        self._at = position
        self.session.engine.trace(True)

    def _beats(self, move: Move) -> list[Beat] | None:
        now = self.session.tick
        if move.kind == "wait":
            return []
        if move.kind == "load":
            return [Beat(now, self._save, f"load {self._save.name}")] if self._save else None
        if move.kind == "key":
            step = f"key {'space' if move.name == b' ' else move.name.decode()}"
            return [Beat(now, inputs.KeyDown(move.name), step), Beat(now, inputs.KeyUp(move.name))]
        point = aim(self.session.engine, move)
        if point is None:
            return None
        name = "".join(filter(str.isprintable, self.game.code_page.decode(move.name)))
        step = f"click {point[0]} {point[1]}  # {move.kind} {name}".rstrip()
        pressed = [Beat(now, inputs.PointerMove(*point), step), Beat(now, inputs.ButtonDown())]
        return [*pressed, Beat(now + 1, inputs.ButtonUp())]

    def _settle(self, reached: Position) -> None:
        session = self.session
        state, (started, statements) = session.state, session.moment
        settled, quiet_since, early = 0, started, {}
        while settled < _SETTLED_TICKS or session.tick < started + reached.move.number * (
            reached.move.kind == "wait"
        ):
            self._tick(reached.beats, reached)
            if reached.move == LOAD and reached.loaded_at is None and not state.errands:
                reached.loaded_at = session.tick
            reached.goal_met = reached.loaded and not state.errands and self._goal_holds()
            if session.ended or session.state is not state:
                reached.standing = Standing.ENDED
            if reached.goal_met or reached.standing is Standing.ENDED:
                return
            settled = settled + 1 if self._waits_for_player() else 0
            if settled == _SETTLED_TICKS // 2 and session.idle and not reached.move.number:
                early = facts_of(session.engine)
            busy_for_a_reason = state.movie_regions is not None or (state.puppet and state.channels.voice)
            if settled or (busy_for_a_reason and session.tick - started < _LONGEST_FILM):
                quiet_since, statements = session.moment
            elif (
                session.tick - quiet_since > _STUCK_TICKS
                or session.moment[1] - statements > _STUCK_STATEMENTS
            ):
                reached.standing = Standing.STUCK
                return
        late = facts_of(session.engine) if early else {}
        self.restless.update(each for each in early if each[0] == "global" and late.get(each) != early[each])

    def _waits_for_player(self) -> bool:
        state = self.session.state
        if state.devices.queue or state.errands:
            return False
        if state.movie_regions is not None:
            return bool(state.movie_regions)
        if state.puppet:
            return state.puppet.awaiting_answer or state.clock.tick - state.clock.pass_started <= 60
        return self.session.idle and not (state.set and state.set.move)

    def _goal_holds(self) -> bool:
        try:
            return self._goal is not None and look(self.session.engine, self._goal) is True
        except ScriptError:
            return False

    def _tick(self, beats: list[Beat], reached: Position | None) -> None:
        """With `reached`, this is a first playing, whose answers and outcomes are noted there."""
        session, now = self.session, self.session.tick
        given = [beat.given for beat in beats if beat.tick == now and not _is_answer(beat)]
        answers = [beat.given for beat in beats if beat.tick == now and _is_answer(beat)]
        while True:
            output = session.advance(given)
            if reached:
                _note(output, reached)
            if output.request is None:
                return
            given = [inputs.Answer()]
            if isinstance(output.request, outputs.QuestionDialog):
                if reached:
                    yes = reached.move.says_yes
                    beats.append(Beat(now, inputs.Answer(yes), f"answer {'yes' if yes else 'no'}"))
                given = [beats[-1].given if reached else answers[0]]


def asked_a_question(position: Position) -> bool:
    return any(map(_is_answer, position.beats))


def _is_answer(beat: Beat) -> bool:
    return isinstance(beat.given, inputs.Answer)


def _note(output: outputs.Output, reached: Position) -> None:
    for notice in output.notices:
        if isinstance(notice, outputs.Failure) and notice not in reached.failures:
            reached.failures.append(notice)
        elif isinstance(notice, outputs.Message):
            reached.last_message = notice.text
        elif isinstance(notice, outputs.SaveRefused):
            raise FileError(Origin("the saved game"), notice.cause)
