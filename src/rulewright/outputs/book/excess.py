"""Says how much to cut from text that does not fit its pages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import ceil

from rulewright.document.manuscript import Chapter
from rulewright.document.nodes import Content, Node
from rulewright.document.writers.html import HtmlWriter

_PLATE_PAGES = {"full-page": 1, "spread": 2}


def plate_pages(body: Content) -> int:
    """The pages that its pictures have to themselves."""
    return sum(_PLATE_PAGES.get(_place(block), 0) for block in body)


def page_takers(body: Content) -> list[str]:
    """The cause of each page that would be left, after the first, even with all the text cut."""
    takers: list[str] = []
    ender, ends = "", set[str]()
    for block in (each for each in body if isinstance(each, Node)):
        place = _place(block)
        if "page-break" in block.classes:
            ender = "a page break" if block.span else "the `.page` or `.spread` of a section in it"
        elif place in _PLATE_PAGES:
            takers += [f"a `.{place}` picture"] * _PLATE_PAGES[place]
        else:
            if ender or place in ends:
                takers.append(ender or f"a second `.{place}` picture")
                ends.clear()
            ends |= {place} & {"top", "foot"}
            is_last = place == "fill" and "data-bleed" in block.attributes
            ender = "the `.bleed` of a `.fill` picture" if is_last else ""
    return takers


def _place(block: Node | str) -> str:
    return block.attributes.get("data-place", "") if isinstance(block, Node) else ""


def excess_pages(extent: float, room: int) -> float:
    return max(0.1, ceil((extent - room) * 10) / 10)


def cut_hint(chapters: Sequence[Chapter], extent: float, room: int) -> str:
    """For chapters that take `extent` pages where there are `room`."""
    # Headings and the gaps at the feet of pages do not shrink with the words.
    share = min(0.99, max(0.07, (extent - 0.93 * room) / extent))
    words = sum(len(re.sub("<[^>]*>", " ", HtmlWriter().write(c.body)).split()) for c in chapters)
    return f"cut about {ceil(share * 100)}% (some {ceil(share * words / 10) * 10} words)"
