"""A formula that could be meant in two ways is refused, and both spellings in its hint work."""

import json
from fractions import Fraction

import pytest

RULES = """
options:
  role: {default: Fighter, choices: [Fighter, Thief]}
  crit: 19-20
  gritty: no
  cap: {default: none, choices: [none, 10]}
  base: 2
tables:
  thief:
    columns: {level: range, climb: percent, gain: percent, gold: number, hears: range, sneak: text}
    rows: [[1, 87%, 5%, 30, 1-2, "2"], [2, 100%, 10%, 60, 3, "3"]]
  weapons:
    columns: {name: text, damage: dice}
    rows: [[Dagger, d4], [Maul, 2d6]]
mechanics:
  under(skill): let r = d100 in r <= skill
  great(weapon): reroll(weapon, on=1..2)
  great_roll(weapon as roll): reroll(weapon, on=1..2)
  volley(n, damage): n of damage
  advantage(roll): max(roll, roll)
  crits: 19..20
  uses(skill): d100 <= thief[1][skill]
  attack: d20 + 2
  pool(strength, skill): strength + skill of d6
  better(a, b): highest(a, b)
  hit_die(class): if class == "Fighter" then 8 else if class == "Tier 1" then 6 else 4
  armour(state): if state == "armoured" then 5 else 0
"""


@pytest.fixture
def odds(project):
    project.write("content/game/book.yaml", "title: Game\n")
    project.write("tables/game/rules.yaml", RULES)
    return lambda formula: project.run("odds", "--book", "game", "--json", formula)


def figure(outcome):
    assert outcome.status == 0, outcome.err
    found = json.loads(outcome.out)
    return found.get("value") or found["mean"]


INVERSE_2D6 = sum(Fraction(1, a + b) for a in range(1, 7) for b in range(1, 7)) / 36

# Each has the formula, the part of it to replace, and the mean that each spelling then gives.
REWRITTEN = [
    ("d% <= 45%", "45%", {"45": "9/20"}),
    ("d% <= 45%", "d%", {"d% / 100": "9/20"}),
    ("d100 <= thief[1].climb", "thief[1].climb", {"100 * thief[1].climb": "87/100"}),
    ("d100 <= thief[2].climb", "thief[2].climb", {"100 * thief[2].climb": "1"}),
    ("d100 <= thief[1].climb - 7%", "thief[1].climb - 7%", {"100 * (thief[1].climb - 7%)": "4/5"}),
    ("d100 <= thief[1].gain * 2", "thief[1].gain * 2", {"100 * (thief[1].gain * 2)": "1/10"}),
    ("thief[1].climb + 10", "10", {"10%": "97/100"}),
    ("min(thief[2].climb, 95)", "95", {"95%": "19/20"}),
    ("chance(d6 > 2) > 50", "50", {"50%": "1"}),
    ("thief[1].gold + 10%", "10%", {"thief[1].gold * 10%": "33", "10": "40"}),
    (
        "d100 <= thief[1].gold * 3%",
        "thief[1].gold * 3%",
        {"100 * (thief[1].gold * 3%)": "9/10", "floor(thief[1].gold * 3%)": "0"},
    ),
    ("if 25% then 8 else 0", "25%", {"d100 <= 100 * 25%": "2", "25% > 0": "8"}),
    ("1-8", None, {"die(1..8)": "9/2", "1 - 8": "-7"}),
    ("1/2d6", None, {"1/2 * d6": "7/4", "1 / 2d6": str(INVERSE_2D6)}),
    ("d46", None, {"10 * d4 + d6": "57/2", "d(46)": "47/2"}),
    ("d(2..4)", None, {"die(2..4)": "3"}),
    ("die(6)", None, {"d(6)": "7/2", "6": "6"}),
    ("d% == 00", "00", {"100": "1/100", "0": "0"}),
    ("sum(k for k in 4..2)", "4..2", {"2..4": "9", "[]": "0"}),
    ("mean([1, 2, 6])", "[1, 2, 6]", {"die([1, 2, 6])": "3", "sum([1, 2, 6])": "9"}),
    ("d20 == crits", None, {"count(d20, crits)": "1/10"}),
    ("d100 <= 0.45", "0.45", {"100 * 0.45": "9/20", "floor(0.45)": "0"}),
    ("floor(thief[1].climb / 2)", "thief[1].climb / 2", {"100 * (thief[1].climb / 2)": "43"}),
    ("thief[1].climb // 2", "thief[1].climb", {"100 * thief[1].climb": "43"}),
    ("sum(2 * k for k in 3)", "3", {"1..3": "12", "[3]": "6"}),
    ("50% of 10", None, {"50% * 10": "5"}),
    ("count(5d10, 0)", " 0", {"10": "1/2"}),
    ("mean(5d10>=8)", "5d10>=8", {"5d10cs>=8": "3/2", "sum(5d10) >= 8": "99979/100000"}),
    ("(2d6 >= 5) >= 2", "2d6 >= 5", {"2d6cs>=5": "1/9"}),
    ("d6 or d8 >= 5", None, {"d6 >= 5 or d8 >= 5": "2/3"}),
    ("highest(3, 5)", None, {"max(3, 5)": "5", "highest(3, k=5)": "3"}),
    ("lowest(d20, 10)", None, {"min(d20, 10)": "31/4", "lowest(d20, k=10)": "21/2"}),
    ("max(d8)", None, {"percentile(d8, 100%)": "8", "highest(d8)": "9/2"}),
    ("8 / 2 of d6", None, {"(8 / 2) of d6": "14", "8 / (2 of d6)": str(8 * INVERSE_2D6)}),
    ("percentile(d200, 1)", "1", {"1%": "2", "100%": "200"}),
]


@pytest.mark.parametrize(("formula", "part", "spellings"), REWRITTEN)
def test_each_spelling_in_the_hint_works(odds, formula, part, spellings):
    refused = odds(formula)
    assert "has two readings" in refused.err
    for spelling, mean in spellings.items():
        assert f"`{spelling}`" in refused.err

        assert figure(odds(formula.replace(part or formula, spelling))) == mean


@pytest.mark.parametrize(
    ("formula", "hints"),
    [
        ("reroll(2d6, on=1..2)", ["2 of reroll(d6, …)", "reroll(sum(2d6), …)"]),
        ("explode(3d6, on=6)", ["3 of explode(d6, …)", "explode(sum(3d6), …)"]),
        ("explode(2 of d6)", ["2 of explode(d6, …)"]),
        ("reroll(d8 + d6)", ["reroll(sum(d8 + d6), …)"]),
        ("reroll(d8 + 3, on=1..2)", ["only the die", "reroll(sum(d8 + 3), …)"]),
        ('reroll(weapons["Maul"].damage, on=1)', ["n of reroll(d(sides), …)"]),
        ("great_roll(2d6)", ["reroll(sum(weapon), …)"]),
        ("great(d12)", ["weapon as roll"]),
        ("volley(3, d6)", ["damage as roll", "n * damage"]),
        ("advantage(d20)", ["roll as roll"]),
        ("under(thief[1].climb)", ["100 * skill", "in `under(thief[1].climb)`"]),
        ("let s = thief[1].climb in d20 <= s", ["100 * s"]),
        ('uses("climb")', ["100 * thief[1][skill]"]),
        ("d100 <= max(thief[k].climb for k in 1..2)", ["100 * max("]),
        ("d6 <= 2/6", ["100 * (2/6)"]),
        ("d10 == 0", ["`10`", "die(0..9)"]),
        ("pool(2, 3)", ["(strength + skill) of d6", "strength + (skill of d6)"]),
        ("better(2, 3)", ["max(a, b)", "highest(a, k=b)"]),
        ('max(weapons["Maul"].damage)', ["percentile(", "highest("]),
        ("if 2d6 >= 10 then 2 else if 2d6 >= 7 then 1 else 0", ["let r = 2d6 in", "let b = 2d6"]),
        ("if attack >= 20 then 2 else if attack >= 12 then 1 else 0", ["let r = attack in"]),
        ("d20 + 5 >= 15 or d20 == 20", ["let r = d20 in"]),
        ("d20 == 1 or d20 == 20", ["let r = d20 in"]),
        ("2d6 >= 7 and 2d6 <= 9", ["let r = 2d6 in"]),
        ("1 + if true then 2 else 0 + 3", ["(if c then a else b) + x"]),
        ("-2 of d6", ["-(n of d6)", "(-n) of d6"]),
        ("mean(1..6)", ["die(a..b)", "sum(a..b)"]),
        ("thief[1..2].gold", ["die(a..b)"]),
        ("round(17, 5)", ["5 * round(x / 5)", "places=5"]),
        ("drop(4d6)", ["low=1", "high=1"]),
        ("min(d6, 1,500)", ["`1500`", "`1, 500`"]),
    ],
)
def test_the_hint_gives_the_readings(odds, formula, hints):
    refused = odds(formula)
    assert "has two readings" in refused.err
    assert [hint for hint in hints if hint not in refused.err] == []


@pytest.mark.parametrize(
    ("formula", "mean"),
    [
        ("2 of reroll(d6, on=1..2)", "25/3"),
        ("3 of explode(d6, on=6)", "63/5"),
        ("reroll(sum(2d6), on=1..2)", "257/36"),
        ("reroll(d6 + 1)", "59/12"),
        ('great_roll(weapons["Dagger"].damage)', "3"),
        ("d44", "55/2"),
        ("d88", "99/2"),
        ("d666", "777/2"),
        ("d666 == 117", "0"),
        ("d(666)", "667/2"),
        ("d100 <= 60 * 50%", "3/10"),
        ("d100 <= thief[1].gold * 50%", "3/20"),
        ("d100 <= thief[1].gold * thief[2].climb", "3/10"),
        ("d20 <= 20 * thief[1].climb", "17/20"),
        ("thief[1].gold * (1 + 10%)", "33"),
        ("1 - thief[1].climb", "13/100"),
        ("2 + chance(d2 == 1)", "5/2"),
        ("thief[1].climb > chance(d2 == 1)", "1"),
        ("d6 >= 3 and d6 >= 4", "1/3"),
        ("d6 == 6 or d6 == 6", "11/36"),
        ("d20 + 1 >= 12 or d20 + 6 >= 12", "7/8"),
        ("d20 + 3 + 2 of d4", "37/2"),
        ("10 + 2 of d6", "17"),
        ("volley(3, 4)", "12"),
        ("better(3d6, 3)", "21/2"),
        ("max(2d6)", "161/36"),
        ("cap == 10", "0"),
        ('uses("gold")', "3/10"),
        ("thief[2].hears == 3", "1"),
        ("floor(2 * 150%) + base * thief[2].climb + 5", "10"),
        ("10-3", "7"),
        ("1-1/6", "5/6"),
        ("max(1,500)", "500"),
        ("round(1/3, 2)", "33/100"),
        ('hit_die("Cleric") + hit_die("Tier 2") + hit_die(role)', "16"),
        ('armour("unarmoured")', "0"),
    ],
)
def test_what_has_one_reading_is_worked_out(odds, formula, mean):
    assert figure(odds(formula)) == mean


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('hit_die("fighter")', '`class` is never "Fighter"'),
        ('hit_die("Figther")', '`class` is never "Fighter"'),
        ("d20 == crit", "`crit` is text"),
        ("gritty == true", "`gritty` is text"),
        ("d6 == thief[1].hears", "`thief[1].hears` is text"),
        ("count(3d6, thief[1].hears)", "`thief[1].hears` is text"),
        ("thief[1].sneak == 2", "`thief[1].sneak` is text"),
        ('weapons["Maul"].damage == "2d6"', 'is never "2d6"'),
        ('thief[1].gold == "30"', 'is never "30"'),
    ],
)
def test_a_comparison_that_could_never_hold_is_refused(odds, formula, words):
    assert words in odds(formula).err
