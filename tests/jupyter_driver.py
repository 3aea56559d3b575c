"""Starting JupyterLab, and driving it from a browser page."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
from nbformat.v4 import new_notebook

from rbf_teach.execution import KERNEL

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
VOTE = r"""Which Gaussian is taller?

**A.** The one with $\sigma = 1$

**B.** The one with $\sigma = 2$

<details class="vote"><summary>Answer</summary>

Neither. Only the width depends on $\sigma$.

</details>"""


@contextmanager
def running_lab(folder, *options, plain=False):
    """Serve folder/course, with settings of its own. Yields the address.

    `rbf-course lab` copies the course there first. With `plain`, the server is `jupyter lab`.
    """
    settings = folder / "config/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    offline = {"fetchNews": "false", "checkForUpdates": False}
    (settings / "notification.jupyterlab-settings").write_text(json.dumps(offline))
    own = Path(tempfile.mkdtemp(dir=folder))
    places = {"JUPYTER_CONFIG_DIR": folder / "config", "JUPYTER_DATA_DIR": folder / "data"}
    places |= {"JUPYTERLAB_WORKSPACES_DIR": own / "workspaces"}
    program = ["jupyterlab", "--allow-root"] if plain else ["rbf_course", "lab"]
    command = [sys.executable, "-m", *program, folder / "course", "--no-browser", *options]
    command += ["--ip", "127.0.0.1", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    with running_server(command, places, own) as address:
        yield address


@contextmanager
def running_server(command, places, own):
    """Start a Jupyter server that keeps its log in the folder `own`. Yields the address."""
    places = places | {"JUPYTER_RUNTIME_DIR": own}
    with (own / "lab.log").open("w") as log:
        environment = os.environ | {name: str(place) for name, place in places.items()}
        server = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while "To access the server" not in (own / "lab.log").read_text():  # said once its file is written
            assert server.poll() is None and time.monotonic() < deadline, (own / "lab.log").read_text()
            time.sleep(0.2)
        found = json.loads(next(own.glob("jpserver-*.json")).read_text())
        yield f"{found['url']}?token={found['token']}"
    finally:
        server.terminate()
        server.wait()


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def wait_for_notebook(page, path):
    page.wait_for_function(
        """path => {
            const panel = window.jupyterapp?.shell.currentWidget
            return panel?.context?.path === path && panel.sessionContext.session?.kernel?.status === 'idle'
        }""",
        arg=path,
    )


def write_notebook(path, cells):
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)


def open_notebook(page, address, path):
    """Load JupyterLab with this notebook alone."""
    page.goto(address.replace("?", f"lab/tree/{path}?reset&"))
    wait_for_notebook(page, path)


def close_notebook(page):
    """Close it without saving, and stop its kernel."""
    page.evaluate(
        """async () => {
            const panel = jupyterapp.shell.currentWidget
            await panel.sessionContext.shutdown()
            panel.dispose()
        }"""
    )
