import copy
from dataclasses import replace

import pytest

from core.analysis.saves.document import SaveDocument
from core.analysis.saves.fields import differences
from core.analysis.saves.names import GameNames
from core.analysis.saves.sandbox import Sandbox, loaded_session
from core.analysis.saves.timers import walk_of
from core.engine.inputs import ConsoleLine
from core.engine.saves.saving import save_game
from core.formats.errors import LimitError
from core.formats.saves.model import LoopKind, PathPoint, SavedCricket, SavedLoop, SavedPath
from core.formats.saves.patch import save_file
from core.formats.saves.write import write_save
from core.formats.text import CodePage
from tests.support import plans
from tests.support.rig import Rig

ROMAN = CodePage.MAC_ROMAN
BOOT = """code boot () ; global rang ; rang = 0 ; opencastfile ("crew.cst") ; opensetfile ("hall.set")
    actorset ("lamp", "hall") ; actorxyz ("lamp", 0, 0, 0) ; endcode"""
POST = "code ring () ; global rang ; rang = rang + 1 ; endcode"


def loop(name, handler=b"ring"):
    return SavedLoop(kind=LoopKind.ACTOR, name=name, handler=handler, frames_left=2)


@pytest.fixture
def save(tmp_path):
    files = {"hall.set": plans.set_plan(), "crew.cst": plans.troupe_plan()}
    session = Rig(tmp_path, files, boot=BOOT, post=POST).session
    names = GameNames(session.engine.library.game)
    return SaveDocument(save_game(session.engine, b"T"), "a.ti", ROMAN, names)


@pytest.fixture
def real(corpus):
    return SaveDocument((corpus / "saves/M4P0FCL.ti").read_bytes(), "real.ti", ROMAN)


def test_an_added_loop_fires_and_an_added_walk_arrives(save):
    star = save.names.choices(save.saved, save.fields["actor.lamp.star"])[0]
    edited = save.with_timer(loop(b"lamp")).with_timer(walk_of(save.saved, b"LAMP", star))
    assert (edited.notes, edited.fields["actor.lamp.star"].value) == ((), b"defer")
    session = loaded_session(save.names.game, edited.data)
    for _ in range(300):
        session.advance([ConsoleLine(b"forceupdate ()")] if session.idle else [])
    state = session.state
    assert (state.globals.values[b"rang"], state.actors.figure(b"lamp").star, state.walks) == (1, star, {})


def test_names_that_the_game_lacks_are_warned_of_and_a_second_for_one_thing_replaces_the_first(save):
    first = save.with_timer(loop(b"ghost", b"boo"))
    assert ["ghost" in first.notes[0], "boo" in first.notes[1]] == [True, True]
    assert [each.handler for each in first.with_timer(loop(b"GHOST")).saved.loops.values()] == [b"ring"]
    assert "nowhere" in save.with_timer(walk_of(save.saved, b"lamp", b"nowhere")).notes[0]
    with pytest.raises(LimitError, match="no actor"):
        walk_of(save.saved, b"ghost", b"x")
    with pytest.raises(LimitError, match="no walk in slot 3"):
        save.without("walk.3")


def test_a_full_table_is_refused(save):
    for number in range(32):
        save = save.with_timer(loop(b"n%d" % number))
    with pytest.raises(LimitError, match="at most 32 loops"):
        save.with_timer(loop(b"more"))


def test_only_the_slot_changes_in_a_real_save_and_another_save_can_take_it(real):
    cricket = SavedCricket(sound=b"s", set=b"r", position=(1, 2), range=9, period=5, jitter=0, frames_left=5)
    walk = walk_of(real.saved, real.saved.actors[0].name, b"s")
    for timer, size in ((loop(b"a"), 42), (cricket, 74), (walk, 110 + 16)):
        added = real.with_timer(timer)
        assert 0 < sum(a != b for a, b in zip(real.data, added.data, strict=True)) <= size
        name = differences(real.saved, added.saved, ROMAN)[-1].name
        taken = real.with_value_of(added, name)
        assert taken.fields[name].value == added.fields[name].value
        assert not differences(real.saved, taken.with_value_of(real, name).saved, ROMAN)


def test_walks_with_stored_paths_come_and_go_and_the_rest_of_a_real_save_keeps_its_bytes(real):
    saved = copy.deepcopy(real.saved)
    for slot, actor in ((2, saved.actors[0]), (5, saved.actors[1])):
        path = SavedPath(length=slot, points=[PathPoint(actor.xyz, 0), PathPoint(actor.xyz, slot)])
        walk = walk_of(saved, actor.name, b"b", b"a")
        saved.walks[slot] = replace(walk, deferred=False, arguments=(), path=path)
    other = real.with_data(write_save(saved))
    both = real.with_value_of(other, "walk.5.actor").with_value_of(other, "walk.2.actor")
    one, walks = both.without("walk.2"), 23
    assert (both.saved.walks, one.saved.walks) == (saved.walks, {5: saved.walks[5]})
    before, *after = (save_file(each.data) for each in (real, both, one))
    assert [each.count for each in after] == [26, 25]
    assert all(each.read(number) == before.read(number) for each in after for number in range(walks))


def test_an_upgrade_reports_and_can_be_stopped(save):
    def stop(words):
        raise InterruptedError(words)

    with pytest.raises(InterruptedError, match="new game"):
        Sandbox(save.names.game, save.data, stop).upgrade()


def test_a_moved_cricket_is_measured_again_and_a_waiting_walk_takes_a_new_goal(save):
    heard = SavedCricket(
        sound=b"s", set=b"r", position=(1, 2), range=9, period=5, jitter=0, frames_left=5, listener=(3, 4)
    )
    save = save.with_timer(heard).with_timer(walk_of(save.saved, b"lamp", b"rug"))
    saved = save.with_value("cricket.0.y", 70).with_value("walk.0.destination", b"door").saved
    assert (saved.crickets[0].position, saved.crickets[0].listener) == ((1, 70), (-0x8000, -0x8000))
    assert saved.walks[0].arguments == (b"door",)
