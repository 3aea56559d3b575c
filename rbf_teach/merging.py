"""Finishing a merge in which git could not join two versions of a notebook, or of a generated file."""

import re
import subprocess
import warnings
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell
from nbformat.validator import normalize

from rbf_course.files import CourseError, write_text

from .notebooks import write_notebook
from .student_copy import was_edited

_GIT_MARK = re.compile("^<{7,} ", re.M)
_CHOOSE = "Choose one version with git checkout --ours or --theirs and the file's name"
_NEW_CELL = {"code": new_code_cell, "markdown": new_markdown_cell, "raw": new_raw_cell}


def conflicted_files(course: Path) -> list[Path]:
    """Return the notebooks and generated files in which git has left its conflict marks."""
    patterns = ["notebooks/*.ipynb", "solutions/*.ipynb", "exercises/*.ipynb", "exercises/*/*.json"]
    return [path for each in patterns for path in sorted(course.glob(each)) if _GIT_MARK.search(_text(path))]


def require_merged(course: Path) -> None:
    """Refuse a course that is in the middle of a merge."""
    if paths := conflicted_files(course):
        raise CourseError(f"git could not merge {paths[0]}. Run: rbf-course build")


def merge(path: Path) -> None:
    """Replace a conflicted file with a readable one, which still has to be built."""
    base, ours, theirs = _versions(path)
    if path.suffix == ".json":
        write_text(path, theirs)
    elif path.parent.name == "exercises":
        write_text(path, _copy_to_keep(path, ours, theirs))
    else:
        write_notebook(path, _merged_notebook(path, base, ours, theirs))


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
        raise CourseError(f"both versions of {path} have been edited and may hold answers. {_CHOOSE}")
    return answered[0] if answered else theirs


def _merged_notebook(path: Path, *texts: str) -> NotebookNode:
    """Have nbdime merge the cells' text, and then put the rest back.

    Outputs would only conflict. A conflict in metadata would go unseen, and can make nbdime fail.
    """
    from nbdime import merge_notebooks  # only a merge needs it

    versions = [nbformat.reads(text, as_version=4) if text else new_notebook() for text in texts]
    try:
        merged, _ = merge_notebooks(*(_only_text(notebook, versions[0]) for notebook in versions))
    except AssertionError as error:
        raise CourseError(f"nbdime could not merge {path} ({error}). {_CHOOSE}") from None
    merged.metadata = _merged_field("metadata", versions)
    every_cell = [cell for notebook in versions for cell in notebook.cells]
    outputs = {cell.source: cell.get("outputs", []) for cell in every_cell}
    pasted = {name: picture for cell in every_cell for name, picture in cell.get("attachments", {}).items()}
    for cell in merged.cells:
        if isinstance(cell.get("id"), dict):  # both sides added much the same cell
            cell.id = cell.id["local_id"]
        earlier = [_same_cell(cell, notebook) for notebook in versions]
        cell.metadata = _merged_field("metadata", earlier)
        if cell.cell_type == "code":
            cell.outputs = outputs.get(cell.source, [])  # so that `build` can keep the pictures
        elif shown := [name for name in pasted if f"attachment:{name}" in unquote(cell.source)]:
            own = _merged_field("attachments", earlier)
            cell.attachments = {name: own.get(name, pasted[name]) for name in shown}
    # A cell that one side edited and the other moved is now there twice, and needs a second id.
    with warnings.catch_warnings(action="ignore"):
        return normalize(merged)[1]


def _only_text(notebook: NotebookNode, base: NotebookNode) -> NotebookNode:
    bare = new_notebook()
    for cell in notebook.cells:
        text = _NEW_CELL[cell.cell_type](cell.source)
        text.id = cell.get("id") or _same_cell(cell, base).get("id", text.id)  # some editors drop the ids
        bare.cells.append(text)
    return bare


def _same_cell(cell: NotebookNode, notebook: NotebookNode) -> dict:
    """Return the notebook's cell with this id, or else with this text, or else nothing."""
    with_id = [other for other in notebook.cells if "id" in cell and other.get("id") == cell.id]
    with_text = [other for other in notebook.cells if other.source == cell.source]
    return [*with_id, *with_text, {}][0]


def _merged_field(field: str, versions: Sequence[dict]) -> dict:
    """Return their entries in this field of a cell or notebook, with our changes."""
    base, ours, theirs = ((version or versions[0]).get(field, {}) for version in versions)
    sides = {name: theirs if ours.get(name) == base.get(name) else ours for name in [*theirs, *ours]}
    return {name: side[name] for name, side in sides.items() if name in side}
