"""The timeline under its buttons, and the edits that the two ask for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from core.authoring.editing.movies import frames, sounds
from core.engine.outputs import TICKS_PER_SECOND
from studio.editors.common.panes import Tools
from studio.editors.common.time_plot import clock_text
from studio.editors.movies import transfers
from studio.editors.movies.stills import Stills
from studio.editors.movies.timeline import Timeline
from studio.widgets import label

if TYPE_CHECKING:
    from studio.editors.movies.editor import MovieEditor


class Transport(QWidget):
    def __init__(self, editor: "MovieEditor", stills: Stills, play: Callable[[bool], object]) -> None:
        """`play` is told whether to start from the beginning."""
        super().__init__()
        self._editor = editor
        self.timeline = timeline = Timeline(stills)
        tools, zooms = Tools(self), Tools(self)
        tools.add("Play from the Start", "skip-previous", lambda: play(True))
        self.play = tools.add("Play the Movie", "play", lambda: play(False), "Space", labelled=True)
        tools.addSeparator()
        tools.add("Insert a Picture…", "image-plus", lambda: transfers.insert_picture(editor))
        tools.add("Duplicate the Frames", "content-copy", self.duplicate_frames, "Ctrl+D")
        tools.add("Delete the Frames", "delete-outline", self.delete_frames)
        tools.addSeparator()
        self.jumps = tools.add(
            "Jumps", "sitemap-outline", lambda: editor.select(editor.place), "J", labelled=True
        )
        self.jumps.setCheckable(True)
        tools.add(
            "Import a Video…", "movie-plus-outline", lambda: transfers.import_video(editor, as_segment=True)
        )
        tools.add("Export as Video…", "export", lambda: transfers.export_video(editor))
        zooms.add("Show More Time", "magnify-minus-outline", lambda: timeline.zoom(0.5), "-")
        zooms.add("Show Less Time", "magnify-plus-outline", lambda: timeline.zoom(2), "+")
        zooms.add("Show the Whole Segment", "arrow-expand-horizontal", timeline.fit, "0")
        self._clock = label(role="muted")
        top = QHBoxLayout()
        top.setSpacing(8)
        top.addWidget(tools, 1)
        top.addWidget(self._clock)
        top.addWidget(zooms)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 4, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(timeline, 1)
        timeline.frames_chosen.connect(editor.select_frames)
        timeline.moved.connect(self._move_frames)
        timeline.retimed.connect(self._retime)
        timeline.sound_shifted.connect(self._shift_sound)
        timeline.cue_moved.connect(self._move_cue)

    def show_place(self) -> None:
        view, frame = self._editor.view, self._editor.frame
        self.timeline.select(self._editor.run, frame, self._editor.place)
        now, whole = (clock_text(view.starts[each] / TICKS_PER_SECOND) for each in (frame, -1))
        self._clock.setText(f"Frame {frame + 1:,} of {len(view.logics):,}    {now} of {whole}")

    def duplicate_frames(self) -> None:
        at, run = self._editor.view.at, self._editor.run
        self._editor.apply_in_steps(
            f"Duplicate {_noun(run)}",
            lambda game: frames.duplicate_frames(game, at, run),
            then=lambda: self._select(run.stop, len(run)),
        )

    def delete_frames(self) -> None:
        at, run = self._editor.view.at, self._editor.run
        self._editor.apply_in_steps(
            f"Delete {_noun(run)}",
            lambda game: frames.delete_frames(game, at, run),
            then=lambda: self._select(min(run.start, len(self._editor.view.logics) - 1), 1),
        )

    def _move_frames(self, run: range, place: int) -> None:
        at = self._editor.view.at
        self._editor.apply_in_steps(
            f"Move {_noun(run)}",
            lambda game: frames.move_frames(game, at, run, place),
            then=lambda: self._select(place, len(run)),
        )

    def _retime(self, run: range, ticks: int) -> None:
        at = self._editor.view.at
        self._editor.apply_in_steps(
            f"Retime {_noun(run)}", lambda game: frames.retime_frames(game, at, run, ticks)
        )

    def _shift_sound(self, frame: int, to: int) -> None:
        at = self._editor.view.at
        self._editor.apply_in_steps("Move Sound", lambda game: sounds.shift_sound(game, at, frame, to))

    def _move_cue(self, cue: int, tick: int) -> None:
        at = self._editor.view.at
        self._editor.apply_in_steps("Move Cue", lambda game: sounds.set_cue(game, at, cue, time=tick))

    def _select(self, first: int, count: int) -> None:
        self._editor.select_frames(range(first, first + count), first)


def _noun(run: range) -> str:
    return "Frames" if len(run) > 1 else "Frame"
