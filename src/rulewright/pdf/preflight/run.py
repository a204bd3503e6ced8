"""Runs every check on a finished PDF."""

from __future__ import annotations

import io
import warnings
from dataclasses import dataclass

import pikepdf
from pikepdf import exceptions
from pypdfium2 import PdfDocument, PdfiumError

from rulewright.diagnostics import Diagnostic, fault
from rulewright.pdf.impose.sheets import is_imposed
from rulewright.pdf.preflight import pages
from rulewright.pdf.preflight.binding import check_binding
from rulewright.pdf.preflight.contents import check_contents
from rulewright.pdf.preflight.document_kinds import DocumentKind
from rulewright.pdf.preflight.messages import error, merge_pages
from rulewright.pdf.preflight.pdfx import check_pdfx
from rulewright.pdf.preflight.usage import page_usages
from rulewright.project.printing import Printer


@dataclass(frozen=True)
class PreflightResult:
    kind: DocumentKind
    page_count: int
    diagnostics: tuple[Diagnostic, ...]


# In version 9 they have no class in common.
_PIKEPDF_ERRORS = tuple(getattr(exceptions, name) for name in exceptions.__all__)


def preflight(
    data: bytes, printer: Printer, kind: DocumentKind, name: str = "the PDF"
) -> PreflightResult:
    """Check a PDF against a printer's requirements. Raises `BookError` if it cannot be read."""
    encrypted = fault(f"{name} is encrypted", hint="save it again with no password or restrictions")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            pikepdf.open(io.BytesIO(data), attempt_recovery=False) as pdf,
        ):
            if pdf.is_encrypted:
                raise encrypted
            if not pdf.pages:
                raise fault(f"{name} has no pages")
            with PdfDocument(data) as pdfium:
                return _run_checks(pdf, pdfium, printer, "imposed" if is_imposed(pdf) else kind)
    except pikepdf.PasswordError as cause:
        raise encrypted from cause
    # Any object in a stranger's file may be missing or of the wrong type.
    except (
        *_PIKEPDF_ERRORS,
        PdfiumError,
        ArithmeticError,
        AttributeError,
        LookupError,
        OSError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as cause:
        reason = str(cause).rpartition(">")[2].lstrip(": ")
        message = f"{name} is damaged, or is not a PDF: {reason}"
        raise fault(message, hint="export or download it again") from cause


def _run_checks(
    pdf: pikepdf.Pdf, pdfium: PdfDocument, printer: Printer, kind: DocumentKind
) -> PreflightResult:
    usages = page_usages(pdf, measure_ink=printer.ink_limit is not None)
    diagnostics: list[Diagnostic] = []
    if kind != "imposed":
        diagnostics += pages.check_boxes(pdf, printer, kind)
        diagnostics += check_binding(
            pages.first_trim(pdf, printer, kind), len(usages), printer, kind
        )
        diagnostics += pages.check_last_page(pdfium, printer, kind)
        diagnostics += pages.check_safe_area(pdf, pdfium, printer, kind)
    diagnostics += check_contents(usages, printer)
    diagnostics += pages.check_annotations(pdf)
    diagnostics += check_pdfx(pdf, usages, printer)
    if read_warnings := pdf.get_warnings():
        message = "the file is damaged: " + str(read_warnings[0]).rpartition("): ")[2]
        diagnostics.append(error("file", message, "export or download it again"))
    return PreflightResult(kind, len(usages), tuple(merge_pages(diagnostics)))
