"""Wherever a student types an answer, the marker sees it."""

import pytest
from classroom import blank
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell
from support import cell_with

from rbf_course.checks.closing import ANSWER_PLACEHOLDER
from rbf_teach.given_lines import digests
from rbf_teach.grading.answers import student_writing
from rbf_teach.grading.notebook import Cell

TASK = "limits_of_averaging"
MINE = "It isn't narrow enough, ż ğ."
HEADING = f"**Your answer to `{TASK}`:**"


def writing_in(notebook, key):
    cells = [Cell(cell.cell_type == "code", cell.source) for cell in notebook.cells]
    given = set(key.given_lines)
    given |= set(notebook.metadata.rbf_course.given_lines.split())
    answers, other_text = student_writing(cells, given, {TASK: key.questions[TASK]})
    return answers[TASK], other_text


def replacing_the_answer_cell(*cells):
    notebook = blank()
    place = notebook.cells.index(cell_with(notebook, HEADING))
    notebook.cells[place : place + 1] = cells
    return notebook, place


UNTOUCHED = new_markdown_cell(f"{HEADING}\n\n{ANSWER_PLACEHOLDER}")
IN_PLACE = {
    "as asked": [new_markdown_cell(f"{HEADING}\r\n\r\n{MINE}")],
    "after the placeholder": [new_markdown_cell(f"{UNTOUCHED.source} {MINE}")],
    "without the heading": [new_markdown_cell(MINE)],
    "in a cell below": [UNTOUCHED, new_markdown_cell(MINE)],
    "in a cell above": [new_raw_cell(MINE), UNTOUCHED],
    "twice": [new_markdown_cell(f"{HEADING} {MINE}")] * 2,
    "turned into code": [new_code_cell(f"{HEADING}\n\n{MINE}")],
    "in a code cell": [UNTOUCHED, new_code_cell(MINE)],
    "as a comment": [UNTOUCHED, new_code_cell(f"# {MINE}")],
    "printed": [UNTOUCHED, new_code_cell(f'%pwd\nprint("{MINE}")')],
    "as a long string": [UNTOUCHED, new_code_cell(f'answer = """\n{MINE}\n"""')],
}


@pytest.mark.parametrize("how", IN_PLACE)
def test_an_answer_near_its_question_is_the_answer(how, key):
    notebook, _ = replacing_the_answer_cell(*IN_PLACE[how])
    assert writing_in(notebook, key) == (MINE, "")


def test_an_answer_below_the_link_to_the_model_answer_is_the_answer(key):
    notebook = blank()
    notebook.cells.insert(notebook.cells.index(cell_with(notebook, "[model answer]")) + 1, new_raw_cell(MINE))
    assert writing_in(notebook, key) == (MINE, "")


@pytest.mark.parametrize("answer_cells", [[UNTOUCHED], []])
def test_an_answer_typed_under_the_question_is_the_answer(answer_cells, key):
    notebook, place = replacing_the_answer_cell(*answer_cells)
    notebook.cells[place - 1].source += f"\n\n{MINE}"
    assert writing_in(notebook, key) == (MINE, "")


def test_text_in_any_other_place_is_shown_too(key):
    for place, cell in enumerate(blank().cells):
        notebook = blank()
        notebook.cells[place].source += f"\n# {MINE}" if cell.cell_type == "code" else f"\n\n{MINE}"
        assert sorted(writing_in(notebook, key)) == ["", MINE], cell.source


def test_an_answer_keeps_its_formulas_and_a_remark_in_code_stays_apart(key):
    answer = "Because\n\n$$\nx^2\n$$\n\n| a |\n| --- |\n\nNo."
    notebook, _ = replacing_the_answer_cell(
        new_markdown_cell(f"{HEADING}\n{answer}"), new_code_cell("1 # try 2")
    )
    assert writing_in(notebook, key) == (answer, "try 2")


def test_a_copy_with_older_wording_still_knows_its_own_lines(key):
    notebook, place = replacing_the_answer_cell(new_markdown_cell(f"{HEADING} {MINE}"))
    for cell in [notebook.cells[0], notebook.cells[place - 1], notebook.cells[place + 1]]:
        cell.source = f"The wording of the week before, in {cell.id}."
        notebook.metadata.rbf_course.given_lines += " " + digests([cell.source]).pop()
    assert writing_in(notebook, key) == (MINE, "")
