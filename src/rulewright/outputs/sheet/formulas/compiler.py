"""Compiles a formula into steps that are each small enough to tabulate.

Sums become `Add` and `if` becomes `IfElse`. Anything else becomes one table, whose inputs are its
largest parts that roll no dice, each compiled in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

from rulewright.diagnostics import BookError, fault
from rulewright.dice.numbers import Scalar
from rulewright.formula import syntax
from rulewright.formula.rewriting import rename, rewrite_children
from rulewright.formula.syntax import Formula, FormulaNode, Literal, Name, free_names
from rulewright.outputs.sheet.formulas.expressions import MAX_ENTRIES, Expression, ExpressionBuilder
from rulewright.outputs.sheet.formulas.steps import EMPTY, FormatInteger, IfElse, Step
from rulewright.outputs.sheet.formulas.tabulation import NotOneValue, Tabulator, table_size
from rulewright.rules.rules import Rules

MAX_BRANCHES = 60
SMALL_TABLE = 400
"""A formula whose table would have more entries than this is split into several, if it can be."""


class StepCompiler:
    def __init__(self, rules: Rules, builder: ExpressionBuilder) -> None:
        self._engine, self._builder = rules.engine, builder
        self._tabulator = Tabulator(rules, builder)
        # Compiled parts get names such as `step 3`, which no author's formula can spell.
        self._by_name: dict[str, Expression] = {}
        self._names: dict[Expression, str] = {}
        self._compiled: dict[tuple[FormulaNode, bool], Expression] = {}

    def bind(self, formula: Formula, known: Mapping[str, Expression]) -> Formula:
        """A copy of `formula` in which the names in `known` stand for those expressions."""
        return formula.part(rename(formula.root, {n: self.name_of(t) for n, t in known.items()}))

    def value(self, formula: Formula) -> Expression:
        with _reporting_rolls():
            return self._expression(formula, is_final=True)

    def truth(self, formula: Formula) -> Expression:
        """Compile a condition, to an expression that is 1 or 0."""
        with _reporting_rolls():
            return self._truth(formula)

    def _truth(self, formula: Formula) -> Expression:
        expr = self._expression(formula)
        if len(expr.values) <= 2 and {*expr.values} <= {0, 1}:
            return expr
        at = formula.root.start, formula.root.end
        return self._expression(formula.part(syntax.Not(*at, syntax.Not(*at, formula.root))))

    def formatted(self, expr: Expression, format: str | None = None) -> Step:
        """A step that prints an expression's value in `format`."""
        if expr.is_integer and format is None:
            ends = [*expr.values[:1], *expr.values[-1:]]
            return FormatInteger(
                expr.step, max(map(self._tabulator.format_value, ends), key=len, default="")
            )
        return self._builder.mapped(
            expr, lambda v: self._tabulator.format_value(v, format, expr.exact)
        )

    def format_value(self, value: Scalar) -> str:
        return self._tabulator.format_value(value)

    def default_text(self, formula: Formula) -> Step:
        """A step that prints a formula with no format. A look-up gives its cell's own text."""
        root = formula.root
        if isinstance(root, syntax.Cases):
            condition, then, otherwise = self._branches(formula, root)
            truth = self.truth(condition)
            yes = self.default_text(then) if 1 in truth.values else EMPTY
            return IfElse(
                truth.step, yes, self.default_text(otherwise) if 0 in truth.values else EMPTY
            )
        if isinstance(root, syntax.Lookup):
            return self._tabulator.cell_texts(*self._split(formula))
        return self.formatted(self.value(formula))

    def odds(self, formula: Formula) -> Step:
        """A step that gives a roll's odds. It needs only the branch of an `if` that is taken."""
        root = formula.root
        if isinstance(root, syntax.Cases):
            condition, then, otherwise = self._branches(formula, root)
            if not self._rolls(condition):
                truth = self.truth(condition)
                yes = self.odds(then) if 1 in truth.values else EMPTY
                return IfElse(truth.step, yes, self.odds(otherwise) if 0 in truth.values else EMPTY)
        return self._tabulator.odds(*self._split(formula))

    def name_of(self, expr: Expression) -> str:
        name = self._names.setdefault(expr, f"step {len(self._names)}")
        self._by_name[name] = expr
        return name

    def placeholder(self, node: FormulaNode, expr: Expression) -> Name:
        """A name to put in place of `node`, which stands for `expr`."""
        return Name(node.start, node.end, self.name_of(expr))

    def _inputs(self, node: FormulaNode) -> dict[str, Expression]:
        return {name: self._by_name[name] for name in free_names(node) if name in self._by_name}

    def _rolls(self, formula: Formula) -> bool:
        return self._engine.rolls(formula, tuple(self._inputs(formula.root)))

    def _expression(self, formula: Formula, is_final: bool = False) -> Expression:
        if (formula.root, is_final) not in self._compiled:
            self._compiled[formula.root, is_final] = self._compile(formula, is_final)
        return self._compiled[formula.root, is_final]

    def _compile(self, formula: Formula, is_final: bool) -> Expression:
        root = formula.root
        match root:
            case Name(name=name) if name in self._by_name:
                return self._by_name[name]
            case Literal():
                return self._builder.constant(root.value)
            case syntax.Cases():
                return self._cases(formula, root, is_final)
            case syntax.Logic():
                return self._expression(formula.part(_as_cases(root)))
            case syntax.Let() if not self._rolls(formula.part(root.value)):
                with suppress(NotOneValue):
                    known = {root.name: self._expression(formula.part(root.value))}
                    return self._expression(self.bind(formula.part(root.body), known), is_final)
        if problems := self._engine.check(formula, tuple(self._inputs(root)), number=True):
            raise BookError(*problems)
        with suppress(NotOneValue):
            if expr := self._sum(formula):
                return expr
        formula, inputs = self._split(formula)
        if table_size(inputs) > SMALL_TABLE and (
            expr := self._in_smaller_steps(formula, inputs, is_final)
        ):
            return expr
        return self._tabulator.values(formula, inputs, is_final=is_final)

    def _branches(self, formula: Formula, cases: syntax.Cases) -> tuple[Formula, Formula, Formula]:
        if len(cases.branches) > MAX_BRANCHES:
            message = f"a sheet's formula may choose among {MAX_BRANCHES} cases at most"
            raise fault(message, formula.span(cases), "put the cases in a table")
        (condition, then), *rest = cases.branches
        otherwise = replace(cases, branches=tuple(rest)) if rest else cases.otherwise
        return formula.part(condition), formula.part(then), formula.part(otherwise)

    def _cases(self, formula: Formula, cases: syntax.Cases, is_final: bool) -> Expression:
        condition, then, otherwise = self._branches(formula, cases)
        truth = self._truth(condition)
        # A branch that is never taken is not compiled: it may be meant for another row, and fail.
        yes, no = (
            self._expression(branch, is_final)
            if taken in truth.values
            else self._builder.constant("")
            for taken, branch in ((1, then), (0, otherwise))
        )
        return self._builder.if_else(truth.step, yes, no)

    def _sum(self, formula: Formula) -> Expression | None:
        signed = [
            (sign, self._expression(formula.part(node))) for sign, node in _addends(formula.root)
        ]
        if not signed or not all(expr.is_integer for _, expr in signed):
            return None
        return self._builder.add(*([t for sign, t in signed if sign == side] for side in "+-"))

    def _split(self, formula: Formula) -> tuple[Formula, dict[str, Expression]]:
        """Compile the roll-free parts. Returns the formula with names for them, and the parts."""

        def is_fixed(node: FormulaNode, bound: frozenset[str]) -> bool:
            is_free = bound.isdisjoint(free_names(node, indexed=True))
            return is_free and not self._rolls(formula.part(node))

        def replacer(node: FormulaNode, bound: frozenset[str]) -> FormulaNode | None:
            if not self._inputs(node):
                return node
            if not isinstance(node, syntax.Listing | syntax.Range) and is_fixed(node, bound):
                with suppress(NotOneValue):
                    return self.placeholder(node, self._expression(formula.part(node)))
            if isinstance(node, syntax.Cases | syntax.Logic | syntax.ColumnOf):
                # Leave it whole: only the engine knows which branch or row it will need.
                return node
            addends = _addends(node)
            fixed = tuple(addend for addend in addends if is_fixed(addend[1], bound))
            if 1 < len(fixed) < len(addends):
                # Add the roll-free parts first, so that `d20 + a + b` has one input and not two.
                zero = Literal(node.start, node.end, 0)
                total = syntax.Arithmetic(node.start, node.end, zero, fixed)
                rest = tuple(addend for addend in addends if addend not in fixed)
                return rewrite_children(replace(total, first=total, steps=rest), replacer, bound)
            return None

        root = rewrite_children(formula.root, replacer)
        return formula.part(root), self._inputs(root)

    def _in_smaller_steps(
        self, formula: Formula, inputs: Mapping[str, Expression], is_final: bool
    ) -> Expression | None:
        """Compile a long sum, `min`, `max`, comparison or mechanic piecewise, or return None."""
        root = formula.root
        match root:
            case syntax.Arithmetic(steps=(_, _, *_)):
                head = replace(root, steps=root.steps[:-1], end=root.steps[-2][1].end)
                return self._expression(
                    formula.part(replace(root, first=head, steps=root.steps[-1:]))
                )
            case syntax.Call(name="min" | "max", arguments=(_, _, _, *_)):
                most = replace(root, arguments=root.arguments[:-1])
                return self._expression(
                    formula.part(replace(root, arguments=(most, root.arguments[-1])))
                )
            case syntax.Compare(first=Name() as a, steps=((sign, Name() as b),)):
                if len(inputs) == 2 and all(expr.is_integer for expr in inputs.values()):
                    difference = self.placeholder(
                        root, self._builder.add([inputs[a.name]], [inputs[b.name]])
                    )
                    zero = Literal(root.start, root.end, 0)
                    return self._expression(
                        formula.part(replace(root, first=difference, steps=((sign, zero),)))
                    )
            case syntax.Call() if len(inputs) > 1:
                return self._inline_mechanic(formula, root, table_size(inputs), is_final)
        return None

    def _inline_mechanic(
        self, formula: Formula, call: syntax.Call, size: int, is_final: bool
    ) -> Expression | None:
        """Compile a mechanic's body in place of the call, or return None to tabulate the call."""
        mechanic = self._engine.definitions.mechanics.get(call.name)
        if mechanic is None or self._engine.calls_itself(mechanic):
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
            known = {name: self._expression(argument) for name, argument in arguments.items()}
            return self._expression(self.bind(mechanic.body, known), is_final)
        except NotOneValue:
            return None
        except BookError:
            if size <= MAX_ENTRIES:
                return None
            raise


@contextmanager
def _reporting_rolls() -> Iterator[None]:
    try:
        yield
    except NotOneValue as error:
        formula = error.formula
        what = "is a list" if isinstance(error.found, tuple) else "rolls dice"
        message = f"`{formula.source(formula.root)}` {what}, and a field needs one value"
        hint = "ask for its `mean(…)` or a `chance(…)`, or print its parts with `shows`"
        raise fault(message, formula.span(formula.root), hint) from error


def _addends(node: FormulaNode) -> list[tuple[str, FormulaNode]]:
    if isinstance(node, syntax.Negate):
        return [("-", node.operand)]
    if isinstance(node, syntax.Arithmetic) and node.steps[0][0] in ("+", "-"):
        return [("+", node.first), *node.steps]
    return []


def _as_cases(logic: syntax.Logic) -> syntax.Cases:
    """Rewrite `and` or `or` as an `if`, which stops at the first operand that decides it."""
    at = logic.start, logic.end
    deciding = int(logic.operator == "or")
    tests = [operand if deciding else syntax.Not(*at, operand) for operand in logic.operands]
    branches = tuple((test, Literal(*at, deciding)) for test in tests)
    return syntax.Cases(*at, branches, Literal(*at, 1 - deciding))
