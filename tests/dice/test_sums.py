from fractions import Fraction
from math import comb

from hypothesis import given
from hypothesis import strategies as st

from rulewright.dice import operations, sums
from rulewright.dice.arithmetic import OPERATIONS, apply
from rulewright.dice.distribution import Distribution
from rulewright.dice.limits import Budget
from rulewright.dice.pools import Pool, _kept_total, ask
from rulewright.dice.questions import Total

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
    assert (roll.total, roll.mean()) == (6**1000, 3500)


@given(dice, st.integers(2, 9), st.booleans())
def test_dropping_one_die_equals_dealing_the_pool_out(die, count, highest):
    pool = Pool.of([(die, len(die) + count)])
    pool = pool.part(1, len(pool)) if highest else pool.part(0, len(pool) - 1)
    assert ask(pool, Total(0, len(pool)), Budget()) == _kept_total(pool, Budget())


def test_one_of_a_thousand_dice_can_be_dropped():
    pool = Pool.of([(Distribution.of(range(1, 7)), 1000)]).part(0, 999)
    lowest = sum(Fraction(face, 6) ** 1000 for face in range(1, 7))
    assert ask(pool, Total(0, 999), Budget()).exact_mean == 3500 - lowest
