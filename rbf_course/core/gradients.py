"""A network's derivatives, by the chain rule through s = ‖x − c‖² / σ², and training by them (lesson 08)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from .arguments import Array, as_matrix, as_numbers, as_positive, as_targets, check_count, check_not_negative
from .basis import basis_named
from .blocks import one_thread, sum_blocks
from .distances import squares_between
from .network import Network, residuals

WIDEST_STEP = 10.0  # log σ stays this near its start, so that no trial step overflows


class Gradients(NamedTuple):
    """The derivatives of an error in each part of a network, each shaped like that part."""

    centers: Array
    widths: Array
    weights: Array
    bias: Array


def backpropagate(network: Network, X: ArrayLike, deltas: ArrayLike) -> Gradients:
    """Return the gradients of any error E, given deltas = ∂E/∂Y, shaped like Y. Costs O(NH(d + M)).

    With q[n, h] = (Σ_m deltas[n, m]·W[h, m]) · G′(s[n, h]), which is ∂E/∂s:
    ∂E/∂c_h = −(2/σ_h²) Σ_n q·(x_n − c_h), and ∂E/∂σ_h = −(2/σ_h) Σ_n q·s.
    """
    H, d = network.centers.shape
    G = basis_named(network.basis)
    sigma = network.widths
    W = network.weights.reshape(H, -1)
    X = as_matrix("X", X, columns=d)
    deltas = as_matrix("deltas", as_targets(deltas, len(X)), columns=W.shape[1])

    origin = network.centers.mean(axis=0)  # keeps Σq·x − c·Σq from cancelling far from 0

    def sums(rows: slice) -> Gradients:
        s = squares_between(X[rows], network.centers) / sigma**2
        q = (deltas[rows] @ W.T) * G.slope(s)
        pull = q.T @ (X[rows] - origin) - q.sum(axis=0)[:, None] * (network.centers - origin)
        return Gradients(
            centers=-2 * pull / sigma[:, None] ** 2,
            widths=-2 * np.einsum("nh,nh->h", q, s) / sigma,
            weights=(G.value(s).T @ deltas[rows]).reshape(network.weights.shape),
            bias=deltas[rows].sum(axis=0).reshape(network.bias.shape),
        )

    return Gradients(*sum_blocks(sums, len(X), H, at_least=64))


def error_gradients(network: Network, X: ArrayLike, T: ArrayLike) -> Gradients:
    """Return the gradients of E = ½ Σ(y − t)², for which ∂E/∂Y is Y − T."""
    return backpropagate(network, X, residuals(network.predict(X), T))


def input_jacobian(network: Network, X: ArrayLike) -> Array:
    """Return ∂y_m/∂x_i at each row, N×d×M."""
    H, d = network.centers.shape
    G = basis_named(network.basis)
    W = network.weights.reshape(H, -1)
    X = as_matrix("X", X, columns=d)
    s = squares_between(X, network.centers) / network.widths**2
    slopes = 2 * G.slope(s) / network.widths**2  # ∂z/∂x_i is this times x_i − c_i
    by_input = [(slopes * (X[:, [i]] - network.centers[:, i])) @ W for i in range(d)]
    return np.stack(by_input, axis=1)


def parameter_jacobian(network: Network, X: ArrayLike) -> Gradients:
    """Return ∂y_m/∂(each part) at each row: N×H×d×M, N×H×M, N×H×M×M and N×M×M, with m last."""
    H, d = network.centers.shape
    G = basis_named(network.basis)
    sigma = network.widths
    W = network.weights.reshape(H, -1)
    X = as_matrix("X", X, columns=d)
    same_output = np.eye(W.shape[1])
    s = squares_between(X, network.centers) / sigma**2
    q = G.slope(s)[:, :, None] * W  # ∂y/∂s
    return Gradients(
        centers=np.einsum("nhm,nhd->nhdm", q, -2 * (X[:, None] - network.centers) / sigma[:, None] ** 2),
        widths=q * (-2 * s / sigma)[:, :, None],
        weights=G.value(s)[:, :, None, None] * same_output,
        bias=np.tile(same_output, (len(X), 1, 1)),
    )


def descent_steps(
    gradient: Callable[[Array], Array], start: ArrayLike, rate: float, momentum: float = 0.0
) -> Iterator[Array]:
    """Yield the parameters after each step, without end: step = momentum × last step − rate × gradient.

    >>> next(descent_steps(lambda w: 2 * w, start=[1.0], rate=0.25))
    array([0.5])
    """
    parameters = as_numbers("start", start)
    as_positive("rate", rate)
    check_not_negative("momentum", momentum)
    step = np.zeros_like(parameters)
    while True:
        with np.errstate(over="ignore", invalid="ignore"):
            step = momentum * step - rate * gradient(parameters)
            parameters = parameters + step
        if not np.isfinite(parameters).all():
            raise ValueError(f"gradient descent diverged; rate must be smaller than {rate:g}")
        yield parameters


@one_thread
def refine_network(
    network: Network,
    X: ArrayLike,
    T: ArrayLike,
    alpha: float = 0.0,
    max_steps: int = 100,
    on_step: Callable[[Network], object] = lambda network: None,
) -> Network:
    """Lower E = ½ Σ(y − t)² + ½ alpha ΣW² in every parameter at once, by L-BFGS. A step costs O(NH(d + M)).

    Centers move in units of their starting widths, and widths by their logarithms, which keeps them
    positive. `on_step` is handed the network after each step, to draw it or to score it on other rows.
    """
    check_not_negative("alpha", alpha)
    check_count("max_steps", max_steps)
    X = as_matrix("X", X)
    parts = [network.centers, network.widths, network.weights, network.bias]
    ends = np.cumsum([part.size for part in parts])
    unit = network.widths[:, None]

    def moved(change: Array) -> Network:
        shift, log_stretch, more_weights, more_bias = np.split(change, ends[:-1])
        return Network(
            centers=network.centers + unit * shift.reshape(network.centers.shape),
            widths=network.widths * np.exp(log_stretch),
            weights=network.weights + more_weights.reshape(network.weights.shape),
            bias=network.bias + more_bias.reshape(network.bias.shape),
            basis=network.basis,
        )

    def error_and_gradient(change: Array) -> tuple[float, Array]:
        now = moved(change)
        deltas = residuals(now.predict(X), T)
        error = ((deltas**2).sum() + alpha * (now.weights**2).sum()) / 2
        g = backpropagate(now, X, deltas)
        slopes = [g.centers * unit, g.widths * now.widths, g.weights + alpha * now.weights, g.bias]
        return error, np.concatenate(slopes, axis=None)

    bounds = np.full((ends[-1], 2), [-np.inf, np.inf])
    bounds[ends[0] : ends[1]] = -WIDEST_STEP, WIDEST_STEP
    best = minimize(
        error_and_gradient,
        np.zeros(ends[-1]),
        jac=True,
        method="L-BFGS-B",
        bounds=bounds,
        callback=lambda change: on_step(moved(change)),
        options={"maxiter": max_steps, "ftol": 0, "gtol": 0},
    )
    return moved(best.x)
