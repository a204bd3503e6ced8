#!/usr/bin/env python3
"""Sets Rulewright up in `.venv` and runs it: `python3 run.py build`, `python3 run.py test`."""

from __future__ import annotations

import ctypes.util
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEEDS_PANGO = ("build", "serve", "publish", "diff", "test")
PANGO_INSTALLS = {
    "apt-get": ["apt-get update", "apt-get install -y libpango-1.0-0 libpangoft2-1.0-0"],
    "dnf": ["dnf install -y pango"],
    "zypper": ["zypper --non-interactive install libpango-1_0-0"],
    "pacman": ["pacman -S --needed --noconfirm pango"],
    "apk": ["apk add pango"],
    "brew": ["brew install pango"],
}


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may start this script)
        sys.exit("Rulewright needs Python 3.11 or later.")
    command = words[0] if words else ""
    install_packages(".[dev]" if command in ("test", "setup") else ".")
    if command in (*NEEDS_PANGO, "setup") and not has_pango():
        install_pango()
    if command == "setup":
        return 0
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *words[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "rulewright", *words])


def install_packages(requirement: str) -> None:
    """Only when the environment is new, has moved, or the pins have changed."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    state = hashlib.sha256(b"".join([*inputs, os.fsencode(ROOT)])).hexdigest()
    record = VENV / "installed"
    if record.exists() and record.read_text() in (f"{state} {requirement}", f"{state} .[dev]"):
        return
    print("Installing Rulewright and its packages in .venv", file=sys.stderr)
    if not record.exists() and run([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python's venv module is needed. On Debian and Ubuntu: apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run([*pip, "--constraint", "constraints.txt", "--editable", requirement]):
        sys.exit("The packages could not be installed; pip says why above.")
    # pip compiles what it installs, but not an editable project.
    run([str(PYTHON), "-m", "compileall", "-q", "src"])
    record.write_text(f"{state} {requirement}")


def has_pango() -> bool:
    if ctypes.util.find_library("pangoft2-1.0"):
        return True
    # WeasyPrint looks in a few more places.
    return not subprocess.run([PYTHON, "-c", "import weasyprint"], capture_output=True).returncode


def install_pango() -> None:
    manager = next((name for name in PANGO_INSTALLS if shutil.which(name)), None)
    if os.name == "nt":
        sys.exit("PDFs need Pango. In the MSYS2 shell, run:\n  pacman -S mingw-w64-x86_64-pango")
    if manager is None:
        sys.exit("PDFs need Pango. With conda, run:\n  conda install -c conda-forge pango")
    is_root = sys.platform != "win32" and os.geteuid() == 0
    prefix = "" if is_root or manager == "brew" else "sudo "
    steps = [prefix + step for step in PANGO_INSTALLS[manager]]
    advice = "PDFs need the Pango library. This installs it:\n  " + " && ".join(steps)
    print(advice, file=sys.stderr)
    if sys.stdin.isatty():
        agreed = input("Run that now? [y/N] ").strip().lower() in ("y", "yes")
    else:
        agreed = is_root
    if not agreed or any(run(shlex.split(step)) for step in steps) or not has_pango():
        sys.exit("Pango is not installed. Run the line above, then try again.")


def run(command: list[str]) -> int:
    """Set-up talks on standard error, since standard output is for results."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
