"""The manual's cookbook, against every way that the dice can fall."""

import re
from collections import Counter
from itertools import product

import pytest
import yaml

from tests.formula import naive
from tests.formula.support import engine_with, exact, odds
from tests.support import REPOSITORY


@pytest.fixture(scope="module")
def engine():
    manual = (REPOSITORY / "docs/formulas.md").read_text("utf-8")
    (block,) = re.findall(r"# tables/demo/cookbook.yaml\n(.*?)```", manual, re.DOTALL)
    return engine_with(yaml.safe_load(block)["mechanics"])


def action(*dice):
    if dice.count(6) >= 2:
        return "critical"
    return "success" if 6 in dice else "partial" if max(dice) >= 4 else "failure"


def battles_won(*dice):
    attack, defence = sorted(dice[:3], reverse=True), sorted(dice[3:], reverse=True)
    return sum(a > b for a, b in zip(attack, defence, strict=False))


def scores(*dice):
    return max(Counter(dice).values()) >= 3 or naive.longest_run(dice) >= 4


def pushed(a, b, second_a, second_b):
    return 6 in (a, b) or (a != 1 and second_a == 6) or (b != 1 and second_b == 6)


@pytest.mark.parametrize(
    ("text", "sides", "rule"),
    [
        ("action(4)", [6] * 4, action),
        ("beaten(2)", [6, 10, 10], lambda die, a, b: (die + 2 > a) + (die + 2 > b)),
        ("battles_won", [6] * 5, battles_won),
        ("scores(5)", [6] * 5, scores),
        ("pushed(2)", [6] * 4, pushed),
        ("volley", [4, 6, 6, 6, 6], lambda n, *dice: sum(dice[:n])),
        ("net_successes(3)", [10] * 3, lambda *dice: sum((x >= 8) - (x == 1) for x in dice)),
    ],
)
def test_bounded_mechanics(engine, text, sides, rule):
    rolls = product(*(range(1, size + 1) for size in sides))
    assert odds(text, engine) == naive.uniform([rule(*roll) for roll in rolls])


def capped(sides):
    """An exploding die, right up to three times its sides."""
    return naive.exploding(sides, {sides}, int, 4, keep_last=True)


def test_roll_and_keep(engine):
    hands = naive.together([capped(10)] * 2)
    third = capped(10).items()
    expected = sum(
        chance * sum(p for x, p in third if sum(sorted((*hand, x))[1:]) >= 27)
        for hand, chance in hands.items()
    )
    assert exact("chance(roll_and_keep(3, 2) >= 27)", engine) == expected


def test_wild_die(engine):
    expected = sum(
        p for pair, p in naive.together([capped(8), capped(6)]).items() if max(pair) > 13
    )
    assert exact("chance(trait(8) >= 14)", engine) == expected
