"""Figures with sliders."""

import base64
import html
import inspect
import io
import time
import traceback
from collections.abc import Callable, Iterator
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from .style import figure_size, picture_bundle

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
SECONDS_TO_SEND = 0.01  # work that starts sooner holds up a picture on its way to the browser
USUAL_TICKS = 10
SLACK = 4  # pixels by which labels may grow: the layout leaves a little more than that around them

# JupyterLab saves a widget's name but not the widget. Once the kernel is gone it shows an error in its place,
# although the same output holds a picture. So a second output follows, hidden while the widget works.
# The class names are JupyterLab's and ipywidgets' own, which is why pyproject.toml bounds their versions.
# An untrusted notebook loses these styles, but there JupyterLab shows the first output's picture.
STAND_IN = """<style>
.jp-OutputArea-child:has(.rbf-stand-in) { display: none; }
.jp-OutputArea-child:has(+ * .rbf-stand-in):not(:has(img:not(.jupyter-widgets-disconnected))) {
  display: none;
  & + .jp-OutputArea-child { display: flex; }
  & + * .rbf-stand-in { display: block !important; }
}
</style>
<div class="rbf-stand-in" style="display: none">
<p><i>To move this figure, choose Run → Run All Cells.</i></p>
<img src="data:image/png;base64,%s" alt="%s">
</div>"""


def _has_only_panels(figure: Figure) -> bool:
    """Whether the axes' places are all there is to lay out: no figure title or legend, and no axis("equal")."""
    parts = set(figure.get_children()) - {figure.patch}
    return parts == {ax for ax in figure.axes if ax.get_in_layout() and ax.get_adjustable() == "box"}


def _outlines(figure: Figure) -> list[Bbox]:
    """Return the box around each axes with its labels, in pixels, as the layout counts it."""
    return [ax.get_tightbbox(for_layout_only=True) or ax.bbox.frozen() for ax in figure.axes]


class Canvas:
    """The pictures that `draw(axes, **values)` makes. Each starts from a new figure, so nothing is left over.

    Laying a figure out is slow. So the axes stay where the first picture had them, as long as their labels
    fit there.
    """

    def __init__(self, draw: Callable[..., object], columns: int, size: tuple[float, float]) -> None:
        self.draw = draw
        self.columns = columns
        self.size = size
        self.agg = FigureCanvasAgg(Figure(size))  # one for all the figures: it remembers the sizes of texts
        self.places: list[Bbox] = []  # of the first picture's axes
        self.rooms: list[Bbox] = []  # which those may fill with their labels
        self.spare: Figure | None = None

    def render(self, **values: Any) -> bytes:
        """Return the picture for these values as a PNG."""
        *_, final = self.drafts(values)
        return final

    def drafts(self, values: dict[str, Any]) -> Iterator[bytes]:
        """Yield the picture in the first one's layout, and then in its own if that does not suit it."""
        figure = self._filled_figure(values)
        if not self.places:
            self.agg.draw()
            self.places = [ax.get_position(original=True) for ax in figure.axes]
            self.rooms = [outline.padded(SLACK) for outline in _outlines(figure)]
        if len(figure.axes) == len(self.places) == self.columns and _has_only_panels(figure):
            figure.set_layout_engine("none")
            for ax, place in zip(figure.axes, self.places, strict=True):
                ax.set_position(place)
                ax.set_in_layout(True)  # which set_position turns off
            yield self._png()
            pairs = zip(self.rooms, _outlines(figure), strict=True)
            if all(room.count_contains(outline.corners()) == 4 for room, outline in pairs):
                return
            figure.set_layout_engine("constrained")
        yield self._png()

    def get_ready(self) -> None:
        """Make the next picture's empty axes ahead of time. Their ticks take as long as all the drawing."""
        self.spare = self._empty_figure()

    def _empty_figure(self) -> Figure:
        figure = Figure(self.size, layout="constrained")
        for ax in figure.subplots(1, self.columns, squeeze=False).flat:
            ax.xaxis.get_major_ticks(USUAL_TICKS)
            ax.yaxis.get_major_ticks(USUAL_TICKS)
        return figure

    def _png(self) -> bytes:
        self.agg.draw()
        png = io.BytesIO()
        picture = Image.fromarray(np.asarray(self.agg.buffer_rgba())).convert("RGB")
        picture.save(png, "png", compress_level=1)  # speed counts for more than size
        return png.getvalue()

    def _filled_figure(self, values: dict[str, Any]) -> Figure:
        figure = self.spare or self._empty_figure()
        self.spare = None
        figure.set_canvas(self.agg)
        self.agg.figure = figure
        axes = figure.axes[0] if self.columns == 1 else np.array(figure.axes)
        open_before = set(plt.get_fignums())
        try:
            self.draw(axes, **values)
        finally:
            strays = set(plt.get_fignums()) - open_before
            for number in strays:
                plt.close(number)
        if strays:
            raise ValueError(
                "the drawing function must draw on the axes that it is given: ax.plot, not plt.plot"
            )
        return figure


def _request(part: str) -> dict:
    """Return the "header", "metadata" or "content" of the Jupyter message that the kernel is answering."""
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get(part, {}) if kernel else {}


def _has_a_reader() -> bool:
    """Whether a notebook editor ran this cell. A tool that only stores outputs sends no cell id."""
    return "cellId" in _request("metadata")


def _explanation(error: Exception, draw: Callable[..., object], values: dict[str, Any]) -> str:
    """Say, as HTML, which settings failed, why, and in which line of the drawing function."""
    settings = ", ".join(f"{name} = {value}" for name, value in values.items())
    lines = [f"Drawing it failed with {traceback.format_exception_only(error)[0].strip()}"]
    for step in traceback.extract_tb(error.__traceback__):
        if step.name == getattr(draw, "__name__", None) and step.line:
            lines[1:] = [f"The line in {step.name} that failed is: {step.line}"]
    lines.append("Try other settings. If you have changed a cell, run the cells again from the top.")
    return "<br>".join([f"<b>No picture for {html.escape(settings)}.</b>", *map(html.escape, lines)])


class LiveFigure(widgets.VBox):
    """Controls above a picture. Where no kernel runs, the picture alone is shown."""

    def __init__(self, canvas: Canvas, controls: dict[str, widgets.ValueWidget], alt: str) -> None:
        self.canvas = canvas
        self.controls = controls
        self.alt = alt
        # Changing one image's bytes, rather than clearing an output, is what avoids flicker.
        self.picture = widgets.Image(value=canvas.render(**self.values), format="png")
        self.picture.layout = widgets.Layout(max_width="100%", align_self="flex-start", object_fit="contain")
        self.problem = widgets.HTML(layout={"display": "none"})
        self.row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([self.row, self.problem, self.picture])
        for control in controls.values():
            control.observe(self._redraw, "value")

    @property
    def values(self) -> dict[str, Any]:
        """The controls' present values, by argument name."""
        return {name: control.value for name, control in self.controls.items()}

    @property
    def _has_failed(self) -> bool:
        return self.picture.layout.display == "none"

    def _redraw(self, _change: object) -> None:
        try:
            for png in self.canvas.drafts(self.values):
                self.picture.value = png
                time.sleep(SECONDS_TO_SEND)
        except Exception as error:  # Jupyter would hide it in a log, and leave a picture that no longer fits
            self.problem.value = _explanation(error, self.canvas.draw, self.values)
            self.problem.layout.display = None
            self.picture.layout.display = "none"
        else:
            self.problem.layout.display = "none"
            self.picture.layout.display = None
        self.canvas.get_ready()

    def release(self) -> None:
        """Stop following the controls, and free the picture. The controls stay open: other cells may use them."""
        for control in self.controls.values():
            control.unobserve(self._redraw, "value")
        for part in [self, self.row, self.problem, self.picture]:
            part.layout.close()
            part.close()
        # IPython's record of outputs still holds this object, so it must itself let go of what is large.
        self.picture.value = b""
        del self.canvas

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict, dict]:
        # Written out, because ipywidgets 7, which Colab has, lacks this method.
        view = {WIDGET_VIEW: {"model_id": self.model_id, "version_major": 2, "version_minor": 0}}
        if self._has_failed:
            return view | {"text/plain": f"<Figure: {self.alt}>"}, {}
        data, metadata = picture_bundle(
            bytes(self.picture.value), self.canvas.agg.figure.bbox.width, self.alt
        )
        return view | data, metadata

    def _ipython_display_(self) -> None:
        if self._has_failed or not _has_a_reader():
            raise NotImplementedError  # which tells IPython to show the one usual output
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        picture = base64.b64encode(self.picture.value).decode()
        display({"text/html": STAND_IN % (picture, html.escape(self.alt))}, raw=True)


_last_runs: dict[str, tuple[str, list[LiveFigure]]] = {}  # for each cell: a run's id, and its figures


def _replace_earlier_run(figure: LiveFigure) -> None:
    """Release what the running cell made last time. ipywidgets keeps a widget until it is closed."""
    cell = _request("metadata").get("cellId") or _request("content").get("code")
    if not cell:
        return
    this_run = _request("header")["msg_id"]
    last_run, made = _last_runs.get(cell, (this_run, []))
    while made and last_run != this_run:
        made.pop().release()
    _last_runs[cell] = this_run, [*made, figure]


def live(
    draw: Callable[..., object],
    *,
    alt: str = "A live figure",
    panels: int = 1,
    figsize: tuple[float, float] | None = None,
    **controls: Any,
) -> LiveFigure:
    """Return a figure that calls `draw(ax, **values)` whenever a control moves.

    `draw` gets one matplotlib axes, or an array of them if `panels` is more than 1. Controls are written as
    for `ipywidgets.interact`: `(low, high, step)` for a slider, a list for a menu, True or False for a
    checkbox, or any widget. They start at `draw`'s default values. Running a cell again closes the
    figures of its last run.

    >>> def wave(ax, frequency=2):
    ...     ax.plot([(frequency * x) % 7 for x in range(20)])
    ...     ax.set(ylim=(0, 7))
    >>> live(wave, frequency=(1, 6)).values
    {'frequency': 2}
    """
    parameters = inspect.signature(draw).parameters
    built = {}
    for name, short_form in controls.items():
        if name not in parameters:
            raise ValueError(f"the control {name!r} must be an argument of the drawing function")
        if isinstance(short_form, widgets.ValueWidget):
            control = short_form
        else:
            control = widgets.interactive.widget_from_abbrev(short_form, parameters[name].default)
        if control is None:
            raise ValueError(
                f"{name} must be (low, high, step), a list, a bool or a widget, got {short_form!r}"
            )
        control.description = control.description or name.replace("_", " ")
        control.style.description_width = "initial"
        built[name] = control
    figure = LiveFigure(Canvas(draw, panels, figsize or figure_size(panels)), built, alt)
    _replace_earlier_run(figure)
    return figure
