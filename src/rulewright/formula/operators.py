"""Compiles arithmetic, comparisons, logic and `if`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.dice import operations
from rulewright.dice.arithmetic import apply
from rulewright.dice.distribution import Distribution, Roll, as_distribution, mix
from rulewright.dice.limits import Budget
from rulewright.dice.tail import Outcome, Tail, hull
from rulewright.formula import syntax
from rulewright.formula.branches import (
    BRANCH_COST,
    Attempt,
    adopt,
    attempt,
    limits_of,
    merge_attempts,
    unknown,
)
from rulewright.formula.compiler import Compiler
from rulewright.formula.memo import Memo
from rulewright.formula.moves import added, as_moves
from rulewright.formula.values import Mode, Names, Step, Undecided, in_mode, total

Term = tuple[str, syntax.FormulaNode]
"""An operator, and its right side."""

_EQUALITIES, _PLAIN = ("==", "!="), (str, int)
# On whole numbers these give results no longer than their operands, so they are not charged.
_CHEAP: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "max": lambda a, b: a if a > b else b,
    "min": lambda a, b: a if a < b else b,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    ">=": lambda a, b: 1 if a >= b else 0,
}


def mapped(step: Step, rule: Callable[[Outcome], Outcome], budget: Budget, cost: int = 0) -> Step:
    """A step that applies `rule` to each outcome of another."""

    def run(names: Names) -> Roll:
        roll = step(names)
        return roll.map(rule, budget, cost) if type(roll) is Distribution else rule(roll)

    return run


def left_fold(
    compiler: Compiler, node: syntax.FormulaNode, first: Step, rest: Sequence[Term]
) -> Step:
    """A step that applies each operator in turn, from left to right."""
    budget, placed = compiler.budget, compiler.placing(node)
    prepared = [
        (sign, _CHEAP.get(sign), _constant(term), compiler.number(term)) for sign, term in rest
    ]

    def run(names: Names) -> Any:
        try:
            left = first(names)
            for sign, cheap, constant, step in prepared:
                right = step(names) if constant is None else constant
                if cheap and type(left) is int and type(right) is int:
                    left = cheap(left, right)
                elif type(left) is str and sign in _EQUALITIES and type(right) in _PLAIN:
                    left = 1 if (left == right) == (sign == "==") else 0
                else:
                    left = apply(sign, left, right, budget)
            return left
        except BookError as error:
            raise placed(error) from None

    return run


def _constant(node: syntax.FormulaNode) -> Outcome | None:
    return node.value if isinstance(node, syntax.Literal) else None


def negate(compiler: Compiler, node: syntax.Negate, mode: Mode) -> Step:
    return in_mode(left_fold(compiler, node, lambda _: 0, [("-", node.operand)]), mode)


def logical_not(compiler: Compiler, node: syntax.Not, mode: Mode) -> Step:
    return in_mode(_negated(compiler.number(node.operand), compiler.budget), mode)


def arithmetic(compiler: Compiler, node: syntax.Arithmetic | syntax.Compare, mode: Mode) -> Step:
    if mode is Mode.MOVES:
        return _gaining(compiler, node, [("+", node.first), *node.steps])
    return in_mode(left_fold(compiler, node, compiler.number(node.first), node.steps), mode)


def _gaining(compiler: Compiler, node: syntax.FormulaNode, terms: Sequence[Term]) -> Step:
    """Compile a sum in which some terms make moves. The others are what those moves gain."""
    moving = [compiler.compile(term, Mode.MOVES) for _, term in terms if term in compiler.moves]
    others = [(sign, term) for sign, term in terms if term not in compiler.moves]
    gain, budget = (
        as_moves(left_fold(compiler, node, lambda _: 0, others), Mode.NUMBER),
        compiler.budget,
    )

    def run(names: Names) -> Any:
        found = gain(names)
        for step in moving:
            found = added(step(names), found, budget)
        return found

    return run


def compare(compiler: Compiler, node: syntax.Compare, mode: Mode) -> Step:
    if len(node.steps) == 1:
        return arithmetic(compiler, node, mode)
    signs, budget = [sign for sign, _ in node.steps], compiler.budget
    operands = [compiler.number(operand) for operand in syntax.children(node)]

    def link(left: Roll, sign: str, middle: Roll, rest: dict[Outcome, Roll]) -> Roll:
        """`left sign middle` holds, and so does the rest of the chain for that same middle."""
        budget.spend(3 * BRANCH_COST)
        if not isinstance(middle, Distribution):
            holds = apply(sign, left, middle, budget)
            if type(holds) is int and holds:
                return rest[middle]
            return 0 if holds == 0 else apply("min", holds, rest[middle], budget)
        return mix([(w, link(left, sign, each, rest)) for each, w in middle.weighted()], budget)

    def run(names: Names) -> Roll:
        first, *middles, last = (operand(names) for operand in operands)
        rest = {each: apply(signs[-1], each, last, budget) for each in _outcomes(middles[-1])}
        for at in range(len(middles) - 1, 0, -1):
            lefts = _outcomes(middles[at - 1])
            rest = {each: link(each, signs[at], middles[at], rest) for each in lefts}
        found = link(first, signs[0], middles[0], rest)
        rolled = any(isinstance(operand, Distribution) for operand in (first, *middles, last))
        return as_distribution(found) if rolled else found

    return in_mode(run, mode)


def _outcomes(roll: Roll) -> list[Outcome]:
    return [each for each, _ in roll.weighted()] if isinstance(roll, Distribution) else [roll]


def logic(compiler: Compiler, node: syntax.Logic, mode: Mode) -> Step:
    """Compile `and` or `or`. It short-circuits, so that `x != 0 and 6 / x > 1` is safe."""
    budget, decisive = compiler.budget, int(node.operator == "or")
    # A last operand that makes moves is known to be true or false, so it is the result itself.
    operands = node.operands[:-1] if mode is Mode.MOVES else node.operands
    tests = [compiler.number(operand) for operand in operands]
    if not decisive:
        tests = [_negated(test, budget) for test in tests]
    if mode is Mode.MOVES:
        decided, last = as_moves(lambda _: decisive, Mode.NUMBER), node.operands[-1]
        moving = compiler.compile(last, mode)
        return _first_true(compiler, node, [(test, decided) for test in tests], moving, mode)
    branches: list[tuple[Step, Step]] = [(test, lambda _: decisive) for test in tests]
    return in_mode(_first_true(compiler, node, branches, lambda _: 1 - decisive, Mode.NUMBER), mode)


def _negated(test: Step, budget: Budget) -> Step:
    def run(names: Names) -> Roll:
        if type(roll := test(names)) is int:
            return 0 if roll else 1
        negated = operations.logical_not
        return roll.map(negated, budget) if type(roll) is Distribution else negated(roll)

    return run


def cases(compiler: Compiler, node: syntax.Cases, mode: Mode) -> Step:
    branches = [
        (compiler.number(condition), compiler.compile(result, mode))
        for condition, result in node.branches
    ]
    return _first_true(compiler, node, branches, compiler.compile(node.otherwise, mode), mode)


def _first_true(
    compiler: Compiler,
    node: syntax.FormulaNode,
    branches: Sequence[tuple[Step, Step]],
    otherwise: Step,
    mode: Mode,
) -> Step:
    memo, placed = compiler.memo, compiler.placing(node)
    numbered = [(at, *branch) for at, branch in enumerate(branches)]

    def run(names: Names) -> Any:
        try:
            for at, condition, result in numbered:
                if type(verdict := condition(names)) is not int:
                    found = _forked(verdict, branches[at:], otherwise, names, mode, memo)
                    return adopt(memo, found)
                if verdict:
                    return result(names)
            return otherwise(names)
        except BookError as error:
            raise placed(error) from None

    return run


def _forked(
    first: Roll,
    branches: Sequence[tuple[Step, Step]],
    otherwise: Step,
    names: Names,
    mode: Mode,
    memo: Memo,
) -> Attempt:
    """The result of the branches, where the first condition gave a roll."""
    forks: list[tuple[Attempt, Attempt]] = []
    found = skipped = Attempt(None, None)
    for condition, result in branches:
        verdict, kept = attempt(memo, condition, names) if forks else (first, None)
        if verdict is None:
            found = Attempt(None, kept)
            break
        verdict = _truth(verdict, memo.budget)
        possible = _outcomes(verdict)
        # A branch that cannot be taken is never run: it may be undefined.
        taken = skipped if possible == [0] else attempt(memo, result, names)
        forks.append((Attempt(verdict, kept), taken))
        if possible == [1]:
            break
    else:
        found = attempt(memo, otherwise, names)
    for (verdict, kept), taken in reversed(forks):
        found = _choose(verdict, taken, found, mode, memo.budget)
        if kept is not None:
            both = kept if found.kept is None else operations.multiply(kept, found.kept)
            found = Attempt(found.value, both)
    return found


def _truth(verdict: Roll, budget: Budget) -> Roll:
    if not isinstance(verdict, Distribution):
        return operations.truth(verdict)
    is_truth = not verdict.tails and verdict.known.keys() <= {0, 1}
    return verdict if is_truth else verdict.map(operations.truth, budget)


def _choose(verdict: Roll, yes: Attempt, no: Attempt, mode: Mode, budget: Budget) -> Attempt:
    if isinstance(verdict, Distribution):
        parts = [(w, _choose(each, yes, no, mode, budget)) for each, w in verdict.weighted()]
        return merge_attempts(parts, mode, budget)
    if not isinstance(verdict, Tail):
        return yes if verdict else no
    if yes.kept is not None or no.kept is not None:
        most = max(limits_of(side.kept)[1] for side in (yes, no))
        settles = all(side.kept.settles for side in (yes, no) if isinstance(side.kept, Tail))
        return Attempt(None, Tail(0, most, 1, verdict.settles and settles) if most else 0)
    if mode >= Mode.POOL:
        return Attempt(unknown(Undecided(verdict.settles), mode), None)
    either = [each for side, _ in (yes, no) for each in _outcomes(as_distribution(total(side)))]
    budget.spend(40 * len(either))
    outcome = either[0] if len(set(either)) == 1 else hull(either, settles=verdict.settles)
    return Attempt(outcome, None)
