"""Offering a call to a chain, and running the handler that takes it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from core.engine.errors import Fault, ScriptError, quoted
from core.engine.outputs import Stop
from core.engine.script.chains import Chain, Frame, key_of
from core.engine.script.program import Step
from core.engine.script.values import Value
from core.engine.waiting import Run
from core.formats.errors import FileError

if TYPE_CHECKING:
    from core.engine.engine import Engine

DEEPEST_CALL = 100

EVENT_NAMES = frozenset(
    b"""boot idle keydown keyrepeat mousedown menustate menuselect openset closeset openscene closescene
    openstage closestage openflat closeflat openshop closeshop openprop closeprop opencast closecast
    openactor closeactor endwalk endturn openpuppet closepuppet""".split()
)
"""The names that nobody need answer."""


class Outcome(IntEnum):
    """How a handler stopped. Negative, so that a statement can give one in place of a position."""

    ENDED = -1
    EXITED = -2
    PASSED = -3
    RETURNED = -4
    FAILED = -5


# Looking a member up in its enum costs as much as a statement.
_ENDED, _PASSED = int(Outcome.ENDED), int(Outcome.PASSED)


@dataclass(slots=True)
class Message:
    """A call as written. Its arguments are evaluated afresh, by the caller, for each link that takes it."""

    name: bytes
    key: bytes
    arguments: tuple[Step, ...]
    tidy: bool
    wants_value: bool


class _Passing(NamedTuple):
    """A message on its way down a chain: the link that it was first offered to, and why none has answered."""

    first: int
    error: ScriptError | None = None


def send(engine: "Engine", chain: Chain, name: bytes, *values: Value) -> Run[None]:
    """Sends one of the engine's own events."""
    arguments = tuple((False, lambda frame, value=value: value) for value in values)
    yield from send_message(engine, chain, Message(name, key_of(name), arguments, True, False), None)


def send_message(engine: "Engine", chain: Chain, message: Message, caller: Frame | None) -> Run[Value]:
    """An event or a `sendto`."""
    hooks = engine.hooks if caller is None or engine.following else None
    if hooks:
        hooks.send_started(chain, message.name, caller is not None)
    try:
        return (yield from offer(engine, chain, 0, message, caller))
    finally:
        if hooks:
            hooks.send_ended()


def offer(
    engine: "Engine",
    chain: Chain,
    first: int,
    message: Message,
    caller: Frame | None,
    passing: _Passing | None = None,
) -> Run[Value]:
    """Finds the link, from `first` on, that has the handler. Its run offers the message on if need be."""
    index = first
    while index < len(chain):
        script = engine.library.script(chain[index])
        if message.key in script.handlers:
            frame = Frame(engine, chain, index, script.handlers[message.key], message.wants_value)
            return _run(frame, message, caller, first, passing)
        if script.nameless_code:
            raise ScriptError(Fault.WRONG_TYPE, f"a 'code' in {quoted(chain[index].me)} has no name")
        index += 1
    return _unanswered(chain, message, passing or _Passing(first))


def _unanswered(chain: Chain, message: Message, passing: _Passing) -> Run[Value]:
    yield from ()
    if message.key in EVENT_NAMES:
        return 0
    owners = ", ".join(quoted(link.me) for link in chain[passing.first :])
    raise passing.error or ScriptError(
        Fault.NO_SUCH_HANDLER, f"no handler {quoted(message.name)} answers in {owners}"
    )


def _run(frame: Frame, message: Message, caller: Any, first: int, passing: _Passing | None) -> Run[Value]:
    """All of a call is in this one generator, since each one more would cost as much as a statement."""
    engine, handler, given = frame.engine, frame.handler, message.arguments
    fits = len(given) == len(handler.parameters)
    try:
        at = 0
        for name in handler.parameters if fits else handler.parameters[: len(given)]:
            waits, run = given[at]
            frame.locals[name] = (yield from run(caller)) if waits else run(caller)
            at += 1  # noqa: SIM113 (enumerate is slower)
        frames, clock, statements = engine.frames, engine.state.clock, handler.script.statements
        if handler.flaw or not message.tidy or not fits:
            raise _mismatch(frame, message)
        if len(frames) >= DEEPEST_CALL:
            raise ScriptError(Fault.TOO_MUCH_RECURSION, f"handlers are nested more than {DEEPEST_CALL} deep")
        frames.append(frame)
        hooks = engine.hooks
        if hooks:
            if followed := caller is None or engine.following:
                hooks.link_entered(frame)
            if engine.watching_handlers and id(handler) not in engine.unwatched:
                hooks.handler_entered(frame)
        position = handler.body
        try:
            while True:
                frame.position = position
                clock.statements = count = clock.statements + 1
                if count >= engine.attention:
                    yield from _attend(frame)
                waits, run = statements[position] or handler.script.prepare(position)
                position = (yield from run(frame)) if waits else run(frame)
                if position < 0:
                    break
        except (ScriptError, FileError, RecursionError) as error:
            position = Outcome.FAILED
            raise (yield from engine.report(error)) from None
        finally:
            if hooks and position < 0:
                if engine.tracing or engine.watching_commands:
                    hooks.handler_left(frame)
                if followed:
                    hooks.link_left(frame, position)
            frames.pop()
    except ScriptError as error:
        # To the original's chains, a missing handler further in looks just like `passcode`.
        if error.fault is not Fault.NO_SUCH_HANDLER:
            raise
        passing = _Passing(passing.first if passing else first, (yield from engine.report(error)))
    else:
        if position != _PASSED and not (position == _ENDED and _falls_through(frame, message)):
            return frame.result
    return (
        yield from offer(engine, frame.chain, frame.index + 1, message, caller, passing or _Passing(first))
    )


def _falls_through(frame: Frame, message: Message) -> bool:
    # The boot script's router has already sent the key down the scene's chain.
    wanted = frame.engine.state.comfort.keydown_falls_through
    return wanted and message.key == b"keydown" and frame.link != frame.engine.boot_link


def _mismatch(frame: Frame, message: Message) -> ScriptError:
    handler = frame.handler
    if handler.flaw:
        return ScriptError(handler.flaw.fault, handler.flaw.cause)
    given, wanted = len(message.arguments), len(handler.parameters)
    called = f"{quoted(handler.name)} in {quoted(frame.link.me)}"
    if given == wanted:
        return ScriptError(Fault.BRACKET_EXPECTED, f"a ')' must follow the arguments for {called}")
    fault = Fault.BRACKET_EXPECTED if given > wanted else Fault.COMMA_EXPECTED if given else Fault.WRONG_TYPE
    return ScriptError(fault, f"{called} takes {wanted} argument{'s' * (wanted != 1)} and is given {given}")


def _attend(frame: Frame) -> Run[None]:
    """The slow path before a statement: the tick is used up, Esc is held, or a debugger is tracing."""
    engine = frame.engine
    yield from engine.give_way()
    if engine.aborting and frame.position != frame.handler.body:
        raise ScriptError(Fault.STOPPED_FROM_KEYBOARD, "the script was stopped with Esc")
    if engine.tracing and engine.hooks and engine.hooks.statement(frame):
        yield Stop.BREAK
