"""Working through a tall array in blocks of rows, so that an N×H matrix never has to exist whole."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401 (the thread controller sees only the libraries that are loaded)
from threadpoolctl import ThreadpoolController

from .arguments import Array

BLOCK_ENTRIES = 2**16  # half a megabyte of floats, which stays in the processor's cache

_controller = ThreadpoolController()
_limiting = Lock()


@contextmanager
def _limit() -> Iterator[None]:
    """Threads slow small products down, most of all when SciPy's pool and NumPy's take turns at the cores."""
    # The limit is the whole process's. A call that overlaps another would find a limit of 1 and later
    # "restore" that for good, so only the first call touches it.
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _controller.limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()


one_thread = _limit()  # a decorator


def row_blocks(n_rows: int, n_columns: int, at_least: int = 64) -> Iterator[slice]:
    """Yield slices that cover `n_rows`, each sized for work on `n_columns` numbers a row."""
    step = max(at_least, BLOCK_ENTRIES // n_columns)
    return (slice(start, start + step) for start in range(0, n_rows, step))


def by_blocks(function: Callable[[Array], Array], X: Array, n_columns: int) -> Array:
    """Return `function(X)`, for a function that treats each row on its own."""
    for rows in row_blocks(len(X), n_columns):
        part = function(X[rows])
        if rows.start == 0:
            whole = np.empty((len(X), *part.shape[1:]), part.dtype)
        whole[rows] = part
    return whole


@one_thread
def sum_blocks(
    function: Callable[[slice], tuple], n_rows: int, n_columns: int, at_least: int = 256
) -> list[Any]:
    """Return `function(all rows)`, for a function that returns several sums over the rows that it is given."""
    first, *others = row_blocks(n_rows, n_columns, at_least)
    totals = list(function(first))
    for rows in others:
        for index, part in enumerate(function(rows)):
            totals[index] += part
    return totals


def triangular_factor(blocks: Iterable[Array]) -> Array:
    """Return R of the QR factorization of the stacked blocks, holding only one block at a time.

    For blocks of [Φ T], the few rows of R pose the same least-squares problem as all N rows.
    """
    kept: list[Array] = []
    for block in blocks:
        kept = [np.asarray(np.linalg.qr(np.vstack([*kept, block]), mode="r"))]
    return kept[0]
