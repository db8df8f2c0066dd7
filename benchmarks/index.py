"""Times the index on a generated game with Titanic's load of scripts.

Times are of the processor, except for the first index, which other processes share.
"""

import functools
import gc
import shutil
import time

from benchmarks.indexing_window import FEATURES
from benchmarks.measuring import Row, best, child, duration, within
from benchmarks.scripted_game import FILES, SCRIPTS, write_scripted_game
from benchmarks.studio_window import require_display
from core.analysis.checks.checking import check
from core.analysis.index.index import Index
from core.analysis.index.memory import uncollected
from core.analysis.index.search import Search
from core.folders import indexes_folder
from core.game.game import open_game
from core.game.script_edits import replace_script

INDEX_SECONDS, QUERY_SECONDS = 20, 0.1


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def rows(bench):
    folder = write_scripted_game(bench.folder / "game")
    yield from _without_a_window(folder)
    require_display()
    shutil.rmtree(indexes_folder())
    for parts in (["first"], ["cached", *FEATURES]):
        yield from (Row(*row) for row in child("indexing_window", folder, *parts))


def _without_a_window(folder):
    game, moments = open_game(folder), []
    gc.callbacks.append(lambda phase, _: moments.append(time.process_time()))
    with uncollected(lasting=True):
        start = time.perf_counter()
        index, seconds = Index(game), time.perf_counter() - start
        search, preparing = timed(lambda: Search(index))
        _, checking = timed(lambda: check(index))
        _, cached = timed(lambda: Index(open_game(folder)))
    yield within(f"Index {SCRIPTS:,} scripts in {FILES} files", seconds, INDEX_SECONDS)
    yield Row("… from the cache", duration(cached))
    yield Row("… prepare the search; all checks", f"{duration(preparing)}; {duration(checking)}")
    queries = ("flag7", "setcursor", "p12x3", "number 4242", "e", "nothing has this")
    slowest = max(best(functools.partial(search.find, query), 1) for query in queries)
    yield within(f"… the slowest of {len(queries)} searches", slowest, QUERY_SECONDS)
    edited = game.changed(replace_script(game, game.boot_key, 3, "code f ()\nendcode\n"))
    with uncollected(lasting=True):
        later, seconds = timed(lambda: Index(edited, index))
        _, checking = timed(lambda: check(later))
    yield Row("… index; checks after an edit", f"{duration(seconds)}; {duration(checking)}")
    gc.collect()
    gc.callbacks.pop()
    pause = max(end - start for start, end in zip(moments[::2], moments[1::2], strict=False))
    yield Row("… the longest garbage collection", duration(pause))
