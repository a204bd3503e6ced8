"""Makes sure that a translated file hides as much as its original does."""

from __future__ import annotations

import re

from rulewright.diagnostics import Text, fault
from rulewright.sources.gm_marks import GM_BOX, INVISIBLE_STYLE

_WHO_READS = r"""(?<![\w."'-])(?:gm|variant)\b(?!["'-])"""
_GM_MARK = re.compile(
    rf"{GM_BOX}|\{{%[^%]*{_WHO_READS}[^%]*%\}}|\{{\{{[^{{}}]*\bif\b[^{{}}]*{_WHO_READS}"
    rf"|{INVISIBLE_STYLE}",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\bnot\b|!=")


def require_gm_marks(original: Text, translation: Text) -> None:
    """`{% if not gm %}` hides its other branch, so it cannot stand in for any other mark.

    A chapter's boxes are counted again once it is parsed, since one may be only in a comment.
    """
    for is_negated in False, True:
        marks, own = (_marks(text, is_negated) for text in (original, translation))
        if len(own) < len(marks):
            lines = ", ".join(str(original.span_at(start).line) for start in marks)
            counts = f"{len(own)} of the original's {len(marks)} marks for the GM"
            message = f"this translation has only {counts}, so players could read a secret"
            hint = f"hide the same text as `{original.source.path}` does, at line {lines}"
            raise fault(message, translation.span, hint)


def _marks(text: str, is_negated: bool) -> list[int]:
    marks = _GM_MARK.finditer(text)
    return [mark.start() for mark in marks if bool(_NEGATION.search(mark[0])) == is_negated]
