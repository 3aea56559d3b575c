"""What marking needs to know of an exercise set. A class keeps the key of its first run."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from nbformat import NotebookNode

from rbf_course.checks.closing import ANSWER_HEADING
from rbf_course.checks.tasks import Task

from ..execution import execute_solution
from ..given_lines import digests
from ..notebooks import read_notebook
from ..student_copy import fingerprint, student_copy
from .notebook import parse_notebook


@dataclass
class AnswerKey:
    """A set's tasks, on the self-check's inputs and on fresh ones."""

    name: str
    seed: int  # of the fresh inputs
    edition: str  # the solution notebook's fingerprint
    public: dict[str, Task]
    fresh: dict[str, Task]
    rubrics: dict[str, str]
    questions: dict[str, str]
    given_lines: list[str]
    asks_for_id: bool
    left_out: list[str]

    @classmethod
    def from_solution(cls, path: Path, seed: int) -> "AnswerKey":
        """Run the solution notebook, drawing the fresh inputs from the seed."""
        solution = read_notebook(path)
        blank = student_copy(solution, path.stem)
        _, exported = execute_solution(solution, path, seed)
        public = {task["name"]: Task(**task) for task in exported["record"]}
        fresh = {task["name"]: Task(**task) for task in exported["fresh"]}
        questions = {name: _question(blank, name) for name in public}
        given = sorted(digests(cell.source for cell in blank.cells) | _lines_that_build_gave(path))
        asks_for_id = any("STUDENT_ID" in cell.source for cell in blank.cells if cell.cell_type == "code")
        edition = fingerprint(solution)
        return cls(
            path.stem, seed, edition, public, fresh, exported["rubrics"], questions, given, asks_for_id, []
        )

    def without(self, names: Collection[str]) -> "AnswerKey":
        return replace(self, left_out=list(names))

    def points(self, *kinds: str) -> dict[str, float]:
        """Return the points of each "function" or "written" task that counts."""
        tasks = [task for task in self.public.values() if task.name not in self.left_out]
        return {task.name: task.points for task in tasks if task.kind in kinds}

    def most(self, *kinds: str) -> float:
        """Return the points of all tasks of these kinds together."""
        return sum(self.points(*kinds).values())


def _lines_that_build_gave(solution: Path) -> set[str]:
    """`build` adds problems to a set. A copy lists its own lines, but Colab may drop that list."""
    built = solution.parent.parent / "exercises" / solution.name
    return parse_notebook(built.read_bytes()).given_lines if built.exists() else set()


def _question(blank: NotebookNode, name: str) -> str:
    """Return the text above a task's answer cell."""
    text = ""
    for cell in blank.cells:
        heading = ANSWER_HEADING.search(cell.source)
        if heading and heading[1] == name or cell.cell_type == "code" and f"def {name}(" in cell.source:
            return text
        if cell.cell_type == "markdown" and not heading:
            text = cell.source
    return ""
