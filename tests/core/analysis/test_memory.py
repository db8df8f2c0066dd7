import gc
import subprocess
import sys
import weakref

from core.analysis.index.index import Index
from core.analysis.index.memory import free_slowly, uncollected
from core.analysis.index.search import Search
from tests.support.analysis import demo_index

LONG_RUN = """
import gc, weakref
from core.analysis.index.memory import collect_briefly, collect_lasting

class Knot:
    def __init__(self):
        self.me = self

collect_briefly(longest_seconds=0)
kept, most = [], 0
for _ in range(100):
    kept.append([Knot() for _ in range(1000)])
    most = max(most, len(gc.get_objects()))
assert most < 30_000, most
first = weakref.ref(kept[0][0])
kept.clear()
collect_lasting()
assert first() is None
"""


def test_no_collection_has_much_to_walk_and_what_was_left_out_is_collected_later():
    # In a process of its own, since the policy is for good.
    subprocess.run([sys.executable, "-c", LONG_RUN], check=True)


def test_collections_go_on_only_when_the_last_job_has_ended():
    with uncollected(lasting=False):
        with uncollected(lasting=False):
            pass
        assert not gc.isenabled()
    assert gc.isenabled()


def test_an_index_is_freed_without_the_collector_and_leaves_what_it_shared():
    kept = demo_index()
    before = Search(kept).find("key")
    with uncollected(lasting=False):
        outdated = [Index(kept.game, kept)]
        calls = weakref.ref(outdated[0].calls)
        free_slowly(outdated)
        assert calls() is None
    assert Search(kept).find("key") == before
