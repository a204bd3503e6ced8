"""The ways in which one block may be printed, and how well each suits a width."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise
from math import ceil, floor, inf
from typing import Literal, NamedTuple

from rulewright.pdf.fit.shapes import (
    Extent,
    Lines,
    Picture,
    Rigid,
    Shape,
    Stack,
    Table,
    find,
    parted,
    swapped,
    unlisted,
)
from rulewright.render.screen.outline import CHART_MEASURE, Outline

# Widths, in em.
NARROWEST_TEXT, EASY_TEXT = 12.5, 14.5
NARROWEST_CHART = 19.25
NARROWEST_PICTURE = 8.0
ORDINARY_COLUMN = 21.0
LONGEST_LINE = 38.0
LONGEST_TITLE = 20.0
"""A title up to this long is given the width for one line."""
WIDTH_STEP = 0.25

MOST_FOLDS = 6
MOST_TEXT_COLUMNS = 3
FEWEST_FOLDED_ROWS = 3
FOLD_COST = 0.12
"""For each further part; more for a table with many columns and few rows."""
SQUATTEST_FOLD = 1.0
"""A folded table with more columns than it has rows in all is a last resort."""
SHORTEST_TEXT_COLUMN = 4.5
TEXT_COLUMN_COST = 1.2
CHART_GIVE = 0.9
"""A chart grows by this share of its height for each em of air."""
PICTURE_SHRINK, TALLEST_SMALL_PICTURE = 0.7, 12.0
MOST_AIR = 1.3


@dataclass(frozen=True)
class Form:
    shape: Shape
    least: float
    """The narrowest that it may be set."""
    roomy: float
    """Wider than this it looks empty, or its lines are too long to read."""
    cost: float = 1.0
    """Over 1 for a form that is harder to read than the plain one."""
    easy: float = 0.0
    """Narrower than this it is cramped, which only a panel at the smallest type may be."""
    fold: int = 1
    cuts: tuple[int, ...] = ()
    """For a text in columns, the paragraphs that start a new one."""
    drawing: Picture | Rigid | None = None
    """A chart or picture, whose height is ours to choose. `shape` is the rest of the block."""

    def drawn(self, width: float) -> Extent:
        if isinstance(self.drawing, Picture):
            full = self.drawing.aspect * width
            small = min(PICTURE_SHRINK * full, TALLEST_SMALL_PICTURE)
            return Extent(small, (full - small) / MOST_AIR)
        height = self.drawing.height if self.drawing else 0.0
        return Extent(height, height * CHART_GIVE)

    def extent(self, width: float) -> Extent:
        rest, drawn = self.shape.extent(width), self.drawn(width)
        return Extent(rest.height + drawn.height, rest.give + drawn.give)

    def awkwardness(self, width: float) -> float:
        """1 where the form suits the width, and more the less that it does."""
        # The slight first term shares spare width fairly between neighbours.
        spread = (width / max(self.least, 1.0)) ** 0.03
        return float(spread * max(1.0, width / self.roomy) ** 1.5 * self.cost)


class Choice(NamedTuple):
    form: Form
    extent: Extent
    awkwardness: float


@dataclass(frozen=True)
class Item:
    """A block as the packer sees it. A group's own forms are those of its title."""

    index: int
    forms: tuple[Form, ...]
    members: tuple[Item, ...] = ()
    span: int | Literal["all"] | None = None
    at: Literal["top", "foot"] | None = None
    _choices: dict[int, list[Choice]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def easy(self) -> float:
        own = min((max(form.least, form.easy) for form in self.forms), default=0.0)
        return max([own, *(member.easy for member in self.members)])

    @property
    def least(self) -> float:
        own = min((form.least for form in self.forms), default=0.0)
        return max([own, *(member.least for member in self.members)])

    def choices(self, width: float, tight: bool) -> list[Choice]:
        """Widths are rounded down to a step, so that many trials share one answer."""
        step = floor(width / WIDTH_STEP)
        if step not in self._choices:
            width = step * WIDTH_STEP
            self._choices[step] = [
                Choice(form, form.extent(width), form.awkwardness(width))
                for form in self.forms
                if form.least <= width
            ]
        return [c for c in self._choices[step] if tight or c.form.easy <= step * WIDTH_STEP]


def make_item(outline: Outline, shapes: dict[int, Stack], allowance: float = 1.0) -> Item:
    """`allowance` widens every form, after a measurement has proved too hopeful."""
    shape = shapes.get(outline.index)
    forms = _forms(outline, shape, allowance) if shape else []
    if shape and outline.titled and (title := find(shape, Lines)) and title.most <= LONGEST_TITLE:
        forms = [replace(form, easy=max(form.easy, 1.01 * title.most)) for form in forms]
    members = tuple(make_item(member, shapes, allowance) for member in outline.members)
    return Item(outline.index, tuple(forms), members, outline.span, outline.at)


def _forms(outline: Outline, shape: Stack, allowance: float) -> list[Form]:
    def least(shape: Shape, readable: float) -> float:
        return allowance * max(shape.least * 1.005, min(shape.most, readable))

    if outline.kind in ("chart", "picture") and isinstance(drawn := find(shape, Picture), Picture):
        rest = swapped(shape, drawn, Rigid(0.0, 0.0))
        if outline.kind == "picture":
            roomy = max(NARROWEST_TEXT, 2 * TALLEST_SMALL_PICTURE / drawn.aspect)
            return [Form(rest, max(least(rest, 0), NARROWEST_PICTURE), roomy, drawing=drawn)]
        plot = Rigid(0.0, drawn.aspect * CHART_MEASURE)
        return [Form(rest, max(least(rest, 0), NARROWEST_CHART), 1.3 * LONGEST_LINE, drawing=plot)]
    if outline.kind == "table" and isinstance(table := find(shape, Table), Table):
        forms = []
        for fold in _folds(len(table.body)) if outline.may_fold else [1]:
            folded = table.folded(fold) if fold > 1 else table
            whole = swapped(shape, table, folded)
            narrowest = max(least(whole, NARROWEST_TEXT), least(folded, NARROWEST_TEXT * fold))
            roomy = max(ORDINARY_COLUMN, min(1.75 * folded.most, folded.most + 24))
            squatness = table.column_count * fold / max(1, len(table.body))
            cost = 1 + FOLD_COST * (fold - 1) * (1 + 4 * squatness**2)
            easy = inf if fold > 1 and squatness > SQUATTEST_FOLD else folded.easy
            forms.append(Form(whole, narrowest, roomy, cost, easy, fold))
        return forms
    roomy = max(ORDINARY_COLUMN, 1.5 * shape.least, min(1.25 * shape.most, LONGEST_LINE))
    roomy = inf if outline.members else roomy
    forms = [Form(shape, least(shape, NARROWEST_TEXT), roomy, easy=least(shape, EASY_TEXT))]
    flow = shape.children[-1] if shape.children else None
    if isinstance(flow, Stack) and len(flow.children) == len(outline.pieces):
        pieces = unlisted(flow, outline.pieces)
        if len(pieces.children) != sum(outline.pieces):
            return forms
        worthwhile = int(flow.extent(ORDINARY_COLUMN).height / SHORTEST_TEXT_COLUMN)
        for count in range(2, min(MOST_TEXT_COLUMNS, len(outline.breaks) + 1, worthwhile) + 1):
            cuts, raggedness = _even_cuts(pieces, outline.breaks, count)
            whole = swapped(shape, flow, parted(pieces, cuts))
            narrowest = least(whole, 1.2 * NARROWEST_TEXT * count)
            forms.append(
                Form(
                    whole,
                    narrowest,
                    0.8 * roomy * count,
                    TEXT_COLUMN_COST * raggedness**2,
                    cuts=cuts,
                )
            )
    return forms


def _folds(rows: int) -> list[int]:
    """Those that leave no part empty or very short."""
    return [1] + [
        parts
        for parts in range(2, MOST_FOLDS + 1)
        if rows >= FEWEST_FOLDED_ROWS * parts and (parts - 1) * ceil(rows / parts) < rows
    ]


def _even_cuts(flow: Stack, breaks: tuple[int, ...], count: int) -> tuple[tuple[int, ...], float]:
    """Where columns start, and the tallest one's height over the mean."""
    tops = [0.0]
    for child, gap in zip(flow.children, flow.gaps[1:], strict=True):
        tops.append(tops[-1] + child.extent(max(ORDINARY_COLUMN, flow.least)).height + gap)
    # Only the breaks next to an even share can win, which keeps a long text quick.
    near = {
        cut
        for share in range(1, count)
        for cut in sorted(breaks, key=lambda cut: abs(tops[cut] - tops[-1] * share / count))[:3]
    }

    def tallest(cuts: tuple[int, ...]) -> float:
        return max(tops[end] - tops[start] for start, end in pairwise((0, *cuts, -1)))

    best = min(combinations(sorted(near), count - 1), key=tallest)
    return best, tallest(best) * count / tops[-1]
