"""Compiles `pairs_won`, which sets two pools against each other die for die."""

from __future__ import annotations

from typing import Any

from rulewright.dice import pools
from rulewright.dice.views import PoolPair
from rulewright.formula.binders import each_way
from rulewright.formula.branches import for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.rolling import dice_of
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call
from rulewright.formula.values import Mode, Names, Step, in_mode


def pairs_won(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo, bind = arguments(call), compiler.memo, each_way(compiler, Mode.NUMBER)
    first, second = (compiler.compile(given[word], Mode.POOL) for word in ("pool", "other"))

    def of_hands(left: Any, right: Any) -> Any:
        dice = dice_of(left), dice_of(right)
        memo.budget.spend(20 + 10 * sum(map(len, dice)))
        return pools.pairs_won(*dice)

    def of_pools(left: Any, right: Any) -> Any:
        pair = PoolPair.of(left, right)
        if pair and (question := pair.pairs_won(0)):
            return memo.cached((left, right, "pairs"), pools.ask, pair.pool, question, memo.budget)
        return bind([(1, left)], {}, lambda a: bind([(1, right)], {}, lambda b: of_hands(a, b)))

    def run(names: Names) -> Any:
        lefts, rights = first(names), second(names)

        def with_left(left: Any) -> Any:
            return for_each_pool(rights, lambda right: of_pools(left, right), Mode.NUMBER, memo)

        return for_each_pool(lefts, with_left, Mode.NUMBER, memo)

    return in_mode(run, mode)
