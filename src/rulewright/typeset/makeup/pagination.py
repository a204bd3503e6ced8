"""Divides a chapter's blocks among pages."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from rulewright.typeset.makeup.blocks import Block, Flow
from rulewright.typeset.makeup.keeps import keep_tables_and_entries
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.makeup.placing import Item, Queue
from rulewright.typeset.makeup.search import best_pages
from rulewright.typeset.makeup.tiers import Columns


def paginate(flow: Flow, starts_on_verso: bool = False, **way: Any) -> list[Page]:
    """`way` sets any of the measures in `Columns`, such as `spacing`."""
    columns = replace(Columns(flow, flow.area.height), **way)
    keep_tables_and_entries(flow.blocks, flow.area.height)
    pages: list[Page] = []
    for queue in list(_between_breaks(flow)) or [()]:
        is_verso = flow.has_sides and starts_on_verso != (len(pages) % 2 == 1)
        pages += best_pages(replace(columns, is_verso=is_verso), queue)
    return pages


def extent_of(pages: list[Page]) -> float:
    """The number of pages, with the last counted by how full it is."""
    return len(pages) - 1 + min(1.0, pages[-1].fullness)


def _between_breaks(flow: Flow) -> Iterator[Queue]:
    settings = (setting for block in flow.blocks for setting in block.settings.values())
    called = {number for setting in settings for _, number in setting.calls}
    # A note that only another note calls, or whose call a style hides, must still be printed.
    blocks = [*flow.blocks, *(note for number, note in flow.notes.items() if number not in called)]
    runs = groupby(blocks, _ends_page)
    return (tuple(map(Item, run)) for is_break, run in runs if not is_break)


def _ends_page(block: Block) -> bool:
    return block.kind == "page-break" or (block.kind == "column-break" and block.columns == 1)
