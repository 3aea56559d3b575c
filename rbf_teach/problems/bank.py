"""Reading the bank, drawing from it, and proving its problems sound."""

import json
import runpy
import traceback
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import numpy as np

from rbf_course.checks.by_hand import Variant
from rbf_course.checks.tasks import read_record
from rbf_course.files import PRACTICE, RECORDS, CourseError, write_text
from rbf_course.own_copy import FOLDERS

from ..contents import SITE_MANIFEST
from ..notebooks import choose
from .drawing import Problem, Unsuitable

BANK = "solutions/problems"
PRACTICE_DRAWS = 20  # these are public, so no paper or quiz uses them
PROVED_DRAWS = 150
MOST_MISSES = 500  # draws in a row that are unsuitable, or seen before


def read_problems(path: Path) -> list[Problem]:
    """Return the problems that one lesson's file defines, in its order."""
    try:
        variables = runpy.run_path(str(path))
    except Exception as error:
        raise CourseError(f"{path} failed: {_fault(error)}") from None
    problems = {name: value for name, value in variables.items() if isinstance(value, Problem)}
    for name, problem in problems.items():
        problem.name = name
    return list(problems.values())


def read_bank(course: Path, lessons: Sequence[str] = ()) -> dict[str, list[Problem]]:
    """Return the problems of the named lessons, or of all that have some."""
    files = {path.stem: path for path in (course / BANK).glob("*.py")}
    named = [path.stem for path in choose(sorted(course.glob("notebooks/*.ipynb")), lessons)]
    if lessons and (lacking := [name for name in named if name not in files]):
        raise CourseError(f"the bank has no problems on {', '.join(lacking)}. It is in {course / BANK}")
    return {name: read_problems(files[name]) for name in named if name in files}


def _fault(error: Exception) -> str:
    """Name the error, and the author's line that raised it."""
    lines = [each.lineno for each in traceback.extract_tb(error.__traceback__) if _is_in_bank(each.filename)]
    return f"{type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")


def _is_in_bank(file: str) -> bool:
    return Path(file).parent.match(BANK)


def _variants(problem: Problem, seed: int, avoid: Collection[str] = ()) -> Iterator[Variant]:
    """Yield suitable variants. Unless it is a choice, which has no numbers, none is like an earlier one."""
    rng = np.random.default_rng([seed, zlib.crc32(problem.name.encode())])
    seen = set(avoid)
    misses: Counter[str] = Counter()
    while misses.total() < MOST_MISSES:
        try:
            variant = problem.draw(rng)
        except Unsuitable as fault:
            misses[str(fault)] += 1
            continue
        except Exception as error:
            raise CourseError(f"the problem {problem.name} failed: {_fault(error)}") from None
        if variant.text in seen and not problem.is_choice:
            misses["the numbers had been drawn before"] += 1
            continue
        seen.add(variant.text)
        misses.clear()
        yield variant
    causes = "; ".join(f"{count} times, {fault}" for fault, count in misses.most_common(3))
    raise CourseError(f"the problem {problem.name} ran out of numbers after {len(seen)} variants ({causes})")


def for_practice(problem: Problem) -> list[Variant]:
    """Return the public variants, which are the same each time."""
    return list(islice(_variants(problem, seed=0), 1 if problem.is_choice else PRACTICE_DRAWS))


def for_credit(problem: Problem, count: int, seed: int) -> list[Variant]:
    """Return variants whose numbers differ from each other's, and from the public ones."""
    public = [variant.text for variant in for_practice(problem)]
    return list(islice(_variants(problem, seed, avoid=public), count))


def require_private(out: Path, course: Path) -> None:
    """Refuse to put a paper or a quiz in a folder from which files go to students."""
    public = [course.resolve() / name for name in [*FOLDERS, "rbf_course", "rbf_teach"]]
    for folder in [out.resolve(), *out.resolve().parents]:
        if folder in public or (folder / SITE_MANIFEST).exists():
            raise CourseError(f"students may get what is in {folder}. Choose a place outside it")


def prove(problem: Problem) -> None:
    """Refuse a problem that has too few suitable draws, or whose answer could be learned by heart."""
    variants = list(islice(_variants(problem, seed=0), 1 if problem.is_choice else PROVED_DRAWS))
    for place, (label, question) in enumerate(variants[0].labeled):
        where = f"{problem.name} {label}".strip()
        if question.points < 1 or question.points % 1 or not problem.minutes > 0:
            raise CourseError(f"the problem {where} needs minutes, and whole points, as Moodle does")
        if not question.mistakes or any("$" in message or "\\" in message for message in question.mistakes):
            raise CourseError(f"the problem {where} needs named mistakes, in plain text with no TeX")
        [(answer, count)] = Counter(each.questions[place].answer for each in variants).most_common(1)
        if count > PROVED_DRAWS / 3:
            raise CourseError(
                f"the problem {where} has the answer {answer:g} in {count} draws of {len(variants)}"
            )


def practice_record(problems: Sequence[Problem]) -> str:
    """Return the file from which `practice` and `vote` read: JSON, with a line for each variant."""

    def lines(problem: Problem) -> str:
        return ",\n".join(json.dumps(asdict(each), ensure_ascii=False) for each in for_practice(problem))

    return "{\n" + ",\n".join(f'"{problem.name}": [\n{lines(problem)}\n]' for problem in problems) + "\n}\n"


def build_practice(course: Path, lessons: Collection[str], check_only: bool) -> list[Path]:
    """Prove these lessons' problems, and renew their records. Return the records that were out of date."""
    bank = read_bank(course)
    names = Counter(problem.name for problems in bank.values() for problem in problems)
    names.update(task for record in course.glob(f"{RECORDS}/*.json") for task in read_record(record))
    stale = []
    for lesson in lessons:
        record = course / PRACTICE / f"{lesson}.json"
        for problem in bank.get(lesson, []):
            if names[problem.name] > 1:
                raise CourseError(f"{lesson}: another problem or task is called {problem.name} too")
            prove(problem)
        text = practice_record(bank[lesson]) if bank.get(lesson) else None
        if (course / BANK).is_dir() and text != (
            record.read_text(encoding="utf-8") if record.exists() else None
        ):
            stale.append(record)
            if check_only:
                continue
            if text:
                write_text(record, text)
            else:
                record.unlink()
    return stale
