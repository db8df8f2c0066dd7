"""What a bundle runs first."""

import multiprocessing
import sys
from pathlib import Path


class NoVideo:
    """The last of the finders, so it is asked for PyAV only if the bundle was made without it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "av":
            from core.formats.errors import FileError, Origin

            raise FileError(Origin("This copy of dfstudio"), "it was made without video import and export")


if __name__ == "__main__":
    sys.meta_path.append(NoVideo())
    # A worker process is this same program, and turns off here.
    multiprocessing.freeze_support()

    from studio.cli import main

    arguments = sys.argv[1:]
    own_game = next(Path(sys.executable).with_name("game").glob("*/"), None)
    main([str(own_game), "--play"] if own_game and own_game.is_dir() and not arguments else arguments)
