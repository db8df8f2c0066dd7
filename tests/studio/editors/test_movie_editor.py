import av
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QWidget

from core.authoring.editing.files import new_file, set_bytes
from core.authoring.editing.movies import frames, segments
from core.authoring.editing.movies.draft import At, segment_at
from core.authoring.editing.movies.film import Film
from core.authoring.editing.movies.graph import Run
from core.edit.change import Change, Patched
from core.formats.geometry import Rect
from core.formats.movies.layout import Action
from studio.editors.common.picture_dialog import PictureDialog
from tests.support.editors import Author
from tests.support.timelines import drag_in_time, listen, write_cinema

KEY = "film.mov"


@pytest.fixture
def small_game(tmp_path):
    return write_cinema(tmp_path / "Cinema")


@pytest.fixture
def editor(author):
    return author.open("FILM.MOV")


def segment(author, position=0, key=KEY):
    return segment_at(author.project.game, At(key, position))


def corners(author, key=KEY):
    film = Film.of_segment(author.project.game.containers(key), part := segment(author, key=key))
    return [film.pixels(index)[0, 0] for index in range(len(part.frames))]


def cell(editor, frame):
    return editor.timeline.lanes.frames_rect(range(frame, frame + 1)).center().toPoint()


def pick(author, editor, label, text):
    box = editor.form.inputs[label].findChild(QComboBox)
    author.click(box)
    author.user.wait(box.view().isVisible)
    QTest.keyClicks(box.view(), text)
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    author.user.wait(lambda: QApplication.activePopupWidget() is None)


def watch_the_film(user):
    """The corner and the ground of each picture, up to the frame that waits."""
    seen = {}

    def look():
        screen = user.driver.session.state.screen.visible
        seen[screen[0, 0], screen[30, 30]] = True

    user.driver.advanced.connect(look)
    user.click(100, 100)
    user.wait(lambda: user.driver.session.state.movie_regions)
    user.driver.advanced.disconnect(look)
    return [each for each in seen if each != (0, 0)]


def test_a_replaced_frame_shows_in_the_running_game_and_after_a_restart(
    author, editor, open_window, small_game, tmp_path
):
    user, on_disk = author.user, (small_game / "FILM.MOV").read_bytes()
    Image.new("RGB", (64, 40), (77, 77, 77)).save(tmp_path / "new.png")
    author.click(editor.timeline, cell(editor, 1))
    author.tool("Replace the Picture…")
    user.pick(tmp_path / "new.png")
    user.dialog(PictureDialog)
    user.push("Import")
    user.activate()
    wanted = [(10, 200), (77, 77), (30, 200)]
    assert watch_the_film(user) == wanted

    user.choose("File", "Save Edits")
    user.pick(tmp_path / "film.dfmod")
    assert user.window.close()
    again = open_window()
    again.play(small_game)
    assert watch_the_film(again) == wanted
    assert (small_game / "FILM.MOV").read_bytes() == on_disk


def test_frames_are_moved_retimed_duplicated_and_deleted_on_the_timeline(author, editor):
    timeline, y = editor.timeline, cell(editor, 0).y()
    drag_in_time(author, timeline, y, 0.1, 0.58)
    assert corners(author) == [20, 30, 10, 40, 50]
    drag_in_time(author, timeline, y, 0.2, 0.5)
    assert segment(author).logic(0).duration == 30
    author.click(timeline, cell(editor, 2))
    author.click(timeline, cell(editor, 3), modifier=Qt.KeyboardModifier.ShiftModifier)
    author.user.press("Ctrl+D")
    assert corners(author) == [20, 30, 10, 40, 10, 40, 50]
    author.user.press("Home", "Del")
    assert corners(author) == [30, 10, 40, 10, 40, 50]
    author.user.press(*["Ctrl+Z"] * 4)
    assert not author.project.dirty


def test_sounds_and_cues_are_dragged_in_time(author, editor):
    timeline = editor.timeline
    drag_in_time(author, timeline, timeline.lanes.clip_rect(timeline.lanes.clips[0]).center().y(), 0.05, 0.3)
    assert [segment(author).logic(index).sound for index in (0, 1)] == [b"", b"beep"]
    author.click_item(editor.outline.tree, "Segment 2")
    drag_in_time(author, timeline, timeline.lanes.cue_rect(0).center().y(), 4 / 60, 2 / 60)
    assert segment(author, 1).cues[0].time == 2


def test_a_drawn_region_is_clicked_in_the_playback_of_a_loose_file(user, small_game, tmp_path):
    (tmp_path / "alone").mkdir()
    (tmp_path / "alone" / "1 film.mov").write_bytes((small_game / "FILM.MOV").read_bytes())
    user.window.opener.open_alone(tmp_path / "alone" / "1 film.mov")
    author = Author(user)
    user.wait(lambda: author.workspace.front and author.workspace.front.canvas.bounds.width == 64)
    editor, key = author.workspace.front, "1 film.mov"
    author.tool("Draw a Region")
    author.drag(editor.canvas, (30, 20), (50, 30))
    pick(author, editor, "Action", "Go")
    pick(author, editor, "Target", "3")
    [region] = segment(author, key=key).logic(0).regions
    assert (region.rect, region.action, region.target) == (Rect(20, 30, 30, 50), Action.GO_TO, b"menu")
    assert editor.canvas.shapes[0].label == "→ menu"
    screen, heard = editor.screen_view, listen(editor.screen_view.audition.driver)
    author.tool("Play the Movie")
    user.wait(lambda: heard == [9])
    author.click(screen, screen.widget_rect(region.rect).center().toPoint())
    user.wait(lambda: editor.frame == 2)
    assert screen.audition.driver.session.state.screen.visible[0, 0] == 30
    author.click(screen, screen.widget_rect(Rect(10, 10, 20, 20)).center().toPoint())
    user.wait(editor.canvas.isVisible)
    assert (editor.view.at.segment, editor.frame) == (1, 1)


def test_space_plays_and_stops_even_after_a_click_in_the_picture(author, editor):
    author.click(editor.timeline, cell(editor, 1))
    author.user.press("Space")
    author.user.wait(lambda: editor.outline.current == ("frame", 2))
    author.click(editor.screen_view)
    author.user.press("Space")
    assert editor.canvas.isVisible()
    author.user.press("Right")
    assert editor.frame == 3


def test_a_box_of_the_graph_leads_to_its_frames(author, editor):
    author.tool("Jumps")
    middle = editor.graph.boxes[Run(0, range(2, 3))].center()
    author.click_at(editor.graph, middle.x(), middle.y())
    assert editor.run == range(2, 3)


def test_a_refused_edit_says_why(author, editor):
    author.click(editor.timeline, cell(editor, 1))
    author.fill(editor.form, "Name", "a name that is too long")
    assert "limit is 15" in author.message
    assert not author.project.dirty


def test_a_new_movie_is_filled_from_an_exported_video(author, editor, tmp_path):
    user = author.user
    author.tool("Export as Video")
    user.pick(tmp_path / "film.mp4")
    user.wait(lambda: "Exported" in author.message)
    user.choose("File", "New File in the Game…")
    user.activate()
    author.type("new.mov")
    author.tool("Import a Video")
    user.pick(tmp_path / "film.mp4")
    user.wait(lambda: len(segment(author, key="new.mov").frames) > 6)
    assert len(np.unique(corners(author, "new.mov"))) >= 6


def test_a_video_replaces_the_pictures_of_the_selected_frames_alone(author, editor, tmp_path):
    with av.open(tmp_path / "grey.mp4", "w") as video:
        stream = video.add_stream("mpeg4", rate=60, width=64, height=48)
        for _ in range(editor.view.starts[2] - editor.view.starts[1]):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((48, 64, 3), 220, np.uint8))))
        video.mux(stream.encode())
    before, logics = corners(author), [each.data for each in editor.view.logics]
    author.click(editor.timeline, cell(editor, 1))
    author.click(editor.timeline, cell(editor, 2), modifier=Qt.KeyboardModifier.ShiftModifier)
    author.tool("Pictures from a Video…")
    author.user.pick(tmp_path / "grey.mp4")
    author.user.wait(lambda: "ends before frame 3" in author.message)
    first, second, third, *rest = corners(author)
    assert [first, *rest] == [before[0], *before[3:]] and second == third not in before
    assert [each.data for each in editor.view.logics] == logics


def test_a_damaged_picture_spoils_only_its_frame(author, editor):
    number = segment(author).frames[1].picture
    editor.apply("Damage", lambda game: set_bytes(game, KEY, number, 0, b"\xff" * 4))
    author.click(editor.timeline, cell(editor, 1))
    assert any(f"container {number}" in each.text() for each in editor.form.findChildren(QLabel))
    author.user.press("Del")
    assert corners(author) == [10, 30, 40, 50]


def test_an_ending_frame_too_short_to_see_can_be_clicked_and_says_that_it_is_not_held(author):
    author.project.apply(new_file(author.project.game, "end.mov"), "New File")
    editor, at = author.open("end.mov"), At("end.mov", 0)
    editor.apply("Frame", lambda game: frames.duplicate_frames(game, at, range(1)))
    for frame, ticks in enumerate((600, 0)):
        author.project.apply(
            frames.retime_frames(author.project.game, at, range(frame, frame + 1), ticks), "T"
        )
    editor.timeline.fit()
    author.click(editor.timeline, cell(editor, 1) + QPoint(20, 0))
    assert editor.frame == 1
    assert any("not held" in each.text() for each in editor.form.findChildren(QLabel))


def test_frames_are_moved_and_a_region_drawn_by_keys(author, editor):
    first, second, *rest = corners(author)
    author.user.press("Alt+Right")
    assert (corners(author), editor.frame) == ([second, first, *rest], 1)
    editor.canvas.setFocus()
    author.user.press("r", "Return")
    assert len(segment(author).logic(1).regions) == 1


def test_a_key_after_choosing_a_large_movies_segment_acts_on_that_segment(author):
    author.project.apply(segments.add_segment(author.project.game, At(KEY, 0)), "Add Segment")
    author.project.apply(Change({KEY: Patched(dict.fromkeys(range(200, 210), b""))}), "Pad")
    editor, count = author.open("FILM.MOV"), len(segment(author).frames)
    author.user.wait(lambda: all(part.updatesEnabled() for part in editor.findChildren(QWidget)))
    tree = editor.outline.tree
    author.click(tree.viewport(), tree.visualItemRect(tree.topLevelItem(1)).center())
    editor.timeline.setFocus()
    author.user.press("Ctrl+D")
    author.user.wait(lambda: not author.workspace.pending.busy)
    assert [len(segment(author, at).frames) for at in range(2)] == [count, 2]
