"""The last step for each PDF of the press edition: convert it for the printer, and preflight it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pikepdf

from rulewright.diagnostics import Diagnostic, Report, fault
from rulewright.pdf.impose.sheets import is_imposed
from rulewright.pdf.preflight import pdfx
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.messages import with_location
from rulewright.pdf.preflight.run import preflight
from rulewright.pdf.press.colour_conversion import ColourConverter, IccProfile, read_profile
from rulewright.pdf.press.flatten import flatten
from rulewright.pdf.press.pages import remove_interaction, set_boxes
from rulewright.pdf.press.recolour import recolour
from rulewright.pdf.press.saving import add_output_intent, save_pdfx, save_plain
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.project.printer_presets import load_printer
from rulewright.project.printing import ColourModel, Printer


def finish(
    pdf: pikepdf.Pdf, stem: str, book: Book, edition: Edition, report: Report, bound: bool = False
) -> bytes:
    """The bytes to send to the printer. `bound` says that the pages are a book's. Changes `pdf`."""
    press = book.manifest.press
    printer = load_printer(book.files, press, edition.preset)
    kind = _document_kind(pdf, stem, bound)
    profile = None
    if press.profile:
        span = press.profile.span
        profile = read_profile(book.files.read_bytes(book.location.path(press.profile), span), span)
        if profile.channels == 1 and _colour_model(printer, kind) == "cmyk":
            raise fault("this ICC profile is for grey printing", span, "set `colour: grey`")
    data, diagnostics = prepare(pdf, printer, kind, profile)
    # A booklet repeats the pages of the bound file, whose problems are reported already.
    if not (kind == "imposed" and stem.endswith("-booklet")):
        name = f"{stem}{edition.suffix}.pdf"
        report.add(*(with_location(d, press.origin, name) for d in diagnostics))
    return data


def _document_kind(pdf: pikepdf.Pdf, stem: str, bound: bool) -> DocumentKind:
    if is_imposed(pdf):
        return "imposed"
    if bound:
        return "zine" if stem == "zine" else "book"
    return "cover" if stem == "cover" else "loose"


def _colour_model(printer: Printer, kind: DocumentKind) -> ColourModel:
    return printer.cover_colour or printer.colour if kind == "cover" else printer.colour


def prepare(
    pdf: pikepdf.Pdf, printer: Printer, kind: DocumentKind, profile: IccProfile | None = None
) -> tuple[bytes, Sequence[Diagnostic]]:
    """The converted file, and what preflight finds in it.

    The file claims PDF/X only if it passes those checks. If not, the violations become warnings.
    """
    remove_interaction(pdf)
    wants_pdfx = printer.standard == "pdf/x-1a"
    if wants_pdfx or not printer.transparency:
        flatten(pdf)
    if kind != "imposed":
        set_boxes(pdf, printer, kind)
    if (colour := _colour_model(printer, kind)) != "rgb":
        recolour(pdf, ColourConverter(colour, printer.ink_limit, profile))
        if profile:
            add_output_intent(pdf, profile)
    violations: list[Diagnostic] = []
    if wants_pdfx and profile:
        data = save_pdfx(pdf)
        diagnostics = preflight(data, printer, kind).diagnostics
        violations = [replace(d, severity="warning") for d in diagnostics if d.check == pdfx.CHECK]
        if not violations:
            return data, diagnostics
    data = save_plain(pdf)
    return data, [*preflight(data, printer, kind).diagnostics, *violations]
