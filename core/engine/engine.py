"""What every part of the engine is handed: the state, the files, the running handlers, the way out."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from core.engine.errors import Fault, ScriptError
from core.engine.hooks import Hooks
from core.engine.library import Library
from core.engine.outputs import Failure, Notice, Remark, Request, Stop
from core.engine.script.chains import Frame, Link
from core.engine.script.declaration import Command
from core.engine.state.session import State
from core.engine.waiting import Run
from core.formats.boot.layout import BOOT_SCRIPT, POST_SCRIPT, SCRIPT_NAMES, SERVER_SCRIPT
from core.formats.errors import FileError

T = TypeVar("T")

STATEMENTS_PER_TICK = 10_000
_POLL_COST = 100
_MOST_REMARKS = 1000


class Engine:
    def __init__(self, state: State, library: Library, hooks: Hooks | None) -> None:
        self.state = state
        self.library = library
        self.hooks = hooks
        self.boot_link, self.post_link, self.server_link = (
            Link(library.game.boot_key, number, SCRIPT_NAMES[number])
            for number in (BOOT_SCRIPT, POST_SCRIPT, SERVER_SCRIPT)
        )
        self.frames: list[Frame] = []
        self.spare_frames: dict[Hashable, Frame] = {}
        """Finished frames, by the call that may use them again."""
        self.notices: list[Notice] = []
        self.answer: bool | bytes | None = None
        self.error_waiting = False
        """Only the first error of a pass counts."""
        self.tracing = False
        self.following = False
        """Whether the hooks hear of the calls that scripts make, and not only of the engine's own events."""
        self.watching_handlers = False
        self.unwatched: set[int] = set()
        """The ids of handlers that the hooks need not hear of, even so."""
        self.watching_commands = False
        self.attention = 0
        """The statement count from which the interpreter takes its slow path."""
        self._remarked: set[str] = set()

    @property
    def tick(self) -> int:
        return self.state.clock.tick

    @property
    def aborting(self) -> bool:
        return self.state.key_aborts and self.state.devices.escape_held

    def use(self, library: Library) -> None:
        """From now on calls find the handlers of that library."""
        self.library = library
        self.spare_frames.clear()

    def rearm(self) -> None:
        self.attention = 0 if self.tracing or self.aborting else self.state.clock.allowance

    def trace(self, on: bool) -> None:
        self.tracing = on
        self.rearm()

    def charge_poll(self, times: int = 1) -> None:
        self.state.clock.allowance -= _POLL_COST * times
        self.rearm()

    def give_way(self) -> Run[None]:
        """Waits for the next tick if this one's work is used up, so that nothing can spin for ever."""
        clock = self.state.clock
        if clock.statements >= clock.allowance:
            yield clock.tick + 1

    def ask(self, request: Request) -> Run[bool | bytes | None]:
        yield request
        return self.answer

    def remark(self, text: str) -> None:
        """Each remark is made once."""
        if text not in self._remarked and len(self._remarked) < _MOST_REMARKS:
            self._remarked.add(text)
            self.notices.append(Remark(text))

    def report(self, raised: Exception) -> Run[ScriptError]:
        """Logs an error where it is first caught, which is where it arose, and gives it back to be raised."""
        error = _script_error(raised)
        if not error.reported:
            error.reported = True
            error.place = self.frames[-1].place if self.frames else None
            # A stop at the error needs a moment of its own.
            self.state.clock.statements += 1
            if self.error_waiting:
                self.remark(f"ignored, as the original would: {error}")
            else:
                self.notices.append(Failure(error.fault and error.fault.value, error.cause, error.place))
            self.error_waiting = True
            if self.hooks and self.hooks.error(error):
                yield Stop.BREAK
        return error

    def attempt(self, run: Run[None]) -> Run[None]:
        """Runs an event to its end or to its error."""
        try:
            yield from run
        except (ScriptError, FileError) as error:
            yield from self.report(error)

    def watched(self, command: Command, invoke: Callable[[], T]) -> T:
        assert self.hooks
        self.hooks.command_started(command)
        try:
            return invoke()
        finally:
            self.hooks.command_ended(command)

    def watched_run(self, command: Command, run: Run[T]) -> Run[T]:
        assert self.hooks
        self.hooks.command_started(command)
        try:
            return (yield from run)
        finally:
            self.hooks.command_ended(command)


def _script_error(raised: Exception) -> ScriptError:
    if isinstance(raised, ScriptError):
        return raised
    if isinstance(raised, RecursionError):
        return ScriptError(Fault.TOO_MUCH_RECURSION, "calls and brackets are nested too deeply")
    return ScriptError(None, str(raised))
