import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from core.formats.codecs.palette import palette_from_rgb
from studio.player.placement import Placement, place
from studio.player.view import ScreenView

GREYS = palette_from_rgb(np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(256, 3))


@pytest.mark.parametrize(
    ("room", "whole", "expected"),
    [
        ((1024, 768), True, Placement(0, 0, 2)),
        ((1023, 768), True, Placement(255, 192, 1)),
        ((1920, 1080), False, Placement(240, 0, 2.8125)),
        ((256, 400), True, Placement(0, 104, 0.5)),
    ],
)
def test_the_picture_is_centred_and_as_large_as_fits(room, whole, expected):
    assert place((512, 384), room, whole=whole) == expected


@pytest.fixture
def view(qtbot):
    view = ScreenView()
    qtbot.addWidget(view)
    return view


@pytest.mark.parametrize("size", [(512, 384), (1101, 803), (700, 1000)])
@pytest.mark.parametrize("whole", [True, False])
def test_the_pointer_is_on_the_pixel_that_is_drawn_under_it(view, size, whole):
    pixels = np.zeros((384, 512), np.uint8)
    pixels[300:320, 400:420] = 255
    view.show_screen(pixels, GREYS)
    view.set_whole_scale(whole)
    view.resize(*size)
    shot = view.grab().toImage()
    red = np.frombuffer(shot.constBits(), np.uint8).reshape(shot.height(), -1, 4)[:, :, 2]
    rows, columns = np.nonzero(red > 128)
    ratio = view.devicePixelRatioF()
    assert view.picture_point(QPointF(columns.min(), rows.min()) / ratio) == (400, 300)
    assert view.picture_point(QPointF(columns.max(), rows.max()) / ratio) == (419, 319)
    if whole:
        assert set(np.unique(red)) == {0, 255}


def test_the_pointer_mapping_holds_on_a_screen_scaled_by_150_percent():
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
        "-k",
        "drawn_under_it or cursor_grows",
    ]
    environment = os.environ | {"QT_SCALE_FACTOR": "1.5"}
    result = subprocess.run(
        command, env=environment, capture_output=True, text=True, cwd=Path(__file__).parents[3]
    )
    assert result.returncode == 0, result.stdout


def test_the_border_is_outside_the_picture(view):
    view.set_whole_scale(True)
    view.resize(612, 484)
    assert view.picture_point(QPointF(49, 0)) == (-1, -50)
    assert view.picture_point(QPointF(562, 483)) == (512, 433)


def test_an_unchanged_screen_is_not_painted_again(qtbot, view):
    paints = []
    view.overlays.append(lambda painter: paints.append(1))
    with qtbot.waitExposed(view):
        view.show()
    pixels = np.ones((384, 512), np.uint8)
    for change, expected in [(0, 1), (0, 0), (1, 1)]:
        qtbot.wait(20)
        paints.clear()
        pixels[5, 5] += change
        view.show_screen(pixels, GREYS)
        qtbot.wait(20)
        assert len(paints) == expected


@pytest.mark.parametrize("size", [(300, 200), (512, 384), (700, 1000), (1301, 953)])
def test_painting_only_the_changes_gives_the_same_picture_as_painting_afresh(qtbot, view, size):
    chance = np.random.default_rng(size[0])
    pixels = chance.integers(0, 256, (384, 512), np.uint8)
    view.resize(*size)
    with qtbot.waitExposed(view):
        view.show()
    for top, left in [(0, 0), (380, 508), *chance.integers(0, 380, (6, 2))]:
        pixels[top : top + 4, left : left + 4] = chance.integers(0, 256, (4, 4))
        view.show_screen(pixels, GREYS)
        qtbot.wait(1)
    fresh = ScreenView()
    qtbot.addWidget(fresh)
    fresh.resize(view.size())
    fresh.show_screen(pixels, GREYS)
    assert view.grab().toImage() == fresh.grab().toImage()


@pytest.mark.parametrize("platform", ["xcb", "windows"])
def test_the_cursor_grows_with_the_picture(view, monkeypatch, platform):
    monkeypatch.setattr("studio.player.view.QGuiApplication", SimpleNamespace(platformName=lambda: platform))
    ratio = view.devicePixelRatioF()
    view.resize(round(1536 / ratio), round(1152 / ratio))
    view.show_cursor("touch")
    assert view.cursor().pixmap().width() == 96
    assert view.cursor().hotSpot().toTuple() == ((29, 19) if ratio == 1.5 and platform != "xcb" else (43, 28))
    view.show_cursor(None)
    assert view.cursor().shape() == Qt.CursorShape.BlankCursor
