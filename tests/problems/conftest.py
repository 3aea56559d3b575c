import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from support import ROOT

MANUAL = (ROOT / "docs/lecturers/problems.md").read_text(encoding="utf-8")
A_CHOICE = """
from rbf_teach.problems import choice

the_peak = choice(
    "The peak", question="Where?", right="At $r = 0$.", because="It only falls.", wrong={"Far off.": "It is 0 there."}
)
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of two lessons. Only "mine" has problems: the manual's example, and a choice."""
    course = tmp_path / "course"
    for folder in ["notebooks", "solutions/problems"]:
        (course / folder).mkdir(parents=True)
    for name in ["00_start_here", "mine"]:
        nbformat.write(new_notebook(cells=[new_markdown_cell("# A")]), course / f"notebooks/{name}.ipynb")
    example = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]
    (course / "solutions/problems/mine.py").write_text(example + A_CHOICE, encoding="utf-8")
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
