"""The front page. It is put together from what the site holds, so that it promises nothing else."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider
from matplotlib.axes import Axes
from scipy.optimize import nnls

from rbf_course import core, datasets, figures

from ..identity import Identity
from ..links import targets_in
from .recorder import recorded
from .running import RUN_IT

NAME_LINE = '<p class="paper-only"><span>Name</span><span>Student number</span></p>'

# The lecturer's words go in as HTML, under a hidden heading. Markdown and the theme would interpret them.
OPENING = """\
# Home

<header class="course mathjax_ignore"><h1>{title}</h1><p>{byline}</p></header>

A radial basis function network draws a smooth curve or surface by adding up simple bumps. Move the slider, and
watch it rebuild a row of hills from measured heights.

{figure}

Where should the bumps go? How wide and how tall should each one be? How many are too many? In this course you
build each method in a few lines of Python, break it, repair it, and test what is claimed for it.
"""
# Each is offered if the site has such a page, and leads to the first one.
OFFERS = {
    "practice/.*": "[Practice](<{}>): problems to do by hand, with worked solutions and new numbers on request.",
    "exercises/.*": "[Exercises](<{}>): code to write in Jupyter, which tells you what is wrong with an answer.",
    "solutions/.*": "[Solutions](<{}>) to the exercises.",
    "docs/glossary.md": "[A glossary](<{}>) in English, Polish and Turkish.",
    "slides.md": "[Slides](<{}>) for each lesson.",
    "docs/lecturers/exam.md": "[A sample exam](<{}>).",
    "docs/lecturers/teaching.md": "[Lecture plans](<{}>), for those who teach the course.",
}


def front_page(
    identity: Identity, figure: str, readme: str, lessons: Sequence[str], documents: Sequence[str]
) -> str:
    """Return Markdown, given the names of the lessons and of all the site's pages."""
    parts = [OPENING.format(title=escape(identity.title), byline=escape(identity.byline), figure=figure)]
    if lessons:
        needs = "You need NumPy, matrices, derivatives, means and variances."
        parts += ["## Where to begin", f"Open [](<{lessons[0]}>), and read on from there. {needs}"]
        parts += ["## What you will learn", *_syllabus(readme, lessons)]
    parts.append("## Beside the lessons")
    for pattern, offer in OFFERS.items():
        if pages := [page for page in documents if re.fullmatch(pattern, page)]:
            parts.append(f"- {offer.format(pages[0])}")
    credits = re.findall(r"^## Credits\n.*?(?=^## |\Z)", readme, re.M | re.S)
    return "\n\n".join([*parts, RUN_IT, *credits])


def _syllabus(readme: str, lessons: Sequence[str]) -> list[str]:
    """Return the README's tables of lessons, with the rows of those on the site, and a list of any others."""
    tables = []
    for table in re.findall(r"(?:^\|.*\n?)+", readme, re.M):
        lines = table.splitlines()
        if rows := [row for row in lines[2:] if targets_in(row, "README.md") & set(lessons)]:
            tables.append("\n".join([*lines[:2], *rows]))
    listed = targets_in("\n".join(tables), "README.md")
    return [*tables, *(f"- [](<{lesson}>)" for lesson in lessons if lesson not in listed)]


def front_figure(site: Path) -> str:
    """Write the live figure's few pictures under `site`, and return its HTML. No lesson has to run."""
    land = datasets.terrain()
    east = land.points[:, 0].reshape(land.shape)[20, ::2]
    heights = land.heights.reshape(land.shape)[20, ::2]
    grid = np.linspace(0, east[-1], 300)

    def draw(ax: Axes, bumps: int) -> None:
        centers, spacing = np.linspace(0, east[-1], bumps, retstep=True)
        base = heights.min() - 50
        weights, _ = nnls(core.activations(east, centers, 0.6 * spacing), heights - base)  # all point up
        parts = core.activations(grid, centers, 0.6 * spacing) * weights
        for part in parts.T:
            ax.fill_between(grid, base, base + part, color=figures.CENTERS, alpha=0.25, lw=0)
        ax.plot(grid, base + parts.sum(axis=1), color=figures.MODEL, lw=2.5)
        ax.plot(east, heights, "o", color=figures.DATA, ms=4)
        ax.set(xlabel="km east", ylabel="height (m)", xlim=(0, east[-1]), ylim=(base, heights.max() + 60))

    with plt.rc_context():
        figures.use_style()
        slider = SelectionSlider(options=[2, 3, 4, 6, 8, 11, 15, 20], value=6)
        alt = "Bumps, and their sum, which passes nearer to the measured heights as bumps are added"
        return recorded(
            figures.live(draw, bumps=slider, figsize=(7, 2.8), alt=alt), site / "frames/home", top=""
        )


def under_title(text: str, addition: str) -> str:
    """Return Markdown with a paragraph added after its first line."""
    title, _, rest = text.lstrip().partition("\n")
    return f"{title}\n\n{addition}\n\n{rest}"


def exam_paper(text: str) -> str:
    """Return an exam that prints with a line for the name, and without any paragraph on where its answers are."""
    paragraphs = [
        f'<div class="screen-only">\n\n{paragraph}\n\n</div>' if "solutions/" in paragraph else paragraph
        for paragraph in text.split("\n\n")
    ]
    return under_title("\n\n".join(paragraphs), NAME_LINE)
