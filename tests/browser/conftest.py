import os
import shutil

import pytest
from jupyter_driver import QUIET_CHROMIUM
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("no browser: install chromium, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=QUIET_CHROMIUM,
            ignore_default_args=["--hide-scrollbars"],  # on Windows they show, and take up room
        )


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(45_000)
    yield page
    page.close()


@pytest.fixture
def offline(page):
    """A page that fails the test if it asks for anything but a file that exists."""
    faults = []
    page.route(lambda url: url.startswith("http"), lambda route: route.abort())
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield page
    assert not faults
