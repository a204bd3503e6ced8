"""Runs every check on a finished PDF."""

from __future__ import annotations

import io
import warnings
from dataclasses import dataclass
from typing import Any

import pikepdf
import pypdfium2

from rulewright.book.printing import Printer
from rulewright.diagnostics import fault
from rulewright.pdf.impose.sheets import is_imposed
from rulewright.pdf.preflight import pages
from rulewright.pdf.preflight.contents import check_contents
from rulewright.pdf.preflight.findings import Finding, Form, merged
from rulewright.pdf.preflight.standard import check_standard
from rulewright.pdf.preflight.survey import survey


@dataclass(frozen=True)
class Inspection:
    form: Form
    page_count: int
    findings: tuple[Finding, ...]


def preflight(data: bytes, printer: Printer, form: Form, name: str = "the PDF") -> Inspection:
    """Raises `BookError` if the file cannot be read at all."""
    locked = fault(f"{name} is encrypted", hint="save it again with no password or restrictions")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            pikepdf.open(io.BytesIO(data), attempt_recovery=False) as pdf,
        ):
            if pdf.is_encrypted:
                raise locked
            if not pdf.pages:
                raise fault(f"{name} has no pages")
            with pypdfium2.PdfDocument(data) as viewer:
                return _inspect(pdf, viewer, printer, "imposed" if is_imposed(pdf) else form)
    except pikepdf.PasswordError as error:
        raise locked from error
    # Any object in a stranger's file may be missing or of the wrong type.
    except (
        pikepdf.PikepdfError,
        pypdfium2.PdfiumError,
        ArithmeticError,
        AttributeError,
        LookupError,
        OSError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        reason = str(error).rpartition(">")[2].lstrip(": ")
        message = f"{name} is damaged, or is not a PDF: {reason}"
        raise fault(message, hint="export or download it again") from error


def _inspect(pdf: pikepdf.Pdf, viewer: Any, printer: Printer, form: Form) -> Inspection:
    usages = survey(pdf, measure_ink=printer.ink_limit is not None)
    findings: list[Finding] = []
    if form != "imposed":
        findings += pages.check_boxes(pdf, printer, form)
        findings += pages.check_count(len(usages), printer, form)
        findings += pages.check_last_page(viewer, printer, form)
        findings += pages.check_safe_area(pdf, viewer, printer, form)
    findings += check_contents(usages, printer)
    findings += pages.check_annotations(pdf)
    findings += check_standard(pdf, usages, printer)
    if complaints := pdf.get_warnings():
        message = "the file is damaged: " + str(complaints[0]).rpartition("): ")[2]
        findings.append(Finding("file", message, "export or download it again"))
    return Inspection(form, len(usages), tuple(merged(findings)))
