"""Writes plain text as Markdown that prints it exactly."""

from __future__ import annotations

import re

# More is escaped than CommonMark needs, because chapters also take other tools' syntax.
_SYNTAX = re.compile(
    r"[\\`*\[\]<{}|~^$]|-(?=--)|(?<=dice):"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|(?<![\w/])#|&(?=#?\w+;)"
    r"|([=%:+])(?=\1)|(?<==)=|(?<=%)%|(?<=:):|(?<=\+)\+|:(?=[\w+-]+:)"
)
# Between `\[` and `\]`, either of these would be taken for mathematics.
_ENTITIES = {"^": "&#94;", "\\": "&#92;"}
_SYNTAX_IN_CELLS = re.compile(r"[\\`*_\[\]]|<(?=[a-zA-Z/])|(?<=<)!|(?<=([{%|~=]))\1")
_OPENS_A_BLOCK = re.compile(r"(?:[0-9]+(?=[.)](?:\s|$))|Table(?=:)|(?=[-+>=:!?;/@%,]))")


def escaped(text: str) -> str:
    """For any place but the start of a line."""
    return _SYNTAX.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), text)


def escaped_cell(text: str) -> str:
    """For a table in YAML, whose cells read less Markdown than a chapter does."""
    return _SYNTAX_IN_CELLS.sub(r"\\\g<0>", text)


def as_line(markdown: str) -> str:
    """Keep a line's first characters from starting a list, a quotation or another block."""
    if re.match(r"import .*['\"]|export (?:const|default|function|let)", markdown):
        return f"&#{ord(markdown[0])};{markdown[1:]}"
    found = _OPENS_A_BLOCK.match(markdown)
    if not found or markdown.startswith("![") or re.match(r"[-+]\w", markdown):
        return markdown
    return f"{found[0]}\\{markdown[found.end() :]}"
