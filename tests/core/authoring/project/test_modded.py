import gc
import os
import subprocess
import sys
import time
from datetime import datetime

import pytest

from core.authoring.project.journal import UnsavedWork
from core.edit.change import Change, Created, Patched
from core.folders import data_folder
from core.formats.errors import FileError
from core.formats.text import CodePage
from core.game.game import open_game
from core.game.mods.choices import ModChoice
from core.game.mods.model import ModInfo
from core.game.mods.stacking import stack_mod_files
from core.game.mods.storage import read_mod
from core.game.script_edits import write_script
from tests.support.editing import (
    DOOR,
    HALL,
    contents,
    handler,
    open_project,
    text_of,
    with_handler,
    with_hotspot,
    write_mod,
    write_two_discs,
)

BELL = DOOR._replace(name=b"bell")


@pytest.fixture
def folder(tmp_path):
    return write_two_discs(tmp_path / "game")


@pytest.fixture
def game(folder):
    return open_game(folder)


@pytest.fixture
def project(folder):
    return open_project(folder)


@pytest.fixture
def theirs(tmp_path, game):
    change = with_handler(game, "theirs") + with_hotspot(game, "bell")
    return write_mod(tmp_path / "theirs.dfmod", game, change)


def add(project, name, word="x"):
    project.apply(with_handler(project.game, name, word), "Add a handler")


def handlers(game):
    return [line.split()[1] for line in text_of(game, HALL, DOOR).split("\n") if line.startswith("code")][1:]


def test_a_saved_mod_works_after_a_restart_and_takes_further_edits(tmp_path, folder, project, game):
    add(project, "mine")
    project.describe(ModInfo("Mine", "Me", "Knocks."))
    project.apply(Change(code_page=CodePage.CYRILLIC), "Code page")
    project.save(tmp_path / "mine.dfmod")
    again = open_project(folder)
    assert (handlers(again.game), again.info.author, again.dirty) == (["mine"], "Me", False)
    assert again.game.code_page is CodePage.CYRILLIC
    add(again, "more")
    again.save()
    assert handlers(stack_mod_files(game, [tmp_path / "mine.dfmod"]).game) == ["mine", "more"]
    assert contents(open_game(folder)) == contents(game)


def test_mods_are_switched_under_unsaved_edits_and_remembered(folder, project, theirs):
    project.switch(theirs)
    assert (handlers(open_project(folder).game), project.dirty) == (["theirs"], False)
    add(project, "mine")
    project.switch(theirs, False)
    assert (handlers(project.game), [mod.enabled for mod in open_project(folder).mods]) == (["mine"], [False])
    project.undo()
    assert (handlers(project.game), handlers(open_project(folder).game)) == (["theirs", "mine"], ["theirs"])


def test_the_order_of_mods_is_kept(tmp_path, folder, project, game, theirs):
    other = write_mod(tmp_path / "other.dfmod", game, with_handler(game, "other"))
    project.arrange([ModChoice(other), ModChoice(theirs)])
    assert handlers(open_project(folder).game) == ["other", "theirs"]
    assert [len(mod.review.differences()) for mod in project.mods] == [1, 3]


def test_a_mod_that_clashes_is_refused_and_nothing_changes(project, theirs):
    add(project, "theirs", "my own")
    with pytest.raises(FileError, match=r"your own edits clash.*both add the handler theirs"):
        project.switch(theirs)
    assert (project.mods, project.undo_name) == ((), "Add a handler")


def test_a_mod_made_beside_another_holds_only_its_own_work(tmp_path, project, game, theirs):
    project.switch(theirs)
    add(project, "mine")
    project.apply(with_hotspot(project.game, "mat"), "Add a hotspot")
    project.save(mine := tmp_path / "mine.dfmod")
    assert (read_mod(mine).needs, handlers(stack_mod_files(game, [mine]).game)) == ((), ["mine"])
    assert contents(stack_mod_files(game, [theirs, mine]).game) == contents(project.game)


def test_a_mod_that_changes_anothers_work_needs_it(tmp_path, project, game, theirs):
    project.switch(theirs)
    project.apply(write_script(project.game, HALL, BELL, handler("ring")), "Script")
    project.save(mine := tmp_path / "mine.dfmod")
    assert text_of(stack_mod_files(game, [theirs, mine]).game, HALL, BELL) == handler("ring")
    with pytest.raises(FileError, match="on top of theirs"):
        stack_mod_files(game, [mine])


def test_another_mod_can_be_edited(tmp_path, project, theirs):
    add(project, "mine")
    project.save(tmp_path / "mine.dfmod")
    project.edit_mod(theirs)
    assert ([mod.info.name for mod in project.mods], project.path) == (["mine"], theirs)
    assert len(project.review().differences()) == 3


def test_a_missing_mod_is_reported_and_stays_listed(tmp_path, folder, project, theirs):
    project.switch(theirs)
    project.save(tmp_path / "mine.dfmod")
    (tmp_path / "mine.dfmod").unlink()
    again = open_project(folder)
    assert (handlers(again.game), again.path, len(again.mods)) == (["theirs"], None, 2)
    assert "mine.dfmod: it cannot be read" in again.warnings[0]


def test_two_studios_do_not_overwrite_each_other(tmp_path, folder, project, game):
    project.save(path := tmp_path / "mine.dfmod")
    other = open_project(folder)
    add(project, "first")
    add(other, "second")
    project.save()
    with pytest.raises(FileError, match="another program has changed it"):
        other.save()
    assert (other.dirty, handlers(stack_mod_files(game, [path]).game)) == (True, ["first"])
    other.save(tmp_path / "second.dfmod")
    assert not other.dirty


def test_a_game_file_is_never_the_place_for_a_mod(folder, project):
    with pytest.raises(FileError, match=r"must end in \.dfmod"):
        project.save(folder / "Titanic1/DATA/HALL.SET")


def test_a_mod_opens_on_its_game_once_that_is_known(folder, theirs, monkeypatch):
    monkeypatch.setattr("core.authoring.project.opening.RESOURCES", folder / "none")
    (theirs.parent / "downloads").mkdir()
    theirs = theirs.rename(theirs.parent / "downloads" / theirs.name)
    with pytest.raises(FileError, match="Open the game first"):
        open_project(theirs)
    open_project(folder)
    assert handlers(open_project(theirs).game) == ["theirs"]


CRASH = """
import os, sys
from pathlib import Path
from core.authoring.project.modded import ModProject
from core.game.game import open_game
from core.authoring.project.journal import UnsavedWork
from core.edit.change import Patched, Change, Created, Patched
project = ModProject(open_game(Path(sys.argv[1])))
project.apply(Change({"a.set": Created([b"1"])}), "Add")
project.apply(Change({"a.set": Patched({1: b"2"})}), "Edit")
project.apply(Change({"b.set": Created([b"3"])}), "Add")
project.undo()
os._exit(1)
"""


def test_unsaved_work_is_offered_back_after_a_crash(folder):
    subprocess.run([sys.executable, "-c", CRASH, folder], check=False, env=os.environ)
    project = open_project(folder)
    (work,) = project.unsaved_work()
    with work.path.open("ab") as file:
        file.write(b"\x40\0\0\0half a record")
    project.recover(work)
    assert (project.game.since(project.game.at(0)), project.dirty) == (
        Change({"a.set": Created([b"1", b"2"])}),
        True,
    )
    assert open_project(folder).unsaved_work() == []
    project.close()
    assert list((data_folder() / "journals").glob("*/*")) == []


def abandoned(folder, work):
    work(open_project(folder))
    gc.collect()
    return open_project(folder)


def test_a_large_edit_and_those_right_after_it_reach_the_journal_in_order(folder):
    project, large = open_project(folder), bytes(3 << 20)
    project.apply(Change({"a.set": Created([large, b"first"])}), "Large")
    project.apply(Change({"a.set": Patched({1: b"second"})}), "Small")
    [journal] = until(lambda: list(data_folder().glob("journals/*/*.journal")))
    work, start = UnsavedWork(journal, datetime.now()), project.game.at(0)
    assert until(lambda: work.change(start) == Change({"a.set": Created([large, b"second"])}))
    project.close()
    assert not journal.exists()


def until(condition):
    for _ in range(1000):
        if found := condition():
            return found
        time.sleep(0.01)
    return None


def test_unsaved_work_outlives_switching_mods(folder, theirs):
    project = abandoned(folder, lambda project: (add(project, "mine"), project.switch(theirs)))
    project.recover(project.unsaved_work()[0])
    assert handlers(project.game) == ["theirs", "mine"]


@pytest.mark.parametrize("saves", [False, True])
def test_a_mod_that_the_saved_one_clashes_with_is_kept_only_by_saving(folder, theirs, tmp_path, saves):
    def work(project):
        add(project, "theirs", "my way")
        project.save(tmp_path / "mine.dfmod")
        project.apply(project.review().revert(project.review().differences()[0]), "Revert")
        project.listen(lambda edited: said.extend(edited.warnings))
        project.switch(theirs)
        add(project, "mine")
        if saves:
            project.save()

    said = []
    project = abandoned(folder, work)
    assert "Save it, or they are not kept" in said[0]
    assert (project.warnings, project.path.name, len(project.mods)) == ([], "mine.dfmod", saves)
    if not saves:
        project.recover(project.unsaved_work()[0])
    assert handlers(project.game) == ["theirs"] * saves + ["mine"]


def test_unsaved_work_is_not_put_over_later_work(folder):
    project = abandoned(folder, lambda project: add(project, "old"))
    add(project, "new")
    with pytest.raises(FileError, match="has changed since"):
        project.recover(project.unsaved_work()[0])
    assert len(project.unsaved_work()) == 1


def test_an_edit_is_made_even_if_the_journal_cannot_be_written(project):
    (data_folder() / "journals").write_bytes(b"")
    heard = []
    project.listen(heard.append)
    add(project, "mine")
    assert (handlers(project.game), "Save soon" in heard[0].warnings[0]) == (["mine"], True)
