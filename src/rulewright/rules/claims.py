"""Claims: stated values, checked against the rules at the precision they are written in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.diagnostics import Diagnostic, Span, Text, fault
from rulewright.dice.numbers import exact_text, round_half_away
from rulewright.formula.definitions import Result
from rulewright.rules.calculator import Calculator
from rulewright.rules.formats import MAX_PLACES, TOLERANCE
from rulewright.rules.grid import Cell
from rulewright.rules.numerals import is_dash, parse_number
from rulewright.rules.scope import FormulaScope
from rulewright.rules.spec import ClaimSpec, texts_of

_STATED_NUMBER = re.compile(
    r"(?P<bound>[<>]=?|[≤≥])?\s*(?P<odds>1 in\s+)?(?P<number>.+?)\s*(?P<percent>%)?"
)
_MAX_SHOWN_FRACTION = 24


@dataclass(frozen=True)
class Claim:
    id: str
    says: str
    formula: str
    stated: str
    actual: Cell
    """The computed value. Its text has the precision of `stated`."""
    holds: bool
    erratum: str
    options: Mapping[str, str]
    span: Span

    @property
    def fault(self) -> Diagnostic | None:
        """An error if the claim is false, or if it is an erratum and has become true."""
        if self.holds != bool(self.erratum):
            return None
        if self.holds:
            message = f"this erratum no longer applies: `{self.formula}` is {self.stated}"
            return Diagnostic(
                message, self.span, "remove `erratum`, or undo the change to the rules"
            )
        value, shown = self.actual.value, self.actual.text
        if isinstance(value, Fraction) and self.actual.exact and value.denominator > 1:
            exact = exact_text(value)
            shown += f" ({exact})" if exact != shown and len(exact) <= _MAX_SHOWN_FRACTION else ""
        hint = "correct it, or if the source is wrong, say so under `erratum`"
        message = f"this claim is false: `{self.formula}` is {shown}, not {self.stated}"
        return Diagnostic(message, self.span, hint)


def judge(spec: ClaimSpec, calculator: Calculator) -> Claim:
    scope = FormulaScope(calculator)
    stated = texts_of(spec.equals, "`equals`")
    if spec.equals is not None and not stated:
        raise fault("`equals` has no figure", spec.formula.span, "give it one, or remove it")
    if not stated or stated[0].lower() in ("true", "false"):
        actual, holds = _judge_truth(spec.formula, stated, scope)
    else:
        actual, holds = _judge_value(result := scope.result(spec.formula), stated, calculator)
        # Of a chance, 0 and 1 mean impossible and certain, and not whatever rounds to them.
        if stated[0] in ("0", "1") and calculator.default_format(spec.formula) == "percent":
            holds = result.value == int(stated[0])
    return Claim(
        id=str(spec.id or ""),
        says=scope.fill(spec.says or ""),
        formula=" ".join(spec.formula.split()),
        stated="/".join(stated) or "true",
        actual=actual,
        holds=holds,
        erratum=scope.fill(spec.erratum or ""),
        options={str(name): str(value) for name, value in spec.set.items()},
        span=(stated[0] if stated else spec.formula).span,
    )


def _judge_truth(formula: Text, stated: list[Text], scope: FormulaScope) -> tuple[Cell, bool]:
    calculator = scope.calculator
    outcomes = calculator.engine.distribution(calculator.parse(formula)[0], {}).value
    if not set(getattr(outcomes, "outcomes", ())) <= {0, 1}:
        message = "this formula is a figure, not true or false"
        raise fault(message, formula.span, "give the figure under `equals`")
    chance = scope.value_cell(formula, "percent", "chance")
    words = {Fraction(0): "false", Fraction(1): "true"}
    assert isinstance(chance.value, Fraction)
    text = words.get(chance.value, f"true {chance.text} of the time")
    return replace(chance, text=text), text == (stated[0].lower() if stated else "true")


def _judge_value(result: Result, stated: list[Text], calculator: Calculator) -> tuple[Cell, bool]:
    value, actual = result.value, calculator.cell(result, "number")
    if isinstance(value, tuple):
        items = stated if len(stated) > 1 else re.split(r"\s*[/,]\s*", stated[0])
        parts = [stated[0].with_value(item) for item in items]
        return actual, len(parts) == len(value) and all(
            _judge_value(Result(item, result.exact), [part], calculator)[1]
            for item, part in zip(value, parts, strict=True)
        )
    if len(stated) > 1 or not isinstance(value, int | Fraction):
        return actual, [value] == stated
    format, holds = _compare(Fraction(value), result.exact, stated[0], calculator.decimal_mark)
    return calculator.cell(result, format), holds


def _compare(value: Fraction, exact: bool, stated: Text, mark: str) -> tuple[str, bool]:
    """The format that `stated` is written in, and whether it is true of `value`."""
    if is_dash(stated):
        return "percent", value == 0
    found = _STATED_NUMBER.fullmatch(stated)
    digits = found["number"] if found else ""
    # `17,5` has one reading, whatever the book's language.
    marks = [m for m in (".", mark, ",") if parse_number(digits, m) is not None]
    if not found or not marks or (number := parse_number(digits, marks[0])) is None:
        hint = "write a figure such as `17.5`, `86%`, `83/96` or `1 in 6`"
        raise fault(f"the formula gives a number, but `{stated}` is not one", stated.span, hint)
    places = len(digits.partition(marks[0])[2])
    is_fraction = not re.fullmatch(r"[^/⁄¼-¾⅐-⅞]*", digits)
    shown = min(places, MAX_PLACES)
    format = f"decimal {shown}" if places else "fraction" if is_fraction else "number"
    if found["percent"]:
        format, number, places = f"percent {shown}", number / 100, places + 2
    if found["odds"]:
        is_chance = 0 < value <= 1
        holds = is_chance and not found["bound"] and round_half_away(1 / value, places) == number
        return "1 in n" if is_chance else "number", holds
    if bound := found["bound"]:
        is_beyond = value < number if bound[0] in "<≤" else value > number
        return format, is_beyond or (value == number and bound not in "<>")
    if is_fraction or (found["percent"] and number in (0, 1)):
        return format, abs(value - number) <= (0 if exact or found["percent"] else TOLERANCE)
    return format, round_half_away(value, places) == number
