"""Gathers the licence texts of all that went into a bundle, going by where each file came from."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from tools.installing import ROOT

_TEXT_NAME = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_TEXT = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")
_OWN_TEXTS = Path(__file__).with_name("texts")
_QT = "Qt and PySide6, under the LGPL 3.0. Their source is at https://code.qt.io"
# What these wheels hold without carrying its texts.
_ADDED = {
    "pyside6_essentials": (
        ("LGPL-3.0", "GPL-3.0", "within-Qt", "ICU-73", "wayland", "wayland-protocols"),
        f"{_QT}. The other texts are of the libraries within Qt.",
    ),
    "shiboken6": (("LGPL-3.0", "GPL-3.0"), f"{_QT}."),
    "qtawesome": (("Apache-2.0",), "the font Material Design Icons, under the Apache License 2.0."),
    "av": (
        ("GPL-3.0", "LGPL-3.0"),
        "FFmpeg with x264 and x265, which put this whole bundle under the GPL. "
        "https://github.com/PyAV-Org/pyav-ffmpeg names their sources and the other libraries within, "
        "whose texts are not here.",
    ),
}


class _Part(NamedTuple):
    name: str
    texts: list[Path]
    note: str = ""


def write_licences(sources: Iterable[Path], folder: Path) -> list[str]:
    """`sources` are other people's files, where they were taken from. Gives those with no text found."""
    left = set(sources)
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")
    parts = [
        _Part("dfstudio", [ROOT / "LICENSE", *ROOT.glob("resources/fonts/*LICENSE*")]),
        _Part(f"Python-{sys.version.split()[0]}", [path for path in python if path.is_file()][:1]),
        *_python_packages(left),
    ]
    left -= {path for path in left if _is_pythons_own(path)}
    parts += _debian_packages(left)
    for part in parts:
        (folder / part.name).mkdir(parents=True)
        shared = os.path.commonpath([text.parent for text in part.texts] or [folder])
        for text in part.texts:
            is_clear = sum(each.name == text.name for each in part.texts) == 1
            name = text.name if is_clear else "-".join(text.relative_to(shared).parts)
            shutil.copyfile(text, folder / part.name / name)
    lacking = sorted({part.name for part in parts if not part.texts} | {path.name for path in left})
    lines = ["Each folder here has the licence texts of one part of this program.", ""]
    lines += [f"{part.name} holds {part.note}" for part in parts if part.note]
    lines += ["", f"No text was found for: {', '.join(lacking)}"] * bool(lacking)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
    return lacking


def _python_packages(left: set[Path]) -> Iterator[_Part]:
    """Takes their files out of `left`."""
    for package in metadata.distributions():
        files = {Path(str(file.locate())) for file in package.files or ()}
        used = {path for path in files & left if not any(p.endswith(".dist-info") for p in path.parts)}
        left -= files
        if used:
            texts = [
                f for f in sorted(files) if _TEXT_NAME.search(f.name) and f.suffix not in (".py", ".pyc")
            ]
            added, note = _ADDED.get(package.name.lower().replace("-", "_"), ((), ""))
            texts += [_OWN_TEXTS / f"{name}.txt" for name in added]
            yield _Part(f"{package.name}-{package.version}", texts, note)


def _is_pythons_own(path: Path) -> bool:
    is_library = path.name.startswith("libpython") or path.parent == Path(sys.base_prefix)
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix, "DLLs")
    return is_library or ("site-packages" not in path.parts and any(map(path.is_relative_to, folders)))


def _debian_packages(left: set[Path]) -> Iterator[_Part]:
    """Takes their files out of `left`. Debian's notices refer to common texts, which go with them."""
    if not left or not shutil.which("dpkg-query"):
        return
    # A library may be registered under /lib or /usr/lib, so only its name is asked for.
    patterns = [f"*/{path.resolve().name}" for path in left]
    listed = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    owners = {Path(file).resolve(): owner for owner, file in re.findall(r"(?m)^([^\s:,]+)\S*: (/.*)", listed)}
    owned = {path for path in left if path.resolve() in owners}
    left -= owned
    for name in sorted({owners[path.resolve()] for path in owned}):
        notice, texts = Path("/usr/share/doc", name, "copyright"), []
        with contextlib.suppress(OSError):
            common = map(Path, sorted(set(_COMMON_TEXT.findall(notice.read_text("utf-8", "replace")))))
            texts = [notice, *filter(Path.is_file, common)]
        yield _Part(name, texts)
