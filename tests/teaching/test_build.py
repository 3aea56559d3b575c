import asyncio
import zipfile
from contextlib import nullcontext

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support import FIRST_SET, cell_with, editing, read

from rbf_course.cli import main
from rbf_course.files import CourseError
from rbf_teach.proofreading import require_stated_points
from rbf_teach.student_copy import student_copy, was_edited


def contents(course):
    return {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_check_finds_stale_files_and_changes_nothing_then_build_mends_them(small_course, capsys):
    with editing(small_course / f"solutions/{FIRST_SET}.ipynb") as solution:
        cell = cell_with(solution, "Find the distance r first")
        cell.source = cell.source.replace("Find the distance r first", "Find r first")
    before = contents(small_course)
    with pytest.raises(SystemExit, match="do not follow"):
        main(["build", "--check"])
    assert contents(small_course) == before
    assert {
        "out of date: notebooks/00_start_here.ipynb",
        f"out of date: exercises/records/{FIRST_SET}.json",
    } < set(capsys.readouterr().out.splitlines())
    main(["build"])
    withheld = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  cell ")]
    assert len(withheld) == sum(cell.source.startswith("**Solution") for cell in solution.cells) > 0
    assert read(small_course / "notebooks/00_start_here.ipynb").cells[1].outputs[0].text == "42\n"
    assert "Find r first" in (small_course / f"exercises/records/{FIRST_SET}.json").read_text(
        encoding="utf-8"
    )


def test_a_picture_is_replaced_only_when_a_pixel_changes(small_course):
    path = small_course / "notebooks/00_start_here.ipynb"
    draw = """\
import io, IPython.display, PIL.Image
picture, png = PIL.Image.new("L", (40, 40)), io.BytesIO()
picture.putpixel((5, 5), shade)
picture.save(png, "png", compress_level=level)
IPython.display.Image(png.getvalue())"""
    with editing(path) as lesson:
        lesson.cells.append(new_code_cell(draw))

    def picture_after(earlier_cell):
        with editing(path) as lesson:
            lesson.cells[1].source = earlier_cell
        main(["build", "00"])
        return read(path).cells[2].outputs[0].data["image/png"]

    first = picture_after("shade, level = 100, 9")
    assert picture_after("shade, level = 100, 0") == first
    assert picture_after("shade, level = 101, 9") != first


def test_build_stops_at_an_answered_copy(small_course):
    with editing(small_course / f"exercises/{FIRST_SET}.ipynb") as copy:
        cell_with(copy, "gaussian_by_hand = ...").source = "gaussian_by_hand = 0.135"
    before = contents(small_course)
    for command in [["build"], ["handout", "out.zip"], ["publish", "site"]]:
        with pytest.raises(SystemExit, match="has been edited"):
            main(command)
    assert contents(small_course) == before


def test_a_failing_lesson_is_named_and_left_alone(small_course):
    with editing(small_course / "notebooks/00_start_here.ipynb") as lesson:
        lesson.cells[1].source = "1 / 0"
    before = contents(small_course)
    with pytest.raises(SystemExit, match="(?s)00_start_here.*ZeroDivisionError"):
        main(["build", "00"])
    assert contents(small_course) == before
    with pytest.raises(SystemExit, match="no notebook"):
        main(["build", "99"])


@pytest.mark.parametrize(
    ("running", "saved"),
    [
        ("notebooks/00_start_here.ipynb", "notebooks/00_start_here.ipynb"),
        (f"solutions/{FIRST_SET}.ipynb", f"solutions/{FIRST_SET}.ipynb"),
        (f"solutions/{FIRST_SET}.ipynb", f"exercises/{FIRST_SET}.ipynb"),
    ],
)
def test_an_edit_saved_during_the_build_survives(small_course, running, saved):
    save = f"import os, pathlib\nif os.getcwd().endswith({running.split('/')[0]!r}):\n"
    save += f"    pathlib.Path('../{saved}').write_text('my edit')"
    with editing(small_course / running) as notebook:
        notebook.cells = [new_code_cell(save)]
    with pytest.raises(SystemExit, match="changed while"):
        main(["build", running])
    assert (small_course / saved).read_text() == "my edit"


@pytest.mark.parametrize("answered", [False, True])
def test_a_deleted_solution_takes_its_copy_along_unless_that_is_answered(small_course, answered):
    copy = small_course / f"exercises/{FIRST_SET}.ipynb"
    if answered:
        with editing(copy) as notebook:
            notebook.cells[1].source += "\nmine = 1"
    (small_course / f"solutions/{FIRST_SET}.ipynb").unlink()
    main(["build"])
    assert list(contents(small_course / "exercises")) == [copy] * answered


def test_a_student_who_builds_a_handout_keeps_the_sets(small_course, tmp_path, monkeypatch):
    main(["handout", "out.zip"])
    with zipfile.ZipFile("out.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path / "out")
    (tmp_path / "out/solutions").mkdir()
    before = contents(tmp_path / "out/exercises")
    main(["build"])
    assert contents(tmp_path / "out/exercises") == before


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_kernels_do_not_run_on_the_systems_default_loop(small_course, monkeypatch):
    """On Windows it cannot watch sockets, and pyzmq warns."""
    monkeypatch.setattr(asyncio.events, "new_event_loop", None)
    monkeypatch.setattr(asyncio, "new_event_loop", None)
    main(["build", "00"])
    assert read(small_course / "notebooks/00_start_here.ipynb").cells[1].outputs[0].text == "42\n"


def test_a_heading_with_the_wrong_points_stops_the_build(small_course):
    with editing(small_course / f"solutions/{FIRST_SET}.ipynb") as solution:
        cell = cell_with(solution, "(1 point)")
        cell.source = cell.source.replace("(1 point)", "(4 points)")
    before = contents(small_course)
    with pytest.raises(SystemExit, match="says 4, but the tasks under it have points=1"):
        main(["build", "01"])
    assert contents(small_course) == before


@pytest.mark.parametrize(
    ("text", "agrees"),
    [
        ("## Two tasks (2.5 points)", True),
        ("## İki görev (2,5 points · 2,5 puan)\n\n### A note\n\n```\n# a comment\n```", True),
        ("## No promise", True),
        ("## Two tasks (2 points)", False),
        ("## Two tasks (practice)", False),
        ("## Forgotten (1 point)\n\n## Two tasks (2.5 points)", False),
    ],
)
def test_a_headings_points_are_those_of_all_the_tasks_under_it(text, agrees):
    code = ["define.function(\n    f, points=one)", "define.written(name='essay', points=1.5)"]
    solution = new_notebook(cells=[new_markdown_cell(text), *map(new_code_cell, code)])
    tasks = [{"name": "f", "points": 1}, {"name": "essay", "points": 1.5}]
    with nullcontext() if agrees else pytest.raises(CourseError, match="the heading"):
        require_stated_points(solution, tasks, "set")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_students_copy_keeps_no_secret(line_end):
    sources = [
        "def f(x):\n    ### BEGIN SOLUTION\n    return 'secret'\n    ### END SOLUTION\n",
        "#begin solution\nstep = 'secret'\nanswer = step\n#end solution",
        "define.value('answer', 'secret', hints=[])",
    ]
    texts = ["**Solution.** secret", "Q\n\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->"]
    cells = [new_code_cell(s.replace("\n", line_end)) for s in sources] + list(map(new_markdown_cell, texts))
    copy = student_copy(new_notebook(cells=cells), "set")
    assert "secret" not in str(copy) and not was_edited(copy)
    assert copy.cells[1].source == "answer = ...  # your answer here"


def test_an_unclosed_block_is_refused():
    with pytest.raises(CourseError, match="cell 1"):
        student_copy(new_notebook(cells=[new_code_cell("### BEGIN SOLUTION\nsecret = 1")]), "set")


@pytest.mark.parametrize(
    "text",
    [
        "**Your answer to `why`:**\n\nsecret",
        "### your answer to why\nsecret\n<!-- BEGIN SOLUTION -->\nmore\n<!-- END SOLUTION -->",
        "**Your answer to `why`:**",  # and the secret in the next cell
    ],
)
def test_a_model_answer_outside_its_block_is_refused(text):
    with pytest.raises(CourseError, match="cell 1: students would get the model answer to why"):
        student_copy(new_notebook(cells=[new_markdown_cell(text)]), "set")


@pytest.mark.parametrize(
    ("words", "unmarked", "task"),
    [
        ("Your answer to", "**Answer:** secret", "limits_of_averaging"),
        ("def gamma_from_spread", "def gamma_from_spread(s): return np.log(2) / s**2", "gamma_from_spread"),
        ("gaussian_by_hand = 0", "gaussian_by_hand = 0.135", "gaussian_by_hand"),
    ],
)
def test_a_task_whose_answer_is_not_marked_stops_the_build(small_course, words, unmarked, task):
    with editing(small_course / f"solutions/{FIRST_SET}.ipynb") as solution:
        cell_with(solution, words).source = unmarked
    before = contents(small_course)
    with pytest.raises(SystemExit, match=f"students would get the answer to {task}"):
        main(["build", "01"])
    assert contents(small_course) == before
