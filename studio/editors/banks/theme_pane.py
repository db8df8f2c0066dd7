"""Arranging a theme's chunks, and hearing them through the engine's mixer."""

import functools
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QVBoxLayout, QWidget

from core.authoring.auditions import seconds_heard, theme_session
from core.authoring.editing.themes import ThemeEdit
from core.edit.change import Change
from core.formats.banks.layout import ORDER_LIMIT, SoundRecord
from core.formats.banks.theme import Theme
from core.game.game import Game
from studio.editors.banks.order_plot import OrderPlot
from studio.editors.banks.samples import name_from, samples_or_none
from studio.editors.banks.sound_pane import Shown
from studio.editors.common.audition import Audition
from studio.editors.common.editor import Editor
from studio.editors.common.form import Property, Row
from studio.editors.common.listing import Listing
from studio.editors.common.panes import Tools
from studio.editors.common.time_plot import clock_text
from studio.editors.common.transfer import import_sound
from studio.widgets import label, literal

_RUN_UP_SECONDS = 2


class ThemePane(QWidget):
    """`edit` makes a change to the editor's file out of a change to the theme."""

    chunk_chosen = Signal(int)

    def __init__(self, editor: Editor, edit: Callable[[Game, ThemeEdit], Change]) -> None:
        super().__init__()
        self._editor, self._edit = editor, edit
        self._theme, self._start = Theme(), 0.0
        self.plot, tools = OrderPlot(), Tools(self)
        self._tools = tools
        self.chunks = Listing(
            editor,
            "Chunk",
            lambda game, chunk, name: edit(game, lambda theme: theme.rename_chunk(chunk, name)),
            lambda game, chunk: edit(game, lambda theme: theme.duplicate_chunk(chunk)),
            lambda game, chunk, place: edit(game, lambda theme: theme.move_chunk(chunk, place)),
            lambda game, chunk: edit(game, lambda theme: theme.delete_chunk(chunk)),
            lambda _: len(self._theme.chunks) - 1,
        )
        play = tools.add("Play the Theme", "play", self._toggle, "Space", labelled=True)
        self.audition = Audition(editor, self, play)
        seam = tools.add("Hear the Seam", "sync", self._play_seam, labelled=True)
        tools.addSeparator()
        self._insert = tools.add("Insert a Chunk in the Order", "playlist-plus", self._offer_chunks)
        self._needing_a_step = [
            play,
            seam,
            tools.add(
                "Repeat the Entry", "content-copy", lambda: self._add(self._order[self.plot.step]), "Ctrl+D"
            ),
            tools.add("Loop Back to the Entry", "arrow-u-up-left", self._loop_here, "L"),
            tools.add("Remove the Entry", "playlist-remove", self._remove, "Del"),
        ]
        self._summary = label(role="muted")
        top = QHBoxLayout()
        top.addWidget(tools, 1)
        top.addWidget(self._summary)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.plot, 1)
        self.plot.chosen.connect(self._choose)
        self.plot.moved.connect(self._move)
        self.plot.sought.connect(self._seek)
        self.audition.moved.connect(lambda session: self.plot.set_playhead(seconds_heard(session)))
        self.audition.stopped.connect(lambda: self.plot.set_playhead(self._start))

    def show_theme(self, theme: Theme) -> None:
        file, text = self._editor.game.containers(self._editor.key), self._editor.game.code_page.decode
        if theme != self._theme:
            self.audition.stop()
        self._theme = theme
        self.plot.show_steps(
            [(text(c.name), samples_or_none(file, c.sound)) for c in theme.playlist], theme.loop_start
        )
        for action in self._needing_a_step:
            action.setEnabled(bool(self._order))
        self._insert.setEnabled(bool(theme.chunks))
        self._summary.setText(clock_text(self.plot.starts[-1]))
        self._summary.setToolTip(f"One pass: {len(self._order)} entries of at most {ORDER_LIMIT}")

    def chunk_sound(self, index: int) -> Shown:
        chunk = self._theme.chunks[index]
        return Shown(
            chunk.name,
            chunk.sound,
            lambda game, sound: self._edit(game, lambda theme: theme.replace_chunk(index, sound)),
            loops=True,
        )

    def chunk_rows(self, index: int) -> list[Row]:
        def rename(game: Game, name: bytes) -> Change:
            return self._edit(game, lambda theme: theme.rename_chunk(index, name))

        return [f"Chunk {index + 1}", Property(SoundRecord.name, self._theme.chunks[index].name, rename)]

    def import_chunk(self) -> None:
        def take(sound: bytes, path: Path) -> None:
            name = name_from(path, self._editor.game.code_page)
            self._apply(
                "Add Chunk",
                lambda theme: theme.add_chunk(name, sound),
                lambda: self.chunk_chosen.emit(len(self._theme.chunks) - 1),
            )

        import_sound(self._editor, take, loops=True)

    @property
    def _order(self) -> list[int]:
        return [entry - 1 for entry in self._theme.order if 1 <= entry <= len(self._theme.chunks)]

    def _apply(self, name: str, change: ThemeEdit, then: Callable[[], object] = lambda: None) -> None:
        self._editor.apply_in_steps(name, lambda game: self._edit(game, change), then=then)

    def _choose(self, step: int) -> None:
        self._seek(self.plot.starts[step])
        self.chunk_chosen.emit(self._order[step])

    def _move(self, step: int, place: int) -> None:
        self._apply(
            "Reorder Theme", lambda theme: theme.move_step(step, place), lambda: self.plot.select(place)
        )

    def _offer_chunks(self) -> None:
        menu = QMenu(self)
        for index, chunk in enumerate(self._theme.chunks):
            name = self._editor.game.code_page.decode(chunk.name) or f"Chunk {index + 1}"
            menu.addAction(literal(name), functools.partial(self._add, index))
        menu.aboutToHide.connect(menu.deleteLater)
        self._tools.pop_up(menu)

    def _add(self, chunk: int) -> None:
        step = min(self.plot.step + 1, len(self._order))
        self._apply(
            "Add to Order", lambda theme: theme.insert_step(step, chunk), lambda: self.plot.select(step)
        )

    def _remove(self) -> None:
        self._apply("Remove from Order", lambda theme: theme.delete_step(self.plot.step))

    def _loop_here(self) -> None:
        self._apply("Move Loop", lambda theme: theme.loop_to(self.plot.step))

    def _seek(self, seconds: float) -> None:
        self._start = seconds
        self.plot.set_playhead(seconds)
        if self.audition.playing:
            self._play(seconds)

    def _toggle(self) -> None:
        if self.audition.playing:
            self.audition.stop()
        else:
            self._play(self._start)

    def _play_seam(self) -> None:
        self._play(max(0, self.plot.starts[-1] - _RUN_UP_SECONDS))

    def _play(self, start: float) -> None:
        self.audition.play(lambda: theme_session(self._editor.game, self._editor.key, self._theme, start))
