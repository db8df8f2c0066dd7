"""The running handlers."""

from typing import NamedTuple

from core.debug.source.listing import Listing, ScriptId
from core.debug.values import literal
from core.engine.engine import Engine


class StackFrame(NamedTuple):
    """Values are written as a script would write them. `depth` counts from the outermost handler.

    `listing` is the code that is running, which an edit does not change; a console line has none.
    """

    depth: int
    handler: str
    me: str
    target: str
    listing: Listing | None
    line: int
    arguments: dict[str, str]
    locals: dict[str, str]


def call_stack(engine: Engine) -> list[StackFrame]:
    """Innermost first."""
    page, stack = engine.library.game.code_page, []
    for depth, frame in enumerate(engine.frames):
        handler, place = frame.handler, frame.place
        values = {page.decode(name): literal(value, page) for name, value in frame.locals.items()}
        arguments = {
            name: values.pop(name) for name in map(page.decode, handler.parameters) if name in values
        }
        listing = (
            Listing(ScriptId(place.file, place.container), handler.script, page) if handler.body else None
        )
        name, me, target = map(page.decode, (handler.name, place.owner, frame.chain[0].me))
        stack.append(StackFrame(depth, name, me, target, listing, place.line, arguments, values))
    return stack[::-1]
