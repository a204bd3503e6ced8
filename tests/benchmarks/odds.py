"""Times the four games' 23 grids of odds: Rulewright's engine against icepool, in the same run.

    python -m tests.benchmarks.odds

The plain script works out each cell as its rule reads; the tuned one also caches every pool.
Both leave explosions at icepool's default depth of 9, which favours them.
"""

import tempfile
import time
from functools import cache
from itertools import combinations_with_replacement, product
from pathlib import Path

import icepool
from icepool import d

from rulewright.diagnostics import Report
from rulewright.formula.parse import parse
from rulewright.rules.load import load_rules
from rulewright.sources.files import Files

ROUNDS = 3
CLASSES = ["fighter", "cleric", "thief", "magic-user"]
SAVES = ["death", "wands", "paralysis", "breath", "spells"]
NEEDS = [[3, 4, 3, 4, 5], [4, 4, 3, 5, 3], [4, 3, 4, 3, 4], [4, 5, 5, 6, 3]]
SAVE_DICE = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
TURN_DICE = [0, 0, 0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
BANDS = ["T123456XX", "DT123456X", "DDT123456", "DDDT12345", "DDDTT1234", "DDDDTT123"]
TURNING = ["23456XXXX", "123456XXX", *(band for band in BANDS for _ in range(2))]


def rows(keys, cells):
    return str([[key, *row] for key, row in zip(keys, cells, strict=True)]).replace("'", "")


RULES = f"""
tables:
  faces: {{columns: {{face: range, successes: number}}, rows: [[1-3, 0], [4-5, 1], [6, 2]]}}
  levels:
    columns: {{level: range, save: number, turn: number}}
    rows: {rows(range(1, 15), zip(SAVE_DICE, TURN_DICE, strict=True))}
  needs:
    matrix: {{rows: cls, columns: category}}
    columns: [Class, {", ".join(SAVES)}]
    rows: {rows(CLASSES, NEEDS)}
  turning:
    matrix: {{rows: level, columns: hd}}
    symbols: {{T: Turned, D: Destroyed, X: No attempt}}
    columns: [Level, 1, 2, 3, 4, 5, 6, 7, 8, 9+]
    rows: {rows(range(1, 15), TURNING)}
mechanics:
  successes(pool): pool of faces[d6].successes
  hits(pool, ac): successes(pool) + ac >= 10
  expected_hits(split, ac): sum(chance(hits(k, ac)) for k in split)
  turns(level, hd, dice): >
    let need = turning[level, hd] in
    if need == "X" then 0 else need == "T" or need == "D"
    or successes(dice + levels[level].turn) >= need
  kills(pool, mod): pool of max(0, (d10! + mod) // 10)
  through(a, am, p, pm): max(0, kills(a, am) - kills(p, pm))
  gain(cls, level, con): >
    if cls == "fighter" then max(1, d2 + con)
    else if cls == "magic-user" then (remainder(level, 2) == 0) of max(1, d3 + con)
    else (remainder(level, 3) == 0) of max(1, d5 + con)
  spell_hits(pool, risked, ac, reading): >
    pool of d4 + (if reading == "split" then risked else 4) of d6 >= ac
  spell_damage(pool, risked, ac, reading): >
    if reading == "literal" then max(0, pool of d4 + (4 - risked) of d6 - ac)
    else if spell_hits(pool, risked, ac, reading) then (4 - risked) of d6 else 0
  natural(roll): if roll == "normal" then d20 else if roll == "advantage" then 2d20kh1 else 2d20kl1
  check(dc, mod, roll): >
    if natural(roll) + mod >= dc then "success"
    else if natural(roll) + mod >= dc then "recovery" else "failure"
  attack(bonus, ac): >
    let n = d20 in
    if n == 1 then "miss" else if n == 20 then "critical" else if n + bonus >= ac then "hit"
    else if n + bonus < 10 then "miss" else if n + bonus == ac - 1 then "near" else "glance"
"""


def span(first, last, step=1):
    return range(first, last + 1, step)


PARRY = {"a": span(1, 4), "am": [-2, 0, 4], "p": span(1, 3), "pm": [-2, 0, 4]}
RISK = {"pool": span(4, 8), "risked": span(0, 2), "ac": span(12, 20, 2)}
RISK["reading"] = ["split", "literal"]
LEVELS, MODS = span(1, 14), span(-10, 10)

# Each grid's formula, and its axes in the order that the icepool function takes them.
GRIDS = {
    "successes": ("chance(successes(pool) >= need)", {"pool": span(1, 15), "need": span(1, 10)}),
    "to_hit": ("chance(hits(pool, ac))", {"pool": span(1, 15), "ac": span(-3, 9)}),
    "save": (
        "chance(successes(levels[level].save + dice) >= needs[cls, category])",
        {"cls": CLASSES, "level": LEVELS, "category": SAVES, "dice": span(0, 5)},
    ),
    "turn": (
        "chance(turns(level, hd, dice))",
        {"level": LEVELS, "hd": span(1, 9), "dice": span(1, 5)},
    ),
    "best_split": (
        "max(expected_hits(s, ac) for s in splits(pool, targets))",
        {"pool": span(2, 15), "ac": span(2, 9), "targets": span(2, 4)},
    ),
    "kills": ("chance(kills(pool, mod) >= k)", {"pool": span(1, 12), "mod": MODS, "k": span(1, 3)}),
    "mean_kills": ("mean(kills(pool, mod))", {"pool": span(1, 12), "mod": MODS}),
    "weakling_attack": (
        "chance(explode(d10, on=10, value=ceil(face / 2)) + mod >= 10)",
        {"mod": span(-7, 9)},
    ),
    "weakling_target": ("chance(d10! + mod >= 5)", {"mod": span(-7, 7)}),
    "parry": ("chance(through(a, am, p, pm) >= 1)", PARRY),
    "parry_mean": ("mean(through(a, am, p, pm))", PARRY),
    "battle_points": (
        "mean(max(1, d5 + con) + sum(gain(cls, l, con) for l in 2..level))",
        {"cls": CLASSES, "level": LEVELS, "con": span(-1, 2)},
    ),
    "d4_check": ("chance(pool of d4 >= dc)", {"pool": span(1, 12), "dc": span(5, 30)}),
    "advantage": (
        "chance(drop((pool + adv + dis) of d4, low=adv, high=dis) >= dc)",
        {"pool": span(1, 8), "dc": span(5, 25, 5), "adv": span(0, 2), "dis": span(0, 2)},
    ),
    "damage": (
        "mean(max(0, pool of d4 + d(weapon) - ac))",
        {"pool": span(1, 11), "weapon": span(4, 12, 2), "ac": span(10, 20, 2)},
    ),
    "risk_hit": ("chance(spell_hits(pool, risked, ac, reading))", RISK),
    "risk_damage": ("mean(spell_damage(pool, risked, ac, reading))", RISK),
    "d4_save": (
        "chance(target of d4 >= caster of d4)",
        {"target": span(1, 10), "caster": span(1, 10)},
    ),
    "check": (
        "chance(check(dc, mod, roll) == outcome)",
        {
            "dc": [8, 10, 12, 15, 20],
            "mod": span(-3, 6),
            "outcome": ["success", "recovery", "failure"],
            "roll": ["normal", "advantage", "disadvantage"],
        },
    ),
    "attack": (
        "chance(attack(bonus, ac) == band)",
        {
            "bonus": span(0, 10),
            "ac": span(9, 20),
            "band": ["miss", "glance", "near", "hit", "critical"],
        },
    ),
    "manoeuvre": (
        "chance(let n = d20 in n == 20 or n >= least and n + bonus >= ac)",
        {"bonus": span(0, 6), "ac": span(14, 20), "least": span(15, 20)},
    ),
    "survive": (
        "chance(d20 >= target or d20 - delay >= target)",
        {"target": span(4, 16), "delay": span(0, 10)},
    ),
    "fall": (
        "chance(d20 < feet / 2 or (feet // 5) of d4 >= hp)",
        {"feet": span(5, 50, 5), "hp": [5, 10, 20, 50]},
    ),
}


def with_rulewright():
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "rules.yaml").write_text(RULES)
        report = Report()
        engine = load_rules(Files(Path(folder)), ".", {}, report).scope
        report.raise_errors()
    found = {}
    for name, (text, axes) in GRIDS.items():
        formula = parse(text)
        cells = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
        found[name] = [engine.value(formula, cell).value for cell in cells]
    return found


def with_icepool(keep):
    """`keep` wraps the functions that make pools."""
    successes = keep(lambda pool: pool @ icepool.Die([0, 0, 0, 1, 1, 2]))
    kills = keep(lambda pool, mod: pool @ ((d(10).explode() + mod) // 10).clip(0, None))
    through = keep(lambda a, am, p, pm: (kills(a, am) - kills(p, pm)).clip(0, None))
    d4s = keep(lambda pool: pool @ d(4))
    kept = keep(lambda pool, adv, dis: d(4).pool(pool + adv + dis)[adv : adv + pool].sum())
    naturals = {"normal": d(20), "advantage": d(20).highest(2), "disadvantage": d(20).lowest(2)}

    def hit(pool, ac):
        return successes(pool).probability(">=", 10 - ac)

    def save(cls, level, category, dice):
        need = NEEDS[CLASSES.index(cls)][SAVES.index(category)]
        return successes(SAVE_DICE[level - 1] + dice).probability(">=", need)

    def turn(level, hd, dice):
        if not (need := TURNING[level - 1][hd - 1]).isdigit():
            return int(need != "X")
        return successes(TURN_DICE[level - 1] + dice).probability(">=", int(need))

    def best_split(pool, ac, targets):
        hits = [0, *(hit(k, ac) for k in span(1, pool))]
        ways = combinations_with_replacement(span(0, pool), targets)
        return max(sum(hits[k] for k in way) for way in ways if sum(way) == pool)

    def weakling(mod):
        return (((d(10).explode() + 1) // 2) + mod).probability(">=", 10)

    def battle_points(cls, level, con):
        sides, every = {"fighter": (2, 1), "magic-user": (3, 2)}.get(cls, (5, 3))
        rolls = sum(later % every == 0 for later in span(2, level))
        return ((d(5) + con).clip(1, None) + rolls @ (d(sides) + con).clip(1, None)).mean()

    def risk_hit(pool, risked, ac, reading):
        return (d4s(pool) + (risked if reading == "split" else 4) @ d(6)).probability(">=", ac)

    def risk_damage(pool, risked, ac, reading):
        if reading == "split":
            return risk_hit(pool, risked, ac, reading) * ((4 - risked) @ d(6)).mean()
        return (d4s(pool) + (4 - risked) @ d(6) - ac).clip(0, None).mean()

    def check(dc, mod, outcome, roll):
        made = naturals[roll] + mod >= dc
        return made.if_else("success", made.if_else("recovery", "failure")).probability(outcome)

    def attack(bonus, ac, wanted):
        def band(n):
            if n in (1, 20) or n + bonus >= ac:
                return {1: "miss", 20: "critical"}.get(n, "hit")
            return "miss" if n + bonus < 10 else "near" if n + bonus == ac - 1 else "glance"

        return d(20).map(band).probability(wanted)

    def manoeuvre(bonus, ac, least):
        return d(20).map(lambda n: n == 20 or (n >= least and n + bonus >= ac)).mean()

    cells = {
        "successes": lambda pool, need: successes(pool).probability(">=", need),
        "to_hit": hit,
        "save": save,
        "turn": turn,
        "best_split": best_split,
        "kills": lambda pool, mod, k: kills(pool, mod).probability(">=", k),
        "mean_kills": lambda pool, mod: kills(pool, mod).mean(),
        "weakling_attack": weakling,
        "weakling_target": lambda mod: (d(10).explode() + mod).probability(">=", 5),
        "parry": lambda *sides: through(*sides).probability(">=", 1),
        "parry_mean": lambda *sides: through(*sides).mean(),
        "battle_points": battle_points,
        "d4_check": lambda pool, dc: d4s(pool).probability(">=", dc),
        "advantage": lambda pool, dc, adv, dis: kept(pool, adv, dis).probability(">=", dc),
        "damage": lambda pool, weapon, ac: (d4s(pool) + d(weapon) - ac).clip(0, None).mean(),
        "risk_hit": risk_hit,
        "risk_damage": risk_damage,
        "d4_save": lambda target, caster: (d4s(target) >= d4s(caster)).mean(),
        "check": check,
        "attack": attack,
        "manoeuvre": manoeuvre,
        "survive": lambda target, delay: ((d(20) >= target) | (d(20) - delay >= target)).mean(),
        "fall": lambda feet, hp: ((d(20) * 2 < feet) | (d4s(feet // 5) >= hp)).mean(),
    }
    return {
        name: [cells[name](*values) for values in product(*axes.values())]
        for name, (_, axes) in GRIDS.items()
    }


def timed(work):
    """The best of several rounds, in CPU seconds, and the result."""
    times = []
    for _ in range(ROUNDS):
        start = time.process_time()
        found = work()
        times.append(time.process_time() - start)
    return min(times), found


def main():
    ours, found = timed(with_rulewright)
    print(f"{len(found)} grids, {sum(map(len, found.values())):,} cells")
    print(f"Rulewright      {ours:6.2f} s")
    for title, keep in ("plain", lambda function: function), ("tuned", cache):
        theirs, expected = timed(lambda keep=keep: with_icepool(keep))
        for name, cells in found.items():
            gap = max(abs(a - b) for a, b in zip(cells, expected[name], strict=True))
            assert gap < 1e-6, f"{name} differs by {float(gap)}"
        print(f"icepool, {title}  {theirs:6.2f} s   Rulewright takes {ours / theirs:.2f} of that")


if __name__ == "__main__":
    main()
