"""Looking through a game's pictures and voices, and taking them out to a folder to be replaced."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QSplitter, QVBoxLayout, QWidget

from core.analysis.translation.media.exporting import Preview, export_media, media_keys, preview, start_patch
from core.authoring.extract import Extracted
from core.formats.codecs.sound import Samples, decode_sound
from core.formats.errors import FileError
from core.formats.survey import Content
from core.game.game import Game
from studio.editors.common.editor import Context
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Steps
from studio.theme import icon
from studio.translation.contact_sheet import ContactSheet
from studio.widgets import button, label

T = TypeVar("T")
_PULSE_MS = 100


class MediaPage(QWidget):
    def __init__(self, context: Context, game: Game, folder: Path) -> None:
        super().__init__()
        self._context, self._game, self._folder = context, game, folder
        self._sounds: list[Content] = []
        self._looking = ""
        """The key of the file that is being read."""
        self._progress = ""
        self._pulse = QTimer(self, interval=_PULSE_MS)
        self._exporting: Iterator[Extracted] | None = None
        self._released = False
        self.files, self.sheet, self.voices = QListWidget(), ContactSheet(), QListWidget()
        self.files.addItems(media_keys(game))
        self.voices.setToolTip("Double-click a sound to hear it")
        self._patch = button("Start Patch", self._start_patch)
        self._patch.setToolTip("Writes one picture to paint on, for all the selected frames")
        self._one = button("Export File", lambda: self._export([self._key]))
        self._all = button("Export All", self._export_or_stop)
        self._all.setToolTip("The sounds, and the pictures of stages, shops and films")
        self._pulse.timeout.connect(lambda: self.sheet.show_cells([], self._progress))
        self.files.currentRowChanged.connect(self._look)
        self.voices.activated.connect(lambda index: self._play(self._sounds[index.row()].number))
        self.sheet.activated.connect(self._open_picture)
        self.sheet.selectionModel().selectionChanged.connect(self._enable)
        self._enable()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.files.currentRow() < 0:
            self.files.setCurrentRow(0)

    def release(self) -> None:
        self._released, self._looking = True, ""

    @property
    def _key(self) -> str:
        return self.files.currentItem().text()

    def laying_out(self) -> Steps:
        right, parts = QSplitter(Qt.Orientation.Vertical), QSplitter()
        right.addWidget(self.sheet)
        right.addWidget(self.voices)
        right.setSizes([400, 120])
        yield None
        parts.addWidget(self.files)
        parts.addWidget(right)
        parts.setStretchFactor(1, 1)
        parts.setSizes([130, 600])
        yield None
        row, column = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(label(f"Export, then change the files in {self._folder.name}.", "muted", wrap=True), 1)
        for each in (self._patch, self._one, self._all):
            row.addWidget(each)
        column.setContentsMargins(0, 6, 0, 0)
        column.addLayout(row)
        column.addWidget(parts, 1)

    def _enable(self) -> None:
        self._patch.setEnabled(self.sheet.chosen_run() is not None)
        self._one.setEnabled(self._exporting is None and self.files.currentRow() >= 0)
        self._all.setText("Stop" if self._exporting else "Export All")

    def _run(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        def finish(outcome: Future[T]) -> None:
            try:
                if not (self._released or isinstance(outcome.exception(), CancelledError)):
                    done(outcome.result())
            except FileError as error:
                self._exporting = None
                self._enable()
                self._context.messages.tell(sentence(error))

        self._context.background.run(job, finish)

    def _look(self) -> None:
        key = self._looking = self._key

        def progress(done: int, total: int) -> None:
            if key != self._looking:
                raise CancelledError
            self._progress = f"Reading: {done:,} of {total:,}…"

        self._progress = "Reading…"
        self._show(Preview([], [], []), self._progress)
        self._pulse.start()
        self._run(
            lambda: preview(self._game, key, progress),
            lambda found: self._show(found, "No pictures.") if key == self._looking else None,
        )

    def _show(self, found: Preview, advice: str) -> None:
        self._pulse.stop()
        self._sounds = found.sounds
        self.sheet.show_cells(found.cells, advice)
        self.voices.clear()
        speaker = icon("volume-high", "muted")
        for sound in found.sounds:
            self.voices.addItem(QListWidgetItem(speaker, f"{sound.number:04}  {sound.label}"))
        self.voices.setVisible(bool(found.sounds))
        self.sheet.setVisible(bool(found.cells) or not found.sounds)
        self._enable()
        if found.faults:
            self._context.messages.tell(sentence(found.faults[0]), "warning")

    def _play(self, number: int) -> None:
        game, key = self._game, self._key

        def decode() -> Samples:
            file = game.containers(key)
            return decode_sound(file.read(number), file.origin(number))

        self._run(decode, self._context.sound.play)

    def _open_picture(self) -> None:
        if run := self.sheet.chosen_run():
            self._context.open_in_steps(self._key, run[0])

    def _start_patch(self) -> None:
        key = self._key
        if run := self.sheet.chosen_run():
            self._run(
                lambda: start_patch(self._game, self._folder, key, *run),
                lambda path: self._point_to(path.parent, f"Paint on {path.name}, then make the mod."),
            )

    def _export_or_stop(self) -> None:
        if self._exporting:
            self._exporting = None
            self._enable()
        else:
            self._export([])

    def _export(self, keys: list[str]) -> None:
        """A file at a time, so that other work in the background gets its turn."""
        self._exporting = reports = export_media(self._game, self._folder, keys, sheets_only=False)
        self._enable()
        done: list[Extracted] = []

        def go_on(report: Extracted | None) -> None:
            done.extend([report] if report else [])
            if report and self._exporting is reports:
                self._context.messages.tell(f"Exported {report.file}…", "accent")
                self._run(lambda: next(reports, None), go_on)
                return
            if self._exporting is reports:
                self._export_or_stop()
            faults = [fault for each in done for fault in each.faults]
            said = f"Files written: {sum(each.written for each in done):,}. Those there already were kept."
            self._point_to(self._folder.joinpath(*keys), said, faults)

        self._run(lambda: next(reports, None), go_on)

    def _point_to(self, folder: Path, said: str, faults: Sequence[FileError] = ()) -> None:
        if faults:
            said += f" Faults: {len(faults):,}. The first: {sentence(faults[0])}"
        offers = {"Show Folder": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(folder))}
        self._context.messages.tell(
            said, "warning" if faults else "accent", offers if folder.is_dir() else None
        )
