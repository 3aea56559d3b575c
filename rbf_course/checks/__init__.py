"""Self-checks for the exercises.

student.py    `check` and `hint`
by_hand.py    `practice` and `vote`
closing.py    `progress`, the list that closes a set
define.py     how an author defines a task
tasks.py      the record that is kept of it
attempts.py   calling an answer on the task's inputs
verdicts.py   saying what is wrong with its results
values.py     storing results, and comparing them
"""

from .by_hand import practice, vote
from .closing import progress
from .student import check, hint
