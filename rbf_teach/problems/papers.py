"""The text of an exam paper and of its marking scheme, in Markdown."""

import re
from collections.abc import Callable, Sequence

from rbf_course.checks.by_hand import Question, Variant

from .wording import in_points, written

HOW_TO_MARK = """\
Give a part its full points for an answer within the stated range, with working that leads to it. Give half \
for a sound method with one slip, and none for a wrong method. A choice earns all or nothing.

**Carrying an error.** An error costs points once. Where a part uses a number that the student got wrong \
earlier, put the student's number into the solution's formula, and give full points if their answer follows.

The solutions round each step to three decimals, so their last digit may differ from the exact \
answer's. Under each are the values that known mistakes lead to."""


def _worth(variants: Sequence[Variant]) -> float:
    return sum(question.points for variant in variants for question in variant.questions)


def _block(kind: str, *paragraphs: str) -> str:
    return "\n\n".join([f'<div class="{kind}">', *filter(None, paragraphs), "</div>"])


def _problems(variants: Sequence[Variant], below: Callable[[Question], str]) -> str:
    """Return each problem, with what `below` gives under each of its questions."""
    blocks = []
    for number, variant in enumerate(variants, start=1):
        # A choice's title could give its answer away.
        title = "Choose one" if variant.questions[0].choices else variant.title
        parts = [
            _block(
                "part",
                label
                + question.with_choices
                + (f' <i class="points">({in_points(question.points)})</i>' if label else ""),
                below(question),
            )
            for label, question in variant.labeled
        ]
        heading = f"## {number}. {title} ({in_points(_worth([variant]))})"
        blocks.append(_block("problem", heading, variant.wording, *parts))
    return "\n\n".join(blocks)


def paper(variants: Sequence[Variant], minutes: int) -> str:
    """Return the paper, with a box for each answer."""
    instructions = (
        f"You have {minutes} minutes for {in_points(_worth(variants))}. A calculator is allowed. Show your working "
        "on separate sheets, keep three decimals in each step, and write each answer in its box."
    )
    name_line = '<p class="name-line"><span>Name</span><span>Student number</span></p>'
    return "\n\n".join([name_line, instructions, _problems(variants, lambda _: '<p class="answer-box"></p>')])


def _marking(question: Question) -> str:
    if question.choices:
        return _block("marking", f"Answer: {question.solution}")
    answer = f"Answer: ${written(question.answer)} \\pm {question.tolerance:g}$."
    mistakes = [f"- ${written(value)}$: {_as_text(message)}" for message, value in question.mistakes.items()]
    return _block("marking", f"**{answer}** {question.solution}", "\n".join(mistakes))


def _as_text(message: str) -> str:
    return re.sub(r"[*_<>&\[\]`]", r"\\\g<0>", message)


def marking_scheme(variants: Sequence[Variant], command: str) -> str:
    """Return the questions with their answers, solutions and known mistakes."""
    opening = f"{in_points(_worth(variants))} in all. While the bank is unchanged, this repeats the paper: `{command}`"
    return "\n\n".join([opening, HOW_TO_MARK, _problems(variants, _marking)])
