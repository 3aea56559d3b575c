"""A lecturer merges a release, with real git, by the commands in docs/lecturers/your-own.md."""

import re
import runpy
import shlex
import subprocess

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support import ROOT, cell_with, editing, read

from rbf_course.cli import main
from rbf_teach.student_copy import was_edited

MANUAL = (ROOT / "docs/lecturers/your-own.md").read_text(encoding="utf-8")
COMMIT, PULL, FINISH = re.findall(r"(?s)```sh\n(.*?)```", MANUAL.partition("## Merge a new release")[2])
LESSON = "notebooks/00_start_here.ipynb"
SOLUTION = "solutions/01_small.ipynb"
COPY = "exercises/01_small.ipynb"
RECORD = "exercises/records/01_small.json"
PICTURE = """\
from PIL import Image
Image.new("RGB", (width, height))"""
DEFINITION = """\
from rbf_course.checks import define
define.written("why", points=2, rubric="Any.", hints=[
    "First hint.",
    "Second hint.",
    "Third hint.",
])"""
ANSWER = "**Your answer to `why`:**\n\n<!-- BEGIN SOLUTION -->\nBecause.\n<!-- END SOLUTION -->"


def git(folder, *words):
    return subprocess.run(["git", *words], cwd=folder, capture_output=True, text=True, check=True).stdout


def follow(steps):
    for words in map(shlex.split, steps.splitlines()):
        if words[:2] == ["python3", "start.py"]:
            assert "teach" in runpy.run_path(ROOT / "start.py")["EXTRAS"][words[2]]  # which brings nbdime
            main(words[2:])
        else:
            subprocess.run(words, check=words[1] != "pull")


def retype(path, old, new):
    with editing(path) as notebook:
        cell = cell_with(notebook, old)
        cell.source = cell.source.replace(old, new)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A repository with two built versions of a course."""
    course = tmp_path_factory.mktemp("release")
    for name in ["notebooks", "solutions", "docs"]:
        (course / name).mkdir()
    (course / "docs/page.md").write_text("# A page")
    code = [new_code_cell(source) for source in ["width = 3", "height = 2", PICTURE]]
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Start"), *code]), course / LESSON)
    texts = map(new_markdown_cell, ["# A set", "Why is it so?", ANSWER])
    nbformat.write(new_notebook(cells=[*texts, new_code_cell(DEFINITION), *code]), course / SOLUTION)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course)
        patch.setenv("GIT_CONFIG_GLOBAL", str(course / ".git/own"))
        git(course, "init", "--initial-branch", "main")
        git(course, "config", "--global", "user.name", "Lecturer")
        git(course, "config", "--global", "user.email", "lecturer@example.org")
        follow(FINISH)
        retype(LESSON, "height = 2", "height = 5")
        retype(SOLUTION, "Why is it so?", "Why is this so?")
        retype(SOLUTION, "height = 2", "height = 5")
        retype(SOLUTION, "Third hint", "Last hint")
        follow(FINISH)
    return course


@pytest.fixture
def clone(release, tmp_path, monkeypatch):
    """The lecturer's clone of the first version, as the current folder."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(release / ".git/own"))
    git(tmp_path, "clone", release, "my course")
    monkeypatch.chdir(tmp_path / "my course")
    git(".", "reset", "--hard", "HEAD~")
    return tmp_path / "my course"


def conflicted():
    return set(git(".", "diff", "--name-only", "--diff-filter=U").split())


def test_edits_to_different_cells_are_merged_and_the_rest_is_made_anew(clone):
    retype(LESSON, "width = 3", "width = 4  # genişlik")
    retype(SOLUTION, "# A set", "# My set")
    retype(SOLUTION, "width = 3", "width = 4")
    retype(SOLUTION, "First hint", "My hint")
    main(["build"])
    follow(COMMIT + PULL)
    assert conflicted() == {LESSON, SOLUTION, COPY, RECORD}
    for command in [["build", "--check"], ["handout", "out.zip"], ["publish", "site"]]:
        with pytest.raises(SystemExit, match="git could not merge"):
            main(command)
    follow(FINISH)

    assert not git(".", "status", "--porcelain") and git(".", "rev-parse", "HEAD^2")
    lesson, copy = read(LESSON), read(COPY)
    assert [cell.source for cell in lesson.cells[1:3]] == ["width = 4  # genişlik", "height = 5"]
    for drawn in [lesson.cells[-1], read(SOLUTION).cells[-1], cell_with(copy, PICTURE)]:
        assert "size=4x5" in drawn.outputs[0].data["text/plain"]
    assert [cell.source for cell in copy.cells[:2]] == ["# My set", "Why is this so?"]
    assert not was_edited(copy)
    assert '["My hint.", "Second hint.", "Last hint."]' in (clone / RECORD).read_text()


def test_a_conflict_in_a_cell_is_named_and_goes_nowhere_until_it_is_settled(clone):
    retype(LESSON, "height = 2", "height = 7")
    retype(SOLUTION, "Why is it so?", "Why?")
    follow(COMMIT + PULL)
    for _ in range(2):
        with pytest.raises(SystemExit, match="(?s)start_here.ipynb has a conflict in cell 3.*small.* cell 2"):
            follow(FINISH)
    for command in [["handout", "out.zip"], ["publish", "site"]]:
        with pytest.raises(SystemExit, match="has a conflict"):
            main(command)
    marked = read(LESSON).cells[2].source
    assert marked.strip() == "<<<<<<< local\nheight = 7\n=======\nheight = 5\n>>>>>>> remote"
    retype(LESSON, marked, "height = 6")
    retype(SOLUTION, read(SOLUTION).cells[1].source, "How so?")
    follow(FINISH)
    assert "size=3x6" in read(LESSON).cells[3].outputs[0].data["text/plain"]
    assert read(COPY).cells[1].source == "How so?"


def test_answers_in_a_conflicted_copy_are_kept(clone):
    retype(COPY, "Why is it so?", "Why is it so? My answer.")
    answered = (clone / COPY).read_bytes()
    follow(COMMIT + PULL)
    assert conflicted() == {COPY}
    with pytest.raises(SystemExit, match="may hold answers"):
        follow(FINISH)
    assert (clone / COPY).read_bytes() == answered
    (clone / COPY).rename(clone.parent / "mine.ipynb")
    follow(FINISH)
    assert read(COPY).cells[1].source == "Why is this so?"


@pytest.mark.parametrize("slip", ["has been edited since", "git is not merging"])
def test_a_conflicted_file_is_left_alone_if_git_cannot_give_it_back(clone, slip):
    retype(LESSON, "height = 2", "height = 7")
    follow(COMMIT + PULL)
    if slip == "git is not merging":
        git(".", "add", LESSON)
    else:
        (clone / LESSON).write_text((clone / LESSON).read_text().replace("height = 7", "height = 8"))
    before = (clone / LESSON).read_bytes()
    with pytest.raises(SystemExit, match=slip):
        main(["build"])
    assert (clone / LESSON).read_bytes() == before
    git(".", "checkout", "--merge", LESSON)  # as the message says
    with pytest.raises(SystemExit, match="has a conflict in cell 3"):
        main(["build"])


def test_the_lecturers_slide_type_wins_and_a_cell_that_both_added_is_readable(clone):
    for branch in ["theirs", "ours"]:
        git(".", "switch", "--create", branch, "main")
        with editing(LESSON) as lesson:
            lesson.cells[0].metadata.slideshow = {"slide_type": branch}
            lesson.cells.append(new_markdown_cell(f"Both sides have added this line.\nAnd this.\n{branch}"))
        follow(COMMIT)
    subprocess.run(["git", "merge", "theirs"], check=False)
    with pytest.raises(SystemExit, match="has a conflict in cell 5"):
        main(["build"])
    nbformat.validate(read(LESSON))
    assert read(LESSON).cells[0].metadata == {"slideshow": {"slide_type": "ours"}}


def test_a_cell_that_the_release_deleted_returns_only_if_its_text_was_edited(clone):
    with editing(LESSON) as lesson:
        for cell in lesson.cells:
            cell.metadata.slideshow = {"slide_type": "slide"}
    follow(COMMIT)
    git(".", "branch", "theirs")
    with editing(LESSON) as lesson:
        for cell in lesson.cells:
            cell.metadata.slideshow = {"slide_type": "skip"}
        lesson.cells[0].source += "\n\n![Mine](attachment:my%20logo.png)"
        lesson.cells[0].attachments = {"my logo.png": {"image/png": "AAAA"}}
    follow(COMMIT)
    git(".", "switch", "theirs")
    with editing(LESSON) as lesson:
        del lesson.cells[:2]
    follow(COMMIT)
    git(".", "switch", "main")
    subprocess.run(["git", "merge", "theirs"], check=False)
    with pytest.raises(SystemExit, match="has a conflict in cell 1\\."):
        main(["build"])
    edited, *others = read(LESSON).cells
    assert "REMOTE CELL DELETED" in edited.source and list(edited.attachments) == ["my logo.png"]
    assert [cell.source for cell in others] == ["height = 2", PICTURE]
