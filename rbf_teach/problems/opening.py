"""The cells with which an exercise set begins: its lesson's problems."""

from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .bank import BANK, PRACTICE_DRAWS, for_practice, read_problems
from .drawing import Problem

TEXT = """\
## Practice for a written exam

These problems carry no points, and take about {minutes:g} minutes on top of the set's own time. \
Work them on paper, and keep three decimals in each step. Put your answers in place of the dots, with a decimal point \
(0.05, not 0,05), and run the cell again. For new numbers, change `numbers` to any value up to {most}, and put \
the dots back."""


def opening_cells(course: Path, lesson: str) -> list[NotebookNode]:
    """Return a heading, and a cell that shows and checks each problem."""
    path = course / BANK / f"{lesson}.py"
    problems = read_problems(path) if path.exists() else []
    if not problems:
        return []
    minutes = 5 * round(sum(problem.minutes for problem in problems) / 5) or 5
    return [
        new_markdown_cell(TEXT.format(minutes=minutes, most=PRACTICE_DRAWS), id="by-hand"),
        new_code_cell("from rbf_course import check, practice", id="by-hand-import"),
        *(new_code_cell(_code(problem), id=f"by-hand-{place}") for place, problem in enumerate(problems)),
    ]


def _code(problem: Problem) -> str:
    name = f'"{problem.name}"'
    if problem.is_choice:
        return f'practice({name})\ncheck({name}, ...)  # a letter in quotes, such as "A"'
    labels = [label.strip() for label, _ in for_practice(problem)[0].labeled]
    # A list even for one answer, so that a decimal comma reaches `check`, which names it.
    blanks = f"[{', '.join('...' for _ in labels)}])  # {', '.join(labels)}".rstrip("# ")
    return f"practice({name}, numbers=1)\ncheck({name}, {blanks}"
