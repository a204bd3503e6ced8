"""The kinds of box, and the names that GitHub and Obsidian give them."""

from __future__ import annotations

import re

from rulewright.render.prose.markdown.blocks import Block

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
GM_WORDS = ("gm", "dm", "secret", "spoiler", "referee", "keeper", "warden", "hidden")
"""Each shows that its author wants some text kept from the players."""
GM_WORD = rf"(?:{'|'.join(GM_WORDS)})(?:only|note)?s?(?![^\W_])"
HOW_TO_HIDE = "start a box with `> [!gm]` after a blank line, or use `{% if gm %}`"

_CALLOUT = re.compile(r"\[! ?([\w -]+?) ?(?:\|[^\]]*)?\][+-]?(?![(\[])(.*)")
_KIND_BY_NAME = {name: kind for kind, names in KINDS.items() for name in (kind, *names.split())}


def box_kind(name: str) -> str | None:
    return _KIND_BY_NAME.get(name.lower().replace(" ", "-"))


def suggests_gm(name: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){GM_WORD}", name, re.IGNORECASE))


def callout_of(quote: Block) -> re.Match[str] | None:
    """The kind and title in the `[!kind] Title` that opens a quotation."""
    opening = quote.children[0] if quote.kind == "quote" and quote.children else quote
    is_text = opening is not quote and opening.kind in ("paragraph", "heading")
    return _CALLOUT.match(opening.lines[0]) if is_text else None


def is_for_gm(block: Block) -> bool:
    if block.kind == "div":
        return box_kind(block.info.partition(" ")[0]) == "gm"
    callout = callout_of(block)
    return callout is not None and box_kind(callout[1]) == "gm"
