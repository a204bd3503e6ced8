"""The game's derived tables, against odds computed apart from the engine."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.d4pool.mechanics import GAME
from tests.games.odds import grids

GRIDS = grids("d4pool")


def values(table, **options):
    return [[cell.value for cell in row[1:]] for row in GAME.rules(**options).grid(table).rows]


def expected(family, rows, columns):
    """The grid's odds for each row and column, both given as lists of parameters."""
    known = {frozenset(case.params.items()): case.exact for case in GRIDS[family]}
    return [[known[frozenset((row | column).items())] for column in columns] for row in rows]


def axes(**ranges):
    return [dict(zip(ranges, place, strict=True)) for place in product(*ranges.values())]


STACKS = [{"adv": max(0, stacks), "dis": max(0, -stacks)} for stacks in range(-2, 3)]


def test_the_table_of_checks():
    assert values("check_odds") == expected("check", axes(pool=range(1, 13)), axes(dc=range(5, 31)))


def test_the_suggested_dcs_are_the_nearest_to_their_odds():
    dcs = range(5, 31)
    odds = expected("check", axes(pool=range(3, 11)), axes(dc=dcs))
    for chances, guide in zip(odds, values("pool_guide")[2:10], strict=True):
        aims = (Fraction(quarters, 4) for quarters in (3, 2, 1))
        gaps = ([abs(chance - aim) for chance in chances] for aim in aims)
        assert guide[3:] == [dcs[gap.index(min(gap))] for gap in gaps]


def test_the_tables_of_advantage():
    columns = [{"dc": dc} | stacks for dc in (10, 15, 20) for stacks in STACKS]
    assert values("advantage_odds")[:6] == expected("advantage", axes(pool=range(3, 9)), columns)
    both = expected("advantage", axes(pool=[5], dc=[15], adv=range(3)), axes(dis=range(3)))
    assert values("mixed_odds") == both


def test_the_tables_of_damage():
    with_a_d8 = expected("damage", axes(pool=range(1, 12)), axes(weapon=[8], ac=range(10, 21, 2)))
    assert [row[::2] for row in values("damage_odds")] == with_a_d8
    others = axes(weapon=[4, 6, 10, 12], ac=range(12, 19, 2))
    assert values("weapon_odds") == expected("damage", axes(pool=range(2, 12)), others)
    whole_turns = [list(map(sum, zip(*with_a_d8[:pool], strict=True))) for pool in range(3, 12)]
    assert values("turn_odds") == whole_turns


def test_the_table_of_saves():
    pools = range(1, 11)
    assert values("save_odds") == expected("save", axes(target=pools), axes(caster=pools))


@pytest.mark.parametrize("reading", ["split", "literal"])
@pytest.mark.parametrize("figure", ["hit", "damage"])
def test_the_tables_of_risk_follow_the_reading(figure, reading):
    spell = {"dice": [4], "sides": [6], "mean": [figure == "damage"], "reading": [reading]}
    rows, columns = axes(pool=range(4, 9), **spell), axes(ac=range(12, 21, 2), risked=[0, 1])
    found = values(f"risk_{figure}", risk_reading=reading)
    assert found == expected(f"risk-{figure}", rows, columns)


def test_the_advice_on_risking_a_die():
    advice = values("risk_advice")
    assert advice[2] == ["Keep", "Even", "Risk", "Risk", "Risk"]
    # The handbook's rule of thumb: risk a die if the d4s alone miss one time in three or more.
    for verdicts, chances in zip(advice, values("risk_hit"), strict=True):
        assert [v == "Risk" for v in verdicts] == [3 * kept <= 2 for kept in chances[::2]]
    literal = values("risk_advice", risk_reading="literal")
    assert {verdict for row in literal for verdict in row} == {"Keep"}


@pytest.mark.parametrize(
    ("option", "formula", "usual", "changed"),
    [
        ({"smallest_pool": 0}, "pool_size(-1)", "1", "0"),
        ({"smallest_pool": 0}, "pool_size(-1, 3)", "2", "2"),
        ({"dropped_die": "any"}, "round(mean(attack_total(6, d8, adv=1)), 2)", "20.86", "20.88"),
        ({"dropped_die": "any"}, "round(mean(attack_total(6, d8, dis=1)), 2)", "18.14", "16.80"),
        ({"save_dc": "all"}, "round(chance(saves(6, 6, dice=8)), 6)", "0.550772", "0.000001"),
        ({"cantrip_cost": 2}, "spell_cost(0)", "1", "2"),
        ({"cost_per_level": 1}, "highest_level(top_pool)", "5", "9"),
    ],
)
def test_each_option_gives_the_other_reading(option, formula, usual, changed):
    assert GAME.value(formula) == Fraction(usual)
    assert GAME.rules(**option).evaluate(formula, {}).value == Fraction(changed)


@pytest.mark.parametrize(
    ("option", "table"),
    [
        ({"smallest_pool": 0}, "pool_sizes"),
        ({"dropped_die": "any"}, "advantage_damage"),
        ({"save_dc": "all"}, "fireball_odds"),
        ({"cost_per_level": 1}, "spell_costs"),
    ],
)
def test_each_option_changes_a_printed_table(option, table):
    assert GAME.rows(table, **option) != GAME.rows(table)
