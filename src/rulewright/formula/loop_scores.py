"""Turns a loop over a pool's dice or faces into a question, by scoring each turn in advance."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import product
from math import prod
from operator import add
from typing import Any

from rulewright.dice import operations
from rulewright.dice.distribution import Distribution
from rulewright.dice.folds import NO_SCORE, BestByFace, FoldOfCounts, SumByFace
from rulewright.dice.questions import EveryResult, Question, Tally
from rulewright.dice.tail import Outcome, Tail
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.pool_uses import Use, counted_face, counts
from rulewright.formula.values import Answers, Mode, Names, Undecided, has_tail


class LoopScores:
    """Runs a loop's body for each item, and for each count that it may find of the pools.

    Each method raises `Undecided` if the results do not make a question.
    """

    def __init__(
        self,
        compiler: Compiler,
        node: syntax.Each,
        uses: Mapping[str, Sequence[Use]] | None = None,
    ) -> None:
        """`uses` are the calls of `count` in the loop, for each pool's name."""
        self._uses = {name: found for name, found in (uses or {}).items() if found}
        self._compiler, self._node = compiler, node
        self._inside = inside = compiler.with_names([*self._uses, node.name])
        self._body = inside.metered(
            node.body, Mode.VALUE if node.function == "list" else Mode.NUMBER
        )
        self._passes = pool_arguments.loop_test(inside, node)
        self._items = cache(partial(pool_arguments.loop_items, compiler, node, Mode.POOL))
        self._combine: Callable[[Any, Any], Any] = add if node.function == "sum" else max
        self._nothing = 0 if node.function == "sum" else NO_SCORE
        self._places = {n: {use.node: 0 for use in found} for n, found in self._uses.items()}
        self.are_rows = bool(compiler.runtime.column_finder.read_in_loop(node))

    def results(self, names: Names, items: Mapping[Outcome, Any]) -> dict[Outcome, Any]:
        """The body's result for each face whose item passes the loop's test."""
        scopes = {face: {**names, self._node.name: item} for face, item in items.items()}
        return {face: self._body(scope) for face, scope in scopes.items() if self._passes(scope)}

    def over_dice(
        self, names: Names, items: Mapping[Outcome, Any], start: int, stop: int
    ) -> Question:
        """The question for a loop through the dice from `start` to `stop`."""
        function, sizes = self._node.function, range(1, stop - start + 1)
        if self._uses and has_tail(tuple(items)):
            raise Undecided(settles=False)
        if self._uses:
            table = {
                face: [self._score(self._scope(names, item, [n]), 0, n) for n in sizes]
                for face, item in items.items()
            }
        else:
            results = self.results(names, items)
            kinds = set(map(type, results.values()))
            if function == "list" or Distribution in kinds or (function != "sum" and Tail in kinds):
                return EveryResult(start, stop, tuple(results.items()))
            if function == "sum":
                return Tally(start, stop, tuple(results.items()))
            scores = {face: self._ranked(result, None, 0) for face, result in results.items()}
            table = {face: [scores.get(face, NO_SCORE)] * len(sizes) for face in items}
        rows = {face: (self._nothing, *row) for face, row in table.items()}
        return self._by_face(start, stop, rows, self._nothing)

    def over_faces(self, names: Names, faces: Sequence[Outcome], sizes: Sequence[int]) -> Question:
        """The question for a loop through a list, with pools of these sizes and these faces."""
        lists = self._items()(names)
        if len(lists) > 1 or type(items := lists[0][1]) is not tuple or has_tail(items):
            raise Undecided(settles=False)
        if self.are_rows or tuple in map(type, items):
            raise Undecided(settles=False)
        if not all(counts(use, self._node.name) for uses in self._uses.values() for use in uses):
            return self._over_several_faces(names, items, faces, sizes[0])
        tails = [face for face in faces if type(face) is Tail]
        if any(operations.equal(tail, item) != 0 for tail in tails for item in items):
            raise Undecided(settles=False)
        self._compiler.budget.spend(10 * (len(faces) + len(items)) * prod(n + 1 for n in sizes))
        every, base = list(product(*(range(size + 1) for size in sizes))), self._nothing
        rows = dict.fromkeys(faces, (self._nothing,) * len(every))
        for place, item in enumerate(items):
            possible = every if item in rows else every[:1]
            row = [self._score(self._scope(names, item, found), place) for found in possible]
            if item in rows:
                rows[item] = tuple(map(self._combine, rows[item], row))
            else:
                base = self._combine(base, row[0])
        return self._by_face(0, sizes[0], rows, base)

    def _over_several_faces(
        self, names: Names, items: Sequence[Any], faces: Sequence[Outcome], size: int
    ) -> Question:
        """The same, where a turn counts other faces than its own item."""
        if len(self._uses) > 1:
            raise Undecided(settles=False)
        ((name, uses),) = self._uses.items()
        wanted = filter(None, (counted_face(use.node, name) for use in uses))
        counted = [pool_arguments.faces(self._inside, node) for node in wanted]
        self._compiler.budget.spend(20 * len(items) * len(uses) * len(faces))
        scopes = [{**names, self._node.name: item} for item in items]
        turns = tuple(
            tuple(_matching(each(scope).match, faces) for each in counted) for scope in scopes
        )
        places: dict[object, int] = {use.node: at for at, use in enumerate(uses)}

        @cache
        def score(turn: int, found: tuple[int, ...]) -> Any:
            return self._score({**scopes[turn], name: Answers(places, found)}, turn)

        return FoldOfCounts(0, size, tuple(faces), turns, score, self._combine, self._nothing)

    def _scope(self, names: Names, item: Any, found: Sequence[int]) -> Names:
        scope = {**names, self._node.name: item}
        for (name, places), count in zip(self._places.items(), found, strict=False):
            scope[name] = Answers(places, (count,))
        return scope

    def _score(self, scope: Names, place: int, times: int = 1) -> Any:
        """The score of one turn, in the form that `dice.folds` combines."""
        if not self._passes(scope):
            return self._nothing
        return self._ranked(self._body(scope), scope[self._node.name], place, times)

    def _ranked(self, result: Any, item: Any, place: int, times: int = 1) -> Any:
        function = self._node.function
        if type(result) is not int:
            # Only `best` itself knows how to compare scores that are not exact.
            is_rounded = function == "best" and not self._compiler.memo.exact
            if is_rounded or isinstance(result, Distribution | Tail | str):
                raise Undecided(settles=False)
        if function == "sum":
            return result * times
        if function == "best":
            return result, -place, item
        return result if function == "max" else -result, result

    def _by_face(self, start: int, stop: int, rows: Mapping[Outcome, Any], base: Any) -> Question:
        kind = SumByFace if self._node.function == "sum" else BestByFace
        return kind(start, stop, tuple(rows.items()), base)


def _matching(match: Any, faces: Sequence[Outcome]) -> frozenset[Outcome]:
    verdicts = {face: match(face) for face in faces}
    if Tail in map(type, verdicts.values()):
        raise Undecided(settles=False)
    return frozenset(face for face, verdict in verdicts.items() if verdict)
