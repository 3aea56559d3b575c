"""NeuroScale, a network that keeps the distances between its inputs, and its start from PCA (lesson 13)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from .arguments import Array, as_matrix, as_numbers, check_count
from .blocks import row_blocks
from .weights import pseudoinverse

MOST_ROWS_TO_SCALE = 5_000  # their N² distances take 200 MB


def principal_axes(X: ArrayLike) -> tuple[Array, Array]:
    """Return the variances (ddof = 1) along the principal axes, largest first, and the axes as columns.

    There are min(N, d) of them. Each axis has its largest entry positive, so a map never comes out mirrored.
    """
    X = as_matrix("X", X)
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    variances = s**2 / max(len(X) - 1, 1)
    largest_entries = Vt[np.arange(len(Vt)), np.abs(Vt).argmax(axis=1)]
    return variances, Vt.T * np.sign(largest_entries)


def pca_projection(X: ArrayLike, n_axes: int) -> Array:
    """Return the centered rows' coordinates along the leading axes, N×n_axes. O(Nd²).

    >>> pca_projection([[0, 0], [6, 8]], 1).ravel()
    array([-5.,  5.])
    """
    X = as_matrix("X", X)
    check_count("n_axes", n_axes)
    if n_axes > min(X.shape):
        raise ValueError(f"data of shape {X.shape} have only {min(X.shape)} principal axes, not {n_axes}")
    _, axes = principal_axes(X)
    return (X - X.mean(axis=0)) @ axes[:, :n_axes]


def target_distances(X: ArrayLike, distances: ArrayLike | None = None) -> Array:
    """Return the N×N distances that a map of X should keep: those given, or else those between its rows."""
    X = as_matrix("X", X)
    N = len(X)
    if N > MOST_ROWS_TO_SCALE:
        raise ValueError(
            f"NeuroScale compares all pairs, so it takes at most {MOST_ROWS_TO_SCALE} rows, got {N};"
            " train on a sample, then project the rest"
        )
    if distances is None:
        return cdist(X, X)
    D = as_numbers("the target distances", distances)
    if D.shape != (N, N):
        raise ValueError(f"the target distances must have shape {(N, N)}, one for each pair, got {D.shape}")
    rounding = 1e-8 * D.max()
    if D.min() < 0 or any(np.abs(D[rows] - D[:, rows].T).max() > rounding for rows in row_blocks(N, N)):
        raise ValueError("the target distances must be symmetric, and none negative")
    return D


def _stress_and_gradient(Y: Array, targets: Array) -> tuple[float, Array]:
    stress = 0.0
    gradient = np.empty_like(Y)
    for rows in row_blocks(len(Y), len(Y), at_least=1):
        distances = cdist(Y[rows], Y)
        excess = distances - targets[rows]
        stress += float(np.vdot(excess, excess)) / 2
        distances[distances == 0] = np.inf  # two points in one place have no direction to pull in
        pull = excess / distances
        gradient[rows] = 2 * (pull.sum(axis=1)[:, None] * Y[rows] - pull @ Y)
    return stress, gradient


def stress_and_gradient(Y: ArrayLike, distances: ArrayLike) -> tuple[float, Array]:
    """Return the stress E = ½ Σ(tᵢⱼ − dᵢⱼ)² over ordered pairs, where dᵢⱼ = ‖yᵢ − yⱼ‖, and ∂E/∂Y. O(N²M).

    ∂E/∂yᵢ = 2 Σⱼ (dᵢⱼ − tᵢⱼ)(yᵢ − yⱼ) / dᵢⱼ.

    >>> stress_and_gradient([0, 3], distances=[[0, 1], [1, 0]])[0]
    4.0
    """
    Y = as_matrix("Y", Y)
    return _stress_and_gradient(Y, target_distances(Y, distances))


class ShadowStep(NamedTuple):
    """The state after one try. If the try was not `kept`, the weights and stress are those from before."""

    weights: Array
    stress: float
    kept: bool


def neuroscale_steps(Phi: ArrayLike, distances: ArrayLike, weights: ArrayLike) -> Iterator[ShadowStep]:
    """Yield tries of the shadow targets algorithm on the map Y = Φ·weights, without end. O(N²M) each.

    A try moves the points down the stress gradient, and fits the weights to those shadow targets by least
    squares. One that raises the stress is undone, and the next is ten times shorter.
    """
    Phi = as_matrix("Phi", Phi)
    weights = as_matrix("weights", weights)
    if len(weights) != Phi.shape[1]:
        raise ValueError(f"weights must have shape ({Phi.shape[1]}, outputs), got {weights.shape}")
    targets = target_distances(Phi, distances)
    Phi_plus = pseudoinverse(Phi)
    rate = 0.1
    stress, gradient = _stress_and_gradient(Phi @ weights, targets)
    while True:
        shadow_targets = Phi @ weights - rate * gradient
        tried = Phi_plus @ shadow_targets
        new_stress, new_gradient = _stress_and_gradient(Phi @ tried, targets)
        kept = new_stress <= stress
        if kept:
            weights = tried
            stress = new_stress
            gradient = new_gradient
        yield ShadowStep(weights, stress, kept)
        rate = min(rate * (1.2 if kept else 0.1), 1e100)  # with no gradient, it would grow until it overflows
