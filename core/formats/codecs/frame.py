"""Frames: the opaque pictures of sets, stages and movies, each decoded over the one before."""

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs import frame_decoder
from core.formats.codecs.frame_encoder import encode_rows
from core.formats.codecs.limits import check_stored_size, checked_indexes
from core.formats.errors import NOWHERE, FileError, LimitError, Origin
from core.formats.layout import I16, Record

_FAULTS = {
    frame_decoder.ENDS_EARLY: "the picture's data ends early",
    frame_decoder.BAD_ROW: "a row of the picture has an unknown mode",
    frame_decoder.RUN_TOO_LONG: "a run of the picture passes the end of its row",
}


class FrameHeader(Record):
    SIZE = frame_decoder.HEADER_SIZE
    height = I16(0, "Height in pixels", limits=(1, 0x7FFF))
    width = I16(2, "Width in pixels", limits=(1, 0x7FFF))


def frame_size(data: bytes, origin: Origin = NOWHERE) -> tuple[int, int]:
    """Width and height, which are safe to allocate."""
    header = FrameHeader(data, origin=origin)
    width, height = header.width, header.height
    check_stored_size(width, height, 1, origin)
    return width, height


def pitch_of(width: int) -> int:
    """The length of a row in the original's buffers."""
    return (width + 3) // 4 * 4


def depth_layer(data: bytes) -> bytes:
    """Whatever follows the colours."""
    width, height = frame_size(data)
    return data[decode_frame(data, np.zeros((height, pitch_of(width)), np.uint8)) :]


def decode_frame(data: bytes, buffer: NDArray[np.uint8], origin: Origin = NOWHERE) -> int:
    """Decode into the top left of `buffer`, of shape (rows, pitch), which holds the picture before.

    Returns the offset at which the colour data ends. After a FileError the buffer may be partly written.
    """
    if buffer.dtype != np.uint8 or not buffer.flags.c_contiguous or not buffer.flags.writeable:
        raise ValueError("a frame buffer must be a writable, contiguous array of bytes")
    width, height = frame_size(data, origin)
    rows, pitch = buffer.shape
    if width > pitch or height > rows:
        raise FileError(origin, f"a picture of {width} x {height} pixels does not fit in {pitch} x {rows}")
    end = frame_decoder.decode_rows(data, buffer, width, height)
    if end < 0:
        raise FileError(origin, _FAULTS[end])
    return end


def encode_frame(
    pixels: NDArray[np.uint8], previous: NDArray[np.uint8] | None = None, *, any_pitch: bool = False
) -> bytes:
    """A frame that turns `previous` into `pixels`; without `previous`, a self-contained one.

    Pass `any_pitch` for a picture narrower than the buffer it will be decoded into. It is implied by a
    width that is not a multiple of 4, since decoders disagree about the pitch of those.
    """
    pixels = checked_indexes(pixels)
    height, width = pixels.shape
    header = FrameHeader.new(height=height, width=width)
    if previous is not None:
        previous = checked_indexes(previous)
        if previous.shape != pixels.shape:
            raise LimitError("a picture can only build on a previous one of the same size")
    return header.own_bytes() + encode_rows(pixels, previous, any_pitch or width % 4 != 0)


def is_self_contained(data: bytes, origin: Origin = NOWHERE, *, pitch: int | None = None) -> bool:
    """Whether the frame gives the same picture whatever the buffer held.

    `pitch` is the buffer's, where that is not the frame's width rounded up to a multiple of 4.
    """
    width, height = frame_size(data, origin)
    # Each pixel is at most one old pixel plus a constant, so two fillings tell. Rows reach four down.
    shape = (height + 4, pitch or pitch_of(width))
    first, second = np.zeros(shape, np.uint8), np.ones(shape, np.uint8)
    decode_frame(data, first, origin)
    decode_frame(data, second, origin)
    return np.array_equal(first[:height, :width], second[:height, :width])
