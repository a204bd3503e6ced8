"""Turns the HTML or Markdown in a JSON string into what a table's cell can hold."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulewright.document.markdown.raw_html import BLOCK_TAGS
from rulewright.importers.escaping import escaped_cell
from rulewright.sources.gm_marks import hiding_attribute

CELL_SEPARATOR = " · "

_HTML = re.compile(
    r"(?i)(?<!\\)<(?:/(?:[abipu]|div|em|h[1-6]|li|section|span|strong|t[dh])|br ?/?|p)>|<img "
)
_EMPHASIS = {"b": "**", "strong": "**", "i": "*", "em": "*", "del": "~~", "s": "~~"}
_EMPHASIS |= dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "th", "caption"), "**")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True)
class MarkupReader:
    shows_secret: Callable[[], bool]
    """Is called for each part that its author hid, and says whether to keep it."""
    drop_picture: Callable[[], None]

    def without_html(self, text: str) -> str:
        if not _HTML.search(text) or (body := LexborHTMLParser(text).body) is None:
            return text
        return self._inside(body, "")

    def _inside(self, node: LexborNode, marks: str) -> str:
        return "".join(self._node(child, marks) for child in node.iter(include_text=True))

    def _node(self, node: LexborNode, marks: str) -> str:
        """`marks` has those of the emphasis that the node is inside."""
        tag = node.tag or ""
        if tag == "-text":
            # Other tools' tags keep their brackets, and are read afterwards.
            text = re.sub(r"\s+", " ", node.text())
            return re.sub(r"\\([\[\]])", r"\1", escaped_cell(text))
        if tag in ("-comment", "script", "style") or (_is_secret(node) and not self.shows_secret()):
            return ""
        if tag == "img":
            self.drop_picture()
        mark = "" if (mark := _EMPHASIS.get(tag, "")) in marks.split() else mark
        text = self._inside(node, f"{marks} {mark}")
        if mark and (words := text.strip()) and "\n" not in words:
            # A label such as `<em>Hit:</em>5` needs a space after it to be read as emphasis.
            text = text.replace(words, mark + words + mark + " " * words.endswith((":", ".")), 1)
        if tag in ("td", "th"):
            return " ".join(text.split()) + CELL_SEPARATOR
        if tag == "li":
            return f"\n{_marker(node)} {text.strip()}"
        if tag in ("tr", "br"):
            return "\n" + text.strip().removesuffix(CELL_SEPARATOR.rstrip())
        return f"\n\n{text}\n\n" if tag in BLOCK_TAGS and tag not in ("thead", "tbody") else text

    def as_cell(self, markdown: str) -> str:
        """A cell has lines, emphasis and web links, but no lists, tables or headings."""
        markdown, pictures = re.subn(r"!\[[^\[\]]*\]\([^()]*\)", "", markdown)
        if pictures:
            self.drop_picture()
        lines = (" ".join(line.split()) for line in _UNPRINTABLE.sub(" ", markdown).split("\n"))
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
        text = re.sub(r"(?m)^#{1,6} (.+)", r"**\1**", re.sub(r"(?m)^[-*] ", "• ", _as_lines(text)))
        text = re.sub(r"(?<!\\)\[([^\[\]]+)\]\((?!https?:)[^()\s]*\)", r"\1", text)
        return re.sub(r"(?<=([{%|]))\1", r"\\\1", text)


def _as_lines(markdown: str) -> str:
    """Each row of a pipe table becomes a line."""
    markdown = re.sub(r"(?m)^\|[-:| ]+\|\n", "", markdown.replace("|\n\n|", "|\n|"))
    return re.sub(
        r"(?m)^\|(.*)\|$",
        lambda row: CELL_SEPARATOR.join(map(str.strip, row[1].split("|"))),
        markdown,
    )


def _is_secret(node: LexborNode) -> bool:
    attributes = {name: value or "" for name, value in node.attributes.items()}
    return "revealed" not in attributes.get("class", "") and bool(hiding_attribute(attributes))


def _marker(item: LexborNode) -> str:
    if item.parent is None or item.parent.tag != "ol":
        return "•"
    start = item.parent.attributes.get("start") or ""
    number, before = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1, item.prev
    while before is not None:
        number, before = number + (before.tag == "li"), before.prev
    return f"{number}."
