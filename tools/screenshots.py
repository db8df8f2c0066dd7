"""Makes the manual's screenshots from the demo, with no display: `python -m tools.screenshots`."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import miniaudio
from PIL import Image, ImageQt
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from core.debug.breakpoints import named_breakpoint
from core.engine.inputs import ARROWS, ButtonDown, ButtonUp, Input, KeyDown, KeyUp, PointerMove
from core.engine.script.console import look
from core.engine.session import Session
from core.engine.targets import click_point, click_targets
from core.folders import DEMO, MANUAL
from studio.docks import Layout
from studio.player import speaker
from studio.window import MainWindow

_SIZE = 1440, 900
_PATIENCE_SECONDS = 120


class _Photographer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.window = MainWindow(seed=1)
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(*_SIZE)
        self.window.show()
        self.window.opener.open(DEMO)
        self.wait(lambda: self.window.opener.project)

    @property
    def session(self) -> Session:
        return self.window.debugging.host.debugger.session

    def wait(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not done():
            if time.monotonic() > deadline:
                sys.exit(f"The demo did not get as far as line {done.__code__.co_firstlineno} expects.")
            QApplication.processEvents()
            # As the event loop does, or the tab bars of an earlier layout would stay.
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.002)

    def until(self, expression: str) -> None:
        self.wait(lambda: look(self.session.engine, expression))

    def pass_ticks(self, count: int) -> None:
        end = self.session.tick + count
        self.wait(lambda: self.session.tick >= end or self.window.debugging.host.paused)

    def give(self, *inputs: Input) -> None:
        for given in inputs:
            self.window.player.driver.send(given)
            self.pass_ticks(1)

    def click(self, name: bytes) -> None:
        def aim() -> tuple[int, int] | None:
            engine = self.session.engine
            named = (each for each in click_targets(engine) if each.name.lower().startswith(name))
            return next((click_point(engine, target) for target in named), None)

        self.wait(aim)
        self.give(PointerMove(*aim() or ()), ButtonDown(), ButtonUp())

    def shoot(self, name: str) -> None:
        # Panels and thumbnails fill in a little later.
        settled = time.monotonic() + 3
        self.wait(lambda: time.monotonic() > settled)
        # The status bar would show where the checkout is.
        self.window.statusBar().showMessage(DEMO.name)
        picture = ImageQt.fromqpixmap(self.window.grab()).convert("RGB")
        few_colours = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2)
        few_colours.save(self._folder / f"{name}.png", optimize=True)


def _take_all(camera: _Photographer) -> None:
    window = camera.window
    camera.click(b"begin")
    camera.until('currentset () = "landing"')
    camera.pass_ticks(30)
    camera.give(KeyDown(ARROWS[0]), KeyUp(ARROWS[0]))
    camera.until('currentscene () = "porch"')
    camera.pass_ticks(10)
    camera.click(b"door")
    camera.until('currentset () = "kitchen"')
    camera.pass_ticks(30)
    camera.click(b"finch")
    camera.click(b"you did what")
    camera.shoot("play")

    window.docks.choose(Layout.DEBUG)
    with window.debugging.host.changing() as debugger:
        debugger.breakpoints.add(named_breakpoint("offertopics"))
    camera.wait(lambda: window.debugging.host.paused)
    camera.shoot("debug")

    workspace = window.editing.workspace
    workspace.close_tab(0)
    workspace.messages.clear()
    window.docks.choose(Layout.EDIT)
    for name, key in {"room-editor": "kitchen.set", "movie-editor": "chest.mov"}.items():
        workspace.open(key)
        camera.shoot(name)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=MANUAL / "images")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    speaker.BACKENDS = [miniaudio.Backend.NULL]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DFSTUDIO_HOME=home, QT_QPA_PLATFORM="offscreen")
        application = QApplication(["dfstudio"])
        camera = _Photographer(folder)
        try:
            _take_all(camera)
        finally:
            camera.window.close()
            application.shutdown()


if __name__ == "__main__":
    main()
