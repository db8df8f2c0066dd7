import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from studio.debugger.breakpoint_dialog import BreakpointDialog
from tests.support.debugger_window import Developer, rows


def stop_in_add(dev):
    dev.open_handler("add")
    dev.click_gutter("before = score")
    dev.key("a")
    dev.until_paused()


def test_a_click_in_the_gutter_stops_the_game_and_the_function_keys_step(dev):
    stop_in_add(dev)
    assert dev.running_line == "before = score"
    assert dev.view.hasFocus()
    for key, line in (
        ("F10", "score = before + double (n)"),
        ("F11", "return n * 2"),
        ("Shift+F11", "endcode"),
        ("F7", "return n * 2"),
        ("Shift+F5", "before = score"),
    ):
        dev.until_paused(key)
        assert dev.running_line == line
    assert not dev.window.isFullScreen()
    dev.press("F9", "F5")
    dev.sees("added")
    assert dev.value("score") == 4
    assert dev.editor.text.gutter.marks.running is None


def test_the_stack_shows_each_frame_and_its_locals(dev):
    stop_in_add(dev)
    stack = dev.panel("stack")
    assert [row[0] for row in rows(stack.frames)] == ["add", "keydown", "keydown"]
    assert rows(stack.values)[:2] == [["n", "2"], ["before", "0"]]
    dev.click_row(stack.frames, 2)
    assert dev.running_line == "sendtoscene (currentscene (), keydown (k))"
    assert rows(stack.values)[0] == ["k", '"a"']


def test_run_to_a_line_next_event_and_next_tick(dev):
    dev.open_handler("double").text.go_to(dev.line_of("return n * 2"))
    dev.press("Ctrl+F10")
    dev.key("a")
    dev.until_paused()
    assert dev.running_line == "return n * 2"
    tick = dev.driver.session.tick
    dev.until_paused("Shift+F6")
    assert dev.driver.session.tick == tick + 1
    dev.press("F6", "r")
    dev.until_paused()
    assert dev.host.frame.arguments == {"k": '"r"'}


def test_a_breakpoint_brings_the_debug_layout_forward(dev):
    dev.open_handler("add")
    dev.click_gutter("before = score")
    dev.choose("View", "Layout", "Play")
    dev.key("a")
    dev.until_paused()
    assert dev.editor.isVisible()
    assert dev.running_line == "before = score"


def test_the_console_completes_recalls_and_sees_locals(dev):
    stop_in_add(dev)
    dev.press("Ctrl+Shift+C")
    dev.type("luc\t = n + 5\nluck\n")
    dev.press("Up", "Up")
    console = dev.panel("console")
    assert console.entry.text() == "luck = n + 5"
    console.entry.clear()
    dev.type('message ("<b>hi")\nluck = 1 / 0\n')
    said = console.output.toPlainText().split("\n")
    assert said[:5] == ["> luck = n + 5", "> luck", "7", '> message ("<b>hi")', "<b>hi"]
    assert said[6].startswith("Error 55: ")
    assert dev.host.paused
    assert dev.running_line == "before = score"


def test_watches_follow_the_game_and_refuse_what_would_change_it(dev):
    watches = dev.panel("watches")
    watches.entry.setFocus()
    dev.type("score + 1\nrandom (3)\n")
    assert "would change the run" in dev.message
    dev.key("a")
    dev.wait(lambda: rows(watches.list) == [["score + 1", "5"]])
    dev.click_row(watches.list, 0)
    dev.press("Del")
    assert rows(watches.list) == []


def test_a_breakpoint_with_a_condition_is_added_switched_and_removed(dev):
    panel = dev.panel("breakpoints")
    dev.tool(panel, "Add…")
    dialog = dev.dialog(BreakpointDialog)
    dev.press("Return")
    assert "a name is needed" in dialog.complaint.text()
    dev.type("add")
    dialog.condition.setFocus()
    dev.type("score > 0\n")
    dev.activate()
    dev.key("a")
    dev.sees("added")
    dev.until_paused("a")
    assert dev.value("score") == 4
    assert rows(panel.list) == [["add, if score > 0", "1"]]
    box = panel.list.visualRect(panel.list.model().index(0, 0))
    QTest.mouseClick(
        panel.list.viewport(), Qt.MouseButton.LeftButton, pos=box.adjusted(0, 0, 20 - box.width(), 0).center()
    )
    assert [point.enabled for point in dev.host.debugger.breakpoints] == [False]
    dev.click_row(panel.list, 0)
    dev.press("Del")
    assert rows(panel.list) == []


def test_one_button_breaks_on_script_errors(dev):
    dev.tool(dev.panel("breakpoints"), "On Errors")
    dev.key("e")
    dev.until_paused()
    assert dev.running_line == "score = score / 0"
    assert "zero" in dev.message


def test_the_inspector_searches_sorts_marks_and_edits(dev):
    panel = dev.panel("inspector")
    table = panel.table
    assert [row[0] for row in rows(table)] == ["lit", "luck", "passes", "score"]
    header = table.horizontalHeader()
    QTest.mouseClick(
        header.viewport(),
        Qt.MouseButton.LeftButton,
        pos=header.rect().adjusted(0, 0, 30 - header.width(), 0).center(),
    )
    assert rows(table)[0][0] == "score"
    panel.search.setFocus()
    dev.type("sco")
    dev.click_row(table, 0, 1, double=True)
    dev.type("40 + 2\n")
    dev.wait(lambda: rows(table) == [["score", "42", "number"]])
    assert table.model().index(0, 1).data(Qt.ItemDataRole.BackgroundRole) is not None
    assert not dev.host.paused


def test_when_did_this_last_change_goes_to_the_statement(dev):
    dev.key("a")
    dev.sees("added")
    table = dev.panel("inspector").table
    dev.ask_row(table, 3, 1, "When Did")
    dev.until_paused()
    assert dev.running_line == "score = before + double (n)"
    assert "score" in dev.message
    assert rows(table)[3][:2] == ["score", "0"]
    dev.until_paused("Ctrl+F5")
    assert dev.value("score") == 4


def test_the_past_can_be_reached_after_the_game_has_ended(dev):
    dev.key("x")
    dev.wait(lambda: dev.driver.session.ended)
    dev.until_paused("F7")
    assert not dev.driver.session.ended


def test_a_hidden_panel_is_not_refreshed(dev, monkeypatch):
    inspector, calls = dev.panel("inspector"), []
    dev.panel("watches")
    monkeypatch.setattr(inspector, "refresh", lambda: calls.append(1))
    dev.until_paused("F5")
    assert not calls
    dev.panel("inspector")
    assert calls


def test_play_only_mode_has_no_debugger(open_window, tmp_path):
    dev = Developer(open_window(play_only=True), tmp_path / "game")
    dev.drop(dev.folder)
    assert dev.host.attached is None
    assert dev.driver.session.engine.hooks is None
    dev.press("F5")
    assert not dev.host.paused
    dev.choose("View", "Play-Only Mode")
    dev.choose("View", "Layout", "Debug")
    holder = dev.window.debugging.holders["stack"]
    dev.wait(lambda: holder.findChild(QPushButton))
    QTest.mouseClick(holder.findChild(QPushButton), Qt.MouseButton.LeftButton)
    assert dev.host.attached


def test_the_window_is_imported_without_what_a_first_picture_does_not_need():
    late = {"core.debug.debugger", "core.engine.engine", "core.formats.movies.builder"}
    late |= {"pyqtgraph", "PIL", "filelock", "tomlkit", "numba", "typer"}
    code = f"import sys, studio.window; print({late} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_error_in_the_log_leads_to_its_line(dev):
    dev.choose("View", "Layout", "Play")
    dev.key("e")
    dev.wait(lambda: "zero" in "".join(dev.log()[-1:]))
    dev.click_row(dev.window.log, len(dev.log()) - 1, double=True)
    assert dev.editor.text.line == dev.line_of("score = score / 0")


def test_breakpoints_are_passed_over_in_play_only_mode(dev):
    dev.open_handler("add")
    dev.click_gutter("before = score")
    dev.choose("View", "Play-Only Mode")
    dev.key("a")
    dev.sees("added")
