"""The large game's largest room and movie in their editors: opening them, and everyday edits."""

import statistics

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from benchmarks.measuring import Row, duration, within
from benchmarks.studio_window import longest_stall
from core.formats.geometry import Rect, Xyz

_LONGEST_STALL = 0.05


def editing_rows(studio):
    workspace = studio.window.editing.workspace
    for noun, key, groups in (
        ("room", "room0.set", {"edits": room_edits}),
        ("movie", "film0.mov", {"edits": movie_edits, "edits of 10 MB segments": segment_edits}),
    ):
        yield from _opening(studio, key, f"… the largest {noun} in its editor, first use")
        workspace.close_tab(workspace.tabs.currentIndex())
        yield from _opening(studio, key, "… … closed and opened again")
        for title, edits in groups.items():
            yield _stall_row(title, dict(edit_stalls(studio, edits(workspace.front))))
        workspace.close_tab(workspace.tabs.currentIndex())


def _stall_row(title, stalls):
    worst = max(stalls, key=stalls.get)
    result = f"median {duration(statistics.median(stalls.values()))}, {worst} {duration(stalls[worst])}"
    work = f"… … the longest stall in {len(stalls)} {title}"
    return Row(work, result, duration(_LONGEST_STALL), stalls[worst] <= _LONGEST_STALL)


def _opening(studio, key, title):
    workspace, times = studio.window.editing.workspace, []

    def opening():
        workspace.open_in_steps(key)
        times.append(studio.until(lambda: not (workspace.stepper.busy or workspace.pending.busy)))
        studio.wait(2)

    stall = longest_stall(opening)
    yield within(title, times[0], 0.5)
    yield within("… … the longest stall", stall, _LONGEST_STALL)


def edit_stalls(studio, edits):
    """Each edit is named, and comes as what selects its subject and what then makes it."""
    workspace = studio.window.editing.workspace
    for name, *acts in edits:
        before = workspace.project.game

        def work(acts=acts):
            for act in acts:
                studio.wait(0.01)
                act()
                studio.until(lambda: not workspace.pending.busy)
                studio.wait(0.3)

        yield name, longest_stall(work)
        assert workspace.project.game is not before, f"{name}: {workspace.messages.text}"


def _key(widget, key):
    return lambda: QTest.keyClick(widget, key)


def room_edits(editor):
    # Not before, since the studio imports the editors in its own time.
    from studio.editors.rooms.places import HotspotAt, RoadAt, SceneAt, ViewAt

    acts, project = editor.acts, editor.context.project
    door, picture, plan = HotspotAt(13, 1, 0), editor.view.canvas, editor.plan.canvas

    def at(place):
        return lambda: editor.select(place)

    return [
        ("moving a hotspot", at(door), _key(picture, Qt.Key.Key_Right)),
        ("renaming a hotspot", lambda: acts.rename(door, "hatch")),
        ("duplicating a hotspot", lambda: acts.duplicate(door)),
        ("adding a hotspot", lambda: acts.add_hotspot(Rect(10, 10, 50, 50))),
        ("deleting a hotspot", _key(picture, Qt.Key.Key_Delete)),
        ("adding a star", lambda: acts.add_star(Xyz(13_000, 300, 0))),
        ("deleting a star", _key(plan, Qt.Key.Key_Delete)),
        ("moving a scene", at(SceneAt(13)), _key(plan, Qt.Key.Key_Down)),
        ("adding a view", acts.add_view),
        ("adding a road", acts.adders()["Add Road"]),
        ("deleting a road", at(RoadAt(5, 0)), _key(plan, Qt.Key.Key_Delete)),
        ("deleting a view", at(ViewAt(7, 0)), _key(plan, Qt.Key.Key_Delete)),
        ("adding a scene", lambda: acts.add_scene(Xyz(500, 500, 0))),
        ("deleting a scene", at(SceneAt(2)), _key(plan, Qt.Key.Key_Delete)),
        ("undo", project.undo),
        ("redo", project.redo),
    ]


def movie_edits(editor):
    from studio.editors.movies.view import Place

    timeline, project = editor.timeline, editor.context.project

    def at(kind, row):
        return lambda: editor.select(Place(kind, row))

    return [
        ("deleting a frame", at("segment", 4), at("frame", 150), _key(timeline, Qt.Key.Key_Delete)),
        ("duplicating a frame", at("frame", 100), editor.transport.duplicate_frames),
        ("adding a frame", at("frame", 50), editor.insert_frame),
        ("moving frames", lambda: timeline.moved.emit(range(20, 30), 130)),
        ("retiming frames", lambda: timeline.retimed.emit(range(160), 5)),
        ("adding a region", lambda: editor.canvas.drawn.emit(Rect(10, 10, 50, 50))),
        ("moving a region", _key(editor.canvas, Qt.Key.Key_Right)),
        ("deleting a region", _key(editor.canvas, Qt.Key.Key_Delete)),
        ("undo", project.undo),
        ("redo", project.redo),
    ]


def segment_edits(editor):
    from studio.editors.movies.view import Place

    outline, project = editor.outline, editor.context.project
    return [
        ("duplicating a segment", lambda: outline.duplicated.emit(Place("segment", 4))),
        ("moving a segment", lambda: outline.moved.emit(Place("segment", 2), 0)),
        ("deleting a segment", lambda: outline.deleted.emit(Place("segment", 7))),
        ("undo", project.undo),
        ("redo", project.redo),
    ]
