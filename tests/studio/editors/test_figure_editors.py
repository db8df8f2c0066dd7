"""The editors of puppets, shops and casts, in a game of one room that has no boot library."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.authoring.editing.puppets import faces, lines
from core.authoring.editing.puppets.draft import PICTURE, placements, records_of
from core.authoring.editing.puppets.mouths import JAW
from core.engine.screen.placement import place
from core.formats.boot.builder import BootPlan, build_boot
from core.formats.container import write_containers
from core.formats.geometry import Rect
from core.formats.puppets.builder import LinePlan, PuppetPlan, SpriteListPlan, StancePlan, build_puppet
from core.formats.puppets.reader import PuppetFile
from core.formats.sets.builder import build_set
from core.formats.sets.plan import ScenePlan, SetPlan, ViewPlan
from core.formats.survey import Owner
from core.formats.troupes.builder import MemberPlan, PoseFramePlan, PosePlan, TroupePlan, build_troupe
from core.formats.troupes.reader import TroupeFile
from core.game.script_edits import write_script
from studio.editors.common.picture_dialog import PictureDialog
from studio.editors.puppets.character import CharacterDialog
from studio.editors.puppets.face import Part
from studio.editors.puppets.table import SUBTITLE
from studio.editors.troupes.sheet_dialog import SheetDialog
from tests.support.editors import Author
from tests.support.plans import sprite
from tests.support.rig import code
from tests.support.sources import tone, write

CTRL = Qt.KeyboardModifier.ControlModifier
BOOT = """
code boot ()
	opensetfile ("room.set")
	openshopfile ("kit.shp")
	propxy ("lamp", 100, 300)
	propvisible ("lamp", true)
	clut ("set")
	message ("boot")
endcode
code idle ()
	forceupdate ()
endcode
code mousedown (at)
	sendtoactor (hittest (at), mousedown (at))
endcode
"""


@pytest.fixture
def author(user, tmp_path):
    poses = [PosePlan(b"on", [PoseFramePlan(sprite(200, 20, 30, 10, 30))])]
    mouths = SpriteListPlan([sprite(150, 20, 10), sprite(160, 20, 10)], 100, 100)
    files = {
        "BOOTFILE": build_boot(BootPlan(code(BOOT))),
        "ROOM.SET": build_set(SetPlan(b"room", [ScenePlan(b"s", [ViewPlan(b"v")])])),
        "KIT.SHP": build_troupe(TroupePlan(b"kit.shp", [MemberPlan(b"lamp", poses)])),
        "CREW.CST": build_troupe(TroupePlan(b"crew.cst", [MemberPlan(b"ann", poses)])),
        "ANN.PUP": build_puppet(
            PuppetPlan(
                b"ann",
                [LinePlan(b"hi", b"Hi.", animation=[[0]] * 20), LinePlan(b"bye", b"Farewell.")],
                [StancePlan([mouths])],
            )
        ),
    }
    (tmp_path / "game").mkdir()
    for name, containers in files.items():
        (tmp_path / "game" / name).write_bytes(write_containers(containers))
    user.play(tmp_path / "game")
    return Author(user)


def state(author):
    return author.user.driver.session.state


def test_a_subtitle_an_animation_and_a_dragged_layer_show_in_the_game(author):
    editor = author.open("ANN.PUP")
    table, timeline, pictures = editor.lines.table, editor.lines.timeline, editor.lines.pictures
    author.click(editor.lines.search)
    author.type("fare")
    assert [table.isRowHidden(row) for row in range(2)] == [True, False]
    editor.lines.search.clear()
    author.click(table.viewport(), table.visualRect(table.model().index(0, SUBTITLE)).center(), double=True)
    author.type("Good day.")
    author.click(timeline, timeline.cell(0, range(3, 4)).center().toPoint())
    author.click(pictures.viewport(), pictures.visualRect(pictures.model().index(1)).center())
    author.click(editor.pages.tabBar(), editor.pages.tabBar().tabRect(1).center())
    editor.face.select(Part(0, 0))
    editor.face.canvas.zoom_to(1)
    author.drag(editor.face.canvas, (110, 105), (210, 125), CTRL)
    assert PuppetFile(author.project.game.containers("ann.pup")).lines[0].text == b"Good day."
    author.tool("Say in Game")
    author.user.wait(lambda: (state(author).screen.visible[120:130, 200:220] == 160).all())


def test_a_new_character_stands_in_the_room_and_talks_when_clicked(author, tmp_path):
    user = author.user
    Image.new("RGB", (60, 120), "tan").save(tmp_path / "face.png")
    Image.new("RGB", (12, 6), "red").save(tmp_path / "mouth.png")
    user.choose("File", "New Character…")
    dialog = user.dialog(CharacterDialog)
    dialog.cast.setCurrentIndex(dialog.cast.count() - 1)
    for what, file in {"Portrait": "face.png", "Mouths": "mouth.png"}.items():
        user.push(f"Choose the {what}…")
        user.pick(tmp_path / file)
    user.push("Create")
    assert "1 to 8 letters" in dialog.refusal.text()
    author.click(dialog.name)
    author.type("Bea")
    assert "Click Bea" in author.message and not user.window.banner.isVisible()
    user.wait(lambda: (bea := state(author).actors.figure(b"bea")) and bea.drawn and user.driver.running)
    area = state(author).actors.figure(b"bea").drawn.area
    user.click(area.left + area.width // 2, area.top + area.height // 2)
    user.wait(lambda: state(author).puppet and state(author).puppet.replay == [1])
    puppet = PuppetFile(author.project.game.containers("bea.pup"))
    assert set(placements(records_of(puppet, 1))[:, JAW, PICTURE]) == {0, 1}
    assert set(author.project.game.since(author.project.game.at(0)).files) == {
        "bea.pup",
        "bea.cst",
        "bootfile",
    }


def test_a_new_voice_is_heard_in_the_conversation_that_is_tried(author, tmp_path):
    editor = author.open("ANN.PUP")
    author.tool("Try the Conversation")
    assert "converse ()" in author.message
    script = 'code greet ()\n\tpuppetspeak ("hi")\nendcode\n'
    editor.apply(
        "Script", lambda game: write_script(game, "ann.pup", Owner("puppet", b"Boot Script"), script)
    )
    author.tool("Replace the Voice…")
    author.user.pick(write(tmp_path, {"hi.wav": tone(1)}) / "hi.wav")
    author.tool("Listen")
    author.user.wait(lambda: editor.lines.timeline.playhead > 0.1)
    author.tool("Try the Conversation")
    author.user.wait(lambda: state(author).channels.voice and state(author).screen.visible[105, 110] == 160)


def test_a_dragged_anchor_moves_the_prop_in_the_game(author):
    editor = author.open("KIT.SHP")
    author.drag(editor.pane.anchor.canvas, (0, 0), (-6, -10), CTRL)
    author.user.wait(lambda: (lamp := state(author).props.figure(b"lamp").drawn) and lamp.area.left == 96)
    assert state(author).props.figure(b"lamp").drawn.area == Rect(280, 96, 310, 116)
    author.user.press("Ctrl+Z")
    assert not author.project.dirty


def test_a_new_shop_gets_a_prop_from_a_sheet(author, tmp_path):
    sheet = np.zeros((10, 30, 4), np.uint8)
    sheet[2:8, 2:28] = 220
    Image.fromarray(sheet).save(tmp_path / "sheet.png")
    author.user.choose("File", "New File in the Game…")
    author.user.activate()
    author.type("new.shp")
    author.tool("Add Prop")
    author.tool("Import Sheet…")
    author.user.pick(tmp_path / "sheet.png")
    author.user.dialog(PictureDialog)
    author.user.push("Import")
    author.user.dialog(SheetDialog).columns.setValue(3)
    author.user.push("Cut")
    shop = TroupeFile(author.project.game.containers("new.shp"))
    pose = shop.pose(shop.members[0].poses[0].pose)
    assert [(frame.bounds.width, frame.bounds.height) for frame in pose.frames] == [(8, 6), (10, 6), (8, 6)]


def test_a_new_prop_is_what_is_renamed_next(author):
    editor = author.open("KIT.SHP")
    author.click_item(editor.outline.tree, "kit.shp")
    author.tool("Add Prop")
    assert editor.outline.tree.currentItem().isExpanded()
    editor.outline.tree.setFocus()
    author.user.press("F2")
    author.type("whistle")
    assert TroupeFile(author.project.game.containers("kit.shp")).members[1].name == b"whistle"


def test_an_actor_walks_in_the_preview_and_is_placed_in_the_game_as_shown(author):
    pane = author.open("CREW.CST").pane
    author.click(pane.tabs.tabBar(), pane.tabs.tabBar().tabRect(1).center())
    scene = pane.scene
    point = scene.canvas.shapes[0]
    author.drag(scene.canvas, (point.x, point.y), (200, 250))
    dragged = scene.spot
    author.tool("Walk to a Point")
    author.click_at(scene.canvas, 215, 250)
    author.user.wait(lambda: scene.spot.position != dragged.position and not scene.walking)
    author.tool("Copy the Script Lines")
    assert 'actorxyz ("ann", {}, {}, {})\n'.format(*scene.spot.position) in QApplication.clipboard().text()
    author.tool("Place in Game")
    author.user.wait(lambda: (ann := state(author).actors.figure(b"ann")) and ann.drawn)
    placed = place(author.user.driver.session.engine, state(author).actors.figure(b"ann"))
    assert (placed.x, placed.y) == pytest.approx((215, 250), abs=3)


def test_the_turntable_turns_the_figure_and_is_no_edit(author):
    pane = author.open("CREW.CST").pane
    author.click(pane.tabs.tabBar(), pane.tabs.tabBar().tabRect(1).center())
    facing = pane.scene.spot.degree
    author.tool("Turntable")
    author.user.wait(lambda: pane.scene.degree.value() != facing)
    assert not author.project.dirty


def test_other_writers_files_open_with_a_picture(user, corpus):
    author = Author(user)
    for name in ("oriel.pup", "stores.shp", "keepers.cst"):
        user.drop(corpus / "peer" / name)
        user.wait(lambda name=name: author.workspace.front and author.workspace.front.key == name)
        editor = author.workspace.front
        assert not (editor.lines.face if name == "oriel.pup" else editor.pane.scene.canvas).image.isNull()
        assert author.message == ""


def test_a_film_between_stances_and_a_recorded_answer_are_added(author, tmp_path):
    editor = author.open("ANN.PUP")
    editor.apply("Stance", lambda game: faces.add_stance(game, "ann.pup", 0))
    editor.apply("Line", lambda game: lines.set_stance(game, "ann.pup", 1, 1))
    tabs = editor.pages.tabBar()
    author.click(tabs, tabs.tabRect(2).center())
    Image.new("RGB", (40, 40), "tan").save(tmp_path / "turn.png")
    author.tool("Add a Picture…")
    author.user.pick(tmp_path / "turn.png")
    author.user.dialog(PictureDialog).accept()
    editor.films.canvas.zoom_to(1)
    author.drag(editor.films.canvas, (256, 132), (276, 132), CTRL)
    assert editor.films.canvas.shapes[0].rect == Rect(112, 256, 152, 296)
    author.click(tabs, tabs.tabRect(3).center())
    author.click(editor.answers.outline.tools.widgetForAction(editor.answers.outline.tools.actions()[0]))
    author.user.pick(write(tmp_path, {"yes.wav": tone(1)}) / "yes.wav")
    author.fill(editor.answers.form, "Words", "Yes, I am.")
    puppet = PuppetFile(author.project.game.containers("ann.pup"))
    assert puppet.find_player_voice(b"Yes, I am.") and len(puppet.stance_change(1, 0).sprites) == 1


def test_a_drag_shows_in_the_game_before_it_is_an_edit_and_escape_gives_it_up(author):
    canvas, lamp = author.open("KIT.SHP").pane.anchor.canvas, state(author).props.figure(b"lamp")
    left = lamp.drawn.area.left
    QTest.mousePress(canvas, Qt.MouseButton.LeftButton, CTRL, canvas.to_widget(0, 0).toPoint())
    QTest.mouseMove(canvas, canvas.to_widget(-5, -9).toPoint())
    author.user.wait(lambda: lamp.drawn.area.left == left + 5)
    assert not author.project.dirty
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    QTest.mouseRelease(canvas, Qt.MouseButton.LeftButton)
    author.user.wait(lambda: lamp.drawn.area.left == left)
    assert author.project.undo_name is None


def test_a_line_is_animated_by_keys(author):
    page = author.open("ANN.PUP").lines
    page.timeline.setFocus()
    author.user.press("Right", "Shift+Right", "Shift+Right")
    page.pictures.setFocus()
    author.user.press("Right", "Return")
    records = records_of(PuppetFile(author.project.game.containers("ann.pup")), 0)
    assert placements(records)[:5, 0, PICTURE].tolist() == [0, 1, 1, 1, 0]
