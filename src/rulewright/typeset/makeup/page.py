"""Fills one page: pictures at its ends, tiers of columns, and footnotes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rulewright.typeset.makeup.blocks import PINNED, PLATES, Block, TextArea
from rulewright.typeset.makeup.placing import Item, Placed, Queue, ahead_of, up_to_heading
from rulewright.typeset.makeup.stack import Stack, stack_tiers
from rulewright.typeset.makeup.tiers import Columns

FOOTNOTE_SHARE = 0.45
"""Footnotes past this share of a page go on as ordinary blocks, at the top of the next."""
PINNED_SHARE = 0.85
"""The most of a page that its top and foot pictures may take together."""


@dataclass(frozen=True)
class Page:
    placed: tuple[Placed, ...]
    rest: Queue
    height: float
    foot: float
    """Where its text may end, above any footnotes and any picture at the foot."""
    is_verso: bool = False

    @property
    def fullness(self) -> float:
        return max((p.bottom for p in self.placed), default=0.0) / self.height

    @property
    def is_plate(self) -> bool:
        return any(placed.item.block.kind in PLATES for placed in self.placed)

    def runs_on(self, placed: Placed) -> bool:
        """Whether it is split, though it did not ask to be, and its next piece is overleaf."""
        stop, block = placed.piece.stop, placed.item.block
        is_next = (
            item.block is block and item.start == placed.piece.rest for item in self.rest[:3]
        )
        return bool(stop and stop.kind != "forced") and any(is_next)

    def skyline(self, area: TextArea) -> list[tuple[float, float, float]]:
        """For each column of the last tier: its left and right edges, and where its text ends."""
        if self.is_plate:
            return []
        text = [placed for placed in self.placed if placed.y < self.foot]
        count = max(area.columns, text[-1].item.block.columns if text else 1)
        width, skyline = area.column_width(count), []
        for left in (number * (width + area.gap) for number in range(count)):
            above = (p.bottom for p in text if p.x < left + width - 1 and left + 1 < p.x + p.width)
            skyline.append((left, left + width, min(self.foot, max(above, default=0.0))))
        return skyline


def fill_page(columns: Columns, queue: Queue) -> Page:
    """A figure that is held for a later page lets text go ahead of it, but no heading."""
    if queue and (plate := _plate_page(columns, queue)):
        return plate
    pinned: Queue = ()
    held: Queue = ()
    while True:
        usable, beyond = up_to_heading(queue, held)
        text = tuple(item for item in usable if item not in pinned) if pinned else usable
        page, met = _with_pinned(columns, text, pinned)
        if met and _may_pin(columns, met[0], pinned, queue[0]):
            pinned += met
        elif met := met or _ahead_of_section(pinned, page, queue):
            pinned = tuple(item for item in pinned if item not in met)
            held = tuple(item for item in queue if item in held or item in met)
        else:
            rest = _with_held(page.rest, held) + beyond
            is_only_breaks = all(item.block.kind == "column-break" for item in rest)
            return replace(page, rest=() if is_only_breaks else rest)


def _with_held(rest: Queue, held: Queue) -> Queue:
    """They go first, but a plate follows its heading, if that has had to wait too."""
    if not any(item.block.kind in PLATES for item in held):
        return ahead_of(rest, held)
    whole = ((n, item.block) for n, item in enumerate(rest, 1) if not item.start)
    ends = (n for n, block in whole if any(block.holds_back(item.block) for item in held))
    end = max(ends, default=0)
    return rest[:end] + ahead_of(rest[end:], held)


def _plate_page(columns: Columns, queue: Queue) -> Page | None:
    """A picture across a spread starts on a verso. Its other half waits, with `start` set."""
    first, height = queue[0], columns.page_height
    block, rest = first.block, queue[1:]
    if block.kind == "spread" and columns.is_verso:
        rest = (Item(block, 1), *rest)
    elif block.kind != "plate" and not (block.kind == "spread" and first.start):
        return None
    placed = Placed(first, block.whole(1, 0, columns.is_verso), 0, 0, columns.width)
    return Page((placed,), rest, height, height, columns.is_verso)


def _may_pin(columns: Columns, item: Item, pinned: Queue, first: Item) -> bool:
    block = item.block
    if block.kind == "top" and first.block.has_top_art:
        return False
    if block.kind not in PINNED or any(other.block.kind == block.kind for other in pinned):
        return False
    height = sum(each.block.whole(1).height for each in (item, *pinned))
    return not pinned or height <= PINNED_SHARE * columns.page_height


def _ahead_of_section(pinned: Queue, page: Page, queue: Queue) -> Queue:
    """The last picture, if it has pushed the heading of its own section off the page."""
    waiting = set(page.rest) if pinned else set()
    before = queue[: queue.index(pinned[-1])] if pinned else ()
    is_early = any(item.block.starts_section and item in waiting for item in before)
    return pinned[-1:] if is_early else ()


def _with_pinned(columns: Columns, queue: Queue, pinned: Queue) -> tuple[Page, Queue]:
    """The page, or else the figures that were met and must be pinned or held first."""
    top, bottom = 0.0, columns.page_height
    above: list[Placed] = []
    below: list[Placed] = []
    for item in pinned:
        picture = _whole(columns, item.block, 0)._replace(item=item)
        if item.block.kind == "top":
            above, top = [picture], picture.height + columns.line
        else:
            below = [picture.moved(down=bottom - picture.height)]
            bottom -= picture.height + columns.line
    # A chapter's title stays with its picture, even if none of its text has room there.
    first = queue[0].block if queue else None
    has_title = (
        first and first.kind == "opener" and first.whole(first.columns).height < bottom - top
    )
    stack, foot = _with_notes(columns, queue, bottom - top, bool(has_title or not pinned))
    text = [placed.moved(down=top) for placed in stack.placed] if top else stack.placed
    page = Page((*above, *text, *below), stack.rest, columns.page_height, top + foot)
    return replace(page, is_verso=columns.is_verso), stack.met


def _with_notes(
    columns: Columns, queue: Queue, room: float, tops_page: bool
) -> tuple[Stack, float]:
    """Make room for the notes that are called, which may push a call onto the next page.

    Also returns where the text may end.
    """
    reserved = 0.0
    while True:
        stack = stack_tiers(columns, queue, room - reserved, tops_page)
        calls = (number for placed in stack.placed for number in placed.piece.notes_called)
        called = [columns.flow.notes[number] for number in dict.fromkeys(calls)]
        notes: list[Placed] = []
        height = columns.line
        for note in called:
            whole = _whole(columns, note, height)
            if height + whole.height > FOOTNOTE_SHARE * room:
                break
            notes.append(whole)
            height += whole.height + note.space_after
        if stack.met or not notes or height <= reserved:
            break
        reserved = height
    overflow = tuple(map(Item, called[len(notes) :]))
    if notes and (rule := columns.flow.note_rule):
        notes.insert(0, _whole(columns, rule, 0.7 * columns.line))
    at_foot = [note.moved(down=room - height) for note in notes]
    rest = ahead_of(stack.rest, overflow)
    return Stack((*stack.placed, *at_foot), rest, stack.met), room - reserved


def _whole(columns: Columns, block: Block, y: float) -> Placed:
    return Placed(Item(block), block.whole(1), 0, y, columns.width)
