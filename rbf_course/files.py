"""Finding the course's files, and writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
FIRST_LESSON = "notebooks/00_start_here.ipynb"
RECORDS = "exercises/records"
PRACTICE = "exercises/practice"
# On Windows, a file made in a private folder, such as tempfile's, stays private after it is moved out.
SCRATCH_MODE = 0o777 if os.name == "nt" else 0o700


class CourseError(Exception):
    """A problem that the user can put right. The command line prints it without a traceback."""


def is_course(folder: Path) -> bool:
    """Whether the folder is a checkout, a hand-out, or a copy made by `rbf-course lab`."""
    return (folder / FIRST_LESSON).is_file()


def installed_course() -> Path:
    """Return the checkout that the package runs from, or else the copy inside the wheel."""
    return PACKAGE.parent if is_course(PACKAGE.parent) else PACKAGE / "course"


def working_course() -> Path | None:
    """Return the course that the user is working in: around the current folder, or else the checkout."""
    return next(filter(is_course, [Path.cwd(), *Path.cwd().parents, PACKAGE.parent]), None)


def record_files(kind: str) -> dict[str, Path]:
    """Return each set's record, from the course that the reader is working in, or else the installed one."""
    folders = [installed_course() / kind, (working_course() or Path.cwd()) / kind]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.json"))}


def course_files(folder: Path) -> list[Path]:
    """Return the files under a folder, less hidden ones, checkpoints and caches."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return [
        path
        for path in files
        if not any(part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts)
    ]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path`, and its permissions, only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    folder = path.parent / f".{secrets.token_hex(4)}"
    folder.mkdir(SCRATCH_MODE)
    try:
        scratch = folder / path.name
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def write_text(path: Path, text: str) -> None:
    """Write a text file whole or not at all."""
    write_bytes(path, text.encode())
