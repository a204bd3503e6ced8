"""How names are matched, and how they print when no label is given."""

from __future__ import annotations

import re
from functools import lru_cache

from rulewright.diagnostics import Diagnostic, Span

_MARKS = frozenset("*_`[<")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=\S)([^*`]{1,400}?)(?<=\S)\1(?![\w*])")


def plain(markdown: str) -> str:
    """The words of a cell, without its emphasis and links."""
    if _MARKS.isdisjoint(markdown):
        return str(markdown)
    return _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", with_line_breaks(markdown)))


def with_line_breaks(markdown: str) -> str:
    """Turn each `<br>`, which is how Markdown breaks a line in a table, into a newline."""
    return re.sub(r"<br ?/?>", "\n", markdown, flags=re.IGNORECASE)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name's form for matching, the same for `Magic-User`, `magic user` and `magic_user`."""
    words = re.sub(r"(?<=[^\W\d])[-‐‑](?=[^\W\d])|_", " ", plain(name).casefold())
    return " ".join(words.split())


def identifier(label: str) -> str:
    """A name that a formula can spell: `Cost (gp)` gives `cost_gp`."""
    return "_".join(re.findall(r"[^\W_]+", plain(label).casefold()))


def file_stem(label: str, longest: int) -> str:
    """A file's name without its suffix: `Cost (gp)` gives `cost-gp`. It may be empty."""
    return identifier(label).replace("_", "-")[:longest].rstrip("-")


def default_label(name: str) -> str:
    """`max_lift` prints as "Max lift" and `ac` as "AC". Dice and capitals stay as typed."""
    if not name.isidentifier() or re.fullmatch(r"d[0-9]+", name):
        return str(name)
    if name != name.lower():
        return name.replace("_", " ")
    return name.upper() if len(name) <= 2 else name.replace("_", " ").capitalize()


def repeated(what: str, first: Span, second: Span, hint: str | None = None) -> Diagnostic:
    """The fault of giving something twice, naming both places."""
    if first.path != second.path:
        places = f"at {first.path}:{first.line} and {second.path}:{second.line}"
    elif first.line == second.line:
        places = f"on line {first.line}"
    else:
        places = f"on lines {first.line} and {second.line}"
    return Diagnostic(f"{what} is given twice, {places}", second, hint or "rename or remove one")
