import time

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QTreeWidgetItemIterator

from core.debug.history.search import Search
from core.debug.log.events import EventLog, Filter
from core.debug.log.trail import Kind
from core.engine.screen.hits import hit_test
from core.engine.script.chains import Link
from core.formats.text import CodePage
from core.game.saves import SaveShelf
from studio.cli import main
from studio.debugger.panels.event_list import EventList
from studio.debugger.start import start_with
from studio.inspector.warp import WarpDialog
from studio.launch import Start
from tests.support.debugger_window import LEFT, Developer, rows


def tree(panel):
    items = [each.value() for each in QTreeWidgetItemIterator(panel.tree)]
    return {(item.text(0), item.text(1)): panel.tree.indexFromItem(item) for item in items}


def press_a(dev):
    score = dev.value("score")
    dev.key("a")
    dev.wait(lambda: dev.value("score") > score)


def tick_box(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))


def test_the_log_shows_each_link_and_leads_to_the_source_and_the_moment(dev):
    panel = dev.panel("events")
    press_a(dev)
    dev.key("e")
    dev.wait(lambda: "zero" in rows(panel.list)[-1][2])
    assert not any(row[1].startswith("idle") for row in rows(panel.list))
    panel.search.setFocus()
    dev.type("added")
    [row] = rows(panel.list)
    assert "Porch" in row[1]
    assert "score" in row[2]
    [passed] = [index for (text, result), index in tree(panel).items() if result == "passed"]
    dev.click_row(panel.tree, passed, double=True)
    assert dev.editor.title() == "scene Porch"
    dev.tool(panel, "Go Back to It")
    dev.until_paused()
    assert (dev.host.frame.handler, dev.value("score")) == ("keydown", 0)


def test_an_idle_pass_unfolds_when_it_is_chosen(dev):
    panel = dev.panel("events")
    dev.until_paused("F5")
    tick_box(panel.idle)
    dev.click_row(panel.list, 2)
    assert any(text.startswith("passes") for text, _ in tree(panel))


def test_a_search_looks_inside_idle_passes_once_they_are_ticked(dev):
    panel = dev.panel("events")
    dev.wait(lambda: dev.value("passes") >= 2)
    dev.until_paused("F5")
    panel.search.setFocus()
    dev.type("passes: 1 ")
    assert not rows(panel.list)
    tick_box(panel.idle)
    dev.wait(lambda: len(rows(panel.list)) == 1)
    dev.click_row(panel.list, 0)
    assert ("passes: 1 → 2", "") in tree(panel)


def test_a_long_log_is_taken_in_slices_and_follows_what_is_dropped(qtbot):
    log, events = EventLog(CodePage.MAC_ROMAN, capacity=64_000), EventList()
    search = Search(log, Filter())
    for tick in range(40_000):
        log.add(tick, tick, [(Link("bootfile", 1, b"boot"),), b"keydown", None], True)
        if tick % 15_000 == 0:
            events.follow(search)
    while search.progress is not None:
        events.follow(search)
    assert (events.number(0), events.rowCount()) == (log.first, log.end - log.first)
    assert log.first > 0


def test_the_timeline_scrubs_bookmarks_and_branches(dev):
    panel = dev.panel("timeline")
    dev.press("Ctrl+Shift+M")
    dev.wait(lambda: dev.driver.session.tick > dev.host.debugger.timeline.bookmarks["Bookmark 1"].tick + 2)
    press_a(dev)
    dev.until_paused("F5")
    QTest.mouseClick(panel.strip, LEFT, pos=QPoint(round(panel.strip.to_x(8 / 60)), 40))
    dev.wait(lambda: dev.driver.session.tick == 8)
    assert dev.value("score") == 0
    dev.click_row(panel.bookmarks, 0)
    dev.press("F2")
    dev.type("before\n")
    dev.wait(lambda: list(dev.host.debugger.timeline.bookmarks) == ["before"])
    dev.click_row(panel.bookmarks, 0, double=True)
    dev.wait(lambda: dev.host.debugger.moment == dev.host.debugger.timeline.bookmarks["before"])
    dev.tool(panel, "Branch Here")
    assert dev.host.debugger.timeline.end == dev.host.debugger.moment


def test_the_profiler_times_handlers_and_marks_the_lines_that_ran(dev):
    panel = dev.panel("profiler")
    tick_box(panel.measure)
    press_a(dev)
    dev.wait(lambda: ["double", "1"] in [[row[0], row[2]] for row in rows(panel.table)])
    dev.click_row(panel.table, [row[0] for row in rows(panel.table)].index("double"), double=True)
    assert dev.editor.text.line == dev.line_of("code double (n)")
    assert not panel.plot.grab().isNull()
    QTest.keyClicks(panel.subject, "C")
    tick_box(panel.measure)
    press_a(dev)
    dev.wait(lambda: dev.editor.text.gutter.marks.counts.get(dev.line_of("return n * 2")))
    assert dev.editor.text.gutter.marks.counts[dev.line_of("quit ()")] == 0
    assert "scene Porch" in [row[0] for row in rows(panel.table)]


def test_practice_splits_retries_and_slows(dev):
    panel = dev.panel("practice")
    panel.expression.setFocus()
    dev.type("score > 0\n")
    dev.tool(panel, "Start")
    dev.tool(panel, "Bookmark")
    press_a(dev)
    dev.wait(lambda: rows(panel.list)[0][3] == panel.clock.text())
    dev.tool(panel, "Retry")
    dev.wait(lambda: dev.value("score") == 0 and dev.driver.running)
    QTest.keyClicks(panel.speed, "H")
    assert dev.driver.speed == 0.5


def test_picking_shows_the_object_and_the_game_gets_no_click(dev):
    dev.press("Ctrl+Shift+C")
    dev.type('propvisible ("lamp", true)\n')
    engine, pixels = dev.driver.session.engine, [(x, y) for x in range(16) for y in range(8)]

    def on_the_lamp():
        return [at for at in pixels if hit_test(engine, *at)[0] == "prop"]

    dev.wait(on_the_lamp)
    dev.until_paused("F5", "F4")
    dev.click(*on_the_lamp()[0])
    assert dev.message.startswith("That is the prop Lamp")
    assert dev.editor.title() == "prop Lamp"
    assert dev.panel("inspector").table.current[0].key == "Lamp"
    tick = dev.driver.session.tick
    dev.press("F5")
    dev.wait(lambda: dev.driver.session.tick > tick + 10)
    assert dev.value("score") == 0


def test_an_overlay_is_drawn_over_the_picture(dev):
    dev.until_paused("F5")
    plain = dev.view.grab().toImage()
    dev.choose("Debug", "Overlays", "Buttons")
    assert dev.view.grab().toImage() != plain
    dev.choose("Debug", "Overlays", "Buttons")
    assert dev.view.grab().toImage() == plain


def test_warping_from_the_dialog_and_the_plan(dev):
    panel = dev.panel("plan")
    dev.tool(panel, "Warp…")
    QTest.keyClicks(dev.dialog(WarpDialog).room, "a")
    dev.push("Warp")
    dev.wait(lambda: panel.view.plan and panel.view.plan.name == "attic")
    here = dev.value("currentscene ()").decode()
    other = next(spot for spot in panel.view.plan.spots if spot.kind == "scene" and spot.name != here)
    QTest.mouseDClick(panel.view, LEFT, pos=panel.view.point_of(other.x, other.y).toPoint())
    dev.wait(lambda: dev.driver.session.state.set and dev.value("currentscene ()").decode() == other.name)


def test_a_recording_is_saved_exported_and_replayed(dev, tmp_path):
    press_a(dev)
    dev.choose("Debug", "Save Recording…")
    dev.pick(tmp_path / "run.dfrec")
    dev.activate()
    dev.choose("Debug", "Export as a Walk…")
    dev.pick(tmp_path / "run.walk")
    dev.wait(lambda: dev.message.startswith("Exported"))
    assert "key a" in (tmp_path / "run.walk").read_text()
    for name in ("run.walk", "run.dfrec"):
        first = dev.host.debugger
        dev.activate()
        dev.choose("Debug", "Replay a Recording…")
        dev.pick(tmp_path / name)
        assert (
            ("not a dfstudio recording" in dev.message)
            == (dev.host.debugger is first)
            == (name == "run.walk")
        )
    dev.sees("added")


def test_the_export_of_a_walk_can_be_cancelled(dev, tmp_path, monkeypatch):
    ended = []

    def endless(recording, path, progress):
        try:
            while True:
                progress(0.25)
                time.sleep(0.005)
        finally:
            ended.append(path)

    monkeypatch.setattr("core.debug.recordings.walks.export_walk", endless)
    dev.choose("Debug", "Export as a Walk…")
    dev.pick(tmp_path / "run.walk")
    dev.wait(lambda: any(each.text().endswith("25%") for each in dev.window.findChildren(QLabel)))
    dev.push("Cancel")
    dev.wait(lambda: ended)


def test_an_earlier_run_is_recovered_with_its_edits(dev):
    dev.open_handler("double")
    dev.retype("return n * 2", "return n * 5")
    dev.press("Ctrl+Return")
    press_a(dev)
    dev.choose("Play", "Restart Game")
    dev.choose("Debug", "Recover an Earlier Run")
    dev.from_menu("Until")
    dev.until_paused()
    assert dev.value("score") == 10


def test_launch_options_break_and_warp(user, tmp_path):
    dev = Developer(user, tmp_path / "game")
    start_with(dev.window, Start(warp="attic", breaks=("boot",)))
    dev.drop(dev.folder)
    dev.until_paused()
    assert dev.running_line == "global passes, score, luck, lit"
    dev.press("F5")
    dev.wait(lambda: dev.driver.session.idle and dev.value("score") == 100)
    assert not list(dev.host.debugger.log.find(Filter(kind=Kind.ERROR)))


def test_launch_options_load_a_save_and_replay(open_window, player, small_game, tmp_path):
    player.press("+", "Ctrl+Shift+S")
    shelf = SaveShelf(player.window.player.game).folder
    player.wait(lambda: list(shelf.rglob("*.ti")))
    player.choose("Debug", "Save Recording…")
    player.pick(tmp_path / "run.dfrec")
    loader, replayer = open_window(), open_window()
    start_with(replayer.window, Start(replay=tmp_path / "run.dfrec"))
    replayer.drop(small_game)
    replayer.wait(lambda: "count 1" in replayer.log())
    start_with(loader.window, Start(load=next(shelf.rglob("*.ti"))))
    loader.drop(small_game)
    loader.wait(lambda: loader.driver.session.state.globals.values.get(b"count") == 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--play", "--break", "boot"], "need the debugger"), (["--replay", "none.dfrec"], "no such file")],
)
def test_bad_launch_options_are_refused_before_the_window_opens(options, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(options)
    assert cause in capsys.readouterr().err


def test_a_remembered_breakpoint_is_listed_when_the_game_opens_with_the_list_in_view(dev):
    dev.open_handler("double")
    dev.click_gutter("return n * 2")
    panel = dev.panel("breakpoints")
    listed = rows(panel.list)
    dev.choose("File", "Close Game")
    dev.drop(dev.folder)
    dev.wait(lambda: dev.driver.session.tick > 2)
    assert rows(dev.panel("breakpoints").list) == listed != []
