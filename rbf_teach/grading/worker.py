"""The process in which a submission runs. It gets the fresh inputs, but never what they should give.

It announces each step before taking it. If a step hangs or kills the process, `runner` starts it again with
that step left out.
"""

import ast
import json
import os
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any

from rbf_course.checks.attempts import Tail, outcome_of
from rbf_course.checks.tasks import Task
from rbf_course.checks.verdicts import Verdict, judge

MOST_MEMORY = 2_000_000_000  # bytes
MOST_PROCESSES = 32
MOST_VERSIONS = 20  # of one answer, tried at the end


class Worker:
    """Runs one job, and writes one JSON object a line to `reports`."""

    def __init__(self, job: dict, reports: IO[str]) -> None:
        self.job = job
        self.reports = reports
        self.tasks = {task["name"]: Task(**task) for task in job["tasks"]}
        self.versions: dict[str, list] = {name: [] for name in job["fresh_inputs"]}
        self.statement_step = ""
        self.shell = _quiet_shell()

    def report(self, **message: Any) -> None:
        self.reports.write(json.dumps(message) + "\n")
        self.reports.flush()

    def begin(self, step: str) -> bool:
        """Start the clock for a step, and return whether it may be taken."""
        self.report(step=step)
        return step not in self.job["skip"]

    def try_answer(self, task: Task, answer: object, was_checked: bool) -> Verdict:
        """Report what the answer gives now. Only one that passes the self-check meets the fresh inputs."""
        code = getattr(answer, "__code__", None)
        step = f"{task.name}: {code and (code.co_filename, code.co_firstlineno)}"
        if step in self.job["skip"]:
            self.report(task=task.name, outcomes=None, was_checked=was_checked)
            return Verdict("stopped", "")

        def outcomes_on(inputs: list) -> list:
            with redirect_stdout(Tail()):
                return [outcome_of(task, answer, arguments) for arguments in inputs if self.begin(step)]

        outcomes = outcomes_on(task.inputs)
        if verdict := judge(task, outcomes):
            outcomes += outcomes_on(self.job["fresh_inputs"].get(task.name, []))
        self.report(task=task.name, outcomes=outcomes, was_checked=was_checked)
        return verdict

    def check(self, name: str, answer: object = None) -> Verdict:
        """Stands in for the student's `check`, so that an answer is marked before later cells can spoil it."""
        if name not in self.tasks or self.tasks[name].kind == "written":
            return Verdict("error", "")
        verdict = self.try_answer(self.tasks[name], answer, was_checked=True)
        self.begin(self.statement_step)
        return verdict

    def run_cell(self, number: int, source: str) -> None:
        """Statement by statement, so that one that fails does not take the rest of its cell with it."""
        if not self.begin(f"code cell {number}"):
            return
        try:
            code = self.shell.transform_cell(source)
            statements = ast.parse(code).body
        except Exception:
            return
        file_name = self.shell.compile.cache(code, number)  # lets a verdict quote the line that failed
        with redirect_stdout(Tail()) as printed:
            for place, statement in enumerate(statements):
                self.statement_step = f"code cell {number}: statement {place}"
                if self.begin(self.statement_step):
                    self.run_statement(statement, file_name)
                else:
                    print(f"(Code cell {number} was stopped. A larger --timeout may show its results.)")
                self.note_variables()
        if printed.text.strip():
            self.report(cell=number, printed=printed.text.strip("\n"))

    def run_statement(self, statement: ast.stmt, file_name: str) -> None:
        with suppress(BaseException), self.shell.builtin_trap:
            try:
                exec(compile(ast.Module([statement], []), file_name, "exec"), self.shell.user_ns)
            except ModuleNotFoundError as error:
                self.report(missing_module=error.name)

    def note_variables(self) -> None:
        """Keep each version of each answer, and the student's ID, before a later statement replaces them."""
        for name, seen in self.versions.items():
            answer = self.shell.user_ns.get(name)
            if callable(answer) and not any(answer is old for old in seen):
                seen.append(answer)
        student_id = self.shell.user_ns.get("STUDENT_ID")
        if isinstance(student_id, str | int) and str(student_id).strip():
            self.report(student_id=str(student_id).strip())

    def run(self) -> None:
        _replace_self_checks(check=self.check, hint=_nothing, practice=_nothing, progress=_nothing)
        for name, source in self.job["modules"].items():
            Path(f"{name}.py").write_text(source, encoding="utf-8")
        sys.path.append(str(Path.cwd()))
        for number, source in enumerate(self.job["cells"], start=1):
            self.run_cell(number, source)
        for name, seen in self.versions.items():
            for answer in seen[-MOST_VERSIONS:]:
                self.try_answer(self.tasks[name], answer, was_checked=False)
        self.report(done=True)


def _nothing(*_arguments: object, **_options: object) -> None:
    pass


def _replace_self_checks(**stand_ins: object) -> None:
    """`rbf_course.check` and the others are looked up in `rbf_course.checks` on every use."""
    from rbf_course import checks

    vars(checks).update(stand_ins)


def _quiet_shell() -> Any:
    """Return an IPython shell in which figures are never drawn: nobody would see them, and they are slow."""
    import matplotlib.pyplot as plt
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    for method in ["draw", "tight_layout"]:
        setattr(plt.Figure, method, _nothing)
    plt.show = lambda *_arguments, **_options: plt.close("all")
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.register_magic_function(_nothing, "line", "matplotlib")
    shell.display_pub.publish = _nothing
    return shell


def _limit_resources() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main() -> None:
    """Read a job from standard input, and report on standard output."""
    job = json.load(sys.stdin)  # which leaves nothing for input() to wait for
    reports = os.fdopen(os.dup(1), "w")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _limit_resources()
    Worker(job, reports).run()
    os._exit(0)  # without waiting for threads that the submission left running


if __name__ == "__main__":
    main()
