"""Installs the private Pango, whole or not at all."""

from __future__ import annotations

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from rulewright.diagnostics import fault
from rulewright.pango.libraries import find_pango, private_prefix

_UNFINISHED = "pango-unfinished-"


def install_pango() -> None:
    """Download it beside its place, and move it there once it is known to load."""
    prefix = private_prefix()
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        for killed in prefix.parent.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(killed, ignore_errors=True)
        with TemporaryDirectory("", _UNFINISHED, prefix.parent, True) as name:
            scratch = Path(name)
            _download(scratch / "new", scratch / "cache")
            with suppress(FileNotFoundError):
                prefix.rename(scratch / "old")
            (scratch / "new").rename(prefix)
    find_pango.cache_clear()


def _download(prefix: Path, cache: Path) -> None:
    """In another process, since the downloader's threads would go on writing after Ctrl+C."""
    # `-P` keeps the current folder, which may be a stranger's book, off the import path.
    command = [sys.executable, "-P", "-m", "rulewright.pango.download", str(prefix), str(cache)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            reason = process.communicate()[0].decode(errors="replace").strip()
        finally:
            process.kill()
            process.wait()
    if process.returncode:
        reason = reason or "the download was stopped"
        hint = "check the connection and the room on the disk, then run `rulewright setup` again"
        raise fault(f"Pango could not be fetched, and nothing was installed: {reason}", hint=hint)
