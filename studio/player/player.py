"""The page on which a game plays: it joins the driver to the picture, the keys and the speaker."""

import contextlib
import secrets
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPen
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from core.engine.inputs import ButtonDown, Comfort, DeviceInput, SwitchRevision
from core.engine.outputs import NoteDialog, Output, QuestionDialog, Remark, Sound, TextDialog
from core.formats.errors import FileError
from core.game.game import Game
from core.game.settings import GameSettings
from studio.player.controller import Controller
from studio.player.dialogs import GameDialog
from studio.player.driver import Driver, Hold
from studio.player.speaker import Speaker
from studio.player.view import ScreenView
from studio.preferences import PreferenceStore
from studio.widgets import button, label, present

if TYPE_CHECKING:
    from core.engine.targets import Target

_SUBTITLES = {"game": None, "off": False, "on": True, "large": True}
_TOAST_MS = 2500
_QUIET_MS_BEFORE_REST = 3000


class Player(QWidget):
    started = Signal()
    """A new run of `game` is about to take its first tick."""
    switched = Signal()
    """`game` is another revision, and the run goes on."""
    settings_changed = Signal(object)
    leaving = Signal()
    """The present run is about to be dropped."""
    noticed = Signal(object)
    """Each `Notice` of the session."""
    failed = Signal(str)
    saves_wanted = Signal()

    def __init__(self, preferences: PreferenceStore, seed: int | None) -> None:
        super().__init__()
        self.game: Game | None = None
        self.seed = 0
        """Of the present run."""
        self.driver = Driver(self)
        self.view = ScreenView()
        self.controller = Controller(self.view)
        self.speaker = Speaker(lambda text: self.noticed.emit(Remark(text)))
        self._rest = QTimer(self, singleShot=True, interval=_QUIET_MS_BEFORE_REST)
        self._rest.timeout.connect(self.speaker.rest)
        self._preferences = preferences
        self._fixed_seed = seed
        self._comfort = Comfort()
        self._reveal = {"menu": False, "key": False}
        self._lay_out()

        self.view.overlays.append(self._paint_hotspots)
        self.controller.produced.connect(self._take)
        self.controller.enter_held.connect(lambda held: self.reveal_hotspots(held, "key"))
        self._unplayed: list[Sound] = []
        """Of the ticks that are being run together."""
        self.driver.advanced.connect(self._hand_on)
        self.driver.changed.connect(self._show)
        self.driver.attached.connect(self.speaker.queue.flush)
        self.driver.attached.connect(self._unplayed.clear)
        self.driver.pace_changed.connect(self._show_pace)
        preferences.changed.connect(self._apply_options)
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.applicationStateChanged.connect(self._mind_focus)
        self._apply_options()

    def play(self, game: Game) -> None:
        """Starts the game from its beginning. The engine must be ready; see `Background`."""
        from core.engine.session import Session

        seed = secrets.randbelow(1 << 31) if self._fixed_seed is None else self._fixed_seed
        session = Session(game, seed=seed)
        self.leaving.emit()
        if self.speaker.failed:
            self.speaker.close()
        self.game, self.seed, self._comfort = game, seed, Comfort()
        self.driver.attach(session)
        self.driver.hold(Hold.PAUSE, False)
        self.view.setFocus()
        self.started.emit()
        # After that, since attaching a debugger drops unsent inputs.
        self._apply_options()

    def switch_to(self, game: Game) -> None:
        """Plays on in another revision of the same game."""
        self.game = game
        self.driver.send(SwitchRevision(game.revision))
        self.switched.emit()

    def restart(self) -> None:
        if self.game:
            self.play(self.game)

    def stop(self) -> None:
        self.leaving.emit()
        self.game = None
        self.driver.attach(None)
        self.speaker.close()
        self.view.clear()

    def toast(self, text: str) -> None:
        """Shows a few words over the picture for a moment."""
        self._toast.setText(
            self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, self.width() - 60)
        )
        self._toast.show()
        self._toast_timer.start()

    def reveal_hotspots(self, reveal: bool, by: str = "menu") -> None:
        if reveal != self._reveal[by]:
            self._reveal[by] = reveal
            self.view.update()

    def use_settings(self, settings: GameSettings) -> None:
        """The session keeps drawing text in its old code page until it is restarted."""
        if self.game:
            self.game = self.game.with_settings(settings)
            self.settings_changed.emit(settings)
            self._apply_options()

    def show_dialog(self, dialog: QDialog) -> None:
        """The game waits while it is open."""
        self.driver.hold(Hold.DIALOG)
        dialog.finished.connect(lambda: self.driver.hold(Hold.DIALOG, False))
        present(dialog)

    def _apply_options(self) -> None:
        options = self._preferences.values
        self.view.set_whole_scale(options.scaling == "sharp")
        # Squared, so that the sliders move evenly to the ear.
        voice, effects, theme = (
            (percent / 100) ** 2
            for percent in (options.voice_volume, options.effects_volume, options.theme_volume)
        )
        self.speaker.volumes = voice, effects, theme
        comfort = Comfort(
            subtitles=_SUBTITLES[options.subtitles],
            large_subtitles=options.subtitles == "large",
            move_pace=options.move_pace,
            always_sharp=options.always_sharp,
            keydown_falls_through=bool(self.game and self.game.settings.keydown_falls_through),
        )
        if self.game:
            self.controller.code_page = self.game.code_page
        if self.game and comfort != self._comfort:
            self._comfort = comfort
            self.driver.send(comfort)

    def _lay_out(self) -> None:
        self._pace, self._toast = label(role="badge"), label(role="badge")
        self._toast_timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self._toast_timer.timeout.connect(self._toast.hide)
        self._ending = QFrame()
        self._ending.setProperty("role", "card")
        choices = QHBoxLayout()
        choices.addWidget(button("Play again", self.restart, "restart", primary=True))
        choices.addWidget(button("Load a saved game…", self.saves_wanted.emit, "folder-open-outline"))
        card = QVBoxLayout(self._ending)
        card.setContentsMargins(24, 20, 24, 20)
        card.setSpacing(16)
        card.addWidget(label("The game has ended", "heading"), 0, Qt.AlignmentFlag.AlignHCenter)
        card.addLayout(choices)

        over = QGridLayout(self.view)
        over.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        over.addWidget(self._pace, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        over.addWidget(self._toast, 0, 0, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        over.addWidget(self._ending, 0, 0, Qt.AlignmentFlag.AlignCenter)
        for widget in (self._pace, self._toast, self._ending):
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, widget is not self._ending)
            widget.hide()
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(self.view)

    def live_targets(self) -> list["Target"]:
        """What could be clicked now."""
        from core.engine.errors import ScriptError
        from core.engine.targets import click_targets

        # The log names a damaged file, or a view that an edit took away, when the game meets it.
        with contextlib.suppress(FileError, ScriptError):
            if session := self.driver.session:
                return click_targets(session.engine)
        return []

    def _take(self, given: DeviceInput) -> None:
        self.driver.send(given)
        if isinstance(given, ButtonDown) and Hold.PAUSE in self.driver.holds:
            self.toast("Paused: resume from the Play menu, or with Ctrl+Shift+K")

    def _hand_on(self, output: Output) -> None:
        if output.sound:
            self._unplayed.append(output.sound)
        for notice in output.notices:
            self.noticed.emit(notice)
        if self.game and isinstance(output.request, NoteDialog | QuestionDialog | TextDialog):
            dialog = GameDialog(output.request, self.game, self)
            dialog.finished.connect(lambda: self.driver.answer(dialog.answer))
            present(dialog)

    def _show(self) -> None:
        if self._unplayed and self.driver.running:
            self.speaker.play(*self._unplayed)
        self._unplayed.clear()
        session = self.driver.session
        if session is None:
            return
        session.mixing = self.driver.speed == 1 and not self.speaker.failed
        screen, cursor = session.state.screen, session.state.cursor
        self.view.show_screen(screen.visible, screen.palette)
        shape = cursor.shape if cursor.visible else None
        self.view.show_cursor(shape if self.driver.running else "arrow")
        if any(self._reveal.values()):
            self.view.update()

    def _show_pace(self) -> None:
        holds, speed = self.driver.holds, self.driver.speed
        if holds or speed != 1:
            self.speaker.queue.flush()
            self._rest.start()
        else:
            self._rest.stop()
        paused = bool(holds & {Hold.PAUSE, Hold.UNFOCUSED})
        self._pace.setText("Paused" if paused else f"Speed ×{speed:g}")
        self._pace.setVisible((paused or speed != 1) and Hold.ENDED not in holds)
        self._ending.setVisible(Hold.ENDED in holds)
        self._show()

    def _mind_focus(self, state: Qt.ApplicationState) -> None:
        away = state != Qt.ApplicationState.ApplicationActive
        self.driver.hold(Hold.UNFOCUSED, away and self._preferences.values.pause_unfocused)

    def _paint_hotspots(self, painter: QPainter) -> None:
        if not any(self._reveal.values()):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for _, _, rect in self.live_targets():
            shape = self.view.widget_rect(rect).marginsRemoved(QMarginsF(1, 1, 1, 1))
            painter.setBrush(QColor(255, 214, 90, 45))
            for pen in (QPen(QColor(0, 0, 0, 150), 4), QPen(QColor(255, 214, 90), 2)):
                painter.setPen(pen)
                painter.drawRoundedRect(shape, 4, 4)
