import gc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.authoring.project.journal import Journal
from core.authoring.project.loose import FileProject
from core.edit.change import Change, Created, Patched
from core.formats.container import ContainerFile
from core.formats.errors import LimitError
from core.formats.stages.layout import StageHeader
from core.formats.stages.reader import StageFile
from core.game.draft import set_field
from core.game.script_edits import write_script
from tests.support.editing import (
    DOOR,
    HALL,
    HALL_2,
    STAGE,
    changes,
    contents,
    handler,
    open_project,
    stored_samples,
    text_of,
    write_two_discs,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_two_discs(tmp_path_factory.mktemp("game"))


@pytest.fixture
def project(folder):
    return open_project(folder)


def rename(project, name, merge_key=None, key=STAGE):
    project.apply(set_field(project.game, key, 0, StageHeader, 0, "name", name), "Rename", merge_key)


def name_of(project, key=STAGE):
    return StageFile(project.game.containers(key)).header.name


def test_a_drag_is_one_step_and_the_next_drag_another(project):
    for name in (b"a", b"b"):
        rename(project, name, "drag")
    project.end_step()
    rename(project, b"c", "drag")
    project.undo()
    assert (name_of(project), project.undo_name, project.redo_name) == (b"b", "Rename", "Rename")
    project.undo()
    assert (name_of(project), project.undo_name, project.dirty) == (b"Test", None, False)
    project.redo()
    assert (name_of(project), project.dirty) == (b"b", True)


def test_a_change_that_changes_nothing_is_no_step(project):
    project.apply(Change({STAGE: Patched({0: project.game.containers(STAGE).read(0)})}), "Nothing")
    assert (project.undo_name, project.dirty) == (None, False)


def test_listeners_hear_which_containers_changed(project):
    heard = []
    stop = project.listen(heard.append)
    project.apply(Change({STAGE: Patched({1: b""})}, warnings=("Careful.",)), "Edit")
    project.undo()
    stop()
    project.redo()
    assert [(each.name, each.warnings) for each in heard] == [("Edit", ("Careful.",)), ("Undo Edit", ())]
    assert all(
        each.touches(STAGE, 1) and not each.touches(STAGE, 0) and not each.touches(HALL) for each in heard
    )


def test_a_twin_joins_the_step(project):
    project.apply(write_script(project.game, HALL, DOOR, handler("knock")), "Script")
    project.amend(project.twins()[0].change)
    assert (text_of(project.game, HALL_2, DOOR), project.twins()) == (handler("knock"), [])
    project.undo()
    assert not project.game.since(project.game.at(0))


def test_only_revisions_that_someone_can_ask_for_are_kept(project):
    rename(project, b"played", "drag")
    played = project.game.revision
    for count in range(50):
        rename(project, b"%d" % count, "drag")
    gc.collect()
    assert StageFile(project.game.at(played).containers(STAGE)).header.name == b"played"
    project.game.forget_revisions()
    for number in range(played, played + 50):
        with pytest.raises(LookupError):
            project.game.at(number)


@given(data=st.data())
def test_undoing_everything_restores_the_original(folder, data):
    project = open_project(folder)
    original = contents(project.game)
    for _ in range(4):
        project.apply(data.draw(changes(project.game)), "Edit", data.draw(st.sampled_from([None, "drag"])))
    last = contents(project.game)
    while project.undo_name:
        project.undo()
    assert (contents(project.game), project.dirty) == (original, False)
    while project.redo_name:
        project.redo()
    assert contents(project.game) == last


def test_a_loose_file_is_edited_and_saved_under_a_name_chosen(tmp_path):
    path = tmp_path / "Odd.stg"
    path.write_bytes(stored_samples()["TEST.STG"])
    project = open_project(path)
    assert (type(project), project.path, project.game.keys()) == (FileProject, None, ["odd.stg"])
    project.save(tmp_path / "copy.stg")
    assert (tmp_path / "copy.stg").read_bytes() == path.read_bytes()
    rename(project, b"Best", key="odd.stg")
    project.save(path)
    assert (name_of(open_project(path), "odd.stg"), project.dirty) == (b"Best", False)
    project.undo()
    assert (name_of(project, "odd.stg"), project.dirty) == (b"Test", True)
    with pytest.raises(LimitError, match="open its game"):
        project.apply(Change({"other.stg": Created([b""])}), "Add")


def test_a_file_of_a_game_opens_its_game(folder):
    assert HALL in open_project(folder / "Titanic1" / "DATA" / "TEST.STG").game.keys()  # noqa: SIM118


def test_what_was_read_ahead_is_not_read_again_to_apply_undo_and_redo(project, monkeypatch):
    original, told = project.game.containers(STAGE).read(0), []
    project.listen(lambda edited: told.append(edited.change.files[STAGE].containers[0]))
    change = project.read_ahead(Change({STAGE: Patched({0: None})}))
    # The journal takes its own fingerprints, on another thread if they are many.
    monkeypatch.setattr(Journal, "note", lambda *_: None)
    monkeypatch.setattr(ContainerFile, "read", lambda *_: pytest.fail("the disc was read"))
    project.apply(change, "Delete")
    project.undo()
    project.redo()
    assert told == [None, original, None]
