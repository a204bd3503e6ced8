"""Rules for single words of a formula: what may be a name, and what may follow `!`."""

from __future__ import annotations

import re

from rulewright.diagnostics import BookError, Text, fault

KEYWORDS = frozenset(
    ("and", "as", "else", "false", "for", "if", "in", "let", "not", "of", "or", "then", "true")
)
_SPELLS_A_DIE = re.compile(r"d([0-9]+|f)([kd][hl][0-9]*)*", re.IGNORECASE)


def name_problem(name: str) -> tuple[str, str] | None:
    if _SPELLS_A_DIE.fullmatch(name):
        return f"`{name}` spells a die, so it cannot be a name", f"try `{name}_roll`"
    if name in KEYWORDS:
        return f"`{name}` is a word of the formula language", "choose another name"
    if not re.fullmatch(r"[^\W\d]\w*", name):
        return f"`{name}` cannot be a name", "use letters, digits and `_`, starting with a letter"
    return None


def touching_fault(text: Text, offset: int) -> BookError | None:
    """The fault, if a comparison sign comes straight after the `!` that ends at `offset`."""
    if not (sign := re.match(r"[<>=≤≥]=?", text[offset:])):
        return None
    meant = "`d6 != 3` or `d6! == 3`" if sign[0][0] == "=" else f"`d6! {sign[0]} 3`"
    hint = f"to compare, leave a space: {meant}; "
    hint += "to explode on other faces, write `explode(d10, on=9..10)`"
    message = f"dice tools disagree on what `!{sign[0]}` means"
    return fault(message, text.span_at(offset - 1), hint)
