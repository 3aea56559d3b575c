import re
from contextlib import suppress
from functools import cache

import numpy as np
from support import ROOT

from rbf_teach.problems.bank import read_bank
from rbf_teach.problems.drawing import Unsuitable

MANUAL = (ROOT / "docs/lecturers/problems.md").read_text(encoding="utf-8")
A_CHOICE = """
from rbf_teach.problems import choice

the_peak = choice(
    "The peak", question="Where?", right="At $r = 0$.", because="It only falls.", wrong={"Far off.": "It is 0 there."}
)
"""
MANUALS_BANK = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1] + A_CHOICE


@cache
def bank():
    return read_bank(ROOT)


def worked_examples(lesson, name, count=20):
    """Return the given numbers and the answers of some draws. The lesson is named by its number."""
    [problem] = [
        each for stem in bank() if stem.startswith(lesson) for each in bank()[stem] if each.name == name
    ]
    examples = []
    for seed in range(10_000):
        with suppress(Unsuitable):
            answers = [question.answer for question in problem.draw(np.random.default_rng(seed)).questions]
            examples.append((problem.inputs(np.random.default_rng(seed)), answers))
        if len(examples) == count:
            return examples
    raise AssertionError(f"{name} has too few suitable draws")
