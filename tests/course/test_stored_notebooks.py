import re

import pytest
from problem_support import bank
from support import EXERCISES, LESSONS, ROOT, SOLUTIONS, read, short

from rbf_course.checks.tasks import read_record
from rbf_teach.problems.opening import opening_cells
from rbf_teach.student_copy import fingerprint, student_copy


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def outputs(notebook):
    return [output for cell in code_cells(notebook) for output in cell.outputs]


def tasks_of(path):
    return read_record(ROOT / "exercises/records" / f"{path.stem}.json")


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS + EXERCISES, ids=short)
def test_stored_whole_and_clean(path):
    notebook = read(path)
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1)), "not run from top to bottom"
    assert path.stat().st_size < 1_000_000
    assert "widgets" not in notebook.metadata
    for output in outputs(notebook):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert not any("widget" in kind for kind in output.get("data", {}))
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 20
    assert not any(re.search("NBVAL_|nbval-", cell.source + str(cell.metadata)) for cell in notebook.cells)


@pytest.mark.parametrize("path", LESSONS, ids=short)
def test_lesson_is_ready_for_slides(path):
    notebook = read(path)
    # With any other type, jupyterlab-deck's arrow keys skip a cell or seem to do nothing.
    kinds = {cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells}
    assert kinds <= {"slide", "fragment", "notes", "skip"}
    assert max(len(cell.source.splitlines()) for cell in code_cells(notebook)) <= 30


@pytest.mark.parametrize("path", SOLUTIONS, ids=short)
def test_exercise_copy_follows_from_its_solution(path):
    expected = student_copy(read(path), path.stem, opening_cells(ROOT, path.stem))
    stored = read(ROOT / "exercises" / path.name)
    assert fingerprint(stored) == fingerprint(expected), "stale or edited; run: rbf-course build"
    assert stored.metadata.rbf_course == expected.metadata["rbf_course"], "stale; run: rbf-course build"


@pytest.mark.parametrize(("paths", "mark"), [(SOLUTIONS, "✓"), (EXERCISES, "○")], ids=["solved", "untouched"])
def test_every_task_is_checked(paths, mark):
    for path in paths:
        text = "".join(output.get("text", "") for output in outputs(read(path)))
        is_listed = paths is EXERCISES  # a written answer is not checked, but the closing list calls it blank
        expected = {
            (mark, name) for name, task in tasks_of(path).items() if is_listed or task.kind != "written"
        }
        expected |= {(mark, problem.name) for problem in bank().get(path.stem, []) if is_listed}
        assert set(re.findall(r"^([✓○✗]) (\w+):", text, re.M)) == expected, path


@pytest.mark.parametrize("path", EXERCISES, ids=short)
def test_stated_points_are_the_points_given(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    stated = re.findall(r"^## .*\((\d+) points?\b", text, re.M)
    tasks = tasks_of(path)
    assert sorted(map(int, stated)) == sorted(task.points for task in tasks.values() if task.points)
    written = {name for name, task in tasks.items() if task.kind == "written"}
    assert set(re.findall(r"Your answer to `(\w+)`", text)) == written


def test_task_names_are_unique_across_the_course():
    names = [name for path in SOLUTIONS for name in tasks_of(path)]
    assert len(names) == len(set(names)) >= 60
