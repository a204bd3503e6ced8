"""The wording of the audit's errors that both the galley and the assembler report."""

from __future__ import annotations

from rulewright.typeset.painting import MarkKind

TOLERANCE = 1.0
"""How far anything may overrun, in CSS pixels: a third of a millimetre."""

_NAMES: dict[MarkKind, str] = {
    "picture": "this picture",
    "bleed": "this picture",
    "number": "a page or chapter number",
    "beneath": "the text under a running head",
}


def quoted(text: str) -> str:
    text = text.strip()
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def named(kind: MarkKind, text: str) -> str:
    return _NAMES.get(kind) or quoted(text)


def outside(what: str, frame: str, across: float, down: float) -> tuple[str, str]:
    """The message and the hint for something that overruns its frame by so many pixels."""
    message = f"{what} runs {max(across, down) * 25.4 / 96:.1f} mm outside its {frame}"
    if across > down:
        return message, "make it narrower or less deeply nested, or use larger paper"
    return message, "shorten it, or remove the fixed height or position that holds it"
