"""Distances between points and centers (lessons 01 and 07)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from .arguments import Array, as_numbers, as_points_and_centers

CANCELLATION = 1e-5  # a difference this much smaller than its terms has lost five of its sixteen digits


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Array:
    """Return ‖x − c‖² = Σᵢ (xᵢ − cᵢ)² for each row of X (N×d) and each center (H×d), N×H. Costs O(NHd).

    >>> squared_distances([[0, 0], [1e9, 1]], [[3, 4], [1e9, 0]]).diagonal()
    array([25.,  1.])
    """
    return squares_between(*as_points_and_centers(X, centers))


def squares_between(X: Array, centers: Array) -> Array:
    """`squared_distances`, for checked arguments."""
    return cdist(X, centers, "sqeuclidean")  # ((X[:, None] - centers) ** 2).sum(axis=2), in compiled code


def gaussian_exponents(X: Array, centers: Array, variances: Array, offsets: Array | float = 0.0) -> Array:
    """Return offset − ½ Σ (x − c)² / variance, N×H. Variances are (H,), or (H, d) to differ by column.

    The exponent is linear in (x, x², 1), so a single matrix product gives all of it. Its rounding error
    grows with c² / variance; the centers for which that is large are recomputed from their differences.
    """
    origin = centers.mean(axis=0)
    x = X - origin
    c = centers - origin
    precisions = 1 / variances.reshape(len(centers), -1)
    squares = x * x if variances.ndim == 2 else np.einsum("nd,nd->n", x, x)
    reach = (c * c * precisions).sum(axis=1)
    terms = np.column_stack([x, squares, np.ones(len(x))])
    coefficients = np.column_stack([c * precisions, -precisions / 2, offsets - reach / 2])
    exponents = (coefficients @ terms.T).T  # stored by columns, which makes sums over the centers fast
    for h in np.flatnonzero(reach > 1 / CANCELLATION):
        squared = ((X - centers[h]) ** 2 * precisions[h]).sum(axis=1)
        exponents[:, h] = np.broadcast_to(offsets, len(centers))[h] - squared / 2
    return exponents


def whitening_matrices(covariances: Array) -> Array:
    """Return, for each Σ in a stack (H×d×d), the A that gives `X @ A` unit covariance. With Σ = LLᵀ, it is L⁻ᵀ."""
    spread = np.sqrt(np.abs(covariances.diagonal(axis1=1, axis2=2)))
    asymmetry = np.abs(covariances - covariances.mT)
    if (asymmetry > 1e-8 * spread[:, :, None] * spread[:, None, :]).any():
        raise ValueError("covariance must be symmetric")
    try:
        return np.linalg.inv(np.linalg.cholesky(covariances)).mT
    except np.linalg.LinAlgError:
        raise ValueError(
            "covariance must be positive definite; is a column constant, or a combination of the others?"
        ) from None


def squared_mahalanobis(X: ArrayLike, centers: ArrayLike, covariance: ArrayLike) -> Array:
    """Return (x − c)ᵀ Σ⁻¹ (x − c), N×H: the squared Euclidean distance after whitening.

    >>> squared_mahalanobis([[2, 0], [0, 2]], [[0, 0]], [[4, 0], [0, 1]]).ravel()
    array([1., 4.])
    """
    X, centers = as_points_and_centers(X, centers)
    d = X.shape[1]
    covariance = np.atleast_2d(as_numbers("covariance", covariance))
    if covariance.shape != (d, d):
        raise ValueError(f"covariance must have shape ({d}, {d}), got {covariance.shape}")
    whiten = whitening_matrices(covariance[None])[0]
    origin = centers.mean(axis=0)  # far from 0, whitening would round away the differences
    return squares_between((X - origin) @ whiten, (centers - origin) @ whiten)


def squared_gaps(centers: Array) -> Array:
    """Return each center's squared distance to the nearest other one, shape (H,). Infinite if H = 1."""
    squared = squares_between(centers, centers)
    np.fill_diagonal(squared, np.inf)
    return squared.min(axis=1)
