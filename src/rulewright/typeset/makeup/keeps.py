"""Which blocks must stay with the one after them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from rulewright.typeset.makeup.blocks import Block

LONGEST_LEAD_IN = 300
"""A paragraph up to this long that is all bold, or ends in a colon, stays with what follows."""
LONGEST_LINE = 80


def keep_lead_ins(blocks: Sequence[Block]) -> None:
    """Bind each short introduction to what it introduces, and give the two the same width."""
    for before, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        block.keeps_with_next |= 0 < block.length < _longest_lead_in(before, after)
    for before, block in reversed(list(pairwise(blocks))):
        if before.keeps_with_next:
            block.may_float = False
            before.columns = min(before.columns, block.columns)


def _longest_lead_in(before: Block, after: Block) -> float:
    """How long a paragraph between these two may be, and still be of no use without the second."""
    opens_section = before.kind in ("heading", "opener")
    if after.kind == "figure" and not after.may_float:
        return LONGEST_LEAD_IN if opens_section else LONGEST_LEAD_IN / 2
    return LONGEST_LINE if opens_section and after.kind == "text" else 0
