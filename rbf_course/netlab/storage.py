"""MATLAB's .mat files, in both directions, and Netlab's plain-text data files."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat, savemat
from scipy.io.matlab import mat_struct

from ..core.arguments import check_unmasked
from ..files import replacing
from .conventions import not_ported, outputs
from .options import Options
from .structures import GMM, GTM, RBF, Structure, as_covar_type

STRUCTURES: dict[str, type[Structure]] = {"rbf": RBF, "gmm": GMM, "gtm": GTM}
HEADER = re.compile(r"\s*nin\s+(\d+)\s+nout\s+(\d+)\s+ndata\s+(\d+)(?!\S)", re.IGNORECASE)


def _from_struct(name: str, struct: mat_struct) -> Any:
    public = [field for field in vars(struct) if not field.startswith("_")]  # as MATLAB's names all are
    fields = {field: _from_matlab(f"{name}.{field}", getattr(struct, field)) for field in public}
    kind = STRUCTURES.get(str(fields.get("type")))
    if kind is None:
        return fields
    if kind is RBF and "index" in fields:
        raise not_ported(f"grouped priors, which {name} has", "give it one alpha, and remove its index")
    if kind is GMM:
        as_covar_type(f"{name}.covar_type", fields.get("covar_type", ""))
    return kind.shaped(name, kind(**fields))


def _from_matlab(name: str, value: Any) -> Any:
    if isinstance(value, mat_struct):
        return _from_struct(name, value)
    if type(value) is not np.ndarray:  # a sparse matrix or a function handle
        return value
    if value.dtype.kind == "U":
        return "".join(value.flat) if value.size <= 1 else value.tolist()
    if value.dtype == object:
        items = [_from_matlab(name, item) for item in value.ravel(order="F")]
        return items[0] if value.size == 1 and isinstance(value.flat[0], mat_struct) else items
    if value.dtype.kind in "biu":  # MATLAB stores whole doubles as small integers, which would wrap around
        value = value.astype(float)
    return value.item() if value.size == 1 else value


def load(path: str | Path) -> dict[str, Any]:
    """Return the variables of a .mat file by name.

    Netlab's structures become ours, other structures dicts, cell arrays lists, and 1×1 matrices numbers.
    """
    with Path(path).open("rb") as file:
        try:
            variables = loadmat(file, struct_as_record=False)
        except Exception as error:  # SciPy has a different one for each way in which a file can be wrong
            raise ValueError(
                f"cannot read {path}: it is a v7.3 file, an Octave text file, or damaged."
                " In MATLAB or Octave, save it again with -v7: save('-v7', 'name.mat')"
            ) from error
    return {name: _from_matlab(name, value) for name, value in variables.items() if not name.startswith("__")}


def _named(variables: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    for name in variables:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,62}", str(name)):
            raise ValueError(f"{name!r} is no MATLAB name: use a letter, then letters, digits or _ (ASCII)")
    return {name: _to_matlab(prefix + name, value) for name, value in variables.items()}


def _to_matlab(name: str, value: Any) -> Any:
    if isinstance(value, Structure):
        fields = value.shaped(name, value).fields()
        rows = {key: v[None] for key, v in fields.items() if np.ndim(v) == 1 and key != "mask"}
        return _named(fields | rows, f"{name}.")
    if isinstance(value, dict):
        return _named(value, f"{name}.")
    if isinstance(value, str):
        if not value.isascii():
            raise ValueError(f"{name} must be ASCII text, as Octave cuts other text short, got {value!r:.60}")
        return value
    if isinstance(value, Options):
        return np.array([list(value)])
    if isinstance(value, list | tuple) and value and all(isinstance(item, Options) for item in value):
        return np.array([list(row) for row in value])
    if isinstance(value, list | tuple) and any(isinstance(item, Structure | dict | str) for item in value):
        return np.fromiter((_to_matlab(name, item) for item in value), dtype=object)[None]
    check_unmasked(name, value)
    array = np.asarray(value)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be a structure, options, text or real numbers, got {value!r:.60}")
    return array.astype(float) if array.size else np.zeros((0, 0))


def save(path: str | Path, /, **variables: Any) -> None:
    """Write a .mat file that Netlab can use: every number is a double, and 1-D data are a column.

    The file is written beside its place and then moved there, so a failure leaves an older one as it was.
    """
    contents = _named(variables)
    if not contents:
        raise ValueError("name the variables to save, as in save(path, net=net)")
    with replacing(Path(path).resolve()) as scratch:
        savemat(scratch, contents, oned_as="column", long_field_names=True)


def _number(word: str, path: str | Path, line: int) -> float:
    try:
        if math.isfinite(number := float(word)):
            return number
    except ValueError:
        pass
    raise ValueError(
        f"{path}, line {line}: {word!r:.40} is not a finite number;"
        " write decimals with a point, and split numbers by white space"
    )


def datread(path: str | Path, *, nargout: int = 1) -> Any:
    """Return x, t, nin, nout and ndata.

    The file holds `nin 2`, `nout 1`, `ndata 12`, then each row's inputs and targets, split by white space.
    """
    text = Path(path).read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError(f"{path} is UTF-16 or not text at all; save it as UTF-8")
    header = HEADER.match(text)
    if header is None:
        raise ValueError(
            f"{path} must start with its sizes, as in 'nin 2', 'nout 1', 'ndata 12', got {text[:40]!r}"
        )
    nin, nout, ndata = map(int, header.groups())
    lines = enumerate(text[header.end() :].split("\n"), start=header[0].count("\n") + 1)
    numbers = np.fromiter((_number(word, path, n) for n, line in lines for word in line.split()), float)
    needed = ndata * (nin + nout)
    if len(numbers) != needed:
        gap = abs(needed - len(numbers))
        raise ValueError(
            f"{path}: {gap} {'number is' if gap == 1 else 'numbers are'}"
            f" {'missing' if len(numbers) < needed else 'left over'};"
            f" {ndata} rows of {nin} + {nout} need {needed}, and it holds {len(numbers)}"
        )
    rows = numbers.reshape(ndata, nin + nout)
    return outputs(nargout, rows[:, :nin], rows[:, nin:], nin, nout, ndata)
