import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from core.authoring.editing import stages
from core.formats.codecs.palette import decode_palette
from core.formats.geometry import Rect
from core.formats.pictures import Picture
from core.formats.stages.reader import StageFile
from core.game.game import open_loose_file
from core.game.mods.model import ModInfo
from core.game.mods.storage import read_mod
from core.game.script_edits import replace_script
from tests.support.editing import open_project
from tests.support.window import BUTTON

KEY = "main.stg"
HERE, THERE = Rect(1, 2, 30, 40), Rect(5, 6, 70, 80)


def place(rect):
    return lambda game: stages.place_buttons(game, KEY, 0, {0: rect})


def greet(game):
    return replace_script(game, KEY, 1, 'code hello ()\n\tmessage ("hi")\nendcode\n')


def paint(game):
    palette = decode_palette(StageFile(game.containers(KEY)).header.palette)
    return stages.replace_art(game, KEY, 0, Picture(np.zeros((384, 512), np.uint8), palette))


@pytest.fixture
def make_mod(small_game, tmp_path, monkeypatch):
    def make_mod(name, edit):
        with monkeypatch.context() as elsewhere:
            elsewhere.setenv("DFSTUDIO_HOME", str(tmp_path / f"home of {name}"))
            project = open_project(small_game)
            project.apply(edit(project.game), "Edit")
            project.describe(ModInfo(name, "<b>Ada</b>"))
            project.save(tmp_path / f"{name}.dfmod")
        return project.path

    return make_mod


@pytest.fixture
def panel(author):
    author.tool("Edit")
    author.window.docks.show("mods")
    return author.window.editing.mods


def install(author, path):
    author.tool("Install…")
    author.user.pick(path)


def tick(author, panel, row):
    rect = panel.list.visualItemRect(panel.list.item(row))
    author.click(panel.list.viewport(), QPoint(rect.left() + 9, rect.center().y()))


def rows(panel):
    items = map(panel.list.item, range(panel.list.count()))
    return [(item.text(), item.checkState() == Qt.CheckState.Checked) for item in items][:-1]


def played_button(author):
    return StageFile(author.window.player.game.containers(KEY)).buttons(0)[0].rect


def test_mods_are_installed_ordered_switched_and_taken_off(author, panel, make_mod):
    install(author, make_mod("Moved", place(HERE)))
    assert played_button(author) == HERE
    assert "By <b>Ada</b>" in panel.details.toPlainText()
    install(author, make_mod("Greeting", greet))
    author.tool("Load Earlier")
    tick(author, panel, 1)
    assert rows(panel) == [("Greeting", True), ("Moved", False)]
    assert played_button(author) == BUTTON
    author.tool("Take off the List")
    assert rows(panel) == [("Greeting", True)]
    assert not author.project.dirty


def test_a_clash_is_explained_and_the_mod_stays_off(author, panel, make_mod):
    install(author, make_mod("Here", place(HERE)))
    tick(author, panel, 0)
    install(author, make_mod("There", place(THERE)))
    tick(author, panel, 0)
    assert rows(panel) == [("Here", False), ("There", True)]
    assert panel.details.toPlainText().startswith("Here stays off.")
    assert "main.stg" in panel.details.toPlainText()
    author.tool("Changes")
    changed = [line for line in author.workspace.front.view.text.toPlainText().split("\n") if line[0] in "-+"]
    assert [line.partition(" = ")[2] for line in changed] == [str(BUTTON), str(HERE)]
    assert played_button(author) == THERE


def test_a_file_that_is_no_mod_is_refused_by_name(author, panel, tmp_path):
    (tmp_path / "junk.dfmod").write_text("hello")
    install(author, tmp_path / "junk.dfmod")
    assert rows(panel) == []
    assert panel.details.toPlainText().startswith(f"Not installed. {tmp_path / 'junk.dfmod'}: ")


def test_a_dropped_mod_is_turned_on_in_the_open_game(author, make_mod):
    session = author.user.driver.session
    author.user.drop(make_mod("Moved", place(HERE)))
    assert played_button(author) == HERE
    assert author.user.driver.session is session
    assert author.window.editing.mods.isVisible()


def test_changes_are_shown_and_reverted_one_by_one(author, panel):
    for edit in (greet, paint):
        author.workspace.apply("Edit", edit)
    author.tool("Changes")
    tab = author.workspace.front
    author.click_item(tab.outline.tree, "flat one")
    assert [view.image.pixelColor(0, 0).red() > 0 for view in tab.view.pictures] == [True, False]
    author.click_item(tab.outline.tree, "stage script")
    assert '+\tmessage ("hi")' in tab.view.text.toPlainText()
    author.tool("Revert This Change")
    assert {each.label for each in author.project.review().differences()} == {"flat one"}


def test_a_mod_is_named_saved_and_followed_by_a_new_one(author, panel, tmp_path):
    author.workspace.apply("Edit", place(HERE))
    author.tool("Changes")
    for field, text in ((author.workspace.front.name, "Tidy"), (author.workspace.front.author, "Zoë")):
        author.click(field)
        author.type(text)
    author.tool("New Mod")
    author.user.push("Save")
    author.user.pick(tmp_path / "tidy.dfmod")
    assert read_mod(tmp_path / "tidy.dfmod").info == ModInfo("Tidy", "Zoë")
    assert (rows(panel), author.project.path) == ([("Tidy", True)], None)
    author.click(panel.list.viewport(), QPoint(150, 10))
    author.tool("Edit This Mod")
    assert (rows(panel), author.project.path.name) == ([], "tidy.dfmod")


def test_a_mod_is_exported_for_the_original_engine(author, panel, tmp_path, small_game):
    author.workspace.apply("Edit", place(HERE))
    author.tool("Changes")
    (out := tmp_path / "out").mkdir()
    for tool, folder, said in (
        ("Export Patched Files…", out, "Wrote 1 file "),
        ("Export BPS Patches…", out, "Wrote 2 files"),
        ("Export Patched Files…", small_game, "never written"),
    ):
        author.tool(tool)
        author.user.pick(folder)
        author.user.wait(lambda said=said: said in author.message)
    assert StageFile(open_loose_file(out / "MAIN.STG").containers(KEY)).buttons(0)[0].rect == HERE
    assert (out / "MAIN.STG.bps").read_bytes().startswith(b"BPS1")
    assert (out / "README.txt").read_text().startswith("New mod\n")
    author.workspace.apply("Edit", place(THERE))
    author.tool("Export Patched Files…")
    author.user.pick(out)
    author.user.wait(lambda: "a different file is there" in author.message)
    author.tool("Overwrite")
    author.user.wait(lambda: "Wrote 1 file " in author.message)
    assert StageFile(open_loose_file(out / "MAIN.STG").containers(KEY)).buttons(0)[0].rect == THERE
