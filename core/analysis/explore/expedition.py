"""One bot's search from start to report, and several of them side by side."""

import ctypes
import multiprocessing
import random
import signal
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from core.analysis.explore.facts import PLACE
from core.analysis.explore.pilot import Pilot, Position
from core.analysis.explore.search import Search
from core.analysis.explore.sightings import Kind, Sighting, dead_end, sightings
from core.analysis.explore.tracer import Statement
from core.analysis.explore.walks import shortened, walk_text
from core.game.game import Game

_SHARE_FOR_SHORTENING = 0.2
_MOST_OF_A_KIND = 25
_PROGRESS_SECONDS = 0.2


class _Board(ctypes.Structure):
    """What all the bots and their starter share. `moves` is only for show, so it needs no lock."""

    _fields_ = (("goal_found", ctypes.c_bool), ("interrupted", ctypes.c_bool), ("moves", ctypes.c_long))


_board = _Board()


@dataclass(frozen=True)
class Plan:
    """With `moves`, the clock plays no part, and the same plan always gives the same report."""

    seconds: float = 300
    moves: int | None = None
    seed: int = 1
    save: Path | None = None
    goal: str | None = None


class Finding(NamedTuple):
    kind: Kind
    title: str
    moves: int
    walk: str


@dataclass
class Report:
    findings: dict[Hashable, Finding] = field(default_factory=dict)
    handlers: set[tuple[str, int, bytes]] = field(default_factory=set)
    statements: set[Statement] = field(default_factory=set)
    places: set[Hashable] = field(default_factory=set)
    moves: int = 0
    exhausted: bool = False
    """Nothing was left to try."""
    interrupted: bool = False

    def add(self, other: "Report") -> None:
        for key, finding in other.findings.items():
            self.findings[key] = min(self.findings.get(key, finding), finding, key=lambda each: each.moves)
        self.handlers |= other.handlers
        self.statements |= other.statements
        self.places |= other.places
        self.moves += other.moves
        self.exhausted |= other.exhausted


def explore(
    opener: Callable[[], Game], plan: Plan, jobs: int = 1, progress: Callable[[int], object] = lambda _: None
) -> Report:
    """Each job is a process that opens the game itself, so `opener` must be something that pickles.

    `progress` is told the number of moves so far. Ctrl+C ends the search early, and keeps what it has found.
    """
    context, report = multiprocessing.get_context("spawn"), Report()
    board = _Board() if jobs == 1 else context.RawValue(_Board)
    pool: Executor = (
        ThreadPoolExecutor(1, "bot", _share, (board,))
        if jobs == 1
        else ProcessPoolExecutor(jobs, context, _join, (board,))
    )
    with pool:
        parts = [pool.submit(_expedition, opener, plan, number) for number in range(jobs)]
        try:
            while wait(parts, _PROGRESS_SECONDS).not_done:
                progress(board.moves)
        except KeyboardInterrupt:
            report.interrupted = board.interrupted = True
            # A process that was still starting has died of it.
            if any(isinstance(part.exception(), BrokenExecutor) for part in parts):
                raise
        for part in parts:
            report.add(part.result())
    return report


def _share(board: _Board) -> None:
    global _board
    _board = board


def _join(board: _Board) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _share(board)


def _expedition(opener: Callable[[], Game], plan: Plan, number: int) -> Report:
    started, report = time.monotonic(), Report()
    pilot = Pilot(opener(), plan.seed, save=plan.save, goal=plan.goal)
    search = Search(pilot, random.Random(number))
    seen: dict[tuple[Kind, Hashable], tuple[Sighting, Position]] = {}

    def keep(sighting: Sighting, position: Position) -> None:
        if sum(kind is sighting.kind for kind, _ in seen) < _MOST_OF_A_KIND:
            seen.setdefault((sighting.kind, sighting.key), (sighting, position))

    for position in search.positions():
        report.moves += 1
        _board.moves += 1
        report.statements |= position.statements
        report.places.update([position.facts[PLACE]] if position.facts else [])
        for sighting in sightings(position, pilot.game.code_page):
            keep(sighting, position)
        if position.goal_met:
            _board.goal_found = True
        out_of_time = time.monotonic() - started > plan.seconds * (1 - _SHARE_FOR_SHORTENING)
        spent = out_of_time if plan.moves is None else report.moves >= plan.moves
        if spent or _board.goal_found or _board.interrupted:
            break
    else:
        report.exhausted = True
    for trap in search.traps():
        keep(dead_end(trap.position), trap.position)
    report.handlers = set(pilot.tracer.handlers)
    for done, (key, (sighting, position)) in enumerate(seen.items()):
        share = min(plan.seconds * _SHARE_FOR_SHORTENING, started + plan.seconds - time.monotonic())
        report.findings[key] = _written_up(sighting, position, pilot, plan, share / (len(seen) - done))
    return report


def _written_up(sighting: Sighting, found: Position, pilot: Pilot, plan: Plan, seconds: float) -> Finding:
    def shows(position: Position) -> bool:
        if sighting.kind is Kind.DEAD_END:
            return position.facts == found.facts
        return any(each[:2] == sighting[:2] for each in sightings(position, pilot.game.code_page))

    def go_on() -> bool:
        return not _board.interrupted and (plan.moves is not None or time.monotonic() < deadline)

    deadline = time.monotonic() + seconds
    end = shortened(pilot, found, shows, go_on)
    walk = walk_text(end, sighting.title, plan.seed, plan.goal if sighting.kind is Kind.GOAL else None)
    return Finding(sighting.kind, sighting.title, len(end.lineage()) - 1, walk)
