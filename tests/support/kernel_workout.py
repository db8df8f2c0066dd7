"""Runs every kernel on good and damaged data. As a program it prints the digest of all results."""

import hashlib

import numpy as np

from core.engine.pixels.magnifier import Magnifier
from core.engine.pixels.sprites import draw_scaled, draw_sprite
from core.formats.codecs.depth import decode_depth, encode_depth
from core.formats.codecs.frame import decode_frame, encode_frame
from core.formats.codecs.sound import decode_sound, encode_sound
from core.formats.codecs.sprite import decode_sprite, encode_sprite
from core.formats.errors import FileError
from core.formats.geometry import Rect
from tests.support.damage import damaged_copies
from tests.support.pixel_samples import patchwork, ragged_sprite


def _decoded(data, decode):
    yield data
    for copy in [data, *damaged_copies(data, 25)]:
        try:
            yield decode(copy)
        except FileError as error:
            yield str(error).encode()


def _results(seed):
    width = 37 + seed
    first = patchwork(seed, width, 8)
    second = patchwork(seed + 9, width, 8, first)

    def frame(data):
        buffer = first.copy()
        return b"%d" % decode_frame(data, buffer) + buffer.tobytes()

    yield from _decoded(encode_frame(first), frame)
    yield from _decoded(encode_frame(second, first), frame)
    yield from _decoded(encode_depth(first // 32), lambda data: decode_depth(data, width, 8))
    sprite = ragged_sprite(seed, width, 12)
    yield from _decoded(encode_sprite(sprite), lambda data: decode_sprite(data).pixels)
    pcm = (second.ravel().astype(np.int16) - 128) * (256 if seed % 2 else 100)
    for codec in (1, 2):
        yield from _decoded(encode_sound(pcm, 11025, codec), lambda data: decode_sound(data).pcm)
    for rect in Rect(2, 3, 9, 20), Rect(-2, -5, 16, 50), Rect(-9, -20, 50, 90):
        for depth in None, patchwork(seed, 60, 40).astype(np.int16):
            screen = np.zeros((40, 60), np.uint8)
            draw_scaled(screen, sprite, rect, Rect(0, 0, 40, 60), depth, 40)
            draw_sprite(screen, sprite, rect.left, rect.top, Rect(-5, 1, 70, 70))
            yield screen
    magnifier = Magnifier(first.shape, (30, 99), (1, 2), 0.6 + seed / 2, smooth=True)
    magnifier.draw(first, patchwork(seed, 3, 256), Rect(1, 2, 8, width))
    yield magnifier.canvas


def digest():
    return hashlib.sha256(b"".join(bytes(part) for seed in range(6) for part in _results(seed))).hexdigest()


if __name__ == "__main__":
    print(digest())
