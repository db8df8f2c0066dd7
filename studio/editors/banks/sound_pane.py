"""One sound as a waveform, with playback, trim and gain."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QVBoxLayout, QWidget

from core.authoring.auditions import seconds_heard, sound_session
from core.authoring.editing import sounds
from core.edit.change import Change
from core.engine.session import Session
from core.formats.codecs.sound import BLOCK_SAMPLES, SoundHeader
from core.formats.container import Containers
from core.formats.errors import FileError
from core.game.game import Game
from studio.editors.banks.samples import samples_of, samples_or_none, seconds_of
from studio.editors.common.audition import Audition
from studio.editors.common.editor import Editor
from studio.editors.common.form import Command, Note, Property, Row
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tools
from studio.editors.common.time_plot import clock_text
from studio.editors.common.transfer import export_sound, import_sound
from studio.editors.common.waveform import Waveform
from studio.widgets import label


@dataclass(frozen=True)
class Shown:
    """A sound that `loops`, as a chunk does, is kept to whole blocks."""

    name: bytes
    container: int
    replace: Callable[[Game, bytes], Change]
    loops: bool = False


class SoundPane(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: Shown | None = None
        self._start = 0.0
        self._until: float | None = None
        self.waveform, self._tools = Waveform(), Tools(self)
        add = self._tools.add
        self.audition = Audition(editor, self, add("Listen", "play", self.toggle, "Space", labelled=True))
        self._repeat = add("Repeat", "repeat", self.audition.stop)
        self._repeat.setCheckable(True)
        self._tools.addSeparator()
        self._needing_a_selection = [
            add("Trim to the Selection", "crop", lambda: self._cut("Trim Sound", sounds.trimmed), "T"),
            add(
                "Cut Out the Selection", "content-cut", lambda: self._cut("Cut Sound", sounds.without), "Del"
            ),
        ]
        add("Fade In", "trending-up", lambda: self._shape("Fade In", lambda s, at: sounds.faded(s, "in", at)))
        add(
            "Fade Out",
            "trending-down",
            lambda: self._shape("Fade Out", lambda s, at: sounds.faded(s, "out", at)),
        )
        self._tools.addSeparator()
        self.gain = QDoubleSpinBox(minimum=-48, maximum=48, decimals=1, value=-3, suffix=" dB")
        self.gain.setAccessibleName("Gain")
        self._tools.addWidget(self.gain)
        add("Apply the Gain", "volume-equal", lambda: self._amplify(self.gain.value()))
        add("As Loud as Possible", "volume-high", lambda: self._amplify(None))
        self._place = label(role="muted")
        top = QHBoxLayout()
        top.addWidget(self._tools, 1)
        top.addWidget(self._place)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(top)
        column.addWidget(self.waveform, 1)
        self.setFocusProxy(self.waveform)
        self.waveform.selected.connect(self._show_place)
        self.waveform.sought.connect(self._seek)
        self.audition.moved.connect(self._follow)
        self.audition.stopped.connect(lambda: self.waveform.set_playhead(self._start))

    def show_sound(self, shown: Shown | None) -> None:
        samples = samples_or_none(self._file(), shown.container) if shown else None
        if samples is not self.waveform.samples:
            self.audition.stop()
            if not (shown and self._shown and shown.container == self._shown.container):
                self.waveform.select(None)
                self.waveform.fit()
            self._start = 0
            self.waveform.show_samples(samples)
            self.waveform.set_playhead(0 if samples else None)
        self._shown = shown
        self._tools.setEnabled(samples is not None)
        self._show_place()

    def rows(self) -> list[Row]:
        """For the property form."""
        if (shown := self._shown) is None:
            return []
        replace = Command("Replace the Sound…", "file-music-outline", self._replace)
        try:
            samples = samples_of(self._file(), shown.container)
        except FileError as error:
            return [replace, Note(sentence(error))]

        def convert(game: Game, rate: int) -> Change:
            old = game.containers(self._editor.key).read(shown.container)
            return shown.replace(game, sounds.converted(old, rate, loops=shown.loops))

        name, rates = self._editor.game.code_page.decode(shown.name), [(r, f"{r} Hz") for r in BLOCK_SAMPLES]
        rows: list[Row] = [
            Property(SoundHeader.rate, samples.rate, convert, choices=rates),
            replace,
            Command("Export the Sound…", "export", lambda: export_sound(self._editor, samples, name)),
        ]
        if self._file().record(SoundHeader, shown.container).codec != 1:
            rows.append(Note("It is a 16-bit sound, which the original cannot play. Any edit converts it."))
        return rows

    def toggle(self) -> None:
        if self.audition.playing:
            self.audition.stop()
        else:
            self._play()

    def _file(self) -> Containers:
        return self._editor.game.containers(self._editor.key)

    def _play(self) -> None:
        if (shown := self._shown) and self.waveform.samples:
            start, self._until = self.waveform.selection or (self._start, None)
            game, key, loops = self._editor.game, self._editor.key, self._repeat.isChecked()
            self.audition.play(lambda: sound_session(game, key, shown.container, start, loops=loops))

    def _seek(self, seconds: float) -> None:
        self._start = seconds
        self._show_place()
        if self.audition.playing:
            self._play()

    def _follow(self, session: Session) -> None:
        if (seconds := seconds_heard(session)) is None:
            return
        if self._until is None or seconds < self._until:
            self.waveform.set_playhead(seconds)
        elif self._repeat.isChecked():
            self._play()
        else:
            self.audition.stop()

    def _show_place(self) -> None:
        span, samples = self.waveform.selection, self.waveform.samples
        for action in self._needing_a_selection:
            action.setEnabled(span is not None)
        times = " to ".join(map(clock_text, span)) if span else clock_text(seconds_of(samples))
        self._place.setText(times if samples else "")

    def _shape(self, step: str, shape: Callable[[bytes, sounds.Span | None], bytes]) -> None:
        if shown := self._shown:
            span = self.waveform.selection
            self._editor.apply_in_steps(
                step, lambda game: shown.replace(game, shape(self._file().read(shown.container), span))
            )

    def _cut(self, step: str, cut: Callable[..., bytes]) -> None:
        loops = bool(self._shown and self._shown.loops)
        self._shape(step, lambda sound, span: cut(sound, span, loops=loops))

    def _amplify(self, decibels: float | None) -> None:
        self._shape("Change Gain", lambda sound, span: sounds.amplified(sound, decibels, span))

    def _replace(self) -> None:
        if shown := self._shown:
            import_sound(
                self._editor,
                lambda sound, _: self._editor.apply_in_steps(
                    "Replace Sound", lambda game: shown.replace(game, sound)
                ),
                loops=shown.loops,
            )
