"""The axes of a derived table: their values, and how those print."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean, errors_at, fault
from rulewright.dice.numbers import Number, Scalar, int_if_whole
from rulewright.formula.engine import Engine
from rulewright.formula.kinds import ANY_LABEL, Kind, either
from rulewright.formula.parse import check_name, parse
from rulewright.formula.syntax import Formula
from rulewright.rules.ambiguous_cells import refuse_open_marks
from rulewright.rules.calculator import Calculator, check_format, excerpt
from rulewright.rules.cells import range_cell
from rulewright.rules.grid import Cell
from rulewright.rules.numerals import parse_number
from rulewright.rules.open_bands import Interval, Place, find_counterexample
from rulewright.rules.ranges import Band, parse_band
from rulewright.rules.scope import FormulaScope
from rulewright.rules.spec import AxisSpec, AxisValueSpec, expand
from rulewright.rules.table import Table
from rulewright.sources.yaml_text import Sequence

MAX_AXIS_VALUES = 2_000
MAX_BAND_MEMBERS = 100_000

_COUNT = re.compile(r"(.+?)\s*\.\.\s*(.+?)(?:\s+by\s+(.+))?")
_DICE = re.compile(r"[0-9]*d([0-9]+|%|f)!*([kd][hl][0-9]+)?( ?[-+] ?[0-9d]+)*", re.IGNORECASE)

_WITH_UNIT = re.compile(r"((?:[^\W\d]+ ?)?)[^\w]*[0-9](?:.*[0-9])?\+?((?: ?[^\W\d]+)?)")

Member = Scalar | Formula


@dataclass(frozen=True)
class Point:
    """One row or column: a value, or a band that stands for several."""

    members: tuple[Member, ...]
    """Of an open band, only the one at its closed end."""
    band: Band | None = None
    typed: str | None = None
    """The text as it was typed. It is dropped when the band is split."""
    name: str | None = None
    """A label given by the author, such as "Easy". A band with one cannot be split."""
    group: str | None = None
    span: Span | None = None

    @property
    def is_open(self) -> bool:
        return bool(self.band and None in (self.band.low, self.band.high))

    @property
    def extent(self) -> tuple[Member | Interval, ...]:
        """Its members, or for an open band, one endless interval."""
        return (Interval.of(self.band),) if self.band and self.is_open else self.members

    def part(self, members: list[Member]) -> Point:
        """The part of this band that `members` make up."""
        numbers = [Fraction(member) for member in members if isinstance(member, int | Fraction)]
        band = Band(min(numbers), max(numbers)) if len(numbers) > 1 else None
        return replace(self, members=tuple(members), band=band, typed=None)


@dataclass(frozen=True)
class Axis:
    name: Text
    spec: AxisSpec
    points: tuple[Point, ...]
    dash: str = "–"
    """The dash for the bands that we write, to match those that were typed."""
    unit: tuple[str, str] = ("", "")
    """The words before and after every typed band, as in `1-2 HD`, for the bands that we write."""
    is_percent: bool = False

    @property
    def size(self) -> int:
        """How many values it is computed for, counting an open band as one."""
        return sum(len(point.members) for point in self.points)

    def kind(self, engine: Engine) -> Kind:
        """The kind of its values. Any label is allowed, since the author may add one later."""
        ends = {member for point in self.points for member in (point.members[0], point.members[-1])}
        kinds = [
            engine.kind(end) if isinstance(end, Formula) else Kind.of(end, percent=self.is_percent)
            for end in ends
        ]
        return either([*kinds, ANY_LABEL])

    @property
    def prints_bare_numbers(self) -> bool:
        is_number = [isinstance(p.members[0], int | Fraction) and not p.name for p in self.points]
        return all(is_number) and not self.spec.text

    def heading(self, point: Point, scope: FormulaScope) -> Cell:
        text = self.filled(self.spec.text, point, scope) or self._own_text(point, scope.calculator)
        first = point.members[0]
        if point.band:
            return range_cell(text, point.band, point.span, markdown=True)
        value = str(first.text) if isinstance(first, Formula) else first
        value = value if isinstance(value, str) else Fraction(value)
        return Cell(text, value, markdown=True, span=point.span)

    def filled(self, template: str | None, point: Point, scope: FormulaScope) -> str:
        """A template's text at a point, which must be the same for every member of a band."""
        shown = {str(self.name): self._own_text(point, scope.calculator)}

        def text_at(place: Place) -> str:
            values = {str(self.name): place[0]}
            return FormulaScope(scope.calculator, values, scope.definitions, shown).fill(
                template or ""
            )

        text = text_at(point.members[:1])
        for part in point.extent if template and "{{" in template else ():
            if (
                find_counterexample([part], text_at)
                if isinstance(part, Interval)
                else text_at((part,)) != text
            ):
                message = f"`{template}` is not the same for all of {self.name} {point.band}"
                raise fault(message, self.name.span, "list the band's values one by one")
        return text

    def open_band_fault(self, point: Point, member: int | None) -> BookError:
        """The error for an open band without one result. `member` is one that differs, if found."""
        first, band = point.members[0], f"`{point.name or point.typed or point.band}`"
        assert isinstance(first, int) and point.band
        message = f"{band} cannot be shown to have one result for every {self.name}"
        if member is not None:
            message = f"{band} has no one result: {self.name} {member} differs from {first}"
        step = 1 if point.band.high is None else -1
        others = [m for p in self.points for m in p.members if isinstance(m, int | Fraction)]
        last = first if member is None else member - step
        ends = sorted([floor(min(others)) if step > 0 else ceil(max(others)), last])
        example = f"{self.name}: {{values: …, within: {ends[0]}..{ends[1]}}}"
        return fault(message, self.name.span, f"say how far to print, as in `{example}`")

    def _own_text(self, point: Point, calculator: Calculator) -> str:
        if point.name is not None:
            return FormulaScope(calculator).fill(point.name)
        first, last = point.members[0], point.members[-1]
        if isinstance(first, Formula) or isinstance(last, Formula):
            return point.typed or ""
        if point.typed and (not self.spec.format or point.is_open):
            return point.typed
        if self.spec.format or self.spec.text:
            return self._numbers(point, first, last, calculator)
        return self._numbers(point, first, last, calculator).join(self.unit)

    def _numbers(self, point: Point, first: Scalar, last: Scalar, calculator: Calculator) -> str:
        band, format = point.band, self.spec.format or "number"
        start, end = (calculator.text(member, format) for member in (first, last))
        if band and point.is_open:
            return f"{start}+" if band.high is None else f"≤{start}"
        if not band:
            return start
        return (self.dash if start[0].isdigit() and end[0].isdigit() else " to ").join((start, end))


def looks_like_axis(node: object) -> bool:
    if isinstance(node, str):
        return bool(re.fullmatch(r"[-\w ]+\.\.[-\w ]+", node))
    return isinstance(node, list) or (isinstance(node, dict) and "values" in node)


def read_axis(name: Text, node: object, scope: FormulaScope, report: Report) -> Axis:
    check_name(name)
    spec = expand(AxisSpec, node, "values", report)
    check_format(spec.format)
    reader = _AxisReader(scope, report)
    items = spec.values if isinstance(spec.values, Sequence) else None
    points = []
    for point in reader.listed(items) if items is not None else reader.written(spec.values):
        points.append(point)
        if len(points) > MAX_AXIS_VALUES:
            raise fault(f"an axis may have up to {MAX_AXIS_VALUES:,} values", name.span)
    has_hyphens = any(re.search("[0-9]-[0-9]", point.typed or "") for point in points)
    units = {_unit_around(point.typed or "") for point in points}
    if spec.within:
        limits = reader.limits(spec.within)
        points = [kept for point in points if (kept := reader.within(point, limits))]
    if not points:
        raise fault(f"the axis `{name}` has no values", name.span, "try a count such as `1..12`")
    unit = units.pop() if len(units) == 1 else ("", "")
    return Axis(name, spec, tuple(points), "-" if has_hyphens else "–", unit, reader.is_percent)


def _unit_around(typed: str) -> tuple[str, str]:
    found = None if parse_band(typed) else _WITH_UNIT.fullmatch(typed)
    return (found[1], found[2]) if found else ("", "")


class _AxisReader:
    def __init__(self, scope: FormulaScope, report: Report) -> None:
        self.is_percent = False
        self.scope, self.calculator, self.report = scope, scope.calculator, report

    def written(self, node: object) -> Iterator[Point]:
        if not isinstance(node, Text):
            raise fault("`values` takes a count, a list or a table", getattr(node, "span", None))
        name, dot, part = node.partition(".")
        if name in self.calculator.broken:
            raise BookError(*self.calculator.broken[name].diagnostics)
        if name in self.calculator.tables and not part.startswith("."):
            with errors_at(node.span):
                yield from self._from_table(self.calculator.tables[name], part if dot else None)
        elif _COUNT.fullmatch(node) or parse_band(node) or _DICE.fullmatch(node):
            yield from self._item(node)
        elif node:
            hint = did_you_mean(name, self.calculator.tables) or "try `1..12`, or a list in `[ ]`"
            raise fault(f"there is no typed table `{name}` to take an axis from", node.span, hint)

    def listed(self, items: Sequence) -> Iterator[Point]:
        for item in items:
            spec = expand(AxisValueSpec, item, "value", self.report)
            for point in self._item(spec.value):
                yield replace(point, name=spec.text, group=spec.group)

    def _item(self, text: Text) -> Iterator[Point]:
        refuse_open_marks(text, self.calculator.decimal_mark)
        if count := _COUNT.fullmatch(text):
            start, end = self._number(text, count, 1), self._number(text, count, 2)
            step = abs(Fraction(self._number(text, count, 3) if count[3] else 1))
            if not step:
                raise fault("a count cannot go by 0", text.span)
            for index in range(abs(Fraction(end - start)) // step + 1):
                yield Point(
                    (int_if_whole(start + index * (step if end > start else -step)),),
                    span=text.span,
                )
        elif (number := parse_number(text)) is not None and text != "00":
            is_plain = re.fullmatch(r"-?[0-9]+(\.[0-9]*[1-9])?", text)
            yield Point(
                (int_if_whole(number),), typed=None if is_plain else str(text), span=text.span
            )
        elif band := parse_band(text):
            yield self._banded(band, str(text), text.span)
        else:
            member = parse(text) if _DICE.fullmatch(text) else str(text)
            yield Point((member,), typed=str(text), span=text.span)

    def _number(self, text: Text, count: re.Match[str], group: int) -> Number:
        refuse_open_marks(excerpt(text, *count.span(group)), self.calculator.decimal_mark)
        number = parse_number(count[group])
        value = (
            self.scope.result(excerpt(text, *count.span(group))).value if number is None else number
        )
        if not isinstance(value, int | Fraction):
            raise fault(f"`{count[group]}` is not a number", text.span_at(count.start(group)))
        return value

    def limits(self, text: Text) -> Band:
        refuse_open_marks(text, self.calculator.decimal_mark)
        if count := _COUNT.fullmatch(text):
            if count[3]:
                raise fault("`within` takes no step", text.span, "put `by` in the axis' `values`")
            ends = sorted(Fraction(self._number(text, count, group)) for group in (1, 2))
            return Band(ends[0], ends[1])
        if band := parse_band(text):
            return band
        raise fault(f"`{text}` is not a range", text.span, "write it as in `1..14`")

    def within(self, point: Point, limits: Band) -> Point | None:
        first = point.members[0]
        if not point.band:
            return point if not isinstance(first, int | Fraction) or first in limits else None
        if not (part := point.band.meet(limits)):
            return None
        # `<1` within `0..10` keeps its text, which is still true.
        keeps_text = part == point.band or (part.high_open and part.first == part.last)
        cut = self._banded(part, point.typed if keeps_text else None, point.span)
        return replace(cut, name=point.name, group=point.group)

    def _from_table(self, table: Table, part: str | None) -> Iterator[Point]:
        if part == "columns":
            table.column_index.require_values()
            for column in table.columns[1:]:
                label = self.scope.fill(column.label)
                point = self._of_cell(column.heading or Cell(label, column.name))
                yield point if column.heading else replace(point, name=label)
            return
        place = 0 if part is None else table.column_at(parse_number(part) or part)
        self.is_percent = table.columns[place].kind == "percent"
        for index, row in enumerate(table.rows):
            cell = row[place]
            cell.require_value()
            if template := row[0].template or cell.template:
                raise fault("a cell that quotes figures cannot head an axis", template.span)
            if rolled := table.formulas.get((index, place)):
                point = Point((rolled.formula,), typed=cell.text, span=cell.span)
            elif cell.value is None:
                raise fault(f"`{table.name}` has no value in row {row[0].text}", cell.span)
            else:
                # In a column of numbers, `6+` is worth 6.
                is_number = place and table.columns[place].kind != "range"
                point = self._of_cell(replace(cell, band=None) if is_number else cell)
            yield replace(point, name=row[0].text) if place else point

    def _of_cell(self, cell: Cell) -> Point:
        if cell.band:
            return self._banded(cell.band, cell.text, cell.span)
        value = cell.value or 0
        value = value if isinstance(value, str) else int_if_whole(value)
        return Point((value,), typed=cell.text, span=cell.span)

    def _banded(self, band: Band, typed: str | None, span: Span | None) -> Point:
        first, last = band.first, band.last
        if band.point is not None:
            return Point((int_if_whole(band.point),), typed=typed, span=span)
        if first is None or last is None:
            return Point((Interval.of(band).origin,), band, typed, span=span)
        if last - first >= MAX_BAND_MEMBERS:
            message = f"the band {band} has more than {MAX_BAND_MEMBERS:,} values to compute"
            raise fault(message, span, "give the axis a `within`, or list values instead")
        ends = {
            int_if_whole(end) for end in (band.low, band.high) if end is not None and end in band
        }
        members = sorted(ends.union(range(first, last + 1)))
        return Point(tuple(members), band if len(members) > 1 or typed else None, typed, span=span)
