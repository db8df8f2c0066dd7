"""A made-up game of Titanic's size. The window runs in a process of its own, whose memory is measured."""

import json
import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.generating import BOOT, ROOMS, write_large_game
from benchmarks.large_editing import editing_rows
from benchmarks.measuring import Row, child, duration, peak_megabytes, within
from benchmarks.studio_window import Studio, longest_stall, require_display
from core.edit.change import Change, Patched
from core.engine.inputs import ConsoleLine, KeyDown, KeyUp
from core.engine.outputs import TICKS_PER_SECOND
from core.formats.boot.layout import BOOT_SCRIPT
from studio.player.driver import Hold
from tests.support.rig import code


def rows(bench):
    require_display()
    folder = write_large_game(bench)
    sizes = [path.stat().st_size for path in folder.iterdir()]
    yield Row("The large game", f"{len(sizes)} files, {sum(sizes) / 1e9:.2f} GB")
    yield from (Row(*row) for row in child("large", folder))


def _timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _turn(studio):
    studio.until(lambda: studio.driver.session.state.set.move is None)
    studio.wait(0.713)
    picture = studio.view.picture
    QTest.keyClick(studio.view, Qt.Key.Key_Right)
    return studio.until(lambda: studio.view.picture != picture)


def _edit(studio, mark):
    """A new `idle` that writes on the screen."""
    project, picture = studio.window.opener.project, studio.view.picture
    drawing = f'drawstring ("{mark}", makepoint ({40 * mark}, 100), 100, 40) ; forceupdate ()'
    script = code(BOOT.replace("forceupdate ()", drawing))
    project.apply(Change({project.game.boot_key: Patched({BOOT_SCRIPT: script})}), "Edit")
    studio.until(lambda: studio.view.picture != picture)


def _tour(studio):
    """A full turn in every scene of every room. Gives the longest tick."""
    driver, longest = studio.driver, 0.0

    def play(*inputs):
        nonlocal longest
        driver.hold(Hold.PAUSE, False)
        for given in inputs:
            driver.send(given)
        for tick in range(TICKS_PER_SECOND):
            start = time.thread_time()
            driver.step()
            longest = max(longest, time.thread_time() - start)
            if tick > 6 and driver.session.state.set and not driver.session.state.set.move:
                break

    for at, scenes in enumerate(ROOMS):
        for scene in range(scenes):
            play(ConsoleLine(b'opensetfile ("room%d.set", "s%d", "v0")' % (at, scene)))
            assert driver.session.state.set.file.key.endswith(f"room{at}.set")
            for _ in range(6):
                play(KeyDown(b"rightarrow"), KeyUp(b"rightarrow"))
        if at + 1 < len(ROOMS):
            play(ConsoleLine(b"closesetfile ()"))
    return longest


def _in_the_window(folder):
    with Studio() as studio:
        yield within("… opening it, to the first picture", _timed(lambda: studio.open(folder)), 1)
        yield within("… the longest stall in the next 5 s", longest_stall(lambda: studio.wait(5)), 0.05)
        # A key waits for the frame under way, and then for a frame of the next pass's `idle`.
        pace = (2 * studio.driver.session.state.clock.frame_rate + 1) / TICKS_PER_SECOND
        turns = sorted(_turn(studio) for _ in range(5))
        result = f"median {duration(turns[2])}, worst {duration(turns[-1])}"
        yield Row(
            "… a key to the first frame of a turn, nothing cached", result, duration(pace), turns[-1] <= pace
        )
        studio.wait(1)
        edits = [_timed(lambda mark=mark: _edit(studio, mark)) for mark in range(1, 6)]
        yield within("… an edit until it shows in the player, worst of 5", max(edits), 0.1)
        yield within("… touring every room: the longest tick", _tour(studio), 0.05)
        if peak := peak_megabytes():
            yield Row("… the most memory until then", f"{peak} MB", "500 MB", peak < 500)
        studio.driver.hold(Hold.PAUSE)
        yield from editing_rows(studio)


if __name__ == "__main__":
    print(json.dumps(list(_in_the_window(Path(sys.argv[1])))))
