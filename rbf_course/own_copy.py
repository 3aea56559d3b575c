"""Putting the course where the reader can edit it, and keeping that copy up to date."""

import hashlib
import json
import shutil
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from .files import (
    PRACTICE,
    RECORDS,
    CourseError,
    course_files,
    installed_course,
    is_course,
    replacing,
    working_course,
    write_text,
)

FOLDERS = ["notebooks", "exercises", "solutions", "docs"]
RECORD = ".rbf-course-copy.json"  # each file's digest, as it was copied
FIRST_RELEASE = Path(__file__).with_name("copied_by_0.1.0.json")  # that version kept no record
LATER_HANDOUT = """\
The installed course has no {name}. Get {handout} from where you got this notebook.
  If you use start.py, run this in its folder: python3 start.py add "path/to/{handout}"
  On a JupyterHub, ask its administrator to install the zip.
  Elsewhere, put it beside this notebook, and run this in a new cell: %pip install "{handout}"
Then restart the kernel."""


@dataclass
class Changes:
    """What became of the files."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # edited, though the course has a newer version


def digest(path: Path, content: bytes | None = None) -> str:
    """Return a digest of what a person can edit. Running a notebook changes nothing, and nor do line ends."""
    content = (path.read_bytes() if content is None else content).replace(b"\r\n", b"\n")
    if path.suffix == ".ipynb":
        try:
            edits = [_edits_in(cell) for cell in json.loads(content)["cells"] if any(cell["source"])]
        except (ValueError, KeyError, TypeError):
            return "unreadable"
        content = json.dumps(edits, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:16]


def _edits_in(cell: dict) -> list:
    metadata = cell["metadata"]
    return [
        cell["cell_type"],
        "".join(cell["source"]),
        metadata.get("slideshow"),
        metadata.get("tags") or None,
    ]


def copy_course(destination: Path) -> Changes:
    """Copy the installed course."""
    source = installed_course()
    paths = [source / "README.md", source / "course.toml"]
    paths += [path for folder in FOLDERS for path in course_files(source / folder)]
    names = [path.relative_to(source).as_posix() for path in paths if path.exists()]
    return _update(destination, source, names)


def add_handout(destination: Path, handout: Path) -> Changes:
    """Copy all that a hand-out holds. It may be a zip or, since some browsers unpack one, a folder."""
    with tempfile.TemporaryDirectory() as scratch:
        if zipfile.is_zipfile(handout):
            shutil.unpack_archive(handout, scratch, "zip")
        top = handout if handout.is_dir() else Path(scratch)
        source = next(filter(is_course, [top, *top.iterdir()]), None)
        if source is None:
            raise CourseError(
                f"there is no hand-out at {handout}. Give the path of the zip that you downloaded"
            )
        return _update(
            destination, source, [path.relative_to(source).as_posix() for path in course_files(source)]
        )


def require(handout: str, *names: str) -> None:
    """Make sure that the course has a notebook's records, and that its data lie beside it."""
    for name in names:
        beside = Path(name.partition("/")[2])
        is_record = name.startswith((RECORDS, PRACTICE))
        if beside.exists() and not is_record:
            continue
        places = [(working_course() or Path.cwd()) / name, installed_course() / name]
        if not (source := next(filter(Path.exists, places), None)):
            raise CourseError(LATER_HANDOUT.format(name=name, handout=handout))
        if not is_record:
            _copy(source, beside)


def _update(destination: Path, source: Path, names: list[str]) -> Changes:
    """A file that is there is replaced only if the reader has not edited it."""
    changes = Changes()
    if destination.resolve() == source.resolve():
        return changes
    record = _read_record(destination)
    # The reader may have worked in an unpacked hand-out, and what they wrote there must still count as an edit.
    as_handed_out = _read_record(source) if (source / RECORD).exists() else {}
    for name in names:
        target = destination / name
        newest = digest(source / name)
        if not target.exists():
            _copy(source / name, target)
            changes.added.append(name)
        elif newest != record.get(name) and newest != digest(target):
            if digest(target) != record.get(name):
                changes.kept.append(name)
                continue
            _copy(source / name, target)
            changes.refreshed.append(name)
        record[name] = as_handed_out.get(name, newest)
    if record != _read_record(destination) or changes.added:
        write_text(destination / RECORD, json.dumps(record, indent=0))
    return changes


def _read_record(copy: Path) -> dict[str, str]:
    path = copy / RECORD if (copy / RECORD).exists() else FIRST_RELEASE
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        raise CourseError(f"{path} is damaged. Delete it: none of your edits will be lost") from None


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        shutil.copyfile(source, scratch)
