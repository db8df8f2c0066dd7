import itertools
import random

from core.analysis.explore.pilot import Pilot
from core.analysis.explore.search import Search
from core.analysis.explore.shelf import Shelf
from core.engine.snapshot import state_hash, take_snapshot
from core.folders import DEMO
from core.game.game import open_game


def test_shelved_snapshots_come_back_whole_and_take_a_fraction_of_the_room():
    pilot, shelf = Pilot(open_game(DEMO), 1), Shelf()
    positions = itertools.islice(Search(pilot, random.Random(0)).positions(), 30)
    snapshots = [take_snapshot(pilot.session.state) for _ in positions]
    shelved = [shelf.put(each) for each in snapshots]
    assert [each.snapshot() for each in shelved] == snapshots
    assert state_hash(shelved[-1].snapshot().state()) == state_hash(pilot.session.state)
    kept = {id(part): len(part) for each in shelved for part in each.compressed}
    assert len(kept) == len({array for each in snapshots for array in each.arrays})
    assert 5 * sum(kept.values()) < sum(len(array) for each in snapshots for array in each.arrays)
