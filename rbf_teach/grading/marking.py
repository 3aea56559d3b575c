"""Marking one notebook. Its values are compared here, outside the process that produced them."""

import re
from dataclasses import dataclass, field

from rbf_course.checks.tasks import Task
from rbf_course.checks.verdicts import Verdict, judge

from ..given_lines import digests, digests_of_format_1
from ..standalone import is_set_up
from .answers import student_writing
from .key import AnswerKey
from .notebook import Notebook
from .runner import Run, Runner

IS_THE_SOLUTION = "solution: it is the set's own solution notebook"
STOPPED = Verdict("stopped", "It was stopped: it ran too long, took too much memory, or crashed Python.")
UNDEFINED = Verdict("blank", "No function has this name. Was it renamed, or has its cell a syntax error?")


@dataclass
class Attempt:
    """All that is known of one file. It has no verdicts if it could not be marked."""

    file: str
    digest: str = ""
    flags: list[str] = field(default_factory=list)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    student_id: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    other_text: str = ""
    printed: str = ""
    is_marked: bool = False
    edition: str = ""  # of the key that marked it
    page: str = ""  # the marker's page on it, by which the workbooks know it

    def earned(self, task: str, key: AnswerKey) -> float | None:
        return key.public[task].points * bool(self.verdicts[task]) if task in self.verdicts else None

    def score(self, key: AnswerKey) -> float | None:
        """Return the points for code, if it has been marked on every task."""
        earned = [self.earned(task, key) for task in key.points("function")]
        return sum(filter(None, earned)) if self.is_marked and None not in earned else None

    def covers(self, key: AnswerKey) -> bool:
        return key.points("function", "written").keys() <= self.verdicts.keys() | self.answers.keys()

    @property
    def is_untouched(self) -> bool:
        no_code = all(verdict.status == "blank" for verdict in self.verdicts.values())
        return self.is_marked and no_code and not any(self.answers.values()) and not self.other_text


def mark(file: str, notebook: Notebook, key: AnswerKey, runner: Runner) -> Attempt:
    """Run a notebook, judge each coding task, and collect what the student wrote."""
    if notebook.problem:
        return Attempt(file, flags=[f"unreadable: {notebook.problem}"])
    if not notebook.belongs_to(key.public):
        return Attempt(file, notebook.digest, [f"wrong set: it holds no task of {key.name}"])

    given = {*key.given_lines, *notebook.given_lines, *digests_of_format_1()}
    questions = {name: key.questions[name] for name in key.points("written")}
    cells = [cell for cell in notebook.cells if not is_set_up(cell.source)]
    writing = student_writing(cells, given, questions)

    run = runner.run(notebook, key)
    verdicts = {
        name: _best_verdict(run, key.public[name], key.fresh[name]) for name in key.points("function")
    }
    flags = _doubts(notebook, given, run, [name for name, verdict in verdicts.items() if not verdict])
    if absent := notebook.never_had(key.points("function", "written")):
        flags.append(f"task missing: this older copy of the set has no {', '.join(absent)}")
    printed = "\n\n".join(run.printed.values())
    return Attempt(
        file, notebook.digest, flags, verdicts, run.student_id, *writing, printed, True, key.edition
    )


def _best_verdict(run: Run, public: Task, fresh: Task) -> Verdict:
    """A right version earns the points. Failing that, the verdict is on the last one that was checked."""
    versions = sorted(run.versions.get(public.name, []), key=lambda version: version.was_checked)
    verdicts = [_verdict(version.outcomes, public, fresh) for version in reversed(versions)]
    if not verdicts:
        return UNDEFINED if run.done else STOPPED
    return max(verdicts, key=lambda verdict: (bool(verdict), verdict.status != "blank"))


def _verdict(outcomes: object, public: Task, fresh: Task) -> Verdict:
    """Examples come from the self-check's inputs only, so that feedback gives no fresh case away."""
    if not isinstance(outcomes, list):
        return STOPPED
    n_public = len(public.inputs)
    try:
        on_known = judge(public, outcomes[:n_public])
        on_fresh = judge(fresh, outcomes[n_public:]) if on_known else on_known
    except Exception:  # whatever a submission sends must not stop the batch
        return Verdict("wrong", "Its result could not be read.")
    if on_known and not on_fresh:
        general = "It is right on the self-check's inputs, but not on others of the same kind."
        is_diagnosed = on_fresh.status in ("mistake", "forbidden")
        return Verdict(on_fresh.status, on_fresh.message if is_diagnosed else general)
    return on_known


def _doubts(notebook: Notebook, given: set[str], run: Run, failed: list[str]) -> list[str]:
    """Return the reasons why a mark may be the grader's doing, or not the student's."""
    flags = []
    if failed and not run.done:
        flags.append("not finished: it hangs or crashes in too many places, so the score may be too low")
    elif failed and run.stopped:
        flags.append(f"timed out or crashed: {', '.join(step.partition(':')[0] for step in run.stopped)}")
    # A question may quote a function, so only cells that the student has typed in count.
    texts = [cell.source for cell in notebook.cells if not cell.is_code and digests([cell.source]) - given]
    for name in failed:
        if any(re.search(rf"\bdef +{name}\b|\b{name} *= *lambda\b", text) for text in texts):
            flags.append(f"answer in a text cell: {name}")
    if run.missing_modules and failed:
        flags.append(f"neither installed nor handed in: {', '.join(sorted(run.missing_modules))}")
    if "BEGIN SOLUTION" in notebook.code and "define.function(" in notebook.code:
        flags.append(IS_THE_SOLUTION)
    return flags
