"""`netopt`: minimizing `rbferr` over the free parameters by their gradients."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import OptimizeResult, minimize

from ..core.arguments import EPS, Array
from ..core.evidence import curvatures
from ..core.gradients import descent_steps
from .conventions import as_name, not_ported, outputs
from .derivatives import checked_problem, error_terms, for_each_output, gradient_terms, is_quadratic
from .networks import design, free, pack, precisions, unpack
from .options import Options, as_options, follow, report_limit, show_step, within_tolerances
from .structures import RBF

SCIPY_METHODS = {"quasinew": "BFGS", "scg": "CG", "conjgrad": "CG"}


class _Objective:
    """`rbferr` and `rbfgrad` as functions of the free parameters, which they write into `net`."""

    def __init__(self, net: RBF, x: Array, t: Array) -> None:
        self.net = net
        self.x = x
        self.t = t
        self.start = pack(net)[free(net)]
        self.is_width = np.isin(np.flatnonzero(free(net)), net.c.size + np.arange(net.wi.size))

    def at(self, w: Array) -> RBF:
        packed = pack(self.net)
        packed[free(self.net)] = w
        unpack(self.net, packed)
        return self.net

    def error(self, w: Array) -> float:
        return error_terms(self.at(w), self.x, self.t)[0]

    def gradient(self, w: Array) -> Array:
        return gradient_terms(self.at(w), self.x, self.t)[0]


def _descend(objective: _Objective, options: Options) -> Array:
    if options[7]:
        raise not_ported("graddesc's line search, which options[7] asks for", "set options[7] = 0")
    rate = options[18] or 0.01

    def scored(w: Array) -> tuple[Array, float]:
        with np.errstate(over="ignore", invalid="ignore"):
            error = objective.error(w) if (w[objective.is_width] > 0).all() else np.inf
        if not error < 1e200:
            raise ValueError(f"graddesc diverged or made a width negative; set options[18] below {rate:g}")
        return w, error

    (w, _), _, _ = follow(
        map(scored, descent_steps(objective.gradient, objective.start, rate, momentum=options[17])),
        options,
        error=lambda step: step[1],
        settled=lambda old, new: within_tolerances(options, new[0] - old[0], new[1] - old[1]),
        previous=scored(objective.start),
    )
    return w


def _coordinates(objective: _Objective) -> tuple[Callable[[Array], Array], Callable[[Array, Array], Array]]:
    """Choose coordinates u for SciPy, 0 at the start. Return w(u), and the map from ∂E/∂w at w to ∂E/∂u."""
    net = objective.net
    start = objective.start
    is_width = objective.is_width
    if is_quadratic(net):
        # Scaling by the Hessian makes the bowl round; in a narrow one, steps get short far from the bottom.
        alpha, beta = precisions(net)
        eigenvalues, directions = curvatures(design(net, objective.x))
        roots = np.sqrt(beta * eigenvalues + alpha)
        axes = for_each_output(net, directions / np.where(roots > EPS * roots[0], roots, np.inf))
        return lambda u: start + axes @ u, lambda w, gradient: gradient @ axes
    # Widths move by factors, so that a line search cannot take one below 0.
    return (
        lambda u: np.where(is_width, start * np.exp(u.clip(-50, 50)), start + u),
        lambda w, gradient: np.where(is_width, w, 1) * gradient,
    )


def _minimize(objective: _Objective, options: Options, method: str) -> Array:
    parameters, chain_rule = _coordinates(objective)
    w = objective.start
    errors = [objective.error(objective.start)]
    settled = False

    def after_step(intermediate_result: OptimizeResult) -> None:
        nonlocal w, settled
        old = w
        w = parameters(intermediate_result.x)
        errors.append(intermediate_result.fun)
        show_step(options, len(errors) - 1, errors[-1])
        if settled := within_tolerances(options, w - old, errors[-1] - errors[-2]):
            raise StopIteration

    minimize(
        lambda u: objective.error(parameters(u)),
        np.zeros_like(w),
        jac=lambda u: chain_rule(parameters(u), objective.gradient(parameters(u))),
        method=method,
        callback=after_step,
        options={"maxiter": options.most_steps, "gtol": 1e-12 * np.sqrt(errors[0])},
    )
    if len(errors) > options.most_steps and not settled:
        report_limit(options)
    return w


def netopt(net: RBF, options: Options, x: ArrayLike, t: ArrayLike, alg: str, *, nargout: int = 1) -> Any:
    """Return the network that minimizes `rbferr`, and options with its error in slot 8.

    `alg` is "quasinew" (SciPy's BFGS), "scg" or "conjgrad" (its CG), or "graddesc" (slots 17 and 18).
    """
    alg = as_name("alg", alg, (*SCIPY_METHODS, "graddesc"))
    options = as_options(options)
    objective = _Objective(*checked_problem(net, x, t))
    w = (
        _descend(objective, options)
        if alg == "graddesc"
        else _minimize(objective, options, SCIPY_METHODS[alg])
    )
    options[8] = objective.error(w)
    return outputs(nargout, objective.at(w), options)
