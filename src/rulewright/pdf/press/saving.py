"""Saves a press PDF, either plainly or as PDF/X-1a with its output intent."""

from __future__ import annotations

import io

import pikepdf
import uharfbuzz
from pikepdf import Array, Dictionary, Name

from rulewright.pdf.preflight.pdfx import CONFORMANCE, VERSION
from rulewright.pdf.press.colour_conversion import IccProfile

ICC_REGISTRY = "http://www.color.org"
PDFX_VERSION = "1.3"
PLAIN_VERSION = "1.6"
"""The first version of PDF that takes OpenType fonts."""
FIXED_DATE = "D:20000101000000Z"
"""PDF/X requires dates, and a real one would make every build differ."""


def add_output_intent(pdf: pikepdf.Pdf, profile: IccProfile, for_pdfx: bool = False) -> None:
    """Say which press the file's colours were converted for, and embed its profile.

    PDF/X-1a cannot hold a version 4 profile, but a registered name may stand in its place.
    """
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier=profile.registered_name or "Custom",
        OutputCondition=profile.description,
        Info=profile.description,
    )
    if profile.registered_name:
        intent.RegistryName = ICC_REGISTRY
    if not (for_pdfx and profile.version > 2 and profile.registered_name):
        intent.DestOutputProfile = pdf.make_stream(profile.data, N=profile.channels)
    pdf.Root.OutputIntents = Array([intent])


def save_plain(pdf: pikepdf.Pdf, forced_version: str = "") -> bytes:
    buffer = io.BytesIO()
    pdf.save(
        buffer,
        object_stream_mode=pikepdf.ObjectStreamMode.disable,
        deterministic_id=True,
        min_version=PLAIN_VERSION,
        force_version=forced_version,
    )
    return buffer.getvalue()


def save_pdfx(pdf: pikepdf.Pdf) -> bytes:
    """The file as PDF/X-1a:2001. `pdf` itself makes no such claim, in case preflight fails it."""
    _unwrap_fonts(pdf)
    info = pdf.docinfo
    pdfx_info = Dictionary(dict(info.items()))
    pdfx_info[VERSION], pdfx_info[CONFORMANCE] = "PDF/X-1:2001", "PDF/X-1a:2001"
    pdfx_info.CreationDate = pdfx_info.ModDate = FIXED_DATE
    pdfx_info.Trapped = Name("/False")
    pdf.trailer.Info = pdf.make_indirect(pdfx_info)
    data = save_plain(pdf, PDFX_VERSION)
    pdf.trailer.Info = info
    return data


def _unwrap_fonts(pdf: pikepdf.Pdf) -> None:
    """Replace each OpenType font with its bare CFF outlines, which is all that PDF 1.3 takes."""
    for stream in pdf.objects:
        if isinstance(stream, pikepdf.Stream) and stream.get(Name.Subtype) == Name.OpenType:
            face = uharfbuzz.Face(stream.read_bytes())
            if outlines := face.reference_table("CFF ").data:
                stream.write(outlines)
                stream.Subtype = Name.CIDFontType0C
