"""What reaches the page."""

import re

import pytest

from tests.games.game import Game
from tests.games.printed import assert_printed, filled, pages, text_of, transposed, web_text

GAME = Game("d4pool")
FIGURES = GAME.source["figures"]


@pytest.fixture
def handbook(built):
    return built(GAME) / "handbook.pdf"


@pytest.mark.parametrize("pdf", ["handbook.pdf", "zine.pdf", "pamphlet.pdf", "screen.pdf"])
def test_the_sources_table_and_the_spell_costs_are_printed(pdf, built):
    assert_printed(GAME.source["tables"]["budget"], built(GAME) / pdf, after=GAME.title("budget"))
    levels, costs = transposed(GAME.rows("spell_costs"))
    assert_printed([["Level", *levels], ["Dice", *costs]], built(GAME) / pdf)


@pytest.mark.parametrize(
    "table",
    [
        *("pool_sizes", "pool_guide", "turn_odds", "save_odds", "fireball_odds"),
        *("risk_hit", "risk_advice", "foe_odds", "advantage_damage", "mixed_odds"),
    ],
)
def test_the_handbook_prints_the_derived_table(table, handbook):
    bare = table in ("save_odds", "risk_hit")
    assert_printed(GAME.rows(table), handbook, after=GAME.title(table), bare=bare)


@pytest.mark.parametrize(
    "table",
    [
        *("check_odds", "pool_guide", "damage_odds", "weapon_odds", "advantage_odds"),
        *("save_odds", "risk_hit", "risk_damage", "risk_advice"),
    ],
)
def test_the_screen_prints_the_derived_table(table, built):
    assert_printed(GAME.rows(table), built(GAME) / "screen.pdf", after=GAME.title(table), bare=True)


@pytest.mark.parametrize(
    "words",
    [
        "a level 5 fighter, has Strength +3 and a proficiency bonus of +3, so he rolls 6d4",
        "with 6d4 and a d8 at a foe of AC 16",
        "for 25. Taking away the AC leaves 9 slashing damage.",
        "The lowest and the highest go, which leaves 14.",
        "That is 16 in all, and the hound drops.",
        "a spell of 4d6, at AC 16. She risks one die, which leaves 3d6 for damage.",
        "Pool and Risk Die make 17: a hit, for 9 damage.",
        "His damage dice add up to 27 and",
        "so the DC is 16.",
        "for 16, saves and takes 13.",
        "Omari now pays 6 dice, and has none left",
        "hits 86% of the time and draws blood 79%",
        "said to average 17.5. The true figure is 17.0.",
        "from 14 to 19. The true figure is 42%.",
        "from 1.58 for 2d4 to 3.16 for 8d4",
        "about {}% faster".format(*FIGURES["speed_estimate"]),
        "starting at level {}".format(*FIGURES["playtest_level"]),
        "suspects that AC {}".format(*FIGURES["doubtful_ac"]),
        "you roll {}d4 and cannot total more than 8".format(*FIGURES["skill_example"]),
    ],
)
def test_the_examples_and_the_sources_figures_come_out_right(words, handbook):
    # A word may be hyphenated wherever a line happens to end.
    assert re.sub("[- ]", "", words) in re.sub(r"[- \ufffe\x02]", "", text_of(handbook))


def test_every_box_opens_as_a_box(handbook):
    assert "[!" not in text_of(handbook)


def test_the_pamphlet_has_the_sources_sword_stroke(built):
    assert "That is 25, for 9 damage." in text_of(built(GAME) / "pamphlet.pdf")


def test_the_zine_has_its_pages(built):
    assert len(pages(built(GAME) / "zine.pdf")) == 8


@pytest.mark.parametrize(
    ("character", "fields"),
    [
        ("corvin-ashlar", {"attacks_1_pool": "6d4", "charisma_save": "1d4", "casting_pool": ""}),
        ("pell-quickthimble", {"stealth_pool": "7d4", "sleight_of_hand_pool": "5d4"}),
        ("sister-ysolde", {"casting_pool": "6d4", "spells_1_cost": "1", "strength_save": "2d4"}),
        ("omari-vell", {"spells_5_cost": "6", "wisdom_save": "4d4", "attacks_2_pool": ""}),
    ],
)
def test_the_sheet_works_out_a_ready_made_characters_pools(character, fields, built):
    assert filled(built(GAME) / "characters" / f"{character}.pdf", fields) == fields


def test_the_text_follows_the_other_readings(project, built):
    readings = ("smallest_pool=0", "dropped_die=any", "risk_reading=literal", "save_dc=all")
    usual, changed = web_text(built(GAME)), GAME.edited_text(project, {}, *readings)
    for words in (
        "With no dice left, you fail the roll",
        "any die may be dropped, the weapon's included",
        "Together they make 26: a hit, for 6 damage.",
        "a Risk Die never helps an attack",
        "so the DC is 43",
        "for 16, fails and takes 27",
    ):
        assert words in changed
        assert words not in usual


def test_changing_the_budget_changes_the_round_of_play(project):
    text = GAME.edited_text(project, {"−2 dice": "−4 dice", "−1 die": "−2 dice"})
    assert "Each action costs you 2 dice" in text
    for words in ("Second action, with 4d4", "Reaction, with 2d4", "the hound gets away"):
        assert words in text
    # Six, four and two dice: 3.80 + 0.67 + 0.
    assert "whole turn averages 4.5 damage" in text


def test_nobody_in_the_examples_spends_dice_that_they_lack(project):
    edits = {
        "−2 dice": "−6 dice",
        "−1 die": "−3 dice",
        "[Fireball, 3, 8, 6]": "[Fireball, 3, 2, 4]",
    }
    text = GAME.edited_text(project, edits, "cost_per_level=3")
    assert "Second action, with 3d4" in text
    assert "Reaction, with" not in text
    assert "His damage dice add up to 5 and" in text
    # Nine dice: 3 2 4 1 3 3, and 3 2 4 again.
    assert "so the DC is 25" in text
    assert "Omari now pays 9 dice, and has none left" in text
