"""The last step for a PDF of the press edition: it does all that the printer asks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pikepdf

from rulewright.book.edition import Edition
from rulewright.book.load import Book
from rulewright.book.printers import load_printer
from rulewright.book.printing import ColourModel, Printer
from rulewright.diagnostics import Report, fault
from rulewright.pdf.impose.sheets import is_imposed
from rulewright.pdf.preflight import standard
from rulewright.pdf.preflight.findings import Finding, Form
from rulewright.pdf.preflight.run import preflight
from rulewright.pdf.press.flatten import flatten
from rulewright.pdf.press.inks import Inks, Profile, read_profile
from rulewright.pdf.press.label import add_output_intent, save_labelled, save_plain
from rulewright.pdf.press.pages import remove_interaction, set_boxes
from rulewright.pdf.press.recolour import recolour


def finish(
    pdf: pikepdf.Pdf, stem: str, book: Book, edition: Edition, report: Report, bound: bool = False
) -> bytes:
    """The file's bytes. `bound` says that the pages are a book's. `pdf` may be changed."""
    press = book.manifest.press
    printer = load_printer(book.files, press, edition.preset)
    form = _form(pdf, stem, bound)
    profile = None
    if press.profile:
        span = press.profile.span
        profile = read_profile(book.files.read_bytes(book.location.path(press.profile), span), span)
        if profile.channels == 1 and _colour(printer, form) == "cmyk":
            raise fault("this ICC profile is for grey printing", span, "set `colour: grey`")
    data, findings = prepare(pdf, printer, form, profile)
    # A booklet holds a bound file's pages, no larger, so it has no faults of its own.
    if not stem.endswith("-booklet"):
        report.add(*(f.diagnostic(f"{stem}{edition.suffix}.pdf", press.origin) for f in findings))
    return data


def _form(pdf: pikepdf.Pdf, stem: str, bound: bool) -> Form:
    if is_imposed(pdf):
        return "imposed"
    if bound:
        return "zine" if stem == "zine" else "book"
    return "cover" if stem == "cover" else "loose"


def _colour(printer: Printer, form: Form) -> ColourModel:
    return printer.cover_colour or printer.colour if form == "cover" else printer.colour


def prepare(
    pdf: pikepdf.Pdf, printer: Printer, form: Form, profile: Profile | None = None
) -> tuple[bytes, Sequence[Finding]]:
    """The file to send, and what preflight finds in it."""
    remove_interaction(pdf)
    wants_label = printer.standard == "pdf/x-1a"
    if wants_label or not printer.transparency:
        flatten(pdf)
    if form != "imposed":
        set_boxes(pdf, printer, form)
    if (colour := _colour(printer, form)) != "rgb":
        recolour(pdf, Inks(colour, printer.ink_limit, profile))
        if profile:
            add_output_intent(pdf, profile)
    breaches: list[Finding] = []
    if wants_label and profile:
        data = save_labelled(pdf)
        findings = preflight(data, printer, form).findings
        breaches = [replace(f, is_error=False) for f in findings if f.check == standard.CHECK]
        if not breaches:
            return data, findings
    data = save_plain(pdf)
    return data, [*preflight(data, printer, form).findings, *breaches]
