"""The tabs on a handbook's outer edge, which step down the page from chapter to chapter."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from rulewright.document.manuscript import Chapter
from rulewright.outputs.book.volume import Compositor
from rulewright.theme.font_metrics import FontMetrics
from rulewright.typeset.parts import Part

MOST_STEPS = 9
"""With more tabs than this, a page shows only its own, and they start again from the top."""
SLOTS = 6
"""How many places there then are."""
PADDING = 1.2
"""In em: the least room round a tab's label."""
MOST_SPARE = 22.0
"""In points: the most that a tab grows past its label and padding."""
TYPE_SIZE, LETTER_SPACING = 8.0, 0.06
"""The most that a theme may give a tab's label: in points, and in em."""


class ThumbTab(NamedTuple):
    label: str
    ordinal: str
    """Its chapter's number, if it has one."""
    top: float
    length: float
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
    openers = [chapter for _, chapter in sorted(firsts.items())]
    choices = [_labels(chapter, chapters, ordinals) for chapter in openers]
    metrics = FontMetrics.of_theme(compositor.job.context.theme, weight=700)

    def length(label: str) -> float:
        return TYPE_SIZE * (metrics.width(label.upper()) + LETTER_SPACING * len(label) + PADDING)

    # Openers and folios keep the ends of the edge.
    start, room = design.top + 0.16 * design.height, 0.83 * design.height
    shows_all = len(choices) <= MOST_STEPS
    if shows_all:
        labels = _shortened(choices, length, room)
        spare = min(MOST_SPARE, (room - sum(map(length, labels))) / len(labels))
        lengths = [length(label) + spare for label in labels]
        tops = list(accumulate(lengths, initial=start))
    else:
        labels = [_shortened([own], length, room / SLOTS)[0] for own in choices]
        lengths = [room / SLOTS] * len(labels)
        tops = [start + room * (number % SLOTS) / SLOTS for number in range(len(labels))]
    own_ordinals = (_ordinal(chapter, chapters, ordinals) for chapter in openers)
    tabs = list(map(ThumbTab, labels, own_ordinals, tops, lengths))
    return compositor.part("thumb tabs", "tabs", tabs=tabs, shows_all=shows_all)


def _ordinal(chapter: Chapter, chapters: Sequence[Chapter], ordinals: Mapping[str, int]) -> str:
    is_part = _name(chapter, chapters) != chapter.id
    return "" if is_part else str(ordinals.get(f"_chapter-{chapter.id}", ""))


def _labels(
    chapter: Chapter, chapters: Sequence[Chapter], ordinals: Mapping[str, int]
) -> list[str]:
    """Ever shorter: the whole title, its longest word, and at last the number or an initial."""
    is_part = _name(chapter, chapters) != chapter.id
    ordinal = _ordinal(chapter, chapters, ordinals)
    title = chapter.section if is_part else chapter.title
    word = max(title.replace(",", " ").split(), key=len, default="")
    labels = [f"{ordinal} {title}", f"{ordinal} {word}", word, ordinal or word[:1]]
    return [label.strip() for label in labels]


def _shortened(
    choices: Sequence[Sequence[str]], length: Callable[[str], float], room: float
) -> list[str]:
    """A label from each list. The longest gives way to its next, until they all fit."""
    left = [list(own) for own in choices]
    while sum(length(own[0]) for own in left) > room and any(own[1:] for own in left):
        # No title goes down to a number while another still has several words.
        fullest = max(map(len, left))
        max((own for own in left if len(own) == fullest), key=lambda own: length(own[0])).pop(0)
    return [own[0] for own in left]
