"""The answers of the problems on lessons 07 to 09, each found again by another route."""

import numpy as np
import pytest
from problem_support import worked_examples
from scipy.optimize import approx_fprime, brentq
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from scipy.stats import norm
from sklearn.metrics import log_loss
from sklearn.preprocessing import StandardScaler

from rbf_course import core


def descended(error, theta, rate, steps=1):
    for _ in range(steps):
        theta = theta - rate * approx_fprime(theta, error)
    return theta


def standardize_and_undo(column, new, m2, v2, center):
    second = m2 + np.sqrt(v2) * np.array([1, -1, 1, -1])
    scaler = StandardScaler().fit(np.column_stack([column, second]))
    return scaler.transform([[new, 0]])[0, 0], scaler.inverse_transform([[0, center]])[0, 1]


def covariance_of_points(X):
    return np.cov(X.T, bias=True)[0, 1], np.corrcoef(X.T)[0, 1]


def diagonal_mahalanobis(x, c, Sigma):
    rows = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * np.sqrt(np.diag(Sigma)) * [10, 1]
    squares = (rows[:, None] - rows) ** 2
    return core.squared_mahalanobis([x], c, Sigma).min() ** 0.5, squares[..., 0].sum() / squares.sum()


def whiten_a_point(Sigma, m, x):
    axis = np.array([1, 1]) / np.sqrt(2)
    return axis @ (x - m) / np.sqrt(axis @ Sigma @ axis), mahalanobis(x, m, np.linalg.inv(Sigma))


def elliptical_activation(Sigma, c, x, mirrored, d, H):
    [D2], [mirrored_D2] = core.squared_mahalanobis([x, mirrored], [c], Sigma)
    return D2, np.exp(-mirrored_D2 / 2), H * (len(np.triu_indices(d)[0]) + d + 1) + 1


def when_to_stop(training, validation, N):
    assert np.all(np.diff(training) < 0)
    [best] = [epoch for epoch, E in enumerate(validation, 1) if min(validation) == E]
    return best, brentq(lambda residual: np.sum(np.full(N, residual) ** 2) / 2 - validation[-1], 0, 9)


def step_on_the_weights(Z, t, w, b, eta):
    return descended(lambda w: np.sum((core.with_bias(Z) @ w - t) ** 2) / 2, np.append(w, b), eta)[[0, 2]]


def limit_of_the_rate(z, k, start, eta, tried, growth):
    def after(curvature, rate, theta=1.0, steps=1):
        return descended(lambda theta: curvature * theta[0] ** 2 / 2, np.array([theta]), rate, steps)[0]

    def error(w):
        return np.sum((w * np.array(z) - [1, 2, 3]) ** 2) / 2

    limit = brentq(lambda rate: error(descended(error, np.zeros(1), rate)) - error(0), 0.1, 9)
    curvature = brentq(lambda curvature: after(curvature, tried) + growth, 0, 99)
    return after(k, eta, start, 3), limit, brentq(lambda rate: after(curvature, rate), 0, 9)


def step_on_a_center(x, c, sigma, w, b, t, eta):
    [by_c] = core.error_gradients(core.Network([c], [sigma], [w], b), [x], [t]).centers
    return by_c[0], c[1] - eta * by_c[1]


def step_on_a_width(x, t, c, sigma, w, narrow, slope, eta):
    [by_sigma] = core.error_gradients(core.Network([[c]], [sigma], [w], 0), x, t).widths
    return by_sigma, np.exp(descended(lambda log: slope * np.exp(log[0]), np.log([narrow]), eta))[0]


def one_hot_decision(W, b, z, other, true):
    target = core.one_hot([1, 2, 3, 4])[1][true - 1]
    return np.argmax(core.with_bias([z]) @ np.vstack([W, b])) + 1, np.linalg.norm(other - target) ** 2 / 2


def normalized_posterior(priors, densities, of_A):
    both = np.array([of_A, 1 - np.array(of_A)]) * priors  # P(class, component)
    near, far = both @ densities, both @ densities / 10
    return near[0] / near.sum(), far[1] / far.sum()


def softmax_by_hand(logits, P, true, wanted):
    needed = brentq(lambda first: softmax([first, *logits[1:]])[0] - wanted, -9, 9)
    return softmax(logits)[0], needed, log_loss(true, P, labels=[1, 2, 3], normalize=False)


def cross_entropy_step(z, w, b, classes, eta):
    true, wrong = classes - 1
    theta = descended(lambda theta: -np.log(softmax(theta[:3] * z + theta[3:])[true]), np.append(w, b), eta)
    new_w, new_b = theta.reshape(2, 3)
    return new_w[true], new_b[wrong], (new_w * z + new_b - w * z - b)[true]


def bayes_with_gaussians(counts, c, sigma, x, shared):
    joint = counts * norm.pdf(x, c, sigma)
    boundary = brentq(lambda x: np.diff(np.log(counts) + norm.logpdf(x, c, shared))[0], 0, 9)
    return joint[0] / joint.sum(), boundary


ROUTES = {
    "07": [
        standardize_and_undo,
        covariance_of_points,
        diagonal_mahalanobis,
        whiten_a_point,
        elliptical_activation,
    ],
    "08": [when_to_stop, step_on_the_weights, limit_of_the_rate, step_on_a_center, step_on_a_width],
    "09": [one_hot_decision, normalized_posterior, softmax_by_hand, cross_entropy_step, bayes_with_gaussians],
}


@pytest.mark.parametrize(
    ("lesson", "route"), [(lesson, each) for lesson in ROUTES for each in ROUTES[lesson]]
)
def test_another_route_gives_the_same_answers(lesson, route):
    for given, answers in worked_examples(lesson, route.__name__):
        assert answers == pytest.approx(list(route(**given)), abs=1e-5), given
