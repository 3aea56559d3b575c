"""Defining a problem, proving it, and working it in Jupyter."""

import re

import numpy as np
import pytest
from problem_support import bank

from rbf_course import check, hint, practice, vote
from rbf_course.files import CourseError
from rbf_teach.problems.bank import build_practice, for_credit, for_practice, read_bank
from rbf_teach.problems.opening import opening_cells
from rbf_teach.problems.wording import filled

EVERY_PROBLEM = [problem for problems in bank().values() for problem in problems]


def given(text):
    return [float(number) for number in re.findall(r"(?:sigma = |activation \$)([\d.]+)\$", text)]


@pytest.fixture
def shown(course, monkeypatch):
    build_practice(course, ["mine"], check_only=False)
    texts = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: texts.append(data["text/markdown"]))
    return texts


def test_a_student_works_the_manuals_example_from_its_wording(shown):
    for numbers in range(1, 21):
        practice("reach_of_a_unit", numbers)
        sigma, z = given(shown[-1])
        r = sigma * np.sqrt(-2 * np.log(z))
        assert check("reach_of_a_unit", round(r, 3))
        assert check("reach_of_a_unit", [round(r**2, 3)]).message == "That is r². Take its root."
        assert not check("reach_of_a_unit", r + 0.006)
    assert len(set(shown)) == 20


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (..., "not yet attempted"),
        ([1, 25], "0.5, not 0,5"),
        ([], "Leave ... for a part"),
        ("1,25", "without quotes"),
        (np.nan, "Not right"),
    ],
)
def test_a_slip_in_typing_is_named(shown, capsys, answer, said):
    practice("reach_of_a_unit")
    assert not check("reach_of_a_unit", answer)
    assert said in " ".join(capsys.readouterr().out.split())


def test_a_decimal_comma_is_named_in_a_cell_with_one_answer(shown, course, capsys):
    _, imports, cell, _ = opening_cells(course, "mine")
    exec(f"{imports.source}\n{cell.source.replace('...', '1,25')}", {})
    assert "0.5, not 0,5" in " ".join(capsys.readouterr().out.split())


def test_a_choice_gives_the_reason_for_each_wrong_letter(shown):
    vote("the_peak")
    practice("the_peak")
    right, wrong = "ab" if "**A.** At" in shown[0] else "ba"
    assert '<details class="vote">' in shown[0]
    assert check("the_peak", right) and check("the_peak", right.upper())
    assert check("the_peak", wrong).message == "It is 0 there."
    assert "letter" in check("the_peak", 1).message


def test_hint_and_bad_numbers_say_what_to_do(shown, capsys):
    hint("reach_of_a_unit")
    assert "worked solution" in " ".join(capsys.readouterr().out.split())
    with pytest.raises(ValueError, match="from 1 to 20"):
        practice("reach_of_a_unit", 21)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("lambda s: s.r**2", "lambda s: s.r + 0.01", "too close to 'the answer'"),
        (
            "s.log = np.log(s.z)",
            "s.tiny = s.z / 3000\n    s.log = np.log(s.tiny * 3000)",
            "rounding each step",
        ),
        ("rng.integers(5, 40)", "rng.integers(5, 8)", "had been drawn before"),
        ("s.sigma != 1,", "s.sigma > 9,", "a width of 1 hides"),
        ("np.sqrt(-2 * s.log)", "np.sqrt(2 * s.log)", "not finite"),
        ("answer=lambda s: s.r", "answer=lambda s: 50", "has the answer 50"),
        ("= @r$", "= @radius$", "@radius, which is neither"),
        ("np.log(s.z)", "np.log(s.y)", r"y is neither an input nor an earlier step \(line 23\)"),
        ("That is r²", "That is $r^2$", "no TeX"),
        ("points=3", "points=2.5", "whole points"),
        ("def reach_of_a_unit(s):", "def reach_of_a_unit(s)", "SyntaxError"),
    ],
)
def test_build_refuses_a_faulty_problem_and_says_why(course, rewrite, old, new, cause):
    rewrite(old, new)
    with pytest.raises(CourseError, match=cause):
        build_practice(course, ["mine"], check_only=False)
    assert not (course / "exercises").exists()


def test_build_renews_and_removes_a_record(course, rewrite):
    record = course / "exercises/practice/mine.json"
    assert build_practice(course, ["mine"], check_only=True) == [record] and not record.exists()
    build_practice(course, ["mine"], check_only=False)
    assert build_practice(course, ["mine"], check_only=True) == []
    record.write_text("<<<<<<< HEAD")
    assert build_practice(course, ["mine"], check_only=False) == [record]
    (course / "solutions/problems/mine.py").unlink()
    assert build_practice(course, ["mine"], check_only=False) == [record] and not record.exists()


def test_two_lessons_may_not_share_a_problems_name(course):
    folder = course / "solutions/problems"
    (folder / "00_start_here.py").write_bytes((folder / "mine.py").read_bytes())
    with pytest.raises(CourseError, match="another problem or task is called reach_of_a_unit"):
        build_practice(course, ["mine"], check_only=True)


def test_numbers_for_credit_are_not_the_public_ones(course):
    problem = read_bank(course)["mine"][0]
    for seed in [0, 1]:  # the public ones come from the first
        texts = [variant.text for variant in [*for_practice(problem), *for_credit(problem, 100, seed)]]
        assert len(set(texts)) == 120


def test_numbers_are_written_as_on_paper():
    values = {"a": -2, "v": np.array([1.0, -0.0001]), "M": np.eye(2), "row": [1, 2.5]}
    assert filled(r"@a + @a \cdot @a^2 = @a, (@a)", values) == r"-2 + (-2) \cdot (-2)^2 = -2, (-2)"
    assert filled("@v, @v[0], @row", values) == r"(1, 0), 1, 1,\ 2.5"
    assert filled("@M", values) == r"\begin{bmatrix} 1 & 0 \\ 0 & 1 \end{bmatrix}"


@pytest.mark.parametrize("problem", EVERY_PROBLEM, ids=lambda problem: problem.name)
def test_each_solution_reaches_an_answer_that_counts(problem):
    for variant in for_practice(problem):
        assert "@" not in variant.text + variant.solution
        for question in variant.questions:
            if question.choices:
                assert question.judge(question.solution[2])
            else:
                numbers = re.findall(r"-?\d+(?:\.\d+)?", question.solution)
                assert any(question.judge(float(number)) for number in numbers)
