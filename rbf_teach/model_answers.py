"""The line that leads a reader from their written answer to the model answer."""

import re
from collections.abc import Collection, Sequence
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

_WORDS = "When you have written your answer, compare it with the "
POINTER = rf"{_WORDS}\[model answer\]\(\S+\)\."
_TAG = "model-answer"
# JupyterLab and the site name a heading differently if it holds a formula, a link or emphasis.
_PLAIN_HEADING = re.compile(r"^#{1,4} +([^\n$*\[<#&\\]+?)\s*$", re.M)


def pointer(set_name: str, so_far: Sequence[NotebookNode]) -> NotebookNode:
    """Return the cell that follows the last of these, a written answer. It links to that section's solution."""
    texts = [re.sub(r"(?s)```.*?```|`", "", cell.source) for cell in so_far if cell.cell_type == "markdown"]
    address = quote(f"../solutions/{set_name}.ipynb")
    if headings := _PLAIN_HEADING.findall("\n".join(texts)):
        address += "#" + quote(headings[-1].replace(" ", "-"), safe=",:?'")
    return new_markdown_cell(
        f"{_WORDS}[model answer]({address}).", id=f"model-{so_far[-1].id}"[:64], metadata={"tags": [_TAG]}
    )


def without_dead_pointers(notebook: NotebookNode, page: str, present: Collection[str]) -> NotebookNode:
    """Take the pointers out of a set, unless its solution goes out with it."""
    if page.replace("exercises/", "solutions/", 1) not in present:
        notebook.cells = [cell for cell in notebook.cells if _TAG not in cell.metadata.get("tags", [])]
    return notebook
