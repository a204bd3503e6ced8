"""Divides a chapter's blocks among pages."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from rulewright.typeset.makeup.badness import SPARSE, coverage
from rulewright.typeset.makeup.blocks import Flow
from rulewright.typeset.makeup.keeps import keep_tables_and_entries
from rulewright.typeset.makeup.page import Page, fill_page
from rulewright.typeset.makeup.placing import Item, Queue
from rulewright.typeset.makeup.search import best_pages
from rulewright.typeset.makeup.tiers import Columns

SHORTEST_PAGE = 0.66
"""A sparse last page takes a section from the one before, if that stays this full."""
SHORTEST_BEFORE_SPLIT = 0.4
"""The same, if that also makes a box or a short table whole."""
FEWEST_LINES = 5


def paginate(flow: Flow) -> list[Page]:
    columns = Columns(flow, flow.area.height)
    keep_tables_and_entries(flow.blocks, flow.area.height)
    settings = (setting for block in flow.blocks for setting in block.settings.values())
    called = {number for setting in settings for _, number in setting.calls}
    # A note that only another note calls, or whose call a style hides, must still be printed.
    blocks = [*flow.blocks, *(note for number, note in flow.notes.items() if number not in called)]
    breaks = {"page-break"} if columns.count > 1 else {"page-break", "column-break"}
    pages: list[Page] = []
    for is_break, run in groupby(blocks, lambda block: block.kind in breaks):
        if not is_break:
            pages += _well_ended(columns, tuple(map(Item, run)))
    return pages or best_pages(columns, ())


def extent_of(pages: list[Page]) -> float:
    """The number of pages, with the last counted by how full it is."""
    return len(pages) - 1 + min(1.0, pages[-1].fullness - pages[-1].carried)


def _well_ended(columns: Columns, queue: Queue) -> list[Page]:
    """A nearly empty last page that could not be saved is given more to hold."""
    pages = best_pages(columns, queue)
    if len(pages) == 1:
        return pages
    first = pages[-2].rest[0]
    if first.start and first.block.is_short:
        return _with_fuller_end(columns, pages, queue, SHORTEST_BEFORE_SPLIT)
    is_sparse = coverage(pages[-1], columns) < SPARSE
    return _with_fuller_end(columns, pages, queue, SHORTEST_PAGE) if is_sparse else pages


def _with_fuller_end(
    columns: Columns, pages: list[Page], whole: Queue, shortest: float
) -> list[Page]:
    """Carry the last section over whole, or else a few more lines."""
    *earlier, before, last = pages
    queue = earlier[-1].rest if earlier else whole
    if any(item.block.kind in ("plate", "column-break") for item in queue):
        return pages
    on_page = [placed.item for placed in before.placed]
    starts = [
        index
        for index, item in enumerate(queue[1:], 1)
        if item.block.kind == "heading" and item in on_page
        if not queue[index - 1].block.keeps_with_next
    ]
    if starts:
        ahead = best_pages(columns, queue[: starts[-1]])
        if len(ahead) == 1 and ahead[0].fullness > shortest:
            after = best_pages(columns, queue[starts[-1] :])
            if len(after) == 1:
                return [*earlier, *ahead, _in_place_of(last, *after)]
    if (lacking := FEWEST_LINES * columns.line - last.fullness * last.height) > 0:
        short = fill_page(replace(columns, page_height=before.height - lacking), queue)
        after = best_pages(columns, short.rest)
        if len(after) == 1 and short.fullness > shortest:
            return [*earlier, short, _in_place_of(last, *after)]
    return pages


def _in_place_of(sparse: Page, fuller: Page) -> Page:
    return replace(fuller, carried=fuller.fullness - sparse.fullness)
