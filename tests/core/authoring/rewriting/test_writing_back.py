import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from core.authoring.opening import open_playable
from core.authoring.project.sourced import NotInSources
from core.authoring.sources.problems import BuildError
from core.authoring.starting import start_source_folder
from core.authoring.unpacking.unpack import unpack_game
from core.edit.change import Change, Created, Deleted, Patched
from core.formats.banks.layout import SoundRecord, SoundTable
from core.formats.codecs.frame import encode_frame
from core.formats.codecs.palette import shown_colours
from core.formats.codecs.sound import encode_sound
from core.formats.contents import list_contents
from core.formats.errors import FileError
from core.formats.geometry import Rect, Xyz
from core.formats.movies.layout import Action, Region
from core.formats.pictures import PictureDecoder
from core.formats.scripts.text import compile_script, script_text
from core.formats.sets.layout import Painting
from core.formats.stages.layout import Button
from core.formats.survey import Owner
from core.formats.troupes.layout import MemberEntry, MemberRecord
from core.game.draft import Draft
from core.game.mods.making import change_between
from core.game.references import records_of
from core.game.script_edits import replace_script, write_script
from tests.support.editing import (
    HALL,
    contents,
    handler,
    open_project,
    with_handler,
    with_hotspot,
    write_two_discs,
)
from tests.support.plans import sample_files, sprite

STUDY = "study.set"
WINDOW = Owner("painting", b"window", (b"middle", b"north"))


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """The new-game template, with a small screen and small pictures so that it builds quickly."""
    start_source_folder(folder := tmp_path_factory.mktemp("sources"))
    with (folder / "game.toml").open("a") as manifest:
        manifest.write("screen = [128, 136]\n")
    for index, path in enumerate(sorted(folder.rglob("*.png"))):
        Image.new("RGB", (4, 4), (index * 10, 90, 250 - index * 10)).save(path)
    for path in [*(folder / "boot").rglob("*.dfs"), *folder.glob("[!b]*/*.dfs"), *folder.glob("band/*.dfs")]:
        path.write_text(handler(path.stem + "x"))
    return folder


@pytest.fixture
def folder(template, tmp_path):
    return shutil.copytree(template, tmp_path / "sources")


@pytest.fixture
def project(folder):
    return open_project(folder)


def find(game, key, label):
    return next(use for use in list_contents(game.containers(key)).uses if use.label.endswith(label))


def edit(project, key, label, change, row=0):
    use, draft = find(project.game, key, label), Draft(project.game)
    record = records_of(use, bytearray(draft.file(key).read(use.number)))[row]
    change(record, draft.file(key))
    draft.file(key).put(use.number, record)
    project.apply(draft.change(), "Edit")


def assign(project, key, label, rows, index=0, **values):
    def change(record, _):
        for name, value in values.items():
            setattr(getattr(record, rows)[index] if rows else record, name, value)

    edit(project, key, label, change)


def put(project, key, label, data):
    project.apply(Change({key: Patched({find(project.game, key, label).number: data})}), "Replace")


def texts(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "game.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode("latin-1") for path in files}


def saved(project):
    """The source files that saving has changed, and the game that they now build."""
    before, heard = texts(project.path), []
    project.listen(heard.append)
    project.save()
    assert heard[-1].warnings == ()
    return dict(texts(project.path).items() - before.items()), open_playable(project.path)


def saved_exactly(project):
    changed, rebuilt = saved(project)
    assert contents(rebuilt) == contents(project.game)
    return changed


def test_a_moved_hotspot_changes_its_numbers_and_nothing_else(folder, project):
    before = texts(folder)["study/room.toml"]
    assign(project, STUDY, "north, paintings", "paintings", rect=Rect(2, 1, 6, 4))
    assert saved_exactly(project) == {"study/room.toml": before.replace("196, 62, 120, 100", "1, 2, 3, 4")}
    project.undo()
    assert saved_exactly(project) == {"study/room.toml": before}


def test_a_renamed_hotspot_keeps_its_script_and_its_number(project):
    assign(project, STUDY, "north, paintings", "paintings", name=b"pane")
    assert (
        'hotspots.pane = { at = [196, 62, 120, 100], script = "window.dfs" }'
        in saved_exactly(project)["study/room.toml"]
    )


def test_things_are_added_with_their_scripts_and_removed(project):
    script = compile_script(handler("mousedown"), project.game.code_page)

    def hotspots(table, file):
        table.paintings = [
            Painting.new(name=b"door", rect=Rect(1, 1, 5, 5), script=file.add(script)),
            *table.paintings,
        ]

    def buttons(table, file):
        file.remove(table.buttons[0].script)
        table.buttons = [
            table.buttons[1],
            Button.new(name=b"quit", rect=Rect(1, 1, 5, 5), script=file.add(script)),
        ]

    def props(header, file):
        member = file.add(MemberRecord.new(name=b"idea", script=file.add(bytes(8))))
        header.members = [*header.members, MemberEntry.new(member=member)]

    edit(project, STUDY, "north, paintings", hotspots)
    edit(project, "band.stg", "buttons", buttons)
    edit(project, "things.shp", "header", props)
    changed = saved_exactly(project)
    assert changed["study/door-2.dfs"] == changed["band/quit.dfs"] == handler("mousedown")
    assert changed["band/stage.toml"].startswith("# The room covers")
    assert changed["band/stage.toml"].endswith("buttons]\nload = [440, 350, 58, 24]\nquit = [1, 1, 4, 4]\n")


def test_names_and_numbers_of_every_kind_of_file_are_written(project):
    assign(project, STUDY, "stars", "records", position=Xyz(1, 2, 3))
    assign(project, "garden.set", "step, views", "views", 1, name=b"home")
    assign(project, "band.stg", "header", "flats", name=b"bar")
    assign(project, "things.shp", "prop key", None, initial_star=b"perch")
    assign(project, "things.shp", "view icon", None, play_length=2, play_order=(1, 1, *[0] * 31))
    assign(project, "chart.mov", "figure, logic", None, duration=90)
    assign(project, "chart.mov", "stars, logic", "regions", rect=Rect(1, 1, 9, 9))
    changed = saved_exactly(project)
    assert "desk = [1, 2, 3]" in changed["study/room.toml"]
    assert "[scenes.step.views.home]" in changed["garden/room.toml"]
    assert all(name.endswith(".toml") for name in changed)


def test_a_subtitle_and_a_click_are_written(project):
    assign(project, "owl.pup", "header", "lines", 2, text=b"Who's there?")

    def add(logic, _):
        click = Region.new(action=Action.EXIT, rect=Rect(0, 0, 9, 9), flags=logic.regions[0].flags)
        logic.regions = [*logic.regions, click]

    edit(project, "chart.mov", "stars, logic", add)
    changed, _ = saved(project)
    assert 'hello = "Who\'s there?"' in changed["owl/puppet.toml"]
    assert 'clicks.click1 = { at = [0, 0, 9, 9], then = "exit" }' in changed["chart/movie.toml"]


def test_an_edit_to_the_post_script_goes_into_the_file_of_that_handler(folder, project):
    path = folder / "boot/game.dfs"
    path.write_bytes(before := path.read_bytes().replace(b"\n", b"\r\n"))
    text = script_text(project.game.containers("bootfile").read(2), project.game.code_page)
    text = text.replace("\nendcode", '\n\tmessage ("hi")\nendcode', 1)
    project.apply(replace_script(project.game, "bootfile", 2, text), "Script")
    after = before.replace(b"\nendcode", b'\n\tmessage ("hi")\r\nendcode', 1)
    assert saved_exactly(project) == {"boot/game.dfs": after.decode()}


def test_a_script_file_that_two_things_share_is_not_changed_for_both(folder):
    toml = folder / "study/room.toml"
    toml.write_text(toml.read_text().replace("west]", "west]\nhotspots.window = [1, 1, 9, 9]"))
    project = open_project(folder)
    project.apply(write_script(project.game, STUDY, WINDOW, handler("mousedown")), "Script")
    assert set(saved_exactly(project)) == {"study/room.toml", "study/window-2.dfs"}


def shown(game, key, label):
    picture = PictureDecoder(game.containers(key)).decode(find(game, key, label))
    return shown_colours(picture.palette)[picture.pixels].astype(int)


@pytest.mark.parametrize(
    ("key", "label", "data"),
    [
        (STUDY, "left ring, shot 1", encode_frame(np.full((16, 128), 0, np.uint8))),
        ("band.stg", "flat band", encode_frame(np.full((136, 128), 200, np.uint8))),
        ("chart.mov", "frame 1 stars", encode_frame(np.full((136, 128), 0, np.uint8))),
        ("things.shp", "view lying, step 1, degree 0", sprite(200, 8, 6, 2, 3)),
        ("owl.pup", "2", sprite(200, 8, 6, -20, -30)),
    ],
    ids=["view", "flat", "frame", "prop", "layer"],
)
def test_a_replaced_picture_gets_a_file_beside_the_original(project, key, label, data):
    put(project, key, label, data)
    changed, rebuilt = saved(project)
    assert sorted((name.count("/edited/"), name[-4:]) for name in changed) == [(0, "toml"), (1, ".png")]
    assert np.abs(shown(rebuilt, key, label) - shown(project.game, key, label)).mean() < 8


def test_sounds_are_replaced_and_added(project):
    tone = encode_sound((np.sin(np.arange(4096) / 9) * 9000).astype(np.int16), 22050)
    put(project, "sounds.trk", "sound chime", tone)

    def add(table: SoundTable, file):
        table.sounds = [*table.sounds, SoundRecord.new(name=b"bell", sound=file.add(tone))]

    edit(project, "sounds.trk", "sounds", add)
    assert set(saved_exactly(project)) == {
        "sounds/bank.toml",
        "sounds/edited/chime.wav",
        "sounds/edited/bell.wav",
    }
    put(project, "owl.pup", "line hello", tone)
    changed, rebuilt = saved(project)
    assert 'voice = "edited/hello.wav"' in changed["owl/puppet.toml"]
    assert rebuilt.containers("owl.pup").read(find(rebuilt, "owl.pup", "line hello").number) == tone


def test_what_no_source_can_say_is_refused_or_kept_unpacked(folder, project):
    with pytest.raises(NotInSources, match=r"study\.set.*name, size or camera") as refusal:
        assign(project, STUDY, "header", None, setback=40)
    assert not project.dirty
    project.allow_unpacking(refusal.value.key)
    assign(project, STUDY, "header", None, setback=40)
    heard = []
    project.listen(heard.append)
    project.save()
    assert "unpacked folder study.set" in heard[0].warnings[0]
    assert contents(open_playable(folder))[STUDY] == contents(project.game)[STUDY]
    assert (folder / "study/room.toml.unused").is_file()
    assert 'copy = "shared-colours.png"' in (folder / "game.toml").read_text()


def test_files_are_added_and_deleted(folder, project):
    project.apply(Change({"more.trk": Created(sample_files()["music.trk"]), "chart.mov": Deleted()}), "Files")
    project.apply(
        write_script(project.game, STUDY, Owner("painting", b"chart", (b"middle", b"east")), ""), "Script"
    )
    project.save()
    assert contents(open_playable(folder)) == contents(project.game)


def test_a_script_that_a_build_refuses_leaves_the_sources_as_they_were(folder, project):
    before = texts(folder)
    assign(project, "band.stg", "buttons", "buttons", name=b"keep")
    project.apply(write_script(project.game, STUDY, WINDOW, "code a ()\nif true\nendcode\n"), "Script")
    with pytest.raises(BuildError, match=r"window\.dfs:2: this `if` has no `endif`"):
        project.save()
    assert (texts(folder), project.dirty) == (before, True)


def test_a_change_by_another_program_is_taken_in_and_never_overwritten(folder, project):
    assign(project, STUDY, "north, paintings", "paintings", rect=Rect(2, 1, 6, 4))
    toml = folder / "study/room.toml"
    toml.write_text(toml.read_text().replace("40, -300, 78", "4, 5, 6"))
    with pytest.raises(FileError, match="another program has changed its sources"):
        project.save()
    project.take(project.rebuild())
    assert all(
        part in saved_exactly(project).get("study/room.toml", toml.read_text())
        for part in ("4, 5, 6", "1, 2, 3, 4")
    )
    project.take(project.rebuild())
    assert project.undo_name == "Unsaved edits"


def test_an_unpacked_folder_keeps_its_comments_and_builds_the_very_bytes(tmp_path):
    list(unpack_game(write_two_discs(tmp_path / "game"), folder := tmp_path / "sources"))
    toml = folder / "Titanic1/DATA/HALL.SET/unpacked.toml"
    toml.write_text("# Mine.\n" + toml.read_text().replace('name = "hall"', 'name = "lobby"  # was hall'))
    project = open_project(folder)
    for change in (lambda game: with_handler(game, "knock"), lambda game: with_hotspot(game, "bell")):
        project.apply(change(project.game), "Edit")
        assign(
            project,
            HALL,
            "header",
            None,
            setback=len(project.game.fingerprint()) + project.game.next_number(HALL),
        )
        changed = saved_exactly(project)
        assert len([name for name in changed if "/scripts/" in name or "/pictures/" in name]) == 1
    assert all(part in toml.read_text() for part in ("# Mine.\n", '"lobby"  # was hall', 'name = "bell"'))


def test_views_are_added_and_a_road_is_changed(folder, project):
    """The edit is what another build would give, as the room editor's own would be."""
    other = shutil.copytree(folder, folder.with_name("other"))
    toml = other / "garden/room.toml"
    more = '\n[scenes.pond.views.east]\npicture = "pond-north.png"\nleads_to = "step"\n'
    toml.write_text(toml.read_text().replace('north]\nleads_to = "step"', "north]") + more)
    project.apply(change_between(project.game, open_playable(other)), "Add a view")
    text = saved(project)[0]["garden/room.toml"]
    assert text.count("leads_to") == 2
    assert '[scenes.pond.views.east]\npicture = "edited/pond-east.png"\nleads_to = "step"' in text


@settings(max_examples=3)
@given(chance=st.randoms(use_true_random=True))
def test_random_edits_are_built_again_as_they_were_made(template, tmp_path_factory, chance):
    project = open_project(shutil.copytree(template, tmp_path_factory.mktemp("random") / "sources"))

    def shuffle(table, file):
        rows = list(table.editable().paintings)
        script = file.add(compile_script(handler("go", chance.randrange(9)), project.game.code_page))
        rows.append(
            Painting.new(name=b"n%d" % script, rect=Rect(1, 1, 2, chance.randrange(2, 9)), script=script)
        )
        chance.shuffle(rows)
        rows[0].name = chance.choice([rows[0].name, b"a b.%d" % script])
        if chance.random() < 0.4:
            file.remove(rows.pop().script)
        table.paintings = rows

    for _ in range(2):
        for view in chance.choices(["north", "east", "south"], k=2):
            edit(project, STUDY, f"{view}, paintings", shuffle)
        saved_exactly(project)
