import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
import yaml
from classroom import CODE_POINTS, blank, grades_in, hand_in, solved
from nbformat.v4 import new_code_cell
from support import FIRST_SET, LESSONS, ROOT, needs_bubblewrap


def test_conda_and_pip_ask_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *conda, by_pip = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    listed = {entry.replace("matplotlib-base", "matplotlib") for entry in conda + by_pip["pip"]}
    assert listed == {*project["dependencies"], "pip", "--editable .", f"python{project['requires-python']}"}


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys; from rbf_course import check, core, datasets, netlab; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"sklearn", "matplotlib", "IPython", "pandas", "nbformat"} & set(loaded)


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    """Runs Python on an unpacked wheel instead of the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")

    def run(*arguments, cwd):
        environment = os.environ | {"PYTHONPATH": str(folder / "site")}
        subprocess.run([sys.executable, *arguments], cwd=cwd, env=environment, check=True)

    return run


def test_lab_copies_the_course_from_a_wheel_and_keeps_edits(from_wheel, tmp_path):
    from_wheel("-m", "rbf_course", "lab", "mine", "--version", cwd=tmp_path)
    copied = sorted(tmp_path.glob("mine/notebooks/*.ipynb"))
    assert [path.name for path in copied] == [path.name for path in LESSONS]
    assert (tmp_path / "mine/course.toml").read_bytes() == (ROOT / "course.toml").read_bytes()
    copied[0].write_text("my edits")
    copied[1].unlink()
    from_wheel("-m", "rbf_course", "lab", "mine", "--version", cwd=tmp_path)
    assert copied[0].read_text() == "my edits" and copied[1].exists()


@needs_bubblewrap
def test_a_submission_cannot_read_the_wheels_solutions(from_wheel, tmp_path):
    looking = blank()
    looking.cells.append(
        new_code_cell(
            "import pathlib, rbf_course\n"
            "package = pathlib.Path(rbf_course.__file__).parent\n"
            "def gamma_from_spread(s): raise KeyError(package.parent.name, list(package.rglob('*.ipynb')))"
        )
    )
    hand_in(tmp_path / "class", {"looking": looking, "solved": solved()})
    from_wheel("-m", "rbf_course", "grade", FIRST_SET, "class", "--out", "out", cwd=tmp_path)
    assert [row["score"] for row in grades_in(tmp_path / "out")] == ["0", f"{CODE_POINTS:g}"]
    assert "(&#x27;site&#x27;, [])" in (tmp_path / "out/feedback/looking.html").read_text(encoding="utf-8")
