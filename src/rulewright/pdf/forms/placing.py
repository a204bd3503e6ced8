"""Measures a sheet's items once, and gives each its place on a page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulewright.book.paper import MM
from rulewright.diagnostics import Diagnostic, fault
from rulewright.pdf.parts import Box, Part, Typeset
from rulewright.render.sheet.levelling import Leveller, Placed, paginate
from rulewright.render.sheet.outline import Item, Row, Stack, alone, items_of
from rulewright.render.sheet.sheet import Sheet
from rulewright.sources.cache import key_of

SHRINKING = (1.0, 0.95, 0.9)

Measurer = Callable[[Sequence[tuple[Item, float]], float], Mapping[str, Box]]
"""Given items with their widths, and a type size, the box of each at its least height."""


@dataclass(frozen=True)
class Measuring:
    """Lays a part out for its boxes alone."""

    part: Part

    def key(self) -> str:
        return key_of("measure", self.part.key())

    def run(self) -> Typeset:
        from rulewright.pdf.typeset.layout import lay_out

        layout = lay_out(self.part)
        return Typeset(b"", layout.page_count, layout.boxes)


@dataclass(frozen=True)
class Placing:
    pages: tuple[tuple[Placed, ...], ...]
    type_size: float
    faults: tuple[Diagnostic, ...]
    """What does not fit. It is placed all the same, for a draft."""


def place_sheet(sheet: Sheet, measure: Measurer) -> Placing:
    """At the largest of a few type sizes that keeps to the sheet's pages."""
    for scale in SHRINKING:
        if not (placing := _place(sheet, measure, sheet.type_size * scale)).faults:
            break
    return placing


def _place(sheet: Sheet, measure: Measurer, em: float) -> Placing:
    margin = sheet.margin
    width, height = sheet.paper.width - 2 * margin, sheet.paper.height - 2 * margin
    if min(width, height) < 8 * em:
        raise fault("the margin leaves no room on this paper", sheet.span, "make `margin` smaller")

    def page(index: int, rows: Sequence[Row]) -> Stack:
        footer = [alone(sheet.footer)] if sheet.footer and index == 0 else []
        return Stack((alone(sheet.running_head if index else sheet.masthead), *rows, *footer))

    def excess(index: int, rows: Sequence[Row]) -> float:
        return leveller.height(page(index, rows)) - height

    every = [alone(sheet.running_head), *page(0, sheet.rows).rows]
    boxes = measure(list(items_of(every, width, em)), em)
    leveller = Leveller({name: box.height for name, box in boxes.items()}, em)
    pages = paginate(sheet.rows, lambda index, rows: excess(index, rows) <= 0)
    faults = []
    for index, rows in enumerate(pages):
        if (over := excess(index, rows)) > 0:
            section = max((cell for _, cell in rows[0].cells), key=leveller.height)
            name = f"the section `{section.title}`" if section.title else "this section"
            message = f"{name} is {_length(over)} too tall for a page"
            hint = "split it in two, or give it fewer lines or more width"
            faults.append(Diagnostic(message, section.span, hint))
    if not faults and sheet.most_pages and len(pages) > sheet.most_pages:
        faults.append(_too_many(sheet, pages, excess))
    placed = (
        tuple(leveller.page(page(index, rows), margin, margin, width, height))
        for index, rows in enumerate(pages)
    )
    return Placing(tuple(placed), em, tuple(faults))


def _too_many(
    sheet: Sheet, pages: Sequence[Sequence[Row]], excess: Callable[[int, Sequence[Row]], float]
) -> Diagnostic:
    message = f"the sheet takes {len(pages)} pages, and `pages` allows {sheet.most_pages}"
    spilt = next((i for i in range(1, len(pages)) if not pages[i][0].new_page), None)
    if spilt is None:
        return Diagnostic(message, sheet.span, "raise `pages`, or drop a `new_page`")
    over = excess(spilt - 1, [*pages[spilt - 1], *pages[spilt]])
    message += f": page {spilt} is {_length(over)} over, even in smaller type"
    hint = "give something fewer lines, set sections side by side, or raise `pages`"
    return Diagnostic(message, pages[spilt][0].cells[0][1].span, hint)


def _length(points: float) -> str:
    return f"{max(round(points / MM), 1)} mm"
