import io

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_notebook
from PIL import Image

from rbf_course import figures
from rbf_course.figures.live import Canvas
from rbf_teach.execution import run_notebook, wait_for

SIZE = (3, 2)


def curve(ax, k=1):
    ax.plot([0, 1], [0, k], label=f"k = {k}")
    ax.set(ylim=(-1, 5), xlim=(-1, 2), title=f"slope {k}", ylabel="height")
    ax.legend(loc="upper left")


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)), dtype=int)


def plain_matplotlib(draw, columns=1, places=(), **values):
    """The picture in its own layout, or with the axes at the given places."""
    agg = FigureCanvasAgg(Figure(SIZE, layout="constrained"))
    draw(agg.figure.subplots(1, columns), **values)
    if places:
        agg.figure.set_layout_engine("none")
    for ax, place in zip(agg.figure.axes, places, strict=False):
        ax.set_position(place)
    agg.draw()
    return np.asarray(agg.buffer_rgba(), dtype=int)[..., :3]


def assert_drawn_afresh(png, canvas, **values):
    """It is what plain matplotlib draws, in the first picture's layout or its own."""
    layouts = [canvas.places, ()]
    expected = [plain_matplotlib(canvas.draw, canvas.columns, places, **values) for places in layouts]
    assert any(np.array_equal(pixels(png), picture) for picture in expected)


CHANGES = {
    "face color": lambda ax: ax.set_facecolor("pink"),
    "figure color": lambda ax: ax.figure.set_facecolor("pink"),
    "figure size": lambda ax: ax.figure.set_size_inches(2, 2),
    "tick settings": lambda ax: ax.tick_params(direction="in", labelcolor="red", top=True),
    "one tick label": lambda ax: ax.get_xticklabels()[1].set_color("red"),
    "named ticks": lambda ax: ax.set_xticks([0, 1], ["no", "yes"], rotation=45),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "ticks on top": lambda ax: ax.xaxis.tick_top(),
    "left title": lambda ax: ax.set_title("left", loc="left"),
    "title of two lines": lambda ax: ax.set_title("one\ntwo"),
    "title color": lambda ax: ax.title.set_color("red"),
    "label color": lambda ax: ax.yaxis.label.set_color("red"),
    "spine position": lambda ax: ax.spines["left"].set_position("zero"),
    "spine width": lambda ax: ax.spines["bottom"].set_linewidth(5),
    "log scale": lambda ax: ax.set(ylim=(1, 100), yscale="log"),
    "offset beside a title": lambda ax: (ax.set_ylim(0, 5e9), ax.set_title("left", loc="left")),
    "grid over an image": lambda ax: (ax.imshow(np.eye(2), aspect="auto"), ax.grid()),
    "equal scales": lambda ax: ax.set_aspect("equal"),
    "equal by limits": lambda ax: ax.axis("equal"),
    "no axes": lambda ax: ax.set_axis_off(),
    "hidden axes": lambda ax: ax.set_visible(False),
    "placed axes": lambda ax: ax.set_position((0.3, 0.3, 0.4, 0.4)),
    "legend outside": lambda ax: ax.legend(loc="upper left", bbox_to_anchor=(1, 1)),
    "note on a label": lambda ax: ax.annotate("*", (1, 1), xycoords=ax.yaxis.label),
    "categories": lambda ax: ax.bar(["a", "b"], [1, 2]),
    "color bar": lambda ax: ax.figure.colorbar(ax.scatter([0, 1], [1, 2], c=[0, 1])),
    "twin": lambda ax: ax.twinx().plot([3, 1]),
    "inset": lambda ax: ax.inset_axes((0.6, 0.6, 0.3, 0.3)),
    "figure title": lambda ax: ax.figure.suptitle("above"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_whatever_a_control_switches_on_appears_and_leaves_no_trace(change):
    def draw(ax, on, k):
        curve(ax, k)
        if on:
            change(ax)

    canvas = Canvas(draw, 1, SIZE)
    before = canvas.render(on=False, k=1)
    canvas.render(on=True, k=2)
    canvas.get_ready()
    assert_drawn_afresh(canvas.render(on=True, k=1), canvas, on=True, k=1)
    assert canvas.render(on=True, k=1) != before
    assert canvas.render(on=False, k=1) == before


def test_a_moved_control_gives_the_picture_of_a_fresh_figure_with_its_titles_and_legends():
    def draw(axes, k=1):
        curve(axes[0], k)
        curve(axes[1], 5 - k)

    live = figures.live(draw, panels=2, figsize=SIZE, k=(1, 4))
    for k in [4, 2, 3]:
        live.controls["k"].value = k
        assert_drawn_afresh(live.picture.value, live.canvas, k=k)


@pytest.mark.parametrize(
    "grown", ["title of two lines", "legend outside", "ticks on top", "twin", "color bar"]
)
def test_labels_that_outgrow_the_first_layout_are_not_cut_off(grown):
    def draw(axes, on=False):
        for ax in axes:
            curve(ax)
        if on:
            CHANGES[grown](axes[0])

    live = figures.live(draw, panels=2, figsize=(6, 2), on=False)
    live.controls["on"].value = True
    figure = live.canvas.agg.figure
    left, right = (ax.get_tightbbox() for ax in figure.axes[:2])
    assert figure.bbox.count_contains(left.corners()) == 4
    assert not left.overlaps(right)
    assert bytes(live.picture.value) == live.canvas.render(on=True)


def test_the_axes_stay_still_while_their_labels_fit():
    canvas = Canvas(curve, 1, SIZE)
    canvas.render(k=1)
    (only_draft,) = canvas.drafts({"k": 4})
    assert np.array_equal(pixels(only_draft), plain_matplotlib(curve, places=canvas.places, k=4))


def test_running_a_cell_again_releases_its_figures_and_no_others(tmp_path):
    start = """
import gc, ipywidgets
from rbf_course import figures
from rbf_course.figures.live import Canvas

slider, drawn = ipywidgets.IntSlider(), []
def figure(name):
    return figures.live(lambda ax, k: drawn.append(name), k=slider, figsize=(1, 1))
"""
    rerun = "first = figure('first')\nfigure('second')"
    count = """
drawn.clear()
slider.value = 1
gc.collect()
print(sorted(drawn), sum(type(thing) is Canvas for thing in gc.get_objects()))
"""
    cells = [new_code_cell(code) for code in [start, "figure('other')", rerun, rerun, rerun, count]]
    notebook = wait_for(run_notebook(new_notebook(cells=cells), tmp_path / "rerun.ipynb"))
    assert notebook.cells[-1].outputs[0].text == "['first', 'other', 'second'] 3\n"


def test_controls_start_at_the_defaults_and_a_still_is_included():
    def draw(axes, size=2.0, kind="b", rate=1.0, on=True):
        axes[1].plot([size, rate])

    rate = ipywidgets.FloatLogSlider(0.01, min=-3, max=0)
    live = figures.live(
        draw, panels=2, alt="Two panels", size=(0.0, 3.0), kind=["a", "b"], rate=rate, on=True
    )
    assert live.values == {"size": 2.0, "kind": "b", "rate": 0.01, "on": True}
    data, metadata = live._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert metadata["image/png"]["alt"] == "Two panels"


def test_a_failing_redraw_says_why_in_place_of_the_picture_and_recovers():
    def draw(ax, k=1):
        curve(ax, k)
        if k == 2:
            raise ValueError("<b>two</b>")

    live = figures.live(draw, figsize=SIZE, k=(1, 3))
    live.controls["k"].value = 2
    assert "No picture for k = 2." in live.problem.value
    assert "ValueError: &lt;b&gt;two" in live.problem.value
    assert "in draw that failed is: raise ValueError(" in live.problem.value
    assert (live.problem.layout.display, live.picture.layout.display) == (None, "none")
    live.controls["k"].value = 3
    assert (live.problem.layout.display, live.picture.layout.display) == ("none", None)
    assert_drawn_afresh(live.picture.value, live.canvas, k=3)


def test_a_failing_figure_that_is_shown_again_does_not_offer_its_old_picture():
    live = figures.live(lambda ax, k=1: ax.plot([0, 1 / k]), k=(0, 2))
    live.controls["k"].value = 0
    data, _ = live._repr_mimebundle_()
    assert "image/png" not in data


def test_an_unknown_control_is_named():
    with pytest.raises(ValueError, match="'width' must be an argument"):
        figures.live(curve, width=(1, 2))


def test_drawing_through_pyplot_is_refused_rather_than_left_blank():
    plt.close("all")
    with pytest.raises(ValueError, match="ax.plot, not plt.plot"):
        figures.live(lambda ax, k=1: plt.plot([0, k]), k=(1, 2))
    assert not plt.get_fignums()
