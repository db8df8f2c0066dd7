"""What the window writes, asked for through its commands and dialogs."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QFileDialog, QLabel

from core.debug.breakpoints import named_breakpoint
from studio.docks import Layout
from studio.widgets import Progress
from studio.window import MainWindow
from tools.faults.jobs import Attempt, Job, Places, edit_boot
from tools.file_dialogs import answer

_EDITED = 'code boot ()\n\tmessage ("edited")\nendcode\n'
_PATIENCE_SECONDS = 60


class _Studio:
    def __init__(self, places: Places) -> None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        # Qt's offscreen platform complains of every dialog.
        qInstallMessageHandler(lambda *_: None)
        self.places = places
        self._application = QApplication(["dfstudio"])
        self._faults: list[BaseException] = []
        sys.excepthook = lambda kind, error, trace: self._faults.append(error)
        self.window = MainWindow(seed=1)
        self.window.show()

    def open(self, game: Path) -> None:
        self.window.opener.open(game)
        self.settle()

    def trigger(self, command: str, name: str | None = None) -> None:
        """A file dialog is answered with that name on the disk."""
        self.window.commands[command].trigger()
        if name and isinstance(dialog := QApplication.activeModalWidget(), QFileDialog):
            answer(dialog, self.places.disk / name)

    def attempt(self, act: Callable[["_Studio"], object]) -> str:
        window = self.window
        window.banner.hide()
        window.editing.workspace.messages.clear()
        act(self)
        self.settle()
        if self._faults:
            raise self._faults.pop()
        shown = [each.text() for each in window.findChildren(QLabel) if each.isVisible()]
        for dialog in window.findChildren(QDialog):
            dialog.reject()
        return "\n".join(text for text in shown if "cannot" in text.lower())

    def settle(self) -> None:
        """Waits for what is being done in the background, and for a few ticks of the game."""
        deadline, rounds = time.monotonic() + _PATIENCE_SECONDS, 0
        while rounds < 8 and time.monotonic() < deadline:
            self.window.background.run(lambda: None).result()
            time.sleep(0.02)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            rounds += not any(each.isVisible() for each in self.window.findChildren(Progress))


def _job(act: Callable[[_Studio], object], products: str, *, edit: str | None = None) -> Job:
    """`edit` says whether the "game" or its "sources" on the disk are edited first."""

    def prepare(places: Places) -> Attempt:
        studio = _Studio(places)
        studio.open(places.disk / "sources" if edit == "sources" else places.inputs / "game")
        if edit and (project := studio.window.opener.project):
            studio.window.docks.choose(Layout.EDIT)
            edit_boot(project, _EDITED)
        # Now, or their failure might be taken for the job's.
        studio.window.preferences.write()
        return lambda: studio.attempt(act)

    return Job(prepare, products)


def _command(command: str, name: str, *, edit: str | None = None) -> Job:
    return _job(lambda studio: studio.trigger(command, name), name, edit=edit)


def _first_start(places: Places) -> Attempt:
    """The obstacle is there before the window is, and the game must play all the same."""
    started: list[_Studio] = []

    def attempt() -> str:
        if started:
            return ""
        started.append(studio := _Studio(places))
        told = studio.attempt(lambda _: studio.open(places.inputs / "game"))
        if not ((session := studio.window.player.driver.session) and session.tick):
            raise RuntimeError(f"the game does not play: {told}")
        return told

    return attempt


def _change_a_setting(studio: _Studio) -> None:
    studio.trigger("file.options")
    box = studio.window.findChildren(QCheckBox, "keydown_falls_through")[-1]
    box.click()
    # The second try finds it on already.
    box.setChecked(True)


def _change_a_preference(studio: _Studio) -> None:
    studio.trigger("theme.dark")
    studio.window.preferences.write()


def _add_a_breakpoint(studio: _Studio) -> None:
    with studio.window.debugging.host.changing() as debugger:
        debugger.breakpoints.add(named_breakpoint("never"))


def _edit(studio: _Studio) -> None:
    if project := studio.window.opener.project:
        studio.window.docks.choose(Layout.EDIT)
        edit_boot(project, _EDITED.replace("edited", str(project.game.revision)))


WINDOW_JOBS = {
    "first-start": Job(_first_start),
    "quick-save": _job(lambda studio: studio.trigger("save.quick"), "home/saves/**/*.ti"),
    "screenshot": _job(lambda studio: studio.trigger("play.screenshot"), "home/screenshots/*"),
    "settings": _job(_change_a_setting, "home/games/*.toml"),
    "preferences": _job(_change_a_preference, "home/studio.json"),
    "breakpoints": _job(_add_a_breakpoint, "home/games/*.breakpoints.json"),
    "unsaved-edits": _job(_edit, "home/journals/*/*.journal"),
    "save-mod": _command("file.save", "my.dfmod", edit="game"),
    "save-sources": _job(lambda studio: studio.trigger("file.save"), "sources/boot/*", edit="sources"),
    "recording": _command("recording.save", "my.dfrec"),
    "walk": _command("recording.walk", "my.walk"),
    "new-game": _job(lambda studio: studio.trigger("file.new", "out"), "out/**/*"),
}
