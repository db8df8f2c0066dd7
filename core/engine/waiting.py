"""What the engine's coroutine yields to the session that drives it."""

from collections.abc import Generator
from types import GeneratorType
from typing import TypeAlias, TypeVar, cast

from core.engine.outputs import Request, Stop

T = TypeVar("T")

Pause = int | Request | Stop
"""The tick to go on at, a request that must be answered first, or `Stop.BREAK`."""

Run = Generator[Pause, None, T]
"""Anything that may wait or run a handler."""

Soon: TypeAlias = T | Run[T]
"""A value if it could be had at once, and otherwise the run that gives it, which must be started next.

A generator costs Python as much as a script's statement does, and most calls of handlers never wait.
"""


def finished(soon: Soon[T]) -> Run[T]:
    return (yield from soon) if isinstance(soon, GeneratorType) else cast(T, soon)
