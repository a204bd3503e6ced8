"""Cuts a formula into steps small enough to tabulate.

Sums become additions and `if` becomes a pick. Anything else is one table, whose inputs are the
largest parts of it that roll no dice, each compiled in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from rulewright.diagnostics import BookError, fault
from rulewright.dice.numbers import Scalar
from rulewright.formula import syntax
from rulewright.formula.syntax import Formula, Literal, Name, Node, free_names
from rulewright.render.sheet.rewriting import rename, rewrite_inside
from rulewright.render.sheet.steps import NOTHING, Numeral, Pick, Step
from rulewright.render.sheet.tabulation import NotOneValue, Tabulator, entries
from rulewright.render.sheet.terms import MAX_ENTRIES, Term, Terms
from rulewright.rules.rules import Rules

MAX_BRANCHES = 60
SMALL_TABLE = 400
"""A mechanic that would need more entries than this is opened up and compiled in parts."""


class Compiler:
    def __init__(self, rules: Rules, terms: Terms) -> None:
        self._engine, self._terms = rules.scope, terms
        self._tabulator = Tabulator(rules, terms)
        # No formula can spell these names, so they clash with none.
        self._named: dict[str, Term] = {}
        self._names: dict[Term, str] = {}
        self._compiled: dict[tuple[Node, bool], Term] = {}

    def bind(self, formula: Formula, known: Mapping[str, Term]) -> Formula:
        """`formula`, with some of its names standing for terms."""
        return formula.part(rename(formula.root, {n: self.name_of(t) for n, t in known.items()}))

    def value(self, formula: Formula) -> Term:
        with _refusing_rolls():
            return self._term(formula, last=True)

    def truth(self, formula: Formula) -> Term:
        """1 or 0."""
        with _refusing_rolls():
            return self._truth(formula)

    def _truth(self, formula: Formula) -> Term:
        term = self._term(formula)
        if len(term.values) <= 2 and {*term.values} <= {0, 1}:
            return term
        at = formula.root.start, formula.root.end
        return self._term(formula.part(syntax.Not(*at, syntax.Not(*at, formula.root))))

    def printed(self, term: Term, format: str | None = None) -> Step:
        if term.is_whole and format is None:
            ends = [*term.values[:1], *term.values[-1:]]
            return Numeral(term.step, max(map(self._tabulator.printed, ends), key=len, default=""))
        return self._terms.mapped(term, lambda v: self._tabulator.printed(v, format, term.exact))

    def text_of(self, value: Scalar) -> str:
        return self._tabulator.printed(value)

    def as_typed(self, formula: Formula) -> Step:
        """What a formula prints with no format: a look-up gives its cell's own text."""
        root = formula.root
        if isinstance(root, syntax.Cases):
            condition, then, otherwise = self._branches(formula, root)
            truth = self.truth(condition)
            yes = self.as_typed(then) if 1 in truth.values else NOTHING
            return Pick(truth.step, yes, self.as_typed(otherwise) if 0 in truth.values else NOTHING)
        if isinstance(root, syntax.Lookup):
            return self._tabulator.cell_texts(*self._split(formula))
        return self.printed(self.value(formula))

    def name_of(self, term: Term) -> str:
        name = self._names.setdefault(term, f"step {len(self._names)}")
        self._named[name] = term
        return name

    def stand_in(self, node: Node, term: Term) -> Name:
        return Name(node.start, node.end, self.name_of(term))

    def _inputs(self, node: Node) -> dict[str, Term]:
        return {name: self._named[name] for name in free_names(node) if name in self._named}

    def _rolls(self, formula: Formula) -> bool:
        return self._engine.rolls(formula, tuple(self._inputs(formula.root)))

    def _term(self, formula: Formula, last: bool = False) -> Term:
        if (formula.root, last) not in self._compiled:
            self._compiled[formula.root, last] = self._compile(formula, last)
        return self._compiled[formula.root, last]

    def _compile(self, formula: Formula, last: bool) -> Term:
        root = formula.root
        match root:
            case Name(name=name) if name in self._named:
                return self._named[name]
            case Literal():
                return self._terms.constant(root.value)
            case syntax.Cases():
                return self._cases(formula, root, last)
            case syntax.Logic():
                return self._term(formula.part(_as_cases(root)))
            case syntax.Let() if not self._rolls(formula.part(root.value)):
                with suppress(NotOneValue):
                    known = {root.name: self._term(formula.part(root.value))}
                    return self._term(self.bind(formula.part(root.body), known), last)
        if problems := self._engine.check(formula, tuple(self._inputs(root)), number=True):
            raise BookError(*problems)
        with suppress(NotOneValue):
            if term := self._sum(formula):
                return term
        formula, inputs = self._split(formula)
        if entries(inputs) > SMALL_TABLE and (term := self._in_parts(formula, inputs, last)):
            return term
        return self._tabulator.values(formula, inputs, last=last)

    def _branches(self, formula: Formula, cases: syntax.Cases) -> tuple[Formula, Formula, Formula]:
        if len(cases.branches) > MAX_BRANCHES:
            message = f"a sheet's formula may choose among {MAX_BRANCHES} cases at most"
            raise fault(message, formula.span(cases), "put the cases in a table")
        (condition, then), *rest = cases.branches
        otherwise = replace(cases, branches=tuple(rest)) if rest else cases.otherwise
        return formula.part(condition), formula.part(then), formula.part(otherwise)

    def _cases(self, formula: Formula, cases: syntax.Cases, last: bool) -> Term:
        condition, then, otherwise = self._branches(formula, cases)
        truth = self._truth(condition)
        # A branch that is never taken may well have no answer, as in a row that it is not for.
        yes, no = (
            self._term(branch, last) if taken in truth.values else self._terms.constant("")
            for taken, branch in ((1, then), (0, otherwise))
        )
        return self._terms.pick(truth.step, yes, no)

    def _sum(self, formula: Formula) -> Term | None:
        signed = [(sign, self._term(formula.part(node))) for sign, node in _addends(formula.root)]
        if not signed or not all(term.is_whole for _, term in signed):
            return None
        return self._terms.add(*([t for sign, t in signed if sign == side] for side in "+-"))

    def _split(self, formula: Formula) -> tuple[Formula, dict[str, Term]]:
        """The formula with a name for each part that is a step of its own, and those steps."""

        def is_fixed(node: Node, bound: frozenset[str]) -> bool:
            is_free = bound.isdisjoint(free_names(node, indexed=True))
            return is_free and not self._rolls(formula.part(node))

        def exchange(node: Node, bound: frozenset[str]) -> Node | None:
            if not self._inputs(node):
                return node
            if not isinstance(node, syntax.Listing | syntax.Range) and is_fixed(node, bound):
                with suppress(NotOneValue):
                    return self.stand_in(node, self._term(formula.part(node)))
            if isinstance(node, syntax.Cases | syntax.Logic):
                # Here only the engine knows which branch it needs.
                return node
            addends = _addends(node)
            fixed = tuple(addend for addend in addends if is_fixed(addend[1], bound))
            if 1 < len(fixed) < len(addends):
                # `d20 + a + b` has one input, not two.
                zero = Literal(node.start, node.end, 0)
                total = syntax.Arithmetic(node.start, node.end, zero, fixed)
                rest = tuple(addend for addend in addends if addend not in fixed)
                return rewrite_inside(replace(total, first=total, steps=rest), exchange, bound)
            return None

        root = rewrite_inside(formula.root, exchange)
        return formula.part(root), self._inputs(root)

    def _in_parts(self, formula: Formula, inputs: Mapping[str, Term], last: bool) -> Term | None:
        """The same value in several smaller steps, where there is a way."""
        root = formula.root
        match root:
            case syntax.Arithmetic(steps=(_, _, *_)):
                head = replace(root, steps=root.steps[:-1], end=root.steps[-2][1].end)
                return self._term(formula.part(replace(root, first=head, steps=root.steps[-1:])))
            case syntax.Call(name="min" | "max", arguments=(_, _, _, *_)):
                most = replace(root, arguments=root.arguments[:-1])
                return self._term(formula.part(replace(root, arguments=(most, root.arguments[-1]))))
            case syntax.Compare(first=Name() as a, steps=((sign, Name() as b),)):
                if len(inputs) == 2 and all(term.is_whole for term in inputs.values()):
                    gap = self.stand_in(root, self._terms.add([inputs[a.name]], [inputs[b.name]]))
                    zero = Literal(root.start, root.end, 0)
                    return self._term(formula.part(replace(root, first=gap, steps=((sign, zero),))))
            case syntax.Call() if len(inputs) > 1:
                return self._mechanic(formula, root, entries(inputs), last)
        return None

    def _mechanic(self, formula: Formula, call: syntax.Call, size: int, last: bool) -> Term | None:
        mechanic = self._engine.definitions.mechanics.get(call.name)
        if mechanic is None:
            return None
        given = dict(zip((p.name for p in mechanic.parameters), call.arguments, strict=False))
        given |= dict(call.keywords)
        arguments = {name: formula.part(node) for name, node in given.items()}
        for parameter in mechanic.parameters:
            if parameter.default and parameter.name not in given:
                arguments[parameter.name] = mechanic.body.part(parameter.default)
        if any(map(self._rolls, arguments.values())):
            return None
        try:
            known = {name: self._term(argument) for name, argument in arguments.items()}
            return self._term(self.bind(mechanic.body, known), last)
        except NotOneValue:
            return None
        except BookError:
            if size <= MAX_ENTRIES:
                return None
            raise


@contextmanager
def _refusing_rolls() -> Iterator[None]:
    try:
        yield
    except NotOneValue as error:
        formula = error.formula
        what = "is a list" if isinstance(error.found, tuple) else "rolls dice"
        message = f"`{formula.source(formula.root)}` {what}, and a field needs one value"
        hint = "ask for its `mean(…)` or a `chance(…)`, or print its parts with `shows`"
        raise fault(message, formula.span(formula.root), hint) from error


def _addends(node: Node) -> list[tuple[str, Node]]:
    if isinstance(node, syntax.Negate):
        return [("-", node.operand)]
    if isinstance(node, syntax.Arithmetic) and node.steps[0][0] in ("+", "-"):
        return [("+", node.first), *node.steps]
    return []


def _as_cases(logic: syntax.Logic) -> syntax.Cases:
    """`and` and `or` as the `if` that needs as few of their operands."""
    at = logic.start, logic.end
    settles = int(logic.operator == "or")
    tests = [operand if settles else syntax.Not(*at, operand) for operand in logic.operands]
    branches = tuple((test, Literal(*at, settles)) for test in tests)
    return syntax.Cases(*at, branches, Literal(*at, 1 - settles))
