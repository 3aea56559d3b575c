"""`rbf-course quiz`: the bank as Moodle XML, with a category for each problem."""

import secrets
from collections.abc import Sequence
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rbf_course.checks.by_hand import Question, Variant
from rbf_course.files import CourseError, write_bytes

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
    quiz = Element("quiz")
    for lesson, problems in bank.items():
        for problem in problems:
            _add_category(quiz, [title, out.stem, lesson, f"{problem.title} ({in_points(problem.points)})"])
            # Moodle shuffles a choice by itself.
            variants = for_credit(problem, 1 if problem.is_choice else versions, seed)
            for number, variant in enumerate(variants, start=1):
                (_add_choice if problem.is_choice else _add_calculation)(
                    quiz, f"{problem.name} {number}", variant
                )
    indent(quiz)
    write_bytes(out, tostring(quiz, encoding="utf-8", xml_declaration=True))
    count = sum(map(len, bank.values()))
    return (
        f"Wrote {out}, with a category for each of {count} problems (seed {seed}).\n"
        "Import it as Moodle XML. Then add to your quiz one random question from each category that you want."
    )


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _add_html(parent: Element, tag: str, html: str, **attributes: str) -> Element:
    return _add_text(parent, tag, html, format="html", **attributes)


def _add_category(quiz: Element, names: Sequence[str]) -> None:
    path = "/".join(escape(name, quote=False).replace("/", "//") for name in ["top", *names])
    _add_text(SubElement(quiz, "question", type="category"), "category", path)


def _add_question(quiz: Element, kind: str, name: str, html: str, solution: str) -> Element:
    question = SubElement(quiz, "question", type=kind)
    _add_text(question, "name", name)
    _add_html(question, "questiontext", html)
    _add_html(question, "generalfeedback", as_html(solution))
    return question


def _add_choice(quiz: Element, name: str, variant: Variant) -> None:
    [asked] = variant.questions
    _, because = asked.solution.split(" ", 1)  # Moodle gives the choices letters of its own
    question = _add_question(quiz, "multichoice", name, as_html(asked.text), because)
    for tag, value in {"defaultgrade": asked.points, "single": "true", "shuffleanswers": "true"}.items():
        SubElement(question, tag).text = str(value)
    reasons = {place: reason for reason, place in asked.mistakes.items()}
    for place, choice in enumerate(asked.choices):
        fraction = "100" if place == asked.answer else "0"
        answer = _add_html(question, "answer", as_html(choice, inline=True), fraction=fraction)
        _add_html(answer, "feedback", escape(reasons.get(place, "Right.")))


def _add_calculation(quiz: Element, name: str, variant: Variant) -> None:
    """An "embedded answers" question can ask for several numbers."""
    parts = [f"{as_html(label + each.text)}<p>{_answer_field(each)}</p>" for label, each in variant.labeled]
    _add_question(
        quiz, "cloze", name, as_html(variant.wording) + HOW_TO_ANSWER + "".join(parts), variant.solution
    )


def _answer_field(question: Question) -> str:
    def option(percent: int, value: float, feedback: str) -> str:
        # Moodle unescapes the feedback once, and takes these three characters for its own syntax.
        text = escape(escape(feedback, quote=False), quote=False)
        text = "".join(f"&#{ord(letter)};" if letter in "}~#" else letter for letter in text)
        return f"%{percent}%{value:.6f}:{question.tolerance:f}#{text}"

    mistakes = [option(0, value, message) for message, value in question.mistakes.items()]
    return (
        f"{{{question.points:g}:NUMERICAL:{'~'.join([option(100, question.answer, 'Right.'), *mistakes])}}}"
    )
