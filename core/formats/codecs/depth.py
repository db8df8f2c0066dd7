"""Depth layers: how far the scenery is at each pixel of a set picture."""

import struct

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import kernel, unsigned, wide
from core.formats.codecs.limits import check_stored_size
from core.formats.errors import NOWHERE, FileError, LimitError, Origin

UNCOVERED = -1  # the level of columns past a short row, which hide every sprite


def decode_depth(layer: bytes, width: int, height: int, origin: Origin = NOWHERE) -> NDArray[np.int16]:
    """The levels of `layer`, which is whatever follows a frame's colour data."""
    check_stored_size(width, height, 1, origin)
    levels = np.empty((height, width), np.int16)
    rows = _expand_depth(np.frombuffer(layer, np.uint8), levels)
    if rows < height:
        raise FileError(origin, f"row {rows} of the depth layer lies beyond the end of the data")
    return levels


def encode_depth(levels: NDArray[np.integer]) -> bytes:
    """Levels are 0-255; a row may end in UNCOVERED columns. Equal rows are stored once."""
    if levels.ndim != 2 or levels.dtype.kind not in "iu" or not levels.size:
        raise LimitError("a depth layer must be rows of whole-numbered levels")
    places: dict[bytes, int] = {}
    table, records = [], bytearray()
    for y, row in enumerate(levels):
        key = row.tobytes()
        if key not in places:
            places[key] = 2 * len(levels) + len(records)
            if places[key] > 0xFFFF:
                raise LimitError(f"the depth layer passes 65,536 bytes at row {y}; smooth it")
            records += _record(row, y)
        table.append(places[key])
    return struct.pack(f"<{len(table)}H", *table) + records


def _record(row: NDArray[np.integer], y: int) -> bytes:
    starts = [0, *(np.flatnonzero(row[1:] != row[:-1]) + 1).tolist()]
    runs = bytearray()
    for start, end, level in zip(starts, [*starts[1:], len(row)], row[starts].tolist(), strict=True):
        if level == UNCOVERED and end == len(row):
            break
        if not 0 <= level <= 255:
            raise LimitError(f"depth levels must be from 0 to 255, but row {y} has {level}")
        for x in range(start, end, 255):
            runs.extend((min(end - x, 255), level))
    if len(runs) > 2 * 255:
        raise LimitError(f"row {y} of the depth layer has {len(runs) // 2} runs, and 255 fit; smooth it")
    return bytes([len(runs) // 2]) + runs


@kernel("int64(const uint8[::1], int16[:, ::1])")
def _expand_depth(layer: NDArray[np.uint8], levels: NDArray[np.int16]) -> int:
    """The number of rows that could be read."""
    height, width = levels.shape
    for y in range(height):
        if 2 * y + 2 > len(layer):
            return y
        at = wide(layer[2 * y]) | wide(layer[2 * y + 1]) << 8
        if at >= len(layer):
            return y
        row, x = levels[y], 0
        for run in range(at + 1, at + 1 + 2 * wide(layer[at]), 2):
            if x == width:
                break
            if run + 2 > len(layer):
                return y
            end, level = min(x + wide(layer[run]), width), wide(layer[run + 1])
            for column in range(x, end):
                row[unsigned(column)] = level
            x = end
        for column in range(x, width):
            row[unsigned(column)] = UNCOVERED
    return wide(height)
