"""Arranges a sheet's items in rows and stacks, and gives each its width."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from markupsafe import Markup

from rulewright.diagnostics import Span
from rulewright.outputs.sheet.columns import CLOCK_WIDTHS, LETTER_WIDTH, column_shares, longest_word
from rulewright.outputs.sheet.fields import Field, FieldGroup

# Lengths here are in em.
FIELD_GAP, SIGN_GAP, SECTION_GAP = 0.8, 1.4, 1.9
MIN_LINES = 2

LABELLED_BELOW = ("box", "line", "choice", "ticks")
"""The kinds of item that have their label beneath them."""
_MIN_WIDTHS = {"box": 4.6, "line": 7.0, "choice": 8.0, "card": 6.4, "listed": 8.0, "clock": 4.6}
"""How narrow each kind of item may be and still share a row. Other kinds take a whole row."""


@dataclass(frozen=True, eq=False)
class SheetItem:
    """The smallest thing that is placed on a page: a heading, field, card, text or table."""

    id: str
    kind: str
    span: Span | None
    field: Field | None = None
    group: FieldGroup | None = None
    """For a card, its own fields."""
    picture: str = ""
    """For a portrait, the URL of the picture in its frame."""
    html: Markup = Markup()  # noqa: RUF009
    note: Markup = Markup()  # noqa: RUF009
    title: str = ""
    level: str = ""
    """`box` or `large` if it takes the height of such a field in its row, so that labels align."""
    shares_row: bool = False
    sign: str = ""
    """A sign such as `+`, printed in the gap to its left. With no gap, it precedes the label."""
    columns: tuple[float, ...] = ()
    """For a `rows` field, each column's share of the width."""
    ticks_across: int = 0
    """For a track too long to stand beside its label, how many ticks go in each line below it."""

    @property
    def fields(self) -> list[Field]:
        """The fields that it shows, in tab order."""
        if self.group:
            return list(self.group.fields)
        is_own = self.kind not in ("caption", "running-head")
        return list(self.field.flattened()) if self.field and is_own else []

    @property
    def grows(self) -> bool:
        """Whether it takes the page's spare height, as notes do."""
        is_open = self.kind == "lines" and self.field is not None and self.field.count is None
        return is_open or self.kind in ("notes", "space", "portrait")


@dataclass(frozen=True)
class SheetRow:
    """Items, or sections, side by side."""

    cells: tuple[tuple[Fraction, SheetItem | RowStack], ...]
    """Each one, after its share of the width."""
    gap: float
    new_page: bool = False

    @property
    def holds_sections(self) -> bool:
        return isinstance(self.cells[0][1], RowStack)

    def widths(self, width: float, em: float) -> list[float]:
        """Each cell's width. A share includes one gap, so that halves and quarters line up."""
        return [float(share) * (width + self.gap * em) - self.gap * em for share, _ in self.cells]


@dataclass(frozen=True)
class RowStack:
    """Rows one above another: a section, or a whole page."""

    rows: tuple[SheetRow, ...]
    span: Span | None = None
    title: str = ""


ItemWithShare = tuple[SheetItem, Fraction | None]
"""An item, and its share of the row if the author gave one."""


def full_row(item: SheetItem) -> SheetRow:
    return SheetRow(((Fraction(1), item),), FIELD_GAP)


def items_with_widths(
    rows: Sequence[SheetRow], width: float = 1.0, em: float = 0.0
) -> Iterator[tuple[SheetItem, float]]:
    """Every item in reading order, with its width."""
    for row in rows:
        for (_, cell), share in zip(row.cells, row.widths(width, em), strict=True):
            yield from (
                [(cell, share)]
                if isinstance(cell, SheetItem)
                else items_with_widths(cell.rows, share, em)
            )


def field_rows(items: Sequence[ItemWithShare], width: float) -> list[SheetRow]:
    """Break items into rows. Those with no share of their own divide what the others leave."""
    runs: list[list[ItemWithShare]] = []
    room = 0.0
    for item, share in items:
        needs = float(share) if share else _min_share(item, width)
        if needs > room + 1e-9 or _keep_apart((item, share), runs[-1][-1]):
            runs.append([])
            room = 1.0
        runs[-1].append((item, share))
        room -= needs
    return [_row(run, width) for run in _balanced(runs)]


def _keep_apart(*neighbours: ItemWithShare) -> bool:
    """Whether two neighbours need separate rows: ticks with no `width`, beside another kind."""
    listed = [share for item, share in neighbours if _is_listed(item)]
    return len(listed) == 1 and not listed[0]


def _is_listed(item: SheetItem) -> bool:
    return item.kind == "listed"


def _min_share(item: SheetItem, width: float) -> float:
    """The least share of `width` that an item needs."""
    field = item.field
    if field is None or item.kind not in _MIN_WIDTHS or (_is_listed(item) and field.kind != "tick"):
        return 1.0
    label = item.group.label if item.group else field.label
    longest = longest_word(label)
    if _is_listed(item):
        longest = len(label) * LETTER_WIDTH + 2.5
    elif field.kind == "clock":
        longest = max(longest, CLOCK_WIDTHS[field.size])
    gap = SIGN_GAP if field.sign else FIELD_GAP
    return min(1.0, (max(_MIN_WIDTHS[item.kind], longest) + gap) / (width + gap))


def _balanced(
    runs: list[list[ItemWithShare]],
) -> Iterator[list[ItemWithShare]]:
    """Even out consecutive rows of one kind: five boxes and one become three and three."""
    while runs:
        run = runs.pop(0)
        pooled, count = list(run), 1
        if len(kinds := {(item.kind, share) for item, share in run}) == 1 and not run[0][1]:
            while (
                runs and len(run) > 1 and {(item.kind, share) for item, share in runs[0]} == kinds
            ):
                pooled, count = pooled + runs.pop(0), count + 1
        for left in range(count, 0, -1):
            size = ceil(len(pooled) / left)
            yield pooled[:size]
            pooled = pooled[size:]


def _row(run: Sequence[ItemWithShare], width: float) -> SheetRow:
    """A row of these items, each with its share of the width, its sign and its height class."""

    def weight(item: SheetItem) -> int:
        is_number = item.kind == "box" or (item.field and item.field.range and item.kind == "line")
        return 1 if is_number else 2

    if any(item.kind in LABELLED_BELOW for item, _ in run):
        run = [(replace(item, kind="ticks") if _is_listed(item) else item, s) for item, s in run]
    left = 1 - sum(share or 0 for _, share in run)
    weights = sum(weight(item) for item, share in run if not share)
    cells = tuple((share or Fraction(left * weight(item), weights), item) for item, share in run)
    gap = SIGN_GAP if any(item.field and item.field.sign for item, _ in run) else FIELD_GAP
    framed = "box", "line", "choice", "card", "space", "portrait", "clock"
    is_framed = any(item.kind in framed for item, _ in run)
    row = SheetRow(cells, gap if is_framed else SIGN_GAP)
    labelled = [item.field for item, _ in run if item.field and item.kind in LABELLED_BELOW]
    boxes = [field.size for field in labelled if field.kind == "box"]
    has_large = any(field.size == "large" for field in labelled)
    tallest = "large" if "large" in boxes else "box" if boxes or has_large else ""
    fitted: list[tuple[Fraction, SheetItem]] = []
    for (share, item), room in zip(cells, row.widths(width, 1), strict=True):
        has_gap = fitted and item.kind in LABELLED_BELOW
        sign = item.field.sign if item.field and has_gap else ""
        level = tallest if item.kind in LABELLED_BELOW else ""
        item = replace(item, level=level, shares_row=len(run) > 1, sign=sign)
        if item.field and item.kind == "rows":
            item = replace(item, columns=column_shares(item.field, room))
        fitted.append((share, replace(item, ticks_across=_ticks_across(item, room))))
    return replace(row, cells=tuple(fitted))


def _ticks_across(item: SheetItem, width: float) -> int:
    field = item.field
    if field is None or item.kind != "listed" or field.kind not in ("track", "pips", "dots"):
        return 0
    count = len(field.controls)
    pitch = max([field.tick_pitch, *(len(mark) * LETTER_WIDTH + 0.3 for mark in field.marks)])
    label = min(len(field.label), 14) * LETTER_WIDTH + 0.6
    if field.label and count * pitch + label <= width:
        return 0
    return ceil(count / ceil(count / max(width // pitch, 1)))
