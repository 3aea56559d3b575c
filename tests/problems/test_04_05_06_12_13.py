"""Each answer on centers, weights, widths, error bars and maps, found again by another route."""

from itertools import combinations, product

import numpy as np
import pytest
from problem_support import worked_examples
from scipy.interpolate import RBFInterpolator
from scipy.optimize import brentq, minimize_scalar
from scipy.spatial.distance import cdist, pdist
from scipy.stats import norm
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from rbf_course import core


def scatter(points):
    return len(points) * np.var(points)


def merging_by_hand(m, n):
    clusters = list(map(np.full, n, m))
    rises = [scatter(np.append(*pair)) for pair in combinations(clusters, 2)]
    closest = pdist(m[:, None]).argmin()
    return np.append(*list(combinations(clusters, 2))[closest]).mean(), rises[closest], min(rises)


def kmeans_step_by_hand(X, c):
    moved = core.kmeans(X, c, max_steps=1)
    return core.representation_error(X, c), moved[0, 0], core.representation_error(X, moved)


def kmeans_from_two_starts(x):
    end, other = core.kmeans(x, x[:2]), core.kmeans(x, x[[2, 5]])
    return end.max(), core.representation_error(x, end), core.representation_error(x, other)


def e_step_by_hand(x, c, sigma, P):
    def responsibility(prior):
        return core.Mixture([prior, 1 - prior], c, sigma**2).responsibilities([x])[0, 0]

    return responsibility(P[0]), brentq(lambda prior: responsibility(prior) - 0.5, 0.001, 0.999)


def m_step_by_hand(X, R):
    covariance = np.cov(X.T, aweights=R, ddof=0)
    return R.mean(), np.average(X[:, 0], weights=R), covariance.diagonal().mean()


def interpolation_by_hand(x, t, sigma, new):
    curve = RBFInterpolator(x[:, None], t, kernel="gaussian", epsilon=1 / (2**0.5 * sigma), degree=-1)
    return np.linalg.solve(core.activations(x, x, sigma), t)[0], curve([[new]])[0]


def least_squares_by_hand(z, t, e):
    def refitted_bias(last):  # nothing is left to fit in the residuals of a best fit
        return np.polyfit(z, [*e, last], 0)[0]

    return *np.polyfit(z, t, 1), brentq(refitted_bias, -9, 9)


def ridge_by_hand(z, t, strength, fraction):
    def weight(alpha):
        return core.ridge(z[:, None], t, alpha)[0].item()

    fit = Ridge(strength).fit(z[:, None], t)
    return fit.coef_[0], fit.intercept_, brentq(lambda alpha: weight(alpha) / weight(0) - fraction, 0, 99)


def pseudoinverse_by_hand(s, v, ut, strength):
    U = np.linalg.qr(np.random.default_rng(0).normal(size=(5, 2))).Q
    Z, t = U * s @ v, U @ ut
    ridge = Ridge(strength, fit_intercept=False).fit(Z, t)
    return np.linalg.cond(Z.T @ Z), np.linalg.lstsq(Z, t)[0][0], ridge.coef_[0]


def two_stage_training(x, t, new):
    centers = core.kmeans(x, x[[0, 3]])
    sigma = core.nearest_center_width(centers)
    Z = core.activations(x, centers, sigma)
    w = np.linalg.lstsq(Z, t)[0]
    return sigma, Z[3, 0], w[0], core.activations([new], centers, sigma)[0] @ w


def bias_variance_sum(f, y, noise):
    error = np.mean((y[:, None] - [f - noise, f + noise]) ** 2)
    return np.mean((y - f) ** 2) - y.var(), y.var(), error


def width_rules_by_hand(c):
    largest = core.largest_distance_width(c)
    overlaps = [np.sort(core.activations(c, c, width))[:, -2].max() for width in (largest / 8**0.5, largest)]
    return core.nearest_center_width(c), *overlaps


def leave_one_out_by_hand(t, y, leverage, raised_t, raised_y):
    # The left-out output is the target that the fit would reproduce.
    at_a = brentq(lambda target: y[0] + leverage * (target - t[0]) - target, -99, 99)
    at_b = np.roots(np.polyfit([t[1], raised_t], [y[1] - t[1], raised_y - raised_t], 1))[0]
    return at_a, at_b - t[1]


def cross_validation_by_hand(z, t):
    residuals = cross_val_predict(LinearRegression(), z[:, None], t, cv=PredefinedSplit([0, 1, 0, 1])) - t
    return residuals[0], np.sqrt(np.mean(residuals**2))


def ridge_bias_and_variance(z, true, noise, strength):
    # Noise of either sign has the right mean and variance, and only eight draws.
    T = (true * z + noise * np.array(list(product([-1, 1], repeat=3)))).T
    w, plain = (Ridge(alpha, fit_intercept=False).fit(z[:, None], T).coef_ for alpha in (strength, 0))
    return (w.mean() - true) ** 2, w.var(), np.mean((plain - true) ** 2 - (w - true) ** 2)


def posterior_of_one_weight(z, t, alpha, beta, new):
    w = np.linspace(-20, 20, 4001)
    density = norm.pdf(w, 0, alpha**-0.5) * norm.pdf(t, np.outer(w, z), beta**-0.5).prod(axis=1)
    predictive = core.predictive_variance(z[:, None], [[new]], alpha, beta)[0]
    return np.cov(w, aweights=density, ddof=0).item(), np.average(w, weights=density), predictive


def gtm_responsibilities_by_hand(m, x, sigma):
    [R] = core.Mixture(np.full(3, 1 / 3), m, np.full(3, sigma**2)).responsibilities([x])
    return R[1], R @ [-1, 0, 1]


def stress_of_a_projection(X):
    def stress(factor):
        return core.stress_and_gradient(factor * X[:, :1], cdist(X, X))[0]

    return stress(1), minimize_scalar(stress, bounds=(0, 9), options={"xatol": 1e-7}).x


ROUTES = {
    "04": [merging_by_hand, kmeans_step_by_hand, kmeans_from_two_starts, e_step_by_hand, m_step_by_hand],
    "05": [
        interpolation_by_hand,
        least_squares_by_hand,
        ridge_by_hand,
        pseudoinverse_by_hand,
        two_stage_training,
    ],
    "06": [
        bias_variance_sum,
        width_rules_by_hand,
        leave_one_out_by_hand,
        cross_validation_by_hand,
        ridge_bias_and_variance,
    ],
    "12": [posterior_of_one_weight],
    "13": [gtm_responsibilities_by_hand, stress_of_a_projection],
}


@pytest.mark.parametrize(("lesson", "route"), [(key, each) for key in ROUTES for each in ROUTES[key]])
def test_another_route_gives_the_same_answers(lesson, route):
    for given, answers in worked_examples(lesson, route.__name__):
        assert answers == pytest.approx(list(route(**given)), abs=1e-5), given
