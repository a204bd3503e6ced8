"""Checks a file against some of the rules of PDF/X-1a. They are not the whole standard."""

from __future__ import annotations

from collections.abc import Iterator

import pikepdf
from pikepdf import Array, Dictionary, Name

from rulewright.diagnostics import Diagnostic
from rulewright.pdf.preflight.messages import error, warning
from rulewright.pdf.preflight.usage import ResourceUsage
from rulewright.project.printing import Printer

CHECK = "PDF/X"
VERSION, CONFORMANCE = Name("/GTS_PDFXVersion"), Name("/GTS_PDFXConformance")
PROFILE_VERSION_BYTE = 8


def claimed_standard(pdf: pikepdf.Pdf) -> str:
    """The version of PDF/X that the file says it meets, or an empty string."""
    info = pdf.trailer.get(Name.Info, Dictionary())
    return str(info.get(CONFORMANCE, info.get(VERSION, "")))


def check_pdfx(
    pdf: pikepdf.Pdf, usages: list[ResourceUsage], printer: Printer
) -> Iterator[Diagnostic]:
    claim = claimed_standard(pdf)
    if claim.startswith("PDF/X-1"):
        hint = "remove it, and export the PDF again"
        for number, (page, usage) in enumerate(zip(pdf.pages, usages, strict=True), 1):
            for violation in _page_violations(page, usage):
                yield error(CHECK, f"PDF/X-1a does not allow {violation}", hint, number)
        for violation, hint in _file_violations(pdf, newest="1.4" if "2003" in claim else "1.3"):
            yield error(CHECK, f"PDF/X-1a does not allow {violation}", hint)
    elif printer.standard == "pdf/x-1a":
        yield warning(
            CHECK,
            f"{printer.name} asks for PDF/X-1a, and the file is not labelled so",
            "export it as PDF/X-1a; a press build does so when it has a profile and no errors",
        )


def _page_violations(page: pikepdf.Page, usage: ResourceUsage) -> Iterator[str]:
    if (Name.TrimBox in page.obj) == (Name.ArtBox in page.obj):
        yield "a page without exactly one of a trim box and an art box"
    spaces = usage.spaces | usage.picture_spaces
    if any(space.model == "rgb" or space.calibrated for space in spaces):
        yield "RGB, Lab or profile-based colour"
    if usage.missing_fonts:
        yield "a font that is not embedded"
    yield from sorted(usage.transparency | usage.forbidden_features)
    kinds = [note.get(Name.Subtype) for note in page.obj.get(Name.Annots, Array()).as_list()]
    if any(kind not in (Name.PrinterMark, Name.TrapNet) for kind in kinds):
        yield "annotations"
    if Name.AA in page.obj:
        yield "actions"


def _file_violations(pdf: pikepdf.Pdf, newest: str) -> Iterator[tuple[str, str]]:
    """Each rule that the whole file breaks, with a hint. `newest` is the latest PDF version
    allowed."""
    export_again = "export the PDF again as PDF/X-1a"
    info, root = pdf.trailer.Info, pdf.Root
    if pdf.pdf_version > newest:
        yield f"PDF version {pdf.pdf_version}", f"save it as PDF {newest}"
    for key in (Name.Title, Name.CreationDate, Name.ModDate):
        if not str(info.get(key, "")):
            yield f"a file with no {str(key)[1:]}", export_again
    if info.get(Name.Trapped) not in (Name("/True"), Name("/False")):
        yield "a file that does not say whether it is trapped", export_again
    if Name.ID not in pdf.trailer:
        yield "a file with no identifier", export_again
    has_script = Name.JavaScript in root.get(Name.Names, Dictionary())
    if has_script or Name.AA in root or isinstance(root.get(Name.OpenAction), Dictionary):
        yield "scripts or actions", export_again
    if Name.EmbeddedFiles in root.get(Name.Names, Dictionary()):
        yield "attached files", export_again
    if pdf.trailer.get(Name.Type) == Name.XRef:
        yield "object streams or a cross-reference stream", f"save it as PDF {newest}"
    intents = root.get(Name.OutputIntents, Array()).as_list()
    intent = next((i for i in intents if i.get(Name.S) == Name.GTS_PDFX), Dictionary())
    if Name.OutputConditionIdentifier not in intent:
        yield "a file with no output intent", "export with the printer's ICC profile"
    elif Name.DestOutputProfile in intent:
        profile = intent.DestOutputProfile
        if profile.get(Name.N) == 3 or profile.read_bytes()[PROFILE_VERSION_BYTE] > 2:
            yield "an RGB or version 4 output profile", "ask the printer for a version 2 profile"
    elif Name.RegistryName not in intent:
        yield "an output intent with neither a profile nor a registered name", export_again
