import numpy as np
import pytest

from core.engine.pixels.sprites import draw_scaled, draw_sprite
from core.formats.codecs.sprite import Sprite
from core.formats.geometry import Rect
from tests.support.pixel_samples import patchwork, ragged_sprite
from tests.support.plain_scaler import draw_plainly

CLEAR = ord(".")
EVERYWHERE = Rect(-9999, -9999, 9999, 9999)


def sprite(*rows):
    pixels = np.array([list(row.encode()) for row in rows], np.uint8)
    return Sprite(pixels, pixels != CLEAR, 0, 0)


def blank(width, height):
    return np.full((height, width), CLEAR, np.uint8)


def text(picture):
    return [row.tobytes().decode() for row in picture]


def scaled(source, width, height, top=0, depth=None, level=0):
    target = blank(width, height + top)
    levels = None if depth is None else np.array(depth, np.int16)
    draw_scaled(target, source, Rect(top, 0, top + height, width), Rect(0, 0, *target.shape), levels, level)
    return text(target)


@pytest.mark.parametrize(
    ("left", "top", "clip", "expected"),
    [
        (1, 0, EVERYWHERE, [".a.b", ".cde"]),
        (-1, -1, EVERYWHERE, ["de..", "...."]),
        (3, 1, EVERYWHERE, ["....", "...a"]),
        (0, 0, Rect(1, 1, 2, 2), ["....", ".d.."]),
        (-5, 0, EVERYWHERE, ["....", "...."]),
    ],
)
def test_unscaled_drawing_copies_the_opaque_pixels_inside_the_clip(left, top, clip, expected):
    target = blank(4, 2)
    draw_sprite(target, sprite("a.b", "cde"), left, top, clip)
    assert text(target) == expected


def test_index_0_is_opaque_and_a_clear_pixel_leaves_the_picture():
    target = np.full((1, 2), 9, np.uint8)
    draw_sprite(target, sprite("\0."), 0, 0, EVERYWHERE)
    assert target.tolist() == [[0, 9]]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("abcdefgh", "bdfh"),
        ("abcdefghij", "begj"),
        ("abcdefghij", "acdeghj."),
        ("abcdefgh", "aabcdefg"),
        ("..cdef..", "...cdef."),
        ("abcdefghijkl", "bdfhjl"),
    ],
)
def test_columns_in_shrink_mode(row, expected):
    assert scaled(sprite(row), len(expected), 1) == [expected]


def test_columns_in_grow_mode():
    assert scaled(sprite("abcd"), 6, 2) == ["aabccd"] * 2


def test_scenery_cuts_a_row_into_pieces_that_are_sampled_apart():
    assert scaled(sprite("abcdefghijkl"), 6, 1, depth=[[1, 1, 0, 0, 1, 1]], level=1) == ["be..jl"]


@pytest.mark.parametrize(
    ("source", "height", "top", "expected"),
    [(10, 4, 0, "1368"), (10, 4, -1, "358"), (4, 6, 0, "011233"), (3, 8, 0, "00011122")],
)
def test_rows(source, height, top, expected):
    rows = scaled(sprite(*(str(row) * 2 for row in range(source))), 2, height, top)
    assert "".join(row[0] for row in rows) == expected


def test_magnified_outlines_glide():
    rows = scaled(sprite("...def..", ".bcdef.."), 24, 6)
    assert [len(row) - len(row.lstrip(".")) for row in rows] == [9, 7, 5, 3, 3, 3]
    assert {len(row.rstrip(".")) - 1 for row in rows} == {17}
    assert rows[1].strip(".") == "ddddeeeefff"


@pytest.mark.parametrize(
    ("scenery", "level", "expected"), [(7, 6, "aa"), (7, 7, "aa"), (7, 8, ".."), (0, 0, "aa"), (-1, 0, "..")]
)
def test_a_sprite_shows_where_the_scenery_is_no_nearer(scenery, level, expected):
    assert scaled(sprite("aa"), 2, 1, depth=[[scenery] * 2], level=level) == [expected]


def test_a_layer_smaller_than_the_viewport_hides_what_it_does_not_cover():
    assert scaled(sprite("aaaa", "aaaa"), 4, 2, depth=[[5, 5]]) == ["aa..", "...."]


@pytest.mark.parametrize(
    ("rect", "drawn"),
    [
        (Rect(-2000, -2000, 2000, 2095), True),
        (Rect(-2000, -2000, 2000, 2096), False),
        (Rect(0, 0, 0, 4), False),
        (Rect(4, 4, 0, 0), False),
        (Rect(9, 9, 12, 12), False),
    ],
)
def test_extreme_rectangles(rect, drawn):
    target = blank(4, 4)
    draw_scaled(target, sprite("aaa", "aaa"), rect, EVERYWHERE, None, 0)
    assert text(target) == ["aaaa" if drawn else "...."] * 4


def test_the_kernel_follows_the_stated_rules_at_any_size_and_place():
    chance, viewport = np.random.default_rng(0), Rect(3, 5, 43, 65)
    for seed in range(400):
        width, height, top, left = chance.integers([1, 1, -10, -20], [40, 16, 30, 40]).tolist()
        source = ragged_sprite(seed, width, height)
        rect = Rect(0, 0, *chance.integers(1, 20 if seed % 4 == 0 else 90, 2).tolist()).moved(left, top)
        depth = patchwork(seed, 60, 40).astype(np.int16) - 1 if seed % 2 else None
        ours, expected = blank(70, 50), blank(70, 50)
        draw_scaled(ours, source, rect, viewport, depth, 30)
        draw_plainly(expected, source, rect, viewport, depth, 30)
        assert np.array_equal(ours, expected), seed


@pytest.mark.parametrize(("width", "to_width"), [(32767, 4095), (4094, 4095), (4093, 4091), (3, 4095)])
def test_the_columns_of_the_widest_sprites_are_exact(width, to_width):
    pixels = (np.arange(width) % 251).astype(np.uint8)[np.newaxis]
    source, rect = Sprite(pixels, np.ones_like(pixels, bool), 0, 0), Rect(0, 0, 1, to_width)
    ours, expected = blank(to_width, 1), blank(to_width, 1)
    draw_scaled(ours, source, rect, rect, None, 0)
    draw_plainly(expected, source, rect, rect, None, 0)
    assert np.array_equal(ours, expected)
