"""Hints for common mistakes in a Jinja tag."""

from __future__ import annotations

import re

_FUNCTION = r"(chance|mean|stdev|value)"
_MISTAKES = (
    (
        rf"^\{{\{{\s*{_FUNCTION}\(\s*([^\"'“”‘’„]+?)\s*\)\s*\}}\}}",
        r'a formula goes in quotes: `\1("\2")`',
    ),
    (
        rf"^\{{\{{\s*{_FUNCTION}\(\s*\"([^']*\"[^']*\"[^']*)\"\s*\)\s*\}}\}}",
        r"around a formula that has quotes of its own, use single ones: `\1('\2')`",
    ),
    (r"\b(table|chart|entries|ref|cell|rows)\(\s*(\w+)\s*[,)]", r'a name goes in quotes: `"\2"`'),
    (r"^[^{]*\{\{[^{]*[\"'],\s*(\w+):", r"an option takes `=` here: `\1=…`"),
    (r"\b(\w+)=(?i:yes|on)\b", r"write `\1=true`"),
    (r"\b(\w+)=(?i:no|off)\b", r"write `\1=false`"),
    (r"[(,]\s*(\w+)=([^\W\d][\w-]*)\s*[,)]", r'a word goes in quotes: `\1="\2"`'),
    (
        r"\)\s*\|\s*((?:percent|decimal|fraction|integer|bonus)(?: \d+)?)\s*\}\}",
        r'in a chapter, a format goes inside the brackets: `format="\1"`',
    ),
    (r"^\{\{\s*(\w+\[[^']*?)\s*\}\}", r"to look a cell up, write `{{ value('\1') }}`"),
    (r"^\{%\s*(\w+\(.*\))\s*%\}", r"a call goes in double braces: `{{ \1 }}`"),
)
_UNLESS_MISSPELT = (
    (r"^\{\{\s*(\w+)\s*\}\}", r'for an option or a mechanic, write `{{ value("\1") }}`'),
    (r"^\{%\s*(if|elif)\s+(?!.*holds)([^']*?)\s*%\}", r"to ask the rules, write `\1 holds('\2')`"),
)


def hint_for(tag: str, usual: str | None) -> str | None:
    """The hint for a failed tag. `usual` is the error's own, used if no known mistake matches."""
    is_misspelt = usual is not None and usual.startswith("did you mean")
    mistakes = _MISTAKES if is_misspelt else _MISTAKES + _UNLESS_MISSPELT
    return next(
        (found.expand(h) for pattern, h in mistakes if (found := re.search(pattern, tag))), usual
    )
