"""Problems to do by hand, with their numbers already drawn. The records hold text and numbers, and no code."""

import json
from dataclasses import dataclass, field
from numbers import Real
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import numpy as np

from ..files import PRACTICE, record_files
from .verdicts import DECIMAL_COMMA, Verdict

NOT_RIGHT = "Not right yet. Keep three decimals in each step, or open the worked solution."
_last_shown: dict[str, "Variant"] = {}


@dataclass
class Question:
    """It asks for one number, or for the place of the right one among `choices`."""

    text: str
    points: float
    solution: str
    answer: float
    mistakes: dict[str, float]  # by the message that names each
    tolerance: float = 0
    choices: list[str] = field(default_factory=list)

    @property
    def with_choices(self) -> str:
        lettered = zip(ascii_uppercase, self.choices, strict=False)
        return "\n\n".join([self.text, *(f"**{letter}.** {choice}" for letter, choice in lettered)])

    def judge(self, answer: Any) -> Verdict:
        """Say whether the answer is right, or which mistake it shows."""
        if answer is ... or answer is None:
            return Verdict("blank", "not yet attempted")
        if self.choices:
            letters = list(ascii_uppercase[: len(self.choices)])
            if str(answer).strip().upper() not in letters:
                return Verdict("wrong", f'Give one letter from "A" to "{letters[-1]}", in quotes.')
            answer = letters.index(answer.strip().upper())
        elif not isinstance(answer, Real):
            return Verdict("wrong", f"Give a number, without quotes. {DECIMAL_COMMA}")
        reach = self.tolerance + 1e-9
        if abs(answer - self.answer) <= reach:
            return Verdict("right", "right")
        named = [message for message, value in self.mistakes.items() if abs(answer - value) <= reach]
        return Verdict("mistake", named[0]) if named else Verdict("wrong", NOT_RIGHT)


@dataclass
class Variant:
    """A problem with one draw of its numbers. Its text is Markdown."""

    title: str
    wording: str
    questions: list[Question]

    @property
    def labeled(self) -> list[tuple[str, Question]]:
        """Return the questions, each with its "(a) " if there are several."""
        labels = [f"({letter}) " for letter in ascii_lowercase] if len(self.questions) > 1 else [""]
        return list(zip(labels, self.questions, strict=False))

    @property
    def text(self) -> str:
        return "\n\n".join(
            [self.wording, *(label + each.with_choices for label, each in self.labeled)]
        ).strip()

    @property
    def solution(self) -> str:
        return "\n\n".join(label + question.solution for label, question in self.labeled)


def recorded_problems() -> dict[str, list[dict]]:
    """Return the variants of every problem, by its name."""
    records = (json.loads(path.read_bytes()) for path in record_files(PRACTICE).values())
    return {name: variants for record in records for name, variants in record.items()}


def _recorded(name: str, numbers: int) -> Variant:
    variants = recorded_problems().get(name)
    if variants is None:
        raise LookupError(
            f"No problem is called {name!r}. Is the name changed, or is the package older than this file?"
        )
    if numbers not in range(1, len(variants) + 1):
        raise ValueError(f"numbers must be a whole number from 1 to {len(variants)}, but is {numbers!r}")
    variant = variants[int(numbers) - 1]
    return Variant(variant["title"], variant["wording"], [Question(**each) for each in variant["questions"]])


def _show(text: str, opening_tags: str, hidden: str) -> None:
    from IPython.display import display

    markdown = f"{text}\n\n{opening_tags}\n\n{hidden}\n\n</details>"
    display({"text/markdown": markdown, "text/plain": markdown}, raw=True)


def practice(name: str, numbers: int = 1) -> None:
    """Show a problem to do by hand, for `check` to judge. Another value of `numbers` gives new numbers."""
    variant = _last_shown[name] = _recorded(name, numbers)
    _show(
        f"**{variant.title}.** {variant.text}",
        "<details><summary>Worked solution</summary>",
        variant.solution,
    )


def vote(name: str) -> None:
    """Show a question for a class to vote on. In the slides, its answer comes on the next step."""
    variant = _recorded(name, 1)
    _show(f"**Vote.** {variant.text}", '<details class="vote"><summary>Answer</summary>', variant.solution)


def shown_problem(name: str) -> Variant | None:
    """Return the variant that `practice` showed last."""
    return _last_shown.get(name)


def judge_answers(variant: Variant, answers: Any) -> list[tuple[str, Verdict]]:
    """Return each question's label and verdict, given one answer or a list of them."""
    answers = list(np.atleast_1d(np.array(answers, dtype=object)))
    if len(answers) != len(variant.questions):
        counts = f"It needs {len(variant.questions)} in a list, and you gave {len(answers)}."
        advice = (
            DECIMAL_COMMA if len(answers) > len(variant.questions) else "Leave ... for a part not yet done."
        )
        return [("", Verdict("wrong", f"Give one answer for each part. {counts} {advice}"))]
    pairs = zip(variant.labeled, answers, strict=True)
    return [(label, question.judge(answer)) for (label, question), answer in pairs]
