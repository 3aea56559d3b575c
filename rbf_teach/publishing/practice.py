"""A practice page for each lesson. Every variant is drawn here, so the script only compares numbers."""

import json
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from rbf_course.checks.by_hand import NOT_RIGHT, Question, Variant

from ..markup import as_html
from ..problems.bank import for_practice, read_bank
from ..problems.drawing import Problem

# Its formulas also make Sphinx load MathJax on the page.
OPENING = """\
# Practice {title}

These go with [the lesson](../notebooks/{lesson}.ipynb). Work them on paper, with a calculator, and keep three
decimals in each step. Type a number as $-0.25$ or $-0{{,}}25$.

<link rel="stylesheet" href="../_static/practice.css"><script defer src="../_static/practice.js"></script>
<noscript>These problems need JavaScript.</noscript>
"""


def practice_pages(course: Path, titles: Mapping[str, str]) -> dict[str, str]:
    """Return a page of Markdown for each lesson that has problems, given the titles of the site's notebooks."""
    return {
        f"practice/{lesson}.md": _page(lesson, titles[f"notebooks/{lesson}.ipynb"], problems)
        for lesson, problems in read_bank(course).items()
        if problems and f"notebooks/{lesson}.ipynb" in titles
    }


def _page(lesson: str, title: str, problems: Sequence[Problem]) -> str:
    sections = [f"## {each.title}\n\n{_problem(each)}" for each in problems if not each.is_choice]
    if choices := [_problem(each) for each in problems if each.is_choice]:
        sections += ["## Choose one", *choices]
    return "\n\n".join([OPENING.format(title=title, lesson=quote(lesson)), *sections]) + "\n"


def _problem(problem: Problem) -> str:
    variants = json.dumps([_variant(variant) for variant in for_practice(problem)], ensure_ascii=False)
    again = "" if problem.is_choice else ' <button type="button">New numbers</button>'
    variants = variants.replace("</", r"<\/")  # or it could end the script
    return (
        f'<form class="practice mathjax_process" data-name="{problem.name}" autocomplete="off">'
        f'<script type="application/json">{variants}</script><div class="variant"></div>'
        f"<p><button>Check</button>{again}</p>"
        '<details><summary>Worked solution</summary><div class="solution"></div></details></form>'
    )


def _variant(variant: Variant) -> dict:
    fields = [_field(label, question) for label, question in variant.labeled]
    return {
        "text": as_html(variant.wording) + "".join(fields),
        "solution": as_html(variant.solution),
        "parts": [
            {
                "answer": each.answer,
                "tolerance": each.tolerance,
                "mistakes": each.mistakes,
                "otherwise": NOT_RIGHT,
            }
            for each in variant.questions
        ],
    }


def _field(label: str, question: Question) -> str:
    # No inputmode="decimal": an iPhone's number pad has no minus sign.
    inputs = (
        f'<input aria-label="Your answer {escape(label)}" size="10" autocapitalize="off" spellcheck="false">'
    )
    if question.choices:
        inputs = "".join(
            f'<label><input type="radio" name="choice" value="{place}"> '
            f"<span><b>{chr(ord('A') + place)}.</b> {as_html(choice, inline=True)}</span></label>"
            for place, choice in enumerate(question.choices)
        )
    legend = as_html(label + question.text, inline=True)
    return f"<fieldset><legend>{legend}</legend>{inputs}<output></output></fieldset>"
