"""Changing a frame on which later ones are drawn."""

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.depth import encode_depth
from core.formats.codecs.frame import depth_layer, encode_frame, frame_size, is_self_contained
from core.formats.container import Containers
from core.formats.contents import list_contents
from core.formats.errors import FileError, LimitError
from core.formats.pictures import PictureDecoder
from core.formats.survey import Content, Role
from core.game.draft import FileDraft


def replace_frame(
    file: FileDraft, number: int, pixels: NDArray[np.uint8], depth: NDArray[np.int16] | None = None
) -> list[int]:
    """Every other frame keeps its pixels. Without `depth`, the frame keeps its own depth layer.

    Gives the containers that were written, all of which now stand alone. Whatever a table says of them,
    such as a flat's key bit or the part of a movie frame that changes, is the caller's to bring up to date.
    """
    uses = [use for use in list_contents(file).uses if use.role is Role.FRAME]
    own = next((use for use in uses if use.number == number), None)
    if own is None or own.canvas is None:
        raise FileError(file.origin(number), "it is not a frame")
    width, height = own.canvas.size or pixels.shape[::-1]
    if pixels.shape != (height, width):
        raise LimitError(
            f"the picture is {pixels.shape[1]} x {pixels.shape[0]}; it must be {width} x {height}"
        )
    decoder = PictureDecoder(file)
    followers = [use for use in uses if tuple(use.chain[-2:]) == (number, use.number)]
    frames = {use.number: standing_alone(file, use, decoder) for use in followers}
    frames[number] = encode_frame(pixels) + (
        _depth_layer(file, own) if depth is None else encode_depth(depth)
    )
    for each, frame in frames.items():
        file.put(each, frame)
    return sorted(frames)


def standing_alone(file: Containers, frame: Content, decoder: PictureDecoder | None = None) -> bytes:
    """A frame with the same pixels and depth that builds on no other: its own bytes, if it is one already."""
    data, origin = file.read(frame.number), file.origin(frame.number)
    size = frame_size(data, origin)
    fills = frame.canvas is None or frame.canvas.size in (None, size)
    if fills and frame.number in frame.chain[-1:] and is_self_contained(data, origin):
        return data
    return encode_frame((decoder or PictureDecoder(file)).decode(frame).pixels) + _depth_layer(file, frame)


def _depth_layer(file: Containers, frame: Content) -> bytes:
    if frame.canvas is None or not frame.canvas.has_depth:
        return b""
    try:
        return depth_layer(file.read(frame.number))
    except FileError:
        return b""  # Replacing a damaged frame is how it is mended.
