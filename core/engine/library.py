"""The engine's way to one revision of a game's files: readers, scripts, and decoded pictures and sounds."""

import hashlib
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from core.engine.cache import Cache
from core.engine.outputs import SAMPLE_RATE
from core.engine.script.chains import Link
from core.engine.script.program import Language, Script
from core.engine.state.screen import Buffer
from core.formats.codecs.depth import decode_depth
from core.formats.codecs.frame import decode_frame, frame_size, is_self_contained
from core.formats.codecs.sound import SoundHeader, decode_sound
from core.formats.codecs.sprite import Sprite, decode_sprite
from core.formats.container import Containers
from core.formats.errors import FileError, Origin
from core.formats.reader import Reader
from core.formats.scripts.tokens import read_tokens
from core.game.game import Game

T = TypeVar("T")
R = TypeVar("R", bound=Reader)

_RATES = (SAMPLE_RATE // 2, SAMPLE_RATE, SAMPLE_RATE * 2)
_PREPARED_BYTES_PER_BYTE = 40
_MOST_ANSWERS = 4096


class DecodedFrame(NamedTuple):
    size: tuple[int, int]
    depth_layer: bytes


class Library:
    def __init__(self, game: Game, cache: Cache, language: Language, former: Game | None = None) -> None:
        """Files that `game` has lost are read from `former`, since a running pass may still use them."""
        self.game = game
        self.former = former
        self.cache = cache
        self.language = language
        self._containers: dict[str, Containers] = {}
        self._readers: dict[tuple[type, str], Any] = {}
        self._scripts: dict[Link, Script] = {}
        self._digests: dict[tuple[str, int], bytes] = {}
        self._answers: dict[Hashable, Any] = {}

    def containers(self, file: str) -> Containers:
        if file not in self._containers:
            game = self.former if self.former and not self.game.has(file) else self.game
            self._containers[file] = game.containers(file)
        return self._containers[file]

    def reader(self, kind: type[R], file: str) -> R:
        reader: R | None = self._readers.get((kind, file))
        if reader is None:
            reader = self._readers[kind, file] = kind(self.containers(file))
        return reader

    def remembered(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(self, *arguments)`, which must depend on nothing else."""
        key = question, arguments
        answer: T = self._answers.get(key, self)
        if answer is self:
            if len(self._answers) == _MOST_ANSWERS:
                self._answers.clear()
            answer = self._answers[key] = question(self, *arguments)
        return answer

    def script(self, link: Link) -> Script:
        script = self._scripts.get(link)
        if script is None:
            script = self._scripts[link] = self._decoded("script", link.file, link.container, self._script)
        return script

    def sprite(self, file: str, number: int) -> Sprite:
        return self._decoded("sprite", file, number, _sprite)

    def sound_header(self, file: str, number: int) -> SoundHeader:
        return self._decoded("sound header", file, number, _sound_header)

    def sound_length(self, file: str, number: int) -> int:
        """In output samples."""
        header = self.sound_header(file, number)
        return header.sample_count * SAMPLE_RATE // header.rate

    def samples(self, file: str, number: int) -> NDArray[np.int16]:
        """At the output rate."""
        return self._decoded("samples", file, number, _samples)

    def depth_levels(self, layer: bytes, size: tuple[int, int], origin: Origin) -> NDArray[np.int16]:
        levels: NDArray[np.int16] | None = self.cache.get((layer, size))
        if levels is None:
            levels = decode_depth(layer, *size, origin)
            self.cache.put((layer, size), levels, levels.nbytes + len(layer))
        return levels

    def decode_over(self, buffer: Buffer, file: str, number: int) -> DecodedFrame:
        """As `decode_frame`, from the cache if this picture has been decoded over the same pixels before."""
        shape = buffer.pixels.shape

        def inspect(data: bytes, origin: Origin) -> tuple[bool, int]:
            fills = frame_size(data, origin) == shape[::-1]
            return fills and is_self_contained(data, origin), 0

        stands_alone = self._decoded(f"stands alone in {shape}", file, number, inspect)
        history = _digest(self._digests[file, number] + (b"" if stands_alone else b"+" + buffer.history))
        known: tuple[DecodedFrame, NDArray[np.uint8]] | None = self.cache.get((history, shape))
        # A damaged picture may be left half decoded, which is a history of its own.
        buffer.history = history + b"?"
        if known:
            frame, buffer.pixels[:] = known
        else:
            containers = self.containers(file)
            data, origin = containers.read(number), containers.origin(number)
            end = decode_frame(data, buffer.pixels, origin)
            frame = DecodedFrame(frame_size(data, origin), data[end:])
            size = buffer.pixels.nbytes + len(frame.depth_layer)
            self.cache.put((history, shape), (frame, buffer.pixels.copy()), size)
        buffer.history = history
        return frame

    def _decoded(
        self, form: str, file: str, number: int, decode: Callable[[bytes, Origin], tuple[T, int]]
    ) -> T:
        """`decode` gives the thing and its size. The disc is not touched while the thing is in the cache."""
        thing: T | None = self.cache.get((form, self._digests.get((file, number))))
        if thing is not None:
            return thing
        containers = self.containers(file)
        data = containers.read(number)
        digest = self._digests[file, number] = _digest(data)
        thing = self.cache.get((form, digest))
        if thing is None:
            thing, size = decode(data, containers.origin(number))
            self.cache.put((form, digest), thing, size)
        return thing

    def _script(self, data: bytes, origin: Origin) -> tuple[Script, int]:
        return Script(read_tokens(data, origin), self.language), len(data) * _PREPARED_BYTES_PER_BYTE


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def _sprite(data: bytes, origin: Origin) -> tuple[Sprite, int]:
    sprite = decode_sprite(data, origin)
    return sprite, sprite.pixels.nbytes + sprite.mask.nbytes


def _sound_header(data: bytes, origin: Origin) -> tuple[SoundHeader, int]:
    header = SoundHeader(data[: SoundHeader.SIZE], 0, origin)
    if header.rate not in _RATES:
        raise FileError(origin, f"the sound's rate is {header.rate} Hz, not 11025, 22050 or 44100")
    return header, SoundHeader.SIZE


def _samples(data: bytes, origin: Origin) -> tuple[NDArray[np.int16], int]:
    sound = decode_sound(data, origin)
    pcm = sound.pcm
    if sound.rate < SAMPLE_RATE:
        pcm = pcm.repeat(2)
    elif sound.rate > SAMPLE_RATE:
        pcm = (pcm[: len(pcm) // 2 * 2].reshape(-1, 2).sum(axis=1, dtype=np.int32) >> 1).astype(np.int16)
    return pcm, pcm.nbytes
