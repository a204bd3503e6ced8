"""Makes sure that a translated file hides as much as its original does."""

from __future__ import annotations

import re

from rulewright.diagnostics import Text, fault
from rulewright.sources.gm_marks import GM_BOX, INVISIBLE_STYLE

_WHO_READS = r"""(?<![\w."'-])(?:gm|variant)\b(?!["'-])"""
_GM_MARK = re.compile(
    rf"{GM_BOX}|\{{%[^%]*{_WHO_READS}[^%]*%\}}|\{{\{{[^{{}}]*\bif\b[^{{}}]*{_WHO_READS}",
    re.IGNORECASE,
)
_INVISIBLE = re.compile(INVISIBLE_STYLE, re.IGNORECASE)
_LAST_CLASS = re.compile(r"\.([^\W\d][\w-]*)\s*(?:,|\Z)")
_CLASS_LIST = re.compile(r"""(?:\{\{?|class=["'])([\w ,-]{1,200})""")
_LONGEST_RULE = 2000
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
    starts = [mark.start() for mark in marks if bool(_NEGATION.search(mark[0])) == is_negated]
    return starts if is_negated else sorted([*starts, *_hidden_by_styles(text)])


def _hidden_by_styles(text: str) -> list[int]:
    """Where a brew uses a class that its style sheet hides, or has any other style that hides."""
    classes, starts = set[str](), []
    for style in _INVISIBLE.finditer(text):
        before = text[max(0, style.start() - _LONGEST_RULE) : style.start()]
        named = _LAST_CLASS.findall(before.rpartition("{")[0].rpartition("}")[2])
        classes.update(named)
        if not named:
            starts.append(style.start())
    uses = _CLASS_LIST.finditer(text) if classes else ()
    return starts + [use.start() for use in uses if classes & {*re.split("[ ,]", use[1])}]
