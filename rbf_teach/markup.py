"""Markdown as HTML, with its formulas left for MathJax, as our pages and Moodle expect them."""

from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _math(tex: str, options: dict) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


_markdown = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_math)
as_html = _markdown.render
as_inline_html = _markdown.renderInline
