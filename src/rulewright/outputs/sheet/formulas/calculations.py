"""Resolves the names in a sheet's formulas, and compiles them all into one calculation plan."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import lcm

from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean, errors_at, fault
from rulewright.dice.numbers import Scalar
from rulewright.formula.kinds import ANY_LABEL, UNKNOWN, Kind, either
from rulewright.formula.rewriting import rewrite
from rulewright.formula.syntax import Call, Formula, FormulaNode, Name
from rulewright.outputs.sheet.fields import Field, FieldGroup
from rulewright.outputs.sheet.formulas.compiler import StepCompiler
from rulewright.outputs.sheet.formulas.expressions import Expression, ExpressionBuilder, distinct
from rulewright.outputs.sheet.formulas.steps import (
    CHECK,
    EMPTY,
    PIP,
    CalculationPlan,
    Constant,
    CountFilled,
    IfElse,
    Join,
    ReadChoice,
    Step,
    run_step,
)
from rulewright.outputs.sheet.schema import SMALL_KINDS
from rulewright.rules.calculator import PLACEHOLDER, excerpt
from rulewright.rules.formats import parse_format
from rulewright.rules.rules import Rules

MAX_CHAIN = 40

Scope = Mapping[str, str]
"""For each short name that a card's or row's formulas may use, the full name that it means."""


def make_plan(
    fields: Sequence[Field],
    lets: Mapping[Text, Text],
    broken: Mapping[str, BookError],
    rules: Rules,
    report: Report,
    constants: Mapping[str, Scalar] | None = None,
) -> CalculationPlan:
    """Compile every calculated field. `broken` has the errors of fields that could not be built."""
    return _SheetCompiler(fields, lets, broken, rules, constants or {}).plan(report)


class _SheetCompiler:
    def __init__(
        self,
        fields: Sequence[Field],
        lets: Mapping[Text, Text],
        broken: Mapping[str, BookError],
        rules: Rules,
        constants: Mapping[str, Scalar],
    ) -> None:
        self._calculator = rules.calculator
        self._decimal_mark = rules.wording.decimal_mark
        self._mechanics = rules.engine.definitions.mechanics
        self._builder = ExpressionBuilder()
        self._compiler = StepCompiler(rules, self._builder)
        self._compiled: dict[str, Expression | BookError] = dict(broken)
        self._compiled |= {name: self._builder.constant(v) for name, v in constants.items()}
        self._pending: dict[str, Callable[[], Expression]] = {}
        self._chain: list[str] = []
        self._bound: dict[str, Formula] = {}
        self._kinds: dict[str, Kind] = {}
        """Each formula's kind of value, to refuse one that takes a field of 87% for 87."""
        self._fields: list[tuple[Field, Scope, FieldGroup | None]] = []
        self._lets = list(lets)
        for name, text in lets.items():
            self._pending[name] = partial(self._let, name, text, {})
        for field in fields:
            self._add(field, {}, None)
            for group in field.groups:
                self._add_group(group)
            for index, inner in enumerate(field.groups[0].fields if field.groups else ()):
                total = partial(self._total, field, index)
                self._pending.setdefault(f"{field.name}_{inner.short_name}", total)

    def _add(self, field: Field, scope: Scope, group: FieldGroup | None) -> None:
        self._pending[field.name] = partial(self._field, field, scope)
        self._fields.append((field, scope, group))

    def _add_group(self, group: FieldGroup) -> None:
        scope = {field.short_name: field.name for field in group.fields}
        scope |= {name: f"{group.prefix}.{name}" for name in group.lets}
        if group.key is not None:
            row = scope.setdefault("row", f"{group.prefix}.row")
            self._compiled[row] = self._builder.constant(group.key)
        for name, text in group.lets.items():
            self._pending[scope[name]] = partial(self._let, scope[name], text, scope)
        for field in group.fields:
            self._add(field, scope, group)

    def plan(self, report: Report) -> CalculationPlan:
        steps: dict[str, Step] = {}
        for name in self._lets:
            with report.collecting():
                self._expression(name, name.span)
        for field, scope, _ in self._fields:
            with report.collecting():
                if field.is_calculated:
                    steps |= self._display_steps(field, scope)
                elif field.default:
                    self._expression(field.name, field.span)
        plan = self._builder.plan(steps)
        blank = plan.calculate({})
        for field, _, group in self._fields:
            names = [name for name in field.controls if name in steps]
            # Keep a result empty until one of its inputs is filled, so a blank sheet prints blank.
            needed = group.inputs if group and group.is_counted else ()
            if not needed and any(blank[name] for name in names):
                needed = plan.inputs_of(names)
            if needed:
                steps |= {name: IfElse(CountFilled(needed), steps[name], EMPTY) for name in names}
        return replace(self._builder.plan(steps), rolls=self._rolls(report))

    def _rolls(self, report: Report) -> Mapping[str, Step]:
        steps: dict[str, Step] = {}
        for field, scope, _ in self._fields:
            with report.collecting():
                if field.roll:
                    formula = self._formula(field.roll, scope, None)
                    steps[f"{field.name} roll"] = self._compiler.odds(formula)
        return self._builder.plan(steps).steps

    def _expression(self, name: str, span: Span) -> Expression:
        """Compile the field, `let` or total of this name, once. Refuses a cycle."""
        if name in self._chain:
            cycle = " → ".join([*self._chain[self._chain.index(name) :], name])
            raise fault(f"these fields are calculated from each other: {cycle}", span)
        if name not in self._compiled:
            if len(self._chain) >= MAX_CHAIN:
                raise fault(f"more than {MAX_CHAIN} fields wait on one another here", span)
            self._chain.append(name)
            try:
                self._compiled[name] = self._pending[name]()
            except BookError as error:
                self._compiled[name] = error.placed(span)
            except RecursionError:
                hint = "give parts of it names of their own, under `let`"
                self._compiled[name] = fault("this formula has too many steps in a row", span, hint)
            finally:
                self._chain.pop()
        if isinstance(compiled := self._compiled[name], BookError):
            raise compiled
        return compiled

    def _formula(self, text: Text, scope: Scope, own: str | None) -> Formula:
        """Parse and check a formula, with the fields that it names compiled.

        `own` is the field that it calculates. In it, that name keeps any outer meaning, such as an
        option's.
        """
        formula, _ = self._calculator.parse(text)
        visible = {name: name for name in (*self._pending, *self._compiled) if name != own}
        visible |= {short: name for short, name in scope.items() if name != own}
        formula = self._with_filled(formula, visible)
        known = {
            name: self._expression(visible[name], text.span_at(max(text.find(name), 0)))
            for name in formula.names
            if name in visible
        }
        formula = self._compiler.bind(formula, known)
        # The fields' names are offered to the engine for its "did you mean".
        offered = [name for name in visible if name not in self._calculator.tables]
        bound = [name for name in formula.names if not name.isidentifier()]
        kinds = dict.fromkeys(bound, UNKNOWN) | {
            self._compiler.name_of(expr): self._kinds.get(visible[name]) or _kind_of_values(expr)
            for name, expr in known.items()
        }
        engine = self._calculator.engine
        if problems := engine.check(formula, (*bound, *offered), kinds=kinds):
            raise BookError(*problems)
        if own:
            self._kinds[own] = either([engine.kind(formula, kinds), ANY_LABEL])
        return formula

    def _with_filled(self, formula: Formula, visible: Scope) -> Formula:
        """Replace each `filled(field)` with an expression that is 1 or 0."""

        def replacer(node: FormulaNode, _bound: frozenset[str]) -> FormulaNode | None:
            if not isinstance(node, Call) or node.name != "filled" or "filled" in self._mechanics:
                return None
            names = [visible.get(one.name) for one in node.arguments if isinstance(one, Name)]
            field = next((one for one, _, _ in self._fields if [one.name] == names), None)
            is_typed = field and field.kind in SMALL_KINDS and not field.is_calculated
            if not field or not is_typed or len(node.arguments) + len(node.keywords) > 1:
                hint = "name a line, box, choice, tick, track or pips that has no `value`"
                raise fault("`filled` takes one field's name", formula.span(node), hint)
            yes, no = self._builder.constant(1), self._builder.constant(0)
            is_filled = self._builder.if_else(CountFilled(field.controls), yes, no)
            return self._compiler.placeholder(node, is_filled)

        return formula.part(rewrite(formula.root, replacer))

    def _let(self, name: str, text: Text, scope: Scope) -> Expression:
        return self._compiler.value(self._formula(text, scope, name))

    def _field(self, field: Field, scope: Scope) -> Expression:
        if field.value:
            formula = self._bound[field.name] = self._formula(field.value, scope, field.name)
            expr = (self._compiler.truth if field.kind == "tick" else self._compiler.value)(formula)
            return self._within_range(expr, field) if field.range else expr
        if field.has_ticks:
            return Expression(CountFilled(field.controls), range(len(field.controls) + 1))
        if field.kind == "slots":
            names = tuple(name for group in field.groups for name in group.inputs)
            return Expression(CountFilled(names), range(len(names) + 1))
        if field.kind == "choice":
            return self._choice(field)
        if field.range:
            return self._number(field)
        hint = "give it a `range`, such as `1-14`, or `choices`"
        if field.kind not in ("line", "box") or field.shows:
            hint = "formulas can use ticks, and fields that have `range`, `choices` or `value`"
        span = field.default.span if field.default else None
        raise fault(f"`{field.short_name}` holds no value that a formula can use", span, hint)

    def _number(self, field: Field) -> Expression:
        step = field.number_step(self._decimal_mark)
        low, high, parts = step.low, step.high, step.parts
        fallback = run_step(step, {field.name: field.default or ""})
        if field.default and not fallback:
            message = f"the default `{field.default}` is not in the range {low}..{high}"
            raise fault(message, field.default.span)
        count = Expression(replace(step, fallback=fallback), range(low * parts, high * parts + 1))
        return self._builder.scaled(count, Fraction(1, parts), field.span)

    def _choice(self, field: Field) -> Expression:
        labels = tuple(choice.label for choice in field.choices)
        tokens = tuple(self._builder.token(choice.value) for choice in field.choices)
        if field.default and field.default not in labels:
            message = f"the default `{field.default}` is not one of the choices"
            raise fault(message, field.default.span, did_you_mean(field.default, labels))
        fallback = tokens[labels.index(field.default)] if field.default else ""
        values = distinct(choice.value for choice in field.choices)
        return Expression(ReadChoice(field.name, labels, tokens, fallback), values)

    def _within_range(self, expr: Expression, field: Field) -> Expression:
        assert field.range
        low, high = field.range
        expr.check_size(field.span)
        kept = [v if isinstance(v, str) or low <= v <= high else "" for v in expr.values]
        return self._builder.tabulated([expr], kept, exact=True)

    def _total(self, owner: Field, index: int) -> Expression:
        """The sum of one column of rows or cards.

        The script adds only integers, so fractions are scaled up, added and scaled back.
        """
        fields = [group.fields[index] for group in owner.groups]
        exprs = [self._expression(field.name, field.span) for field in fields]
        values = {value for expr in exprs if not expr.is_integer for value in expr.values}
        if any(isinstance(value, str) for value in values):
            raise fault(f"`{fields[0].short_name}` is not always a number, so it has no total")
        parts = lcm(*(Fraction(value).denominator for value in values))
        addends = []
        for group, field, expr in zip(owner.groups, fields, exprs, strict=True):
            expr = self._builder.scaled(expr, Fraction(parts), field.span)
            if not expr.is_integer:
                raise fault(f"`{field.short_name}` is too large or too finely divided to total")
            # An empty field counts as 0, and does not make the whole total empty.
            used = () if field.is_calculated or field.default else field.controls
            if used := used or (group.inputs if group.is_counted else ()):
                expr = self._builder.if_else(CountFilled(used), expr, self._builder.constant(0))
            addends.append(expr)
        return self._builder.scaled(self._builder.add(addends), Fraction(1, parts), fields[0].span)

    def _display_steps(self, field: Field, scope: Scope) -> dict[str, Step]:
        """The step that gives each of a calculated field's controls its text."""
        expr = self._expression(field.name, field.span) if field.value else None
        if field.shows:
            return {field.name: self._shows_step(field.shows, scope)}
        assert expr is not None and field.value
        if field.has_ticks:
            return self._mark_steps(field, expr)
        if (format := field.format or self._default_format(field.value)) or field.range:
            return {field.name: self._formatted(expr, format, field.span)}
        if not expr.is_integer:
            expr.check_size(field.span)
        return {field.name: self._compiler.default_text(self._bound[field.name])}

    def _mark_steps(self, field: Field, expr: Expression) -> dict[str, Step]:
        """A step for each tick. A value that ticks cannot show (7 of 5) prints in the last."""
        expr.check_size(field.span)
        mark, last = CHECK if field.kind in ("tick", "track") else PIP, len(field.controls)

        def mark_text(number: int, value: Scalar) -> str:
            is_label = isinstance(value, str)
            if number == last and (is_label or (Fraction(value) > 0 and value not in counts)):
                return self._compiler.format_value(value)
            return mark if not is_label and Fraction(value) >= number else ""

        counts = range(last + 1)
        return {
            name: self._builder.mapped(expr, partial(mark_text, number))
            for number, name in enumerate(field.controls, 1)
        }

    def _default_format(self, formula: Text) -> Text | None:
        format = self._calculator.default_format(formula)
        return None if format == "number" else Text(format, formula.source, formula.line)

    def _formatted(self, expr: Expression, format: Text | None, span: Span) -> Step:
        if format or not expr.is_integer:
            expr.check_size(span)
        with errors_at(format.span if format else span):
            if format:
                parse_format(str(format))
            return self._compiler.formatted(expr, format)

    def _shows_step(self, text: Text, scope: Scope) -> Step:
        parts: list[Step] = []
        end = 0
        for found in PLACEHOLDER.finditer(text):
            formula = excerpt(text, *found.span("formula"))
            format = excerpt(text, *found.span("format")) if found["format"] else None
            expr = self._compiler.value(self._formula(formula, scope, None))
            value_step = self._formatted(expr, format or self._default_format(formula), text.span)
            parts += [Constant(text[end : found.start()]), value_step]
            end = found.end()
        if "{{" in text[end:]:
            raise fault("this `{{` is never closed", text.span_at(text.index("{{", end)))
        return Join(tuple(part for part in (*parts, Constant(text[end:])) if part != EMPTY))


def _kind_of_values(expr: Expression) -> Kind:
    ends = [*expr.values[:1], *expr.values[-1:]]
    return either([*map(Kind.of, ends), ANY_LABEL])
