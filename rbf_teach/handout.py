"""`rbf-course handout`: the course as students get it."""

import hashlib
import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import nbformat

from rbf_course.files import FIRST_LESSON, CourseError, replacing
from rbf_course.own_copy import RECORD, digest

from .contents import EXAMS, Contents, Secrets
from .identity import read_identity
from .links import outgoing
from .notebooks import choose
from .standalone import Edition, standalone
from .student_copy import require_untouched
from .student_package import student_package

README = """\
With Python 3.11 or later, run this in the folder that holds this file:

    python3 start.py

On Windows, type `py` for `python3`. It installs the course into `.venv` and opens the first lesson. The
lessons are in `notebooks/`. Answer the exercises in `exercises/`, save, and hand in the `.ipynb` file.

**When you get another zip,** do not unpack it over a folder in which you have worked. Give its path to this
command in that folder, which adds what is new and keeps every file that you have edited:

    python3 start.py add path/to/the.zip

**With only a browser,** upload one notebook to Colab or your university's JupyterHub, and run all its cells.
Its first code cell installs the course, or says which file to upload.

"""


def write_handout(
    contents: Contents, out: Path, names: Sequence[str], secrets: Secrets, address: str = ""
) -> list[str]:
    """Write a zip with the named lessons and sets or all, and the package. Return the notebooks in it."""
    _refuse_to_replace_anothers(out)
    notebooks = [*contents.notebooks("notebooks"), *contents.notebooks("exercises")]
    chosen = choose(notebooks, names)
    for path in set(chosen).intersection(contents.notebooks("exercises")):
        require_untouched(path)
    later = {contents.name_of(path) for path in notebooks if path not in chosen} - {FIRST_LESSON}
    pages = contents.select(lambda page: secrets.allow(page) and is_for_students(page) and page not in later)
    online = contents.select(Secrets().allow) if address else []
    write_zip(contents, Edition(pages, out.name, address, online), out)
    return [name for name in map(contents.name_of, notebooks) if name in pages]


def is_for_students(page: str) -> bool:
    """Of the lecturers' pages, only an exam is."""
    return not page.startswith("docs/lecturers/") or bool(EXAMS.fullmatch(page))


def write_zip(contents: Contents, edition: Edition, out: Path) -> None:
    """Write the pages, and all that is needed to run them.

    They unpack into a folder named after the zip, so that one week's files never land on another's.
    """
    files = student_package(edition.pages)
    files["README.md"] = _readme(contents.course, edition).encode()
    for page in edition.pages:
        if page.endswith(".ipynb"):
            files[page] = nbformat.writes(standalone(contents, page, edition)).encode()
        else:
            content = outgoing(contents.course, page, edition.pages)
            files[page] = content if isinstance(content, bytes) else str(content).encode()
    digests = {name: digest(Path(name), content) for name, content in sorted(files.items())}
    files[RECORD] = json.dumps(digests, indent=0).encode()  # by which `add` knows what has been edited
    with replacing(out) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(f"{out.stem}/{name}")  # undated: the same course gives the same zip
            entry.external_attr = 0o100644 << 16  # a plain file that all may read
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        archive.comment = _signature(archive)


def _readme(course: Path, edition: Edition) -> str:
    identity = read_identity(course)
    heading = [f"# {_as_text(identity.title)}", _as_text(identity.byline)]
    heading += [f"The course's website: <{edition.address}>"] if edition.address else []
    listed = [page for page in edition.pages if page.startswith("docs/") or page.endswith(".ipynb")]
    links = "".join(f"- [{page}]({quote(page)})\n" for page in listed)
    return "".join(f"{line}\n\n" for line in heading if line) + README + links


def _as_text(typed: str) -> str:
    """Escape what Markdown would take for emphasis, a link, HTML, a formula or the start of a list."""
    return re.sub(r"[\\`*_\[\]<>#&$~|]|^[-+]|(?<=\d)[.)]", r"\\\g<0>", typed)


def _signature(archive: zipfile.ZipFile) -> bytes:
    """It depends on the files, so that a hand-out to which someone has added is no longer ours."""
    listing = repr([(entry.filename, entry.CRC) for entry in archive.infolist()])
    return f"rbf-course hand-out {hashlib.sha256(listing.encode()).hexdigest()[:16]}".encode()


def _refuse_to_replace_anothers(out: Path) -> None:
    if zipfile.is_zipfile(out):
        with zipfile.ZipFile(out) as archive:
            if archive.comment == _signature(archive):
                return
    if out.exists():
        raise CourseError(f"{out} exists, and is not as handout wrote it. Choose another name, or delete it")
