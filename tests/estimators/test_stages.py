import numpy as np

from rbf_course.core import Mixture
from rbf_course.estimators.layer import kmeans_plus_plus, steadied


def test_steadying_moves_a_small_component_most():
    mixture = Mixture([0.98, 0.02], [0, 5], [[[1.0]], [[51.0]]])  # the average variance is 2
    np.testing.assert_allclose(steadied(mixture, 100).covariances.ravel(), [1.02, 26.5])


def test_kmeans_plus_plus_never_draws_a_center_again(rng):
    X = np.repeat(np.arange(20.0), 50)[:, None]
    assert sorted(kmeans_plus_plus(X, np.arange(19.0)[:, None], 20, rng).ravel()) == list(range(20))
