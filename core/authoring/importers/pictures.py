"""Pictures as people save them, and their way into a palette.

The engine brightens every stored colour before showing it. A picture is normally taken to hold stored
colours, as extracted ones do. With `shown=True` it is taken for what the screen should look like.
"""

import ctypes
import io
import warnings
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError, _imaging

from core.authoring.importers.clustering import cluster, match
from core.formats.codecs.palette import DEFAULT_GAMMA, Palette, shown_colours, stored_colours
from core.formats.errors import FileError, LimitError, Origin
from core.formats.source import read_file

Rgba: TypeAlias = NDArray[np.uint8]  # of shape (height, width, 4)

OPAQUE_FROM = 128  # the least alpha that counts as opaque
MOST_PIXELS = 8192 * 8192

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "TGA")
_GAMMA = DEFAULT_GAMMA[0]
# Colours are compared as they look on screen, and the eye minds green most.
_WEIGHTS = np.sqrt([3.0, 5.0, 2.0])
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def open_image(path: Path) -> Image.Image:
    """Decoded and turned upright, in the file's own mode."""
    # From a file, Pillow would set aside as many bytes as a damaged length asks for.
    return decode_image(read_file(path), Origin(str(path)), upright=True)


def decode_image(data: bytes, origin: Origin, *, upright: bool = False) -> Image.Image:
    _silence_libtiff()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            return (ImageOps.exif_transpose(image) if upright else None) or image.copy()
    except Image.DecompressionBombError:
        raise FileError(origin, "the picture has more than 8192 x 8192 pixels; scale it down") from None
    except UnidentifiedImageError:
        raise FileError(origin, f"it is not a picture ({', '.join(_FORMATS)})") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise FileError(origin, f"the picture cannot be read: {error}") from None


@cache
def _silence_libtiff() -> None:
    """It prints its errors, which Pillow raises as well. A Pillow that has it built in cannot be told."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL(_imaging.__file__).TIFFSetErrorHandler(None)


def load_picture(path: Path) -> Rgba:
    image = open_image(path)
    if not image.mode.startswith("I"):
        return np.array(image.convert("RGBA"))
    # Pillow would clip 16-bit grey instead of scaling it.
    levels = np.array(image)
    grey = (np.clip(levels, 0, 0xFFFF) >> 8).astype(np.uint8)
    alpha = np.where(levels == image.info.get("transparency", -1), 0, 255).astype(np.uint8)
    return np.dstack([grey, grey, grey, alpha])


def fit_picture(picture: Rgba, size: tuple[int, int]) -> Rgba:
    """Scaled to cover `size` (width, height), and cut evenly where the shapes differ."""
    if picture.shape[1::-1] == size:
        return picture
    return np.array(ImageOps.fit(Image.fromarray(picture), size, Image.Resampling.LANCZOS))


def make_palette(
    pictures: Iterable[Rgba], indexes: range, base: Palette | None = None, *, shown: bool = False
) -> Palette:
    """`base`, or black, with the best colours for the pictures' opaque pixels at `indexes`.

    Pictures with few enough colours keep them exactly. Entries 0 and 255 are fixed and never assigned.
    """
    free = [index for index in _checked(indexes) if 0 < index < 255]
    palette = np.zeros((256, 3), np.uint16) if base is None else base.copy()
    codes, counts = _histogram(pictures)
    for index, code in ((0, 0), (255, 0xFFFFFF)):
        if index in indexes:
            codes, counts = codes[codes != code], counts[codes != code]
    if not free or not len(codes):
        return palette
    colours = _unpacked(codes)
    if len(colours) > len(free):
        # Damping the counts keeps a small bright thing from being outvoted by a wall.
        looks = cluster(_looks(colours, shown), counts**0.7, len(free)) / _WEIGHTS
        colours = np.rint(looks if shown else 255 * (looks / 255) ** (1 / _GAMMA)).astype(np.uint8)
    # Neighbouring pixels mostly differ in brightness, and small steps of index have short codes.
    colours = colours[np.argsort(colours.astype(np.int64) @ [3, 6, 1], kind="stable")]
    entries = _entries_showing(colours) if shown else colours.astype(np.uint16) * 257
    palette[free] = entries[np.minimum(np.arange(len(free)), len(entries) - 1)]
    return palette


def quantise(
    rgba: Rgba, palette: Palette, indexes: range, dither: bool = False, *, shown: bool = False
) -> NDArray[np.uint8]:
    """The nearest of `indexes` for each pixel; alpha is ignored.

    The dither is a fixed pattern, so what stands still in a film does not flicker.
    """
    choices = np.array(_checked(indexes), np.uint8)
    colours = (shown_colours(palette) if shown else stored_colours(palette))[choices]
    codes, places = np.unique(_packed(rgba).reshape(-1), return_inverse=True)
    places = places.reshape(rgba.shape[:2])
    nearest, partner, share = match(_looks(_unpacked(codes), shown), _looks(colours, shown), mix=dither)
    chosen = nearest[places]
    if dither:
        rows, columns = np.arange(rgba.shape[0])[:, None], np.arange(rgba.shape[1])
        chosen = np.where(share[places] > _BAYER[rows % 4, columns % 4], partner[places], chosen)
    return choices[chosen]


def _checked(indexes: range) -> range:
    if not indexes or min(indexes) < 0 or max(indexes) > 255:
        raise LimitError("a range of palette entries must hold at least one, from 0 to 255")
    return indexes


def _packed(rgba: Rgba) -> NDArray[np.int32]:
    wide = rgba.astype(np.int32)
    return wide[..., 0] << 16 | wide[..., 1] << 8 | wide[..., 2]


def _unpacked(codes: NDArray[np.integer]) -> NDArray[np.uint8]:
    return np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]).astype(np.uint8)


def _histogram(pictures: Iterable[Rgba]) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    codes, counts = np.zeros(0, np.int32), np.zeros(0)
    for picture in pictures:
        more, how_many = np.unique(_packed(picture)[picture[..., 3] >= OPAQUE_FROM], return_counts=True)
        codes, places = np.unique(np.concatenate([codes, more]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([counts, how_many])).astype(np.float64)
    return codes, counts


def _looks(colours: NDArray[np.uint8], shown: bool) -> NDArray[np.float64]:
    curve = 255 * (np.arange(256) / 255) ** (1 if shown else _GAMMA)
    return np.asarray(curve[colours] * _WEIGHTS, np.float64)


def _entries_showing(colours: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """The least 16-bit values that the engine shows as these colours. The low byte matters in the dark."""
    every = np.repeat(np.arange(0x10000, dtype=np.uint16)[:, None], 3, axis=1)
    curve = shown_colours(every)[:, 0]
    curve[255] = curve[254]  # a palette's entry 255 is forced to white
    return np.searchsorted(curve, colours).astype(np.uint16)
