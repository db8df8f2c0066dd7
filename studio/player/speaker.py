"""Plays the engine's sound on the system's device, or on none."""

import contextlib
import ctypes
import sys
from collections.abc import Callable, Generator, Sequence

import miniaudio
import numpy as np

from core.engine.outputs import TICKS_PER_SECOND, Sound
from studio.player.sound_queue import DEVICE_RATE, Frames, SoundQueue

BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
_PERIOD_MS = 20
_PATIENCE = 5 * TICKS_PER_SECOND
"""Ticks after which a device that asks for nothing counts as lost. Wireless ones take seconds to wake."""
_IGNORE = ctypes.CFUNCTYPE(None)(lambda: None)


class Speaker:
    """The device opens with the first sound. If it cannot, or is lost, `report` is told once."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.volumes = (1.0, 1.0, 1.0)
        """Gains of the voice, effects and theme channels."""
        self.queue = SoundQueue()
        self.failed = False
        self._report = report
        self._device: miniaudio.PlaybackDevice | None = None
        self._gains = self.volumes
        self._unheard_ticks = 0

    def play(self, *sounds: Sound) -> None:
        """Several ticks together cost little more than one."""
        if self._device is None and not self.failed:
            self._open()
        if self._device is None:
            return
        self._unheard_ticks += len(sounds)
        if self._device.running and self._unheard_ticks < _PATIENCE:
            self.queue.push(self._mixed(sounds))
        else:
            self._give_up("The sound device was lost; play goes on in silence.")

    def rest(self) -> None:
        """An open device keeps a thread busy even in silence."""
        if not self.failed:
            self.close()

    def close(self) -> None:
        """The next sound tries the device afresh."""
        if self._device is not None:
            self._device.close()
        self._device, self.failed, self._unheard_ticks = None, False, 0
        self.queue.flush()

    def _mixed(self, sounds: Sequence[Sound]) -> Frames:
        ticks = [tick for channel in zip(*sounds, strict=True) for tick in channel]
        channels = np.concatenate(ticks, dtype=np.float32).reshape(len(self.volumes), -1, 2)
        gains = np.array([[[volume / 32768]] for volume in self.volumes], np.float32)
        if self._gains != self.volumes:
            # A change of volume glides, since a step would click.
            glide = np.linspace(self._gains, self.volumes, channels.shape[1], axis=1, dtype=np.float32)
            gains, self._gains = glide[:, :, np.newaxis] / np.float32(32768), self.volumes
        channels *= gains
        mix: Frames = channels[0] + channels[1] + channels[2]
        return mix

    def _open(self) -> None:
        silence_alsa()
        feed = self._feed()
        next(feed)
        try:
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32,
                sample_rate=DEVICE_RATE,
                buffersize_msec=_PERIOD_MS,
                backends=BACKENDS,
                app_name="dfstudio",
            )
            self._device.start(feed)
        except miniaudio.MiniaudioError:
            self._give_up("There is no sound device; play goes on in silence.")

    def _feed(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self._unheard_ticks = 0
            count = yield self.queue.pull(count).tobytes()

    def _give_up(self, text: str) -> None:
        self.close()
        self.failed = True
        self._report(text)


def silence_alsa() -> None:
    """Left alone, ALSA prints dozens of lines on standard error for each card that it cannot find."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_IGNORE)
