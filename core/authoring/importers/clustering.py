"""Chooses a few colours to stand for many, and finds the nearest of them."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.formats.codecs.kernel import kernel

Points: TypeAlias = NDArray[np.float64]  # of shape (count, 3)

_MOST_POINTS = 40_000
_REFINEMENTS = 10


def cluster(points: Points, weights: NDArray[np.float64], count: int) -> Points:
    """Splits the worst group until there are `count`, then lets the centres settle (k-means)."""
    cell = 2.0
    while len(points) > _MOST_POINTS:
        groups = np.unique((points // cell).astype(np.int64) @ [1 << 24, 1 << 12, 1], return_inverse=True)[1]
        points, weights = _centres(points, weights, groups)
        cell *= 1.5
    groups = np.zeros(len(points), np.int64)
    spreads = [_spread(points, weights)]
    while len(spreads) < count and max(spread.sum() for spread in spreads) > 1e-6:
        worst = int(np.argmax([spread.sum() for spread in spreads]))
        members = np.flatnonzero(groups == worst)
        values = points[members, spreads[worst].argmax()]
        above = values > np.average(values, weights=weights[members])
        groups[members[above]] = len(spreads)
        spreads[worst] = _spread(points[members[~above]], weights[members[~above]])
        spreads.append(_spread(points[members[above]], weights[members[above]]))
    for _ in range(_REFINEMENTS):
        groups = match(points, _centres(points, weights, groups)[0], mix=False)[0]
    return _centres(points, weights, groups)[0]


def match(
    points: Points, choices: Points, *, mix: bool
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]:
    """For each point the nearest choice and, with `mix`, a second one and how much of it to mix in."""
    nearest, partner = np.zeros((2, len(points)), np.int64)
    share = np.zeros(len(points))
    _match(np.ascontiguousarray(points), np.ascontiguousarray(choices), mix, nearest, partner, share)
    return nearest, partner, share


def _centres(
    points: Points, weights: NDArray[np.float64], groups: NDArray[np.int64]
) -> tuple[Points, NDArray[np.float64]]:
    totals = np.bincount(groups, weights).astype(np.float64)
    sums = np.column_stack([np.bincount(groups, weights * channel) for channel in points.T])
    used = totals > 0
    return sums[used] / totals[used, None], totals[used]


def _spread(points: Points, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    deviations = points - np.average(points, axis=0, weights=weights)
    return np.asarray((weights[:, None] * deviations**2).sum(axis=0))


@kernel(
    "int64(const float64[:, ::1], const float64[:, ::1], boolean, int64[::1], int64[::1], float64[::1])",
    for_play=False,
)
def _match(
    points: Points,
    choices: Points,
    mix: bool,
    nearest: NDArray[np.int64],
    partner: NDArray[np.int64],
    share: NDArray[np.float64],
) -> int:
    for at in range(len(points)):
        r, g, b = points[at, 0], points[at, 1], points[at, 2]
        best, least = 0, 1e30
        for index in range(len(choices)):
            dr, dg, db = r - choices[index, 0], g - choices[index, 1], b - choices[index, 2]
            error = dr * dr + dg * dg + db * db
            if error < least:
                best, least = index, error
        nearest[at] = partner[at] = best
        if not mix:
            continue
        r0, g0, b0 = choices[best, 0], choices[best, 1], choices[best, 2]
        plain = least
        for index in range(len(choices)):
            dr, dg, db = choices[index, 0] - r0, choices[index, 1] - g0, choices[index, 2] - b0
            along = (r - r0) * dr + (g - g0) * dg + (b - b0) * db
            if along > 0:
                apart = dr * dr + dg * dg + db * db
                part = along / apart
                # A mixture of two far colours may have the right average, but it shows as speckle.
                error = plain - part * along + 0.15 * part * (1 - part) * apart + 0.002 * apart
                if error < least:
                    least, partner[at], share[at] = error, index, part
    return 0
