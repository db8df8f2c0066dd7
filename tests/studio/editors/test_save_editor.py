import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QInputDialog, QLineEdit, QPushButton, QToolButton

from core.analysis.saves.fields import Section
from core.engine.saves.saving import save_game
from core.formats.saves.patch import save_file
from core.formats.saves.read import read_save
from core.formats.saves.write import write_save
from core.game.saves import SaveShelf
from studio.editors.saves.adding import TimerDialog
from studio.editors.saves.window import SaveWindow
from studio.player.save_browser import SaveBrowser

LEFT = Qt.MouseButton.LeftButton


def editor_of(user):
    user.wait(lambda: user.window.findChild(SaveWindow))
    editor = user.window.findChild(SaveWindow)
    editor.activateWindow()
    user.wait(editor.isActiveWindow)
    return editor


def push(editor, text):
    buttons = editor.findChildren(QPushButton) + editor.findChildren(QToolButton)
    [button] = [each for each in buttons if each.text() == text]
    QTest.mouseClick(button, LEFT)


def double_click(table, key, column):
    table.select(key, column)
    point = table.visualRect(table.currentIndex()).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=point)
    QTest.mouseDClick(table.viewport(), LEFT, pos=point)


def retype(editor, name, text):
    table = editor.sheets.tables[Section.GLOBAL]
    double_click(table, name, 1)
    line = table.findChildren(QLineEdit)[-1]
    line.selectAll()
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)


@pytest.fixture
def stored(player, tmp_path):
    saved = read_save(save_file(save_game(player.driver.session.engine, b"Other")))
    saved.globals[b"phase"] = 1
    (tmp_path / "a.ti").write_bytes(write_save(saved))
    return tmp_path / "a.ti"


def test_a_value_is_edited_undone_written_with_a_backup_and_loaded_in_the_player(player, stored):
    before = stored.read_bytes()
    player.choose("File", "Edit a Saved Game…")
    player.pick(stored)
    editor = editor_of(player)
    retype(editor, "phase", "42")
    player.wait(lambda: editor.save.saved.globals[b"phase"] == 42)
    assert "no script of the game mentions phase" in editor.messages.text
    push(editor, "Undo")
    assert editor.save.data == before
    push(editor, "Redo")
    push(editor, "Save")
    assert (stored.read_bytes(), stored.with_name("a.ti.bak").read_bytes()) == (editor.save.data, before)
    push(editor, "Load in the Player")
    player.wait(lambda: player.driver.session.state.globals.values.get(b"phase") == 42)


def test_a_save_from_the_browser_takes_values_from_the_live_game(player):
    player.window.saving.quick_save()
    player.wait(SaveShelf(player.window.player.game).quick)
    player.driver.session.state.globals.add(b"later", 7)
    player.window.saving.browse()
    player.dialog(SaveBrowser)
    player.push("Edit…")
    editor = editor_of(player)
    push(editor, "Compare with the Live Game")
    double_click(editor.sheets.differences, "later", 2)
    assert editor.save.saved.globals[b"later"] == 7
    push(editor, "Undo")


def test_a_save_of_an_unknown_game_opens_without_it_and_is_not_dropped_unasked(player, stored):
    player.window.opener.close()
    player.drop(stored)
    editor = editor_of(player)
    push(editor, "Add Global")
    QTest.keyClicks(player.dialog(QInputDialog).findChild(QLineEdit), "gift = ring")
    player.press("Return")
    assert editor.save.saved.globals[b"gift"] == b"ring"
    assert not player.window.close()
    player.push("Discard")
    player.wait(lambda: not player.window.findChild(SaveWindow))


def test_an_upgrade_with_nothing_to_add_leaves_the_save_alone(player, stored):
    player.choose("File", "Edit a Saved Game…")
    player.pick(stored)
    editor = editor_of(player)
    push(editor, "Upgrade for Mods")
    player.wait(lambda: "lacks nothing" in editor.messages.text)
    assert (editor.save.data, editor.isWindowModified()) == (stored.read_bytes(), False)


def test_a_loop_is_added_in_a_dialog_that_refuses_a_long_name_and_is_deleted(player, stored):
    player.choose("File", "Edit a Saved Game…")
    player.pick(stored)
    editor = editor_of(player)
    loops, tabs = editor.sheets.tables[Section.LOOP], editor.sheets.tabBar()
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(editor.sheets.indexOf(loops)).center())
    push(editor, "Add Loop")
    dialog = player.dialog(TimerDialog)
    _, name, handler = dialog.findChildren(QComboBox)
    name.lineEdit().selectAll()
    QTest.keyClicks(name, "nobody")
    QTest.keyClicks(handler, "sixteenlettersxy")
    player.press("Return")
    assert "15" in dialog.refusal.text()
    QTest.keyClick(handler, Qt.Key.Key_Backspace)
    player.press("Return")
    [(slot, loop)] = editor.save.saved.loops.items()
    assert (loop.name, loop.handler) == (b"nobody", b"sixteenlettersx")
    assert "no actor 'nobody'" in editor.messages.text
    loops.select(str(slot))
    push(editor, "Delete Loop")
    assert not editor.save.saved.loops
    push(editor, "Save")


def test_the_window_is_worked_and_closed_by_keys(player, stored, tmp_path):
    saved = read_save(save_file(stored.read_bytes()))
    saved.globals[b"phase"] = 2
    (tmp_path / "b.ti").write_bytes(write_save(saved))
    player.choose("File", "Edit a Saved Game…")
    player.pick(stored)

    def press(*keys):
        for key in keys:
            QTest.keySequence(editor_of(player).windowHandle(), QKeySequence(key))

    press("Ctrl+D")
    player.pick(tmp_path / "b.ti")
    press("Down", "Return", "Ctrl+Shift+S")
    player.pick(tmp_path / "c.ti")
    assert read_save(save_file((tmp_path / "c.ti").read_bytes())).globals[b"phase"] == 2
    assert editor_of(player).windowTitle().startswith("c.ti")
    press("Ctrl+W")
    player.wait(lambda: not player.window.findChild(SaveWindow))


def test_the_menu_key_offers_the_choices_of_the_current_cell(player, stored):
    player.choose("File", "Edit a Saved Game…")
    player.pick(stored)
    table = editor_of(player).sheets.tables[Section.GLOBAL]
    table.select("phase", 1)
    # Where Qt puts the event for that key.
    at = table.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle).center()
    QApplication.sendEvent(table, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, at, at))
    assert table.current[0].key == "phase"
