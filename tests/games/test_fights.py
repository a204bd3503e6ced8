"""Each game's table of whole fights, against fights that are played out from the printed rules.

A chance from 2,500 fights has a standard error of 0.01 at most, and the bound is four of those.
"""

from random import Random
from statistics import fmean, stdev

import pytest

from tests.games.game import Game

FIGHTS = 2_500


def agrees(cell, results):
    """Whether a cell is within four standard errors of the results' average."""
    return abs(cell.value - fmean(results)) < 4 * max(stdev(results), 0.1) / FIGHTS**0.5


def row_of(game, key):
    (row,) = (row for row in Game(game).rules().grid("whole_fights").rows if row[0].text == key)
    return row[1:]


def played(fight, *arguments):
    """The results of many fights, one list for each thing that a fight reports."""
    random = Random(1)
    return zip(
        *(fight(lambda n: 1 + int(n * random.random()), *arguments) for _ in range(FIGHTS)),
        strict=True,
    )


def strike(side, harm):
    if side:
        side[0] -= harm
        side[:] = [hp for hp in side if hp > 0]


def dice_pool_fight(d, goblins, ac):
    def blow(dice, armour, sides):
        successes = sum((0, 0, 0, 1, 1, 2)[d(6) - 1] for _ in range(dice))
        return d(sides) if successes + armour >= 10 else 0

    band, foes, rounds = [5] * 4, [3] * goblins, 0
    while band and foes:
        rounds += 1
        for _ in band:
            strike(foes, blow(3 + 1, 8, 8))
        for _ in foes:
            strike(band, blow(2, ac, 6))
    return bool(band), len(band) < 4, rounds


def test_old_school_but_dice_pool():
    wins_9, wins_7, falls_9, falls_7, rounds_7 = row_of("osbdp", "6")
    wins, falls, _ = played(dice_pool_fight, 6, 9)
    assert agrees(wins_9, wins) and agrees(falls_9, falls)
    assert all(map(agrees, (wins_7, falls_7, rounds_7), played(dice_pool_fight, 6, 7)))


def essentials_fight(d, orcs):
    def lands(face, bonus, ac):
        return face == 20 or (face > 1 and face + bonus >= ac)

    band, foes, rounds = [9] * 3, [4] * orcs, 0
    while band and foes:
        rounds += 1
        for _ in foes:
            strike(band, d(6) * lands(d(20), 0, 15))
        for hp in band:
            face = min(d(20), d(20)) if hp <= 5 else d(20)
            strike(foes, (d(8) + d(3) + 8 * (face == 20)) * lands(face, 1, 13))
    return bool(band), len(band) < 3, rounds


def test_old_school_essentials():
    assert all(map(agrees, row_of("ose", "4"), played(essentials_fight, 4)))


def hit_dice_duel(d, level, foe_dice, attack, defence):
    def kills(dice, modifier):
        scored = 0
        for _ in range(dice):
            total = face = d(10)
            while face == 10:
                total += (face := d(10))
            scored += max(0, (total + modifier) // 10)
        return scored

    own, other = level, foe_dice
    while True:
        if (other := other - kills(level, 4 + defence)) <= 0:
            return (True,)
        if (own := own - kills(foe_dice, attack - 4)) <= -1:
            return (False,)


@pytest.mark.parametrize(
    ("foe", "stats", "column", "level"),
    [("Ogre", (4, 3, -1), 0, 1), ("Troll", (6, 3, -2), 2, 3), ("Dragon", (9, 4, -4), 5, 9)],
)
def test_hit_dice_pools(foe, stats, column, level):
    assert agrees(row_of("hdpool", foe)[column], *played(hit_dice_duel, level, *stats))


def d4_duel(d, pool, foe_hp, foe_ac, foe_pool, foe_die):
    def turn(dice, sides, ac):
        totals = (sum(d(4) for _ in range(left)) + d(sides) for left in range(dice, 0, -1))
        return sum(max(0, total - ac) for total in totals)

    hp, rounds = 44, 0
    while hp > 0 and foe_hp > 0:
        rounds += 1
        foe_hp -= turn(pool, 8, foe_ac)
        hp -= turn(foe_pool, foe_die, 18)
    return foe_hp <= 0, rounds


def test_d4_pool():
    knight = row_of("d4pool", "Oathless knight")
    assert all(map(agrees, (knight[1], knight[-1]), played(d4_duel, 6, 34, 17, 6, 8)))
    wins, _ = played(d4_duel, 8, 70, 14, 8, 10)
    assert agrees(row_of("d4pool", "Weir troll")[3], wins)
