"""Makes sure that a translated file hides as much as its original does."""

from __future__ import annotations

import re

from rulewright.diagnostics import Text, fault

_GM_MARK = re.compile(r"\[!gm\]|:::+ *\{? *\.?gm\b|\{%-?\s*(?:el)?if\b[^%]*\bgm\b", re.IGNORECASE)


def require_gm_marks(original: Text, translation: Text) -> None:
    """Conditions show only in the source. A chapter's boxes are counted again once parsed."""
    marks = list(_GM_MARK.finditer(original))
    if len(own := _GM_MARK.findall(translation)) < len(marks):
        lines = ", ".join(str(original.count("\n", 0, mark.start()) + 1) for mark in marks)
        counts = f"{len(own)} of the original's {len(marks)}"
        message = f"this file has only {counts} marks for the GM, so players could read a secret"
        hint = f"hide the same text as `{original.source.path}` does, at line {lines}"
        raise fault(message, translation.span, hint)
