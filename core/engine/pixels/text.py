"""One line of text as the original draws it: one bit deep, whole-pixel advances, no kerning.

`size` is the height of the em in pixels. Text of size 0 or less has no width and is not drawn.
"""

import functools
import gzip
import io
import unicodedata
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.engine.pixels.bounds import visible_part
from core.folders import RESOURCES
from core.formats.geometry import Rect

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_LATIN, _JAPANESE = "LiberationSans-Regular.ttf", "Konatu.ttf.gz"
_EM = 2048  # at this size an advance in pixels is the font's own figure, whatever the hinting
_LARGEST_SMALL = 96
_LARGEST_DRAWN = 1024  # one letter already covers the screen
_NO_SUCH_CHARACTER = "\uffff"


class _Glyph(NamedTuple):
    box: Rect  # from the pen, on the baseline
    ink: NDArray[np.bool_]


def text_width(text: str, size: int) -> int:
    """How far `draw_text` moves the pen."""
    return sum(_advance(character, size) for character in text)


def draw_text(
    target: NDArray[np.uint8], text: str, x: int, baseline: int, size: int, colour: int, clip: Rect
) -> None:
    if not 0 < size <= _LARGEST_DRAWN:
        return
    render = _cached_glyph if size <= _LARGEST_SMALL else _glyph
    for character in text:
        if -2 * size < x < target.shape[1] + size and not _is_invisible(character):
            glyph = render(_face_for(character), character, size)
            box = glyph.box.moved(x, baseline)
            area = visible_part(target, box, clip)
            if not area.empty:
                target[area.slices][glyph.ink[area.moved(-box.left, -box.top).slices]] = colour
        x += _advance(character, size)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cs")


@functools.lru_cache(maxsize=8192)
def _advance(character: str, size: int) -> int:
    if size <= 0 or _is_invisible(character):
        return 0
    face = _face_for(character)
    if size <= _LARGEST_SMALL:
        # Small glyphs are fitted to the pixel grid, and would touch at their plain widths.
        return round(_font(face, size).getlength(character, "1"))
    return (round(_font(face, _EM).getlength(character)) * size + _EM // 2) // _EM


@functools.lru_cache(maxsize=8192)
def _face_for(character: str) -> str:
    """Pillow cannot list a font's characters, so we look whether it draws its sign for a missing one."""
    for face in (_LATIN, _JAPANESE):
        glyph, missing = _glyph(face, character, 32), _cached_glyph(face, _NO_SUCH_CHARACTER, 32)
        if glyph.box != missing.box or not np.array_equal(glyph.ink, missing.ink):
            return face
    return _LATIN


def _glyph(face: str, character: str, size: int) -> _Glyph:
    """Pillow can set a lone one-bit glyph a pixel off, so it follows an H, whose foot marks the baseline."""
    from PIL import Image, ImageDraw

    font, lead = _font(face, size), "H    "
    pen = round(font.getlength(lead, "1"))
    image = Image.new("1", (pen + 2 * size, 2 * size + 2))
    ImageDraw.Draw(image).text((0, size * 3 // 2), lead + character, 1, font, anchor="ls")
    ink = np.asarray(image.convert("L")) != 0
    gap = round(font.getlength(lead[:2], "1"))
    baseline = _inked(ink[:, :gap]).bottom
    ink[:, :gap] = False
    box = _inked(ink)
    return _Glyph(box.moved(-pen, -baseline), ink[box.slices].copy())


def _inked(ink: NDArray[np.bool_]) -> Rect:
    rows, columns = np.flatnonzero(ink.any(axis=1)).tolist(), np.flatnonzero(ink.any(axis=0)).tolist()
    return Rect(rows[0], columns[0], rows[-1] + 1, columns[-1] + 1) if rows else Rect(0, 0, 0, 0)


_cached_glyph = functools.lru_cache(maxsize=4096)(_glyph)


@functools.lru_cache(maxsize=8)
def _font(face: str, size: int) -> "FreeTypeFont":
    # Not at the top, since a game starts sooner without it.
    from PIL import ImageFont

    return ImageFont.truetype(io.BytesIO(_font_file(face)), size, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _font_file(face: str) -> bytes:
    data = (RESOURCES / "fonts" / face).read_bytes()
    return gzip.decompress(data) if face.endswith(".gz") else data
