"""What the default network learns by itself, on tables where a plain one fails."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.linalg import block_diag
from sklearn.datasets import load_diabetes, make_friedman1, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import r2_score, roc_auc_score

from rbf_course import RBFClassifier, RBFRegressor, core, datasets
from rbf_course.estimators import learned
from rbf_course.figures import plot_importances

PATIENTS, OUTCOME = load_diabetes(return_X_y=True)


def fit(X, y, **options):
    return RBFRegressor(random_state=0, **options).fit(X, y)


def split(X, y):
    return X[:300].copy(), y[:300], X[300:], y[300:]


def three_visits_each(rng):
    X = np.column_stack([PATIENTS[:120].repeat(3, axis=0), np.tile([0, 1, 2], 120)])
    new = np.column_stack([PATIENTS[120:], rng.integers(3, size=322)])
    return X, OUTCOME[:120].repeat(3) + rng.normal(0, 10, 360), new, OUTCOME[120:]


def measured_twice(rng):
    X = PATIENTS[:150].repeat(2, axis=0) + 0.1 * PATIENTS.std(axis=0) * rng.normal(size=(300, 10))
    return X, OUTCOME[:150].repeat(2), PATIENTS[150:], OUTCOME[150:]


def replicated_doses(rng):
    x = np.repeat([0, 1, 2, 5, 10, 20, 50.0], 10)
    grid = np.linspace(0, 50, 200)
    return x[:, None], x / (x + 12.5) + rng.normal(0, 0.01, 70), grid[:, None], grid / (grid + 12.5)


def missing_value_codes(rng):
    X = rng.normal(size=(1300, 3))
    X, *others = split(X, np.sin(2 * X[:, 0]) + X[:, 1] ** 2 / 2 + X[:, 2] + rng.normal(0, 0.2, 1300))
    X[:3, 0] = 9999
    return X, *others


def skewed_columns(rng):
    X = rng.lognormal(0, 1, (1300, 3))
    return split(X, np.log(X).sum(axis=1) + rng.normal(0, 0.2, 1300))


def eight_irrelevant_columns(rng):
    spots, heights = datasets.terrain().survey(1300, rng)
    return split(np.column_stack([spots, rng.uniform(0, 6, (1300, 8))]), heights)


def one_direction_in_ten(rng):
    X = rng.normal(size=(1300, 10))
    return split(X, np.sin(0.6 * X.sum(axis=1)) + rng.normal(0, 0.1, 1300))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("table", "least"),
    [
        (three_visits_each, 0.35),
        (measured_twice, 0.42),
        (replicated_doses, 0.95),
        (missing_value_codes, 0.92),
        (skewed_columns, 0.93),
        (eight_irrelevant_columns, 0.95),
        (one_direction_in_ten, 0.93),
    ],
)
def test_hard_tables(table, least, seed):
    X, y, *test = table(np.random.default_rng(seed))
    assert fit(X, y).score(*test) > least


@pytest.mark.parametrize("jitter", [0, 1e-12, 1e-9, 1e-7, 1e-6, 1e-5, 1e-3])
def test_copies_that_differ_only_by_rounding(rng, jitter):
    X = PATIENTS[:120].repeat(3, axis=0) + jitter * PATIENTS.std() * rng.normal(size=(360, 10))
    assert fit(X, OUTCOME[:120].repeat(3)).score(PATIENTS[120:], OUTCOME[120:]) > 0.35


def test_it_says_what_it_chose(rng):
    wave = one_direction_in_ten(rng)[:2]
    chosen = [fit(*wave), fit(*wave, metric="diagonal", basis="exponential"), fit(*wave, width=2)]
    expected = [("gaussian", "full"), ("exponential", "diagonal"), ("gaussian", "euclidean")]
    assert [(model.basis_, model.metric_) for model in chosen] == expected
    visits = three_visits_each(rng)[:2]
    assert [fit(*visits, metric=metric).metric_ for metric in ["auto", "full"]] == ["diagonal", "full"]


@pytest.mark.parametrize("n_centers", ["auto", 40])
def test_the_attributes_are_the_network_with_the_roughness_penalty(rng, n_centers):
    X, y, new, _ = skewed_columns(rng)
    model = fit(X, y, n_centers=n_centers, basis="exponential", metric="full")

    def activations(rows):
        scale = model.scaler_.apply
        return core.activations(scale(rows), scale(model.centers_), model.widths_, model.basis_)

    Z, Z_new = (np.hstack([activations(rows), model.terms_(rows)]) for rows in (X, new))
    centered = Z - Z.mean(axis=0)
    penalty = block_diag(activations(model.centers_), np.eye(len(model.terms_coef_)))
    w = np.linalg.solve(centered.T @ centered + model.alpha_ * penalty, centered.T @ y)
    np.testing.assert_allclose(model.predict(new), (Z_new - Z.mean(axis=0)) @ w + y.mean(), atol=1e-4)
    by_parts = activations(new) @ model.coef_ + model.terms_(new) @ model.terms_coef_ + model.intercept_
    np.testing.assert_allclose(model.predict(new), by_parts, atol=1e-6)


def test_a_smooth_function_is_fitted_closely(rng):
    X = rng.uniform(-1, 1, (500, 2))
    y = np.sin(3 * X[:, 0]) * X[:, 1]
    assert fit(X[:200], y[:200]).score(X[200:], y[200:]) > 0.9999


def test_outputs_of_noise_do_not_spoil_a_clean_one(rng):
    X = rng.uniform(-1, 1, (1300, 3))
    X, Y, new, truth = split(X, np.column_stack([np.sin(3 * X[:, 0]) * X[:, 1], rng.normal(size=(1300, 4))]))
    scores = r2_score(truth, fit(X, Y).predict(new), multioutput="raw_values")
    assert scores[0] > 0.99
    assert scores[1:].min() > -0.05


def test_a_rare_class_is_ranked_about_as_well_as_by_the_true_model(rng):
    X = rng.normal(size=(7000, 5))
    y = np.append(np.arange(3000) < 6, np.arange(4000) < 2000)
    X[y, :2] += 1.6
    models = [RBFClassifier(random_state=0), LogisticRegression()]
    ours, logistic = (
        roc_auc_score(y[3000:], m.fit(X[:3000], y[:3000]).decision_function(X[3000:])) for m in models
    )
    assert ours > logistic - 0.03


def test_a_classifier_ignores_columns_of_noise(rng):
    X, y = make_moons(1300, noise=0.15, random_state=0)
    X, y, *test = split(np.column_stack([X, rng.normal(size=(1300, 10))]), y)
    model = RBFClassifier(random_state=0).fit(X, y)
    assert model.score(*test) > 0.96
    assert model.feature_importances_[:2].sum() > 0.95


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"metric": "full"},
        {"metric": "mahalanobis"},
        {"width": 300, "standardize": False},
        {"basis": "tps"},
        {"metric": "elliptical", "centers": "mixture"},
    ],
    ids=str,
)
def test_importances_of_a_linear_function_are_its_shares_of_the_variance(rng, options):
    U = rng.uniform(-1, 1, (300, 3))
    model = fit(U * [50, 20, 100], 1e180 * (2 * U[:, 0] - U[:, 1]), **options)
    np.testing.assert_allclose(model.feature_importances_, [0.8, 0.2, 0], atol=0.06)


@pytest.mark.parametrize("estimator", [RBFRegressor, RBFClassifier])
def test_importances_find_two_valued_columns_that_matter_only_together(rng, estimator):
    X = np.column_stack([rng.integers(2, size=(300, 2)), rng.normal(size=300)])
    model = estimator(random_state=0).fit(X, X[:, 0] != X[:, 1])
    np.testing.assert_allclose(model.feature_importances_, [0.5, 0.5, 0], atol=0.06)


def test_the_figure_sorts_the_columns_and_pools_the_least():
    X, y = make_friedman1(200, n_features=20, random_state=0)
    model = fit(pd.DataFrame(X).add_prefix("$x_^$"), y)
    figure = Figure()
    ax = plot_importances(model, figure.subplots())
    figure.draw_without_rendering()
    labels = [label.get_text() for label in ax.get_yticklabels()]
    lengths = [bar.get_width() for bar in ax.patches]
    assert set(labels[:5]) == {f"$x_^${j}" for j in range(5)}
    assert labels[-1] == "9 others"
    assert lengths[:11] == sorted(model.feature_importances_, reverse=True)[:11]
    assert sum(lengths) == pytest.approx(1)
    with pytest.raises(ValueError, match="must be a fitted"):
        plot_importances(RBFRegressor())


def test_a_category_too_rare_for_the_evidence_is_not_dropped(rng, monkeypatch):
    monkeypatch.setattr(learned, "MOST_GROUPS", 1)
    X = np.column_stack([rng.normal(size=(900, 3)), np.zeros(900)])
    unseen = np.random.default_rng(0).choice(900, 900, replace=False)[-3:]  # the last of the fit's shuffle
    X[unseen, 3] = 1
    model = fit(X, np.sin(X[:, :3].sum(axis=1)) + 5 * X[:, 3] + rng.normal(0, 0.2, 900), metric="full")
    without, with_it = model.predict([[0, 0, 0, 0], [0, 0, 0, 1]])
    assert with_it - without > 2.5
