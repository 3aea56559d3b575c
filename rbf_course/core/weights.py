"""Solving for the output weights (lesson 05).

Z is N×H. Targets T of shape (N, M) give weights (H, M) and a bias (M,); of shape (N,), weights (H,) and one
number for the bias.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arguments import EPS, Array, as_matrix, as_targets, check_not_negative

SAFE_RIDGE = 1e-12  # from this share of the trace of ZᵀZ upward, the ridge drowns the rounding of ZᵀZ


def with_bias(Z: ArrayLike) -> Array:
    """Return Φ: the columns of Z, then a column of ones."""
    Z = as_matrix("Z", Z)
    return np.column_stack([Z, np.ones(len(Z))])


def rank_cutoff(shape: tuple[int, ...], norm: float) -> float:
    """Return the size below which a singular value is rounding error, by MATLAB's rule."""
    return max(shape) * EPS * norm


def trimmed_svd(A: Array, cutoff: float | None = None) -> tuple[Array, Array, Array]:
    """Return U, s and V of A = U·diag(s)·Vᵀ, less the singular values up to `cutoff`, by default `rank_cutoff`."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    if cutoff is None:
        cutoff = rank_cutoff(A.shape, s[0])
    rank = np.count_nonzero(s > cutoff)
    return U[:, :rank], s[:rank], Vt[:rank].T


def pseudoinverse(A: ArrayLike) -> Array:
    """Return A⁺ = V S⁺ Uᵀ, where S⁺ inverts the singular values above `rank_cutoff` and drops the rest."""
    U, s, V = trimmed_svd(as_matrix("A", A))
    return (V / s) @ U.T


def least_squares(Z: ArrayLike, T: ArrayLike) -> tuple[Array, Array]:
    """Return the weights and bias that minimize ½ Σ(Z·W + b − T)²; the shortest, if several do. O(NH²).

    >>> weights, bias = least_squares([0, 1, 2], [1, 3, 5])
    >>> print(weights.round(6), bias.round(6))
    [2.] 1.0
    """
    Phi = with_bias(Z)
    T = as_targets(T, len(Phi))
    solution = np.linalg.lstsq(Phi, T, rcond=rank_cutoff(Phi.shape, 1))[0]  # Φ⁺T, without forming Φ⁺
    return solution[:-1], solution[-1]


def ridge_from_svd(s: Array, V: Array, UtT: Array, alpha: float) -> Array:
    """Return V·diag(s / (s² + alpha))·UᵀT, the shortest W that minimizes Σ(U S Vᵀ W − T)² + alpha ΣW²."""
    return V @ (s / (s**2 + alpha) * UtT.T).T


class CenteredSVD(NamedTuple):
    """Z = U S Vᵀ and T, each less its column means. U has a row for each row of Z, so only UᵀT is kept."""

    n_rows: int
    mean_z: Array
    mean_t: Array
    s: Array
    V: Array
    UtT: Array

    @property
    def safe_alpha(self) -> float:
        """The weakest ridge that would drown the rounding of ZᵀZ."""
        trace = self.s @ self.s
        return float(SAFE_RIDGE * (trace + EPS * self.n_rows * (1 + self.mean_z @ self.mean_z)))


def centered_svd(Z: Array, T: Array) -> CenteredSVD:
    """Center Z and T, and decompose Z. It was rounded before centering, so its own size sets the cutoff."""
    mean_z = Z.mean(axis=0)
    mean_t = T.mean(axis=0)
    U, s, V = trimmed_svd(Z - mean_z, rank_cutoff(Z.shape, float(np.linalg.norm(Z))))
    return CenteredSVD(len(Z), mean_z, mean_t, s, V, U.T @ (T - mean_t))


def ridge(Z: ArrayLike, T: ArrayLike, alpha: float, svd: CenteredSVD | None = None) -> tuple[Array, Array]:
    """Return the weights and bias that minimize ½ Σ(Z·W + b − T)² + ½ alpha ΣW². The bias is free.

    Centering removes the bias from the problem. With the centered Z = U S Vᵀ, W = V (S / (S² + alpha)) Uᵀ T.
    One `svd` serves every alpha, so it may be given. If it is that of a longer table, so is the fit.
    """
    Z = as_matrix("Z", Z)
    T = as_targets(T, len(Z))
    check_not_negative("alpha", alpha)
    _, mean_z, mean_t, s, V, UtT = svd or centered_svd(Z, T)
    weights = ridge_from_svd(s, V, UtT, alpha)
    return weights, mean_t - mean_z @ weights
