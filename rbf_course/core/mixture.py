"""A Gaussian mixture, computed in log space, and fitting it by expectation–maximization (lessons 04, 07, 09)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arguments import (
    EPS,
    Array,
    Indices,
    Seed,
    as_cluster_numbers,
    as_matrix,
    as_numbers,
    as_points_and_centers,
    as_positive,
    as_widths,
    check_choice,
    check_count,
    check_n_centers,
)
from .blocks import by_blocks, sum_blocks
from .centers import nearest_center
from .distances import CANCELLATION, gaussian_exponents, whitening_matrices
from .scaling import FLAT

COVARIANCE_KINDS = ("spherical", "diagonal", "full")
NEGLIGIBLE = -500.0  # exp() below this slows the processor down and adds nothing to a sum that holds a 1
NO_DATA = 1e-100  # a component whose responsibilities sum to less than this owns no data


@dataclass(frozen=True, eq=False)
class Mixture:
    """p(x) = Σ prior_h · N(x; center_h, covariance_h).

    `priors` has shape (H,) and `centers` (H, d). The shape of `covariances` sets their kind: (H,) for
    spherical, (H, d) for diagonal, (H, d, d) for full.
    """

    priors: Array
    centers: Array
    covariances: Array

    def __post_init__(self) -> None:
        object.__setattr__(self, "centers", as_matrix("centers", self.centers))
        object.__setattr__(self, "priors", as_numbers("priors", self.priors))
        object.__setattr__(self, "covariances", as_numbers("covariances", self.covariances))
        H, d = self.centers.shape
        if self.priors.shape != (H,) or self.priors.min() < 0 or abs(self.priors.sum() - 1) > 1e-6:
            raise ValueError(f"priors must be {H} numbers, none negative, that sum to 1, got {self.priors}")
        if self.covariances.shape not in [(H,), (H, d), (H, d, d)]:
            raise ValueError(
                f"covariances must have shape {(H,)}, {(H, d)} or {(H, d, d)}, got {self.covariances.shape}"
            )
        if self.kind != "full":
            as_positive("covariances", self.covariances)

    @property
    def kind(self) -> str:
        """One of "spherical", "diagonal" and "full"."""
        return COVARIANCE_KINDS[self.covariances.ndim - 1]

    @cached_property
    def full_covariances(self) -> Array:
        """The covariances as matrices, H×d×d, whatever their kind."""
        H, d = self.centers.shape
        return self.covariances if self.kind == "full" else self.covariances.reshape(H, -1, 1) * np.eye(d)

    @cached_property
    def whiteners(self) -> Array:
        """The `whitening_matrices` of the components, H×d×d."""
        return whitening_matrices(self.full_covariances)

    @cached_property
    def log_peaks(self) -> Array:
        """The log of each component's density at its own center: −½ log det(2πΣ)."""
        H, d = self.centers.shape
        if self.kind == "full":
            return -0.5 * np.linalg.slogdet(2 * np.pi * self.covariances).logabsdet
        return -0.5 * d * np.log(2 * np.pi * self.covariances.reshape(H, -1)).mean(axis=1)

    def exponents(self, X: Array, offsets: Array | float = 0.0) -> Array:
        """Return offset − ½ (x − c)ᵀ Σ⁻¹ (x − c) for each component and each row of a checked X, N×H."""
        if self.kind != "full":
            return gaussian_exponents(X, self.centers, self.covariances, offsets)
        columns = np.ascontiguousarray(X.T)  # NumPy is faster along the long axis
        squared = np.empty((len(self.centers), len(X)))
        for h, center in enumerate(self.centers):
            whitened = self.whiteners[h].T @ (columns - center[:, None])
            squared[h] = np.einsum("dn,dn->n", whitened, whitened)
        return offsets - squared.T / 2

    def expect(self, X: Array) -> tuple[Array, Array]:
        """The E-step, on a checked X. Return the responsibilities p(h | x), N×H, and log p(x), shape (N,)."""
        with np.errstate(divide="ignore"):
            log_priors = np.maximum(np.log(self.priors), -1e300)  # finite, even for a prior of 0
        log_joint = self.exponents(X, log_priors + self.log_peaks)
        largest = log_joint.max(axis=1)  # taking it out keeps a row's sum from underflowing to 0
        log_joint -= largest[:, None]
        joint = np.exp(log_joint.clip(NEGLIGIBLE, 0, out=log_joint), out=log_joint)
        totals = joint.sum(axis=1)
        joint *= 1 / totals[:, None]
        return joint, largest + np.log(totals)

    def _rows(self, X: ArrayLike) -> Array:
        return as_matrix("X", X, columns=self.centers.shape[1])

    def log_components(self, X: ArrayLike) -> Array:
        """Return log N(x; center_h, covariance_h) for each row and component, N×H."""
        return self.exponents(self._rows(X), self.log_peaks)

    def responsibilities(self, X: ArrayLike) -> Array:
        """Return the probability that each component produced each row, N×H. Rows sum to 1."""
        return self.expect(self._rows(X))[0]

    def log_density(self, X: ArrayLike) -> Array:
        """Return log p(x) for each row, shape (N,)."""
        return by_blocks(lambda block: self.expect(block)[1], self._rows(X), len(self.priors))

    def sample(self, n: int, rng: Seed = None) -> tuple[Array, Indices]:
        """Draw n points, n×d. Also return the index of the component that produced each."""
        check_count("n", n)
        rng = np.random.default_rng(rng)
        labels = rng.choice(len(self.priors), n, p=self.priors / self.priors.sum())
        points = rng.standard_normal((n, self.centers.shape[1]))
        for h, covariance in enumerate(self.covariances):
            own = labels == h
            if self.kind == "full":
                points[own] = points[own] @ np.linalg.inv(self.whiteners[h])
            else:
                points[own] *= np.sqrt(covariance)
        return points + self.centers[labels], labels


def elliptical_activations(X: ArrayLike, mixture: Mixture, widths: ArrayLike = 1.0) -> Array:
    """Return Z[n, h] = exp(−(x_n − c_h)ᵀ Σ_h⁻¹ (x_n − c_h) / 2σ_h²), N×H. Costs O(NHd²).

    The centers and covariances are the mixture's, and σ stretches each ellipse without changing its shape.

    >>> unit = Mixture(priors=[1], centers=[[0, 0]], covariances=[[[4, 0], [0, 1]]])
    >>> elliptical_activations([[2, 0], [0, 1]], unit).round(3).ravel()
    array([0.607, 0.607])
    """
    widths = as_widths(widths, len(mixture.centers))
    X = as_matrix("X", X, columns=mixture.centers.shape[1])
    return np.exp(mixture.exponents(X) / widths**2)


def em_pass(X: Array, mixture: Mixture) -> tuple[float, Array, Array, Array]:
    """Return the mixture's log-likelihood, and each component's count of rows, new center and new covariance."""
    H, d = mixture.centers.shape
    origin = mixture.priors @ mixture.centers  # sums that are taken near the data keep their digits

    def sums(rows: slice) -> tuple:
        R, log_density = mixture.expect(X[rows])  # the E-step shares out the rows
        x = X[rows] - origin
        return log_density.sum(), R.sum(axis=0), R.T @ x, scatters(x, R, mixture.kind)

    # The M-step fits each component to its share. A covariance is the mean square less the squared mean.
    log_likelihood, counts, totals, total_squares = sum_blocks(sums, len(X), max(H, 2 * d))
    means = totals / counts[:, None]
    mean_squares = (total_squares.T / counts).T
    centers = origin + means
    covariances = mean_squares - squares(means, mixture.kind)

    # That subtraction cancels for a component that is narrow and far away, so it is measured from its center.
    ruined = (axis_variances(covariances) < CANCELLATION * axis_variances(mean_squares)).any(axis=1)

    def direct_sums(rows: slice) -> tuple:
        shares = mixture.expect(X[rows])[0] / counts
        return tuple(
            scatters(X[rows] - centers[h], shares[:, [h]], mixture.kind) for h in np.flatnonzero(ruined)
        )

    if ruined.any():
        covariances[ruined] = np.concatenate(sum_blocks(direct_sums, len(X), max(H, 2 * d)))
    return float(log_likelihood), counts, centers, covariances


class EMStep(NamedTuple):
    """One pass of EM: `mixture` is scored and then improved to `updated`."""

    mixture: Mixture
    log_likelihood: float  # of `mixture`
    updated: Mixture


def em_steps(X: ArrayLike, start: Mixture, floor: float | None = None) -> Iterator[EMStep]:
    """Yield the steps of EM from `start`, without end. Each costs O(NHd), or O(NHd²) with full covariances.

    A covariance that collapses is put back to its starting value; only then can the likelihood fall. A
    component that owns no data stays where it is. Collapse means a variance below `floor`, which by default
    is rounding error beside the data's own variance.
    """
    X = as_matrix("X", X, columns=start.centers.shape[1])
    if floor is None:
        floor = collapse_floor(X)
    mixture = start
    while True:
        log_likelihood, counts, centers, covariances = em_pass(X, mixture)
        idle = counts < NO_DATA
        centers[idle] = mixture.centers[idle]
        covariances[idle] = mixture.covariances[idle]
        reset = collapsed(covariances, floor)
        covariances[reset] = start.covariances[reset]
        updated = Mixture(counts / len(X), centers, covariances)
        yield EMStep(mixture, log_likelihood, updated)
        mixture = updated


def fit_mixture(X: ArrayLike, start: Mixture, max_steps: int = 100, tolerance: float = 1e-4) -> Mixture:
    """Run EM until the log-likelihood per row changes by less than `tolerance`.

    >>> X = [0, 1, 10, 11]
    >>> fit_mixture(X, start_mixture(X, centers=[0, 10])).covariances
    array([0.25, 0.25])
    """
    check_count("max_steps", max_steps)
    previous = -np.inf
    for step in islice(em_steps(X, start), max_steps):
        if abs(step.log_likelihood - previous) < tolerance * np.shape(X)[0]:
            break
        previous = step.log_likelihood
    return step.updated


def cluster_shapes(X: Array, centers: Array, labels: Indices, kind: str) -> tuple[Array, Array]:
    """Return each cluster's share of the rows (at least one), and its mean scatter about its center."""
    counts = np.maximum(np.bincount(labels, minlength=len(centers)), 1)
    clusters = [X[labels == h] - center for h, center in enumerate(centers)]
    shapes = [scatters(rows, np.ones((len(rows), 1)) / max(len(rows), 1), kind) for rows in clusters]
    return counts / counts.sum(), np.concatenate(shapes)


def start_mixture(
    X: ArrayLike,
    centers: ArrayLike,
    kind: str = "spherical",
    labels: Indices | None = None,
    spare_variance: float | None = None,
) -> Mixture:
    """Turn clusters into a mixture: priors from their sizes, covariances from their scatter.

    Rows belong to their nearest center unless `labels` are given. A cluster too small to have a covariance
    gets `spare_variance` added in every direction; the default is the variance of all the data.
    """
    X, centers = as_points_and_centers(X, centers)
    check_n_centers(len(centers), len(X))
    check_choice("kind", kind, COVARIANCE_KINDS)
    labels = (
        nearest_center(X, centers) if labels is None else as_cluster_numbers(labels, len(X), len(centers))
    )
    priors, covariances = cluster_shapes(X, centers, labels, kind)
    spare = data_variance(X) if spare_variance is None else spare_variance
    too_small = collapsed(covariances, collapse_floor(X))
    covariances[too_small] += spare * np.eye(X.shape[1]) if kind == "full" else spare
    return Mixture(priors, centers, covariances)


def squares(offsets: Array, kind: str) -> Array:
    """Return (x − c)(x − c)ᵀ for each row of offsets, or its diagonal, or the mean of that, as the kind needs."""
    if kind == "full":
        return offsets[:, :, None] * offsets[:, None, :]
    return offsets**2 if kind == "diagonal" else np.vecdot(offsets, offsets) / offsets.shape[1]


def scatters(offsets: Array, R: Array, kind: str) -> Array:
    """Return the sum of the rows' `squares`, weighted by each column of R in turn."""
    if kind == "full":
        columns = np.ascontiguousarray(offsets.T)
        return np.array([(columns * weights) @ offsets for weights in R.T])
    return R.T @ squares(offsets, kind)


def data_variance(X: Array) -> float:
    """Return the mean variance of the columns, or 1 if all rows are the same."""
    return float((X - X[0]).var(axis=0).mean()) or 1.0


def collapse_floor(X: Array) -> float:
    """Return the variance that counts as collapse: rounding error beside that of the narrowest varying column."""
    variances = (X - X[0]).var(axis=0)
    return EPS * float(min(variances[variances > 0], default=1.0))


def axis_variances(covariances: Array) -> Array:
    """Return each component's variances along the axes, as a row."""
    if covariances.ndim == 3:
        return covariances.diagonal(axis1=1, axis2=2)
    return covariances.reshape(len(covariances), -1)


def collapsed(covariances: Array, floor: float) -> np.ndarray:
    """Mark the components of a mixture that have shrunk onto a point, a line or a plane."""
    variances = axis_variances(covariances)
    tiny = variances.min(axis=1) < floor
    if covariances.ndim < 3:
        return tiny
    spread = np.sqrt(np.maximum(variances, floor))
    correlations = covariances / spread[:, :, None] / spread[:, None, :]
    return tiny | (np.linalg.eigvalsh(correlations)[:, 0] < FLAT)
