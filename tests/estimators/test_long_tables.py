"""A table that is summed in blocks gives what the lessons' functions give on the whole of it."""

import numpy as np
import pytest

from rbf_course import RBFClassifier, RBFRegressor, core
from rbf_course.estimators.long_tables import NO_ROWS, add_rows, exact_svd, svd_by_sums


@pytest.mark.parametrize(
    ("shape", "exact"), [((90,), False), ((90, 2), False), ((90, 1), True), ((90, 2), True)]
)
def test_rows_can_join_in_by_their_sums(rng, shape, exact):
    Z, T = np.sort(rng.normal(size=(90, 6)), axis=0) + 1e3, rng.normal(size=shape) + 50
    sums = NO_ROWS
    for rows in np.split(np.arange(90), [20, 21]):
        sums = add_rows(sums, Z[rows], T[rows])
    svd = svd_by_sums(sums)
    if exact:
        svd = exact_svd(svd, np.asarray, Z, T)
    for ours, whole in zip(core.ridge(Z[:20], T[:20], 0.3, svd), core.ridge(Z, T, 0.3), strict=True):
        np.testing.assert_allclose(ours, whole)
    for alpha, ours in zip(
        [0.3, 7], core.leave_one_out_residuals(Z[:20], T[:20], [0.3, 7], svd), strict=True
    ):
        for n in range(20):
            weights, bias = core.ridge(np.delete(Z, n, axis=0), np.delete(T, n, axis=0), alpha)
            np.testing.assert_allclose(ours[n], Z[n] @ weights + bias - T[n])


@pytest.mark.parametrize("n_rows", [300, 1001, 6000])
@pytest.mark.parametrize("alpha", [0, 1e-13, 0.01])
def test_a_plain_network_of_any_length_is_the_ridge_of_lesson_05(rng, n_rows, alpha):
    X = rng.uniform(-1, 1, (n_rows, 2))
    t = np.sin(3 * X[:, 0]) * X[:, 1] + rng.normal(0, 0.1, n_rows)
    model = RBFRegressor(centers=X[:25], width=1.5, alpha=alpha, standardize=False).fit(X, t)
    network = core.fit_network(X, t, X[:25], 1.5, alpha=alpha)
    np.testing.assert_allclose(model.predict(X), network.predict(X), atol=1e-5)


def test_a_long_table_is_calibrated_without_a_ridge(rng):
    X = rng.uniform(-1, 1, (9000, 2))
    chance = 1 / (1 + np.exp(-4 * X[:, 0]))
    model = RBFClassifier(centers=X[:10], width=3, alpha=0).fit(X, rng.random(9000) < chance)
    assert np.abs(model.predict_proba(X)[:, 1] - chance).mean() < 0.03
