"""A running game. The host knows one call: `advance`."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from core.engine import inputs
from core.engine.cache import Cache
from core.engine.commands.table import LANGUAGE
from core.engine.engine import STATEMENTS_PER_TICK, Engine
from core.engine.hooks import Hooks
from core.engine.main_loop import main_loop
from core.engine.outputs import TICKS_PER_SECOND, Output, Request, Stop
from core.engine.revisions import library_for
from core.engine.script.console import run_console_line
from core.engine.snapshot import Snapshot, take_snapshot
from core.engine.sound.channels import release_finished
from core.engine.sound.mixer import mix_tick
from core.engine.state.random import Generator
from core.engine.state.screen import Screen
from core.engine.state.session import PATH_SLOTS, State
from core.engine.waiting import Pause, Run
from core.formats.boot.reader import BootFile
from core.formats.codecs.limits import check_stored_size
from core.game.game import Game

# A hundred nested handlers, each inside a frame inside a command, are that many Python generators deep.
_PYTHON_DEPTH = 4000
_AMBIENT_SEED_OFFSET = 0x5EED
# Python is slow to look a member up in its enum, and most ticks do little else.
_TICK, _BREAK = Stop.TICK, Stop.BREAK


@dataclass(slots=True)
class _Task:
    run: Run[None]
    pause: Pause = 0


@dataclass(frozen=True)
class Solo:
    """Something to play in place of the game, on a screen of (width, height). It needs no boot file."""

    run: Callable[[Engine], Run[None]]
    screen: tuple[int, int] = (4, 4)


class Session:
    """The same game, seed and inputs always give the same run.

    With `snapshot`, it goes on from that copy instead, in the middle of the tick in which it was taken.
    """

    def __init__(
        self,
        game: Game,
        seed: int = 1,
        *,
        hooks: Hooks | None = None,
        snapshot: Snapshot | None = None,
        cache: Cache | None = None,
        solo: Solo | None = None,
    ) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_DEPTH))
        state = snapshot.state() if snapshot else _new_state(game, seed, solo)
        self.engine = Engine(state, library_for(state, game, cache or Cache(), LANGUAGE), hooks)
        self.engine.rearm()
        self.mixing = False
        self.on_snapshot: Callable[[Snapshot], None] | None = None
        """Is given a copy of the state between passes, at most once a second."""
        self.mid_tick = snapshot is not None
        """Whether this tick's inputs have been latched, so that new ones must wait for the next."""
        self.at_break = False
        """Whether a console line or a switch of revision would be applied at once."""
        self._last_snapshot = snapshot
        self._unlatched: list[inputs.Input] = []
        # Console lines run on top of the main loop, which stays suspended beneath them.
        main = self.engine.attempt(solo.run(self.engine)) if solo else None
        self._tasks = [_Task(main or main_loop(self.engine, self._between_passes))]

    @property
    def state(self) -> State:
        return self.engine.state

    @property
    def tick(self) -> int:
        return self.engine.state.clock.tick

    @property
    def moment(self) -> tuple[int, int]:
        return self.tick, self.engine.state.clock.statements

    @property
    def ended(self) -> bool:
        return not self._tasks

    @property
    def request(self) -> Request | None:
        """The dialog that is waiting for an `Answer`."""
        pause = self._tasks[-1].pause if self._tasks else 0
        return None if isinstance(pause, (int, Stop)) else pause

    @property
    def dormant_ticks(self) -> int:
        """How many ticks will pass before the game next acts. Sound goes on meanwhile; the screen stays."""
        pause = self._tasks[-1].pause if self._tasks else 0
        return max(0, pause - self.tick) if isinstance(pause, int) else 0

    @property
    def idle(self) -> bool:
        """Whether the main loop is turning, with no long handler, movie or conversation in the way."""
        state = self.state
        turning = state.clock.tick - state.clock.pass_started <= state.clock.frame_rate + 1
        return (
            state.booted
            and turning
            and not self.ended
            and state.puppet is None
            and state.movie_regions is None
        )

    def advance(self, given: Iterable[inputs.Input] = ()) -> Output:
        """Runs to the end of the tick, or until a request, a break, or the end of a console line."""
        if not self._tasks:
            return Output(Stop.ENDED)
        self._accept(given)
        engine, stop, request, sound = self.engine, self._run(), None, None
        self.at_break = stop is _BREAK
        if stop is _TICK:
            sound = mix_tick(engine) if self.mixing else None
            engine.state.clock.tick += 1
            release_finished(engine.state)
            self.mid_tick = False
        else:
            request = self.request
        notices, engine.notices = engine.notices, []
        return Output(stop, notices, request, sound)

    def _accept(self, given: Iterable[inputs.Input]) -> None:
        task = self._tasks[-1]
        for each in given:
            if isinstance(each, inputs.Answer):
                if self.request:
                    self._apply(each)
            elif self.at_break and isinstance(each, inputs.ConsoleLine | inputs.SwitchRevision):
                self._apply(each)
            else:
                self._unlatched.append(each)
        if task.pause is _BREAK and task is self._tasks[-1]:
            task.pause = 0
        if not self.mid_tick:
            self.mid_tick = True
            clock = self.engine.state.clock
            clock.allowance = clock.statements + STATEMENTS_PER_TICK
            latched, self._unlatched = self._unlatched, []
            for each in latched:
                self._apply(each)
        self.engine.rearm()

    def _apply(self, given: inputs.Input) -> None:
        engine, state = self.engine, self.state
        if engine.hooks:
            engine.hooks.input_applied(given)
        match given:
            case inputs.Answer():
                engine.answer, self._tasks[-1].pause = given.value, 0
            case inputs.ConsoleLine():
                self._tasks.append(_Task(run_console_line(engine, given)))
            case inputs.SwitchRevision():
                library = engine.library
                state.revision = given.number
                engine.use(library_for(state, library.game, library.cache, library.language))
            case inputs.Comfort():
                state.comfort = given
            case inputs.CloseWindow():
                state.quitting = True
            case inputs.TakeSave() | inputs.LoadSave():
                if given not in state.errands:
                    state.errands.append(given)
            case _:
                state.devices.apply(given)

    def _run(self) -> Stop:
        task, tick = self._tasks[-1], self.engine.state.clock.tick
        while isinstance(task.pause, int) and task.pause <= tick:
            try:
                task.pause = next(task.run)
            except StopIteration:
                # A console line leaves the session stopped where it was typed, so that it costs no time.
                self._tasks.pop()
                return Stop.BREAK if self._tasks else Stop.ENDED
        if isinstance(task.pause, int):
            return _TICK
        return Stop.BREAK if task.pause is Stop.BREAK else Stop.REQUEST

    def _between_passes(self) -> None:
        last = self._last_snapshot
        if self.on_snapshot and (last is None or self.tick - last.tick >= TICKS_PER_SECOND):
            self._last_snapshot = take_snapshot(self.state, last)
            self.on_snapshot(self._last_snapshot)


def _game_screen(game: Game) -> Screen:
    header = BootFile(game.containers(game.boot_key)).header
    check_stored_size(header.screen_width, header.screen_height, 1, header.origin)
    return Screen.blank(header.screen_width, header.screen_height, (header.set_width, header.set_height))


def _new_state(game: Game, seed: int, solo: Solo | None) -> State:
    screen = Screen.blank(*solo.screen, solo.screen) if solo else _game_screen(game)
    generators = Generator.seeded(seed), Generator.seeded(seed + _AMBIENT_SEED_OFFSET)
    return State(game.revision, game.revision, screen, [game.home_path] * PATH_SLOTS, *generators)
