from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.rules.numerals import parse_number
from rulewright.rules.ranges import describe_bands, parse_band

SAMPLE = [F(1, 2), *range(-4, 8), 21, 22, 96, 100]


@pytest.mark.parametrize(
    ("spellings", "members"),
    [
        (["1-2", "1–2", "1—2", "1‑2", "1 - 2", "1 to 2", "1..2", "1, 2", "1 or 2", "2-1"], [1, 2]),
        (["01-05"], [1, 2, 3, 4, 5]),
        (["96-00", "96–100"], [96, 100]),
        (["00"], [100]),
        (["21+", "21 +", "≥21", ">=21", ">20", "21 or more"], [21, 22, 96, 100]),
        (["<1", "< 1", "less than 1", "Under 1"], [F(1, 2), -4, -3, -2, -1, 0]),
        (["≤-3", "−3 or less"], [-4, -3]),
        (["−3 to −1", "-3--1", "-1 to -3", "−3–−1"], [-3, -2, -1]),
        (["2-0", "0--2"], [F(1, 2), 0, 1, 2]),
        (["½", "1/2", "0.5"], [F(1, 2)]),
        (["−1", "-1"], [-1]),
    ],
)
def test_a_range_holds_the_same_numbers_however_it_is_typed(spellings, members):
    for text in spellings:
        assert [number for number in SAMPLE if number in parse_band(text)] == members, text


@pytest.mark.parametrize("text", ["", "-", "Rain", "1, 3", "1-2-3", "1d6", "1:30", "2-Jan", "1/0"])
def test_other_text_is_no_range(text):
    assert parse_band(text) is None


@pytest.mark.parametrize(
    ("text", "mark", "number"),
    [
        ("010", ".", 10),
        ("1.50", ".", F(3, 2)),
        ("1,000", ".", 1000),
        ("1\u202f000", ",", 1000),
        ("1.000,5", ",", F(2001, 2)),
        ("−1½", ".", F(-3, 2)),
        ("1 1/2", ".", F(3, 2)),
        ("1,5", ".", None),
        ("++1", ".", None),
        ("+-2", ".", None),
        ("1.2E+03", ".", 1200),
        ("１２", ".", 12),
        ("1e3", ".", None),
    ],
)
def test_numbers(text, mark, number):
    assert parse_number(text, mark) == number


def test_neighbours_are_described_as_one():
    assert describe_bands(map(parse_band, ["3-4", "1-2", "9+", "5"])) == "1-5, 9+"


@given(st.text("0123456789 -–+<>=.,/½to", max_size=12))
def test_a_range_reads_back_from_its_own_description(text):
    band = parse_band(text)
    assert band is None or parse_band(str(band)) == band
