"""Rolls a value that gets a name, and runs some work for each of its results that can differ."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.dice.pools import Pool, distinct_hands
from rulewright.dice.questions import EveryDie, Question
from rulewright.dice.views import PoolPair, RenumberedPool
from rulewright.formula import pool_questions, syntax
from rulewright.formula.branches import attempt, for_each, for_each_case, for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.lookups import column_value
from rulewright.formula.memo import Memo
from rulewright.formula.pool_uses import Use, Uses, needs_dice
from rulewright.formula.rows import NO_COLUMNS, Columns, RowFace
from rulewright.formula.values import Mode, Names, Rolled, Undecided

Binder = Callable[[Any, Names, Callable[[Any], Any]], Any]
"""Runs a function for each result of a value. Takes the value, the names and the function."""
Hands = list[tuple[int, Any]]


def each_way(compiler: Compiler, mode: Mode) -> Binder:
    """A binder for pools of which every die matters."""
    return pool_binder(compiler, None, mode)


def binder(
    compiler: Compiler, uses: Uses, mode: Mode, columns: Columns = NO_COLUMNS
) -> tuple[Mode, Binder]:
    """The mode in which to compile a value that gets a name, and the binder for its results."""
    memo = compiler.memo
    if not columns and not needs_dice(uses):
        return Mode.VALUE, lambda value, _, work: for_each(value, work, mode, memo)
    return Mode.ROWS if columns else Mode.POOL, pool_binder(compiler, uses, mode, columns)


def pool_binder(
    compiler: Compiler, uses: Uses, mode: Mode, columns: Columns = NO_COLUMNS
) -> Binder:
    """A binder for pools. It merges the rolls that these uses cannot tell apart."""
    memo, asks = compiler.memo, [pool_questions.asker(compiler, use) for use in uses or ()]

    def hands(names: Names, pool: Pool) -> Hands:
        view = _by_columns(compiler, pool, columns) if columns else None
        if view:
            pool = view.pool
        usable = asks if view or not columns else []
        asked = _tried(lambda _: [ask(names, pool, view) for ask in usable], memo)
        found: Hands = memo.cached((pool, asked), _hands, pool, asked, memo)
        return [(w, Rolled(view.restored(hand.dice))) for w, hand in found] if view else found

    def bind(pools: Any, names: Names, work: Callable[[Any], Any]) -> Any:
        def roll_pool(pool: Any) -> Any:
            if type(pool) is not Pool:
                return work(pool)
            return for_each_case(hands(names, pool), work, mode, memo)

        return for_each_pool(pools, roll_pool, mode, memo)

    return bind


def _tried(ask: Callable[[None], Sequence[Question]], memo: Memo) -> tuple[Question, ...]:
    """The questions, or none if they cannot be put."""
    try:
        asked, kept = attempt(memo, ask, None)
    except (BookError, Undecided):
        # The faulty use may be in a branch that is never taken, so it is no error yet.
        return ()
    return tuple(dict.fromkeys(asked)) if kept is None else ()


def _hands(pool: Pool, asked: Sequence[Question], memo: Memo) -> Hands:
    found = distinct_hands(pool, asked or [EveryDie(0, len(pool))], memo.budget)
    return [(weight, Rolled(hand)) for weight, hand in found]


def _by_columns(compiler: Compiler, pool: Pool, columns: Columns) -> RenumberedPool | None:
    """A pool of rows, with those merged that are alike in these columns.

    `None` if not every column is known, or not every cell is a plain value.
    """
    rows = [row for die, _ in pool.groups for row, _ in die.weighted()]
    if None in columns or not rows or not all(type(row) is RowFace for row in rows):
        return None
    try:
        values = {
            name: {row: column_value(compiler, row, name) for row in rows}
            for name in sorted(map(str, columns))
        }
    except BookError:
        return None
    return RenumberedPool.of(pool, values, compiler.budget)


def pair_binder(
    compiler: Compiler, uses: Mapping[str, Uses], mode: Mode
) -> Callable[[Any, Any, Names, Callable[[Names], Any]], Any] | None:
    """A binder for two pools that are compared face by face, in `for k in …` with `count`.

    Rolling them together, one face at a time, is far cheaper than trying each hand against each.
    `None` if the uses of the two names are not of that kind.
    """
    (first, first_uses), (second, second_uses) = uses.items()
    if first_uses is None or second_uses is None:
        return None
    shared = [use for use in first_uses if second in use.needs]
    mirrored = {use.node for use in second_uses if first in use.needs}
    if not shared or {use.node for use in shared} != mirrored or not all(map(_is_tally, shared)):
        return None
    memo, inside = compiler.memo, compiler.with_names(uses)
    folds = [pool_questions.pair_asker(inside, use, second) for use in shared]
    own = [
        (side, pool_questions.asker(compiler, use))
        for side, each in enumerate((first_uses, second_uses))
        for use in each
        if use.node not in mirrored
    ]
    roll_first, roll_second = each_way(compiler, mode), pool_binder(inside, second_uses, mode)

    def questions(names: Names, pair: PoolPair, _: None) -> list[Question]:
        alone = [pair.about(side, ask(names, pair.seen_by(side), None)) for side, ask in own]
        return [*alone, *(fold(names, pair) for fold in folds)]

    def bind(lefts: Any, rights: Any, names: Names, work: Callable[[Names], Any]) -> Any:
        pair = PoolPair.of(lefts[0][1], rights[0][1]) if len(lefts) == len(rights) == 1 else None
        if pair and (asked := _tried(partial(questions, names, pair), memo)):
            hands = memo.cached((pair.pool, asked), _hands, pair.pool, asked, memo)

            def both(hand: Rolled) -> Any:
                return work(dict(zip(uses, map(Rolled, pair.split(hand.dice)), strict=True)))

            return for_each_case(hands, both, mode, memo)

        def with_left(left: Any) -> Any:
            known = {**names, first: left}
            return roll_second(rights, known, lambda right: work({first: left, second: right}))

        return roll_first(lefts, names, with_left)

    return bind


def _is_tally(use: Use) -> bool:
    """Whether a use goes through faces that do not depend on the pool."""
    node = use.node
    return isinstance(node, syntax.Each) and use.name not in syntax.free_names(node.items)
