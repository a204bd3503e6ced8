"""Ties a sheet's formulas to its fields, and makes the plan that calculates them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import lcm

from rulewright.book.sheet import SMALL_KINDS
from rulewright.diagnostics import BookError, Report, Span, Text, did_you_mean, fault
from rulewright.dice.numbers import Scalar
from rulewright.formula.kinds import ANY_LABEL, UNKNOWN, Kind, either
from rulewright.formula.syntax import Call, Formula, Name, Node
from rulewright.render.sheet.compiler import Compiler
from rulewright.render.sheet.fields import Field, Group
from rulewright.render.sheet.rewriting import rewrite
from rulewright.render.sheet.steps import (
    CHECK,
    NOTHING,
    PIP,
    Chosen,
    Constant,
    Count,
    Join,
    Pick,
    Plan,
    Step,
    run,
)
from rulewright.render.sheet.terms import Term, Terms, distinct
from rulewright.rules.calculator import PLACEHOLDER, excerpt
from rulewright.rules.formats import parse_format
from rulewright.rules.rules import Rules

MAX_CHAIN = 40

Scope = Mapping[str, str]
"""For each name that formulas may use here, the long name that it means."""


def make_plan(
    fields: Sequence[Field],
    lets: Mapping[Text, Text],
    broken: Mapping[str, BookError],
    rules: Rules,
    report: Report,
) -> Plan:
    return _Planner(fields, lets, broken, rules).plan(report)


class _Planner:
    def __init__(
        self,
        fields: Sequence[Field],
        lets: Mapping[Text, Text],
        broken: Mapping[str, BookError],
        rules: Rules,
    ) -> None:
        self._calculator = rules.calculator
        self._decimal_mark = rules.decimal_mark
        self._mechanics = rules.scope.definitions.mechanics
        self._terms = Terms()
        self._compiler = Compiler(rules, self._terms)
        self._made: dict[str, Term | BookError] = dict(broken)
        self._makers: dict[str, Callable[[], Term]] = {}
        self._chain: list[str] = []
        self._bound: dict[str, Formula] = {}
        self._kinds: dict[str, Kind] = {}
        """What each formula gives, so that one which mistakes a field of 87% for 87 is refused."""
        self._fields: list[tuple[Field, Scope, Group | None]] = []
        self._lets = list(lets)
        for name, text in lets.items():
            self._makers[name] = partial(self._let, name, text, {})
        for field in fields:
            self._add(field, {}, None)
            for group in field.groups:
                self._add_group(group)
            for index, inner in enumerate(field.groups[0].fields if field.groups else ()):
                total = partial(self._total, field, index)
                self._makers.setdefault(f"{field.name}_{inner.short_name}", total)

    def _add(self, field: Field, scope: Scope, group: Group | None) -> None:
        self._makers[field.name] = partial(self._field, field, scope)
        self._fields.append((field, scope, group))

    def _add_group(self, group: Group) -> None:
        scope = {field.short_name: field.name for field in group.fields}
        scope |= {name: f"{group.prefix}.{name}" for name in group.lets}
        if group.key is not None:
            self._made[scope.setdefault("row", f"{group.prefix}.row")] = self._terms.constant(
                group.key
            )
        for name, text in group.lets.items():
            self._makers[scope[name]] = partial(self._let, scope[name], text, scope)
        for field in group.fields:
            self._add(field, scope, group)

    def plan(self, report: Report) -> Plan:
        shown: dict[str, Step] = {}
        for name in self._lets:
            with report.collecting():
                self._term(name, name.span)
        for field, scope, _ in self._fields:
            with report.collecting():
                if field.is_calculated:
                    shown |= self._shown(field, scope)
                elif field.default:
                    self._term(field.name, field.span)
        plan = self._terms.plan(shown)
        blank = plan.calculate({})
        for field, _, group in self._fields:
            names = [name for name in field.controls if name in shown]
            # A blank sheet prints blank, and so does a row that is not in use.
            needed = group.entries if group and group.is_counted else ()
            if not needed and any(blank[name] for name in names):
                needed = plan.entries_behind(names)
            if needed:
                shown |= {name: Pick(Count(needed), shown[name], NOTHING) for name in names}
        return self._terms.plan(shown)

    def _term(self, name: str, span: Span) -> Term:
        if name in self._chain:
            circle = " → ".join([*self._chain[self._chain.index(name) :], name])
            raise fault(f"these fields are calculated from each other: {circle}", span)
        if name not in self._made:
            if len(self._chain) >= MAX_CHAIN:
                raise fault(f"more than {MAX_CHAIN} fields wait on one another here", span)
            self._chain.append(name)
            try:
                self._made[name] = self._makers[name]()
            except BookError as error:
                self._made[name] = error.placed(span)
            except RecursionError:
                hint = "give parts of it names of their own, under `let`"
                self._made[name] = fault("this formula has too many steps in a row", span, hint)
            finally:
                self._chain.pop()
        if isinstance(made := self._made[name], BookError):
            raise made
        return made

    def _formula(self, text: Text, scope: Scope, own: str | None) -> Formula:
        """Within its own formula a field's name keeps its outer meaning, such as an option."""
        formula, _ = self._calculator.parse(text)
        visible = {name: name for name in (*self._makers, *self._made) if name != own}
        visible |= {short: name for short, name in scope.items() if name != own}
        formula = self._with_filled(formula, visible)
        known = {
            name: self._term(visible[name], text.span_at(max(text.find(name), 0)))
            for name in formula.names
            if name in visible
        }
        formula = self._compiler.bind(formula, known)
        # The fields' names are offered to the engine for its "did you mean".
        offered = [name for name in visible if name not in self._calculator.tables]
        bound = [name for name in formula.names if not name.isidentifier()]
        kinds = dict.fromkeys(bound, UNKNOWN) | {
            self._compiler.name_of(term): self._kinds.get(visible[name]) or _kind_of_values(term)
            for name, term in known.items()
        }
        engine = self._calculator.engine
        if problems := engine.check(formula, (*bound, *offered), kinds=kinds):
            raise BookError(*problems)
        if own:
            self._kinds[own] = either([engine.kind(formula, kinds), ANY_LABEL])
        return formula

    def _with_filled(self, formula: Formula, visible: Scope) -> Formula:
        """Replace each `filled(field)` with a term that is 1 or 0."""

        def exchange(node: Node, _bound: frozenset[str]) -> Node | None:
            if not isinstance(node, Call) or node.name != "filled" or "filled" in self._mechanics:
                return None
            names = [visible.get(one.name) for one in node.arguments if isinstance(one, Name)]
            field = next((one for one, _, _ in self._fields if [one.name] == names), None)
            is_typed = field and field.kind in SMALL_KINDS and not field.is_calculated
            if not field or not is_typed or len(node.arguments) + len(node.keywords) > 1:
                hint = "name a line, box, choice, tick, track or pips that has no `value`"
                raise fault("`filled` takes one field's name", formula.span(node), hint)
            yes, no = self._terms.constant(1), self._terms.constant(0)
            return self._compiler.stand_in(node, self._terms.pick(Count(field.controls), yes, no))

        return formula.part(rewrite(formula.root, exchange))

    def _let(self, name: str, text: Text, scope: Scope) -> Term:
        return self._compiler.value(self._formula(text, scope, name))

    def _field(self, field: Field, scope: Scope) -> Term:
        if field.value:
            formula = self._bound[field.name] = self._formula(field.value, scope, field.name)
            term = (self._compiler.truth if field.kind == "tick" else self._compiler.value)(formula)
            return self._within(term, field) if field.range else term
        if field.kind in ("tick", "track", "pips"):
            return Term(Count(field.controls), range(len(field.controls) + 1))
        if field.kind == "choice":
            return self._choice(field)
        if field.range:
            return self._number(field)
        hint = "give it a `range`, such as `1-14`, or `choices`"
        if field.kind not in ("line", "box") or field.shows:
            hint = "formulas can use ticks, and fields that have `range`, `choices` or `value`"
        span = field.default.span if field.default else None
        raise fault(f"`{field.short_name}` holds no value that a formula can use", span, hint)

    def _number(self, field: Field) -> Term:
        typed = field.typed(self._decimal_mark)
        low, high, parts = typed.low, typed.high, typed.parts
        fallback = run(typed, {field.name: field.default or ""})
        if field.default and not fallback:
            message = f"the default `{field.default}` is not in the range {low}..{high}"
            raise fault(message, field.default.span)
        count = Term(replace(typed, fallback=fallback), range(low * parts, high * parts + 1))
        return self._terms.scaled(count, Fraction(1, parts), field.span)

    def _choice(self, field: Field) -> Term:
        labels = tuple(choice.label for choice in field.choices)
        tokens = tuple(self._terms.token(choice.value) for choice in field.choices)
        if field.default and field.default not in labels:
            message = f"the default `{field.default}` is not one of the choices"
            raise fault(message, field.default.span, did_you_mean(field.default, labels))
        fallback = tokens[labels.index(field.default)] if field.default else ""
        values = distinct(choice.value for choice in field.choices)
        return Term(Chosen(field.name, labels, tokens, fallback), values)

    def _within(self, term: Term, field: Field) -> Term:
        assert field.range
        low, high = field.range
        term.check_size(field.span)
        kept = [v if isinstance(v, str) or low <= v <= high else "" for v in term.values]
        return self._terms.tabulated([term], kept, exact=True)

    def _total(self, owner: Field, index: int) -> Term:
        """The script adds only whole numbers, so halves are counted as halves and then divided."""
        fields = [group.fields[index] for group in owner.groups]
        terms = [self._term(field.name, field.span) for field in fields]
        values = {value for term in terms if not term.is_whole for value in term.values}
        if any(isinstance(value, str) for value in values):
            raise fault(f"`{fields[0].short_name}` is not always a number, so it has no total")
        parts = lcm(*(Fraction(value).denominator for value in values))
        addends = []
        for group, field, term in zip(owner.groups, fields, terms, strict=True):
            term = self._terms.scaled(term, Fraction(parts), field.span)
            if not term.is_whole:
                raise fault(f"`{field.short_name}` is too large or too finely divided to total")
            # What is not filled in counts for nothing.
            used = () if field.is_calculated or field.default else field.controls
            if used := used or (group.entries if group.is_counted else ()):
                term = self._terms.pick(Count(used), term, self._terms.constant(0))
            addends.append(term)
        return self._terms.scaled(self._terms.add(addends), Fraction(1, parts), fields[0].span)

    def _shown(self, field: Field, scope: Scope) -> dict[str, Step]:
        term = self._term(field.name, field.span) if field.value else None
        if field.shows:
            return {field.name: self._words(field.shows, scope)}
        assert term is not None and field.value
        if field.kind in ("tick", "track", "pips"):
            return self._marks(field, term)
        if (format := field.format or self._usual_format(field.value)) or field.range:
            return {field.name: self._printed(term, format, field.span)}
        if not term.is_whole:
            term.check_size(field.span)
        return {field.name: self._compiler.as_typed(self._bound[field.name])}

    def _marks(self, field: Field, term: Term) -> dict[str, Step]:
        """Where marks cannot show the value, as with 7 on five pips, the last holds its figure."""
        term.check_size(field.span)
        mark, last = PIP if field.kind == "pips" else CHECK, len(field.controls)

        def shown(number: int, value: Scalar) -> str:
            is_label = isinstance(value, str)
            if number == last and (is_label or (Fraction(value) > 0 and value not in counts)):
                return self._compiler.text_of(value)
            return mark if not is_label and Fraction(value) >= number else ""

        counts = range(last + 1)
        return {
            name: self._terms.mapped(term, partial(shown, number))
            for number, name in enumerate(field.controls, 1)
        }

    def _usual_format(self, formula: Text) -> Text | None:
        format = self._calculator.default_format(formula)
        return None if format == "number" else Text(format, formula.source, formula.line)

    def _printed(self, term: Term, format: Text | None, span: Span) -> Step:
        if format or not term.is_whole:
            term.check_size(span)
        try:
            if format:
                parse_format(str(format))
            return self._compiler.printed(term, format)
        except BookError as error:
            raise error.placed(format.span if format else span) from error

    def _words(self, text: Text, scope: Scope) -> Step:
        parts: list[Step] = []
        end = 0
        for found in PLACEHOLDER.finditer(text):
            formula = excerpt(text, *found.span("formula"))
            format = excerpt(text, *found.span("format")) if found["format"] else None
            term = self._compiler.value(self._formula(formula, scope, None))
            figure = self._printed(term, format or self._usual_format(formula), text.span)
            parts += [Constant(text[end : found.start()]), figure]
            end = found.end()
        if "{{" in text[end:]:
            raise fault("this `{{` is never closed", text.span_at(text.index("{{", end)))
        return Join(tuple(part for part in (*parts, Constant(text[end:])) if part != NOTHING))


def _kind_of_values(term: Term) -> Kind:
    ends = [*term.values[:1], *term.values[-1:]]
    return either([*map(Kind.of, ends), ANY_LABEL])
