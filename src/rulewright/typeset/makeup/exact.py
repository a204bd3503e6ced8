"""Makes a chapter's blocks fill a given number of pages, as evenly as they can."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from math import inf

from rulewright.typeset.density import PageQuota
from rulewright.typeset.makeup.badness import flaws_of, holes_of
from rulewright.typeset.makeup.blocks import Block, Flow
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.pagination import extent_of, paginate
from rulewright.typeset.makeup.tiers import NOTICED_HOLE, Columns

TIGHT_SPACING, LOOSE_SPACING = 0.7, 1.5
NEARLY_FITS = 1.2
"""Text that takes up to this many times its room is worth trying with tighter gaps."""
SLIGHT = 90
"""Badness that is not worth looser or tighter gaps."""
MOST_MOVES = 6
MOVED_SECTION = 60
"""The badness of printing a table's section out of its turn."""


@dataclass(frozen=True)
class Pagination:
    pages: list[Page]
    badness: float
    """Infinite if there are too many pages."""
    extent: float
    """The pages that the blocks take at their usual spacing, the last by how full it is."""
    used: float
    """The same without the holes."""

    @property
    def facts(self) -> dict[str, object]:
        return {"badness": self.badness if self.badness < inf else None, "extent": self.extent}


def make_up(
    flow: Flow, starts_on_verso: bool, quota: PageQuota | None
) -> tuple[list[Page], dict[str, object]]:
    """A flow's pages, and the facts about them that the plan of the book needs."""
    if quota:
        attempt = fill_exactly(flow, quota, starts_on_verso)
        return attempt.pages, attempt.facts
    pages = paginate(flow, starts_on_verso)
    return pages, facts_of(pages, flow)


def facts_of(pages: list[Page], flow: Flow) -> dict[str, object]:
    columns = Columns(flow, flow.area.height)
    holes = [holes_of(page, columns) or (0.0,) for page in pages]
    cut = (p for page in pages for p in page.placed if p.item.start and p.item.block.is_short)
    return {
        "extent": extent_of(pages),
        "largest_hole": max(sum(own) / len(own) for own in holes),
        "splits": any(cut),
    }


def fill_exactly(flow: Flow, quota: PageQuota, starts_on_verso: bool) -> Pagination:
    """Where there is too little to reach the last pages, they are left empty."""
    flow = _with_plate_last(flow) if quota.count == 2 else flow
    natural = paginate(flow, starts_on_verso, noticed_hole=quota.allowed_hole)
    extent = _extent(natural)
    tried = [(natural, badness_of(natural, flow, quota))]
    for other, way, cost in _other_ways(flow, natural, quota):
        if min(badness for _, badness in tried) <= cost + SLIGHT:
            break
        pages = paginate(other, starts_on_verso, **way)
        tried.append((pages, cost + badness_of(pages, other, quota)))
        extent = min(extent, _extent(pages)) if other is not flow else extent
    pages, badness = min(tried, key=lambda pair: pair[1])
    empty = Page((), (), flow.area.height, flow.area.height)
    return Pagination(
        pages + [empty] * (quota.count - len(pages)), badness, extent, _used(natural, flow)
    )


def _extent(pages: list[Page]) -> float:
    """The last page of text counts by how full it is, even if a plate follows it."""
    return extent_of(sorted(pages, key=lambda page: not page.is_plate))


def _used(pages: list[Page], flow: Flow) -> float:
    holes = (holes_of(page, Columns(flow, flow.area.height)) or (0.0,) for page in pages)
    return sum(1 - sum(own) / len(own) for own in holes)


def _with_plate_last(flow: Flow) -> Flow:
    """Of two pages, a full-page picture takes the second, and so faces all the text's headings."""
    return replace(flow, blocks=sorted(flow.blocks, key=lambda block: block.kind == "plate"))


def badness_of(pages: Sequence[Page], flow: Flow, quota: PageQuota) -> float:
    """Here the last page counts as any other does, and a hole only if it is too large."""
    if len(pages) > quota.count:
        return inf
    columns = Columns(flow, flow.area.height)
    order = {block: index for index, block in enumerate(flow.blocks)}
    badness = sum(replace(flaws_of(page, columns, order), holes=()).badness for page in pages)
    holes = [holes_of(page, columns) or (0.0,) for page in pages]
    holes += [(1.0,)] * (quota.count - len(pages))
    for own in holes:
        excess = sum(own) / len(own) - quota.allowed_hole
        badness += (300 + 1500 * excess) * (excess > 0) + 20 * (max(own) - min(own))
    return badness


def _other_ways(
    flow: Flow, natural: list[Page], quota: PageQuota
) -> Iterator[tuple[Flow, dict[str, float], float]]:
    """Each is some blocks, the measures to fill their pages by, and the badness of using it."""
    columns = Columns(flow, flow.area.height, noticed_hole=quota.allowed_hole)
    used = sum(1 - min(holes_of(page, columns), default=0.0) for page in natural)
    spare = 1 - used / quota.count
    if len(natural) <= quota.count:
        # Art is better in one large hole than in two small ones, and needs no looser gaps.
        spacing = 1.0 if columns.has_room_to_spare else LOOSE_SPACING
        loose = {"noticed_hole": quota.allowed_hole, "spacing": spacing}
        yield flow, loose, 8
        for share in (0.35, 0.6, 0.85, 1.0) if quota.count > 1 and spare > 0 else ():
            yield flow, loose | {"spacing": (1 + spacing) / 2, "shortfall": share * spare}, 12
    if used < NEARLY_FITS * quota.count:
        full = {"noticed_hole": min(quota.allowed_hole, 1.5 * NOTICED_HOLE)}
        tight = full | {"spacing": TIGHT_SPACING}
        yield from [(flow, full, 10)] * columns.has_room_to_spare
        yield flow, tight, 20
        for moved in islice(_with_table_later(flow), MOST_MOVES) if quota.count > 1 else ():
            yield moved, full, MOVED_SECTION
            yield moved, tight, MOVED_SECTION + 20


def _with_table_later(flow: Flow) -> Iterator[Flow]:
    """A section that is only a tall table across the page may follow later ones of its rank.

    The columns before it then run on, and no hole is left where it would not fit.
    """
    for start, (heading, table) in enumerate(pairwise(flow.blocks)):
        before, later = flow.blocks[:start], flow.blocks[start + 2 :]
        if heading.level and _is_tall_and_wide(table, flow) and later:
            ends = (n for n, block in enumerate(later) if _ends_rank(block, heading.level))
            last = next(ends, len(later)) if later[0].level == heading.level else 0
            for end in range(1, last + 1):
                if end == last or later[end].level == heading.level:
                    yield replace(
                        flow, blocks=[*before, *later[:end], heading, table, *later[end:]]
                    )


def _is_tall_and_wide(block: Block, flow: Flow) -> bool:
    is_wide = block.kind == "figure" and block.columns == 1 < flow.area.columns
    return is_wide and block.settings[1].height > flow.area.height / 2


def _ends_rank(block: Block, level: int) -> bool:
    holds_heading = block.is_wrap and block.starts_section
    return holds_heading or block.kind in ("opener", "page-break") or 0 < block.level < level
