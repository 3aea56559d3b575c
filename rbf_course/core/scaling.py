"""Changes of coordinates that are learned from the training rows and can be undone (lessons 07 and 15)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import EPS, Array, as_matrix, beyond_rounding
from .blocks import row_blocks

FLAT = 1e-10  # a correlation matrix with an eigenvalue below this has lost a dimension
KNEE = 2.5  # where squeezing begins, in spreads from the mean
QUANTILE_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Scaler:
    """x ↦ (x − mean) / spread, then times `rotation` if there is one. A column with spread 0 maps to 0."""

    mean: Array
    spread: Array
    rotation: Array | None = None

    def apply(self, X: ArrayLike) -> Array:
        """Return the rows of X in the new coordinates."""
        return self.scale(as_matrix("X", X, columns=len(self.mean)))

    def scale(self, X: Array) -> Array:
        """`apply`, for checked rows."""
        scaled = np.subtract(X, self.mean, order="F")  # stored by columns, NumPy's loops are long and quick
        scaled /= np.where(self.spread > 0, self.spread, np.inf)
        return scaled if self.rotation is None else scaled @ self.rotation

    def undo(self, X: ArrayLike) -> Array:
        """Return scaled points, such as centers, in the original units."""
        X = as_matrix("X", X, columns=len(self.mean))
        unrotated = X if self.rotation is None else X @ np.linalg.pinv(self.rotation)
        return unrotated * self.spread + self.mean


def standardizer(X: ArrayLike) -> Scaler:
    """Return the scaler that gives each column of X mean 0 and standard deviation 1. Costs O(Nd).

    A column that varies only by rounding error counts as constant.

    >>> standardizer([[1, 0.1], [3, 0.1]]).apply([[4, 0.1]])
    array([[2., 0.]])
    """
    means, spreads = zip(*map(_mean_and_spread, as_matrix("X", X).T), strict=True)
    return Scaler(np.array(means), np.array(spreads))


def _mean_and_spread(column: Array) -> tuple[float, float]:
    column = np.ascontiguousarray(column)  # then its sums are quick and accurate
    extent = np.ptp(column)
    if not beyond_rounding(extent, column[0]):
        return column[0], 0.0
    mean = column.mean()
    offsets = (column - mean) / extent  # in units of the range, their squares cannot overflow
    return mean, extent * np.sqrt(np.mean(offsets**2))


def whitener(X: ArrayLike) -> Scaler:
    """Return the scaler after which Euclidean distance is the Mahalanobis distance of X. Costs O(Nd²).

    Directions in which X does not vary, as when one column repeats another, map to 0.
    """
    X = as_matrix("X", X)
    standard = standardizer(X)
    blocks = (standard.scale(X[rows]) for rows in row_blocks(*X.shape))
    correlations = sum(U.T @ U for U in blocks) / len(X)
    variances, axes = np.linalg.eigh(correlations)
    return Scaler(
        standard.mean, standard.spread, axes / np.sqrt(np.where(variances > FLAT, variances, np.inf))
    )


def squeeze(U: ArrayLike) -> Array:
    """Leave values within ±2.5 alone, and bend the rest smoothly so that none passes ±5.

    >>> squeeze([1, -5, 1e9]).round(2)
    array([ 1.  , -3.75,  5.  ])
    """
    U = np.asarray(U, dtype=float)
    size = np.maximum(np.abs(U), KNEE)
    return np.clip(U, -KNEE, KNEE) * (2 - KNEE / size)


def _unsqueeze(V: Array) -> Array:
    size = np.clip(np.abs(V), KNEE, 2 * KNEE * (1 - EPS))
    return np.clip(V, -KNEE, KNEE) / (2 - size / KNEE)


@dataclass(frozen=True, eq=False)
class RobustScaler:
    """x ↦ squeeze((x − mean) / spread) · stretch, then times `rotation` if there is one."""

    mean: Array
    spread: Array  # 0 for a constant column, which maps to 0
    stretch: Array
    rotation: Array | None = None  # any invertible d×d matrix

    def apply(self, X: ArrayLike) -> Array:
        """Return the rows of X in the new coordinates."""
        return self.scale(as_matrix("X", X, columns=len(self.mean)))

    def scale(self, X: Array) -> Array:
        """`apply`, for checked rows."""
        with np.errstate(over="ignore"):
            standard = (X - self.mean) / np.where(self.spread > 0, self.spread, np.inf)
        stretched = squeeze(standard) * self.stretch
        return stretched if self.rotation is None else stretched @ self.rotation

    def undo(self, X: ArrayLike) -> Array:
        """Return scaled points, such as centers, in the original units."""
        X = as_matrix("X", X, columns=len(self.mean))
        stretched = X if self.rotation is None else np.linalg.solve(self.rotation.T, X.T).T
        return _unsqueeze(stretched / self.stretch) * self.spread + self.mean


def robust_scaler(X: ArrayLike, rng: np.random.Generator | int = 0) -> RobustScaler:
    """Standardize each column by its ordinary values, and squeeze the others. Every stretch is 1.

    Ordinary values lie between the 2% and 98% quantiles, and within three interquartile ranges of the middle
    half. A column with two values, or with one ordinary value, has its extremes put at ±1: standardizing
    would send a rare category far away. `rng` draws the rows that stand for a long table.
    """
    X = as_matrix("X", X)
    some = X if len(X) <= QUANTILE_ROWS else np.random.default_rng(rng).choice(X, QUANTILE_ROWS)
    low, first, third, high = np.quantile(some, [0.02, 0.25, 0.75, 0.98], axis=0)
    reach = np.where(beyond_rounding(third - first, third), 3 * (third - first), np.inf)
    ordinary = standardizer(np.clip(some, np.maximum(low, first - reach), np.minimum(high, third + reach)))

    least = X.min(axis=0)
    most = X.max(axis=0)
    middle = least / 2 + most / 2
    half_range = np.where(beyond_rounding(most - least, middle), most / 2 - least / 2, 0.0)
    by_extremes = ((some == least) | (some == most)).all(axis=0) | (ordinary.spread == 0)
    mean = np.where(by_extremes, middle, ordinary.mean)
    spread = np.where(by_extremes, half_range, ordinary.spread)
    return RobustScaler(mean, spread, np.ones(X.shape[1]))
