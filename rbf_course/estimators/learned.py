"""The default network, in the steps of lesson 15: a learned distance, a basis, and then the weights.

Beside its units it has the lines and ramps of terms.py. The evidence needs a center on every row, so it is
taken on a few groups of a few hundred rows.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import minimize

from ..core.arguments import EPS, Array, beyond_rounding
from ..core.blocks import one_thread, row_blocks
from ..core.distances import squared_distances, squared_gaps
from ..core.learned_distance import Evidence, gradient_outer_product, kernel_evidence, matrix_power
from ..core.network import activations
from ..core.scaling import RobustScaler
from ..core.weights import SAFE_RIDGE, centered_svd, ridge
from .layer import Coordinates, Layer, Solution, Trial, data_spread, place_units
from .long_tables import Sums, add_rows, sum_other_rows, svd_by_sums
from .parameters import Options
from .sampling import JUDGED_ROWS, Sample, held_out_residuals, merged, row_numbers
from .terms import NO_TERMS, Terms, column_terms, with_trends

GROUP_ROWS = 300
MOST_GROUPS = 3
MAJORITY = 5  # the evidence assumes Gaussian targets, which a few ones among many zeros are far from
STEPS = {"exponential": 8, "gaussian": 15}  # more steps on the stretches would fit the noise in a small table
TOLERANCE = 3e-4  # for L-BFGS, which then stops at gains of less than about one in the log evidence
FREEDOM = 0.5  # the prior's scale for the logarithm of a column's stretch
FREEDOM_WITH_LABELS = 0.15  # labels are noisier than the evidence assumes
MOST_TERM_COLUMNS = 500
LARGEST_FACTOR = 100  # on a term; a larger one would drown the weakest ridge in rounding
MOST_ROUNDS = 4  # of reshaping by the gradients
MOST_MIXED_COLUMNS = 300  # "auto" learns no whole matrix for more
LIST_COPIES = 5  # rows with this many copies are a list of cases, which exponential units should memorize
PATCH_ROWS = 200
# What Gaussians must gain in log evidence, and the most error that they may expect, as a share of their rival's.
# A wild swing ruins a regression, but costs a classifier only the rows concerned.
GAUSSIAN_MUST_BEAT = {"labels": (0, 1.1), "values": (0, 1.0), "patch": (5, 0.5)}
WEAKEST_ALPHA = {"exponential": 1e-4, "gaussian": 1e-8}
STRONGEST_ALPHA = 100.0
CENTERS = (1000, 1500)  # for "auto": an eighth of the rows, within these bounds
NOISY_ALPHA = 0.2  # above this, noise hides what Gaussians, or more than half of those centers, could add
MOST_ERROR_BETWEEN_ROWS = 0.6  # as a share of the targets' variance; with more, the basis hardly matters
ALPHAS = 4.0 ** np.arange(-17, 23)  # that leave-one-out may try, as multiples of the evidence's
MOST_ALPHA = 1e5
JITTER = 1e-8  # keeps K positive definite when centers coincide


class Group(NamedTuple):
    """Distinct rows of a table."""

    U: Array  # the scaled inputs
    T: Array  # the centered targets
    F: Array  # the centered terms


@dataclass(frozen=True, eq=False)
class Kernel:
    """Terms, a basis, its width and its ridge strength, in the coordinates (u · stretch) @ rotation.

    In lesson 15's notation, a column's width σᵢ is width / stretch[i], B is `rotation`, and λ is `alpha`.
    """

    terms: Terms
    basis: str
    width: float
    stretch: Array
    factors: Array  # by which the terms are enlarged
    rotation: Array | None = None
    alpha: float = 0.05

    def coordinates(self, U: Array) -> Array:
        """Return scaled rows in the learned coordinates."""
        stretched = U * self.stretch
        return stretched if self.rotation is None else stretched @ self.rotation

    def in_widths(self, U: Array) -> Array:
        """Return V: scaled rows in the coordinates where the width is 1."""
        return self.coordinates(U) / self.width

    def between(self, U: Array, centers: Array) -> Array:
        """Return the activations of units on `centers` at the rows U, both given as scaled rows."""
        return activations(self.in_widths(U), self.in_widths(centers), 1.0, self.basis)

    def scaler(self, start: Coordinates) -> Coordinates:
        """Return the scaler that goes on from `start` to the learned coordinates."""
        if not isinstance(start, RobustScaler):
            return start
        return replace(start, stretch=self.stretch, rotation=self.rotation)

    def layer(self, placed: Layer) -> Layer:
        """Return units on the same centers, with this basis and width, and these terms beside them."""
        terms = replace(self.terms, size=self.terms.size * self.factors)
        return replace(placed.with_widths(self.width), basis=self.basis, terms=terms)


def fit_learned(sample: Sample, scaler: Coordinates, options: Options, rng: np.random.Generator) -> Solution:
    """Go on from the scaled columns to the weights."""
    # Step 1. The Mahalanobis distance favors no column over a mixture of them, and a wide table has too many.
    has_terms = options.metric != "mahalanobis" and sample.all_X.shape[1] <= MOST_TERM_COLUMNS
    terms = column_terms(sample.X) if has_terms else NO_TERMS

    # Steps 2 to 4: the distance and the basis.
    kernels = learn_kernels(sample, scaler, options, terms, options.basis == "auto")
    first = kernels[0]
    scaler = first.scaler(scaler)

    # Step 5: the centers and the weights. Where there are rivals, leave-one-out decides.
    U = scaler.apply(sample.X)
    most = int(np.clip(len(sample.all_X) // 8, *CENTERS))
    noisy = len(kernels) == 1 and first.alpha > NOISY_ALPHA
    placed = place_units(sample.all_X, scaler, U, options, rng, most // 2 if noisy else most)
    n_distinct = row_numbers(U).max() + 1
    judged = sample.part(JUDGED_ROWS)

    def fit(kernel: Kernel) -> Solution:
        layer = kernel.layer(placed)
        others = sum_other_rows(layer, len(layer.centers), judged, options)
        return _fit_weights(layer, judged, others, _alphas_to_try(kernel, len(U), n_distinct))

    fits = [fit(kernel) for kernel in kernels]
    if len(placed.centers) < min(n_distinct, GROUP_ROWS):  # fewer units than the width was chosen for
        for factor in (0.5, 2, 4, 8, 16, 32, 64):
            fits.append(fit(replace(first, width=factor * first.width)))
            if factor > 1 and _score(fits[-1]) >= 0.998 * min(map(_score, fits[:-1])):
                break
    fits.sort(key=lambda fit: -fit.trials[0].width)
    return min(fits, key=_score)._replace(trials=[fit.trials[0] for fit in fits])


@one_thread
def learn_kernels(
    sample: Sample, scaler: Coordinates, options: Options, terms: Terms = NO_TERMS, choose_basis: bool = False
) -> list[Kernel]:
    """Return the kernel that the evidence prefers, and a second in the same coordinates if it sees fine detail."""
    part = sample.part(MOST_GROUPS * GROUP_ROWS, MAJORITY)
    if not sample.classifies:
        terms = with_trends(terms, *_as_group(part, scaler, terms)[1:])
    few = _as_group(part, scaler, terms)
    N, d = few.U.shape
    parts = np.array_split(np.arange(N), max(round(N / GROUP_ROWS), 1))
    groups = [Group(few.U[rows], few.T[rows], few.F[rows]) for rows in parts]
    stretch = _first_stretch(few, terms) if options.learns_distance else np.ones(d)
    width = 2 * data_spread(groups[0].U * stretch)
    start = Kernel(terms, "exponential", width, stretch, np.where(terms.is_trend, 1, 0.5))
    freedom = FREEDOM_WITH_LABELS if sample.classifies else FREEDOM
    with options.bar("distance", total=3) as bar:
        kernel = _maximize_evidence(start, groups, freedom if options.learns_distance else 0)  # step 2
        bar.update()
        if options.metric == "full" or (options.metric == "auto" and d <= MOST_MIXED_COLUMNS):
            kernel = _stretch_by_gradients(kernel, groups, insist=options.metric == "full")  # step 3
        bar.update()
        kernels = [kernel]
        is_list = len(part.rows) >= LIST_COPIES * N
        if choose_basis and not is_list:  # step 4
            if _basis_matters(kernel, groups[0]):
                kind = "labels" if sample.classifies else "values"
                kernels = [_gaussian_if_better(kernel, groups, kind) or kernel]
            if not sample.classifies:
                kernels += _fine_detail(kernels[0], _as_group(sample, scaler, terms))
        bar.update()
    # The same kernels, in coordinates where the rows are as spread out as they were before.
    factor = data_spread(groups[0].U) / _spread(kernel, groups)
    return [replace(each, stretch=each.stretch * factor, width=each.width * factor) for each in kernels]


def _as_group(sample: Sample, scaler: Coordinates, terms: Terms) -> Group:
    """Merge the copies of a row. Leave out the far tails of the targets, or those few would decide everything."""
    T = sample.T
    low, high = np.quantile(T, [0.02, 0.98], axis=0)
    reach = np.where(beyond_rounding(high - low, high), high - low, np.inf)
    kept = ((low - reach <= T) & (high + reach >= T)).all(axis=1)
    kept |= kept.mean() < 0.5  # with very many targets, most rows can be far out in one
    X = sample.X[kept]
    U = scaler.apply(X)
    numbers = row_numbers(U)
    U, T, F = (merged(A, numbers) for A in (U, T[kept], terms(X)))
    return Group(U, T - T.mean(axis=0), F - F.mean(axis=0))


def _first_stretch(group: Group, terms: Terms) -> Array:
    """Return a first guess, which favors the columns that explain some of the targets by themselves."""
    U, T, F = group
    correlations = np.linalg.norm(F.T @ T, axis=1) / (np.linalg.norm(F, axis=0) * np.linalg.norm(T) + EPS)
    explained = np.zeros(U.shape[1])
    np.maximum.at(explained, terms.column, correlations**2)
    return (explained + 3 / len(T)) ** (1 / 4)  # chance alone explains about 3 / N


def _spread(kernel: Kernel, groups: list[Group]) -> float:
    return data_spread(kernel.coordinates(groups[0].U))


def _evidence(kernel: Kernel, groups: list[Group]) -> Evidence:
    """Add up the groups' log evidence, as if they were independent."""
    each = [
        kernel_evidence(kernel.in_widths(U), T, kernel.alpha, kernel.basis, F * kernel.factors)
        for U, T, F in groups
    ]
    return Evidence(*(np.sum(parts, axis=0) for parts in zip(*each, strict=True)))


def _maximize_evidence(
    start: Kernel, groups: list[Group], freedom: float = 0.0, narrowest: float = 0.0
) -> Kernel:
    """Raise the evidence by L-BFGS, over factors on the width, α, the lines and the ramps.

    With `freedom`, each column also gets a factor on its stretch, and a twice as free one on its own terms.
    A factor e^θ costs √(1 + (θ / freedom)²). So columns stay alike unless the targets say otherwise, and yet a
    useless one can shrink a long way.
    """
    terms = start.terms
    d = len(start.stretch) if freedom else 0
    # The optimizer sees one list of logarithms: the width, α, all lines, all ramps, d for terms, d stretches.
    members = np.vstack(
        [terms.is_line & ~terms.is_trend, ~terms.is_line, terms.column == np.arange(d)[:, None]]
    )
    freedoms = np.array([1, np.inf, 1, 1] + d * [2 * freedom] + d * [freedom])
    size = np.sqrt(sum(len(group.U) for group in groups))  # keeps the first steps moderate

    def kernel_at(logs: Array) -> Kernel:
        (of_width, of_alpha), of_terms, of_stretch = np.split(logs, [2, 4 + d])
        return replace(
            start,
            width=start.width * np.exp(of_width),
            alpha=start.alpha * np.exp(of_alpha),
            factors=np.minimum(start.factors * np.exp(of_terms @ members), LARGEST_FACTOR),
            stretch=start.stretch * np.exp(of_stretch) if d else start.stretch,
        )

    def cost(logs: Array) -> tuple[float, Array]:
        value, by_stretch, by_alpha, by_size = _evidence(kernel_at(logs), groups)
        gradient = np.hstack([-by_stretch.sum(), by_alpha, members @ by_size, by_stretch[:d]])
        prices = np.hypot(1, logs / freedoms)
        return ((prices - 1).sum() - value) / size, (logs / freedoms**2 / prices - gradient) / size

    spread = _spread(start, groups)
    widths = np.divide([narrowest or spread / 300, spread * 30], start.width)
    alphas = np.divide([WEAKEST_ALPHA[start.basis], STRONGEST_ALPHA], start.alpha)
    bounds = np.log([widths, alphas] + (2 + 2 * d) * [(1e-3, 1e3)])
    first = np.zeros(len(freedoms))
    limits = {"maxfun": STEPS[start.basis], "ftol": TOLERANCE}
    return kernel_at(minimize(cost, first, jac=True, method="L-BFGS-B", bounds=bounds, options=limits).x)


def _stretch_by_gradients(kernel: Kernel, groups: list[Group], insist: bool) -> Kernel:
    """Reshape the distance by the network's own gradients, while the evidence pays for it.

    A direction has d numbers to fit, so even a useless round can gain about d. It must gain twice that.
    """
    d = len(kernel.stretch)
    evidence = _evidence(kernel, groups).value
    for number in range(MOST_ROUNDS):
        stretched = _stretched_once(kernel, groups)
        gain = _evidence(stretched, groups).value - evidence
        if gain <= 2 * d and not (insist and number == 0):
            break
        kernel = stretched
        evidence += gain
    return kernel if kernel.rotation is None else _maximize_evidence(kernel, groups)


def _stretched_once(kernel: Kernel, groups: list[Group]) -> Kernel:
    """Multiply the rows by Γ^¼, for the gradients' outer product Γ, and keep the same overall width."""
    outer = np.sum(
        [
            gradient_outer_product(kernel.in_widths(U), T, kernel.alpha, terms=F * kernel.factors)
            for U, T, F in groups
        ],
        axis=0,
    )
    if not outer.any():
        outer = np.eye(len(outer))
    # These rows say nothing of a column that is constant among them, such as a rare category.
    unseen = np.flatnonzero(np.ptp(np.vstack([group.U for group in groups]), axis=0) == 0)
    outer[unseen, unseen] = outer.diagonal().max()
    step = matrix_power(outer, 1 / 4)
    turned = replace(kernel, rotation=step if kernel.rotation is None else kernel.rotation @ step)
    return replace(turned, width=kernel.width * _spread(turned, groups) / _spread(kernel, groups))


def _basis_matters(kernel: Kernel, group: Group) -> bool:
    """It does not if the targets are noisy, or the rows too sparse to say what lies between them."""
    most_error = MOST_ERROR_BETWEEN_ROWS * group.T.var()
    return kernel.alpha < NOISY_ALPHA and _error_between_rows(kernel, group) < most_error


def _gaussian_if_better(rival: Kernel, groups: list[Group], kind: str, gap: float = 0.0) -> Kernel | None:
    """Start from wide Gaussians, or from narrow ones just above a `gap`. Return them if they beat the rival.

    Rows that nearly repeat vouch for each other, so the evidence alone can favor Gaussians that swing
    wildly between them. The error that those expect of themselves between the rows shows that up.
    """
    start = replace(rival, basis="gaussian", width=1.5 * gap or _spread(rival, groups), alpha=0.03)
    smooth = _maximize_evidence(start, groups[:1], narrowest=gap)
    gain, share = GAUSSIAN_MUST_BEAT[kind]
    wins = _evidence(smooth, groups).value > _evidence(rival, groups).value + gain
    if wins and _error_between_rows(smooth, groups[0]) < share * _error_between_rows(rival, groups[0]):
        return smooth
    return None


def _fine_detail(kernel: Kernel, table: Group) -> list[Kernel]:
    """Try Gaussians about as wide as the gap between rows, on a patch of neighbors. Return them if they do well.

    From a wide start, and on rows drawn from all over the table, the evidence can take detail for noise.
    """
    V = kernel.coordinates(table.U)
    rows = np.sort(np.argsort(squared_distances(V[:1], V)[0])[:PATCH_ROWS])
    gap = np.sqrt(np.median(squared_gaps(V[rows])))
    if not 0 < gap < data_spread(V) / 5:  # rows this sparse show no detail
        return []
    T = table.T[rows]
    F = table.F[rows]
    patch = Group(table.U[rows], T - T.mean(axis=0), F - F.mean(axis=0))
    fine = _gaussian_if_better(kernel, [patch], "patch", gap)
    return [fine] if fine else []


def _error_between_rows(kernel: Kernel, group: Group) -> float:
    """Return the squared error that the units expect of themselves halfway between rows paired at random."""
    U, T, F = group
    F = F * kernel.factors
    C = kernel.between(U, U) + kernel.alpha * np.eye(len(U))
    squared_amplitude = np.mean(T * np.linalg.solve(C + F @ F.T, T))
    k = kernel.between(U, (U + np.roll(U, 1, axis=0)) / 2)
    known = np.einsum("nk,nk->k", k, np.linalg.solve(C, k))
    return float(squared_amplitude * (1 + kernel.alpha - known.mean()))


def _alphas_to_try(kernel: Kernel, n_rows: int, n_distinct: int) -> Array:
    """Leave-one-out rewards memorizing a repeated row, so with copies it may not undercut the evidence's α."""
    copies = n_rows / n_distinct
    a_few_copies = 1.5 < copies < LIST_COPIES and n_distinct > 32
    cautious = a_few_copies or (copies > 1 and kernel.basis == "gaussian")
    weakest = min(kernel.alpha, np.inf if cautious else WEAKEST_ALPHA[kernel.basis])
    alphas = kernel.alpha * ALPHAS
    return alphas[(alphas >= weakest) & (alphas <= MOST_ALPHA)]


def _penalty_root(layer: Layer, size: int) -> Array:
    """Return the lower triangle L for which LLᵀ is K for the units' weights, and the identity for the terms'."""
    H = len(layer.centers)
    K = np.eye(size, order="F")
    for rows in row_blocks(H, H):
        K[:H, :H][:, rows] = activations(layer.centers[rows], layer.centers, layer.widths, layer.basis).T
    K[np.diag_indices(H)] += JITTER
    return cholesky(K, lower=True, overwrite_a=True, check_finite=False)


def _for_plain_ridge(layer: Layer, Z: Array, others: Sums) -> tuple[Array, Sums]:
    """Return Z·L⁻ᵀ, and the sums that go with it. Both arguments are overwritten, to spare memory."""
    L = _penalty_root(layer, Z.shape[1])

    def by_inverse(A: Array) -> Array:
        return solve_triangular(L, A, lower=True, overwrite_b=True, check_finite=False)

    if others.n_rows:
        rounding = SAFE_RIDGE / 100 * others.ZtZ.trace()
        others.ZtZ[np.diag_indices_from(L)] += rounding  # which L⁻¹ would otherwise magnify
        others.ZtZ[:] = by_inverse(by_inverse(others.ZtZ.T).T)
        others = others._replace(mean_z=by_inverse(others.mean_z), ZtT=by_inverse(others.ZtT))
    return by_inverse(Z.T).T, others


@one_thread
def _fit_weights(layer: Layer, judged: Sample, others: Sums, alphas: Array) -> Solution:
    """Fit the weights under the penalty α·wᵀKw, where K holds the activations among the centers.

    That measures the roughness of the output, so it means the same for any centers. With one on every row, Z
    is K, and but for the bias these are lesson 15's w = (K + αI)⁻¹t. With K = LLᵀ and v = Lᵀw the penalty is
    α·vᵀv, which is lesson 05's ridge on the columns Z·L⁻ᵀ. Leave-one-out chooses α for each output.
    """
    T = judged.T
    Z, others = _for_plain_ridge(layer, layer(judged.X), others)
    svd = centered_svd(Z, T) if judged.is_whole else svd_by_sums(add_rows(others, Z, T))
    errors = np.full((len(alphas), T.shape[1]), np.inf)
    held_out = T.copy()
    for index, residuals in enumerate(held_out_residuals(Z, T, alphas, svd)):
        errors[index] = _class_error(T + residuals, T) if judged.classifies else np.mean(residuals**2, axis=0)
        held_out = np.where(errors.argmin(axis=0) == index, T + residuals, held_out)
    chosen = alphas[errors.argmin(axis=0)]

    v = np.empty((Z.shape[1], T.shape[1]))
    bias = np.empty(T.shape[1])
    for alpha in np.unique(chosen):
        own = chosen == alpha
        all_v, all_bias = ridge(Z, T, alpha, svd)
        v[:, own] = all_v[:, own]
        bias[own] = all_bias[own]
    weights = solve_triangular(_penalty_root(layer, len(v)), v, lower=True, trans="T", check_finite=False)

    curve = errors.mean(axis=1)
    shared = float(alphas[curve.argmin()])
    trial = Trial(float(layer.widths[0]), alphas, curve, shared, float(errors.min(axis=0).mean()))
    one_alpha = judged.classifies or len(chosen) == 1
    return Solution(layer, weights, bias, shared if one_alpha else chosen, [trial], (held_out, judged))


def _score(fit: Solution) -> float:
    return fit.trials[0].score


def _class_error(Y: Array, T: Array) -> float:
    """Return the squared error if each class counts equally and Y is rescaled at will.

    Calibration will rescale Y anyway. The plain squared error would hardly notice how a rare class is ranked.
    """
    shares = T @ (1 / T.sum(axis=0)) / T.shape[1]
    y = (Y - shares @ Y) * np.sqrt(shares)[:, None]
    t = (T - shares @ T) * np.sqrt(shares)[:, None]
    agreement = max(np.vdot(y, t), 0)
    explained = agreement**2 / np.vdot(y, y) if agreement else 0
    return max(np.vdot(t, t) - explained, 0) / T.shape[1]
