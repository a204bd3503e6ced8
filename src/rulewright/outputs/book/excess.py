"""Says how much to cut from text that does not fit its pages."""

from __future__ import annotations

from math import ceil

from rulewright.outputs.book.volume import Compositor


def excess_pages(extent: float, room: int) -> float:
    return ceil((extent - room) * 10) / 10


def cut_hint(compositor: Compositor, extent: float, room: int) -> str:
    """For chapters that take `extent` pages where there are `room`."""
    # Headings and the gaps at the feet of pages do not shrink with the words.
    share = min(0.99, (extent - 0.93 * room) / extent)
    words = sum(len(html.striptags().split()) for _, html in compositor.bodies())
    return f"cut about {ceil(share * 100)}% (some {ceil(share * words / 10) * 10} words)"
