"""Divides a chapter's blocks among pages: tiers of columns, floating figures and footnotes."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import groupby

from rulewright.typeset.makeup.blocks import Block, Flow
from rulewright.typeset.makeup.column import LARGE_HOLE, SMALL_HOLE
from rulewright.typeset.makeup.placing import Item, Placed, Queue, Tier, ahead_of, without_stranded
from rulewright.typeset.makeup.tiers import Columns
from rulewright.typeset.parts import LayoutTooCostly

MAX_PAGES = 5000
FOOTNOTE_SHARE = 0.45
"""Footnotes past this share of a page go on as ordinary blocks, at the top of the next."""
TIGHTER, TIGHTEST = (0.8, 0.0), (0.6, 0.35)
"""To save a nearly empty last page: how far gaps shrink, and how many lines pages run long."""
SPARSE, SHORTEST_PAGE = 0.2, 0.66
"""A last page this empty takes a section from the one before, if that stays this full."""
SHORTEST_BEFORE_SPLIT = 0.4
"""The same, if that also makes a box or a short table whole."""
MOST_SAVED, DENSEST = 0.33, 0.95
"""A fuller last page is kept. So is one that the others could not take even if this dense."""
FEWEST_LINES = 5


@dataclass(frozen=True)
class Page:
    placed: tuple[Placed, ...]
    rest: Queue
    height: float
    carried: float = 0.0
    """How much of its fullness would have fitted on the page before."""

    @property
    def fullness(self) -> float:
        return max((p.bottom for p in self.placed), default=0.0) / self.height


def paginate(flow: Flow) -> list[Page]:
    columns = Columns(flow, flow.area.height)
    settings = (setting for block in flow.blocks for setting in block.settings.values())
    called = {number for setting in settings for _, number in setting.calls}
    # A note that only another note calls, or whose call a style hides, must still be printed.
    blocks = [*flow.blocks, *(note for number, note in flow.notes.items() if number not in called)]
    breaks = {"page-break"} if columns.count > 1 else {"page-break", "column-break"}
    pages: list[Page] = []
    for is_break, run in groupby(blocks, lambda block: block.kind in breaks):
        if not is_break:
            pages += _well_ended(columns, tuple(map(Item, run)))
    return pages or _pages(columns, ())


def extent_of(pages: list[Page]) -> float:
    """The number of pages, with the last counted by how full it is."""
    return len(pages) - 1 + min(1.0, pages[-1].fullness - pages[-1].carried)


def _well_ended(columns: Columns, queue: Queue) -> list[Page]:
    """A nearly empty last page is saved if it can be, and otherwise given more to hold."""
    pages = _pages(columns, queue)
    if len(pages) == 1:
        return pages
    area = columns.width * columns.page_height
    *earlier, coverage = (
        sum(p.width * p.piece.height for p in page.placed) / area for page in pages
    )
    if coverage < min(MOST_SAVED, sum(max(DENSEST - share, 0.04) for share in earlier)):
        tightest = _pages(_tightened(columns, *TIGHTEST), queue)
        if len(tightest) < len(pages):
            return min(_pages(_tightened(columns, *TIGHTER), queue), tightest, key=len)
    first = pages[-2].rest[0]
    if first.start and first.block.is_short:
        return _with_fuller_end(columns, pages, queue, SHORTEST_BEFORE_SPLIT)
    return _with_fuller_end(columns, pages, queue, SHORTEST_PAGE) if coverage < SPARSE else pages


def _tightened(columns: Columns, spacing: float, overrun: float) -> Columns:
    height = columns.page_height + overrun * columns.line
    return replace(columns, spacing=spacing, page_height=height, small_hole=SMALL_HOLE * spacing**2)


def _pages(columns: Columns, queue: Queue) -> list[Page]:
    pages = [_with_footnotes(columns, queue)]
    while pages[-1].rest:
        if len(pages) >= MAX_PAGES:
            raise LayoutTooCostly(f"it runs past {MAX_PAGES:,} pages")
        pages.append(_with_footnotes(columns, pages[-1].rest))
    return pages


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
        ahead = _pages(columns, queue[: starts[-1]])
        if len(ahead) == 1 and ahead[0].fullness > shortest:
            after = _pages(columns, queue[starts[-1] :])
            if len(after) == 1:
                return [*earlier, *ahead, _in_place_of(last, *after)]
    if (lacking := FEWEST_LINES * columns.line - last.fullness * last.height) > 0:
        short = _with_footnotes(replace(columns, page_height=before.height - lacking), queue)
        after = _pages(columns, short.rest)
        if len(after) == 1 and short.fullness > shortest:
            return [*earlier, short, _in_place_of(last, *after)]
    return pages


def _in_place_of(sparse: Page, fuller: Page) -> Page:
    return replace(fuller, carried=fuller.fullness - sparse.fullness)


def _with_footnotes(columns: Columns, queue: Queue) -> Page:
    """Make room for the notes that the page calls, which may push a call onto the next page."""
    reserved = 0.0
    while True:
        page = _make_up(columns, queue, columns.page_height - reserved)
        calls = (number for placed in page.placed for number in placed.piece.notes_called)
        called = [columns.flow.notes[number] for number in dict.fromkeys(calls)]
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
    if notes and (rule := columns.flow.note_rule):
        notes.insert(0, _whole(columns, rule, 0.7 * columns.line))
    at_foot = [replace(note, y=columns.page_height - height + note.y) for note in notes]
    rest = ahead_of(page.rest, overflow)
    return Page((*page.placed, *at_foot), rest, columns.page_height)


def _whole(columns: Columns, block: Block, y: float) -> Placed:
    return Placed(Item(block), block.whole(1), 0, y, columns.width)


def _splits_doubled_table(tier: Tier) -> bool:
    """Over two pages it would be in four pieces."""
    return bool(tier.rest and tier.rest[0].start and tier.rest[0].block.is_doubled)


def _make_up(columns: Columns, queue: Queue, height: float) -> Page:
    start = queue
    placed: list[Placed] = []
    held: Queue = ()
    y = space_after = 0.0
    while queue:
        block = queue[0].block
        if block.kind == "plate" and not placed and not held:
            placed, queue = [_whole(columns, block, 0)], queue[1:]
            break
        top = y + columns.spacing * max(space_after, block.space_before) if placed else 0.0
        tier = None if block.kind == "plate" else columns.tier(queue, height - top, not placed)
        if tier is None or (block.columns < columns.count and tier.floated):
            # The text on either side of a figure that floats away runs together: start again.
            held += tier.floated if tier else queue[:1]
            queue = tuple(item for item in start if item not in held)
            placed, y = [], 0.0
            continue
        if placed and _splits_doubled_table(tier) and height - top < LARGE_HOLE * height:
            tier = Tier((), queue, (), is_full=True)
        queue = ahead_of(tier.rest, tier.floated)
        if tier.is_full and not tier.placed:
            placed, stranded = without_stranded(placed, tops_page=True)
            queue = (*stranded, *queue)
        placed += [replace(p, y=top + p.y) for p in tier.placed]
        if tier.is_full or tier.floated:
            break
        if tier.placed:
            y, last = top + tier.height, tier.placed[-1].item.block
            space_after = max(last.space_after, 0 if last.keeps_with_next else columns.line / 2)
    rest = ahead_of(queue, held)
    is_only_breaks = all(item.block.kind == "column-break" for item in rest)
    return Page(tuple(placed), () if is_only_breaks else rest, height)
