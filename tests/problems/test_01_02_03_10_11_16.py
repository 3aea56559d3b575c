"""Each numeric answer of these lessons' problems, found again by another route."""

from itertools import product

import numpy as np
import pytest
from problem_support import worked_examples
from scipy.optimize import brentq, fsolve, minimize_scalar
from scipy.spatial.distance import mahalanobis
from scipy.special import softmax
from scipy.stats import binom
from sklearn.kernel_ridge import KernelRidge

from rbf_course import core, netlab
from rbf_course.core import mappings


def root(f, low=0.05, high=100):
    return brentq(f, low, high)


def gaussian_both_ways(x, c, sigma, level, wanted):
    def at_x(width):
        return core.activations([x], [c], width).item()

    return at_x(sigma), root(lambda r: core.gaussian(r, sigma) - level), root(lambda s: at_x(s) - wanted)


def splines_and_multiquadrics(r, unit, sigma, level):
    return core.tps(r), core.tps(r, unit), root(lambda r: core.inverse_multiquadric(r, sigma) - level)


def distance_in_deviations(c, x, variance, limit):
    def D(point):
        return mahalanobis(point, c, np.linalg.inv(np.diag(variance)))

    return D(x), root(lambda x2: D([x[0], x2]) - limit, low=c[1])


def shares(r, sigma):
    return softmax(-((r / sigma) ** 2) / 2)


def weighted_average_by_hand(spots, t, x, sigma):
    return [shares(x - spots, width) @ t for width in (sigma, 1e-3, 1e6)]


def width_from_an_estimate(r, t, y):
    sigma = root(lambda width: shares(r, width) @ t - y)
    return shares(r, sigma)[0], sigma


def room_for_a_boundary(w, off, on, x1):
    biases = [b for b in np.arange(-400, 400) / 8 if max(off @ w + b) <= 0 <= min(on @ w + b)]
    return max(biases), root(lambda x2: w @ [x1, x2] + np.mean(biases), low=-100)


def counting_labelings(N, d, H, many):
    half = np.flatnonzero(np.isclose(binom.cdf(np.arange(many), many - 1, 0.5), 0.5)).item()
    return *binom.cdf([d, H], N - 1, 0.5), half


def two_mappings_of_a_line(ends, w2, sigma):
    _, w1, b = w2 * np.poly(ends)
    return w1, b, core.gaussian(np.ptp(ends) / 2, sigma)


def mapping_and_back(a, sigma, x, image):
    def mapped(point):
        return core.activations([point], [[0, 0], [a, 0]], sigma)[0]

    point = fsolve(lambda point: np.log(mapped(point) / image), [a / 2, 2])
    return *mapped(x), point @ point, point[0]


def xor_on_four_corners(c, sigma, t):
    Z = core.activations(list(product(*c.T)), c, sigma)
    targets = t[[0, 1, 1, 0]]
    w, b = core.least_squares(Z, targets)
    assert np.allclose(Z @ w + b, targets)
    return Z[2, 0], w[0], b


def parameters_by_hand(d, H, M, N):
    X, T = np.split(np.random.default_rng(0).normal(size=(N, d + M)), [d], axis=1)
    network = core.fit_network(X, T, X[:H])
    linear = network.weights.size + network.bias.size
    return core.count_parameters(d, H, M), linear, core.with_bias(network.activations(X)).size


def forward_pass_by_hand(x, c, sigma, w, b):
    network = core.Network(c, sigma, w, b)
    return network.activations([x])[0, 0], network.predict([x]).item()


def network_from_its_curve(far, peak, c, x, y):
    def misses(unknown):
        w, b, log_width = unknown
        return core.Network([c], np.exp(log_width), [w], b).predict([c, x, 1e6]) - [peak, y, far]

    w, _, log_width = fsolve(misses, [peak, 0, 1])
    return w, np.exp(log_width)


def lowering_the_error(z, t, w, b):
    def E(w, b):
        return np.linalg.norm(w * z + b - t) ** 2 / 2

    return E(w, b), minimize_scalar(lambda b: E(w, b)).x, minimize_scalar(lambda w: E(w, b)).x


def through_two_points(c, x, t, sigma):
    w, b = core.least_squares(core.activations(x, [c], sigma), t)
    return *w, b, core.Network([c], sigma, w, b).predict(np.arange(-40, 40) / 4).max()


def netlab_network(basis, **fields):
    net = netlab.rbf(1, len(fields["c"]), 1, basis, rng=0)
    for name, value in fields.items():
        setattr(net, name, value)
    return net


def reading_a_netlab_network(c, wi, w2, b2, x, sizes):
    gaussians = netlab_network("gaussian", c=c[:, None], wi=wi, w2=w2[:, None], b2=[b2])
    _, z = netlab.rbffwd(netlab_network("tps", c=c[:, None]), [[x]], nargout=2)
    return netlab.rbffwd(gaussians, [[x]]).item(), z[0, 1], netlab.rbf(*sizes, "tps", rng=0).nwts


def netlab_widths_by_hand(c, scale):
    default, scaled = (netlab.rbfsetfw(netlab_network("gaussian", c=c[:, None]), each) for each in (0, scale))
    return default.wi[0], netlab.rbffwd(default, [[c[1]]], nargout=2)[1][0, 0], np.sqrt(scaled.wi[0])


def one_unit_three_mappings(x, c, u, sigma):
    def unit(name, point):
        return mappings.layer([point], name, [c], [u], sigma).item()

    highest = minimize_scalar(lambda step: -np.log(unit("RBF", x + step * np.array([-u[1], u[0]]))))
    return unit("sigmoid", x), unit("tanh", x), np.exp(-highest.fun)


def the_fourth_corner(p, q, y, wanted):
    corners = np.array([[-p, q], [p, q], [p, -q], [-p, -q]])
    powers = core.with_bias(np.hstack([corners, corners**2, corners**3]))
    with_cross_term = np.column_stack([powers, corners.prod(axis=1)])
    return powers[3] @ np.linalg.pinv(powers[:3]) @ y, np.linalg.pinv(with_cross_term)[-1] @ [*y, wanted]


def is_it_a_kernel(near, far, w):
    K = np.eye(3) + np.diag(near, 1) + np.diag(near, -1) + np.diag([far], 2) + np.diag([far], -2)
    eigenvalues, U = np.linalg.eigh(K)
    assert eigenvalues[0] < 0
    return (w @ U) ** 2 @ eigenvalues, minimize_scalar(lambda v: ([1, v, 1] @ U) ** 2 @ eigenvalues).fun


def kernel_ridge_on_two_points(x, t, sigma, ridge, beyond):
    model = KernelRidge(alpha=ridge, kernel="laplacian", gamma=1 / sigma).fit(x[:, None], t)
    return model.dual_coef_[0], *model.predict([[x[1]], [x[1] + beyond]])


ROUTES = {
    "01": [
        gaussian_both_ways,
        splines_and_multiquadrics,
        distance_in_deviations,
        weighted_average_by_hand,
        width_from_an_estimate,
    ],
    "02": [
        room_for_a_boundary,
        counting_labelings,
        two_mappings_of_a_line,
        mapping_and_back,
        xor_on_four_corners,
    ],
    "03": [
        parameters_by_hand,
        forward_pass_by_hand,
        network_from_its_curve,
        lowering_the_error,
        through_two_points,
    ],
    "10": [reading_a_netlab_network, netlab_widths_by_hand],
    "11": [one_unit_three_mappings, the_fourth_corner],
    "16": [is_it_a_kernel, kernel_ridge_on_two_points],
}


@pytest.mark.parametrize(
    ("lesson", "route"), [(lesson, each) for lesson in ROUTES for each in ROUTES[lesson]]
)
def test_another_route_gives_the_same_answers(lesson, route):
    for given, answers in worked_examples(lesson, route.__name__):
        assert list(route(**given)) == pytest.approx(answers, abs=1e-5), given
