"""The package as students install it. It fits into a Jupyter that is already running, such as Colab's."""

import json
import re
import tomllib
from collections.abc import Collection

from rbf_course.files import PACKAGE, course_files, installed_course

# What runs notebooks is the host's affair. Upgrading it under a running kernel would break that kernel.
JUPYTER = re.compile(r"ipython|ipywidgets|jupyter|nb|traitlets")
IN_ANY_KERNEL = ["ipykernel>=6.17", "ipython>=7.34", "ipywidgets>=7.7,<9"]  # as old as Colab's
PYPROJECT = """\
[build-system]
requires = {build}
build-backend = "hatchling.build"

[project]
name = "rbf-course"
version = "{version}"
license = "MIT"
requires-python = "{python}"
dependencies = {dependencies}

[project.optional-dependencies]
lab = {lab}
teach = {slides}

[project.scripts]
rbf-course = "rbf_course.cli:main"

[tool.hatch.build.targets.wheel]
packages = ["rbf_course"]

[tool.hatch.build.targets.wheel.force-include]
"""


def student_package(pages: Collection[str]) -> dict[str, bytes]:
    """Return the package's source, less the course that a wheel carries, and the files that install it."""
    files = {}
    for path in course_files(PACKAGE):
        is_a_page = path.suffix in (".ipynb", ".md") and path.name != "README.md"  # someone's stray notes
        if not is_a_page and not path.is_relative_to(PACKAGE / "course"):
            files[path.relative_to(PACKAGE.parent).as_posix()] = path.read_bytes()
    for name in ["start.py", "constraints.txt", "environment.yml", "LICENSE"]:
        files[name] = (installed_course() / name).read_bytes()
    carried = sorted({page.partition("/")[0] for page in pages} | {"README.md"})
    includes = "".join(f'"{name}" = "rbf_course/course/{name}"\n' for name in carried)
    return files | {"pyproject.toml": (_pyproject() + includes).encode()}


def _pyproject() -> str:
    whole = tomllib.loads((installed_course() / "pyproject.toml").read_text(encoding="utf-8"))
    project = whole["project"]
    libraries = [name for name in project["dependencies"] if not JUPYTER.match(name)]
    lab = [name for name in project["dependencies"] if name.startswith(("jupyterlab", "ipywidgets"))]
    deck = [name for name in project["optional-dependencies"]["teach"] if name.startswith("jupyterlab")]
    return PYPROJECT.format(
        build=json.dumps(whole["build-system"]["requires"]),
        version=project["version"],
        python=project["requires-python"],
        dependencies=json.dumps(IN_ANY_KERNEL + libraries),
        lab=json.dumps(lab),
        slides=json.dumps(lab + deck),
    )
