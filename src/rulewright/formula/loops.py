"""Compiles `for`: sums, extremes, the best choice, and lists."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice.arithmetic import apply
from rulewright.dice.distribution import Distribution, Roll
from rulewright.dice.pools import Pool
from rulewright.dice.sums import repeat
from rulewright.formula import pool_arguments, rolling, syntax
from rulewright.formula.binders import each_way
from rulewright.formula.branches import for_each, for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.conditions import repeatedly
from rulewright.formula.deepening import TOLERANCE
from rulewright.formula.values import Mode, Names, Rolled, Step, convert, number


def each(compiler: Compiler, node: syntax.Each, mode: Mode) -> Step:
    inside, memo, budget = compiler.with_names([node.name]), compiler.memo, compiler.budget
    body = inside.metered(node.body, Mode.VALUE if node.function == "list" else Mode.NUMBER)
    passes = pool_arguments.loop_test(inside, node)
    are_rows = bool(compiler.runtime.column_finder.read_in_loop(node))
    source = pool_arguments.loop_items(compiler, node, Mode.ROWS if are_rows else Mode.POOL)
    bind = each_way(compiler, mode)

    def scope(names: Names, item: Any) -> Names:
        return {**names, node.name: Rolled((item,)) if are_rows else item}

    def over(names: Names, items: Any) -> Any:
        items = items.dice if type(items) is Rolled else items
        budget.spend(10 * len(items))
        if node.condition:
            items = [item for item in items if passes(scope(names, item))]
        return _combined(
            node.function, items, [body(scope(names, i)) for i in items], compiler, mode
        )

    def through(names: Names, pool: Any) -> Any:
        if node.function != "sum" or type(pool) is not Pool or not pool.is_independent:
            return bind([(1, pool)], names, partial(over, names))
        # Each die adds its own share, so the dice can be handled one at a time.
        share: Callable[[Any], Any] = partial(
            for_each, work=lambda face: body(scope(names, face)), mode=Mode.NUMBER, memo=memo
        )
        found: Roll = Distribution({0: 1})
        for die, count in pool.groups:
            shares = repeat(repeatedly(share, die, count, memo), count, budget)
            found = apply("+", found, shares, budget)
        return convert(found, mode)

    def run(names: Names) -> Any:
        return for_each_pool(source(names), partial(through, names), mode, memo)

    def finish(answer: Any) -> Any:
        """A pool's answer is the loop's result, or else a tuple of the result of each turn."""
        if type(answer) is tuple:
            return _combined(node.function, answer, list(answer), compiler, mode)
        return convert(answer, mode)

    return compiler.answered(node, run, finish)


def _combined(
    function: str, items: Sequence[Any], results: list[Any], compiler: Compiler, mode: Mode
) -> Any:
    if function == "list":
        return rolling.listed(tuple(results), mode, compiler.budget)
    if not items and function != "sum":
        raise fault(f"`{function}` has nothing to choose from")
    if function == "best":
        return convert(_best(items, [number(score, "`by`") for score in results], compiler), mode)
    if set(map(type, results)) == {int}:
        return convert(_PLAIN[function](results), mode)
    sign, terms = ("+", [0, *results]) if function == "sum" else (function, results)
    return convert(reduce(lambda a, b: apply(sign, a, b, compiler.budget), terms), mode)


_PLAIN: dict[str, Callable[[list[int]], int]] = {"sum": sum, "max": max, "min": min}


def _best(items: Sequence[Any], scores: Sequence[Any], compiler: Compiler) -> Any:
    """The first item with the top score. Inexact scores that differ within their error are tied."""
    enough = max(scores) - (0 if compiler.memo.exact else 100 * TOLERANCE)
    return next(item for item, score in zip(items, scores, strict=True) if score >= enough)
