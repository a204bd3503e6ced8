"""Compiles each use of a named pool into the question that it asks of the dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rulewright.dice import questions
from rulewright.dice.distribution import Distribution
from rulewright.dice.pools import Pool
from rulewright.dice.questions import Question
from rulewright.dice.tail import Outcome, Tail
from rulewright.dice.views import PoolPair, RenumberedPool, about_values
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.loop_scores import LoopScores
from rulewright.formula.pool_uses import Use, counted_column
from rulewright.formula.signatures import KEEP_FUNCTIONS, POOL_FUNCTIONS, arguments
from rulewright.formula.syntax import Call, FormulaNode, free_names
from rulewright.formula.values import Names, Rolled, Undecided

Ask = Callable[[Names, Pool, RenumberedPool | None], Question]
"""Gives the question for a pool. A pool of rows comes with its columns.

Raises `Undecided` if no one question will do, so that every roll has to be listed.
"""


class _Part(NamedTuple):
    """The dice that a formula such as `highest(p.rank, 3)` takes of a pool."""

    pool: Pool
    start: int
    stop: int
    values: Mapping[Any, Outcome] | None = None
    """What each face stands for, if not itself. Faces that are not here are left out."""
    rows: Sequence[Outcome] | None = None
    """The row that each face stands for, if no column has been named."""

    @property
    def shown(self) -> list[Outcome]:
        """The different values that the dice can show."""
        return self.pool.faces if self.values is None else list(dict.fromkeys(self.values.values()))

    def items(self) -> dict[Outcome, Any]:
        """What a loop's name is, for a die that shows each value."""
        if self.rows:
            return {face: Rolled((row,)) for face, row in reversed(list(enumerate(self.rows)))}
        return {face: face for face in self.shown}

    def about(self, question: Question) -> Question:
        """A question about these dice, as one about the pool."""
        if self.values is None:
            return question
        values = list(self.values.values())
        is_top = list(self.values) == self.pool.faces[: len(values)]
        is_in_order = str not in map(type, values) and values == questions.descending(values)
        if is_top and is_in_order and isinstance(question, questions.Additive):
            # The dice keep their places, so only their scores change.
            scores = tuple([(face, question.score(value)) for face, value in self.values.items()])
            return questions.Tally(question.start, question.stop, scores)
        return about_values(question, self.values, len(self.pool))


_PartFinder = Callable[[Names, Pool, RenumberedPool | None], _Part]


def _no_question() -> Undecided:
    return Undecided(settles=False)


def asker(compiler: Compiler, use: Use) -> Ask:
    compiler, node = compiler.for_formula(use.formula) if use.formula else compiler, use.node
    if use.terms is not None:
        return _sum_of_columns(use.terms)
    if isinstance(node, syntax.Each):
        return _loop(compiler, node, use.name)
    if isinstance(node, Call) and node.name == "pairs_won":
        return _only_in_a_pair
    read, pool = _reading(compiler, use)
    find, takes_rows = _part(compiler, pool), isinstance(node, Call) and node.name == "length"

    def ask(names: Names, pool: Pool, view: RenumberedPool | None) -> Question:
        part = find(names, pool, view)
        if (part.rows and not takes_rows) or (view and use.tied_with):
            raise _no_question()
        return part.about(read(names, part.start, part.stop))

    return ask


def _only_in_a_pair(*_: object) -> Question:
    raise _no_question()


def _reading(compiler: Compiler, use: Use) -> tuple[pool_arguments.Reading, FormulaNode]:
    """What a use asks, and the node for the dice that it asks about."""
    node = use.node
    if not isinstance(node, Call) or node.name not in POOL_FUNCTIONS:
        kind = questions.EveryDie if use.is_pooled else questions.Total
        return lambda _, start, stop: kind(start, stop), node
    pool, is_highest = arguments(node)["pool"], use.tied_with == "highest"
    if use.tied_with:
        return lambda _, start, stop: questions.Ties(start, stop, is_highest), pool
    return pool_arguments.reading(compiler, node), pool


def _sum_of_columns(terms: Sequence[tuple[int, str]]) -> Ask:
    def ask(_: Names, pool: Pool, view: RenumberedPool | None) -> Question:
        if view is None:
            raise _no_question()
        return view.tally(terms)

    return ask


def _part(compiler: Compiler, node: FormulaNode) -> _PartFinder:
    if isinstance(node, syntax.Each):
        return _listed_part(compiler, node)
    if not isinstance(node, Call) or node.name not in KEEP_FUNCTIONS:
        column = node.column if isinstance(node, syntax.ColumnOf) else None
        return lambda _, pool, view: _whole(pool, view, column)
    inner, window = _part(compiler, arguments(node)["pool"]), pool_arguments.window(compiler, node)

    def narrowed(names: Names, pool: Pool, view: RenumberedPool | None) -> _Part:
        if (part := inner(names, pool, view)).rows:
            raise _no_question()
        first, last = window(names, part.stop - part.start)
        return part._replace(start=part.start + first, stop=part.start + last)

    return narrowed


def _whole(pool: Pool, view: RenumberedPool | None, column: str | None) -> _Part:
    if column is None:
        return _Part(pool, 0, len(pool), rows=view.examples if view else None)
    if view is None:
        raise _no_question()
    return _Part(pool, 0, len(pool), view.columns[column])


def _listed_part(compiler: Compiler, node: syntax.Each) -> _PartFinder:
    """`[k + 1 for k in p if k > 1]` is a pool whose faces stand for other values."""
    inner, scores = _part(compiler, node.items), LoopScores(compiler, node)

    def listed(names: Names, pool: Pool, view: RenumberedPool | None) -> _Part:
        part = inner(names, pool, view)
        results = scores.results(names, part.items())
        # A tail is known to be above the other faces only if the list changes none of them.
        is_changed = any(face != result for face, result in results.items())
        if {Distribution, tuple, Tail if is_changed else None} & set(map(type, results.values())):
            raise _no_question()
        values = {face: face for face in pool.faces} if part.values is None else part.values
        kept = {face: results[value] for face, value in values.items() if value in results}
        return _Part(pool, 0, len(pool), kept)

    return listed


def _loop(compiler: Compiler, node: syntax.Each, name: str) -> Ask:
    uses = compiler.runtime.use_finder.in_loop(node, name) or ()
    scores = LoopScores(compiler, node, {name: uses})
    if name not in free_names(node.items, indexed=True):
        column = counted_column(uses[0].node)

        def over_faces(names: Names, pool: Pool, view: RenumberedPool | None) -> Question:
            if (part := _whole(pool, view, column)).rows:
                raise _no_question()
            return part.about(scores.over_faces(names, part.shown, [len(pool)]))

        return over_faces
    find = _part(compiler, node.items)

    def over_dice(names: Names, pool: Pool, view: RenumberedPool | None) -> Question:
        part = find(names, pool, view)
        if bool(part.rows) != scores.are_rows or (part.rows and uses):
            raise _no_question()
        return part.about(scores.over_dice(names, part.items(), part.start, part.stop))

    return over_dice


def pair_asker(
    compiler: Compiler, node: FormulaNode, pools: Sequence[str]
) -> Callable[[Names, PoolPair], Question]:
    """Compile a use of two pools: a loop that counts a face in both, or `pairs_won`."""
    if isinstance(node, syntax.Each):
        finder = compiler.runtime.use_finder
        scores = LoopScores(compiler, node, {n: finder.in_loop(node, n) or () for n in pools})

        def over_faces(names: Names, pair: PoolPair) -> Question:
            if not all(pool.keeps_all for pool in pair.pools):
                raise _no_question()
            return pair.about_both(scores.over_faces(names, pair.faces, list(map(len, pair.pools))))

        return over_faces
    side = pools.index(free_names(node)[0])

    def pairs_won(_: Names, pair: PoolPair) -> Question:
        if (question := pair.pairs_won(side)) is None:
            raise _no_question()
        return question

    return pairs_won
