import struct
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.authoring.importers.pictures import fit_picture, load_picture, make_palette, quantise
from core.formats.codecs.palette import palette_from_rgb, shown_colours, stored_colours
from core.formats.errors import FileError, LimitError

GREYS = np.array([[0, 60], [130, 255]], np.uint8)


def opaque(rgb):
    return np.dstack([rgb, np.full(rgb.shape[:2], 255)]).astype(np.uint8)


def dusk():
    y, x = np.mgrid[:64, :256] / 255
    return opaque(np.dstack([70 * x + 40 * y, 50 * x, 25 * x + 30 * y]))


def png(width, height, depth, kind, rows):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(rows))
        + chunk(b"IEND", b"")
    )


@pytest.mark.parametrize(
    ("mode", "name"),
    [("L", "a.png"), ("LA", "a.png"), ("P", "a.png"), ("RGBA", "a.PNG"), ("CMYK", "a.tif"), ("RGB", "a.bmp")],
)
def test_every_mode_gives_the_same_pixels(tmp_path, mode, name):
    Image.fromarray(GREYS).convert(mode).save(tmp_path / name)
    assert np.array_equal(load_picture(tmp_path / name), opaque(np.dstack([GREYS] * 3)))


@pytest.mark.parametrize(("kind", "channels"), [(0, 1), (2, 3)])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, kind, channels):
    rows = b"".join(
        b"\0" + np.repeat(row.astype(int) * 257, channels).astype(">u2").tobytes() for row in GREYS
    )
    (tmp_path / "a.png").write_bytes(png(2, 2, 16, kind, rows))
    assert np.array_equal(load_picture(tmp_path / "a.png"), opaque(np.dstack([GREYS] * 3)))


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_photograph_is_turned_upright(tmp_path, mode):
    photo, exif = Image.new("RGB", (32, 16), "red"), Image.Exif()
    photo.paste("blue", (0, 0, 16, 16))
    exif[0x112] = 6
    photo.convert(mode).save(tmp_path / "a.jpg", exif=exif)
    picture = load_picture(tmp_path / "a.jpg")
    assert picture.shape == (32, 16, 4)
    assert picture[2, 8, 2] > 240 and picture[29, 8, 0] > 240


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "cannot be read"),
        (b"", "not a picture"),
        (png(64, 64, 8, 0, bytes(range(5)) * 900)[:50], "cannot be read"),
        (png(9000, 9000, 8, 0, b""), "more than 8192"),
        (png(90000, 90000, 8, 0, b""), "more than 8192"),
    ],
)
def test_a_bad_picture_is_refused_by_name(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(FileError, match=rf"bad\.png.*{cause}"):
        load_picture(tmp_path / "bad.png")


@given(st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=1, max_size=30), st.booleans(), st.booleans())
def test_few_colours_are_kept_exactly(colours, dither, shown):
    picture = opaque(np.array([colours] * 4))
    palette = make_palette([picture], range(128), shown=shown)
    indexes = quantise(picture, palette, range(128), dither, shown=shown)
    assert np.array_equal((shown_colours if shown else stored_colours)(palette)[indexes], picture[..., :3])


def test_only_the_free_entries_of_the_range_change():
    base = palette_from_rgb(np.full((256, 3), 200, np.uint8))
    for indexes, changed in ((range(128), range(1, 128)), (range(200, 256), range(200, 255))):
        palette = make_palette([dusk()], indexes, base)
        assert np.flatnonzero((palette != base).any(axis=1)).tolist() == list(changed)
        assert set(quantise(dusk(), palette, indexes).flat) <= set(indexes)


def test_a_dark_smooth_picture_comes_out_close_sorted_and_the_same_each_time():
    palette = make_palette([dusk()], range(128), shown=True)
    shown = shown_colours(palette).astype(int)
    assert np.abs(shown[quantise(dusk(), palette, range(128), shown=True)] - dusk()[..., :3]).max() <= 3
    assert (np.diff(shown[1:128] @ [3, 6, 1]) >= 0).all()
    assert np.array_equal(palette, make_palette([dusk()], range(128), shown=True))


def test_clear_pixels_take_no_colours():
    picture = np.array([[[9, 9, 9, 255], [250, 0, 0, 0]]], np.uint8)
    assert stored_colours(make_palette([picture], range(1, 2)))[1].tolist() == [9, 9, 9]


def test_dither_mixes_neighbours_and_keeps_still_what_does_not_move():
    palette = palette_from_rgb(np.array([[0] * 3, [100] * 3, [110] * 3], np.uint8))
    picture = opaque(np.full((8, 8, 3), 104))
    first = quantise(picture, palette, range(3), dither=True)
    assert stored_colours(palette)[first].mean() == pytest.approx(104, abs=0.7)
    picture[0, 0] = 0
    assert np.argwhere(quantise(picture, palette, range(3), dither=True) != first).tolist() == [[0, 0]]


def test_fitting_cuts_rather_than_squeezes():
    picture = opaque(np.zeros((40, 120, 3)))
    picture[:, 30:90, 0] = 200
    assert (fit_picture(picture, (20, 20))[..., 0] == 200).all()


@pytest.mark.parametrize("indexes", [range(0), range(200, 257)])
def test_an_impossible_range_is_refused(indexes):
    with pytest.raises(LimitError):
        make_palette([dusk()], indexes)


@pytest.mark.skipif(sys.platform == "win32", reason="libtiff is built into Pillow there")
def test_a_damaged_tiff_is_refused_with_nothing_on_the_terminal(tmp_path, capfd):
    noise = np.random.default_rng(1).integers(0, 256, (32, 32), np.uint8)
    Image.fromarray(noise).save(path := tmp_path / "a.tif", compression="tiff_lzw")
    path.write_bytes(path.read_bytes()[:20] + b"\xff" * 200 + path.read_bytes()[220:])
    with pytest.raises(FileError, match=r"a\.tif: the picture cannot be read"):
        load_picture(path)
    assert capfd.readouterr() == ("", "")
