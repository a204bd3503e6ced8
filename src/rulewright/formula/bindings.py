"""Compiles whatever gives a value a name: `let`, a mechanic's parameters, and `for`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice.arithmetic import apply
from rulewright.dice.distribution import Distribution, Roll
from rulewright.dice.limits import Budget
from rulewright.dice.pools import Pool, distinct_hands
from rulewright.dice.questions import EveryDie, Question
from rulewright.dice.sums import repeat
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.deepening import TOLERANCE
from rulewright.formula.pool_uses import Uses, needs_dice, readable_without
from rulewright.formula.signatures import mechanic_arguments
from rulewright.formula.values import (
    Deferred,
    Mode,
    Names,
    Rolled,
    Step,
    Undecided,
    convert,
    describe,
    for_each,
    for_each_case,
    for_each_pool,
    number,
)

Binder = Callable[[Any, Names, Callable[[Any], Any]], Any]
"""Runs a function for each result of a value. Takes the value, the names and the function."""


def _binder(compiler: Compiler, uses: Uses, mode: Mode) -> tuple[Mode, Binder]:
    """The mode in which to compile a value that gets a name, and the binder for its results."""
    memo, budget = compiler.memo, compiler.budget
    if not needs_dice(uses):
        return Mode.VALUE, lambda value, _, work: for_each(value, work, mode, budget)
    asks = [
        pool_arguments.question(compiler.for_formula(p.formula) if p.formula else compiler, p.node)
        for p in uses or ()
    ]

    def questions(names: Names, size: int) -> tuple[Question, ...]:
        try:
            asked = tuple(dict.fromkeys(ask(names, size) for ask in asks))
        except (BookError, Undecided):
            # The faulty use may be in a branch that is never taken, so it is no error yet.
            asked = ()
        return asked or (EveryDie(0, size),)

    def bind(pools: Any, names: Names, work: Callable[[Any], Any]) -> Any:
        def roll_pool(pool: Any) -> Any:
            if type(pool) is not Pool:
                return work(pool)
            asked = questions(names, len(pool))
            hands = memo.cached((pool, asked), _hands, pool, asked, budget)
            return for_each_case(hands, work, mode, budget)

        return for_each_pool(pools, roll_pool, mode, budget)

    return Mode.POOL, bind


def _hands(pool: Pool, asked: Sequence[Question], budget: Budget) -> list[tuple[int, Rolled]]:
    return [(weight, Rolled(hand)) for weight, hand in distinct_hands(pool, asked, budget)]


def let(compiler: Compiler, node: syntax.Let, mode: Mode) -> Step:
    node = compiler.runtime.use_finder.postponed(node, mode is Mode.POOL)
    uses = compiler.runtime.use_finder.uses(node.body, node.name, mode is Mode.POOL)
    value_mode, bind = _binder(compiler, uses, mode)
    value, name = compiler.compile(node.value, value_mode), node.name
    body = compiler.with_names([name]).metered(node.body, mode)
    return lambda names: bind(value(names), names, lambda each: body({**names, name: each}))


def _deferred(compiler: Compiler, node: syntax.FormulaNode) -> Step:
    step, used = cache(partial(compiler.metered, node)), compiler.used(node)
    return lambda names: Deferred(step, tuple((name, names[name]) for name in used))


def mechanic(compiler: Compiler, use: syntax.Name | syntax.Call, mode: Mode) -> Step:
    runtime, cached = compiler.runtime, compiler.memo.cached
    called = runtime.definitions.mechanics[use.name]
    order = [parameter.name for parameter in called.parameters]
    body = runtime.compile(called.body, dict.fromkeys(order, False), mode)
    inside = compiler.for_formula(called.body, order)
    wanted = {
        name: runtime.use_finder.uses(called.body.root, name, mode is Mode.POOL) for name in order
    }
    # Pools are rolled last, since what is asked of them may depend on the other arguments.
    pooled = [name for name in order if needs_dice(wanted[name])]
    last = [name for name in pooled if readable_without(wanted[name], pooled) is None]
    plan: list[tuple[str, Step, Binder, bool]] = []
    for parameter, given in zip(called.parameters, mechanic_arguments(called, use), strict=True):
        caller = (
            compiler.for_formula(syntax.Formula(called.head, given))
            if given is parameter.default
            else compiler
        )
        uses = () if parameter.as_roll else readable_without(wanted[parameter.name], last)
        value_mode, bind = _binder(inside, uses, mode)
        step = _deferred(caller, given) if parameter.as_roll else caller.compile(given, value_mode)
        plan.append((parameter.name, step, bind, value_mode is Mode.POOL))
    plan.sort(key=lambda entry: (entry[3], entry[0] in last))

    def finish(bound: Names) -> Any:
        try:
            return cached((body, *bound.items()), body, bound)
        except BookError as error:
            values = f"({', '.join(describe(bound[name]) for name in order)})" if order else ""
            raise error.during(f"in `{use.name}{values}`") from None

    def extend(values: Sequence[Any], bound: Names, at: int) -> Any:
        # Plain numbers, by far the commonest arguments, need no binder.
        while at < len(plan) and type(values[at]) in (int, str):
            bound[plan[at][0]] = values[at]
            at += 1
        if at == len(plan):
            return finish(bound)
        name, _, bind, _ = plan[at]
        return bind(values[at], bound, lambda each: extend(values, {**bound, name: each}, at + 1))

    return lambda names: extend([step(names) for _, step, _, _ in plan], {}, 0)


def each(compiler: Compiler, node: syntax.Each, mode: Mode) -> Step:
    body, budget = compiler.with_names([node.name]).metered(node.body, Mode.NUMBER), compiler.budget

    def over(names: Names, items: Any) -> Any:
        items = items.dice if type(items) is Rolled else items
        if not items and node.function != "sum":
            raise fault(f"`{node.function}` has nothing to choose from")
        budget.spend(10 * len(items))
        results = (body({**names, node.name: item}) for item in items)
        if node.function == "best":
            return convert(
                _best(items, [number(score, "`by`") for score in results], compiler), mode
            )
        sign, start = ("+", 0) if node.function == "sum" else (node.function, next(results))
        return convert(reduce(lambda a, b: apply(sign, a, b, budget), results, start), mode)

    if table := compiler.runtime.definitions.table_of(node.items, compiler.scope):
        return lambda names: over(names, compiler.runtime.to_value(tuple(table.row_keys())))
    source, (_, bind) = compiler.compile(node.items, Mode.POOL), _binder(compiler, None, mode)

    def through(names: Names, pool: Any) -> Any:
        if node.function != "sum" or type(pool) is not Pool or not pool.keeps_all:
            return bind([(1, pool)], names, partial(over, names))
        # Each die adds its own share, so the dice can be handled one at a time.
        found: Roll = Distribution({0: 1})
        for die, count in pool.groups:
            share = for_each(
                die, lambda face: body({**names, node.name: face}), Mode.NUMBER, budget
            )
            found = apply("+", found, repeat(share, count, budget), budget)
        return convert(found, mode)

    return lambda names: for_each_pool(source(names), partial(through, names), mode, budget)


def _best(items: Sequence[Any], scores: Sequence[Any], compiler: Compiler) -> Any:
    """The first item with the top score. Inexact scores that differ within their error are tied."""
    enough = max(scores) - (0 if compiler.memo.exact else 100 * TOLERANCE)
    return next(item for item, score in zip(items, scores, strict=True) if score >= enough)
