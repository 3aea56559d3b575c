"""The course in JupyterLab, as a reader and a presenter meet it. A server and a kernel take seconds to start."""

import io
import json
import re

import nbformat
import pytest
from jupyter_driver import (
    VOTE,
    close_notebook,
    command,
    open_notebook,
    running_lab,
    wait_for_notebook,
    write_notebook,
)
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image
from playwright.sync_api import expect
from support import FIRST_SET, LESSONS, ROOT, read, short

from rbf_course.files import FIRST_LESSON

expect.set_options(timeout=30_000)

LIVE_FIGURE = """
from rbf_course import figures

def draw(ax, slope=2, color="blue", grid=False):
    ax.plot([0, 1], [0, 6 / slope], color=color)
    ax.set(ylim=(0, 6))
    ax.grid(grid)

figures.live(draw, slope=(0, 6), color=["blue", "red", "green"], grid=False, alt='A "straight" line')
"""
SLIDES = [
    ("slide", new_markdown_cell, "# First"),
    ("notes", new_markdown_cell, "Only for the speaker."),
    ("slide", new_markdown_cell, "## Second"),
    ("fragment", new_code_cell, "answer = 6 * 7"),
    ("fragment", new_code_cell, LIVE_FIGURE),
    ("fragment", new_markdown_cell, "The point."),
    ("skip", new_code_cell, "bookkeeping = 0"),
    ("slide", new_markdown_cell, "## Third"),
    ("slide", new_code_cell, f"from IPython.display import Markdown\nMarkdown({VOTE!r})"),
    ("slide", new_markdown_cell, "## Last"),
]
THE_POINT, THIRD, THE_VOTE = 5, 7, 8
# How many pixels the slide reaches past each edge of the screen. Code that needs scrolling is too wide.
OVERFLOW = """() => {
    const cells = [...document.querySelectorAll('.jp-Deck .jp-deck-mod-onscreen')]
    const boxes = cells.map(cell => cell.getBoundingClientRect())
    const parts = cells.flatMap(cell =>
        [...cell.querySelectorAll('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown')])
    const above = Math.max(0, ...boxes.map(box => -box.top))
    const below = Math.max(0, ...boxes.map(box => box.bottom - innerHeight))
    const beside = Math.max(0, ...parts.map(part => part.scrollWidth - part.clientWidth))
    return {tall: Math.round(above + below), wide: beside}
}"""
NOTEBOOK = "jupyterapp.shell.currentWidget.content"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def address(browser, folder):
    """A server whose environment has a JupyterLab setting of its own."""
    overrides = folder / "environment/overrides.json"
    overrides.parent.mkdir()
    overrides.write_text(json.dumps({"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 4321}}))
    (folder / "config").mkdir()
    config = {"LabApp": {"app_settings_dir": str(overrides.parent)}}
    (folder / "config/jupyter_lab_config.json").write_text(json.dumps(config))
    with running_lab(folder) as address:
        yield address


def pictures(page):
    return page.locator(".jp-OutputArea img:visible")


def move_slider_with_a_key(page):
    picture = page.locator("img.widget-image").first
    source = picture.get_attribute("src")
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", source)


def test_lab_opens_on_the_first_lesson_which_runs_and_whose_slider_works(page, address):
    page.goto(address)
    wait_for_notebook(page, FIRST_LESSON)
    command(page, "notebook:run-all-cells")
    picture = page.locator("img.widget-image").first
    before = picture.screenshot()
    move_slider_with_a_key(page)
    assert picture.screenshot() != before
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    close_notebook(page)


def test_lab_keeps_the_environments_own_settings(page, address):
    settings = page.request.get(
        address.replace("?", "lab/api/settings/@jupyterlab/docmanager-extension:plugin?")
    )
    assert settings.json()["schema"]["properties"]["autosaveInterval"]["default"] == 4321


def test_an_exercise_goes_from_wrong_to_right(page, address):
    open_notebook(page, address, f"exercises/{FIRST_SET}.ipynb")
    notebook = page.get_by_role("tabpanel", name=FIRST_SET)
    editor = notebook.locator(".jp-CodeCell .cm-content", has_text="def gamma_from_spread")
    for formula, mark in [("1 / (2 * s**2)", "✗"), ("np.log(2) / s**2", "✓")]:
        editor.click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.insert_text(f"def gamma_from_spread(s): return {formula}")
        command(page, "notebook:run-all-cells")
        expect(notebook).to_contain_text(f"{mark} gamma_from_spread")
    close_notebook(page)


def test_the_closing_list_counts_an_answer_once_it_is_saved_under_any_name(page, address, folder):
    closing = f"from rbf_course import progress\nprogress('{FIRST_SET}', globals())"
    write_notebook(folder / "course/exercises/mine.ipynb", [new_code_cell("# here"), new_code_cell(closing)])
    open_notebook(page, address, "exercises/mine.ipynb")
    notebook = page.get_by_role("tabpanel", name="mine")
    notebook.locator(".cm-content", has_text="# here").click()
    page.keyboard.insert_text("\nimport math\ndef gamma_from_spread(s): return math.log(2) / s**2")
    for state in ["? gamma_from_spread: right, but the saved file", "✓ gamma_from_spread: done"]:
        command(page, "notebook:run-all-cells")
        expect(notebook).to_contain_text(state)
        command(page, "docmanager:save")
    close_notebook(page)


@pytest.mark.parametrize("sign", ["-", ":", "'", "?"])
def test_a_link_in_the_manual_lands_on_its_section(page, address, sign):
    """Of the links with this sign, it follows the one to the latest section of its lesson."""
    links = re.findall(
        r"\]\(\.\./(notebooks/\w+\.ipynb)#([^)]+)\)", (ROOT / "docs/sources.md").read_text("utf-8")
    )
    lesson, section = max(
        (link for link in links if sign in link[1]),
        key=lambda link: (ROOT / link[0]).read_text("utf-8").replace(" ", "-").find(f"#-{link[1]}"),
    )
    open_notebook(page, address, FIRST_LESSON)
    command(page, "docmanager:open", path="docs/sources.md", factory="Markdown Preview")
    page.locator(f'.jp-MarkdownViewer a[href*="{lesson}"][href$="#{section}"]').first.click()
    wait_for_notebook(page, lesson)
    words = re.compile("^" + re.escape(section).replace("\\-", "[ -]") + "¶?$")
    expect(page.locator(".jp-Notebook:visible :is(h2, h3)", has_text=words)).to_be_in_viewport()
    close_notebook(page)


def test_a_written_answer_leads_to_its_model_answer(page, address):
    open_notebook(page, address, f"exercises/{FIRST_SET}.ipynb")
    page.evaluate(f"{NOTEBOOK}.scrollToItem({NOTEBOOK}.widgets.length - 3)")
    page.get_by_role("link", name="model answer").click()
    wait_for_notebook(page, f"solutions/{FIRST_SET}.ipynb")
    expect(page.locator("p", has_text="No width can go below the lowest reading")).to_be_in_viewport()
    close_notebook(page)


def expect_the_still_alone(page):
    expect(pictures(page)).to_have_count(1)
    expect(pictures(page)).to_have_attribute("src", re.compile("^data:"))  # a widget's is a blob
    expect(pictures(page)).to_have_js_property("naturalWidth", 700)
    expect(page.get_by_text("Error displaying widget")).to_be_hidden()
    expect(page.get_by_text("Loading widget")).to_be_hidden()


def test_a_live_figure_leaves_its_picture_for_a_reader_who_returns(page, address, folder):
    saved = folder / "course/saved.ipynb"
    write_notebook(saved, [new_code_cell(LIVE_FIGURE)])
    open_notebook(page, address, saved.name)
    command(page, "notebook:run-all-cells")
    move_slider_with_a_key(page)
    expect(pictures(page)).to_have_count(1)
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect_the_still_alone(page)  # not a slider that does nothing
    close_notebook(page)

    from_a_friend = nbformat.read(saved, 4)
    from_a_friend.cells[0].source += "\n"  # which voids the signature
    nbformat.write(from_a_friend, saved.with_name("untrusted.ipynb"))
    with running_lab(folder, plain=True) as restarted:
        open_notebook(page, restarted, "untrusted.ipynb")
        assert not page.evaluate(f"{NOTEBOOK}.activeCell.model.trusted")
        expect_the_still_alone(page)
        open_notebook(page, restarted, saved.name)
        assert page.evaluate(f"{NOTEBOOK}.activeCell.model.trusted")
        expect(page.get_by_text("model not found")).to_be_attached()  # JupyterLab has given up on the widget
        expect_the_still_alone(page)
        expect(pictures(page)).to_have_attribute("alt", 'A "straight" line')
        command(page, "notebook:run-all-cells")
        move_slider_with_a_key(page)
        expect(pictures(page)).to_have_count(1)


def test_a_failing_figure_shows_words_and_no_picture(page, address, folder):
    write_notebook(folder / "course/failing.ipynb", [new_code_cell(LIVE_FIGURE)])
    open_notebook(page, address, "failing.ipynb")
    command(page, "notebook:run-all-cells")
    page.locator(".noUi-handle").press("Home")
    expect(page.get_by_text("No picture for slope = 0")).to_be_visible()
    expect(page.get_by_text("division by zero")).to_be_visible()
    expect(pictures(page)).to_have_count(0)
    move_slider_with_a_key(page)
    expect(pictures(page)).to_have_count(1)
    close_notebook(page)


def cell(page, index):
    return page.locator(f".jp-Deck .jp-Cell[data-windowed-list-index='{index}']")


def expect_the_show_at(page, index):
    """That cell is the last one that the audience sees."""
    last_shown = page.locator(".jp-Deck .jp-deck-mod-visible").last
    expect(last_shown).to_have_attribute("data-windowed-list-index", str(index))


def start_the_show(page, at):
    page.evaluate(f"{NOTEBOOK}.activeCellIndex = {at}")
    page.get_by_role("button", name="Toggle Deck").click()


@pytest.fixture(scope="module")
def talk(browser, address, folder):
    cells = [new(source, metadata={"slideshow": {"slide_type": kind}}) for kind, new, source in SLIDES]
    cells[THE_VOTE].metadata.jupyter = {"source_hidden": True}
    write_notebook(folder / "course/talk.ipynb", cells)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(90_000)
    open_notebook(page, address, "talk.ipynb")
    command(page, "notebook:run-all-cells")
    yield page
    close_notebook(page)
    page.close()


@pytest.fixture
def show(talk):
    """The slides, at the end of the second. Whatever a test does, Escape leaves them, and nothing is edited."""
    before = talk.evaluate(f"{NOTEBOOK}.model.toJSON()")
    start_the_show(talk, THE_POINT)
    expect_the_show_at(talk, THE_POINT)
    yield talk
    talk.keyboard.press("Escape")
    expect(talk.locator(".jp-Deck")).to_have_count(0)
    assert talk.evaluate(f"{NOTEBOOK}.model.toJSON()") == before


def click_on(page, locator, **options):
    """Click where the thing is, whatever takes the click."""
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, **options)


def drag_the_slider(page):
    picture = page.locator("img.widget-image")
    source = picture.get_attribute("src")
    page.locator(".noUi-handle").hover()
    page.mouse.down()
    track = page.locator(".noUi-base").bounding_box()
    share = 0.5 if page.locator(".widget-readout").inner_text() == "5" else 5 / 6
    page.mouse.move(track["x"] + share * track["width"], track["y"], steps=3)
    page.mouse.up()
    expect(picture).not_to_have_attribute("src", source)


def choose_from_the_menu(page):
    page.locator(".widget-dropdown select").click()
    page.get_by_role("option", name="red").click()


TOUCHES = {
    "slider": drag_the_slider,
    "slider's number": lambda page: page.locator(".widget-readout").click(),
    "menu": choose_from_the_menu,
    "menu left open": lambda page: page.locator(".widget-dropdown select").click(),
    "checkbox": lambda page: page.get_by_label("grid").click(),
    "picture": lambda page: click_on(page, page.locator("img.widget-image")),
    "code": lambda page: click_on(page, cell(page, 3).locator(".cm-line")),
    "text, twice": lambda page: click_on(page, cell(page, 2).locator("h2"), click_count=2),
    "margin": lambda page: page.mouse.click(5, 300),
}


def settings_shown(page):
    slope = page.locator(".widget-readout").text_content()
    color = page.locator(".widget-dropdown select").input_value()
    return slope, color, page.get_by_label("grid").is_checked()


@pytest.mark.parametrize("touch", TOUCHES.values(), ids=TOUCHES)
def test_a_clicker_turns_the_slide_whatever_was_last_touched(show, touch):
    for forward, back in [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft")]:
        touch(show)
        expect_the_show_at(show, THE_POINT)
        settings = settings_shown(show)
        show.keyboard.press(forward)
        expect_the_show_at(show, THIRD)
        assert not show.evaluate("document.querySelector('select:open')")
        show.keyboard.press(back)
        expect_the_show_at(show, THE_POINT)
        assert settings_shown(show) == settings


def test_the_keys_work_after_the_arrows_in_the_corner(show):
    show.locator(".jp-Deck-Remote [class*='-forward']").click()
    expect_the_show_at(show, THIRD)
    show.keyboard.press("PageUp")
    expect_the_show_at(show, THE_POINT)


@pytest.mark.parametrize("touch", ["code", "text, twice"])
def test_no_key_edits_the_notebook(show, touch):
    TOUCHES[touch](show)
    for key in ["b", ".", "x", "d", "d", "Enter", "q", "Backspace", "Shift+Enter", "ControlOrMeta+z", "F5"]:
        show.keyboard.press(key)
    expect_the_show_at(show, THE_POINT)
    show.keyboard.press("Space")
    expect_the_show_at(show, THIRD)


def test_a_slider_reached_with_tab_takes_the_arrows_but_not_page_down(show):
    handle = show.locator(".noUi-handle")
    for _ in range(12):
        if not handle.evaluate("handle => handle === document.activeElement"):
            show.keyboard.press("Tab")
    slope, *_ = settings_shown(show)
    show.keyboard.press("ArrowLeft")
    expect(show.locator(".widget-readout")).to_have_text(str(int(slope) - 1))
    show.keyboard.press("PageDown")
    expect_the_show_at(show, THIRD)


def test_the_answer_to_a_vote_is_a_step_of_its_own(show):
    answer = cell(show, THE_VOTE).get_by_text("Only the width")
    show.keyboard.press("PageDown")
    expect_the_show_at(show, THIRD)
    for key, at, is_shown in [
        ("PageDown", THE_VOTE, False),
        ("PageDown", THE_VOTE, True),
        ("PageDown", THE_VOTE + 1, False),
        ("PageUp", THE_VOTE, True),
        ("PageUp", THE_VOTE, False),
        ("PageUp", THIRD, False),
        ("ArrowRight", THE_VOTE, False),
        ("ArrowRight", THE_VOTE, True),
    ]:
        show.keyboard.press(key)
        expect_the_show_at(show, at)
        expect(answer).to_be_visible(visible=is_shown)
    expect(cell(show, THE_VOTE).locator("mjx-container:visible")).to_have_count(3)
    assert "IPython" not in cell(show, THE_VOTE).inner_text()

    show.keyboard.press("Escape")
    expect(show.locator(".jp-Deck")).to_have_count(0)
    start_the_show(show, THE_VOTE)
    expect_the_show_at(show, THE_VOTE)
    expect(answer).to_be_hidden()


def test_leaving_the_slides_keeps_the_place(page, address):
    lesson = LESSONS[5]
    kinds = [cell.metadata.slideshow.slide_type for cell in read(lesson).cells]
    slides = [index for index, kind in enumerate(kinds) if kind == "slide"]
    open_notebook(page, address, short(lesson))
    for start in [slides[-3], slides[4]]:
        start_the_show(page, start)
        expect_the_show_at(page, start)
        page.keyboard.press("PageDown")
        place = page.evaluate(f"{NOTEBOOK}.activeCellIndex")
        page.keyboard.press("Escape")
        expect(page.locator(".jp-Deck")).to_have_count(0)
        page.wait_for_timeout(1500)  # JupyterLab lays the page out more than once
        expect(page.locator(f".jp-Cell[data-windowed-list-index='{place}']")).to_be_in_viewport(timeout=3000)
        assert page.evaluate(f"{NOTEBOOK}.activeCellIndex") == place
    close_notebook(page)


def test_a_sliders_value_is_beside_its_name_and_a_menus_arrow_shows_in_the_dark(talk):
    name, value, track = (
        talk.locator(f".widget-hslider > {part}").bounding_box()["x"]
        for part in [".widget-label", ".widget-readout", ".slider-container"]
    )
    assert name < value < track
    command(talk, "apputils:change-theme", theme="JupyterLab Dark")
    expect(talk.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(talk.locator("#jupyterlab-splash")).to_have_count(0)
    menu = Image.open(io.BytesIO(talk.locator(".widget-dropdown select").screenshot())).convert("L")
    darkest, lightest = menu.crop((menu.width - 22, 4, menu.width - 3, menu.height - 4)).getextrema()
    command(talk, "apputils:change-theme", theme="JupyterLab Light")
    expect(talk.locator("body")).to_have_attribute("data-jp-theme-light", "true")
    expect(talk.locator("#jupyterlab-splash")).to_have_count(0)
    assert lightest - darkest > 128


def test_a_show_begun_while_editing_the_notes_begins_on_their_slide(talk):
    talk.locator(".jp-RenderedMarkdown", has_text="Only for the speaker.").dblclick()
    start_the_show(talk, at=1)
    expect_the_show_at(talk, 0)
    talk.keyboard.press("Space")
    expect_the_show_at(talk, 2)
    talk.keyboard.press("Escape")
    expect(talk.locator(".jp-Deck")).to_have_count(0)


@pytest.mark.parametrize("lesson", LESSONS, ids=short)
def test_every_slide_fits_the_screen_with_its_controls_live(page, address, lesson):
    cells = read(lesson).cells
    kinds = [cell.metadata.slideshow.slide_type for cell in cells]
    steps = [index for index, kind in enumerate(kinds) if kind in ("slide", "fragment")]
    open_notebook(page, address, short(lesson))
    command(page, "notebook:run-all-cells")
    start_the_show(page, at=0)
    faults = []
    live_figures = 0
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        expect_the_show_at(page, step)
        if kinds[step] == "slide":
            name = f"the slide at cell {step}, {cells[step].source[:50]!r},"
        if cell(page, step).locator("details.vote").count():
            page.keyboard.press("PageDown")
        if following is None or kinds[following] == "slide":  # this one is complete
            excess = page.evaluate(OVERFLOW)
            faults += [f"{name} is {pixels} px too {way}" for way, pixels in excess.items() if pixels > 2]
            live_figures += page.locator(".jp-Deck .jp-deck-mod-visible img.widget-image").count()
        page.keyboard.press("PageDown")
    command(page, "deck:stop")
    close_notebook(page)
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
    assert live_figures
