"""What the site says on how to get the course and run it."""

from html import escape
from urllib.parse import quote

DOWNLOAD = "rbf-course.zip"
RUN_IT = f"""\
## Run it yourself

You can read every lesson here. To change the code, and to have your exercises checked, run the course on your
own computer:

1. Install [Python](https://www.python.org/downloads/) 3.11 or later. Debian and Ubuntu also need
   `sudo apt install python3-venv`.
2. <a href="{DOWNLOAD}" download>Download the course</a>, and unpack it.
3. In a terminal, go to the folder `rbf-course`, and run `python3 start.py`. On Windows, type `py start.py`.

The first start installs the libraries into that folder, which takes a few minutes. Then JupyterLab opens.

"""


def how_to_run(page: str, has_stills: bool) -> str:
    """Return the note that goes under a notebook's title."""
    folder, _, name = page.partition("/")
    note = (
        f'This page is for reading. To run its cells, <a href="../{DOWNLOAD}" download>download the course</a>, '
        f'<a href="../index.html#run-it-yourself">start it</a> and open <code>{escape(page)}</code>.'
    )
    if has_stills:
        note += " The sliders need that too."
    if folder == "notebooks" and "/" not in name:
        note += f' <a href="../slides/{quote(name.removesuffix(".ipynb"))}.html">This lesson as slides</a>.'
    return f'<p class="how-to-run">{note}</p>'
