"""`rbf-course build`: store fresh outputs, and generate `exercises/` from `solutions/`."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from rbf_course.checks.tasks import read_record
from rbf_course.files import RECORDS, CourseError, replacing, write_text

from .execution import keep_pictures, printed, run_notebook, run_solution, side_by_side, wait_for
from .merging import conflicted_files, merge, require_merged
from .notebooks import choose, notebooks_named, read_notebook
from .problems.bank import build_practice
from .problems.opening import opening_cells
from .proofreading import require_stated_points, withheld_text
from .student_copy import require_blanks, student_copy, was_edited


@dataclass
class Report:
    """What a build found."""

    stale: list[Path] = field(default_factory=list)  # their text or numbers did not follow from their sources
    orphans: list[Path] = field(default_factory=list)  # generated from a solution that is gone
    withheld: dict[Path, list[str]] = field(default_factory=dict)  # text cells, by solution


def build(course: Path, names: Sequence[str] = (), check_only: bool = False) -> Report:
    """Bring the named notebooks, or all, up to date. With `check_only`, nothing is written."""
    sources = choose([*notebooks_named(course / "notebooks"), *notebooks_named(course / "solutions")], names)
    if check_only:
        require_merged(course)
    for path in conflicted_files(course):
        merge(path)
    _require_readable(sources)
    report = Report(orphans=_orphans(course))
    report.stale += build_practice(course, sorted({source.stem for source in sources}), check_only)
    if not check_only:
        for source in sources:
            if source.parent.name == "solutions":
                _refuse_to_overwrite_answers(course / "exercises" / source.name)
        for path in report.orphans:
            path.unlink()

    async def build_one(source: Path) -> None:
        if source.parent.name == "solutions":
            await _build_set(source, report, check_only)
        else:
            await _build_lesson(source, report, check_only)
        progress.update()

    with tqdm(total=len(sources), unit="notebook", disable=None) as progress:
        wait_for(side_by_side([partial(build_one, source) for source in sources]))
    return report


def _require_readable(sources: list[Path]) -> None:
    """Name every notebook that has a conflict at once, and before any is run."""
    faults = []
    for source in sources:
        try:
            read_notebook(source)
        except CourseError as fault:
            faults.append(str(fault))
    if faults:
        raise CourseError("\n".join(faults))


class _Watched:
    """A notebook's file, which may be replaced only if nobody has saved it since it was first seen."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.first_seen = self._bytes()
        self.notebook = read_notebook(path) if path.exists() else NotebookNode(metadata={}, cells=[])

    def _bytes(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def store(self, fresh: NotebookNode, report: Report, check_only: bool) -> None:
        if printed(fresh) != printed(self.notebook) and self.path not in report.stale:
            report.stale.append(self.path)
        if check_only:
            return
        keep_pictures(self.notebook, fresh)
        with replacing(self.path) as scratch:
            scratch.write_text(nbformat.writes(fresh) + "\n", encoding="utf-8", newline="\n")
            if self._bytes() != self.first_seen:
                raise CourseError(
                    f"{self.path} changed while it ran, so it was left as it is. Build it again"
                )


async def _build_lesson(path: Path, report: Report, check_only: bool) -> None:
    lesson = _Watched(path)
    lesson.store(await run_notebook(lesson.notebook, path), report, check_only)


async def _build_set(path: Path, report: Report, check_only: bool) -> None:
    course = path.parents[1]
    record = course / RECORDS / f"{path.stem}.json"
    solution = _Watched(path)
    copy = _Watched(course / "exercises" / path.name)
    if not check_only:
        _refuse_to_overwrite_answers(copy.path)  # again: it may have been answered while others were built

    exercises = student_copy(solution.notebook, path.stem, opening_cells(course, path.stem))
    executed, exported = await run_solution(solution.notebook, path)
    tasks = exported["record"]
    _require_own_names(tasks, record)
    require_blanks(solution.notebook, tasks, path.stem)
    require_stated_points(solution.notebook, tasks, path.stem)
    report.withheld[path] = withheld_text(solution.notebook)
    solution.store(executed, report, check_only)

    if not record.exists() or not _alike(json.loads(record.read_bytes()), tasks):
        report.stale.append(record)
        if not check_only:
            lines = [json.dumps(task, ensure_ascii=False) for task in tasks]
            write_text(record, "[\n" + ",\n".join(lines) + "\n]\n")
    if not copy.path.exists() and not check_only:  # its closing cell reads the saved file
        copy.store(exercises, report, check_only)
        copy = _Watched(copy.path)
    copy.store(await run_notebook(exercises, copy.path), report, check_only)


def _refuse_to_overwrite_answers(copy: Path) -> None:
    if copy.exists() and was_edited(read_notebook(copy)):
        raise CourseError(f"{copy} has been edited and may hold answers. Move it elsewhere to get a new copy")


def _orphans(course: Path) -> list[Path]:
    """Return the records and the untouched copies whose solutions have been deleted or renamed."""
    orphans = []
    for record in sorted(course.glob(f"{RECORDS}/*.json")):
        name = f"{record.stem}.ipynb"
        if (course / "solutions" / name).exists() or not (course / "solutions").is_dir():
            continue
        copy = course / "exercises" / name
        if copy.exists():
            notebook = read_notebook(copy)
            if "solution" not in notebook.metadata.get("rbf_course", {}):
                continue  # it came in a hand-out, and its solution was never here
            if not was_edited(notebook):
                orphans.append(copy)
        orphans.append(record)
    return orphans


def _require_own_names(tasks: list[dict], record: Path) -> None:
    """`check` finds a task by its name alone, so no two sets may share one."""
    for other in record.parent.glob("*.json"):
        shared = {task["name"] for task in tasks} & read_record(other).keys()
        if shared and other != record:
            raise CourseError(f"{record.stem}: the task name {shared.pop()!r} is already in {other}")


def _alike(old: Any, new: Any) -> bool:
    """Whether two records are equal, but for rounding and the wording of NumPy's errors."""
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) == list(new) and all(key == "error" or _alike(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_alike, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=1e-7, abs_tol=1e-10) or (math.isnan(old) and math.isnan(new))
    return old == new
