"""The kinds of box, and the names that GitHub and Obsidian give them."""

from __future__ import annotations

import re
from difflib import get_close_matches
from typing import NamedTuple

from rulewright.document.markdown.blocks import MarkdownBlock

KINDS = {
    "example": "",
    "note": "abstract summary tldr info todo question help faq important sidebar",
    "tip": "hint success check done",
    "warning": "caution attention danger error bug failure fail missing",
    "read-aloud": "readaloud read_aloud quote cite",
    "ruling": "",
    "stat-block": "statblock stat_block",
    "gm": "gm-only gm_only gmonly secret dm dm-only",
}
LAYOUTS = ("wide", "side-by-side", "keep")

_CALLOUT = re.compile(r"\[! ?([\w -]+?) ?(?:\|([^\]]*))?\][+-]?(?![(\[])(.*)")
_KIND_BY_NAME = {name: kind for kind, names in KINDS.items() for name in (kind, *names.split())}


class BoxSyntax(NamedTuple):
    """A `> [!name|options] Title` or a `::: name Title`, with what it holds."""

    name: str
    options: str
    title: str
    content: list[MarkdownBlock]


def box_kind(name: str) -> str | None:
    return _KIND_BY_NAME.get(name.lower().replace(" ", "-"))


def is_misspelt_kind(name: str) -> bool:
    """Whether it is a slip for one of the kinds that everyone may see."""
    public = [known for known, kind in _KIND_BY_NAME.items() if kind != "gm"]
    return bool(get_close_matches(name.lower(), [*public, *LAYOUTS], n=1, cutoff=0.8))


def box_syntax(block: MarkdownBlock) -> BoxSyntax | None:
    if block.kind == "div":
        name, _, title = block.info.partition(" ")
        return BoxSyntax(name, "", title, block.children)
    if block.kind != "quote" or not block.children:
        return None
    opening, *others = block.children
    is_text = opening.kind in ("paragraph", "heading") and opening.lines
    if not (found := is_text and _CALLOUT.match(opening.lines[0])):
        return None
    rest = MarkdownBlock(opening.kind, opening.first + 1, opening.last, opening.info)
    rest.lines = opening.lines[1:]
    return BoxSyntax(found[1], found[2] or "", found[3], [rest, *others] if rest.lines else others)


def is_for_gm(block: MarkdownBlock) -> bool:
    box = box_syntax(block)
    return box is not None and box_kind(box.name) == "gm"
