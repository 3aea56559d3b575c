"""A written task leads to its model answer wherever the solutions are, and nowhere else."""

import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook
from support import EXERCISES, FIRST_SET, read, short

from rbf_course.checks.closing import ANSWER_HEADING
from rbf_course.cli import main
from rbf_teach.links import with_site_anchors
from rbf_teach.model_answers import pointer, with_outgoing_pointers
from rbf_teach.student_copy import was_edited


@pytest.mark.parametrize("path", EXERCISES, ids=short)
def test_the_link_follows_each_written_answer(path):
    sources = [cell.source for cell in read(path).cells]
    after_answers = [sources[i + 1] for i, source in enumerate(sources) if ANSWER_HEADING.search(source)]
    assert after_answers and all(f"](../solutions/{path.name}#" in source for source in after_answers)


@pytest.mark.parametrize(
    ("text", "on_the_site"),
    [
        ("## 9. Why `gamma`? (2 points)\r\n\r\n```\n# a comment\n```", "#9-why-gamma-2-points"),
        ("## İki görev\n\n### Why $\\sigma$?", "#iki-görev"),
        ("No heading", ""),
    ],
)
def test_the_sites_link_names_the_nearest_plain_heading(text, on_the_site):
    notebook = new_notebook(cells=[new_markdown_cell(text), pointer("my set", "answer")])
    cell = with_outgoing_pointers(notebook, "exercises/my set.ipynb", ["solutions/my set.ipynb"]).cells[1]
    assert with_site_anchors(cell.source).endswith(f"(../solutions/my%20set.ipynb{on_the_site}).")


def assert_has_no_pointer(zip_file):
    with zipfile.ZipFile(zip_file) as archive:
        (name,) = [name for name in archive.namelist() if name.endswith(f"exercises/{FIRST_SET}.ipynb")]
        text = archive.read(name).decode()
    assert "model answer" not in text and "solutions/" not in text
    assert not was_edited(nbformat.reads(text, as_version=4))


def test_a_handout_does_not_speak_of_model_answers(small_course):
    main(["handout", "out.zip"])
    assert_has_no_pointer("out.zip")


@pytest.mark.slow
def test_the_site_has_the_link_only_with_the_solutions(small_course):
    page = small_course / f"site/exercises/{FIRST_SET}.html"
    main(["publish", "site", "--no-frames", "--with-solutions"])
    link = BeautifulSoup(page.read_bytes(), "html.parser").find("a", string="model answer")
    file, section = link["href"].split("#")
    solution = BeautifulSoup((page.parent / file).read_bytes(), "html.parser")
    assert "No width can go below the lowest reading" in solution.find(id=section).text
    assert_has_no_pointer(next(small_course.glob("site/*.zip")))

    main(["publish", "site", "--no-frames"])
    assert "model answer" not in page.read_text(encoding="utf-8")
