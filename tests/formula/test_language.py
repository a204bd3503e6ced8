from fractions import Fraction

import pytest

from rulewright.formula.engine import Engine
from rulewright.formula.parse import parse
from tests.formula.support import close, engine_with, exact, odds, result


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("0.1 + 0.2 == 0.3", 1),
        ("−7 // 2", -4),
        ("1½ × 50% ÷ 3", Fraction(1, 4)),
        ("[round(2.5), round(-2.5), floor(-0.5), ceil(0.5)]", (3, -3, -1, 1)),
        ("round(1/8, 2)", Fraction(13, 100)),
        ("1 < 2 ≤ 2 != 3", 1),
        ("not 1 == 2 and true or false", 1),
        ("0 != 0 and 1 / 0 > 1", 0),
        ("1 + if 2 > 3 then 1 / 0 else 2 * 3", 7),
        ("if “a” == 'a' then \"yes\" else 0", "yes"),
        ("sum(k * k for k in 1..3)", 14),
        ("sum(k for k in 3..3 - 2)", 0),
        ("[max(k for k in [2, 5, 3]), min(4, 2, 3), max([2, 5])]", (5, 2, 5)),
        ("best(k in 1..5, by=k // 2 - k // 4)", 2),
        ("splits(5, 3)", ((5,), (4, 1), (3, 2), (3, 1, 1), (2, 2, 1))),
        ("let s = [4, 7] in s[2] + length(s)", 9),
        ("let d4pool = 2 in let offset = d4pool in offset", 2),
        ("chance(14 <= 8d4 <= 19)", Fraction(27507, 65536)),
        ("mean(4d6kh3)", Fraction(15869, 1296)),
        ("stdev(d2)", Fraction(1, 2)),
        ("[percentile(d10, 90), percentile(d10, 90%), percentile(d10, 0.9)]", (9, 9, 9)),
        ("[percentile(d10, 0), percentile(d10, 100%), percentile(d200, 1%)]", (1, 10, 2)),
        ("mean(let x = d6 in chance(d6 > x))", Fraction(5, 12)),
        ('chance(count(3 of die("hit", "miss"), "hit") == 3)', Fraction(1, 8)),
    ],
)
def test_values(text, expected):
    assert exact(text) == expected


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("3D6", "d6 + d6 + d6"),
        ("d%", "d(100)"),
        ("4df", "4d3 - 8"),
        ("d66", "10 * d6 + d6"),
        ("d(66)", "die(1..66)"),
        ("2d(3 + 3)kh1", "max(d6, d6)"),
        ("2d20KL", "min(d20, d20)"),
        ("5d4dl1", "5d4kh4"),
        ("5d4dl1dh1", "drop(5d4, low=1, high=1)"),
        ("5d10cs>=8", "5 of (d10 >= 8)"),
        ("5d10cs<3", "count(5d10, [1, 2])"),
        ("4d6kh2cs=6", "min(2, 4d6cs>5)"),
        ("2 * 3 of d6 * 5", "10 * 3d6"),
        ("(-1) of d6", "0d6"),
        ("let x = d6 in x - x", "0d6"),
        ("highest([2d6, d12])", "max(2d6, d12)"),
        ("highest(join(2d6, d12))", "max(d6, d6, d12)"),
        ("d(d2)", "if d2 == 1 then 1 else d2"),
        ("let p = 3d6 in let k = d2 in highest(p, k)", "if d2 == 1 then 3d6kh1 else 3d6kh2"),
        ("let p = 30d10 in count(p, 10) - count(p, 1)", "30 of die(-1, 1, 0, 0, 0, 0, 0, 0, 0, 0)"),
        ("let x = 100d6 in if x > 350 then x else 350", "max(100d6, 350)"),
        ("sum(x >= 8 for x in 30d10)", "30d10cs>=8"),
    ],
)
def test_spellings_of_one_roll(text, same):
    assert odds(text) == odds(same)


def test_what_is_rolled_once_and_what_afresh():
    engine = engine_with(
        {
            "hit": "d6",
            "doubled(x)": "x + x",
            "twice(x as roll, bonus=0)": "x + x + bonus",
            "dice(n)": "n of d6",
            "average(x as roll)": "mean(x // 7)",
        }
    )
    assert odds("doubled(d6)", engine) == odds("2 * d6")
    assert odds("hit + hit", engine) == odds("twice(d6)", engine) == odds("2d6")
    assert odds("let x = d6 in twice(x, bonus=1)", engine) == odds("2 * d6 + 1")
    assert odds("highest(dice(3))", engine) == odds("3d6kh1")
    assert odds("w + w", engine, w=parse("d4")) == odds("2d4")
    assert close(result("average(d6!)", engine).value, result("mean(d6! // 7)").value)


def test_a_parameter_hides_an_option_only_in_its_own_mechanic():
    engine = engine_with({"outer(n)": "n + inner", "inner": "n"}, {"n": 10, "on": True})
    assert exact("outer(1) + on", engine) == 12


def test_a_pool_passed_on_keeps_only_what_is_asked_of_it():
    engine = engine_with({"over(p, least)": "count(p, least..10)", "ones(p)": "count(p, 1)"})
    assert exact("mean(over(40d10, 8))", engine) == 12
    assert exact("mean(let p = 30d10 in ones(p) + count(p, 10))", engine) == 6


def test_free_names_and_parts():
    formula = parse("let x = a in x + table[b].c + max(k + e for k in 1..f)")
    assert formula.names == ("a", "b", "f", "e")
    assert Engine().evaluate(formula.part(formula.root.value), {"a": 4}).value == 4


def test_a_pool_may_be_asked_about_a_roll_that_is_named_after_it():
    expected = odds("let h = 12d10kh1 in 12 of (d10 > h)")
    assert odds("let a = 12d10 in let b = 12d10 in count(a, highest(b) + 1..10)") == expected
    engine = engine_with({"over(a, b)": "count(a, highest(b) + 1..10)"})
    assert odds("over(12d10, 12d10)", engine) == expected
    assert odds("let p = 20d10 in let t = 8 in let u = t in count(p, u..10)") == odds("20d10cs>=8")


def test_a_later_name_does_not_reach_into_an_earlier_pool():
    assert odds("let t = 1 in let p = t of d6 in let t = 6 in count(p, t)") == odds("d6 == 6")
