"""The whole examination: every file, the saves that came with the game, and some play."""

import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from core.analysis.doctor.files import examine_file
from core.analysis.doctor.findings import Finding, Findings, Topic
from core.analysis.doctor.trial import Trial, check_shipped_saves, play_trial
from core.formats.names import base_name
from core.game.game import Game

Progress = Callable[[str, int, int], None]
"""Is told the stage, how much of it is done, and how much there is."""

_MOST_THREADS = 4


@dataclass
class Exam:
    facts: dict[str, str] = field(default_factory=dict)
    kinds: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    trial: Trial = field(default_factory=Trial)
    findings: list[Finding] = field(default_factory=list)

    @property
    def has_problems(self) -> bool:
        return any(finding.topic.is_problem for finding in self.findings)


def examine(game: Game, ticks: int, progress: Progress = lambda stage, done, total: None) -> Exam:
    """Nothing that goes wrong in one part keeps another from being examined."""
    exam, findings = Exam(), Findings()
    with findings.watching():
        _describe(game, exam.facts)
    with findings.watching():
        for label in game.missing_discs:
            findings.add(Topic.DISC, f"the boot file asks for the disc {label}, which was not found")
    with findings.watching():
        _examine_files(game, exam, progress)
    with findings.watching(game.boot_key):
        exam.counts["saved games"] = check_shipped_saves(game, findings)
    with findings.watching(game.boot_key):
        for tick, _ in enumerate(play_trial(game, ticks, exam.trial, findings), 1):
            progress("Playing", tick, ticks)
    exam.findings = list(dict.fromkeys([*exam.findings, *findings]))
    return exam


def _describe(game: Game, facts: dict[str, str]) -> None:
    facts["Edition"] = game.identity
    tops = Counter(key.partition("/")[0] + "/" if "/" in key else "./" for key in game.keys())  # noqa: SIM118
    folders = ", ".join(f"{count} in {top}" for top, count in sorted(tops.items()))
    source = "disc image" if game.path.is_file() else "folder"
    facts["Layout"] = f"{source}; boot file {game.boot_key}; files: {folders}"
    facts["Code page"] = f"{game.code_page.title} ({'chosen' if game.settings.code_page else 'guessed'})"


def _examine_files(game: Game, exam: Exam, progress: Progress) -> None:
    keys = sorted(game.keys())
    names = frozenset(base_name(key) for key in keys)
    pool = ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1))
    try:
        for done, file in enumerate(pool.map(lambda key: examine_file(game, key, names), keys), 1):
            exam.kinds[file.kind] += 1
            exam.counts += file.counts
            exam.findings += file.findings
            progress("Reading files", done, len(keys))
    finally:
        # Otherwise Ctrl+C would wait for all the remaining files.
        pool.shutdown(cancel_futures=True)
