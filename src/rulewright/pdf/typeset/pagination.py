"""Deals a chapter's blocks out to pages: bands of columns, floating figures and footnotes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.pdf.parts import LayoutTooCostly
from rulewright.pdf.typeset.blocks import Block
from rulewright.pdf.typeset.columns import Columns, Item, Placed, Queue, ahead_of, without_stranded

MAX_PAGES = 5000
FOOTNOTE_SHARE = 0.45
"""Footnotes past this share of a page go on as ordinary blocks, at the top of the next."""
TIGHTENINGS = ((0.8, 0.0), (0.6, 0.35))
"""To save a nearly empty last page: how far gaps shrink, and how many lines pages run long."""


@dataclass(frozen=True)
class Page:
    placed: tuple[Placed, ...]
    rest: Queue
    height: float
    noted: frozenset[Block] = frozenset()
    """The footnotes called up to here. A table's repeated header calls its own again."""

    @property
    def fullness(self) -> float:
        return max((p.y + p.piece.height for p in self.placed), default=0.0) / self.height


def paginate(columns: Columns, blocks: list[Block]) -> list[Page]:
    pages = _pages(columns, blocks)
    if pages[-1].fullness < min(0.36, 0.11 * (len(pages) - 1)):
        for spacing, overrun in TIGHTENINGS:
            height = columns.page_height + overrun * columns.line
            tighter = _pages(replace(columns, spacing=spacing, page_height=height), blocks)
            if len(tighter) < len(pages):
                return tighter
    return pages


def _pages(columns: Columns, blocks: list[Block]) -> list[Page]:
    pages = [_with_footnotes(columns, tuple(map(Item, blocks)), frozenset())]
    while pages[-1].rest:
        if len(pages) >= MAX_PAGES:
            raise LayoutTooCostly(f"it runs past {MAX_PAGES:,} pages")
        pages.append(_with_footnotes(columns, pages[-1].rest, pages[-1].noted))
    return pages


def _with_footnotes(columns: Columns, queue: Queue, noted: frozenset[Block]) -> Page:
    """Make room for the notes that the page calls, which may push a call onto the next page."""
    reserved = 0.0
    while True:
        page = _make_up(columns, queue, columns.page_height - reserved)
        calls = (note for placed in page.placed for note in _notes_called(placed))
        called = [note for note in dict.fromkeys(calls) if note not in noted]
        notes: list[Placed] = []
        height = columns.line
        for note in called:
            whole = _whole(columns, note, height)
            if height + whole.piece.height > FOOTNOTE_SHARE * columns.page_height:
                break
            notes.append(whole)
            height += whole.piece.height + note.space_after
        if not notes or height <= reserved:
            break
        reserved = height
    overflow = tuple(map(Item, called[len(notes) :]))
    if notes and (rule := called[0].continued):
        notes.insert(0, _whole(columns, rule, 0.7 * columns.line))
    at_foot = [replace(note, y=columns.page_height - height + note.y) for note in notes]
    rest = ahead_of(page.rest, overflow)
    return Page((*page.placed, *at_foot), rest, columns.page_height, noted.union(called))


def _whole(columns: Columns, block: Block, y: float) -> Placed:
    return Placed(Item(block), block.whole(columns.context, columns.width), 0, y, columns.width)


def _notes_called(placed: Placed) -> list[Block]:
    notes = placed.item.block.notes
    boxes = placed.piece.box.descendants() if notes else ()
    return [notes[box.element] for box in boxes if box.element in notes]


def _make_up(columns: Columns, queue: Queue, height: float) -> Page:
    start = queue
    placed: list[Placed] = []
    held: Queue = ()
    y = space_after = 0.0
    while queue:
        block = queue[0].block
        if block.kind == "page-break":
            queue = queue if held else queue[1:]
            if placed or held:
                break
            continue
        if block.kind == "plate" and not placed and not held:
            placed, queue = [_whole(columns, block, 0)], queue[1:]
            break
        top = y + columns.spacing * max(space_after, block.space_before) if placed else 0.0
        band = None if block.kind == "plate" else columns.band(queue, height - top, not placed)
        if band is None or (block.columns < columns.count and band.floated):
            # The text on either side of a figure that floats away runs together: start again.
            held += band.floated if band else queue[:1]
            queue = tuple(item for item in start if item not in held)
            placed, y = [], 0.0
            continue
        queue = ahead_of(band.rest, band.floated)
        if band.is_full and not band.placed:
            placed, stranded = without_stranded(placed, tops_page=True)
            queue = (*stranded, *queue)
        placed += [replace(p, y=top + p.y) for p in band.placed]
        if band.is_full or band.floated:
            break
        if band.placed:
            y, last = top + band.height, band.placed[-1].item.block
            space_after = max(last.space_after, 0 if last.keeps_with_next else columns.line / 2)
    rest = ahead_of(queue, held)
    is_only_breaks = all(item.block.kind.endswith("-break") for item in rest)
    return Page(tuple(placed), () if is_only_breaks else rest, height)
