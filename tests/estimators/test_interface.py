"""The estimators among scikit-learn's tools, and the quality of what "auto" chooses."""

import cProfile
import pickle
import pstats
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.datasets import load_iris, make_friedman1, make_gaussian_quantiles
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from rbf_course import RBFClassifier, RBFFeatures, RBFRegressor, core
from rbf_course.figures import plot_tuning

ESTIMATORS = [RBFRegressor(), RBFClassifier(), RBFFeatures()]


@pytest.fixture
def iris():
    data = load_iris(as_frame=True)
    return data.data, pd.Series(data.target_names[data.target])


@pytest.mark.parametrize("model", ESTIMATORS, ids=str)
def test_scikit_learn_checks(model, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check is skipped
    assert {result["status"] for result in estimator_checks.check_estimator(model)} == {"passed"}
    estimator_checks.check_dataframe_column_names_consistency(type(model).__name__, model)


def test_parallel_search_pickle_and_text_labels(iris):
    pipeline = make_pipeline(StandardScaler(), RBFClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"rbfclassifier__n_centers": [1, 20]}, cv=3, n_jobs=2).fit(*iris)
    model = pickle.loads(pickle.dumps(search.best_estimator_))
    assert len(model[-1].centers_) == search.best_params_["rbfclassifier__n_centers"]
    assert (model.predict(iris[0]) == iris[1]).mean() > 0.95


def test_features_as_a_table(iris):
    features = RBFFeatures(2).set_output(transform="pandas").fit_transform(iris[0][10:])
    assert features.columns.tolist() == ["rbffeatures0", "rbffeatures1"]
    assert features.index[0] == 10


@pytest.mark.parametrize("alpha", [0, 1e-12, 0.3])
def test_alpha_is_ridges(alpha):
    X, y = make_friedman1(5000, noise=1, random_state=0)
    Y = np.column_stack([y, 1e6 * X[:, 0]])
    model = RBFRegressor(15, width=3, alpha=alpha, random_state=0).fit(X, Y)
    ridge = Ridge(alpha, solver="svd").fit(RBFFeatures(15, width=3, random_state=0).fit_transform(X), Y)
    np.testing.assert_allclose(model.coef_, ridge.coef_, rtol=1e-7)
    np.testing.assert_allclose(model.intercept_, ridge.intercept_, rtol=1e-7)


def test_a_loud_output_does_not_drown_a_quiet_one(rng):
    X = rng.uniform(-1, 1, (200, 2))
    Y = pd.DataFrame({"loud": 1e6 * rng.normal(size=200), "quiet": np.sin(4 * X[:, 0])})
    predicted = RBFRegressor(random_state=0).fit(X, Y).predict(X)
    assert np.abs(predicted[:, 1] - Y.quiet).mean() < 0.15


@pytest.mark.parametrize("seed", range(3))
def test_a_center_on_every_row_does_not_fool_leave_one_out(seed):
    X, y = make_friedman1(1150, n_features=5, noise=1, random_state=seed)
    assert RBFRegressor(random_state=0).fit(X[:150], y[:150]).score(X[150:], y[150:]) > 0.85


def test_fine_detail_on_a_trend_is_found():
    X = np.linspace(0, 20, 400)[:, None]
    y = X[:, 0] + np.sin(2 * np.pi * X[:, 0])
    assert np.abs(RBFRegressor(random_state=0).fit(X[::2], y[::2]).predict(X[1:-1:2]) - y[1:-1:2]).max() < 0.1


def test_the_middle_of_three_nested_classes_is_not_masked():
    X, y = make_gaussian_quantiles(n_samples=1300, random_state=0)
    assert RBFClassifier(random_state=0).fit(X[:300], y[:300]).score(X[300:], y[300:]) > 0.93


@pytest.mark.parametrize(("n_rows", "options"), [(400, {}), (400, {"refine": True}), (9000, {})])
def test_probabilities_are_near_the_true_ones(rng, n_rows, options):
    X = rng.normal(size=(n_rows + 500, 2))
    truth = 1 / (1 + np.exp(1 - 2 * X[:, 0]))
    y = rng.random(len(X)) < truth
    model = RBFClassifier(40, random_state=0, **options).fit(X[500:], y[500:])
    assert np.abs(model.predict_proba(X[:500])[:, 1] - truth[:500]).mean() < 0.06


def test_a_class_too_rare_for_the_sample_is_still_learned(rng):
    X, y = rng.normal(size=(60_000, 2)), np.arange(60_000) < 8
    X[y] = X[y] / 4 + 7
    model = RBFClassifier(30, random_state=0).fit(X, y)
    assert model.predict([[7, 7], [0, 0]]).tolist() == [True, False]


def test_memory_stays_far_below_the_activations():
    X, y = make_friedman1(100_000, random_state=0)
    tracemalloc.start()
    RBFRegressor(100, width=3, alpha=1).fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000 * 100 * 8 / 10


def test_progress_is_shown_only_when_asked(iris, capsys):
    RBFClassifier().fit(*iris)
    assert capsys.readouterr().err == ""
    pickle.dumps(RBFClassifier().fit(*iris, progress=True))
    shown = capsys.readouterr().err
    assert "distance" in shown and "weights" in shown


@pytest.mark.parametrize("estimator", [RBFRegressor, RBFClassifier])
def test_sample_weights_are_refused_not_ignored(estimator):
    with pytest.raises(TypeError, match="positional"):
        estimator().fit([[0], [1]], [0, 1], [1, 5])


@pytest.mark.parametrize("estimator", [RBFRegressor, RBFClassifier, RBFFeatures])
def test_no_seed_follows_numpys(estimator, rng):
    X = rng.normal(size=(50, 2))

    def centers(seed):
        np.random.seed(seed)  # noqa: NPY002
        return estimator(5, centers="random").fit(X, X[:, 0] > 0).centers_.tolist()

    assert centers(1) == centers(1) != centers(2)


def test_centers_in_a_table_are_matched_by_name(iris):
    X, y = iris
    centers = X[::10]
    model = RBFClassifier(centers=centers[X.columns[::-1]]).fit(X, y)
    np.testing.assert_allclose(model.centers_, centers)
    with pytest.raises(ValueError, match="centers must have the columns of X"):
        RBFClassifier(centers=centers.add_suffix("s")).fit(X, y)


@pytest.mark.parametrize("width", ["auto", 1.0])
def test_the_figure_marks_the_choice_at_the_lowest_score(iris, width):
    model = RBFClassifier(basis="gaussian", width=width, random_state=0).fit(*iris)
    curve, _, star = plot_tuning(model, Figure().subplots()).lines
    assert star.get_xdata()[0] == (model.widths_[0] if width == "auto" else model.alpha_)
    assert star.get_ydata()[0] == np.nanmin(curve.get_ydata())
    with pytest.raises(ValueError, match="'auto'"):
        plot_tuning(RBFClassifier(width=1, alpha=1).fit(*iris))


@pytest.mark.parametrize(
    ("options", "copies", "across", "up"),
    [
        ({}, 1, "strength", "squared"),
        ({"n_centers": 9}, 1, "width", "squared"),
        ({"basis": "tps", "metric": "euclidean"}, 1, "width", "log-loss"),
        ({"basis": "tps", "metric": "euclidean"}, 2, "width", "squared"),
    ],
)
def test_the_figure_names_what_was_compared(iris, options, copies, across, up):
    model = RBFClassifier(random_state=0, **options).fit(*(pd.concat(copies * [part]) for part in iris))
    ax = plot_tuning(model, Figure().subplots())
    assert across in ax.get_xlabel()
    assert up in ax.get_ylabel()


@pytest.mark.parametrize("alpha", [0, 1e-14, 1e-3])
def test_a_long_table_is_fitted_where_the_normal_equations_fail(alpha):
    X = np.linspace(0, 1, 20_000)[:, None]
    y, centers = np.sin(6 * X[:, 0]), np.linspace(0, 1, 9)
    model = RBFRegressor(centers=centers, width=0.7, alpha=alpha, standardize=False).fit(X, y)
    whole = core.fit_network(X, y, centers, 0.7, alpha=alpha)
    np.testing.assert_allclose(model.predict(X), whole.predict(X), atol=1e-6)


@pytest.mark.parametrize("options", [{}, {"metric": "elliptical", "centers": "mixture"}], ids=str)
@pytest.mark.parametrize("estimator", [RBFRegressor, RBFFeatures])
def test_parameters_change_nothing_until_the_next_fit(iris, estimator, options):
    X = iris[0]
    model = estimator(**{"centers": "mixture"} | options).fit(X, X.iloc[:, 0])
    use = model.predict if estimator is RBFRegressor else model.transform
    before = use(X)
    model.set_params(metric="euclidean" if options else "elliptical", basis="tps", width=9, standardize=False)
    np.testing.assert_array_equal(use(X), before)
    again = pickle.loads(pickle.dumps(use))
    np.testing.assert_array_equal(again(X), before)


def test_a_default_fit_calls_what_the_lessons_teach(iris):
    with cProfile.Profile() as profile:
        RBFClassifier().fit(*iris)
    called = {name for path, _, name in pstats.Stats(profile).stats if Path(path).parent.name == "core"}
    assert {"activations", "ridge", "leave_one_out_residuals", "kernel_evidence"} <= called
