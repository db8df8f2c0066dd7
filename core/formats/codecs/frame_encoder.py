"""The kernel that writes frames. Each row takes the reference row that predicts it best."""

import numpy as np

from core.formats.codecs.frame_decoder import (
    BACK_COPY,
    FILL,
    FIRST_COPIED_ROW,
    FIRST_RUN_ROW,
    KEPT_ROW,
    LEFT_DELTA,
    LITERAL,
    LONG_RUN,
    RAW_ROW,
    REFERENCE_DELTA,
    REFERENCE_ROWS,
    Bytes,
)
from core.formats.codecs.frame_search import (
    BAND,
    DELTA_BITS,
    HASH_BITS,
    STATE_SIZE,
    Words,
    describe_row,
    run_before,
    search_band,
    survey_row,
)
from core.formats.codecs.kernel import helper, kernel, put_word, unsigned, wide

_SLACK = 8  # bytes after the picture and the output, which are read and written by the word
_ROW_ABOVE = 3

_DELTA_CODES = np.arange(256, dtype=np.uint8)
_DELTA_CODES[0], _DELTA_CODES[1:8], _DELTA_CODES[-7:] = 1, 3, 2


def encode_rows(pixels: Bytes, previous: Bytes | None, any_pitch: bool) -> bytes:
    """Everything after a frame's header."""
    height, width = pixels.shape
    out = np.empty(height * (2 * width + 1) + _SLACK, np.uint8)
    new = np.concatenate((pixels.ravel(), np.zeros(_SLACK, np.uint8)))
    old = np.empty(0, np.uint8) if previous is None else previous.ravel()
    scratch = (np.zeros(size, np.int32) for size in (1 << HASH_BITS, STATE_SIZE, width * BAND, BAND, width))
    return out[: _encode_rows(new, old, any_pitch, out, *scratch)].tobytes()


@helper
def _difference(a: Bytes, b: Bytes) -> int:
    """Roughly the bits that deltas from one row to the other take; 0 if they are equal."""
    score = np.int32(0)
    for x in range(len(a)):
        delta = wide(a[x]) - wide(b[x])
        size = min(np.uint8(delta & 255), np.uint8(-delta & 255), np.uint8(6))
        score = np.int32(score + np.uint8(size + (size != 0)))
    return wide(score)


@helper
def _reference_span(row: int, width: int, choice: int) -> slice:
    """Of the new picture for rows above, and of the old for rows below. Outside the picture it is empty."""
    start = row + REFERENCE_ROWS[choice] * width
    return slice(max(start, 0), max(start + width, 0))


@helper
def _row_mode(new: Bytes, old: Bytes, row: int, width: int) -> int:
    pixels = new[row : row + width]
    if len(old) and not _difference(pixels, old[row : row + width]):
        return KEPT_ROW
    best, best_score = _ROW_ABOVE, 8 * width
    for choice in range(8):
        reference = (new if choice <= _ROW_ABOVE else old)[_reference_span(row, width, choice)]
        score = _difference(pixels, reference) if len(reference) else best_score
        if score < best_score:
            best, best_score = choice, score
    # The original loses a byte on raw and copied rows of odd width.
    return best + (FIRST_COPIED_ROW if best_score == 0 and width % 2 == 0 else FIRST_RUN_ROW)


@helper
def _write_deltas(
    pixels: Bytes, start: int, end: int, source: Bytes, offset: int, out: Bytes, at: int
) -> int:
    window = have = 0
    for x in range(start, end):
        delta = unsigned(wide(pixels[unsigned(x)]) - wide(source[unsigned(x + offset)]) & 255)
        bits = wide(DELTA_BITS[delta])
        window = (window & 255) << bits | wide(_DELTA_CODES[delta])
        have += bits
        for index in range(3):
            out[unsigned(at + index)] = window << 24 - have >> 16 - 8 * index & 255
        at += have >> 3
        have &= 7
    return at + (have > 0)


@helper
def _write_runs(
    pixels: Bytes, reference: Bytes, cells: Words, lane: int, ends: Words, out: Bytes, at: int
) -> int:
    x = len(pixels)
    while x:
        start = x - run_before(cells, lane, x)[1]
        ends[unsigned(start)], x = x, start
    while x < len(pixels):
        mode, count, distance = run_before(cells, lane, wide(ends[unsigned(x)]))
        put_word(out, at, mode | (count << 3 if count < LONG_RUN else count - LONG_RUN << 8))
        at += 1 + (count >= LONG_RUN)
        put_word(out, at, distance if mode == BACK_COPY else wide(pixels[unsigned(x)]))
        if mode == REFERENCE_DELTA:
            at = _write_deltas(pixels, x, x + count, reference, 0, out, at)
        elif mode == LEFT_DELTA:
            at = _write_deltas(pixels, x + 1, x + count, pixels, -1, out, at + 1)
        elif mode == LITERAL:
            at = _write_pixels(pixels[x : x + count], out, at)
        else:
            at += (mode == FILL) + 2 * (mode == BACK_COPY)
        x += count
    return at


@helper
def _write_pixels(pixels: Bytes, out: Bytes, at: int) -> int:
    for x in range(len(pixels)):
        out[unsigned(at + x)] = pixels[x]
    return at + len(pixels)


@kernel(f"int64(const uint8[::1], const uint8[::1], boolean, uint8[::1]{', int32[::1]' * 5})", for_play=False)
def _encode_rows(
    new: Bytes,
    old: Bytes,
    any_pitch: bool,
    out: Bytes,
    history: Words,
    state: Words,
    cells: Words,
    modes: Words,
    spare: Words,
) -> int:
    """The number of bytes written. `old` is empty for a self-contained frame; `spare` is one row long."""
    at, area, width = 0, len(new) - _SLACK, len(spare)
    for top in range(0, area, BAND * width):
        rows = range(top, min(top + BAND * width, area), width)
        has_runs = False
        for lane, row in enumerate(rows):
            modes[lane] = mode = _row_mode(new, old, row, width)
            if mode < KEPT_ROW:
                choice = mode - FIRST_RUN_ROW
                reference = (new if choice <= _ROW_ABOVE else old)[_reference_span(row, width, choice)]
                describe_row(new, row, old[row : row + width], reference, spare)
                survey_row(new, row, row if any_pitch else 0, spare, history, cells, lane)
                has_runs = True
        if has_runs:
            search_band(state, cells)
        for lane, row in enumerate(rows):
            pixels, mode, start = new[row : row + width], wide(modes[lane]), at + 1
            out[at], at = 4 * mode, start
            if mode < KEPT_ROW:
                choice = mode - FIRST_RUN_ROW
                reference = (new if choice <= _ROW_ABOVE else old)[_reference_span(row, width, choice)]
                at = _write_runs(pixels, reference, cells, lane, spare, out, at)
            if at - start >= width and width % 2 == 0:
                out[start - 1], at = 4 * RAW_ROW, _write_pixels(pixels, out, start)
    return at
