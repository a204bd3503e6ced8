"""What reaches the page."""

import shutil

import pytest

from tests.games.game import Game
from tests.games.printed import assert_printed, filled, pages, text_of, transposed

GAME = Game("osbdp")
TABLES = {name: rows[1:] for name, rows in GAME.source["tables"].items()}
LAYOUTS = {"monster_dice": {"fold": 2}}
SET_APART = {"save_dice", "turn_dice", "turning"}


@pytest.fixture
def handbook(built):
    return built(GAME) / "handbook.pdf"


@pytest.mark.parametrize("table", sorted(TABLES.keys() - SET_APART))
def test_the_handbook_prints_the_sources_table(table, handbook):
    assert_printed(TABLES[table], handbook, after=GAME.title(table), **LAYOUTS.get(table, {}))


@pytest.mark.parametrize("pdf", ["handbook.pdf", "zine.pdf"])
def test_save_dice_are_printed_across_the_page(pdf, built):
    levels, dice = transposed(TABLES["save_dice"])
    assert_printed([["Levels", *levels], ["Save dice", *dice]], built(GAME) / pdf)


@pytest.mark.parametrize("pdf", ["handbook.pdf", "zine.pdf"])
def test_turn_dice_are_printed_beside_the_turning_targets(pdf, built):
    pairs = zip(TABLES["turn_dice"], TABLES["turning"], strict=True)
    assert_printed([[*dice, *targets[1:]] for dice, targets in pairs], built(GAME) / pdf)


@pytest.mark.parametrize(
    "table",
    [
        *("check_odds", "contest_odds", "level_dice", "hit_odds", "monster_odds", "split_advice"),
        *("fighter_pools", "cleric_pools", "thief_pools", "magic_user_pools"),
    ],
)
def test_the_handbook_prints_the_derived_table(table, handbook):
    assert_printed(GAME.rows(table), handbook, after=GAME.title(table))


@pytest.mark.parametrize("table", ["pool_odds", "monster_odds"])
def test_the_screen_prints_the_derived_table(table, built):
    assert_printed(GAME.rows(table), built(GAME) / "screen.pdf", bare=True)


def test_a_wrong_cell_would_be_noticed(handbook):
    rows = GAME.rows("hit_odds")
    rows[4][2] = "87%"
    with pytest.raises(AssertionError, match="lacks the row `5 97% 87%"):
        assert_printed(rows, handbook, after="Chance to hit")


@pytest.mark.parametrize(
    "words",
    [
        "A level 3 fighter has 3 dice from Strength and 2 attack dice.",
        "for 4 successes. Adding the AC makes 12, which is a hit.",
        "3 dice for Strength, 3 for his level and 2 for his magic sword, making 8.",
        "He rolls 4 against one goblin and 4 against the other.",
        "a +2 sword adds 2 dice",
        "an ogre's AC 5 as 7",
        "for 4 successes, and the door bursts open",
        "comes up 7, which is enough to send 3 of them",
    ],
)
def test_the_worked_examples_come_out_right(words, handbook):
    assert words in text_of(handbook)


def test_the_zine_has_its_pages_and_the_minizine_one_sheet(built):
    assert len(pages(built(GAME) / "zine.pdf")) == 8
    assert len(pages(built(GAME) / "minizine.pdf")) == 1
    assert_printed(TABLES["turning"], built(GAME) / "minizine.pdf")


def test_the_crypts_map_faces_its_key(handbook):
    texts = pages(handbook)
    [left] = [number for number, text in enumerate(texts, 1) if "A square is 5 feet" in text]
    assert left % 2 == 0
    assert "Forty wet steps" in texts[left] and "Lost fingers then crawl home" in texts[left]


@pytest.mark.parametrize("pdf", ["handbook.pdf", "pamphlet.pdf"])
def test_the_crypts_monsters_take_their_pools_from_the_rules(pdf, built):
    assert "Saint Odo AC 5 HD 3 hp 14 Dmg d8 Dice 4" in text_of(built(GAME) / pdf)


@pytest.mark.parametrize(
    ("character", "fields"),
    [
        ("marrow-flint", {"attack": "+2", "melee_pool": "7d", "missile_pool": "5d", "sneak": ""}),
        ("brother-osk", {"turn_pool": "4d", "wands_pool": "3d", "breath_attacks_target": "5"}),
        ("tansy-underlatch", {"thief": "+2", "thievery": "6d", "sneak": "6d", "turn_pool": ""}),
        ("ilvane-the-unsinged", {"melee_pool": "2d", "spells_magic_pool": "5d"}),
    ],
)
def test_the_sheet_works_out_a_ready_made_characters_pools(character, fields, built):
    assert filled(built(GAME) / "characters" / f"{character}.pdf", fields) == fields


def test_changing_a_row_of_faces_changes_the_handbook_the_screen_and_the_prose(project, built):
    # Starting from the finished build and its cache, so that a stale page would show.
    shutil.copytree(built(GAME).parent.parent, project.root, dirs_exist_ok=True)
    rules = project.root / "tables/osbdp/combat.yaml"
    rules.write_text(rules.read_text("utf-8").replace("[6, 2]", "[6, 1]"), "utf-8")
    project.build("osbdp", "--only", "handbook,screen")

    # With a six worth one, each die is a coin: five score two or more 26 times in 32.
    for folder, five_dice, sentence in (
        (built(GAME), ["5", "97%", "86%", "67%", "44%", "24%", "10%"], "86% of the time, with 3.3"),
        (
            project.root / "build/osbdp",
            ["5", "97%", "81%", "50%", "19%", "3%", "—"],
            "81% of the time, with 2.5",
        ),
    ):
        assert_printed([five_dice], folder / "handbook.pdf", after="Chance to hit")
        assert_printed([five_dice], folder / "screen.pdf", bare=True)
        assert f"Five dice hit that goblin {sentence}" in text_of(folder / "handbook.pdf")


def test_the_text_follows_the_other_readings(project):
    readings = [
        *("hit_target=11", "perfect_roll_hits=true", "magic_weapons=armour"),
        *("multi_attack=dice", "saves_add_ability=false", "fewest_turned=0"),
    ]
    text = GAME.edited_text(project, {}, *readings)
    for words in (
        "A total of 11 or more hits",
        "A perfect roll, with every die at its best, hits any armour",
        "AC 5 counts as 7",
        "You may strike the same foe again",
        "only when the GM allows it",
        "the GM lets Wisdom 16 add 4 more",
        "For B/X adventures, hit on 10",
    ):
        assert words in text
    assert "one creature at least" not in text


def test_the_examples_and_the_oddities_follow_edited_tables(project):
    edits = {
        "[14–17, 4d]": "[14–17, 8d]",
        "[19–20 HD, 12 dice]": "[19–20 HD, 14 dice]",
        "[3, T, 1,": "[3, D, T,",
        "[3, +0]": "[3, +1]",
        "turned, 2d6": "turned, 3d8",
    }
    text = GAME.edited_text(project, edits)
    # Nine dice: 1 3 4 5 6, and 1 3 4 5 again.
    assert "for 6 successes, and the door bursts open" in text
    assert "A monster of 21 HD rolls 15 dice" in text
    assert "His row shows T. Then the 3d8 comes up 13, which is enough to send 6 of them" in text
    assert "You might give level 3 the higher figure" not in text
