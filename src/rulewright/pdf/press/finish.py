"""The last step for each PDF of the press edition: convert it for the printer, and preflight it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pikepdf

from rulewright.diagnostics import Diagnostic, Report, Span, fault
from rulewright.pdf.impose.sheets import is_imposed
from rulewright.pdf.preflight import pdfx
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.messages import profile_hint, warning, with_location
from rulewright.pdf.preflight.run import preflight
from rulewright.pdf.press.black import enrich_black, separate_black
from rulewright.pdf.press.colour_conversion import ColourConverter, IccProfile, read_profile
from rulewright.pdf.press.flatten import flatten
from rulewright.pdf.press.pages import remove_interaction, set_boxes
from rulewright.pdf.press.recolour import recolour
from rulewright.pdf.press.saving import add_output_intent, save_pdfx, save_plain
from rulewright.project.edition import Edition
from rulewright.project.load import Book
from rulewright.project.printer_presets import load_printer
from rulewright.project.printing import ColourModel, Printer

NO_PROFILE = "profile"
"""The check that a missing profile is reported under. It concerns the book, not one file."""


def finish(
    pdf: pikepdf.Pdf, stem: str, book: Book, edition: Edition, report: Report, bound: bool = False
) -> bytes:
    """The bytes to send to the printer. `bound` says that the pages are a book's. Changes `pdf`."""
    press = book.manifest.press
    printer = load_printer(book.files, press, edition.preset)
    kind = _document_kind(pdf, stem, bound)
    if kind == "zine" and book.manifest.outputs.handbook and "stapled" not in printer.bindings:
        # This printer makes the handbook. The zine, like the screen, is for another to make.
        any_size: dict[str, object] = {"trims": (), "smallest_trim": None, "largest_trim": None}
        printer = printer.model_copy(update=any_size | {"bindings": ("stapled",)})
    data, diagnostics = prepare(pdf, printer, kind, _find_profile(book, printer, kind))
    # A booklet repeats the pages of the bound file, whose problems are reported already.
    if not (kind == "imposed" and stem.endswith("-booklet")):
        for found in diagnostics:
            name = "" if found.check == NO_PROFILE else f"{stem}{edition.suffix}.pdf"
            report.add(with_location(found, press.origin or book.manifest.origin, name))
    return data


def _find_profile(book: Book, printer: Printer, kind: DocumentKind) -> IccProfile | None:
    """The profile that the book names, or else the printer's own if it is in the book's folder."""
    named = book.manifest.press.profile
    if not (name := named or printer.profile_file):
        return None
    path = book.location.path(name)
    if not named and not book.files.is_file(path):
        return None
    span = named.span if named else Span(path)
    profile = read_profile(book.files.read_bytes(path, span), span)
    if profile.channels == 1 and _colour_model(printer, kind) == "cmyk":
        raise fault("this ICC profile is for grey printing", span, "set `colour: grey`")
    return profile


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
    converter = ColourConverter(_colour_model(printer, kind), printer.ink_limit, profile)
    _convert_colours(pdf, converter, kind)
    if profile is None:
        data = save_plain(pdf)
        found = preflight(data, printer, kind).diagnostics
        return data, [
            *(d for d in found if d.check != pdfx.CHECK),
            *_without_profile(printer, converter),
        ]
    violations: list[Diagnostic] = []
    if wants_pdfx:
        add_output_intent(pdf, profile, for_pdfx=True)
        data = save_pdfx(pdf)
        found = preflight(data, printer, kind).diagnostics
        violations = [replace(d, severity="warning") for d in found if d.check == pdfx.CHECK]
        if not violations:
            return data, found
        del pdf.Root.OutputIntents
    if converter.model != "rgb":
        add_output_intent(pdf, profile)
    data = save_plain(pdf)
    return data, [*preflight(data, printer, kind).diagnostics, *violations]


def _convert_colours(pdf: pikepdf.Pdf, converter: ColourConverter, kind: DocumentKind) -> None:
    if converter.model == "rgb":
        separate_black(pdf)
        return
    # A whole cover in black ink alone looks grey.
    if kind == "cover" and (inks := converter.rich_black):
        enrich_black(pdf, inks)
    recolour(pdf, converter)


def _without_profile(printer: Printer, converter: ColourConverter) -> Iterator[Diagnostic]:
    hint = profile_hint(printer)
    if printer.standard == "pdf/x-1a":
        message = f"{printer.name} asks for PDF/X-1a, which needs its colour profile"
        yield warning(NO_PROFILE, message, hint)
    elif converter.used_formula:
        message = "with no profile, CMYK colours will not match the screen or your pictures"
        hint += "; or set `colour: rgb`" * ("rgb" in printer.colours_allowed)
        yield warning(NO_PROFILE, message, hint)
