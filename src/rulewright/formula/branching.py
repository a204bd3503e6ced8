"""Solves a loop that adds up several calls of itself, as `hoard + hoard` does."""

from __future__ import annotations

from fractions import Fraction

from rulewright.diagnostics import fault
from rulewright.dice.branching import Branch, Rules, low_totals, mean_total
from rulewright.dice.distribution import Distribution
from rulewright.dice.tail import Tail
from rulewright.formula.exploring import STOP_HINT, moves_of
from rulewright.formula.memo import FIRST_DEPTH, Memo
from rulewright.formula.moves import Calls, Move, Sums
from rulewright.formula.values import UNKNOWN_REACH

MAX_KINDS = 100
"""How many different calls there may be. The work grows with the cube of this."""


def branching_total(state: Move, memo: Memo) -> Distribution | None:
    """The result at the present depth. `None` if the mechanic is not of a kind that suits."""
    if (rules := memo.cached((state, "rules"), _rules, state, memo)) is None:
        return None
    if (mean := memo.cached((state, "mean"), mean_total, rules, memo.budget)) is None:
        message = f"{state} may never end: it makes new calls as fast as they finish, or faster"
        raise fault(message, hint=STOP_HINT)
    if (depth := memo.depth.rolls) == FIRST_DEPTH:
        # A mean needs no more than this.
        return Distribution({Tail(None, None, UNKNOWN_REACH): 1}, mean)
    if any(branch.gain < 0 for rule in rules for branch in rule):
        return None
    return low_totals(rules, mean, depth * depth, memo.budget)


def _rules(state: Move, memo: Memo) -> Rules | None:
    """What each call leads to. `None` if the calls are too many, or a result is no plain number."""
    kinds, rules = [state.with_sums(Sums.EVERY_CALL)], []
    for kind in kinds:
        moves, rule = moves_of(kind, memo), []
        total = sum(weight for weight, _ in moves)
        memo.budget.spend(len(moves) * (100 + 5 * len(kinds)))
        for weight, way in moves:
            if isinstance(way, int | Fraction):
                way = Calls((), way)
            elif type(way) is not Move and type(way) is not Calls:
                return None
            states, gain = Calls.of(way)
            kinds += [new for new in dict.fromkeys(states) if new not in kinds]
            if len(kinds) > MAX_KINDS:
                return None
            calls = tuple(sorted(map(kinds.index, states)))
            rule.append(Branch(Fraction(weight, total), gain, calls))
        rules.append(rule)
    return rules
