"""A student with only a browser: each notebook from the site, alone in a folder, under Colab's versions."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import nbformat
import pytest
from classroom import CODE_POINTS, grade, hand_in, solved, workbook_rows
from jupyter_driver import running_server
from playwright.sync_api import expect
from support import EXERCISES, FIRST_SET, LESSONS, ROOT, needs_bubblewrap, read, short

from rbf_course.files import FIRST_LESSON, CourseError
from rbf_teach.contents import Contents, Secrets
from rbf_teach.execution import KERNEL, execute, run_notebook, side_by_side, wait_for
from rbf_teach.publishing.site import Options, write_downloads

VERSIONS = Path(__file__).with_name("colab_versions.txt")
PAGES = [short(path) for path in LESSONS + EXERCISES]


def output_of(*command):
    return subprocess.check_output(command, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The site's downloads, served on this computer."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        write_downloads(Contents(ROOT), Options(Secrets(worked_homework=True), address=address), folder)
        Thread(target=server.serve_forever).start()
        yield folder
        server.shutdown()


@pytest.fixture(scope="module")
def colab(site, tmp_path_factory):
    """Kernels start under Colab's versions. One set-up cell has run, and this is how it changed the packages."""
    folder = tmp_path_factory.mktemp("colab")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    output_of(
        *uv, "venv", "--seed", "--python", ">=3.11,<3.14", folder
    )  # those versions have no later wheels
    output_of(*uv, "pip", "install", "--python", python, "nbclassic", "--requirement", VERSIONS)
    kernel = KERNEL | {"argv": [str(python), "-E", "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (folder / "share/jupyter/kernels/python3/kernel.json").write_text(json.dumps(kernel))

    def packages():
        return set(output_of(python, "-I", "-m", "pip", "list", "--format", "freeze").split())

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(folder / "share/jupyter"))
        patch.delenv("PYTHONPATH", raising=False)
        before = packages()
        lesson = read(site / FIRST_LESSON)
        execute(nbformat.from_dict(lesson | {"cells": lesson.cells[:3]}), folder / "first.ipynb")
        yield {
            "removed": before - packages(),
            "added": packages() - before,
            "folder": folder,
            "python": python,
        }


def answered(site, page):
    """The notebook as it was downloaded and, if it is a set, with the solution's answers typed in."""
    notebook = read(site / page)
    if page.startswith("exercises/"):
        given = {cell.id: cell.source for cell in read(ROOT / page).cells}
        for cell in solved(Path(page).stem).cells:
            if cell.source != given[cell.id]:
                next(own for own in notebook.cells if own.id == cell.id).source = cell.source
    return notebook


@pytest.fixture(scope="module")
def runs(site, colab, tmp_path_factory, request):
    """Each notebook with its outputs, or else its error. Only those are run whose tests were selected."""
    items = [
        item for item in request.session.items if getattr(item, "originalname", "") == "test_it_runs_alone"
    ]
    pages = [item.callspec.params["name"] for item in items]

    async def run(page):
        folder = tmp_path_factory.mktemp("alone") / "content"
        folder.mkdir()
        try:
            notebook = await run_notebook(answered(site, page), folder / Path(page).name)
        except CourseError as error:
            return str(error)
        return notebook if list(folder.parent.iterdir()) == [folder] else "It wrote outside its folder."

    return dict(zip(pages, wait_for(side_by_side([partial(run, page) for page in pages])), strict=True))


def as_colab_saves_it(notebook):
    cells = [{**cell, "metadata": {"id": f"c{number}"}} for number, cell in enumerate(notebook.cells)]
    cells = [{name: part for name, part in cell.items() if name != "id"} for cell in cells]
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {"provenance": []}}, "cells": cells}


# First, because the lecturer's kernel is not Colab's.
@needs_bubblewrap
def test_what_colab_saves_is_graded_and_the_set_up_is_not_taken_for_writing(site, tmp_path):
    page = f"exercises/{FIRST_SET}.ipynb"
    notebooks = {"blank": read(site / page), "solved": answered(site, page)}
    hand_in(tmp_path / "class", {name: as_colab_saves_it(each) for name, each in notebooks.items()})
    grades = grade(tmp_path / "class", tmp_path / "out")
    assert [row["score"] for row in grades.values()] == ["0", f"{CODE_POINTS:g}"]
    assert grades["solved"]["status"] == "ok"
    written = workbook_rows(tmp_path / "out/written.xlsx")
    assert written["solved"]["answer"].value and not written["blank"]["answer"].value
    assert not any(row["other text"].value for row in written.values())


def test_the_package_replaces_nothing_and_brings_no_tools_or_solutions(colab):
    added = {line.partition("==")[0].lower() for line in colab["added"]}
    assert "rbf-course" in added and not colab["removed"]
    assert not [name for name in added if name.startswith(("jupyter", "nb", "pytest"))]
    (package,) = colab["folder"].glob("[Ll]ib/**/site-packages/rbf_course")
    assert not package.with_name("rbf_teach").exists()
    assert not [path for path in package.rglob("*") if path.name in ("solutions", "lecturers")]


@pytest.mark.parametrize("name", PAGES)
def test_it_runs_alone(name, runs):
    assert not isinstance(runs[name], str), runs[name]
    outputs = [output for cell in runs[name].cells for output in cell.get("outputs", [])]
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]
    if name.startswith("exercises/"):
        signs = {line[0] for line in outputs[-1].text.partition("\n\n")[0].splitlines()}
        assert "✓" in signs and not signs & set("○?"), outputs[-1].text
        assert not [out.text for out in outputs if "No task has this name" in out.get("text", "")]


@pytest.fixture
def classic_notebook(colab, tmp_path):
    """Serves tmp_path. JupyterLab 4 cannot show the widgets of ipywidgets 7, and the classic notebook can."""
    places = {f"JUPYTER_{kind}_DIR": tmp_path / kind for kind in ["CONFIG", "DATA"]}
    command = [
        colab["python"],
        "-m",
        "nbclassic",
        tmp_path,
        "--no-browser",
        "--allow-root",
        "--ip",
        "127.0.0.1",
    ]
    with running_server(command, places, tmp_path) as address:
        yield address


# Last, because no kernel can be run from here while Playwright's event loop is open.
def test_a_slider_moves_under_ipywidgets_7(site, classic_notebook, page, tmp_path):
    shutil.copy(site / FIRST_LESSON, tmp_path / "lesson.ipynb")
    page.goto(classic_notebook.replace("?", "nbclassic/notebooks/lesson.ipynb?"))
    page.wait_for_function(
        "window.Jupyter?.notebook?.kernel?.info_reply.status === 'ok' && !!Jupyter.WidgetManager"
    )
    page.evaluate("Jupyter.notebook.execute_all_cells()")
    picture = page.locator("img.widget-image").first
    before = picture.screenshot()
    source = picture.get_attribute("src")
    page.locator(".ui-slider-handle").first.press("ArrowRight")  # ipywidgets 8 has another slider
    expect(picture).not_to_have_attribute("src", source, timeout=30_000)
    assert picture.screenshot() != before
