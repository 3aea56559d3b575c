"""Laying the course out as a Sphinx project."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from rbf_course.files import write_bytes, write_text

from ..contents import EXAMS
from ..identity import read_identity
from ..links import LINK_OR_CODE, Page, outgoing, target_of, with_site_anchors
from ..notebooks import is_collapsed, write_notebook
from .api import api_page
from .frames import MAKES_LIVE_FIGURE
from .front import exam_paper, front_figure, front_page, under_title
from .practice import practice_pages
from .running import how_to_run

HERE = Path(__file__).parent
SECTIONS = {
    "Lessons": r"notebooks/[^/]*\.ipynb",
    "Practice": "practice/[^/]*",
    "Exercises": "exercises/[^/]*",
    "Solutions": "solutions/[^/]*",
    "Look-up": "docs/[^/]*|api.md",
    "For lecturers": "docs/lecturers/[^/]*|slides.md",
}
CONFIGURATION = {
    "project": "Radial basis function networks",
    "author": "the rbf-course authors",
    "extensions": ["myst_nb", "sphinx.ext.githubpages", "sphinx-mathjax-offline"],
    "root_doc": "index",
    # A skipped heading level, code without colors, and a page that only a link leads to harm no reader.
    "suppress_warnings": ["myst.header", "misc.highlighting_failure", "toc.not_included"],
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",  # a Markdown output may hold mathematics and tables
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "myst_enable_extensions": ["dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "templates_path": [str(HERE / "templates")],
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {
        "navbar_persistent": [],  # the sidebar has a search box already
        "use_download_button": False,  # each page offers a copy of its notebook that runs alone
        "primary_sidebar_end": ["download.html"],
    },
    "html_extra_path": ["as_is"],
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_static_path": [str(HERE / "static")],
    "html_css_files": ["site.css", "live.css"],
    "html_js_files": [("site.js", {"defer": "defer"}), ("live.js", {"defer": "defer"})],
}


def title_of(notebook: NotebookNode) -> str:
    """Return the notebook's first line, without the # of a heading."""
    return notebook.cells[0].source.partition("\n")[0].lstrip("# ") if notebook.cells else ""


def write_project(course: Path, pages: Mapping[str, Page], folder: Path) -> list[str]:
    """Write the pages, those that only the site has, and the configuration. Return the documents' names."""
    titles = {name: title_of(page) for name, page in pages.items() if isinstance(page, NotebookNode)}
    pages = {
        **pages,
        **practice_pages(course, titles),
        "api.md": api_page(),
        "slides.md": _list_of_decks(pages),
    }
    documents = [name for name in pages if name.endswith((".md", ".ipynb"))]
    for name, content in pages.items():
        if isinstance(content, bytes):
            write_bytes(folder / name, content)
        elif isinstance(content, str):
            text = with_site_anchors(with_pictures(content, name, pages))
            write_text(folder / name, exam_paper(text) if EXAMS.fullmatch(name) else text)
        else:
            content.metadata.setdefault("language_info", {"name": "python"})  # one that never ran has none
            _translate_cells(content)
            _say_how_to_run(content, name, has_practice=f"practice/{Path(name).stem}.md" in pages)
            write_notebook(folder / name, content)

    readme = str(outgoing(course, "README.md", pages))
    lessons = [name for name in documents if re.fullmatch(SECTIONS["Lessons"], name)]
    identity = read_identity(course)
    front = front_page(
        identity, front_figure(folder / "as_is"), with_site_anchors(readme), lessons, documents
    )
    write_text(folder / "index.md", front + "".join(_contents(caption, documents) for caption in SECTIONS))
    settings = CONFIGURATION | {"html_title": identity.title, "html_context": {"byline": identity.byline}}
    write_text(folder / "conf.py", "".join(f"{name} = {value!r}\n" for name, value in settings.items()))
    return ["index.md", *documents]


def _list_of_decks(pages: Mapping[str, Page]) -> str:
    links = [
        f'- <a href="slides/{quote(Path(name).stem)}.html">{escape(title_of(lesson))}</a>\n'
        for name, lesson in pages.items()
        if isinstance(lesson, NotebookNode) and re.fullmatch(SECTIONS["Lessons"], name)
    ]
    keys = "The arrow keys turn the slides, S opens the speaker's notes, and F fills the screen."
    return f"# Slides\n\n{keys}\n\n{''.join(links)}"


def _say_how_to_run(notebook: NotebookNode, name: str, has_practice: bool) -> None:
    texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    if not texts:
        return
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    has_sliders = any(MAKES_LIVE_FIGURE.search(cell.source) for cell in code)
    they_move = any(output.get("metadata", {}).get("live") for cell in code for output in cell.outputs)
    texts[0].source = under_title(
        texts[0].source, how_to_run(name, has_sliders and not they_move, has_practice)
    )


def _translate_cells(notebook: NotebookNode) -> None:
    """MyST-NB has its own ways to name a section, collapse code, and give a picture's alt text and width."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = with_site_anchors(cell.source)
        elif is_collapsed(cell):
            cell.metadata["tags"] = [*cell.metadata.get("tags", []), "hide-input"]
        for output in cell.get("outputs", []):
            if picture := output.get("metadata", {}).pop("image/png", None):
                cell.metadata["mystnb"] = {"image": {name: str(value) for name, value in picture.items()}}


def _contents(caption: str, documents: list[str]) -> str:
    entries = "\n".join(page for page in documents if re.fullmatch(SECTIONS[caption], page))
    return f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```\n" if entries else ""


def with_pictures(text: str, page: str, files: Mapping[str, Page]) -> str:
    """Return the Markdown of a page, with the files that it shows as data, so that a deck can show them too."""

    def embedded(link: re.Match) -> str:
        target = target_of(link, page) or ""
        content = files.get(target)
        if not isinstance(content, bytes) or not link[0].startswith(("!", "src")):
            return link[0]
        address = f"data:{mimetypes.guess_type(target)[0]};base64,{base64.b64encode(content).decode()}"
        if link["other"]:
            return link[0].removesuffix(link["other"]) + address
        return f'<img src="{address}" alt="{escape(link["text"])}">'

    return LINK_OR_CODE.sub(embedded, text)


def embed_pictures(notebook: NotebookNode, page: str, files: Mapping[str, Page]) -> None:
    """Do the same to a notebook, where a picture may also have been pasted into a cell."""
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        cell.source = with_pictures(cell.source, page, files)
        for name, formats in cell.pop("attachments", {}).items():
            kind, content = next(iter(formats.items()))
            address = f"data:{kind};base64,{''.join(content.split())}"
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", address)
