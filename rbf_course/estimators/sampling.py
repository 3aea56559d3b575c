"""The sample of rows on which a fit makes its choices, and the copies among those rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from ..core.arguments import Array, Indices
from ..core.centers import cluster_means
from ..core.model_selection import leave_one_out_residuals
from ..core.weights import CenteredSVD
from .parameters import Options

SAMPLE_ROWS = 4000
JUDGED_ROWS = 1000  # that are held whole while the weights are fitted
ROWS_OF_A_RARE_CLASS = 20  # the sample is topped up to this many
FEWEST_OF_A_MAJORITY = 100
RESOLUTION = 1e-4  # in standard deviations; the evidence would explain closer copies by narrowing the units
MOST_RESIDUALS = 4_000_000  # at once; a thousand classes have that many at each ridge strength


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of a table, in random order."""

    all_X: Array
    all_T: Array  # standardized targets, or one-hot ones
    classifies: bool
    rows: Indices
    counts: Array  # how much each row counts; less than 1 for a class that was topped up

    @property
    def X(self) -> Array:
        return self.all_X[self.rows]

    @property
    def T(self) -> Array:
        return self.all_T[self.rows].astype(float)

    @property
    def is_whole(self) -> bool:
        """Whether these are all the rows of the table."""
        return len(self.rows) >= len(self.all_X)

    def part(self, size: int, majority: float = np.inf) -> Self:
        """Return up to `size` rows. Classes take turns, so that a rare one is not drowned.

        The largest class stops at `majority` times the rows of the next.
        """
        if not self.classifies:
            return replace(self, rows=self.rows[:size], counts=self.counts[:size])
        T = self.T
        labels = T.argmax(axis=1)
        turns = T.cumsum(axis=0)[np.arange(len(labels)), labels]  # 1 for the first of its class, ...
        last_turn = max(majority * np.sort(T.sum(axis=0))[-2], FEWEST_OF_A_MAJORITY)
        kept = np.sort(np.argsort(turns, kind="stable")[:size])
        kept = kept[turns[kept] <= last_turn]
        shares = np.bincount(labels, self.counts) / np.bincount(labels[kept])
        return replace(self, rows=self.rows[kept], counts=shares[labels[kept]])


def held_out_residuals(Z: Array, T: Array, alphas: Array, svd: CenteredSVD) -> Iterator[Array]:
    """Yield the leave-one-out residuals at each ridge strength."""
    for some in np.array_split(alphas, min(len(alphas), 1 + len(alphas) * T.size // MOST_RESIDUALS)):
        yield from leave_one_out_residuals(Z, T, some, svd)


def generator(random_state: Any) -> np.random.Generator:
    """Return the generator for one fit. As in scikit-learn, None follows `np.random.seed`."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return np.random.default_rng(check_random_state(random_state).randint(2**31, dtype=np.int64))
    return np.random.default_rng(random_state)


def sample_rows(n_rows: int, options: Options, rng: np.random.Generator) -> Indices:
    """Return the numbers of enough rows to place the centers, or of all rows, in random order."""
    asked = options.n_centers if isinstance(options.centers, str) else len(options.centers)
    size = SAMPLE_ROWS if isinstance(asked, str) else max(SAMPLE_ROWS, 2 * asked)
    return rng.choice(n_rows, min(size, n_rows), replace=False)


def sample_every_class(labels: Indices, options: Options, rng: np.random.Generator) -> tuple[Indices, Array]:
    """Return the row numbers of a sample that misses no class, and how much each should count."""
    rows = sample_rows(len(labels), options, rng)
    sizes = np.bincount(labels)
    drawn = np.bincount(labels[rows], minlength=len(sizes))
    for rare in np.flatnonzero(drawn < np.minimum(sizes, ROWS_OF_A_RARE_CLASS)):
        members = rng.permutation(np.flatnonzero(labels == rare))[:ROWS_OF_A_RARE_CLASS]
        rows = rng.permutation(np.union1d(rows, members))
    shares = sizes / np.bincount(labels[rows])
    return rows, shares[labels[rows]] * len(rows) / len(labels)


def row_numbers(X: Array) -> Indices:
    """Number the distinct rows of X from 0, in order of appearance. Rows that differ by a rounding are one."""
    spread = X.std(axis=0)
    rounded = np.round(X / np.where(spread > 0, RESOLUTION * spread, 1))
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(_key(row), len(numbers)) for row in rounded])


def merged(A: Array, numbers: Indices) -> Array:
    """Return one row for each of the `row_numbers`: the mean of its copies."""
    return cluster_means(A, numbers, np.empty((numbers.max() + 1, A.shape[1])))


def distinct_rows(X: Array, wanted: int) -> Array:
    """Return the first `wanted` different rows of X, or as many as there are."""
    seen: dict[bytes, int] = {}
    for n, row in enumerate(X):
        seen.setdefault(_key(row), n)
        if len(seen) == wanted:
            break
    return X[list(seen.values())]


def _key(row: Array) -> bytes:
    return (row + 0.0).tobytes()  # adding 0 turns −0 into 0
