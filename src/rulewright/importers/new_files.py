"""Names and writes the files that a command makes for the author, refusing to overwrite one."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import Path

from rulewright.diagnostics import BookError, Diagnostic, fault
from rulewright.sources.windows import is_device_name

MAX_SLUG_WORDS = 6
MAX_SLUG_LENGTH = 48

_SAFE_UNQUOTED = re.compile(r"(?:[\w+<(½¼¾—–−]|-(?=\w))[\w +\-<>()/.%'’×½¼¾—–−]*")


def write_new(path: Path, data: bytes) -> None:
    if sys.platform == "win32" and (device := next(filter(is_device_name, path.parts), None)):
        raise fault(f"Windows keeps the name `{device}` for a device", hint="choose another name")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        hint = "name another file with --out, or delete this one first"
        raise fault(f"`{path}` exists already, and was left as it is", hint=hint) from None


def write_all_new(files: Mapping[Path, bytes]) -> None:
    """If one of the files exists, none is written."""
    hint = "choose another folder; nothing was written"
    if taken := [path for path in files if os.path.lexists(path)]:
        raise BookError(*(Diagnostic(f"`{path}` exists already", hint=hint) for path in taken))
    for path, data in files.items():
        write_new(path, data)


def slug(text: str) -> str:
    """A name for a file or an id: `Traps & Tricks` gives `traps-tricks`."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower()))
    return "-".join(words[:MAX_SLUG_WORDS])[:MAX_SLUG_LENGTH].strip("-")


def unused_name(name: str, taken: Collection[str], separator: str = "_") -> str:
    numbered = (f"{name}{separator}{number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in numbered if candidate not in taken)


def yaml_scalar(text: str) -> str:
    if _SAFE_UNQUOTED.fullmatch(text) and text != "<<":
        return str(text)
    # A JSON string is valid YAML, once the characters that YAML treats as controls are escaped.
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(
        "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", lambda m: f"\\u{ord(m[0]):04x}", quoted
    )
