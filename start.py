"""Install the course into .venv beside this file, and run it. Needs only Python 3.11 or later.

python3 start.py            open the course in JupyterLab
python3 start.py slides     the same, with the slide show extension
python3 start.py add ZIP    add a later hand-out to this folder, and keep your edits
python3 start.py test       run the whole course's tests; further arguments go to pytest
python3 start.py COMMAND    run rbf-course's build, handout, grade, publish, exam or quiz
"""

import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = dict.fromkeys(["build", "slides", "grade", "publish", "exam", "quiz"], "[teach]") | {
    "test": "[test]"
}
# Where all the tested versions in constraints.txt come ready-built.
LAST_PYTHON = (3, 14)
SYSTEMS = [("linux", "x86_64"), ("linux", "aarch64"), ("win32", "AMD64"), ("darwin", "arm64")]


def run_step(command: list) -> int:
    """Return the exit status. The step's errors pass through here, so that none is shown after Ctrl+C."""
    child = subprocess.Popen(command, cwd=HERE, stderr=subprocess.PIPE, text=True, errors="replace")
    try:
        for line in child.stderr:
            print(line, end="", file=sys.stderr, flush=True)
        return child.wait()
    finally:
        stop(child)


def stop(child: subprocess.Popen) -> None:
    """Ctrl+C has reached the child too. Give it a moment to tidy up."""
    try:
        child.wait(timeout=1.5)
    except subprocess.TimeoutExpired:
        child.kill()


def environment_works() -> bool:
    trial = [PYTHON, "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(trial, capture_output=True).returncode == 0


def choice_of_versions() -> list:
    """Return pip's options for the tested versions, or elsewhere for the newest that need no compiler."""
    if sys.version_info[:2] <= LAST_PYTHON and (sys.platform, platform.machine()) in SYSTEMS:
        return ["--constraint", "constraints.txt"]
    return ["--prefer-binary"]


def install(extra: str) -> None:
    """Install once, and again when the requirements change or the folder moves, so later starts work offline."""
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    lists = [(HERE / name).read_text(encoding="utf-8") for name in ["pyproject.toml", "constraints.txt"]]
    wanted = "\n".join([str(HERE), *lists])
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. The first time takes a few minutes.", flush=True)
    # Making it again would fail on Windows while JupyterLab is open: a running python.exe cannot be replaced.
    if not environment_works() and run_step([sys.executable, "-m", "venv", ENVIRONMENT]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu: sudo apt install python3-venv")
    options = ["--quiet", *choice_of_versions()]
    if run_step([PYTHON, "-m", "pip", "install", *options, "--editable", f".{extra}"]):
        sys.exit("The installation failed, for the reason above. Run this again to retry.")
    stamp.write_text(wanted, encoding="utf-8")


def run_command(command: str, arguments: list) -> int:
    child = subprocess.Popen([PYTHON, "-m", "rbf_course", command, *arguments])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child gets Ctrl+C too, and has kernels to end
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"The course needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["lab", *arguments]
    command, *rest = arguments
    install(EXTRAS.get(command, "[lab]"))
    if command == "test":
        return run_step([PYTHON, "-m", "pytest", "--nbval", "-n", "auto", "--dist", "loadfile", *rest])
    return run_command("lab" if command == "slides" else command, rest)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)
