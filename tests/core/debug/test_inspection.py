import itertools

import pytest

from core.debug.debugger import Debugger
from core.debug.inspection.objects import pick, screen_objects
from core.debug.inspection.plan import room_plan
from core.debug.inspection.tables import Inspector, Subject
from core.debug.moments import Moment
from core.debug.pauses import Reason
from core.debug.warps import Destination, find_destination, rooms, scenes, warp_lines
from core.engine.outputs import ConsoleReply, Failure
from core.folders import DEMO
from core.formats.errors import LimitError
from core.game.game import open_game
from tests.support.debugging import Bench


def cell(bench, subject, key, column, inspector=None):
    table = (inspector or Inspector()).table(bench.engine, subject)
    return next(row for row in table.rows if row.cells[0].text == key).cells[table.columns.index(column)]


def test_every_cell_agrees_with_its_expression_and_every_row_with_its_columns(bench):
    bench.debugger.console('makeloop ("prop", "lamp", "flicker", 500)')
    bench.play(1)
    tables = {subject: Inspector().table(bench.engine, subject) for subject in Subject}
    for table in tables.values():
        for row in table.rows:
            assert len(row.cells) == len(table.columns)
            assert all(
                bench.value(each.expression) == each.value
                for each in row.cells
                if each.expression and each.text
            )
    assert [each.text for each in tables[Subject.LOOPS].rows[0].cells[1:4]] == ["prop", "lamp", "flicker"]
    assert [row.key for row in tables[Subject.FILES].rows] == ["bootfile", "hall.set", "test.stg", "kit.shp"]


@pytest.mark.parametrize(
    ("subject", "key", "column", "typed", "value"),
    [
        (Subject.GLOBALS, "score", "Value", " 3 * -4", -12),
        (Subject.GLOBALS, "score", "Value", '"é"', b"\x8e"),
        (Subject.PROPS, "Lamp", "Owner", 'a "b"', b'a "b"'),
        (Subject.PROPS, "Lamp", "Visible", "TRUE", True),
        (Subject.PROPS, "Lamp", "y", "-9", -9),
        (Subject.PLACE, "Scene", "Value", "Far", b"Far"),
    ],
)
def test_an_edit_is_marked_costs_no_time_and_is_replayed(bench, subject, key, column, typed, value):
    debugger, inspector = bench.debugger, Inspector()
    before = cell(bench, subject, key, column, inspector)
    debugger.interrupt()
    debugger.console(before.edit_line(typed, bench.game.code_page))
    assert bench.play().reason is Reason.CONSOLE and debugger.moment.tick == 30
    after = cell(bench, subject, key, column, inspector)
    assert (before.changed, after.changed, after.value) == (False, True, value)
    bench.play(200)
    debugger.travel.go_to(Moment(225))
    bench.play()
    later = cell(bench, subject, key, column, inspector)
    assert (later.changed, later.value) == (False, value)


@pytest.mark.parametrize(
    ("column", "typed"), [("Value", "1) + (2"), ("Value", ""), ("Name", "x"), ("Owner", "Ж")]
)
def test_a_bad_edit_is_refused(bench, column, typed):
    with pytest.raises(LimitError):
        cell(bench, Subject.PROPS, "Lamp", column).edit_line(typed, bench.game.code_page)


def test_watches_say_why_they_fail_and_may_not_change_the_run(bench):
    bench.debugger.watches.set(["currentscene ()", "absent"])
    assert [each[1:] for each in bench.debugger.watches.read(bench.engine)] == [
        ('"Porch"', False),
        ('there is no variable "absent"', True),
    ]
    with pytest.raises(LimitError):
        bench.debugger.watches.set(["random (3)"])


def test_picking_and_overlays(bench):
    for line in ('propvisible ("lamp", true)', 'propxy ("lamp", 12, 1)'):
        bench.debugger.console(line)
    bench.play()
    objects = screen_objects(bench.engine)
    assert [each.kind for each in objects] == ["prop", "painting", "scene", "button", "flat"]
    assert [owner for owner, _ in pick(bench.engine, 3, 2).chain] == ["door", "Porch", "hall", "Post Script"]
    assert pick(bench.engine, objects[0].rect.left + 1, objects[0].rect.top).name == "Lamp"
    assert (pick(bench.engine, 0, 7).kind, pick(bench.engine, 99, 99)) == ("scene", None)


def test_the_plan_of_the_room(bench):
    bench.debugger.console('propxyz ("lamp", 40, 50, 0)')
    bench.play()
    plan = room_plan(bench.engine)
    wanted = {("scene", "Far", 900, 0), ("star", "b", 300, 400), ("prop", "Lamp", 40, 50)}
    assert wanted < {spot[:4] for spot in plan.spots} and plan.spots[-1].kind == "camera" and plan.roads


def test_places_are_listed_and_found_by_name(game):
    assert rooms(game) == ["attic.set", "hall.set"]
    assert sorted(scenes(game, "hall.set")["Far"]) == ["back", "on"]
    assert find_destination(game, "HALL.SET:far:BACK") == Destination("hall.set", "Far", "back")
    assert find_destination(game, "attic").scene == "Porch"
    with pytest.raises(LimitError, match="there are: attic, hall"):
        find_destination(game, "cellar")


def test_a_room_without_a_place_to_stand_is_refused(game, monkeypatch):
    for found, what in (({}, "scene"), ({"Porch": []}, "view")):
        monkeypatch.setattr("core.debug.warps.scenes", lambda *_, found=found: found)
        with pytest.raises(LimitError, match=f"there is no {what} .*there are: none"):
            find_destination(game, "hall")


def test_a_warp_from_the_demos_title_closes_it_and_one_from_a_room_keeps_the_stage(bench):
    title = Bench(open_game(DEMO))
    title.play(60)
    for each, room, has_stage in ((title, "kitchen", False), (bench, "attic", True)):
        state = each.engine.state
        assert state.stage
        each.debugger.between_passes(warp_lines(each.game, state, find_destination(each.game, room)))
        each.play()
        assert (each.value("currentset ()"), bool(state.stage)) == (room.encode(), has_stage)
        assert not each.take(Failure)
    screen = title.engine.state.screen
    assert len(set(screen.visible[screen.viewport.bottom :].flat)) == 1


@pytest.mark.parametrize("paused", [False, True])
def test_a_warp_waits_for_the_running_event_and_sends_the_rooms_events(bench, paused):
    debugger = bench.debugger
    bench.key("w", 10)
    if paused:
        debugger.interrupt()
    debugger.between_passes(
        warp_lines(bench.game, debugger.session.state, find_destination(bench.game, "attic:far:back"))
    )
    assert bench.play(5) is None and bench.value("currentset ()") == b"hall"
    assert bool(bench.play(60)) == paused
    assert bench.value("currentset () @ currentview () @ numtostring (score)") == b"atticback120"
    assert not [each for each in bench.notices if isinstance(each, Failure) or each != ConsoleReply(None)]
    assert not bench.play() and not bench.engine.tracing


def test_the_profiler_counts_calls_and_leaves_out_waits(bench, monkeypatch):
    readings, waited = itertools.count(), 0
    monkeypatch.setattr("core.debug.profiler.perf_counter", lambda: next(readings) + waited)
    profiler = bench.debugger.profiler
    profiler.timing = True
    for _ in range(2):
        bench.key("w", 10)
        waited += 10_000
        bench.play(40)
    timings = {each.name: each for each in profiler.timings() if each.owner in (b"", b"Post Script")}
    assert [timings[name].calls for name in (b"keydown", b"add", b"delay")] == [2, 2, 2]
    inside = timings[b"add"].total + timings[b"delay"].total
    assert timings[b"keydown"].total == pytest.approx(timings[b"keydown"].own + inside)
    assert timings[b"delay"].total < 100
    assert len(profiler.tick_seconds) == bench.debugger.moment.tick


def test_coverage(bench):
    profiler, listing = bench.debugger.profiler, bench.listing("add")
    profiler.covering = True
    for key in "aar":
        bench.key(key)
    counts, lines = profiler.coverage(listing).counts, ["", *listing.text.split("\n")]
    assert [counts[lines.index(line)] for line in ("switch k", "add (2)", "delay (20)")] == [3, 2, 0]
    assert listing.id in profiler.covered_scripts() and 0 < profiler.coverage(listing).share < 1


def test_splits_are_compared_with_the_best_run_which_is_remembered(game):
    bench = Bench(game, remember=True)
    debugger, practice = bench.debugger, bench.debugger.practice
    bench.play()
    practice.set_splits([("first", "score >= 4"), ("second", "score >= 8")])
    debugger.timeline.mark("start", debugger.moment)
    times = []
    for gap in (30, 60, 15):
        debugger.retry("start")
        bench.play(1)
        practice.start(30)
        bench.key("a", gap)
        bench.key("a")
        times.append((practice.elapsed(debugger.moment.tick), practice.splits[-1].lead))
    best = times[0][0]
    assert times == [(best, None), (best + 30, 30), (best - 15, -15)]
    debugger.travel.go_to(Moment(40))
    bench.play()
    assert practice.running and [split.time is None for split in practice.splits] == [False, True]
    debugger.close()
    later = Debugger(game, remember=True)
    later.close()
    assert later.practice.splits[-1].best == best - 15
