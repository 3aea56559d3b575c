import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from problem_support import MANUALS_BANK


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of two lessons. Only "mine" has problems: the manual's example, and a choice."""
    course = tmp_path / "course"
    for folder in ["notebooks", "solutions/problems"]:
        (course / folder).mkdir(parents=True)
    for name in ["00_start_here", "mine"]:
        nbformat.write(new_notebook(cells=[new_markdown_cell("# A")]), course / f"notebooks/{name}.ipynb")
    (course / "solutions/problems/mine.py").write_text(MANUALS_BANK, encoding="utf-8")
    monkeypatch.chdir(course)
    return course


@pytest.fixture
def rewrite(course):
    def replace(old, new):
        path = course / "solutions/problems/mine.py"
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    return replace
