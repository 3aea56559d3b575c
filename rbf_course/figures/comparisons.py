"""Things set side by side: methods over several runs, rival fits, and a fitted estimator's trials and columns."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from ..core.arguments import Array
from ..datasets import sine
from .plots import plot_fit, plot_regions
from .style import CENTERS, DATA, FAINT, MODEL, SERIES, legend_above, panels

MOST_BARS = 12
TWO_CLASS_BOX = (-1.6, 1.6, -1.6, 1.6)
BASIS_LOOKS: dict[str, dict] = {
    "gaussian": {"color": SERIES[0], "ls": "-"},
    "tps": {"color": SERIES[1], "ls": "-."},
    "r4logr": {"color": SERIES[2], "ls": ":"},
}


def plot_spread(ax: Axes, results: Mapping[str, Sequence[float] | Array], xlabel: str) -> None:
    """Compare methods over several runs: a row for each, a dot for each run, and a bar at the median."""
    for row, values in enumerate(results.values()):
        offsets = np.linspace(-0.18, 0.18, len(values))  # so that equal results do not hide each other
        ax.plot(values, row + offsets, "o", ms=4, mew=0, color=MODEL, alpha=0.55)
        ax.plot([np.median(values)] * 2, [row - 0.33, row + 0.33], color=DATA)
    ax.set_yticks(range(len(results)), list(results))
    ax.set(xlabel=xlabel, ylim=(len(results) - 0.5, -0.5))


def plot_bands(ax: Axes, settings: Sequence[float], results: Mapping[str, ArrayLike]) -> None:
    """Draw each method's median and range. Its results have a row for each run, a column for each setting."""
    for (name, runs), style in zip(results.items(), cycle(["o-", "s--", "^:"])):
        (line,) = ax.plot(settings, np.median(np.asarray(runs), axis=0), style, label=name)
        lowest = np.min(runs, axis=0)
        highest = np.max(runs, axis=0)
        ax.fill_between(settings, lowest, highest, color=line.get_color(), alpha=0.15, lw=0)
    ax.set_xticks(settings, [f"{setting:g}" for setting in settings])
    ax.set_xticks([], minor=True)


def plot_ratios(axes: Sequence[Axes], ratios: Mapping[str, ArrayLike]) -> None:
    """Draw each problem's test errors as multiples of the two-stage network's.

    Its ratios have a row for each trial, and two columns: after the last step, and with early stopping.
    """
    for column, title in enumerate(["after the last step", "with early stopping"]):
        ax = axes[column]
        trials = {name: np.asarray(runs)[:, column] for name, runs in ratios.items()}
        plot_spread(ax, trials, "test error ÷ two-stage test error")
        ax.axvline(1, color=FAINT, lw=1)
        ax.set(title=title, xscale="log")
        ax.set_xticks([0.5, 1, 2], ["½", "1", "2"])
        ax.set_xticks([], minor=True)


def plot_differences(ax: Axes, differences: Mapping[str, tuple[float, float]], xlabel: str) -> None:
    """Draw a row for each (mean, margin): a dot, and a bar that is gray if it reaches zero."""
    ax.axvline(0, color=DATA, lw=1)
    for row, (mean, margin) in enumerate(differences.values()):
        ax.errorbar(mean, row, xerr=margin, fmt="o", ms=5, color=MODEL if abs(mean) > margin else FAINT)
    ax.set_yticks(range(len(differences)), list(differences))
    ax.set(xlabel=xlabel, ylim=(len(differences) - 0.5, -0.5))


def plot_decisions(
    ax: Axes, title: str, classify: Callable[[Array], ArrayLike], X: ArrayLike, labels: ArrayLike
) -> None:
    """Draw a classifier's regions in the square that holds the two-class sets, under small data points."""
    plot_regions(ax, classify, X, labels, TWO_CLASS_BOX, n=110)
    for points in ax.lines:
        points.set(markersize=3, markeredgewidth=0.25)
    ax.set(title=title, aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1])


def plot_decision_row(
    classifiers: Mapping[str, Callable[[Array], ArrayLike]], X: ArrayLike, labels: ArrayLike
) -> None:
    """Start a figure with a panel for each classifier, titled by its key."""
    axes = panels(len(classifiers), figsize=(9.6, 3.2), squeeze=False)[0]
    for ax, (title, classify) in zip(axes, classifiers.items(), strict=True):
        plot_decisions(ax, title, classify, X, labels)
        ax.label_outer()


def plot_rival_fits(
    x: ArrayLike, t: ArrayLike, grid: ArrayLike, curves: Mapping[int, Mapping[str, ArrayLike]]
) -> None:
    """Start a figure with a panel for each H. `curves[H][basis]` holds a network's outputs on the grid."""
    axes = np.atleast_1d(panels(len(curves), sharey=True, figsize=(9.6, 4), layout="constrained"))
    for ax, (H, by_basis) in zip(axes, curves.items(), strict=True):
        plot_fit(ax, x, t, truth=sine)
        for basis, y in by_basis.items():
            ax.plot(grid, y, label=basis, **BASIS_LOOKS[basis])
        ax.set(title=f"H = {H}", ylim=(-1.5, 1.5))
        ax.label_outer()
    legend_above(axes[0])


def plot_tuning(model: Any, ax: Axes | None = None) -> Axes:
    """Plot the leave-one-out scores of a fitted `RBFRegressor` or `RBFClassifier`, and mark its choice.

    Each width is shown at its best ridge strength. If only one was tried, as is usual when the evidence
    has chosen it, the strengths are shown instead.
    """
    trials = getattr(model, "tuning_", None)
    if not trials:
        raise ValueError("model must be an RBFRegressor or RBFClassifier fitted with width or alpha 'auto'")
    ax = ax or panels()
    best, classifies = min(trials, key=lambda trial: trial.score), hasattr(model, "classes_")
    measure = "mean squared error" if classifies else "error / variance"
    if len(trials) > 1:
        x, y = np.array([[trial.width, trial.score] for trial in trials]).T
        chosen, tried = (best.width, best.score), "each σ at its best λ"
        ax.set(xscale="log", xlabel="width σ")
        if classifies and not np.isclose(best.score, best.errors.min()):
            measure = "log-loss"
    else:
        x, y, chosen, tried = best.alphas, best.errors, (best.alpha, best.errors.min()), "each λ"
        ax.set(xscale="log", xlabel="ridge strength λ")
    _plain_ticks(ax.xaxis, x)
    ax.plot(x, np.where(np.isfinite(y), y, np.nan), "o-", color=MODEL, label=tried)
    ax.axvline(chosen[0], color=FAINT, linewidth=1, zorder=0)
    label = f"chosen: σ = {best.width:.3g}, λ = {best.alpha:.2g}"
    ax.plot(*chosen, "*", color=CENTERS, markersize=17, label=label)
    if chosen[1] > 0 and np.isfinite(chosen[1]):
        ax.set_yscale("log")
        _plain_ticks(ax.yaxis, y[np.isfinite(y)])
    ax.set_ylabel(f"leave-one-out\n{measure}")
    ax.legend(loc="upper center")
    return ax


def _plain_ticks(axis: Any, values: np.ndarray) -> None:
    """Label a logarithmic axis 0.2, 0.5, 1, unless it spans so much that powers of ten read better."""
    if values.max() < 1000 * values.min():
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axis.set_minor_formatter(NullFormatter())


def plot_importances(model: Any, ax: Axes | None = None, names: Sequence[str] | None = None) -> Axes:
    """Draw a fitted model's `feature_importances_` as bars, largest first. The smallest share the last bar.

    Names come from the DataFrame that it was fitted on. For a pipeline, pass its last step, and
    `names=pipeline[:-1].get_feature_names_out()`.
    """
    if not hasattr(model, "feature_importances_"):
        raise ValueError(f"model must be a fitted RBFRegressor or RBFClassifier, got {type(model).__name__}")
    shares = np.asarray(model.feature_importances_)
    if names is None:
        names = getattr(model, "feature_names_in_", [f"column {j}" for j in range(len(shares))])
    labels = [str(name) for name in names]
    if len(labels) != len(shares):
        raise ValueError(f"names must have {len(shares)} entries, one for each column, got {len(labels)}")

    order = np.argsort(-shares, kind="stable")
    shown = order if len(order) <= MOST_BARS else order[: MOST_BARS - 1]
    rest = order[len(shown) :]
    bars = [(labels[j], shares[j], MODEL) for j in shown]
    if len(rest):
        bars.append((f"{len(rest)} others", shares[rest].sum(), FAINT))
    texts, lengths, colors = zip(*bars, strict=True)

    ax = ax or panels()
    drawn = ax.barh(range(len(bars)), lengths, color=colors)
    ax.bar_label(drawn, fmt="{:.0%}", padding=3, fontsize="small")
    ax.set_yticks(range(len(bars)), texts, parse_math=False)  # a name may hold dollar signs
    ax.set(xlabel="share of the changes in the output", xlim=(0, 1.12 * max(lengths) or 1))
    ax.set_ylim(len(bars) - 0.4, -0.6)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax
