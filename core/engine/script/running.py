"""Running the statements of one handler."""

from enum import IntEnum

from core.engine.errors import Fault, ScriptError
from core.engine.outputs import Stop
from core.engine.script.chains import Frame
from core.engine.waiting import Run, Soon, finished
from core.formats.errors import FileError

FAILURES = (ScriptError, FileError, RecursionError)


class Outcome(IntEnum):
    """How a handler stopped. Negative, so that a statement can give one's value in place of a position."""

    ENDED = -1
    EXITED = -2
    PASSED = -3
    RETURNED = -4
    FAILED = -5


def proceed(frame: Frame, position: int) -> Soon[int]:
    """Gives the value of an `Outcome`, or else the run of a statement, which gives where to go on from."""
    engine, script = frame.engine, frame.handler.script
    clock, quiet = engine.state.clock, script.quiet
    try:
        while True:
            count, attention = clock.statements + 1, engine.attention
            try:
                while (run := quiet[position]) is not None and count < attention:
                    position = run(frame)
                    count += 1
            except FAILURES:
                frame.position, clock.statements = position, count
                raise
            if position < 0:
                clock.statements = count - 1
                return position
            frame.position, clock.statements = position, count
            if count >= attention:
                return _attend(frame)
            following: Soon[int] = (script.statements[position] or script.prepare(position))(frame)
            if type(following) is not int:
                return following
            position = following
    except FAILURES as error:
        return _raising(error)


def _raising(error: Exception) -> Run[int]:
    """Reporting an error may wait for a debugger, so it is left to whoever can wait."""
    yield from ()
    raise error


def _attend(frame: Frame) -> Run[int]:
    """The slow way through a statement: the tick is used up, Esc is held, or a debugger is tracing."""
    engine, script = frame.engine, frame.handler.script
    yield from engine.give_way()
    if engine.aborting and frame.position != frame.handler.body:
        raise ScriptError(Fault.STOPPED_FROM_KEYBOARD, "the script was stopped with Esc")
    if engine.tracing and engine.hooks and engine.hooks.statement(frame):
        yield Stop.BREAK
    following: Soon[int] = (script.statements[frame.position] or script.prepare(frame.position))(frame)
    return (yield from finished(following))
