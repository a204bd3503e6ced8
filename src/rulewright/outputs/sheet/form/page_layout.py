"""Measures a sheet's items, breaks its rows into pages, and positions each item."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulewright.diagnostics import Diagnostic, fault
from rulewright.outputs.sheet.layout import (
    RowStack,
    SheetItem,
    SheetRow,
    full_row,
    items_with_widths,
)
from rulewright.outputs.sheet.sheet import Sheet
from rulewright.outputs.sheet.stretching import PlacedItem, Stretcher, paginate
from rulewright.project.paper import MM
from rulewright.sources.cache import key_of
from rulewright.typeset.parts import Box, Part, Typeset

TYPE_SCALES = (1.0, 0.95, 0.9)

Measurer = Callable[[Sequence[tuple[SheetItem, float]], float], Mapping[str, Box]]
"""Given items with their widths, and a type size, returns the box of each at its least height."""


@dataclass(frozen=True)
class MeasureTask:
    """A task for the layout pool that lays out a part and returns only its boxes."""

    part: Part

    def key(self) -> str:
        return key_of("measure", self.part.key())

    def run(self) -> Typeset:
        from rulewright.typeset.galley.layout import lay_out

        layout = lay_out(self.part)
        return Typeset([], layout.page_count, layout.boxes)


@dataclass(frozen=True)
class SheetLayout:
    """The positioned items of each page."""

    pages: tuple[tuple[PlacedItem, ...], ...]
    type_size: float
    errors: tuple[Diagnostic, ...]
    """What does not fit. It is placed all the same, so that a draft can show it."""
    spills_notes: bool
    """Whether the last page is there only because some room to write in did not fit."""


def lay_out_sheet(sheet: Sheet, measure: Measurer) -> SheetLayout:
    """Lay the sheet out at the largest of a few type sizes that fits its pages."""
    fitting: list[SheetLayout] = []
    for scale in TYPE_SCALES:
        if not (layout := _lay_out(sheet, measure, sheet.type_size * scale)).errors:
            fitting.append(layout)
            if not layout.spills_notes:
                break
    return min(fitting, key=lambda each: len(each.pages), default=layout)


def _lay_out(sheet: Sheet, measure: Measurer, em: float) -> SheetLayout:
    margin = sheet.margin
    width, height = sheet.paper.width - 2 * margin, sheet.paper.height - 2 * margin
    if min(width, height) < 8 * em:
        raise fault("the margin leaves no room on this paper", sheet.span, "make `margin` smaller")

    def page(index: int, rows: Sequence[SheetRow]) -> RowStack:
        footer = [full_row(sheet.footer)] if sheet.footer and index == 0 else []
        return RowStack((full_row(sheet.running_head if index else sheet.masthead), *rows, *footer))

    def excess(index: int, rows: Sequence[SheetRow]) -> float:
        return stretcher.height(page(index, rows)) - height

    all_rows = [full_row(sheet.running_head), *page(0, sheet.rows).rows]
    boxes = measure(list(items_with_widths(all_rows, width, em)), em)
    stretcher = Stretcher({name: box.height for name, box in boxes.items()}, em)
    pages = paginate(sheet.rows, lambda index, rows: excess(index, rows) <= 0)
    errors = []
    for index, rows in enumerate(pages):
        if (over := excess(index, rows)) > 0:
            section = max((cell for _, cell in rows[0].cells), key=stretcher.height)
            name = f"the section `{section.title}`" if section.title else "this section"
            message = f"{name} is {_in_mm(over)} too tall for a page"
            hint = "split it in two, or give it fewer lines or more width"
            errors.append(Diagnostic(message, section.span, hint))
    if not errors and sheet.max_pages and len(pages) > sheet.max_pages:
        errors.append(_too_many_pages(sheet, pages, excess))
    placed = (
        tuple(stretcher.page(page(index, rows), margin, margin, width, height))
        for index, rows in enumerate(pages)
    )
    spills_notes = len(pages) > 1 and _is_only_notes(pages[-1])
    return SheetLayout(tuple(placed), em, tuple(errors), spills_notes)


def _is_only_notes(rows: Sequence[SheetRow]) -> bool:
    items = (item for item, _ in items_with_widths(rows))
    return not rows[0].new_page and all(i.grows or i.kind in ("heading", "caption") for i in items)


def _too_many_pages(
    sheet: Sheet,
    pages: Sequence[Sequence[SheetRow]],
    excess: Callable[[int, Sequence[SheetRow]], float],
) -> Diagnostic:
    message = f"the sheet takes {len(pages)} pages, and `pages` allows {sheet.max_pages}"
    overflow_page = next((i for i in range(1, len(pages)) if not pages[i][0].new_page), None)
    if overflow_page is None:
        return Diagnostic(message, sheet.span, "raise `pages`, or drop a `new_page`")
    over = excess(overflow_page - 1, [*pages[overflow_page - 1], *pages[overflow_page]])
    message += f": page {overflow_page} is {_in_mm(over)} over, even in smaller type"
    hint = "give something fewer lines, set sections side by side, or raise `pages`"
    return Diagnostic(message, pages[overflow_page][0].cells[0][1].span, hint)


def _in_mm(points: float) -> str:
    return f"{max(round(points / MM), 1)} mm"
