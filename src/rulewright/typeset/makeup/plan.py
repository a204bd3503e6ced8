"""Chooses how many pages each part of a book takes, and on which side it starts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulewright.typeset.makeup.book import is_recto

SPLIT_SPREADS = 40
"""The badness of four or six pages that start on a recto, and so are not whole spreads."""


@dataclass(frozen=True)
class Need:
    """What one part could do."""

    from_recto: Mapping[int, float]
    """The badness of each number of pages that it could take, if it starts on a recto."""
    from_verso: Mapping[int, float]
    start: Literal["recto", "verso"] | None = None
    faces_itself: bool = False
    """Whether, if it has two pages, they must be one spread."""
    filler_badness: float = 5000
    """Of a page that is put before it only to change its side."""


class Allotment(NamedTuple):
    has_filler: bool
    starts_on_verso: bool
    pages: int


def allot_pages(needs: Sequence[Need], first_page: int) -> list[Allotment]:
    # By whether the next page is a verso: the least badness so far, and how it was reached.
    best: dict[bool, tuple[float, list[Allotment]]] = {not is_recto(first_page): (0.0, [])}
    for need in needs:
        ways = [
            (badness + own, [*earlier, allotment])
            for is_verso, (badness, earlier) in best.items()
            for allotment, own in _allotments(need, is_verso)
        ]
        best = {}
        for way in sorted(ways, key=lambda way: way[0]):
            last = way[1][-1]
            best.setdefault(last.starts_on_verso != (last.pages % 2 == 1), way)
    return min(best.values(), key=lambda way: way[0])[1]


def _allotments(need: Need, next_is_verso: bool) -> list[tuple[Allotment, float]]:
    found = []
    for has_filler in False, True:
        is_verso = next_is_verso != has_filler
        if need.start == ("recto" if is_verso else "verso"):
            continue
        for pages, badness in (need.from_verso if is_verso else need.from_recto).items():
            is_split = need.faces_itself and not is_verso and pages % 2 == 0
            if not (is_split and pages == 2):
                badness += need.filler_badness * has_filler + SPLIT_SPREADS * is_split
                found.append((Allotment(has_filler, is_verso, pages), badness))
    return found
