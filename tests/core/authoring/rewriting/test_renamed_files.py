"""Saving a renamed file, which is also the save with the most steps to be killed in."""

import itertools
import os
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.analysis.index.index import Index
from core.analysis.renaming.renaming import Renaming
from core.authoring.building.build import build_sources
from core.authoring.opening import open_playable
from core.authoring.project import journal
from core.authoring.project.sourced import NotInSources
from core.authoring.sources.transaction import Transaction
from core.authoring.unpacking.unpack import unpack_game
from core.formats.errors import FileError
from core.formats.sets.layout import SetHeader
from core.game.draft import set_field
from core.game.stored import file_bytes
from tests.support.editing import HALL, contents, handler, open_project, write_two_discs
from tests.support.sources import BOOT, built, edit, picture, tone, write

ROOM = """# My hall.

# The only place.
[scenes.door.views.north]
hotspots.bell = [1, 1, 9, 9]  # rings
"""
FILES = BOOT | {
    "game.toml": "format = 1\nscreen = [128, 136]\n",
    "boot/post.dfs": 'code go ()\n\topensetfile ("hall.set")\n\topentrackfile ("tunes.trk")\nendcode\n',
    "hall/room.toml": ROOM,
    "hall/door-north.png": picture("red"),
    "hall/bell.dfs": handler("mousedown"),
    "yard/room.toml": "[scenes.gate.views.south]\npicture = '../Hall/door-north.png'  # for now\n",
    "kit/shop.toml": '[props.key]\nroom = "hall"\n',
    "kit/bank.toml": 'file = "tunes.trk"  # short\nsounds.ding = "ding.wav"\n',
    "kit/ding.wav": tone(0.05),
}


@pytest.fixture
def root(tmp_path):
    build_sources(root := write(tmp_path / "mine", FILES))
    return root


def texts(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.suffix != ".tmp")
    return {path.relative_to(root).as_posix(): path.read_bytes().decode("latin-1") for path in files}


def rename(project, old, new):
    project.apply(Renaming(Index(project.game), "file", old.encode()).change(new), "Rename")
    return project


def save(project):
    heard = []
    project.listen(heard.append)
    project.save()
    assert heard[-1].warnings == ()
    assert contents(open_playable(project.path)) == contents(project.game)
    return texts(project.path)


def test_the_folder_is_renamed_with_its_comments_its_numbers_and_the_paths_into_it(root):
    edit(root / "game.lock", '"dark map" = 14', '"dark map" = 40')
    project = open_project(root)
    before = texts(root)
    after = save(rename(project, "hall.set", "lobby"))
    assert set(after) == {name.replace("hall", "lobby") for name in before}
    assert after["lobby/room.toml"] == ROOM
    assert after["yard/room.toml"].endswith('picture = "../lobby/door-north.png"  # for now\n')
    assert after["kit/shop.toml"] == '[props.key]\nroom = "lobby"\n'
    assert '"dark map" = 40' in after["game.lock"].partition("lobby.set")[2].partition("[files")[0]
    project.undo()
    assert save(project) == before | {"yard/room.toml": after["yard/room.toml"].replace("lobby", "hall")}


def test_edits_after_a_renaming_go_into_the_same_sources(root):
    project = rename(open_project(root), "hall.set", "lobby")
    project.apply(set_field(project.game, "lobby.set", 0, SetHeader, 0, "far_limit", 999), "Edit")
    for field, value in (("setback", 40), ("name", b"hall")):
        with pytest.raises(NotInSources, match=r"lobby\.set"):
            project.apply(set_field(project.game, "lobby.set", 0, SetHeader, 0, field, value), "Edit")
    assert "far_limit = 999" in save(project)["lobby/room.toml"]


def test_a_name_that_one_room_gives_up_goes_to_another(root):
    after = save(rename(rename(open_project(root), "hall.set", "lobby"), "yard.set", "hall"))
    assert after["lobby/room.toml"] == ROOM
    assert '"../lobby/door-north.png"' in after["hall/room.toml"]


def test_a_folder_that_makes_two_files_keeps_its_name(root):
    after = save(rename(rename(open_project(root), "kit.shp", "box"), "tunes.trk", "songs"))
    assert after["kit/shop.toml"] == 'file = "box.shp"\n\n' + FILES["kit/shop.toml"]
    assert after["kit/bank.toml"] == FILES["kit/bank.toml"].replace("tunes", "songs")


def test_a_folder_keeps_its_name_if_a_path_cannot_follow(root):
    edit(root / "yard/room.toml", "Hall", "ha*")
    after = save(rename(open_project(root), "hall.set", "lobby"))
    assert 'file = "lobby.set"' in after["hall/room.toml"]


def test_an_unpacked_folder_is_renamed_too(tmp_path):
    list(unpack_game(write_two_discs(tmp_path / "game"), root := tmp_path / "sources"))
    edit(root / "Titanic1/DATA/HALL.SET/unpacked.toml", "file =", "# Mine.\nfile =")
    project = open_project(root)
    size = len(file_bytes(project.game, HALL))
    after = save(rename(project, "hall.set", "lobby"))
    path = "Titanic1/DATA/LOBBY.SET"
    assert after[f"{path}/unpacked.toml"].startswith(f'# Mine.\nfile = "{path}"')
    assert len(built(root)[path]) == size
    assert not any("HALL" in name for name in after)


def killed(work, root, step):
    """Whether a process was killed before that change to the folder or to the record of a save."""
    journal._WRITER.submit(int).result()
    if (child := os.fork()) == 0:
        # Its thread does not survive the fork.
        journal._WRITER = ThreadPoolExecutor(1)
        steps, ours = itertools.count(), re.compile(rf"({re.escape(str(root))}|/saving/)(?!.*tmp$)")

        def watch(event, arguments):
            path = arguments[1] if event == "os.rename" else arguments[0] if event == "os.remove" else ""
            if ours.search(str(path)) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        try:
            sys.addaudithook(watch)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    assert os.WIFSIGNALED(status) or status == 0
    return status != 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_killed_save_leaves_all_or_nothing(root):
    old, project = texts(root), rename(open_project(root), "hall.set", "lobby")
    halves = 0
    for step in itertools.count(0, 3):
        if not killed(project.save, root, step):
            break
        halves += texts(root) != old
        # Taking it back can be killed too.
        killed(Transaction(root).take_back_interrupted, root, step // 2)
        build_sources(root)
        assert texts(root) == old
    assert halves >= 4
    assert contents(open_playable(root)) == contents(project.game)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_after_a_killed_save_later_work_stays_and_the_edits_are_offered_back(root):
    assert killed(lambda: rename(open_project(root), "hall.set", "lobby").save(), root, 9)
    assert "lobby" in texts(root)["boot/post.dfs"]
    write(root, {"boot/post.dfs": FILES["boot/post.dfs"] + handler("later")})
    assert "a save was cut short" in str(build_sources(root).notes)
    assert "later" in texts(root)["boot/post.dfs"]
    write(root, {"boot/post.dfs": FILES["boot/post.dfs"]})
    project = open_project(root)
    project.recover(project.unsaved_work()[0])
    assert save(project)["lobby/room.toml"] == ROOM


def test_a_save_that_is_under_way_is_neither_taken_back_nor_joined(root, monkeypatch):
    monkeypatch.setattr("core.authoring.sources.transaction._WAIT_SECONDS", 0)
    project, other = rename(open_project(root), "hall.set", "lobby"), Transaction(root)
    with other.under_way():
        other.store({root / "notes.txt": b"mine"})
        build_sources(root)
        with pytest.raises(FileError, match="another studio is saving"):
            project.save()
    assert save(project)["notes.txt"] == "mine"
