"""Turns the channels into samples. It only reads the state, so a run is the same without it."""

import numpy as np
from numpy.typing import NDArray

from core.engine.engine import Engine
from core.engine.outputs import Sound
from core.engine.state.sound import CENTRE, FULL_VOLUME, LOUDEST_WAVE, Playing, sample_at
from core.formats.codecs.kernel import kernel, wide
from core.formats.errors import FileError


def gains(volume: int, pan: int) -> tuple[int, int]:
    """Left and right, out of 65536."""
    full = volume * 65536
    left = full * (255 - pan) // (FULL_VOLUME * 127) if pan > CENTRE else full // FULL_VOLUME
    right = full * pan // (FULL_VOLUME * CENTRE) if pan < CENTRE else full // FULL_VOLUME
    return left, right


def mix_tick(engine: Engine) -> Sound:
    channels, tick = engine.state.channels, engine.tick
    first = sample_at(tick)
    total = np.zeros((3, sample_at(tick + 1) - first, 2), np.int32)
    sound = Sound(total[0], total[1], total[2])
    for sources, mixed in zip(([channels.voice], channels.effects, [channels.theme]), sound, strict=True):
        for playing in sources:
            if playing:
                _add_heard(engine, playing, first, mixed)
    if channels.wave_volume != LOUDEST_WAVE:
        total[:] = total * channels.wave_volume // LOUDEST_WAVE
    return sound


def _add_heard(engine: Engine, playing: Playing, first: int, total: NDArray[np.int32]) -> None:
    end, (left, right) = first + len(total), gains(playing.volume, playing.pan)
    lead_in, whole = sum(playing.lengths[: playing.loop_from]), sum(playing.lengths)
    at, end = first, end if playing.end is None else min(end, playing.end)
    while at < end and (whole > lead_in or at - playing.start < whole):
        offset = at - playing.start
        if offset >= whole:
            offset = lead_in + (offset - whole) % (whole - lead_in)
        for container, length in zip(playing.containers, playing.lengths, strict=True):
            if offset < length:
                count = min(length - offset, end - at)
                piece = _samples(engine, playing.file, container)[offset : offset + count]
                _add(piece, left, right, total[at - first :])
                at += count
                break
            offset -= length


@kernel("int64(const int16[::1], int64, int64, int32[:, ::1])")
def _add(samples: NDArray[np.int16], left: int, right: int, total: NDArray[np.int32]) -> int:
    if len(samples) > len(total) or total.shape[1] != 2:
        return -1
    for at in range(len(samples)):
        total[at, 0] += wide(samples[at]) * left >> 16
        total[at, 1] += wide(samples[at]) * right >> 16
    return 0


def _samples(engine: Engine, file: str, container: int) -> NDArray[np.int16]:
    try:
        return engine.library.samples(file, container)
    except FileError as error:
        engine.remark(f"not heard: {error}")
        return np.zeros(0, np.int16)
