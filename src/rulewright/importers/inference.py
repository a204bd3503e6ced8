"""Proposes declarations for an imported table. They are written out for the author to see."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.importers.likeness import is_same_unit, split_unit
from rulewright.rules.names import plain
from rulewright.rules.numerals import is_dash, parse_number
from rulewright.rules.ranges import parse_band

MIN_SHARE = 0.75
"""How many of a column's cells must fit a type, for the rest to count as exceptions."""

DICE = re.compile(r"[0-9]*d(?:[1-9][0-9]*|%)(?: ?[-+−×*] ?[0-9]*d?[0-9]+)*", re.IGNORECASE)
_SYMBOL = re.compile(r"[A-Z]{1,2}|[^\w\s]{1,2}")


@dataclass(frozen=True)
class Proposal:
    type: str = "text"
    units: tuple[str, ...] = ()
    symbols: tuple[str, ...] = ()
    misfits: tuple[str, ...] = ()
    """Cells that will print, but have no value."""


def propose(cells: Sequence[str], decimal_mark: str | None, is_key: bool = False) -> Proposal:
    filled = [cell for cell in cells if cell and not is_dash(cell)]
    symbols = tuple(dict.fromkeys(cell for cell in filled if _SYMBOL.fullmatch(cell)))
    figures = [cell for cell in filled if cell not in symbols]
    if not figures or (is_key and symbols) or 2 * len(figures) < len(filled):
        return Proposal()
    found = dict.fromkeys(split_unit(cell)[1] for cell in figures)
    units = tuple(unit for unit in found if unit and unit != "%")
    # `5 gp` beside `5 sp` are no two numbers of one kind.
    if units and (len(figures) < 2 or not all(is_same_unit(units[0], unit) for unit in units)):
        return Proposal()
    bare = {
        cell: split_unit(cell)[0] if split_unit(cell)[1] in units else plain(cell)
        for cell in figures
    }
    best = Proposal()
    fewest = 0 if is_key else len(figures) * (1 - MIN_SHARE)
    for kind in ("range",) if is_key else ("number", "percent", "range", "dice"):
        misfits = [cell for cell in figures if not _fits(kind, bare[cell], decimal_mark)]
        if len(misfits) <= fewest:
            best, fewest = Proposal(kind, units, symbols, tuple(misfits)), len(misfits) - 1
    signs = {
        bare[c][0] == "+" for c in figures if c not in best.misfits and bare[c][0] in "+123456789"
    }
    if best.type == "number" and signs == {True}:
        return Proposal("bonus", units, symbols, best.misfits)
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
    """The second key's name if the headings are its values, as `HD1`, `HD2`, `HD3+` are."""
    parts = [split_unit(heading) for heading in headings]
    units = {unit for _, unit in parts}
    if len(headings) > 2 and len(units) == 1 and all(parse_band(text) for text, _ in parts):
        return units.pop().casefold() or "column"
    return None
