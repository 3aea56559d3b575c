"""Markdown as HTML, with its formulas left for MathJax, as our pages and Moodle expect them."""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

_FORMULA_AND_STOP = re.compile(r'<span class="math inline">[^<]*</span>[,.:;?]')


def _math(tex: str, options: dict) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


_markdown = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_math)


def as_html(text: str, inline: bool = False) -> str:
    """Return the HTML, in paragraphs unless it is to be inline."""
    html = _markdown.renderInline(text) if inline else _markdown.render(text)
    # A browser would begin a line with the comma that follows a formula.
    return _FORMULA_AND_STOP.sub(r'<span style="white-space: nowrap">\g<0></span>', html)
