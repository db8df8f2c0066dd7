from pathlib import Path

import polib
import PySide6.QtCore

from tools.bundle.licences import write_licences


def test_each_file_brings_the_texts_of_its_package_and_a_stray_one_is_named(tmp_path):
    sources = [Path(polib.__file__), Path(PySide6.QtCore.__file__), tmp_path / "libstray.so"]
    folder = tmp_path / "licences"
    assert "libstray.so" in write_licences(sources, folder)
    assert "libstray.so" in (folder / "README.txt").read_text()
    [polib_text], [qt_text] = folder.glob("polib-*/*"), folder.glob("PySide6*/LGPL-3.0.txt")
    assert "Permission is hereby granted" in polib_text.read_text()
    assert "LESSER GENERAL PUBLIC LICENSE" in qt_text.read_text()
    within = qt_text.with_name("within-Qt.txt").read_text("utf-8")
    assert all(library in within for library in ("HarfBuzz", "PCRE2", "LibPNG", "MD4C"))
    assert (folder / "dfstudio" / "LICENSE").is_file()
    assert not list(folder.glob("av-*"))
