"""Running a notebook, and keeping only the outputs that are worth storing."""

import asyncio
import base64
import copy
import io
import json
import os
import re
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from pathlib import Path
from typing import Any, TypeVar

from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell
from PIL import Image

from rbf_course.files import CourseError

CELL_SECONDS = 300
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Notebooks run side by side, and linear algebra threads that outnumber the cores slow each other badly.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

Result = TypeVar("Result")


class _KernelLoop(asyncio.SelectorEventLoop):
    """A loop that can watch a kernel's sockets. Windows' default loop cannot, and pyzmq warns of it."""

    def add_signal_handler(self, *_arguments: Any) -> None:  # type: ignore[override]
        """Keep Ctrl+C from nbclient, which would stop one kernel and report that it had died."""


def wait_for(work: Coroutine[Any, Any, Result]) -> Result:
    """Return the result of work that runs notebooks. Ctrl+C ends their kernels at once."""
    with asyncio.Runner(loop_factory=_KernelLoop) as runner:
        return runner.run(work)


async def side_by_side(jobs: Sequence[Callable[[], Awaitable[Result]]]) -> list[Result]:
    """Run a job on each core, up to four, and return the results in order. A failure stops them all."""
    cores = asyncio.Semaphore(min(os.cpu_count() or 1, 4))

    async def in_turn(job: Callable[[], Awaitable[Result]]) -> Result:
        async with cores:
            return await job()

    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(in_turn(job)) for job in jobs]
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return [task.result() for task in tasks]


async def _connect(client: NotebookClient, kernel: AsyncKernelManager) -> None:
    channels = kernel.client()
    client.kc = channels
    channels.allow_stdin = False
    channels.start_channels(hb=False)  # the heartbeat's thread would make a default loop of its own
    try:
        await channels.wait_for_ready(timeout=CELL_SECONDS)
    except RuntimeError as error:
        raise DeadKernelError(str(error)) from None


async def _run_cells(notebook: NotebookNode, folder: Path, cell_seconds: int | None) -> None:
    kernel = AsyncKernelManager(kernel_name="python3")
    client = NotebookClient(
        notebook,
        kernel,
        timeout=cell_seconds,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    )
    finished = False
    try:
        await client.async_start_new_kernel(cwd=folder, env=ONE_THREAD | dict(os.environ))
        await _connect(client, kernel)
        await client.async_execute()
        finished = True
    except DeadKernelError:
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None  # nbclient takes being cancelled for the kernel's death
        raise
    finally:
        if kernel.has_kernel:
            await kernel.shutdown_kernel(now=not finished)
        if client.kc is not None:
            client.kc.stop_channels()


async def run_notebook(
    notebook: NotebookNode, path: Path, cell_seconds: int | None = CELL_SECONDS
) -> NotebookNode:
    """Return a copy of the notebook with fresh outputs, run in the folder of `path`."""
    notebook = copy.deepcopy(notebook)
    try:
        await _run_cells(notebook, path.parent, cell_seconds)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        without_colors = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        raise CourseError(f"{path} failed:\n{without_colors}") from None
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}}))
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # so that viewers without a kernel show the still
    return notebook


async def run_solution(
    notebook: NotebookNode, path: Path, seed: int | None = None
) -> tuple[NotebookNode, dict]:
    """Run a solution notebook. Return it with outputs, and its tasks as `define.export` gives them."""
    asking = copy.deepcopy(notebook)
    # Displayed, not printed: nbclient's tidying of printed text is quadratic in the length of a line.
    source = (
        f"from rbf_course.checks.define import export\ndisplay({{'text/plain': export({seed})}}, raw=True)"
    )
    asking.cells.append(new_code_cell(source))
    executed = await run_notebook(asking, path)
    answer = executed.cells.pop()
    return executed, json.loads(answer.outputs[-1].data["text/plain"])


def execute(notebook: NotebookNode, path: Path) -> NotebookNode:
    """Wait for `run_notebook`."""
    return wait_for(run_notebook(notebook, path))


def execute_solution(
    notebook: NotebookNode, path: Path, seed: int | None = None
) -> tuple[NotebookNode, dict]:
    """Wait for `run_solution`."""
    return wait_for(run_solution(notebook, path, seed))


def printed(notebook: NotebookNode) -> list:
    """Return the notebook's fingerprints and what each cell says and shows, apart from pixels."""
    return [notebook.metadata.get("rbf_course")] + [
        (
            cell.source,
            [out.get("text") or out.get("data", {}).get("text/plain") for out in cell.get("outputs", [])],
        )
        for cell in notebook.cells
    ]


def keep_pictures(stored: NotebookNode, fresh: NotebookNode) -> None:
    """Where a fresh picture has the very pixels of a stored one, keep that. Machines compress them differently.

    No tolerance would be safe: another version of matplotlib changes far more pixels than a moved point does.
    """
    known = {_pixels(data["image/png"]): data["image/png"] for data in _pictures(stored)}
    for data in _pictures(fresh):
        data["image/png"] = known.get(_pixels(data["image/png"]), data["image/png"])


def _pictures(notebook: NotebookNode) -> list[dict]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data for output in outputs if "image/png" in output.get("data", {})]


def _pixels(png: str) -> object:
    try:
        picture = Image.open(io.BytesIO(base64.b64decode(png)))
        return picture.size, picture.convert("RGBA").tobytes()
    except (OSError, ValueError):  # a damaged picture equals only itself
        return png
