"""Does each job that writes against each obstacle, and again once the obstacle is gone.

It must be done or refused with the place and the cause, harm no older file, leave none half written, and
work the second time.
"""

import contextlib
import multiprocessing
import os
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

from core.formats.codecs.kernel import warm_up
from tools.faults.command_jobs import COMMAND_JOBS
from tools.faults.jobs import Job, Places, lay_out
from tools.faults.obstacles import Obstacle, mount_small_disk, obstacles
from tools.faults.window_jobs import WINDOW_JOBS

_PATIENCE_SECONDS = 300
_DONE, _REFUSED = "done", "refused"


def try_disks(scratch: Path, only: list[str], *, may_mount: bool) -> int:
    """Gives the number of faults."""
    jobs = COMMAND_JOBS | WINDOW_JOBS
    if unknown := set(only) - jobs.keys():
        sys.exit(f"There is no job {min(unknown)}; there are {', '.join(jobs)}")
    os.environ["DFSTUDIO_HOME"] = str(scratch / "home")
    places, total = Places(scratch / "inputs", scratch / "disk"), Counter[str]()
    lay_out(places.inputs, scratch / "start")
    warm_up()
    places.disk.mkdir()
    with contextlib.ExitStack() as stack:
        chosen = obstacles(mounted=may_mount and mount_small_disk(places.disk, stack))
        print("Obstacles:", ", ".join(each.name for each in chosen), flush=True)
        for name in only or jobs:
            outcomes = Counter[str]()
            for obstacle in chosen:
                _refill(places.disk, scratch / "start")
                outcome = _in_a_fork(jobs[name], obstacle, places)
                if outcome not in (_DONE, _REFUSED):
                    print(f"FAULT in {name}, {obstacle.name}: {outcome}")
                    outcome = "faulty"
                outcomes[outcome] += 1
            print(f"{name}: {_counted(outcomes)}", flush=True)
            total += outcomes
    print(f"In all: {_counted(total)}")
    return total["faulty"]


def _counted(outcomes: Counter[str]) -> str:
    return ", ".join(f"{outcomes[each]} {each}" for each in (_DONE, _REFUSED, "faulty"))


def _refill(disk: Path, start: Path) -> None:
    for path in disk.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copytree(start, disk, dirs_exist_ok=True)


def _in_a_fork(job: Job, obstacle: Obstacle, places: Places) -> str:
    def run(out: Connection) -> None:
        os.environ["DFSTUDIO_HOME"] = str(places.disk / "home")
        os.environ["XDG_DATA_HOME"] = str(places.disk / "share")
        tempfile.tempdir = str(places.disk / "temporary")
        try:
            out.send(_trial(job, obstacle, places))
        except Exception:
            out.send(traceback.format_exc(-6))
        os._exit(0)

    ours, theirs = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=run, args=(theirs,))
    child.start()
    theirs.close()
    try:
        return str(ours.recv()) if ours.poll(_PATIENCE_SECONDS) else "it hung"
    except EOFError:
        return "it crashed"
    finally:
        child.kill()
        child.join()


def _trial(job: Job, obstacle: Obstacle, places: Places) -> str:
    def products() -> dict[Path, bytes]:
        paths = places.disk.glob(job.products) if job.products else ()
        return {path: path.read_bytes() for path in paths if path.is_file() and path.name[0] != "."}

    attempt = job.prepare(places)
    before = products()
    with obstacle.over(places.disk):
        told = attempt()
    left = products()
    if litter := next(places.disk.rglob(".dfstudio-*.tmp"), None):
        return f"{litter} was left behind"
    if lost := before.keys() - left.keys():
        return f"{min(lost)} was lost"
    if told:
        if os.strerror(obstacle.error) not in told or (job.place or str(places.disk)) not in told:
            return f"the message lacks the place or the cause: {told}"
        if again := attempt():
            return f"it still fails once the obstacle is gone: {again}"
    final = products()
    if job.products and final == before:
        return f"{'the second try wrote nothing' if told else 'nothing was written or said'}"
    if torn := [path for path, data in left.items() if data not in (before.get(path), final.get(path))]:
        return f"{min(torn)} was left half written"
    return _REFUSED if told else _DONE
