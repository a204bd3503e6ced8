"""Refuses spellings that a designer could mean in two ways. Each hint spells out both.

These checks need only the formula's text. Those that need to know what a name or a cell holds
are in `mismatches`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from rulewright.diagnostics import BookError, Diagnostic, Span
from rulewright.formula import syntax
from rulewright.formula.signatures import STATISTICS
from rulewright.formula.syntax import Call, Formula, FormulaNode, Literal, children, walk

_TWO_READINGS = " has two readings"
_MIXED_DIGIT_DIE = re.compile(r"[0-9]*[dD](46|68|86)(?![0-9])")
_ZERO_ON_A_D10 = "for the face that shows 0, write `10`; for a die that counts from 0, `die(0..9)`"
_ROUND_STEPS = (5, 10, 20, 25, 50, 100)
_TAKE_NUMBERS = STATISTICS | {"abs", "ceil", "floor", "max", "min", "remainder", "round"}

Readings = Iterator[tuple[FormulaNode, str]]
"""Each part of a formula that has two readings, with the hint that gives both."""


def two_readings(subject: str, span: Span | None, hint: str) -> Diagnostic:
    return Diagnostic(subject + _TWO_READINGS, span, hint)


def is_ambiguous(error: BookError) -> bool:
    """Whether the error is that of a formula or a cell with two readings."""
    return any(found.message.endswith(_TWO_READINGS) for found in error.diagnostics)


def ambiguous_part(formula: Formula, node: FormulaNode, hint: str) -> Diagnostic:
    return two_readings(f"`{' '.join(formula.source(node).split())}`", formula.span(node), hint)


def refuse_ambiguities(formula: Formula) -> None:
    found = [
        ambiguous_part(formula, part, hint)
        for node in walk(formula.root)
        for part, hint in _readings(formula, node)
    ]
    if found:
        raise BookError(*found)


def _readings(formula: Formula, node: FormulaNode) -> Readings:
    match node:
        case Literal() if formula.source(node) == "00":
            yield node, "for the top of percentile dice, write `100`; for nothing, `0`"
        case syntax.Dice():
            yield from _dice(formula, node)
        case syntax.Of(count=syntax.Negate() as count) if not is_bracketed(formula, count):
            yield node, "to subtract the dice, write `-(n of d6)`; to negate `n`, `(-n) of d6`"
        case syntax.Range(low=Literal(value=int(low)), high=Literal(value=int(high))) if high < low:
            yield node, f"for those numbers, write `{high}..{low}`; for none, `[]`"
        case syntax.Arithmetic():
            yield from _numerals(formula, node)
            yield from _open_ended_ifs(formula, node)
        case syntax.Compare():
            yield from _open_ended_ifs(formula, node)
            yield from _successes(node)
            yield from _zero_on_a_d10(node)
        case syntax.Logic():
            yield from _shared_comparison(formula, node)
        case syntax.Lookup():
            yield from _ranges_as_numbers(node.keys)
        case Call():
            yield from _call(formula, node)


def is_bracketed(formula: Formula, node: FormulaNode) -> bool:
    first = children(node)[0]
    return node.start < first.start and formula.text[node.start] == "("


def _dice(formula: Formula, dice: syntax.Dice) -> Readings:
    sides = formula.source(dice.sides) if isinstance(dice.sides, FormulaNode) else ""
    if isinstance(dice.sides, syntax.Range | syntax.Listing):
        yield dice, f"for these faces, write `die({sides})`; for a die of one size, `d(6)`"
    elif digits := _MIXED_DIGIT_DIE.match(sides):
        both = f"10 * d{digits[1][0]} + d{digits[1][1]}"
        yield dice, f"for two digits, write `{both}`; for 1 to {digits[1]}, `d({digits[1]})`"


def _numerals(formula: Formula, node: syntax.Arithmetic) -> Readings:
    """`1-8` and `1/2d6`, as they are written in rulebooks."""
    first, (sign, second) = node.first, node.steps[0]
    if not isinstance(first, Literal) or first.end + 1 != second.start:
        return
    a, b = formula.source(first), formula.source(second)
    if sign == "-" and a.isdigit() and b.isdigit() and 0 < int(a) < int(b):
        hint = f"for a range, write `{a}..{b}`, or to roll it, `die({a}..{b})`; "
        yield node, hint + f"to subtract, `{a} - {b}`"
    elif sign == "/" and (dice := re.fullmatch(r"([0-9]+)(d.+)", b, re.IGNORECASE)):
        part = f"{a}/{dice[1]} * {dice[2]}"
        yield node, f"for a part of a die, write `{part}`; to divide by the roll, `{a} / {b}`"


def _open_ended_ifs(formula: Formula, node: syntax.Arithmetic | syntax.Compare) -> Readings:
    if isinstance(last := node.steps[-1][1], syntax.Cases) and _swallows_a_term(formula, last):
        hint = "close the `if` in brackets: `(if c then a else b) + x` always adds `x`, "
        yield last, hint + "and `(if c then a else b + x)` adds it only to `b`"


def _swallows_a_term(formula: Formula, cases: syntax.Cases) -> bool:
    last = cases.otherwise
    if not isinstance(last, syntax.Arithmetic | syntax.Compare) or last.steps[0][0] in "*//":
        return False
    return not is_bracketed(formula, cases) and not is_bracketed(formula, last)


def _zero_on_a_d10(node: syntax.Compare) -> Readings:
    match node.first, node.steps[0]:
        case syntax.Dice(count=1, sides=Literal(value=10)), ("==", Literal(value=0) as face):
            yield face, _ZERO_ON_A_D10


def _successes(node: syntax.Compare) -> Readings:
    """`5d10 >= 8 >= 2` and `(5d10 >= 8) >= 2`."""
    match node.steps[-1][1], node.first:
        case Literal(value=int(needed)), syntax.Compare() as test if needed > 1:
            yield from _counted_dice(test)
        case Literal(), _ if node.steps[1:]:
            yield from _counted_dice(node)


def _counted_dice(test: syntax.Compare) -> Readings:
    """In some dice rollers, `5d10>=8` is the number of dice that show 8 or more."""
    match test.first, test.steps[0]:
        case syntax.Dice(count=count, sides=Literal(value=int(sides))), (
            sign,
            Literal(value=int(face)),
        ) if count > 1 and face <= sides and sign != "!=":
            dice = f"{count}d{sides}"
            hint = f"to count the dice that pass, write `{dice}cs{sign}{face}`; "
            yield test, hint + f"to test their total, `sum({dice}) {sign} {face}`"


def _shared_comparison(formula: Formula, node: syntax.Logic) -> Readings:
    """`d6 or d8 >= 5`."""
    for before, test in pairwise(node.operands):
        is_shared = isinstance(test, syntax.Compare) and not is_bracketed(formula, test)
        if isinstance(before, syntax.Dice) and is_shared:
            dice, rest = formula.source(before), formula.text[children(test)[0].end : test.end]
            both = f"{dice}{rest} {node.operator} {formula.source(test)}"
            yield node, f"to test each, write `{both}`; for any result but 0, `{dice} != 0`"


def _ranges_as_numbers(nodes: tuple[FormulaNode, ...]) -> Readings:
    for node in nodes:
        if isinstance(node, syntax.Range):
            yield (
                node,
                "for one of these at random, write `die(a..b)`; for their total, `sum(a..b)`",
            )


def _call(formula: Formula, call: Call) -> Readings:
    if call.name in _TAKE_NUMBERS:
        yield from _ranges_as_numbers(call.arguments)
    match call.name, call.arguments:
        case "count", (syntax.Dice(sides=Literal(value=10)), Literal(value=0) as face):
            yield face, _ZERO_ON_A_D10
        case "mean" | "stdev", (syntax.Compare() as test,):
            yield from _counted_dice(test)
        case "round", (_, Literal(value=step)) if step in _ROUND_STEPS:
            hint = f"for the nearest {step}, write `{step} * round(x / {step})`; "
            yield call, hint + f"for decimal places, `round(x, places={step})`"
        case "drop", (_,) if not call.keywords:
            yield call, "for the lowest die, write `drop(pool, low=1)`; for the highest, `high=1`"
