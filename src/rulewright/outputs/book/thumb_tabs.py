"""The tabs on a handbook's outer edge, which step down the page from chapter to chapter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulewright.document.manuscript import Chapter
from rulewright.outputs.book.volume import Compositor
from rulewright.theme.font_metrics import FontMetrics
from rulewright.typeset.parts import Part

MOST_STEPS = 9
"""With more tabs than this, a page shows only its own, and they start again from the top."""
FEWEST_STEPS = 5
TYPE_SIZE, LETTER_SPACING = 8.0, 0.06
"""The most that a theme may give a tab's label: in points, and in em."""


class ThumbTab(NamedTuple):
    label: str
    top: float
    """In points."""


def tab_numbers(chapters: Sequence[Chapter]) -> dict[str, int]:
    """Each chapter's tab, by its id. In a long book with named parts, each part shares one."""
    names = [_name(chapter, chapters) for chapter in chapters]
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    return {chapter.id: numbers[name] for chapter, name in zip(chapters, names, strict=True)}


def _name(chapter: Chapter, chapters: Sequence[Chapter]) -> str:
    return (len(chapters) > MOST_STEPS and chapter.section) or chapter.id


def tabs_part(compositor: Compositor, ordinals: Mapping[str, int]) -> Part:
    design, chapters = compositor.design, compositor.chapters
    numbers = tab_numbers(chapters)
    firsts = {numbers[chapter.id]: chapter for chapter in reversed(chapters)}
    # Openers and folios keep the ends of the edge.
    start, room = design.top + 0.16 * design.height, 0.82 * design.height
    steps = min(MOST_STEPS, max(FEWEST_STEPS, len(firsts)))
    metrics = FontMetrics.of_theme(compositor.job.context.theme, weight=700)
    tabs = []
    for number, chapter in sorted(firsts.items()):
        is_part = _name(chapter, chapters) != chapter.id
        ordinal = "" if is_part else str(ordinals.get(f"_chapter-{chapter.id}", ""))
        title = chapter.section if is_part else chapter.title
        label = _label(ordinal, title, metrics, room / steps / TYPE_SIZE - 1.2)
        tabs.append(ThumbTab(label, start + room * (number % steps) / steps))
    shows_all = len(tabs) <= MOST_STEPS
    return compositor.part(
        "thumb tabs", "tabs", tabs=tabs, length=room / steps, shows_all=shows_all
    )


def _label(ordinal: str, title: str, metrics: FontMetrics, room: float) -> str:
    """What fits in `room` ems of capitals: the whole title, its longest word, or the number."""
    word = max(title.replace(",", " ").split(), key=len, default="")
    cut = (f"{word[:length]}." for length in range(len(word) - 1, 0, -1))
    choices = [f"{ordinal} {title}", f"{ordinal} {word}", word, *([ordinal] if ordinal else cut)]
    fitting = (c for c in choices if metrics.width(c.upper()) + LETTER_SPACING * len(c) <= room)
    return next(fitting, "").strip()
