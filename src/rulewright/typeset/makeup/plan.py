"""Chooses how many pages each part of a book takes, and on which side it starts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulewright.typeset.makeup.book import is_recto

SPLIT_SPREADS = 40
"""The badness of four or six pages that start on a recto, and so are not whole spreads."""
SPARE_PAGE, SURPLUS_PAGE = 700, 1e6
"""The badness of each page by which a book is short of its set number, or over it."""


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


class _Way(NamedTuple):
    badness: float
    next_page: int
    allotments: list[Allotment]


def allot_pages(
    needs: Sequence[Need], first_page: int, last_page: int | None = None
) -> list[Allotment]:
    """With a `last_page`, the parts end there if they can, and otherwise as near as they can."""
    # The best way to reach each page or, if the length is free, each side.
    best = {0: _Way(0.0, first_page, [])}
    for need in needs:
        ways = [
            _Way(badness + own, page + each.has_filler + each.pages, [*earlier, each])
            for badness, page, earlier in best.values()
            for each, own in _allotments(need, not is_recto(page))
        ]
        best = {}
        for way in sorted(ways, key=lambda way: way.badness):
            best.setdefault(way.next_page if last_page else way.next_page % 2, way)

    def total(way: _Way) -> float:
        spare = last_page + 1 - way.next_page if last_page else 0
        return way.badness + max(SPARE_PAGE * spare, -SURPLUS_PAGE * spare)

    return min(best.values(), key=total).allotments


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
