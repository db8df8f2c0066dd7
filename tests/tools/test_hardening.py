"""Short seeded runs of the fuzzer and the faults, each in a process of its own because they fork."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the tools fork a warmed-up process")


def run(*arguments):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_damaged_input_gives_a_result_or_a_message():
    # The ray tracer would have to be compiled once more, with bounds checks.
    _, *rows, last = run("-m", "tools.fuzz", "--inputs", "220", "--skip", "model_rendered")
    assert last == "0 faulty" and all(int(row.split()[1]) for row in rows)


def test_the_fuzzer_tells_a_refusal_from_an_exception_a_hang_a_crash_and_a_runaway():
    script = """if True:
        import os, sys
        from core.formats.errors import NOWHERE, FileError
        from tools.fuzz import campaign
        def refuse(): raise FileError(NOWHERE, "no")
        def spin():
            while True: pass
        campaign.MOST_SECONDS = 0.05
        hog = (lambda: bytes(2 << 30)) if sys.platform == "linux" else lambda: bytes(1 << 62)
        for act in (refuse, lambda: 1 / 0, spin, lambda: os._exit(9), hog):
            tally = campaign.run_inputs(lambda _: act(), 1, 2)
            print(tally.refused, *{fault.split()[0] for fault in tally.faults})
    """
    assert run("-c", script) == ["2", "0 ZeroDivisionError", "0 _TooSlow", "0 the", "0 MemoryError"]


def test_a_kill_while_saving_leaves_the_old_or_the_new_version():
    lines = run("-m", "tools.faults", "--kills", "8")
    assert [line.endswith(" 0 BROKEN") for line in lines] == [True] * 4


def test_a_job_that_cannot_write_says_so_leaves_no_half_file_and_works_the_next_time():
    jobs = "extract,extract-over,unpack"
    obstacles, *_, total = run("-m", "tools.faults", "--disks", "--no-mounts", "--only", jobs)
    assert "read-only, forbidden, at most 0 bytes" in obstacles
    assert total.endswith(" refused, 0 faulty")
