"""Suits each table to the page. One too wide is tightened, or spans, shrinks and splits."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.layout.preferred import table_and_columns_preferred_widths

from rulewright.typeset.density import Density, Folds
from rulewright.typeset.galley.blocks import classes, column_gap
from rulewright.typeset.galley.folding import fold, may_fold_across, stacks_for, typed_stacks
from rulewright.typeset.galley.prepare import add_class, as_continued, span_of

SMALLEST_TYPE = 7 * 96 / 72
SMALLEST_SCALE = 0.76
SMALLEST_TIGHT_SCALE = 0.82
USUAL_PADDING, TIGHT_PADDING = 0.45, 0.22
"""In em, at each side of a cell. The first is as in `figures.css`."""
FOLD_PADDING = 0.3
"""In em, for each stack of a folded table."""
FOLD_SQUEEZE = 0.94
"""A stack may be this much of its unwrapped width, so that only its longest rows wrap."""
KEY_COLUMN_EMS = 5
DOUBLED_FROM_ROWS = 10
"""A narrow table this long, typed in a chapter, runs in two columns of a one-column page."""
PHRASE_EMS, SENTENCE_EMS = 9, 16
"""A column of phrases, or of sentences, reads badly when it is narrower than this."""


@dataclass(frozen=True)
class _Table:
    element: Element
    block: Element
    """The top-level block that holds it."""
    inset: float
    font_size: float
    narrowest: float
    comfortable: float
    widest: float
    columns: tuple[float, ...]
    """The narrowest that each can be."""
    unwrapped: tuple[float, ...]
    phrase_columns: int
    smallest_type: float

    @property
    def needed(self) -> float:
        """With less, it overflows, or its sentences have only a word or two to a line."""
        return max(self.narrowest, 0.7 * self.comfortable)

    def is_cramped(self, room: float) -> bool:
        room -= self.inset
        # Several columns of phrases each wrap in nearly every row.
        wraps_all_over = self.phrase_columns >= 3 and self.widest > 1.25 * room
        least = max(self.narrowest * SMALLEST_SCALE**0.25, self.comfortable * 0.9)
        return wraps_all_over or least > room


def mend_wide_tables(context: Any, flow: Any, density: Density) -> bool:
    """Change the elements of the tables that do not fit. True if the boxes must be made again."""
    element = flow.element
    page, usual = (float(element.attrib[name]) * 96 / 72 for name in ("data-width", "data-column"))
    gap = column_gap(flow, page)
    smallest = max(SMALLEST_TYPE, density.smallest_type * 96 / 72)
    by_block: dict[Element, list[_Table]] = {}
    for child in flow.children:
        for table in _tables(context, child, child.element, 0.0, smallest):
            by_block.setdefault(table.block, []).append(table)
    changed = False
    for block, tables in by_block.items():
        column = usual
        if count := int(block.get("data-columns", 0)):
            column = (page - gap * (count - 1)) / count
        if "side-by-side" in classes(block):
            room = page if "wide" in classes(block) else column
            changed |= _share_or_stack(block, tables, room, element)
        elif _fold(block, tables, page, column, density.folds):
            changed = True
        else:
            changed |= _mend(block, tables, page, column, element)
    return changed


def _mend(block: Element, tables: list[_Table], page: float, column: float, flow: Element) -> bool:
    may_span = column < page and "wide" not in classes(block)
    if may_span and len(tables) == 1 and _tighten(tables[0], column):
        return True
    if any(table.is_cramped(column) for table in tables):
        add_class(block, "wide")
    first, changed = tables[0], False
    # At half the page's width, a few of its rows may wrap.
    is_narrow = first.comfortable + first.font_size < 0.48 * page and first.widest < 0.58 * page
    if column == page and is_narrow and _may_double(block):
        block.set("class", "table doubled")
    for table in tables:
        room = (page if "wide" in classes(block) else column) - table.inset
        if table.needed > room + 0.5 and "data-mended" not in table.element.attrib:
            _shrink_or_split(table, room, flow)
            changed = True
    return changed


def _fold(block: Element, tables: list[_Table], page: float, column: float, folds: Folds) -> bool:
    table = tables[0]
    if folds == "none" or block.tag != "figure" or len(tables) > 1 or "data-place" in block.attrib:
        return False
    saved = 2 * (USUAL_PADDING - TIGHT_PADDING) * table.font_size * len(table.columns)
    least = max(FOLD_SQUEEZE * table.widest, table.narrowest) - saved
    least += FOLD_PADDING * table.font_size
    if column < page and may_fold_across(block) and stacks_for(block, least, page) > 2:
        block.set("data-may-span", "")
        if folds == "across":
            add_class(block, "wide")
    room = page if "wide" in classes(block) else column
    if (count := stacks_for(block, least, room)) > 1:
        fold(block, count, table.unwrapped)
        if count * (table.widest + table.font_size) > room:
            table.element.set("style", f"--cell-padding:{TIGHT_PADDING}em")
            table.element.set("data-tightened", "")
    return count > 1


def _tighten(table: _Table, column: float) -> bool:
    """Fit a table of short cells to its column by less padding and smaller type, if that can be."""
    room = column - table.inset
    if (
        table.phrase_columns
        or table.comfortable <= room
        or "data-tightened" in table.element.attrib
    ):
        return False
    saved = 2 * (USUAL_PADDING - TIGHT_PADDING) * table.font_size * len(table.columns)
    scale = min(1.0, 0.99 * room / (table.comfortable - saved))
    if scale < min(1.0, max(SMALLEST_TIGHT_SCALE, table.smallest_type / table.font_size)):
        return False
    # Only as much padding goes as has to.
    share = min(1.0, (table.comfortable - 0.99 * room) / saved)
    padding = USUAL_PADDING - share * (USUAL_PADDING - TIGHT_PADDING)
    style = f"--cell-padding:{padding:.3f}em;font-size:{table.font_size * scale:.3f}px"
    table.element.set("style", f"{table.element.get('style', '')};{style}")
    table.element.set("data-tightened", "")
    return True


def _share_or_stack(block: Element, tables: list[_Table], room: float, flow: Element) -> bool:
    """Figures side by side get equal room, or else what each needs, or else are stacked."""
    needs = [table.comfortable + table.font_size for table in tables]
    if len(block) * max(needs) <= room or "data-mended" in block.attrib:
        return False
    if len(needs) == len(block) and sum(needs) <= room:
        block.set("data-mended", "")
        for figure, need in zip(block, needs, strict=True):
            figure.set("style", f"{figure.get('style', '')};flex-grow:{need:.1f}")
    else:
        index = list(flow).index(block)
        flow[index : index + 1] = list(block)
    return True


def _comfortable_width(unbroken: float, font_size: float) -> float:
    in_three_lines = min(SENTENCE_EMS * font_size, unbroken / 3)
    return min(unbroken, max(PHRASE_EMS * font_size, in_three_lines))


def _may_double(block: Element) -> bool:
    is_plain = classes(block) == ["table"] and "data-place" not in block.attrib
    is_long = len(block.findall("table/tbody/tr")) >= DOUBLED_FROM_ROWS
    return is_plain and is_long and not any(map(typed_stacks, block.findall("table")))


def _tables(
    context: Any, box: Any, block: Element, inset: float, smallest_type: float
) -> Iterator[_Table]:
    if box.is_table_wrapper and box.element_tag == "table":
        widths = table_and_columns_preferred_widths(context, box, False)
        narrowest, widest, minima, maxima, _, constrained, *_ = widths
        size = box.style["font_size"]
        wanted = (
            max(low, _comfortable_width(high, size))
            for low, high in zip(minima, maxima, strict=True)
        )
        phrases = sum(high > PHRASE_EMS * size for high in maxima)
        yield _Table(
            box.element,
            block,
            inset,
            size,
            narrowest,
            sum(wanted),
            widest,
            tuple(minima),
            tuple(maxima),
            phrases,
            smallest_type,
        )
        if len(maxima) > 1 and maxima[0] < min(KEY_COLUMN_EMS * size, max(maxima[1:]) / 1.5):
            # The layout reads these same lists, and gives spare width only to free columns.
            for column in (0, *typed_stacks(box.element)):
                constrained[column] = True
    elif box.children and not hasattr(box.children[0], "text_overflow"):
        for side in "left", "right":
            lengths = [box.style[f"{edge}_{side}"] for edge in ("margin", "padding")]
            inset += sum(length.value for length in lengths if getattr(length, "unit", "") == "px")
            inset += box.style[f"border_{side}_width"]
        for child in box.children:
            yield from _tables(context, child, block, inset, smallest_type)


def _shrink_or_split(table: _Table, room: float, flow: Element) -> None:
    floor = min(1.0, max(SMALLEST_SCALE, table.smallest_type / table.font_size))
    table.element.set("data-mended", "")
    if table.narrowest * floor <= room or len(table.columns) < 3:
        width = max(table.narrowest, min(table.needed, room / floor))
        _fit(table.element, table, width, room, floor)
        return
    groups = _group_columns(table.columns, room / floor)
    pieces = [_only_columns(table.element, group) for group in groups]
    widest = max(sum(table.columns[index] for index in group) for group in groups)
    for piece in pieces:
        _fit(piece, table, widest, room, floor)
    for piece in pieces[1:]:
        for inner in piece.iter():
            inner.attrib.pop("id", None)
        if (caption := piece.find("caption")) is not None:
            caption.text = as_continued(caption, flow.get("data-continued", ""))
            del caption[:]
    parent = next(parent for parent in flow.iter() if table.element in parent)
    index = list(parent).index(table.element)
    if parent is not table.block or parent.tag != "figure":
        parent[index : index + 1] = pieces
        return
    # Each piece becomes a figure of its own, so that a page may break between them.
    figures = [parent, *(Element("figure", parent.attrib) for _ in pieces[1:])]
    notes = parent[index + 1 :]
    del parent[index:]
    for figure, piece in zip(figures, pieces, strict=True):
        figure.append(piece)
    for figure in figures[1:]:
        figure.attrib.pop("id", None)
    figures[-1].extend(notes)
    position = list(flow).index(parent)
    flow[position : position + 1] = figures


def _fit(element: Element, table: _Table, width: float, room: float, floor: float) -> None:
    scale = min(1.0, 0.99 * room / width)
    style = f"{element.get('style', '')};font-size:{table.font_size * max(scale, floor):.3f}px"
    element.set("style", style)
    if scale < 0.989 * floor:
        # Only a word longer than the page is left to give way.
        for cell in (*element.iter("td"), *element.iter("th")):
            if any(len(word) > 12 for word in "".join(cell.itertext()).split()):
                cell.set(
                    "style", f"{cell.get('style', '')};overflow-wrap:anywhere;white-space:normal"
                )


def _group_columns(widths: tuple[float, ...], room: float) -> list[list[int]]:
    """The fewest groups that fit, as equal as can be, each led by the key column."""

    def pack(limit: float) -> list[list[int]]:
        groups = [[0]]
        for index, width in enumerate(widths[1:], 1):
            if len(groups[-1]) > 1 and sum(widths[i] for i in groups[-1]) + width > limit:
                groups.append([0])
            groups[-1].append(index)
        return groups

    groups = pack(room)
    for share in range(98, 40, -2):
        tighter = pack(room * share / 100)
        if len(tighter) > len(groups):
            break
        groups = tighter
    return groups


def _only_columns(table: Element, wanted: list[int]) -> Element:
    """A copy with some columns. A cell that spans several keeps those of them that are wanted."""
    piece = deepcopy(table)
    for columns in piece.findall("colgroup"):
        piece.remove(columns)
    for group in piece:
        taken_until: dict[int, int] = {}
        for number, row in enumerate(group.findall("tr")):
            column = 0
            for cell in list(row):
                while taken_until.get(column, 0) > number:
                    column += 1
                covered = range(column, column + span_of(cell, "colspan"))
                taken_until.update(dict.fromkeys(covered, number + span_of(cell, "rowspan")))
                column = covered.stop
                if kept := sum(index in wanted for index in covered):
                    cell.set("colspan", str(kept))
                else:
                    row.remove(cell)
    return piece
