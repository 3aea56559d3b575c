import numpy as np
import pytest

from rbf_course.core import (
    Mixture,
    Network,
    error_gradients,
    fit_network,
    squared_distances,
    squared_mahalanobis,
)
from rbf_course.core.classification import calibrate, one_hot, softmax
from rbf_course.core.gradients import refine_network
from rbf_course.core.mixture import elliptical_activations
from rbf_course.core.scaling import standardizer, whitener


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_standardizing_and_undoing(rng, unit):
    X = np.sort(rng.normal([0, 1e3], [1, 5], (50_000, 2)), axis=0)
    scaler = standardizer(X * unit)
    np.testing.assert_allclose(scaler.apply(X * unit), (X - X.mean(axis=0)) / X.std(axis=0), atol=1e-9)
    np.testing.assert_allclose(scaler.undo(scaler.apply(X * unit)) / unit, X, atol=1e-9)


def test_whitening_gives_mahalanobis_distance(rng):
    X = rng.normal(size=(40, 3)) @ rng.normal(size=(3, 3))
    expected = squared_mahalanobis(X, X[:4], np.cov(X.T, bias=True))
    padded = np.column_stack([X, X[:, 0] + X[:, 1], np.full(40, 0.1)])
    scaler = whitener(padded)
    white = scaler.apply(padded)
    np.testing.assert_allclose(squared_distances(white, white[:4]), expected, atol=1e-8)
    np.testing.assert_allclose(scaler.undo(white), padded, atol=1e-8)


def test_elliptical_units_follow_their_own_covariances(rng):
    X, centers, covariances = rng.normal(size=(9, 2)), np.eye(2), [[[2, 1], [1, 1]], [[1, 0], [0, 9]]]
    Z = elliptical_activations(X, Mixture([0.9, 0.1], centers, covariances), widths=[1, 3])
    for h, width in enumerate([1, 3]):
        squared = squared_mahalanobis(X, centers[[h]], covariances[h])[:, 0]
        np.testing.assert_allclose(Z[:, h], np.exp(-squared / (2 * width**2)))


def test_refinement_recovers_the_network_that_made_the_data(rng):
    X, truth = rng.uniform(-2, 2, (80, 1)), Network([-1, 1], [0.3, 0.6], [2, -1], 0.5)
    T, errors = truth.predict(X), []
    start = fit_network(X, T, [-0.7, 0.6], 0.5)
    refined = refine_network(start, X, T, on_step=lambda network: errors.append(network.error(X, T)))
    np.testing.assert_allclose(refined.centers, truth.centers, atol=1e-5)
    np.testing.assert_allclose(refined.widths, truth.widths, atol=1e-5)
    assert len(errors) > 5 and (np.diff(errors) <= 0).all()


def test_refinement_stops_where_ridge_balances_the_error(rng):
    X = rng.uniform(-2, 2, (60, 1))
    T = np.hstack([np.sin(2 * X), X])
    refined = refine_network(fit_network(X, T, [-1, 1]), X, T, alpha=2.0, max_steps=200)
    np.testing.assert_allclose(error_gradients(refined, X, T).weights, -2.0 * refined.weights, atol=1e-4)


def test_calibration_recovers_true_probabilities(rng):
    Y = rng.random((5000, 3))
    truth = softmax(Y @ [[4, 0, 1], [0, 2, 0], [0, -1, 3]] + [1, 0, 0])
    _, T = one_hot((rng.random((5000, 1)) > truth.cumsum(axis=1)).sum(axis=1))
    matrix, offset, _ = calibrate(Y, T)
    assert np.abs(softmax(Y @ matrix + offset) - truth).mean() < 0.02
