"""Reading X and y. scikit-learn does the checking; this names the column and the row at fault."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..core.arguments import Array, Indices, check_unmasked

MOST_CLASSES = 1000  # calibration has a parameter for each pair


def column_names(X: Any) -> list | None:
    """Return a DataFrame's column names, even where they are numbers, which scikit-learn would not record."""
    return X.columns.tolist() if isinstance(X, pd.DataFrame) else None


def check_column_order(X: Any, fitted: list | None) -> None:
    """Refuse a DataFrame that has the fitted columns in another order."""
    columns = column_names(X)
    if not columns or not fitted or columns == fitted or set(columns) != set(fitted):
        return
    found, expected = next((a, b) for a, b in zip_longest(columns, fitted) if a != b)
    raise ValueError(
        "The feature names should match those that were passed during fit.\n"
        "Feature names must be in the same order as they were in fit.\n"
        f"X has column {found!r} where {expected!r} was."
    )


def read_inputs(model: BaseEstimator, X: Any, fitting: bool) -> Array:
    """Return X as finite floats. When fitting, scikit-learn records its columns, and later calls must match."""
    if isinstance(X, pd.DataFrame):
        validate_data(model, X, reset=fitting, skip_check_array=True)  # a wrong column outranks a wrong cell
        return _as_floats("X", X, estimator=model)
    if _is_dict(X):
        raise TypeError("X is a dict. Pass pd.DataFrame([row]) for a row, or pd.DataFrame(columns).")
    if isinstance(X, list | tuple) and X and _is_dict(X[0]):
        raise TypeError("X is a list of dicts. Pass pd.DataFrame(X).")
    numbers = _as_floats("X", X, estimator=model)
    validate_data(model, X if hasattr(X, "columns") else numbers, reset=fitting, skip_check_array=True)
    return numbers


def read_targets(model: BaseEstimator, y: Any, n_rows: int) -> Array:
    """Return y as finite floats, of shape (N,) or (N, M)."""
    _check_given(model, y)
    targets = _as_floats("y", y, ensure_2d=False)
    _check_length(targets, n_rows)
    return targets


def read_labels(model: BaseEstimator, y: Any, n_rows: int) -> tuple[np.ndarray, Indices]:
    """Return the sorted classes, and each row's index among them."""
    _check_given(model, y)
    _check_no_label_missing(y)
    y = column_or_1d(y, warn=True)
    if y.dtype.kind == "f":
        _as_floats("y", y, ensure_2d=False)
    check_classification_targets(y)
    classes, labels = np.unique(y, return_inverse=True)
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise ValueError(f"y must have 2 to {MOST_CLASSES} classes, got {len(classes)} class(es)")
    _check_length(labels, n_rows)
    return classes, labels


def _check_given(model: BaseEstimator, y: Any) -> None:
    if y is None:
        raise ValueError(f"{type(model).__name__} requires y to be passed, but the target y is None")
    if _is_dict(y):
        raise TypeError("y is a dict. Pass pd.Series(y), or pd.DataFrame(y) for several targets.")


def _check_length(y: np.ndarray, n_rows: int) -> None:
    if len(y) != n_rows:
        raise ValueError(f"X and y must have the same number of rows, got {n_rows} and {len(y)}")


def _check_no_label_missing(y: Any) -> None:
    """Refuse a missing label, which would otherwise become a class or break the sorting."""
    check_unmasked("y", y)
    labels = np.asarray(y, dtype=object if isinstance(y, list | tuple) else None)  # or NaN would become "nan"
    missing = np.argwhere(np.atleast_1d(pd.isna(labels)))
    if len(missing):
        name = f" in column {y.name!r}" if isinstance(y, pd.Series) and y.name is not None else ""
        raise ValueError(f"y has a missing label (NaN){name}, at position {missing[0, 0]}")


def _is_dict(values: Any) -> bool:
    return isinstance(values, Mapping) and not issparse(values)  # one kind of sparse matrix is a dict too


def _as_floats(name: str, values: Any, **options: Any) -> Array:
    check_unmasked(name, values)
    try:
        dtypes = values.dtypes if isinstance(values, pd.DataFrame) else [getattr(values, "dtype", None)]
        if any(getattr(dtype, "kind", "") in ("m", "M") for dtype in dtypes):
            raise TypeError("As numbers, their unit would depend on how they were stored.")
        return check_array(values, dtype=float, input_name=name, **options)
    except (TypeError, ValueError) as error:
        if fault := _first_fault(values):
            kind = TypeError if isinstance(error, TypeError) else ValueError
            detail = str(error).splitlines()[0]
            raise kind(f"{name} must hold finite numbers, but {fault}. ({detail})") from None
        raise


def _first_fault(values: Any) -> str | None:
    """Describe the first cell that is not a finite number."""
    if not isinstance(values, pd.DataFrame | pd.Series | np.ndarray | list) or np.ndim(values) not in (1, 2):
        return None
    for column, cells in pd.DataFrame(values).items():
        if cells.dtype.kind == "c":
            continue
        if cells.dtype.kind in "mM":
            return f"column {column!r} holds dates or durations; turn them into seconds or days"
        numbers = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        for row in np.flatnonzero(~np.isfinite(numbers))[:1]:
            cell = cells.iloc[row]
            what = f"the text {str(cell)!r}" if isinstance(cell, str) else repr(cell)
            what = "infinity" if np.isinf(numbers[row]) else "NaN" if cells.isna().iloc[row] else what
            return f"column {column!r} holds {what} in row {cells.index[row]}"
    return None
