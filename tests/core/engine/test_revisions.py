from dataclasses import replace

import pytest

from core.edit.change import Change, Created, Deleted, Patched
from core.engine.inputs import SwitchRevision
from core.formats.boot.layout import POST_SCRIPT
from core.formats.sets.builder import build_set
from core.formats.sets.layout import SetHeader
from core.formats.sets.reader import SetFile
from core.formats.stages.builder import build_stage
from core.formats.troupes.builder import build_troupe
from core.game.draft import Draft
from core.game.moves import move_files
from tests.support.backdrops import (
    FLAT,
    RUNS_FRAMES,
    SCENE_B,
    SHARP,
    SOFT,
    picture,
    room,
    show,
    stage,
    still,
    troupe,
    values,
)
from tests.support.plans import listed, sprite
from tests.support.rig import code, logging

FILES = {
    "room.set": build_set(room()),
    "t.stg": build_stage(stage()),
    "kit.shp": build_troupe(troupe(still(b"a", 1), still(b"b", 2))),
}
OPEN = f"""opensetfile ("room.set") ; openstagefile ("t.stg") ; gotoflat (3) ; openshopfile ("kit.shp")
{show("a", 0, 300)} ; {show("b", 10, 300)} ; propvalue ("b", 7) ; propinstance ("b", "copy")"""
EVENTS = logging("openset", "openscene", "closescene", "openflat", "closeflat", "openprop", "closeprop")


@pytest.fixture
def playing(make_rig):
    rig = make_rig(FILES, boot=RUNS_FRAMES, post=EVENTS)
    rig.run(OPEN)
    rig.wait(6)
    return rig


def apply(rig, files):
    rig.edit(Change(files))
    rig.wait(9)
    assert (rig.errors(), rig.messages()) == ([], [])


def swapped(key, old, new):
    return {key: Patched({number: new for number, each in enumerate(FILES[key]) if each == old})}


def seen(rig):
    """The colours of the set, the flat, and props a and b."""
    return [int(rig.screen[point]) for point in ((0, 0), (383, 0), (300, 0), (300, 10))]


def test_a_running_handler_keeps_its_code_and_the_next_call_has_the_new(make_rig):
    handler = 'code f () ; delay (3) ; message ("{}") ; endcode'
    rig = make_rig(post=handler.format("old"))
    rig.start("f () ; f ()")
    rig.edit(Change({"bootfile": Patched({POST_SCRIPT: code(handler.format("new"))})}))
    rig.finish()
    assert rig.messages() == ["old", "new"]


def test_edited_pictures_show_and_go_again_with_the_revision(playing):
    before, revision = seen(playing), playing.game.revision
    assert before == [SHARP, FLAT + 2, 1, 2]
    apply(
        playing,
        swapped("room.set", picture(SHARP, 24), picture(91, 24))
        | swapped("t.stg", picture(FLAT + 2, height=384), picture(92, height=384))
        | swapped("kit.shp", sprite(1), sprite(93)),
    )
    assert seen(playing) == [91, 92, 93, 2]
    playing.give(SwitchRevision(revision))
    playing.wait(9)
    assert seen(playing) == before


@pytest.mark.parametrize(("order", "flat", "colour"), [((2, 0, 1), "Three", FLAT + 2), ((0,), "One", FLAT)])
def test_the_current_flat_is_found_again_by_name(playing, order, flat, colour):
    plan = stage()
    apply(playing, {"t.stg": Created(build_stage(replace(plan, flats=[plan.flats[n] for n in order])))})
    assert (playing.value("currentflat ()"), seen(playing)[1]) == (flat, colour)


def test_props_keep_their_state_by_name(playing):
    apply(playing, {"kit.shp": Created(build_troupe(troupe(still(b"b", 5), still(b"x"), still(b"a", 6))))})
    assert seen(playing)[2:] == [6, 5]
    looks = "countprops ()", 'propvalue ("b")', 'propvalue ("copy")', 'propvisible ("x")'
    assert values(playing, *looks) == [4, 7, 7, False]


def test_a_removed_prop_takes_its_instances_along(playing):
    apply(playing, {"kit.shp": Created(build_troupe(troupe(still(b"a", 1))))})
    assert (playing.value("countprops ()"), seen(playing)[2:]) == (1, [1, FLAT + 2])


def test_a_removed_prop_does_not_live_on_as_the_one_that_takes_its_place(playing):
    apply(playing, {"kit.shp": Created(build_troupe(troupe(still(b"b", 2))))})
    assert [playing.value(f"indextoprop ({n})") for n in (1, 2)] == ["copy", "b"]
    assert (playing.value("countprops ()"), seen(playing)[2:]) == (2, [FLAT + 2, 2])


def test_a_renamed_prop_keeps_its_state(playing):
    apply(playing, {"kit.shp": Created(build_troupe(troupe(still(b"a", 1), still(b"c", 2))))})
    assert values(playing, "countprops ()", 'propvalue ("c")', 'propexists ("b")') == [3, 7, False]


def test_the_player_leaves_a_scene_that_is_removed(playing):
    apply(playing, {"room.set": Created(build_set(replace(room(), scenes=room().scenes[1:], roads=[])))})
    assert (playing.value("currentscene ()"), seen(playing)[0]) == ("B", SCENE_B)


def test_a_move_ends_before_its_set_is_reloaded(playing):
    playing.run('currentscene ("right")')
    playing.edit(Change(swapped("room.set", picture(SHARP + 1, 24), picture(91, 24))))
    playing.wait(12)
    assert (playing.messages(), playing.errors(), seen(playing)[0]) == (["openscene A"], [], 91)


def renaming_all(game):
    change = move_files(game, {"room.set": "den.set", "t.stg": "u.stg", "kit.shp": "box.shp"})
    draft = Draft(game.changed(change))
    with draft.file("den.set").editing(SetHeader, 0) as header:
        header.name = b"den"
    return change + draft.change()


@pytest.mark.parametrize("line", ['message ("x")', 'currentscene ("right")', "delay (5) ; forceupdate ()"])
def test_play_goes_on_in_renamed_files(playing, line):
    playing.run('propset ("a", currentset ())')
    playing.start(line)
    playing.edit(renaming_all(playing.session.engine.library.game))
    playing.wait(15)
    assert playing.errors() == []
    assert [file.key for file in playing.state.open_files()] == ["box.shp", "den.set", "u.stg"]
    assert values(playing, "currentset ()", 'propset ("a")', 'propvalue ("b")') == ["den", "den", 7]
    assert seen(playing)[1::2] == [FLAT + 2, 2] and seen(playing)[0]


def test_deleted_files_are_closed_without_events(playing):
    apply(playing, dict.fromkeys(FILES, Deleted()))
    assert (playing.state.open_files(), seen(playing)) == ([], [0, 0, 0, 0])


@pytest.mark.parametrize(
    "line", ["stagevisible (false) ; delay (3) ; stagevisible (true)", "gotoflat (1) ; gotoflat (3)"]
)
def test_the_flat_may_be_removed_under_a_running_handler(make_rig, line):
    rig = make_rig(FILES, post='code closeflat () ; if target = "one" ; delay (3) ; endif ; endcode')
    rig.run(OPEN)
    rig.start(line)
    rig.edit(Change({"t.stg": Created(build_stage(replace(stage(), flats=stage().flats[:1])))}))
    rig.finish()
    assert (rig.errors(), rig.value("currentflat ()")) == ([], "One")


def test_the_ring_may_be_emptied_during_a_turn(playing):
    playing.run('currentscene ("right")')
    ring = SetFile(listed(FILES["room.set"])).scenes[0].right_ring
    playing.edit(Change({"room.set": Patched({ring: bytes(12)})}))
    playing.wait(12)
    assert (playing.errors(), playing.value("currentview ()")) == ([None], "a0")


@pytest.mark.parametrize("key", FILES)
def test_an_edit_that_breaks_a_file_is_reported_and_can_be_undone(playing, key):
    before, revision = seen(playing), playing.game.revision
    playing.edit(Change({key: Patched({0: b"broken"})}))
    playing.wait(9)
    assert set(playing.errors()) == {None}
    playing.give(SwitchRevision(revision))
    playing.wait(9)
    assert (playing.errors(), seen(playing)) == ([], before)


def test_a_broken_file_does_not_keep_the_others_from_reloading(playing):
    apply(playing, swapped("kit.shp", sprite(1), sprite(3)))
    edits = swapped("t.stg", picture(FLAT + 2, height=384), b"broken")
    playing.edit(Change(edits | swapped("room.set", picture(SHARP, 24), picture(SOFT, 24))))
    playing.wait(9)
    assert (playing.errors(), seen(playing)[0]) == ([None], SOFT)
