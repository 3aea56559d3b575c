import os
from collections import defaultdict

# Tests run side by side, and linear algebra threads that outnumber the cores slow each other badly.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
import pytest
from nbval.plugin import IPyNbCell
from notebook_tests import tests_after

# These start browsers, or run the lecturer's commands from end to end.
SLOW = (
    "tests/browser/",
    "tests/teaching/test_a_term.py",
    "tests/teaching/test_build.py",
    "tests/teaching/test_check_agrees_with_grade.py",
    "tests/teaching/test_class_folder.py",
    "tests/teaching/test_every_set.py",
    "tests/teaching/test_grading.py",
    "tests/teaching/test_interrupt.py",
    "tests/teaching/test_merging.py",
)


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(config.rootpath / "tests/nbval_sanitize.cfg")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Mark the slow tests, and follow each notebook's cells with the tests that need its kernel."""
    for item in items:
        if item.nodeid.startswith(SLOW):
            item.add_marker("slow")

    runs_everything = not config.option.markexpr
    cells_of = defaultdict(list)
    for item in items:
        if isinstance(item, IPyNbCell):
            cells_of[item.parent].append(item)
    for cells in cells_of.values():
        end = items.index(cells[-1]) + 1
        items[end:end] = tests_after(cells, with_reruns=runs_everything)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI installs the browser and bubblewrap, so there a skipped test is a fault."""
    report = yield
    if report.skipped and os.environ.get("RBF_COURSE_SKIP_NOTHING"):
        report.outcome, report.longrepr = "failed", f"{item.name} was skipped: {report.longrepr}"
    return report
