"""Rules for single words of a formula: what may be a name, and what may follow `!`."""

from __future__ import annotations

import re

from rulewright.diagnostics import BookError, Text, fault

KEYWORDS = frozenset(
    ("and", "as", "else", "false", "for", "if", "in", "let", "not", "of", "or", "then", "true")
)
_SPELLS_A_DIE = re.compile(r"d([0-9]+|f)([kd][hl][0-9]*|r[or]?[0-9]+)*", re.IGNORECASE)

# What virtual tabletops put after dice, and how it is spelt here.
_OTHER_SUFFIXES = (
    (r"xo", "to explode once, write `n of explode(d6, depth=1)`"),
    (r"[xe]", "to explode, write `d6!`, or on other faces, `n of explode(d10, on=9..10)`"),
    (r"min?[0-9]", "for a least result on each die, write `n of max(d6, 2)`"),
    (r"max?[0-9]", "for a greatest result on each die, write `n of min(d6, 5)`"),
    (r"[cd]?f", "to take off failures, write `let p = 5d10 in count(p, 8..10) - count(p, 1)`"),
    (r"r", "to roll 1s again once, write `2d6ro1`; for as long as it takes, `2d6rr1`"),
    (r"s[ad]?\b", "sorting changes no odds, so leave it out"),
    (r"mt?", "for matching dice, write `largest_set(5d6)`"),
)
_SUFFIXES = "dice take `!`, `!!`, `!p`, `ro1`, `rr1`, `kh3`, `kl1`, `dh1`, `dl1` and `cs>=8`, "
_SUFFIXES += "with plain numbers; `highest`, `count`, `explode` and `reroll` do the rest"


def after_dice_hint(text: str) -> str:
    """The hint for text that starts with a die, and goes on with a suffix that is unknown."""
    suffix = re.sub(r"^d([0-9]+|%|f)", "", text.lower())
    return next((hint for start, hint in _OTHER_SUFFIXES if re.match(start, suffix)), _SUFFIXES)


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
