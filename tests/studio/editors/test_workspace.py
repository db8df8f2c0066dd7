import random
import shutil

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QDockWidget

from core.authoring.editing import stages
from core.authoring.editing.files import set_bytes
from core.authoring.editing.stages import add_flat
from core.authoring.starting import start_source_folder
from core.edit.change import Change, Created, Patched
from core.formats.contents import list_contents
from core.formats.geometry import Rect
from core.formats.sets.layout import SetHeader
from core.formats.stages.layout import StageHeader
from core.formats.stages.reader import StageFile
from core.formats.survey import Owner
from core.game.draft import set_field
from core.game.game import open_loose_file
from studio.command_palette import CommandPalette
from studio.editors.hex.editor import HexEditor
from studio.editors.page import Page
from tests.support.editing import HALL, HALL_2, open_project, write_two_discs
from tests.support.editors import Author, stored
from tests.support.window import BUTTON, write_small_game

KEY = "main.stg"


def nudge(author, name="MAIN.STG"):
    editor = author.open(name)
    author.click_at(editor.canvas, 250, 120)
    author.user.press("Right")
    return editor


def button_of(game):
    return StageFile(game.containers(KEY)).buttons(0)[0].rect


@pytest.mark.parametrize("first", ["Alt+1", "Alt+2"])
def test_the_game_is_playable_beside_an_editor_on_a_small_screen(author, first):
    author.window.resize(1366, 740)
    author.user.press(first, "Alt+3")
    editor = author.open("MAIN.STG")
    assert author.window.size() == QSize(1366, 740)
    assert editor.canvas.zoom >= 1
    assert author.user.view.height() >= 240
    author.user.click(256, 192)
    author.user.wait(lambda: author.user.log()[-1].startswith("click 25"))
    author.user.press("Alt+1")
    assert not editor.isVisible()
    assert author.user.view.width() > 600


def test_unsaved_work_is_asked_about_before_quitting(author, tmp_path):
    nudge(author)
    author.window.close()
    author.user.push("Cancel")
    assert author.window.isVisible()
    assert author.project.dirty
    author.window.close()
    author.user.push("Save")
    author.user.pick(tmp_path / "kept.dfmod")
    author.user.wait(author.window.isHidden)
    assert button_of(open_project(tmp_path / "kept.dfmod").game) == BUTTON.moved(1, 0)


def test_unsaved_work_is_asked_about_before_another_game_opens(author, tmp_path, small_game):
    nudge(author)
    author.user.drop(write_small_game(tmp_path / "Other", "Other"))
    assert author.project.game.name == "Small"
    author.user.push("Discard")
    assert author.project.game.name == "Other"
    assert author.workspace.pages == []
    assert open_project(small_game).unsaved_work() == []


def test_a_save_that_fails_keeps_the_work(author, tmp_path):
    nudge(author)
    author.window.close()
    author.user.push("Save")
    author.user.pick(tmp_path / "mod.txt")
    assert "Not saved" in author.user.banner()
    assert author.window.isVisible()
    assert author.project.dirty
    author.window.commands["file.save"].trigger()
    author.user.pick(tmp_path / "mod.dfmod")
    assert not author.project.dirty and author.window.banner.isHidden()


def test_work_left_by_a_crash_is_offered_back(user, small_game, monkeypatch, tmp_path):
    monkeypatch.setenv("DFSTUDIO_HOME", str(tmp_path / "before"))
    crashed = open_project(small_game)
    crashed.apply(stages.place_buttons(crashed.game, KEY, 0, {0: Rect(1, 2, 3, 4)}), "Place")
    shutil.copytree(tmp_path / "before", tmp_path / "after")
    crashed.close()
    monkeypatch.setenv("DFSTUDIO_HOME", str(tmp_path / "after"))
    user.drop(small_game)
    user.dialog(QDialog)
    user.push("Recover")
    assert button_of(user.window.player.game) == Rect(1, 2, 3, 4)


def test_restarting_the_game_keeps_the_edits_and_tabs(author):
    editor = nudge(author)
    author.user.choose("Play", "Restart Game")
    assert button_of(author.user.driver.session.engine.library.game) == BUTTON.moved(1, 0)
    assert author.workspace.front is editor


def test_a_loose_file_is_edited_without_its_game(user, small_game, tmp_path):
    (tmp_path / "far" / "away" / "off").mkdir(parents=True)
    path = tmp_path / "far" / "away" / "off" / "MAIN.STG"
    shutil.move(small_game / "MAIN.STG", path)
    shutil.rmtree(small_game)
    user.drop(path)
    author = Author(user)
    nudge(author)
    assert [each.objectName() for each in user.window.findChildren(QDockWidget) if each.isVisible()] == [
        "files"
    ]
    user.press("Ctrl+S")
    user.pick(tmp_path / "MAIN.STG")
    assert button_of(open_loose_file(tmp_path / "MAIN.STG")) == BUTTON.moved(1, 0)
    assert button_of(open_loose_file(path)) == BUTTON


def test_a_file_of_the_open_game_opens_in_a_tab_while_it_plays_on(author, small_game):
    session = author.user.driver.session
    author.user.drop(small_game / "MAIN.STG")
    assert author.opened().key == KEY
    assert author.user.driver.session is session


def test_an_edit_is_offered_to_the_twin_and_undone_with_it(user, tmp_path):
    user.drop(write_two_discs(tmp_path / "Discs"))
    author = Author(user)
    author.workspace.open_bytes(HALL)
    author.workspace.apply("Poke", lambda game: set_bytes(game, HALL, 0, 8, b"\7"))
    assert HALL_2 in author.message
    author.tool("Always Repeat")
    for at in (9, 10, 11):
        author.workspace.apply("Poke", lambda game, at=at: set_bytes(game, HALL, 0, at, b"\7"), "one step")
    assert stored(author.project.game, HALL_2) == stored(author.project.game, HALL)
    user.choose("Edit", "Undo Poke")
    user.choose("Edit", "Undo Poke")
    assert not author.project.dirty


def test_a_damaged_container_spoils_only_itself(author):
    editor = author.open("MAIN.STG")
    picture = StageFile(author.project.game.containers(KEY)).flats[0].picture
    editor.apply("Damage", lambda game: Change({KEY: Patched({picture: b"\1"})}))
    assert editor.canvas.image.isNull()
    author.click_at(editor.canvas, 250, 120)
    author.user.press("Right")
    assert button_of(author.project.game) == BUTTON.moved(1, 0)


def test_a_damaged_header_is_named_and_mended_in_the_hex_editor(author):
    editor = author.open("MAIN.STG")
    editor.apply("Damage", lambda game: set_bytes(game, KEY, 0, 2, b"\x09"))
    assert not editor.isVisible()
    author.tool("Show the Bytes")
    view = author.workspace.front.view
    author.click(view.viewport(), view.byte_rect(2).center().toPoint())
    author.user.press("0", "4", "Ctrl+W")
    assert editor.isVisible()


def test_the_hex_editor_labels_and_edits_fields(author):
    author.open("MAIN.STG")
    author.user.choose("Edit", "Show the File's Bytes")
    editor = author.workspace.front
    assert isinstance(editor, HexEditor)
    author.click_item(editor.outline.tree, "flat one, buttons")
    author.click(editor.view.viewport())
    author.user.press("End")
    author.fill(editor.form, "Name", "yes")
    assert editor.view.data[-16:-12] == b"\3yes"


def test_the_palette_finds_files_and_commands(author):
    for words in ("main.s", "add flat", "undo add"):
        assert author.project.dirty == (words == "undo add")
        author.user.press("Ctrl+Shift+P")
        author.user.dialog(CommandPalette)
        author.type(words)
    assert author.project.redo_name == "Add Flat"


@pytest.mark.parametrize("saved", [True, False])
def test_an_edit_to_a_source_folder_outlasts_a_rebuild(user, tmp_path, saved):
    start_source_folder(folder := tmp_path / "Mine")
    user.drop(folder)
    author, key = Author(user), "band.stg"
    editor = author.workspace.open(key)
    rect = StageFile(author.project.game.containers(key)).buttons(0)[0].rect
    author.click_at(editor.canvas, rect.left + 9, rect.top + 9)
    user.press("Shift+Up", *["Ctrl+S"] * saved)
    before = stored(author.project.game, "study.set")
    (folder / "study" / "window.dfs").write_text('code mousedown (pt)\n\tmessage ("new")\nendcode\n')
    user.wait(lambda: stored(user.window.player.game, "study.set") != before)
    assert editor.canvas.shapes[1].rect == rect.moved(0, -10)
    assert author.project.dirty != saved


def test_random_damage_never_breaks_an_editor(author):
    rng, game = random.Random(1), author.project.game
    author.user.press("Ctrl+Shift+K")
    editor = author.open("MAIN.STG")
    fields = [
        (number, start + rng.randrange(field.size))
        for number, content in list_contents(game.containers(KEY)).by_number.items()
        if content.layout
        for _, start, field in content.layout(game.containers(KEY).read(number)).spans()
        for _ in range(3)
    ]
    for number, at in fields:
        byte = bytes([rng.choice([0, 1, 3, 127, 255])])
        author.workspace.open_bytes(KEY, number).view.go_to(at)
        editor.apply("Damage", lambda game, given=(number, at, byte): set_bytes(game, KEY, *given))
        author.workspace.open(KEY).grab()
        author.project.undo()
    assert editor.canvas.shapes[-1].rect == BUTTON


def test_an_edit_that_the_sources_cannot_hold_offers_to_unpack_the_file(user, tmp_path):
    start_source_folder(folder := tmp_path / "Mine")
    user.drop(folder)
    author = Author(user)
    editor = author.workspace.open_bytes("study.set")

    def poke(game):
        return set_bytes(game, "study.set", 0, SetHeader.setback.offset, b"\7")

    assert not editor.apply("Poke", poke)
    author.tool("Unpack the File")
    assert editor.apply("Poke", poke)


def test_a_file_asked_for_twice_and_edited_while_it_opens_has_one_tab_that_is_up_to_date(author):
    workspace = author.workspace
    for _ in range(2):
        workspace.open_in_steps(KEY)
    author.user.wait(lambda: (page := workspace.findChild(Page)) and hasattr(page.editor, "strip"))
    workspace.apply("Add", lambda game: add_flat(game, KEY))
    editor = author.opened()
    flats = len(StageFile(author.project.game.containers(KEY)).flats)
    assert (len(workspace.pages), editor.strip.model().rowCount()) == (1, flats)


def test_closing_the_game_gives_up_what_was_opening(author):
    author.workspace.open_in_steps(KEY)
    author.window.opener.close()
    assert not author.workspace.stepper.busy and not author.workspace.pages


def test_a_closing_word_moves_out_as_it_is_typed(author):
    text = author.open("BOOTFILE").text
    text.selectAll()
    for line in ("code a ()", "cases = 1"):
        QTest.keyClicks(text, line)
        QTest.keyClick(text, Qt.Key.Key_Return)
    QTest.keyClicks(text, "endcode")
    assert text.content == "code a ()\n\tcases = 1\nendcode"


def test_a_scripts_tab_follows_its_owners_name_in_a_large_game_too(author):
    project, tabs = author.project, author.workspace.tabs
    project.apply(Change({f"pad{n}.trk": Created([b""]) for n in range(100)}), "Pad")
    author.workspace.open_script_of(KEY, Owner("stage", StageFile(project.game.containers(KEY)).header.name))
    project.apply(set_field(project.game, KEY, 0, StageHeader, 0, "name", b"lobby"), "Rename")
    author.user.wait(lambda: tabs.tabText(0) == "stage lobby")
