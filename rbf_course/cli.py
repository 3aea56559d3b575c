"""The `rbf-course` command: `lab` and `add` are for students, and the lecturer's are in `rbf_teach`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from .files import FIRST_LESSON, PACKAGE, CourseError, working_course
from .own_copy import Changes, add_handout, copy_course

OWN_COPY = Path("rbf-course")
INTERRUPTED = 130  # the exit status by which shells know Ctrl+C


def _lab(arguments: argparse.Namespace) -> None:
    course = (arguments.dir or working_course() or OWN_COPY).expanduser().resolve()
    if arguments.dir or not working_course():
        _report(copy_course(course), course)
    if not find_spec("jupyterlab"):
        raise CourseError(f"the course is in {course}. To open it, first run: pip install jupyterlab")
    _open_jupyterlab(course, arguments.jupyter)


def _add(arguments: argparse.Namespace) -> None:
    course = (working_course() or OWN_COPY).resolve()
    _report(add_handout(course, arguments.handout) if arguments.handout else copy_course(course), course)
    print(f"The course is in {course}")


def _report(changes: Changes, course: Path) -> None:
    if changes.added or changes.refreshed:
        print(f"Copied {len(changes.added)} files to {course}, and refreshed {len(changes.refreshed)}")
    if changes.kept:
        heading = (
            "Kept as you edited them. If you also want the course's version, rename yours and repeat this:"
        )
        print(heading, *changes.kept, sep="\n  ", flush=True)


def _open_jupyterlab(course: Path, jupyter_arguments: Sequence[str]) -> None:
    """Run JupyterLab on the first lesson, until the reader stops it."""
    from jupyterlab.labapp import LabApp

    # Adding to Jupyter's search path brings in the slides' extension, and replaces none of the user's settings.
    search_path = [os.environ.get("JUPYTER_PATH"), str(PACKAGE / "jupyter")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search_path))
    defaults = [f"--ServerApp.root_dir={course}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    defaults += ["--ServerApp.answer_yes=True"]  # Ctrl+C stops it, with no question
    defaults += ["--allow-root"]  # in a container there is often no other user
    LabApp.launch_instance(argv=[*defaults, *jupyter_arguments])


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("rbf-course", description="A course on radial basis function networks.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    lab = commands.add_parser("lab", help="open the course in JupyterLab")
    lab.add_argument("dir", nargs="?", type=Path, metavar="DIR", help="where to keep your copy of the course")
    lab.epilog = "Further options go to JupyterLab."
    lab.set_defaults(run=_lab)
    add = commands.add_parser("add", help="add a later hand-out to your course, and keep your edits")
    add.add_argument("handout", nargs="?", type=Path, metavar="ZIP", help="default: the installed one")
    add.set_defaults(run=_add)

    if words[:1] == ["lab"]:
        # Split by hand, or the 8888 of "--port 8888" would be taken for DIR.
        first_option = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
        if not {"-h", "--help"} & set(words):
            return parser.parse_args(words[:first_option], argparse.Namespace(jupyter=words[first_option:]))
    elif find_spec("rbf_teach"):
        from rbf_teach.commands import add_commands

        add_commands(commands.add_parser)
    else:
        parser.usage = "rbf-course lab [DIR], or rbf-course add [ZIP]\n"
        parser.usage += "The lecturer's commands come with the whole course, not a hand-out."
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> None:
    """Run a subcommand."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has σ, or every student's letters
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        arguments.run(arguments)
    except (CourseError, OSError) as error:
        sys.exit(f"rbf-course: {error}")
    except ModuleNotFoundError as error:
        install = 'In the project\'s folder, run: pip install ".[teach]"'
        sys.exit(f"rbf-course: this command needs {error.name}, one of the lecturer's tools. {install}")
    except KeyboardInterrupt:
        print("\nrbf-course: stopped", file=sys.stderr)
        sys.exit(INTERRUPTED)
