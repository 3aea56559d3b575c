"""Plots of data and of functions. Each draws on the axes that it is given, and labels them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from ..core.arguments import Array, as_matrix
from ..datasets import Terrain
from .style import CLASS_MARKERS, CLASSES, DATA, FAINT, MODEL, TRUTH

Box = tuple[float, float, float, float]  # left, right, bottom, top
LAND = LinearSegmentedColormap.from_list("land", ["#23483f", "#5d8a5a", "#c2b97f", "#f3ead9"])  # ever lighter


def grid_points(box: Box, n: int = 100) -> Array:
    """Return an n×n grid over the box as n² rows, bottom row first."""
    left, right, bottom, top = box
    across, up = np.meshgrid(np.linspace(left, right, n), np.linspace(bottom, top, n))
    return np.column_stack([across.ravel(), up.ravel()])


def _label_plane(ax: Axes) -> None:
    ax.set(xlabel=ax.get_xlabel() or "$x_1$", ylabel=ax.get_ylabel() or "$x_2$")


def plot_data(ax: Axes, X: ArrayLike, **style: Any) -> None:
    """Draw unlabeled points in the plane, with equal scales on both axes."""
    look: dict = {"ls": "", "marker": "o", "ms": 3, "mew": 0, "color": DATA}
    ax.plot(*as_matrix("X", X, 2).T, **(look | style))
    ax.set_aspect("equal")
    _label_plane(ax)


def plot_classes(ax: Axes, X: ArrayLike, labels: ArrayLike, **style: Any) -> None:
    """Draw points in the plane, with a color and a marker for each of up to four classes."""
    X = as_matrix("X", X, 2)
    labels = np.asarray(labels)
    classes = np.unique(labels)
    if len(classes) > len(CLASSES):
        raise ValueError(f"labels must hold at most {len(CLASSES)} classes, got {len(classes)}")
    for label, color, marker in zip(classes, CLASSES, CLASS_MARKERS, strict=False):
        name = label if isinstance(label, str) else f"class {label}"
        look: dict = {
            "ls": "",
            "marker": marker,
            "ms": 5,
            "color": color,
            "mec": DATA,
            "mew": 0.4,
            "label": name,
        }
        ax.plot(*X[labels == label].T, **(look | style))
    _label_plane(ax)


def plot_fit(
    ax: Axes,
    X: ArrayLike,
    T: ArrayLike,
    model: Callable[[Array], ArrayLike] | None = None,
    truth: Callable[[Array], ArrayLike] | None = None,
    span: tuple[float, float] | None = None,
) -> None:
    """Draw data with one input, and the curves of a model and the truth, each a function of an N×1 array."""
    x = np.ravel(X)
    low, high = span or (x.min(), x.max())
    grid = np.linspace(low, high, 300)[:, None]
    if truth:
        ax.plot(grid, truth(grid), "--", color=TRUTH, label="truth")
    if model:
        ax.plot(grid, model(grid), color=MODEL, label="model")
    ax.plot(x, np.ravel(T), "o", ms=5, mew=0, color=DATA, label="data")
    ax.set(xlabel="input $x$", ylabel="target $t$")


def plot_band(ax: Axes, grid: ArrayLike, y: ArrayLike, variance: ArrayLike, deviations: float = 2) -> None:
    """Draw a prediction, and shade that many standard deviations on each side of it."""
    grid, y, reach = np.ravel(grid), np.ravel(y), deviations * np.sqrt(np.ravel(variance))
    ax.plot(grid, y, color=MODEL, label="model")
    ax.fill_between(grid, y - reach, y + reach, color=MODEL, alpha=0.2, lw=0, label=f"± {deviations:g} s.d.")


def plot_field(
    ax: Axes, function: Callable[[Array], ArrayLike], box: Box, n: int = 100, **style: Any
) -> AxesImage:
    """Color the box by a function of N×2 points. Returns the image, for a color bar."""
    values = np.reshape(function(grid_points(box, n)), (n, n))
    left, right, bottom, top = box
    # Each grid point is the middle of a pixel, so the image reaches half a pixel beyond the box.
    half_x = (right - left) / (n - 1) / 2
    half_y = (top - bottom) / (n - 1) / 2
    look: dict = {
        "origin": "lower",
        "extent": (left - half_x, right + half_x, bottom - half_y, top + half_y),
        "interpolation": "nearest",
        "interpolation_stage": "data",  # the same picture, sooner
    }
    _label_plane(ax)
    return ax.imshow(values, **(look | style))


def plot_surface(
    ax: Axes, function: Callable[[Array], ArrayLike], box: Box, heights: tuple[float, float], n: int = 31
) -> None:
    """Draw a function of N×2 points as a surface seen from a corner, cut off outside `heights`.

    It is drawn on ordinary axes, since matplotlib's 3-D axes are too slow for a slider.
    """
    low, high = heights
    values = np.reshape(function(grid_points(box, n)), (n, n))
    # Place and height, each scaled to run from 0 to 1.
    u, v = np.meshgrid(np.linspace(0, 1, n), np.linspace(0, 1, n))
    z = (values - low) / (high - low)
    across = u - v
    depth = u + v
    up = 0.3 * depth + 0.8 * z.clip(0, 1)

    corners = np.stack([across, up, z], axis=-1)
    tiles = np.stack([corners[:-1, :-1], corners[1:, :-1], corners[1:, 1:], corners[:-1, 1:]], axis=2)
    far_first = np.argsort(-depth[:-1, :-1].ravel())  # so that near tiles cover far ones
    tiles = tiles.reshape(-1, 4, 3)[far_first]
    corner_in_range = np.abs(tiles[..., 2] - 0.5) <= 0.5 + 1e-9
    tiles = tiles[corner_in_range.any(axis=1)]

    ax.plot([0, 1, 0, -1, 0], [0, 0.3, 0.6, 0.3, 0], color=FAINT, lw=1, zorder=0)
    look: dict = {"edgecolors": (1, 1, 1, 0.35), "linewidths": 0.3, "clim": (-0.1, 1)}
    outlines = list(tiles[..., :2])
    tile_heights = tiles[..., 2].mean(axis=1)
    ax.add_collection(PolyCollection(outlines, array=tile_heights, **look))
    ax.text(0.55, 0.02, "$x_1$", color=DATA)
    ax.text(-0.65, 0.02, "$x_2$", color=DATA)
    ax.set(xlim=(-1.05, 1.05), ylim=(-0.05, 1.42))
    ax.set_axis_off()


def plot_regions(
    ax: Axes,
    classify: Callable[[Array], ArrayLike],
    X: ArrayLike,
    labels: ArrayLike,
    box: Box | None = None,
    n: int = 150,
) -> None:
    """Tint the plane by the label that `classify` gives each of N×2 points, and draw the data on top."""
    X = as_matrix("X", X, 2)
    classes = np.unique(labels)
    margin = 0.1 * np.ptp(X, axis=0)
    left, bottom = X.min(axis=0) - margin
    right, top = X.max(axis=0) + margin
    box = box or (left, right, bottom, top)
    tints = {"cmap": ListedColormap(CLASSES), "vmin": -0.5, "vmax": len(CLASSES) - 0.5, "alpha": 0.3}
    plot_field(ax, lambda points: np.searchsorted(classes, classify(points)), box, n, aspect="auto", **tints)
    plot_classes(ax, X, labels, ms=4)
    ax.set(xlim=box[:2], ylim=box[2:])


def plot_terrain(ax: Axes, land: Terrain, heights: ArrayLike | None = None) -> AxesImage:
    """Draw a shaded map of the land, or of other heights at its points on the same color scale."""
    grid = np.reshape(land.heights if heights is None else heights, land.shape)
    east, north = land.points.max(axis=0)
    place: dict[str, Any] = {"origin": "lower", "extent": (0, east, 0, north), "interpolation": "bilinear"}
    image = ax.imshow(grid, LAND, vmin=land.heights.min(), vmax=land.heights.max(), visible=False, **place)
    rows, columns = grid.shape
    kilometers = grid / 1000
    rise_north, rise_east = np.gradient(kilometers, north / (rows - 1), east / (columns - 1))
    light = 0.92 + 0.3 * (rise_east - rise_north)  # from the northwest, as on printed maps
    colors = image.to_rgba(grid)[..., :3]
    shaded = np.clip(colors * light[..., None], 0, 1)
    ax.imshow(shaded, **place)
    ax.set(xlabel="km east", ylabel="km north")
    return image
