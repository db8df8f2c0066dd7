"""What can be asked about a value, wherever it is shown."""

from core.debug.breakpoints import BreakOn, Breakpoint
from core.debug.source.words import words_of
from studio.debugger.host import Host
from studio.rows import Choices


def value_choices(host: Host, expression: str, *, is_local: bool = False) -> Choices:
    choices = {
        "When Did This Last Change?": lambda: last_change(host, expression, is_local=is_local),
        "Watch": lambda: watch(host, expression),
        "Break When It Changes": lambda: break_on_change(host, expression),
    }
    if is_local:
        del choices["Break When It Changes"]
    if expression in host.debugger.watches.expressions:
        del choices["Watch"]
    return choices if is_local else {**choices, **host.name_choices(expression)}


def last_change(host: Host, expression: str, *, is_local: bool = False) -> None:
    host.go(lambda debugger: debugger.travel.last_change(expression, host.depth if is_local else None))


def watch(host: Host, expression: str) -> None:
    with host.changing() as debugger:
        debugger.watches.set(list(dict.fromkeys([*debugger.watches.expressions, expression])))


def break_on_change(host: Host, expression: str) -> None:
    with host.changing() as debugger:
        if not any((each.on, each.name) == (BreakOn.CHANGE, expression) for each in debugger.breakpoints):
            debugger.breakpoints.add(Breakpoint(BreakOn.CHANGE, expression))


def uses_locals(host: Host, expression: str) -> bool:
    names = {*host.frame.arguments, *host.frame.locals, "me", "target"} if host.frame else set()
    return any(word.text.lower() in names for word in words_of(expression))
