"""Data as people bring it: with defaults, it fits as well as clean data or gets an error that names why."""

from collections import OrderedDict

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

from rbf_course import RBFClassifier, RBFFeatures, RBFRegressor

ESTIMATORS = [RBFRegressor, RBFClassifier, RBFFeatures]


def smooth(X):
    return np.sin(3 * X[:, 0]) + 2 * X[:, 1] ** 2


@pytest.fixture
def X(rng):
    return rng.uniform(-1, 1, (100, 2))


@pytest.fixture
def new():
    return np.random.default_rng(1).uniform(-1, 1, (300, 2))


def fit(X, y, **options):
    return RBFRegressor(random_state=0, **options).fit(X, y)


def beside(column):
    return lambda X: np.column_stack([X, np.resize(column, len(X))])


RECORDINGS = {
    "clean": lambda X: X,
    "constant column": beside(0.1),
    "constant but for rounding": beside([0.1 + 0.2, 0.3]),
    "huge constant": beside(1e20),
    "repeated column": lambda X: X[:, [0, 1, 1]],
    "timestamps": lambda X: X + 1.7e9,
    "tiny": lambda X: X * 1e-200,
    "huge": lambda X: X * 1e200,
    "mixed units": lambda X: X * [1e-9, 1e12],
    "float32": lambda X: X.astype(np.float32),
    "integers": lambda X: (X * 1e10).astype(np.int64),
    "uint8": lambda X: (127 * X + 128).astype(np.uint8),
    "lists": lambda X: X.tolist(),
    "nullable columns": lambda X: pd.DataFrame(X, dtype="Float64"),
}


@pytest.mark.parametrize("record", RECORDINGS.values(), ids=RECORDINGS)
@pytest.mark.parametrize("metric", ["auto", "euclidean", "mahalanobis"])
def test_how_the_inputs_were_recorded_does_not_matter(X, new, record, metric):
    assert fit(record(X), smooth(X), metric=metric).score(record(new), smooth(new)) > 0.99


@pytest.mark.parametrize(("scale", "shift"), [(1, 1.7e9), (1e6, 1.7e9), (1e-12, 0), (1e12, 0)])
@pytest.mark.parametrize("basis", ["gaussian", "tps"])
def test_without_standardizing(X, new, scale, shift, basis):
    model = fit(X * scale + shift, smooth(X), standardize=False, basis=basis)
    assert model.score(new * scale + shift, smooth(new)) > 0.97


@pytest.mark.parametrize(("scale", "shift"), [(1, 1e9), (1e-200, 0), (1e200, 0)])
def test_units_of_the_target(X, new, scale, shift):
    predicted = fit(X, smooth(X) * scale + shift).predict(new)
    assert r2_score(smooth(new), (predicted - shift) / scale) > 0.99


@pytest.mark.parametrize("jitter", [0, 1e-9, 1e-3])
@pytest.mark.parametrize("noise", [0, 0.1])
def test_repeated_rows(X, new, rng, jitter, noise):
    repeated = np.repeat(X, 3, axis=0)
    y = smooth(repeated) + rng.normal(0, noise, len(repeated))
    assert fit(repeated + rng.normal(0, jitter, repeated.shape), y).score(new, smooth(new)) > 0.97


def test_copies_of_noisy_rows_are_not_memorized(X, new, rng):
    y = smooth(X) + rng.normal(0, 0.2, len(X))
    once, thrice = fit(X, y), fit(np.tile(X, (3, 1)), np.tile(y, 3))
    assert thrice.score(new, smooth(new)) > once.score(new, smooth(new)) - 0.02


@pytest.mark.parametrize("n_columns", [1, 2, 5])
def test_few_distinct_rows_are_learned_as_a_table(rng, n_columns):
    X = rng.integers(0, 2, (400, n_columns))
    parity = X.sum(axis=1) % 2
    model = fit(X, parity + rng.normal(0, 0.1, len(X)))
    assert len(model.centers_) == 2**n_columns
    assert model.score(X, parity) > 0.97
    assert RBFClassifier(random_state=0).fit(X, parity).score(X, parity) == 1


@pytest.mark.parametrize("labels", [[0, 1, 1, 0], [0, 1, 2, 3], [0, 0, 1, 1]])
def test_four_rows_get_their_own_labels(labels):
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    for seed in range(5):
        assert RBFClassifier(random_state=seed).fit(corners, labels).predict(corners).tolist() == labels


def test_nothing_to_learn_gives_the_mean(X, new):
    np.testing.assert_array_equal(fit(X, np.full(100, 0.1)).predict(new), 0.1)
    np.testing.assert_allclose(fit(np.full((100, 2), 0.1), smooth(X)).predict(new), smooth(X).mean())
    np.testing.assert_allclose(fit([[1, 2]], [3]).predict(new), 3)
    np.testing.assert_allclose(fit(X, smooth(X), width=1e9, alpha=0).predict(new), smooth(X).mean())


def test_labels_that_are_noise_get_their_frequencies(X, new, rng):
    probabilities = RBFClassifier(random_state=0).fit(X, rng.permutation(100) < 30).predict_proba(new)
    assert np.abs(probabilities[:, 1] - 0.3).mean() < 0.1


def test_sorted_rows_beyond_the_sample(rng, new):
    X = rng.uniform(-1, 1, (12_000, 2))
    X = X[X[:, 0].argsort()]
    assert fit(X, smooth(X), n_centers=40).score(new, smooth(new)) > 0.99


def test_a_class_with_one_member(X, new):
    labels = np.where(X[:, 0] > 0, "right", "left").astype(object)
    labels[0] = "alone"
    model = RBFClassifier(random_state=0).fit(X, labels)
    assert model.classes_.tolist() == ["alone", "left", "right"]
    assert model.score(new, np.where(new[:, 0] > 0, "right", "left")) > 0.93
    assert model.predict_proba(new)[:, 0].mean() < 0.05


@pytest.mark.parametrize("width", ["auto", "nearest", "largest", "mixture"])
def test_one_center(X, new, width):
    bump = np.exp(-(new**2).sum(axis=1))
    assert fit(X, np.exp(-(X**2).sum(axis=1)), n_centers=1, width=width).score(new, bump) > 0.7


@pytest.mark.parametrize(("width", "least"), [(3, 0.97), (10, 0.97), (1e3, 0.3)])
def test_very_wide_gaussians_with_no_ridge(X, new, width, least):
    assert fit(X, smooth(X), width=width, alpha=0).score(new, smooth(new)) > least


@pytest.mark.filterwarnings("ignore:X holds .* far beyond")
@pytest.mark.parametrize("distance", [3, 10, 1e3, 1e30])
def test_a_query_far_from_all_data(X, new, distance):
    y, far = smooth(X), new / np.abs(new).max(axis=1, keepdims=True) * distance
    assert np.abs(fit(X, y).predict(far) - y.mean()).max() < 10 * np.ptp(y)
    np.testing.assert_allclose(RBFClassifier(random_state=0).fit(X, y > 1).predict_proba(far).sum(axis=1), 1)


def test_predictions_level_off_outside_the_data(X):
    model = fit(X * 1e-100, smooth(X))
    np.testing.assert_allclose(*model.predict([[8e-100, 0], [9e-100, 0]]), atol=0.01)


@pytest.mark.parametrize("basis", ["tps", "r4logr"])
def test_a_query_that_overflows_is_refused(X, basis):
    with pytest.raises(ValueError, match="far from the training data"):
        fit(X, smooth(X), basis=basis, metric="euclidean").predict([[1e300, 0]])


@pytest.fixture
def table(X):
    return pd.DataFrame(X, columns=["depth", "price"])


def use(model, X):
    return model.transform(X) if isinstance(model, RBFFeatures) else model.predict(X)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    ("cell", "cause"),
    [(np.nan, "NaN"), (None, "NaN"), (pd.NA, "NaN"), (-np.inf, "infinity"), ("1,5", "the text '1,5'")],
)
def test_a_bad_cell_is_named(table, estimator, cell, cause):
    y, spoiled = table.depth > 0, table.astype({"price": object})
    spoiled.loc[7, "price"] = cell
    model = estimator(5, width=1).fit(table, y)
    for call in [lambda: use(model, spoiled), lambda: model.fit(spoiled.infer_objects(), y)]:
        with pytest.raises((ValueError, TypeError), match=f"column 'price' holds {cause} in row 7"):
            call()


def test_a_bad_target_is_named(table):
    with pytest.raises(ValueError, match="y must .* column 'price' holds NaN in row 3"):
        fit(table, table.price.mask(table.index == 3))
    with pytest.raises(ValueError, match="y must .* holds the text 'cat'"):
        fit(table, ["cat", "dog"] * 50)
    for missing in [None, np.nan]:
        with pytest.raises(ValueError, match="missing label"):
            RBFClassifier().fit(table, ["cat", "dog", "cat", missing] * 25)
    with pytest.raises(ValueError, match="same number of rows, got 100 and 99"):
        fit(table, table.price[1:])


@pytest.mark.parametrize("kind", [dict, OrderedDict])
def test_a_dict_is_refused_with_advice_that_works(table, kind):
    model = RBFRegressor(random_state=0).fit(table, table.price)
    row = table.iloc[0].to_dict(into=kind)
    with pytest.raises(TypeError, match=r"X is a dict. Pass pd.DataFrame\(\[row\]\)"):
        model.predict(row)
    assert model.predict(pd.DataFrame([row])) == pytest.approx(model.predict(table)[:1])
    with pytest.raises(TypeError, match="X is a list of dicts"):
        model.predict([row, row])
    for estimator in [RBFRegressor(), RBFClassifier()]:
        with pytest.raises(TypeError, match=r"y is a dict. Pass pd.Series\(y\)"):
            estimator.fit(table, table.price.to_dict(into=kind))


@pytest.mark.parametrize("others", [[], ["depth"]])
def test_dates_are_refused_by_name(table, others):
    dated = table[others].assign(day=pd.date_range("2020", periods=100))
    with pytest.raises((ValueError, TypeError), match="column 'day' holds dates"):
        fit(dated, table.price)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize("names", [["depth", "price"], [2019, 2020]])
def test_columns_in_another_order(X, estimator, names):
    table = pd.DataFrame(X, columns=names)
    model = estimator(5, width=1).fit(table, X[:, 0] > 0)
    with pytest.raises(ValueError, match=f"column {names[1]!r} where {names[0]!r} was"):
        use(model, table[names[::-1]])


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_more_centers_than_rows(X, estimator):
    with pytest.raises(ValueError, match="n_centers must be at most the number of rows, 100, got 101"):
        estimator(101).fit(X, X[:, 0] > 0)
