"""Grids of odds in the bundled games: the formula and axes of each, and the same in icepool."""

from functools import cache
from itertools import combinations_with_replacement

import icepool
from icepool import d


def span(first, last, step=1):
    return range(first, last + 1, step)


LEVELS, MODS = span(1, 14), span(-10, 10)
PARRY = {"a": span(1, 4), "am": [-2, 0, 4], "p": span(1, 3), "pm": [-2, 0, 4]}
RISK = {"pool": span(4, 8), "risked": span(0, 2), "ac": span(12, 20, 2), "by": ["split", "literal"]}

# The axes are in the order that the icepool function takes them.
GRIDS = {
    "osbdp": {
        "chance(passes(pool, need))": {"pool": span(1, 15), "need": span(1, 10)},
        "chance(hits(pool, ac))": {"pool": span(1, 15), "ac": span(-3, 9)},
        "chance(turns(level, hd, dice))": {"level": LEVELS, "hd": span(1, 9), "dice": span(1, 5)},
        "max(mean_hits(s, ac) for s in splits(pool, foes))": {
            "pool": span(2, 15),
            "ac": span(2, 9),
            "foes": span(2, 4),
        },
    },
    "hdpool": {
        "chance(kills(pool, mod) >= k)": {"pool": span(1, 12), "mod": MODS, "k": span(1, 3)},
        "mean(kills(pool, mod))": {"pool": span(1, 12), "mod": MODS},
        "chance(weakling_kills(mod) >= 1)": {"mod": span(-7, 9)},
        "chance(fells_weakling(mod))": {"mod": span(-7, 7)},
        "chance(through(a, am, p, pm) >= 1)": PARRY,
        "mean(through(a, am, p, pm))": PARRY,
    },
    "d4pool": {
        "chance(passes(pool, dc))": {"pool": span(1, 12), "dc": span(5, 30)},
        "chance(passes(pool, dc, adv, dis))": {
            "pool": span(1, 8),
            "dc": span(5, 25, 5),
            "adv": span(0, 2),
            "dis": span(0, 2),
        },
        "mean(damage(pool, d(sides), ac))": {
            "pool": span(1, 11),
            "sides": span(4, 12, 2),
            "ac": span(10, 20, 2),
        },
        "chance(spell_hits(pool, 4, 6, risked, ac, by))": RISK,
        "mean(spell_damage(pool, 4, 6, risked, ac, by))": RISK,
        "chance(saves(target, caster))": {"target": span(1, 10), "caster": span(1, 10)},
    },
    "ose": {
        "chance(check(mod, dc, edge) == outcome)": {
            "dc": [8, 10, 12, 15, 20],
            "mod": span(-3, 6),
            "outcome": ["success", "recovery", "failure"],
            "edge": ["normal", "advantage", "disadvantage"],
        },
        "chance(attack(bonus, ac) == result)": {
            "bonus": span(0, 10),
            "ac": span(9, 20),
            "result": ["miss", "glance", "near", "hit", "critical"],
        },
        "chance(earns_move(bonus, ac, need))": {
            "bonus": span(0, 6),
            "ac": span(14, 20),
            "need": span(15, 20),
        },
        "chance(survives(save, delay))": {"save": span(4, 16), "delay": span(0, 10)},
        "chance(felled(feet, hp))": {"feet": span(5, 50, 5), "hp": [5, 10, 20, 50]},
    },
}


@cache
def looked_up(rules, formula):
    """The icepool side takes its tables from the book, and pays nothing for them."""
    return rules.evaluate(formula).value


def icepool_cells(books, keep):
    """A function for each grid. `keep` wraps the functions that make pools."""
    games = {"osbdp": osbdp, "hdpool": hdpool, "d4pool": d4pool, "ose": ose}
    return {
        book: dict(zip(GRIDS[book], game(books[book], keep), strict=True))
        for book, game in games.items()
    }


def osbdp(rules, keep):
    successes = keep(lambda pool: pool @ icepool.Die([0, 0, 0, 1, 1, 2]))

    def passes(pool, need):
        return successes(pool).probability(">=", need)

    def turns(level, hd, dice):
        if isinstance(need := looked_up(rules, f"turning[{level}, {hd}]"), str):
            return int(need in "TD")
        return passes(looked_up(rules, f"turn_dice[{level}].dice") + dice, need)

    def best_split(pool, ac, foes):
        hits = [0, *(passes(dice, 10 - ac) for dice in span(1, pool))]
        ways = combinations_with_replacement(span(0, pool), foes)
        return max(sum(hits[dice] for dice in way) for way in ways if sum(way) == pool)

    return passes, lambda pool, ac: passes(pool, 10 - ac), turns, best_split


def hdpool(_, keep):
    kills = keep(lambda pool, mod: pool @ ((d(10).explode() + mod) // 10).clip(0, None))
    through = keep(lambda a, am, p, pm: (kills(a, am) - kills(p, pm)).clip(0, None))
    return (
        lambda pool, mod, k: kills(pool, mod).probability(">=", k),
        lambda pool, mod: kills(pool, mod).mean(),
        lambda mod: ((d(10).explode() + 1) // 2 + mod).probability(">=", 10),
        lambda mod: (d(10).explode() + mod).probability(">=", 5),
        lambda *sides: through(*sides).probability(">=", 1),
        lambda *sides: through(*sides).mean(),
    )


def d4pool(_, keep):
    total = keep(lambda pool: pool @ d(4))
    kept = keep(lambda pool, adv, dis: d(4).pool(pool + adv + dis)[adv : adv + pool].sum())

    def spell_hits(pool, risked, ac, by):
        return (total(pool) + (risked if by == "split" else 4) @ d(6)).probability(">=", ac)

    def spell_damage(pool, risked, ac, by):
        if by == "split":
            return spell_hits(pool, risked, ac, by) * ((4 - risked) @ d(6)).mean()
        return (total(pool) + (4 - risked) @ d(6) - ac).clip(0, None).mean()

    return (
        lambda pool, dc: total(pool).probability(">=", dc),
        lambda pool, dc, adv, dis: kept(pool, adv, dis).probability(">=", dc),
        lambda pool, sides, ac: (total(pool) + d(sides) - ac).clip(0, None).mean(),
        spell_hits,
        spell_damage,
        lambda target, caster: (total(target) >= total(caster)).mean(),
    )


def ose(_, keep):
    naturals = {"normal": d(20), "advantage": d(20).highest(2), "disadvantage": d(20).lowest(2)}
    d4s = keep(lambda count: count @ d(4))

    def check(dc, mod, outcome, edge):
        made = naturals[edge] + mod >= dc
        return made.if_else("success", made.if_else("recovery", "failure")).probability(outcome)

    def attack(bonus, ac, result):
        def band(n):
            if n in (1, 20) or n + bonus >= ac:
                return {1: "miss", 20: "critical"}.get(n, "hit")
            return "miss" if n + bonus < 10 else "near" if n + bonus == ac - 1 else "glance"

        return d(20).map(band).probability(result)

    return (
        check,
        attack,
        lambda bonus, ac, need: (
            d(20).map(lambda n: n >= need and (n == 20 or n + bonus >= ac)).mean()
        ),
        lambda save, delay: ((d(20) >= save) | (d(20) - delay >= save)).mean(),
        lambda feet, hp: ((d(20) * 2 < feet) | (d4s(feet // 5) >= hp)).mean(),
    )
