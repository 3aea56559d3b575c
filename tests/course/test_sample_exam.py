import re

from problem_support import bank
from support import ROOT

from rbf_teach.problems.bank import for_credit

PAPER = (ROOT / "docs/lecturers/exam.md").read_text(encoding="utf-8")
SCHEME = (ROOT / "solutions/sample_exam.md").read_text(encoding="utf-8")


def test_every_question_and_solution_is_the_banks():
    seed = int(re.search(r"--seed (\d+)", SCHEME)[1])
    drawn = [for_credit(problem, 1, seed)[0] for problems in bank().values() for problem in problems]
    on_the_paper = [
        variant
        for variant in drawn
        if variant.wording in PAPER and all(each.with_choices in PAPER for each in variant.questions)
    ]
    questions = [question for variant in on_the_paper for question in variant.questions]
    assert len(on_the_paper) == PAPER.count("\n## ") == SCHEME.count("\n## ")
    assert f"for {sum(question.points for question in questions)} points" in PAPER
    assert all(question.solution in SCHEME and question.solution not in PAPER for question in questions)
