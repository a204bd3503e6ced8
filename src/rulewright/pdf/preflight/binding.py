"""Checks that the printer can make the book: its size, its binding and its number of pages."""

from __future__ import annotations

from collections.abc import Iterator
from math import hypot, log

from rulewright.diagnostics import Diagnostic
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.messages import error
from rulewright.project.edition import round_up
from rulewright.project.paper import Paper, paper_name
from rulewright.project.printing import PAGES_PER_SHEET, TRIM_TOLERANCE, Printer


def check_binding(
    trim: Paper, count: int, printer: Printer, kind: DocumentKind
) -> Iterator[Diagnostic]:
    if kind == "cover" and count != 1:
        message = f"a wrap-around cover is one page, not {count}"
        yield error("pages", message, "put the back, the spine and the front on one page", count)
    if kind == "zine" and "stapled" not in printer.bindings:
        hint = f"make it a `handbook` of {_fewest_glued(printer)} pages or more, "
        hint += "or use a printer that staples, such as `lulu` or `mixam`"
        yield error("pages", f"{printer.name} does not staple books", hint)
    elif kind in ("book", "zine"):
        yield from _check_trim(trim, printer)
        if kind == "zine" or printer.binding_for(count) == "stapled":
            yield from _check_stapled(count, printer, kind)
        else:
            yield from _check_glued(trim, count, printer)


def _check_trim(trim: Paper, printer: Printer) -> Iterator[Diagnostic]:
    nearest = _nearest_trim(trim, printer)
    if max(abs(nearest.width - trim.width), abs(nearest.height - trim.height)) > TRIM_TOLERANCE:
        message = f"{printer.name} makes no book of the size {paper_name(trim)}"
        yield error("size", message, f"use the nearest size, `paper: {paper_name(nearest)}`")


def _nearest_trim(trim: Paper, printer: Printer) -> Paper:
    """Of the printer's fixed sizes, or else within its range of sizes."""
    if printer.trims:
        return min(
            printer.trims,
            key=lambda own: hypot(log(own.width / trim.width), log(own.height / trim.height)),
        )
    least, most = printer.smallest_trim or trim, printer.largest_trim or trim
    return Paper(
        max(least.width, trim.width) if trim.width <= most.width else most.width,
        max(least.height, trim.height) if trim.height <= most.height else most.height,
    )


def _check_multiple(count: int, multiple: int, rule: str) -> Iterator[Diagnostic]:
    if count % multiple:
        message = f"the last page is number {count}; {rule} a multiple of {multiple}"
        yield error("pages", message, f"add pages to make {round_up(count, multiple)}", count)


def _check_stapled(count: int, printer: Printer, kind: DocumentKind) -> Iterator[Diagnostic]:
    if count % PAGES_PER_SHEET:
        yield from _check_multiple(count, PAGES_PER_SHEET, "a stapled book needs")
    elif kind == "book":
        yield from _check_multiple(count, printer.page_multiple, f"{printer.name} wants")
    if (most := printer.max_stapled_pages or printer.max_pages) and count > most:
        glue = "make it a `handbook`, which is glued" if kind == "zine" else "set `binding: glued`"
        message = f"{printer.name} staples no more than {most} pages"
        yield error("pages", message, f"cut {count - most} pages, or {glue}", count)


def _check_glued(trim: Paper, count: int, printer: Printer) -> Iterator[Diagnostic]:
    yield from _check_multiple(count, printer.page_multiple, f"{printer.name} wants")
    if count < printer.min_pages:
        fewest = _fewest_glued(printer)
        hint = f"the shortest book that it can make has {fewest}: "
        hint += f"`pad_to: {fewest}` under `press` adds pages for notes"
        hint += "; or set `binding: stapled`" * ("stapled" in printer.bindings)
        yield error(
            "pages", f"{printer.name} glues no fewer than {printer.min_pages} pages", hint, count
        )
    if (most := printer.most_pages(trim)) and count > most:
        hint = f"cut {count - most + most % printer.page_multiple} pages, or make two volumes"
        yield error("pages", f"{printer.name} binds no more than {most} pages", hint, count)


def _fewest_glued(printer: Printer) -> int:
    return round_up(printer.min_pages, printer.page_multiple)
