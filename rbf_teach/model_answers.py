"""The line that leads a reader from their written answer to the model answer."""

import re
from collections.abc import Collection
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

_WORDS = "When you have written your answer, compare it with the "
POINTER = rf"{_WORDS}\[model answer\]\(\S+\)\."
_TAG = "model-answer"
# A heading with a formula, a link or emphasis has a name on the site that is hard to foresee.
_PLAIN_HEADING = re.compile(r"^#{1,4} +([^\n$*\[<#&\\]+?)\s*$", re.M)


def pointer(set_name: str, answer_id: str) -> NotebookNode:
    """Return the cell that follows a written answer. In JupyterLab, it opens the solution at the same cell."""
    text = f"{_WORDS}[model answer](../solutions/{quote(set_name)}.ipynb#cell-id={answer_id})."
    return new_markdown_cell(text, id=f"model-{answer_id}"[:64], metadata={"tags": [_TAG]})


def with_outgoing_pointers(notebook: NotebookNode, page: str, present: Collection[str]) -> NotebookNode:
    """Take the pointers out of a set, unless its solution goes along.

    Only the site has solutions, and it can link to a section but not to a cell.
    """
    has_solution = page.replace("exercises/", "solutions/", 1) in present
    section = ""
    cells, notebook.cells = notebook.cells, []
    for cell in cells:
        if _TAG in cell.metadata.get("tags", []):
            if not has_solution:
                continue
            cell.source = re.sub(r"#cell-id=[\w-]+", section, cell.source)
        elif cell.cell_type == "markdown":
            for heading in _PLAIN_HEADING.findall(re.sub(r"(?s)```.*?```|`", "", cell.source)):
                section = "#" + quote(heading.replace(" ", "-"))
        notebook.cells.append(cell)
    return notebook
