"""The parts of `publish`. The finished site is tested in tests/browser."""

import shutil
import zipfile

import ipywidgets as widgets
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIRST_SET, ROOT, editing

from rbf_course.cli import main
from rbf_course.files import CourseError
from rbf_teach.identity import Identity
from rbf_teach.publishing.api import docstring_html
from rbf_teach.publishing.front import front_page
from rbf_teach.publishing.settings import MOST_FRAMES, affordable, count_frames, listed
from rbf_teach.publishing.site import replace_site


def test_publishing_again_removes_only_its_own_pages(tmp_path_factory):
    out = tmp_path_factory.mktemp("out")

    def publish(*names):
        site = tmp_path_factory.mktemp("site")
        for name in names:
            (site / name).write_text("ours")
        replace_site(site, out)
        return {path.name: path.read_text() for path in out.glob("[!.]*")}

    (out / "CNAME").write_text("mine")
    publish("index.html", "solution.html")
    assert publish("index.html") == {"CNAME": "mine", "index.html": "ours"}
    (out / "solution.html").write_text("mine too")
    with pytest.raises(CourseError, match="is in the way"):
        publish("index.html", "solution.html")
    assert (out / "solution.html").read_text() == "mine too"


@pytest.mark.slow
def test_a_lesson_that_is_left_out_takes_its_set_along(small_course):
    shutil.copy(small_course / "notebooks/00_start_here.ipynb", small_course / f"notebooks/{FIRST_SET}.ipynb")
    (small_course / "README.md").write_text(f"# A course\n\n[Lesson](notebooks/{FIRST_SET}.ipynb)")
    main(["publish", "site", "--without", "01", "--with-solutions", "--no-frames"])
    (download,) = small_course.glob("site/*.zip")
    with zipfile.ZipFile(download) as archive:
        names = [*archive.namelist(), *map(str, small_course.glob("site/**/*"))]
    assert any("00_start_here" in name for name in names) and not any(FIRST_SET in name for name in names)
    assert 'href="00_start_here.ipynb"' in (small_course / "site/notebooks/00_start_here.html").read_text(
        "utf-8"
    )
    assert (small_course / "site/notebooks/00_start_here.ipynb").exists()


def test_a_link_to_no_section_fails_the_build_and_is_named(small_course):
    with editing(small_course / "notebooks/00_start_here.ipynb") as lesson:
        lesson.cells[0].source += "\n\n[Below](#nowhere)"
    with pytest.raises(SystemExit, match=r"\nnotebooks.00_start_here.ipynb.*nowhere"):
        main(["publish", "site"])
    assert not (small_course / "site").exists()


@pytest.mark.parametrize(
    ("widget", "kind", "values"),
    [
        (widgets.FloatSlider(0.3, min=0.1, max=0.4, step=0.1), "slider", [0.1, 0.2, 0.3, 0.4]),
        (widgets.IntSlider(3, min=0, max=5, step=2), "slider", [0, 2, 3, 4]),
        (widgets.FloatLogSlider(10, min=-1, max=1, step=1), "slider", [0.1, 1, 10]),
        (widgets.SelectionSlider(options=[("few", 2), ("many", 9)], value=9), "slider", [2, 9]),
        (widgets.Dropdown(options={"a": [1], "b": [2]}, value=[2]), "menu", [[1], [2]]),
        (widgets.RadioButtons(options=["ab", "cd"]), "menu", ["ab", "cd"]),
        (widgets.Checkbox(True), "checkbox", [False, True]),
        (widgets.IntRangeSlider(value=(1, 2)), "fixed", [(1, 2)]),
        (widgets.Text("x"), "fixed", ["x"]),
    ],
)
def test_a_control_offers_the_widgets_values(widget, kind, values):
    control = listed(widget)
    assert control.kind == kind
    assert [value for _, value in control.settings] == values
    assert control.settings[control.start][1] == widget.value


@given(st.lists(st.tuples(st.integers(1, 300), st.integers(0, 300)), min_size=1, max_size=7))
def test_any_figure_fits_the_budget_and_starts_as_in_the_notebook(ranges):
    sliders = {str(i): widgets.IntSlider(start, max=top) for i, (top, start) in enumerate(ranges)}
    controls = {name: listed(slider) for name, slider in sliders.items()}
    offered = affordable(controls)
    assert 1 < count_frames(offered) <= MOST_FRAMES
    assert (offered == controls) == (count_frames(controls) <= MOST_FRAMES)
    for name, control in offered.items():
        assert control.settings[control.start][1] == sliders[name].value


def test_a_docstring_is_shown_as_it_was_written():
    html = docstring_html(
        "Return |x| * coef_ if `a<b`.\n\nParameters\n----------\nn : int\n    Rows.\n\n>>> 1\n1"
    )
    assert "<p>Return |x| * coef_ if <code>a&lt;b</code>.</p>" in html
    assert "<dt><b>n</b> : int</dt><dd>    Rows.</dd>" in html
    assert "<pre>&gt;&gt;&gt; 1\n1</pre>" in html


@pytest.mark.parametrize(
    ("page", "promise"),
    [
        ("solutions/01_radial_functions.ipynb", "solutions"),
        ("exercises/01_radial_functions.ipynb", "[exercises]"),
        ("practice/01_radial_functions.md", "practice"),
        ("docs/lecturers/exam.md", "exam"),
        ("notebooks/11_mapping_homework.ipynb", "homework"),
        ("notebooks/19_my_own.ipynb", "my_own"),
    ],
)
def test_the_front_page_promises_only_what_the_site_holds(page, promise):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")

    def front(*pages):
        lessons = [name for name in pages if name.startswith("notebooks/")]
        return front_page(Identity(), "", readme, lessons, pages).lower()

    first = "notebooks/00_start_here.ipynb"
    assert promise not in front(first)
    assert promise in front(first, page) and page in front(first, page)
