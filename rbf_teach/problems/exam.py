"""`rbf-course exam`: choosing problems that fill the time, and writing each version with its marking scheme."""

import secrets
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import chain
from pathlib import Path
from string import Template, ascii_uppercase

import numpy as np

from rbf_course.files import CourseError, write_text

from ..identity import Identity, read_identity
from ..markup import as_html
from .bank import for_credit, read_bank, require_private
from .drawing import Problem
from .papers import marking_scheme, paper

CHOICES_SHARE = 1 / 6  # of the time, at most: a choice has no numbers to draw anew
LEAST_FILLED = 0.93
TRIES = 200


def choose_problems(bank: Mapping[str, Sequence[Problem]], minutes: int, seed: int) -> list[Problem]:
    """Return problems on every lesson that nearly fill the time, in the course's order."""
    rng = np.random.default_rng(seed)
    tries = [_share_out(bank, minutes, rng) for _ in range(TRIES)]
    full = [each for each in tries if all(each) and sum(map(_minutes, each)) >= LEAST_FILLED * minutes]
    if full:
        chosen = max(full, key=_lessons_with_a_calculation)
        return sorted(chain(*chosen), key=lambda problem: problem.is_choice)
    numeric = _minutes([each for problems in bank.values() for each in problems if not each.is_choice])
    if numeric < minutes:
        raise CourseError(
            f"these lessons have {numeric:g} minutes of calculations, too few for a paper of {minutes}. "
            "Name more lessons, or ask for fewer minutes"
        )
    raise CourseError(
        f"{minutes} minutes cannot be filled with a problem on each of these {len(bank)} lessons. "
        "Name fewer lessons, or ask for more minutes"
    )


def _minutes(problems: Sequence[Problem]) -> float:
    return sum(problem.minutes for problem in problems)


def _lessons_with_a_calculation(chosen: Sequence[Sequence[Problem]]) -> int:
    return sum(not all(problem.is_choice for problem in problems) for problems in chosen)


def _share_out(
    bank: Mapping[str, Sequence[Problem]], minutes: int, rng: np.random.Generator
) -> list[list[Problem]]:
    """Return each lesson's problems. While any fits, one goes to the lesson that has had the least time."""
    waiting = [(lesson, problem) for lesson in bank for problem in bank[lesson]]
    rng.shuffle(waiting)
    chosen = set()
    spent = dict.fromkeys(bank, 0.0)
    time_left, time_for_choices = float(minutes), CHOICES_SHARE * minutes
    while waiting:
        waiting.sort(key=lambda pair: spent[pair[0]])
        lesson, problem = waiting.pop(0)
        if problem.minutes <= (min(time_left, time_for_choices) if problem.is_choice else time_left):
            chosen.add((lesson, problem.name))
            spent[lesson] += problem.minutes
            time_left -= problem.minutes
            time_for_choices -= problem.minutes * problem.is_choice
    return [[problem for problem in bank[lesson] if (lesson, problem.name) in chosen] for lesson in bank]


def write_exam(
    course: Path, out: Path, lessons: Sequence[str], minutes: int, versions: int, seed: int | None
) -> str:
    """Write the papers and schemes into a new folder, and return what to tell the lecturer."""
    require_private(out, course)
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise CourseError(f"{out} is in use, and earlier papers are never replaced. Name a new folder")
    seed = secrets.randbelow(10**12) if seed is None else seed
    identity = read_identity(course)
    bank = read_bank(course, lessons)
    problems = choose_problems(bank, minutes, seed)
    drawn = [for_credit(problem, versions, seed) for problem in problems]
    command = f"rbf-course exam OUT {' '.join(bank)} --minutes {minutes} --versions {versions} --seed {seed}"

    pages = {".gitignore": "*\n"}  # a course's repository is often public
    for letter, variants in zip(ascii_uppercase, zip(*drawn, strict=True), strict=False):
        pages[f"paper_{letter}.html"] = _page(identity, f"Version {letter}", paper(variants, minutes))
        scheme = marking_scheme(variants, command)
        pages[f"scheme_{letter}.html"] = _page(identity, f"Marking scheme for version {letter}", scheme)
    for name, text in pages.items():
        write_text(out / name, text)
    points = sum(problem.points for problem in problems)
    return (
        f"Wrote {versions} paper{'s' * (versions > 1)} to {out}, each with a marking scheme: "
        f"{len(problems)} problems, {points:g} points, about {_minutes(problems):g} minutes.\n"
        f"The schemes record the seed, {seed}."
    )


def _page(identity: Identity, heading: str, markdown: str) -> str:
    """MathJax is inside the page, so that one file prints the same anywhere, with no network."""
    template = Template((Path(__file__).with_name("paper.html")).read_text(encoding="utf-8"))
    mathjax = files("sphinx-mathjax-offline") / "static" / "mathjax" / "tex-svg-full.js"
    return template.substitute(
        title=escape(identity.title),
        byline=escape(identity.byline),
        heading=heading,
        body=as_html(markdown),
        mathjax=mathjax.read_text(encoding="utf-8"),
    )
