from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulewright.diagnostics import BookError
from rulewright.rules.formats import DASH, decimal_mark_for, format_number


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        ("1/8", "percent", "13%"),
        ("3/8", "percent", "38%"),
        ("5/8", "percent", "63%"),
        ("0", "percent", DASH),
        ("1", "percent", "100%"),
        ("1/216", "percent", "<1%"),
        ("1/200", "percent", "1%"),
        ("199/200", "percent", ">99%"),
        ("1001/1000", "percent", ">100%"),
        ("32767/32768", "percent 1", ">99.9%"),
        ("83/96", "percent 1", "86.5%"),
        ("-1/8", "percent", "−13%"),
        ("3/2", "percent", "150%"),
        ("35/2", "number", "17.5"),
        ("10/3", "number", "3.33"),
        ("29999/10000", "number", "3.00"),
        ("1/90", "number", "0.011"),
        ("-5/2", "integer", "−3"),
        ("2", "decimal", "2.00"),
        ("1/1000", "decimal 1", "<0.1"),
        ("-1/1000", "decimal 1", ">−0.1"),
        ("0", "decimal 1", "0.0"),
        ("83/96", "fraction", "83/96"),
        ("1/36", "1 in n", "1 in 36"),
        ("1/46656", "1 in n", "1 in 46,656"),
        ("5/12", "1 in n", "1 in 2.4"),
        ("99/100", "1 in n", "1 in 1.01"),
        ("0", "1 in n", DASH),
        ("2", "bonus", "+2"),
        ("0", "bonus", "0"),
        ("-1", "bonus", "−1"),
        ("3", "dice", "3d"),
        ("3", "dice d6", "3d6"),
    ],
)
def test_prints(value, format, text):
    assert format_number(F(value), format) == text


@given(st.fractions(0, 1), st.sampled_from(["percent", "percent 2", "1 in n"]))
def test_only_the_impossible_and_the_certain_print_as_such(chance, format):
    text = format_number(chance, format)
    assert (text == DASH) == (chance == 0)
    assert (text in ("100%", "100.00%", "1 in 1", "1 in 1.0")) == (chance == 1)
    assert text not in ("0%", "0.00%")


def test_long_odds_are_not_grouped_with_the_decimal_mark():
    assert format_number(F(1, 1296), "1 in n", decimal_mark=",") == "1 in 1\u202f296"


def test_an_estimate_is_never_a_fraction_nor_a_dash():
    assert format_number(F(1, 9), "fraction", exact=False) == "≈0.1111"
    assert format_number(F(0), "percent", exact=False) == "<1%"
    assert format_number(F(1), "percent", exact=False) == ">99%"


def test_the_decimal_mark_follows_the_language():
    marks = [decimal_mark_for(tag) for tag in ("en-GB", "de", "pt-BR", "de-CH", "ja")]
    assert marks == [".", ",", ",", ".", "."]
    assert format_number(F(83, 96), "percent 1", decimal_mark=",") == "86,5%"


def test_a_misspelt_format_names_the_nearest():
    with pytest.raises(BookError, match="did you mean `percent`"):
        format_number(F(1), "precent")
    with pytest.raises(BookError, match="not a chance"):
        format_number(F(3), "1 in n")
