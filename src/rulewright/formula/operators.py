"""Compiles arithmetic, comparisons, logic and `if`."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from rulewright.dice import operations
from rulewright.dice.arithmetic import apply
from rulewright.dice.distribution import Distribution, Roll, as_distribution, mix
from rulewright.dice.limits import Budget
from rulewright.dice.tail import Outcome, Tail, hull
from rulewright.formula import syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.values import (
    BRANCH_COST,
    Mode,
    Names,
    Step,
    Undecided,
    in_mode,
    merge,
    total,
)

# On whole numbers these give results no longer than their operands, so they are not charged.
_CHEAP: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "max": max,
    "min": min,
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


def left_fold(first: Step, steps: Sequence[tuple[str, Step]], budget: Budget) -> Step:
    """A step that applies each operator in turn, from left to right."""
    prepared = [(sign, _CHEAP.get(sign), step) for sign, step in steps]

    def run(names: Names) -> Any:
        left = first(names)
        for sign, cheap, step in prepared:
            right = step(names)
            if cheap and type(left) is int and type(right) is int:
                left = cheap(left, right)
            else:
                left = apply(sign, left, right, budget)
        return left

    return run


def negate(compiler: Compiler, node: syntax.Negate, mode: Mode) -> Step:
    steps = [("-", compiler.number(node.operand))]
    return in_mode(left_fold(lambda _: 0, steps, compiler.budget), mode)


def logical_not(compiler: Compiler, node: syntax.Not, mode: Mode) -> Step:
    return in_mode(
        mapped(compiler.number(node.operand), operations.logical_not, compiler.budget), mode
    )


def arithmetic(compiler: Compiler, node: syntax.Arithmetic | syntax.Compare, mode: Mode) -> Step:
    steps = [(sign, compiler.number(operand)) for sign, operand in node.steps]
    return in_mode(left_fold(compiler.number(node.first), steps, compiler.budget), mode)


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
    tests = [compiler.number(operand) for operand in node.operands]
    tests = tests if decisive else [mapped(test, operations.logical_not, budget) for test in tests]
    branches: list[tuple[Step, Step]] = [(test, lambda _: decisive) for test in tests]
    return in_mode(_first_true(branches, lambda _: 1 - decisive, Mode.NUMBER, budget), mode)


def cases(compiler: Compiler, node: syntax.Cases, mode: Mode) -> Step:
    branches = [
        (compiler.number(condition), compiler.compile(result, mode))
        for condition, result in node.branches
    ]
    return _first_true(branches, compiler.compile(node.otherwise, mode), mode, compiler.budget)


def _first_true(
    branches: Sequence[tuple[Step, Step]], otherwise: Step, mode: Mode, budget: Budget
) -> Step:
    def run(names: Names) -> Any:
        forks: list[tuple[Roll, Any]] = []
        for condition, result in branches:
            verdict = condition(names)
            if type(verdict) is int:
                if verdict:
                    found = result(names)
                    break
                continue
            if type(verdict) is Distribution:
                verdict = verdict.map(operations.truth, budget)
            else:
                verdict = operations.truth(verdict)
            possible = _outcomes(verdict)
            # A branch that cannot be taken is never run: it may be undefined.
            forks.append((verdict, None if possible == [0] else result(names)))
            if possible == [1]:
                found = None
                break
        else:
            found = otherwise(names)
        for verdict, taken in reversed(forks):
            found = _choose(verdict, taken, found, mode, budget)
        return found

    return run


def _choose(verdict: Roll, yes: Any, no: Any, mode: Mode, budget: Budget) -> Any:
    if isinstance(verdict, Distribution):
        parts = [(w, _choose(each, yes, no, mode, budget)) for each, w in verdict.weighted()]
        return merge(parts, mode, budget)
    if not isinstance(verdict, Tail):
        return yes if verdict else no
    if mode is Mode.POOL:
        return [(1, Undecided(verdict.settles).result)]
    either = [each for side in (yes, no) for each in _outcomes(as_distribution(total(side)))]
    budget.spend(40 * len(either))
    return either[0] if len(set(either)) == 1 else hull(either, settles=verdict.settles)
