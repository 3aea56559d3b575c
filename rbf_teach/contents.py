"""Which files are the course, and which of them students get.

People keep their own notes and answers in the course's folders. So a file belongs only if it can be reached
from the README or the first lesson: by links, or as data that a notebook's code or a data README names.
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rbf_course.checks.tasks import read_record
from rbf_course.files import FIRST_LESSON, PRACTICE, RECORDS, CourseError, course_files

from .links import targets_in
from .merging import require_merged
from .notebooks import read_notebook

FOLDERS = ["notebooks", "exercises", "docs"]
SITE_MANIFEST = ".rbf-course-site.json"  # the files that `publish` wrote to a folder
HOMEWORK = "11_mapping_homework.ipynb"
EXAMS = re.compile(r"docs/lecturers/(.*[^a-z])?exams?[^a-z].*", re.I)  # exam.md, or final_exam_2.md


@dataclass(frozen=True)
class Secrets:
    """Whether to include what would spoil an assessment."""

    worked_homework: bool = False
    exam: bool = False

    def allow(self, page: str) -> bool:
        """Whether the page may go out."""
        if page in (f"notebooks/{HOMEWORK}", f"solutions/{HOMEWORK}"):
            return self.worked_homework
        return self.exam or not EXAMS.fullmatch(page)


class Contents:
    """The course's files, each named by its path from the top folder."""

    def __init__(self, course: Path) -> None:
        require_merged(course)
        self.course = course
        paths = [path for folder in FOLDERS for path in course_files(course / folder)]
        self._found = {path.relative_to(course).as_posix() for path in paths}
        self._needs: dict[str, set[str]] = {}
        self._cells_of = cache(lambda page: read_notebook(course / page).cells)
        sets_with_tasks = [
            f"exercises/{record.stem}.ipynb"
            for record in course.glob(f"{RECORDS}/*.json")
            if read_record(record)
        ]
        self.pages = self._reach([FIRST_LESSON, *sets_with_tasks], lambda page: True)

    def notebooks(self, folder: str) -> list[Path]:
        """Return the lessons, given "notebooks", or the sets, given "exercises"."""
        paths = [self.course / page for page in self.pages if posixpath.dirname(page) == folder]
        return [path for path in paths if path.suffix == ".ipynb"]

    def strays(self) -> list[str]:
        """Return the files that lie in the course's folders, and are no part of it."""
        return sorted(self._found.difference(self.pages))

    def select(self, wanted: Callable[[str], bool]) -> list[str]:
        """Return the wanted pages, less any file that only an unwanted page needs."""
        notebooks = [*self.notebooks("notebooks"), *self.notebooks("exercises")]
        return self._reach([self.name_of(path) for path in notebooks], wanted)

    def read_by(self, notebook: str) -> list[str]:
        """Return the files that a notebook needs in order to run: its records, data and modules."""
        folder, name = posixpath.split(notebook)
        kinds = [RECORDS, PRACTICE] if folder == "exercises" else [PRACTICE]
        records = {f"{kind}/{Path(name).stem}.json" for kind in kinds}
        code = "\n".join(cell.source for cell in self._cells_of(notebook) if cell.cell_type == "code")
        return sorted(records & self._found | self._data_named(code))

    def name_of(self, path: Path) -> str:
        """Return the name by which a file is listed."""
        return path.relative_to(self.course).as_posix()

    def _reach(self, starts: Iterable[str], wanted: Callable[[str], bool]) -> list[str]:
        waiting = set(starts) & self._found
        if (self.course / "README.md").exists():
            waiting |= self._needed_by("README.md")
        reached = set()
        while waiting:
            page = waiting.pop()
            if page not in reached and wanted(page):
                reached.add(page)
                waiting |= self._needed_by(page)
        return sorted(reached)

    def _needed_by(self, page: str) -> set[str]:
        if page not in self._needs:
            self._needs[page] = self._read_needs(page) & self._found
        return self._needs[page]

    def _read_needs(self, page: str) -> set[str]:
        path = self.course / page
        if path.suffix == ".md":
            text = _read_text(path)
            describes_data = path.name == "README.md" and page != "README.md"
            return targets_in(text, page) | (self._data_named(text) if describes_data else set())
        if path.suffix != ".ipynb":
            return {posixpath.join(posixpath.dirname(page), "README.md")}  # it credits the data
        texts = [cell.source for cell in self._cells_of(page) if cell.cell_type != "code"]
        return set(self.read_by(page)).union(*(targets_in(text, page) for text in texts))

    def _data_named(self, text: str) -> set[str]:
        """Return the files, other than pages, whose name is in the text, and the modules that it imports."""
        modules = {f"{name}.py" for name in re.findall(r"^\s*(?:import|from) (\w+)", text, re.M)}
        named = set()
        for file in self._found:
            name = posixpath.basename(file)
            if file.startswith(("docs/", RECORDS, PRACTICE)) or name.endswith((".md", ".ipynb")):
                continue
            if name in modules or re.search(rf"""["'`/\\]{re.escape(name)}["'`]""", text):
                named.add(file)
        return named


def _read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CourseError(f"{path} is not UTF-8 text. Save it again with that encoding") from None
