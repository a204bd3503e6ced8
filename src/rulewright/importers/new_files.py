"""Writes a file that a command makes for the author, refusing to overwrite one."""

from __future__ import annotations

from pathlib import Path

from rulewright.diagnostics import fault


def write_new(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        hint = "name another file with --out, or delete this one first"
        raise fault(f"`{path}` exists already, and was left as it is", hint=hint) from None
