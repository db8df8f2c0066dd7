"""What a bundle runs first."""

import importlib
import multiprocessing
import pkgutil
import sys
from pathlib import Path

CHECK = "--check-bundle"
"""With this argument, and the names of further modules, it only sees that nothing is missing."""


class NoVideo:
    """The last of the finders, so it is asked for PyAV only if the bundle was made without it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "av":
            from core.formats.errors import FileError, Origin

            raise FileError(Origin("This copy of dfstudio"), "it was made without video import and export")


def check(late_modules: list[str]) -> None:
    """What PyInstaller has missed would otherwise show only when a player came to need it."""
    from PySide6.QtGui import QImage
    from PySide6.QtWidgets import QApplication

    import core
    import studio
    from core.folders import ICON
    from studio.theme import icon

    application = QApplication(["dfstudio", "-platform", "offscreen"])
    ours = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in (core, studio))
    for name in [module.name for package in ours for module in package] + late_modules:
        importlib.import_module(name)
    if QImage(str(ICON)).isNull() or icon("close").isNull():
        sys.exit("The icons cannot be drawn.")
    application.quit()


if __name__ == "__main__":
    sys.meta_path.append(NoVideo())
    # A worker process is this same program, and turns off here.
    multiprocessing.freeze_support()

    from studio.cli import main

    arguments = sys.argv[1:]
    if arguments[:1] == [CHECK]:
        check(arguments[1:])
        sys.exit()
    own_game = next(Path(sys.executable).with_name("game").glob("*/"), None)
    main([str(own_game), "--play"] if own_game and own_game.is_dir() and not arguments else arguments)
