"""Chooses a chapter's page breaks together, for the least total badness.

Each page can be filled in several ways, such as with tighter gaps or a few lines short. The search
goes a page at a time, and keeps the few best ways of having got so far.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from rulewright.typeset.makeup.badness import SPARSE, coverage, flaws_of
from rulewright.typeset.makeup.page import Page, fill_page
from rulewright.typeset.makeup.placing import Queue
from rulewright.typeset.makeup.tiers import Columns
from rulewright.typeset.parts import LayoutTooCostly

MAX_PAGES = 5000
PATHS_KEPT = 3
PAGES_FORESEEN = 3
GOOD_ENOUGH = 12
"""Other ways to fill a page are tried only if it, or one of the next few, is worse than this."""
PAGE_COST, SPARSE_PAGE_COST = 60, 150
FEWEST_LINES = 5
TIGHTEST_SPACING = 0.6
OVERRUN = 0.35
"""In lines: how far the tightest pages run long."""

_Position = tuple[int, ...]
"""Tells apart the queues that one chapter can have left."""


def _ways(usual: Columns) -> list[tuple[Columns, float]]:
    """The ways to fill a page, each with the badness that it adds. The first is the usual one."""
    tight = replace(usual, spacing=max(TIGHTEST_SPACING, 0.8 * usual.spacing))
    long = usual.page_height + OVERRUN * usual.line
    tightest = replace(usual, spacing=TIGHTEST_SPACING, page_height=long, entry_hole=0)

    def short(by: float, entry_hole: float = usual.entry_hole) -> Columns:
        return replace(usual, shortfall=usual.shortfall + by, entry_hole=entry_hole)

    return [
        (usual, 0),
        (replace(usual, entry_hole=0.3), 0),
        (replace(usual, keeps_sections=True), 0),
        (replace(usual, entry_hole=0, table_hole=0), 0),
        (tight, 4),
        (replace(tight, entry_hole=0), 4),
        (tightest, 14),
        (replace(tightest, squeezes=True), 25),
        (short(0.05), 1),
        (short(0.12, entry_hole=0), 2),
        (replace(short(0.1, entry_hole=0), spacing=1.5 * usual.spacing), 12),
    ]


@dataclass(frozen=True)
class _Path:
    """Some pages, as a chain from the last."""

    cost: float
    page: Page
    before: _Path | None

    def pages(self) -> list[Page]:
        pages, path = [self.page], self
        while path.before:
            path = path.before
            pages.append(path.page)
        return pages[::-1]


def best_pages(columns: Columns, queue: Queue) -> list[Page]:
    search = _Search(columns, queue)
    paths = [_Path(cost, page, None) for page, cost in search.next_pages(queue, columns.is_verso)]
    finished: list[_Path] = []
    for _ in range(MAX_PAGES):
        finished += [path for path in paths if not path.page.rest]
        least = min((path.cost for path in finished), default=float("inf"))
        kept = search.most_promising([p for p in paths if p.page.rest and p.cost < least])
        if not kept:
            return min(finished, key=lambda path: path.cost).pages()
        paths = [
            _Path(path.cost + cost, page, path)
            for path in kept
            for page, cost in search.next_pages(path.page.rest, search.follows(path.page))
        ]
    raise LayoutTooCostly(f"it runs past {MAX_PAGES:,} pages")


class _Search:
    def __init__(self, columns: Columns, queue: Queue) -> None:
        self._columns = columns
        self._ways = {side: _ways(replace(columns, is_verso=side)) for side in (False, True)}
        self._order = {item.block: index for index, item in enumerate(queue)}
        self._filled: dict[tuple[_Position, bool, int], tuple[Page, float]] = {}
        blocks = [item.block for item in reversed(queue)]
        depths = ((b.settings[b.columns].height + b.space_before) / b.columns for b in blocks)
        self._depth_of_last = [0.0, *accumulate(depths)]
        """At index `n`, the depth of page that the last `n` blocks need."""

    def follows(self, page: Page) -> bool:
        """Whether the next page is a verso. Where that cannot matter, all count as rectos."""
        return self._columns.flow.has_sides and not page.is_verso

    def next_pages(self, queue: Queue, is_verso: bool) -> Iterator[tuple[Page, float]]:
        """Each page that could come next, with its cost."""
        has_trouble = self._has_trouble_ahead(queue, is_verso)
        for way in range(len(self._ways[is_verso]) if has_trouble else 1):
            page, badness = self._fill(queue, is_verso, way)
            yield page, badness + PAGE_COST

    def most_promising(self, paths: list[_Path]) -> list[_Path]:
        """The few paths worth going on with. Of those that reach the same place, only the best."""
        best: dict[_Position, _Path] = {}
        for path in sorted(paths, key=self._outlook):
            best.setdefault(_position(path.page.rest), path)
        return list(best.values())[:PATHS_KEPT]

    def _outlook(self, path: _Path) -> float:
        """A path's cost so far, with an estimate for the pages that it still needs."""
        following, badness = self._fill(path.page.rest, self.follows(path.page), 0)
        rest = following.rest
        depth = self._depth_of_last[min(len(rest), len(self._depth_of_last) - 1)]
        for item in rest[:1]:
            if item.start and item.block.kind != "spread" and not item.began_on_verso:
                setting = item.block.settings[item.block.columns]
                depth -= setting.breaks[item.start - 1].resume / item.block.columns
        return path.cost + badness / 2 + PAGE_COST * depth / self._columns.page_height

    def _has_trouble_ahead(self, queue: Queue, is_verso: bool) -> bool:
        for _ in range(PAGES_FORESEEN):
            page, badness = self._fill(queue, is_verso, 0)
            if badness > GOOD_ENOUGH:
                return True
            if not (queue := page.rest):
                break
            is_verso = self.follows(page)
        return False

    def _fill(self, queue: Queue, is_verso: bool, way: int) -> tuple[Page, float]:
        key = _position(queue), is_verso, way
        if key not in self._filled:
            columns, badness = self._ways[is_verso][way]
            page = fill_page(columns, queue)
            page = _without_last_section(columns, queue, page) if columns.keeps_sections else page
            badness += flaws_of(page, columns, self._order).badness
            if not page.rest and len(queue) < len(self._order):
                badness += _last_page_badness(page, columns)
            self._filled[key] = page, badness
        return self._filled[key]


def _without_last_section(columns: Columns, queue: Queue, page: Page) -> Page:
    """The page up to the heading of the highest rank in its lower half."""
    total = sum(p.width * p.height for p in page.placed)
    above = accumulate((p.width * p.height for p in page.placed), initial=0.0)
    later = (p.item for p, area in zip(page.placed, above, strict=False) if area > 0.4 * total)
    low = [item for item in later if item.block.level and not item.start]
    if not (low and page.rest):
        return page
    end = queue.index(min(reversed(low), key=lambda item: item.block.level))
    while end > 1 and queue[end - 1].block.keeps_with_next:
        end -= 1
    shorter = fill_page(columns, queue[:end])
    return page if shorter.rest else replace(shorter, rest=queue[end:])


def _last_page_badness(page: Page, columns: Columns) -> float:
    lacking = FEWEST_LINES - page.fullness * page.height / columns.line
    return SPARSE_PAGE_COST * ((coverage(page, columns) < SPARSE) + max(0.0, lacking))


def _position(queue: Queue) -> _Position:
    """Only the first few items can be out of order, as floats and footnotes that wait."""
    return (
        len(queue),
        *(n for item in queue[:8] for n in (id(item.block), item.start, item.began_on_verso)),
    )
