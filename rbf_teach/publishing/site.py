"""Building the site, step by step."""

import json
import os
import posixpath
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from nbformat import NotebookNode

from rbf_course.files import CourseError, write_bytes, write_text

from ..contents import FOLDERS, SITE_MANIFEST, Contents, Secrets
from ..handout import is_for_students, write_zip
from ..identity import Identity, read_identity
from ..links import outgoing
from ..notebooks import choose, write_notebook
from ..standalone import DOWNLOAD, Edition, standalone
from ..student_copy import require_untouched
from .decks import deck
from .frames import bring_to_life
from .search import write_index
from .sphinx_project import embed_pictures, title_of, write_project


@dataclass(frozen=True)
class Options:
    """What the site holds."""

    secrets: Secrets = Secrets()
    without: Sequence[str] = ()  # names of lessons, whose sets go with them
    solutions: bool = False
    frames: bool = True
    address: str = ""  # where the site will be, from which its notebooks install the package


def publish(contents: Contents, out: Path, options: Options) -> None:
    """Write the site to `out`. Apart from live figures, it shows the notebooks' stored outputs."""
    course = contents.course
    if any(out.resolve().is_relative_to(course.resolve() / name) for name in FOLDERS):
        raise CourseError(f"{out} lies among the site's own sources. Choose another folder")
    shown, _ = _select(contents, options)
    pages = {name: outgoing(course, name, shown) for name in shown}
    notebooks = {name: page for name, page in pages.items() if isinstance(page, NotebookNode)}
    for name, notebook in notebooks.items():
        embed_pictures(notebook, name, pages)
    lessons = {name: page for name, page in notebooks.items() if posixpath.dirname(name) == "notebooks"}
    data = {name: content for name, content in pages.items() if isinstance(content, bytes)}

    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        project = Path(scratch, "project").resolve()
        if options.frames:
            bring_to_life(lessons, data, site / "frames")
        _write_decks(lessons, site, read_identity(course))
        documents = write_project(course, pages, project)
        _run_sphinx(project, site)
        write_index(site, [posixpath.splitext(name)[0] + ".html" for name in documents])
        write_downloads(contents, options, site)
        replace_site(site, out)


def write_downloads(contents: Contents, options: Options, site: Path) -> None:
    """Write the hand-out and, beside each page, its notebook and the files that it may link to."""
    shown, handed_out = _select(contents, options)
    write_zip(contents, Edition(handed_out, address=options.address), site / DOWNLOAD)
    edition = Edition(shown, address=options.address, online=shown if options.address else (), alone=True)
    for name in shown:
        if name.endswith(".ipynb"):
            write_notebook(site / name, standalone(contents, name, edition))
        elif not name.endswith(".md"):
            write_bytes(site / name, (contents.course / name).read_bytes())


def _select(contents: Contents, options: Options) -> tuple[list[str], list[str]]:
    """Return the files that the site shows, and those in its download."""
    lessons = choose(contents.notebooks("notebooks"), options.without) if options.without else []
    left_out = {
        f"{folder}/{path.name}" for path in lessons for folder in ["notebooks", "exercises", "solutions"]
    }

    def wanted(page: str) -> bool:
        return options.secrets.allow(page) and page not in left_out

    shown = contents.select(wanted)
    for path in contents.notebooks("exercises"):
        if wanted(contents.name_of(path)):
            require_untouched(path)
        solution = f"solutions/{path.name}"
        if options.solutions and wanted(solution) and (contents.course / solution).exists():
            shown.append(solution)
    return shown, contents.select(lambda page: wanted(page) and is_for_students(page))


def _run_sphinx(project: Path, site: Path) -> None:
    options = ["--quiet", "--fail-on-warning", "--no-color", "--doctree-dir", str(project / ".trees")]
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", *options, str(project), str(site)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        faults = run.stderr.replace(f"{project}{os.sep}", "").strip()
        raise CourseError(f"the site was not written, because of these faults in its pages:\n{faults}")


def _write_decks(lessons: dict[str, NotebookNode], site: Path, identity: Identity) -> None:
    reveal = Path(str(files("sphinx_revealjs") / "_static" / "revealjs"))
    shutil.copytree(reveal, site / "slides" / "reveal")
    for name, lesson in lessons.items():
        stem = Path(name).stem
        write_text(site / "slides" / f"{stem}.html", deck(lesson, stem, title_of(lesson), identity))


def replace_site(site: Path, out: Path) -> None:
    """Remove the pages that we wrote before and no longer want, such as solutions, and copy the new ones.

    Nobody else's file is touched.
    """
    manifest = out / SITE_MANIFEST
    ours = set(json.loads(manifest.read_bytes())) if manifest.exists() else set()
    new = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    theirs = [name for name in sorted(new - ours) if (out / name).exists()]
    if differing := [name for name in theirs if (out / name).read_bytes() != (site / name).read_bytes()]:
        raise CourseError(
            f"{out / differing[0]} is in the way, and publish did not write it. Nothing was changed"
        )
    written = new.difference(theirs)
    write_text(manifest, json.dumps(sorted(ours | written)))  # first, in case the copy is interrupted
    for name in ours - new:
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
    shutil.copytree(site, out, dirs_exist_ok=True)
    write_text(manifest, json.dumps(sorted(written)))
