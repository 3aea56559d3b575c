"""What the targets say about the distance: the evidence, and the outer product of gradients (lesson 15).

The network here has a center on every row of U (the lesson's V), a width of 1 and no bias. Stretching a column
narrows the units along it. With K the activations among the rows, the penalty α·wᵀKw gives w = (K + αI)⁻¹T.
It may also have `terms` F, a few more columns whose weights v have the penalty α·vᵀv. They add FFᵀ to K.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import cho_solve, cholesky, lapack
from scipy.spatial.distance import pdist, squareform

from .arguments import EPS, Array, as_matrix
from .basis import basis_named
from .blocks import one_thread


def _fitted(U: Array, T: Array, alpha: float, basis: str, F: Array) -> tuple[Array, Array, Array]:
    """Return the weights, the lower triangle L for which LLᵀ = K + FFᵀ + αI, and −G′(r)/r for each pair of rows."""
    G = basis_named(basis)
    s = squareform(pdist(U, "sqeuclidean"))  # the squared distances among the rows, each pair once
    C = G.value(s) + F @ F.T
    C[np.diag_indices_from(C)] += alpha
    L = cholesky(C, lower=True, check_finite=False)
    return cho_solve((L, True), T, check_finite=False), L, -2 * G.slope(s)


def _checked(U: ArrayLike, T: ArrayLike, terms: ArrayLike | None) -> tuple[Array, Array, Array]:
    U = as_matrix("U", U)
    F = np.zeros((len(U), 0)) if terms is None or not np.size(terms) else as_matrix("terms", terms)
    return U, as_matrix("T", T), F


class Evidence(NamedTuple):
    """The log evidence, averaged over the outputs, and its derivatives."""

    value: float
    by_stretch: Array  # by the logarithm of each column's stretch
    by_alpha: float  # by log α
    by_size: Array  # by the logarithm of a factor on each term


@one_thread
def kernel_evidence(
    U: ArrayLike, T: ArrayLike, alpha: float, basis: str = "exponential", terms: ArrayLike | None = None
) -> Evidence:
    """Return −½ log|C| − (N/2) log(tᵀC⁻¹t / N), for C = K + αI, and its derivatives. Costs O(N³ + N²d).

    Up to a constant, that is the log probability of the centered targets T if each output is drawn with
    covariance a²C, at the best amplitude a. Outputs share a, so tᵀC⁻¹t is their average.
    """
    U, T, F = _checked(U, T, terms)
    N, M = T.shape
    W, L, decay = _fitted(U, T, alpha, basis, F)
    squared_amplitude = np.vdot(T, W) / (N * M) + EPS  # a², which constant targets would take to 0
    value = -np.log(L.diagonal()).sum() - N / 2 * np.log(squared_amplitude)

    # A small change dC changes the value by ½ Σ P·dC, summed over all pairs of rows.
    lower, _ = lapack.dpotri(L, lower=True)  # the lower triangle of C⁻¹
    inverse = lower + lower.T
    np.fill_diagonal(inverse, lower.diagonal())
    P = W @ W.T / (M * squared_amplitude) - inverse
    by_alpha = alpha * P.trace() / 2
    by_size = (F * (P @ F)).sum(axis=0)
    # Stretching column j changes K by −decay·(uⱼ − u′ⱼ)². Expanding the square avoids an N×N×d array.
    P *= decay
    by_stretch = (U * (P @ U)).sum(axis=0) - P.sum(axis=0) @ U**2
    return Evidence(float(value), by_stretch, float(by_alpha), by_size)


@one_thread
def gradient_outer_product(
    U: ArrayLike, T: ArrayLike, alpha: float, basis: str = "exponential", terms: ArrayLike | None = None
) -> Array:
    """Fit the network, and return Γ, the average of its units' ∇y ∇yᵀ over its rows and outputs, d×d.

    It is large along the directions in which the output changes. A row's own unit adds no slope.
    """
    U, T, F = _checked(U, T, terms)
    W, _, decay = _fitted(U, T, alpha, basis, F)
    total = np.zeros((U.shape[1], U.shape[1]))
    for w in W.T:
        gradients = decay @ (w[:, None] * U) - (decay @ w)[:, None] * U  # Σ w·decay·(c − u) at each row u
        total += gradients.T @ gradients
    return total / T.size


def matrix_power(symmetric: ArrayLike, power: float) -> Array:
    """Raise each eigenvalue to a power. None counts as less than 1e-12 of the largest.

    >>> matrix_power([[16, 0], [0, 1]], 0.25)
    array([[2., 0.],
           [0., 1.]])
    """
    values, axes = np.linalg.eigh(as_matrix("symmetric", symmetric))
    return axes * np.maximum(values, 1e-12 * values.max()) ** power @ axes.T
