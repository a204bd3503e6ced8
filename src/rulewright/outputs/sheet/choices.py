"""Reads a field's `range`, `choices` and `marks`, which may come from the book's tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rulewright.diagnostics import Text, fault
from rulewright.dice.numbers import Scalar, int_if_whole
from rulewright.outputs.sheet.schema import MAX_COUNT
from rulewright.rules.formats import format_number
from rulewright.rules.grid import Cell
from rulewright.rules.keys import band_of
from rulewright.rules.names import plain
from rulewright.rules.numerals import parse_number
from rulewright.rules.ranges import parse_band
from rulewright.rules.rules import Rules

MAX_CHOICES = 1_000
LARGEST_INPUT = 10**7


@dataclass(frozen=True)
class FieldChoice:
    """One entry of a drop-down list: what the player sees, and what formulas get."""

    label: str
    value: Scalar
    original: str = ""
    """In a translation, the original's label."""

    @property
    def name(self) -> str:
        return self.original or self.label


def read_range(text: Text, rules: Rules) -> tuple[int, int]:
    """The lowest and highest number, from text such as `1-{{ top_level }}` or a table's keys."""
    if text.isidentifier():
        keys = [row[0] for row in rules.grid(text, text.span).rows]
        bands = [(key.text, band_of(key)) for key in keys if band_of(key)] or [(text, None)]
        hint = f"the keys of `{text}` must have a lowest and a highest number; or type both ends"
    else:
        words = rules.fill(text)
        bands = [(words, parse_band(words, rules.decimal_mark))]
        hint = 'write `-3..3` or `"1-{{ top_level }}"`, or name a table'
    ends: list[int] = []
    for words, band in bands:
        if band is None or band.first is None or band.last is None or band.first > band.last:
            raise fault(f"`{words}` is not a range with two ends", text.span, hint)
        ends += band.first, band.last
    if max(map(abs, ends)) > LARGEST_INPUT:
        raise fault(f"a range may reach {LARGEST_INPUT:,} at most", text.span)
    return min(ends), max(ends)


def read_marks(marks: Text | Sequence[Text], rules: Rules) -> tuple[str, ...]:
    """The labels under a track's ticks, from a list or a count such as `10..-1`."""
    if isinstance(marks, Text):
        numbers = _parse_count(rules.fill(marks))
        if numbers is None:
            raise fault(f"`{marks}` is not a count", marks.span, "write `10..-1`, or a list")
        first, labels = marks, [format_number(number) for number in numbers[: MAX_COUNT + 1]]
    else:
        first, labels = marks[0], [rules.fill(mark) for mark in marks]
    if len(labels) > MAX_COUNT:
        raise fault(f"a track may have up to {MAX_COUNT} ticks", first.span)
    return tuple(labels)


def read_choices(
    listed: Text | Sequence[Text] | Mapping[Text, Text], rules: Rules
) -> tuple[FieldChoice, ...]:
    if isinstance(listed, Text):
        first, choices = listed, _named_choices(listed, rules)
    else:
        pairs = list(listed.items()) if isinstance(listed, Mapping) else [(t, t) for t in listed]
        first = pairs[0][0]
        choices = [_typed_choice(label.strip(), value, rules) for label, value in pairs]
    if not 0 < len(choices) <= MAX_CHOICES:
        raise fault(f"give from 1 to {MAX_CHOICES:,} of these", first.span)
    labels = [choice.label for choice in choices]
    for index, label in enumerate(labels):
        if not label or label in labels[:index]:
            message = f"`{label}` is listed twice" if label else "one of these is empty"
            raise fault(message, first.span, "remove it")
    return tuple(choices)


def _typed_choice(label: str, value: Text, rules: Rules) -> FieldChoice:
    return FieldChoice(str(rules.wording.typed(label, "sheet")), _scalar(value, rules), label)


def _scalar(text: Text, rules: Rules) -> Scalar:
    number = parse_number(text, rules.decimal_mark)
    return str(text) if number is None else int_if_whole(number)


def _parse_count(text: str) -> range | None:
    ends = [parse_number(end) for end in text.split("..")]
    if len(ends) != 2 or any(end is None or end.denominator != 1 for end in ends):
        return None
    first, last = (int(end or 0) for end in ends)
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _named_choices(text: Text, rules: Rules) -> list[FieldChoice]:
    if numbers := _parse_count(rules.fill(text)):
        return [FieldChoice(format_number(number), number) for number in numbers[: MAX_CHOICES + 1]]
    name, dot, part = text.partition(".")
    if dot and part != "columns":
        hint = f"write `{name}` for its keys, or `{name}.columns`"
        raise fault(f"`{text}` does not name a list", text.span, hint)
    grid = rules.grid(name, text.span)
    if not dot:
        return [_cell_choice(row[0]) for row in grid.rows]
    return [
        _cell_choice(column.heading)
        if column.heading
        else FieldChoice(plain(column.label), column.name, plain(column.versions[-1].label))
        for column in grid.columns[grid.key_columns :]
    ]


def _cell_choice(cell: Cell) -> FieldChoice:
    label, name = cell.plain_text.strip(), replace(cell, text=cell.original_text).plain_text.strip()
    if cell.band and cell.band.point is None:
        # Any number in the range looks up the same row, so use one of its ends.
        return FieldChoice(
            label, cell.band.first if cell.band.first is not None else cell.band.last or 0, name
        )
    value = cell.band.point if cell.band else cell.value
    return FieldChoice(
        label, int_if_whole(value) if isinstance(value, Fraction) else value or name, name
    )
