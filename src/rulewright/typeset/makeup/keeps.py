"""Which blocks must stay together, or stay whole."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from rulewright.typeset.makeup.blocks import PINNED, PLATES, Block

LONGEST_LEAD_IN = 300
"""A paragraph up to this long that is all bold, or ends in a colon, stays with what follows."""
LONGEST_LINE = 80
LONGEST_ENTRY = 0.45
"""As a share of the page's height: a section this short is best kept in one column."""


def keep_lead_ins(blocks: Sequence[Block]) -> None:
    """Bind each short introduction to what it introduces, and give the two the same width."""
    for before, block in pairwise(blocks):
        block.keeps_with_next |= block.is_rule and before.starts_section
    unruled = [block for block in blocks if not (block.is_rule and block.keeps_with_next)]
    for before, block, after in zip(unruled, unruled[1:], unruled[2:], strict=False):
        block.keeps_with_next |= 0 < block.length < _longest_lead_in(before, after)
    in_columns = [block for block in blocks if block.kind not in (*PLATES, *PINNED)]
    for before, block in reversed(list(pairwise(in_columns))):
        if before.keeps_with_next:
            block.may_float = False
            before.introduces_figure = before.length > 0 and block.kind == "figure"
            if not before.is_wrap:
                before.columns = min(before.columns, block.columns)


def keep_tables_and_entries(blocks: Sequence[Block], page_height: float) -> None:
    """Mark the tables that would fit a page, and the short sections. The blocks must be set."""
    for block in blocks:
        if block.kind == "figure" and not block.is_doubled:
            block.is_short |= block.settings[block.columns].height <= page_height
    starts = [n for n, block in enumerate(blocks) if block.starts_section]
    for start, end in pairwise([*starts, len(blocks)]):
        heading, *body = section = blocks[start:end]
        if not body or any(b.columns != heading.columns or "break" in b.kind for b in body):
            continue
        height = sum(max(a.space_after, b.space_before) for a, b in pairwise(section))
        height += sum(block.settings[block.columns].height for block in section)
        if heading.kind == "heading" and height <= LONGEST_ENTRY * page_height:
            heading.entry_height = height
            for block in body:
                block.is_in_entry = True


def _longest_lead_in(before: Block, after: Block) -> float:
    """How long a paragraph between these two may be, and still be of no use without the second."""
    opens_section = before.starts_section
    if after.kind == "figure" and not after.may_float:
        return LONGEST_LEAD_IN if opens_section else LONGEST_LEAD_IN / 2
    return LONGEST_LINE if opens_section and after.kind == "text" else 0
