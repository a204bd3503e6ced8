"""Infers an imported table's names and types. They are written out for the author to check."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.formula.lexical import name_problem
from rulewright.importers.new_files import unused_name
from rulewright.importers.similarity import is_same_unit, split_unit
from rulewright.rules.names import identifier, plain
from rulewright.rules.numerals import is_dash, parse_number
from rulewright.rules.ranges import parse_band

MIN_SHARE = 0.75
"""The share of a column's cells that must fit a type. The rest are exceptions."""

DICE = re.compile(r"[0-9]*d(?:[1-9][0-9]*|%)(?: ?[-+−×*] ?[0-9]*d?[0-9]+)*", re.IGNORECASE)
_SYMBOL = re.compile(r"[A-Z]{1,2}|[^\w\s]{1,2}")


@dataclass(frozen=True)
class InferredType:
    type: str = "text"
    units: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    """The cells that do not fit the type. They print, but have no value."""


def infer_type(
    cells: Sequence[str], decimal_mark: str | None, is_key: bool = False
) -> InferredType:
    """The type that most of the cells fit, or `text`. In a key column, every cell must fit."""
    filled = [cell for cell in cells if cell and not is_dash(cell)]
    symbols = tuple(dict.fromkeys(cell for cell in filled if _SYMBOL.fullmatch(cell)))
    values = [cell for cell in filled if cell not in symbols]
    if not values or (is_key and symbols) or 2 * len(values) < len(filled):
        return InferredType()
    found = dict.fromkeys(split_unit(cell)[1] for cell in values)
    units = tuple(unit for unit in found if unit and unit != "%")
    # A column of mixed units, such as `5 gp` and `5 sp`, stays text.
    if units and (len(values) < 2 or not all(is_same_unit(units[0], unit) for unit in units)):
        return InferredType()
    bare = {
        cell: split_unit(cell)[0] if split_unit(cell)[1] in units else plain(cell)
        for cell in values
    }
    best = InferredType()
    max_exceptions = 0 if is_key else len(values) * (1 - MIN_SHARE)
    for kind in ("range",) if is_key else ("number", "percent", "range", "dice"):
        exceptions = [cell for cell in values if not _fits(kind, bare[cell], decimal_mark)]
        if len(exceptions) <= max_exceptions:
            best, max_exceptions = (
                InferredType(kind, units, symbols, tuple(exceptions)),
                len(exceptions) - 1,
            )
    signs = {
        bare[c][0] == "+" for c in values if c not in best.exceptions and bare[c][0] in "+123456789"
    }
    if best.type == "number" and signs == {True}:
        return InferredType("bonus", units, symbols, best.exceptions)
    return best


def _fits(kind: str, text: str, decimal_mark: str | None) -> bool:
    if kind == "percent":
        return text.endswith("%") and _fits("number", text[:-1], decimal_mark)
    if kind == "range":
        band = parse_band(text, decimal_mark or ".")
        return band is not None and (decimal_mark is not None or not re.search("[.,]", text))
    if kind == "dice":
        return bool(DICE.fullmatch(text)) or text.isdigit()
    readings = {parse_number(text.removesuffix("+"), mark) for mark in decimal_mark or ".,"}
    return len(readings) == 1 and None not in readings


def matrix_key(headings: Sequence[str]) -> str | None:
    """The name of a matrix's second key, if the headings are its values: `HD1`, `HD2`, `HD3+`."""
    parts = [split_unit(heading) for heading in headings]
    units = {unit for _, unit in parts}
    if len(headings) > 2 and len(units) == 1 and all(parse_band(text) for text, _ in parts):
        return units.pop().casefold() or "column"
    return None


def column_names(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, heading in enumerate(header, 1):
        name = "roll" if DICE.fullmatch(heading) else identifier(heading) or str(position)
        names.append(unused_name(f"column_{name}" if name_problem(name) else name, names))
    return names


def table_name(title: str) -> str:
    name = "_".join(re.sub(r"^[0-9_]+(?=[^\W\d])", "", identifier(title)).split("_")[:5])
    return f"table_{name}".rstrip("_") if name_problem(name) else name
