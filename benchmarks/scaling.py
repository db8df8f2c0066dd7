"""Ten times the usual work should cost no more than ten times the time and the memory."""

import tracemalloc

from benchmarks.generating import handlers
from benchmarks.measuring import Row, best, duration
from core.analysis.index.memory import collect_briefly
from core.authoring.project.opening import project_of
from core.debug.debugger import Debugger
from core.edit.change import Change, Patched
from core.engine.inputs import PointerMove
from core.engine.session import Session
from core.formats.boot.builder import BootPlan
from core.formats.contents import list_contents
from core.formats.movies.builder import MovieFramePlan, MoviePlan, SegmentPlan
from core.game.game import open_game
from tests.support.rig import Rig, code, write_game
from tests.support.scenery import plain

# Timing on a shared machine is no more exact than this.
_TOLERATED = 13


def _files(folder, count):
    write_game(
        folder, {"BOOTFILE": BootPlan(code("")), **{f"d{at // 670}/f{at}.trk": [b"x"] for at in range(count)}}
    )

    def work():
        game = open_game(folder)
        Session(game).advance()
        assert len(list(game.keys())) == count + 1

    return work


def _handlers(folder, count):
    calls = " ; ".join(f"n = tend{at} (2)" for at in range(count))
    boot = f"code boot () ; local n ; {calls} ; quit () ; endcode"
    write_game(folder, {"BOOTFILE": BootPlan(code(boot), code(handlers(count)))})

    def work():
        session = Session(open_game(folder))
        while not session.ended:
            assert not session.advance().notices

    return work


def _frames(folder, count):
    frames = [MovieFramePlan(plain(1 + at % 50, 64, 48)) for at in range(count)]
    write_game(folder, {"long.mov": MoviePlan([SegmentPlan(frames, 64, 48, shortest_duration=1)])})

    def work():
        rig = Rig(folder)
        list_contents(rig.game.containers("long.mov"))
        rig.start('playmovie ("long.mov")')
        while rig.busy:
            rig.wait(10)
        assert rig.session.tick >= count

    return work


def _edits(folder, count):
    files = {f"f{at}.trk": [b"old %d" % number for number in range(100)] for at in range(-(-count // 100))}
    write_game(folder / "game", {"BOOTFILE": BootPlan(code("")), **files})

    def work():
        project = project_of(open_game(folder / "game"))
        for at in range(count):
            project.apply(Change({f"f{at // 100}.trk": Patched({at % 100: b"new %d" % at})}), "Edit")
        project.close()

    return work


def _minutes(folder, count):
    write_game(folder, {"BOOTFILE": BootPlan(code("code idle () ; forceupdate () ; endcode"))})

    def work():
        debugger = Debugger(open_game(folder), remember=True)
        for tick in range(3600 * count):
            debugger.advance([PointerMove(tick % 512, 9)] if tick % 60 < 6 else [])
        debugger.close()

    return work


def _seconds(*works):
    """They take turns, so that all meet the same noise. Short ones have more turns."""
    rounds = []
    while len(rounds) < 2 or (len(rounds) < 8 and sum(map(sum, rounds)) < 10):
        rounds.append([best(work, 1) for work in works])
    return map(min, zip(*rounds, strict=True))


def _memory(work):
    tracemalloc.start()
    work()
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return memory


def rows(bench):
    collect_briefly()  # As the application does.
    for title, make, usual in (
        ("files, opened", _files, 670),
        ("handlers, each called", _handlers, 300),
        ("frames in a movie, listed and played", _frames, 1600),
        ("edits in a mod, made one by one", _edits, 100),
        ("minutes recorded", _minutes, max(1, round(6 * bench.hours))),
    ):
        works = [make(bench.folder / f"{make.__name__}{count}", count) for count in (usual, 10 * usual)]
        (seconds, longer), (memory, more) = _seconds(*works), map(_memory, works)
        result = f"{duration(longer)}: {longer / seconds:.1f}× the time, {more / memory:.1f}× the memory"
        met = max(longer / seconds, more / memory) <= _TOLERATED
        yield Row(f"{10 * usual:,} against {usual:,} {title}", result, "about 10×", met)
