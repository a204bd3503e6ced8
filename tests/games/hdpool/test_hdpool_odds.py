"""The game's derived tables, against odds computed apart from the engine."""

from fractions import Fraction

import pytest

from tests.games.hdpool.mechanics import GAME
from tests.games.odds import Case, assert_agrees, grids

GRIDS = grids("hdpool")


def known(family, **params):
    (case,) = [case for case in GRIDS[family] if params.items() <= case.params.items()]
    return case


def grid_rows(table):
    return GAME.rules().grid(table).rows


@pytest.mark.parametrize(
    ("table", "family", "fixed"),
    [("kill_odds", "kills", {"k": 1}), ("mean_kills", "mean-kills", {})],
)
def test_the_tables_of_pools_hold_the_same_odds(table, family, fixed):
    for pool, (_, *cells) in zip(range(1, 13), grid_rows(table), strict=True):
        for mod, cell in zip([-6, *range(-4, 7)], cells, strict=True):
            assert_agrees(cell, known(family, pool=pool, mod=mod, **fixed))


def test_the_table_of_one_die_holds_the_same_odds():
    rows = grid_rows("die_odds")
    for mod, (_, need, *chances, average) in zip(range(-7, 10), rows, strict=True):
        assert need.value == 10 - mod
        assert_agrees(average, known("mean-kills", pool=1, mod=mod))
        for least, cell in zip((1, 2, 3), chances, strict=True):
            assert_agrees(cell, known("kills", pool=1, mod=mod, k=least))


def test_the_table_of_weaklings_holds_the_same_odds():
    for mod, (_, lands, falls) in zip(range(-4, 6), grid_rows("weakling_odds"), strict=True):
        assert_agrees(lands, known("weakling-attack", mod=mod))
        assert_agrees(falls, known("weakling-target", mod=mod))


def test_the_table_of_parries_holds_the_same_odds():
    columns = [(mod, dice) for mod in (0, 4) for dice in range(1, 5)]
    printed = {
        (attack_mod.value, attack_dice.value, *column): cell
        for attack_mod, attack_dice, _, *cells in grid_rows("parry_odds")
        for column, cell in zip(columns, cells, strict=True)
    }
    order = ("attack_mod", "attack_dice", "parry_mod", "parry_dice")
    expected = {tuple(case.params[name] for name in order): case for case in GRIDS["parry"]}
    shared = printed.keys() & expected.keys()
    assert len(shared) >= 24
    for place in shared:
        assert_agrees(printed[place], expected[place])


def test_the_table_of_threats_holds_the_same_odds():
    foes = {name: (dice, attack) for name, dice, attack, *_ in GAME.rows("bestiary")}
    for foe, *cells in grid_rows("threats"):
        pool, attack = map(int, foes[foe.text])
        for armour, cell in zip((-4, -3, -1, 0), cells, strict=True):
            assert_agrees(cell, known("kills", pool=pool, mod=attack + armour, k=1))


def test_instant_opponents_have_their_average_battle_points_to_the_nearest_point():
    for level, *cells in GAME.rows("opponents"):
        for cls, cell in zip(("fighter", "cleric", "thief", "magic-user"), cells, strict=True):
            average = known("battle-points", cls=cls, level=int(level), con=0).exact
            assert int(cell.split("/")[1]) == int(average + Fraction(1, 2))


@pytest.mark.parametrize(
    ("option", "formula", "usual", "changed"),
    [
        ({"hit_dice_round": "down"}, 'hit_dice("Cleric", 4)', "3", "2"),
        ({"hit_dice_round": "down"}, 'gains("Magic-user", 3)', "1", "2"),
        ({"explosions": "once"}, "mean(kills(1, 4))", "5/9", "11/20"),
        ({"explosions": "once"}, "chance(weakling_kills(-1) >= 1)", "1/100", "0"),
        ({"explosions": "never"}, "chance(kills(4, -1) >= 1)", "3439/10000", "0"),
        ({"explosions": "never"}, "chance(weakling_kills(4) >= 1)", "1/10", "0"),
        ({"criticals": "double"}, "chance(kills(1, 4) >= 3)", "1/200", "0"),
        ({"points_modify": "die"}, "mean(kills_with_points(4, 4, 1))", "8/3", "7/3"),
        ({"first_level_gain": "true"}, 'mean(battle_points("Fighter", 10, 0))', "33/2", "18"),
        ({"parry_dexterity": "true"}, "parry_mod(5, 3, 2)", "2", "0"),
        ({"two_handed_round": "up"}, 'strength_with("Two-handed", 3)', "4", "5"),
        ({"two_handed_round": "up"}, 'strength_with("Two-handed", -3)', "-3", "-3"),
        ({"weakling_extra": "full"}, "chance(weakling_kills(0) >= 1)", "1/50", "3/50"),
    ],
)
def test_each_option_gives_the_other_reading(option, formula, usual, changed):
    for rules, expected in ((GAME.rules(), usual), (GAME.rules(**option), changed)):
        assert_agrees(rules.evaluate(formula), Case(formula, "", {}, Fraction(expected)))


@pytest.mark.parametrize(
    ("option", "tables"),
    [
        ({"hit_dice_round": "down"}, {"advancement", "opponents"}),
        ({"first_level_gain": "true"}, {"advancement", "opponents"}),
        ({"points_modify": "die"}, {"point_worth"}),
        ({"two_handed_round": "up"}, {"two_handed"}),
        ({"weakling_extra": "full"}, {"weakling_odds", "mobs"}),
    ],
)
def test_an_option_changes_its_own_tables_and_no_others(option, tables):
    watched = tables | {"advancement", "die_odds", "point_worth", "two_handed", "weakling_odds"}
    assert {table for table in watched if GAME.rows(table) != GAME.rows(table, **option)} == tables


@pytest.mark.parametrize(("mod", "one", "two"), [(4, "20/9", "5/3"), (0, "4/9", "1/2")])
def test_a_second_weapon_helps_four_dice_only_at_long_odds(mod, one, two):
    for load, expected in (("Free hand", one), ("Two weapons", two)):
        result = GAME.rules().evaluate(f'mean(kills_with("{load}", 4, {mod}))')
        assert_agrees(result, Case(load, "", {}, Fraction(expected)))
