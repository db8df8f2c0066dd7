"""The `dfstudio` command. Only opening the window imports Qt.

Exit status: 0 fine, 1 problems found, 2 bad input or usage.
"""

import contextlib
import errno
import importlib
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from core.formats.errors import FileError
from studio.cli.terminal import complain
from studio.launch import launch

if TYPE_CHECKING:
    import typer

# A command lives in the module of its name, as a function of that name or as a typer group called `app`.
_COMMANDS = (
    "open",
    "run",
    "info",
    "extract",
    "mod",
    "text",
    "check",
    "map",
    "doctor",
    "explore",
    "save",
    "new",
    "build",
    "unpack",
    "cameras",
    "desktop",
)
_OUTPUT_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            _dispatch(arguments)
        finally:
            # A program without a console has none.
            if sys.stdout:
                sys.stdout.flush()
    except FileError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        if error.filename:
            complain(f"{error.filename}: it cannot be reached ({error.strerror})")
        elif error.errno in _OUTPUT_FAULTS:
            # Or Python would try to write the rest as it ends, and report that too.
            with contextlib.suppress(OSError):
                sys.stdout.close()
            complain(f"the output cannot be written ({error.strerror})")
        else:
            raise
        sys.exit(2)


def _dispatch(arguments: list[str]) -> None:
    if not arguments:
        # With nothing to parse, or only a path, the window need not wait for the parser's import.
        sys.exit(launch(None, play_only=False, seed=None))
    if arguments[1:] in ([], ["--play"]) and _is_plain_path(arguments[0]):
        sys.exit(launch(Path(arguments[0]), play_only="--play" in arguments, seed=None))
    if arguments == ["--version"]:
        from importlib.metadata import version

        print("dfstudio", version("dfstudio"))
        sys.exit(0)
    if arguments[0] not in (*_COMMANDS, "--help"):
        arguments = ["open", *arguments]
    _application(_COMMANDS if arguments[0] == "--help" else (arguments[0],))(arguments, prog_name="dfstudio")


def _is_plain_path(argument: str) -> bool:
    return argument not in _COMMANDS and not argument.startswith("-") and os.access(argument, os.R_OK)


def _application(names: tuple[str, ...]) -> "typer.Typer":
    """Only the commands asked for are imported, so each starts quickly."""
    import typer

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def dfstudio() -> None:
        """Play, debug and edit DreamFactory 4 games. With no command, `open` is meant."""

    for name in names:
        module = importlib.import_module(f"studio.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, name))
    return app
