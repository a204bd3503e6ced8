"""The output intent, the PDF/X-1a label, and saving in the old dialect that it requires."""

from __future__ import annotations

import io

import pikepdf
import uharfbuzz
from pikepdf import Array, Dictionary, Name

from rulewright.pdf.preflight.standard import CONFORMANCE, VERSION
from rulewright.pdf.press.inks import Profile

LABELLED_VERSION = "1.3"
PLAIN_VERSION = "1.6"
"""The first to take OpenType fonts."""
FIXED_DATE = "D:20000101000000Z"
"""The standard demands dates, and a real one would make every build differ."""


def add_output_intent(pdf: pikepdf.Pdf, profile: Profile) -> None:
    intent = Dictionary(
        Type=Name.OutputIntent,
        S=Name.GTS_PDFX,
        OutputConditionIdentifier="Custom",
        OutputCondition=profile.description,
        Info=profile.description,
        DestOutputProfile=pdf.make_stream(profile.data, N=profile.channels),
    )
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


def save_labelled(pdf: pikepdf.Pdf) -> bytes:
    """The file as PDF/X-1a:2001. `pdf` is left unlabelled, in case the file fails its checks."""
    _unwrap_fonts(pdf)
    details = pdf.docinfo
    labelled = details.copy()
    labelled[VERSION], labelled[CONFORMANCE] = "PDF/X-1:2001", "PDF/X-1a:2001"
    labelled.CreationDate = labelled.ModDate = FIXED_DATE
    labelled.Trapped = Name("/False")
    pdf.trailer.Info = pdf.make_indirect(labelled)
    data = save_plain(pdf, LABELLED_VERSION)
    pdf.trailer.Info = details
    return data


def _unwrap_fonts(pdf: pikepdf.Pdf) -> None:
    """PDF 1.3 takes an .otf font's outlines, but not the OpenType file around them."""
    for thing in pdf.objects:
        if isinstance(thing, pikepdf.Stream) and thing.get(Name.Subtype) == Name.OpenType:
            face = uharfbuzz.Face(thing.read_bytes())
            if outlines := face.reference_table("CFF ").data:
                thing.write(outlines)
                thing.Subtype = Name.CIDFontType0C
