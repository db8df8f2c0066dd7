import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QDialog

from core.analysis.translation.media.exporting import preview
from core.engine.inputs import ConsoleLine
from core.engine.pixels.text import draw_text
from core.folders import DEMO
from core.formats.geometry import Rect
from core.formats.text import CodePage
from studio.cli import main
from studio.editors.common.slow_work import work_slowly
from studio.translation.model import TRANSLATION
from tests.support.editors import Author
from tests.support.films import film, still
from tests.support.rig import write_game
from tests.support.translating import fill_in, puppet, read_csv, write_csv


@pytest.fixture
def translator(user, small_game, tmp_path):
    write_game(small_game, {"ann.pup": puppet([("a", "Hello."), ("b", "Bye.")]), "a.mov": film(still(1))})
    user.play(small_game)
    author = Author(user)
    user.choose("Edit", "Translate…")
    user.pick(tmp_path / "ru.csv")
    user.wait(lambda: author.workspace.front and author.workspace.front.isVisible())
    return author


def enter(author, source, text):
    editor = author.workspace.front
    cells = (editor.model.index(row, TRANSLATION) for row in range(editor.model.rowCount()))
    [cell] = [cell for cell in cells if editor.model.row(cell).source == source]
    author.click(editor.texts.table.viewport(), editor.texts.table.visualRect(cell).center())
    author.user.press("F2")
    author.type(text)
    settle(author)


def settle(author):
    author.user.wait(lambda: not author.workspace.front.clerk.busy)


def test_typed_text_is_saved_checked_and_made_into_a_mod(translator, tmp_path):
    editor, table, user = translator.workspace.front, tmp_path / "ru.csv", translator.user
    enter(translator, "Hello.", "Привет.")
    assert editor.texts.details["Source"].text() == "Bye."
    write_csv(table, [row | {"comment": "From Excel"} for row in read_csv(table)])
    enter(translator, "Bye.", "Пока \N{SNOWMAN}")
    saved = {row["source"]: (row["translation"], row["comment"]) for row in read_csv(table)}
    assert (saved["Hello."], saved["Bye."][0]) == (("Привет.", "From Excel"), "Пока \N{SNOWMAN}")

    editor.texts.shown.setFocus()
    user.press("End")
    assert editor.model.rowCount() == 2
    assert "U+2603) does not exist in Windows-1251" in editor.texts.details["Problem"].text()
    translator.tool("Make Mod")
    user.pick(tmp_path / "ru.dfmod")
    user.wait(lambda: translator.message)
    assert "Texts: 1. Problems: 2" in translator.message
    assert user.window.player.game.code_page is CodePage.CYRILLIC

    enter(translator, "Bye.", "Пока.")
    translator.tool("Add Caption…")
    user.dialog(QDialog)
    translator.type("Гром")
    settle(translator)
    assert read_csv(table)[-1]["id"] == "a.mov/seconds/0-3"
    translator.tool("Make Mod")
    user.wait(lambda: translator.message.startswith("ru.dfmod is made and on. Texts: 3. Problems: 1."))
    game = user.window.player.game
    assert ("Пока.".encode("cp1251") in game.containers("ann.pup").read(0), game.has("a.cap")) == (True, True)


def test_undo_and_redo_are_the_tables_while_it_is_in_front(translator, tmp_path):
    table, user = tmp_path / "ru.csv", translator.user

    def saved():
        return {row["source"]: (row["translation"], row["review"]) for row in read_csv(table)}

    write_csv(table, [row | {"translation": "Alt.", "review": "Hm"} for row in read_csv(table)])
    first = saved()
    enter(translator, "Hello.", "Hallo.")
    second = saved()
    translator.tool("Add Caption…")
    user.dialog(QDialog)
    translator.type("Donner")
    settle(translator)
    third = saved()
    assert first != second != third
    user.activate()
    for keys, expected in zip(
        ["Ctrl+Z"] * 3 + ["Ctrl+Y"] * 2, (second, first, first, second, third), strict=True
    ):
        user.press(keys)
        settle(translator)
        assert saved() == expected
    translator.workspace.open("a.mov")
    assert not user.window.commands["edit.undo"].isEnabled()


def test_a_painted_patch_and_the_texts_go_into_one_mod(translator, tmp_path):
    editor, user = translator.workspace.front, translator.user
    enter(translator, "Hello.", "Hallo.")
    editor.pages.setCurrentWidget(editor.media)
    sheet = editor.media.sheet
    user.wait(lambda: sheet.model().rowCount())
    translator.tool("Export All")
    user.wait(lambda: translator.message.startswith("Files written"))
    assert (tmp_path / "ru-media/a.mov/sheet-1.png").is_file()
    translator.click(sheet.viewport(), sheet.visualRect(sheet.model().index(0, 0)).center())
    translator.tool("Start Patch")
    user.wait(lambda: translator.message.startswith("Paint on"))
    [patch] = (tmp_path / "ru-media/a.mov").glob("*.patch.png")
    with Image.open(patch) as picture:
        picture.paste(77, (0, 0, 3, 3))
        picture.save(patch)
    translator.tool("Make Mod")
    user.pick(tmp_path / "ru.dfmod")
    user.wait(lambda: "Texts: 1. Pictures and voices: 1." in translator.message)
    game = user.window.player.game
    assert preview(game, "a.mov").cells[0].image != preview(game.at(0), "a.mov").cells[0].image
    assert b"Hallo." in game.containers("ann.pup").read(0)


def test_typing_goes_on_while_the_cell_before_is_saved(translator, tmp_path):
    editor, user, saving = translator.workspace.front, translator.user, threading.Event()
    editor.clerk.do(lambda: saving.wait(30))
    editor.texts.go_to("ann.pup/line/a")
    editor.setFocus()
    user.press("F2")
    translator.type("Hallo.")
    assert editor.model.place_of("ann.pup/line/a").data() == "Hallo."
    user.press("F2", *"ad")
    saving.set()
    settle(translator)
    user.press("e", "Return")
    translator.workspace.close_tab(0)
    assert translator.workspace.front is None
    assert {"Hallo.", "ade"} <= {row["translation"] for row in read_csv(tmp_path / "ru.csv")}


def test_cancelling_the_reading_of_the_texts_writes_nothing(user, small_game, tmp_path):
    user.play(small_game)
    workspace, cancelled, idle = user.window.editing.workspace, threading.Event(), []
    # Slow jobs take turns, so this one holds up the reading.
    work_slowly(user.window, workspace.messages, "Before", lambda _: cancelled.wait(30), print)
    user.dialog(QDialog).reject()
    user.activate()
    user.choose("Edit", "Translate…")
    user.pick(tmp_path / "ru.csv")
    assert user.dialog(QDialog).windowTitle() == "Reading the game's texts"
    user.push("Cancel")
    cancelled.set()
    work_slowly(user.window, workspace.messages, "After", lambda _: None, idle.append)
    user.wait(lambda: idle)
    assert (workspace.front, (tmp_path / "ru.csv").exists()) == (None, False)


def test_an_edit_that_cannot_be_saved_is_kept(translator, tmp_path):
    table = tmp_path / "ru.csv"
    good = table.read_bytes()
    table.write_bytes(b"half a file")
    enter(translator, "Hello.", "Hallo.")
    assert ("Not saved" in translator.message, table.read_bytes()) == (True, b"half a file")
    table.write_bytes(good)
    enter(translator, "Bye.", "Ade.")
    assert {"Hallo.", "Ade."} <= {row["translation"] for row in read_csv(table)}


def test_the_demo_translated_into_russian_by_csv_shows_russian_subtitles(user, tmp_path):
    table, mod, greeting = tmp_path / "ru.csv", tmp_path / "ru.dfmod", "Вы, должно быть, инспектор."

    def dfstudio(*arguments):
        with pytest.raises(SystemExit) as end:
            main([str(each) for each in arguments])
        assert end.value.code == 0

    dfstudio("text", "export", "demo", table)
    sources = {row["id"]: row["source"] for row in read_csv(table)}
    fill_in(table, dict.fromkeys(sources.values(), "Да.") | {sources["finch.pup/line/hello"]: greeting})
    dfstudio("text", "import", "demo", table, "-o", mod)

    user.drop(mod)
    assert user.window.player.game.path.is_relative_to(DEMO)
    user.wait(lambda: user.driver.session and user.driver.session.idle)
    user.driver.send(ConsoleLine(b'openpuppetfile ("finch.pup")'))
    user.wait(lambda: user.driver.session.state.puppet)
    user.driver.send(ConsoleLine(b'puppetspeak ("hello")'))
    bar = np.full((40, 512), 255, np.uint8)
    draw_text(bar, greeting, 8, 16, 14, 0, Rect(0, 0, 40, 512))
    state = user.driver.session.state
    user.wait(lambda: np.array_equal(state.screen.visible[224:264], bar))
    assert state.channels.voice is not None
