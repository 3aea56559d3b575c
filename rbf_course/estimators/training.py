"""The stages that the regressor and the classifier share, from the distance to the weights."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..core.greedy_centers import forward_selection
from ..core.machinery.arguments import Array
from ..core.machinery.condensed_ridge import RidgeProblem, condense
from ..core.machinery.exponents import fast_activations
from ..core.network import Network, fit_network
from ..core.refinement import refine_network
from ..core.robust_scaling import RobustScaler
from .coordinates import Coordinates
from .distance import learn_kernel
from .layer import HiddenLayer
from .options import Options, is_choice
from .placement import place_units
from .progress import Progress, progress_bar
from .sampling import Sample, distinct_rows
from .smoothing import fit_smooth
from .tuning import Solution, Tuned, best_ridge, tune

FORWARD_CANDIDATES = 600
REFINE_STEPS = 100


def train(
    X: Array,
    T: Array,
    scaler: Coordinates,
    sample: Sample,
    options: Options,
    rng: np.random.Generator,
    show_progress: bool,
) -> tuple[Coordinates, Solution]:
    """Make every choice on the sample, and fit the weights to all rows. Return the final coordinates too."""
    with progress_bar(show_progress) as progress:
        if options.learns_distance or options.smooth:
            kernel = learn_kernel(sample, options, progress)
        if isinstance(scaler, RobustScaler):
            scaler = replace(scaler, stretch=kernel.stretch, rotation=kernel.rotation)
            sample = replace(sample, X=kernel.coordinates(sample.X))
        layer = place_units(X, scaler, sample.X, options, rng)

        def condense_all(units: HiddenLayer, alpha: float = np.inf) -> RidgeProblem:
            def activations(rows: Array) -> Array:
                progress.step("weights", len(X), len(rows))
                return units.activations(scaler.apply(rows))

            return condense(activations, X, T, alpha)

        if options.smooth:
            layer = replace(layer, basis=kernel.basis)
            return scaler, fit_smooth(layer, kernel, sample, condense_all, progress)
        return scaler, _fit_plain(layer, sample, options, condense_all, progress)


def _fit_plain(
    layer: HiddenLayer,
    sample: Sample,
    options: Options,
    condense_all: Callable[[HiddenLayer, float], RidgeProblem],
    progress: Progress,
) -> Solution:
    """Train the network of lessons 05 to 08, whose penalty is the sum of the squared weights."""
    if is_choice(options.centers, "forward"):
        layer = _select_forward(layer, sample, options, progress)
    tuned = tune(layer, sample, options, progress)
    if options.refine:
        tuned = tuned._replace(layer=_refine(tuned.layer, tuned.alpha, sample, progress))
    problem = condense_all(tuned.layer, tuned.alpha)
    weights, bias = problem.solve(tuned.alpha)
    held_out = (_held_out_outputs(problem, tuned, sample, options), sample) if sample.classifies else None
    return Solution(tuned.layer, tuned.alpha, tuned.trials, weights, bias, held_out)


def _select_forward(layer: HiddenLayer, sample: Sample, options: Options, progress: Progress) -> HiddenLayer:
    """Replace the k-means centers by as many rows, chosen at the width that suited those."""
    H = len(layer.centers)
    candidates = distinct_rows(sample.X, max(FORWARD_CANDIDATES, 2 * H))
    if len(candidates) <= H:
        return layer
    tuned = tune(layer, sample, options, progress)
    widths = np.full(len(candidates), tuned.layer.widths.mean())
    Z = fast_activations(sample.X, candidates, widths, layer.basis)
    chosen = forward_selection(Z, sample.T, H, tuned.alpha).order
    return replace(layer, centers=candidates[chosen])


def _refine(layer: HiddenLayer, alpha: float, sample: Sample, progress: Progress) -> HiddenLayer:
    """Train on four fifths of the sample, and keep the step that does best on the rest."""
    n_held = len(sample.X) // 5
    if n_held == 0:
        raise ValueError(f"refine=True needs 5 rows, to hold some out, got {len(sample.X)}")
    X_held, X = np.split(sample.X, [n_held])
    T_held, T = np.split(sample.T, [n_held])
    start = fit_network(X, T, layer.centers, layer.widths, layer.basis, alpha)
    best = start
    least = start.error(X_held, T_held)

    def keep_best(network: Network) -> None:
        nonlocal best, least
        progress.step("refining", REFINE_STEPS)
        error = network.error(X_held, T_held)
        if error < least:
            best = network
            least = error

    refine_network(start, X, T, alpha, REFINE_STEPS, keep_best)
    return replace(layer, centers=best.centers, widths=best.widths)


def _held_out_outputs(problem: RidgeProblem, tuned: Tuned, sample: Sample, options: Options) -> Array:
    """Return the output for each row of the sample from the fit to all the other rows of the data."""
    Z = tuned.layer.activations(sample.X)
    errors, _, outputs = best_ridge(problem, Z, sample.T, np.array([tuned.alpha]))
    unknown = np.all(outputs == problem.mean_t, axis=1)
    if options.alpha != "auto" and np.isinf(errors[0]) and unknown.mean() > 0.5:
        raise ValueError(
            f"alpha={options.alpha!r} lets {Z.shape[1]} centers fit every row exactly, which leaves"
            " nothing to calibrate probabilities on; use a larger alpha, 'auto', or fewer centers"
        )
    return outputs
