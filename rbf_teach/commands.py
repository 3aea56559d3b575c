"""The lecturer's subcommands of `rbf-course`. Each imports what it needs, so that `--help` is instant."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from rbf_course.files import installed_course, working_course

if TYPE_CHECKING:
    from .contents import Contents, Secrets


def _course() -> Path:
    return working_course() or sys.exit("rbf-course: no course here. Make a copy with: rbf-course lab DIR")


def _contents() -> "Contents":
    """Return what the course holds, and say which files around it will stay behind."""
    from .contents import Contents

    contents = Contents(working_course() or installed_course())
    _list("Left out, since no page of the course links to them or reads them:", contents.strays())
    return contents


def _secrets(arguments: argparse.Namespace) -> "Secrets":
    from .contents import Secrets

    return Secrets(arguments.with_worked_homework, arguments.with_exam)


def _address(arguments: argparse.Namespace, contents: "Contents") -> str:
    from .identity import read_identity
    from .standalone import site_address

    typed = read_identity(contents.course).address if arguments.address is None else arguments.address
    if not (address := site_address(typed)):
        print("The site has no address in course.toml, so on Colab a notebook will ask for the zip.")
    return address


def _list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        print(heading, *lines, sep="\n  ", flush=True)


def _build(arguments: argparse.Namespace) -> None:
    from .build import build

    course = _course()
    report = build(course, arguments.names, arguments.check)

    def short(path: Path) -> str:
        return path.relative_to(course).as_posix()

    for solution, cells in sorted(report.withheld.items()):
        _list(f"Withheld from students, in {short(solution)}:", cells)
    for path in report.orphans:
        print("has no solution:" if arguments.check else "removed:", short(path))
    for path in sorted(report.stale):
        print("out of date:" if arguments.check else "updated:", short(path))
    if arguments.check and (report.stale or report.orphans):
        sys.exit("rbf-course: these files do not follow from their sources. Run: rbf-course build")
    print("Everything is up to date.")


def _handout(arguments: argparse.Namespace) -> None:
    from .handout import write_handout

    if arguments.out.suffix.lower() != ".zip":
        sys.exit(f"rbf-course: the first argument is the zip to write, so {arguments.out} must end in .zip")
    contents = _contents()
    address = _address(arguments, contents)
    notebooks = write_handout(contents, arguments.out, arguments.names, _secrets(arguments), address)
    print(f"Wrote {arguments.out}, with", ", ".join(name.removesuffix(".ipynb") for name in notebooks))


def _publish(arguments: argparse.Namespace) -> None:
    from .publishing.site import Options, publish

    contents = _contents()
    address = _address(arguments, contents)
    options = Options(
        _secrets(arguments), arguments.without, arguments.with_solutions, not arguments.no_frames, address
    )
    publish(contents, arguments.out, options)
    print(f"Open {arguments.out / 'index.html'}")


def _add_outgoing_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--address", metavar="URL", help="the site's address, if not the one in course.toml")
    add("--with-worked-homework", action="store_true", help="include lesson 11, which answers set 11")
    add("--with-exam", action="store_true", help="include the sample exam, without its answers")


def _seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be a positive number of seconds")
    return float(text)


def _solution(name: str, folder: Path | None) -> Path:
    from .notebooks import notebooks_named

    here = Path("solutions")
    if folder is None:
        folder = here if here.is_dir() else (working_course() or installed_course()) / here
    matches = notebooks_named(folder, [name])
    if len(matches) > 1:
        sys.exit(f"rbf-course: {name} could mean {', '.join(path.stem for path in matches)}")
    return matches[0].resolve()


def _grade(arguments: argparse.Namespace) -> None:
    from .grading.batch import Options, grade

    options = Options(
        arguments.timeout, arguments.run_unconfined, arguments.worksheet, arguments.remove, arguments.without
    )
    print(grade(_solution(arguments.set, arguments.solutions), arguments.submissions, arguments.out, options))
    print(f"Read the grades in {arguments.out / 'grades.xlsx'}.")
    print(f"Mark the writing in {arguments.out / 'written.xlsx'}, close both, and run this command again.")


def _add_grade_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", metavar="SET", help="such as 01_radial_functions")
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or one notebook")
    add("--out", type=Path, required=True, metavar="DIR", help="the class's folder, which this adds to")
    add("--worksheet", type=Path, metavar="CSV", help="Moodle's grading worksheet, freshly downloaded")
    add(
        "--remove", action="append", default=[], metavar="STUDENT", help="forget this student's earlier files"
    )
    tasks = parser.add_mutually_exclusive_group().add_argument
    tasks("--without", nargs="+", metavar="TASK", help="mark by the set as it is now, less these tasks")
    tasks("--all-tasks", dest="without", action="store_const", const=[], help="mark by the set as it is now")
    add("--solutions", type=Path, metavar="DIR", help="where SET is (default: ./solutions)")
    add("--timeout", type=_seconds, default=10, help="seconds for a statement or call (default: 10)")
    add(
        "--run-unconfined",
        action="store_true",
        help="run students' code with full access to your files and network",
    )
    parser.set_defaults(run=_grade)


def _exam(arguments: argparse.Namespace) -> None:
    from .problems.exam import write_exam

    course = working_course() or installed_course()
    print(
        write_exam(
            course, arguments.out, arguments.lessons, arguments.minutes, arguments.versions, arguments.seed
        )
    )


def _quiz(arguments: argparse.Namespace) -> None:
    from .problems.quiz import write_quiz

    course = working_course() or installed_course()
    print(write_quiz(course, arguments.out, arguments.lessons, arguments.versions, arguments.seed))


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return read


def _add_draws(parser: argparse.ArgumentParser, usual: int, most: int) -> None:
    add = parser.add_argument
    add("--versions", type=_whole_number(1, most), default=usual, help=f"sets of numbers (default: {usual})")
    add("--seed", type=_whole_number(0, 10**12), help="repeat an earlier run (default: draw anew)")


def add_commands(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    """Add `build`, `handout`, `grade`, `publish`, `exam` and `quiz`."""
    build = add_parser("build", help="run the notebooks, store their outputs, regenerate exercises/")
    build.add_argument("names", nargs="*", metavar="NAME", help="a path or the start of a name, such as 01")
    build.add_argument("--check", action="store_true", help="change nothing; fail if a file is out of date")
    build.set_defaults(run=_build)

    handout = add_parser("handout", help="make the zip that students get, without solutions")
    handout.add_argument("out", type=Path, metavar="OUT.zip")
    handout.add_argument("names", nargs="*", metavar="NAME", help="lessons, with their sets (default: all)")
    _add_outgoing_arguments(handout)
    handout.set_defaults(run=_handout)

    _add_grade_arguments(add_parser("grade", help="mark a class's notebooks"))

    publish = add_parser("publish", help="make a static site with slide decks")
    publish.add_argument("out", type=Path, metavar="OUT")
    publish.add_argument(
        "--without", nargs="+", default=[], metavar="LESSON", help="lessons and sets to omit"
    )
    publish.add_argument("--with-solutions", action="store_true", help="include the exercises' solutions")
    publish.add_argument("--no-frames", action="store_true", help="run no lesson; live figures stay still")
    _add_outgoing_arguments(publish)
    publish.set_defaults(run=_publish)

    exam = add_parser("exam", help="write exam papers with new numbers, and their marking schemes")
    exam.add_argument("out", type=Path, metavar="OUT", help="a new folder")
    exam.add_argument("lessons", nargs="+", metavar="LESSON", help="such as 01 02 03")
    exam.add_argument("--minutes", type=_whole_number(1, 600), default=90, help="its length (default: 90)")
    _add_draws(exam, usual=1, most=26)
    exam.set_defaults(run=_exam)

    quiz = add_parser("quiz", help="write the problems as questions for Moodle, with new numbers")
    quiz.add_argument("out", type=Path, metavar="OUT.xml")
    quiz.add_argument("lessons", nargs="*", metavar="LESSON", help="such as 01 02 03 (default: all)")
    _add_draws(quiz, usual=20, most=100)
    quiz.set_defaults(run=_quiz)
