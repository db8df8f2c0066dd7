"""Rows, timing, peers and child processes."""

import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

_ROUNDS = 3


class Unavailable(Exception):
    """Why a group cannot be measured here."""


class Row(NamedTuple):
    work: str
    result: str
    goal: str = ""
    met: bool | None = None


class Peer(NamedTuple):
    name: str
    command: list[str]

    def seconds(self, *task: str | Path) -> float:
        """Infinite if the peer does not do that task."""
        try:
            answer = _output([*self.command, *map(str, task)])
            return float(answer.split()[-1]) if answer.strip() else math.inf
        except (OSError, ValueError) as error:
            raise Unavailable(f"the peer {self.name}: {error}") from None


@dataclass(frozen=True)
class Bench:
    folder: Path
    """Empty, and deleted afterwards."""
    corpus: Path | None
    peers: Sequence[Peer]
    hours: float

    def sample(self, pattern: str) -> list[Path]:
        found = sorted(self.corpus.glob(pattern)) if self.corpus else []
        if not found:
            raise Unavailable(f"it needs a --corpus with {pattern}")
        return found

    def race(
        self,
        title: str,
        ours: Callable[[], float],
        task: Callable[[], Sequence[str | Path]],
        goals: Mapping[str, float],
        items: int = 1,
    ) -> Iterator[Row]:
        """We and the peers take turns. `goals` says how many times as fast as a named peer we mean to be."""
        rounds = [[ours(), *(peer.seconds(*task()) for peer in self.peers)] for _ in range(_ROUNDS)]
        mine, *theirs = (min(times) / items for times in zip(*rounds, strict=True))
        yield Row(title, duration(mine))
        for peer, seconds in zip(self.peers, theirs, strict=True):
            if seconds < math.inf:
                result, goal = (
                    f"{duration(seconds)}: we are {seconds / mine:.2f}× as fast",
                    goals.get(peer.name),
                )
                yield Row(f"… {peer.name}", result, *((f"{goal:g}×", seconds / mine >= goal) if goal else ()))


def best(
    work: Callable[[], object], passes: int = 5, clock: Callable[[], float] = time.process_time
) -> float:
    times = []
    for _ in range(passes):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def within(work: str, seconds: float, limit: float) -> Row:
    return Row(work, duration(seconds), duration(limit), seconds <= limit)


def peak_megabytes() -> int | None:
    """Of this process; None where the system does not say."""
    if sys.platform == "win32":
        return None
    status = Path("/proc/self/status")
    if status.exists():
        # Linux's `ru_maxrss` would start from the parent's.
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) >> 10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> (20 if sys.platform == "darwin" else 10)


def child(module: str, *arguments: str | Path, **variables: str) -> Any:
    """Runs a module of ours in a new process, and gives the JSON that it prints last."""
    command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return json.loads(_output(command, environment | variables).splitlines()[-1])


def _output(command: list[str], environment: Mapping[str, str] | None = None) -> str:
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode:
        complaint = " ".join(done.stderr.strip().splitlines()[-2:])
        raise Unavailable(f"{' '.join(command[:3])} ended with status {done.returncode}: {complaint}")
    return done.stdout
