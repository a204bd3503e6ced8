"""The rules hold the figures of the two posts, which are all in prose."""

from fractions import Fraction

import pytest

from tests.games.game import Game
from tests.games.printed import plain

GAME = Game("hdpool")
FIGURES = GAME.source["figures"]
CLASSES = ["Fighter", "Cleric", "Thief", "Magic-user"]


def numbers(figure):
    return [int(text) for text in FIGURES[figure]]


def typed(table):
    return {key: [plain(cell) for cell in cells] for key, *cells in GAME.rows(table)}


def test_the_classes_gain_dice_and_battle_points_as_the_first_post_says():
    def rate(dice, levels):
        return [dice, f"{levels} levels"]

    assert typed("classes") == {
        "Fighter": [*FIGURES["fighter_dice"], "1 level", FIGURES["fighter_gain"][0]],
        "Cleric": [*rate(*FIGURES["cleric_and_thief_dice"]), FIGURES["other_gain"][0]],
        "Thief": [*rate(*FIGURES["cleric_and_thief_dice"]), FIGURES["other_gain"][0]],
        "Magic-user": [*rate(*FIGURES["magic_user_dice"]), FIGURES["magic_user_gain"][0]],
    }


def test_battle_points_have_the_first_posts_dice_and_minimums():
    (least_gain,) = {FIGURES[f"{name}_gain"][1] for name in ("fighter", "magic_user", "other")}
    assert typed("point_rolls") == {
        "Level 1": FIGURES["first_points"],
        "Later gains": ["", least_gain],
        "After a fight": FIGURES["recovery"],
    }


def test_equipment_has_the_limits_of_both_posts():
    shield = FIGURES["shield"][1]
    assert typed("equipment") == {
        "Fighter": [*FIGURES["fighter_gear"], shield],
        "Cleric": [*FIGURES["cleric_gear"], shield],
        "Thief": [*FIGURES["thief_gear"], "0"],
        "Magic-user": [*FIGURES["magic_user_gear"], "0†"],
    }


def test_the_weapon_loads_are_the_second_posts():
    assert typed("loads") == {
        "Free hand": ["100%", "0", "0", "0"],
        "Two-handed": [*FIGURES["two_handed"], "0", "0", "0"],
        "Two weapons": ["100%", *FIGURES["two_weapons"], "+1", "0"],
        "Shield": ["100%", "0", "0", f"+{FIGURES['shield'][0]}"],
    }


@pytest.mark.parametrize(
    ("figure", "formulas"),
    [
        ("strength", ["-largest_modifier", "largest_modifier"]),
        ("dexterity", ["-largest_modifier", "largest_modifier"]),
        ("target", ["kill_total"]),
        ("defeat", ["dies_at", "beaten_at"]),
        ("unarmed", ['unarmed["Weapon modifier"].amount']),
        ("shove", ['unarmed["Feet shoved"].amount']),
        ("grappler_harm", ['unarmed["Kills to a parried grappler"].amount']),
        ("weakling_target", ["weakling_total"]),
        ("weakling_mob", ["weaklings_per_die", "mob_dice(weaklings_per_die)"]),
    ],
)
def test_a_figure_of_the_prose_is_in_the_rules(figure, formulas):
    assert [GAME.value(formula) for formula in formulas] == numbers(figure)


def test_the_greatswords_wrong_sign_is_the_one_erratum():
    (erratum,) = GAME.rules().errata
    assert [plain(erratum.stated)] == FIGURES["greatsword"]
    assert erratum.actual.value == numbers("magic_user_gear")[0]


def test_a_hit_die_explodes_on_its_top_face_alone():
    (sides,), (top,) = numbers("hit_die"), numbers("explodes_on")
    chances = [GAME.value("chance(hit_die == face)", face=face) for face in range(1, top + 1)]
    assert chances == [Fraction(1, sides)] * (top - 1) + [0]


def test_a_weakling_stops_on_its_highest_value_only_from_the_face_below_the_top():
    sides, top, worth = numbers("weakling_die")
    assert GAME.value("chance(weakling_die < sides)", sides=sides) == Fraction(top - 2, top)
    assert GAME.value("chance(weakling_die == worth)", worth=worth) == Fraction(1, top)


def test_criticals_are_unlimited_and_were_once_capped():
    figures = numbers("criticals")
    for kills, total in zip(figures[::2], figures[1::2], strict=True):
        assert GAME.value("kills_for(total)", total=total) == kills
        assert GAME.value("kills_for(total - 1)", total=total) == kills - 1
    one, two = numbers("first_criticals")
    capped = GAME.rules(criticals="double")
    totals = (-5, one - 1, one, two - 1, two, 99)
    assert [capped.evaluate(f"kills_for({total})").value for total in totals] == [0, 0, 1, 1, 2, 2]


def test_the_fighter_takes_on_ten_goblins_or_one_giant():
    level, goblins, goblin_dice, giant_dice = numbers("splitting")
    pool = GAME.value('hit_dice("Fighter", level)', level=level)
    assert GAME.value('bestiary["Goblin"].hd') == goblin_dice
    assert GAME.value('bestiary["Giant"].hd') == giant_dice
    assert GAME.value("most_foes(pool, hd)", pool=pool, hd=goblin_dice) == goblins
    assert GAME.value("dice_owed(pool, hd)", pool=pool, hd=giant_dice) == pool


@pytest.mark.parametrize(
    ("rounding", "dice"),
    [
        ("up", [[1, 2, 3, 4, 5, 6], [1, 2, 2, 3, 4, 4], [1, 2, 2, 3, 4, 4], [1, 1, 2, 2, 3, 3]]),
        ("down", [[1, 2, 3, 4, 5, 6], [1, 1, 2, 2, 3, 4], [1, 1, 2, 2, 3, 4], [1, 1, 1, 2, 2, 3]]),
    ],
)
def test_hit_dice_by_level(rounding, dice):
    rows = GAME.rows("advancement", hit_dice_round=rounding)[:6]
    assert [[int(row[column]) for row in rows] for column in range(1, 1 + len(CLASSES))] == dice
