import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QDockWidget, QLabel, QListWidget, QToolButton

from core.folders import settings_folder
from core.formats.text import CodePage
from studio import opener
from studio.actions import Action
from studio.focus import is_in_view
from studio.player.driver import Hold
from studio.player.keys import game_key
from tests.support.window import write_small_game


def docks(user):
    return {dock.objectName() for dock in user.window.findChildren(QDockWidget) if dock.isVisible()}


def test_the_first_page_opens_a_game(user, small_game):
    assert docks(user) == set()
    user.push("Open a game's folder…")
    user.pick(small_game)
    user.qtbot.waitUntil(user.window.opener.progress.isHidden, timeout=120_000)
    user.sees("boot")
    assert user.window.windowTitle() == "Small — dfstudio"
    assert docks(user) == {"files", "log", "backlog"}


def test_the_demo_is_offered(open_window, small_game, monkeypatch):
    monkeypatch.setattr(opener, "DEMO", small_game)
    user = open_window()
    user.push("Play the demo")
    user.sees("boot")
    assert user.window.player.game.path == small_game


def test_the_first_page_can_be_reached_from_a_running_game(player):
    player.choose("Help", "Where to Get Titanic")
    assert player.window.welcome.isVisible()


def test_what_is_not_a_game_is_named_and_play_goes_on(player, tmp_path_factory):
    archive = tmp_path_factory.mktemp("downloads") / "<i>game.zip"
    player.drop(archive)
    assert "<i>game.zip" in player.banner()
    assert player.window.banner.message.textFormat() == Qt.TextFormat.PlainText
    player.press("+")
    player.sees("count 1")


@pytest.mark.parametrize("content", [None, b"rubbish"])
def test_a_missing_or_damaged_file_is_named_even_to_a_player(open_window, small_game, content):
    stage = small_game / "MAIN.STG"
    stage.unlink()
    if content:
        stage.write_bytes(content)
    user = open_window(play_only=True)
    user.drop(small_game)
    assert "main.stg" in user.banner().lower()


def test_one_of_several_editions_is_chosen(user, tmp_path):
    for name in ("English", "German"):
        write_small_game(tmp_path / name)
    user.drop(tmp_path)
    user.dialog(QDialog)
    user.press("Down", "Return")
    user.sees("boot")
    assert user.window.player.game.name == "German"


def test_layout_theme_and_recent_games_are_remembered(player, open_window, small_game):
    player.choose("View", "Log")
    player.choose("View", "Theme", "Dark")
    player.window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, player.window.files.parent())
    player.window.close()
    user = open_window()
    assert user.window.palette().window().color().lightness() < 64
    user.choose("File", "Open Recent", str(small_game))
    user.sees("boot")
    assert docks(user) == {"files", "backlog"}
    assert user.window.dockWidgetArea(user.window.files.parent()) == Qt.DockWidgetArea.RightDockWidgetArea
    user.choose("View", "Theme", "Light")
    user.wait(lambda: user.window.palette().window().color().lightness() > 192)
    user.choose("View", "Reset Layout")
    assert docks(user) == {"files", "log", "backlog"}


def test_a_docks_title_bar_floats_it_and_closes_it(player):
    dock = player.window.findChild(QDockWidget, "log")
    floater, closer = dock.titleBarWidget().findChildren(QToolButton)
    for is_floating in (True, False):
        QTest.mouseClick(floater, Qt.MouseButton.LeftButton)
        assert dock.isFloating() == is_floating
    QTest.mouseClick(closer, Qt.MouseButton.LeftButton)
    assert docks(player) == {"files", "backlog"}
    assert not player.window.commands["dock.log"].isChecked()


def test_a_new_layout_has_its_own_tabs_in_front_and_is_painted(player, monkeypatch):
    painted = []
    monkeypatch.setattr(player.view, "overlays", [lambda _: painted.append(player.view.width())])
    player.driver.hold(Hold.PAUSE)
    player.choose("View", "Layout", "Debug")
    player.wait(lambda: painted and painted[-1] == player.view.width())
    in_view = {dock.objectName() for dock in player.window.findChildren(QDockWidget) if is_in_view(dock)}
    assert in_view == {"game", "stack", "events", "inspector"}


def test_newer_preferences_are_named(open_window, small_game):
    (settings_folder() / "studio.json").write_text('{"version": 7}')
    user = open_window()
    user.play(small_game)
    assert any("version 7" in each.text() for each in user.window.findChildren(QLabel) if each.isVisible())


def test_a_player_sees_no_welcome_page_unless_their_game_fails_to_open(open_window, tmp_path):
    user = open_window(play_only=True)
    user.window.opener.open(tmp_path)
    assert not user.window.welcome.isVisible()
    user.wait(user.window.welcome.isVisible)


def test_play_only_mode_has_no_developer_docks(open_window, small_game):
    user = open_window(play_only=True)
    user.play(small_game)
    assert docks(user) == set()
    assert not user.window.commands["dock.log"].isVisible()
    menus = [each.iconText() for each in user.window.menuBar().actions() if each.isVisible()]
    assert menus == ["File", "Edit", "Play", "View", "Help"]
    user.press("Ctrl+Shift+B")
    assert docks(user) == {"backlog"}
    user.choose("View", "Play-Only Mode")
    assert docks(user) == {"files", "log", "backlog"}


def test_function_keys_set_the_brightness_only_in_play_only_mode(player):
    player.press("F2")
    assert player.view.gamma == (0.65, 0.65, 0.65)
    before = player.view.picture.pixelColor(5, 5)
    player.choose("View", "Play-Only Mode")
    player.press("F1", "Ctrl+F4")
    assert player.view.gamma == pytest.approx((0.65, 0.65 * 20 / 21, 0.65 * 20 / 21))
    assert player.view.picture.pixelColor(5, 5).green() > before.green()
    player.press(*["F2"] * 40)
    assert player.view.gamma == (2.5, 2.5, 2.5)
    player.press("F9")
    assert player.view.picture.pixelColor(5, 5) == before


def test_full_screen_shows_the_picture_alone_and_escape_stays_the_games(player):
    player.press("F11")
    assert (docks(player), player.window.menuBar().isVisible()) == (set(), False)
    player.press("Escape")
    assert player.window.isFullScreen()
    player.press("F11")
    assert (docks(player), player.window.menuBar().isVisible()) == ({"files", "log", "backlog"}, True)


def test_closing_the_game_shows_the_first_page(player):
    player.choose("File", "Close Game")
    assert player.window.welcome.isVisible()
    assert not player.window.commands["save.quick"].isEnabled()
    recent = player.window.welcome.findChild(QListWidget)
    player.qtbot.mouseClick(recent.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, 10))
    player.wait(player.view.isVisible)


@pytest.mark.parametrize("way", [("Play-Only Mode",), ("Layout", "Play"), ("Layout", "Debug")])
def test_shortcuts_are_unique_and_work_during_play(player, way):
    player.choose("View", *way)
    every = [keys.toString() for _, action in player.window.commands for keys in action.shortcuts()]
    assert len(every) == len(set(every))
    for declared, _ in player.window.commands:
        # The customary editing keys are the game's while its picture has the focus.
        if declared.shortcuts and declared.shortcuts[0] not in ("Ctrl+Z", "Ctrl+S", "Ctrl+N", "Ctrl+W"):
            first = QKeySequence(declared.shortcuts[0])[0]
            event = QKeyEvent(QEvent.Type.KeyPress, first.key(), first.keyboardModifiers())
            assert game_key(event, CodePage.MAC_ROMAN) is None, declared.id


def test_a_later_action_takes_its_place_in_its_section(user):
    commands = user.window.commands
    commands.add(Action("file.first", "New", "File", -1), lambda: None)
    commands.add(Action("file.revert", "Revert", "File", 1), lambda: None)
    commands.add(Action("extra.step", "Step", "Extra"), lambda: None)
    texts = [action.iconText() for action in commands.menu("File").actions()]
    assert texts[:2] == ["New", ""]
    section = texts[texts.index("Close Game") :]
    assert section[section.index("") - 1] == "Revert"
    assert [action.iconText() for action in user.window.menuBar().actions()][-2:] == ["Extra", "Help"]
    with pytest.raises(ValueError, match="declared twice"):
        commands.add(Action("file.new", "New", "File"), lambda: None)


@pytest.mark.parametrize(("item", "text"), [("Keys", "Ctrl+Shift+S"), ("About dfstudio", "MIT")])
def test_help(user, item, text):
    user.choose("Help", item)
    assert any(text in each.text() for each in user.dialog(QDialog).findChildren(QLabel))
    user.press("Escape")


def test_opening_can_be_cancelled_and_the_present_game_plays_on(player, tmp_path):
    window, other = player.window, write_small_game(tmp_path / "Other")
    window.opener.open(other)
    player.push("Cancel")
    assert window.opener.progress.isHidden()
    finished = []
    window.background.run(lambda: None, finished.append)
    player.wait(lambda: finished)
    assert window.player.game.name == "Small"
