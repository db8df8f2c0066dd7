"""`dfstudio explore GAME`: automatic play."""

import difflib
import functools
import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from core.analysis.explore import expedition
from core.analysis.explore.sightings import Kind
from core.analysis.index.index import Index
from core.atomic import write_atomically
from core.debug.source.catalogue import Catalogue
from core.engine.errors import ScriptError
from core.engine.script.console import prepare_look
from core.engine.script.program import Script
from core.formats.scripts.tokens import NAME
from core.game.game import Game
from studio.cli.games import GameArgument, ModOption, open_with_mods
from studio.cli.terminal import complain, one_line

_PROBLEMS = (Kind.ERROR, Kind.HANG, Kind.DEAD_END)
_UNREACHED_SHOWN = 20


def explore(
    game: GameArgument,
    seconds: Annotated[int, typer.Option(min=1, help="Stop after this much real time.")] = 300,
    moves: Annotated[
        int | None,
        typer.Option(min=1, help="Stop after this many moves a job instead, for a repeatable run."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="EXPR", help="Search for a way to make this expression true.")
    ] = None,
    load: Annotated[Path | None, typer.Option(metavar="SAVE", help="Start from this saved game.")] = None,
    walks: Annotated[Path, typer.Option(help="Folder for the walk of each finding.")] = Path("explore-walks"),
    seed: Annotated[int, typer.Option(help="Seed of the scripts' random numbers.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Bots to run side by side.")] = min(
        os.cpu_count() or 1, 4
    ),
    mod: ModOption = None,
) -> None:
    """Let a bot play, and report errors, hangs, dead ends, endings and coverage, each with a walk."""
    opener = functools.partial(open_with_mods, game, mod)
    opened = opener()
    try:
        if until is not None:
            _warn_of_unknown_globals(opened, prepare_look(until, opened.code_page)[0])
    except ScriptError as error:
        raise typer.BadParameter(error.cause, param_hint="--until") from None
    report = _explore_with_a_bar(opener, expedition.Plan(seconds, moves, seed, load, until), jobs)
    if report.interrupted:
        complain("note: the search was interrupted, and its walks are not shortened")
    counts: Counter[Kind] = Counter()
    for finding in sorted(
        report.findings.values(), key=lambda each: (list(Kind).index(each.kind), each.moves)
    ):
        counts[finding.kind] += 1
        path = walks / f"{finding.kind}-{counts[finding.kind]}.walk"
        write_atomically(path, finding.walk.encode())
        print(one_line(f"{finding.kind}: {finding.title}"))
        print(one_line(f"    {finding.moves} moves: {path}"))
    missed = until is not None and not counts[Kind.GOAL]
    if missed:
        print("goal: no way was found to make the expression true")
    _print_coverage(opened, report)
    raise typer.Exit(1 if missed or any(counts[kind] for kind in _PROBLEMS) else 0)


def _warn_of_unknown_globals(game: Game, goal: Script) -> None:
    """Now, since the search would run its full time in vain."""
    if names := dict.fromkeys(token.text.lower() for token in goal.tokens if token.kind == NAME):
        index, text = Index(game), game.code_page.decode
        declared = [text(name) for _, name in index.mentions if index.defines("global", name)]
        for name in (text(name) for name in names if not index.defines("global", name)):
            hint = "".join(f"; did you mean {each}?" for each in difflib.get_close_matches(name, declared, 1))
            complain(f"note: no script declares the global {name} of --until{hint}")


def _explore_with_a_bar(opener: Callable[[], Game], plan: expedition.Plan, jobs: int) -> expedition.Report:
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Starting", total=plan.moves * jobs if plan.moves else plan.seconds)
        start = time.monotonic()

        def show(moves: int) -> None:
            done = moves if plan.moves else time.monotonic() - start
            bar.update(task, description=f"{moves:,} moves; Ctrl+C reports now", completed=done)

        return expedition.explore(opener, plan, jobs, show)


def _print_coverage(game: Game, report: expedition.Report) -> None:
    handlers = {
        (*each.script.id, each.lines.name.lower().encode()): each for each in Catalogue(game).handlers()
    }
    unreached = [entry.title for key, entry in handlers.items() if key not in report.handlers]
    print(
        f"{report.moves} moves{', which is all there are' * report.exhausted}; {len(report.places)} places; "
        f"{len(report.statements)} statements; {len(handlers) - len(unreached)} of {len(handlers)} handlers"
    )
    for title in unreached[:_UNREACHED_SHOWN]:
        print(one_line(f"    not reached: {title}"))
    if len(unreached) > _UNREACHED_SHOWN:
        print(f"    and {len(unreached) - _UNREACHED_SHOWN} more")
