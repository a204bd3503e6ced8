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
from rulewright.dice.tail import Outcome, Tail, bounds, hull, undecided
from rulewright.formula import pool_arguments, syntax
from rulewright.formula.branches import Discarded, attempt, for_each, for_each_pool, merge
from rulewright.formula.compiler import Compiler
from rulewright.formula.conditions import repeatedly, unconditional
from rulewright.formula.memo import Memo
from rulewright.formula.moves import Moves, added
from rulewright.formula.rows import RowFace
from rulewright.formula.signatures import KEEP_FUNCTIONS, POOL_FUNCTIONS, arguments
from rulewright.formula.structure import LOOSE_DICE, LOOSE_HINT, PENETRATING_HINT
from rulewright.formula.syntax import FACE, Call
from rulewright.formula.values import (
    Mode,
    Names,
    Rolled,
    Step,
    convert,
    in_mode,
    total,
    traversal_cost,
    whole,
)

MAX_EQUAL_ENTRIES = 100
"""Up to this many, `6 of 7` is a list, so that its entries can be read and replaced."""


def _ask(pool: Any, question: Question, memo: Memo) -> Roll:
    if type(pool) is Pool:
        found: Roll = memo.cached((pool, question), pools.ask, pool, question, memo.budget)
        return found
    memo.budget.spend(20 + 10 * len(dice := dice_of(pool)))
    return question.answer(pool.ordered if type(pool) is Rolled else questions.descending(dice))


def dice_of(pool: Rolled | tuple[Any, ...]) -> Sequence[Outcome]:
    return pool.dice if isinstance(pool, Rolled) else [total(entry) for entry in pool]


def size_of(pool: Pool | Rolled | tuple[Any, ...]) -> int:
    return len(pool.dice if isinstance(pool, Rolled) else pool)


def result(pool: Pool | Rolled | tuple[Any, ...], mode: Mode, memo: Memo) -> Any:
    """A pool in the form that `mode` calls for."""
    if mode >= Mode.POOL:
        return [(1, pool)]
    if type(pool) is not Pool:
        return convert(pool, mode)
    is_one_die = len(pool) == 1 and pool.keeps_all
    return pool.groups[0][0] if is_one_die else _ask(pool, Total(0, len(pool)), memo)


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
    return explosions.explode(stops, goes, memo.depth.rolls, memo.budget)


def _penetrating(die: Distribution, memo: Memo) -> Distribution:
    """`d6!p` explodes, and each added die counts 1 less."""
    budget, top = memo.budget, _top_face(die)
    added = explosions.split_faces(die, top, lambda face: operations.subtract(face, 1), budget)
    extra = explosions.explode(*added, memo.depth.rolls, budget)
    first = explosions.split_faces(die, top, lambda face: face, budget)
    return explosions.explode_with_extra(*first, extra, budget)


def _rerolled(
    die: Distribution, low: int | None, high: int | None, once: bool, budget: Budget
) -> Distribution:
    on = Faces(ranges=((low, high),))
    if once:
        return explosions.reroll(die, on, 1, budget)
    return explosions.reroll_until_passed(die, on, budget)


def dice(
    compiler: Compiler,
    node: syntax.Dice,
    mode: Mode,
    counted: Callable[[Names], Faces] | None = None,
) -> Step:
    """Compile dice such as `3d6!`. With `counted`, every die rolled scores 1 on those faces."""
    if node.explosion in ("!", "!p") and mode >= Mode.POOL:
        raise fault(LOOSE_DICE, hint=LOOSE_HINT if node.explosion == "!" else PENETRATING_HINT)
    memo, special = compiler.memo, isinstance(node.sides, str)
    sides = (lambda _: node.sides) if isinstance(node.sides, str) else compiler.number(node.sides)

    def rolled(names: Names, size: Any) -> Any:
        size = size if special else whole(size, "the number of a die's sides", 1)
        die = memo.cached(("d", size), _plain_die, size, memo.budget)
        if node.rerolled:
            die = memo.cached((die, node.rerolled), _rerolled, die, *node.rerolled, memo.budget)
        elif node.explosion == "!p":
            die = memo.cached(("!p", size), _penetrating, die, memo)
        elif node.explosion:
            faces = counted(names) if counted else None
            die = memo.cached(("!", size, faces), _exploded, die, faces, memo)
        return result(Pool.of([(die, node.count)]), mode, memo)

    return lambda names: for_each(sides(names), partial(rolled, names), mode, memo)


def repeated(compiler: Compiler, node: syntax.Of, mode: Mode) -> Step:
    count, memo = compiler.number(node.count), compiler.memo
    if mode is Mode.MOVES:
        return _repeated_moves(compiler, count, compiler.compile(node.roll, mode))
    roll = _one_die(compiler, node.roll, mode)

    def pool(names: Names, many: Any) -> Any:
        if type(many) is Tail and mode < Mode.POOL:
            if (tried := attempt(memo, roll, names)).kept is not None:
                raise Discarded(undecided(settles=False))
            each = hull(outcome for outcome, _ in as_distribution(tried.value).weighted())
            found = bounds(operations.multiply(operations.larger(0, many), each))
            growing = operations.equal(each, 0) == 0
            return replace(found, settles=found.settles and (growing or many.vanishes))
        many = whole(many, "the number of dice")
        if many <= 0:
            return result(Pool.of([]), mode, memo)
        die = repeatedly(roll, names, many, memo)
        if mode is Mode.POOL and type(die) is int and many <= MAX_EQUAL_ENTRIES:
            return [(1, (die,) * many)]
        return result(Pool.of([(as_distribution(die), many)]), mode, memo)

    return lambda names: for_each(count(names), partial(pool, names), mode, memo)


def _repeated_moves(compiler: Compiler, count: Step, roll: Step) -> Step:
    def calls(names: Names, many: Any) -> Moves:
        found: Moves = [(1, 0)]
        for _ in range(whole(many, "the number of dice")):
            found = added(roll(names), found, compiler.budget)
        return found

    return lambda names: for_each(count(names), partial(calls, names), Mode.MOVES, compiler.memo)


def _one_die(compiler: Compiler, node: syntax.FormulaNode, mode: Mode) -> Step:
    """Compile what is to be one die of a pool: a total, or in `Mode.ROWS`, a table's row."""
    if mode is not Mode.ROWS:
        return compiler.metered(node, Mode.NUMBER)
    rows, memo = compiler.metered(node, mode), compiler.memo

    def only_row(pool: Any) -> Any:
        if size_of(pool) != 1:
            hint = "for several, write `join(2 of boost[d6], draw(2, deck))`"
            raise fault("each die here must be one row of a table", hint=hint)
        return pool.groups[0][0] if type(pool) is Pool else dice_of(pool)[0]

    return lambda names: for_each_pool(rows(names), only_row, Mode.NUMBER, memo)


def listing(compiler: Compiler, node: syntax.Listing, mode: Mode) -> Step:
    items = [
        _one_die(compiler, item, mode) if mode is Mode.ROWS else compiler.compile(item, Mode.VALUE)
        for item in node.items
    ]
    return lambda names: listed(tuple([item(names) for item in items]), mode, compiler.budget)


def listed(entries: tuple[Any, ...], mode: Mode, budget: Budget) -> Any:
    """A list in the form that `mode` calls for. With dice among its entries, it is a pool."""
    budget.spend(traversal_cost(entries))
    kinds = set(map(type, entries))
    if Distribution not in kinds:
        return convert(Rolled(entries) if RowFace in kinds else entries, mode)
    if mode >= Mode.POOL:
        return [(1, Pool.of([(as_distribution(total(entry)), 1) for entry in entries]))]
    return reduce(lambda a, b: apply("+", a, b, budget), map(total, entries))


def _join(compiler: Compiler, call: Call, mode: Mode) -> Step:
    parts = [compiler.compile(part, max(mode, Mode.POOL)) for part in call.arguments]
    memo, budget = compiler.memo, compiler.budget

    def joined(first: Any, second: Any) -> Any:
        budget.spend(10 * (size_of(first) + size_of(second)))
        if type(first) is tuple and type(second) is tuple:
            return [(1, first + second)]
        if type(first) is not Pool and type(second) is not Pool:
            return [(1, Rolled((*dice_of(first), *dice_of(second))))]
        groups: list[Group] = []
        for pool, other in (first, second), (second, first):
            if type(pool) is not Pool:
                groups += [(as_distribution(die), 1) for die in dice_of(pool)]
            elif pool.is_independent:
                groups += pool.groups
            else:
                hands = pools.hands(pool, budget).items()
                return merge(
                    [(w, joined(Rolled(hand), other)) for hand, w in hands], Mode.POOL, budget
                )
        return [(1, Pool.of(groups))]

    def both(lefts: Any, rights: Any) -> Any:
        def with_left(left: Any) -> Any:
            return for_each_pool(rights, partial(joined, left), Mode.POOL, memo)

        return for_each_pool(lefts, with_left, Mode.POOL, memo)

    def run(names: Names) -> Any:
        found = reduce(both, (part(names) for part in parts), [(1, ())])
        return for_each_pool(found, lambda pool: result(pool, mode, memo), mode, memo)

    return run


def _keep_function(compiler: Compiler, call: Call, mode: Mode) -> Step:
    source, memo = compiler.compile(arguments(call)["pool"], Mode.POOL), compiler.memo
    window = pool_arguments.window(compiler, call)

    def part(names: Names, pool: Any) -> Any:
        start, stop = window(names, size := size_of(pool))
        if type(pool) is Pool:
            return result(pool.part(start, stop), mode, memo)
        memo.budget.spend(30 + 5 * size)
        return result(Rolled(questions.kept(dice_of(pool), start, stop)), mode, memo)

    return lambda names: for_each_pool(source(names), partial(part, names), mode, memo)


def _pool_function(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo = arguments(call), compiler.memo
    if isinstance(loose := given["pool"], syntax.Dice) and loose.explosion == "!":
        counted = pool_arguments.faces(compiler, given["face"])
        return in_mode(dice(compiler, loose, Mode.NUMBER, counted), mode)
    if call.name == "length":
        return _length(compiler, given["pool"], mode)
    source = compiler.compile(given["pool"], Mode.POOL)
    question = pool_arguments.reading(compiler, call)

    def answer(names: Names, pool: Any) -> Roll:
        return _ask(pool, question(names, 0, size_of(pool)), memo)

    def run(names: Names) -> Any:
        return for_each_pool(source(names), partial(answer, names), Mode.NUMBER, memo)

    return in_mode(run, mode)


def _length(compiler: Compiler, node: syntax.FormulaNode, mode: Mode) -> Step:
    source, memo = compiler.compile(node, Mode.POOL), compiler.memo
    name = node.name if isinstance(node, syntax.Name) and node.name in compiler.scope else ""

    def run(names: Names) -> Any:
        # A name may hold a table's rows, and those can be counted as they are.
        if isinstance(named := names.get(name), tuple | Rolled):
            return size_of(named)
        return for_each_pool(source(names), size_of, Mode.NUMBER, memo)

    return in_mode(run, mode)


def _die(compiler: Compiler, call: Call, mode: Mode) -> Step:
    entries = [compiler.compile(entry, Mode.VALUE) for entry in call.arguments]

    def run(names: Names) -> Distribution:
        found = (entry(names) for entry in entries)
        faces = [face for entry in found for face in (entry if type(entry) is tuple else (entry,))]
        if not faces:
            raise fault("this die has no faces")
        return mix([(1, total(face)) for face in faces], compiler.budget)

    return in_mode(unconditional(run, call.name, compiler.memo), mode)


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
        return explosions.explode(stops, goes, memo.depth.rolls, budget)

    return in_mode(unconditional(run, call.name, memo), mode)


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

    return in_mode(unconditional(run, call.name, compiler.memo), mode)


BUILDERS: dict[str, Callable[[Compiler, Call, Mode], Step]] = {
    **dict.fromkeys(KEEP_FUNCTIONS, _keep_function),
    **dict.fromkeys(POOL_FUNCTIONS, _pool_function),
    "die": _die,
    "explode": _explode,
    "join": _join,
    "reroll": _reroll,
}
