"""The sound between the engine's clock and the sound card's. Knows neither Qt nor a device."""

import threading

import numpy as np
import soxr
from numpy.typing import NDArray

from core.engine.outputs import SAMPLE_RATE

Frames = NDArray[np.float32]
"""Stereo, of shape (frames, 2). The queue clips it to between -1 and 1."""

DEVICE_RATE = 2 * SAMPLE_RATE
TARGET = DEVICE_RATE // 10
"""How many frames are kept waiting."""
_LIMIT = 4 * TARGET
_RAMP = np.linspace(0, 1, DEVICE_RATE // 100, dtype=np.float32)[:, np.newaxis]
_NOTHING: Frames = np.zeros((0, 2), np.float32)
_MOST_STRETCH = 0.005
"""Under a tenth of a semitone, and many times what real clocks differ by."""
_STRETCH_PER_ERROR = 0.025
_SMOOTHING = 0.02


class SoundQueue:
    """`push` and `flush` belong to the window's thread, `pull` to the device's.

    Playing starts with a ramp once `TARGET` frames wait. When it breaks off, the last value decays to zero.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting = _NOTHING
        self._playing = False
        self._rise = _RAMP
        self._decay = _NOTHING
        self._last: Frames = np.zeros(2, np.float32)
        self._usual_level = float(TARGET)
        self._resampler: soxr.ResampleStream | None = None

    @property
    def level(self) -> int:
        return len(self._waiting)

    def push(self, frames: Frames) -> None:
        """Adds sound at the engine's rate, stretched a little to bring the level back to its target."""
        if self.level > _LIMIT:
            self.flush()
        if self._resampler is None:
            fastest = SAMPLE_RATE * (1 + 2 * _MOST_STRETCH)
            self._resampler = soxr.ResampleStream(fastest, DEVICE_RATE, 2, dtype="float32", vr=True)
        if self._playing:
            self._usual_level += _SMOOTHING * (self.level - self._usual_level)
        stretch = _STRETCH_PER_ERROR * (1 - self._usual_level / TARGET)
        stretch = max(-_MOST_STRETCH, min(_MOST_STRETCH, stretch))
        self._resampler.set_io_ratio(SAMPLE_RATE, DEVICE_RATE * (1 + stretch))
        resampled = self._resampler.resample_chunk(frames).clip(-1, 1)
        with self._lock:
            self._waiting = np.concatenate([self._waiting, resampled])

    def flush(self) -> None:
        self._resampler = None
        self._usual_level = float(TARGET)
        with self._lock:
            self._waiting = _NOTHING
            self._break_off()

    def pull(self, count: int) -> Frames:
        """Always `count` frames."""
        with self._lock:
            # Nearly always sound just goes on, with nothing to fade.
            if self._playing and 0 < count <= self.level and not (len(self._rise) or len(self._decay)):
                out, self._waiting = self._waiting[:count], self._waiting[count:]
                self._last = out[-1]
                return out
            out = np.zeros((count, 2), np.float32)
            self._playing = self._playing or self.level >= TARGET
            given = self._take(out) if self._playing else 0
            self._add_decay(out[:given])
            if given:
                self._last = out[given - 1].copy()
            if given < count:
                self._break_off()
                self._add_decay(out[given:])
        return np.clip(out, -1, 1)

    def _take(self, out: Frames) -> int:
        given = min(len(out), self.level)
        out[:given], self._waiting = self._waiting[:given], self._waiting[given:]
        rising = min(given, len(self._rise))
        out[:rising] *= self._rise[:rising]
        self._rise = self._rise[rising:]
        return given

    def _add_decay(self, out: Frames) -> None:
        count = min(len(out), len(self._decay))
        out[:count] += self._decay[:count]
        if count:
            self._last = out[count - 1].copy()
        self._decay = self._decay[count:]

    def _break_off(self) -> None:
        if self._playing:
            self._playing = False
            self._rise = _RAMP
            self._decay = _RAMP[::-1] * self._last
