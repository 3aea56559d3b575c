"""The network: X ⇒ Z ⇒ Y (lesson 03)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arguments import (
    Array,
    as_matrix,
    as_numbers,
    as_points_and_centers,
    as_targets,
    as_widths,
)
from .basis import BASES, basis_named
from .blocks import by_blocks
from .distances import CANCELLATION, gaussian_exponents, squares_between
from .weights import ridge


def activations(X: ArrayLike, centers: ArrayLike, widths: ArrayLike = 1.0, basis: str = "gaussian") -> Array:
    """Return Z, N×H, where Z[n, h] = G(‖x_n − c_h‖ / σ_h). `widths` is one σ, or one for each center.

    >>> activations([0, 1], centers=[0, 2], widths=1).round(3)
    array([[1.   , 0.135],
           [0.607, 0.607]])
    """
    X, centers = as_points_and_centers(X, centers)
    widths = as_widths(widths, len(centers))
    G = basis_named(basis)
    s = squares_between(X, centers) / widths**2  # (r / σ)², the variable that each G is written in
    return G.value(s)


def block_activations(X: Array, centers: Array, widths: Array, basis: str) -> Array:
    """The quick twin of `activations`, by a single matrix product. It checks nothing, and serves blocks of rows."""
    exponents = gaussian_exponents(X, centers, widths**2)
    if basis == "gaussian":
        return np.exp(exponents, out=exponents)
    s = -2 * exponents  # a Gaussian's exponent is −s/2
    near = s.min(axis=1) < CANCELLATION  # beside a center, a root or a logarithm would magnify the rounding
    s[near] = squares_between(X[near], centers) / widths**2
    return BASES[basis].value(s)


@dataclass(frozen=True, eq=False)
class Network:
    """An RBF network with centers (H, d), widths (H,), weights (H, M) and bias (M,).

    Weights of shape (H,), with one number for the bias, give outputs of shape (N,). One number may stand
    for all the widths.
    """

    centers: Array
    widths: Array
    weights: Array
    bias: Array
    basis: str = "gaussian"

    def __post_init__(self) -> None:
        centers = as_matrix("centers", self.centers)
        weights = as_numbers("weights", self.weights)
        bias = as_numbers("bias", self.bias)
        H = len(centers)
        if weights.ndim not in (1, 2) or len(weights) != H:
            raise ValueError(f"weights must have shape ({H},) or ({H}, outputs), got {weights.shape}")
        if bias.shape != weights.shape[1:]:
            raise ValueError(
                f"bias must have shape {weights.shape[1:]}, a number an output, got {bias.shape}"
            )
        basis_named(self.basis)
        checked = {"centers": centers, "widths": as_widths(self.widths, H), "weights": weights, "bias": bias}
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def activations(self, X: ArrayLike) -> Array:
        """Return the hidden layer's outputs Z, N×H."""
        return activations(X, self.centers, self.widths, self.basis)

    def predict(self, X: ArrayLike) -> Array:
        """Return Y = Z·W + b."""
        X = as_matrix("X", X, columns=self.centers.shape[1])

        def outputs(rows: Array) -> Array:
            Z = block_activations(rows, self.centers, self.widths, self.basis)
            return Z @ self.weights + self.bias

        return by_blocks(outputs, X, len(self.centers))

    def error(self, X: ArrayLike, T: ArrayLike) -> float:
        """Return E = ½ Σ(y − t)²."""
        return float((residuals(self.predict(X), T) ** 2).sum() / 2)


def residuals(Y: Array, T: ArrayLike) -> Array:
    """Return Y − T, without letting a column and a flat array broadcast into a square."""
    T = as_targets(T, len(Y))
    if T.size != Y.size:
        raise ValueError(f"T must have the shape of the outputs, {Y.shape}, got {T.shape}")
    return Y - T.reshape(Y.shape)


def fit_network(
    X: ArrayLike,
    T: ArrayLike,
    centers: ArrayLike,
    widths: ArrayLike = 1.0,
    basis: str = "gaussian",
    alpha: float = 0.0,
) -> Network:
    """Return the network on these centers and widths that fits T best, with ridge strength `alpha`."""
    Z = activations(X, centers, widths, basis)
    weights, bias = ridge(Z, T, alpha)
    return Network(np.array(centers, dtype=float), np.array(widths, dtype=float), weights, bias, basis)


def count_parameters(n_inputs: int, n_centers: int, n_outputs: int, has_widths: bool = True) -> int:
    """Count centers, widths, weights and biases. Netlab's splines have no widths.

    >>> count_parameters(3, 5, 1)
    26
    """
    return n_centers * n_inputs + n_centers * has_widths + (n_centers + 1) * n_outputs
