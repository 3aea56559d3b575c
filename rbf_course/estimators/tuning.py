"""Choosing a plain network's width and the ridge strength by leave-one-out (lesson 06)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.classification import calibrate
from ..core.machinery.arguments import Array
from ..core.machinery.condensed_ridge import RidgeProblem, condense
from ..core.tuning import Trial
from .layer import HiddenLayer
from .options import Options
from .progress import Progress
from .sampling import Sample
from .widths import center_spacing, data_spread, ruled_widths

STRENGTHS = 2 * 4.0 ** np.arange(22)  # the ridge strengths to try, as multiples of the weakest safe one


class Tuned(NamedTuple):
    """The layer with its widths set, the ridge strength, and the trials that chose them."""

    layer: HiddenLayer
    alpha: float
    trials: list[Trial]


class Solution(NamedTuple):
    """A trained network, in the scaled coordinates and for the scaled targets, and how it was tuned."""

    layer: HiddenLayer
    alpha: float | Array  # one strength, or one for each output
    trials: list[Trial]
    weights: Array
    bias: Array
    held_out: tuple[Array, Sample] | None  # leave-one-out outputs for calibration, and their rows


def tune(layer: HiddenLayer, sample: Sample, options: Options, progress: Progress) -> Tuned:
    """Settle `width` and `alpha`. Widths compete by their leave-one-out error, or a classifier's log-loss."""

    def attempt(widths: Array | float) -> Trial:
        progress.step("tuning")
        Z = layer.with_widths(widths).activations(sample.X)
        return _trial(Z, float(np.mean(widths)), sample, options)

    if options.width == "auto":
        trials = _search_widths(attempt, *_width_range(layer, sample))
        best = min(trials, key=lambda trial: trial.score)
        return Tuned(layer.with_widths(best.width), best.alpha, trials)
    widths = ruled_widths(layer, sample.X, options.width)
    if options.alpha == "auto":
        only = attempt(widths)
        return Tuned(layer.with_widths(widths), only.alpha, [only])
    return Tuned(layer.with_widths(widths), float(options.alpha), [])


def _width_range(layer: HiddenLayer, sample: Sample) -> tuple[float, float]:
    """Return the narrowest and the widest σ worth trying."""
    spread = data_spread(sample.X, layer.elliptical)
    if layer.elliptical:
        return spread / 3, 9 * spread
    spacing = center_spacing(sample.X, layer.centers, elliptical=False)
    return max(spacing / 2, spread / 1e6), 3 * spread


def _search_widths(attempt: Callable[[float], Trial], narrowest: float, widest: float) -> list[Trial]:
    """Try widths a factor of 3 apart, then one on each side of the best. Return the trials, widest first."""
    rungs = 1 + round(np.log(widest / narrowest) / np.log(3))
    trials = [attempt(widest / 3**rung) for rung in range(max(rungs, 2))]
    best = min(trials, key=lambda trial: trial.score).width
    trials += [attempt(best * 3**step) for step in (-0.5, 0.5)]
    return sorted(trials, key=lambda trial: -trial.width)


def _trial(Z: Array, width: float, sample: Sample, options: Options) -> Trial:
    """Score the sample's activations at one width, with every ridge strength that is allowed."""
    if options.alpha == "auto":
        problem = condense(np.copy, Z, sample.T)
        weakest = problem.safe_alpha * sample.n_rows / len(Z)
        alphas = weakest * STRENGTHS
    else:
        alphas = np.array([float(options.alpha)])
        problem = condense(np.copy, Z, sample.T, alphas[0])
    errors, best, outputs = best_ridge(problem, Z, sample.T, alphas)
    score = errors[best]
    if sample.classifies and score < np.inf:
        score = calibrate(outputs, sample.T, sample.counts).log_loss
    return Trial(width, alphas, errors, float(alphas[best]), float(score))


def best_ridge(problem: RidgeProblem, Z: Array, T: Array, alphas: Array) -> tuple[Array, int, Array]:
    """Return the leave-one-out error of each alpha, the index of the best, and its leave-one-out outputs."""
    errors = np.full(len(alphas), np.inf)
    best = 0
    kept = T
    for a, residuals in enumerate(problem.leave_one_out(Z, T, alphas)):
        errors[a] = np.vdot(residuals.T, residuals.T) / T.size
        if errors[a] <= errors[best]:
            best = a
            kept = residuals
    return errors, best, np.where(np.isfinite(kept), T + kept, problem.mean_t)
