"""Calling an answer, and recording what came of it."""

import dis
import json
import linecache
import traceback
import warnings
from collections.abc import Callable

from .forbidden import ForbiddenCall, call_watched
from .tasks import Outcome, Task
from .values import decode, encode

BLANK: Outcome = {"value": None}


def own_line(error: BaseException, function: object) -> str:
    """Return the last line of the student's own that ran before the error, and the function that it is in."""
    own_names = getattr(function, "__globals__", None)
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, number in reversed(frames):
        if frame.f_globals is own_names or frame.f_globals.get("__name__") == "__main__":
            line = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"in {frame.f_code.co_name}, line {number}:  {line}"[:300]
    return ""


def _operations(function: Callable) -> set[str]:
    return {instruction.opname for instruction in dis.get_instructions(function)} - {"NOP"}


def _has_a_body(function: Callable) -> bool:
    """Whether it does more than an empty function, which each version of Python compiles differently."""
    return hasattr(function, "__code__") and not _operations(function) <= _operations(lambda: None)


def _call(task: Task, function: Callable, arguments: list) -> Outcome:
    """Call the function on encoded arguments."""
    values = decode(arguments)
    try:
        with warnings.catch_warnings(action="ignore"):
            result = call_watched(function, values, task.forbidden, task.allowed)
        outcome = {"value": None if result is ... else encode(result)}
    except ForbiddenCall as call:
        return {"forbidden": str(call)}
    except NotImplementedError:
        return BLANK
    except (Exception, SystemExit) as error:
        return {"error": f"{type(error).__name__}: {error}"[:300], "line": own_line(error, function)}
    if result is None and _has_a_body(function):
        return {"slip": "It returns nothing. Does it end with `return`? Printing the result is not enough."}
    for name, before, after in zip(task.parameters, arguments, values, strict=False):
        if json.dumps(before) != json.dumps(encode(after)):  # as text, because nan differs from nan
            outcome["changed"] = name
    return outcome


def outcome_of(task: Task, answer: object, arguments: list) -> Outcome:
    """Return what an answer, of any type, gives on one of the task's inputs."""
    if answer is None or answer is ...:
        return BLANK
    if task.kind == "value":
        return {"value": encode(answer)}
    if not callable(answer):
        call = f'check("{task.name}", {task.name})'
        return {"slip": f"Give the function itself, without brackets after its name: {call}."}
    return _call(task, answer, arguments)


def outcomes_of(task: Task, answer: object) -> list[Outcome]:
    """Run an answer on each of the task's inputs."""
    return [outcome_of(task, answer, arguments) for arguments in task.inputs]
