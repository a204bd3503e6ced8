"""Runs a command that goes on until Ctrl+C."""

import signal
import subprocess
import sys
from contextlib import contextmanager


def _allow_ctrl_c():
    """A shell's background jobs ignore it, and their children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running(project, *words):
    command = [sys.executable, "-m", "rulewright", *words, "--jobs", "1"]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, cwd=project.root, stdout=pipe, stderr=pipe, text=True, preexec_fn=_allow_ctrl_c
    ) as process:
        try:
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            try:
                assert "Traceback" not in process.communicate(timeout=60)[1]
            finally:
                process.kill()
