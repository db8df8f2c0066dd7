"""The codecs, once their kernels are loaded, and `extract`."""

import itertools
import shutil
import time

import numpy as np

from benchmarks.generating import Footage, room
from benchmarks.measuring import Row, best, duration
from core.authoring.extract import extract_files
from core.formats.codecs.depth import decode_depth
from core.formats.codecs.frame import decode_frame, encode_frame, frame_size
from core.formats.codecs.kernel import warm_up
from core.formats.codecs.sound import decode_sound, encode_sound
from core.formats.codecs.sprite import decode_sprite, encode_sprite
from tests.support.rig import write_game

_AHEAD = {"port": 1, "dfet": 1}


def rows(bench):
    warm_up()
    for measure in (_frames, _sounds, _sprites, _extraction):
        yield from measure(bench)


def _frames(bench):
    paths = bench.sample("codecs/bench/walk60/[0-9][0-9].bin")
    files = [path.read_bytes() for path in paths]
    width, height = frame_size(files[0])
    buffer, pictures, stored, count = np.zeros((height, width), np.uint8), [], 0, len(files)
    for data in files:
        stored += decode_frame(data, buffer)
        pictures.append(buffer.copy())
    pairs = list(zip(pictures, [None, *pictures], strict=False))

    def decode():
        for data in files:
            decode_depth(data[decode_frame(data, buffer) :], width, height)

    def encode():
        return sum(len(encode_frame(*pair)) for pair in pairs)

    title = "Decode a frame of walk60, with its depth"
    yield from bench.race(title, lambda: best(decode, 8), lambda: ["decode", *paths], {"dfet": 3}, count)
    title = "Encode a frame of walk60"
    yield from bench.race(title, lambda: best(encode, 4), lambda: ["encode", *paths], {"port": 2}, count)
    share = encode() / stored
    yield Row("… its size", f"{share:.1%} of the stored frame", "105%", share <= 1.05)


def _sounds(bench):
    tone = decode_sound(bench.sample("audio/codec1_22050.bin")[0].read_bytes())
    for codec in (1, 2):
        path, data = (
            bench.folder / "sound.bin",
            encode_sound(np.resize(tone.pcm, 60 * tone.rate), tone.rate, codec),
        )
        path.write_bytes(data)
        yield from bench.race(
            f"Decode a minute of sound, codec {codec}",
            lambda data=data: best(lambda: decode_sound(data), 12),
            lambda path=path: ["sound", path],
            _AHEAD,
        )


def _sprites(bench):
    files = [path.read_bytes() for path in bench.sample("codecs/sprites/*.bin")]
    sprites = list(map(decode_sprite, files))
    decoding, encoding = (
        best(lambda: list(map(decode_sprite, files))),
        best(lambda: list(map(encode_sprite, sprites))),
    )
    yield Row(
        "Decode; encode a sprite", f"{duration(decoding / len(files))}; {duration(encoding / len(files))}"
    )


def _extraction(bench):
    source = write_game(bench.folder, {"LARGE.SET": room(Footage(bench), b"large", scenes=8)}) / "LARGE.SET"
    numbers = itertools.count()

    def empty_folder():
        shutil.rmtree(bench.folder / "out", ignore_errors=True)
        (folder := bench.folder / "out" / str(next(numbers))).mkdir(parents=True)
        return folder

    def extract():
        folder = empty_folder()
        return best(lambda: list(extract_files(source, folder)), 1, time.perf_counter)

    title = f"`extract` a room of {source.stat().st_size / 1e6:.0f} MB, wall"
    yield from bench.race(title, extract, lambda: ["extract", source, empty_folder()], {"dfet": 1})
