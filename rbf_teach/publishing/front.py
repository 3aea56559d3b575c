"""What the site says beyond the course's own pages."""

import re

from .running import RUN_IT

NAME_LINE = '<p class="paper-only"><span>Name</span><span>Student number</span></p>'
_SHELL_BLOCK = re.compile(r"^```(?:sh|bash|shell|console)\n", re.M)


def front_page(readme: str) -> str:
    """Return the README, with the download in place of its commands, which need a clone."""
    opening, *sections = re.split(r"^(?=## )", readme, flags=re.M)
    if commands := _SHELL_BLOCK.search(opening):
        before = opening[: commands.start()].rstrip()
        opening = before.rpartition("\n\n")[0] if before.endswith(":") else before
    kept = [section for section in sections if not _SHELL_BLOCK.search(section)]
    return f"{opening.rstrip()}\n\n{RUN_IT}{''.join(kept)}"


def under_title(text: str, addition: str) -> str:
    """Return Markdown with a paragraph added after its first line."""
    title, _, rest = text.lstrip().partition("\n")
    return f"{title}\n\n{addition}\n\n{rest}"


def exam_paper(text: str) -> str:
    """Return an exam that prints with a line for the name, and without any paragraph on where its answers are."""
    paragraphs = [
        f'<div class="screen-only">\n\n{paragraph}\n\n</div>' if "solutions/" in paragraph else paragraph
        for paragraph in text.split("\n\n")
    ]
    return under_title("\n\n".join(paragraphs), NAME_LINE)
