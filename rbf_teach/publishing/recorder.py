"""Runs in a lesson's kernel: a live figure that is displayed becomes a folder of pictures and HTML controls."""

import io
import itertools
import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from IPython import get_ipython
from PIL import Image

from rbf_course.figures.live import LiveFigure

from .settings import Control, affordable, count_frames, listed


def record_live_figures(frames: str, lesson: str) -> None:
    """From now on, put each live figure's pictures in a folder of its own, under `frames`."""
    numbers = itertools.count(1)

    def record(figure: LiveFigure) -> tuple[dict, dict]:
        html = recorded(figure, Path(frames, f"{lesson}-{next(numbers)}"))
        return {"text/html": html}, {"live": True}

    get_ipython().display_formatter.mimebundle_formatter.for_type(LiveFigure, record)


def recorded(figure: LiveFigure, folder: Path, top: str = "../") -> str:
    """Write a picture for each setting, and return the HTML that `live.js` brings to life.

    `top` leads from the figure's page to the top of the site.
    """
    in_notebook = {name: listed(widget) for name, widget in figure.controls.items()}
    controls = affordable(in_notebook)
    _write_frames(figure, controls, folder)

    address = f"{top}{folder.parent.name}/{quote(folder.name)}/"
    first = _file_name([control.start for control in controls.values()])
    with Image.open(folder / first) as picture:
        size = f'width="{picture.width}" height="{picture.height}"'
    inputs = "".join(map(_control_html, controls.values()))
    if count_frames(controls) < count_frames(in_notebook):
        inputs += "<small>The notebook offers more settings.</small>"
    return (
        f'<div class="live" data-frames="{address}">'
        f'<form autocomplete="off" data-prevent-swipe>{inputs}<b role="status"></b></form>'
        f'<img src="{address}{first}" {size} alt="{escape(figure.alt)}"></div>'
    )


def _file_name(positions: list[int] | tuple[int, ...]) -> str:
    return "-".join(["at", *map(str, positions)]) + ".webp"


def _write_frames(figure: LiveFigure, controls: dict[str, Control], folder: Path) -> None:
    folder.mkdir(parents=True)
    for positions in itertools.product(*(range(len(control.settings)) for control in controls.values())):
        chosen = zip(controls.items(), positions, strict=True)
        values = {name: control.settings[position][1] for (name, control), position in chosen}
        try:
            png = figure.canvas.render(**values)
        except Exception:  # the page will say that there is no picture, as the notebook does
            continue
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        picture.save(folder / _file_name(positions), quality=85, method=2)  # twice as quick as the default


def _control_html(control: Control) -> str:
    labels = [label for label, _ in control.settings]
    title = escape(control.title)
    if control.kind == "checkbox":
        return f'<label><input type="checkbox"{" checked" * control.start}> {title}</label>'
    if control.kind == "menu":
        options = [
            f'<option value="{position}"{" selected" * (position == control.start)}>{escape(label)}</option>'
            for position, label in enumerate(labels)
        ]
        return f"<label>{title} <select>{''.join(options)}</select></label>"
    label = escape(labels[control.start])
    if control.kind == "fixed":
        return f'<span>{title}: {label}<input type="hidden" value="0"></span>'
    return (  # the value stands beside its own name, where it cannot be taken for the next control's
        f'<label>{title} <b aria-hidden="true" style="min-width: {max(map(len, labels))}ch">{label}</b>'
        f'<input type="range" max="{len(labels) - 1}" value="{control.start}" '
        f'aria-valuetext="{label}" data-labels="{escape(json.dumps(labels))}"></label>'
    )
