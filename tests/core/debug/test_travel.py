import pytest

from core.debug.breakpoints import BreakOn, Breakpoint
from core.debug.history import run, travel
from core.debug.history.thumbnails import Thumbnails
from core.debug.moments import Moment, clock_text
from core.debug.pauses import Reason
from core.debug.stepping import Step
from core.engine.inputs import PointerMove, TakeSave
from core.engine.outputs import Message, SaveTaken, Stop
from core.engine.snapshot import state_hash
from core.formats.boot.builder import BootPlan
from core.formats.errors import LimitError
from core.formats.scripts.text import ScriptTextError
from core.game.game import open_game
from tests.support.debugging import Bench
from tests.support.rig import code, write_game


@pytest.fixture(autouse=True)
def a_checkpoint_every_second(monkeypatch):
    monkeypatch.setattr(run, "_WORK_BETWEEN_CHECKPOINTS", 0)


def here(bench):
    return bench.debugger.moment, state_hash(bench.debugger.session.state)


def test_stepping_back_retraces_the_steps_through_calls_and_waits(bench):
    bench.play(70)
    bench.break_at("keydown post", "delay (20)")
    bench.key("w")
    trail = []
    for _ in range(14):
        trail.append(here(bench))
        bench.debugger.step(Step.IN)
        bench.play()
    for wanted in reversed(trail):
        bench.debugger.travel.step_back()
        assert bench.play().reason is Reason.ARRIVED and here(bench) == wanted


def test_stepping_back_over_skips_what_the_statement_called(bench):
    bench.break_at("keydown post", 'message ("added")')
    bench.key("a")
    bench.debugger.travel.step_back(over=True)
    assert bench.play() and bench.where == ("keydown", "add (2)")


def test_there_is_nothing_before_the_first_statement(game):
    bench = Bench(game)
    bench.debugger.step(Step.IN)
    bench.play()
    bench.debugger.travel.step_back()
    assert bench.play().reason is Reason.NOT_FOUND and bench.debugger.moment == (0, 1)


def test_running_back_finds_each_earlier_hit_of_a_new_breakpoint(bench):
    for key in "awa":
        bench.key(key, 100)
    point = bench.debugger.breakpoints.add(Breakpoint(BreakOn.HANDLER, "add"))
    for score in (24, 4, 0):
        bench.debugger.travel.run_back()
        assert bench.play().breakpoint is point and bench.value("score") == score
    bench.debugger.travel.run_back()
    assert bench.play().reason is Reason.NOT_FOUND and point.hits == 0


def test_the_last_change_is_found_at_the_statement_that_made_it(bench):
    for key in "awr":
        bench.key(key, 130)
    for old, new in (("4", "24"), ("0", "4")):
        bench.debugger.travel.last_change("score")
        change = bench.play().change
        assert (change.old, change.new, bench.where[1]) == (old, new, "score = before + double (n)")
        assert bench.value("score") == int(old)
    bench.debugger.travel.last_change("score")
    assert bench.play().change.old == "nothing" and bench.where[0] == "boot"


def test_the_last_change_of_a_local_and_of_what_the_console_set(bench):
    bench.debugger.console("score = 7")
    bench.play()
    bench.break_at("double", "return n * 2")
    bench.key("a")
    bench.debugger.travel.last_change("before", 2)
    assert bench.play().change.new == "7" and bench.where[1] == "before = score"
    bench.debugger.travel.last_change("score")
    assert bench.play().change.place is None and bench.value("score") == 0
    with pytest.raises(LimitError):
        bench.debugger.travel.last_change("add (1)")


def test_the_past_plays_forward_to_the_same_present_without_asking_or_saving_again(bench):
    bench.key("q", answer=True)
    bench.play(30, [TakeSave("quick", b"Test")])
    bench.key("a")
    present = here(bench)
    assert len(bench.take(SaveTaken)) == 1
    bench.debugger.travel.go_to(Moment(10))
    bench.play()
    assert bench.debugger.in_past and bench.value("lit") == 0
    bench.play(present[0].tick - 10, [PointerMove(3, 3)])
    assert here(bench) == present and not bench.debugger.in_past
    assert bench.notices == [Message(b"added")]
    bench.play(1)
    assert bench.debugger.session.state.devices.x == 3


def test_a_press_in_the_past_starts_a_branch(bench):
    timeline = bench.debugger.timeline
    timeline.mark("early", bench.debugger.moment)
    bench.key("w", 300)
    timeline.mark("late", bench.debugger.moment)
    bench.debugger.travel.go_to(timeline.bookmarks["early"])
    bench.play()
    bench.key("a", 50)
    assert (timeline.end, [*timeline.bookmarks], bench.value("score")) == (Moment(80), ["early"], 4)
    assert timeline.thumbnails.nearest(300).tick < 80
    assert timeline.thumbnails.nearest(0).pixels.shape == (8, 16)


def test_a_long_trip_shows_progress_and_can_be_cancelled(bench, monkeypatch):
    monkeypatch.setattr(travel, "_SLICE", 0)
    debugger, sessions = bench.debugger, []
    debugger.on_session = sessions.append
    debugger.travel.go_to(Moment(4))
    assert [(debugger.advance().stop, debugger.travel.progress) for _ in range(2)] == [
        (Stop.TICK, 0.25),
        (Stop.TICK, 0.5),
    ]
    debugger.travel.cancel()
    assert bench.play().reason is Reason.NOT_FOUND and (debugger.moment, sessions) == (Moment(30), [])
    debugger.travel.go_to(Moment(4))
    bench.play()
    assert debugger.moment == Moment(4) and sessions == [debugger.session]


def test_one_can_go_back_from_the_end_of_the_game(bench):
    bench.key("x")
    assert bench.debugger.session.ended
    bench.debugger.travel.step_back()
    assert bench.play() and bench.where == ("keydown", "endcode")
    assert bench.debugger.finish().stop is Stop.ENDED


def test_snapshots_are_thinned_to_their_budget_and_any_moment_is_still_reached(game):
    bench = Bench(game, snapshot_budget=60_000)
    bench.play(1000)
    early = here(bench)
    bench.play(3000)
    checkpoints = bench.debugger.timeline.checkpoints
    assert 30_000 < checkpoints.size <= 60_000 and checkpoints.before(Moment(4000)).moment.tick > 3870
    assert checkpoints.before(Moment(3000)) is not None
    bench.debugger.travel.go_to(early[0])
    assert bench.play() and here(bench) == early


def test_thumbnails_grow_sparser(bench):
    thumbnails = Thumbnails()
    for _ in range(1500):
        thumbnails.take(thumbnails.due, bench.debugger.session.state.screen)
    assert len(thumbnails.pictures) <= 512 and thumbnails.pictures[0].tick == 0


def test_a_reloaded_script_keeps_the_state_and_a_running_handler_its_old_code(bench):
    listing = bench.listing("add")
    bench.break_at("add", "before = score")
    bench.key("a")
    bench.debugger.breakpoints.toggle(listing, listing.text.split("\n").index("before = score") + 1)
    bench.debugger.reload(
        listing.id, listing.text.replace("before + ", "before - ").replace("n * 2", "n * 3")
    )
    bench.play()
    assert bench.value("score") == 6
    bench.key("a")
    assert bench.value("score") == 0
    with pytest.raises(ScriptTextError):
        bench.debugger.reload(listing.id, "a_b")


def test_the_last_event_is_replayed_with_the_fix(bench):
    bench.key("a", 80)
    bench.key("e", 80)
    listing = bench.listing("add")
    bench.debugger.reload(listing.id, listing.text.replace("score / 0", "score * 10"))
    bench.play(5)
    bench.debugger.redo_last_event()
    assert bench.play() is None and bench.value("score") == 40 and bench.debugger.moment.tick < 160


def test_a_retry_goes_back_and_plays_on_with_the_latest_edits(bench):
    bench.debugger.timeline.mark("door", bench.debugger.moment)
    bench.key("w", 60)
    listing = bench.listing("add")
    bench.debugger.reload(listing.id, listing.text.replace("n * 2", "n * 3"))
    bench.play()
    bench.debugger.retry("door")
    assert bench.play(60) is None and bench.value("score") == 0
    bench.key("a")
    assert bench.value("score") == 6


@pytest.mark.parametrize(
    ("ticks", "text"), [(0, "0:00.00"), (7410, "2:03.50"), (223410, "1:02:03.50"), (-30, "-0:00.50")]
)
def test_times(ticks, text):
    assert clock_text(ticks) == text


def test_a_pause_ends_a_trip_and_play_resumes_where_it_was(bench):
    bench.debugger.travel.go_to(Moment(0))
    bench.debugger.interrupt()
    assert bench.play(5) is None and bench.debugger.moment == Moment(35)


def test_a_rehearsed_step_back_arrives_at_once_and_one_from_elsewhere_is_not_used(bench, monkeypatch):
    debugger, travel = bench.debugger, bench.debugger.travel
    monkeypatch.setattr("core.debug.history.travel._SLICE", 0)
    bench.break_at("double", "return n * 2")
    bench.key("w")
    while travel.rehearse():
        pass
    travel.step_back()
    debugger.advance()
    assert debugger.pause and bench.where == ("add", "score = before + double (n)")
    while travel.rehearse():
        pass
    debugger.step(Step.IN)
    bench.play()
    travel.step_back()
    bench.play()
    assert bench.where == ("add", "score = before + double (n)")


def test_the_past_runs_its_calls_on_its_own_state(tmp_path):
    boot = "code boot () ; global n ; endcode ; code idle () ; bump () ; forceupdate () ; endcode"
    plan = BootPlan(code(boot), code("code bump () ; n = n + 1 ; endcode"))
    bench = Bench(open_game(write_game(tmp_path, {"BOOTFILE": plan})))
    bench.play(100)
    then = here(bench)
    bench.play(100)
    bench.debugger.travel.go_to(then[0])
    assert bench.play().reason is Reason.ARRIVED and here(bench) == then
