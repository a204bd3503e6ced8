"""The functions with which a chapter asks the rules, such as `chance`, `cell` and `rows`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NoReturn

from rulewright.diagnostics import did_you_mean, fault
from rulewright.formula.kinds import is_numeral
from rulewright.rules.ambiguous_cells import refuse_open_marks
from rulewright.rules.formats import with_digits
from rulewright.rules.grid import Cell
from rulewright.rules.numerals import parse_number
from rulewright.rules.rules import Percentage, Rules
from rulewright.rules.scope import in_a_sentence

VALUE_TAGS = ("chance", "mean", "stdev", "value", "cell")
"""The functions that give one value."""


class PrintedValue(str):
    """A value from the rules, as text. It compares by its exact number, and refuses arithmetic."""

    number: Fraction | None
    emphasis: bool
    original: str
    """In a translation, what the original prints. It is equal to that as well."""

    def __new__(
        cls, text: str, number: str | None = None, emphasis: bool = False, original: str = ""
    ) -> PrintedValue:
        printed = super().__new__(cls, text)
        printed.original = original or text
        printed.number, printed.emphasis = Fraction(number) if number else None, emphasis
        return printed

    def _pair(self, other: object) -> tuple[Any, Any]:
        number = other.number if isinstance(other, PrintedValue) else other
        if not isinstance(number, int | float | Fraction):
            return str(self), str(other) if isinstance(other, str) else other
        if self.number is None:
            if is_numeral(self) and not isinstance(other, PrintedValue):
                hint = "test it in a formula, with `holds(…)`, or compare it with text in quotes"
                raise fault(f"`{self}` is text here, and is compared with a number", hint=hint)
            return str(self), str(other) if isinstance(other, str) else other
        if self.endswith("%") and self.number <= 1 and number >= 2 and not isinstance(other, str):
            hint = f"for {number}%, write `{float(number) / 100:g}`: a chance runs from 0 to 1"
            raise fault(f"{self} is compared with {number}, which is {100 * number}%", hint=hint)
        return self.number, Fraction(str(+number))

    def _order(self, other: object) -> int:
        mine, theirs = self._pair(other)
        return int(mine > theirs) - int(mine < theirs)

    def __eq__(self, other: object) -> bool:
        mine, theirs = self._pair(other)
        return bool(mine == theirs or (type(theirs) is str and self.original == theirs))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: object) -> bool:
        return self._order(other) < 0

    def __le__(self, other: object) -> bool:
        return self._order(other) <= 0

    def __gt__(self, other: object) -> bool:
        return self._order(other) > 0

    def __ge__(self, other: object) -> bool:
        return self._order(other) >= 0

    def __bool__(self) -> bool:
        return bool(str(self) if self.number is None else self.number)

    def _refuse(self, *_: object) -> NoReturn:
        raise fault(
            "only formulas calculate", hint='move the sum inside the quotes: `value("level + 1")`'
        )

    def __int__(self) -> int:
        return int(self.number) if self.number is not None else self._refuse()

    def __float__(self) -> float:
        return float(self.number) if self.number is not None else self._refuse()

    def lower(self) -> str:
        # Jinja's `sort` lowers each item, which must not turn a number into mere text.
        return super().lower() if self.number is None else self

    __hash__ = str.__hash__
    __mul__ = __rmul__ = __sub__ = __rsub__ = __truediv__ = __rtruediv__ = _refuse
    __floordiv__ = __rfloordiv__ = __mod__ = __neg__ = __pow__ = _refuse

    def __add__(self, other: str) -> str:
        if self.number is not None and type(other) is not str:
            self._refuse()
        return str(self) + other


class Record(Mapping[str, Any]):
    """A row of a table, or a claim. Its fields are read as `row.cost` or `row["Max Lift"]`."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    def __getitem__(self, name: str) -> Any:
        for known, value in self._fields.items():
            if _folded(known) == _folded(str(name)):
                return value
        raise fault(f"there is no field `{name}`", hint=did_you_mean(str(name), self._fields))

    def __contains__(self, name: object) -> bool:
        return name in self._fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)


def _folded(name: str) -> str:
    return re.sub(r"[\s_]+", " ", name).casefold()


def as_value(answer: Any) -> Any:
    """An answer as the template sees it."""
    if isinstance(answer, list):
        return [as_value(item) for item in answer]
    if isinstance(answer, dict) and "fields" in answer:
        return Record({name: as_value(value) for name, value in answer["fields"].items()})
    return PrintedValue(**answer) if isinstance(answer, dict) else answer


def _printed(cell: Cell) -> dict[str, Any]:
    number = str(cell.value) if isinstance(cell.value, Fraction) else None
    return {
        "text": str(cell.text),
        "number": number,
        "emphasis": cell.markdown,
        "original": cell.original,
    }


def _bound(value: Any, decimal_mark: str) -> Any:
    if isinstance(value, list):
        return tuple(_bound(item, decimal_mark) for item in value)
    if isinstance(value, float):
        return Fraction(str(value))
    if isinstance(value, dict):
        number_type = Percentage if value["text"].endswith("%") else Fraction
        return number_type(value["number"]) if value["number"] else value["text"]
    if not isinstance(value, str):
        return value
    refuse_open_marks(value, decimal_mark)
    number = parse_number(value)
    return value if number is None else number


def rule_functions(rules: Rules) -> dict[str, Callable[..., Any]]:
    """The functions by the names that chapters call them."""

    mark = rules.decimal_mark

    def statistic(ask: Any) -> Callable[..., Any]:
        def answer(
            formula: str, format: str | None = None, digits: int | None = None, **names: Any
        ) -> Any:
            text, given = _formula(formula), _bindings(formula, names, mark)
            usual = None if digits is None else rules.calculator.default_format(text, ask)
            return _printed(rules.value_cell(text, given, _format(format or usual, digits), ask))

        return answer

    def holds(formula: str, **names: Any) -> bool:
        return rules.holds(_formula(formula), _bindings(formula, names, mark))

    def cell(table: str, row: Any, column: Any = None) -> Any:
        def key(typed: Any) -> Any:
            if isinstance(typed, dict):
                return typed["text"]
            return tuple(map(key, typed)) if isinstance(typed, list) else typed

        found = rules.cell(table, key(row), key(column), getattr(table, "span", None))
        return _printed(in_a_sentence(found))

    def rows(table: str) -> Any:
        grid = rules.grid(table, getattr(table, "span", None))
        names = [column.name for column in grid.columns]
        printed = (map(_printed, map(in_a_sentence, row)) for row in grid.rows)
        return [{"fields": dict(zip(names, row, strict=True))} for row in printed]

    def errata() -> Any:
        def text(words: object, emphasis: bool = False) -> dict[str, Any]:
            typed = str(words or "").strip()
            return {
                "text": rules.wording.printed(typed) if emphasis else typed,
                "emphasis": emphasis,
            }

        return [
            {
                "fields": {
                    "id": text(claim.id),
                    "says": text(claim.says, True),
                    "formula": text(claim.formula),
                    "stated": text(claim.stated),
                    "actual": _printed(rules.wording.cell(in_a_sentence(claim.actual))),
                    "erratum": text(claim.erratum, True),
                }
            }
            for claim in rules.errata
        ]

    return {
        "chance": statistic("chance"),
        "mean": statistic("mean"),
        "stdev": statistic("stdev"),
        "value": statistic("value"),
        "cell": cell,
        "holds": holds,
        "rows": rows,
        "errata": errata,
    }


def _bindings(formula: str, names: Mapping[str, Any], decimal_mark: str) -> dict[str, Any]:
    for name in names:
        if not re.search(rf"(?<![^\W\d]){re.escape(name)}\b", formula, re.IGNORECASE):
            hint = did_you_mean(name, ["format", "digits", *re.findall(r"[^\W\d]\w+", formula)])
            raise fault(f"the formula does not use `{name}`", hint=hint)
    return {name: _bound(value, decimal_mark) for name, value in names.items()}


def _formula(formula: object) -> str:
    if not isinstance(formula, str):
        raise fault("a formula goes in quotes", hint='write `value("2 + 3")`')
    return formula


def _format(format: str | None, digits: int | None) -> str | None:
    if not isinstance(format, str | None):
        raise fault(
            f"`{format}` is not a format", hint=f"for decimal places, write `digits={format}`"
        )
    return with_digits(format, digits)
