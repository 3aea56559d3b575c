"""What makes a notebook work by itself. tests/browser/test_colab.py runs them all."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from support import FIRST_SET, editing, read

from rbf_course import own_copy
from rbf_course.cli import main
from rbf_course.files import FIRST_LESSON, CourseError
from rbf_teach.contents import Contents
from rbf_teach.publishing.site import Options, write_downloads
from rbf_teach.standalone import site_address

SITE = "https://example.org/rbf/"
SET = f"exercises/{FIRST_SET}.ipynb"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" ", ""),
        ("HTTPS://Example.org/rbf", SITE),
        (" https://example.org/rbf/index.html ", SITE),
        (
            "https://example.org/~ada/ders%20üç (1)/",
            "https://example.org/~ada/ders%20%C3%BC%C3%A7%20%281%29/",
        ),
        ("https://example.org/'$(x)\"", "https://example.org/%27%24%28x%29%22/"),
        ("http://127.0.0.1:8000", "http://127.0.0.1:8000/"),
    ],
)
def test_an_address_is_tidied_and_stays_text(typed, address):
    assert site_address(typed) == address


@pytest.mark.parametrize("typed", ["rbf-course", "example.org/rbf", "http://example.org", f"{SITE}?id=3"])
def test_an_address_that_is_unsafe_to_install_from_is_refused(typed, small_course):
    with pytest.raises(SystemExit, match="must look like https://"):
        main(["handout", "out.zip", "--address", typed])


@pytest.fixture
def linked(small_course):
    """Its lesson has links, a picture and a table."""
    (small_course / "notebooks/data").mkdir()
    (small_course / "notebooks/dot.png").write_bytes(b"dot")
    (small_course / "notebooks/data/my table.csv").write_text("1,2")
    shutil.copy(small_course / FIRST_LESSON, small_course / "notebooks/11_mapping_homework.ipynb")
    text = f"[set](../{SET}#Ward's-rule) [secret](11_mapping_homework.ipynb) [top](#Start) ![dot](dot.png)"
    with editing(small_course / FIRST_LESSON) as lesson:
        lesson.cells += [new_markdown_cell(text), new_code_cell("open('data/my table.csv')")]
    return small_course


@pytest.mark.parametrize(
    ("address", "link"), [(SITE, f"[set]({SITE}exercises/{FIRST_SET}.html#wards-rule)"), ("", "set")]
)
def test_a_notebook_from_the_site_holds_its_pictures_and_no_dead_link(address, link, linked, tmp_path):
    write_downloads(Contents(linked), Options(address=address), tmp_path / "site")
    text = read(tmp_path / "site" / FIRST_LESSON).cells[-2].source
    assert text == f"{link} secret [top](#Start) ![dot](data:image/png;base64,ZG90)"


def test_a_handout_takes_the_address_from_the_settings(linked):
    (linked / "course.toml").write_text(f'address = "{SITE}"')
    main(["handout", "week1.zip", "00"])
    shutil.unpack_archive("week1.zip")
    cells = read(linked / "week1" / FIRST_LESSON).cells
    assert f"{SITE}rbf-course.zip" in cells[1].source and f"[set]({SITE}" in cells[-2].source


@pytest.fixture
def set_up(linked, tmp_path, monkeypatch):
    """Runs a set-up cell of week 2 in an empty folder, where week 1 is installed."""
    main(["handout", "week1.zip", "00"])
    main(["handout", "week2.zip", "01"])
    for week in ["week1", "week2"]:
        shutil.unpack_archive(f"{week}.zip", tmp_path)
    monkeypatch.setattr(own_copy, "installed_course", lambda: tmp_path / "week1")
    monkeypatch.setattr(own_copy, "working_course", lambda: None)
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    return lambda page: exec(read(tmp_path / "week2" / page).cells[1].source, {})


def test_the_set_up_cell_brings_the_data_and_never_replaces_them(set_up, tmp_path):
    table = tmp_path / "empty/data/my table.csv"
    set_up(FIRST_LESSON)
    assert table.read_text() == "1,2"
    table.write_text("mine")
    set_up(FIRST_LESSON)
    assert table.read_text() == "mine"


def test_a_later_set_says_what_to_install(set_up):
    with pytest.raises(CourseError, match='%pip install "week2.zip"'):
        set_up(SET)


def test_with_no_package_and_no_address_the_cell_says_what_to_upload(set_up, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(AssertionError, match="Upload week2.zip"):
        set_up(SET)
