from collections import Counter
from fractions import Fraction
from itertools import count, product
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from rulewright.dice.distribution import Distribution
from rulewright.dice.faces import Faces
from rulewright.dice.limits import Budget
from rulewright.dice.pools import Pool, ask
from rulewright.dice.questions import Count, LargestSet, LongestRun, Total


def die(sides):
    return Distribution.of(range(1, sides + 1))


uneven = st.dictionaries(st.integers(-2, 4), st.integers(1, 3), min_size=1, max_size=4)
groups = st.tuples(st.integers(1, 4).map(die) | uneven.map(Distribution), st.integers(1, 2))


def longest_run(hand):
    return max(next(n for n in count() if face + n not in hand) for face in hand)


@given(st.lists(groups, min_size=1, max_size=3), st.data())
def test_any_part_of_a_mixed_pool_matches_every_roll_listed(groups, data):
    pool = Pool.of(groups)
    start = data.draw(st.integers(0, len(pool) - 1))
    size = data.draw(st.integers(1, len(pool) - start))
    hands = Counter()
    for roll in product(*(die.known.items() for die, many in groups for _ in range(many))):
        faces, weights = zip(*roll, strict=True)
        hands[tuple(sorted(faces, reverse=True)[start : start + size])] += prod(weights)
    for question, answer in [
        (Total(0, size), sum),
        (Count(0, size, Faces((2, 4))), lambda hand: hand.count(2) + hand.count(4)),
        (LargestSet(0, size), lambda hand: max(Counter(hand).values())),
        (LongestRun(0, size), longest_run),
    ]:
        expected = Counter()
        for hand, weight in hands.items():
            expected[answer(hand)] += weight
        assert ask(pool.part(start, start + size), question, Budget()) == Distribution(expected)


def test_what_is_kept_and_what_is_dropped_make_up_a_large_mixed_pool():
    pool = Pool.of([(die(sides), 6) for sides in (4, 6, 8, 10, 12)])
    for cut in 1, 3, 15, 28, 29:
        parts = pool.part(0, cut), pool.part(cut, 30)
        assert sum(ask(part, Total(0, len(part)), Budget()).exact_mean for part in parts) == 135


def test_one_of_a_thousand_dice_can_be_dropped():
    pool = Pool.of([(die(6), 1000)])
    lowest = sum(Fraction(face, 6) ** 1000 for face in range(1, 7))
    assert ask(pool.part(0, 999), Total(0, 999), Budget()).exact_mean == 3500 - lowest
    assert ask(pool.part(1, 1000), Total(0, 999), Budget()).exact_mean == 3500 - (7 - lowest)
