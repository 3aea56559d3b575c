"""The hidden layer, and all that it takes from the inputs alone: scaling, centers and rules for the widths.

U stands for scaled rows. The layer's centers and widths are in the same coordinates. Either kind of network
returns its layer, with the weights, as a `Solution`.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy.spatial.distance import cdist

from ..core.arguments import Array, as_matrix, check_n_centers
from ..core.centers import kmeans, merge_down, representation_error
from ..core.mixture import Mixture, data_variance, fit_mixture, start_mixture
from ..core.model_selection import largest_distance_width, mixture_widths, nearest_center_width
from ..core.network import block_activations
from ..core.scaling import RobustScaler, Scaler, robust_scaler, standardizer, whitener
from .parameters import Options, is_choice
from .sampling import Sample, distinct_rows
from .terms import Terms

Coordinates = Scaler | RobustScaler

MOST_FULL_COLUMNS = 2000  # a whole matrix costs d³ time and d² memory
MOST_COVARIANCE_ENTRIES = 10_000_000
PLAIN_CENTERS = 300  # the most for "auto" in a plain network, which is fitted afresh at every width
AUTO_ELLIPSES = 30
KMEANS_ROWS = 20  # for each center
SCATTERED = 30  # centers that seek out uncovered rows; more would be spent on outliers
KMEANS_STEPS = 2  # many centers cover the data from the start, and more steps barely change the fit
KMEANS_MOVES = 50  # a few centers take more steps: this many over their number
EM_STEPS = 20


@dataclass(frozen=True, eq=False)
class Layer:
    """H units on scaled rows. Elliptical ones take their shapes from the mixture, and their widths stretch those."""

    scaler: Coordinates
    centers: Array
    widths: Array
    basis: str
    mixture: Mixture | None = None  # that placed the centers, if one did
    elliptical: bool = False
    terms: Terms | None = None

    def with_widths(self, widths: Array | float) -> Self:
        """Return the same units with one new width, or with one each."""
        return replace(self, widths=np.full(len(self.centers), widths))

    def __call__(self, X: Array) -> Array:
        """Return Z for rows in the user's units: a column for each unit, and then one for each term."""
        if self.terms:
            X = np.where(self.terms.is_code(X), self.terms.median, X)
        U = self.scaler.scale(X)
        if self.elliptical and self.mixture:
            return np.exp(self.mixture.exponents(U) / self.widths**2)
        Z = block_activations(U, self.centers, self.widths, self.basis)
        return Z if self.terms is None else np.hstack([Z, self.terms(X)])


class Trial(NamedTuple):
    """What leave-one-out found at one width."""

    width: float
    alphas: Array
    errors: Array  # for each alpha; infinite where the shortcut cannot be trusted
    alpha: float  # the one with the least error
    score: float  # by which widths are compared


class Solution(NamedTuple):
    """A trained network, for the sample's standardized or one-hot targets, and how it was tuned."""

    layer: Layer
    weights: Array
    bias: Array
    alpha: float | Array  # one strength, or one for each output
    trials: list[Trial]
    held_out: tuple[Array, Sample] | None  # a classifier's leave-one-out outputs, and their rows


def fit_scaler(X: Array, options: Options, rng: np.random.Generator) -> Coordinates:
    """Return the change of coordinates that `metric` and `standardize` ask for, before any learning."""
    if options.metric == "full" and X.shape[1] > MOST_FULL_COLUMNS:
        raise ValueError(f"metric='full' allows up to {MOST_FULL_COLUMNS} columns, got {X.shape[1]}")
    if options.learns_distance:
        return robust_scaler(X, rng)
    if options.metric != "euclidean" and len(X) <= X.shape[1]:
        raise ValueError(f"metric={options.metric!r} needs more rows than columns, got shape {X.shape}")
    if options.metric == "mahalanobis":
        return whitener(X)
    standard = standardizer(X)
    if options.standardize:
        return standard
    largest = standard.spread.max()
    if largest and not 1e-100 < largest < 1e100:
        raise ValueError(f"X has a spread of {largest:.0e}, too extreme to square; use standardize=True")
    return Scaler(standard.mean, np.ones(X.shape[1]))


def place_units(
    X: Array,
    scaler: Coordinates,
    U: Array,
    options: Options,
    rng: np.random.Generator,
    most: int = PLAIN_CENTERS,
) -> Layer:
    """Return units of width 1, placed among the shuffled rows U. `n_centers="auto"` means up to `most`."""
    if isinstance(options.centers, str):
        centers = _find_centers(X, scaler, U, _count_centers(X, options, most), options, rng)
    else:
        centers = scaler.apply(as_matrix("centers", options.centers, columns=X.shape[1]))
        check_n_centers(len(centers), len(X))
    mixture = None
    if is_choice(options.centers, "mixture"):
        start = _cluster_mixture(U, centers, options.elliptical)
        mixture = steadied(fit_mixture(U, start, EM_STEPS), len(U))
        centers = mixture.centers
    basis = "gaussian" if options.basis == "auto" else options.basis
    return Layer(scaler, centers, np.ones(len(centers)), basis, mixture, options.elliptical)


def _count_centers(X: Array, options: Options, most: int) -> int:
    """Return the number of centers; for "auto", the most that there may be."""
    N, d = X.shape
    if not isinstance(options.n_centers, str):
        check_n_centers(options.n_centers, N)
        return options.n_centers
    # A component needs several rows to have a variance, and more for a covariance.
    if options.elliptical:
        return int(np.clip(N // (2 * d + 2), 1, AUTO_ELLIPSES))
    if "mixture" in (options.centers, options.width):
        return int(np.clip(N // 4, 1, PLAIN_CENTERS))
    return most


def _find_centers(
    X: Array, scaler: Coordinates, U: Array, H: int, options: Options, rng: np.random.Generator
) -> Array:
    """Return random rows, merged rows or k-means centers. A mixture and forward selection start from the last."""
    pool = U[: max(KMEANS_ROWS * H, 500)]
    rows = distinct_rows(pool, H + 1)
    if len(rows) <= H and len(pool) < len(X):  # the pool may have missed the rare rows
        pool = scaler.apply(distinct_rows(X, 2 * H))
        rows = pool
    if len(rows) <= H or options.centers == "random":
        return rows[:H] if options.n_centers == "auto" else np.resize(rows, (H, X.shape[1]))
    if options.centers == "merge":
        return merge_down(pool, H)
    start = kmeans_plus_plus(pool, rows[: max(H - SCATTERED, 1)], H, rng)
    return kmeans(pool, start, max(KMEANS_STEPS, KMEANS_MOVES // H))


def kmeans_plus_plus(X: Array, centers: Array, n_centers: int, rng: np.random.Generator) -> Array:
    """Add rows of X to `centers` until there are `n_centers`, favoring far ones as k-means++ does.

    A row's odds grow as its squared distance from the nearest center. Later rounds draw several rows at
    once, so there are only O(log H) of them. Costs O(NHd).
    """
    drawn = centers
    gaps = np.full(len(X), np.inf)
    while len(centers) < n_centers:
        np.minimum(gaps, cdist(drawn, X, "sqeuclidean").min(axis=0), out=gaps)
        count = min(max(len(centers) // 2, 1), n_centers - len(centers))
        # Each row waits a random time at the rate of its gap, and the first to finish are drawn.
        speeds = gaps / rng.standard_exponential(len(X))
        drawn = X[np.argpartition(-speeds, count - 1)[:count]]
        centers = np.concatenate([centers, drawn])
    return centers


def ruled_widths(layer: Layer, U: Array, width: float | str) -> Array | float:
    """Return what the `width` option means without targets: one number, or one for each center."""
    H, d = layer.centers.shape
    if not isinstance(width, str):
        return float(width)
    if width in ("nearest", "largest"):
        return center_spacing(U, layer.centers, layer.elliptical, width)
    if width == "auto":
        stretch = H ** (1 / d) if layer.elliptical else 1  # H ellipses share the data's volume
        return stretch * data_spread(U, layer.elliptical) / np.sqrt(2)
    # A component's rows lie √d deviations from its center, where a narrower unit would not reach.
    if layer.elliptical:
        return np.sqrt(d)
    mixture = layer.mixture or steadied(_cluster_mixture(U, layer.centers, elliptical=False), len(U))
    return np.sqrt(d) * mixture_widths(mixture)


def data_spread(U: Array, elliptical: bool = False) -> float:
    """Return the root mean square distance of the rows from their mean, or from an ellipse's center."""
    variance = 1 if elliptical else data_variance(U)
    return float(np.sqrt(U.shape[1] * variance))


def center_spacing(U: Array, centers: Array, elliptical: bool, rule: str = "nearest") -> float:
    """Apply a rule to the centers. A lone center has no neighbor, and takes the data's spread."""
    if np.ptp(centers, axis=0).any():
        return nearest_center_width(centers) if rule == "nearest" else largest_distance_width(centers)
    return data_spread(U, elliptical)


def _cluster_mixture(U: Array, centers: Array, elliptical: bool) -> Mixture:
    """Return the mixture of the rows around each center. One with too few gets the typical variance."""
    H, d = centers.shape
    if elliptical and H * d * d > MOST_COVARIANCE_ENTRIES:
        raise ValueError(
            f"metric='elliptical' allows n_centers × columns² up to {MOST_COVARIANCE_ENTRIES:,},"
            f" got {H} × {d}²"
        )
    within = representation_error(U, centers) / U.size
    between = center_spacing(U, centers, elliptical) ** 2 / d / 4
    kind = "full" if elliptical else "spherical"
    return start_mixture(U, centers, kind, spare_variance=within + between)


def steadied(mixture: Mixture, n_rows: int) -> Mixture:
    """Blend each covariance with the average one, as if its component had d + 1 more, typical, rows.

    A component with few rows is often a needle by chance, and makes a poor unit.
    """
    own_rows = n_rows * mixture.priors
    extra_rows = mixture.centers.shape[1] + 1
    trust = own_rows / (own_rows + extra_rows)
    average = np.tensordot(mixture.priors, mixture.covariances, axes=1)
    departures = mixture.covariances - average
    return Mixture(mixture.priors, mixture.centers, average + (departures.T * trust).T)
