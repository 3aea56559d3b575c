"""Turning a solution notebook into the student's copy."""

import copy
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from rbf_course.checks.closing import ANSWER_HEADING, ANSWER_PLACEHOLDER
from rbf_course.files import CourseError

from .given_lines import digests
from .model_answers import pointer
from .notebooks import read_notebook

CLOSING_TEXT = "## Before you hand in\n\nThis cell lists what is done and what is left, with the points."
CLOSING_CODE = 'from rbf_course import progress\n\nprogress("{name}", globals())'

_MARKER = r"(?:#+|<!--) *{} +SOLUTION[^\n]*"
_BLOCK = re.compile(
    rf"^([ \t]*){_MARKER.format('BEGIN')}\n(.*?)^[ \t]*{_MARKER.format('END')}", re.I | re.M | re.S
)
_STRAY_MARKER = re.compile(r"(BEGIN|END)[ _-]*SOLUTION", re.I)
_AUTHOR_CODE = re.compile(r"\bdefine\.\w+\(|\bimport\b.*\bdefine\b|\bchecks\.define\b")
AUTHOR_TEXT = re.compile(r"[\s*_#]*Solution\b", re.I)


def _blank_code(block: re.Match) -> str:
    indentation = block[1]
    assigned = re.findall(r"^(\w+) *=", block[2], re.M)
    return f"{assigned[-1]} = ...  # your answer here" if assigned else f"{indentation}...  # your code here"


def fingerprint(notebook: NotebookNode) -> str:
    """Return a digest of what is typed in the notebook. Running it, or saving it, changes nothing."""
    typed = [cell.source.split() for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(typed).encode()).hexdigest()[:16]


def seal(notebook: NotebookNode) -> None:
    """Record what a student's copy holds now, so that later edits can be noticed."""
    notebook.metadata["rbf_course"]["fingerprint"] = fingerprint(notebook)
    given = digests(cell.source for cell in notebook.cells)
    notebook.metadata["rbf_course"]["given_lines"] = " ".join(sorted(given))


def was_edited(notebook: NotebookNode) -> bool:
    """Whether a student's copy differs from what `student_copy` made."""
    return notebook.metadata.get("rbf_course", {}).get("fingerprint") != fingerprint(notebook)


def _begins_a_section(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("## ")


def student_copy(solution: NotebookNode, name: str, opening: Sequence[NotebookNode] = ()) -> NotebookNode:
    """Return the set without outputs, solution blocks, task definitions, or text that begins "Solution".

    The cells of `opening` go before its first section.
    """
    notebook = copy.deepcopy(solution)
    notebook.cells = []
    for number, cell in enumerate(copy.deepcopy(solution.cells), start=1):
        is_code = cell.cell_type == "code"
        if _AUTHOR_CODE.search(cell.source) if is_code else AUTHOR_TEXT.match(cell.source):
            continue
        cell.source = _BLOCK.sub(_blank_code if is_code else ANSWER_PLACEHOLDER, cell.source)
        if _STRAY_MARKER.search(cell.source):
            raise CourseError(f"{name}, cell {number}: each ### BEGIN SOLUTION needs its ### END SOLUTION")
        heading = not is_code and ANSWER_HEADING.search(cell.source)
        if heading and cell.source[heading.end() :].strip() != ANSWER_PLACEHOLDER:
            raise CourseError(
                f"{name}, cell {number}: students would get the model answer to {heading[1]}. Put all of it in "
                "this cell, between the lines <!-- BEGIN SOLUTION --> and <!-- END SOLUTION -->"
            )
        if is_code:
            cell.outputs, cell.execution_count = [], None
        notebook.cells.append(cell)
        if heading:
            notebook.cells.append(pointer(name, cell.get("id", str(number))))
    notebook.cells.append(new_markdown_cell(CLOSING_TEXT, id="closing-text"))
    notebook.cells.append(new_code_cell(CLOSING_CODE.format(name=name), id="closing-code"))
    first = next(place for place, cell in enumerate(notebook.cells) if _begins_a_section(cell))
    notebook.cells[first:first] = opening
    notebook.metadata["rbf_course"] = {"solution": fingerprint(solution)}
    seal(notebook)
    return notebook


def require_blanks(solution: NotebookNode, tasks: list[dict], name: str) -> None:
    """Refuse a task whose answer is not marked as a solution, and so would go out to students."""
    marked = [cell.source for cell in solution.cells if _BLOCK.search(cell.source)]
    for task in tasks:
        if task["kind"] == "written":
            remedy = f"Begin its cell with **Your answer to `{task['name']}`:**, and put it"
            is_blanked = any(task["name"] in ANSWER_HEADING.findall(source) for source in marked)
        else:
            remedy = "Put it"
            is_blanked = any(re.search(rf"^(def +)?{task['name']} *[(=]", source, re.M) for source in marked)
        if not is_blanked:
            raise CourseError(
                f"{name}: students would get the answer to {task['name']}. {remedy} between the lines "
                "BEGIN SOLUTION and END SOLUTION, as in set 01"
            )


def require_untouched(path: Path) -> None:
    """Refuse to pass on a copy that may hold someone's answers, or that is older than its solution."""
    notebook = read_notebook(path)
    solution = path.parents[1] / "solutions" / path.name
    if was_edited(notebook):
        raise CourseError(
            f"{path} has been edited and may hold answers. Move it away, and run: rbf-course build"
        )
    if solution.exists() and notebook.metadata["rbf_course"].get("solution") != fingerprint(
        read_notebook(solution)
    ):
        raise CourseError(f"{path} is older than its solution. Run: rbf-course build {path.stem}")
