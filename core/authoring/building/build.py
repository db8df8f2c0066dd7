"""Builds a source folder into the cache, making only what has changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from core.authoring.building.jobs import FileJob, Outcome, PaletteJob
from core.authoring.building.memory import Memory
from core.authoring.building.workers import run_jobs
from core.authoring.sources.finding import MANIFEST, source_folder_at, why_no_source_folder
from core.authoring.sources.folder import SourceFolder
from core.authoring.sources.kinds import KINDS, is_source
from core.authoring.sources.lock import LOCK, Numbers, read_lock, write_lock
from core.authoring.sources.manifest import Manifest, read_manifest
from core.authoring.sources.problems import BuildError, Problem, suggestion
from core.authoring.sources.script_names import ANY_NAME, dangling
from core.authoring.sources.table import Document
from core.authoring.sources.transaction import Transaction
from core.formats.errors import FileError, Origin
from core.formats.names import base_name

Progress: TypeAlias = Callable[[int, int, str], None]
"""Is told how many steps are done, how many there are, and the last one's name. It may raise to stop."""


@dataclass(frozen=True)
class Build:
    """`files` gives, for each path in the game, a file of the cache that is named by its SHA-256.

    `made` lists the paths that had to be built this time. `notes` are oddities that stopped nothing.
    """

    root: Path
    manifest: Manifest
    files: Mapping[str, Path]
    made: list[str]
    notes: list[Problem]


def build_sources(path: Path, progress: Progress | None = None) -> Build:
    """A `BuildError` lists every problem. It writes the lock file, and takes back a save that was killed."""
    root = source_folder_at(path)
    if root is None:
        raise FileError(Origin(str(path)), why_no_source_folder(path))
    saving = Transaction(root)
    was_cut_short = saving.take_back_interrupted()
    folder = SourceFolder(root)
    manifest, problems = read_manifest(folder)
    lock = Document(folder, LOCK)
    locked = read_lock(lock)
    everything = [folder.relative(path) for path in folder.walk()]
    sources = [name for name in everything if is_source(Path(name))]
    memory, report = Memory(folder), progress or (lambda *_: None)

    palette_job = PaletteJob(root, memory.store, manifest, tuple(sources))
    if (palette := memory.recall(palette_job)) is None:
        report(0, len(sources) + 1, "the shared colours")
        memory.keep(palette_job, palette := palette_job.run())
    jobs = [FileJob(root, memory.store, manifest, source, palette.digest, locked) for source in sources]
    outcomes = {job.source: outcome for job in jobs if (outcome := memory.recall(job))}
    made = []
    for job, outcome in run_jobs([job for job in jobs if job.source not in outcomes]):
        outcomes[job.source] = outcome
        memory.keep(job, outcome)
        made.append(outcome.file)
        report(len(outcomes) + 1, len(sources) + 1, outcome.file or job.source)

    outcomes = {source: outcomes[source] for source in sources}
    problems += lock.problems + palette.problems + _problems(outcomes)
    notes = _unused(everything, outcomes)
    notes += [Problem(MANIFEST, 0, "a save was cut short, and has been taken back")] * was_cut_short
    # A save writes the lock itself, so that it can take that back too.
    if not lock.problems and not saving.is_under_way:
        notes += _update_lock(folder, locked, outcomes)
    if problems:
        raise BuildError(root, problems)
    memory.forget_all_but({palette.digest, *(outcome.digest for outcome in outcomes.values())})
    files = {outcome.file: memory.store / outcome.digest for outcome in outcomes.values()}
    return Build(root, manifest, files, sorted(made), notes)


def _problems(outcomes: Mapping[str, Outcome]) -> list[Problem]:
    problems = [problem for outcome in outcomes.values() for problem in outcome.problems]
    makers: dict[str, str] = {}
    for source, outcome in outcomes.items():
        if outcome.file and makers.setdefault(outcome.file.lower(), source) != source:
            problems.append(Problem(source, 0, f"{makers[outcome.file.lower()]} makes {outcome.file} too"))
    defined = {("file", base_name(file)) for file in makers}
    mentions = [mention for outcome in outcomes.values() for mention in outcome.mentions]
    defined.update(name for outcome in outcomes.values() for name in outcome.defined)
    if (ANY_NAME, ANY_NAME) in defined:
        mentions = [mention for mention in mentions if mention.kind == "file"]
    elif ("file", "bootfile") not in defined and not problems:
        problems.append(Problem(MANIFEST, 0, "the game has no boot file; add a folder with a boot.toml"))
    return problems + dangling(mentions, defined)


def _unused(everything: list[str], outcomes: Mapping[str, Outcome]) -> list[Problem]:
    """A script or TOML file under a mistyped name would otherwise be passed over in silence."""
    used = {file[0] for outcome in outcomes.values() for files in outcome.trace.values() for file in files}
    sought = [name for outcome in outcomes.values() for name, files in outcome.trace.items() if not files]
    notes = []
    for name in everything:
        if name not in used and name.lower().endswith((".dfs", ".toml", ".dfs.txt", ".toml.txt")):
            folder = name.removesuffix(base_name(name))
            beside = [base_name(each) for each in sought if each == folder + base_name(each)]
            known = [each for each in beside if each.endswith(".dfs")] if ".dfs" in name.lower() else KINDS
            if name.lower() != MANIFEST:
                notes.append(Problem(name, 0, f"nothing uses this file{suggestion(base_name(name), known)}"))
    return notes


def _update_lock(
    folder: SourceFolder, locked: dict[str, Numbers], outcomes: Mapping[str, Outcome]
) -> list[Problem]:
    fresh = {
        each.file.lower(): each.numbers for each in outcomes.values() if each.numbers and not each.problems
    }
    if locked | fresh != locked:
        try:
            write_lock(folder, locked | fresh)
        except FileError as error:
            return [Problem(LOCK, 0, f"{error.cause}, so saved games may not survive the next edit")]
    return []
