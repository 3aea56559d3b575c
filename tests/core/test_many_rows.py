"""Work in blocks, and sums by matrix products, against the lessons' few lines."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import logsumexp
from scipy.stats import Covariance, multivariate_normal

from rbf_course import core, netlab
from rbf_course.core import blocks
from rbf_course.core.mixture import COVARIANCE_KINDS


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    """Make a few hundred rows span several blocks, the last one short."""
    monkeypatch.setattr(blocks, "BLOCK_ENTRIES", 256)


@pytest.fixture(params=[(0, 0), (1e6, 0), (0, 1e2), (0, 1e6)], ids=["plain", "shifted", "apart", "far apart"])
def X(request, rng):
    """Two clouds, placed where a sum of squares cancels and where it does not."""
    shift, gap = request.param
    return rng.normal(size=(601, 3)) + shift + gap * (np.arange(601) % 2)[:, None]


@pytest.mark.parametrize("copies", [1, 20], ids=["few columns", "many columns"])
def test_squared_distances(X, copies):
    X = np.tile(X, copies)
    expected = ((X[:, None] - X[:7]) ** 2).sum(axis=2)
    assert_allclose(core.squared_distances(X, X[:7]), expected, rtol=1e-9)
    assert_allclose(netlab.dist2(X, X[:7]), expected, rtol=1e-9)


@pytest.mark.parametrize("basis", core.BASES)
def test_predictions(X, rng, basis):
    network = core.Network(X[:8], rng.uniform(0.5, 2, 8), np.eye(8), np.zeros(8), basis)
    expected = core.BASES[basis](np.linalg.norm(X[:, None] - X[:8], axis=2), network.widths)
    assert_allclose(network.predict(X), expected, rtol=1e-9, atol=1e-10)


@pytest.mark.parametrize("gap", [0, 1e-9, 1e-5, 1e-2])
def test_an_exponential_unit_keeps_its_digits_beside_its_center(rng, gap):
    centers = rng.normal(size=(8, 40))
    X = centers + gap * rng.normal(size=centers.shape)
    network = core.Network(centers, 1, np.eye(8), np.zeros(8), "exponential")
    assert_allclose(network.predict(X), np.exp(-np.linalg.norm(X[:, None] - centers, axis=2)), rtol=1e-11)


def test_backpropagation(X, rng):
    network = core.Network(X[:6], rng.uniform(1, 2, 6), rng.normal(size=(6, 2)), np.ones(2))
    deltas = rng.normal(size=(len(X), 2))
    by_row = core.parameter_jacobian(network, X)
    for ours, slopes in zip(core.backpropagate(network, X, deltas), by_row, strict=True):
        assert_allclose(ours, np.einsum("n...m,nm->...", slopes, deltas), atol=1e-7)


def test_stress_over_several_blocks(rng):
    Y = rng.normal(size=(41, 2))
    targets = core.target_distances(rng.normal(size=(41, 4)))
    differences = Y[:, None] - Y
    distances = np.linalg.norm(differences, axis=2)
    pull = (distances - targets) / (distances + np.eye(41))
    stress, gradient = core.stress_and_gradient(Y, targets)
    assert_allclose(stress, ((distances - targets) ** 2).sum() / 2)
    assert_allclose(gradient, 2 * np.einsum("ij,ijm->im", pull, differences))


def lessons_em_step(X, mixture):
    components = zip(mixture.centers, mixture.full_covariances, strict=True)
    log_joint = np.log(mixture.priors) + np.column_stack(
        [
            multivariate_normal(c, Covariance.from_cholesky(np.linalg.cholesky(S))).logpdf(X)
            for c, S in components
        ]
    )
    log_density = logsumexp(log_joint, axis=1)
    R = np.exp(log_joint - log_density[:, None])
    centers = R.T @ X / R.sum(axis=0)[:, None]
    full = np.array([np.cov(X.T, aweights=r, bias=True) for r in R.T])
    variances = full.diagonal(axis1=1, axis2=2)
    covariances = {"full": full, "diagonal": variances, "spherical": variances.mean(axis=1)}[mixture.kind]
    return R, log_density, centers, covariances


@pytest.mark.parametrize("kind", COVARIANCE_KINDS)
def test_a_step_of_em(X, kind):
    start = core.start_mixture(X, X[:4], kind)
    step = next(core.em_steps(X, start))
    ours = start.responsibilities(X), start.log_density(X), step.updated.centers, step.updated.covariances
    for found, expected in zip(ours, lessons_em_step(X, start), strict=True):
        assert_allclose(found, expected, rtol=1e-10, atol=1e-7)


@pytest.mark.parametrize("kind", COVARIANCE_KINDS)
def test_em_from_a_start_far_from_the_data(rng, kind):
    X = rng.normal(size=(300, 2)) + 1e7
    start = core.Mixture([1], [[1, -1e3]], core.start_mixture(X, X[:1], kind).covariances)
    assert_allclose(core.fit_mixture(X, start, 1).covariances, lessons_em_step(X, start)[3], rtol=1e-6)


def test_whitening(rng):
    X = rng.normal(size=(301, 3)) @ rng.normal(size=(3, 3)) + 1e3
    assert_allclose(np.cov(core.whitener(X).apply(X).T, bias=True), np.eye(3), atol=1e-9)
