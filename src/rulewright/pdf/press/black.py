"""Black from one ink, which keeps text sharp, and black from four, which is deeper."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

import pikepdf
from pikepdf import Name

from rulewright.pdf.geometry import format_operands

_STRING = rb"\((?:\\.|[^\\()])*\)"
_RGB_BLACK = re.compile(_STRING + rb"|(?<![\d.-])(?:0(?:\.0|\.00\d*)?\s+){3}(rg|RG)\b", re.DOTALL)
_GREY_BLACK = {b"rg": b"0 g", b"RG": b"0 G"}


def separate_black(pdf: pikepdf.Pdf) -> None:
    """Write RGB black as grey. A printer makes RGB black from four inks, which blurs small text."""

    def separated(owner: pikepdf.Object) -> bytes:
        return _RGB_BLACK.sub(lambda found: _GREY_BLACK.get(found[1], found[0]), owner.read_bytes())

    _rewrite_content(pdf, separated)


def enrich_black(pdf: pikepdf.Pdf, inks: Sequence[float]) -> None:
    """Paint shapes of RGB black with these four inks. Text, and what is only nearly black, stay."""
    _rewrite_content(pdf, lambda content: _enriched(content, format_operands(*inks).encode()))


def _enriched(content: pikepdf.Object, inks: bytes) -> bytes:
    result, saved, is_black, in_text = [], [], False, False
    for instruction in pikepdf.parse_content_stream(content):
        operator, written = str(instruction.operator), pikepdf.unparse_content_stream([instruction])
        sets_black = operator in ("rg", "RG") and not any(instruction.operands)
        if operator == "q":
            saved.append(is_black)
        elif operator == "Q" and saved:
            is_black = saved.pop()
        elif operator in ("rg", "g", "k", "sc", "scn"):
            is_black = sets_black
        elif operator in ("BT", "ET"):
            in_text = operator == "BT"
            written += (b" 0 g" if in_text else b" %b k" % inks) * is_black
        if sets_black and not in_text:
            written = inks + (b" k" if operator == "rg" else b" K")
        result.append(written)
    return b"\n".join(result)


def _rewrite_content(pdf: pikepdf.Pdf, rewritten: Callable[[pikepdf.Object], bytes]) -> None:
    streams = [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]
    for form in (stream for stream in streams if stream.get(Name.Subtype) == Name.Form):
        form.write(rewritten(form))
    for page in pdf.pages:
        page.contents_coalesce()
        page.Contents = pdf.make_stream(rewritten(page.Contents))
