"""What the builders of all formats share: numbering containers and checking encoded ones."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np

from core.formats.codecs.depth import decode_depth
from core.formats.codecs.frame import depth_layer, encode_frame, frame_size, is_self_contained, pitch_of
from core.formats.codecs.palette import encode_palette, palette_from_rgb
from core.formats.codecs.sound import SoundHeader, decode_sound
from core.formats.codecs.sprite import SpriteHeader, decode_sprite
from core.formats.errors import FileError, LimitError
from core.formats.layout import Record
from core.formats.scripts.tokens import read_tokens
from core.formats.text import CodePage

GREY_PALETTE = encode_palette(palette_from_rgb(np.arange(256, dtype=np.uint8).repeat(3).reshape(256, 3)))


class Assembly:
    """A file's containers, numbered in the order in which they are added or reserved."""

    def __init__(self) -> None:
        self.containers: list[bytes | None] = []
        self._sprites: dict[bytes, int] = {}

    def reserve(self) -> int:
        self.containers.append(None)
        return len(self.containers) - 1

    def put(self, number: int, content: bytes | Record) -> int:
        self.containers[number] = bytes(content.data) if isinstance(content, Record) else content
        return number

    def add(self, content: bytes | Record) -> int:
        return self.put(self.reserve(), content)

    def add_script(self, script: bytes) -> int:
        with about("the script"):
            read_tokens(script)
        return self.add(script)

    def add_sprite(self, sprite: bytes) -> int:
        """Equal sprites share one container."""
        if sprite not in self._sprites:
            with about("a sprite"):
                decoded = decode_sprite(sprite)
                SpriteHeader.width.pack(decoded.width)
                SpriteHeader.height.pack(decoded.height)
            self._sprites[sprite] = self.add(sprite)
        return self._sprites[sprite]

    def add_sound(self, sound: bytes) -> int:
        with about("the sound"):
            decode_sound(sound)
            if SoundHeader(sound).codec != 1:
                raise LimitError("the original plays only codec 1")
        return self.add(sound)


@contextmanager
def about(what: str, name: bytes | None = None) -> Iterator[None]:
    """Says which part of a plan a refusal is about. Bad bytes in a plan are a `LimitError` too."""
    try:
        yield
    except (LimitError, FileError) as error:
        subject = what if name is None else f"{what} {quoted(name)}"
        raise LimitError(f"{subject}: {error.cause if isinstance(error, FileError) else error}") from None


def quoted(name: bytes) -> str:
    return repr(CodePage.MAC_ROMAN.decode(name))


def addressable(name: bytes) -> bytes:
    """A name that the original pastes into script text to send an event."""
    if b'"' in name:
        raise LimitError("the name must not contain a double quote")
    return name


def require_unique(what: str, names: Iterable[bytes]) -> None:
    seen = set()
    for name in names:
        if name.lower() in seen:
            raise LimitError(f"two {what} are named {quoted(name)}")
        seen.add(name.lower())


def black_frame(width: int, height: int) -> bytes:
    return encode_frame(np.zeros((max(height, 0), max(width, 0)), np.uint8))


def check_frame(frame: bytes, width: int, height: int, *, in_set: bool = False) -> bool:
    """Refuses a frame that cannot be shown at that size, and tells whether it fills it by itself."""
    with about("the picture"):
        size = frame_size(frame)
        if size[0] > width or size[1] > height or (in_set and size != (width, height)):
            rule = "must be" if in_set else "the limit is"
            raise LimitError(f"it is {size[0]} x {size[1]} pixels; {rule} {width} x {height}")
        if in_set and (layer := depth_layer(frame)):
            decode_depth(layer, width, height)
        return is_self_contained(frame, pitch=pitch_of(width)) and size == (width, height)
