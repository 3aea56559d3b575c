"""Self-checks for the exercises: `check`, `hint`, `practice` and `progress` for students, `define` for authors."""

from .by_hand import practice, vote
from .closing import progress
from .student import check, hint
