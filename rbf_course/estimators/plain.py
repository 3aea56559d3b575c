"""The plain network of lessons 04 to 08, whose penalty is the sum of the squared weights."""

from dataclasses import replace

import numpy as np

from ..core.arguments import Array, Indices
from ..core.centers import merge_down, nearest_center
from ..core.classification import calibrate
from ..core.distances import squared_distances
from ..core.gradients import refine_network
from ..core.model_selection import forward_selection, leave_one_out_residuals
from ..core.network import Network, activations, fit_network
from ..core.weights import CenteredSVD, centered_svd, ridge
from .layer import Coordinates, Layer, Solution, Trial, center_spacing, data_spread, place_units, ruled_widths
from .learned import learn_kernels
from .long_tables import add_rows, exact_svd, sum_other_rows, svd_by_sums
from .parameters import Options, is_choice
from .sampling import JUDGED_ROWS, Sample, distinct_rows, held_out_residuals, merged, row_numbers

STRENGTHS = 2 * 4.0 ** np.arange(22)  # the ridge strengths to try, as multiples of the weakest safe one
MOST_COPIES = 30
FEWEST_ORIGINALS = 12
TARGET_WEIGHT = 10  # beside all the columns together
FEW_COPIES = 1.1  # of each row, on average; too few to mislead leave-one-out
EVEN_ODDS = 20  # with this many copies, a new row counts as a copy as often as not
FORWARD_CANDIDATES = 600
REFINE_STEPS = 100


def fit_plain(sample: Sample, scaler: Coordinates, options: Options, rng: np.random.Generator) -> Solution:
    """Make every choice on the sample, and fit the weights to all rows."""
    if options.learns_distance:
        scaler = learn_kernels(sample, scaler, options)[0].scaler(scaler)  # lesson 15
    layer = place_units(sample.all_X, scaler, scaler.apply(sample.X), options, rng)  # lesson 04
    if is_choice(options.centers, "forward"):
        layer = _select_forward(layer, sample, options)  # lesson 06
    layer, alpha, trials = _set_width_and_alpha(layer, sample, options)  # lesson 06
    if options.refine:
        layer = _refine(layer, alpha, sample, options)  # lesson 08

    judged = sample if sample.classifies else sample.part(JUDGED_ROWS)
    Z = layer(judged.X)  # lesson 03
    svd = centered_svd(Z, judged.T) if judged.is_whole else _long_svd(layer, judged, Z, alpha, options)
    weights, bias = ridge(Z, judged.T, alpha, svd)  # lesson 05
    held_out = (_held_out_outputs(Z, judged.T, alpha, svd), judged) if sample.classifies else None
    return Solution(layer, weights, bias, alpha, trials, held_out)


def _select_forward(layer: Layer, sample: Sample, options: Options) -> Layer:
    """Replace the k-means centers by as many rows, chosen at the width that suited those."""
    H = len(layer.centers)
    U = layer.scaler.apply(sample.X)
    candidates = distinct_rows(U, max(FORWARD_CANDIDATES, 2 * H))
    if len(candidates) <= H:
        return layer
    tuned, alpha, _ = _set_width_and_alpha(layer, sample, options)
    Z = activations(U, candidates, tuned.widths.mean(), layer.basis)
    return replace(layer, centers=candidates[forward_selection(Z, sample.T, H, alpha).order])


def _set_width_and_alpha(layer: Layer, sample: Sample, options: Options) -> tuple[Layer, float, list[Trial]]:
    """Settle `width` and `alpha`. Return the layer with its widths, the ridge strength, and the trials."""
    U = layer.scaler.apply(sample.X)
    if options.width != "auto":
        layer = layer.with_widths(ruled_widths(layer, U, options.width))
        if options.alpha != "auto":
            return layer, float(options.alpha), []
        only = _try_width(layer, sample, _copy_numbers(U, sample), options)
        return layer, only.alpha, [only]

    # Try widths a factor of 3 apart, and then one on each side of the best.
    numbers = _copy_numbers(U, sample)
    spread = data_spread(U, layer.elliptical)
    widest = 9 * spread if layer.elliptical else 3 * spread
    narrowest = (
        spread / 3 if layer.elliptical else max(center_spacing(U, layer.centers, False) / 2, spread / 1e6)
    )
    rungs = max(1 + round(np.log(widest / narrowest) / np.log(3)), 2)
    widths = options.bar("tuning", iterable=widest / 3.0 ** np.arange(rungs))
    trials = [_try_width(layer.with_widths(width), sample, numbers, options) for width in widths]
    best = min(trials, key=lambda trial: trial.score)
    trials += [
        _try_width(layer.with_widths(best.width * 3**step), sample, numbers, options) for step in (-0.5, 0.5)
    ]
    trials.sort(key=lambda trial: -trial.width)
    best = min(trials, key=lambda trial: trial.score)
    return layer.with_widths(best.width), best.alpha, trials


def _copy_numbers(U: Array, sample: Sample) -> Indices:
    """Return `row_numbers`, with rows that nearly repeat counted as copies too.

    They show as a jump in the typical distance to the k-th nearest row, far above its rise from k to 2k.
    A regressor's targets count in that distance, since copies with loose inputs still share their target.
    """
    numbers = row_numbers(U)
    weight = 0 if sample.classifies else TARGET_WEIGHT * data_spread(U)
    V = merged(np.hstack([U, weight * sample.T]), numbers)
    typical = np.median(np.sort(squared_distances(V[:100], V), axis=1)[:, : len(V) // 2], axis=0)
    for k in range(min(MOST_COPIES, len(V) // FEWEST_ORIGINALS), 0, -1):
        if typical[k + 1] > typical[k] * max(2, (typical[2 * k + 2] / typical[k + 1]) ** 2):
            clusters = nearest_center(V, merge_down(V, len(V) // (k + 1)))
            return np.unique(clusters, return_inverse=True)[1][numbers]
    return numbers


def _try_width(layer: Layer, sample: Sample, numbers: Indices, options: Options) -> Trial:
    """Score one width by its least leave-one-out error, or by a classifier's log-loss at that ridge strength."""
    Z = layer(sample.X)
    T = sample.T
    svd = centered_svd(Z, T)
    if options.alpha == "auto":
        alphas = svd.safe_alpha * max(len(sample.all_X) / len(Z), 1) * STRENGTHS
    else:
        alphas = np.array([float(options.alpha)])
    errors = np.array([np.mean(e**2) for e in held_out_residuals(Z, T, alphas, svd)])

    # A row that is left out is given away by its copies, so we also leave out all of them together.
    # The more copies there are, the likelier it is that a new row is another one.
    copies = len(Z) / (numbers.max() + 1)
    repeats = copies > FEW_COPIES and numbers.any()
    if repeats:
        table = merged(Z, numbers), merged(T, numbers)
        together = held_out_residuals(*table, alphas / copies, centered_svd(*table))
        familiar = copies / (copies + EVEN_ODDS)
        errors = familiar * errors + (1 - familiar) * np.array([np.mean(e**2) for e in together])

    alpha = float(alphas[errors.argmin()])
    score = errors.min()
    if sample.classifies and score < np.inf and not repeats:
        score = calibrate(T + leave_one_out_residuals(Z, T, alpha, svd), T, sample.counts).log_loss
    width = layer.widths.mean() if np.ptp(layer.widths) else layer.widths[0]
    return Trial(float(width), alphas, errors, alpha, float(score))


def _refine(layer: Layer, alpha: float, sample: Sample, options: Options) -> Layer:
    """Train on four fifths of the sample, and keep the step that does best on the rest."""
    n_held = len(sample.rows) // 5
    if n_held == 0:
        raise ValueError(f"refine=True needs 5 rows, to hold some out, got {len(sample.rows)}")
    U_held, U = np.split(layer.scaler.apply(sample.X), [n_held])
    T_held, T = np.split(sample.T, [n_held])
    best = fit_network(U, T, layer.centers, layer.widths, layer.basis, alpha)
    least = best.error(U_held, T_held)

    def keep_best(network: Network) -> None:
        nonlocal best, least
        bar.update()
        error = network.error(U_held, T_held)
        if error < least:
            best = network
            least = error

    with options.bar("refining", total=REFINE_STEPS) as bar:
        refine_network(best, U, T, alpha, REFINE_STEPS, keep_best)
    return replace(layer, centers=best.centers, widths=best.widths)


def _long_svd(layer: Layer, judged: Sample, Z: Array, alpha: float, options: Options) -> CenteredSVD:
    """Return the SVD for the whole table, of which Z has only the judged rows."""
    others = sum_other_rows(layer, Z.shape[1], judged, options)
    svd = svd_by_sums(add_rows(others, Z, judged.T))
    return svd if alpha >= svd.safe_alpha else exact_svd(svd, layer, judged.all_X, judged.all_T)


def _held_out_outputs(Z: Array, T: Array, alpha: float, svd: CenteredSVD) -> Array:
    """Return each row's output from the fit to all the other rows, or the mean where that cannot be known."""
    outputs = T + leave_one_out_residuals(Z, T, alpha, svd)
    if np.isinf(outputs).mean() > 0.5:
        raise ValueError(
            f"alpha={alpha:g} lets {Z.shape[1]} centers fit every row exactly, which leaves"
            " nothing to calibrate probabilities on; use a larger alpha, 'auto', or fewer centers"
        )
    return np.where(np.isfinite(outputs), outputs, T.mean(axis=0))
