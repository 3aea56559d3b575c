"""The homework's four mappings, and classification by linear regression (lesson 11)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from .arguments import (
    Array,
    Indices,
    Seed,
    as_matrix,
    as_numbers,
    as_points_and_centers,
    as_widths,
    check_choice,
    check_count,
)
from .interpolation import monomials
from .network import activations
from .weights import ridge

CURVES: dict[str, Callable[[Array], Array]] = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "cubic": lambda a: a * a * a,
}


def full_cubic(X: ArrayLike) -> Array:
    """Return every product of one, two or three coordinates: N×9 in the plane. The bias is the constant."""
    return monomials(X, degree=3)[:, 1:]


def random_directions(n_units: int, n_inputs: int = 2, rng: Seed = None) -> Array:
    """Return H×d rows of length 1, equally likely to point in any direction."""
    check_count("n_units", n_units)
    check_count("n_inputs", n_inputs)
    directions = np.random.default_rng(rng).normal(size=(n_units, n_inputs))
    return directions / np.linalg.norm(directions, axis=1, keepdims=True)


def layer(X: ArrayLike, name: str, centers: ArrayLike, directions: ArrayLike, width: float = 1.0) -> Array:
    """Return Z, N×H, with Z[n, h] = f(u_h · (x_n − c_h) / σ). Centers and directions are H×d. O(NHd).

    An RBF unit takes the distance from c_h instead, and so ignores its direction u_h.

    >>> layer([[3, 5]], "cubic", centers=[[1, 0], [0, 4]], directions=[[1, 0], [0, -1]])
    array([[ 8., -1.]])
    """
    check_choice("name", name, [*CURVES, "RBF"])
    X, centers = as_points_and_centers(X, centers)
    directions = as_matrix("directions", directions)
    widths = as_widths(width, len(centers))
    if directions.shape != centers.shape:
        raise ValueError(f"directions must have the centers' shape, {centers.shape}, got {directions.shape}")
    if name == "RBF":
        return activations(X, centers, widths)
    projections = X @ directions.T - (centers * directions).sum(axis=1)
    return CURVES[name](projections / widths)


def fit_classifier(Z: ArrayLike, labels: ArrayLike, alpha: float = 0.0) -> tuple[Array, Array]:
    """Return the weights (H,) and bias of a ridge regression on the targets −1 for label 0, +1 for label 1."""
    Z = as_matrix("Z", Z)
    labels = as_numbers("labels", labels)
    if labels.shape != (len(Z),) or not ((labels == 0) | (labels == 1)).all():
        raise ValueError(f"labels must be a flat array of {len(Z)} values, one for each row, each 0 or 1")
    return ridge(Z, 2 * labels - 1, alpha)


def classify(Z: ArrayLike, weights: ArrayLike, bias: ArrayLike) -> Indices:
    """Return label 1 where Z·w + b is positive, and 0 elsewhere.

    >>> classify([0.5, 2.5], *fit_classifier([0, 1, 2, 3], labels=[0, 0, 1, 1]))
    array([0, 1])
    """
    weights = as_numbers("weights", weights).ravel()
    outputs = as_matrix("Z", Z, len(weights)) @ weights + as_numbers("bias", bias)
    return (outputs > 0).astype(np.intp)


def compare(validation: ArrayLike, test: ArrayLike) -> tuple[Indices, Array, Array]:
    """Choose each method's setting by validation, and score it by test. Both are splits × methods × settings.

    Return the choices, their scores, and the standard error of the paired difference of each two methods.
    """
    from scipy.stats import sem

    chosen = np.argmax(validation, axis=-1)
    scores = np.asarray(test)[(*np.indices(chosen.shape), chosen)]
    return chosen, scores, np.array([[sem(first - second) for second in scores.T] for first in scores.T])
