"""Gives pages the boxes and marks that a printer wants, and removes what only a screen uses."""

from __future__ import annotations

import pikepdf
from pikepdf import Name

from rulewright.book.printing import Printer
from rulewright.pdf.preflight.findings import Form
from rulewright.pdf.preflight.pages import bleeds, numbered_pages
from rulewright.pdf.press.geometry import (
    MARK_GAP,
    MARK_LENGTH,
    bleed_of,
    cut_marks,
    stroke,
    trim_of,
)

_FOR_PRINT = ("/Type", "/Pages", "/Lang", "/ViewerPreferences", "/PageLabels")
_FOR_SCREENS = ("/Annots", "/AA", "/StructParents", "/Tabs", "/CropBox", "/ArtBox")


def set_boxes(pdf: pikepdf.Pdf, printer: Printer, form: Form) -> None:
    """Never claims more bleed than was laid out, so preflight sees any that is lacking."""
    for _, page, spine in numbered_pages(pdf):
        trim = trim_of(page)
        bleed = trim.grown(*bleeds(page, spine, printer, form)).within(bleed_of(page))
        page.TrimBox, page.BleedBox, page.MediaBox = trim.array(), bleed.array(), bleed.array()
        if printer.marks:
            marks = cut_marks([trim.left, trim.right], [trim.bottom, trim.top], bleed)
            page.MediaBox = bleed.padded(2 * MARK_GAP + MARK_LENGTH).array()
            page.contents_add(f"q {bleed.clip()}\n".encode(), prepend=True)
            page.contents_add(f"\nQ {stroke(marks)}".encode())


def remove_interaction(pdf: pikepdf.Pdf) -> None:
    """Form fields are painted on the page as they stand. Links, bookmarks and tags go."""
    if Name.AcroForm in pdf.Root:
        # Otherwise qpdf takes the fields' appearances to be stale, and leaves them out.
        pdf.Root.AcroForm.NeedAppearances = False
        pdf.flatten_annotations("print")
    for key in sorted(set(pdf.Root.keys()).difference(_FOR_PRINT)):
        del pdf.Root[key]
    for page in pdf.pages:
        for key in _FOR_SCREENS:
            if key in page.obj:
                del page.obj[key]
