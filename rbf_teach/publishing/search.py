"""An index of every section's text. Sphinx's own knows only pages, and cannot quote them when offline."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from rbf_course.files import write_text

NOT_TEXT = (
    ".headerlink, .how-to-run, .live, .paper-only, form.practice, script, style, template, [id$=-fallback]"
)
GLOSSARY = "docs/glossary.html"
BLOCKS = "p, div, li, dt, dd, td, th, pre, summary"


def write_index(site: Path, pages: Iterable[str]) -> None:
    """Replace Sphinx's index. It is a script, since a page opened from disk may not fetch data."""
    sections = [section for page in pages for section in _sections(site, page)]
    terms = _glossary_terms(site)
    for section in sections:
        section["terms"] = ", ".join(terms[f"../{section['page']}#{section['id']}"])
    write_text(site / "searchindex.js", f"const SECTIONS = {json.dumps(sections, ensure_ascii=False)}\n")


def _glossary_terms(site: Path) -> defaultdict[str, list[str]]:
    """Return the glossary's terms, in all its languages, by the address of the section that defines them."""
    terms = defaultdict[str, list[str]](list)
    if (site / GLOSSARY).exists():
        for link in _article(site / GLOSSARY).select("section:has(> h1) > :not(section) td:last-child a"):
            cells = link.find_parents("td")[0].find_previous_siblings("td")
            terms[str(link["href"])] += map(_text, cells)
    return terms


def _article(page: Path) -> Tag:
    html = page.read_text(encoding="utf-8")
    return BeautifulSoup(html[html.index("<article") : html.rindex("</article>")], "html.parser")


def _sections(site: Path, page: str) -> list[dict[str, str]]:
    article = _article(site / page)
    for part in article.select(NOT_TEXT):
        part.decompose()
    for formula in article.select(".math"):
        formula.string = _readable(formula.get_text())
    for block in article.select(BLOCKS):
        block.append(" ")

    found = []
    for section in reversed(article.select("section[id]")):  # inner ones first, and each takes its text away
        section.extract()
        heading = section.select("h1, h2, h3, h4, h5, h6")[0].extract()
        section.extend(section.select(".cell"))  # prose first, since the first match is the one quoted
        found.append(
            {"page": page, "id": str(section["id"]), "title": _text(heading), "text": _text(section)}
        )
    return [section | {"within": found[-1]["title"]} for section in reversed(found)]


def _text(part: Tag) -> str:
    return unicodedata.normalize("NFD", " ".join(part.get_text().split()))  # so that accents can be ignored


def _readable(tex: str) -> str:
    """Return a formula as plain text if it is that simple, and otherwise as an ellipsis."""
    text = re.sub(r"\\([A-Za-z]+)", _greek, re.sub(r"\\[()\[\]]|\\mathbf *", "", tex))
    return "…" if re.search(r"[\\{]", text) else text


def _greek(command: re.Match) -> str:
    size = "CAPITAL" if command[1][0].isupper() else "SMALL"
    name = command[1].upper().replace("LAMBDA", "LAMDA")  # Unicode's spelling
    try:
        return unicodedata.lookup(f"GREEK {size} LETTER {name}")
    except KeyError:
        return command[0]
