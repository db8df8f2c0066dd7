"""Sound containers: mono samples in codec 1 (8-bit, in blocks) or codec 2 (16-bit, of later games)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import helper, kernel, put_word, unsigned, wide
from core.formats.errors import NOWHERE, FileError, LimitError, Origin
from core.formats.layout import I16, I32, U32, Record

Bytes = NDArray[np.uint8]
Pcm = NDArray[np.int16]

BLOCK_SAMPLES = {11025: 512, 22050: 1024, 44100: 2048}  # by sample rate

_SILENCE = 64
_DELTAS, _REPEAT = 0x80, 0xC0
_LONGEST_RUN = 64
# Blocks may share their bytes, so a damaged table could claim gigabytes. Up to this many are believed.
_PLAUSIBLE_SAMPLES = 1 << 24
_STREAM_STEPS = np.outer([32, 512], np.r_[0:64, -64:0]).ravel()

# Codec 1 is decoded four samples to a word. Only their high bytes count; the low ones soak up the carries.
_EACH_SAMPLE = 0x0100_0100_0100_0100
_HIGH_BYTES = ~0x00FF_00FF_00FF_00FF
_SLACK = 2 * _LONGEST_RUN + 4  # a run is written whole, and the next block covers its excess
_GROUP = 4  # bytes of deltas are read so many at a time, even past the end of their run


def _rises() -> NDArray[np.int64]:
    """By a byte of deltas: what it adds to its word as the first byte, as the second, and to later words."""
    nibbles = np.r_[0:8, -8:0]
    first, both = nibbles.repeat(16) & 255, np.add.outer(nibbles, nibbles).ravel() & 255
    lasting = both * _EACH_SAMPLE
    return np.concatenate([first << 8 | lasting & ~0xFFFF, first << 40 | both << 56, lasting])


_RISES = _rises()


class SoundHeader(Record):
    """The offsets of the blocks follow it."""

    SIZE = 44
    version = U32(0, "Format version; the engine does not check it", default=0x10000)
    codec = I16(26, "Codec, and bytes per decoded sample; the original plays only 1", limits=(1, 2))
    rate = I32(28, "Samples a second: 11025, 22050 or 44100")
    block_size = I32(32, "Decoded bytes in a block")
    decoded_size = I32(36, "Decoded bytes in all")
    block_count = I32(40, "Number of blocks")

    @property
    def sample_count(self) -> int:
        if self.codec not in (1, 2):
            raise FileError(self.origin, f"the sound has the unknown codec {self.codec}")
        if self.decoded_size < 0:
            raise FileError(self.origin, f"the sound claims a size of {self.decoded_size} bytes")
        return self.decoded_size // self.codec


@dataclass(frozen=True, eq=False)
class Samples:
    pcm: Pcm
    rate: int


def decode_sound(data: bytes, origin: Origin = NOWHERE) -> Samples:
    """A run that passes the end of its block is cut, and a block that runs out of bytes ends in silence."""
    header = SoundHeader(data, origin=origin)
    count, rate, in_blocks = header.sample_count, header.rate, header.codec == 1
    if rate not in BLOCK_SAMPLES:
        raise FileError(origin, f"the sound's rate is {rate} Hz, not 11025, 22050 or 44100")
    blocks = -(-count // BLOCK_SAMPLES[rate]) if in_blocks else min(count, 1)
    if in_blocks and blocks > max(header.block_count, 0):
        raise FileError(origin, f"the sound needs {blocks} blocks but has {header.block_count}")
    too_short = FileError(origin, f"the sound claims {count} samples but has only {len(data)} bytes")
    if SoundHeader.SIZE + 4 * blocks > len(data) or count > max(_LONGEST_RUN * len(data), _PLAUSIBLE_SAMPLES):
        raise too_short
    offsets, pcm = np.frombuffer(data, "<u4", blocks, SoundHeader.SIZE), np.empty(count + _SLACK, np.int16)
    stream = np.frombuffer(data, np.uint8)
    if in_blocks:
        ending = np.frombuffer(data[-_LONGEST_RUN - _GROUP :] + bytes(_GROUP), np.uint8)
        # The kernel checks the offsets: numpy would use AVX-512, after which some processors slow down.
        if _decode_blocks(stream, ending, offsets.copy(), BLOCK_SAMPLES[rate], _RISES, pcm):
            raise too_short
    elif count:
        if int(offsets[0]) + count > len(data):
            raise too_short
        _decode_stream(stream[offsets[0] :], pcm[:count])
    return Samples(pcm[:count], rate)


def encode_sound(pcm: Pcm, rate: int, codec: int = 1) -> bytes:
    """Codec 1, the only one the original plays, clips at half of full scale and pads to whole blocks."""
    if rate not in BLOCK_SAMPLES:
        raise LimitError(f"the sample rate must be 11025, 22050 or 44100 Hz, not {rate}")
    if pcm.ndim != 1 or pcm.dtype.kind != "i" or pcm.dtype.itemsize != 2:
        raise LimitError("a sound must be one channel of 16-bit samples")
    block = BLOCK_SAMPLES[rate]
    header = SoundHeader.new(codec=codec, rate=rate, block_size=block * codec)
    if codec == 1:
        offsets = np.zeros(max(1, -(-len(pcm) // block)), np.int64)
        levels = np.full((len(offsets), block), _SILENCE, np.uint8)
        levels.reshape(-1)[: len(pcm)] = np.clip(np.rint(pcm / 256) + _SILENCE, 0, 127)
        out = np.empty(levels.size, np.uint8)
        out = out[: _encode_blocks(levels, offsets, out)]
        header.decoded_size = levels.size
    else:
        offsets, out = np.zeros(1, np.int64), np.empty(len(pcm), np.uint8)
        _encode_stream(np.ascontiguousarray(pcm, np.int16), out)
        header.decoded_size = 2 * len(pcm)
    header.block_count = len(offsets)
    table = (offsets + SoundHeader.SIZE + 4 * len(offsets)).astype("<u4")
    return header.own_bytes() + table.tobytes() + out.tobytes()


@helper
def _signed(value: int, bits: int) -> int:
    half = 1 << bits - 1
    return (value + half & 2 * half - 1) - half


@helper
def _levels_before(pcm: Pcm, position: int) -> int:
    """A word of four samples like the last."""
    return (wide(pcm[unsigned(position - 1)]) >> 8 & 255) * _EACH_SAMPLE


@helper
def _add_deltas(data: Bytes, at: int, count: int, rises: NDArray[np.int64], pcm: Pcm, position: int) -> None:
    """Two samples for each of `count` bytes."""
    levels = _levels_before(pcm, position)
    for group in range(0, count, _GROUP):
        for each in range(group, group + _GROUP, 2):
            first, second = wide(data[unsigned(at + each)]), wide(data[unsigned(at + each + 1)])
            word = levels + wide(rises[first]) + wide(rises[256 + second])
            put_word(pcm, position + 2 * each, word & _HIGH_BYTES)
            levels += wide(rises[512 + first]) + wide(rises[512 + second])


@kernel("int64(const uint8[::1], const uint8[::1], const uint32[::1], int64, const int64[::1], int16[::1])")
def _decode_blocks(
    data: Bytes, ending: Bytes, offsets: NDArray[np.uint32], block: int, rises: NDArray[np.int64], pcm: Pcm
) -> int:
    """-1 if a block starts outside the data. `ending` is its end again, with `_GROUP` bytes to spare.

    `rises` is `_RISES`, which compiles to quicker code as an argument.
    """
    size, ending_at = len(data), len(data) + _GROUP - len(ending)
    for index in range(len(offsets)):
        at, start = wide(offsets[index]), index * block
        position, end = start + 1, min(start + block, len(pcm) - _SLACK)
        if at >= size or start >= end:
            return -1
        pcm[unsigned(start)] = 256 * _signed(wide(data[unsigned(at)]) - _SILENCE, 8)
        at += 1
        while position < end and at < size:
            byte = wide(data[unsigned(at)])
            at += 1
            if byte < _DELTAS:
                pcm[unsigned(position)] = 256 * (byte - _SILENCE)
                position += 1
            elif byte < _REPEAT:
                count = min((byte & 63) + 1, size - at)
                if at < ending_at:
                    _add_deltas(data, at, count, rises, pcm, position)
                else:
                    _add_deltas(ending, at - ending_at, count, rises, pcm, position)
                at, position = at + count, position + 2 * count
            else:
                levels = _levels_before(pcm, position)
                for step in range(0, _LONGEST_RUN // 2, 4):
                    put_word(pcm, position + step, levels)
                if byte & _LONGEST_RUN // 2:
                    for step in range(_LONGEST_RUN // 2, _LONGEST_RUN, 4):
                        put_word(pcm, position + step, levels)
                position += (byte & 63) + 1
        for rest in range(position, end):
            pcm[unsigned(rest)] = 0
    return 0


@helper
def _repeats(levels: Bytes, position: int, limit: int) -> int:
    count = 0
    while (
        count < limit and position + count < len(levels) and levels[position + count] == levels[position - 1]
    ):
        count += 1
    return count


@helper
def _pair(levels: Bytes, position: int) -> int:
    """The delta byte for the two levels from `position` on, or -1."""
    if position + 2 > len(levels):
        return -1
    first = wide(levels[position]) - wide(levels[position - 1])
    second = wide(levels[position + 1]) - wide(levels[position])
    return (first & 15) << 4 | second & 15 if -8 <= first <= 7 and -8 <= second <= 7 else -1


@kernel("int64(const uint8[:, ::1], int64[::1], uint8[::1])", for_play=False)
def _encode_blocks(blocks: Bytes, offsets: NDArray[np.int64], out: Bytes) -> int:
    """The number of bytes written, which is at most one a sample."""
    at = 0
    for index in range(len(blocks)):
        levels = blocks[index]
        offsets[index] = at
        out[at] = levels[0]
        at += 1
        position = 1
        while position < len(levels):
            repeats, pairs = _repeats(levels, position, _LONGEST_RUN), 0
            if repeats >= 2:
                out[at] = _REPEAT + repeats - 1
                position += repeats
            elif _pair(levels, position) >= 0:
                # A repeat shorter than six saves less than taking the deltas up again costs.
                while (
                    pairs < _LONGEST_RUN
                    and _pair(levels, position) >= 0
                    and _repeats(levels, position, 6) < 6
                ):
                    pairs += 1
                    out[at + pairs] = _pair(levels, position)
                    position += 2
                out[at] = _DELTAS + pairs - 1
            else:
                out[at] = levels[position]
                position += 1
            at += 1 + pairs
    return at


@helper
def _next_level(level: int, byte: int) -> int:
    return 512 * _signed(byte, 7) if byte & 0x80 else _signed(level + 32 * _signed(byte, 7), 16)


@kernel("int64(const uint8[::1], int16[::1])")
def _decode_stream(data: Bytes, pcm: Pcm) -> int:
    level = 0
    for index in range(min(len(data), len(pcm))):
        # As `_next_level`, but wrapped only when stored, so that the next sample need not wait for that.
        byte = wide(data[index])
        level = (level & (byte >> 7) - 1) + wide(_STREAM_STEPS[byte])
        pcm[index] = _signed(level, 16)
    return 0


@kernel("int64(const int16[::1], uint8[::1])", for_play=False)
def _encode_stream(pcm: Pcm, out: Bytes) -> int:
    level = 0
    for index in range(min(len(pcm), len(out))):
        wanted = min(wide(pcm[index]), 0x7FE0)
        step = max(-64, min(_signed(wanted - level, 16) + 16 >> 5, 63)) & 0x7F
        jump = min(wanted + 256 >> 9, 63) & 0x7F | 0x80
        closer = abs(_next_level(level, step) - wanted) <= abs(_next_level(level, jump) - wanted)
        byte = step if closer else jump
        out[index] = byte
        level = _next_level(level, byte)
    return 0
