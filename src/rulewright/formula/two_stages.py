"""Compiles a named pool that is asked one thing, and then something that depends on the answer.

In `let p = 12d10 in let ones = count(p, 1) in drop(p, high=ones)`, the second question is not
known until the dice have fallen. So each answer to the first is supposed in turn, and only the
rolls that bear it out are kept. That is far cheaper than listing every roll.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial
from typing import Any

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution, as_distribution
from rulewright.dice.pools import Pool
from rulewright.formula import syntax
from rulewright.formula.binders import pool_binder
from rulewright.formula.branches import Attempt, Discarded, adopt, attempt, for_each
from rulewright.formula.compiler import Compiler
from rulewright.formula.pool_uses import needs_dice, only_reads
from rulewright.formula.rewriting import rewrite
from rulewright.formula.syntax import Call, FormulaNode, Let, Name, free_names
from rulewright.formula.values import Mode, Names, Step, Undecided

MAX_TRIED = 8
"""How many of a pool's readings are tried as the first stage."""


def in_two_stages(compiler: Compiler, node: Let, mode: Mode, otherwise: Step) -> Step:
    """Compile the `let` of a pool in two stages if it can be. `otherwise` lists every roll."""
    finder, pooled = compiler.runtime.use_finder, compiler.result_mode(mode) >= Mode.POOL

    def suits(second: Let) -> bool:
        first_uses = finder.uses(second.value, node.name, False)
        is_number = not needs_dice(finder.uses(second.body, second.name, pooled))
        is_new = second.name not in (node.name, *free_names(second.value, indexed=True))
        is_read = bool(first_uses and finder.uses(second.body, node.name, pooled))
        return is_read and is_number and is_new

    if not (second := next(filter(suits, _second_stages(compiler, node, mode)), None)):
        return otherwise
    # Compiled on first use, or a nest of such pools would double the work at each level.
    step = cache(partial(_staged, compiler, node, second, mode, otherwise))
    return lambda names: step()(names)


def _second_stages(compiler: Compiler, node: Let, mode: Mode) -> Iterator[Let]:
    """The pool's body if it is a `let`, and then with each reading of the pool made into one."""
    if isinstance(node.body, Let):
        yield node.body
    source = compiler.formula.source

    def is_reading(part: FormulaNode) -> bool:
        return isinstance(part, Call) and only_reads(part, node.name)

    # A chain's moves are known by their nodes, so those cannot be copied.
    parts = () if mode is Mode.MOVES else filter(is_reading, syntax.walk(node.body))
    for text, reading in list({source(part): part for part in parts}.items())[:MAX_TRIED]:

        def named(part: FormulaNode, bound: frozenset[str], text: str = text) -> Name | None:
            is_same = source(part) == text and is_reading(part) and node.name not in bound
            return Name(part.start, part.end, text) if is_same else None

        yield Let(node.start, node.end, text, reading, rewrite(node.body, named))


def _staged(compiler: Compiler, node: Let, second: Let, mode: Mode, otherwise: Step) -> Step:
    finder, memo = compiler.runtime.use_finder, compiler.memo
    first_uses = finder.uses(second.value, node.name, False) or ()
    later_uses = finder.uses(second.body, node.name, compiler.result_mode(mode) >= Mode.POOL) or ()
    read = pool_binder(compiler, first_uses, Mode.NUMBER)
    read_both = pool_binder(compiler.with_names([second.name]), (*first_uses, *later_uses), mode)
    pool, inside = compiler.compile(node.value, Mode.POOL), compiler.with_names([node.name])
    value = inside.metered(second.value, Mode.VALUE)
    body = inside.with_names([second.name]).metered(second.body, mode)

    def answer(names: Names, hand: Any) -> Any:
        found, kept = attempt(memo, value, {**names, node.name: hand})
        if type(found) in (Distribution, tuple) or kept is not None:
            raise Undecided(settles=False)
        return found

    def supposed(names: Names, pools: Any, answers: Distribution, known: Any) -> Any:
        def if_borne_out(hand: Any) -> Any:
            if answer(names, hand) != known:
                raise Discarded(0)
            return body({**names, node.name: hand, second.name: known})

        work = partial(read_both, pools, {**names, second.name: known})
        found, kept = attempt(memo, work, if_borne_out)
        share = operations.multiply(
            1 if kept is None else kept, Fraction(1) / answers.chance(known)
        )
        return adopt(memo, Attempt(found, None if share == 1 else share))

    def run(names: Names) -> Any:
        pools, kept = attempt(memo, pool, names)
        if kept is not None or not all(map(_is_bounded, pools)):
            return otherwise(names)
        answers = as_distribution(read(pools, names, partial(answer, names)))
        if answers.tails:
            return otherwise(names)
        return for_each(answers, partial(supposed, names, pools, answers), mode, memo)

    return run


def _is_bounded(entry: tuple[int, Any]) -> bool:
    return type(pool := entry[1]) is Pool and all(die.bounded for die, _ in pool.groups)
