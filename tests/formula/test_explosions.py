from fractions import Fraction
from math import comb

import pytest

from rulewright.formula.engine import Engine
from rulewright.formula.parse import parse
from tests.formula.support import close, engine_with, exact, result

KILLS = {"kills(n, m)": "n of max(0, (d10! + m) // 10)"}


def d10_reaches(target):
    tens, units = divmod(target - 1, 10)
    return Fraction(10 - units, 10 ** (tens + 1))


@pytest.mark.parametrize("target", [1, 10, 11, 41, 42, 200, 3003])
def test_a_threshold_is_exact_however_far_out(target):
    assert exact(f"chance(d10! >= {target})") == d10_reaches(target)
    assert exact(f"chance(-d10! > -{target})") == 1 - d10_reaches(target)
    assert Engine().between(parse("d10!"), target, None).value == d10_reaches(target)


def test_thresholds_stay_exact_after_arithmetic_keeping_and_counting():
    # At +0 each Kill is one ten, so the total is negative binomial.
    fewer = sum(comb(k + 2, 2) * Fraction(9**3, 10 ** (k + 3)) for k in range(60))
    assert exact("chance(kills(3, 0) >= 60)", engine_with(KILLS)) == 1 - fewer
    assert exact("chance(3d10!cs=10 >= 60)") == 1 - fewer
    assert exact("chance(d10! // 500 >= 1)") == d10_reaches(500)
    assert exact("chance(3d10!!kh1 >= 300)") == 1 - (1 - d10_reaches(300)) ** 3
    assert exact("chance(let p = 3d10!! in lowest(p) >= 55)") == d10_reaches(55) ** 3
    assert exact("chance(if d2 == 1 then d10! >= 300 else -d10! <= -300)") == d10_reaches(300)
    assert exact("percentile(d10!, 99.9999999)") == 89


def test_the_impossible_and_the_certain_are_known():
    assert exact("chance(d10! == 300)") == 0
    assert exact("chance(max(0, d6! - d6!) >= 0)") == 1
    assert exact("chance(d10!cs<=2 >= 2)") == 0


@pytest.mark.parametrize("text", ["d10! - d10! >= 2000", "d10! - d10! < 2000"])
def test_the_remote_is_neither_impossible_nor_certain(text):
    found = result(f"chance({text})")
    assert not found.exact
    assert 0 < found.value < 1
    assert close(found.value, round(found.value))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mean(d6!)", "21/5"),
        ("mean(1000d6! / 2 - 1)", 2099),
        ("mean(5d10!cs>=8)", "5/3"),
        ("mean(min(d2!, 4))", "9/4"),
        ("mean(explode(d6, depth=1))", "49/12"),
        ("mean(explode(d6, extra=d4!))", "73/18"),
        ("chance(explode(d10, on=10, value=ceil(face / 2)) >= 10)", "1/50"),
    ],
)
def test_exact_figures(text, expected):
    assert exact(text) == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mean(kills(2, 4))", "10/9"),
        ("chance(kills(1, 0) > kills(1, 0))", "1/11"),
        ("mean(max(0, kills(1, 0) - kills(1, 0)))", "10/99"),
        ("chance(let a = d10! in let b = d10! in a > b)", "5/11"),
        ("mean(let a = d10! in chance(d10! > a))", "5/11"),
        ("mean(d6! of d6)", "147/10"),
        ("mean(let n = d4! in sum(2 for k in 1..n))", "20/3"),
        ("chance(remainder(d6!, 2) == 1)", "3/5"),
        ("stdev(d6!) * stdev(d6!)", "266/25"),
        ("mean(kills(1, -200) * 100000000000000000000)", "1/9"),
    ],
)
def test_whole_tail_figures_are_close_and_say_so(text, expected):
    found = result(text, engine_with(KILLS))
    assert not found.exact
    assert close(found.value, expected)


def test_an_inexact_half_still_rounds_up():
    assert result("round(mean(kills(9, 4)) / 2)", engine_with(KILLS)).value == 3


def test_inexactness_survives_being_remembered():
    engine = engine_with({"edge": "chance(d6! > d6!)"})
    assert [result(text, engine).exact for text in ("edge", "edge + 1", "1")] == [
        False,
        False,
        True,
    ]


def test_a_whole_distribution_leaves_out_next_to_nothing():
    found = result("d6!")
    assert not found.exact
    assert found.value.endless_above
    assert found.value.chance(13) == Fraction(1, 216)
    remainder = Fraction(sum(found.value.tails.values()), found.value.total)
    assert 0 < remainder < Fraction(1, 10**18)
    assert sum(chance for _, chance in found.value.items()) + remainder == 1
