"""Choosing the width, the ridge strength and the centers (lesson 06). Errors are means, so that sizes compare."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arguments import EPS, Array, Indices, Seed, as_matrix, as_targets, check_count, check_not_negative
from .blocks import one_thread
from .distances import squared_distances, squared_gaps
from .mixture import Mixture, axis_variances
from .weights import CenteredSVD, centered_svd, ridge

MARGIN = 100  # 1 − leverage is trusted when it is this many times its own rounding error
SPENT = 1e-13  # a column with less than this share of its squared length left adds nothing new


def _distinct(centers: ArrayLike) -> Array:
    """Drop repeated centers, whose gap of 0 says nothing about the spacing."""
    distinct = np.unique(as_matrix("centers", centers), axis=0)
    if len(distinct) < 2:
        raise ValueError("centers must hold at least two different points for a width to follow from them")
    return distinct


def nearest_center_width(centers: ArrayLike) -> float:
    """Return the mean distance from a center to its nearest neighbor.

    >>> nearest_center_width([0, 1, 5])
    2.0
    """
    return float(np.sqrt(squared_gaps(_distinct(centers))).mean())


def largest_distance_width(centers: ArrayLike) -> float:
    """Return the largest distance between two centers, which is Netlab's default σ."""
    centers = _distinct(centers)
    return float(np.sqrt(squared_distances(centers, centers).max()))


def mixture_widths(mixture: Mixture) -> Array:
    """Return each component's standard deviation, shape (H,): the root of its mean variance over the axes."""
    return np.sqrt(axis_variances(mixture.covariances).mean(axis=1))


def k_folds(n_rows: int, n_folds: int = 5, rng: Seed = None) -> list[Indices]:
    """Shuffle the row numbers and deal them into folds of nearly equal size."""
    check_count("n_folds", n_folds, least=2)
    if n_folds > n_rows:
        raise ValueError(f"n_folds must be at most the number of rows, {n_rows}, got {n_folds}")
    return np.array_split(np.random.default_rng(rng).permutation(n_rows), n_folds)


def k_fold_error(Z: ArrayLike, T: ArrayLike, alpha: float = 0.0, n_folds: int = 5, rng: Seed = None) -> float:
    """Return the mean squared error of ridge on each fold when fitted to the others. Costs `n_folds` fits."""
    Z = as_matrix("Z", Z)
    T = as_targets(T, len(Z))
    total = 0.0
    for fold in k_folds(len(Z), n_folds, rng):
        weights, bias = ridge(np.delete(Z, fold, axis=0), np.delete(T, fold, axis=0), alpha)
        total += ((Z[fold] @ weights + bias - T[fold]) ** 2).sum()
    return float(total / T.size)


@one_thread
def leave_one_out_residuals(
    Z: ArrayLike, T: ArrayLike, alpha: ArrayLike = 0.0, svd: CenteredSVD | None = None
) -> Array:
    """Return y − t for each row, from the ridge fit to all the other rows. Costs one fit, O(NH²).

    It is e / (1 − h), for the ordinary residual e and the leverage h. Where 1 − h is only rounding error, as
    with a center on every row and no ridge, the shortcut says nothing, and the residual is reported as infinite.
    A list of strengths costs little more than one, and gives a result for each. `svd` is as in `ridge`.

    >>> leave_one_out_residuals([0, 1, 2], [0, 1, 4]).round(6)
    array([-2.,  1., -2.])
    """
    Z = as_matrix("Z", Z)
    T = as_targets(T, len(Z))
    alphas = np.ravel(alpha)
    for each in alphas.tolist():
        check_not_negative("alpha", each)

    N, mean_z, mean_t, s, V, UtT = svd or centered_svd(Z, T)
    U = (Z - mean_z) @ V
    U /= s
    kept = s**2 / (s**2 + alphas[:, None])  # the share of each direction that each strength keeps
    outputs = np.array([U @ (shares * UtT.T).T + mean_t for shares in kept])
    e = (outputs - T).reshape(len(alphas), len(Z), -1)
    squares = np.square(U, out=U)
    h = 1 / N + kept @ squares.T  # the bias adds 1/N

    blur = s.max(initial=0) * np.sqrt((kept / s) ** 2 @ squares.T)  # how far rounding moves h, in EPS
    trusted = 1 - h > MARGIN * EPS * (1 + blur)
    e /= np.where(trusted, 1 - h, 1)[:, :, None]
    e[~trusted] = np.inf
    return e.reshape(np.shape(alpha) + T.shape)


def leave_one_out_error(Z: ArrayLike, T: ArrayLike, alpha: float = 0.0) -> float:
    """Return the mean square of `leave_one_out_residuals`."""
    return float((leave_one_out_residuals(Z, T, alpha) ** 2).mean())


class Selection(NamedTuple):
    """The columns in the order chosen, and the training error E after each."""

    order: Indices
    errors: Array


def forward_selection(Z: ArrayLike, T: ArrayLike, n_centers: int, alpha: float = 0.0) -> Selection:
    """Choose among the K columns of Z, each time the one that lowers E = ½ Σ(y − t)² + ½ alpha ΣW² most.

    If q is the part of a column that is orthogonal to the bias and to the columns already chosen, adding it
    lowers E by ½ (q·t)² / (q·q). Each step costs O(NK).

    >>> forward_selection([[1, 0], [0, 1], [0, 0]], [1, 5, 0], n_centers=2).order
    array([1, 0])
    """
    Z = as_matrix("Z", Z)
    T = as_targets(T, len(Z)).reshape(len(Z), -1)
    check_count("n_centers", n_centers)
    check_not_negative("alpha", alpha)
    if n_centers > Z.shape[1]:
        raise ValueError(f"n_centers must be at most the number of candidates, {Z.shape[1]}, got {n_centers}")
    Z = Z - Z.mean(axis=0)
    T = T - T.mean(axis=0)
    lengths = (Z**2).sum(axis=0) + alpha  # q·q
    cross = Z.T @ T  # q·t
    error = (T**2).sum() / 2
    floor = SPENT * lengths.max()
    overlaps = np.zeros((n_centers, Z.shape[1]))  # of each chosen direction with every column
    order = np.zeros(n_centers, dtype=np.intp)
    errors = np.zeros(n_centers)
    for k in range(n_centers):
        gains = (cross**2).sum(axis=1) / np.where(lengths > floor, 2 * lengths, np.inf)
        gains[order[:k]] = -1
        best = gains.argmax()
        error = max(error - gains[best], 0.0)
        order[k] = best
        errors[k] = error
        if lengths[best] > floor:  # Gram–Schmidt: take the chosen direction out of every column
            length = np.sqrt(lengths[best])
            overlaps[k] = (Z[:, best] @ Z - overlaps[:k, best] @ overlaps[:k]) / length
            cross -= np.outer(overlaps[k], cross[best] / length)
            lengths -= overlaps[k] ** 2
    return Selection(order, errors)
