"""Putting a draw's numbers into a problem's text, where `@name` or `@name[0]` stands for each."""

import re
from collections.abc import Mapping
from textwrap import dedent
from typing import Any

import numpy as np

DECIMALS = 3
_PLACE = re.compile(r"@([A-Za-z]\w*)((?:\[\d+\])*)")
_OPERATOR = re.compile(r"(?:[-+/]|\\cdot|\\times)\s*$")


def written(value: Any) -> str:
    """Return TeX for a number, a vector or a matrix. A list's items are set between commas."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return r",\ ".join(map(written, value))
    if np.ndim(value) == 2:
        rows = r" \\ ".join(" & ".join(map(written, row)) for row in value)
        return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
    if np.ndim(value) == 1:
        return f"({', '.join(map(written, value))})"
    return np.format_float_positional(round(float(value), DECIMALS) + 0.0, trim="-")  # -0 + 0 is 0


def in_points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def filled(text: str, values: Mapping[str, Any]) -> str:
    """Return the text with its numbers. A negative one gets brackets after an operator, or before a power."""
    text = dedent(text).strip()

    def number(place: re.Match) -> str:
        if place[1] not in values:
            raise ValueError(f"its text has @{place[1]}, which is neither an input nor a step")
        value = values[place[1]]
        for index in re.findall(r"\d+", place[2]):
            value = value[int(index)]
        tex = written(value)
        is_operand = _OPERATOR.search(text[: place.start()][-12:]) or text.startswith("^", place.end())
        return f"({tex})" if tex.startswith("-") and is_operand else tex

    return _PLACE.sub(number, text)
