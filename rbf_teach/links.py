"""Links between the course's pages, when only some of the pages go out.

A page is named by its path from the course's top folder, with forward slashes.
"""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from .model_answers import with_outgoing_pointers
from .notebooks import read_notebook

Page = NotebookNode | str | bytes  # what a file holds: a notebook, Markdown, or anything else

_CODE = r"(?s:```.*?```)|`[^`\n]*`"
_LINK = r"""!?\[(?P<text>[^\[\]]*)\]\((?P<address><[^>\n]*>|[^)\s]+)(?: +"[^"\n]*")?\)"""
_OTHER_ADDRESS = r"""(?:\b(?:src|href)=["']|^\[[^\]\n]+\]: +)(?P<other>[^"'\n]+)"""
# Code is matched too, so that what looks like a link inside it is passed over.
LINK_OR_CODE = re.compile(f"{_CODE}|{_LINK}|{_OTHER_ADDRESS}", re.M)


def target_of(link: re.Match, page: str) -> str | None:
    """Return the file that a link on the page leads to, unless it stays on the page or leaves the course."""
    address = (link["address"] or link["other"] or "").strip("<>")
    path = unquote(address.partition("#")[0])
    if not path or re.match(r"\w+:", path):
        return None
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))


def targets_in(text: str, page: str) -> set[str]:
    """Return the files that a page's text links to or shows."""
    return {target for link in LINK_OR_CODE.finditer(text) if (target := target_of(link, page))}


def without_dead_links(text: str, page: str, present: Collection[str]) -> str:
    """Turn each link to a file that is not present into plain text."""

    def mended(link: re.Match) -> str:
        target = target_of(link, page)
        is_dead = link["address"] and target and target not in present
        return link["text"] if is_dead else link[0]

    return LINK_OR_CODE.sub(mended, text)


def site_anchor(section: str) -> str:
    """A link names a section as JupyterLab does, #Ward's-rule. On the site, that section is #wards-rule."""
    return re.sub(r"[^\w-]", "", unquote(section).lower())


def with_site_anchors(text: str) -> str:
    """Return the text with its links to sections as the site needs them."""

    def mended(link: re.Match) -> str:
        path, _, section = (link["address"] or "").strip("<>").partition("#")
        if not section or re.match(r"\w+:", path):
            return link[0]
        return link[0].replace(f"#{section}", f"#{site_anchor(section)}")

    return LINK_OR_CODE.sub(mended, text)


def outgoing(course: Path, page: str, present: Collection[str]) -> Page:
    """Return a notebook or Markdown text without its dead links, or the bytes of any other file."""
    path = course / page
    if path.suffix == ".md":
        return without_dead_links(path.read_text(encoding="utf-8-sig"), page, present)
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = with_outgoing_pointers(read_notebook(path), page, present)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = without_dead_links(cell.source, page, present)
    return notebook
