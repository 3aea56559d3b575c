"""The default network's terms in single columns: a line along each, and ramps that let that line bend."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..core.arguments import Array, Indices
from ..core.scaling import standardizer

RAMPS = 8  # for each column, and fewer if that would make more than MOST_RAMPS
MOST_RAMPS = 200
LEAST_REACH = 10  # as a multiple of the farthest training value's distance from the median
MOST_BEND = 0.15  # as a share of the line's own spread
TREND_SIZE = 3  # times the rise that least squares finds, so that the ridge hardly shrinks it


@dataclass(frozen=True, eq=False)
class Terms:
    """Term k rises evenly by `size[k]`, as `column[k]` goes from `start[k]` to `end[k]`.

    Before and after that it is level, unless it is a trend.
    """

    column: Indices
    start: Array
    end: Array
    size: Array
    is_line: np.ndarray  # it spans its whole column, where a ramp spans the gap between two quantiles
    is_trend: np.ndarray
    median: Array  # of each column
    reach: Array  # a value farther than this from the median is taken for a code, such as 9999

    def is_code(self, X: Array) -> np.ndarray:
        """Return which entries of X are too far from the training rows to be measurements."""
        return (self.median - self.reach > X) | (self.median + self.reach < X)

    def __call__(self, X: Array) -> Array:
        """Return the terms' values, a column for each."""
        bound = np.where(self.is_trend, np.inf, 0)
        F = (X[:, self.column] - self.start) / (self.end - self.start)
        return F.clip(-bound, 1 + bound, out=F) * self.size


def column_terms(X: Array) -> Terms:
    """Return a line for each column that varies, and ramps between the quantiles of those with more values.

    Their sizes keep the typical sum of all the lines, and that of all the ramps, near 1.
    """
    d = X.shape[1]
    n_bending = ((X.min(axis=0) < X) & (X.max(axis=0) > X)).any(axis=0).sum()
    quantiles = np.linspace(0, 1, 1 + np.clip(MOST_RAMPS // max(n_bending, 1), 1, RAMPS))
    median = np.median(X, axis=0)
    reach = np.full(d, np.inf)
    found: list[tuple] = []
    for j in np.flatnonzero(standardizer(X).spread):
        distances = np.abs(X[X[:, j] != median[j], j] - median[j])
        skew = distances.max() / np.median(distances)  # a long tail may well go on
        reach[j] = distances.max() * max(LEAST_REACH, skew**2)
        knots = np.unique(np.quantile(X[:, j], quantiles, method="nearest"))
        found.append((j, knots[0], knots[-1], 1 / np.sqrt(d), True))
        if len(knots) > 2:
            found += [
                (j, start, end, 1 / np.sqrt(d * (len(knots) - 1)), False) for start, end in pairwise(knots)
            ]
    column, start, end, size, is_line = np.reshape(found, (-1, 5)).T
    no_trends = np.zeros(len(found), dtype=bool)
    return Terms(column.astype(np.intp), start, end, size, is_line > 0, no_trends, median, reach)


NO_TERMS = column_terms(np.zeros((1, 1)))


def with_trends(terms: Terms, T: Array, F: Array) -> Terms:
    """Make a line a trend if linear regression finds its slope clear, and leaves no bend along its column.

    T and F are the centered targets and terms. The units have no say, as they can mimic any trend in the data.
    """
    lines = np.flatnonzero(terms.is_line)
    A = F[:, lines] / terms.size[lines]
    inverse = np.linalg.pinv(A)
    rises = np.linalg.norm(inverse @ T, axis=1)
    residuals = T - A @ (inverse @ T)
    leverages = 1 / len(A) + np.einsum("nk,kn->n", A, inverse)
    squares = (residuals**2).sum(axis=1) / np.maximum(1 - leverages, 1e-9) ** 2  # as if left out
    errors = np.sqrt(inverse**2 @ squares)

    is_trend = np.zeros(len(terms.size), dtype=bool)
    size = terms.size.copy()
    chance = np.sqrt(2 * np.log(1 + len(lines)))  # about the largest of so many slopes, in standard errors
    for k in np.flatnonzero(rises > chance * errors):
        thirds = np.quantile(A[:, k], [0, 1 / 3, 2 / 3, 1])
        ramps = A[:, [k]].clip(thirds[:-1], thirds[1:])
        ramps -= ramps.mean(axis=0)
        bend = np.linalg.norm(ramps @ np.linalg.lstsq(ramps, residuals)[0])
        if bend < (MOST_BEND * rises[k] + 2 * errors[k]) * np.linalg.norm(A[:, k]):
            is_trend[lines[k]] = True
            size[lines[k]] = TREND_SIZE * rises[k]
    return replace(terms, size=size, is_trend=is_trend)
