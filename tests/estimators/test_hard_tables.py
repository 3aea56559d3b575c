"""Ordinary tables on which a network can go wrong without a word: repeats, trends, detail, typos and logic."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_friedman1

from rbf_course import RBFClassifier, RBFRegressor
from rbf_course.estimators.screening import _beyond_the_tail

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TEXTBOOK = {"basis": "gaussian", "metric": "euclidean"}


def fit(X, y, **options):
    return RBFRegressor(random_state=0, **options).fit(X, y)


def friedman(rng):
    return make_friedman1(1400, 5, noise=1, random_state=int(rng.integers(1000)))


def repeated_rows(rng, copies=3, jitter=0.0):
    X, y = friedman(rng)
    repeated = X[:100].repeat(copies, axis=0)
    return repeated + rng.normal(0, jitter, repeated.shape), y[:100].repeat(copies), X[100:], y[100:]


def linear_in_skewed_columns(rng, n_rows=400):
    X = rng.lognormal(0, 2, (n_rows + 2000, 3))
    y = X @ [1, 2, 0.5] + rng.normal(size=len(X))
    return X[:n_rows], y[:n_rows], X[n_rows:], y[n_rows:]


def logarithmic_in_skewed_columns(rng):
    X = rng.lognormal(0, 2, (2400, 3))
    y = np.log(X).sum(axis=1) + rng.normal(size=2400)
    return X[:400], y[:400], X[400:], y[400:]


def a_rising_series(rng):
    quarters = np.arange(100.0)[:, None]
    y = np.cumsum(rng.normal(50, 8, 100))
    return quarters[:92], y[:92], quarters[92:], y[92:]


def a_season(rng, n_rows=240, period=4, noise=0.05):
    def truth(t):
        return np.sin(2 * np.pi * t[:, 0] / period) + 2.4 * t[:, 0] / n_rows

    t = np.arange(float(n_rows))[:, None]
    return t, truth(t) + rng.normal(0, noise, n_rows), t[:-1] + 0.5, truth(t[:-1] + 0.5)


def a_fast_wave(rng, shape=(400, 2), frequency=15):
    X = rng.uniform(size=shape)
    new = rng.uniform(0.05, 0.95, (2000, shape[1]))
    return X, np.sin(frequency * X).prod(axis=1), new, np.sin(frequency * new).prod(axis=1)


CASES = {
    "repeated rows": (repeated_rows, 0.85, TEXTBOOK),
    "eight copies": (partial(repeated_rows, copies=8), 0.85, TEXTBOOK),
    "near copies": (partial(repeated_rows, jitter=0.01), 0.85, TEXTBOOK),
    "six loose copies": (partial(repeated_rows, copies=6, jitter=0.04), 0.85, TEXTBOOK),
    "copies as loose as a quarter of a deviation": (partial(repeated_rows, jitter=0.07), 0.8, TEXTBOOK),
    "skewed columns": (linear_in_skewed_columns, 0.99, {}),
    "skewed columns, few rows": (partial(linear_in_skewed_columns, n_rows=60), 0.99, {}),
    "no line to follow": (logarithmic_in_skewed_columns, 0.88, {}),
    "a rising series": (a_rising_series, 0.7, {}),
    "a quarterly season": (a_season, 0.95, {}),
    "a weekly season": (partial(a_season, n_rows=700, period=7, noise=0.1), 0.95, {}),
    "a fast wave": (a_fast_wave, 0.995, {}),
    "a fast wave in one column": (partial(a_fast_wave, shape=(150, 1), frequency=80), 0.995, {}),
}


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("table", "least", "options"), CASES.values(), ids=CASES)
def test_the_score(table, least, options, seed):
    X, y, *test = table(np.random.default_rng(seed))
    assert fit(X, y, **options).score(*test) > least


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("n_rows", "period", "amplitude"), [(40, 4, 5), (60, 12, 1), (200, 7, 10)])
def test_a_trend_goes_on_under_a_strong_season(seed, n_rows, period, amplitude):
    rng = np.random.default_rng(seed)
    t = np.arange(float(n_rows))
    y = amplitude * np.sin(2 * np.pi * t / period + rng.uniform(0, 7)) + 4 * t / n_rows
    later, much_later = fit(t[:, None], y + rng.normal(0, 0.2, n_rows)).predict([[2 * n_rows], [3 * n_rows]])
    assert 1 < much_later - later < 7  # it is 4, but such a season leaves the slope uncertain


@pytest.mark.parametrize("curve", [np.tanh, np.square, np.exp, np.sign])
def test_a_curve_is_not_continued_as_a_line(rng, curve):
    x = rng.uniform(-3, 3, (200, 1))
    y = curve(x[:, 0]) + rng.normal(0, 0.1, 200)
    assert not fit(x, y).terms_.is_trend.any()


@pytest.mark.parametrize("code", [9999, -999])
def test_a_code_in_a_new_row_counts_as_missing(rng, code):
    X = pd.DataFrame({"age": rng.uniform(18, 90, 200), "height": rng.normal(170, 10, 200)})
    model = fit(X, X.age + X.height + rng.normal(size=200))
    with pytest.warns(UserWarning, match=f"X holds {code} in column 'age'"):
        coded, older = model.predict(pd.DataFrame({"age": [code, 120], "height": 180}))
    assert [coded, older] == pytest.approx([X.age.median() + 180, 300], abs=2)


def test_more_rows_make_runges_function_no_worse():
    def error(n_rows):
        x, new = np.linspace(-1, 1, n_rows)[:, None], np.linspace(-1, 1, 777)[:, None]
        return np.std(fit(x, 1 / (1 + 25 * x**2)).predict(new) - 1 / (1 + 25 * new**2))

    assert error(400) < error(60) < 1e-4


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("rows", "factor"), [([7], 100), ([7, 8, 90, 91, 300], 100), ([3, 200], -1000)])
def test_mistyped_targets_are_named_and_left_out(seed, rows, factor):
    X, y = friedman(np.random.default_rng(seed))
    typed = y[:400].copy()
    typed[rows] *= factor
    with pytest.warns(UserWarning, match=", ".join(rf"row {row} \([-.\d]+\)" for row in rows) + ": far"):
        assert fit(X[:400], typed).score(X[400:], y[400:]) > 0.92


def test_the_warning_uses_the_tables_own_row_names_and_alpha_keeps_the_row(rng):
    X, y = friedman(rng)
    typed = pd.Series(y[:99], index=[f"id{n}" for n in range(99)]).mask(np.arange(99) == 5, 2000.0)
    with pytest.warns(UserWarning, match=r"in row id5 \(2000\):"):
        fit(X[:99], typed, **TEXTBOOK)
    assert fit(X[:99], typed, alpha=1).predict(X[:99]).mean() == pytest.approx(typed.mean())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("share", [0.05, 1])
@pytest.mark.parametrize("tail", ["lognormal", "pareto"])
def test_insurance_claims_keep_their_mean(seed, share, tail):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, 3))
    sizes = rng.lognormal(0, 2, 400) if tail == "lognormal" else rng.pareto(1.5, 400)
    claims = (rng.random(400) < share) * sizes * np.exp(X[:, 0] / 2)
    assert fit(X, claims).predict(X).mean() == pytest.approx(claims.mean())


@pytest.mark.parametrize(("n_rows", "most"), [(20, 0.02), (100, 0.003), (400, 0.003)])
def test_heavy_tails_are_seldom_taken_for_typing_errors(rng, n_rows, most):
    tails = np.vstack([rng.lognormal(0, 2, (1000, n_rows)), rng.pareto(1.5, (1000, n_rows))])
    assert np.mean([len(_beyond_the_tail(y)) > 0 for y in tails]) < most


def test_high_targets_that_the_inputs_explain_are_kept(rng):
    x = np.arange(300.0)[:, None]
    assert fit(x, rng.normal(size=300) + 50 * (abs(x[:, 0] - 99) < 2)).predict([[99]]) > 35


@pytest.mark.parametrize("options", [{}, TEXTBOOK], ids=str)
@pytest.mark.parametrize("n_inputs", [2, 3, 5])
def test_truth_tables_are_learned(rng, n_inputs, options):
    X = np.array(list(product([0, 1], repeat=n_inputs)))
    outputs = list(product([0, 1], repeat=4))[1:-1]
    if n_inputs > 2:
        outputs = [X.sum(axis=1) % 2, X.all(axis=1), *(rng.permutation(len(X)) < n for n in range(1, 7))]
    for seed, y in enumerate(np.array(outputs, dtype=int)):
        assert RBFClassifier(random_state=seed, **options).fit(X, y).predict(X).tolist() == y.tolist()
        np.testing.assert_allclose(fit(X, y, **options).predict(X), y, atol=0.05)


def test_rock_paper_scissors():
    X = list(product(range(3), repeat=2))
    results = [["draw", "win", "loss"][(mine - yours) % 3] for mine, yours in X]
    assert RBFClassifier(random_state=0).fit(X, results).predict(X).tolist() == results
