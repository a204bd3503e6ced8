"""Puts each independently computed case to the game's own mechanics."""

from tests.games.game import Game

GAME = Game("osbdp")
FORMULAS = {
    "successes": "chance(passes(pool, need))",
    "to-hit": "chance(hits(pool, ac))",
    "save": "chance(saves(cls, level, category, ability_dice))",
    "turn": "chance(turns(level, hd, wis_dice))",
    "turned": "mean(number_turned(hd))",
    "best-split": "mean_hits(best_split(pool, ac, targets), ac)",
    "best-split-attacks": "length(best_split(pool, ac, targets))",
    "ability-dice": "chance(rolled_ability_dice == dice)",
    "sneak": "mean(sneak_damage(pool, ac, d(weapon)))",
}
OPTIONS = {"target": "hit_target", "at_least": "fewest_turned"}
SAVES = {save.split()[0].lower(): save for save, _ in GAME.rows("save_abilities")}


def in_the_books_words(params):
    names = {name: value for name, value in params.items() if name != "split"}
    if "cls" in names:
        names |= {"cls": names["cls"].capitalize(), "category": SAVES[names["category"]]}
    return names


def answer(case):
    names = in_the_books_words(case.params)
    options = {option: names.pop(name) for name, option in OPTIONS.items() if name in names}
    return GAME.rules(**options).evaluate(FORMULAS[case.family], names)
