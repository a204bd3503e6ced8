"""Measures a sheet's items once, and gives each its place on a page."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from rulewright.book.paper import MM
from rulewright.diagnostics import BookError, fault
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


def place_sheet(sheet: Sheet, measure: Measurer) -> Placing:
    """At the largest of a few type sizes that keeps to the sheet's pages."""
    for scale in SHRINKING[:-1]:
        try:
            return _place(sheet, measure, sheet.type_size * scale)
        except _TooTall:
            continue
    return _place(sheet, measure, sheet.type_size * SHRINKING[-1])


class _TooTall(BookError):
    pass


def _place(sheet: Sheet, measure: Measurer, em: float) -> Placing:
    width, height = sheet.paper.width - 2 * sheet.margin, sheet.paper.height - 2 * sheet.margin
    if min(width, height) < 8 * em:
        raise fault("the margin leaves no room on this paper", sheet.span, "make `margin` smaller")

    def page(index: int, rows: Sequence[Row]) -> Stack:
        footer = [alone(sheet.footer)] if sheet.footer and index == 0 else []
        return Stack((alone(sheet.running_head if index else sheet.masthead), *rows, *footer))

    every = [alone(sheet.running_head), *page(0, sheet.rows).rows]
    boxes = measure(list(items_of(every, width, em)), em)
    leveller = Leveller({name: box.height for name, box in boxes.items()}, em)
    pages = paginate(sheet.rows, lambda index, rows: leveller.height(page(index, rows)) <= height)
    for index, rows in enumerate(pages):
        if (excess := leveller.height(page(index, rows)) - height) > 0:
            section = max((cell for _, cell in rows[0].cells), key=leveller.height)
            name = f"the section `{section.title}`" if section.title else "this section"
            hint = "split it in two, or give it fewer lines or more width"
            message = f"{name} is {_length(excess)} too tall for a page"
            raise _TooTall(*fault(message, section.span, hint).diagnostics)
    if sheet.most_pages and len(pages) > sheet.most_pages:
        raise _too_many(sheet, pages, lambda i, rows: leveller.height(page(i, rows)) - height)
    margin = sheet.margin
    placed = (
        tuple(leveller.page(page(index, rows), margin, margin, width, height))
        for index, rows in enumerate(pages)
    )
    return Placing(tuple(placed), em)


def _too_many(
    sheet: Sheet, pages: Sequence[Sequence[Row]], excess: Callable[[int, Sequence[Row]], float]
) -> _TooTall:
    message = f"the sheet takes {len(pages)} pages, and `pages` allows {sheet.most_pages}"
    spilt = next((i for i in range(1, len(pages)) if not pages[i][0].new_page), None)
    if spilt is None:
        return _TooTall(
            *fault(message, sheet.span, "raise `pages`, or drop a `new_page`").diagnostics
        )
    over = excess(spilt - 1, [*pages[spilt - 1], *pages[spilt]])
    message += f": page {spilt} is {_length(over)} over, even in smaller type"
    hint = "give something fewer lines, set sections side by side, or raise `pages`"
    return _TooTall(*fault(message, pages[spilt][0].cells[0][1].span, hint).diagnostics)


def _length(points: float) -> str:
    return f"{max(round(points / MM), 1)} mm"
