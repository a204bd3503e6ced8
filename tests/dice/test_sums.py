from fractions import Fraction
from math import comb

from hypothesis import given
from hypothesis import strategies as st

from rulewright.dice import operations, sums
from rulewright.dice.arithmetic import OPERATIONS, apply
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget
from rulewright.dice.tail import Tail

dice = st.dictionaries(st.integers(-9, 9), st.integers(1, 50), min_size=1).map(Distribution)
wide = st.lists(st.integers(-60, 60), min_size=40, max_size=80).map(Distribution.of)


@given(dice, st.integers(0, 7))
def test_repeating_equals_adding_one_by_one(die, count):
    expected = Distribution({0: 1})
    for _ in range(count):
        expected = expected.combine(die, operations.add, Budget())
    assert sums.repeat(die, count, Budget()) == expected


@given(wide, wide, st.sampled_from(["+", "-", "max", "min", ">=", "<", "==", "!="]))
def test_short_cuts_equal_going_pair_by_pair(a, b, operator):
    assert apply(operator, a, b, Budget()) == a.combine(b, OPERATIONS[operator], Budget())


def test_a_thousand_dice_match_the_closed_form():
    roll = sums.repeat(Distribution.of(range(1, 7)), 1000, Budget())
    ways = sum((-1) ** k * comb(1000, k) * comb(3499 - 6 * k, 999) for k in range(417))
    assert roll.chance(3500) == Fraction(ways, 6**1000)
    assert (roll.total, roll.exact_mean) == (6**1000, 3500)


@given(dice, st.integers(1, 4), st.integers(3, 7))
def test_repeating_a_die_with_a_tail_equals_adding_one_by_one(die, weight, count):
    die = Distribution({**die.known, Tail(10, None, 30): weight}, closed_mean=5)
    expected = die
    for _ in range(count - 1):
        expected = sums.add(expected, die, Budget())
    assert sums.repeat(die, count, Budget()) == expected
