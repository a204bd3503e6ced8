"""Rolls a value that gets a name, and runs some work for each of its results that can differ."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from rulewright.diagnostics import BookError
from rulewright.dice import pools
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import is_too_costly
from rulewright.dice.pools import Pool
from rulewright.dice.questions import Question
from rulewright.dice.views import PoolPair, RenumberedPool
from rulewright.formula import pool_questions, syntax
from rulewright.formula.branches import attempt, for_each_case, for_each_pool
from rulewright.formula.compiler import Compiler
from rulewright.formula.lookups import column_value
from rulewright.formula.memo import Memo
from rulewright.formula.pool_uses import Use, Uses, needs_dice
from rulewright.formula.rows import NO_COLUMNS, Columns, RowFace
from rulewright.formula.values import TOTAL, Answers, Mode, Names, Rolled, Undecided

Work = Callable[[Any], Any]
Binder = Callable[[Any, Names, Work], Any]
"""Runs a function for each result of a value. Takes the value, the names and the function."""
Results = Sequence[tuple[int, Any]]
"""What a name may be given, by weight."""
Runner = Callable[[Results, Names, Work], Any]
"""Runs a function for each of the results, and merges what it gives."""


def one_by_one(compiler: Compiler, mode: Mode) -> Runner:
    return lambda results, _, work: for_each_case(results, work, mode, compiler.memo)


def each_way(compiler: Compiler, mode: Mode) -> Binder:
    """A binder for pools of which every die matters."""
    return pool_binder(compiler, None, mode)


def binder(
    compiler: Compiler,
    uses: Uses,
    mode: Mode,
    columns: Columns = NO_COLUMNS,
    runner: Runner | None = None,
) -> tuple[Mode, Binder]:
    """The mode in which to compile a value that gets a name, and the binder for its results."""
    if columns or needs_dice(uses):
        bind = pool_binder(compiler, uses, mode, columns, runner)
        return Mode.ROWS if columns else Mode.POOL, bind
    run = runner or one_by_one(compiler, mode)

    def bind_total(value: Any, names: Names, work: Work) -> Any:
        return run(value.by_weight, names, work) if type(value) is Distribution else work(value)

    return Mode.VALUE, bind_total


def pool_binder(
    compiler: Compiler,
    uses: Uses,
    mode: Mode,
    columns: Columns = NO_COLUMNS,
    runner: Runner | None = None,
) -> Binder:
    """A binder for pools. It merges the rolls that these uses cannot tell apart."""
    memo, run = compiler.memo, runner or one_by_one(compiler, mode)
    by_key = _by_key(uses or ())
    places = {key: at for at, key in enumerate(by_key)}
    asks = [pool_questions.asker(compiler, use) for use in by_key.values()]
    needs = sorted(compiler.scope & {name for use in uses or () for name in use.needs})

    def answered(names: Names, pool: Pool, view: RenumberedPool | None) -> Results:
        if (sweepable := pools.for_sweep(view.pool if view else pool)) is None:
            return []
        found = _answers(sweepable, [ask(names, sweepable, view) for ask in asks], memo)
        return [(weight, Answers(places, values)) for weight, values in found]

    def results(names: Names, pool: Pool) -> Results:
        view = _by_columns(compiler, pool, columns) if columns and asks else None
        is_asked = asks and (view or not columns) and len(pool) > pool.keeps_all
        found = _tried(partial(answered, names, pool, view), memo) if is_asked else []
        return found or memo.cached((pool, "hands"), _hands, pool, memo)

    def bind(value: Any, names: Names, work: Work) -> Any:
        def roll_pool(pool: Any) -> Any:
            if type(pool) is not Pool:
                return work(pool)
            key = results, pool, *[names[name] for name in needs]
            return run(memo.cached(key, results, names, pool), names, work)

        return for_each_pool(value, roll_pool, mode, memo)

    return bind


def _by_key(uses: Sequence[Use]) -> dict[object, Use]:
    """The uses, by their keys in `Answers.places`. The kept dice also answer for their total."""
    ordered = sorted(uses, key=lambda use: use.is_pooled)
    return {TOTAL if isinstance(use.node, syntax.Name) else use.node: use for use in ordered}


def _tried(work: Callable[[], Results], memo: Memo) -> Results:
    """The results, or none if the questions cannot be put."""
    try:
        found, kept = attempt(memo, lambda _: work(), None)
    except Undecided:
        return []
    except BookError as error:
        if is_too_costly(error):
            raise
        # The faulty use may be in a branch that is never taken, so it is no error yet.
        return []
    return found if kept is None else []


def _answers(pool: Pool, asked: Sequence[Question], memo: Memo) -> Results:
    """The weight of each tuple of answers. Several uses may ask the same question."""
    if not pools.can_answer(pool, asked):
        return []
    different = tuple(dict.fromkeys(asked))
    joint = memo.cached((pool, different), pools.joint_answers, pool, different, memo.budget)
    memo.budget.spend(len(joint) * (10 + 2 * len(asked)))
    columns = dict(zip(different, zip(*joint, strict=True), strict=True))
    return list(zip(joint.values(), zip(*map(columns.get, asked), strict=True), strict=True))


def _hands(pool: Pool, memo: Memo) -> Results:
    return [(weight, Rolled(hand)) for hand, weight in pools.hands(pool, memo.budget).items()]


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
    """A binder for two pools that are compared face by face, in a loop or by `pairs_won`.

    Rolling them together, one face at a time, is far cheaper than trying each hand against each.
    `None` if the uses of the two names are not of that kind.
    """
    (first, first_uses), (second, second_uses) = uses.items()
    if first_uses is None or second_uses is None:
        return None
    shared = [use for use in first_uses if second in use.needs]
    mirrored = {use.node for use in second_uses if first in use.needs}
    if not shared or {use.node for use in shared} != mirrored:
        return None
    if not all(_compares(use.node, uses) for use in shared):
        return None
    memo, inside = compiler.memo, compiler.with_names(uses)
    together = [pool_questions.pair_asker(inside, use.node, list(uses)) for use in shared]
    places: list[dict[object, int]] = [{u.node: at for at, u in enumerate(shared)} for _ in uses]
    alone: list[tuple[int, pool_questions.Ask]] = []
    for side, each in enumerate((first_uses, second_uses)):
        for key, use in _by_key([use for use in each if use.node not in mirrored]).items():
            places[side][key] = len(together) + len(alone)
            alone.append((side, pool_questions.asker(compiler, use)))
    roll_first, roll_second = each_way(compiler, mode), pool_binder(inside, second_uses, mode)

    def answered(names: Names, pair: PoolPair) -> Results:
        asked = [ask(names, pair) for ask in together]
        asked += [pair.about(side, ask(names, pair.pools[side], None)) for side, ask in alone]
        return _answers(pair.pool, asked, memo)

    def bind(lefts: Any, rights: Any, names: Names, work: Callable[[Names], Any]) -> Any:
        def with_both(values: Any) -> Any:
            return work({first: Answers(places[0], values), second: Answers(places[1], values)})

        def with_left(left: Any) -> Any:
            known = {**names, first: left}
            return roll_second(rights, known, lambda right: work({first: left, second: right}))

        pair = PoolPair.of(lefts[0][1], rights[0][1]) if len(lefts) == len(rights) == 1 else None
        if pair and (found := _tried(partial(answered, names, pair), memo)):
            return for_each_case(found, with_both, mode, memo)
        return roll_first(lefts, names, with_left)

    return bind


def _compares(node: syntax.FormulaNode, pools: Collection[str]) -> bool:
    """Whether a use is `pairs_won`, or a loop through faces that do not depend on the pools."""
    if isinstance(node, syntax.Each):
        return set(pools).isdisjoint(syntax.free_names(node.items))
    return isinstance(node, syntax.Call) and node.name == "pairs_won"
