"""`rbf-course quiz`: the bank as Moodle XML, with a category for each problem."""

import secrets
from collections.abc import Sequence
from html import escape
from pathlib import Path

from rbf_course.checks.by_hand import Question, Variant
from rbf_course.files import CourseError, write_text

from ..identity import read_identity
from ..markup import as_html
from .bank import for_credit, read_bank, require_private
from .wording import in_points

# In English, Moodle reads 0,250 as 250. It reads a point rightly in every language.
HOW_TO_ANSWER = (
    "<p>Keep three decimals in each step. Type your answers with a decimal point, not a comma.</p>"
)


def write_quiz(course: Path, out: Path, lessons: Sequence[str], versions: int, seed: int | None) -> str:
    """Write the file, and return what to tell the lecturer."""
    require_private(out, course)
    if out.suffix.lower() != ".xml":
        raise CourseError(f"the first argument is the file to write, so {out} must end in .xml")
    if out.exists():
        raise CourseError(f"{out} exists, and an earlier quiz is never replaced. Choose another name")
    seed = secrets.randbelow(10**12) if seed is None else seed
    bank = read_bank(course, lessons)
    title = read_identity(course).title
    quiz = ['<?xml version="1.0" encoding="utf-8"?>', "<quiz>"]
    for lesson, problems in bank.items():
        for problem in problems:
            quiz.append(
                _category([title, out.stem, lesson, f"{problem.title} ({in_points(problem.points)})"])
            )
            # Moodle shuffles a choice by itself.
            variants = for_credit(problem, 1 if problem.is_choice else versions, seed)
            as_xml = _choice if problem.is_choice else _calculation
            quiz += [
                as_xml(f"{problem.name} {number}", each) for number, each in enumerate(variants, start=1)
            ]
    write_text(out, "\n".join([*quiz, "</quiz>\n"]))
    count = sum(map(len, bank.values()))
    return (
        f"Wrote {out}, with a category for each of {count} problems (seed {seed}).\n"
        "Import it as Moodle XML. Then add to your quiz one random question from each category that you want."
    )


def _text(html: str) -> str:
    """Outside CDATA, Moodle drops a space between two tags, so that "$1$, $2$" would read as 1,2."""
    return f"<text><![CDATA[{html.replace(']]>', ']]&gt;')}]]></text>"


def _html(tag: str, html: str) -> str:
    padded = html.replace("<table>", '<table cellpadding="6">')  # in Moodle, the columns would touch
    return f'<{tag} format="html">{_text(padded)}</{tag}>'


def _category(names: Sequence[str]) -> str:
    path = "/".join(escape(name, quote=False).replace("/", "//") for name in ["top", *names])
    return f'<question type="category"><category>{_text(path)}</category></question>'


def _question(kind: str, name: str, html: str, solution: str, *more: str) -> str:
    texts = [_html("questiontext", html), _html("generalfeedback", as_html(solution))]
    return "\n".join([f'<question type="{kind}"><name>{_text(name)}</name>', *texts, *more, "</question>"])


def _choice(name: str, variant: Variant) -> str:
    [asked] = variant.questions
    _, because = asked.solution.split(" ", 1)  # Moodle gives the choices letters of its own
    solution = f"**{asked.choices[int(asked.answer)]}** {because}"
    settings = {"defaultgrade": asked.points, "single": "true", "shuffleanswers": "true"}
    more = [f"<{tag}>{value}</{tag}>" for tag, value in settings.items()]
    reasons = {place: reason for reason, place in asked.mistakes.items()}
    for place, choice in enumerate(asked.choices):
        texts = _text(as_html(choice, inline=True)) + _html("feedback", escape(reasons.get(place, "Right.")))
        more.append(
            f'<answer format="html" fraction="{100 if place == asked.answer else 0}">{texts}</answer>'
        )
    return _question("multichoice", name, as_html(asked.text), solution, *more)


def _calculation(name: str, variant: Variant) -> str:
    """An "embedded answers" question can ask for several numbers."""
    parts = [f"{as_html(label + each.text)}<p>{_answer_field(each)}</p>" for label, each in variant.labeled]
    return _question(
        "cloze", name, as_html(variant.wording) + HOW_TO_ANSWER + "".join(parts), variant.solution
    )


def _answer_field(question: Question) -> str:
    def option(percent: int, value: float, feedback: str) -> str:
        # Moodle takes these three characters for its own syntax, and unescapes the feedback once.
        html = escape(feedback, quote=False).translate({ord(each): f"&#{ord(each)};" for each in "}~\\"})
        return f"%{percent}%{value:.6f}:{question.tolerance:f}#{escape(html, quote=False)}"

    mistakes = [option(0, value, message) for message, value in question.mistakes.items()]
    return (
        f"{{{question.points:g}:NUMERICAL:{'~'.join([option(100, question.answer, 'Right.'), *mistakes])}}}"
    )
