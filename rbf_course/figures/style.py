"""One look for every figure: a color for each role, a few sizes, and alt text."""

import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from PIL import Image, ImageOps

# Okabe and Ito's palette, which readers with color-vision deficiency can tell apart.
DATA = "#3a3a3a"
TRUTH = "#009E73"
MODEL = "#0072B2"
CENTERS = "#D55E00"
FAINT = "#b0b0b0"
CLASSES = ["#56B4E9", "#E69F00", "#CC79A7", "#8c8c8c"]
CLASS_MARKERS = ["o", "^", "s", "D"]
SERIES = [MODEL, "#E69F00", "#CC79A7", "#56B4E9", "#000000", "#8c8c8c"]  # for curves set side by side

SHARPNESS = 1.5  # stored pixels for each pixel on the screen
MARGIN = 8  # pixels

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": plt.cycler(color=SERIES),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 13,
    "figure.constrained_layout.use": True,
    "figure.dpi": 100,
    "figure.figsize": (7, 3.6),
    "font.size": 12,
    "image.cmap": "cividis",
    "legend.edgecolor": "none",
    "legend.fontsize": 11,
    "legend.framealpha": 0.85,
    "lines.linewidth": 2,
    "xtick.labelsize": 11,
    "ytick.labelsize": 11,
}


def use_style() -> None:
    """Give all later figures the course's look."""
    plt.rcParams.update(STYLE)


def figure_size(columns: int, rows: int = 1) -> tuple[float, float]:
    """Return a size in inches at which that many panels fit a page and a slide."""
    width = 7 if columns == 1 else 9.6
    height = 3.6 if rows == 1 else 2.6 * rows
    return width, height


def panels(columns: int = 1, rows: int = 1, **options: Any) -> Any:
    """Start a figure, and return its axes: one, or an array of them. Options go to `plt.subplots`."""
    defaults: dict = {"figsize": figure_size(columns, rows), "layout": "compressed"}
    _, axes = plt.subplots(rows, columns, **(defaults | options))
    return axes


def legend_above(ax: Axes) -> None:
    """Put the legend of these axes in one row above the whole figure, where it covers nothing."""
    handles, labels = ax.get_legend_handles_labels()
    ax.figure.legend(handles, labels, loc="outside upper center", ncols=len(labels))


def picture_bundle(png: bytes, width: float, alt: str) -> tuple[dict, dict]:
    """Return the data and metadata with which Jupyter shows a picture and its alt text."""
    data = {"image/png": png, "text/plain": f"<Figure: {alt}>"}
    metadata = {"image/png": {"alt": alt, "width": round(width)}}
    return data, metadata


def show(alt: str) -> None:
    """Show the current figure. `alt` describes it for readers who cannot see it."""
    figure = plt.gcf()
    raw = io.BytesIO()
    figure.savefig(raw, format="tiff", dpi=SHARPNESS * figure.dpi)
    plt.close(figure)
    picture = Image.open(raw).convert("RGB")
    inked = ImageOps.invert(picture).getbbox()
    picture = ImageOps.expand(picture.crop(inked), MARGIN, "white")
    png = io.BytesIO()
    # 256 colors keep a notebook small enough for GitHub to show.
    picture.quantize(256, Image.Quantize.MEDIANCUT).save(png, "png")
    data, metadata = picture_bundle(png.getvalue(), picture.width / SHARPNESS, alt)
    display(data, metadata=metadata, raw=True)
