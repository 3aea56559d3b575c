"""Defining a problem, and drawing numbers for it that are fair to someone with a pocket calculator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from string import ascii_uppercase
from typing import Any

import numpy as np

from rbf_course.checks.by_hand import Question, Variant

from .wording import DECIMALS, filled


class Unsuitable(Exception):
    """These numbers make a poor problem, so others are drawn."""


def require(condition: Any, fault: str) -> None:
    """Throw a draw away unless the condition holds. Name the fault, such as "two distances are tied"."""
    if not np.all(condition):
        raise Unsuitable(fault)


class Sheet:
    """A student's sheet of paper. Each input and each step is an attribute."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{name} is neither an input nor an earlier step")


class RoundingSheet(Sheet):
    """The sheet of a student who rounds each step."""

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, _rounded(value))


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_rounded, value))
    if np.asarray(value).dtype.kind != "f":
        return value
    return np.round(value + np.sign(value) * 1e-9, DECIMALS)  # a half goes away from zero, as at school


@dataclass
class Part:
    """A question whose answer is one number.

    `answer` and each of the `mistakes` are functions of the sheet. A mistake's message is plain text.
    """

    question: str
    points: float
    answer: Callable[[Any], float]
    mistakes: Mapping[str, Callable[[Any], float]]
    solution: str
    tolerance: float = 0.005

    def worked(self, exact: Sheet, rounded: Sheet) -> Question:
        """Return the question on these sheets. Its solution shows the rounded steps, so that they add up."""
        answer = float(self.answer(exact))
        mistakes = {message: float(mistake(exact)) for message, mistake in self.mistakes.items()}
        require(np.isfinite([answer, *mistakes.values()]), "an answer or a mistake is not finite")
        require(not 1e-9 < abs(answer) < 4 * self.tolerance, "an answer is too small for three decimals")
        # Half, since a student may round at other places than we do.
        require(
            abs(self.answer(rounded) - answer) <= self.tolerance / 2, "rounding each step spoils an answer"
        )
        for (first, one), (second, other) in combinations([("the answer", answer), *mistakes.items()], 2):
            require(abs(one - other) > 4 * self.tolerance, f"{second!r} is too close to {first!r}")
        question, solution = (filled(text, vars(rounded)) for text in (self.question, self.solution))
        mistakes = {message: round(value, 6) + 0.0 for message, value in mistakes.items()}
        return Question(question, self.points, solution, round(answer, 6) + 0.0, mistakes, self.tolerance)


@dataclass
class Problem:
    """What the bank holds. `draw(rng)` returns a variant, or raises `Unsuitable`."""

    title: str
    minutes: float
    points: float
    draw: Callable[[np.random.Generator], Variant]
    inputs: Callable[[np.random.Generator], Mapping[str, Any]] | None = None  # a choice has none
    name: str = field(default="", init=False)  # that of its variable

    @property
    def is_choice(self) -> bool:
        return self.inputs is None


def problem(
    title: str,
    *,
    minutes: float,
    inputs: Callable[[np.random.Generator], Mapping[str, Any]],
    wording: str,
    parts: Sequence[Part],
) -> Callable[[Callable[[Any], None]], Problem]:
    """Decorate the function that works a problem, by writing each step on the sheet that it is given.

    `inputs(rng)` draws the given numbers, by name. Any text may show an input or a step as `@name`.
    """

    def define(steps: Callable[[Any], None]) -> Problem:
        def draw(rng: np.random.Generator) -> Variant:
            given = inputs(rng)
            exact, rounded = Sheet(), RoundingSheet()
            with np.errstate(all="ignore"):
                for sheet in (exact, rounded):
                    vars(sheet).update(given)
                    steps(sheet)
                questions = [part.worked(exact, rounded) for part in parts]
            return Variant(title, filled(wording, vars(rounded)), questions)

        return Problem(title, minutes, sum(part.points for part in parts), draw, inputs)

    return define


def choice(
    title: str,
    *,
    question: str,
    right: str,
    because: str,
    wrong: Mapping[str, str],
    points: float = 1,
    minutes: float = 2,
) -> Problem:
    """Define a multiple-choice question. `wrong` maps each wrong choice to why it is wrong, in plain text."""

    def draw(rng: np.random.Generator) -> Variant:
        if not wrong or right in wrong or len(set(wrong.values())) < len(wrong):
            raise ValueError("it needs wrong choices, each with a reason of its own")
        choices = [str(each) for each in rng.permutation([right, *wrong])]
        answer = choices.index(right)
        reasons: dict[str, float] = {reason: choices.index(each) for each, reason in wrong.items()}
        solution = f"**{ascii_uppercase[answer]}.** {filled(because, {})}"
        return Variant(
            title, "", [Question(filled(question, {}), points, solution, answer, reasons, 0, choices)]
        )

    return Problem(title, minutes, points, draw)
