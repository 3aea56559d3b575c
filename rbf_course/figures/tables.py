"""A model's predictions for one column of a reader's table (lesson 14)."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from numpy.typing import ArrayLike
from sklearn.metrics import ConfusionMatrixDisplay

from .style import DATA, FAINT, panels

MOST_DOTS = 2000
MOST_LABELS = 10
MOST_CATEGORIES = 6
LINE_STYLES = ["-", "--", "-.", ":"]
MARKERS = ["o", "+", "x", "1"]


def short(value: float, digits: int = 3) -> str:
    """Write a number to a few significant digits, without an exponent.

    >>> short(3771.2), short(0.012345)
    ('3770', '0.0123')
    """
    return np.format_float_positional(float(value), digits, fractional=False, trim="-")


def _label(name: object, length: int) -> str:
    """Shorten a name from the middle, since names often differ at the end. It will not be read as mathematics."""
    text = str(name)
    if len(text) > length:
        text = f"{text[: length // 2 - 1]}…{text[-length // 2 :]}"
    return text.replace("$", r"\$")


def plot_residuals(t: pd.Series, y: ArrayLike) -> None:
    """Start a figure of the targets against the predictions y, beside the residuals y − t."""
    y = np.asarray(y)
    left, right = panels(2, figsize=(6.8, 3.2))
    left.axline((y.mean(), y.mean()), slope=1, color=FAINT)
    right.axhline(0, color=FAINT)
    for ax, heights in [(left, t), (right, y - t)]:
        ax.plot(y, heights, "o", ms=3, mew=0, alpha=0.6, color=DATA)
        ax.set_xlabel(f"predicted {_label(t.name, 24)}")
        ax.locator_params(axis="x", nbins=3 if np.abs(y).max() > 999 else 5)  # long numbers need room
    left.set_ylabel(f"true {_label(t.name, 24)}")
    right.set_ylabel("residual: predicted − true")


def plot_confusions(t: pd.Series, y: ArrayLike) -> None:
    """Start a figure of the confusion matrix. Of more than ten labels, the rarest share a row and a column."""
    labels = list(pd.concat([t, pd.Series(np.asarray(y))]).value_counts().index)
    shown = sorted(labels if len(labels) <= MOST_LABELS else labels[: MOST_LABELS - 1])
    names = [_label(value, 20) for value in shown]
    if len(shown) < len(labels):
        names.append(f"({len(labels) - len(shown)} others)")
    places = {value: place for place, value in enumerate(shown)}
    counts = np.zeros((len(names), len(names)), dtype=int)
    for true, predicted in zip(t, np.asarray(y), strict=True):
        counts[places.get(true, -1), places.get(predicted, -1)] += 1

    ax = panels(figsize=(7, 3.6 if len(names) <= 4 else 6))
    display = ConfusionMatrixDisplay(counts, display_labels=names)
    display.plot(ax=ax, cmap="Blues", colorbar=False, values_format="d", text_kw={"size": 10})
    if len(names) * max(map(len, names)) > 24:
        ax.set_xticks(range(len(names)), names, rotation=40, ha="right", rotation_mode="anchor")
    ax.set(xlabel="predicted label", ylabel="true label")


def sweep(X: pd.DataFrame, row: int, column: str) -> pd.DataFrame:
    """Return copies of one row, in which a column runs through its range, or its commonest categories.

    >>> sweep(pd.DataFrame({"a": [0.0, 99], "b": [5, 6]}), 1, "a").to_numpy()[:2].tolist()
    [[0.0, 6.0], [1.0, 6.0]]
    """
    cells = X[column]
    if cells.dtype == "category":
        values = cells.value_counts().index[:MOST_CATEGORIES]
    else:
        values = cells.min() + (cells.max() - cells.min()) * np.linspace(0, 1, 100)
    return X.iloc[[row] * len(values)].assign(**{column: values})


def plot_sweep(ax: Axes, values: pd.Series, curves: pd.DataFrame, cells: pd.Series, t: pd.Series) -> None:
    """Draw the four highest curves at a column's swept values. Numeric targets go behind, at their cells."""
    x, styles = values, LINE_STYLES
    if values.dtype == "category":
        x, styles = np.arange(len(values)), MARKERS
        cells = cells.astype(object).map(dict(zip(values, x, strict=True)))
        ax.set_xticks(x, [textwrap.fill(_label(value, 18), 10) for value in values])
        ax.set_xlim(-0.5, len(x) - 0.5)
    highest = curves.max().nlargest(len(styles)).index
    names = [name for name in curves if name in highest]
    lines = []
    for name, style in zip(names, styles, strict=False):
        lines += ax.plot(x, curves[name], style, ms=9, mew=2)
    if t.dtype == float:
        row = values.index[:1]
        ax.plot(cells.iloc[:MOST_DOTS], t.iloc[:MOST_DOTS], "o", ms=3, mew=0, color=FAINT, zorder=1)
        lines += ax.plot(cells[row], t[row], "*", ms=13, color=DATA)
        names.append("this row")
        span = t.max() - t.min()
        ax.set(ylim=(t.min() - 0.15 * span, t.max() + 0.3 * span), ylabel=_label(t.name, 26))
    else:
        ax.set(ylim=(-0.03, 1.35), yticks=[0, 0.5, 1], ylabel="probability")
    if values.dtype.kind == "M":
        ax.xaxis.set_major_formatter(ConciseDateFormatter(AutoDateLocator()))
    ax.set_xlabel(_label(values.name, 60))
    ax.legend(lines, [_label(name, 18) for name in names], loc="upper left", ncols=3, columnspacing=1)
