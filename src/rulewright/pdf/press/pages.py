"""Gives pages the boxes and marks that a printer wants, and removes what only a screen uses."""

from __future__ import annotations

import pikepdf
from pikepdf import Name

from rulewright.pdf.geometry import (
    MARK_GAP,
    MARK_LENGTH,
    Rect,
    bleed_of,
    cut_marks,
    stroke,
    trim_of,
)
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.pages import BOX_TOLERANCE, numbered_pages, required_bleeds
from rulewright.project.printing import Printer

_CATALOG_KEYS_TO_KEEP = ("/Type", "/Pages", "/Lang", "/ViewerPreferences", "/PageLabels")
_PAGE_KEYS_TO_REMOVE = ("/Annots", "/AA", "/StructParents", "/Tabs", "/CropBox", "/ArtBox")


def set_boxes(pdf: pikepdf.Pdf, printer: Printer, kind: DocumentKind) -> None:
    """Set each page's trim, bleed and media boxes, and draw crop marks if the printer wants them.

    The bleed box is never larger than what was laid out, so preflight sees any that is lacking.
    """
    for _, page, spine in numbered_pages(pdf):
        trim = trim_of(page)
        wanted = trim.grown(*required_bleeds(page, spine, printer, kind))
        bleed = wanted.intersection(bleed_of(page))
        is_on_template = max(bleed_of(page).gaps_to(Rect.of(page.mediabox))) > BOX_TOLERANCE
        page.TrimBox, page.BleedBox = trim.array(), bleed.array()
        if kind == "cover" and is_on_template:
            continue
        page.MediaBox = bleed.array()
        if printer.marks:
            marks = cut_marks([trim.left, trim.right], [trim.bottom, trim.top], bleed)
            page.MediaBox = bleed.padded(2 * MARK_GAP + MARK_LENGTH).array()
            page.contents_add(f"q {bleed.clip()}\n".encode(), prepend=True)
            page.contents_add(f"\nQ {stroke(marks)}".encode())


def remove_interaction(pdf: pikepdf.Pdf) -> None:
    """Paint form fields on the page as they stand, and remove links, bookmarks and tags."""
    if Name.AcroForm in pdf.Root:
        # Otherwise qpdf takes the fields' appearances to be stale, and leaves them out.
        pdf.Root.AcroForm.NeedAppearances = False
        pdf.flatten_annotations("print")
    for key in sorted(set(pdf.Root.keys()).difference(_CATALOG_KEYS_TO_KEEP)):
        del pdf.Root[key]
    for page in pdf.pages:
        for key in _PAGE_KEYS_TO_REMOVE:
            if key in page.obj:
                del page.obj[key]
