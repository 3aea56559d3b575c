"""Two kinds of table on which least squares and leave-one-out go wrong: mistyped targets, and truth tables."""

import warnings
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from ..core.arguments import Array, Indices
from ..core.distances import squared_distances, squared_gaps
from ..core.scaling import robust_scaler
from .sampling import JUDGED_ROWS, SAMPLE_ROWS

MOST_MISTYPED = (3, 200)  # one row in fifty, within these bounds; more are a part of the data
FEWEST_OTHERS = 9
LEAST_GAP = 3
SHORT_TABLE = 60  # rows; this and the rule's other numbers were set on simulated tails and typing errors
FEW_VALUES = 4
TRUTH_TABLE_ROWS = (16, 128)  # the most if some combinations are missing, and if none is


def without_mistyped_targets(X: Array, Y: Array, given_y: Any) -> tuple[Array, Array]:
    """Leave out the rows whose targets lie beyond the tail of the others, unless their inputs say why."""
    rows = np.unique(np.concatenate([_unexplained(X, _beyond_the_tail(y)) for y in Y.reshape(len(Y), -1).T]))
    if not len(rows):
        return X, Y
    names = given_y.index[rows] if isinstance(given_y, pd.Series | pd.DataFrame) else rows
    values = [", ".join(f"{value:g}" for value in np.atleast_1d(Y[row])) for row in rows]
    listed = ", ".join(f"row {name} ({value})" for name, value in zip(names, values, strict=True))
    warnings.warn(
        f"y looks mistyped in {listed}: far beyond all its other values. The fit leaves out those rows."
        " If they are right, predict the logarithm of y, or give alpha a number, which keeps every row.",
        stacklevel=3,
    )
    return np.delete(X, rows, axis=0), np.delete(Y, rows, axis=0)


def _beyond_the_tail(y: Array) -> Indices:
    """Return the rows that a wide gap divides from all the others, by their distances from the median.

    The gap is a ratio, and must grow with the ratio of the farthest other row to a typical one. So a heavy tail
    excuses its own gaps. A short table shows little of its tail, and needs a wider gap still.
    """
    distances = np.abs(y - np.median(y))
    farthest = np.argsort(-distances)[: np.count_nonzero(distances)]
    distances = distances[farthest]
    most = min(int(np.clip(len(y) // 50, *MOST_MISTYPED)), len(distances) - FEWEST_OTHERS)
    for j in range(most, 0, -1):
        tail = distances[j] / distances[(j + len(distances)) // 2]
        if distances[j - 1] / distances[j] > max(LEAST_GAP, tail**1.5 * (0.3 + SHORT_TABLE / len(distances))):
            return farthest[:j]
    return farthest[:0]


def _unexplained(X: Array, suspects: Indices) -> Indices:
    """Clear a suspect that is far out in some column too, and all of them if they lie together, as on a peak."""
    if not len(suspects):
        return suspects
    ordinary = np.delete(X, suspects, axis=0)
    low = ordinary.min(axis=0)
    high = ordinary.max(axis=0)
    far_out = (np.maximum(low - X[suspects], X[suspects] - high) > (high - low) / 2).any(axis=1)
    scale = robust_scaler(ordinary).apply
    U = scale(X[suspects])
    to_ordinary = squared_distances(U, scale(ordinary[:: 1 + len(X) // SAMPLE_ROWS])).min(axis=1)
    together = np.mean(squared_gaps(U) <= 1.01 * to_ordinary) > 0.7
    return suspects[~(far_out | together)]


def copies_of_each_row(X: Array, y: Array) -> int:
    """Return how many times a fit should count each row: once, unless this is a truth table.

    That lists each case once, and a new row is one of those cases. No row of it need predict another, so
    leave-one-out would take it all for noise, unless a row that is left out has copies that stay.
    """
    if not 1 < len(X) <= TRUTH_TABLE_ROWS[1] or len(np.unique(X, axis=0)) < len(X):
        return 1
    levels = [len(np.unique(column)) for column in X.T]
    short_or_whole = len(X) <= TRUTH_TABLE_ROWS[0] or len(X) == prod(levels)
    return JUDGED_ROWS // len(X) if short_or_whole and max(*levels, len(np.unique(y))) <= FEW_VALUES else 1
