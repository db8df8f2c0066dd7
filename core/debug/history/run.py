"""A session on a timeline: it replays the inputs that are recorded there, and records new ones."""

from collections.abc import Sequence
from time import perf_counter

from core.debug.history.checkpoints import Checkpoint
from core.debug.history.timeline import Timeline
from core.debug.log.scribe import Scribe
from core.debug.moments import Moment
from core.debug.tap import NEVER, Tap
from core.engine.inputs import Answer, Input
from core.engine.library import Library
from core.engine.outputs import Output
from core.engine.session import Session
from core.engine.snapshot import Snapshot

# Checkpoints are spaced by the real time that a replay would take, so they cost a fixed share of play.
_WORK_BETWEEN_CHECKPOINTS = 0.05
_CALLS_BETWEEN_CHORES = 16


class Run:
    def __init__(
        self, timeline: Timeline, start: Checkpoint | None = None, library: Library | None = None
    ) -> None:
        """`library` is another run's, whose open files and decoded things this one may share."""
        self.timeline = timeline
        self.session = Session(
            timeline.game,
            timeline.seed,
            snapshot=start.snapshot if start else None,
            cache=library.cache if library else None,
        )
        engine = self.session.engine
        is_settled = library and not (library.former or engine.library.former)
        if library and is_settled and library.game.revision == engine.state.revision:
            engine.use(library)
        self.inputs_applied = start.inputs if start else 0
        self.scribe = Scribe(engine, timeline.log, start.events if start else 0)
        engine.hooks = self.tap = Tap(engine, self.scribe, self._record)
        self.seconds = 0.0
        """The real time that the last call of `advance` took."""
        self._work = 0.0
        self._calls_to_chores = 0
        self._replaying = self._mid_tick = False

    @property
    def moment(self) -> Moment:
        """A waiting dialog counts as the statement after it, and the game's end as the tick after it."""
        session = self.session
        clock = session.engine.state.clock
        if not session.mid_tick:
            return Moment(clock.tick)
        if session.ended:
            return Moment(clock.tick + 1)
        return Moment(clock.tick, clock.statements + (session.request is not None))

    @property
    def in_past(self) -> bool:
        return self.inputs_applied < self.timeline.inputs.count or self.moment < self.timeline.end

    @property
    def stuck(self) -> bool:
        """Whether the game has ended, or waits at a dialog whose answer is not on record."""
        if self.session.request is None:
            return self.session.ended
        inputs = self.timeline.inputs
        return self.inputs_applied == inputs.count or not isinstance(inputs[self.inputs_applied][1], Answer)

    def advance(self, live: Sequence[Input] = (), halt: int = NEVER) -> Output:
        """As the session's. It also breaks, with no reason, at `halt` and wherever an input is due."""
        session, timeline = self.session, self.timeline
        self._mid_tick = session.mid_tick
        self._replaying = self.inputs_applied < timeline.inputs.count
        if self._replaying:
            live, next_stop = self._recorded()
            halt = min(halt, next_stop)
        if halt < NEVER or self.tap.halt < NEVER:
            self.tap.halt_at(halt)
        started = perf_counter()
        output = session.advance(live)
        self.seconds = perf_counter() - started
        self._work += self.seconds
        if output.notices:
            self.scribe.note_rest(output.notices)
        self._calls_to_chores -= 1
        if self._calls_to_chores <= 0:
            self._do_chores()
        return output

    def retire(self) -> None:
        """A dropped session still runs its `finally` blocks, and so its hooks, whenever it is collected."""
        self.scribe.log = None
        self.tap.sentry = self.tap.goal = self.tap.profiler = None

    def _do_chores(self) -> None:
        session, timeline = self.session, self.timeline
        self._calls_to_chores = _CALLS_BETWEEN_CHORES
        self.scribe.limit_length()
        if self._work > _WORK_BETWEEN_CHECKPOINTS:
            session.on_snapshot = self._keep
        if session.tick >= timeline.thumbnails.due:
            timeline.thumbnails.take(session.tick, session.state.screen)
        if timeline.journal and timeline.end.tick >= timeline.journal.due:
            timeline.journal.note_end(timeline.end)

    def _recorded(self) -> tuple[list[Input], int]:
        """The inputs that are due now, and the statement at which the next must be given."""
        session, inputs = self.session, self.timeline.inputs
        now = Moment(*session.moment) if session.mid_tick else Moment(session.tick)
        due: list[Input] = []
        while self.inputs_applied < inputs.count:
            moment, given = inputs[self.inputs_applied]
            if isinstance(given, Answer) and moment.tick >= now.tick:
                if session.request and not due:
                    self.inputs_applied += 1
                    due.append(given)
                    continue
                break
            if moment > now or (moment == now and session.request):
                return due, moment.statement if moment.statement and moment.tick == now.tick else NEVER
            # An input whose moment has gone by belongs to a run that went another way.
            self.inputs_applied += 1
            if moment == now:
                due.append(given)
        return due, NEVER

    def _record(self, given: Input) -> None:
        if not self._replaying:
            tick, statements = self.session.moment
            self.timeline.add(Moment(tick, statements if self._mid_tick else 0), given)
            self.inputs_applied += 1

    def _keep(self, snapshot: Snapshot) -> None:
        self.session.on_snapshot, self._work = None, 0.0
        # A notice that the log has yet to number would be missing from a replay that starts here.
        if not self.scribe.is_behind:
            moment = Moment(snapshot.tick, snapshot.statements)
            self.timeline.checkpoints.add(
                Checkpoint(moment, snapshot, self.inputs_applied, self.scribe.number)
            )
