"""What the site says on how to get the course and run it."""

from html import escape
from pathlib import PurePosixPath
from urllib.parse import quote

from ..standalone import DOWNLOAD

COLAB = "https://colab.research.google.com/"
RUN_IT = f"""\
## Run it yourself

You can read every lesson here. To change the code, and to have your exercises checked, run its notebook.

**In a browser.** Download the notebook from the top of its page, upload it to [Colab]({COLAB}) or your
university's JupyterHub, and run all its cells. The first one installs what it needs.

**On your own computer.**

1. Install [Python](https://www.python.org/downloads/) 3.11 or later. Debian and Ubuntu also need
   `sudo apt install python3-venv`.
2. <a href="{DOWNLOAD}" download>Download the course</a>, and unpack it in a new folder.
3. In a terminal, go to the folder `rbf-course`, and run `python3 start.py`. On Windows, type `py start.py`.

The first start installs the libraries into that folder, which takes a few minutes. Then JupyterLab opens.
To bring in a later download and keep your work, run `python3 start.py add path/to/{DOWNLOAD}` there.

"""


def how_to_run(page: str, has_stills: bool, has_practice: bool) -> str:
    """Return the note that goes under a notebook's title."""
    path = PurePosixPath(page)
    top = "../" * page.count("/")
    aim = "To run the cells and move the sliders" if has_stills else "To run the cells"
    lines = [
        f'{aim}, <a href="{quote(path.name)}" download="{escape(path.name)}">download this notebook</a>.',
        f'Upload it to <a href="{COLAB}">Colab</a> or a JupyterHub, and choose <i>Run all</i>.',
        f'Or <a href="{top}index.html#run-it-yourself">run the course on your computer</a>.',
    ]
    if path.parent.as_posix() == "notebooks":
        lines[-1] += f' <a href="../slides/{quote(path.stem)}.html">This lesson as slides</a>.'
    if has_practice:
        lines[-1] += f' <a href="{top}practice/{quote(path.stem)}.html">Practice by hand</a>.'
    return f'<p class="how-to-run">{"<br>".join(lines)}</p>'
