import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import RidgeClassifier
from sklearn.preprocessing import PolynomialFeatures

from rbf_course import core
from rbf_course.core import mappings

FORMULAS = {
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    "tanh": lambda a: np.sinh(a) / np.cosh(a),
    "RBF": lambda a: np.exp(-(a**2) / 2),
    "cubic": lambda a: a**3,
}


@pytest.fixture
def units(rng):
    return rng.normal(size=(14, 2)), mappings.random_directions(14, rng=rng)


@pytest.mark.parametrize("name", FORMULAS)
def test_a_layer_follows_its_formula(rng, units, name):
    X, f = rng.normal(size=(5, 2)), FORMULAS[name]
    measure = (lambda step, _: np.linalg.norm(step)) if name == "RBF" else np.dot
    expected = [[f(measure(x - c, u) / 0.7) for c, u in zip(*units, strict=True)] for x in X]
    assert_allclose(mappings.layer(X, name, *units, 0.7), expected)


def test_a_steep_sigmoid_does_not_overflow():
    with np.errstate(over="raise", invalid="raise"):
        assert_array_equal(mappings.layer([-1, 1], "sigmoid", [0], [1], 1e-6), [[0], [1]])


def test_tanh_and_sigmoid_layers_fit_the_same_function(rng, units):
    X, labels = rng.normal(size=(60, 2)), rng.integers(2, size=60)
    outputs = []
    for name, width, alpha in [("tanh", 0.6, 0.8), ("sigmoid", 0.3, 0.2)]:
        Z = mappings.layer(X, name, *units, width)
        weights, bias = mappings.fit_classifier(Z, labels, alpha)
        outputs.append(Z @ weights + bias)
    assert_allclose(*outputs, atol=1e-10)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_full_cubic_matches_scikit_learn(rng, d):
    X = rng.normal(size=(6, d))
    assert_allclose(mappings.full_cubic(X), PolynomialFeatures(3, include_bias=False).fit_transform(X))


def test_a_cubic_layer_spans_the_full_cubic(rng, units):
    X = rng.normal(size=(40, 2))
    Z, terms = mappings.layer(X, "cubic", *units), mappings.full_cubic(X)
    weights, bias = core.least_squares(Z, terms)
    assert_allclose(Z @ weights + bias, terms, atol=1e-8)


def test_directions_have_length_one_and_no_favorite():
    directions = mappings.random_directions(4000, 3, rng=0)
    assert_allclose(np.linalg.norm(directions, axis=1), 1)
    assert_allclose(directions.mean(axis=0), 0, atol=0.05)


@pytest.mark.parametrize("alpha", [0.01, 30])
def test_the_classifier_matches_scikit_learn(rng, alpha):
    Z, new, labels = rng.normal(size=(50, 4)), rng.normal(size=(200, 4)), rng.integers(2, size=50)
    weights, bias = mappings.fit_classifier(Z, labels, alpha)
    peer = RidgeClassifier(alpha).fit(Z, labels)
    assert_allclose(new @ weights + bias, peer.decision_function(new))
    assert_array_equal(mappings.classify(new, weights, bias), peer.predict(new))


def test_an_output_of_zero_is_class_zero():
    assert_array_equal(mappings.classify([-1, 0, 1], [1], 0), [0, 0, 1])


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda: mappings.layer([1], "relu", [0], [1]), "name"),
        (lambda: mappings.layer([1], "tanh", [0], [1], 0), "width"),
        (lambda: mappings.layer([[1, 2]], "tanh", [[0, 0], [1, 1]], [[1, 0]]), "directions"),
        (lambda: mappings.random_directions(0), "n_units"),
        (lambda: mappings.fit_classifier([1, 2], [-1, 1]), "labels"),
        (lambda: mappings.fit_classifier([1, 2], [[0], [1]]), "labels"),
        (lambda: mappings.classify([[1, 2]], [1, 2, 3], 0), "Z"),
    ],
)
def test_bad_arguments_are_named(call, argument):
    with pytest.raises(ValueError, match=f"^{argument}"):
        call()
