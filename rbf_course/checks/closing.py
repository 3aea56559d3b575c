"""`progress`, with which every exercise set ends. It promises only what grading will give."""

import inspect
import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..datasets.personal import normal_id
from .student import try_out
from .tasks import Task, recorded_sets

ANSWER_HEADING = re.compile(r"(?:#{1,6} {0,3})?\*{0,3}Your answer to `?(\w+)`?:?\*{0,3}:?", re.I)
ANSWER_PLACEHOLDER = "*Double-click here, and replace this line with your answer.*"
HAND_IN = """\
To hand in: save, choose Kernel → Restart Kernel and Run All Cells, and read this list again.
Then save once more, so that the figures are kept, and hand in {file}."""
HAND_IN_FROM_COLAB = """\
To hand in: choose Runtime → Restart session and run all, and read this list again.
Then choose File → Download → Download .ipynb, and hand in that file."""


def _own_file(set_name: str, variables: Mapping[str, Any]) -> Path:
    """JupyterLab and VS Code say which file the notebook had when its kernel started."""
    named = Path(Path(variables.get("__vsc_ipynb_file__") or variables.get("__session__") or "").name)
    return named if named.is_file() else Path(f"{set_name}.ipynb")


def _saved_cells(file: Path) -> list[str] | None:
    with suppress(OSError, ValueError, KeyError):
        return ["".join(cell["source"]) for cell in json.loads(file.read_bytes())["cells"]]
    return None


def _written_state(task: Task, saved: list[str] | None) -> tuple[str, str]:
    if saved is None:
        return "✎", "a person marks this; make sure that you have written it"
    for cell in saved:
        heading = ANSWER_HEADING.search(cell)
        if (
            heading
            and heading[1] == task.name
            and cell[heading.end() :].replace(ANSWER_PLACEHOLDER, "").strip()
        ):
            return "✎", "written, and a person will mark it"
    return "○", "its answer cell is blank in the saved file"


def _is_saved(answer: Any, saved: list[str] | None) -> bool:
    """The kernel keeps a function after its cell has been changed or deleted. Grading sees only the file."""
    with suppress(OSError, TypeError):
        return saved is None or "".join(inspect.getsource(answer).split()) in "".join("".join(saved).split())
    return True


def _state(task: Task, variables: Mapping[str, Any], saved: list[str] | None) -> tuple[str, str]:
    """Return a sign and a few words on the answer as it is now."""
    if task.kind == "written":
        return _written_state(task, saved)
    if task.name not in variables:
        return "?", "its cell has not been run since the kernel started"
    verdict, _ = try_out(task, variables[task.name])
    if verdict and not _is_saved(variables[task.name], saved):
        return "?", "right, but the saved file does not hold this version"
    words = {"right": "done", "blank": "not yet attempted", "stopped": "it runs too long"}
    return verdict.sign, words.get(verdict.status, "not right yet")


def progress(set_name: str, variables: Mapping[str, Any]) -> None:
    """List what is done in an exercise set and what is left, with the points. Pass `globals()` as `variables`."""
    tasks = recorded_sets().get(set_name)
    if tasks is None:
        print(f"The course has no record of a set called {set_name!r}. Install the hand-out that holds it.")
        return
    file = _own_file(set_name, variables)
    saved = _saved_cells(file)
    if "STUDENT_ID" in variables and not normal_id(variables["STUDENT_ID"]):
        print("✗ STUDENT_ID is blank, so your results are for the sample data, and not your own")
    signs = {}
    for task in tasks.values():
        signs[task.name], words = _state(task, variables, saved)
        worth = f"{task.points:g} point{'s' * (task.points != 1)}" if task.points else "practice"
        print(f"{signs[task.name]} {task.name}: {words} ({worth})")
    earned = sum(task.points for task in tasks.values() if signs[task.name] == "✓")
    for_code = sum(task.points for task in tasks.values() if task.kind == "function")
    for_writing = sum(task.points for task in tasks.values() if task.kind == "written")
    print(f"\nPoints for code: {earned:g} of {for_code:g}, if your functions are right on new inputs too.")
    if "?" in signs.values():
        print("That leaves out each line with a question mark. Save, and run all cells.")
    print(f"Points for writing: up to {for_writing:g} more.")
    print(HAND_IN_FROM_COLAB if "google.colab" in sys.modules else HAND_IN.format(file=file))
