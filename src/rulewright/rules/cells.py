"""Reads what the author typed in a cell, as the column's declared type."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from rulewright.diagnostics import BookError, Report, Span, Text, fault
from rulewright.formula.ambiguity import two_readings
from rulewright.rules import ambiguous_cells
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
from rulewright.sources.worksheet import SpreadsheetCell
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
    return Cell(text, value, markdown=markdown, span=span, band=band)


@dataclass(frozen=True)
class CellReader:
    """Reads the cells of one column."""

    type: str
    units: tuple[str, ...] = ()
    symbols: Collection[str] = ()
    decimal_mark: str | None = "."
    """`None` if the table leaves it open, so that `1,500` has two readings."""
    accepts_labels: bool = False
    zero_is_ten: bool = False
    """Whether a range's `0` means 10, as on the face of a d10."""
    may_be_fractions: bool = False
    """Whether a bare `0.25` among percentages could mean 25%."""
    other_units: Collection[str] = ()
    """Those of `units` that may differ in size from the first, as `sp` does from `gp`."""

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
        return cell if spec.text is None else self._with_text(cell, spec.text)

    def _with_text(self, cell: Cell, text: Text) -> Cell:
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
            is_template = (
                self.type == "prose" and "{{" in text and not isinstance(typed, SpreadsheetCell)
            )
            template = typed if is_template else None
            return Cell(text, words, markdown=True, span=span, template=template)
        bare, unit = self.split_unit(words)
        printed = Cell(text, markdown=words != text, span=span)
        if self.type == "dice":
            return self._dice(printed, bare, typed)
        if self.type == "range" and self.zero_is_ten:
            bare = re.sub(r"(?<![0-9])0$", "10", bare)
        own_mark = typed.decimal_mark if isinstance(typed, SpreadsheetCell) else None
        mark = own_mark or self.decimal_mark
        read = self._range if self.type == "range" else self._number
        if cell := read(printed, bare, mark or ".", typed):
            if hint := self._ambiguity_hint(text, bare, unit, mark):
                return replace(
                    printed, text=cell.text, ambiguity=two_readings(_name(typed), span, hint)
                )
            return cell
        if self.accepts_labels and not looks_like_date(text):
            return Cell(text, words, markdown=True, span=span)
        raise self._unreadable(typed)

    def split_unit(self, text: str) -> tuple[str, str]:
        """The text without its unit, and the unit if it has one."""
        for unit in sorted(self.units, key=len, reverse=True):
            if text.lower().endswith(unit.lower()):
                return text[: -len(unit)].strip(), unit
            if text.lower().startswith(unit.lower()):
                return text[len(unit) :].strip(), unit
        return text, ""

    def _dice(self, printed: Cell, bare: str, typed: Text) -> Cell:
        dice = with_english_dice(_DASH.sub("-", bare))
        hint = ambiguous_cells.about_dice(dice)
        if self.decimal_mark != ".":
            hint = hint or ambiguous_cells.about_marks(dice, lambda *_: True)
        if hint:
            return replace(
                printed, value=bare, ambiguity=two_readings(_name(typed), typed.span, hint)
            )
        formula = with_english_dice(_TIMES.sub("*", dice))
        return replace(printed, value=bare, formula=typed.with_value(formula))

    def _range(self, printed: Cell, bare: str, mark: str, typed: Text) -> Cell | None:
        band = parse_band(bare, mark)
        return range_cell(printed.text, band, printed.span, printed.markdown) if band else None

    def _number(self, printed: Cell, bare: str, mark: str, typed: Text) -> Cell | None:
        parse, text = parse_percent if self.type == "percent" else parse_number, printed.text
        if (number := parse(bare.removesuffix("+"), mark)) is None:
            return None
        # A spreadsheet drops the sign of `+1` as it is typed, so there we put it back.
        is_saved_bonus = self.type == "bonus" and isinstance(typed, SpreadsheetCell)
        if is_saved_bonus and number > 0 and text.startswith(bare) and text[0] != "+":
            text = f"+{text}"
        band = Band(number, None) if bare.endswith("+") else None
        return replace(printed, text=text, value=number, band=band)

    def _ambiguity_hint(self, text: str, bare: str, unit: str, mark: str | None) -> str | None:
        """The hint for a number or a range that has two readings."""
        is_range = self.type == "range"
        numeral = bare if is_range else bare.removesuffix("+")
        if unit in self.other_units:
            return ambiguous_cells.about_unit(text, bare)
        if not mark and (
            hint := ambiguous_cells.about_marks_in_a_table(numeral.rstrip("%"), is_range)
        ):
            return hint
        if not is_range and numeral.rstrip("%") == "00":
            return ambiguous_cells.about_double_zero(text)
        if self.may_be_fractions and not unit:
            return ambiguous_cells.about_percent(numeral, mark or ".")
        return ambiguous_cells.about_pair(numeral)

    def _unreadable(self, typed: Text) -> BookError:
        if isinstance(typed, SpreadsheetCell) and looks_like_date(typed):
            return date_fault(typed)
        hint = _EXAMPLES.get(self.type, "write a number")
        hint += ", list it under `symbols`, or give it a value: `{text: …, value: …}`"
        beside = _BESIDE_A_NUMBER.fullmatch(typed)
        if parse_number(typed, "." if self.decimal_mark == "," else ",") is not None:
            hint = (
                f"this table's decimal mark is `{self.decimal_mark or '.'}`; `decimal_mark` sets it"
            )
        elif beside and (unit := beside[2] or beside[1]):
            word = unit if unit.isalpha() else f'"{unit}"'
            hint = f"if `{unit}` is a unit, declare the column "
            hint += f"`{{type: {self.type}, unit: {word}}}`"
        return fault(f"{_name(typed)} is not a {self.type}", typed.span, hint)


def _name(typed: Text) -> str:
    return (
        f"`{typed}` in cell {typed.address}" if isinstance(typed, SpreadsheetCell) else f"`{typed}`"
    )


def looks_like_date(text: str) -> bool:
    return bool(_SHORT_DATE.fullmatch(text) or _FULL_DATE.fullmatch(text))


def date_fault(cell: SpreadsheetCell) -> BookError:
    message = f"{_name(cell)} is a date: a spreadsheet has probably turned a range such as `1-2`"
    return fault(f"{message} into one", cell.span, KEEP_AS_TEXT)


def dates_among_ranges(column: Iterable[object]) -> list[SpreadsheetCell]:
    """In a column of no declared type, the dates that were most likely typed as ranges."""
    cells = [cell for cell in column if isinstance(cell, SpreadsheetCell) and cell]
    dates = [cell for cell in cells if looks_like_date(cell)]
    if not dates:
        return []
    others = [cell for cell in cells if not looks_like_date(cell)]
    if others:
        return dates if 2 * sum(bool(parse_band(cell)) for cell in others) >= len(others) else []
    # Only ranges from 1 to 12 become dates, so a column of nothing else is short.
    return dates if len(dates) <= 6 and dates[0].address.split("!")[-1][0] == "A" else []


def decimal_mark_of(numerals: Iterable[str], default: str | None) -> str | None:
    """The decimal mark of a table, judged by those of its numbers that have one reading."""
    points = commas = 0
    for text in numerals:
        if ("," in text or "." in text) and (digits := re.search(r"[0-9.,]*[0-9]", text)):
            by_point, by_comma = (parse_number(digits[0], mark) is not None for mark in ".,")
            points += by_point and not by_comma
            commas += by_comma and not by_point
    return "," if commas > points else "." if points else default
