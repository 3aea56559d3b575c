"""The published site, opened from disk as a visitor without a network would."""

import io
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect
from support import LESSONS, ROOT, read, short

from rbf_teach.contents import Contents, Secrets
from rbf_teach.notebooks import is_collapsed
from rbf_teach.publishing.site import Options, publish

MATH_READY = "async () => { if (window.MathJax) await MathJax.startup.promise; await document.fonts.ready }"
BROKEN_IMAGES = "[...document.images].filter(image => !image.naturalWidth).length"
UNRENDERED = """() => {
    const copy = document.body.cloneNode(true)
    copy.querySelectorAll('pre, code, script, style, mjx-container').forEach(part => part.remove())
    const red = document.querySelectorAll('mjx-merror, mjx-mtext[style*="red"]')
    return [...copy.textContent.match(/.{0,20}(\\$|\\\\[a-z(\\[]).{0,20}/g) ?? [], ...[...red].map(x => x.outerHTML)]
}"""
CUT_FORMULAS = """[...document.querySelectorAll('mjx-container[display]')]
    .filter(formula => formula.offsetWidth > formula.parentNode.offsetWidth + 1).map(formula => formula.textContent)"""
SCROLLS_SIDEWAYS = """all => all
    .filter(part => getComputedStyle(part).overflowX === 'auto' && part.scrollWidth > part.clientWidth)
    .map(part => part.textContent.slice(0, 60))"""
# Leaves only the formulas that need no scrolling. Unlike "auto", "clip" cuts them without changing the layout.
GATHER_FORMULAS = """() => {
    const formulas = [...document.querySelectorAll('article .math:not(.scrolls, :has(.scrolls))')]
    document.querySelector('article').replaceChildren(...formulas.flatMap(formula => [formula, ' and ']))
    for (const box of document.querySelectorAll('article :is(.math, mjx-container)')) {
        if (getComputedStyle(box).overflowY !== 'visible') box.style.overflow = 'clip'
    }
    return formulas.length
}"""
OVERFLOW = """() => [...document.querySelectorAll('.slides > section')].flatMap((slide, index) => {
    Reveal.slide(index, 0, Infinity)  // with any answer shown
    const wide = [slide, ...slide.querySelectorAll(':scope > :not(aside) pre, :scope > pre')]
        .some(part => part.scrollWidth > part.clientWidth + 2)
    const name = `${index + 1}, ${slide.scrollHeight} high: ${slide.innerText.slice(0, 50)}`
    return wide || slide.scrollHeight > 720 ? [name] : []
})"""


class Addresses(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.ids = set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.ids.add(dict(attributes).get("id"))
        self.found += [
            (tag, urlsplit(value)) for name, value in attributes if name in ("href", "src") and value
        ]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    publish(Contents(ROOT), out, Options(Secrets(worked_homework=True, exam=True), frames=False))
    return out


def pages_of(site):
    return [path for path in site.rglob("*.html") if not {"_static", "reveal"} & set(path.parts)]


def pages_without_decks(site):
    return [path for path in pages_of(site) if path.parent.name != "slides"]


def visit(page, path):
    page.goto(path.as_uri())
    page.evaluate(MATH_READY)
    assert not page.evaluate(BROKEN_IMAGES), path
    assert not page.evaluate(UNRENDERED), path


def test_no_broken_link_no_other_host_and_no_solution(site):
    pages = {path: Addresses(path.read_text(encoding="utf-8")) for path in pages_of(site)}
    for path, page in pages.items():
        for tag, address in page.found:
            assert tag == "a" or not address.netloc, (path, address)
            if address.scheme:
                continue
            target = Path(path.parent, unquote(address.path)).resolve() if address.path else path
            assert target.exists(), (path, address)
            if address.fragment and target in pages:
                assert unquote(address.fragment) in pages[target].ids, (path, address)
    assert not [path for path in site.rglob("*") if "solutions" in path.relative_to(site).parts]


def test_every_page_shows_its_mathematics_and_pictures_on_a_phone(site, offline):
    offline.set_viewport_size({"width": 390, "height": 800})
    for path in pages_without_decks(site):
        visit(offline, path)
        assert offline.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert not offline.evaluate(CUT_FORMULAS), path
        if path.parent.name == "notebooks":
            lesson = read(ROOT / "notebooks" / f"{path.stem}.ipynb")
            stored = [
                out.metadata["image/png"]["alt"]
                for cell in lesson.cells
                for out in cell.get("outputs", [])
                if "image/png" in out.get("data", {})
            ]
            assert (
                offline.locator(".cell_output img").evaluate_all("all => all.map(image => image.alt)")
                == stored
            )
            assert offline.locator("mjx-container").count() or not any(
                "$" in cell.source for cell in lesson.cells
            )


@pytest.mark.parametrize("lesson", LESSONS, ids=short)
def test_every_slide_of_a_deck_fits(site, offline, lesson):
    visit(offline, site / "slides" / f"{lesson.stem}.html")
    assert offline.evaluate("Reveal.getTotalSlides()") >= 4
    assert not offline.evaluate(OVERFLOW)


@pytest.mark.parametrize("width", [390, 1280])
def test_a_search_quotes_a_section_and_lands_on_the_word(site, offline, width):
    offline.set_viewport_size({"width": width, "height": 720})
    offline.goto(f"{(site / 'search.html').as_uri()}?q=Mahalanobis")
    result = offline.locator("#search-results li", has_text="Radial functions ›").first
    expect(result.locator("mark").first).to_have_text("Mahalanobis", ignore_case=True)
    result.get_by_role("link").click()
    offline.wait_for_url("**/01_radial_functions.html*")
    offline.evaluate(MATH_READY)
    expect(offline.locator("section:target mark").first).to_be_in_viewport()
    assert offline.evaluate("scrollY") > 2000


@pytest.mark.parametrize(
    ("query", "section"),
    [
        ("Moore-Penrose", "Left division and the pseudoinverse"),
        ("pseudo inverse", "Left division and the pseudoinverse"),
        ("LOOCV", "Leave-one-out cross-validation"),
        ("regularisation", "Regularization: ridge regression"),
        ("SVD", "The singular value decomposition"),
        ("standardization", "Standardizing"),
        ("kmeans", "k-means"),
        ("Nystrom", "The Nyström approximation"),
        ("mahalonobis", "Mahalanobis distance"),
        ("bias variance tradeoff", "Bias and variance"),
        ("How many hidden neurons?", "Choosing the number of units"),
        ("erken durdurma", "Overfitting and early stopping"),
        ("przeklenstwo wymiarowosci", "The curse of dimensionality"),
    ],
)
def test_a_search_puts_first_the_lesson_that_explains_it(site, offline, query, section):
    offline.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
    first = offline.locator("#search-results li > a").first
    expect(first).to_have_text(re.compile(rf"^\d\d · .* › (The )?{section}$"))


def test_a_search_says_when_it_found_less_than_was_asked_for(site, offline):
    for query, answer in [
        ("ridge zebra", "No lesson has all"),
        ("zebra", "found: 0."),
        ("(*\\", "found: 0."),
    ]:
        offline.goto(f"{(site / 'search.html').as_uri()}?q={quote(query)}")
        expect(offline.locator("#search-results > p")).to_contain_text(answer)
    offline.goto(
        f"{(site / 'search.html').as_uri()}?q=why does my loss diverge"
    )  # only the glossary has both
    expect(offline.locator("#search-results li > a", has_text="learning rate diverges")).to_be_visible()


@pytest.mark.parametrize(("lesson", "width"), [("05_solving_weights", 1280), ("06_width_and_size", 390)])
def test_no_box_clips_a_formula(site, offline, lesson, width):
    # A picture taller than the window would resize it, and catch the theme's sidebar as it slides.
    offline.set_viewport_size({"width": width, "height": 5000})
    visit(offline, site / f"notebooks/{lesson}.html")
    offline.evaluate("sayWhatScrolls()")
    assert offline.evaluate(GATHER_FORMULAS) > 20
    expect(offline.locator("article")).to_be_in_viewport(ratio=1)
    clipped = Image.open(io.BytesIO(offline.locator("article").screenshot()))
    offline.add_style_tag(content=".math, mjx-container { overflow: visible !important }")
    whole = Image.open(io.BytesIO(offline.locator("article").screenshot()))
    assert ImageChops.difference(clipped, whole).getbbox() is None


def test_on_a_phone_the_contents_close_and_a_wide_formula_says_that_it_scrolls(site, offline):
    offline.set_viewport_size({"width": 390, "height": 800})
    visit(offline, site / "notebooks/05_solving_weights.html")
    offline.locator(".secondary-toggle").click()
    offline.locator("dialog[open] a", has_text="Penrose").click()
    expect(offline.locator("dialog[open]")).to_have_count(0)
    expect(offline.locator("h2", has_text="Penrose")).to_be_in_viewport()

    signs = "all => all.map(part => getComputedStyle(part, '::before').content.includes('scroll'))"
    are_cut = "all => all.map(part => part.scrollWidth > part.clientWidth + 1)"
    formulas = offline.locator("mjx-container[display]")
    assert formulas.evaluate_all(signs) == formulas.evaluate_all(are_cut)
    assert set(formulas.evaluate_all(signs)) == {True, False}
    offline.set_viewport_size({"width": 1280, "height": 800})
    expect(offline.locator(".scrolls")).to_have_count(0)


def test_the_front_page_lists_the_lessons_and_its_figure_moves_even_with_no_frames(site, offline):
    offline.goto((site / "index.html").as_uri())
    expect(offline.locator("article td a")).to_have_count(len(LESSONS))
    before = offline.locator(".live img").screenshot()
    offline.get_by_role("slider").press("End")
    expect(offline.locator(".live img")).to_have_attribute("src", re.compile("at-7"))
    assert offline.locator(".live img").screenshot() != before


def test_a_link_to_a_late_section_lands_on_its_heading(site, offline):
    lesson = site / "notebooks/08_backpropagation.html"
    sections = re.findall(r'<section id="(.*?)"', lesson.read_text(encoding="utf-8"))
    offline.goto(f"{lesson.as_uri()}#{sections[-4]}")
    offline.evaluate(MATH_READY)
    offline.wait_for_function(
        "Math.abs(document.querySelector(':target').getBoundingClientRect().top - 60) < 70"
    )


def test_a_link_in_the_manual_lands_on_its_section(site, offline):
    offline.goto((site / "docs/sources.html").as_uri())
    offline.get_by_role("link", name="Cover").first.click()
    offline.evaluate(MATH_READY)
    expect(offline.locator(":is(h2, h3)", has_text=re.compile("^Cover.s theorem"))).to_be_in_viewport()


def test_code_that_only_draws_is_collapsed_until_it_is_asked_for(site, offline):
    lesson = ROOT / "notebooks/05_solving_weights.ipynb"
    offline.goto((site / f"notebooks/{lesson.stem}.html").as_uri())
    hidden = offline.locator(".cell_input:not(:visible)")
    count = sum(map(is_collapsed, read(lesson).cells))
    expect(hidden).to_have_count(count)
    offline.get_by_text("Show the code").first.click()
    expect(hidden).to_have_count(count - 1)


def test_no_formula_scrolls_on_a_desktop_and_nothing_is_cut_on_paper(site, offline):
    faults = []
    for path in pages_without_decks(site):
        visit(offline, path)
        offline.evaluate("dispatchEvent(new Event('beforeprint'))")
        for media, width, parts in [("print", 658, "article *"), ("screen", 1280, ".math, mjx-container")]:
            offline.emulate_media(media=media)
            offline.set_viewport_size({"width": width, "height": 900})
            faults += [
                (path.name, media, text) for text in offline.locator(parts).evaluate_all(SCROLLS_SIDEWAYS)
            ]
    assert not faults


def test_an_answer_can_be_read_in_the_dark_and_on_paper(site, offline):
    offline.emulate_media(color_scheme="dark")
    offline.goto((site / "notebooks/01_radial_functions.html").as_uri())
    color = offline.locator("article summary").first.evaluate("part => getComputedStyle(part).color")
    red, green, blue = [(int(channel) / 255) ** 2.2 for channel in re.findall(r"\d+", color)]
    assert 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2  # a contrast of 4.5 with the dark page

    offline.set_viewport_size({"width": 650, "height": 900})
    offline.emulate_media(media="print")
    offline.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(offline.locator("article details:not([open], .hide)")).to_have_count(0)
    cut = "all => all.filter(code => code.scrollWidth > code.clientWidth + 1).length"
    assert not offline.locator("article pre").evaluate_all(cut)


def test_the_exam_prints_as_a_paper(site, offline):
    offline.goto((site / "docs/lecturers/exam.html").as_uri())
    on_screen = offline.inner_text("body")
    offline.emulate_media(media="print")
    on_paper = offline.inner_text("body")
    assert "solutions/" in on_screen and "solutions/" not in on_paper
    assert "Student number" in on_paper and "Student number" not in on_screen
    assert "exam" in offline.locator("h1:visible").inner_text()
