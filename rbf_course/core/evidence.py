"""Error bars, and the evidence procedure for the output weights (lesson 12).

Phi is the N×W design matrix, `with_bias(Z)`. Every weight, the bias too, has a Gaussian prior of precision
alpha, and the noise has precision beta. The weights' posterior is Gaussian with precision βΦᵀΦ + αI.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arguments import Array, as_matrix, as_positive, as_targets, check_not_negative
from .weights import rank_cutoff, ridge_from_svd, trimmed_svd


def curvatures(Phi: ArrayLike) -> tuple[Array, Array]:
    """Return the W eigenvalues μ of ΦᵀΦ, largest first, and its eigenvectors as columns. O(NW²).

    They come from the SVD of Φ, since forming ΦᵀΦ would lose the small ones to rounding.
    """
    Phi = as_matrix("Phi", Phi)
    R = np.linalg.qr(Phi, mode="r")  # at most W rows, with the same s and V as Φ
    _, s, Vt = np.linalg.svd(R)
    s[s <= rank_cutoff(Phi.shape, s[0])] = 0
    return np.pad(s**2, (0, len(Vt) - len(s))), Vt.T


def _check_precisions(alpha: float, beta: float, rank: int, n_weights: int) -> None:
    check_not_negative("alpha", alpha)
    as_positive("beta", beta)
    if alpha == 0 and rank < n_weights:
        raise ValueError("alpha must be positive, because the data alone do not determine every weight")


def _posterior_axes(Phi: ArrayLike, alpha: float, beta: float) -> Array:
    """Return the axes of the posterior as columns, each one standard deviation long."""
    eigenvalues, directions = curvatures(Phi)
    _check_precisions(alpha, beta, int(np.count_nonzero(eigenvalues)), len(eigenvalues))
    return directions / np.sqrt(beta * eigenvalues + alpha)


def posterior_covariance(Phi: ArrayLike, alpha: float, beta: float) -> Array:
    """Return (βΦᵀΦ + αI)⁻¹, W×W."""
    axes = _posterior_axes(Phi, alpha, beta)
    return axes @ axes.T


def posterior_mean(Phi: ArrayLike, T: ArrayLike, alpha: float, beta: float) -> Array:
    """Return the most probable weights, β(βΦᵀΦ + αI)⁻¹ΦᵀT, of shape (W,) or (W, M) as T is (N,) or (N, M)."""
    Phi = as_matrix("Phi", Phi)
    T = as_targets(T, len(Phi))
    U, s, V = trimmed_svd(Phi)
    _check_precisions(alpha, beta, len(s), Phi.shape[1])
    return ridge_from_svd(s, V, U.T @ T, alpha / beta)  # ridge, with strength α/β on every weight


def predictive_variance(Phi: ArrayLike, Phi_new: ArrayLike, alpha: float, beta: float) -> Array:
    """Return 1/β + φᵀ(βΦᵀΦ + αI)⁻¹φ for each row φ of `Phi_new`: the noise, plus the doubt in the weights.

    >>> predictive_variance([1, 1, 1], Phi_new=[1], alpha=1, beta=1)
    array([1.25])
    """
    axes = _posterior_axes(Phi, alpha, beta)
    Phi_new = as_matrix("Phi_new", Phi_new, columns=len(axes))
    doubt = ((Phi_new @ axes) ** 2).sum(axis=1)
    return 1 / beta + doubt


class Fit(NamedTuple):
    """All that the evidence needs to know about a set of weights."""

    eigenvalues: Array  # of the data error's Hessian, one for each weight
    data_error: float  # ½ Σ(y − t)²
    weight_error: float  # ½ Σw²
    n_targets: int


def update_precisions(fit: Fit, alpha: float, beta: float) -> tuple[float, float, float]:
    """Return the new alpha and beta, and γ = Σ βμ / (βμ + α), the number of weights that the data determine.

    α = γ / Σw², and β = (N − γ) / Σ(y − t)².
    """
    as_positive("alpha", alpha)
    curvature = as_positive("beta", beta) * fit.eigenvalues
    gamma = float((curvature / (curvature + alpha)).sum())
    if min(fit.weight_error, fit.data_error, fit.n_targets - gamma) <= 0:
        raise ValueError("alpha and beta cannot be estimated when the weights are all 0 or the fit is exact")
    new_alpha = gamma / (2 * fit.weight_error)
    new_beta = (fit.n_targets - gamma) / (2 * fit.data_error)
    return new_alpha, new_beta, gamma


def log_evidence(fit: Fit, alpha: float, beta: float) -> float:
    """Return log p(T | α, β), given the fit of the most probable weights."""
    misfit = beta * fit.data_error + alpha * fit.weight_error
    shrinkage = np.log1p(as_positive("beta", beta) * fit.eigenvalues / as_positive("alpha", alpha)).sum()
    return float(fit.n_targets * np.log(beta / (2 * np.pi)) / 2 - misfit - shrinkage / 2)


class EvidenceStep(NamedTuple):
    """One round: the most probable weights under `alpha` and `beta`, and how well those two explain T."""

    alpha: float
    beta: float
    gamma: float
    log_evidence: float
    weights: Array


def evidence_steps(Phi: ArrayLike, T: ArrayLike, alpha: float, beta: float) -> Iterator[EvidenceStep]:
    """Yield rounds of fitting the weights and then re-estimating alpha and beta, without end. O(NW²) each."""
    Phi = as_matrix("Phi", Phi)
    T = as_targets(T, len(Phi))
    eigenvalues = np.tile(curvatures(Phi)[0], T[0].size)  # each output has the same Hessian
    while True:
        weights = posterior_mean(Phi, T, alpha, beta)
        data_error = float(((Phi @ weights - T) ** 2).sum() / 2)
        weight_error = float((weights**2).sum() / 2)
        fit = Fit(eigenvalues, data_error, weight_error, T.size)
        new_alpha, new_beta, gamma = update_precisions(fit, alpha, beta)
        yield EvidenceStep(float(alpha), float(beta), gamma, log_evidence(fit, alpha, beta), weights)
        alpha = new_alpha
        beta = new_beta
