import os
import subprocess
import sys

import pytest


@pytest.fixture
def without_pango(tmp_path):
    """The environment of a process that finds no Pango. Its data folder is `tmp_path / "data"`."""
    if sys.platform != "linux":
        pytest.skip("only Linux's loader can be misled like this")
    (tmp_path / "libpangoft2-1.0.so.0").write_bytes(b"")
    data = str(tmp_path / "data")
    environment = os.environ | {"LD_LIBRARY_PATH": str(tmp_path), "RULEWRIGHT_DATA": data}
    return {name: v for name, v in environment.items() if name != "RULEWRIGHT_FETCH_PANGO"}


@pytest.fixture
def start(project):
    """Starts the command in a process of its own, which loads its own Pango."""

    def start(words, environment, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE} | streams
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "rulewright", *words.split()],
            cwd=project.root,
            env=environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            **streams,
        )

    return start
