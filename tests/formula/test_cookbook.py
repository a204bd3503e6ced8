"""The manual's cookbook, against every way that the dice can fall."""

import re
from collections import Counter
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest
import yaml

from tests.formula import naive
from tests.formula.support import engine_with, exact, odds
from tests.rules.loading import load
from tests.support import REPOSITORY


def block(name):
    manual = (REPOSITORY / "docs/formulas.md").read_text("utf-8")
    (found,) = re.findall(rf"# tables/demo/{name}.yaml\n(.*?)```", manual, re.DOTALL)
    return found


@pytest.fixture(scope="module")
def engine():
    return engine_with(yaml.safe_load(block("cookbook"))["mechanics"])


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
        ("botched(3)", [10] * 3, lambda *d: max(0, sum(x >= 6 for x in d) - d.count(1))),
        ("without_hitches(3d4)", [4] * 3, lambda *d: sum(x for x in sorted(d)[1:] if x > 1)),
        ("best_set(4)", [10] * 4, lambda *d: max(k * (d.count(k) > 1) for k in d)),
        (
            "uncancelled(3d6, 2d6)",
            [6] * 5,
            lambda *d: (Counter(d[:3]) - Counter(d[3:])).total(),
        ),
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


def test_a_challenge_is_like_five_rolls(engine):
    rolls = product(range(1, 5), repeat=5)
    expected = naive.uniform([sum(x > 1 for x in roll) >= 3 for roll in rolls])
    assert odds("challenge(6)", engine) == expected


def test_the_manuals_fight_matches_a_plain_simulation(project):
    """The bound is four standard errors of 4,000 fights."""
    engine, random = load(project, block("fight")).engine, Random(1)
    party = [(17, 4, 8, 2), (16, 2, 6, 1), (13, 3, 6, 0), (11, 1, 4, 0)]

    def strike(side, bonus, ac, sides, extra):
        if side and random.randint(1, 20) + bonus >= ac:
            side[0] -= random.randint(1, sides) + extra
            side[:] = [hp for hp in side if hp > 0]

    def fight():
        heroes, goblins, rounds = [12, 9, 7, 5], [7] * 6, 0
        while heroes and goblins:
            rounds += 1
            for _, bonus, sides, extra in party[-len(heroes) :]:
                strike(goblins, bonus, 13, sides, extra)
            for _ in goblins:
                strike(heroes, 2, party[-len(heroes)][0], 6, 0)
        return len(heroes) > 0, len(heroes) < 4, rounds

    formulas = ("chance(standing({}) > 0)", "chance(standing({}) < 4)", "mean(rounds({}))")
    results = zip(*(fight() for _ in range(4000)), strict=True)
    for formula, played in zip(formulas, results, strict=True):
        found = exact(formula.format("heroes, 6 of 7"), engine)
        assert abs(found - fmean(played)) < 4 * stdev(played) / 4000**0.5


def test_wild_die(engine):
    expected = sum(
        p for pair, p in naive.together([capped(8), capped(6)]).items() if max(pair) > 13
    )
    assert exact("chance(trait(8) >= 14)", engine) == expected
