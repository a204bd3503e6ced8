"""Puts each independently computed case to the game's own mechanics."""

from tests.games.game import Game

GAME = Game("ose")
FORMULAS = {
    "check": "chance(check(mod, dc, edge) == outcome)",
    "attack": """chance(if result == "any-hit" then hits(bonus, ac, edge)
                        else attack(bonus, ac, edge) == result)""",
    "tactical": "chance(hits(bonus + tactical_bonus, ac))",
    "manoeuvre": "chance(earns_move(bonus, ac, need))",
    "manoeuvre-unhit": "chance(makes_move(bonus, ac, need, foe_bonus, own_ac))",
    "damage": "mean(damage(bonus, ac, weapon, edge, auto_critical, extra))",
    "backstab-drop": "chance(backstab_fells(bonus, ac, save_target))",
    "survive": "chance(survives(save_target, delay))",
    "fall": "chance(felled(feet, hp, mod))",
    "fall-damage": "mean(fall_damage(feet))",
    "opposed": "chance(overcomes(0, edge))",
    "generous-scores": "mean(modifier_of(score_roll))",
}
RENAMED = {"roll": "edge", "band": "result", "natural": "need"}
MOVES = {int(natural.rstrip("+")): move for move, natural, _ in GAME.rows("moves")}


def answer(case):
    names = {RENAMED.get(name, name): value for name, value in case.params.items()}
    return GAME.rules().evaluate(FORMULAS[case.family], {"edge": "normal", "mod": 0} | names)
