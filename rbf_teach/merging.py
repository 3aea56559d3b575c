"""Finishing a merge in which git could not join two versions of a notebook, or of a generated file."""

import re
import subprocess
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from rbf_course.files import CourseError, write_text

from .notebooks import GIT_MARK, write_notebook
from .student_copy import was_edited


def conflicted_files(course: Path) -> list[Path]:
    """Return the notebooks and generated files in which git has left its conflict marks."""
    patterns = ["notebooks/*.ipynb", "solutions/*.ipynb", "exercises/*.ipynb", "exercises/*/*.json"]
    return [path for each in patterns for path in sorted(course.glob(each)) if GIT_MARK.search(_text(path))]


def merge(path: Path) -> None:
    """Replace a conflicted file with a readable one, which still has to be built."""
    base, ours, theirs = _versions(path)
    if path.suffix == ".json":
        write_text(path, theirs)
    elif path.parent.name == "exercises":
        write_text(path, _copy_to_keep(path, ours, theirs))
    else:
        write_notebook(path, _merged_notebook(base, ours, theirs))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def _versions(path: Path) -> list[str]:
    """Return the common ancestor, which is empty if both sides added the file, and the two sides."""
    commands = [["git", "cat-file", "blob", f":{stage}:./{path.name}"] for stage in (1, 2, 3)]
    versions = [
        subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8-sig").stdout
        for command in commands
    ]
    if not all(versions[1:]):
        raise CourseError(
            f"{path} holds conflict marks, but git is not merging it. If you ran git add on it, undo that "
            "with git checkout --merge and the file's name. If you committed it, undo the commit and merge again"
        )
    lines = re.sub(r"(?m)^[<|=>]{7}.*", "", _text(path)).splitlines()
    if set(lines) - {"", *"\n".join(versions).splitlines()}:
        raise CourseError(
            f"{path} has been edited since git marked its conflicts, so it was left as it is. Remove the rest "
            "of the marks, or start afresh with git checkout --merge and the file's name"
        )
    return versions


def _copy_to_keep(path: Path, ours: str, theirs: str) -> str:
    """Return the students' copy that holds answers, which `build` will then refuse to replace, or else theirs."""
    answered = [text for text in (ours, theirs) if was_edited(nbformat.reads(text, as_version=4))]
    if len(answered) == 2:
        raise CourseError(
            f"both versions of {path} have been edited and may hold answers. Choose one with git checkout "
            "--ours or --theirs and the file's name"
        )
    return answered[0] if answered else theirs


def _merged_notebook(*texts: str) -> NotebookNode:
    """Merge what is typed in the cells. Outputs would only conflict, and are about to be made again."""
    from nbdime import merge_notebooks  # only a merge needs it

    base, ours, theirs = [nbformat.reads(text, as_version=4) if text else new_notebook() for text in texts]
    outputs = {}
    for cell in [*base.cells, *ours.cells, *theirs.cells]:
        if cell.cell_type == "code":
            outputs[cell.source] = cell.outputs
            cell.outputs, cell.execution_count = [], None
    merged, _ = merge_notebooks(base, ours, theirs)

    # nbdime records other conflicts where nobody would see them. There, our version wins.
    our_cells = {cell.get("id"): cell for cell in ours.cells}
    if "nbdime-conflicts" in merged.metadata:
        merged.metadata = ours.metadata
    for cell in merged.cells:
        if isinstance(cell.get("id"), dict):  # both sides added much the same cell
            cell.id = cell.id["local_id"]
        if {"nbdime-conflicts", "local_metadata"} & set(cell.metadata):
            cell.metadata = our_cells.get(cell.get("id"), cell).metadata
        if cell.cell_type == "code":
            cell.outputs = outputs.get(cell.source, [])  # so that `build` can keep the pictures
    return merged
