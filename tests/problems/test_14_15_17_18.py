"""The answers of the problems on lessons 14, 15, 17 and 18, each found again by another route."""

import numpy as np
import pytest
from problem_support import worked_examples
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.spatial.distance import seuclidean
from scipy.stats import norm
from sklearn.metrics import accuracy_score, balanced_accuracy_score, r2_score

from rbf_course import core

CROSS = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])


def accuracy_with_a_rare_class(good, faulty, alarms, found):
    t = np.repeat([0, 1], [good, faulty])
    y = np.repeat([0, 1, 0], [good - alarms, alarms + found, faulty - found])
    return accuracy_score(t, 0 * t), balanced_accuracy_score(t, y)


def r_squared_of_a_baseline(t, y, constant):
    return r2_score(t, y), r2_score(t, [constant] * 4)


def distance_in_widths(sigma, x, c, deviations, twins):
    relevances = deviations / sigma
    with_copy = seuclidean([1, 1], [0, 0], twins**2)
    return np.exp(-seuclidean(x, c, sigma**2)), min(relevances / relevances.max()), 1 / with_copy


def stencils_by_hand(neighbors, spacing, q, left, right):
    terms = core.monomials(spacing * np.vstack([[0, 0], CROSS]), 2)
    own, *others = np.linalg.lstsq(terms.T, [0, 0, 0, 2, 0, 2], rcond=None)[0]
    return (-q - np.dot(others, neighbors)) / own, 2 * np.polyfit([-left, 0, right], [1, 0, 0], 2)[0]


def collocation_entries(c, inside, edge, sigma):
    def unit(points):
        return core.activations(points, [c], sigma)

    return unit([edge]).item(), -np.sum(unit(inside + 1e-3 * CROSS) - unit([inside])) / 1e-3**2


def confidence_bound(y, v):
    def bounds(deviations):
        return norm.ppf(norm.cdf(deviations), y, np.sqrt(v))

    return bounds(2).max(), brentq(
        lambda count: bounds(count)[np.argmax(y)] - bounds(count)[np.argmin(y)], 0, 6
    )


def improvement_by_hand(best, y, deviation):
    gain, _ = quad(lambda result: (result - best) * norm.pdf(result, y, deviation), best, 50)
    return norm.sf(best, y, deviation), gain


ROUTES = {
    "14": [accuracy_with_a_rare_class, r_squared_of_a_baseline],
    "15": [distance_in_widths],
    "17": [stencils_by_hand, collocation_entries],
    "18": [confidence_bound, improvement_by_hand],
}


@pytest.mark.parametrize(
    ("lesson", "route"), [(lesson, each) for lesson in ROUTES for each in ROUTES[lesson]]
)
def test_another_route_gives_the_same_answers(lesson, route):
    for given, answers in worked_examples(lesson, route.__name__):
        assert answers == pytest.approx(list(route(**given)), abs=1e-5), given
