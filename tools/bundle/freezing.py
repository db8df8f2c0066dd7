"""Tells PyInstaller what to take and what to leave, and runs it."""

import ast
import compileall
import inspect
import py_compile
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtGui import QImage

from core.folders import ICON
from studio.theme import ICON_FONT
from tools.installing import install_wheel

_PACKAGES = ("core", "studio")
# Libraries import these only if they are there, and a developer's environment may have them.
_UNWANTED = ("hypothesis", "mypy", "pytest", "scipy", "setuptools", "tkinter")
_UNUSED_QT = ("PySide6.QtNetwork", "PySide6.QtTest")
# Both are GPL, or bring libraries that are.
_PROMPT_EDITING, _VIDEO = "readline", "av"
# The one loads the system's sound plugins and the other is part of its C library, so each must be its own.
_SYSTEMS_OWN = ("libasound.so", "libmvec.so")
# Screens, typing, the desktop's file dialogs, and SVG. Qt reads PNG without a plugin, and Pillow the rest.
_PLUGINS = (
    r"/(platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)"
    r"|wayland-(decoration-client|shell-integration)/"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdg"
    r"|(iconengines|imageformats)/(lib)?qsvg)"
)
_QT_HOOK = f"""
import re
from pathlib import Path
from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, found, translations = add_qt6_dependencies(__file__)
binaries = [each for each in found if re.search({_PLUGINS!r}, Path(each[0]).as_posix())]
"""
_ICONS_HOOK = f"""
from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("qtawesome", includes=["fonts/{ICON_FONT}-*"])
"""
_THINNING_HOOKS = {f"PySide6.Qt{part}": _QT_HOOK for part in ("Core", "Gui", "Widgets")}
_THINNING_HOOKS["qtawesome"] = _ICONS_HOOK


def freeze(work: Path, *, with_console: bool, with_video: bool) -> Path:
    """Returns the folder that it made, within `work`."""
    site, hooks = work / "site", work / "hooks"
    install_wheel(site)
    _write_hooks(hooks, site)
    start = shutil.copy(Path(__file__).with_name("start.py"), site)
    options = ["--name=dfstudio", "--log-level=WARN", "--noupx", f"--additional-hooks-dir={hooks}"]
    options += [f"--add-data={site / 'dfstudio-files'}:dfstudio-files", "--recursive-copy-metadata=dfstudio"]
    # The compiled parts of miniaudio and isal import these.
    options += ["--hidden-import=_cffi_backend", "--hidden-import=isal.igzip_lib", "--collect-data=trimesh"]
    # We only look for its folder, which holds the icons.
    options.append("--hidden-import=qtawesome")
    unwanted = [*_UNWANTED, *_UNUSED_QT, _PROMPT_EDITING, *[_VIDEO] * (not with_video)]
    options += [f"--exclude-module={module}" for module in unwanted]
    if sys.platform != "linux":
        QImage(str(ICON)).save(str(work / "icon.png"))
        options.append(f"--icon={work / 'icon.png'}")
    if sys.platform == "win32" and not with_console:
        options.append("--windowed")
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(start)], cwd=work, check=True)
    inside = work / "dist" / "dfstudio" / "_internal"
    # They would tell where the bundle was made.
    for record in inside.glob("*.dist-info/direct_url.json"):
        record.unlink()
    for library in [path for path in inside.iterdir() if path.name.startswith(_SYSTEMS_OWN)]:
        library.unlink()
    # A bundle writes no bytecode of its own, and an archive does not keep the files' times.
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for package in _PACKAGES:
        compileall.compile_dir(inside / package, quiet=1, stripdir=inside, invalidation_mode=unchecked)
    return inside.parent


def others_files(work: Path) -> set[Path]:
    """From PyInstaller's tables of what it took, whose rows are a name, a source and a kind."""
    tables = (work / "build" / "dfstudio" / f"{name}-00.toc" for name in ("PYZ", "COLLECT"))
    rows = [row for table in tables for row in ast.literal_eval(table.read_text("utf-8"))[-1]]
    # Its loader is in the program itself.
    sources = {Path(source) for _, source, _ in rows} | {Path(inspect.getfile(import_module("PyInstaller")))}
    taken = {path for path in sources if path.is_absolute() and not path.name.startswith(_SYSTEMS_OWN)}
    return {path for path in taken if not path.is_relative_to(work)}


def _write_hooks(folder: Path, site: Path) -> None:
    """These take the place of PyInstaller's own of the same names."""
    hooks = dict(_THINNING_HOOKS)
    for package in _PACKAGES:
        # Commands, editors and panels are imported by name, which PyInstaller cannot follow.
        modules = [_module(path.relative_to(site)) for path in (site / package).rglob("*.py")]
        # Ours stay source files, since numba's cache and the build cache are keyed by their text.
        hooks[package] = f'module_collection_mode = "py"\nhiddenimports = {modules!r}\n'
    folder.mkdir()
    for module, text in hooks.items():
        (folder / f"hook-{module}.py").write_text(text, "utf-8")


def _module(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")
