"""The game's derived tables, against odds computed apart from the engine."""

from fractions import Fraction

import pytest

from tests.games.odds import assert_agrees, grids
from tests.games.ose.mechanics import GAME, MOVES

GRIDS = grids("ose")


def printed_places(family, p):
    """The table, row and column of each cell that should show this case."""
    if family == "check" and p["roll"] == "normal" and p["mod"] <= 5 and p["dc"] <= 15:
        yield "check_odds", p["mod"], f"difficulty={p['dc']} outcome={p['outcome']}"
    elif family == "attack" and p["bonus"] == 2 and p["ac"] >= 10:
        yield "attack_bands", p["ac"], p["band"].replace("near", "pressed")
    elif family == "manoeuvre":
        yield "move_odds", MOVES[p["natural"]], min(20, max(15, p["ac"] - p["bonus"]))
    elif family == "survive" and p["save_target"] in (8, 11, 14):
        yield "survival_curves", p["delay"], p["save_target"]
    elif family == "fall" and p["feet"] <= 45:
        yield "falls", p["feet"], f"odds hp={p['hp']}"


@pytest.mark.parametrize("family", GRIDS)
def test_the_derived_tables_hold_the_same_odds(family):
    found = [
        (GAME.rules().cell(*place), case)
        for case in GRIDS[family]
        for place in printed_places(family, case.params)
    ]
    assert len(found) > 30
    for cell, case in found:
        assert_agrees(cell, case)


@pytest.mark.parametrize(
    ("option", "formula", "usual", "changed", "tables"),
    [
        (
            {"natural_checks": "true"},
            "chance(passes(0, 21))",
            "0",
            "1/20",
            {"lore_odds"},
        ),
        (
            {"recovery_keeps_edge": "false"},
            'chance(check(0, 11, "advantage") == "recovery")',
            "3/16",
            "1/8",
            {"edge_odds"},
        ),
        (
            {"one_short_first": "true"},
            'chance(attack(0, 10) == "near")',
            "0",
            "1/20",
            {"attack_bands", "attack_results"},
        ),
        (
            {"second_save": "natural"},
            "chance(survives(12, 9))",
            "9/20",
            "191/400",
            {"survival_odds", "survival_curves"},
        ),
        (
            {"fall_save": "natural"},
            "chance(lands_well(45, 2))",
            "0",
            "1/20",
            {"falls", "fall_danger"},
        ),
        (
            {"lingering": "penalty"},
            "chance(unrested_roll >= 13)",
            "4/25",
            "3/10",
            {"wounded_odds"},
        ),
    ],
)
def test_each_option_gives_the_other_reading_and_changes_only_its_own_tables(
    option, formula, usual, changed, tables
):
    assert GAME.value(formula) == Fraction(usual)
    assert GAME.rules(**option).evaluate(formula).value == Fraction(changed)
    assert tables == {t for t in GAME.rules().grid_ids if GAME.rows(t) != GAME.rows(t, **option)}
