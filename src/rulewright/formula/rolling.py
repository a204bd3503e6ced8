"""Compiles dice, pools, and the functions that read them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import product
from math import prod
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice import explosions, operations, pools, questions
from rulewright.dice.arithmetic import apply
from rulewright.dice.distribution import Distribution, Roll, as_distribution, mix
from rulewright.dice.face_sweep import Group
from rulewright.dice.faces import Faces
from rulewright.dice.limits import Budget, check_size
from rulewright.dice.pools import Pool
from rulewright.dice.questions import Question, Total
from rulewright.dice.tail import Outcome, Tail, bounds, hull
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.compiler import Compiler
from rulewright.formula.memo import Memo
from rulewright.formula.signatures import KEEP_FUNCTIONS, POOL_FUNCTIONS, arguments
from rulewright.formula.structure import LOOSE_DICE, LOOSE_HINT
from rulewright.formula.syntax import FACE, Call
from rulewright.formula.values import (
    Mode,
    Names,
    Rolled,
    Step,
    convert,
    for_each,
    for_each_pool,
    in_mode,
    merge,
    total,
    traversal_cost,
    whole,
)


def _ask(pool: Any, question: Question, memo: Memo) -> Roll:
    if type(pool) is Pool:
        found: Roll = memo.cached((pool, question), pools.ask, pool, question, memo.budget)
        return found
    memo.budget.spend(20 + 10 * len(dice := _dice_of(pool)))
    return question.answer(questions.descending(dice))


def _dice_of(pool: Rolled | tuple[Any, ...]) -> Sequence[Outcome]:
    return pool.dice if isinstance(pool, Rolled) else [total(entry) for entry in pool]


def size_of(pool: Pool | Rolled | tuple[Any, ...]) -> int:
    return len(pool.dice if isinstance(pool, Rolled) else pool)


def _result(pool: Pool | Rolled, mode: Mode, memo: Memo) -> Any:
    if mode is Mode.POOL:
        return [(1, pool)]
    return total(pool) if isinstance(pool, Rolled) else _ask(pool, Total(0, len(pool)), memo)


def _plain_die(sides: int | str, budget: Budget) -> Distribution:
    if sides == "F":
        return Distribution.of((-1, 0, 1))
    if isinstance(sides, str):
        digits = ["12345678"[: int(size)] for size in sides]
        budget.spend(20 * prod(map(len, digits)))
        return Distribution.of(int("".join(faces)) for faces in product(*digits))
    check_size(sides, 1)
    budget.spend(5 * sides)
    return Distribution.of(range(1, sides + 1))


def _top_face(die: Distribution) -> Faces:
    die.require_numbers()
    return Faces(tuple(die.numbers[-1:]))


def _exploded(die: Distribution, counted: Faces | None, memo: Memo) -> Distribution:
    score = (lambda face: face) if counted is None else counted.match
    stops, goes = explosions.split_faces(die, _top_face(die), score, memo.budget)
    return explosions.explode(stops, goes, memo.depth, memo.budget)


def dice(
    compiler: Compiler,
    node: syntax.Dice,
    mode: Mode,
    counted: Callable[[Names], Faces] | None = None,
) -> Step:
    """Compile dice such as `3d6!`. With `counted`, every die rolled scores 1 on those faces."""
    if node.explosion == "!" and mode is Mode.POOL:
        raise fault(LOOSE_DICE, hint=LOOSE_HINT)
    memo, special = compiler.memo, isinstance(node.sides, str)
    sides = (lambda _: node.sides) if isinstance(node.sides, str) else compiler.number(node.sides)

    def rolled(names: Names, size: Any) -> Any:
        size = size if special else whole(size, "the number of a die's sides", 1)
        die = memo.cached(("d", size), _plain_die, size, memo.budget)
        if node.explosion:
            faces = counted(names) if counted else None
            die = memo.cached(("!", size, faces), _exploded, die, faces, memo)
        return _result(Pool.of([(die, node.count)]), mode, memo)

    return lambda names: for_each(sides(names), partial(rolled, names), mode, memo.budget)


def repeated(compiler: Compiler, node: syntax.Of, mode: Mode) -> Step:
    count, roll, memo = (
        compiler.number(node.count),
        compiler.metered(node.roll, Mode.NUMBER),
        compiler.memo,
    )

    def pool(names: Names, many: Any) -> Any:
        if type(many) is Tail and mode is not Mode.POOL:
            each = hull(outcome for outcome, _ in as_distribution(roll(names)).weighted())
            found = bounds(operations.multiply(operations.larger(0, many), each))
            growing = operations.equal(each, 0) == 0
            return replace(found, settles=found.settles and (growing or many.vanishes))
        many = whole(many, "the number of dice")
        groups = [(as_distribution(roll(names)), many)] if many > 0 else []
        return _result(Pool.of(groups), mode, memo)

    return lambda names: for_each(count(names), partial(pool, names), mode, memo.budget)


def listing(compiler: Compiler, node: syntax.Listing, mode: Mode) -> Step:
    items = [compiler.compile(item, Mode.VALUE) for item in node.items]

    def run(names: Names) -> Any:
        entries = tuple(item(names) for item in items)
        compiler.budget.spend(traversal_cost(entries))
        if not any(type(entry) is Distribution for entry in entries):
            return convert(entries, mode)
        if mode is Mode.POOL:
            return [(1, Pool.of([(as_distribution(total(entry)), 1) for entry in entries]))]
        return reduce(lambda a, b: apply("+", a, b, compiler.budget), map(total, entries))

    return run


def _join(compiler: Compiler, call: Call, mode: Mode) -> Step:
    parts, memo = [compiler.compile(part, Mode.POOL) for part in call.arguments], compiler.memo
    budget = memo.budget

    def joined(first: Any, second: Any) -> Any:
        budget.spend(10 * (size_of(first) + size_of(second)))
        if type(first) is not Pool and type(second) is not Pool:
            return [(1, Rolled((*_dice_of(first), *_dice_of(second))))]
        groups: list[Group] = []
        for pool, other in (first, second), (second, first):
            if type(pool) is not Pool:
                groups += [(as_distribution(die), 1) for die in _dice_of(pool)]
            elif pool.keeps_all:
                groups += pool.groups
            else:
                hands = pools.distinct_hands(pool, [questions.EveryDie(0, len(pool))], budget)
                return merge(
                    [(w, joined(Rolled(hand), other)) for w, hand in hands], Mode.POOL, budget
                )
        return [(1, Pool.of(groups))]

    def both(lefts: Any, rights: Any) -> Any:
        def with_left(left: Any) -> Any:
            return for_each_pool(rights, partial(joined, left), Mode.POOL, budget)

        return for_each_pool(lefts, with_left, Mode.POOL, budget)

    def run(names: Names) -> Any:
        found = reduce(both, (part(names) for part in parts), [(1, Rolled(()))])
        return for_each_pool(found, lambda pool: _result(pool, mode, memo), mode, budget)

    return run


def _keep_function(compiler: Compiler, call: Call, mode: Mode) -> Step:
    source, memo = compiler.compile(arguments(call)["pool"], Mode.POOL), compiler.memo
    window = pool_arguments.window(compiler, call)

    def part(names: Names, pool: Any) -> Any:
        start, stop = window(names, size := size_of(pool))
        if type(pool) is Pool:
            return _result(pool.part(start, stop), mode, memo)
        memo.budget.spend(30 + 5 * size)
        return _result(Rolled(questions.kept(_dice_of(pool), start, stop)), mode, memo)

    return lambda names: for_each_pool(source(names), partial(part, names), mode, memo.budget)


def _pool_function(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo = arguments(call), compiler.memo
    if isinstance(loose := given["pool"], syntax.Dice) and loose.explosion == "!":
        counted = pool_arguments.faces(compiler, given["face"])
        return in_mode(dice(compiler, loose, Mode.NUMBER, counted), mode)
    source, question = (
        compiler.compile(given["pool"], Mode.POOL),
        pool_arguments.reading(compiler, call),
    )

    def answer(names: Names, pool: Any) -> Roll:
        if call.name == "length":
            return size_of(pool)
        return _ask(pool, question(names, 0, size_of(pool)), memo)

    def run(names: Names) -> Any:
        return for_each_pool(source(names), partial(answer, names), Mode.NUMBER, memo.budget)

    return in_mode(run, mode)


def _die(compiler: Compiler, call: Call, mode: Mode) -> Step:
    entries = [compiler.compile(entry, Mode.VALUE) for entry in call.arguments]

    def run(names: Names) -> Distribution:
        found = (entry(names) for entry in entries)
        faces = [face for entry in found for face in (entry if type(entry) is tuple else (entry,))]
        if not faces:
            raise fault("this die has no faces")
        return mix([(1, total(face)) for face in faces], compiler.budget)

    return in_mode(run, mode)


def _explode(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo, budget = arguments(call), compiler.memo, compiler.budget
    base, extra, depth = (
        compiler.number(given[word]) if word in given else None
        for word in ("die", "extra", "depth")
    )
    on = pool_arguments.faces(compiler, given["on"]) if "on" in given else None
    value = (
        compiler.with_names([FACE]).metered(given["value"], Mode.NUMBER)
        if "value" in given
        else None
    )
    if extra and depth:
        hint = "give the `extra` roll its own depth: `extra=explode(d10, depth=2)`"
        raise fault("`explode` takes `extra` or `depth`, not both", hint=hint)

    def run(names: Names) -> Distribution:
        die = as_distribution(base(names) if base else 0)
        score = (lambda face: value({**names, FACE: face})) if value else (lambda face: face)
        faces = on(names) if on else _top_face(die)
        stops, goes = explosions.split_faces(die, faces, score, budget)
        if extra:
            return explosions.explode_with_extra(stops, goes, extra(names), budget)
        if depth:
            return explosions.explode_at_most(
                stops, goes, whole(depth(names), "`depth`", 0), budget
            )
        return explosions.explode(stops, goes, memo.depth, budget)

    return in_mode(run, mode)


def _reroll(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given = arguments(call)
    base = compiler.number(given["die"])
    on = pool_arguments.faces(compiler, given["on"]) if "on" in given else None
    times = compiler.number(given["times"]) if "times" in given else lambda _: 1

    def run(names: Names) -> Distribution:
        die = as_distribution(base(names))
        faces = on(names) if on else Faces(tuple(die.outcomes[:1]))
        compiler.budget.spend(10 * len(die) * len(faces))
        return explosions.reroll(die, faces, whole(times(names), "`times`", 0), compiler.budget)

    return in_mode(run, mode)


BUILDERS: dict[str, Callable[[Compiler, Call, Mode], Step]] = {
    **dict.fromkeys(KEEP_FUNCTIONS, _keep_function),
    **dict.fromkeys(POOL_FUNCTIONS, _pool_function),
    "die": _die,
    "explode": _explode,
    "join": _join,
    "reroll": _reroll,
}
