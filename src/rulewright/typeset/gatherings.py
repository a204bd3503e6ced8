"""Makes a long chapter's pages a gathering at a time, so that an edit redoes only a few of them.

A gathering is a run of pages. Some batches are made up together, and all their pages are kept but
the last few, whose blocks start the next gathering. After an edit, as soon as a gathering ends
where it did before, all the later ones are found in the cache.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple
from zlib import crc32

from rulewright.document.writers.cuts import PICTURE_SIZE
from rulewright.sources.cache import key_of
from rulewright.typeset.batches import Batch, WholePart
from rulewright.typeset.galley_data import Galley
from rulewright.typeset.makeup.blocks import Block, Flow, join_flows
from rulewright.typeset.makeup.page import Page
from rulewright.typeset.part_pdf import PartPdf
from rulewright.typeset.parts import Box, Part, Typeset

GATHERING_SIZE = 60_000
"""In characters of HTML, on average: about a dozen pages."""
PAGES_REDONE = 2
"""At least so many are left to the next gathering, since their text stopped short."""


class Start(NamedTuple):
    """Where a gathering starts: a block of a batch, on a page of the chapter."""

    batch: int = 0
    block: int = 0
    page: int = 0


def gathering_ends(batches: Sequence[Batch]) -> Iterator[int]:
    """How many batches have been reached at each. It depends only on the text nearby."""
    texts = (batch.part.html for batch in batches)
    sizes = [len(html) + PICTURE_SIZE * html.count(' src="asset:') for html in texts]
    size, left = 0, sum(sizes)
    for count, (batch, own) in enumerate(zip(batches, sizes, strict=True), 1):
        size, left = size + own, left - own
        # Not the batch's key, or installing any package would move the book's page breaks.
        lot = crc32(batch.part.html.encode(errors="surrogatepass")) / 2**32
        is_drawn = size > GATHERING_SIZE / 2 and lot < 2 * own / GATHERING_SIZE
        if (is_drawn or size > 1.5 * GATHERING_SIZE) and left > GATHERING_SIZE / 4:
            size = 0
            yield count
    yield len(batches)


@dataclass(frozen=True)
class MakeUp:
    """The task of making a gathering. It has no use for WeasyPrint.

    Its diagnostics count the places of its batches, one after another. Unless it is the last, its
    fact `resumes` has the batch and block that follow it, or it has no pages if it could not end.
    """

    whole: WholePart
    batch_keys: Sequence[str]
    """The chapter's first, which has its empty pages, and then those from the start on."""
    place_counts: Sequence[int]
    start: Start
    is_last: bool
    galleys: Sequence[bytes] = ()

    @property
    def part(self) -> Part:
        return self.whole.part

    @property
    def _is_verso(self) -> bool:
        return self.whole.starts_on_verso != bool(self.start.page % 2)

    def key(self) -> str:
        start = bool(self.start.batch), self.start.block, bool(self.start.page)
        settings = start, self.is_last, self._is_verso, self.whole.quota
        return key_of("gathering", repr(settings), *self.batch_keys)

    def run(self) -> Typeset:
        from rulewright.typeset.assembly.pages import assemble_flow
        from rulewright.typeset.makeup.exact import facts_of, make_up
        from rulewright.typeset.makeup.pagination import paginate

        opening, *later = galleys = list(map(Galley.from_bytes, self.galleys))
        own = later if self.start.batch else galleys
        flow = _from_block(join_flows([galley.flow for galley in own]), self.start.block)
        first, other, *last = opening.empty_pages
        area = opening.flow.area
        if self.start.page:
            area, first = replace(area, top=area.later_top), other
        flow = replace(flow, area=area)
        if self.is_last:
            pages, facts = make_up(flow, self._is_verso, self.whole.quota)
        elif end := _clean_end(pages := paginate(flow, self._is_verso), flow):
            pages, last = pages[: end[0]], []
            facts = facts_of(pages, flow) | {"resumes": _place_of(end[1], own)}
        else:
            return Typeset([], 0, {})
        papers = [first, other, *last]
        galleys[0] = replace(opening, flow=replace(opening.flow, area=area), empty_pages=papers)
        firsts = accumulate(self.place_counts, initial=0)
        places = [range(n, n + count) for n, count in zip(firsts, self.place_counts, strict=False)]
        return assemble_flow(galleys, pages, facts, places)


def _from_block(flow: Flow, index: int) -> Flow:
    """Without the earlier blocks and their footnotes."""
    printed = _notes_called(flow.blocks[:index]) - _notes_called(flow.blocks[index:])
    notes = {number: note for number, note in flow.notes.items() if number not in printed}
    return replace(flow, blocks=flow.blocks[index:], notes=notes)


def _notes_called(blocks: Sequence[Block]) -> set[int]:
    settings = (setting for block in blocks for setting in block.settings.values())
    return {number for setting in settings for _, number in setting.calls}


def _clean_end(pages: Sequence[Page], flow: Flow) -> tuple[int, Block] | None:
    """The most pages that leave no block split or waiting, and the block that follows them."""
    if flow.notes.keys() - _notes_called(flow.blocks):
        return None  # A note that nothing calls is printed at the chapter's end.
    order = {block: index for index, block in enumerate(flow.blocks)}
    indexes = ([order.get(placed.item.block, -1) for placed in page.placed] for page in pages)
    reached = list(accumulate((max(own, default=-1) for own in indexes), max))
    for count in range(len(pages) - PAGES_REDONE, 0, -1):
        rest = pages[count - 1].rest
        is_whole = all(item.block in order and not item.start for item in rest)
        if rest and is_whole and min(order[item.block] for item in rest) > reached[count - 1]:
            return count, rest[0].block
    return None


def _place_of(block: Block, galleys: Sequence[Galley]) -> tuple[int, int]:
    return next(
        (number, galley.flow.blocks.index(block))
        for number, galley in enumerate(galleys)
        if block in galley.flow.blocks
    )


def joined(gatherings: Sequence[Typeset]) -> Typeset:
    """A chapter, from its gatherings."""
    from rulewright.typeset.assembly.pages import joined_fonts

    if len(gatherings) == 1:
        return gatherings[0]
    *firsts, count = accumulate((each.page_count for each in gatherings), initial=0)
    own = [(first, each.facts) for first, each in zip(firsts, gatherings, strict=True)]
    facts: dict[str, Any] = {
        "fonts": joined_fonts(each["fonts"] for _, each in own),
        "slot_lines": [{**s, "page": n + s["page"]} for n, f in own for s in f["slot_lines"]],
        "bookmarks": [(a, b, n + page, y) for n, f in own for a, b, page, y in f["bookmarks"]],
        "plates": [n + page for n, f in own for page in f["plates"]],
        "covered_edges": [(n + page, edge) for n, f in own for page, edge in f["covered_edges"]],
        "free_room": {str(n + int(k)): room for n, f in own for k, room in f["free_room"].items()},
        "extent": firsts[-1] + own[-1][1]["extent"],
        "largest_hole": max(each["largest_hole"] for _, each in own),
        "splits": any(each["splits"] for _, each in own),
    }
    assert facts.keys() == own[-1][1].keys(), "a new fact needs a rule here"
    boxes: dict[str, Box] = {}
    for first, each in zip(firsts, gatherings, strict=True):
        boxes = {k: replace(box, page=first + box.page) for k, box in each.boxes.items()} | boxes
    found = dict.fromkeys(diagnostic for each in gatherings for diagnostic in each.diagnostics)
    pdfs: list[PartPdf] = [pdf for each in gatherings for pdf in each.pdfs]
    return Typeset(pdfs, count, boxes, tuple(found), facts)
