"""The game's derived tables, against odds computed apart from the engine."""

from fractions import Fraction

import pytest

from tests.games.odds import assert_agrees, grids
from tests.games.osbdp.mechanics import GAME, in_the_books_words

GRIDS = grids("osbdp")


def printed_places(family, names):
    """The table, row and column of each cell that should show this case."""
    if family == "successes":
        yield "pool_odds", names["pool"], names["need"]
        if names["pool"] <= 10 and names["need"] <= 6:
            yield "check_odds", names["pool"], names["need"]
    elif family == "to-hit" and names["pool"] <= 12 and names["ac"] >= 2:
        yield "hit_odds", names["pool"], names["ac"]
    elif family == "save" and names["ability_dice"] == 3:
        yield "save_odds", (names["cls"], names["category"]), names["level"]
    elif family == "turn" and names["wis_dice"] == 3:
        is_rolled = GAME.value("turning[level, hd]", **names) not in ("T", "D", "—")
        for table in ("turn_odds", "turning_with_odds") if is_rolled else ():
            yield table, names["level"], names["hd"]


@pytest.mark.parametrize("family", ["successes", "to-hit", "save", "turn"])
def test_the_derived_tables_hold_the_same_odds(family):
    found = [
        (GAME.rules().cell(*place), case)
        for case in GRIDS[family]
        for place in printed_places(family, in_the_books_words(case.params))
    ]
    assert len(found) > 70
    for cell, case in found:
        assert_agrees(cell, case)


def test_the_advice_on_splitting_is_the_best_split():
    best = {
        (case.params["pool"], case.params["targets"], case.params["ac"]): case.params["split"]
        for case in GRIDS["best-split"]
    }
    columns = [(foes, ac) for foes in (2, 3) for ac in range(9, 4, -1)]
    assert GAME.rows("split_advice") == [
        [str(pool), *("/".join(map(str, best[pool, *column])) for column in columns)]
        for pool in range(4, 16)
    ]


@pytest.mark.parametrize(
    ("option", "formula", "usual", "changed"),
    [
        ({"hit_target": 11}, "chance(hits(4, 8))", "37/48", "25/48"),
        ({"perfect_roll_hits": "true"}, "chance(hits(2, 5))", "0", "1/36"),
        ({"perfect_roll_hits": "true"}, "chance(hits(3, 3))", "0", "1/216"),
        ({"perfect_roll_hits": "true"}, "chance(hits(0, 9))", "0", "0"),
        ({"saves_add_ability": "false"}, 'chance(saves("Thief", 3, "Wands", 3))', "25/48", "0"),
        ({"multi_attack": "dice"}, "length(best_split(8, 9, most_attacks(8, 8)))", "8", "5"),
        (
            {"magic_weapons": "armour"},
            "chance(hits(4 + magic_dice(2), magic_ac(5, 2)))",
            "109/288",
            "25/48",
        ),
        ({"fewest_turned": 0}, "mean(number_turned(9))", "1", "5/18"),
        ({"sneak_multiplier": 3}, "mean(sneak_damage(1, 10, d6))", "7", "21/2"),
    ],
)
def test_each_option_gives_the_other_reading(option, formula, usual, changed):
    assert GAME.value(formula) == Fraction(usual)
    assert GAME.rules(**option).evaluate(formula).value == Fraction(changed)


@pytest.mark.parametrize(
    ("option", "tables"),
    [
        ({"saves_add_ability": "false"}, {"save_odds", "mean_save_odds"}),
        ({"multi_attack": "dice"}, {"split_advice"}),
        ({"fewest_turned": 0}, {"undead_turned"}),
        ({"perfect_roll_hits": "true"}, {"hit_odds", "monster_odds"}),
        ({"hit_target": 11}, {"hit_odds", "monster_odds", "successes_to_hit", "split_advice"}),
    ],
)
def test_an_option_changes_its_own_tables_and_leaves_checks_alone(option, tables):
    changed = {t for t in GAME.rules().grid_ids if GAME.rows(t) != GAME.rows(t, **option)}
    assert tables <= changed
    assert not changed & {"check_odds", "turn_odds", *GAME.source["tables"]}


def test_the_other_multi_attack_reading_never_advises_more_attacks_than_its_heading():
    rows = GAME.rows("split_advice", multi_attack="dice")
    assert rows[0] == ["4"] * 11
    assert max(cell.count("/") + 1 for row in rows for cell in row) == 3
