"""The window without a mouse, and on a small screen."""

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QDockWidget

from core.debug.inspection.tables import Subject
from tests.support.debugger_window import Developer, rows


@pytest.fixture
def dev(user, tmp_path):
    return Developer(user, tmp_path / "game").start()


def dock_in_focus(window):
    focus = QApplication.focusWidget()
    return next(
        (dock.objectName() for dock in window.findChildren(QDockWidget) if dock.isAncestorOf(focus)), ""
    )


def ask_for(user, command):
    user.press("Ctrl+Shift+P")
    user.type(command + "\n")
    user.activate()


def test_enter_clicks_what_page_down_points_at_until_the_mouse_is_used(player):
    player.press("PgDown", "Return")
    player.sees("click 250 120")
    player.click(9, 9)
    player.press("Return", "+")
    player.sees("count 1")
    assert player.log()[-2] == "click 9 9"


def test_an_object_is_picked_and_a_value_changed_by_key(dev):
    dev.press("F4", "PgDown", "Return")
    assert dev.message.startswith("That is the ")
    panel = dev.panel("inspector")
    panel.reveal(Subject.GLOBALS, '"score"')
    panel.table.setFocus()
    dev.press("Right", "Return", "7", "Return")
    dev.wait(lambda: dev.value("score") == 7)


def test_every_menu_has_an_access_key_of_its_own(user):
    keys = [each.text().partition("&")[2][:1] for each in user.window.menuBar().actions()]
    assert all(keys) and len(set(keys)) == len(keys)


def test_the_focus_goes_round_the_panels_in_view_and_back_to_the_game(dev):
    dev.open_handler("double")
    visited = []
    for _ in range(5):
        dev.press("Alt+PgDown")
        visited.append(dock_in_focus(dev.window))
    assert visited == ["game", "stack", "events", "inspector", ""]
    assert dev.editor.text.hasFocus()
    dev.press("Alt+PgUp")
    assert dock_in_focus(dev.window) == "inspector"
    dev.press("Alt+0")
    assert dev.view.hasFocus()


def test_a_panel_behind_another_comes_forward_with_the_focus_when_asked_for(dev):
    ask_for(dev, "watches")
    dev.wait(
        lambda: dock_in_focus(dev.window) == "watches" and dev.window.focusWidget().inherits("QLineEdit")
    )
    dev.type("score\n")
    assert rows(dev.window.debugging.holders["watches"].panel.list) == [["score", "0"]]
    ask_for(dev, "watches")
    assert not dev.window.commands["dock.watches"].isChecked()


def test_enter_opens_an_event_and_the_timeline_takes_keys(dev):
    dev.panel("events").setFocus()
    dev.press("Down", "Return")
    assert dev.editor.title() == "Boot Script"
    dev.panel("timeline").setFocus()
    dev.until_paused("Home")
    assert dev.driver.session.tick == 0
    dev.press("End")
    dev.wait(lambda: dev.driver.session.tick == dev.host.debugger.timeline.end.tick)


def test_the_layouts_and_the_list_of_keys_fit_a_small_screen(dev):
    dev.workspace.open("hall.set")
    dev.wait(lambda: dev.editor)
    for layout in ("Alt+3", "Alt+2"):
        dev.press(layout)
        QApplication.processEvents()
        least = dev.window.minimumSizeHint()
        assert least.boundedTo(QSize(960, 520)) == least
    dev.open_handler("double")
    dev.wait(lambda: dev.workspace.minimumSizeHint().height() < 250)
    dev.choose("Help", "Keys")
    dialog = dev.activate()
    assert dialog.size().boundedTo(dialog.screen().availableSize()) == dialog.size()
    dialog.close()
