from itertools import islice

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import multivariate_normal
from sklearn.decomposition import PCA

from rbf_course.core.evidence import evidence_steps, posterior_mean, predictive_variance
from rbf_course.core.gtm import gtm_steps, latent_grid, magnification, start_gtm
from rbf_course.core.network import Network, activations
from rbf_course.core.neuroscale import neuroscale_steps, pca_projection, principal_axes, stress_and_gradient
from rbf_course.core.weights import with_bias


@pytest.mark.parametrize("shape", [(12, 4), (3, 7)])
def test_the_posterior_and_evidence_are_those_of_a_gaussian_process(rng, shape):
    Phi, new, T = rng.normal(size=shape), rng.normal(size=(5, shape[1])), rng.normal(size=(shape[0], 2))
    K, cross = Phi @ Phi.T / 0.5 + np.eye(len(Phi)) / 4, new @ Phi.T / 0.5
    np.testing.assert_allclose(new @ posterior_mean(Phi, T, 0.5, 4), cross @ np.linalg.solve(K, T))
    covariance = new @ new.T / 0.5 - cross @ np.linalg.solve(K, cross.T)
    np.testing.assert_allclose(predictive_variance(Phi, new, 0.5, 4), covariance.diagonal() + 1 / 4)
    expected = multivariate_normal(cov=K).logpdf(T.T).sum()
    assert next(evidence_steps(Phi, T, 0.5, 4)).log_evidence == pytest.approx(expected)


def test_the_evidence_procedure_finds_the_noise(rng):
    Phi = rng.normal(size=(2000, 10))
    T = Phi @ rng.normal(size=10) + rng.normal(0, 0.1, 2000)
    first, *_, last = islice(evidence_steps(Phi, T, 10, 1), 6)
    assert last.beta == pytest.approx(100, rel=0.1) and last.log_evidence > first.log_evidence


def test_error_bars_need_a_prior_when_the_data_leave_weights_open():
    with pytest.raises(ValueError, match="alpha must be positive"):
        predictive_variance([[1, 1], [2, 2]], [[1, 0]], alpha=0, beta=1)


def test_principal_axes_match_scikit_learn(rng):
    X = rng.normal(size=(30, 4)) @ rng.normal(size=(4, 4)) + 5
    np.testing.assert_allclose(principal_axes(X)[0], PCA().fit(X).explained_variance_)
    np.testing.assert_allclose(pca_projection(X, 2), PCA(2).fit_transform(X))


def test_shadow_targets_never_raise_the_stress_and_recover_a_flat_map(rng):
    X = np.tile(rng.normal(size=(150, 2)), (2, 1))  # repeated rows, and more than one block of them
    Phi, D = with_bias(X), cdist(X, X)
    steps = list(islice(neuroscale_steps(Phi, D, rng.normal(size=(3, 2))), 100))
    assert (np.diff([step.stress for step in steps]) <= 0).all() and not steps[0].kept
    assert steps[-1].stress == stress_and_gradient(Phi @ steps[-1].weights, D)[0] < 1e-6


@pytest.mark.parametrize("offset", [0, 1e6])
def test_gtm_steps_raise_the_likelihood_wherever_the_data_lie(rng, offset):
    X, latent = rng.normal(size=(100, 3)) + offset, latent_grid([5, 4])
    Phi = with_bias(activations(latent, latent_grid([2, 2])))
    steps = list(islice(gtm_steps(X, Phi, start_gtm(X, latent, Phi)[1]), 10))
    assert (np.diff([step.log_densities.sum() for step in steps]) > 0).all()
    R, n2 = steps[-1].mixture.responsibilities(X), cdist(X, Phi @ steps[-1].weights, "sqeuclidean")
    assert steps[-1].updated.covariances == pytest.approx((R * n2).sum() / X.size)


@pytest.mark.parametrize(("n_units", "width"), [(4, 2), (4, 4), (5, 4), (8, 0.5), (8, 2)])
@pytest.mark.parametrize("n_rows", [20, 200])
def test_gtm_steps_raise_the_likelihood_with_wide_units_and_no_prior(rng, n_rows, n_units, width):
    a, b = rng.uniform(-2, 2, (2, n_rows))
    X = np.column_stack([a, b, np.sin(2 * a) * b]) + rng.normal(0, 0.05, (n_rows, 3))
    latent = latent_grid([10, 10])
    Phi = with_bias(activations(latent, latent_grid([n_units, n_units]), width))
    steps = list(islice(gtm_steps(X, Phi, start_gtm(X, latent, Phi)[1]), 20))
    resumed = islice(gtm_steps(X, Phi, steps[-1].updated), 10)
    assert np.diff([step.log_densities.sum() for step in [*steps, *resumed]]).min() > -0.01


def test_grid_points_that_own_no_data_stay_near_the_clusters(rng):
    X = np.repeat([[0.0], [5.0]], 100, axis=0) + rng.normal(0, 0.1, (200, 3))
    latent = latent_grid([10, 10])
    Phi = with_bias(activations(latent, latent_grid([8, 8]), 2 / 7))  # as wide as their spacing
    *_, last = islice(gtm_steps(X, Phi, start_gtm(X, latent, Phi)[1]), 40)
    assert np.abs(last.updated.centers).max() < 1000


def test_magnification_is_the_area_of_a_small_square(rng):
    network = Network(latent_grid([2, 2]), np.ones(4), rng.normal(size=(4, 3)), np.zeros(3))
    corner, *others = network.predict(0.3 + 1e-6 * np.array([[0, 0], [1, 0], [0, 1]]))
    area = np.linalg.norm(np.cross(*(others - corner))) / 1e-12
    assert magnification(network, [[0.3, 0.3]]) == pytest.approx([area], rel=1e-4)
