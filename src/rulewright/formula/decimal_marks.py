"""Finds numbers typed with a thousands mark or a decimal comma, which formulas do not have."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from rulewright.diagnostics import Diagnostic
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.syntax import Call, Formula, FormulaNode

_THOUSANDS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_LAST_NUMBER = re.compile(r"(?<![\w.])[0-9]+$")
_COMMA_AND_DIGITS = re.compile(r",[0-9]+(?![\w.]|,[0-9])")


def point_faults(formula: Formula, number: FormulaNode, decimal_mark: str) -> Iterator[Diagnostic]:
    """Refuse `1.500` in a language with a decimal comma, where it may be fifteen hundred."""
    if decimal_mark == "," and (found := _THOUSANDS.fullmatch(formula.source(number))):
        hint = f"for thousands, write `{found[1]}{found[2]}`; for decimals, `{found[0]}0`"
        yield two_readings(f"`{found[0]}`", formula.span(number), hint)


def comma_faults(formula: Formula, call: Call, decimal_mark: str) -> Iterator[Diagnostic]:
    """Refuse `max(1,500, x)`, where two arguments may be meant as one number."""
    for first, _ in pairwise(call.arguments):
        before = _LAST_NUMBER.search(formula.source(first))
        after = _COMMA_AND_DIGITS.match(formula.text, first.end)
        if not before or not after:
            continue
        start = first.start + before.start()
        typed = before[0] + after[0]
        is_in_a_run = re.search("[0-9],$", formula.text[:start])
        if not is_in_a_run and (decimal_mark == "," or _THOUSANDS.fullmatch(typed)):
            one = typed.replace(",", "." if decimal_mark == "," else "")
            hint = f"for one number, write `{one}`; for two, `{typed.replace(',', ', ')}`"
            yield two_readings(f"`{typed}`", formula.text.span_at(start), hint)
