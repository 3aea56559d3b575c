"""`check` and `hint`, as a student calls them."""

import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from difflib import get_close_matches
from textwrap import fill, indent
from types import FrameType
from typing import Any

from .attempts import MOST_PRINTED, Tail, outcome_of, own_line
from .by_hand import judge_answers, recorded_problems, shown_problem
from .define import DEFINED
from .tasks import Outcome, Task, recorded_sets
from .verdicts import Verdict, judge

LEFT_OUT = object()
MOST_SECONDS = 10  # for one call of an answer, as in grading
_hints_given: Counter[str] = Counter()


class TooSlow(BaseException):
    """Not an Exception, so that an answer's own `except` lets it through."""


class Interrupted(KeyboardInterrupt):
    """An interrupt that Jupyter shows as one message, without the checker's frames."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _find(name: str) -> Task:
    """A solution notebook uses the task that it has just defined; anyone else, its record."""
    if name in DEFINED:
        return DEFINED[name].task
    tasks = {task.name: task for one_set in recorded_sets().values() for task in one_set.values()}
    if name not in tasks:
        if name in recorded_problems():
            raise LookupError(
                f'practice("{name}") shows this problem, with its worked solution. Run that first.'
            )
        close = get_close_matches(name, tasks, n=1)
        advice = (
            f"Did you mean {close[0]!r}?" if close else "If it is new, install the hand-out that holds it."
        )
        raise LookupError(f"No task has this name. {advice}")
    return tasks[name]


def _in_time(task: Task, answer: object, arguments: list) -> Outcome:
    """Call the answer, and look at the clock between its lines."""
    deadline = time.monotonic() + MOST_SECONDS
    own_names = getattr(answer, "__globals__", None)

    def watch(frame: FrameType, _event: str, _argument: Any) -> Any:
        if frame.f_globals is not own_names:
            return None
        if time.monotonic() > deadline:
            raise TooSlow
        return watch

    debugger = sys.gettrace()
    sys.settrace(debugger or watch)
    try:
        return outcome_of(task, answer, arguments)
    finally:
        sys.settrace(debugger)


def try_out(task: Task, answer: object) -> tuple[Verdict, str]:
    """Return the verdict on an answer, and the end of what it printed."""
    with redirect_stdout(Tail()) as printed, redirect_stderr(printed):
        try:
            verdict = judge(task, [_in_time(task, answer, arguments) for arguments in task.inputs])
        except TooSlow as stop:
            message = f"It was still running after {MOST_SECONDS} seconds. Does a loop never end?"
            verdict = Verdict("stopped", message, own_line(stop, answer))
    return verdict, printed.text


def _say(text: str) -> None:
    print("\n".join(fill(line, 100, subsequent_indent="  ") for line in text.splitlines()))


def _say_each(name: str, verdicts: list[tuple[str, Verdict]]) -> Verdict:
    """Print the verdict on each part of a problem. Return the first that is not right, if there is one."""
    if all(verdict.status == "blank" for _, verdict in verdicts):
        verdicts = [("", verdicts[0][1])]
    for label, verdict in verdicts:
        _say(f"{verdict.sign} {name} {label}".rstrip() + f": {verdict.message}")
    return min((verdict for _, verdict in verdicts), key=bool)


def check(name: str, answer: object = LEFT_OUT) -> Verdict:
    """Say whether `answer` solves the task called `name`, and if it does not, what is wrong.

    The answer is a function or a value, as the task asks. The result is true for a right answer.
    """
    try:
        if not isinstance(name, str):
            raise LookupError('Give the task\'s name first, in quotes: check("task_name", answer).')
        if variant := shown_problem(name):
            return _say_each(name, judge_answers(variant, ... if answer is LEFT_OUT else answer))
        task = _find(name)
        if task.kind == "written":
            raise LookupError("This is a written answer, which a person has to read.")
        if answer is LEFT_OUT:
            raise LookupError(f'Give your answer too, after the name: check("{name}", {name}).')
        verdict, printed = try_out(task, answer)
        if len(printed) == MOST_PRINTED:
            print("(Your function printed a great deal. This is the end of it.)")
        if printed:
            print(printed.removesuffix("\n"))
    except KeyboardInterrupt as interrupt:
        line = own_line(interrupt, answer)
        where = f" Your code was running:\n    {line}\nDoes a loop there never end?" if line else ""
        raise Interrupted(f"The check of {name} was interrupted.{where}") from None
    except Exception as error:  # a check must never stop the notebook
        verdict = Verdict("error", str(error))
    _say(f"{verdict.sign} {name}: {verdict.message}")
    if verdict.example:
        print(indent(verdict.example, "    "))
    return verdict


def hint(name: str | Callable, number: int | None = None) -> None:
    """Print a task's next hint, or the one with that number. Each gives more away than the last.

    Give the task's name, or the function that you are writing.
    """
    name = getattr(name, "__name__", str(name))
    try:
        hints = _find(name).hints
    except LookupError as error:
        _say(f"{name}: {error}")
        return
    _hints_given[name] = max(1, min(number or _hints_given[name] + 1, len(hints)))
    _say(f"Hint {_hints_given[name]} of {len(hints)}: {hints[_hints_given[name] - 1]}")
