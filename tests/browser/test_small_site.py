"""A lecturer's small course, published with the defaults: its sliders move, and its secrets stay at home."""

import base64
import io
import re
import zipfile
from contextlib import chdir

import nbformat
import pytest
from jupyter_driver import VOTE
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect

from rbf_course.cli import main

LIVE = """
from rbf_course import figures

def draw(ax, red=1, green="none", blue=False):
    if red == 3:
        raise ValueError("too red")
    ax.set_facecolor((red / 2, float(green == "<full>"), float(blue)))

figures.live(draw, red=(0, 3), green=["none", "<full>"], blue=False, alt="A color", figsize=(3, 2))
"""
TITLE = r"""<i>Nets</i> & "bumps" -- \(x\) $y$ {z} *1* </title>"""
AUTHOR = 'lecturer = "Şule <script>a()</script>"\nuniversity = "Łódź A&amp;M"'
SLIDE = {"slideshow": {"slide_type": "slide"}}


PROBLEM = "### A problem\n\n| $x$ | $y$ |\n| --- | --- |\n| 1 | 2 |\n\n$$\\sum_i x_i$$"


def saying(text):
    """A collapsed cell that begins a slide, and whose output is Markdown."""
    output = new_output("display_data", {"text/markdown": text, "text/plain": "<Markdown object>"})
    return new_code_cell("pass", outputs=[output], metadata=SLIDE | {"jupyter": {"source_hidden": True}})


def write(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    links = "[Homework](11_mapping_homework.ipynb), [exam](../docs/lecturers/exam.md), [extra](extra.ipynb)"
    png = io.BytesIO()
    Image.new("RGB", (5, 5)).save(png, "png")
    pasted = {"pasted.png": {"image/png": base64.b64encode(png.getvalue()).decode()}}
    pictures = "## Pictures\n\n![A file](<my dot.png>) ![Pasted](attachment:pasted.png)"
    write(
        course / "notebooks/00_start_here.ipynb",
        new_markdown_cell(f"# Start\n\n{links}"),
        new_code_cell("import shutil\nshutil.copy('my dot.png', 'saved.png');"),
        new_code_cell(LIVE),
        new_code_cell("draw = None"),
        new_markdown_cell(pictures, metadata=SLIDE, attachments=pasted),
        saying(VOTE),
        saying(PROBLEM),
    )
    (course / "notebooks/my dot.png").write_bytes(png.getvalue())
    for name in ["11_mapping_homework", "Untitled", "extra"]:
        write(course / f"notebooks/{name}.ipynb", new_markdown_cell("# Zanzibar"), new_code_cell(LIVE))
    (course / "docs/lecturers").mkdir(parents=True)
    for name in ["docs/lecturers/exam.md", "docs/my_answers.md"]:
        (course / name).write_text("# Zanzibar")
    (course / "README.md").write_text("# A small course\n")
    (course / "course.toml").write_text(f"title = '''{TITLE}'''\n{AUTHOR}", encoding="utf-8")
    with chdir(course):
        main(["publish", "site", "--without", "extra"])
    return course / "site"


def color(page):
    picture = Image.open(io.BytesIO(page.locator(".live img").screenshot())).convert("RGB")
    middle = picture.getpixel((picture.width // 2, picture.height // 2))
    return [round(2 * channel / 255) / 2 for channel in middle]


def shows(page, frame):
    page.wait_for_function(
        "frame => { const img = document.querySelector('.live img'); return img.complete && img.src.endsWith(frame) }",
        arg=f"at-{frame}.webp",
    )


def test_no_page_deck_index_picture_or_download_holds_a_secret(site):
    files = {str(path.relative_to(site)): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    with zipfile.ZipFile(site / "rbf-course.zip") as download:
        files |= {name: download.read(name) for name in download.namelist()}
    assert "rbf-course/notebooks/00_start_here.ipynb" in files
    assert not [name for name, content in files.items() if b"zanzibar" in content.lower()]
    assert {path.name for path in (site / "frames").iterdir()} == {"00_start_here-1", "home"}


def test_what_a_lesson_saves_does_not_land_in_the_course(site):
    assert not list(site.parent.rglob("saved.png"))


def test_the_controls_choose_the_picture_that_the_notebook_would_draw(site, offline):
    asked = []
    offline.on("request", lambda request: asked.append(request.url))
    offline.goto((site / "notebooks/00_start_here.html").as_uri())
    assert color(offline) == [0.5, 0, 0]
    assert sum(url.endswith(".webp") for url in asked) == 1

    offline.get_by_role("slider", name="red").press("ArrowRight")
    offline.get_by_role("combobox").select_option(label="<full>")
    shows(offline, "2-1-0")
    assert color(offline) == [1, 1, 0]
    offline.get_by_role("slider").press("Home")
    offline.get_by_role("checkbox", name="blue").check()
    shows(offline, "0-1-1")
    assert color(offline) == [0, 1, 1]


def test_a_setting_that_cannot_be_drawn_says_so_and_blanks_nothing(site, page):
    page.goto((site / "notebooks/00_start_here.html").as_uri())
    page.get_by_role("slider").press("End")
    expect(page.locator(".live")).to_contain_text("No picture for these settings")
    assert color(page) == [0.5, 0, 0]


def test_the_picture_follows_controls_that_were_reset_on_coming_back(site, offline):
    """The two statements do what WebKit does after Back."""
    offline.goto((site / "notebooks/00_start_here.html").as_uri())
    offline.get_by_role("slider").press("Home")
    shows(offline, "0-0-0")
    offline.evaluate("document.querySelector('.live form').reset()")
    offline.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    shows(offline, "1-0-0")
    expect(offline.get_by_role("slider")).to_have_attribute("aria-valuetext", "1")


def test_a_finger_moves_a_slider(site, browser):
    page = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page.goto((site / "notebooks/00_start_here.html").as_uri())
    page.get_by_role("slider").tap(position={"x": 3, "y": 20})
    shows(page, "0-0-0")
    page.close()


@pytest.mark.parametrize(
    ("by", "key"), [("mouse", "PageDown"), ("mouse", "ArrowRight"), ("keys", "PageDown")]
)
def test_a_clicker_turns_the_slide_after_a_slider_was_moved(site, offline, by, key):
    offline.goto((site / "slides/00_start_here.html").as_uri())
    slider = offline.locator("input[type=range]")
    if by == "mouse":
        slider.click(position={"x": 3, "y": 20})
    else:
        slider.press("ArrowLeft")
    shows(offline, "0-0-0")
    offline.keyboard.press(key)
    assert offline.evaluate("Reveal.getIndices().h") == 1
    expect(slider).to_have_value("0")


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight", "Space"])
@pytest.mark.parametrize("choice", [None, "none", "<full>"])
def test_a_clicker_turns_the_slide_after_a_menu_was_opened(site, offline, choice, key):
    offline.goto((site / "slides/00_start_here.html").as_uri())
    offline.locator("select").click()
    if choice:
        offline.get_by_role("option", name=choice).click()
    offline.keyboard.press(key)
    assert offline.evaluate("Reveal.getIndices().h") == 1
    assert not offline.evaluate("document.querySelector('select:open')")
    expect(offline.locator("select")).to_have_value("1" if choice == "<full>" else "0")


def test_the_speaker_and_the_audience_see_the_same_picture(site, page):
    page.goto((site / "slides/00_start_here.html").as_uri())
    page.get_by_role("checkbox").check()
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speakers = opened.value.frame_locator("#current-slide iframe")
    expect(speakers.get_by_role("checkbox")).to_be_checked()
    speakers.get_by_role("slider").click(position={"x": 3, "y": 10})
    shows(page, "0-0-1")
    page.get_by_role("combobox").select_option(label="<full>")
    expect(speakers.locator(".live img")).to_have_attribute("src", re.compile("at-0-1-1"))
    opened.value.locator(".speaker-controls-time").click()
    opened.value.keyboard.press("PageDown")
    page.wait_for_function("Reveal.getIndices().h === 1")


def test_in_a_deck_the_answer_to_a_vote_is_a_step_of_its_own(site, offline):
    offline.goto(f"{(site / 'slides/00_start_here.html').as_uri()}#/1")
    for key, at, is_shown in [
        ("PageDown", 2, False),
        ("PageDown", 2, True),
        ("PageUp", 2, False),
        ("ArrowRight", 2, True),
        ("ArrowRight", 3, False),
    ]:
        offline.keyboard.press(key)
        assert offline.evaluate("Reveal.getIndices().h") == at
        expect(offline.locator("section.present").get_by_text("Only the width")).to_be_visible(
            visible=is_shown
        )
    expect(offline.locator("section.present th mjx-container")).to_have_count(2)


def test_a_page_shows_markdown_outputs_with_the_answer_closed(site, offline):
    offline.goto((site / "notebooks/00_start_here.html").as_uri())
    expect(offline.locator(".cell_output mjx-container")).to_have_count(6)
    expect(offline.locator(".cell_output td")).to_have_text(["1", "2"])
    expect(offline.locator(".cell_output").get_by_text("A problem")).to_be_visible()
    expect(offline.get_by_text("Only the width")).to_be_hidden()
    offline.locator(".vote summary").click()
    expect(offline.get_by_text("Only the width")).to_be_visible()


@pytest.mark.parametrize("name", ["index", "search", "notebooks/00_start_here", "slides/00_start_here"])
def test_the_lecturers_title_and_name_are_shown_as_typed(site, offline, name):
    offline.goto((site / f"{name}.html").as_uri())
    offline.evaluate("async () => { await window.MathJax?.startup?.promise }")
    expect(offline.locator(".course").last).to_be_visible()
    for place in offline.locator(".course").all():
        assert place.inner_text().split() == f"{TITLE} Şule <script>a()</script>, Łódź A&amp;M".split()
    assert name.startswith("slides") or offline.title().endswith(TITLE)


def test_a_sliders_value_stands_beside_its_own_name(site, offline):
    offline.goto((site / "notebooks/00_start_here.html").as_uri())
    offline.get_by_role("slider").press("ArrowRight")
    label = offline.locator(".live label").first
    assert label.inner_text().split() == ["red", "2"]
    assert label.locator("b").bounding_box()["x"] < label.locator("input").bounding_box()["x"]


def test_a_deck_leads_back_to_its_lesson_and_both_show_the_lecturers_pictures(site, offline):
    widths = "all => all.map(image => image.naturalWidth)"
    pictures = offline.locator("img[alt='A file'], img[alt='Pasted']")
    offline.goto((site / "slides/00_start_here.html").as_uri())
    assert pictures.evaluate_all(widths) == [5, 5]
    offline.get_by_role("link", name="This lesson").click()
    offline.wait_for_url("**/notebooks/00_start_here.html")
    assert pictures.evaluate_all(widths) == [5, 5]
