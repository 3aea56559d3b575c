"""A lesson as a reveal.js deck, following its cells' slide types."""

from html import escape
from urllib.parse import quote

from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..identity import Identity
from ..links import without_dead_links
from ..markup import as_html
from ..notebooks import is_collapsed

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="reveal/dist/reveal.css">
<link rel="stylesheet" href="reveal/dist/theme/white.css">
<link rel="stylesheet" href="../_static/live.css">
<link rel="stylesheet" href="../_static/deck.css">
<style>{code_colors}</style>
<script defer src="../_static/mathjax/tex-chtml.js"></script>
</head>
<body>
<div class="reveal"><div class="slides">
{slides}
</div></div>
<nav><a href="../index.html">The course</a> <a href="../notebooks/{name}.html">This lesson as a page</a></nav>
<script src="reveal/dist/reveal.js"></script>
<script src="reveal/plugin/notes/notes.js"></script>
<script src="../_static/live.js"></script>
<script src="../_static/deck.js"></script>
</body>
</html>
"""


def _prose(text: str) -> str:
    return f"<div>{as_html(without_dead_links(text, '', present=()))}</div>"


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", "")
        return f'<img src="data:image/png;base64,{data["image/png"].strip()}" alt="{escape(alt)}">'
    if "text/markdown" in data and "text/html" not in data:
        return _prose(data["text/markdown"])
    return data.get("text/html") or f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _is_figure(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {}) or "live" in output.get("metadata", {})


def _cell(cell: NotebookNode) -> str:
    """A figure's cell, or a collapsed one, shows its output alone. Any other shows its code too."""
    if cell.cell_type != "code":
        return _prose(cell.source)
    outputs = "".join(map(_output, cell.outputs))
    if is_collapsed(cell) or any(map(_is_figure, cell.outputs)):
        return outputs
    return highlight(cell.source, PythonLexer(), HtmlFormatter()) + outputs


def deck(lesson: NotebookNode, name: str, title: str, identity: Identity) -> str:
    """Return the page. Each slide appears whole, and "notes" cells become the speaker's notes."""
    slides: list[tuple[list[str], list[str]]] = []
    for cell in lesson.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind == "skip":
            continue
        if kind in ("slide", "subslide") or not slides:
            slides.append(([], []))
        shown, notes = slides[-1]
        (notes if kind == "notes" else shown).append(_cell(cell))
    for shown, _ in slides[:1]:
        lines = f"<b>{escape(identity.title)}</b><br>{escape(identity.byline)}"
        shown.append(f'<footer class="course mathjax_ignore">{lines}</footer>')
    sections = [
        f'<section>{"".join(shown)}<aside class="notes">{"".join(notes)}</aside></section>'
        for shown, notes in slides
    ]
    colors = HtmlFormatter().get_style_defs(".highlight")
    return PAGE.format(name=quote(name), title=escape(title), code_colors=colors, slides="\n".join(sections))
