"""Reading and writing notebooks, and choosing among them by name."""

import re
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rbf_course.files import CourseError, write_text

_NBDIME_MARK = re.compile("<{7} (local|LOCAL|REMOTE)|>{7} remote")


def read_notebook(path: Path) -> NotebookNode:
    """Read a notebook, or say that it is not one, or that it is only half merged."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a readable notebook: {error}") from None
    marked = [
        str(number) for number, cell in enumerate(notebook.cells, 1) if _NBDIME_MARK.search(cell.source)
    ]
    if marked:
        raise CourseError(
            f"{path} has a conflict in cell {', '.join(marked)}. Open it, search for <<<<<<<, keep the text "
            "that you want, and delete the marks. Then build again"
        )
    return notebook


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    """Write a notebook whole or not at all."""
    write_text(path, nbformat.writes(notebook) + "\n")


def is_collapsed(cell: NotebookNode) -> bool:
    """Whether JupyterLab hides the cell's source, as it does for code that only draws."""
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def choose(notebooks: Sequence[Path], names: Sequence[str]) -> list[Path]:
    """Return the notebooks that have one of the names, or all if none is given.

    A name is a file's name or its start, such as 01, with or without its folder.
    """
    chosen = set()
    for name in names:
        matches = [path for path in notebooks if _is_called(path, Path(name))]
        if not matches:
            there = ", ".join(sorted({path.stem for path in notebooks})) or "none"
            raise CourseError(f"no notebook is called {name}. There are: {there}")
        exact = [path for path in matches if path.stem == Path(name).stem]
        chosen.update(exact or matches)
    return sorted(chosen if names else notebooks)


def _is_called(path: Path, name: Path) -> bool:
    folders = {name.parent.name, path.parent.name}
    one_set = folders == {"exercises", "solutions"}
    in_folder = name.parent.name in ("", path.parent.name) or one_set
    return in_folder and path.name.lower().startswith(name.name.lower())


def notebooks_named(folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """Choose among the notebooks in one folder."""
    notebooks = sorted(folder.glob("*.ipynb"))
    if names and not notebooks:
        raise CourseError(f"no notebook is called {names[0]} in {folder}, which holds no notebooks")
    return choose(notebooks, [Path(name).name for name in names])
