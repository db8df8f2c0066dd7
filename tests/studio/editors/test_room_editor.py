import shutil

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from core.authoring.editing.sets.reading import walks
from core.edit.change import Change, Patched
from core.engine.targets import click_targets
from core.formats.boot.builder import BootPlan, build_boot
from core.formats.container import write_containers
from core.formats.geometry import Rect, Xyz
from core.formats.scripts.text import compile_script
from core.formats.sets.reader import SetFile
from core.formats.text import CodePage
from studio.editors.common.picture_dialog import PictureDialog
from studio.editors.rooms.copy_dialog import CopyDialog
from studio.editors.rooms.places import HotspotAt, RoadAt, SceneAt, ShotAt, StarAt, ViewAt
from tests.support.editors import Author
from tests.support.plans import listed
from tests.support.rooms import DOOR, WALL_LEVEL, filmed_room
from tests.support.window import write_small_game

CTRL = Qt.KeyboardModifier.ControlModifier
BOOT = """code boot ()
	openstagefile ("main.stg")
	opensetfile ("hall.set")
	clut ("set")
	message ("boot")
endcode
code idle ()
	forceupdate ()
endcode
code mousedown (pt)
	sendtopainting (currentscene (), currentview (), hittest (pt), mousedown (pt))
endcode
"""


@pytest.fixture(scope="module")
def hall():
    return filmed_room(size=(512, 264))


@pytest.fixture
def small_game(tmp_path, hall):
    folder = write_small_game(tmp_path / "Small")
    boot = build_boot(BootPlan(compile_script(BOOT, CodePage.MAC_ROMAN)))
    (folder / "BOOTFILE").write_bytes(write_containers(boot))
    (folder / "HALL.SET").write_bytes(write_containers(hall))
    return folder


@pytest.fixture
def editor(author):
    author.window.resize(1700, 950)
    editor = author.open("HALL.SET")
    editor.view.canvas.zoom_to(1)
    return editor


def room(author, key="hall.set"):
    return SetFile(author.project.game.containers(key))


def hotspots(author, scene=0, view=0):
    file = room(author)
    table = file.views(file.scenes[scene].view_table)[view].painting_table
    return {row.name: row.rect for row in file.paintings(table)}


def stars(author):
    return dict(room(author).stars(3))


def pick(author, form, label, words):
    box = form.inputs[label].findChild(QComboBox)
    author.click(box)
    author.user.wait(box.view().isVisible)
    box.view().setCurrentIndex(box.model().index(box.findText(words), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def show_film(author, editor):
    bar = editor.tabs.tabBar()
    author.click(bar, bar.tabRect(1).center())


def click_frame(author, editor, index):
    strip = editor.film.strip
    QApplication.processEvents()
    author.click(strip.viewport(), strip.visualRect(strip.model().index(index)).center())


def test_a_drawn_hotspot_with_a_script_works_in_the_running_game_and_after_a_restart(
    author, editor, open_window, small_game, tmp_path
):
    user, drawn = author.user, Rect(170, 40, 230, 120)
    on_disk = (small_game / "HALL.SET").read_bytes()
    user.press("r")
    author.drag(editor.view.canvas, (40, 170), (120, 230))
    author.fill(editor.form, "Name", "bell")
    assert hotspots(author) == {b"door": DOOR, b"bell": drawn}
    author.tool("Edit the Script")
    QApplication.clipboard().setText('code mousedown (pt)\n\tmessage ("ding")\nendcode\n')
    user.press("Ctrl+V", "Ctrl+Return")
    user.wait(lambda: ("painting", b"bell", drawn) in click_targets(user.driver.session.engine))
    user.click(80, 200)
    user.sees("ding")

    user.choose("File", "Save Edits")
    user.pick(tmp_path / "bell.dfmod")
    assert user.window.close()
    again = open_window()
    again.play(small_game)
    again.click(80, 200)
    again.sees("ding")
    assert Author(again).project.path.name == "bell.dfmod"
    assert (small_game / "HALL.SET").read_bytes() == on_disk


def test_a_large_room_is_edited_off_the_thread_yet_each_key_acts_on_the_one_before(author, tmp_path):
    padding = Patched(dict.fromkeys(range(200, 210), b""))
    author.project.apply(Change({"hall.set": padding}), "Pad")
    editor = author.open("HALL.SET")
    user, pending, copy = author.user, author.workspace.pending, DOOR.moved(10, 8)
    author.click_at(editor.view.canvas, 240, 90)
    user.press("Ctrl+D")
    assert hotspots(author) == {b"door": DOOR}
    user.press("Right", "Right", "Ctrl+D", "Del")
    user.wait(lambda: not pending.busy)
    assert (hotspots(author), editor.place) == ({b"door": DOOR, b"door2": copy}, ViewAt(0, 0))
    user.press("Ctrl+Z")
    author.click_at(editor.view.canvas, 294, 152)
    assert editor.place == HotspotAt(0, 0, 2)

    author.fill(editor.form, "Name", "door")
    user.wait(lambda: not pending.busy)
    assert "another hotspot has that name" in author.message
    assert QApplication.focusWidget().text() == "door3"
    user.press("Backspace", "9", "Ctrl+S")
    user.pick(tmp_path / "doors.dfmod")
    assert (list(hotspots(author)), author.project.dirty) == ([b"door", b"door2", b"door9"], False)
    author.click(editor.form.inputs["Name"].findChild(QLineEdit))
    user.press("End", "Backspace", "8", "Ctrl+S")
    assert (list(hotspots(author)), author.project.dirty) == ([b"door", b"door2", b"door8"], False)


def test_a_hotspot_is_resized_copied_to_other_views_and_deleted(author, editor):
    author.click_at(editor.view.canvas, 240, 90)
    author.drag(editor.view.canvas, (280, 140), (330, 100), CTRL)
    resized = Rect(40, 200, 100, 330)
    author.tool("Copy to Other Views…")
    tree = author.user.dialog(CopyDialog).tree
    tree.setCurrentItem(tree.topLevelItem(0).child(0))
    QTest.keyClick(tree, Qt.Key.Key_Space)
    author.user.push("Copy")
    author.click_at(editor.view.canvas, 240, 70)
    author.user.press("Del")
    assert (hotspots(author), hotspots(author, 0, 1)) == ({}, {b"door": resized})
    author.user.press("d")
    assert [shape.id for shape in editor.view.canvas.shapes][:1] == [HotspotAt(0, 1, 0)]


def test_a_star_is_placed_in_the_picture_at_its_depth_and_dragged_there(author, editor):
    author.user.press("p")
    author.click_at(editor.view.canvas, 400, 100)
    author.fill(editor.form, "Name", "shelf")
    assert editor.place == StarAt(b"shelf")
    assert stars(author)[b"shelf"].x // room(author).depth_unit == WALL_LEVEL
    placed = editor.view.canvas.shapes[-1]
    author.drag(editor.view.canvas, (400, 100), (100, 60), CTRL)
    assert editor.view.canvas.shapes[-1] == placed.moved(-300, -40)


def test_scenes_directions_stars_paths_and_roads_are_dragged_on_the_plan(author, editor):
    plan = editor.plan.canvas

    def near(x, y):
        return pytest.approx((x, y), abs=2 / plan.zoom)

    [tip] = [shape for shape in plan.shapes if shape.id == ViewAt(0, 1)]
    author.drag(plan, (tip.x, tip.y), (300, 300), CTRL)
    assert room(author).views(room(author).scenes[0].view_table)[1].heading == pytest.approx(32, abs=2)
    author.drag(plan, (500, 300), (700, 200), CTRL)
    assert stars(author)[b"rug"][:2] == near(700, 200)
    author.drag(plan, (450, -250), (450, -350), CTRL)
    assert room(author).path(room(author).star_records(3)[1].path).points[1].position[:2] == near(450, -350)
    author.click_at(plan, 620, 0)
    assert isinstance(editor.place, RoadAt)
    number = editor.shot.shot_list
    author.drag(plan, (500, 0), (500, 120), CTRL)
    assert room(author).shots(number)[2].position[:2] == near(500, 120)
    author.drag(plan, (1000, 0), (1000, 250), CTRL)
    assert room(author).scenes[1].position[:2] == near(1000, 250)
    assert author.project.undo_name == "Move Scene"


def test_a_new_room_gets_a_scene_a_road_and_a_picture_and_is_played(author, tmp_path):
    author.window.resize(1700, 950)
    author.user.choose("File", "New File in the Game…")
    author.user.activate()
    author.type("yard.set")
    editor = author.workspace.front
    author.tool("Place a Scene")
    author.click_at(editor.plan.canvas, 140, 0)
    assert editor.place == SceneAt(1)
    author.click_item(editor.outline.tree, "west")
    pick(author, editor.form, "Road to", "scene")
    assert [(walk.scene, walk.goal) for walk in walks(room(author, "yard.set"))] == [(0, 1), (1, 0)]

    Image.new("RGB", (1024, 528), (200, 40, 40)).save(tmp_path / "red.png")
    author.tool("Replace the Picture…")
    author.user.pick(tmp_path / "red.png")
    author.user.dialog(PictureDialog).new_colours.click()
    author.user.push("Import")
    author.user.wait(lambda: author.project.undo_name == "Replace Picture")
    author.tool("Play from Here")
    state, view = author.user.driver.session.state, editor.view.canvas
    author.user.wait(lambda: state.set and (state.set.scene, state.set.view) == (b"scene2", b"west"))
    author.user.wait(lambda: np.array_equal(state.screen.visible[:264], editor.picture.pixels))
    assert view.image.pixelColor(9, 9).getRgb()[:3] == (200, 40, 40)

    author.click_item(editor.outline.tree, "scene2")
    author.tool("Delete")
    assert (len(room(author, "yard.set").scenes), walks(room(author, "yard.set"))) == (1, [])
    assert "may no longer load" in author.message


def test_a_turn_plays_and_shows_its_depth_and_has_no_hotspots_between_views(author, editor):
    show_film(author, editor)
    author.user.wait(lambda: editor.film.strip.model().index(3).data(Qt.ItemDataRole.DecorationRole))
    author.tool("Play the Frames")
    author.user.wait(lambda: editor.here == ViewAt(0, 3))
    author.tool("Play the Frames")
    click_frame(author, editor, 1)
    assert not any(isinstance(shape.id, HotspotAt) for shape in editor.view.canvas.shapes)
    picture = editor.view.canvas.image
    assert picture.pixelColor(0, 0) != picture.pixelColor(0, 1)
    author.tool("Show Depth")
    assert editor.view.canvas.image.pixelColor(0, 0) == editor.view.canvas.image.pixelColor(0, 1)
    author.tool("Make It a View")
    assert (editor.place, editor.record.heading) == (ViewAt(0, 4), 240)


def test_a_frames_depth_and_then_a_whole_ring_are_replaced(author, editor, tmp_path):
    show_film(author, editor)
    click_frame(author, editor, 2)
    Image.new("L", (512, 264), 30).save(tmp_path / "near.png")
    author.tool("Replace the Depth…")
    author.user.pick(tmp_path / "near.png")
    author.user.wait(lambda: (editor.picture.depth == 3).all())

    author.tool("Export All Frames…")
    author.user.pick(tmp_path)
    author.user.wait(lambda: author.message.startswith("Exported"))
    folder = tmp_path / "s0 turning left"
    Image.new("RGB", (512, 264)).save(folder / "003.png")
    author.tool("Replace All Frames…")
    author.user.pick(folder)
    author.user.wait(lambda: author.project.undo_name == "Replace Frames")
    assert (editor.picture.pixels.max(), editor.picture.depth.max()) == (0, 3)


def test_a_refused_name_is_explained_and_put_back(author, editor):
    author.click_item(editor.outline.tree, "s1")
    author.fill(editor.form, "Name", "left")
    assert "hide the direction" in author.message
    assert editor.form.inputs["Name"].value() == b"s1"
    assert not author.project.dirty


def test_a_path_is_added_bent_and_undone(author, editor):
    author.click_at(editor.plan.canvas, 500, 300)
    pick(author, editor.form, "Path to", "a")
    author.click_item(editor.outline.tree, "rug – a")
    author.tool("Add a Point")
    assert editor.form.inputs["Position"].value() == Xyz(250, -50, 0)
    author.user.press("Ctrl+Z", "Ctrl+Z")
    assert not author.project.dirty


def test_a_double_click_opens_a_scenes_script_and_a_picture_is_revealed(author, editor):
    author.click_at(editor.plan.canvas, 1000, 0, double=True)
    assert [page.part for page in author.workspace.pages] == ["file", room(author).scenes[1].script]
    number = walks(room(author))[1].shot_list
    author.workspace.open("hall.set", room(author).shots(number)[3].picture)
    assert (editor.place, editor.here) == (ShotAt(number, 3), ViewAt(1, 2))


def test_a_damaged_scene_spoils_only_itself_and_can_be_deleted(user, hall, tmp_path):
    items = list(hall)
    items[SetFile(listed(items)).scenes[1].view_table] = b"torn"
    (tmp_path / "hall.set").write_bytes(write_containers(items))
    user.drop(tmp_path / "hall.set")
    author = Author(user)
    editor = author.opened()
    assert editor.picture is not None
    author.click_item(editor.outline.tree, "s1")
    author.tool("Delete")
    assert [scene.name for scene in editor.room.scenes] == [b"s0"]


@pytest.mark.parametrize("name", ["peer/lantern.set", "probe/game/Titanic1/DATA/Hall.set"])
def test_everything_in_other_tools_rooms_can_be_selected(user, corpus, tmp_path, name):
    user.drop(shutil.copyfile(corpus / name, tmp_path / "room.set"))
    editor = Author(user).opened()
    tree, seen = editor.outline.tree, set()
    tree.expandAll()
    QTest.keyClick(tree, Qt.Key.Key_Home)
    while editor.place not in seen:
        seen.add(editor.place)
        assert editor.picture is not None
        QTest.keyClick(tree, Qt.Key.Key_Down)
    assert {type(place) for place in seen} >= {SceneAt, ViewAt, HotspotAt, RoadAt, StarAt}


def test_a_hotspot_is_chosen_and_its_script_opened_by_keys(author, editor):
    author.user.press("PgDown", "Return")
    assert editor.place == HotspotAt(0, 0, 0)
    assert "door" in author.workspace.front.title()
    author.user.press("Ctrl+W")
    editor.outline.tree.setFocus()
    author.user.press("F2")
    author.type("hatch")
    assert author.workspace.front is editor
    author.user.press("Return")
    assert "hatch" in author.workspace.front.title()
