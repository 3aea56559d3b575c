"""The SVD of a hidden layer's outputs Z, for a table too long to hold Z whole.

A ridge fit needs only the means of Z and T, and the sums ZᵀZ and ZᵀT, which add up a block of rows at a time.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh

from ..core.arguments import Array
from ..core.blocks import row_blocks, triangular_factor
from ..core.weights import CenteredSVD, rank_cutoff, trimmed_svd
from .parameters import Options
from .sampling import JUDGED_ROWS, Sample


class Sums(NamedTuple):
    """All that the SVD needs to know about some rows of Z and T, in O(H²) numbers however many they are."""

    n_rows: int
    mean_z: Array
    mean_t: Array
    ZtZ: Array  # of the centered Z and T
    ZtT: Array


NO_ROWS = Sums(0, *np.zeros(4))


def add_rows(sums: Sums, Z: Array, T: Array) -> Sums:
    """Return the sums of the rows so far and of these. Costs O(NH²)."""
    N = len(Z)
    share = sums.n_rows / (N + sums.n_rows)

    def centered(A: Array, other_mean: Array) -> tuple[Array, Array]:
        mean = A.mean(axis=0)
        rows = np.empty_like(A, float, shape=(N + 1, *A.shape[1:]))
        np.subtract(A, mean, out=rows[:N])
        rows[N] = (other_mean - mean) * np.sqrt(N * share)  # the gap between the means adds to the scatter
        return rows, mean + share * (other_mean - mean)

    z, mean_z = centered(Z, sums.mean_z)
    t, mean_t = centered(T, sums.mean_t)
    ZtZ = z.T @ z
    ZtZ += sums.ZtZ
    return Sums(N + sums.n_rows, mean_z, mean_t, ZtZ, z.T @ t + sums.ZtT)


def sum_other_rows(layer: Callable[[Array], Array], H: int, judged: Sample, options: Options) -> Sums:
    """Return the sums of Z = layer(X) and T over the rest of the table. Costs O(NH²)."""
    X, T = judged.all_X, judged.all_T
    rest = np.delete(np.arange(len(X)), judged.rows)
    sums = NO_ROWS
    with options.bar("weights", initial=len(judged.rows), total=len(X)) as bar:
        for block in row_blocks(len(rest), max(H, X.shape[1]), at_least=min(4 * H, JUDGED_ROWS)):
            rows = rest[block]
            sums = add_rows(sums, layer(X.take(rows, axis=0)), T[rows])
            bar.update(len(rows))
    return sums


def svd_by_sums(sums: Sums) -> CenteredSVD:
    """Return the `centered_svd` of the rows that were summed, from ZᵀZ = V S² Vᵀ, which is overwritten.

    Forming ZᵀZ loses the small singular values, so this serves only an alpha of at least its `safe_alpha`.
    """
    N, mean_z, mean_t, ZtZ, ZtT = sums
    eigenvalues, V = eigh(ZtZ.T, overwrite_a=True)  # stored by columns, LAPACK can work in place
    first = np.count_nonzero(eigenvalues <= 0)  # they rise, and those before this are rounding error
    s = np.sqrt(eigenvalues[first:])
    V = V[:, first:]
    return CenteredSVD(N, mean_z, mean_t, s, V, (ZtT.T @ V / s).T)


def exact_svd(rough: CenteredSVD, layer: Callable[[Array], Array], X: Array, T: Array) -> CenteredSVD:
    """Go through the table again, several times more slowly, for the small singular values that `rough` lost."""
    N, mean_z, mean_t, s, *_ = rough
    H = len(mean_z)
    blocks = row_blocks(N, H, at_least=4 * H)
    R = triangular_factor(np.hstack([layer(X[rows]) - mean_z, T[rows] - mean_t]) for rows in blocks)
    norm = np.sqrt(s @ s + N * mean_z @ mean_z)  # of Z before centering
    U, s, V = trimmed_svd(R[:, :H], rank_cutoff((N, H), norm))
    return CenteredSVD(N, mean_z, mean_t, s, V, U.T @ R[:, H:])
