"""Puts each independently computed case to the game's own mechanics."""

from tests.games.game import Game

GAME = Game("d4pool")
SPELL_HIT = "chance(spell_hits(pool, dice, sides, risked, ac, risk_reading))"
SPELL_DAMAGE = "mean(spell_damage(pool, dice, sides, risked, ac, risk_reading))"
FORMULAS = {
    "check": "chance(passes(pool, dc))",
    "advantage": "chance(passes(pool, dc, adv, dis))",
    "advantage-mean": "mean(total(pool, adv, dis))",
    "mean": "mean(total(pool))",
    "mean-with-weapon": "mean(attack_total(pool, d(weapon)))",
    "between": "chance(low <= total(pool) <= high)",
    "attack": "chance(hits(pool, d(weapon), ac + over))",
    "damage": "mean(damage(pool, d(weapon), ac, adv, dis))",
    "flurry": "turn_damage(pool, d(weapon), ac)",
    "save": "chance(saves(target, caster, dice=8, sides=6, risked=risked))",
    **dict.fromkeys(["risk-hit", "risk-split-hit", "risk-literal-hit"], SPELL_HIT),
    **dict.fromkeys(["risk-damage", "risk-split-damage", "risk-literal-damage"], SPELL_DAMAGE),
}


def answer(case):
    names = {"adv": 0, "dis": 0} | case.params
    names.pop("mean", None)
    names["over"] = names.pop("margin", 0)
    options = {"risk_reading": names.pop("reading")} if "reading" in names else {}
    if case.family == "save":
        # One d6 in the DC is a Risk Die; all eight are the other reading.
        extra = names.pop("extra_d6", 0)
        names["risked"] = int(extra == 1)
        options = {"save_dc": "all"} if extra == 8 else {}
    return GAME.rules(**options).evaluate(FORMULAS[case.family], names)
