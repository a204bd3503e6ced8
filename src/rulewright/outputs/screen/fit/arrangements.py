"""The ways in which one block may be printed: as it is, folded, or in columns of text.

Lengths are in em.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from math import ceil, inf

from rulewright.outputs.screen.fit.heights import WIDEST_SAMPLE, BlockHeights
from rulewright.outputs.screen.fit.settings import FIRST_CHART_WIDTH, BlockSummary
from rulewright.typeset.measurements import BlockContent, Extent, Measurement, TextBand

GUTTER = 1.2
"""Between blocks that lie side by side, and between the columns of a text."""
MOST_PADDING = 1.3
"""The most extra padding that a table's row is given."""

NARROWEST_TEXT, COMFORTABLE_TEXT = 12.5, 14.5
NARROWEST_CHART = 19.25
NARROWEST_PICTURE = 8.0
ORDINARY_COLUMN = 21.0
LONGEST_LINE = 38.0
LONGEST_TITLE, LONGEST_DICE_ROW = 20.0, 23.0
"""A title, or a paragraph of nothing but dice, is given the width for one line up to this."""
WIDTH_MARGIN = 1.005
"""Widths are measured at one type size, and round a little differently at others."""
WIDENING_STEP, WIDENING_STEPS = 1.01, 256

SHORT_CELL = 10.0
"""A comfortable table does not wrap a cell up to this wide."""
CELL_CLEARANCE = 0.25
FOLD_RULE = 0.5
"""What a folded table adds between its parts."""
MOST_FOLDS = 6
FEWEST_FOLDED_ROWS = 3
FOLD_COST = 0.12
"""For each further part; more for a table with many columns and few rows."""

MOST_TEXT_COLUMNS = 3
NARROWEST_TEXT_COLUMN, SHORTEST_TEXT_COLUMN = 15.0, 4.5
TEXT_COLUMN_COST = 1.2

CHART_STRETCH = 0.9
"""A chart grows by this share of its height for each em of extra padding."""
PICTURE_SHRINK, TALLEST_SMALL_PICTURE = 0.7, 12.0
"""With no extra padding, a picture has this share of its full height, up to this many em."""


@dataclass(frozen=True)
class Arrangement:
    """A block printed as it is. Subclasses rearrange it."""

    heights: BlockHeights
    narrowest: float
    comfortable: float
    """Narrower than this it is cramped, which is allowed only at the smallest type."""
    roomy: float
    """Wider than this it looks empty, or its lines are too long to read."""
    cost: float = 1.0
    """Over 1 for an arrangement that is harder to read than the plain one."""
    fold: int = 1
    """The number of parts, side by side, that a table is folded into."""
    cuts: tuple[int, ...] = ()
    """The pieces of a text that start a new column."""

    def extent(self, width: float, exact: bool = False) -> Extent:
        """Its height at `width`: an estimate, unless `exact`."""
        return self.heights.extent(width, _whole, exact)

    def picture_extent(self, width: float) -> Extent:
        """The part of `extent` that is a chart or a picture, whose height we choose."""
        return Extent()

    def awkwardness(self, width: float) -> float:
        """1 where the arrangement suits the width, and more the less that it does."""
        # The slight first term shares spare width fairly between neighbours.
        spread = (width / max(self.narrowest, 1.0)) ** 0.03
        return float(spread * max(1.0, width / self.roomy) ** 1.5 * self.cost)


@dataclass(frozen=True, kw_only=True)
class _ScaledPicture(Arrangement):
    aspect: float
    """Height over width."""

    def extent(self, width: float, exact: bool = False) -> Extent:
        return self.heights.extent(width, _without_picture, exact).plus(self.picture_extent(width))

    def picture_extent(self, width: float) -> Extent:
        full = self.aspect * width
        small = min(PICTURE_SHRINK * full, TALLEST_SMALL_PICTURE)
        return Extent(small, (full - small) / MOST_PADDING)


class _RedrawnChart(_ScaledPicture):
    """A chart is drawn again for its width, so its height does not depend on that."""

    def picture_extent(self, width: float) -> Extent:
        height = self.aspect * FIRST_CHART_WIDTH
        return Extent(height, height * CHART_STRETCH)


class _FoldedTable(Arrangement):
    """Its title and notes have the whole width, and its rows the width of one part."""

    def extent(self, width: float, exact: bool = False) -> Extent:
        part = (width + FOLD_RULE) / self.fold - FOLD_RULE
        rows = self.heights.extent(part, self._rows, exact)
        return rows.plus(self.heights.extent(width, _without_rows, exact))

    def _rows(self, table: Measurement) -> Extent:
        depth = ceil(len(table.body_rows) / self.fold)
        return _total([*table.head_rows, *(max(table.body_rows[n::depth]) for n in range(depth))])


@dataclass(frozen=True, kw_only=True)
class _TextInColumns(Arrangement):
    """Its title has the whole width, and its text the width of one column."""

    piece_counts: tuple[int, ...]

    def extent(self, width: float, exact: bool = False) -> Extent:
        column = (width + GUTTER) / (len(self.cuts) + 1) - GUTTER
        text = self.heights.extent(column, self._tallest_column, exact)
        return text.plus(self.heights.extent(width, _without_text, exact=False))

    def _tallest_column(self, text: Measurement) -> Extent:
        return _tallest_column(_pieces(text, self.piece_counts), self.cuts)


def arrangements_of(summary: BlockSummary, heights: BlockHeights) -> list[Arrangement]:
    content = heights.content
    is_title_short = summary.has_title and content.first_line <= LONGEST_TITLE
    title = 1.01 * content.first_line if is_title_short else 0.0
    if summary.kind in ("chart", "picture"):
        found = [_picture(summary, heights, title)]
    elif summary.kind == "table" and content.columns:
        found = _table(summary, heights, title)
    else:
        found = _text(summary, heights, title)
    return [replace(each, comfortable=max(each.comfortable, title)) for each in found]


def _picture(summary: BlockSummary, heights: BlockHeights, title: float) -> Arrangement:
    readable = NARROWEST_CHART if summary.kind == "chart" else NARROWEST_PICTURE
    narrowest = max(WIDTH_MARGIN * heights.content.least, readable)
    heights.sample_at([narrowest, max(narrowest, title)])
    aspect = heights.measure(narrowest).picture_height / narrowest
    if summary.kind == "chart":
        return _RedrawnChart(heights, narrowest, 0.0, 1.3 * LONGEST_LINE, aspect=aspect)
    roomy = max(NARROWEST_TEXT, 2 * TALLEST_SMALL_PICTURE / aspect) if aspect else inf
    return _ScaledPicture(heights, narrowest, 0.0, roomy, aspect=aspect)


def _table(summary: BlockSummary, heights: BlockHeights, title: float) -> list[Arrangement]:
    content = heights.content
    least = content.table_edges + sum(column.least for column in content.columns)
    most = content.table_edges + sum(column.most for column in content.columns)
    part, comfortable = _readable(least, most, NARROWEST_TEXT), _comfortable_table(content)
    whole = _readable(content.least, max(most, content.first_line), NARROWEST_TEXT)
    whole = _widened_to_fit(heights, max(whole, part))
    rows = len(heights.measure(whole).body_rows)
    folds = _folds(rows) if summary.may_fold else [1]
    samples = [whole, max(whole, comfortable, title), max(whole, comfortable, title, most)]
    heights.sample_at([*samples, part] if len(folds) > 1 else samples)
    found = []
    for fold in folds:
        rules = FOLD_RULE * (fold - 1)
        unwrapped = fold * most + rules
        squatness = len(content.columns) * fold / max(1, rows)
        # A folded table with more columns than rows in all is a last resort.
        is_last_resort = fold > 1 and squatness > 1
        found.append(
            (_FoldedTable if fold > 1 else Arrangement)(
                heights,
                narrowest=max(whole, fold * part + rules),
                comfortable=inf if is_last_resort else fold * comfortable + rules,
                roomy=max(ORDINARY_COLUMN, min(1.75 * unwrapped, unwrapped + 24)),
                cost=1 + FOLD_COST * (fold - 1) * (1 + 4 * squatness**2),
                fold=fold,
            )
        )
    return found


def _comfortable_table(content: BlockContent) -> float:
    """The width at which short cells do not wrap, and neighbours stand clear of each other."""
    wanted = [max(c.least, min(c.most_in_body, SHORT_CELL)) for c in content.columns]
    width = sum(wanted) + CELL_CLEARANCE * len(wanted)
    if all(column.share for column in content.columns):
        by_shares = max(own / c.share for own, c in zip(wanted, content.columns, strict=True))
        width = max(width, min(1.15 * width, by_shares))
    return content.table_edges + width


def _folds(rows: int) -> list[int]:
    """The numbers of parts that leave no part empty or very short."""
    return [1] + [
        parts
        for parts in range(2, MOST_FOLDS + 1)
        if rows >= FEWEST_FOLDED_ROWS * parts and (parts - 1) * ceil(rows / parts) < rows
    ]


def _text(summary: BlockSummary, heights: BlockHeights, title: float) -> list[Arrangement]:
    content = heights.content
    least = max([content.least, *(row for row in content.dice_rows if row <= LONGEST_DICE_ROW)])
    first_try = _readable(least, content.most, NARROWEST_TEXT)
    narrowest = _widened_to_fit(heights, first_try)
    least = least if narrowest == first_try else narrowest
    most = max(least, content.most)
    comfortable = _readable(least, most, COMFORTABLE_TEXT)
    ordinary = max(narrowest, min(ORDINARY_COLUMN, WIDTH_MARGIN * most))
    heights.sample_at([narrowest, ordinary, max(ordinary, min(WIDTH_MARGIN * most, WIDEST_SAMPLE))])
    roomy = max(ORDINARY_COLUMN, 1.5 * least, min(1.25 * most, LONGEST_LINE))
    found = [Arrangement(heights, narrowest, comfortable, inf if summary.members else roomy)]
    pieces = _pieces(heights.measure(ordinary), summary.piece_counts) if summary.breaks else []
    worthwhile = int(_joined(pieces).height / SHORTEST_TEXT_COLUMN)
    for count in range(2, min(MOST_TEXT_COLUMNS, len(summary.breaks) + 1, worthwhile) + 1):
        cuts = _even_cuts(pieces, summary.breaks, count)
        raggedness = _tallest_column(pieces, cuts).height * count / _joined(pieces).height
        gutters = GUTTER * (count - 1)
        readable = count * NARROWEST_TEXT_COLUMN
        across = _readable(count * least + gutters, count * most + gutters, readable)
        cost = TEXT_COLUMN_COST * max(1.0, raggedness) ** 2
        found.append(
            _TextInColumns(
                heights,
                narrowest=max(across, count * narrowest + gutters),
                comfortable=0.0,
                roomy=0.8 * roomy * count,
                cost=cost,
                cuts=cuts,
                piece_counts=summary.piece_counts,
            )
        )
    return found


def _pieces(text: Measurement, counts: Sequence[int]) -> list[TextBand]:
    """Where each piece of a text lies. Empty if a style has changed what the pieces are."""
    if len(text.text_bands) != len(counts):
        return []
    pieces: list[TextBand] = []
    for bands, count in zip(text.text_bands, counts, strict=True):
        whole = TextBand(bands[0].top, bands[-1].bottom, _joined(bands).stretch)
        pieces += bands if count > 1 else [whole]
    return pieces if len(pieces) == sum(counts) else []


def _even_cuts(pieces: Sequence[TextBand], breaks: Sequence[int], count: int) -> tuple[int, ...]:
    """The breaks that part a text into `count` columns of the most nearly equal heights."""
    top, height = pieces[0].top, _joined(pieces).height
    # Only the breaks next to an even share can win, which keeps a long text quick.
    near = {
        cut
        for target in (top + height * share / count for share in range(1, count))
        for cut in sorted(breaks, key=lambda cut: abs(pieces[cut].top - target))[:3]
    }
    return min(combinations(sorted(near), count - 1), key=lambda c: _tallest_column(pieces, c))


def _readable(least: float, most: float, readable: float) -> float:
    """The width for content that is hard to read if it wraps at less than `readable`."""
    return max(WIDTH_MARGIN * least, min(most, readable))


def _widened_to_fit(heights: BlockHeights, width: float) -> float:
    """`width`, or more if something sticks out there or a chart's labels are too small."""

    def fits(width: float) -> bool:
        measured = heights.measure(width)
        return measured.overrun < 0.01 and measured.smallest_label >= 1

    if fits(width):
        return width
    wider = [width * WIDENING_STEP**step for step in range(1, WIDENING_STEPS)]
    return wider[bisect_left(wider, True, hi=len(wider) - 1, key=fits)]


def _total(extents: Sequence[Extent]) -> Extent:
    return Extent(sum(each.height for each in extents), sum(each.stretch for each in extents))


def _joined(bands: Sequence[TextBand]) -> Extent:
    height = bands[-1].bottom - bands[0].top if bands else 0.0
    return Extent(height, sum(band.stretch for band in bands))


def _tallest_column(pieces: Sequence[TextBand], cuts: Sequence[int]) -> Extent:
    return max(_joined(pieces[start:end]) for start, end in pairwise((0, *cuts, len(pieces))))


def _whole(block: Measurement) -> Extent:
    return block.extent


def _without_picture(block: Measurement) -> Extent:
    return block.extent.plus(Extent(block.picture_height), -1)


def _without_rows(block: Measurement) -> Extent:
    return block.extent.plus(_total(block.head_rows + block.body_rows), -1)


def _without_text(block: Measurement) -> Extent:
    return block.extent.plus(_joined([band for bands in block.text_bands for band in bands]), -1)
