"""Finding the text that a student wrote, wherever in the notebook they put it."""

import ast
import io
import re
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Mapping
from threading import Lock
from typing import NamedTuple

from rbf_course.checks.closing import ANSWER_HEADING, ANSWER_PLACEHOLDER

from ..given_lines import digest, digests
from ..model_answers import POINTER
from .notebook import Cell

PLACEHOLDERS = re.compile(
    rf"\*?{re.escape(ANSWER_PLACEHOLDER.strip('*'))}\*?|# your (?:code|answer) here|{POINTER}"
)

_one_parser = Lock()  # notebooks are marked in threads, and Python 3.11's ast.parse fails if two overlap


class Writing(NamedTuple):
    answers: dict[str, str]  # by written task
    other_text: str  # what no task accounts for


def student_writing(cells: list[Cell], given: set[str], questions: Mapping[str, str]) -> Writing:
    """Sort what the student added into answers and the rest. `given` has the digests of the set's own lines.

    An answer is what stands between its question and the set's next cell, other than the answer's own.
    Remarks in code count as the answer only if there is no other.
    """
    texts = defaultdict(list)
    remarks = defaultdict(list)
    for cell, task in zip(cells, _task_of_each(cells, given, questions), strict=True):
        if cell.is_code and not ANSWER_HEADING.search(cell.source):
            remarks[task].append(_remarks(cell.source, given))
        else:
            texts[task].append(_added_text(cell.source, given))
    answers = {task: _joined(texts.pop(task, [])) or _joined(remarks.pop(task, [])) for task in questions}
    left_over = [text for group in [*texts.values(), *remarks.values()] for text in group]
    return Writing(answers, _joined(left_over))


def _joined(texts: list[str]) -> str:
    return "\n\n".join(dict.fromkeys(text for text in texts if text))  # a duplicated cell counts once


def _own_lines(source: str) -> list[str]:
    return PLACEHOLDERS.sub("", ANSWER_HEADING.sub("", source)).splitlines()


def _is_given(line: str, given: set[str]) -> bool:
    """A line with hardly a letter, such as $$, could be anyone's."""
    return len(re.findall(r"\w", line)) > 10 and digest(line) in given


def _task_of_each(cells: list[Cell], given: set[str], questions: Mapping[str, str]) -> list[str]:
    """Return the written task that each cell belongs to, or ""."""
    asked = {task: digests([question]) for task, question in questions.items()}
    tasks: list[str] = []
    task = ""
    last_given = 0
    for number, cell in enumerate(cells):
        given_lines = {digest(line) for line in _own_lines(cell.source) if _is_given(line, given)}
        if heading := ANSWER_HEADING.search(cell.source):
            if not task:  # the question is the set's last cell, even if its wording is an older one
                tasks[last_given:] = [heading[1]] * (number - last_given)
            task = heading[1]
        elif given_lines:
            task = next((name for name, lines in asked.items() if lines & given_lines), "")
            last_given = number
        tasks.append(task)
    return tasks


def _added_text(source: str, given: set[str]) -> str:
    """Return the new lines of one of the set's cells, or the whole of a student's own."""
    lines = _own_lines(source)
    new_lines = [line for line in lines if not line.strip() or digest(line) not in given]
    is_students_own = "".join(new_lines).strip() and not any(_is_given(line, given) for line in lines)
    return "\n".join(lines if is_students_own else new_lines).strip()


def _remarks(source: str, given: set[str]) -> str:
    """Return the comments and sentences in quotes that were added to code, or all if it is not Python."""
    code = re.sub(r"(?m)^[ \t]*[%!].*", "", source)
    try:
        with _one_parser, warnings.catch_warnings(action="ignore"):
            ast.parse(code)
        tokens = list(tokenize.generate_tokens(io.StringIO(code).readline))
    except (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError):
        return _added_text(source, given)
    remarks = []
    for token in tokens:
        is_prose = token.type == tokenize.COMMENT or re.search(r"\w\W? +\w", token.string)
        as_it_was_given = token.line.partition("=")[0] + "= ...  # your answer here"
        is_a_tasks_value = token.type == tokenize.STRING and digest(as_it_was_given) in given
        is_new = digest(token.string) not in given and _added_text(token.line, given)
        if is_prose and is_new and not is_a_tasks_value:
            remarks.append(PLACEHOLDERS.sub("", token.string).strip("#'\" \n"))
    return "\n".join(filter(None, remarks))
