"""Puts each independently computed case to the game's own mechanics."""

from tests.games.game import Game

GAME = Game("hdpool")
THROUGH = "through(attack_dice, attack_mod, parry_dice, parry_mod)"
FORMULAS = {
    "kills": "chance(kills(pool, mod) >= k)",
    "mean-kills": "mean(kills(pool, mod))",
    "mean-kills-variant": "mean(kills(1, mod))",
    "weakling-attack": "chance(weakling_kills(mod) >= 1)",
    "weakling-target": "chance(fells_weakling(mod))",
    "parry": f"chance({THROUGH} >= 1)",
    "parry-mean": f"mean({THROUGH})",
    "battle-points": "mean(battle_points(cls, level, con))",
    "battle-recovery": "mean(recovery(con))",
}
OPTIONS = {
    "explosions": ("explosions", {0: "never", 1: "once"}),
    "cap": ("criticals", {0: "unlimited", 2: "double"}),
    "extra": ("weakling_extra", {"d5": "half", "d10": "full"}),
}


def answer(case):
    names = {name: value for name, value in case.params.items() if name != "mean"}
    options = {
        option: words[names.pop(name)] for name, (option, words) in OPTIONS.items() if name in names
    }
    if "cls" in names:
        names["cls"] = names["cls"].capitalize()
    return GAME.rules(**options).evaluate(FORMULAS[case.family], names)
