"""The regressor, the classifier, and the hidden layer alone."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    MultiOutputMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.utils.validation import check_is_fitted

from ..core.arguments import Array
from ..core.blocks import by_blocks, one_thread
from ..core.classification import calibrate, indicators, softmax
from ..core.scaling import standardizer
from ..old_names import with_new_attributes
from .inputs import check_column_order, column_names, read_inputs, read_labels, read_targets
from .layer import Coordinates, Layer, Solution, fit_scaler, place_units, ruled_widths
from .learned import fit_learned
from .parameters import Options, checked_options, is_choice
from .plain import fit_plain
from .sampling import Sample, generator, sample_every_class, sample_rows
from .screening import copies_of_each_row, without_mistyped_targets

LEAST_OUTPUT_SPREAD = 0.15
IMPORTANCE_ROWS = 10_000  # shared among the columns


def _fit_either_network(
    sample: Sample, scaler: Coordinates, options: Options, rng: np.random.Generator
) -> Solution:
    """Fit the default network, unless a parameter asks for something that only a plain one has."""
    if options.alpha == "auto":
        copies = copies_of_each_row(sample.all_X, sample.all_T)
        sample = replace(sample, rows=np.tile(sample.rows, copies), counts=np.tile(sample.counts, copies))
    self_tuned = options.basis in ("auto", "exponential") and options.width == options.alpha == "auto"
    trained_otherwise = options.refine or options.elliptical or is_choice(options.centers, "forward")
    fit = fit_learned if self_tuned and not trained_otherwise else fit_plain
    return fit(sample, scaler, options, rng)


class RBFEstimator(BaseEstimator):
    """What the three estimators share: beginning a fit, storing its hidden layer, and applying that."""

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "centers_")

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(with_new_attributes(state))

    def _begin(self, X: Any, progress: bool = False) -> tuple[Array, Options]:
        """Forget any earlier fit, note the columns of X, and return X and the options, both checked."""
        if self.__sklearn_is_fitted__():
            del self.centers_  # a fit that fails must not leave half of an old model in use
        self._columns = column_names(X)
        options = checked_options(self, self._columns, progress)
        return read_inputs(self, X, fitting=True), options

    def _store_layer(self, layer: Layer, options: Options) -> None:
        """Keep the hidden layer. This marks the estimator as fitted, so it comes last."""
        learned = "diagonal" if layer.scaler.rotation is None else "full"
        self.metric_ = learned if options.learns_distance else options.metric
        self.scaler_ = layer.scaler
        self.basis_ = layer.basis
        self.mixture_ = layer.mixture
        self.widths_ = layer.widths
        self._centers = layer.centers
        self.centers_: Array = layer.scaler.undo(layer.centers)

    def _fitted_layer(self) -> Layer:
        check_is_fitted(self)
        elliptical = self.metric_ == "elliptical"
        return Layer(self.scaler_, self._centers, self.widths_, self.basis_, self.mixture_, elliptical)

    @one_thread
    def _apply(
        self, X: Any, readout: Callable[[Array], Array], finish: Callable[[Array], Array] = np.asarray
    ) -> Array:
        """Return finish(readout(Z)) for the user's X, block by block."""
        layer = self._fitted_layer()
        check_column_order(X, self._columns)
        X = read_inputs(self, X, fitting=False)
        if layer.terms and len(codes := np.argwhere(layer.terms.is_code(X))):
            row, j = codes[0]
            warnings.warn(
                f"X holds {X[row, j]:g} in column {self._columns[j] if self._columns else j.item()!r}, far beyond"
                f" the training rows. Such values ({len(codes)} in all) count as missing, and become the median.",
                stacklevel=4,
            )

        def outputs(rows: Array) -> Array:
            Y = readout(layer(rows))
            if not np.isfinite(Y).all():
                raise ValueError("X has a row so far from the training data that its distance overflows")
            return finish(Y)

        H, d = layer.centers.shape
        columns = H // 3 + d  # with many centers, larger blocks than usual repay the checks on each
        with np.errstate(over="ignore", invalid="ignore"):
            return by_blocks(outputs, X, columns)


class RBFPredictor(RBFEstimator):
    """The parameters and the linear output layer that the regressor and the classifier share."""

    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        basis: str = "auto",
        centers: Any = "kmeans",
        width: float | str = "auto",
        alpha: float | str = "auto",
        metric: str = "auto",
        standardize: bool = True,
        refine: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_centers = n_centers
        self.basis = basis
        self.centers = centers
        self.width = width
        self.alpha = alpha
        self.metric = metric
        self.standardize = standardize
        self.refine = refine
        self.random_state = random_state

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of the squared change in the output, when it alone is shuffled among the centers.

        They sum to 1, unless the output is constant. For a linear function of independent columns, they are the
        columns' shares of the variance.
        """
        layer = self._fitted_layer()
        d = self.n_features_in_
        n_rows = int(np.clip(IMPORTANCE_ROWS // d, 20, 1000))
        rows, donors = np.random.default_rng(0).choice(self.centers_, (2, n_rows))
        outputs = self._linear(layer(rows))
        spread = standardizer(outputs).spread
        shares = np.zeros(d)
        for j in range(d):
            shuffled = rows.copy()
            shuffled[:, j] = donors[:, j]
            change = self._linear(layer(shuffled)) - outputs
            shares[j] = np.mean((change / np.where(spread > 0, spread, np.inf)) ** 2)
        return shares / (shares.sum() or 1)

    def _store(self, solution: Solution, options: Options, coef: Array, intercept: Array) -> None:
        self.alpha_ = solution.alpha
        self.tuning_ = solution.trials
        self.coef_, self.terms_coef_ = np.split(coef, [len(solution.layer.centers)], axis=-1)
        self.terms_ = solution.layer.terms
        self.intercept_ = intercept
        self._store_layer(solution.layer, options)

    def _fitted_layer(self) -> Layer:
        return replace(super()._fitted_layer(), terms=self.terms_)

    def _linear(self, Z: Array) -> Array:
        return Z @ np.hstack([self.coef_, self.terms_coef_]).T + self.intercept_


class RBFRegressor(MultiOutputMixin, RegressorMixin, RBFPredictor):
    """An RBF network for one target or several, which learns its own distance, basis and smoothing.

    Parameters
    ----------
    n_centers : int or "auto"
        "auto" is the number of distinct rows, up to 1,000 (1,500 for long tables; half as many for a
        noisy target; 300 for a plain network).
    basis : "auto", "exponential", "gaussian", "tps", "r4logr", "multiquadric" or "inverse_multiquadric"
        "auto" is the exponential, or the Gaussian for a smooth target. It is always the Gaussian in a plain
        network, which you get by giving `width`, `alpha`, `refine`, forward selection or ellipses.
    centers : "kmeans", "random", "mixture", "merge", "forward", or an H×d array in the units of X
    width : float, "auto", "nearest", "largest" or "mixture"
        σ, in standardized units when `standardize` is on.
    alpha : float or "auto"
        A number multiplies the sum of squared weights beside the sum of squared errors. The bias is free.
    metric : "auto", "diagonal", "full", "euclidean", "mahalanobis" or "elliptical"
        "diagonal" learns a width for each column from the targets, and "full" a whole matrix. "auto" chooses
        between these two, but is "euclidean" if you give `width` or `standardize=False`.
    standardize : bool
        Whether to divide each column by its standard deviation.
    refine : bool
        Whether to go on to train centers, widths and weights together by their gradients.
    random_state : int, Generator, RandomState or None

    Attributes
    ----------
    basis_, metric_ : what "auto" chose
    feature_importances_ : (d,), summing to 1; `figures.plot_importances` draws them
    centers_ : (H, d), in the units of X
    widths_ : (H,)
    coef_, intercept_ : (H,) and a number, or (M, H) and (M,)
    terms_, terms_coef_ : the default network's lines and ramps, and their weights; `terms_(X) @ terms_coef_.T`
        is their part of the output
    alpha_ : float, or (M,) if the default network has several targets
    tuning_ : a `Trial` for each width that was scored; `figures.plot_tuning` draws them

    Examples
    --------
    >>> X = np.linspace(0, 6, 50)[:, None]
    >>> RBFRegressor(random_state=0).fit(X, np.sin(X[:, 0])).predict([[np.pi / 2]]).round(2)
    array([1.])
    """

    def fit(self, X: Any, y: Any, *, progress: bool = False) -> Self:
        """Fit the network, in time linear in the rows. `progress=True` shows a bar for each long stage.

        Unless you give `alpha`, rows whose targets look mistyped are left out, and named in a warning.
        """
        X, options = self._begin(X, progress)
        Y = read_targets(self, y, len(X))
        if options.alpha == "auto":
            X, Y = without_mistyped_targets(X, Y, y)
        rng = generator(self.random_state)
        scaler = fit_scaler(X, options, rng)
        # This gives each output the same say in the tuning, and changes no ridge fit.
        target_scaler = standardizer(Y.reshape(len(Y), -1))
        T = target_scaler.apply(Y)

        rows = sample_rows(len(X), options, rng)
        sample = Sample(X, T, classifies=False, rows=rows, counts=np.ones(len(rows)))
        solution = _fit_either_network(sample, scaler, options, rng)

        coef = (solution.weights * target_scaler.spread).T
        intercept = solution.bias * target_scaler.spread + target_scaler.mean
        if Y.ndim == 1:
            coef = coef[0]
            intercept = intercept[0]
        self._store(solution, options, coef, intercept)
        return self

    def predict(self, X: Any) -> Array:
        """Return the outputs, shaped like the targets."""
        return self._apply(X, self._linear)


class RBFClassifier(ClassifierMixin, RBFPredictor):
    """An RBF network with calibrated probabilities. Its parameters and attributes are `RBFRegressor`'s.

    It fits one-hot targets by least squares, then a small logistic model to the leave-one-out outputs, and
    folds that into `coef_` and `intercept_`. With two classes these have one row, for `classes_[1]`.

    >>> X = [[0], [1], [2], [3], [10], [11], [12], [13]]
    >>> RBFClassifier(random_state=0).fit(X, 4 * ["low"] + 4 * ["high"]).predict([[2.5], [12.5]]).tolist()
    ['low', 'high']
    """

    def fit(self, X: Any, y: Any, *, progress: bool = False) -> Self:
        """Fit the network, in time linear in the rows. `progress=True` shows a bar for each long stage."""
        X, options = self._begin(X, progress)
        classes, labels = read_labels(self, y, len(X))
        rng = generator(self.random_state)
        scaler = fit_scaler(X, options, rng)
        T = indicators(labels, len(classes))

        rows, counts = sample_every_class(labels, options, rng)
        sample = Sample(X, T, classifies=True, rows=rows, counts=counts)
        solution = _fit_either_network(sample, scaler, options, rng)

        assert solution.held_out is not None
        matrix, offset = _calibration(*solution.held_out)
        coef = (solution.weights @ matrix).T
        intercept = solution.bias @ matrix + offset
        if len(classes) == 2:
            coef = np.diff(coef, axis=0)
            intercept = np.diff(intercept)
        self.classes_ = classes
        self._store(solution, options, coef, intercept)
        return self

    def _logits(self, Z: Array) -> Array:
        Y = self._linear(Z)
        return np.hstack([np.zeros_like(Y), Y]) if len(self.classes_) == 2 else Y

    def decision_function(self, X: Any) -> Array:
        """Return the logits, N×M; with two classes, the log-odds of the second, shape (N,)."""
        Y = self._apply(X, self._linear)
        return Y[:, 0] if len(self.classes_) == 2 else Y

    def predict_proba(self, X: Any) -> Array:
        """Return each class's probability, N×M, in the order of `classes_`."""
        return self._apply(X, self._logits, softmax)

    def predict(self, X: Any) -> np.ndarray:
        """Return the most probable label for each row."""
        winners = self._apply(X, self._logits, lambda Y: Y.argmax(axis=1))
        return self.classes_[winners]


def _calibration(outputs: Array, judged: Sample) -> tuple[Array, Array]:
    """Return the matrix and the offset that turn outputs into logits.

    The outputs for a rare class can be well ranked yet faint, and `calibrate` penalizes steep slopes.
    """
    spread = np.sqrt(outputs.var(axis=0).sum())
    gain = LEAST_OUTPUT_SPREAD / np.clip(spread, 1e-4, LEAST_OUTPUT_SPREAD)
    matrix, offset, _ = calibrate(gain * outputs, judged.T, judged.counts)
    return gain * matrix, offset


class RBFFeatures(ClassNamePrefixFeaturesOutMixin, TransformerMixin, RBFEstimator):
    """Turn rows into the activations of an RBF layer, N×H, for another model to use.

    The parameters are `RBFRegressor`'s. It sees no targets, so "auto" means Gaussian units, the Euclidean
    metric and a width of √(total variance / 2). `centers="forward"` and the learned metrics are refused.

    >>> RBFFeatures(centers=[[0], [2]], width=1, standardize=False).fit_transform([[0], [1]]).round(3)
    array([[1.   , 0.135],
           [0.607, 0.607]])
    """

    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        basis: str = "auto",
        centers: Any = "kmeans",
        width: float | str = "auto",
        metric: str = "auto",
        standardize: bool = True,
        random_state: Any = None,
    ) -> None:
        self.n_centers = n_centers
        self.basis = basis
        self.centers = centers
        self.width = width
        self.metric = metric
        self.standardize = standardize
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Place the centers and set their widths. `y` is ignored."""
        if is_choice(self.centers, "forward"):
            raise ValueError("centers='forward' chooses by the targets, which RBFFeatures does not see")
        if is_choice(self.metric, "diagonal", "full"):
            raise ValueError(
                f"metric={self.metric!r} is learned from the targets, which RBFFeatures does not see"
            )
        X, options = self._begin(X)
        rng = generator(self.random_state)
        scaler = fit_scaler(X, options, rng)
        U = scaler.apply(X[sample_rows(len(X), options, rng)])
        layer = place_units(X, scaler, U, options, rng)
        self._store_layer(layer.with_widths(ruled_widths(layer, U, options.width)), options)
        return self

    def transform(self, X: Any) -> Array:
        """Return the activations, N×H."""
        return self._apply(X, lambda Z: Z)

    @property
    def _n_features_out(self) -> int:
        return len(self.centers_)
