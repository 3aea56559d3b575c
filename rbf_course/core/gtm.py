"""The generative topographic mapping (lesson 13).

A network carries K points of a latent grid into the data's space, where each becomes the center of a
spherical Gaussian. Phi is the K×W design matrix of the grid, `with_bias(Z)`, so the centers are Φ·weights.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array, as_matrix, check_count, check_not_negative
from .blocks import row_blocks
from .distances import squared_gaps
from .gradients import input_jacobian
from .mixture import Mixture, data_variance
from .network import Network
from .neuroscale import principal_axes
from .weights import pseudoinverse

LEAST_VARIANCE = 1e-12  # as a share of the data's; a sheet that meets every row would otherwise reach 0


def latent_grid(shape: Sequence[int]) -> Array:
    """Return a regular grid on [−1, 1], a row for each point. In two dimensions it starts at the top left.

    >>> latent_grid([2, 2]).tolist()
    [[-1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [1.0, -1.0]]
    """
    if len(shape) not in (1, 2):
        raise ValueError(f"shape must hold one or two numbers, got {shape}")
    for count in shape:
        check_count("each number in shape", count)
    axes = [np.linspace(-1, 1, count) if count > 1 else np.zeros(1) for count in shape]
    grids = np.meshgrid(axes[0], *(axis[::-1] for axis in axes[1:]), indexing="ij")
    return np.column_stack([grid.ravel() for grid in grids])


def start_gtm(X: ArrayLike, latent: ArrayLike, Phi: ArrayLike) -> tuple[Array, Mixture]:
    """Lay the sheet flat along the leading principal axes of X. Return the weights, W×d, and the mixture.

    The variance is that of the next axis, or half the mean squared gap between centers if that is less.
    """
    X = as_matrix("X", X)
    latent = as_matrix("latent", latent)
    Phi = as_matrix("Phi", Phi)
    K, L = latent.shape
    variances, axes = principal_axes(X)
    if len(Phi) != K or not np.ptp(latent, axis=0).all():
        raise ValueError("the latent grid must have two or more points each way, and Phi a row for each")
    if len(variances) < L or not np.ptp(X, axis=0).any():
        raise ValueError(f"the data must vary, and have at least {L} rows and columns, got shape {X.shape}")
    standardized = (latent - latent.mean(axis=0)) / latent.std(axis=0, ddof=1)
    sheet = standardized @ (axes[:, :L] * np.sqrt(variances[:L])).T
    weights = np.vstack([pseudoinverse(Phi[:, :-1]) @ sheet, X.mean(axis=0)])
    centers = Phi @ weights
    candidates = np.array([squared_gaps(centers).mean() / 2, *variances[L : L + 1]])
    variance = min(candidates[candidates > LEAST_VARIANCE * variances[0]], default=variances[0])
    return weights, Mixture(np.full(K, 1 / K), centers, np.full(K, variance))


class GTMStep(NamedTuple):
    """One pass of EM: `mixture` is scored and then improved to `updated`, whose centers are Φ·`weights`."""

    mixture: Mixture
    log_densities: Array  # of each row under `mixture`
    weights: Array
    updated: Mixture


def _solve_symmetric(A: Array, B: Array) -> Array:
    """Return A⁻¹B, or A⁺B if A is singular."""
    try:
        np.linalg.cholesky(A)  # raises if A is singular, which solve() can overlook
        return np.linalg.solve(A, B)
    except np.linalg.LinAlgError:
        return pseudoinverse(A) @ B


def _scatter(C: Array, G: Array, RtX: Array) -> float:
    """Return Σ R‖x − c‖² about the centers C, less Σ‖x‖², which they do not change."""
    return float(G @ (C**2).sum(axis=1) - 2 * (RtX * C).sum())


def _refit_sheet(weights: Array, Phi: Array, G: Array, RtX: Array, penalty: Array) -> Array:
    """Return the W that solves (ΦᵀGΦ + penalty)W = ΦᵀRᵀX.

    With wide units, rounding hides some directions in which the sheet bends, and W can fit worse than the old
    `weights`. We then solve for the change in those, which leaves such directions alone.
    """

    def misfit(W: Array) -> float:
        return _scatter(Phi @ W, G, RtX) + (W * (penalty @ W)).sum()

    A = (Phi.T * G) @ Phi + penalty
    W = _solve_symmetric(A, Phi.T @ RtX)
    if misfit(W) <= misfit(weights):
        return W
    return weights + pseudoinverse(A) @ (Phi.T @ (RtX - G[:, None] * (Phi @ weights)) - penalty @ weights)


def gtm_steps(X: ArrayLike, Phi: ArrayLike, start: Mixture, alpha: float = 0.0) -> Iterator[GTMStep]:
    """Yield the steps of EM from `start`, without end. Each costs O(NKd + KW²).

    With responsibilities R and their column sums G, the weights solve (ΦᵀGΦ + ασ²I)W = ΦᵀRᵀX, where I spares
    the bias. Then σ² = Σ R‖x − c‖² / Nd about the new centers.
    """
    X = as_matrix("X", X, columns=start.centers.shape[1])
    Phi = as_matrix("Phi", Phi)
    K = len(start.priors)
    check_not_negative("alpha", alpha)
    if start.kind != "spherical" or len(Phi) != K:
        raise ValueError(
            f"start must be a spherical mixture with {len(Phi)} centers, one for each row of Phi"
        )
    origin = X.mean(axis=0)
    centered = X - origin
    floor = LEAST_VARIANCE * data_variance(X)
    penalty = alpha * np.eye(Phi.shape[1])
    penalty[-1, -1] = 0
    weights = pseudoinverse(Phi) @ (start.centers - origin)  # for the centered data
    mixture = start
    while True:
        log_densities = np.empty(len(X))
        G = np.zeros(K)
        RtX = np.zeros((K, X.shape[1]))
        for rows in row_blocks(len(X), K, at_least=256):
            R, log_densities[rows] = mixture.expect(X[rows])
            G += R.sum(axis=0)
            RtX += R.T @ centered[rows]
        weights = _refit_sheet(weights, Phi, G, RtX, mixture.covariances[0] * penalty)
        C = Phi @ weights
        variance = max(((centered**2).sum() + _scatter(C, G, RtX)) / X.size, floor)
        updated = Mixture(start.priors, C + origin, np.full(K, variance))
        yield GTMStep(mixture, log_densities, np.vstack([weights[:-1], weights[-1] + origin]), updated)
        mixture = updated


def magnification(network: Network, latent: ArrayLike) -> Array:
    """Return √det(JJᵀ) at each latent point: how much the network stretches a small length or area there."""
    J = input_jacobian(network, latent)
    return np.sqrt(np.abs(np.linalg.det(J @ J.transpose(0, 2, 1))))
