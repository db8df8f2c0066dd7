"""Each command that writes."""

import contextlib
import io
import os
import subprocess
import sys
from pathlib import Path

from studio.cli import main
from tools.faults.jobs import Attempt, Job, Places

_PROGRAM = (sys.executable, "-c", "from studio.cli import main; main()")


def _command(line: str, products: str = "") -> Job:
    return Job(lambda places: lambda: _run(line, places), products)


def _run(line: str, places: Places) -> str:
    """In `line`, @ stands for the disk and < for the folder of inputs."""
    roots = {"@": places.disk, "<": places.inputs}
    words = [str(roots[word[0]] / word[1:]) if word[0] in roots else word for word in line.split()]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        try:
            main(words)
        except SystemExit as end:
            if end.code == 2 or "cannot be" in errors.getvalue():
                return errors.getvalue() or "it failed in silence"
    return ""


def _extract_over_older_files(places: Places) -> Attempt:
    _run("extract <game/hall.set @out", places)
    for path in (places.disk / "out").iterdir():
        path.write_bytes(b"an older version")
    return lambda: _run("extract <game/hall.set @out --overwrite", places)


def _report_to_a_file(places: Places) -> Attempt:
    """As a shell would, it opens the file first."""
    report = (places.disk / "report.txt").open("wb")
    return lambda: _start(["info", places.inputs / "game" / "hall.set"], report.fileno(), {})


def _compile_kernels(places: Places) -> Attempt:
    """In a new process, as this one has them already."""
    cache = {"DFSTUDIO_CACHE": str(places.disk / "cache")}
    return lambda: _start(["run", places.inputs / "game", "--ticks", "3"], subprocess.DEVNULL, cache)


def _start(arguments: list[str | Path], out: int, variables: dict[str, str]) -> str:
    done = subprocess.run(
        [*_PROGRAM, *arguments], stdout=out, stderr=subprocess.PIPE, text=True, env=os.environ | variables
    )
    if "Traceback" in done.stderr or "Exception ignored" in done.stderr:
        raise RuntimeError(done.stderr)
    return done.stderr if done.returncode else ""


COMMAND_JOBS = {
    "state": _command("run <game --ticks 5 --state @state.json", "state.json"),
    "shots": _command("run <game --walk <shots.walk --shots @out", "out/*"),
    "extract": _command("extract <game @out", "out/**/*"),
    "extract-over": Job(_extract_over_older_files, "out/*"),
    "new": _command("new @out", "out/**/*"),
    "unpack": _command("unpack <game @out", "out/**/*"),
    "build": _command("build @sources @out", "out/**/*"),
    "cameras": _command("cameras <framed/hall @cameras.json", "cameras.json"),
    "map": _command("map <game @map.svg", "map.svg"),
    "mod-create": _command("mod create <game <changed -o @my.dfmod", "my.dfmod"),
    "mod-export": _command("mod export <game <some.dfmod @out", "out/**/*"),
    "text-export": _command("text export <game @texts.po", "texts.po"),
    "text-import": _command("text import <game <texts.csv -o @my.dfmod", "my.dfmod"),
    "media-export": _command("text export-media <game @out", "out/**/*"),
    "save-set": _command("save set <my.ti count=7 -o @my.ti", "my.ti"),
    "desktop": _command("desktop", "share/**/*"),
    "report": Job(_report_to_a_file, place="output"),
    "build-cache": _command("run <sources --ticks 3"),
    "index-cache": _command("check <game"),
    "kernel-cache": Job(_compile_kernels),
}
