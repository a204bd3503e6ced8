"""Compiles each use of a named pool into the question that it asks of the dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import chain, product
from math import prod
from typing import Any

from rulewright.dice import operations, questions
from rulewright.dice.distribution import Distribution
from rulewright.dice.pools import Pool
from rulewright.dice.questions import Question, descending
from rulewright.dice.tail import Outcome, Tail
from rulewright.dice.views import PoolPair, RenumberedPool
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.pool_uses import Use, column_terms, counted_column
from rulewright.formula.signatures import KEEP_FUNCTIONS, POOL_FUNCTIONS, arguments
from rulewright.formula.syntax import Call, FormulaNode, free_names
from rulewright.formula.values import Mode, Names, Rolled, Undecided

Ask = Callable[[Names, Pool, RenumberedPool | None], Question]
"""Gives the question for a pool. A pool of rows comes with its columns.

Raises `Undecided` if no one question will do.
"""
Scores = Callable[
    [Names, Mapping[Outcome, Outcome], Mapping[str, int]], tuple[tuple[Any, ...], ...]
]
"""Takes the names, a die to stand for each face from the top down, and the size of each pool."""


def asker(compiler: Compiler, use: Use) -> Ask:
    compiler, node = compiler.for_formula(use.formula) if use.formula else compiler, use.node
    if use.counts_ties:
        is_top = isinstance(node, Call) and node.name == "highest"
        return lambda _, pool, view: questions.Ties(0, len(pool), is_top)
    if isinstance(node, syntax.Arithmetic):
        return _tally(node, use.name)
    if isinstance(node, syntax.Each):
        return _fold(compiler.with_names([use.name]), node, use.name)
    if isinstance(node, Call) and node.name == "length":
        return lambda *_: questions.Total(0, 0)
    read: pool_arguments.Reading = lambda _, start, stop: questions.Total(start, stop)  # noqa: E731
    if isinstance(node, Call) and node.name in POOL_FUNCTIONS:
        read, node = pool_arguments.reading(compiler, node), arguments(node)["pool"]
    places, column = _part(compiler, node)
    return lambda names, pool, view: _about(read(names, *places(names, len(pool))), column, view)


def _part(compiler: Compiler, node: FormulaNode) -> tuple[pool_arguments.Window, str | None]:
    """The places and the column that `highest(p.value, 3)` and the like take of a pool."""
    windows: list[pool_arguments.Window] = []
    while isinstance(node, Call) and node.name in KEEP_FUNCTIONS:
        windows.insert(0, pool_arguments.window(compiler, node))
        node = arguments(node)["pool"]

    def places(names: Names, size: int) -> tuple[int, int]:
        start, stop = 0, size
        for narrow in windows:
            first, last = narrow(names, stop - start)
            start, stop = start + first, start + last
        return start, stop

    return places, node.column if isinstance(node, syntax.ColumnOf) else None


def _about(question: Question, column: str | None, view: RenumberedPool | None) -> Question:
    if column is None and view is None:
        return question
    if column is None or view is None:
        raise Undecided(settles=False)
    return view.about(column, question)


def _tally(node: syntax.Arithmetic, name: str) -> Ask:
    """`p.success - p.failure` asks one question, and not two."""
    terms = [(1 if sign == "+" else -1, term.column) for sign, term in column_terms(node, name)]

    def ask(_: Names, pool: Pool, view: RenumberedPool | None) -> Question:
        if view is None:
            raise Undecided(settles=False)
        return view.tally(terms)

    return ask


def _fold(compiler: Compiler, node: syntax.Each, name: str) -> Ask:
    is_over_pool = name in free_names(node.items)
    if is_over_pool:
        places, column = _part(compiler, node.items)
    else:
        inside = [part for part, bound in syntax.scoped_children(node) if bound]
        uses = (compiler.runtime.use_finder.uses(part, name, False) or () for part in inside)
        places, column = None, counted_column(next(chain(*uses)).node)
    scores = _scores(compiler, node, is_over_pool)
    is_over_rows = bool(compiler.runtime.column_finder.read_in_loop(node))

    def ask(names: Names, pool: Pool, view: RenumberedPool | None) -> Question:
        if is_over_rows and not (view and isinstance(node.items, syntax.Name) and is_over_pool):
            raise Undecided(settles=False)
        dice = {face: face for die, _ in pool.groups for face, _ in die.weighted()}
        if view and column:
            dice = dict(zip(view.values[column], view.examples, strict=True))
        elif view and is_over_rows:
            dice = dict(enumerate(view.examples))
        faces = {face: dice[face] for face in descending(list(dice))}
        start, stop = places(names, len(pool)) if places else (0, len(pool))
        table = scores(names, faces, {name: stop - start})
        fold = questions.Fold(start, stop, node.function, table)
        return fold if is_over_rows else _about(fold, column, view)

    return ask


def pair_asker(compiler: Compiler, use: Use, other: str) -> Callable[[Names, PoolPair], Question]:
    node = use.node
    assert isinstance(node, syntax.Each)
    scores, function = _scores(compiler, node, is_over_pool=False), node.function

    def ask(names: Names, pair: PoolPair) -> Question:
        sizes = dict(zip((use.name, other), map(len, pair.pools), strict=True))
        return pair.fold(function, scores(names, {face: face for face in pair.faces}, sizes))

    return ask


def _scores(compiler: Compiler, node: syntax.Each, is_over_pool: bool) -> Scores:
    """What a loop makes of each face, for each number of dice that may show it in each pool."""
    inside, budget = compiler.with_names([node.name]), compiler.budget
    body, passes = inside.metered(node.body, Mode.NUMBER), pool_arguments.loop_test(inside, node)
    source = None if is_over_pool else pool_arguments.loop_items(compiler, node, Mode.POOL)

    are_rows = bool(compiler.runtime.column_finder.read_in_loop(node))

    def score(scope: Names, times: int, place: int) -> Any:
        if not times or not passes(scope):
            return None
        if isinstance(found := body(scope), Distribution | Tail | str):
            raise Undecided(settles=False)
        if node.function == "best":
            return found, -place
        return operations.multiply(found, times) if node.function == "sum" else found

    def table(names: Names, faces: Mapping[Outcome, Outcome], sizes: Mapping[str, int]) -> Any:
        lists = source(names) if source else [(1, tuple(faces))]
        if len(lists) > 1 or type(items := lists[0][1]) is not tuple or Tail in map(type, faces):
            raise Undecided(settles=False)
        if tuple in map(type, items) or Tail in map(type, items):
            raise Undecided(settles=False)
        budget.spend(len(faces) * (len(items) + 30 * prod(size + 1 for size in sizes.values())))

        def row(face: Outcome) -> tuple[Any, ...]:
            listed = items.count(face)
            place, found = items.index(face) if listed else 0, []
            for counts in product(*(range(size + 1) for size in sizes.values())):
                hands = {
                    name: Rolled((faces[face],) * n) for name, n in zip(sizes, counts, strict=True)
                }
                scope = {**names, **hands, node.name: Rolled((faces[face],)) if are_rows else face}
                found.append(score(scope, counts[0] if is_over_pool else listed, place))
            return tuple(found)

        return tuple(map(row, faces))

    return table
