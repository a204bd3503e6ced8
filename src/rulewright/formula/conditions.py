"""How far `given` reaches: through repeated rolls, and up to a statistic. See `branches`."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rulewright.diagnostics import fault
from rulewright.dice.distribution import Distribution, as_distribution, mix
from rulewright.dice.limits import check_size
from rulewright.dice.tail import Tail
from rulewright.formula.branches import Attempt, adopt, attempt, limits_of, share_between
from rulewright.formula.memo import Memo
from rulewright.formula.values import Names, Step, Undecided, total, unknown_beside


def repeatedly(work: Callable[[Any], Any], argument: Any, times: int, memo: Memo) -> Any:
    """The result of one roll that is made several times, and must be kept each time."""
    found = attempt(memo, work, argument)
    if found.kept is None:
        return found.value
    low, high = limits_of(found.kept)
    check_size(1, times * max(low.denominator, high.denominator).bit_length())
    memo.budget.spend(100 + 5 * times)
    settles = not isinstance(found.kept, Tail) or found.kept.settles
    return adopt(memo, Attempt(found.value, share_between(low**times, high**times, settles)))


def unconditional(step: Step, function: str, memo: Memo) -> Step:
    """A step for an argument of a function that cannot pass on what `given` drops."""

    def run(names: Names) -> Any:
        if (found := attempt(memo, step, names)).kept is not None:
            hint = f"put `given` around it: `let x = {function}(…) in given(x > 1, x)`"
            raise fault(f"`given` cannot reach out of `{function}`", hint=hint)
        return found.value

    return run


def conditioned(step: Step, names: Names, memo: Memo) -> Any:
    """Run a step, and count only the rolls that it keeps. Those left open become a tail."""
    value, kept = attempt(memo, step, names)
    if kept is None:
        return value
    if kept == 0:
        hint = "guard it, as in `if chance(c) == 0 then … else …`"
        raise fault("the condition of `given` is never true here", hint=hint)
    if not isinstance(kept, Tail):
        return value
    low, high = limits_of(kept)
    if not low:
        raise Undecided(kept.settles)
    roll: Distribution = as_distribution(total(value))
    doubt, rest = Fraction(high - low) / low, unknown_beside(roll.numbers, kept.settles)
    return mix([(doubt.denominator, roll), (doubt.numerator, rest)], memo.budget)
