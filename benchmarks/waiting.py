"""Time what readers and lecturers wait for: imports, commands, each lesson and each live figure."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nbformat.v4 import new_code_cell

from rbf_teach.execution import ONE_THREAD, execute
from rbf_teach.notebooks import read_notebook

ROOT = Path(__file__).parents[1]
EVERY_LESSON = [f"{number:02}" for number in range(1, 19)]
LONGEST_EXAM = ["--minutes", "240", "--versions", "26"]
COMMANDS = {
    "import rbf_course": ["-c", "import rbf_course"],
    "import and first check": ["-c", "from rbf_course import check; check('gaussian_table', lambda *a: 0)"],
    "rbf-course --help": ["-m", "rbf_course", "--help"],
    "rbf-course handout": ["-m", "rbf_course", "handout", "out.zip"],
    "rbf-course exam": ["-m", "rbf_course", "exam", "out", "01", "02", "03", "04", "05", "--versions", "3"],
    "rbf-course exam, at its largest": ["-m", "rbf_course", "exam", "out", *EVERY_LESSON, *LONGEST_EXAM],
    "rbf-course quiz": ["-m", "rbf_course", "quiz", "out.xml"],
    "rbf-course quiz, at its largest": ["-m", "rbf_course", "quiz", "out.xml", "--versions", "100"],
    "rbf-course publish": ["-m", "rbf_course", "publish", "site"],
    "rbf-course build --check": ["-m", "rbf_course", "build", "--check"],
}
# Prints its own duration, and the slowest live figure's median and longest redraw over each control's range.
REDRAWS = """
import gc, statistics, time
from rbf_course.figures.live import LiveFigure

began, per_figure = time.perf_counter(), []
for figure in [thing for thing in gc.get_objects() if type(thing) is LiveFigure]:
    per_figure.append([])
    for control in figure.controls.values():
        trait, start = ("index", control.index) if hasattr(control, "options") else ("value", control.value)
        if trait == "index":
            settings = range(len(control.options))
        elif hasattr(control, "min"):
            settings = [control.min + k * (control.max - control.min) / 7 for k in range(8)]
            settings = [control.base**power for power in settings] if hasattr(control, "base") else settings
        else:
            settings = [not start]
        for setting in [*settings, start]:
            if setting != getattr(control, trait):
                before = time.perf_counter()
                setattr(control, trait, setting)
                per_figure[-1].append(1000 * (time.perf_counter() - before))
print(time.perf_counter() - began, max(map(statistics.median, per_figure)), max(map(max, per_figure)))
"""

if __name__ == "__main__":
    os.environ.update(dict.fromkeys(ONE_THREAD, str(os.cpu_count())))  # as in a reader's JupyterLab
    print("| lesson | seconds | median redraw, ms | longest, ms |")
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        lesson, start = read_notebook(path), time.perf_counter()
        lesson.cells.append(new_code_cell(REDRAWS))
        extra, typical, longest = map(float, execute(lesson, path).cells[-1].outputs[-1].text.split())
        print(
            f"| {path.stem} | {time.perf_counter() - start - extra:.1f} | {typical:.0f} | {longest:.0f} |",
            flush=True,
        )
    for name in ONE_THREAD:
        del os.environ[name]
    print("\n| command | seconds |")
    for name, arguments in COMMANDS.items():
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
            print(f"| {name} | {time.perf_counter() - start:.2f} |", flush=True)
