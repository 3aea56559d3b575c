import os
import shutil
import subprocess
import sys
import zipfile
from html import escape
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from support import FIRST_SET, ROOT, editing, read

from rbf_course.cli import main
from rbf_course.files import FIRST_LESSON, PRACTICE, RECORDS, course_files
from rbf_teach.contents import Contents
from rbf_teach.links import without_dead_links
from rbf_teach.student_copy import was_edited

HOMEWORK = "notebooks/11_mapping_homework.ipynb"


def handed_out(*arguments):
    """Run the command, and return the names in its zip, less the package."""
    main(["handout", "out.zip", *arguments])
    with zipfile.ZipFile("out.zip") as archive:
        names = {name.removeprefix("out/") for name in archive.namelist()}
    return {name for name in names if name.startswith(("notebooks/", "exercises/", "docs/"))}


def add(course, name, text="# A page\n"):
    path = course / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".ipynb":
        text = nbformat.writes(new_notebook(cells=[new_markdown_cell(text)]))
    path.write_text(text, encoding="utf-8")


def test_a_handout_builds_checks_answers_and_holds_no_solution(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    handed_out()
    with zipfile.ZipFile("out.zip") as archive:
        archive.extractall()
        parts = {part for name in archive.namelist() for part in name.split("/")}
    assert not {"solutions", "tests", "lecturers", "rbf_teach"} & parts
    course = tmp_path / "out"
    assert not (course / HOMEWORK).exists()
    assert not Contents(course).strays()
    assert len(course_files(course / "rbf_course")) == len(course_files(ROOT / "rbf_course"))
    for path in course.glob("exercises/*.ipynb"):
        text = path.read_text(encoding="utf-8")
        assert not was_edited(read(path))
        assert not any(word in text for word in ["SOLUTION", "**Solution", "define.", "notebooks/11_"])

    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=course, check=True)
    code = "import rbf_course as r; assert r.check('gaussian_by_hand', 0.135); print(r.__file__)"
    environment = os.environ | {"PYTHONPATH": str(course), "PYTHONUTF8": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=course / "exercises", env=environment)
    assert str(course) in printed.decode()


def test_only_the_named_lessons_and_sets_go_out_with_their_records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = handed_out("01", "exercises/02_mapping.ipynb", "notebooks/03", "11")
    assert {name[: name.index("_")] for name in names if name.endswith(".ipynb")} == {
        *["notebooks/00", "notebooks/01", "notebooks/03"],
        *["exercises/01", "exercises/02", "exercises/11"],
    }
    assert {Path(name).name[:2] for name in names if name.startswith(RECORDS)} == {"01", "02", "11"}
    assert f"{PRACTICE}/03_architecture.json" in names


@pytest.mark.parametrize("as_folder", [False, True])
def test_a_later_week_adds_and_corrects_and_keeps_the_students_notes(
    as_folder, small_course, tmp_path, monkeypatch, capsys
):
    add(small_course, "README.md", "[One](notebooks/a.ipynb), [two](notebooks/b.ipynb)")
    for name in "ab":
        add(small_course, f"notebooks/{name}.ipynb")
    main(["handout", "week1.zip", "a"])
    for name in [FIRST_LESSON, "notebooks/a.ipynb"]:
        add(small_course, name, "# Corrected")
    main(["handout", "week2.zip", "a", "b", "01"])

    shutil.unpack_archive("week1.zip", tmp_path)
    mine = tmp_path / "week1"
    with editing(mine / "notebooks/a.ipynb") as lesson:
        lesson.cells.append(new_markdown_cell("My notes"))
    notes = (mine / "notebooks/a.ipynb").read_bytes()
    shutil.unpack_archive("week2.zip", tmp_path)  # in the same place, which must do no harm
    monkeypatch.chdir(mine)
    capsys.readouterr()
    main(["add", str(tmp_path / "week2" if as_folder else small_course / "week2.zip")])
    assert (mine / "notebooks/a.ipynb").read_bytes() == notes
    assert "\n  notebooks/a.ipynb\n" in capsys.readouterr().out
    for name in [FIRST_LESSON, "notebooks/b.ipynb", f"{RECORDS}/{FIRST_SET}.json", "pyproject.toml"]:
        assert (mine / name).read_bytes() == (tmp_path / "week2" / name).read_bytes()


def test_notes_that_were_added_from_another_folder_are_kept_too(small_course, tmp_path, monkeypatch):
    for week in ["week1", "week2", "week3"]:
        main(["handout", f"{week}.zip"])
        shutil.unpack_archive(f"{week}.zip", tmp_path)
    with editing(tmp_path / "week1" / FIRST_LESSON) as lesson:
        lesson.cells.append(new_markdown_cell("My notes"))
    monkeypatch.chdir(tmp_path / "week2")
    for other in ["../week1", "../week3"]:
        main(["add", other])
        assert read(FIRST_LESSON).cells[-1].source == "My notes"


@pytest.mark.parametrize("name", ["README.md", "docs", "week9.zip"])
def test_only_a_handout_can_be_added(name, small_course):
    (small_course / "docs").mkdir()
    with pytest.raises(SystemExit, match="no hand-out at"):
        main(["add", name])


def test_the_readme_shows_the_title_and_byline_as_typed(small_course):
    title, lecturer = "C# <b>*nets*</b> [a](b) &amp; `c` #", "1. Çağla_Łęcka_"
    add(small_course, "course.toml", f"title = '{title}'\nlecturer = '{lecturer}'\nuniversity = 'A & M'")
    handed_out()
    readme = zipfile.Path("out.zip", "out/README.md").read_text(encoding="utf-8")
    assert MarkdownIt().render(readme).startswith(f"<h1>{escape(title)}</h1>\n<p>{lecturer}, A &amp; M</p>")


def test_the_homework_the_exam_and_what_only_they_need_stay_back_unless_asked(small_course):
    add(small_course, "README.md", f"[Homework]({HOMEWORK}), [exam](docs/lecturers/final_exam_2.md)")
    add(small_course, HOMEWORK, "![The answer](answer.png)")
    add(small_course, "notebooks/answer.png")
    add(small_course, "docs/lecturers/final_exam_2.md", "[Its table](../table.md)")
    add(small_course, "docs/table.md")
    plain = handed_out()
    assert handed_out("--with-worked-homework") - plain == {HOMEWORK, "notebooks/answer.png"}
    assert handed_out("--with-exam") - plain == {"docs/lecturers/final_exam_2.md", "docs/table.md"}


def test_a_lecturers_additions_go_out_and_stray_files_are_named(small_course, capsys):
    before = handed_out()
    with editing(small_course / "notebooks/00_start_here.ipynb") as lesson:
        lesson.cells[0].source += "\n[Mine](Ders%20%C3%BC%C3%A7.ipynb#top), but not `[x](Untitled.ipynb)`"
        lesson.cells.append(new_code_cell("import tools\nread(Path('data') / 'my table.csv')"))
    add(small_course, "notebooks/Ders üç.ipynb", '[Notes](<../docs/my notes.md> "A title")')
    add(small_course, "docs/my notes.md", '<img src="a.png">\n\n[more]: more.md\n')
    add(small_course, "notebooks/data/README.md", "`extra.csv` is mine.")
    needed = {"docs/a.png", "docs/more.md", "notebooks/tools.py"}
    needed |= {"notebooks/data/my table.csv", "notebooks/data/extra.csv"}
    strays = {"docs/my_answers.md", "notebooks/Untitled.ipynb", f"exercises/{FIRST_SET}-Copy1.ipynb"}
    strays |= {"notebooks/data/table.csv", "notebooks/marks.xlsx"}
    for name in needed | strays:
        add(small_course, name)
    capsys.readouterr()
    written = {"notebooks/Ders üç.ipynb", "docs/my notes.md", "notebooks/data/README.md"}
    assert handed_out() - before == needed | written
    assert {line.strip() for line in capsys.readouterr().out.splitlines() if line[0] == " "} == strays


def test_only_an_unchanged_handout_is_replaced(small_course):
    assert handed_out() == handed_out()
    out = small_course / "out.zip"
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr("syllabus.txt", "mine")
    for content in [out.read_bytes(), b"not a zip"]:
        out.write_bytes(content)
        with pytest.raises(SystemExit, match="not as handout wrote it"):
            handed_out()
        assert out.read_bytes() == content


def test_a_copy_older_than_its_solution_is_not_handed_out(small_course):
    with editing(small_course / f"solutions/{FIRST_SET}.ipynb") as solution:
        solution.cells[0].source += " Good luck."
    with pytest.raises(SystemExit, match="older than its solution"):
        handed_out()


def test_dead_links_become_text_and_nothing_else_changes():
    kept = "[a](a.md#x) [web](https://example.org) [here](#top) `f[i](gone)`\n```\ng[i](gone)\n```\n"
    assert without_dead_links(kept + "[`b`](b.md)", "docs/p.md", ["docs/a.md"]) == kept + "`b`"
