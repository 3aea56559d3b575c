"""Copies of notebooks that work by themselves, in any folder: on Colab, on a hub, or in VS Code."""

import base64
import mimetypes
import posixpath
import re
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from rbf_course.files import PRACTICE, RECORDS, CourseError

from .contents import Contents
from .links import LINK_OR_CODE, outgoing, site_anchor, target_of
from .student_copy import seal

DOWNLOAD = "rbf-course.zip"  # the hand-out on the site

HEADING = "# Set-up: installs the course's package if it is missing, as on Colab."
# pip gets an address or a file, and never a name: on PyPI, that could be a stranger's package.
SET_UP = """\
{heading}
import importlib.util, pathlib, subprocess, sys

if not importlib.util.find_spec("rbf_course"):
{find}
    pip = [sys.executable, "-m", "pip", "install", "--no-cache-dir", {source}]
    pip = subprocess.run(pip, capture_output=True, text=True)
    assert pip.returncode == 0, f"The course could not be installed.\\n{{pip.stderr}}"

from rbf_course.own_copy import require  # if this fails, the installed course is too old

require({arguments})"""
ON_THE_SITE = "    handout = {url!r}"
UPLOADED = """\
    handout = pathlib.Path({name!r}).resolve()
    assert handout.exists(), f"Upload {{handout.name}} to {{handout.parent}}, and run this again.\""""


@dataclass(frozen=True)
class Edition:
    """What goes out together, and where the reader of one notebook finds the rest."""

    pages: Collection[str]
    handout: str = DOWNLOAD  # the name of the zip that holds them
    address: str = ""  # of the site, as `site_address` returns it
    online: Collection[str] = ()  # links to these pages lead to the site
    alone: bool = False  # whether a notebook leaves without its neighbors


def site_address(typed: str) -> str:
    """Return the address of the site's top folder, with its final slash, or "" if none was typed."""
    if not typed.strip():
        return ""
    folder = typed.strip().removesuffix("index.html").rstrip("/")
    form = re.fullmatch(r"(https?://[\w.-]+(?::\d+)?)(/[^?#]*)?", folder, re.I)
    # Students run what they fetch from there, so nobody on the way may be able to change it.
    if not form or not (form[1].lower().startswith("https") or _is_this_computer(form[1])):
        raise CourseError(f"the site's address must look like https://example.org/rbf, and not {typed!r}")
    return f"{form[1].lower()}{quote(unquote(form[2] or ''))}/"


def _is_this_computer(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1")


def is_set_up(source: str) -> bool:
    """Whether a cell is the set-up cell. Only its text tells, since Colab rewrites ids and metadata."""
    return source.startswith(HEADING)


def standalone(contents: Contents, page: str, edition: Edition) -> NotebookNode:
    """Return a notebook with its pictures inside, links that still lead somewhere, and a set-up cell."""
    beside = [name for name in edition.pages if not (edition.alone and name.endswith(".ipynb"))]
    notebook = outgoing(contents.course, page, {*beside, *edition.online})
    assert isinstance(notebook, NotebookNode)
    cells = [cell for cell in notebook.cells if not is_set_up(cell.source)]
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = LINK_OR_CODE.sub(lambda link: _relinked(link, contents, page, edition), cell.source)
    set_up = new_code_cell(_set_up(contents, page, edition), id="set-up")
    set_up.metadata.update(jupyter={"source_hidden": True}, slideshow={"slide_type": "skip"})
    if notebook.nbformat_minor < 5:
        del set_up["id"]  # which that format does not allow
    has_title = any(cell.cell_type == "markdown" for cell in cells[:1])
    cells.insert(1 if has_title else 0, set_up)
    notebook.cells = cells
    if "rbf_course" in notebook.metadata:
        notebook.metadata["rbf_course"].pop("solution", None)  # or `build` would take it for a deleted one
        seal(notebook)
    return notebook


def _set_up(contents: Contents, page: str, edition: Edition) -> str:
    within_reach = (RECORDS, PRACTICE, f"{posixpath.dirname(page)}/")
    needs = [
        name for name in contents.read_by(page) if name in edition.pages and name.startswith(within_reach)
    ]
    arguments = ",\n        ".join(map(repr, [edition.handout, *needs]))
    if edition.address:
        find, source = ON_THE_SITE.format(url=edition.address + DOWNLOAD), "handout"
    else:
        find, source = UPLOADED.format(name=edition.handout), "handout.as_uri()"
    return SET_UP.format(heading=HEADING, find=find, source=source, arguments=arguments)


def _relinked(link: re.Match, contents: Contents, page: str, edition: Edition) -> str:
    target = target_of(link, page)
    if not target:
        return link[0]
    kind = mimetypes.guess_type(target)[0] or ""
    is_shown = link["other"] or link[0].startswith("!")
    if target in edition.pages and kind.startswith("image/") and is_shown:
        address = f"data:{kind};base64,{base64.b64encode((contents.course / target).read_bytes()).decode()}"
    elif target in edition.online:
        section = (link["address"] or link["other"]).strip("<>").partition("#")[2]
        address = edition.address + quote(re.sub(r"\.(ipynb|md)$", ".html", target))
        address += f"#{site_anchor(section)}" if section else ""
    else:
        return link["text"] if edition.alone and link["address"] else link[0]
    start, end = (place - link.start() for place in link.span("address" if link["address"] else "other"))
    return link[0][:start] + address + link[0][end:]
