"""Turns expression trees into closures. Only those that hold a call or a waiting command can wait."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from types import GeneratorType
from typing import TYPE_CHECKING, Any, NoReturn

from core.engine.arithmetic import i32
from core.engine.errors import ScriptError
from core.engine.script import calls, operands, syntax
from core.engine.script.chains import Frame, key_of
from core.engine.script.declaration import Command, Parameter
from core.engine.script.program import Prepared
from core.engine.script.values import OPERATORS, PRECEDENCE, Value, wrong_type
from core.engine.waiting import Run, Soon
from core.formats.scripts.keywords import IDS

if TYPE_CHECKING:
    from core.engine.engine import Engine

_MOST_NESTED_TERMS = 4


def prepare_expression(node: syntax.Node) -> Prepared:
    match node:
        case syntax.Literal(value):
            return Prepared(False, lambda frame: value)
        case syntax.Variable(name):
            return Prepared(False, operands.variable(key_of(name)))
        case syntax.Me():
            return Prepared(False, lambda frame: frame.link.me)
        case syntax.Target():
            return Prepared(False, lambda frame: frame.chain[0].me)
        case syntax.Unary(keyword, term):
            return then(prepare_expression(term), _not if keyword == IDS["not"] else _negate)
        case syntax.Operation():
            return _operation(node)
        case syntax.Call():
            message, waits = _message(node)
            if not waits:
                return Prepared(True, calls.direct_call(message))
            return Prepared(
                True, lambda frame: calls.offer(frame.engine, frame.chain, frame.index, message, frame)
            )
        case syntax.Use():
            return _use(node)
        case syntax.Broken(fault, cause, before):

            def fail(frame: Frame, values: list[Value]) -> NoReturn:
                raise ScriptError(fault, cause)

            return then(_all([prepare_expression(each) for each in before]), fail)


def then(first: Prepared, finish: Callable[[Frame, Any], Any]) -> Prepared:
    """Evaluates `first` and hands its value to `finish`, which never waits."""
    run = first.run
    if not first.waits:
        return Prepared(False, lambda frame: finish(frame, run(frame)))

    def waiting(frame: Frame) -> Soon[Any]:
        value = run(frame)
        return later(finish, frame, value) if type(value) is GeneratorType else finish(frame, value)

    return Prepared(True, waiting)


def later(finish: Callable[[Frame, Any], Any], frame: Frame, run: Run[Any]) -> Run[Any]:
    return finish(frame, (yield from run))


def evaluate(prepared: Prepared, frame: Frame) -> Run[Any]:
    value = prepared.run(frame)
    return (yield from value) if type(value) is GeneratorType else value


def _all(parts: Sequence[Prepared]) -> Prepared:
    """The list of the parts' values, left to right."""
    runs = [part.run for part in parts]
    if not any(part.waits for part in parts):

        def plain(frame: Frame) -> list[Any]:
            values = []
            for run in runs:
                values.append(run(frame))
            return values

        return Prepared(False, plain)

    def waiting(frame: Frame) -> Run[list[Any]]:
        values = []
        for run in runs:
            value = run(frame)
            values.append((yield from value) if type(value) is GeneratorType else value)
        return values

    return Prepared(True, waiting)


def _not(frame: Frame, value: Value) -> Value:
    if type(value) is not bool:
        raise wrong_type("what follows 'not'", bool, value)
    return not value


def _negate(frame: Frame, value: Value) -> Value:
    if type(value) is not int:
        raise wrong_type("what follows '-'", int, value)
    return i32(-value)


def _operation(node: syntax.Operation) -> Prepared:
    terms = [prepare_expression(term) for term in node.terms]
    simple = len(terms) <= _MOST_NESTED_TERMS and not any(term.waits for term in terms)
    if simple and (nested := _nested(node.terms, node.operators, terms)):
        return Prepared(False, nested[1])

    # Each step combines the value at one place with the next, which then leaves the list.
    order = sorted(range(len(node.operators)), key=lambda at: PRECEDENCE[node.operators[at]])
    remaining = list(range(len(node.operators)))
    plan = []
    for at in order:
        plan.append((remaining.index(at), OPERATORS[node.operators[at]]))
        remaining.remove(at)

    def combine(frame: Frame, values: list[Value]) -> Value:
        for place, operator in plan:
            values[place] = operator(values[place], values.pop(place + 1))
        return values[0]

    return then(_all(terms), combine)


def _nested(
    nodes: tuple[syntax.Node, ...], signs: tuple[int, ...], terms: list[Prepared]
) -> tuple[syntax.Node, operands.Reading] | None:
    """Closures within closures, unless an operator might then fail before a later term is evaluated."""
    if not signs:
        return nodes[0], terms[0].run
    last = max(range(len(signs)), key=lambda at: (PRECEDENCE[signs[at]], at))
    left = _nested(nodes[: last + 1], signs[:last], terms[: last + 1])
    right = _nested(nodes[last + 1 :], signs[last + 1 :], terms[last + 1 :])
    if not (left and right) or (last > 0 and not isinstance(right[0], syntax.Literal)):
        return None
    reading = operands.binary(signs[last], (left[0], right[0]), left[1], right[1])
    return syntax.Operation(nodes, signs), reading


def _message(node: syntax.Call) -> tuple[calls.Message, bool]:
    """And whether any of its arguments waits."""
    arguments = [prepare_expression(each) for each in node.arguments]
    runs = tuple(each.run for each in arguments)
    message = calls.Message(node.name, key_of(node.name), runs, node.tidy, node.wants_value)
    return message, any(each.waits for each in arguments)


def _use(node: syntax.Use) -> Prepared:
    command = node.command
    needs = command.needs
    arguments = _all(
        [_argument(command, *each) for each in zip(command.parameters, node.arguments, strict=False)]
    )
    gather = arguments.run
    parameters = enumerate(command.parameters[: len(node.arguments)])
    checked = [(at, each, each.kind.type, each.kind.resolve) for at, each in parameters if not each.kind.lazy]

    def invoke(engine: Engine, values: list[Any]) -> Any:
        for at, parameter, wanted, resolve in checked:
            if resolve or type(values[at]) is not wanted:
                values[at] = _resolved(engine, command, parameter, values[at])
        if command.polls:
            engine.charge_poll()
        return command.function(engine, *values)

    if not (command.waits or arguments.waits):

        def plain(frame: Frame) -> Any:
            engine = frame.engine
            if needs:
                needs(engine)
            if engine.watching_commands:
                return engine.watched(command, partial(invoke, engine, gather(frame)))
            return invoke(engine, gather(frame))

        return Prepared(False, plain)

    message = _message(node.call)[0] if isinstance(node.call, syntax.Call) else None
    flaw = node.call if isinstance(node.call, syntax.Broken) else None

    def perform(frame: Frame, values: list[Any]) -> Run[Any]:
        outcome = invoke(frame.engine, values)
        if flaw:
            raise ScriptError(flaw.fault, flaw.cause)
        if message:
            return (yield from calls.send_message(frame.engine, outcome, message, frame))
        return (yield from outcome) if command.waits else outcome

    def waiting(frame: Frame) -> Run[Any]:
        engine = frame.engine
        if needs:
            needs(engine)
        values = (yield from gather(frame)) if arguments.waits else gather(frame)
        run = perform(frame, values)
        return (yield from engine.watched_run(command, run) if engine.watching_commands else run)

    return Prepared(True, waiting)


def _argument(command: Command, parameter: Parameter, node: syntax.Node) -> Prepared:
    prepared = prepare_expression(node)
    if not parameter.kind.lazy or isinstance(node, syntax.Broken):
        return prepared
    checked = then(prepared, lambda frame, value: _resolved(frame.engine, command, parameter, value))
    return Prepared(False, lambda frame: partial(evaluate, checked, frame))


def _resolved(engine: Engine, command: Command, parameter: Parameter, value: Value) -> Any:
    kind = parameter.kind
    if kind.type is not None and type(value) is not kind.type:
        raise wrong_type(f"in {command.signature}, '{parameter.name}'", kind.type, value)
    return kind.resolve(engine, value) if kind.resolve else value
