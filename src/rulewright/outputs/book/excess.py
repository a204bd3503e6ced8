"""Says how much to cut from text that does not fit its pages."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import ceil

from rulewright.document.manuscript import Chapter
from rulewright.document.writers.html import HtmlWriter


def excess_pages(extent: float, room: int) -> float:
    return max(0.1, ceil((extent - room) * 10) / 10)


def cut_hint(chapters: Sequence[Chapter], extent: float, room: int) -> str:
    """For chapters that take `extent` pages where there are `room`."""
    # Headings and the gaps at the feet of pages do not shrink with the words.
    share = min(0.99, max(0.07, (extent - 0.93 * room) / extent))
    words = sum(len(re.sub("<[^>]*>", " ", HtmlWriter().write(c.body)).split()) for c in chapters)
    return f"cut about {ceil(share * 100)}% (some {ceil(share * words / 10) * 10} words)"
