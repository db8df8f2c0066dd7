"""Chains of scripts, and the record of a running handler."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from core.engine.errors import Fault, ScriptError, quoted
from core.engine.outputs import ScriptPlace
from core.engine.script.values import Value

if TYPE_CHECKING:
    from core.engine.engine import Engine
    from core.engine.script.program import Handler


class Link(NamedTuple):
    """A script by place, not by content, so that the next call after an edit finds the new code."""

    file: str
    container: int
    me: bytes


Chain = tuple[Link, ...]
"""The first link's name is `target` at every link."""


ForLoop = tuple[bytes, int, int, int]
"""The variable, the limit, the step and the position of the body."""


@lru_cache(maxsize=2**16)
def key_of(name: bytes) -> bytes:
    """A name in lower case. Every use gets the same object, which a dictionary finds without comparing it."""
    lowered = name.lower()
    return name if lowered == name else key_of(lowered)


class Frame:
    """One running handler. Variables are stored under `key_of` their names."""

    __slots__ = (
        *("engine", "chain", "offered_at", "index", "handler", "wants_value"),
        *("position", "locals", "result", "ifs", "switches", "fors", "whiles", "while_exit"),
    )

    def __init__(
        self,
        engine: "Engine",
        chain: Chain,
        offered_at: int,
        index: int,
        handler: "Handler",
        wants_value: bool,
    ) -> None:
        """The call was offered to the link `offered_at`, and `index` is the link that took it."""
        self.engine = engine
        self.chain = chain
        self.offered_at = offered_at
        self.index = index
        self.handler = handler
        self.wants_value = wants_value
        self.position = handler.body
        self.locals: dict[bytes, Value] = {}
        self.result: Value = 0
        self.ifs = self.switches = 0
        self.fors: tuple[ForLoop, ...] = ()
        self.whiles: tuple[int, ...] = ()
        self.while_exit: int | None = None

    @property
    def link(self) -> Link:
        return self.chain[self.index]

    @property
    def place(self) -> ScriptPlace:
        return ScriptPlace(*self.link, self.handler.name, self.handler.script.line(self.position))

    def table_of(self, name: bytes) -> dict[bytes, Value]:
        """The locals or else the globals, whichever has the variable."""
        if name in self.locals:
            return self.locals
        values = self.engine.state.globals.values
        if name not in values:
            raise ScriptError(Fault.NO_SUCH_VARIABLE, f"there is no variable {quoted(name)}")
        return values
