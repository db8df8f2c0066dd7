import gc
import weakref

from core.analysis.index.index import Index
from core.analysis.index.memory import free_slowly, uncollected
from core.analysis.index.search import Search
from tests.support.analysis import demo_index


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
