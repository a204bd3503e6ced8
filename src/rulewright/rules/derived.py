"""Computes a derived table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, product
from math import inf, prod

from rulewright.diagnostics import BookError, Report, Text, fault
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.parse import check_name
from rulewright.formula.syntax import Formula
from rulewright.rules.axes import Axis, Member, Point, looks_like_axis, read_axis
from rulewright.rules.bands import cut_closed_bands, join_neighbours
from rulewright.rules.calculator import Calculator, check_format
from rulewright.rules.formats import parse_format
from rulewright.rules.grid import Cell, Column, Grid
from rulewright.rules.names import default_label
from rulewright.rules.open_bands import Place, Value, find_counterexample
from rulewright.rules.scope import FormulaScope
from rulewright.rules.spec import ComputedColumnSpec, DerivedSpec, expand, pairs_of

MAX_CELLS = 20_000
MAX_EVALUATIONS = 200_000
MAX_DEFINITIONS = 100
MAX_WORK = 40_000_000
"""In the engine's steps, for all of a table's cells together."""
FORECAST_AFTER_ROWS = 4
FORECAST_AFTER_WORK = MAX_WORK // 10
FORECAST_MARGIN = 2


@dataclass
class _ColumnSet:
    """The columns that one formula computes: one for each combination of points on `axes`."""

    name: Text
    spec: ComputedColumnSpec
    axes: list[Axis]
    definitions: Mapping[str, Text]
    format: str
    names: tuple[str, ...]
    """The names of the row axes, and then of `axes`."""


def named(spec: DerivedSpec) -> dict[str, Text]:
    """The table's `let` values."""
    return {str(name): formula for name, formula in spec.let.items()}


class DerivedTable:
    """A table that formulas compute. Making one checks it; `grid` computes its cells."""

    def __init__(self, name: Text, spec: DerivedSpec, calculator: Calculator) -> None:
        self.name, self.spec, self.calculator = name, spec, calculator
        self.scope = FormulaScope(calculator, definitions=named(spec))
        self._cells: dict[tuple[str, Place], Cell] = {}
        self._work_limit = calculator.engine.work + MAX_WORK
        if len(spec.let) + len(pairs_of(spec.columns, "`columns`")) > MAX_DEFINITIONS:
            message = f"a table may have up to {MAX_DEFINITIONS} named columns and `let` values"
            raise fault(message, name.span, "repeat a column with `over`, or split the table")
        faults = Report()
        self.rows = self._axes(spec.rows, "`rows`", faults)
        self.column_sets = list(self._column_sets(faults))
        faults.raise_errors()
        self._check(faults)
        faults.raise_errors()
        self._check_size()
        self._prove_open_bands()
        self._cut_bands()
        self._check_size()

    def _axes(self, node: object, what: str, faults: Report) -> list[Axis]:
        axes = []
        with faults.collecting():
            for name, values in pairs_of(node, what).items():
                with faults.collecting():
                    axes.append(read_axis(name, values, self.scope, faults))
        return axes

    def _column_sets(self, faults: Report) -> Iterator[_ColumnSet]:
        spec, definitions = self.spec, dict(self.scope.definitions)
        if spec.cell is not None:
            column = ComputedColumnSpec(formula=spec.cell, format=spec.format, text=spec.text)
            axes = self._axes(spec.columns, "`columns`", faults)
            yield self._column_set(Text(""), column, axes, definitions, faults)
            return
        if not spec.columns:
            raise fault(f"`{self.name}` has nothing to compute", self.name.span, "add `cell: …`")
        hidden: list[str] = []
        for name, node in pairs_of(spec.columns, "`columns`").items():
            with faults.collecting():
                if looks_like_axis(node):
                    raise fault(
                        f"`{name}` is an axis, but there is no `cell`", name.span, "add one"
                    )
                column = expand(ComputedColumnSpec, node, "formula", faults)
                column = column.model_copy(update={"text": column.text or spec.text})
                axes = self._axes(column.over, "`over`", faults)
                yield self._column_set(name, column, axes, definitions, faults)
                if not axes and name not in self.calculator.names:
                    definitions.setdefault(str(name), column.formula)
                self._refuse_hidden_columns(column.formula, hidden)
                is_local = name in definitions or any(name == axis.name for axis in self.rows)
                if not axes and not is_local and column.formula.strip() != name:
                    hidden.append(name)

    def _column_set(
        self,
        name: Text,
        column: ComputedColumnSpec,
        axes: list[Axis],
        definitions: Mapping[str, Text],
        faults: Report,
    ) -> _ColumnSet:
        format = "number"
        with faults.collecting():
            check_format(given := column.format or self.spec.format)
            format = given or self.calculator.default_format(column.formula)
        names = tuple(str(axis.name) for axis in (*self.rows, *axes))
        return _ColumnSet(name, column, axes, dict(definitions), format, names)

    def _check(self, faults: Report) -> None:
        if not self.rows:
            faults.error("`rows` needs an axis", self.name.span, "as in `rows: {pool: 1..12}`")
        for axis in self.rows:
            if axis.spec.group or any(point.group for point in axis.points):
                faults.error("only columns have a `group`", axis.name.span, "add a second row axis")
        every_axis = list(self.rows)
        for column_set in self.column_sets:
            names = [axis.name for axis in (*self.rows, *column_set.axes)]
            every_axis += column_set.axes
            if len(column_set.axes) > (1 if column_set.name else 2):
                message = "columns have room for two rows of headings, and no more"
                faults.error(message, column_set.axes[-1].name.span, "move this axis to `rows`")
            for index, name in enumerate(names := [*names, *self.spec.let]):
                if name in names[:index]:
                    faults.error(
                        f"`{name}` names two things in this table", name.span, "rename one"
                    )
            with faults.collecting():
                scope = self._scope_of([*self.rows, *column_set.axes], column_set.definitions)
                kinds = scope.kinds_of(column_set.definitions)
                self.calculator.check(column_set.spec.formula, kinds, kinds)
        scope = self._scope_of(every_axis, self.scope.definitions)
        for index, (name, formula) in enumerate(self.spec.let.items()):
            with faults.collecting():
                check_name(name)
                kinds = scope.kinds_of(list(self.spec.let)[:index])
                self.calculator.check(formula, kinds, kinds)

    def _scope_of(self, axes: list[Axis], definitions: Mapping[str, Text]) -> FormulaScope:
        kinds = {str(axis.name): axis.kind(self.calculator.engine) for axis in axes}
        return FormulaScope(self.calculator, definitions=definitions, kinds=kinds)

    def _refuse_hidden_columns(self, formula: Text, hidden: list[str]) -> None:
        """Refuse a name that is both an earlier column's and the book's: it could mean either."""
        for name in self.calculator.parse(formula)[0].names:
            if name in hidden:
                hint = f"for the column, name it `{name}_column` and give it a `label`; "
                hint += f"for the book's `{name}`, rename the column and leave this as it is"
                raise BookError(two_readings(f"`{name}`", formula.span, hint))

    def _check_size(self) -> None:
        width = sum(
            prod(len(axis.points) for axis in column_set.axes) for column_set in self.column_sets
        )
        if width * prod(len(axis.points) for axis in self.rows) > MAX_CELLS:
            message = f"`{self.name}` has more than the limit of {MAX_CELLS:,} cells"
            raise fault(message, self.name.span, "shorten an axis")
        sizes = (
            [axis.size for axis in (*self.rows, *column_set.axes)]
            for column_set in self.column_sets
        )
        if sum(map(prod, sizes)) > MAX_EVALUATIONS:
            raise self._too_costly()

    def _prove_open_bands(self) -> None:
        for column_set in self.column_sets:
            axes = (*self.rows, *column_set.axes)
            for points in product(*(axis.points for axis in axes)):
                is_open = any(point.is_open for point in points)
                for parts in product(*(point.extent for point in points)) if is_open else ():
                    failure = find_counterexample(parts, partial(self._cell, column_set))
                    self._check_limits()
                    if failure:
                        at = failure.index
                        raise axes[at].open_band_fault(points[at], failure.member)

    def _cut_bands(self) -> None:
        sides = [
            (self.rows, self.column_sets),
            *((column_set.axes, [column_set]) for column_set in self.column_sets),
        ]
        for axes, column_sets in sides:
            for index, axis in enumerate(axes):
                axes[index] = cut_closed_bands(axis, partial(self._outcome, axis, column_sets))
                self._check_limits()

    def _outcome(self, axis: Axis, column_sets: list[_ColumnSet], member: Member) -> object:
        def members(other: Axis) -> list[Member]:
            return [member] if other is axis else [m for p in other.points for m in p.members]

        return [
            self._cell(column_set, place)
            for column_set in column_sets
            for place in product(*map(members, (*self.rows, *column_set.axes)))
        ]

    def _check_limits(self) -> None:
        if len(self._cells) > MAX_EVALUATIONS or self.calculator.engine.work > self._work_limit:
            raise self._too_costly()

    def _too_costly(self) -> BookError:
        limits = f"{MAX_EVALUATIONS:,} evaluations or {MAX_WORK:,} steps"
        message = f"`{self.name}` is too costly to work out: it needs more than {limits}"
        return fault(message, self.name.span, "shorten an axis, or give it a `within`")

    def _check_forecast_work(self) -> None:
        """Compute the first rows, and raise if their cost shows that the table is too costly."""
        points, engine = self.rows[0].points, self.calculator.engine
        for done, point in enumerate(points[:-2], 1):
            before = engine.work
            self._work_out(point)
            cost, room = engine.work - before, self._work_limit - engine.work
            # The first rows also pay for work that all rows share, so they predict nothing.
            is_telling = done >= FORECAST_AFTER_ROWS and room < MAX_WORK - FORECAST_AFTER_WORK
            if is_telling and cost * (len(points) - done) > FORECAST_MARGIN * room:
                # Rows may get cheaper, as they do when a pool shrinks or is capped.
                if all(self._work_out(last, enough=cost) for last in points[-2:]):
                    raise self._too_costly()
                return

    def _work_out(self, first: Point, enough: float = inf) -> bool:
        """Compute the cells at a point of the first axis. After `enough` work, stop with `True`."""
        engine = self.calculator.engine
        stop = engine.work + enough
        for column_set in self.column_sets:
            others = (
                [p.members[0] for p in axis.points] for axis in (*self.rows[1:], *column_set.axes)
            )
            for place in product(first.members[:1], *others):
                self._cell(column_set, place)
                if engine.work >= stop:
                    return True
        return False

    def _cell(self, column_set: _ColumnSet, place: Place) -> Cell:
        if (known := self._cells.get((column_set.name, place))) is not None:
            return known
        self._check_limits()
        values = dict(zip(column_set.names, place, strict=True))
        try:
            cell = self._compute(
                column_set, FormulaScope(self.calculator, values, column_set.definitions)
            )
        except BookError as error:
            at = ", ".join(f"{name}={_spelt(member)}" for name, member in values.items())
            placed = error.placed(column_set.spec.formula.span)
            raise placed.during(f"while computing {self.name} at {at}") from None
        self._cells[column_set.name, place] = cell
        return cell

    def _compute(self, column_set: _ColumnSet, scope: FormulaScope) -> Cell:
        try:
            result = scope.result(column_set.spec.formula)
        except BookError:
            if typed := scope.dice_cell(column_set.spec.formula):
                return typed
            raise
        cell = self.calculator.cell(result, column_set.format)
        if not column_set.spec.text or isinstance(result.value, str):
            return cell
        definitions = {**column_set.definitions, "cell": column_set.spec.formula}
        shown = {n: str(v.text) for n, v in scope.values.items() if isinstance(v, Formula)}
        scope = replace(scope, definitions=definitions, shown={**shown, "cell": cell.text})
        return replace(cell, text=scope.fill(column_set.spec.text), markdown=True)

    def grid(self, merge: bool) -> Grid:
        self._work_limit = self.calculator.engine.work + MAX_WORK
        self._check_forecast_work()
        columns = [self._key_column(axis) for axis in self.rows]
        across = [
            (b, points) for b in self.column_sets for points in product(*(a.points for a in b.axes))
        ]
        columns += [self._column(column_set, points) for column_set, points in across]
        body = [
            (down, [self._cell(b, tuple(p.members[0] for p in down + at)) for b, at in across])
            for down in product(*(axis.points for axis in self.rows))
        ]
        rows = []
        # Without merging, no two rows have the same key.
        runs = groupby(enumerate(body), lambda r: (r[1][0][:-1], r[1][1]) if merge else r[0])
        for _, run in runs:
            same = [row for _, row in run]
            down, cells = same[0]
            keys = [a.heading(p, self.scope) for a, p in zip(self.rows[:-1], down, strict=False)]
            rows.append((*keys, self._joined_heading([row[0][-1] for row in same]), *cells))
        name, key_columns = str(self.name), len(self.rows)
        return Grid(name, "", tuple(columns), tuple(rows), derived=True, key_columns=key_columns)

    def _joined_heading(self, points: Sequence[Point]) -> Cell:
        cells = [self.rows[-1].heading(point, self.scope) for point in join_neighbours(points)]
        text = ", ".join(cell.text for cell in cells)
        return cells[0] if len(cells) == 1 else Cell(text, text, markdown=True, span=cells[0].span)

    def _label(self, name: str, label: Text | None) -> str:
        return default_label(name) if label is None else self.scope.fill(label)

    def _key_column(self, axis: Axis) -> Column:
        points = axis.points
        is_text = any(point.name or isinstance(point.members[0], str) for point in points)
        kind = "text" if is_text else "range" if any(point.band for point in points) else "number"
        return Column(str(axis.name), self._label(axis.name, axis.spec.label), kind)

    def _column(self, column_set: _ColumnSet, points: tuple[Point, ...]) -> Column:
        kind, spec = parse_format(str(column_set.format)).kind, column_set.spec
        if not points:
            name = str(column_set.name) or "value"
            label = self._label(
                column_set.name or ("chance" if kind == "percent" else name), spec.label
            )
            return Column(name, label, kind, self.scope.fill(spec.group or ""))
        axis, point = column_set.axes[-1], points[-1]
        heading = axis.heading(point, self.scope)
        label, group = heading.text, axis.filled(point.group or axis.spec.group, point, self.scope)
        if len(points) == 2:
            above, label = map(self._spelt_out, column_set.axes, points)
        elif column_set.name:
            above = self._label(column_set.name, spec.group or spec.label)
        else:
            is_wanted = axis.spec.label is not None or (axis.prints_bare_numbers and not group)
            above = self._label(axis.name, axis.spec.label) if is_wanted else ""
        at = (
            f"{a.name}={a.heading(p, self.scope).value}"
            for a, p in zip(column_set.axes, points, strict=True)
        )
        name = " ".join(filter(None, (column_set.name, *at)))
        return Column(name, label, kind, ": ".join(filter(None, (above, group))), heading)

    def _spelt_out(self, axis: Axis, point: Point) -> str:
        """A heading, after its axis's label if it is a bare number.

        Two axes leave no row of headings for their labels.
        """
        text = axis.heading(point, self.scope).text
        label = self._label(axis.name, axis.spec.label) if axis.prints_bare_numbers else ""
        return f"{label} {text}".strip()


def _spelt(member: Value) -> str:
    return str(member.text if isinstance(member, Formula) else member)
