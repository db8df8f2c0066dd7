import numpy as np
import pytest
from PIL import Image

from core.engine.pixels.magnifier import Magnifier
from core.formats.geometry import Rect

CHANCE = np.random.default_rng(1)
PIXELS, COLOURS = CHANCE.integers(0, 256, (12, 20), np.uint8), CHANCE.integers(0, 256, (256, 3), np.uint8)


def magnified(scale, smooth, margin=0):
    size = round(12 * scale) + 2 * margin, round(20 * scale) + 2 * margin
    magnifier = Magnifier((12, 20), size, (margin, margin), scale, smooth)
    magnifier.draw(PIXELS, COLOURS, Rect(0, 0, 12, 20))
    return magnifier.canvas.reshape(*size, 4)


@pytest.mark.parametrize("scale", [1, 3])
def test_a_whole_scale_repeats_each_pixel_inside_a_black_border(scale):
    canvas = magnified(scale, False, margin=2)
    expected = np.pad(COLOURS[PIXELS].repeat(scale, 0).repeat(scale, 1), ((2, 2), (2, 2), (0, 0)))
    assert np.array_equal(canvas[..., 2::-1], expected)
    assert (canvas[..., 3] == 255).all()


@pytest.mark.parametrize(("scale", "doubled"), [(1.25, 1), (2, 1), (2.75, 2)])
def test_a_smooth_scale_interpolates_as_pillow_does(scale, doubled):
    picture = Image.fromarray(COLOURS[PIXELS].repeat(doubled, 0).repeat(doubled, 1))
    expected = picture.resize((round(20 * scale), round(12 * scale)), Image.Resampling.BILINEAR)
    assert np.abs(magnified(scale, True)[..., 2::-1] - np.asarray(expected, int)).max() <= 3
