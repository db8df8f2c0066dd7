"""Checks that the wheel works by itself: `python -m tools.check_wheel`.

It is installed under an awkward name, made read-only, and run in a folder whose own modules have the names
of ours. The dependencies are those of this environment.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.installing import ROOT, install_wheel
from tools.permissions import obeying_permissions, read_only

_SHIPPED = (
    "docs",
    "resources/cursors",
    "resources/demo/built",
    "resources/demo/walks",
    "resources/fonts",
    "resources/icon",
    "resources/symbols",
    "resources/template",
)
_PROBE = """
import os, sys, time
from pathlib import Path


class Job:
    def run(self):
        import core.folders, studio

        return [studio.__file__, core.folders.RESOURCES, core.folders.MANUAL]


if __name__ == "__main__":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for path in Job().run() + pool.submit(Job().run).result():
            assert Path(path).resolve().is_relative_to(sys.argv[1]), f"{path} is not the wheel's"

    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication
    from core.folders import DEMO
    from studio.window import MainWindow

    application = QApplication([])
    window = MainWindow()
    window.show()
    window.opener.open(DEMO)
    deadline = time.monotonic() + 120
    while not (window.player.game and window.player.driver.session.tick > 30):
        assert time.monotonic() < deadline, f"the demo did not start: {window.banner.message.text()}"
        application.processEvents()
        time.sleep(0.01)
    window.close()
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        base = Path(temporary).resolve() / "мои игры 遊び"
        site, work = base / "site", base / "work"
        install_wheel(site)
        _check_contents(site / "dfstudio-files")
        for decoy in ("core/__init__.py", "studio.py", "resources/__init__.py"):
            (work / decoy).parent.mkdir(parents=True, exist_ok=True)
            (work / decoy).write_text("raise SystemExit('a module of the user was imported')\n", "utf-8")
        (base / "probe.py").write_text(_PROBE, "utf-8")
        installed = _stamps(site)
        environment = os.environ | {"PYTHONPATH": str(site), "DFSTUDIO_HOME": str(base / "home")}
        # Kernels are cached by the path of their source, and this one is never seen again.
        environment["DFSTUDIO_CACHE"] = str(base / "cache")
        [program] = site.glob("*/dfstudio.exe" if os.name == "nt" else "bin/dfstudio")
        walk = site / "dfstudio-files" / "resources" / "demo" / "walks" / "report.walk"
        commands: list[list[str | Path]] = [
            [program, "run", "demo", "--walk", walk, "--ticks", "600"],
            [program, "--help"],
            [program, "new", "моя игра"],
            [program, "build", "моя игра", "built"],
            [program, "run", "built", "--ticks", "60"],
            [sys.executable, base / "probe.py", site],
        ]
        # Only the first could write there, to show a write whose failure would have been passed over.
        _run(commands[0], work, environment)
        with read_only(site):
            for command in commands[1:]:
                _run([*obeying_permissions(), *command], work, environment)
        if written := {path for path, _ in _stamps(site).items() ^ installed.items()}:
            sys.exit(f"dfstudio wrote into its own installation: {_listed(written)}")
    print("The wheel works.")


def _run(command: list[str | Path], folder: Path, environment: dict[str, str]) -> None:
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=300)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode(errors='replace')}")


def _stamps(folder: Path) -> dict[Path, int]:
    """Python's own compiled modules do not count."""
    return {path: (folder / path).stat().st_mtime_ns for path in _files(folder)}


def _check_contents(shipped: Path) -> None:
    wanted = {Path(folder) / path for folder in _SHIPPED for path in _files(ROOT / folder)}
    wanted.add(Path("resources/demo/README.md"))
    if missing := wanted - _files(shipped):
        sys.exit(f"The wheel lacks {_listed(missing)}")
    if extra := _files(shipped) - wanted:
        sys.exit(f"The wheel should not have {_listed(extra)}")


def _files(folder: Path) -> set[Path]:
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"
    }


def _listed(paths: set[Path]) -> str:
    return ", ".join(sorted(path.as_posix() for path in paths))


if __name__ == "__main__":
    main()
