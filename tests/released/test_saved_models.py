"""What users saved with each release must load and give the same answers. Never regenerate these files."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from support import RELEASED, ROOT

from rbf_course import netlab

MODELS = [("0.1.0", number) for number in range(5)] + [("0.2.0", number) for number in range(8)]


@pytest.fixture(params=MODELS, ids=str)
def saved(request):
    """An estimator, the name of a method, some rows, and what the method gave on them."""
    release, number = request.param
    return pickle.loads((RELEASED / release / "models.pickle").read_bytes())[number]


def test_a_pickled_estimator_gives_the_same_answers(saved):
    model, method, X, result = saved
    assert_allclose(getattr(model, method)(X), result, rtol=1e-10, atol=1e-12)


def test_a_pickled_estimator_can_be_saved_again(saved):
    model, method, X, result = saved
    again = pickle.loads(pickle.dumps(model))
    assert_allclose(getattr(again, method)(X), result, rtol=1e-10, atol=1e-12)


def test_a_pickled_estimator_can_be_fitted_again(saved, rng):
    model, method, X, _ = saved
    new_X = rng.normal(size=(60, X.shape[1]))
    new_y = np.arange(60) % 3
    expected = getattr(clone(model).fit(new_X, new_y), method)(X)
    assert_allclose(getattr(model.fit(new_X, new_y), method)(X), expected)


@pytest.mark.parametrize(
    ("name", "models"),
    [
        ("0.1.0/models.pickle", "stored"),
        ("0.2.0/models.pickle", "stored"),
        ("0.2.0/lesson_14.pickle", "[(stored[0], 'predict', pandas.DataFrame(stored[1]), stored[2])]"),
    ],
)
def test_a_program_that_never_imports_the_course_can_load_them(name, models):
    program = (
        "import pandas, pickle, sys\n"
        "stored = pickle.load(open(sys.argv[1], 'rb'))\n"
        f"for model, method, X, result in {models}:\n"
        "    assert abs(getattr(model, method)(X) - result).max() < 1e-9 * abs(result).max()\n"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", program, RELEASED / name], env=environment, check=True)


def test_the_plots_that_earlier_notebooks_import_are_found():
    program = (
        "from rbf_course.figures.homework import plot_decision_row, plot_decisions, plot_differences\n"
        "from rbf_course.figures.netlab_demos import BASIS_LOOKS, legend_above, plot_band, plot_rival_fits\n"
    )
    subprocess.run([sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True)


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_saved_network_gives_the_same_outputs(release):
    stored = netlab.load(RELEASED / release / "network.mat")
    assert_allclose(netlab.rbffwd(stored["net"], stored["x"]), stored["y"], rtol=1e-10)
