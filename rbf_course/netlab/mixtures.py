"""Distances, k-means and Gaussian mixtures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.arguments import EPS, Array, Seed, as_numbers, as_positive
from ..core.blocks import by_blocks, row_blocks
from ..core.centers import KMeansStep, kmeans_step
from ..core.classification import indicators
from ..core.distances import CANCELLATION, squared_gaps
from ..core.mixture import Mixture, cluster_shapes, collapsed, em_steps
from .conventions import as_count, as_rows, outputs
from .options import Options, as_options, follow, within_tolerances
from .structures import COVARIANCES, GMM, as_covar_type


def to_mixture(mix: GMM) -> Mixture:
    """Return core's mixture, which counts components along the first axis of full covariances."""
    if mix.covar_type == "full":
        return Mixture(mix.priors, mix.centres, np.moveaxis(mix.covars, -1, 0))
    return Mixture(mix.priors, mix.centres, as_positive("covars", mix.covars))


def set_mixture(mix: GMM, mixture: Mixture) -> None:
    """Store core's mixture in the structure."""
    mix.priors = mixture.priors
    mix.centres = mixture.centers
    mix.covars = np.moveaxis(mixture.covariances, 0, -1) if mixture.kind == "full" else mixture.covariances


def _checked(mix: GMM, x: ArrayLike) -> tuple[GMM, Array]:
    mix = GMM.checked("mix", mix)
    return mix, as_rows("x", x, mix.nin)


def _expanded_squares(x: Array, c: Array) -> Array:
    """Return ‖x‖² + ‖c‖² − 2 x·c. On evenly spaced data, this formula's rounding decides Netlab's ties."""
    norms = (x**2).sum(axis=1)[:, None] + (c**2).sum(axis=1)
    n2 = x @ (-2 * c).T
    n2 += norms
    # It cancels for two points that are much nearer to each other than to the origin.
    ruined = np.flatnonzero(n2 < CANCELLATION * norms)
    for some in row_blocks(len(ruined), x.shape[1]):
        n, h = np.divmod(ruined[some], len(c))
        n2[n, h] = ((x[n] - c[h]) ** 2).sum(axis=1)
    return n2


def dist2(x: ArrayLike, c: ArrayLike, *, nargout: int = 1) -> Any:
    """Return the squared distance from each row of x to each row of c."""
    c = as_rows("c", c)
    return outputs(nargout, _expanded_squares(as_rows("x", x, c.shape[1]), c))


def _steps_by_dist2(x: Array, centres: Array) -> Iterator[KMeansStep]:
    def nearest(block: Array) -> Array:
        return _expanded_squares(block, centres).argmin(axis=1)

    while True:
        step = kmeans_step(x, centres, by_blocks(nearest, x, len(centres)))
        yield step
        centres = step.moved


def _random_rows(x: Array, count: int, rng: Seed, order: ArrayLike | None) -> Array:
    """Return the first rows in `order`, or in a random order."""
    rows = np.random.default_rng(rng).permutation(len(x)) if order is None else as_numbers("order", order)
    if not np.array_equal(np.sort(rows.ravel()), np.arange(len(x))):
        raise ValueError(f"order must hold each of 0 to {len(x) - 1} once; subtract 1 from MATLAB's randperm")
    return x[rows.ravel()[:count].astype(int)]


def _cluster(
    centres: Array, x: Array, options: Options, rng: Seed, order: ArrayLike | None
) -> tuple[KMeansStep, Array]:
    """Return the last step of k-means, and the errlog."""
    if len(centres) > len(x):
        raise ValueError(f"x must have a row for each of the {len(centres)} centers or more, got {len(x)}")
    start = _random_rows(x, len(centres), rng, order) if options[5] else centres
    step, errlog, _ = follow(
        _steps_by_dist2(x, start),
        options,
        error=lambda step: step.error,
        settled=lambda old, new: within_tolerances(options, new.moved - new.centers, new.error - old.error),
    )
    return step, errlog


def kmeans(
    centres: ArrayLike,
    x: ArrayLike,
    options: Options,
    *,
    rng: Seed = None,
    order: ArrayLike | None = None,
    nargout: int = 1,
) -> Any:
    """Return centres, options, post (one-hot, N×H) and errlog. With slot 5 set, start from random rows."""
    centres = as_rows("centres", centres)
    options = as_options(options)
    step, errlog = _cluster(centres, as_rows("x", x, centres.shape[1]), options, rng, order)
    options[8] = step.error
    if nargout in (1, 2):
        return outputs(nargout, step.moved, options)
    post = indicators(step.labels, len(centres)).astype(float)
    return outputs(nargout, step.moved, options, post, errlog)


def gmm(
    dim: int, ncentres: int, covar_type: str, ppca_dim: None = None, *, rng: Seed = None, nargout: int = 1
) -> Any:
    """Return a mixture with equal priors, standard normal centres and unit covariances.

    `covars` has shape (H,) for "spherical", (H, d) for "diag" and (d, d, H) for "full".
    """
    d = as_count("dim", dim)
    H = as_count("ncentres", ncentres)
    kind = as_covar_type("covar_type", covar_type if ppca_dim is None else "ppca")
    mix = GMM(nin=d, ncentres=H, covar_type=kind, priors=np.full(H, 1 / H))
    mix.centres = np.random.default_rng(rng).normal(size=(H, d))
    mix.covars = np.dstack([np.eye(d)] * H) if kind == "full" else np.ones((H, d) if kind == "diag" else H)
    mix.nwts = H + H * d + mix.covars.size
    return outputs(nargout, mix)


def gmminit(
    mix: GMM,
    x: ArrayLike,
    options: Options,
    *,
    rng: Seed = None,
    order: ArrayLike | None = None,
    nargout: int = 1,
) -> Any:
    """Return the mixture started from k-means on random rows.

    A spherical variance is the squared distance to the nearest other centre; others are the clusters' own.
    """
    mix, x = _checked(mix, x)
    options = as_options(options)
    options[5] = 1
    step, _ = _cluster(mix.centres, x, options, rng, order)
    priors, covars = cluster_shapes(x, step.moved, step.labels, COVARIANCES[mix.covar_type])
    if mix.covar_type == "spherical":
        # One cluster's scatter is the mean column variance, which MATLAB divides by N − 1.
        covars = squared_gaps(step.moved) if mix.ncentres > 1 else covars * len(x) / max(len(x) - 1, 1)
    if mix.covar_type == "full":
        covars[collapsed(covars, EPS)] += np.eye(mix.nin)
    else:
        covars[covars < EPS] += 1
    set_mixture(mix, Mixture(priors, step.moved, covars))
    return outputs(nargout, mix)


def gmmem(mix: GMM, x: ArrayLike, options: Options, *, nargout: int = 1) -> Any:
    """Fit the mixture by EM. Return mix, options and errlog; the error is −Σ log p(x)."""
    mix, x = _checked(mix, x)
    options = as_options(options)
    step, errlog, before = follow(
        em_steps(x, to_mixture(mix), floor=EPS),
        options,
        error=lambda step: -step.log_likelihood,
        settled=lambda old, new: abs(new.log_likelihood - old.log_likelihood) < options[3],
    )
    mixture = (before or step).updated  # a step that settles does not update
    set_mixture(mix, mixture)
    if nargout != 1:  # it costs another pass over the data
        options[8] = -mixture.log_density(x).sum()
    return outputs(nargout, mix, options, errlog)


def gmmactiv(mix: GMM, x: ArrayLike, *, nargout: int = 1) -> Any:
    """Return each component's density at each row, N×H."""
    mix, x = _checked(mix, x)
    return outputs(nargout, np.exp(to_mixture(mix).log_components(x)))


def gmmprob(mix: GMM, x: ArrayLike, *, nargout: int = 1) -> Any:
    """Return the mixture's density at each row, shape (N,)."""
    mix, x = _checked(mix, x)
    return outputs(nargout, np.exp(to_mixture(mix).log_density(x)))


def gmmpost(mix: GMM, x: ArrayLike, *, nargout: int = 1) -> Any:
    """Return the responsibilities, N×H, and the densities of `gmmactiv`."""
    mix, x = _checked(mix, x)
    post = to_mixture(mix).responsibilities(x)
    return post if nargout == 1 else outputs(nargout, post, gmmactiv(mix, x))


def gmmsamp(mix: GMM, n: int, *, rng: Seed = None, nargout: int = 1) -> Any:
    """Return n draws, n×d, and the component of each, numbered from 1."""
    data, components = to_mixture(GMM.checked("mix", mix)).sample(as_count("n", n), rng)
    return outputs(nargout, data, components + 1)
