"""Compiles the built-in functions on numbers and lists, `given`, and the statistics."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from rulewright.diagnostics import BookError, fault
from rulewright.dice import operations, statistics
from rulewright.dice.distribution import Distribution, Roll, as_distribution
from rulewright.dice.limits import MAX_OUTCOMES, Budget, too_costly
from rulewright.dice.numbers import Number
from rulewright.dice.tail import Amount, Tail
from rulewright.formula import deepening, syntax
from rulewright.formula.ambiguity import two_readings
from rulewright.formula.branches import Attempt, Discarded, adopt
from rulewright.formula.compiler import Compiler
from rulewright.formula.conditions import conditioned
from rulewright.formula.operators import left_fold, mapped
from rulewright.formula.signatures import arguments
from rulewright.formula.syntax import Call
from rulewright.formula.values import (
    Mode,
    Names,
    Step,
    Undecided,
    convert,
    describe,
    has_tail,
    in_mode,
    number,
    whole,
)

MAX_PLACES = 100

_UNARY = {"abs": operations.absolute, "ceil": operations.ceil, "floor": operations.floor}


def _unary(compiler: Compiler, call: Call, mode: Mode) -> Step:
    operand = compiler.number(arguments(call)["x"])
    return in_mode(mapped(operand, _UNARY[call.name], compiler.budget, 10), mode)


def _round(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given = arguments(call)
    operand = compiler.number(given["x"])
    places = compiler.number(given["places"]) if "places" in given else lambda _: 0

    def run(names: Names) -> Any:
        if abs(digits := whole(places(names), "`places`")) > MAX_PLACES:
            raise fault(f"`round` takes at most {MAX_PLACES} places")
        compiler.budget.spend(150)
        rule = partial(operations.nearest, places=digits)
        return mapped(operand, rule, compiler.budget, 150)(names)

    return in_mode(run, mode)


def _extreme(compiler: Compiler, call: Call, mode: Mode) -> Step:
    first, *rest = call.arguments
    terms = [(call.name, argument) for argument in rest]
    return in_mode(left_fold(compiler, call, compiler.number(first), terms), mode)


def _remainder(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given = arguments(call)
    terms = [("remainder", given["divisor"])]
    return in_mode(left_fold(compiler, call, compiler.number(given["x"]), terms), mode)


def _sum(compiler: Compiler, call: Call, mode: Mode) -> Step:
    return in_mode(compiler.number(arguments(call)["pool"]), mode)


def _given(compiler: Compiler, call: Call, mode: Mode) -> Step:
    parts, memo = arguments(call), compiler.memo
    test, result = compiler.number(parts["condition"]), compiler.compile(parts["result"], mode)

    def run(names: Names) -> Any:
        if type(verdict := test(names)) is not int:
            share = statistics.chance(as_distribution(verdict).map(operations.truth, memo.budget))
            adopt(memo, Attempt(None, None if share == 1 else share))
        elif not verdict:
            raise Discarded(0)
        return result(names)

    return run


def whole_numbers(compiler: Compiler, node: syntax.Range, mode: Mode) -> Step:
    low, high = map(compiler.number, syntax.children(node))

    def run(names: Names) -> Any:
        start, end = (whole(step(names), "the end of a range") for step in (low, high))
        if end - start >= MAX_OUTCOMES:
            raise too_costly(f"the range is longer than the limit of {MAX_OUTCOMES:,}")
        compiler.budget.spend(4 * max(0, end - start) * (1 + end.bit_length() // 100))
        return convert(tuple(range(start, end + 1)), mode)

    return run


def _splits(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given = arguments(call)
    amount, parts = compiler.number(given["n"]), compiler.number(given["parts"])

    def run(names: Names) -> Any:
        n, most = whole(amount(names), "`n`", 0), whole(parts(names), "`parts`", 1)
        sizes = range(1, min(n, most) + 1)
        ways = [way for size in sizes for way in _partitions(n, size, compiler.budget)]
        return convert(tuple(ways) if n else ((),), mode)

    return run


def _partitions(n: int, size: int, budget: Budget) -> Iterator[tuple[int, ...]]:
    """Each way to split `n` into exactly `size` parts, largest part first, most uneven first."""
    pending: list[tuple[tuple[int, ...], int]] = [((), n)]
    while pending:
        chosen, left = pending.pop()
        if (slots := size - len(chosen)) == 1:
            yield (*chosen, left)
            continue
        least, most = -(-left // slots), min(chosen[-1] if chosen else left, left - slots + 1)
        budget.spend((most - least + 1) * (30 + size))
        pending += [((*chosen, part), left - part) for part in range(least, most + 1)]


def _share(compiler: Compiler, node: syntax.FormulaNode) -> Callable[[Names], Number]:
    step, is_share = compiler.number(node), compiler.formula.source(node).endswith("%")

    def run(names: Names) -> Number:
        if not 0 <= (p := number(step(names), "`p`")) <= (1 if is_share else 100):
            raise fault(
                f"a percentile lies from 0 to 100, not at {describe(p * 100 if is_share else p)}"
            )
        if p == 1 and not is_share:
            hint = "write `1%` or `100%`, or after a name, `* 1%` or `* 100%`"
            raise BookError(two_readings("the percentile 1", None, hint))
        return p if is_share or p < 1 else Fraction(p, 100)

    return run


def _statistic(compiler: Compiler, call: Call, mode: Mode) -> Step:
    given, memo = arguments(call), compiler.memo
    roll, used = compiler.metered(given["roll"], Mode.NUMBER), compiler.used(call)
    share = _share(compiler, given["p"]) if "p" in given else None
    plain = statistics.chance if call.name == "chance" else statistics.mean

    def statistic(work: Callable[[], Roll], measure: deepening.Measure) -> Number:
        if call.name == "stdev":
            return deepening.stdev(work, memo)
        return deepening.statistic(work, measure, memo)

    def run(names: Names) -> Amount:
        measure = partial(statistics.percentile, share=share(names)) if share else plain
        work = partial(deepening.run_step, roll, names, memo)
        vague = [
            value for name in used if type(value := names[name]) is not int and has_tail(value)
        ]
        if not vague:
            return statistic(work, measure)
        if all(type(value) is Tail and not value.settles for value in vague):
            with suppress(Undecided):
                return statistic(partial(_if_settling, work), measure)
        return _outer_bounds(call.name, conditioned(roll, names, memo), measure, compiler)

    return in_mode(run, mode)


def _if_settling(work: Callable[[], Roll]) -> Distribution:
    """The roll. Raises `Undecided` if it has a tail that no depth will decide."""
    roll = as_distribution(work())
    if not all(tail.settles for tail in roll.tails):
        raise Undecided(settles=False)
    return roll


def _outer_bounds(name: str, roll: Roll, measure: deepening.Measure, compiler: Compiler) -> Amount:
    """Bounds for a statistic that uses the tail of an enclosing roll.

    Only the enclosing statistic can follow that explosion further.
    """
    if name == "stdev":
        raise Undecided(settles=False)
    spread: Distribution = as_distribution(roll)
    found = deepening.measured(spread, measure, compiler.memo)
    if name != "mean" or not isinstance(found, Tail):
        return found
    # A mean's bounds come from its tails' reach, which is an estimate and not a proof.
    low = None if any(tail.low is None for tail in spread.tails) else found.low
    high = None if any(tail.high is None for tail in spread.tails) else found.high
    return Tail(low, high, found.reach, found.settles)


BUILDERS: dict[str, Callable[[Compiler, Call, Mode], Step]] = {
    **dict.fromkeys(_UNARY, _unary),
    **dict.fromkeys(("chance", "mean", "stdev", "percentile"), _statistic),
    "given": _given,
    "max": _extreme,
    "min": _extreme,
    "remainder": _remainder,
    "round": _round,
    "splits": _splits,
    "sum": _sum,
}
