"""Cuts the rows of a picture into runs, by a shortest-path search.

The search keeps one open run a mode, which is nearly optimal and takes time in proportion to the width. It
works on a band of rows side by side, a column at a time and in 32-bit numbers, so that the compiler can give
each row a lane of a vector. `cells` has a band of numbers for each column: `describe_row` and
`survey_row` fill in what is known of each pixel, and `search_band` turns that into the last run of the
cheapest way past the pixel.
"""

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.frame_decoder import (
    BACK_COPY,
    FILL,
    KEEP,
    LEFT_DELTA,
    LITERAL,
    LONG_RUN,
    LONGEST_RUN,
    REFERENCE_COPY,
    REFERENCE_DELTA,
    REPEAT,
    Bytes,
)
from core.formats.codecs.kernel import helper, low_zeros, unsigned, wide, word_at

Words = NDArray[np.int32]

BAND = 32
HASH_BITS = 14
_FARTHEST = 0xFFFF  # that a back copy reaches

# What is known of a pixel, from the low end: the distance of the best match that starts there, and its length
# up to 8; the bits of a delta from the left, and from the reference row (0 if there is no such pixel);
# whether the old picture has it.
_LENGTH_SHIFT, _LEFT_SHIFT, _REFERENCE_SHIFT, _KEPT_SHIFT = 16, 20, 25, 30

# A way to reach a column, from the low end: the length of its last run; that run's mode; the bits it has cost
# beyond the cheapest way to the column before.
_MODE_SHIFT, _BIT_SHIFT = 9, 12
_BIT = 1 << _BIT_SHIFT
_COUNT_MASK, _BYTE, _NEVER = (1 << _MODE_SHIFT) - 1, 8 * _BIT, 1 << 28

# `state` has a band of ways for each mode, then a band each of these.
_DISTANCE, _MATCH_END, _LAST_COST, STATE_SIZE = range(8 * BAND, 12 * BAND, BAND)

DELTA_BITS = np.full(256, 16, np.uint8)
DELTA_BITS[0] = 1
DELTA_BITS[1:8] = DELTA_BITS[:-8:-1] = range(3, 10)


@helper
def _match(new: Bytes, position: int, distance: int, reach: int) -> int:
    """Its length and its distance, as one number that is greater for a longer match."""
    length = low_zeros(word_at(new, position) ^ word_at(new, position - distance)) >> 3
    return length << _LENGTH_SHIFT & -wide(distance <= reach) | distance & _FARTHEST


@helper
def _delta_bits(pixel: int, predicted: int) -> int:
    """As `DELTA_BITS`, in a form that can be done for many pixels at once."""
    size = min(np.uint8(pixel - predicted & 255), np.uint8(predicted - pixel & 255))
    return wide(np.uint8(16 if size > 7 else size + 2 if size else 1))


@helper
def describe_row(new: Bytes, row: int, old: Bytes, reference: Bytes, facts: Words) -> None:
    """What is known of each pixel by itself.

    `old` and `reference` are rows, or empty. Each loop is simple enough for the compiler to vectorise.
    """
    known = 31 * (len(reference) > 0) << _REFERENCE_SHIFT | (len(old) > 0) << _KEPT_SHIFT
    old, reference, pixels = old if len(old) else new, reference if len(reference) else new, new[row:]
    for x in range(len(facts)):
        bits, kept = _delta_bits(wide(pixels[x]), wide(reference[x])), wide(old[x] == pixels[x])
        facts[x] = (bits << _REFERENCE_SHIFT | kept << _KEPT_SHIFT) & known
    facts[0] |= _delta_bits(wide(pixels[0]), wide(new[row - 1])) << _LEFT_SHIFT
    for x in range(len(facts) - 1):
        facts[x + 1] |= _delta_bits(wide(pixels[x + 1]), wide(pixels[x])) << _LEFT_SHIFT


@helper
def survey_row(
    new: Bytes, row: int, first: int, facts: Words, history: Words, cells: Words, lane: int
) -> None:
    """Adds the matches to `facts`. No run may read `new` before `first`.

    `history` holds the latest position of each hash of four pixels.
    """
    distance = 0
    for x in range(len(facts)):
        position = row + x
        four = word_at(new, position) & 0xFFFF_FFFF
        key = unsigned((four * 0x6D2B_79F5 & 0xFFFF_FFFF) >> 32 - HASH_BITS)
        reach = min(position - first, _FARTHEST)
        found = _match(new, position, position - wide(history[key]), reach)
        held = _match(new, position, distance, reach if distance else -1)
        # The longer, or else the one held. A branch here would be guessed wrongly too often.
        match = held ^ (held ^ found) & ((held | _FARTHEST) - found) >> 63
        cells[unsigned(x * BAND + lane)] = wide(facts[x]) | match
        history[key], distance = position, match & _FARTHEST
    if row == first:
        cells[lane] &= ~(31 << _LEFT_SHIFT)


@helper
def _unless(allowed: np.bool_ | bool) -> np.int32:
    return np.int32(0) if allowed else np.int32(_NEVER)


@helper
def _advance(state: Words, lane: int, mode: int, extend: np.int32, fresh: np.int32) -> np.int32:
    """A mode's open run one pixel on: dearer by `extend`, or begun again as the way `fresh`."""
    longer = np.int32(state[unsigned(mode * BAND + lane)] - state[unsigned(_LAST_COST + lane)] + 1)
    count = np.int32(longer & _COUNT_MASK)
    toll = np.int32(_NEVER) if count > LONGEST_RUN else np.int32(_BYTE if count == LONG_RUN else 0)
    way = min(np.int32(np.int32(longer + extend) + toll), np.int32(fresh + (mode << _MODE_SHIFT)))
    state[unsigned(mode * BAND + lane)] = way
    return way


@helper
def _advance_back_copy(state: Words, lane: int, x: int, facts: np.int32) -> np.int32:
    """Back copies never overlap their source, because some extraction tools decode those wrongly."""
    offered, length = np.int32(facts & _FARTHEST), np.int32(facts >> _LENGTH_SHIFT & 15)
    distance, end = state[unsigned(_DISTANCE + lane)], state[unsigned(_MATCH_END + lane)]
    count = np.int32(state[unsigned(BACK_COPY * BAND + lane)] & _COUNT_MASK)
    extend = _unless((np.int32(x) < end) & (count < distance))
    fresh = np.int32(3 * _BYTE + 1 + _unless((length > 2) & (offered > 0)))
    way = _advance(state, lane, BACK_COPY, extend, fresh)
    distance = offered if np.int32(way & _COUNT_MASK) == 1 else distance
    state[unsigned(_DISTANCE + lane)] = distance
    state[unsigned(_MATCH_END + lane)] = np.int32(x + length) if distance == offered else end
    return way


@helper
def _whole_bytes(way: np.int32) -> np.int32:
    return np.int32(way + 7 * _BIT & ~(7 * _BIT))


@helper
def _search_cell(state: Words, lane: int, x: int, facts: np.int32) -> np.int32:
    byte, fresh = np.int32(_BYTE), np.int32(_BYTE + 1)
    bits = np.int32(np.int32(facts >> _LEFT_SHIFT - _BIT_SHIFT) & 31 * _BIT)
    # Deltas from the left begin with two pixels, since one alone is no cheaper than a literal.
    two = np.int32(np.int32(2 * _BYTE + 2 if x else _NEVER) + bits - state[unsigned(_LAST_COST + lane)])
    best = _whole_bytes(_advance(state, lane, LEFT_DELTA, bits, two))
    barred = _unless(bits == _BIT)
    best = min(best, _advance(state, lane, REPEAT, barred, np.int32(fresh + barred)))
    best = min(best, _advance(state, lane, FILL, barred, np.int32(fresh + byte)))
    best = min(best, _advance(state, lane, LITERAL, byte, np.int32(fresh + byte)))

    bits = np.int32(np.int32(facts >> _REFERENCE_SHIFT - _BIT_SHIFT) & 31 * _BIT)
    bits = np.int32(bits | _unless(bits != 0))
    best = min(best, _whole_bytes(_advance(state, lane, REFERENCE_DELTA, bits, np.int32(fresh + bits))))
    barred = _unless(bits == _BIT)
    best = min(best, _advance(state, lane, REFERENCE_COPY, barred, np.int32(fresh + barred)))
    barred = _unless(facts >= 1 << _KEPT_SHIFT)
    best = min(best, _advance(state, lane, KEEP, barred, np.int32(fresh + barred)))
    best = min(best, _advance_back_copy(state, lane, x, facts))

    state[unsigned(_LAST_COST + lane)] = best & -_BIT
    return np.int32(state[unsigned(_DISTANCE + lane)] * _BIT | best & _BIT - 1)


@helper
def search_band(state: Words, cells: Words) -> None:
    for index in range(STATE_SIZE):
        state[index] = _NEVER if index < _DISTANCE else 0
    for x in range(len(cells) // BAND):
        for lane in range(BAND):
            cells[unsigned(x * BAND + lane)] = _search_cell(state, lane, x, cells[unsigned(x * BAND + lane)])


@helper
def run_before(cells: Words, lane: int, end: int) -> tuple[int, int, int]:
    """The mode, the length and the distance of the last run of the cheapest way to column `end`."""
    cell = wide(cells[unsigned((end - 1) * BAND + lane)])
    return cell >> _MODE_SHIFT & 7, cell & _COUNT_MASK, cell // _BIT
