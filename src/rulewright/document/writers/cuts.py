"""Chooses where a long chapter is cut into batches for the galley.

Each choice depends only on the text near it, so that an edit leaves the other batches as they were.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from zlib import crc32

from rulewright.document.nodes import Heading, Node, Paragraph, Picture, plain_text

BODY_EDGE = "<!--body-->"
CUT = "<!--cut-->"
BATCH_SIZE = 5_000
"""In characters of HTML, on average: a page or two, which is what an edit has to set again."""
PICTURE_SIZE = 3_000
"""What a picture counts for."""
SHORTEST_PARAGRAPH = 400
"""A shorter one may introduce the next block, and so must be in its batch."""
LONGEST_WRAP = 4_000
"""So much may run beside a picture, and must be in its batch."""

_FAR_REACHING_CSS = re.compile(
    r"(?<!tr)(?<!td)(?<!th)(?<!li)(?<!has\(> ):nth-|-of-type|~(?!=)|counter-(?:reset|increment|set)"
)
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


@lru_cache(maxsize=4)
def allows_cuts(css: str) -> bool:
    """Whether a block's style can depend on no other blocks than its two neighbours."""
    return not _FAR_REACHING_CSS.search(_CSS_COMMENT.sub("", css))


def choose_cuts(blocks: Sequence[Node | str], sizes: Sequence[int]) -> Iterator[int]:
    """The index of each block that starts a batch. `sizes` are the lengths of their HTML."""
    in_batch = in_section = beside = 0
    pictures = (isinstance(block, Picture) for block in blocks)
    sizes = [size + PICTURE_SIZE * extra for size, extra in zip(sizes, pictures, strict=True)]
    left = sum(sizes)
    for index, (before, block) in enumerate(pairwise(blocks), 1):
        size = sizes[index - 1]
        in_batch, in_section, left = in_batch + size, in_section + size, left - size
        is_placed = isinstance(before, Node) and "data-place" in before.attributes
        beside = LONGEST_WRAP if is_placed else beside - size
        if isinstance(before, Heading) or beside > 0 or left < BATCH_SIZE / 4:
            continue
        if isinstance(block, Heading):
            lot = crc32(plain_text(block.children).encode()) / 2**32
            is_drawn = in_batch > BATCH_SIZE / 2 and lot < 2 * in_section / BATCH_SIZE
            is_cut, in_section = is_drawn or in_batch > 2 * BATCH_SIZE, 0
        else:
            may_lead_in = isinstance(before, Paragraph) and size < SHORTEST_PARAGRAPH
            is_cut = in_section > 3 * BATCH_SIZE and in_batch > 2 * BATCH_SIZE and not may_lead_in
        if is_cut:
            in_batch = 0
            yield index
