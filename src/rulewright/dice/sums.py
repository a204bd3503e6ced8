"""Sums of independent rolls: polynomial products, by whichever method is cheapest."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice, product
from typing import cast

from rulewright.dice import operations
from rulewright.dice.distribution import OVERHEAD, Distribution
from rulewright.dice.limits import MAX_DICE, Budget, check_size, product_cost, too_costly
from rulewright.dice.numbers import Number
from rulewright.dice.tail import Outcome, Tail, bounds, hull

Weights = dict[int, int]


def add(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    mean = None
    if (a.tails or b.tails) and a.exact_mean is not None and b.exact_mean is not None:
        mean = a.exact_mean + b.exact_mean
    if not (a.known and b.known and a.is_whole and b.is_whole):
        return a.combine(b, operations.add, budget).with_mean(mean)
    weights = cast("dict[Outcome, int]", _convolve(a, b, budget))
    # A tail plus any known outcome is a tail, so the known outcomes can be added as one.
    pairs = product(_as_tails(a), _as_tails(b)) if a.tails or b.tails else ()
    for (left, left_weight), (right, right_weight) in islice(pairs, 1, None):
        budget.spend(3 * OVERHEAD)
        tail = operations.add(left, right)
        weights[tail] = weights.get(tail, 0) + left_weight * right_weight
    return merge_into_tail(Distribution(weights, mean))


def negate(roll: Distribution, budget: Budget) -> Distribution:
    result = roll.map(operations.negate, budget)
    return result if roll.closed_mean is None else result.with_mean(-roll.closed_mean)


def shifted(roll: Distribution, by: int, budget: Budget, sign: int = 1) -> Distribution:
    """`by + sign * roll`: a flat modifier, which is by far the commonest sum."""
    if roll.tails or not roll.is_whole:
        return add(roll if sign > 0 else negate(roll, budget), Distribution({by: 1}), budget)
    check_size(len(roll), roll.bits + by.bit_length())
    budget.spend(OVERHEAD + len(roll) * (2 + (roll.bits + by.bit_length()) // 300))
    return Distribution({by + sign * number: weight for number, weight in roll.numbered()})


def _as_tails(roll: Distribution) -> list[tuple[Tail, int]]:
    """The roll's tails, after one more that stands for all of its known outcomes."""
    known = hull((roll.numbers[0], roll.numbers[-1]))
    return [(known, roll.total - sum(roll.tails.values())), *roll.tails.items()]


def rising_tail(roll: Distribution) -> Tail | None:
    """The roll's tail, if it has only one and that is of the form "n or more"."""
    tail = next(iter(roll.tails), None)
    return tail if tail and len(roll.tails) == 1 and tail.rising and tail.settles else None


def merge_into_tail(roll: Distribution, edge: Number | None = None) -> Distribution:
    """Move the outcomes from `edge` up into the rising tail.

    By default these are the outcomes that the tail overlaps. Their weights are incomplete anyway,
    and dropping them keeps sums of exploding dice small.
    """
    tail = rising_tail(roll)
    if edge is None:
        edge = tail.low if tail else None
    if edge is None or (
        (not roll.numbers or roll.numbers[-1] < edge) and (not tail or tail.low == edge)
    ):
        return roll
    weights: dict[Outcome, int] = {n: roll.known[n] for n in roll.numbers if n < edge}
    reach = max([tail.reach if tail else 0, *(bounds(n).reach for n in roll.numbers[-1:])])
    weights[replace(tail or Tail(edge, None, 0), low=edge, reach=reach)] = roll.total - sum(
        weights.values()
    )
    return Distribution(weights, roll.closed_mean)


def _whole(roll: Distribution) -> Weights:
    return cast("Weights", roll.known)


def _convolve(a: Distribution, b: Distribution, budget: Budget) -> Weights:
    left, right = sorted((_whole(a), _whole(b)), key=len)
    low, width = min(left) + min(right), (a.bits + b.bits) // 8 + 1
    spans = [max(weights) - min(weights) + 1 for weights in (left, right)]
    pairwise = (
        len(left)
        * len(right)
        * (product_cost(a.bits, b.bits) + (low.bit_length() + max(spans).bit_length()) // 300)
    )
    packed = product_cost(spans[0] * width * 8, spans[1] * width * 8) + 6 * sum(spans)
    size = min(sum(spans) - 1, len(left) * len(right))
    width_of_outcome = max(-low, low + sum(spans)).bit_length()
    check_size(size, a.bits + b.bits + width_of_outcome)
    budget.spend(
        OVERHEAD + min(pairwise, packed) + size * (3 + (width + width_of_outcome // 8) // 16)
    )
    if packed < pairwise and len(left) > 1:
        # Kronecker substitution: lay each polynomial out as one long integer, and multiply once.
        both = _pack(left, width) * _pack(right, width)
        digits = both.to_bytes(sum(spans) * width, "little")
        found = (digits[at : at + width] for at in range(0, len(digits), width))
        numbered = enumerate((int.from_bytes(digit, "little") for digit in found), low)
        return {outcome: weight for outcome, weight in numbered if weight}
    (first, first_weight), *others = left.items()
    weights = {first + y: first_weight * y_weight for y, y_weight in right.items()}
    for x, x_weight in others:
        for y, y_weight in right.items():
            weights[x + y] = weights.get(x + y, 0) + x_weight * y_weight
    return weights


def _pack(weights: Weights, width: int) -> int:
    outcomes = range(min(weights), max(weights) + 1)
    digits = (weights.get(outcome, 0).to_bytes(width, "little") for outcome in outcomes)
    return int.from_bytes(b"".join(digits), "little")


def check_count(count: int) -> None:
    if count > MAX_DICE:
        raise too_costly(f"it rolls more than the limit of {MAX_DICE:,} dice")


def repeat(die: Distribution, count: int, budget: Budget) -> Distribution:
    """The sum of `count` separate rolls; 0 if there are none."""
    if count <= 0:
        return Distribution({0: 1})
    check_count(count)
    die.require_numbers()
    if count > 2 and (found := _repeated_stepwise(merge_into_tail(die), count, budget)):
        return found
    if count == 1:
        return die
    half = repeat(die, count // 2, budget)
    double = add(half, half, budget)
    return add(double, die, budget) if count % 2 else double


def _repeated_stepwise(die: Distribution, count: int, budget: Budget) -> Distribution | None:
    """`repeat` by means of `_power`. `None` if the die does not suit it, or doubling is cheaper."""
    weights, tail = _whole(die), rising_tail(die)
    if not weights or not die.is_whole:
        return None
    low, high = min(weights), max(weights)
    span, bits = (high - low) * count + 1, (die.total - 1).bit_length() * count
    if tail and type(tail.low) is int and tail.low > high:
        # Any higher total might have a tail in it.
        span = min(span, tail.low - low)
    elif die.tails:
        return None
    stepwise = span * len(weights) * (1 + product_cost(bits, die.bits))
    doubling = 2 * product_cost(span * bits // 2, span * bits // 2) + 40 * span
    if tail:
        # With a tail, doubling keeps the weights short, so only its overhead counts.
        doubling = 100 * OVERHEAD * count.bit_length()
    if high - low >= 8 * len(weights) or stepwise >= doubling:
        return None
    check_size(span, bits)
    budget.spend(OVERHEAD + stepwise)
    totals = cast("dict[Outcome, int]", _power(weights, count, span))
    if tail and tail.low is not None:
        reach = max(tail.reach, -low, high) * count
        beyond = die.total**count - sum(totals.values())
        totals[replace(tail, low=tail.low + low * (count - 1), reach=reach)] = beyond
    return Distribution(totals, None if die.closed_mean is None else die.closed_mean * count)


def _power(weights: Weights, count: int, span: int) -> Weights:
    """The lowest `span` totals of `count` dice, by J. C. P. Miller's recurrence."""
    low = min(weights)
    terms = sorted((face - low, weight) for face, weight in weights.items() if face != low)
    found = [weights[low] ** count]
    for index in range(1, span):
        total = 0
        for step, weight in terms:
            if step > index:
                break
            total += ((count + 1) * step - index) * weight * found[index - step]
        found.append(total // (index * weights[low]))
    return {outcome: weight for outcome, weight in enumerate(found, low * count) if weight}
