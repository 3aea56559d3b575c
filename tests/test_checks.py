import inspect
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from classroom import FIRST_TASKS, blank, hand_in
from scipy.spatial.distance import cdist
from support import FIRST_SET, cell_with

from rbf_course import check, core, hint, progress
from rbf_course.checks import define, student
from rbf_course.checks.values import agree

TASK = "squared_distances_in_units"


def right(X, C, u):
    return (((X[:, None] - C) / u) ** 2).sum(axis=2)


def spoils_its_inputs(X, C, u):
    X /= u
    C /= u
    return right(X, C, 1)


def as_handed_out(X, C, u):
    """What it should return."""
    ...


def only_a_comment(X, C, u):
    # later
    pass
    ...


ANSWERS = {
    "right": [
        right,
        lambda *a: right(*a).tolist(),
        lambda *a: tuple(right(*a)),
        lambda *a: pd.DataFrame(right(*a)),
        lambda *a: right(*a).astype(np.float32),
    ],
    "blank": [as_handed_out, only_a_comment, lambda X, C, u: None, lambda X, C, u: ..., None, ...],
    "mistake": [lambda *a: np.sqrt(right(*a)), lambda *a: right(*a).T, spoils_its_inputs, np.zeros(3)],
    "wrong": [lambda *a: right(*a) + 0.01, lambda *a: "text", lambda *a: object(), lambda *a: [[1], [1, 2]]],
    "error": [lambda X: X, lambda *a: 1 / 0, lambda *a: sys.exit()],
    "forbidden": [
        lambda X, C, u: cdist(X / u, C / u, "sqeuclidean"),
        lambda X, C, u: core.squared_mahalanobis(X, C, np.diag(u**2)),
        lambda *a: sys.setprofile(None) or right(*a),
    ],
}


@pytest.mark.parametrize(("status", "answer"), [(s, a) for s, answers in ANSWERS.items() for a in answers])
def test_check_tells_answers_apart_and_never_raises(status, answer):
    verdict = check(TASK, answer)
    assert verdict.status == status and bool(verdict) == (status == "right")


def test_messages(capsys):
    check(TASK, lambda *a: np.sqrt(right(*a)))
    assert "This is the distance; the task asks for its square." in capsys.readouterr().out
    check(TASK, lambda *a: right(*a) + 1)
    shown = capsys.readouterr().out
    assert all(f"{name} = [" in shown for name in ["X", "centers", "units", "expected", "yours"])
    assert (
        "swapped"
        in check("gaussian_table", lambda X, C, s: np.exp(-right(C, X, 1) / (2 * s[:, None] ** 2))).message
    )
    check("gausian_table", right)
    check(right)
    assert "Did you mean 'gaussian_table'" in (shown := capsys.readouterr().out) and "in quotes" in shown


def test_an_allowed_building_block_is_not_cheating():
    assert check("gaussian_table", lambda X, C, s: np.exp(-core.squared_distances(X, C) / (2 * s**2)))
    assert check("gaussian_table", core.activations).status == "forbidden"


def test_fixed_answers():
    assert check("gaussian_by_hand", 0.1353) and check("narrow_guess", " NaN ")
    verdict = check("gaussian_by_hand", 0.14)
    assert not verdict and "0.135" not in verdict.message + verdict.example


def test_hints_come_in_order_and_stop_at_the_last(capsys):
    for number in [1, None, None, None]:
        hint(TASK, number)
    starts = [line[:11] for line in capsys.readouterr().out.splitlines() if line.startswith("Hint")]
    assert starts == ["Hint 1 of 3", "Hint 2 of 3", "Hint 3 of 3", "Hint 3 of 3"]


def test_freedoms(rng):
    A = rng.normal(size=(4, 3))
    for freedom, other in {
        "column order": A[:, ::-1],
        "column signs": A * [1, -1, 1],
    }.items():
        assert agree(A, other, 1e-6, freedom)
        assert not agree(A, other, 1e-6) and not agree(A, other + 0.1, 1e-6, freedom)
    assert not agree(np.array([1e-30, 2e-30]), [0, 0], 1e-6)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": lambda rng: (2.0,)}, "could be memorized"),
        ({"mistakes": {"Not one.": lambda x: x + x}}, "is judged as 'right'"),
        ({"mistakes": {"One.": abs, "The same.": abs}}, "is judged as 'One.'"),
        ({"also_right": [abs]}, "a right answer fails"),
        ({"freedom": "any"}, "freedom must be one of"),
    ],
)
def test_an_unfair_task_is_refused(changes, message):
    def double(x):
        return 2 * x

    fair = {"points": 1, "inputs": lambda rng: (rng.normal(),), "hints": ["Add."]}
    with pytest.raises(ValueError, match=message):
        define.function(double, **fair | changes)


def forgets_to_return(X, C, u):
    right(X, C, u)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        (TASK, forgets_to_return, "end with `return`"),
        (TASK, lambda *a: right(*a).round(3), "right, but rounded"),
        ("gaussian_by_hand", 0.1, "right, but rounded"),
        ("gamma_from_spread", lambda spread: 0.693 / spread**2, "Is a constant or a step rounded?"),
        (TASK, spoils_its_inputs, "It changes its argument `"),
        (TASK, lambda *a: right(*a).sum(), "but is one number"),
        (TASK, lambda *a: right(*a)[..., None], "should be an array of shape ("),
        (TASK, lambda *a: (right(*a), right(*a), right(*a)), "but is 3 results"),
        (TASK, lambda *a: map(sum, right(*a)), "but is a map object"),
        (TASK, lambda *a: (0, 5 * right(*a)), "0.5, not 0,5"),
        ("gamma_from_spread", lambda spread: (0, 693 / spread**2), "0.5, not 0,5"),
        ("gaussian_by_hand", (0, 135), "0.5, not 0,5"),
        ("gaussian_by_hand", "0,135", "0.5, not 0,5"),
        ("fair_comparison", lambda validation, test: (test, test), "should be 3 results, but this gives 2"),
        ("fair_comparison", lambda validation, test: (1, 2, 3), "Result 1 of 3 should be an array"),
    ],
)
def test_a_slip_is_named_in_words(name, answer, words):
    verdict = check(name, answer)
    assert not verdict and words in verdict.message


def test_an_answer_left_out_of_the_call_is_asked_for():
    assert f'check("{TASK}", {TASK})' in check(TASK).message


def test_an_exception_shows_the_line_of_the_helper_that_raised_it():
    def helper(X, C):
        return np.linalg.solve(X, C[:1])

    example = check(TASK, lambda X, C, u: helper(X, C)).example
    assert example.startswith("in helper, line") and "return np.linalg.solve(X, C[:1])" in example


def test_an_interrupt_stops_the_notebook_and_shows_the_students_line_alone():
    def endless(X, C, u):
        raise KeyboardInterrupt  # as the stop button does

    with pytest.raises(KeyboardInterrupt) as caught:
        check(TASK, endless)
    (shown,) = caught.value._render_traceback_()
    assert "as the stop button does" in shown and "rbf_course" not in shown


def test_a_record_quotes_no_line_of_a_solution():
    def halve(x):
        return x / 2

    fails_sometimes = {"Oops.": lambda x: x if x > 0 else 1 / 0}
    define.function(
        halve, points=1, inputs=lambda rng: (rng.normal(),), hints=["-"], mistakes=fails_sometimes
    )
    recorded = str(define.DEFINED.pop("halve").task)
    assert "ZeroDivisionError" in recorded and "1 / 0" not in recorded


def test_the_input_for_which_nothing_is_returned_is_shown():
    def forgets_a_case(spread):
        if spread != first:
            return np.log(2) / spread**2

    first = FIRST_TASKS["gamma_from_spread"].inputs[3][0]
    assert f"spread = {first}" in check("gamma_from_spread", forgets_a_case).example


def test_hint_takes_the_function_itself(capsys):
    def gaussian_table(): ...

    hint(gaussian_table, 1)
    assert capsys.readouterr().out.startswith("Hint 1 of")


def loops(spread):
    while True:
        with suppress(Exception):
            print("again")


def test_a_loop_that_prints_is_stopped_and_only_the_end_is_shown(capsys, monkeypatch):
    monkeypatch.setattr(student, "MOST_SECONDS", 0.2)
    assert check("gamma_from_spread", loops).status == "stopped"
    shown = capsys.readouterr().out
    assert "again\n" in shown and "in loops, line" in shown and len(shown) < 2500


def closing_list(capsys, **variables):
    capsys.readouterr()
    progress(FIRST_SET, variables)
    return capsys.readouterr().out


def test_on_colab_the_closing_list_says_how_to_download(capsys, monkeypatch):
    assert "Download" not in closing_list(capsys)
    monkeypatch.setitem(sys.modules, "google.colab", None)
    assert "Download .ipynb" in closing_list(capsys)


def test_the_closing_list_counts_only_what_is_right_now(capsys, monkeypatch):
    monkeypatch.setattr(student, "MOST_SECONDS", 0.2)
    assert check("gaussian_table", lambda X, C, s: np.exp(-right(X, C, 1) / (2 * s**2)))
    answers = {
        TASK: right,
        "gaussian_table": right,
        "gamma_from_spread": loops,
        "safe_average": as_handed_out,
    }
    shown = closing_list(capsys, **answers, STUDENT_ID=" ")
    for line in [f"✓ {TASK}", "✗ gaussian_table", "✗ gamma_from_spread: it runs too long", "✎ limits_of"]:
        assert line in shown
    assert "? clock_average: its cell has not been run" in shown and "STUDENT_ID is blank" in shown
    assert "Points for code: 2 of" in shown and "again" not in shown.partition("To hand in")[0]


def test_the_closing_list_reads_the_saved_file(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    notebook = blank()
    variables = {TASK: right, "__session__": "exercises/mine.ipynb"}
    hand_in(tmp_path, {"mine": notebook})
    shown = closing_list(capsys, **variables)
    assert "○ limits_of_averaging: its answer cell is blank" in shown and "hand in mine.ipynb" in shown
    assert f"? {TASK}: right, but the saved file" in shown and "Points for code: 0 of" in shown

    cell_with(notebook, "Your answer to").source += "\nToo wide."
    cell_with(notebook, f"def {TASK}").source = inspect.getsource(right)
    hand_in(tmp_path, {"mine": notebook})
    shown = closing_list(capsys, **variables)
    assert "✎ limits_of_averaging: written" in shown and "Points for code: 2 of" in shown
