"""Reads what the author typed in a cell, as the column's declared type."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.diagnostics import BookError, Report, Span, Text, fault
from rulewright.rules.grid import Cell
from rulewright.rules.names import plain
from rulewright.rules.numerals import (
    DASHES,
    is_dash,
    parse_number,
    parse_percent,
    with_english_dice,
)
from rulewright.rules.ranges import Band, parse_band
from rulewright.rules.spec import CellSpec, text_of
from rulewright.sources.schema import validate
from rulewright.sources.workbook import KEEP_AS_TEXT
from rulewright.sources.worksheet import Entry
from rulewright.sources.yaml_text import Mapping

NUMERIC_TYPES = ("number", "bonus", "percent")

# What spreadsheets show once they have taken `1-2` for a date, in their commonest languages.
_MONTH = r"(?:j[aä]n|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nil]|giu|lug|a[ugo][gûo]"
_MONTH += r"|se[pt]|o[cku]t|ott|nov|d[eéi][cz])[a-zéû]{0,6}\.?"
_SHORT_DATE = re.compile(
    rf"\d\d?(?:[-/]|\. ?| ){_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d\d?", re.IGNORECASE
)
_FULL_DATE = re.compile(
    r"(?:\d\d?([-/.])\d\d?\1\d\d(?:\d\d)?|\d{4}[-/]\d\d?[-/]\d\d?)(?:[ T]0?0:00(?::00)?)?"
)
_BESIDE_A_NUMBER = re.compile(
    r"([^\W\d]{0,9}|[$£€¥]) ?[-+−<>]? ?[0-9][0-9.,+–-]* ?([^\W\d]{0,9}|[€'′%])"
)
_DASH = re.compile(f"[{re.escape(DASHES)}]")
_TIMES = re.compile(r"×|(?<=[0-9 ])x(?= ?[0-9])")
_EXAMPLES = {
    "range": "write a range such as `3`, `1-2`, `21+` or `<1`",
    "percent": "write a percentage such as `25%`",
}


def range_cell(text: str, band: Band, span: Span | None = None, markdown: bool = False) -> Cell:
    value = str(band) if band.point is None else band.point
    return Cell(text, value, markdown=markdown, covers=(band.low, band.high), span=span, band=band)


@dataclass(frozen=True)
class CellReader:
    """Reads the cells of one column."""

    type: str
    units: tuple[str, ...] = ()
    symbols: Collection[str] = ()
    decimal_mark: str | None = "."
    """`None` if the table leaves it open, so that `1,500` is refused."""
    accepts_labels: bool = False
    zero_is_ten: bool = False
    """As on the face of a d10."""

    def read(self, node: object, report: Report) -> Cell:
        if not isinstance(node, Mapping) or not node.keys() & CellSpec.model_fields.keys():
            return self._typed(text_of(node, "this cell"))
        spec = validate(CellSpec, node, report)
        if spec.formula is not None and spec.value is not None:
            raise fault("a cell takes `value` or `formula`, not both", node.span)
        cell = Cell("", formula=spec.formula, span=node.span)
        if spec.value is not None:
            cell = self._typed(spec.value)
        elif spec.formula is None and spec.text is not None:
            cell = self._typed(spec.text)
        return cell if spec.text is None else self._worded(cell, spec.text)

    def _worded(self, cell: Cell, text: Text) -> Cell:
        template = text if self.type == "prose" and "{{" in text else None
        return replace(cell, text=str(text), markdown=True, template=template)

    def _typed(self, typed: Text) -> Cell:
        text, span = typed.strip(), typed.span
        if text in self.symbols:
            return Cell(text, text, span=span)
        if not text or is_dash(text):
            dashes = [symbol for symbol in self.symbols if text and is_dash(symbol)]
            return Cell(text, dashes[0] if dashes else None, span=span)
        words = plain(text)
        if self.type in ("text", "prose"):
            is_template = self.type == "prose" and "{{" in text and not isinstance(typed, Entry)
            template = typed if is_template else None
            return Cell(text, words, markdown=True, span=span, template=template)
        bare, markdown = self.without_unit(words), words != text
        if self.type == "dice":
            formula = with_english_dice(_TIMES.sub("*", _DASH.sub("-", bare)))
            source = Text(formula, typed.source, typed.line, typed.column)
            return Cell(text, bare, markdown=markdown, span=span, formula=source)
        if self.type == "range":
            bare = re.sub(r"(?<![0-9])0$", "10", bare) if self.zero_is_ten else bare
            if band := parse_band(bare, self._mark_for(bare, typed)):
                return range_cell(text, band, span, markdown)
        elif (number := self._number(bare, typed)) is not None:
            # A spreadsheet drops the sign of `+1` as it is typed, so there we put it back.
            is_saved_bonus = self.type == "bonus" and isinstance(typed, Entry)
            if is_saved_bonus and number > 0 and text.startswith(bare) and text[0] != "+":
                text = f"+{text}"
            band = Band(number, None) if bare.endswith("+") else None
            return Cell(text, number, markdown=markdown, span=span, band=band)
        if self.accepts_labels and not looks_like_date(text):
            return Cell(text, words, markdown=True, span=span)
        raise self._refusal(typed)

    def without_unit(self, text: str) -> str:
        for unit in sorted(self.units, key=len, reverse=True):
            if text.lower().endswith(unit.lower()):
                return text[: -len(unit)].strip()
            if text.lower().startswith(unit.lower()):
                return text[len(unit) :].strip()
        return text

    def _number(self, text: str, typed: Text) -> Fraction | None:
        parse = parse_percent if self.type == "percent" else parse_number
        text = text.removesuffix("+")
        return parse(text, self._mark_for(text.removesuffix("%"), typed))

    def _mark_for(self, text: str, typed: Text) -> str:
        if isinstance(typed, Entry) and typed.decimal_mark:
            return typed.decimal_mark
        if self.decimal_mark is None and parse_number(text, ".") != parse_number(text, ","):
            raise fault(
                f"{_name(typed)} may have a decimal mark or a thousands mark",
                typed.span,
                'give the table `decimal_mark: ","` or `decimal_mark: "."`',
            )
        return self.decimal_mark or "."

    def _refusal(self, typed: Text) -> BookError:
        if isinstance(typed, Entry) and looks_like_date(typed):
            return date_fault(typed)
        hint = _EXAMPLES.get(self.type, "write a number")
        hint += ", list it under `symbols`, or give it a value: `{text: …, value: …}`"
        beside = _BESIDE_A_NUMBER.fullmatch(typed)
        if parse_number(typed, "." if self.decimal_mark == "," else ",") is not None:
            hint = f"this table's decimal mark is `{self.decimal_mark}`; `decimal_mark` sets it"
        elif beside and (unit := beside[2] or beside[1]):
            word = unit if unit.isalpha() else f'"{unit}"'
            hint = f"if `{unit}` is a unit, declare the column "
            hint += f"`{{type: {self.type}, unit: {word}}}`"
        return fault(f"{_name(typed)} is not a {self.type}", typed.span, hint)


def _name(typed: Text) -> str:
    return f"`{typed}` in cell {typed.address}" if isinstance(typed, Entry) else f"`{typed}`"


def looks_like_date(text: str) -> bool:
    return bool(_SHORT_DATE.fullmatch(text) or _FULL_DATE.fullmatch(text))


def date_fault(cell: Entry) -> BookError:
    message = f"{_name(cell)} is a date: a spreadsheet has probably turned a range such as `1-2`"
    return fault(f"{message} into one", cell.span, KEEP_AS_TEXT)


def dates_among_ranges(column: Iterable[object]) -> list[Entry]:
    """In a column of no declared type, the dates that were most likely typed as ranges."""
    cells = [cell for cell in column if isinstance(cell, Entry) and cell]
    dates = [cell for cell in cells if looks_like_date(cell)]
    if not dates:
        return []
    others = [cell for cell in cells if not looks_like_date(cell)]
    if others:
        return dates if 2 * sum(bool(parse_band(cell)) for cell in others) >= len(others) else []
    # Only ranges from 1 to 12 become dates, so a column of nothing else is short.
    return dates if len(dates) <= 6 and dates[0].address.split("!")[-1][0] == "A" else []


def decimal_mark_of(numerals: Iterable[str], default: str | None) -> str | None:
    """The mark that a table's numbers show, counting those that can be read only one way."""
    points = commas = 0
    for text in numerals:
        if ("," in text or "." in text) and (digits := re.search(r"[0-9.,]*[0-9]", text)):
            by_point, by_comma = (parse_number(digits[0], mark) is not None for mark in ".,")
            points += by_point and not by_comma
            commas += by_comma and not by_point
    return "," if commas > points else "." if points else default
