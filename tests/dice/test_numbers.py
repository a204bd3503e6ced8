from fractions import Fraction
from itertools import count
from math import floor

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rulewright.dice.numbers import exact_text, round_half_away, simplest_between, square_root

small = st.fractions(-5, 5, max_denominator=40)


@pytest.mark.parametrize(
    ("value", "places", "expected"),
    [
        ("62.5", 0, "63"),
        ("-62.5", 0, "-63"),
        ("0.125", 2, "0.13"),
        ("0.49", 0, "0"),
        ("25", -1, "30"),
    ],
)
def test_halves_round_away_from_zero(value, places, expected):
    assert round_half_away(Fraction(value), places) == Fraction(expected)


def test_exact_text_has_no_digit_limit():
    assert exact_text(Fraction(-1, 10**5000)) == "-1/1" + "0" * 5000


@given(small, small)
def test_no_simpler_fraction_lies_between(low, high):
    assume(low < high)
    found = simplest_between(low, high)
    assert low < found < high
    assert found.denominator == next(n for n in count(1) if floor(low * n) + 1 < high * n)


def test_a_root_says_whether_it_is_exact():
    assert square_root(Fraction(9, 4)) == (Fraction(3, 2), True)
    root, exact = square_root(2)
    assert not exact
    assert abs(root * root - 2) < Fraction(1, 10**29)
