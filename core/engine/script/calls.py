"""Offering a call to a chain, and running the handler that takes it."""

from __future__ import annotations

from dataclasses import dataclass
from types import GeneratorType
from typing import TYPE_CHECKING, Any, NamedTuple

from core.engine.errors import Fault, ScriptError, quoted
from core.engine.script.chains import Chain, Frame, key_of
from core.engine.script.program import Step
from core.engine.script.running import FAILURES, Outcome, proceed
from core.engine.script.values import Value
from core.engine.waiting import Run, Soon

if TYPE_CHECKING:
    from core.engine.engine import Engine

DEEPEST_CALL = 100

EVENT_NAMES = frozenset(
    b"""boot idle keydown keyrepeat mousedown menustate menuselect openset closeset openscene closescene
    openstage closestage openflat closeflat openshop closeshop openprop closeprop opencast closecast
    openactor closeactor endwalk endturn openpuppet closepuppet""".split()
)
"""The names that nobody need answer."""


# Looking a member up in its enum costs as much as a statement.
_ENDED, _PASSED, _RETURNED = Outcome.ENDED.value, Outcome.PASSED.value, Outcome.RETURNED.value


@dataclass(slots=True, eq=False)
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


def send(engine: Engine, chain: Chain, name: bytes, *values: Value) -> Run[None]:
    """Sends one of the engine's own events."""
    arguments = tuple(lambda frame, value=value: value for value in values)
    yield from send_message(engine, chain, Message(name, key_of(name), arguments, True, False), None)


def send_message(engine: Engine, chain: Chain, message: Message, caller: Frame | None) -> Run[Value]:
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
    engine: Engine,
    chain: Chain,
    first: int,
    message: Message,
    caller: Frame | None,
    passing: _Passing | None = None,
) -> Run[Value]:
    """Its run offers the message to the later links if need be."""
    if frame := _frame_for(engine, chain, first, message):
        return _run(frame, message, caller, passing)
    return _unanswered(chain, message, passing or _Passing(first))


def direct_call(message: Message) -> Step:
    """For a script's call whose arguments do not wait. It becomes a run only if it has to.

    Making a frame is a fifth of a call, so one that only this call has seen is kept for the next time.
    """
    arguments = message.arguments

    def call(caller: Frame) -> Soon[Value]:
        engine = caller.engine
        frames, spares = engine.frames, engine.spare_frames
        frame = spares.pop(message, None)
        if frame is not None and frame.chain == caller.chain and frame.offered_at == caller.index:
            frame.locals = {}
            frame.ifs = frame.switches = 0
            frame.fors = frame.whiles = ()
        else:
            frame = _frame_for(engine, caller.chain, caller.index, message)
            if frame is None or not _fits(frame, message):
                return offer(engine, caller.chain, caller.index, message, caller)
        handler = frame.handler
        if (
            engine.following
            or (engine.watching_handlers and id(handler) not in engine.unwatched)
            or len(frames) >= DEEPEST_CALL
        ):
            return offer(engine, caller.chain, caller.index, message, caller)
        at = 0
        for name in handler.parameters:
            frame.locals[name] = arguments[at](caller)
            at += 1  # noqa: SIM113 (enumerate is slower)
        frames.append(frame)
        stopped = proceed(frame, handler.body)
        if stopped != _RETURNED and (type(stopped) is not int or _passes_on(frame, message, stopped)):
            return _run(frame, message, caller, None, stopped)
        spares[message] = frames.pop()
        return frame.result

    return call


def _frame_for(engine: Engine, chain: Chain, first: int, message: Message) -> Frame | None:
    """For the handler of the first link, from `first` on, that has one."""
    index = first
    while index < len(chain):
        script = engine.library.script(chain[index])
        if message.key in script.handlers:
            return Frame(engine, chain, first, index, script.handlers[message.key], message.wants_value)
        if script.nameless_code:
            raise ScriptError(Fault.WRONG_TYPE, f"a 'code' in {quoted(chain[index].me)} has no name")
        index += 1
    return None


def _unanswered(chain: Chain, message: Message, passing: _Passing) -> Run[Value]:
    yield from ()
    if message.key in EVENT_NAMES:
        return 0
    owners = ", ".join(quoted(link.me) for link in chain[passing.first :])
    raise passing.error or ScriptError(
        Fault.NO_SUCH_HANDLER, f"no handler {quoted(message.name)} answers in {owners}"
    )


def _run(
    frame: Frame, message: Message, caller: Any, passing: _Passing | None, progress: Any = None
) -> Run[Value]:
    """All of a call is in this one generator, since each one more would cost as much as a statement.

    For a call that has begun, `progress` is what `proceed` gave.
    """
    engine, handler = frame.engine, frame.handler
    hooks, followed, outcome = engine.hooks, False, 0
    try:
        if progress is None:
            for at, name in enumerate(handler.parameters[: len(message.arguments)]):
                value = message.arguments[at](caller)
                frame.locals[name] = (yield from value) if type(value) is GeneratorType else value
            if not _fits(frame, message):
                raise _mismatch(frame, message)
            if len(engine.frames) >= DEEPEST_CALL:
                cause = f"handlers are nested more than {DEEPEST_CALL} deep"
                raise ScriptError(Fault.TOO_MUCH_RECURSION, cause)
            engine.frames.append(frame)
            if hooks:
                if followed := caller is None or engine.following:
                    hooks.link_entered(frame)
                if engine.watching_handlers and id(handler) not in engine.unwatched:
                    hooks.handler_entered(frame)
            progress = proceed(frame, handler.body)
        try:
            while type(progress) is GeneratorType:
                progress = proceed(frame, (yield from progress))
            outcome = progress
        except FAILURES as error:
            outcome = Outcome.FAILED
            raise (yield from engine.report(error)) from None
        finally:
            if hooks and outcome:
                if engine.tracing or engine.watching_commands:
                    hooks.handler_left(frame)
                if followed:
                    hooks.link_left(frame, outcome)
            engine.frames.pop()
    except ScriptError as error:
        # To the original's chains, a missing handler further in looks just like `passcode`.
        if error.fault is not Fault.NO_SUCH_HANDLER:
            raise
        passing = _Passing(passing.first if passing else frame.offered_at, (yield from engine.report(error)))
    else:
        if not _passes_on(frame, message, outcome):
            return frame.result
    passing = passing or _Passing(frame.offered_at)
    return (yield from offer(engine, frame.chain, frame.index + 1, message, caller, passing))


def _passes_on(frame: Frame, message: Message, outcome: int) -> bool:
    if outcome != _ENDED or message.key != b"keydown":
        return outcome == _PASSED
    # The boot script's router has already sent the key down the scene's chain.
    return frame.engine.state.comfort.keydown_falls_through and frame.link != frame.engine.boot_link


def _fits(frame: Frame, message: Message) -> bool:
    handler = frame.handler
    return message.tidy and not handler.flaw and len(message.arguments) == len(handler.parameters)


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
