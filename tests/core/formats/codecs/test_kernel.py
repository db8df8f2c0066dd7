import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from core.formats.codecs import kernel
from tests.support import kernel_workout

ROOT = Path(__file__).parents[4]
SOURCE = """
from core.formats.codecs.kernel import kernel, wide

FACTOR = {}

@kernel("int64(const uint8[::1])")
def difference(data):
    return FACTOR * (wide(data[0]) - wide(data[1]))
"""
BYTES = np.frombuffer(b"\1\3", np.uint8)


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def declare(tmp_path, cache, monkeypatch):
    """Declares a small kernel anew, as a fresh start of the program would."""
    monkeypatch.setattr(kernel, "_kernels", [])
    path = tmp_path / "sample.py"

    def declare(factor=1):
        if not path.exists() or path.read_text() != SOURCE.format(factor):
            path.write_text(SOURCE.format(factor))
        module = type(sys)("sample")
        monkeypatch.setitem(sys.modules, "sample", module)
        exec(compile(path.read_text(), path, "exec"), vars(module))
        return module.difference

    return declare


def test_new_kernels_clear_away_only_those_of_releases_that_have_long_been_unused(declare, cache):
    for name in ("old", "recent"):
        (cache / "kernels" / name / "decode").mkdir(parents=True)
    os.utime(cache / "kernels" / "old", (0, 0))
    assert declare()(BYTES) == -2
    assert [(cache / "kernels" / name).exists() for name in ("old", "recent")] == [False, True]


def cached(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nbc")}


def test_importing_the_codecs_does_not_import_numba():
    assert python("-c", "import sys, tests.support.kernel_workout; print('numba' in sys.modules)") == "False"


def test_plain_python_gives_the_same_results_as_machine_code():
    # Plain Python also checks every index, and with warnings as errors every overflow.
    plain = python("-W", "error", "-m", "tests.support.kernel_workout", NUMBA_DISABLE_JIT="1")
    assert plain == kernel_workout.digest()


def test_warming_up_fills_the_cache_and_the_next_start_reads_it(declare, cache):
    declare()
    assert not cache.exists()
    kernel.warm_up()
    written = cached(cache)
    assert len(written) == 1
    assert declare()(BYTES) == -2
    assert cached(cache) == written


def test_a_call_may_overtake_the_warm_up(declare):
    difference = declare()
    with ThreadPoolExecutor() as pool:
        warming = pool.submit(kernel.warm_up)
        assert list(pool.map(difference, [BYTES] * 4)) == [-2] * 4
        warming.result()


def test_changed_sources_get_a_cache_of_their_own(declare, cache):
    assert declare(1)(BYTES) == -2
    assert declare(5)(BYTES) == -10
    assert len(list((cache / "kernels").iterdir())) == 2


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi", "seal"])
def test_a_corrupt_cache_is_made_again(declare, cache, pattern):
    declare()(BYTES)
    (path,) = cache.rglob(pattern)
    damaged = bytearray(path.read_bytes())
    damaged[len(damaged) // 4 : len(damaged) // 2] = bytes(len(damaged) // 2 - len(damaged) // 4)
    path.write_bytes(damaged)
    assert declare()(BYTES) == -2
    assert path.read_bytes() != damaged


def test_without_a_writable_cache_nothing_is_written_elsewhere(declare, cache, tmp_path):
    cache.write_text("a file is in the way")
    assert declare()(BYTES) == -2
    assert not cached(tmp_path)
