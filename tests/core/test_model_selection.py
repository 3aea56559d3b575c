"""Each shortcut against the slow computation that it stands for."""

import numpy as np
import pytest

from rbf_course.core import activations, ridge
from rbf_course.core.model_selection import (
    forward_selection,
    k_fold_error,
    k_folds,
    leave_one_out_error,
    leave_one_out_residuals,
)


def refitted(Z, T, alpha, left_out):
    weights, bias = ridge(Z[~left_out], T[~left_out], alpha)
    return Z @ weights + bias - T


@pytest.mark.parametrize(("n_centers", "alpha"), [(6, 0), (6, 0.5), (25, 1e-3), (40, 1e-3)])
@pytest.mark.parametrize("shape", [(25,), (25, 3)])
def test_leave_one_out_equals_refitting(rng, n_centers, alpha, shape):
    Z, T = activations(rng.normal(size=(25, 2)), rng.normal(size=(n_centers, 2))), rng.normal(size=shape)
    slow = [refitted(Z, T, alpha, np.arange(25) == n)[n] for n in range(25)]
    np.testing.assert_allclose(leave_one_out_residuals(Z, T, alpha), slow, rtol=1e-7)
    assert leave_one_out_error(Z, T, alpha) == pytest.approx(k_fold_error(Z, T, alpha, n_folds=25))


@pytest.mark.parametrize("width", [0.1, 0.5, 1])
def test_leave_one_out_does_not_score_an_interpolant_by_rounding_error(rng, width):
    X = rng.normal(size=(20, 2))
    assert np.isinf(leave_one_out_residuals(activations(X, X, width), rng.normal(size=20))).all()


def test_folds_hold_each_row_once():
    assert sorted(np.concatenate(k_folds(11, 3, rng=0))) == list(range(11))
    with pytest.raises(ValueError, match="n_folds must be at most"):
        k_folds(3, 4)


@pytest.mark.parametrize("alpha", [0, 0.2])
def test_forward_selection_equals_trying_every_column(rng, alpha):
    X, T = rng.normal(size=(30, 2)), rng.normal(size=(30, 2))
    Z, chosen = activations(X, X[:15]), []

    def error(columns):
        weights, bias = ridge(Z[:, columns], T, alpha)
        return (((Z[:, columns] @ weights + bias - T) ** 2).sum() + alpha * (weights**2).sum()) / 2

    for column, reported in zip(*forward_selection(Z, T, 8, alpha), strict=True):
        assert column == min(set(range(15)) - set(chosen), key=lambda h: error([*chosen, h]))
        chosen.append(column)
        assert reported == pytest.approx(error(chosen))


def test_forward_selection_gains_nothing_from_a_repeated_column(rng):
    order, errors = forward_selection(np.tile(rng.normal(size=(20, 2)), 2), rng.normal(size=20), 4)
    assert sorted(order) == [0, 1, 2, 3]
    assert errors[0] > errors[1] == errors[3]
