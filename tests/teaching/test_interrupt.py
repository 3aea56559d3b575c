"""Ctrl+C, sent as a terminal sends it: to every process of the command's group."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import ROOT, all_have_ended, editing

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")


def interrupt(command, ready):
    """Return what the command printed, once it and everything that it started have ended."""
    child = subprocess.Popen(
        [sys.executable, *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    while not ready(descendants := psutil.Process(child.pid).children(recursive=True)):
        assert child.poll() is None, child.stdout.read()
        time.sleep(0.05)
    os.killpg(child.pid, signal.SIGINT)
    printed = child.communicate(timeout=30)[0]
    assert child.returncode == 130, printed
    assert "Traceback" not in printed
    assert all_have_ended(descendants)
    return printed


@pytest.mark.parametrize("moment", ["starting", "running"])
def test_build_ends_its_kernels_and_writes_nothing(small_course, moment):
    path = small_course / "notebooks/00_start_here.ipynb"
    with editing(path) as lesson:
        lesson.cells[1].source = "open('running', 'w').close()\nsum(range(10**12))"  # deaf to signals
    before = path.read_bytes()

    def ready(kernels):
        return kernels if moment == "starting" else path.with_name("running").exists()

    assert interrupt(["-m", "rbf_course", "build", "00"], ready).strip() == "rbf-course: stopped"
    assert path.read_bytes() == before


def test_publish_leaves_no_site(small_course):
    publish = ["-m", "rbf_course", "publish", "site", "--address", "https://example.org/rbf"]
    assert interrupt(publish, bool).strip() == "rbf-course: stopped"
    assert not (small_course / "site").exists()


def test_an_interrupted_installation_is_not_taken_for_done(tmp_path):
    for name in ["start.py", "constraints.txt", "pyproject.toml"]:
        shutil.copy(ROOT / name, tmp_path)
    assert interrupt([tmp_path / "start.py"], lambda started: len(started) > 1).endswith("Stopped.\n")
    assert not list(tmp_path.glob(".venv/installed*"))
