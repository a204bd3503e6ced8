"""Roll tables: checks that each result of the dice has exactly one row, and finds its chance."""

from __future__ import annotations

from fractions import Fraction

from rulewright.diagnostics import Report, fault
from rulewright.dice.distribution import Distribution
from rulewright.formula.definitions import Result
from rulewright.rules.calculator import Calculator, check_format
from rulewright.rules.grid import Cell
from rulewright.rules.ranges import Band, describe_bands
from rulewright.rules.table import Table

_BEYOND = "correct it, or if the roll is modified, give the table `modifiers: true`"


def check_roll(table: Table, calculator: Calculator) -> None:
    roll, faults = table.spec.roll, Report()
    assert roll is not None
    dice = calculator.engine.distribution(calculator.parse(roll)[0], {}).value
    if not isinstance(dice, Distribution) or not dice.is_numeric:
        raise fault(f"`{roll}` does not roll numbers", roll.span)
    table.row_index.require_values()
    faults.add(*table.row_index.repeats("row"))
    missing = set(dice.numbers)
    for cell in table.row_index.cells:
        if not (band := cell.band):
            faults.error(f"this row has no result of `{roll}`", cell.span, "give it a range")
            continue
        missing -= set(band.among(dice.numbers))
        ends = [] if table.spec.modifiers else [band.low, band.high]
        if None not in ends and (out := [e for e in ends if e is not None and not dice.chance(e)]):
            faults.error(f"`{roll}` cannot roll {out[0]}", cell.span, _BEYOND)
    if missing:
        gaps = describe_bands(Band(Fraction(number), Fraction(number)) for number in missing)
        message = f"a roll of {gaps} is missing from `{table.name}`"
        faults.error(message, roll.span, f"every result of `{roll}` needs a row")
    faults.raise_errors()


def chance_format(table: Table) -> str | None:
    chance = table.spec.chance
    if not chance or chance.lower() in ("false", "no"):
        return None
    if chance.lower() in ("true", "yes"):
        return "percent"
    check_format(chance)
    return str(chance)


def row_chances(table: Table, calculator: Calculator, format: str) -> list[Cell]:
    roll, cells = calculator.parse(table.spec.roll or "")[0], []
    rolled = calculator.engine.distribution(roll, {})
    dice = rolled.value
    assert isinstance(dice, Distribution)
    for band in filter(None, table.row_index.bands):
        if dice.bounded:
            weight = dice.total
            if band.high is not None:
                weight = dice.weight_below(band.high, inclusive=not band.high_open)
            if band.low is not None:
                weight -= dice.weight_below(band.low, inclusive=band.low_open)
            chance = Result(Fraction(weight, dice.total), rolled.exact)
        else:
            # An open end is replaced by the nearest result inside the band.
            inside = band.among(dice.numbers)
            low = min(inside, default=band.first) if band.low_open else band.low
            high = max(inside, default=band.last) if band.high_open else band.high
            chance = calculator.engine.between(roll, low, high, {})
        cells.append(calculator.cell(chance, format))
    return cells
