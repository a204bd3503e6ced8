#!/usr/bin/env python3
"""Sets Rulewright up in `.venv` and runs it: `python3 run.py build`, `python3 run.py test`."""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
# `-P` keeps the current folder, which may be a stranger's book, off the import path.
RULEWRIGHT = [PYTHON, "-P", "-m", "rulewright"]


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may start this script)
        sys.exit("Rulewright needs Python 3.11 or later.")
    command = words[0] if words else ""
    install_packages(".[dev]" if command in ("test", "setup") else ".")
    if command == "test":
        pytest = [PYTHON, "-m", "pytest", "-n", "auto", *words[1:]]
        return run([*RULEWRIGHT, "setup"]) or hand_over(pytest, ROOT)
    # Whoever runs this script has asked for all that a build needs.
    os.environ.setdefault("RULEWRIGHT_FETCH_PANGO", "yes")
    return hand_over([*RULEWRIGHT, *words], Path.cwd())


def install_packages(requirement: str) -> None:
    """Only when the environment is new, has moved, or the pins have changed."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    state = hashlib.sha256(b"".join([*inputs, os.fsencode(ROOT)])).hexdigest()
    record = VENV / "installed"
    installed = record.read_text("ascii") if record.exists() else ""
    if installed in (f"{state} {requirement}", f"{state} .[dev]"):
        return
    print("Installing Rulewright and its packages in .venv", file=sys.stderr)
    if not installed and run([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python's venv module is needed. On Debian and Ubuntu: apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run([*pip, "--constraint", "constraints.txt", "--editable", requirement]):
        sys.exit("The packages could not be installed; pip says why above.")
    # pip compiles what it installs, but not an editable project.
    run([PYTHON, "-m", "compileall", "-q", "src"])
    record.write_text(f"{state} {requirement}", "ascii")


def run(command: list[str]) -> int:
    """Set-up talks on standard error, since standard output is for results."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr)


def hand_over(command: list[str], folder: Path) -> int:
    """Ctrl+C reaches the command too, which is left all the time it needs to tidy up."""
    with subprocess.Popen(command, cwd=folder) as process:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return process.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
