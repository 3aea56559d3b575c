"""The practice page, opened from disk on a phone, and worked by keyboard from its wording alone."""

import math
import re
from contextlib import chdir

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook
from playwright.sync_api import expect
from problem_support import MANUALS_BANK

from rbf_course.cli import main

FORMULAS = (
    "[...MathJax.startup.document.getMathItemsWithin([document.querySelector('.variant')])].map(x => x.math)"
)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    for folder in ["notebooks", "solutions/problems"]:
        (course / folder).mkdir(parents=True)
    lesson = new_notebook(cells=[new_markdown_cell("# Start")])
    nbformat.write(lesson, course / "notebooks/00_start_here.ipynb")
    bank = MANUALS_BANK.replace("It is 0 there.", "It is </script> <b>0</b> there.")
    (course / "solutions/problems/00_start_here.py").write_text(bank, encoding="utf-8")
    (course / "README.md").write_text("# A small course\n")
    with chdir(course):
        main(["publish", "site", "--no-frames"])
    return (course / "site/practice/00_start_here.html").as_uri()


@pytest.fixture
def phone(offline, address):
    offline.set_viewport_size({"width": 360, "height": 700})
    offline.goto(address)
    return offline


def distance(page):
    """Work the problem from the formulas that MathJax has set."""
    page.wait_for_selector(".variant mjx-container")
    _, sigma, _, z = page.evaluate(FORMULAS)
    return float(sigma.split("=")[1]) * math.sqrt(-2 * math.log(float(z)))


def said(page, typed):
    page.keyboard.press("Control+a")
    page.keyboard.type(typed)
    page.keyboard.press("Enter")
    return page.locator("output").first.inner_text()


def test_the_lesson_leads_to_its_practice(phone, address):
    phone.get_by_role("link", name="the lesson").click()
    phone.get_by_role("link", name="Practice by hand").click()
    expect(phone).to_have_url(address)


def test_a_typed_number_is_judged(phone):
    r = distance(phone)
    phone.get_by_label("Your answer").focus()
    assert said(phone, " ") == "○ Not yet answered."
    for typed in [f"{r:.3f}", f" {r:.3f} ".replace(".", ","), f"+{r:.6e}"]:
        assert said(phone, typed) == "✓ Right."
    assert said(phone, f"{r**2:.3f}") == "✗ That is r². Take its root."
    for typed in [f"−{r:.3f}", f"{r + 0.006:.4f}"]:
        assert "Not right yet" in said(phone, typed)
    for typed in ["1.2.3", "two", "0x1"]:
        assert "Type one number" in said(phone, typed)
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_new_numbers_come_by_keyboard_and_survive_a_reload(phone):
    first = distance(phone)
    phone.get_by_label("Your answer").focus()
    for key in ["Tab", "Tab", "Enter"]:
        phone.keyboard.press(key)
    second = distance(phone)
    assert second != first and said(phone, f"{second:.3f}") == "✓ Right."
    for key in ["Tab", "Tab", "Tab", "Enter"]:
        phone.keyboard.press(key)
    expect(phone.locator(".solution mjx-container").first).to_be_visible()
    phone.reload()
    assert distance(phone) == second


def test_a_wrong_choice_gets_its_reason_as_text(phone):
    form = phone.locator("form.practice").last
    for choice, reason in [("Far off", "✗ It is </script> <b>0</b> there."), ("At", "✓ Right.")]:
        form.locator("label", has_text=re.compile(choice)).click()
        form.get_by_role("button", name="Check").click()
        expect(form.locator("output")).to_have_text(reason)
