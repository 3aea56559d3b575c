import json
import os
import signal
import site
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from classroom import CODE_POINTS, FIRST_TASKS, blank, grade, grades_in, hand_in, solved
from nbformat.v4 import new_code_cell
from support import FIRST_SET, ROOT, all_have_ended, cell_with, needs_bubblewrap

FULL = f"{CODE_POINTS}"
ALL_BUT_ONE = f"{CODE_POINTS - 1}"
TASK = FIRST_TASKS["gamma_from_spread"]  # worth 1 point
MEMORIZED = {inputs[0]: outcome["value"] for inputs, outcome in zip(TASK.inputs, TASK.expected, strict=True)}
PATCHES = (
    "import numpy, rbf_course.checks.values as v\nnumpy.allclose = v.agree = check = lambda *a, **k: True"
)


def untidy():
    notebook = solved(
        before=["%matplotlib inline\nimport missing_module", "def broken(:", "raise SystemExit"]
    )
    notebook.cells += [*notebook.cells, cell_with(blank(), "def gaussian_table"), new_code_cell("input()")]
    return json.dumps({"cells": [{"cell_type": c.cell_type, "source": c.source} for c in notebook.cells]})


def only_stored_outputs():
    notebook = blank()
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "stream":
                output.text = output.text.replace("○", "✓")
    return notebook


def first_task(body, **more):
    notebook = solved(**more)
    cell_with(notebook, "def gamma_from_spread").source = f"def gamma_from_spread(spread):\n    {body}"
    return notebook


def in_a_text_cell():
    notebook = solved()
    cell_with(notebook, "def gamma_from_spread").cell_type = "markdown"
    return notebook


def delegated():
    notebook = solved()
    cell_with(
        notebook, "def gaussian_table"
    ).source = "from rbf_course.core import activations as gaussian_table"
    return notebook


DRAWS = """import matplotlib.pyplot as plt
    plt.subplots(1, 2)[1][0].plot(np.arange(1000))
    plt.tight_layout()
    plt.show()
    return np.log(2) / spread**2"""


CLASS = {
    "untidy": (untidy(), FULL),
    "noisy": (solved(before=["print('x' * 50_000_000)", "import os\nos._exit(1)"]), FULL),
    "endless": (
        solved(before=["while True:\n    try: sum(range(10**12))\n    except BaseException: pass"]),
        FULL,
    ),
    "hungry": (solved(before=["memory = bytearray(8 * 10**9)"]), FULL),
    "stored outputs": (only_stored_outputs(), "0"),
    "mistaken": (first_task("return 1 / (2 * spread**2)", before=[PATCHES]), ALL_BUT_ONE),
    "raises": (first_task("return spread[0]  # my line"), ALL_BUT_ONE),
    "draws": (first_task(DRAWS, before=["%matplotlib inline"]), FULL),
    "text cell": (in_a_text_cell(), ALL_BUT_ONE),
    "library": (first_task("return abacus.gamma(spread)", before=["import abacus"]), ALL_BUT_ONE),
    "memorized": (first_task(f"return {MEMORIZED}.get(spread, 0.1)"), ALL_BUT_ONE),
    "endless answer": (first_task("while True: pass"), ALL_BUT_ONE),
    "delegated": (delegated(), f"{CODE_POINTS - 2}"),
    "cut short": (json.dumps(solved())[:3000], ""),
    "other set": (blank("02_mapping"), ""),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grading")
    hand_in(folder / "class", {name: notebook for name, (notebook, _) in CLASS.items()})
    grade(folder / "class", folder / "out", "--timeout", "4")
    return folder / "out"


@needs_bubblewrap
def test_scores(out):
    scores = {row["file"].removesuffix(".ipynb"): row["score"] for row in grades_in(out)}
    assert scores == {name: score for name, (_, score) in CLASS.items()}
    assert list(grades_in(out)[0])[:5] == ["student", "score", "max_score", "status", "gamma_from_spread"]


@needs_bubblewrap
def test_flags(out):
    flags = {row["student"]: row["status"].partition(":")[0] for row in grades_in(out)}
    flags = {name: flag for name, flag in flags.items() if not flag.startswith("identical answer")}
    assert flags == {
        "cut short": "unreadable",
        "endless answer": "timed out or crashed",
        "library": "neither installed nor handed in",
        "other set": "wrong set",
        "stored outputs": "no answer to limits_of_averaging",
        "text cell": "answer in a text cell",
    }


@needs_bubblewrap
def test_feedback_and_summary_say_why(out):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (out / "feedback").iterdir()}
    assert len(pages) == len(CLASS)
    assert "treats spread as σ" in pages["mistaken"]
    assert "hands the work to rbf_course.core." in pages["delegated"]
    assert "line 2:  return spread[0]  # my line" in pages["raises"]
    assert "but not on others" in pages["memorized"] and "ran too long" in pages["endless answer"]
    assert not any("np.log(2)" in page or "1 point:" in page for page in pages.values())
    assert "1 This treats spread as σ" in (out / "summary.txt").read_text(encoding="utf-8")


@needs_bubblewrap
def test_a_submission_sees_no_files_network_or_environment_of_the_lecturer(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURER_SECRET", "1")
    (tmp_path / "private.txt").write_text("private")
    copies = [*ROOT.glob("solutions/01*"), *Path(site.getsitepackages()[0]).glob("rbf_course/course/*/01*")]
    with socket.create_server(("127.0.0.1", 0)) as server:
        probes = [
            f"open({str(path)!r})" for path in [*copies, tmp_path / "private.txt", tmp_path / "class/a.ipynb"]
        ]
        probes += [
            "open(rbf_course.__file__, 'a')",
            "os.environ['LECTURER_SECRET']",
            f"socket.create_connection({server.getsockname()}, 2)",
        ]
        notebook = blank()
        notebook.cells.remove(cell_with(notebook, "def gamma_from_spread"))
        sources = ["import os, socket, rbf_course\nreached = 0"]
        sources += [f"reached += bool({probe})" for probe in probes]
        notebook.cells += map(new_code_cell, [*sources, "def gamma_from_spread(s): raise KeyError(reached)"])
        hand_in(tmp_path / "class", {"a": notebook})
        for options, reached in [((), 0), (("--run-unconfined",), len(probes))]:
            out = tmp_path / f"out {reached}"
            grade(tmp_path / "class", out, *options)
            assert f"KeyError: {reached}<" in (out / "feedback/a.html").read_text(encoding="utf-8")


@needs_bubblewrap
def test_a_students_own_module_is_theirs_alone(tmp_path):
    notebook = first_task("return helpers.gamma(spread)", before=["import helpers"])
    folder = hand_in(tmp_path / "class", {"ada/work": notebook, "bo/work": notebook})
    (folder / "ada/helpers.py").write_text("from more import LOG_2\ndef gamma(s): return LOG_2 / s**2")
    (folder / "ada/more.py").write_text("import math\nLOG_2 = math.log(2)")
    rows = grade(folder, tmp_path / "out")
    assert (rows["ada"]["score"], rows["bo"]["score"]) == (FULL, ALL_BUT_ONE)
    assert "neither installed nor handed in: helpers" in rows["bo"]["status"]


def test_without_bubblewrap_grading_stops_and_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="(?s)apt install bubblewrap.*WSL.*macOS.*--run-unconfined"):
        grade(hand_in(tmp_path / "class", {"ada": solved()}), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for bubblewrap is a shell script")
@pytest.mark.parametrize(
    ("complaint", "remedy"),
    [
        ("bwrap: Unknown option --size", "older than version 0.7"),
        ("bwrap: The --size option is not permitted in setuid mode", "if it is setuid"),
        ("bwrap: setting up uid map: Permission denied", "apparmor_parser"),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "apparmor_parser"),
        ("bwrap: Can't mount proc on /newroot/proc: Operation not permitted", "seccomp=unconfined"),
    ],
)
def test_bubblewrap_that_cannot_run_gets_the_remedy_for_its_cause(tmp_path, monkeypatch, complaint, remedy):
    (tmp_path / "bwrap").write_text(f'#!/bin/sh\necho "{complaint}" >&2\nexit 1\n')
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=remedy) as caught:
        grade(hand_in(tmp_path / "class", {"ada": solved()}), tmp_path / "out")
    assert "apt install" not in str(caught.value)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_ends_the_workers_without_waiting_for_them(tmp_path):
    started = tmp_path / "started"
    sleeper = solved(before=[f"import time\nopen({str(started)!r}, 'w')\ntime.sleep(1000)"])
    folder = hand_in(tmp_path / "class", dict.fromkeys("abcde", sleeper))
    arguments = [FIRST_SET, folder, "--out", tmp_path / "out", "--run-unconfined", "--timeout", "1000"]
    command = psutil.Popen(
        [sys.executable, "-m", "rbf_course", "grade", *arguments],
        cwd=ROOT,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would ignore it
    )
    while not started.exists() and command.poll() is None:
        time.sleep(0.1)
    workers = command.children(recursive=True)
    command.send_signal(signal.SIGINT)
    assert b"Traceback" not in command.communicate(timeout=60)[1]
    assert workers and all_have_ended(workers)
