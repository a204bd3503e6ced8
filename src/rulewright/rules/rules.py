"""A book's rules under one set of options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean, errors_at, fault
from rulewright.formula.definitions import Result
from rulewright.formula.engine import Engine
from rulewright.formula.kinds import ANY_LABEL, Kind, Trait, either
from rulewright.rules.calculator import PLACEHOLDER, Calculator, Statistic, excerpt
from rulewright.rules.captions import captioned
from rulewright.rules.cell_words import words_of
from rulewright.rules.claims import Claim, judge
from rulewright.rules.declarations import Declarations
from rulewright.rules.dependencies import DependencyRecorder
from rulewright.rules.derived import DerivedTable, named
from rulewright.rules.grid import Cell, Grid
from rulewright.rules.keys import Key, Keys, column_keys, find_column, find_one
from rulewright.rules.names import fold
from rulewright.rules.options import Option
from rulewright.rules.rolls import check_roll
from rulewright.rules.scope import FormulaScope
from rulewright.rules.spec import ClaimSpec
from rulewright.rules.table import Table
from rulewright.rules.typed_grid import typed_grid
from rulewright.rules.versions import CLAIMS, Versions
from rulewright.rules.wording import Wording, table_section
from rulewright.sources.cache import Cache, key_of

Bindings = Mapping[str, Any]


class Percentage(Fraction):
    """A value passed to a formula that was printed with a percent sign."""


class Rules:
    """Answers questions about a game. Each table and claim is computed once, when first needed.

    Each method reports what it is asked to `recorder`. Direct use of `engine`, `calculator` or
    `tables` is not recorded, so a cached result must not depend on that alone.
    """

    def __init__(
        self,
        declared: Declarations,
        options: Mapping[str, Option],
        decimal_mark: str = ".",
        cache: Cache | None = None,
    ) -> None:
        self.option_specs = options
        self.options = {name: option.value for name, option in options.items()}
        self.decimal_mark = decimal_mark
        """That of the book's files. A translation prints with its `wording`'s."""
        self.wording = Wording(None, decimal_mark, decimal_mark)
        self.tables: Mapping[str, Table] = declared.tables
        self.grid_ids = (*declared.tables, *declared.derived)
        self.declared = declared
        self._cache = cache or Cache()
        self.versions = Versions(declared, options, decimal_mark)
        self.recorder = DependencyRecorder(self._version_of)
        self._grids: dict[tuple[object, ...], Grid | BookError] = {}
        self._variants = {tuple(self.options.values()): self}
        self.calculator = self._calculator_without(declared.broken)
        self.roll_faults: dict[str, BookError] = {}
        for name, table in self.calculator.tables.items():
            try:
                if table.spec.roll:
                    self._check_once("roll", name, partial(check_roll, table, self.calculator))
            except BookError as error:
                self.roll_faults[name] = error
        if self.roll_faults:
            self.reset_engine()

    def translate(self, wording: Wording) -> None:
        """Print in other words from now on. Formulas never see them."""
        self.wording = wording
        self.versions.wording = key_of(wording.decimal_mark, repr(wording.sections))

    def reset_engine(self) -> None:
        """Start with a new engine, as is needed after an interruption. Finished tables stay."""
        self.calculator = self._calculator_without(self.declared.broken | self.roll_faults)
        self._variants = {tuple(self.options.values()): self}

    def _calculator_without(self, broken: Mapping[str, BookError]) -> Calculator:
        rolled = {name: spec.mechanic for name, spec in self.option_specs.items() if spec.is_dice}
        fixed = {name: value for name, value in self.options.items() if name not in rolled}
        mechanics = self.declared.mechanics | rolled
        typed = {name: self.option_specs[name].text for name in rolled}
        specs = self.option_specs
        choices = {name: specs[name].values for name in fixed if specs[name].choices}
        mark = self.decimal_mark
        return Calculator(fixed, mechanics, self.tables, broken, mark, typed, choices, self._cell)

    @property
    def engine(self) -> Engine:
        """The engine, holding this book's options, mechanics and tables."""
        return self.calculator.engine

    @property
    def names(self) -> set[str]:
        """Every name that the book's files define."""
        return {*self.calculator.names, *self.grid_ids}

    def evaluate(self, formula: str, bindings: Bindings | None = None) -> Result:
        """A formula's result, which may be a roll."""
        self.recorder.note([formula])
        return self.engine.evaluate(self.calculator.parse(formula)[0], bindings or {})

    def value_cell(
        self,
        formula: str,
        bindings: Bindings | None = None,
        format: str | None = None,
        ask: Statistic = "value",
    ) -> Cell:
        """A formula's value as it prints, or with `ask`, a roll's chance, mean or deviation."""
        cell = self._computed_cell(formula, bindings or {}, format, ask)
        asked = formula if ask == "value" else f"{ask}({formula})"
        self.recorder.quote(formula, _with_names(asked, bindings), str(format), words_of(cell))
        return self.wording.cell(cell)

    def holds(self, formula: str, bindings: Bindings | None = None) -> bool:
        """Whether a formula that rolls no dice is true."""
        value = self._computed_cell(formula, bindings or {}, None, "value").value
        if not isinstance(value, Fraction):
            raise fault(f"`{formula}` is neither true nor false", hint="compare it with `==`")
        self.recorder.quote(formula, _with_names(formula, bindings), "", str(bool(value)).lower())
        return bool(value)

    def _computed_cell(
        self, formula: str, given: Bindings, format: str | None, ask: Statistic
    ) -> Cell:
        self.recorder.note([formula])
        kinds = {name: kind for name, value in given.items() if (kind := _kind_of(value))}
        return FormulaScope(self.calculator, given, kinds=kinds).value_cell(formula, format, ask)

    def fill(self, text: str, bindings: Bindings | None = None) -> str:
        """`text` with each `{{ formula }}` or `{{ formula | format }}` worked out."""
        scope = FormulaScope(self.calculator, bindings or {})
        self.recorder.note([found[0] for found in PLACEHOLDER.finditer(text)])
        filled = scope.fill(text)
        if isinstance(text, Text) and self.recorder.is_recording:
            for found in PLACEHOLDER.finditer(text):
                tag = excerpt(text, *found.span())
                self.recorder.quote(tag, found["formula"], repr(bindings), scope.fill(tag))
        if self.wording.is_translation:
            return PLACEHOLDER.sub(lambda tag: self.wording.printed(scope.fill(tag[0])), text)
        return filled

    def grid(self, name: str, span: Span | None = None) -> Grid:
        """A typed or derived table, ready to print. `span` is where it was asked for."""
        return self._grid(self._resolve(name, span), may_merge=True)

    def original_grid(self, name: str) -> Grid:
        derived = self.declared.derived.get(name)
        return self._memoised(self._captioned, name, bool(derived and derived[1].merge))

    def unmerged_grid(self, name: str) -> Grid:
        """Like `grid`, but with a row for each value of its axes, even if it says `merge`."""
        return self._grid(self._resolve(name, None), may_merge=False)

    def version(self, name: str) -> str:
        """A hash that changes whenever the table could print differently."""
        return self.versions.of_table(name)

    def _version_of(self, formulas: Iterable[str], tables: Iterable[str]) -> str:
        """The version of a recording. It covers the line numbers of `tables` as well."""
        names = [name for table in tables for name in (table, *self.versions.axis_tables(table))]
        return key_of(
            self.versions.of(formulas, names),
            *(self.declared.places.get(name, "") for name in names),
        )

    def has_grid(self, name: str) -> bool:
        return self._find(name) is not None

    def is_derived(self, name: str) -> bool:
        return self._find(name) in self.declared.derived

    def _find(self, name: str) -> str | None:
        self.recorder.note([name])
        known = [*self.grid_ids, *self.declared.broken, *self.declared.broken_derived]
        if name in known:
            return str(name)
        return next((other for other in known if fold(other) == fold(name)), None)

    def _resolve(self, name: str, span: Span | None) -> str:
        if (found := self._find(name)) is not None:
            return found
        hint = did_you_mean(name, self.grid_ids)
        if not self.grid_ids:
            hint = "this book has no tables; they go in YAML or CSV files under tables/"
        raise fault(f"there is no table `{name}`", span, hint)

    def _grid(self, name: str, may_merge: bool) -> Grid:
        self.recorder.note(tables=[name])
        derived = self.declared.derived.get(name)
        merge = bool(may_merge and derived and derived[1].merge)
        return self._memoised(self._translated, name, merge)

    def _translated(self, name: str, merge: bool) -> Grid:
        return self.wording.grid(self._memoised(self._captioned, name, merge))

    def _memoised(self, compute: Callable[[str, bool], Grid], name: str, merge: bool) -> Grid:
        if (key := (compute, name, merge)) not in self._grids:
            self._grids[key] = fault(f"`{name}` needs one of its own cells to be worked out")
            try:
                self._grids[key] = compute(name, merge)
            except BookError as error:
                self._grids[key] = error
            except BaseException:
                del self._grids[key]
                raise
        if isinstance(found := self._grids[key], BookError):
            raise BookError(*found.diagnostics)
        return found

    def _captioned(self, name: str, merge: bool) -> Grid:
        """The grid with its title and notes. These come last, so that they can quote its cells."""
        grid = self._memoised(self._uncaptioned, name, merge)
        if name not in self.declared.derived:
            table = self.tables[name]
            return captioned(grid, table.name, table.spec, FormulaScope(self.calculator))
        typed_name, spec = self.declared.derived[name]
        return captioned(
            grid, typed_name, spec, FormulaScope(self.calculator, definitions=named(spec))
        )

    def _uncaptioned(self, name: str, merge: bool) -> Grid:
        if name in self.declared.derived:
            return DerivedTable(*self.declared.derived[name], self.calculator).grid(merge)
        if error := self.declared.broken_derived.get(name) or self.calculator.broken.get(name):
            raise error
        return typed_grid(self.tables[name], self.calculator)

    def cell(
        self,
        name: str,
        row: Key | float | Sequence[Key | float],
        column: Key | float | None = None,
        span: Span | None = None,
    ) -> Cell:
        """One cell of any table. A table with several row axes takes a key for each."""
        section = table_section(self._resolve(name, span))
        return self.wording.cell(self._cell(name, row, column, span), section)

    def _cell(
        self,
        name: str,
        row: Key | float | Sequence[Key | float],
        column: Key | float | None,
        span: Span | None = None,
    ) -> Cell:
        grid = self._memoised(self._uncaptioned, self._resolve(name, span), merge=False)
        keys = [row] if isinstance(row, str) or not isinstance(row, Sequence) else row
        with errors_at(span):
            cells = grid.rows[_row_of(grid, [_key(key) for key in keys])]
            cell = cells[_column_of(grid, None if column is None else _key(column))]
        given = ", ".join(str(key) for key in (row, column) if key is not None)
        self.recorder.quote(name, f"{name}[{given}]", "", words_of(cell))
        return cell

    def check(self, report: Report) -> None:
        """Checks every formula, computes every table and judges every claim."""
        report.add(*self.engine.check_definitions())
        for name in self.grid_ids:
            with report.collecting():
                self._check_once("table", name, partial(self.grid, name))
        claims, faults = self._default_claims
        report.add(*faults, *(claim.fault for claim in claims if claim.fault))

    def _check_once(self, kind: str, name: str, check: Callable[[], object]) -> None:
        """Run a check that raises, unless this version of the table passed it in an earlier run."""
        if self._cache.folder is None:
            check()
        else:
            self._cache.remember(
                key_of(f"valid {kind}", name, self.version(name)), lambda: bool(check())
            )

    @cached_property
    def _default_claims(self) -> tuple[tuple[Claim, ...], Report]:
        return self._judge_claims(self.declared.options)

    @property
    def claims(self) -> tuple[Claim, ...]:
        """The claims under the default options, without those whose errors `check` reports."""
        self.recorder.note([CLAIMS])
        return self._default_claims[0]

    @cached_property
    def current_claims(self) -> tuple[Claim, ...]:
        """The claims under the current options."""
        return self._judge_claims(self.option_specs)[0]

    @property
    def errata(self) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.claims if claim.erratum)

    def judge_claim(self, spec: ClaimSpec) -> Claim:
        """One claim, under the current options."""
        return judge(spec, self._variant(self.option_specs, spec).calculator)

    def _judge_claims(self, options: Mapping[str, Option]) -> tuple[tuple[Claim, ...], Report]:
        claims, faults = [], Report()
        for spec in self.declared.claims:
            with faults.collecting():
                claims.append(judge(spec, self._variant(options, spec).calculator))
        return tuple(claims), faults

    def _variant(self, base: Mapping[str, Option], claim: ClaimSpec) -> Rules:
        """The rules under the options `base`, changed by the claim's `set`."""
        options = dict(base)
        for name, value in claim.set.items():
            if name in self.declared.broken:
                raise self.declared.broken[name]
            if name not in options:
                raise fault(f"there is no option `{name}`", name.span, did_you_mean(name, options))
            with errors_at(value.span):
                options[name] = options[name].set_to(value)
        values = tuple(option.value for option in options.values())
        if values not in self._variants:
            self._variants[values] = Rules(self.declared, options, self.decimal_mark, self._cache)
        return self._variants[values]


def _with_names(formula: str, bindings: Bindings | None) -> str:
    """Such as `hits(pool, 8), pool=3`."""
    return ", ".join([formula, *(f"{n}={_spelt(value)}" for n, value in (bindings or {}).items())])


def _spelt(value: object) -> str:
    return f"[{', '.join(map(_spelt, value))}]" if isinstance(value, tuple) else str(value)


def _kind_of(value: object) -> Kind | None:
    if isinstance(value, str):
        return either([Kind.of(value), ANY_LABEL]).plus(Trait.ARGUMENT)
    return Kind.of(value, percent=True) if isinstance(value, Percentage) else None


def _key(key: Key | float) -> Key:
    if not isinstance(key, str | int | float | Fraction):
        raise fault(f"a key is a number or a label, not `{key}`")
    return Fraction(str(key)) if isinstance(key, float) else key


def _row_of(grid: Grid, keys: Sequence[Key]) -> int:
    axes = [column.name for column in grid.columns[: grid.key_columns]]
    if len(keys) != len(axes):
        raise fault(f"a row of `{grid.id}` is found by {' and '.join(axes)}")
    rows = list(range(len(grid.rows)))
    for place, key in enumerate(keys):
        index = Keys([grid.rows[row][place] for row in rows])
        found = index.find(key)
        if not found or place == len(keys) - 1:
            found = (find_one(index, key, "row", grid.id, axes[place]),)
        rows = [rows[position] for position in found]
    return rows[0]


def _column_of(grid: Grid, key: Key | None) -> int:
    values = grid.columns[grid.key_columns :]
    if key is None:
        if len([column for column in values if not grid.roll or column.name != "chance"]) > 1:
            hint = did_you_mean("", [column.label for column in values])
            raise fault(f"say which column of `{grid.id}` is meant", hint=hint)
        return grid.key_columns if values else 0
    if not find_column(values, index := column_keys(values), key) and isinstance(key, str):
        for place in column_keys(grid.columns[: grid.key_columns]).find(key):
            return place
    found = find_column(values, index, key)
    return grid.key_columns + find_one(index, key, "column", grid.id, found=found)
