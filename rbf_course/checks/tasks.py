"""A task's record: its hints, and what right and wrong answers give on a few inputs. It holds no code."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..files import RECORDS, record_files

# What one call gave. It is one of:
#   {"value": encoded}, with "changed": an argument's name if the call altered it
#   {"error": the exception, "line": the student's line that raised it}
#   {"nothing": True}, if the function ended without returning a result
#   {"slip": what to tell the student}
#   {"forbidden": a function's name}
# A task that is judged by its held-out error expects {"value": the held-out targets, "error_to_beat": a number}.
Outcome = dict[str, Any]


@dataclass
class Task:
    """A function to write, a value to find, or a written answer."""

    name: str
    kind: str  # "function", "value" or "written"
    points: float
    hints: list[str]
    parameters: list[str] = field(default_factory=list)
    inputs: list[list] = field(default_factory=list)  # encoded arguments, for each case
    expected: list[Outcome] = field(default_factory=list)
    mistakes: dict[str, list[Outcome]] = field(default_factory=dict)  # by the message that names each
    tolerance: float = 1e-6
    freedom: str = "none"
    forbidden: list[str] = field(default_factory=list)
    allowed: list[str] = field(default_factory=list)

    @property
    def error_to_beat(self) -> float | None:
        return self.expected[0].get("error_to_beat") if self.expected else None


def read_record(path: Path) -> dict[str, Task]:
    """Return the tasks of one exercise set, by name."""
    return {task["name"]: Task(**task) for task in json.loads(path.read_bytes())}


def recorded_sets() -> dict[str, dict[str, Task]]:
    """Return each set's tasks."""
    return {name: read_record(path) for name, path in record_files(RECORDS).items()}
