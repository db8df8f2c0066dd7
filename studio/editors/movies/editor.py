"""A movie: its timeline, the current frame with its regions, its jumps, and the engine playing it."""

import functools
from collections.abc import Hashable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QVBoxLayout, QWidget

from core.authoring.editing.movies import frames, logic, segments, sounds
from core.authoring.editing.movies.flow import waits_for_click
from core.authoring.editing.movies.graph import Node, Run, Sudden
from core.formats.geometry import Rect
from core.formats.movies.layout import Action
from core.formats.pictures import Picture
from studio.editors.banks.desk import SoundDesk
from studio.editors.banks.sound_pane import Shown, SoundPane
from studio.editors.banks.theme_pane import ThemePane
from studio.editors.common.canvas_pane import CanvasPane
from studio.editors.common.editor import Editor
from studio.editors.common.form import PropertyForm, Row
from studio.editors.common.outline import Outline
from studio.editors.common.panes import lay_out
from studio.editors.common.shapes import Box
from studio.editors.common.steps import Steps
from studio.editors.movies import forms, transfers
from studio.editors.movies.contents import listings, outline_nodes
from studio.editors.movies.graph import JumpGraph
from studio.editors.movies.playback import MovieScreen
from studio.editors.movies.stills import Stills
from studio.editors.movies.transport import Transport
from studio.editors.movies.view import Place, SegmentView


class MovieEditor(Editor):
    """`run` is the selected frames, `frame` the one of them on show, and `place` what the form is about."""

    HINT = "Drag a frame to move it, or its right edge to retime it. R draws a region; Ctrl+wheel zooms."
    MAY_BE_LARGE = True

    view: SegmentView

    def build(self) -> Steps:
        self.run, self.frame, self.place = range(1), 0, Place("frame", 0)
        self._position = 0
        self._stills = Stills(self)
        self._pictured: Hashable = None
        self._read = functools.lru_cache(1)(SegmentView)
        self.graph, self.form = JumpGraph(), PropertyForm(self)
        yield None
        self.transport = Transport(self, self._stills, self._play)
        self.timeline, self.screen_view = self.transport.timeline, MovieScreen(self, self.transport.play)
        yield None
        self._pane = CanvasPane(box="Draw a Region")
        self.canvas = self._pane.canvas
        yield None
        sound = SoundPane(self)
        yield None
        theme = ThemePane(self, lambda game, change: sounds.edit_soundtrack(game, self.view.at, change))
        yield None
        self.desk = SoundDesk(sound, theme)
        yield None
        self.outline = Outline(
            {
                "Add a Frame from a Picture…": lambda: transfers.insert_picture(self),
                "Add a Black Frame": self.insert_frame,
                "Add Frames from a Video…": lambda: transfers.import_video(self, as_segment=False),
                "Add a Region": self._add_middle_region,
                "Add a Sound…": lambda: transfers.add_sound(self),
                "Add a Soundtrack Chunk…": self.desk.theme.import_chunk,
                "Add a Cue": self._add_cue,
                "Add a Segment": self._add_segment,
                "Add a Segment from a Video…": lambda: transfers.import_video(self, as_segment=True),
            }
        )
        yield None
        yield from self._lay_out()
        self._connect()
        self.setFocusProxy(self.timeline)

    def read_ahead(self) -> None:
        self._read(self.game, self.key, self._position)

    def refresh(self) -> None:
        self._open_segment(self._position)
        self.select(self._settled())

    def release(self) -> None:
        self.screen_view.audition.stop()

    def reveal(self, container: int) -> None:
        for position, segment in enumerate(self.view.segments):
            places = {
                n: Place("frame", i) for i, f in enumerate(segment.frames) for n in (f.picture, f.logic)
            }
            places |= {each.sound: Place("sound", row) for row, each in enumerate(segment.sounds)}
            places |= {each.sound: Place("chunk", row) for row, each in enumerate(segment.soundtrack.chunks)}
            if container == segment.number or container in places:
                self._select_segment(position)
                self.select(places.get(container, self.place))
                return

    def select(self, place: Place) -> None:
        self.screen_view.audition.stop()
        if place.kind == "segment" and place.row not in (None, self._position):
            self.soon(self._reading_segment(place.row or 0))
            return
        if place.kind == "frame" and place.row is not None and place.row != self.frame:
            self.run, self.frame = range(place.row, place.row + 1), place.row
        self.place = place
        self._show()

    def select_frames(self, run: range, frame: int) -> None:
        self.screen_view.audition.stop()
        self.run, self.frame, self.place = run, frame, Place("frame", frame)
        self._show()

    def insert_frame(self, picture: Picture | None = None) -> None:
        at, place = self.view.at, self.run.stop
        self.apply_and_select(
            "Add Frame", lambda game: frames.insert_frame(game, at, place, picture), Place("frame", place)
        )

    def _reading_segment(self, position: int) -> Steps:
        yield functools.partial(self._read, self.game, self.key, position)
        self._select_segment(position)

    def _select_segment(self, position: int) -> None:
        self.screen_view.audition.stop()
        if position != self._position:
            self.run, self.frame = range(1), 0
            self._open_segment(position)
        self.place = Place("segment", position)
        self._show()

    def _lay_out(self) -> Steps:
        rows = QSplitter(Qt.Orientation.Vertical, self, childrenCollapsible=False)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(rows)
        self._centre = QStackedWidget()
        lay_out(QWidget(rows), self.outline, self._centre, self.form)
        yield None
        rows.addWidget(self.transport)
        rows.setStretchFactor(0, 1)
        rows.setSizes([1000, 1])
        for page in (self._pane, self.graph, self.desk, self.screen_view):
            yield None
            self._centre.addWidget(page)

    def _connect(self) -> None:
        outline, timeline, canvas = self.outline, self.timeline, self.canvas
        for source in (outline, timeline):
            source.chosen.connect(self.select)
        outline.renamed.connect(lambda at, text: listings(self)[at.kind].rename(at.row, text))
        outline.moved.connect(lambda at, to: listings(self)[at.kind].move(at.row, to, self.selecting_row(at)))
        outline.duplicated.connect(self._duplicate)
        outline.deleted.connect(self._delete)
        timeline.deleted.connect(
            lambda: self._delete(Place("frame") if self.place.kind == "segment" else self.place)
        )
        canvas.selected.connect(
            lambda places: self.select(places[-1] if places else Place("frame", self.frame))
        )
        canvas.drawn.connect(self._add_region)
        self.follow_drags(canvas, self._place_regions)
        canvas.deleted.connect(self._delete_regions)
        self._pane.tools.add_shortcut("Ctrl+D", lambda: self._duplicate(self.place))
        self.graph.chosen.connect(self._follow_graph)
        self.desk.theme.chunk_chosen.connect(lambda chunk: self.select(Place("chunk", chunk)))
        self._stills.picture_ready.connect(canvas.show_image)
        self.screen_view.reached.connect(self._follow_playback)
        self.screen_view.audition.stopped.connect(self._show)

    def _open_segment(self, position: int) -> None:
        self.view = view = self._read(self.game, self.key, position)
        self._position, last = view.at.segment, len(view.logics) - 1
        self.frame = min(self.frame, last)
        self.run = self.run if self.run.stop <= last + 1 else range(self.frame, self.frame + 1)
        self._stills.use(view)
        self.timeline.show_segment(view)
        self.desk.theme.show_theme(view.segment.soundtrack)

    def _settled(self) -> Place:
        """The place, or the nearest one that an edit has left."""
        (kind, row), segment = self.place, self.view.segment
        tables = {
            "region": self.view.logics[self.frame].regions,
            "sound": segment.sounds,
            "cue": segment.cues,
        }
        count = len(segment.soundtrack.chunks if kind == "chunk" else tables.get(kind, ()))
        if kind == "segment":
            return Place(kind, self._position)
        return Place(kind, min(row or 0, count - 1)) if count else Place("frame", self.frame)

    def _show(self) -> None:
        view, frame = self.view, self.frame
        self.place = place = self._settled()
        if self._pictured != (view, frame):
            self._pictured = view, frame
            self._stills.want_picture(frame)
        regions = list(enumerate(view.logics[frame].regions))[::-1]
        self.canvas.show_shapes(
            [Box(Place("region", i), r.rect, label=view.action_text(r, frame)) for i, r in regions]
        )
        if place not in self.canvas.selection:
            self.canvas.select([place])
        self.outline.show_nodes(outline_nodes(view, frame))
        self.outline.tree.expandAll()
        self.outline.select(place)
        self._show_time()
        self.form.show_rows((view.at, self.run, place), self._rows())
        self.desk.theme.setVisible(place.kind == "chunk")
        self._show_page()

    def _show_page(self) -> None:
        if self.screen_view.audition.playing:
            page: QWidget = self.screen_view
        elif self.transport.jumps.isChecked():
            page = self.graph
        else:
            page = self.desk if self.place.kind in ("sound", "chunk") else self._pane
        if page is not self.screen_view and self.screen_view.hasFocus():
            self.timeline.setFocus()
        self._centre.setCurrentWidget(page)

    def _show_time(self) -> None:
        self.transport.show_place()
        self.graph.show_place(self.view, self.frame)

    def _rows(self) -> list[Row]:
        view, row, at = self.view, self.place.row or 0, self.view.at
        match self.place.kind:
            case "sound":
                sound = view.segment.sounds[row]
                self.desk.sound.show_sound(
                    Shown(
                        sound.name,
                        sound.sound,
                        lambda g, new: sounds.replace_sound(g, at, row, new),
                        sound.loops,
                    )
                )
                return [*forms.sound_rows(view, row), *self.desk.sound.rows()]
            case "chunk":
                self.desk.sound.show_sound(self.desk.theme.chunk_sound(row))
                return [*self.desk.theme.chunk_rows(row), *self.desk.sound.rows()]
            case "region":
                return forms.region_rows(view, self.frame, row)
            case "cue":
                return forms.cue_rows(view, row)
        return forms.segment_rows(self) if self.place.kind == "segment" else forms.frame_rows(self)

    def _follow_graph(self, node: Node) -> None:
        self._select_segment(node.segment)
        if isinstance(node, Run):
            self.select_frames(node.frames, node.frames.start)
        elif isinstance(node, Sudden):
            self.select(Place("sound", node.sound) if node.cue is None else Place("cue", node.cue))

    def _play(self, restart: bool) -> None:
        was_playing = self.screen_view.audition.playing
        self.screen_view.audition.stop()
        if was_playing and not restart:
            return
        last = self.view.logics[-1]
        at_end = (self._position + 1, self.frame + 1) == (len(self.view.segments), len(self.view.logics))
        if restart or (at_end and last.action == Action.EXIT and not last.regions):
            self._select_segment(0)
            self.select_frames(range(1), 0)
        self.screen_view.play(self.view.at, self.frame)
        self._show_page()
        self.timeline.setFocus()

    def _follow_playback(self, position: int, frame: int) -> None:
        self.run, self.frame, self.place = range(frame, frame + 1), frame, Place("frame", frame)
        if position != self._position:
            self._open_segment(position)
        # The outline and the form are too slow to follow a film.
        if waits_for_click(self.view.logics[self.frame]):
            self._show()
        else:
            self._show_time()

    def _duplicate(self, place: Place) -> None:
        if place.kind == "frame":
            self.transport.duplicate_frames()
        else:
            listings(self)[place.kind].duplicate(place.row or 0, self.selecting_row(place))

    def _delete(self, place: Place) -> None:
        if place.kind == "frame":
            self.transport.delete_frames()
        else:
            listings(self)[place.kind].delete(place.row or 0)

    def _add_segment(self) -> None:
        at = self.view.at
        self.apply_and_select(
            "Add Segment", lambda game: segments.add_segment(game, at), Place("segment", at.segment + 1)
        )

    def _add_cue(self) -> None:
        view, frame, new = self.view, self.frame, Place("cue", len(self.view.segment.cues))
        self.apply_and_select(
            "Add Cue", lambda game: sounds.add_cue(game, view.at, view.starts[frame], frame), new
        )

    def _add_middle_region(self) -> None:
        width, height = self.view.size
        self._add_region(Rect(height * 2 // 5, width * 2 // 5, height * 3 // 5 + 1, width * 3 // 5 + 1))

    def _add_region(self, rect: Rect) -> None:
        at, frame = self.view.at, self.frame
        self.apply_and_select(
            "Add Region", lambda game: logic.add_region(game, at, frame, rect), Place("region", 0)
        )

    def _place_regions(self, boxes: list[Box], merge_key: Hashable) -> None:
        at, frame = self.view.at, self.frame
        rects = {box.id.row or 0: box.rect for box in boxes if isinstance(box.id, Place)}
        merge_key = merge_key and (at, frame, merge_key)
        self.apply_in_steps(
            "Place Region", lambda game: logic.place_regions(game, at, frame, rects), merge_key
        )

    def _delete_regions(self, places: list[Place]) -> None:
        at, frame, gone = self.view.at, self.frame, [place.row or 0 for place in places]
        self.apply_and_select(
            "Delete Region", lambda game: logic.delete_regions(game, at, frame, gone), Place("frame", frame)
        )
