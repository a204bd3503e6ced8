"""What reaches the page."""

import pikepdf
import pytest

from tests.games.game import Game
from tests.games.printed import assert_printed, filled, pages, plain, text_of, transposed

GAME = Game("hdpool")
LAYOUTS = {
    "kill_odds": {"bare": True},
    "parry_odds": {"bare": True},
    "threats": {"bare": True},
}
OTHER_READINGS = [
    *("hit_dice_round=down", "explosions=never", "criticals=double", "points_modify=die"),
    *("first_level_gain=true", "parry_dexterity=true", "two_handed_round=up"),
]


@pytest.fixture
def handbook(built):
    return built(GAME) / "handbook.pdf"


@pytest.mark.parametrize(
    "table",
    [
        *("classes", "equipment", "advancement", "class_against_class", "die_odds", "kill_odds"),
        *("mean_kills", "point_worth", "parry_odds", "class_parries", "threats", "opponents"),
    ],
)
def test_the_handbook_prints_the_table(table, handbook):
    title = GAME.rules().grid(table).title
    assert_printed(GAME.rows(table), handbook, after=title, **LAYOUTS.get(table, {}))


def test_each_foe_has_a_stat_block(handbook):
    for name, dice, attack, defence, habits in GAME.rows("bestiary"):
        block = f"{name} Hit dice Attack Defence {dice} {attack} {defence} {habits}"
        assert plain(block) in text_of(handbook)


@pytest.mark.parametrize("pdf", ["handbook.pdf", "screen.pdf"])
@pytest.mark.parametrize("table", ["two_handed", "weakling_odds", "mobs"])
def test_a_short_table_is_printed_across_the_page(table, pdf, built):
    assert_printed(transposed([GAME.headings(table), *GAME.rows(table)]), built(GAME) / pdf)


@pytest.mark.parametrize(
    "table",
    [
        *("die_odds", "equipment", "class_against_class", "kill_odds", "mean_kills"),
        *("parry_odds", "loads", "opponents"),
    ],
)
def test_the_screen_prints_the_table(table, built):
    bare = LAYOUTS.get(table, {}).get("bare", False)
    assert_printed(GAME.rows(table), built(GAME) / "screen.pdf", bare=bare)


@pytest.mark.parametrize(
    "words",
    [
        "5: miss",
        "21: 2 Kills",
        "a magic-user no more than +2",
        "her Melee is +5 and her Defence -5",
        "That averages 11.5 battle points.",
        "for a net +3. She rolls her 4 hit dice and scores 3 Kills.",
        "spends 2 of her battle points. Every die goes up by 2",
        "the same roll now scores 4 Kills",
        "Goblins have 1 each, so he can attack 10 of them",
        "A giant has 12, and so demands 10 of his dice",
        "for a net -2. It scores 2 Kills.",
        "make +6. The parry scores 1 Kill, so she takes 1 Kill.",
        "from 10.0% to 9.1%",
        "That is 1 Kill, and 2 of the kobolds go into the river.",
        "She spends 1 of her battle points",
        "greatsword -2 at best, where the list gives +2",
    ],
)
def test_the_worked_examples_come_out_right(words, handbook):
    assert words in text_of(handbook)


def test_the_zine_has_its_pages_and_all_that_a_character_needs(built):
    zine = built(GAME) / "zine.pdf"
    assert len(pages(zine)) == 12
    for table in ("classes", "equipment", "advancement", "bestiary"):
        assert_printed(GAME.rows(table), zine)


@pytest.mark.parametrize(
    ("character", "figures"),
    [
        ("brenna-oakhallow", ["4", "+5", "", "+5", "+9", "-5"]),
        ("mother-ysolde-crake", ["3", "+2", "", "+1", "+6", "-3"]),
        ("pim-underlatch", ["3", "+4", "+2", "+5", "+4", "-3"]),
        ("ozrimund-the-untidy", ["2", "+1", "", "+3", "+1", "-2"]),
    ],
)
def test_a_ready_made_character_is_one_page_of_calculated_figures(character, figures, built):
    sheet = built(GAME) / f"characters/{character}.pdf"
    with pikepdf.open(sheet) as pdf:
        assert len(pdf.pages) == 1
    names = ("pool", "melee", "paired", "ranged", "parry", "defence")
    assert [plain(value) for value in filled(sheet, names).values()] == figures


def test_the_text_follows_the_other_readings(project):
    text = GAME.edited_text(project, {}, *OTHER_READINGS)
    for words in (
        "rounds a part of a die down",
        "A fighter's gains begin at level 1.",
        "Criticals count double.",
        "lifts the die that was nearest to another Kill, and the same roll now scores 3 Kills",
        "none of the time if they attack singly",
        "would parry a thief of Dexterity +2 at +4",
        "This edition rounds up, and leaves a penalty",
        "four points down, it is impossible",
    ):
        assert words in text
    assert "Dice explode." not in text
    assert "No misprint" not in text
    assert "make a die explode" not in text


def test_the_examples_follow_edited_tables(project):
    edits = {
        "[Fighter, +4, −4, +4]": "[Fighter, +6, −2, +4]",
        "[Fighter, 1, 1 level": "[Fighter, 3, 2 levels",
        "[Goblin, 1,": "[Goblin, 2,",
        "[Troll, 6,": "[Troll, 2,",
        "[Cleric, +1,": "[Cleric, +3,",
    }
    text = GAME.edited_text(project, edits, "weaklings_per_die=3")
    for words in (
        "her Melee is +7 and her Defence -3",
        # 2, 5, 8, 17, 2 and 5, each at +5.
        "for a net +5. She rolls her 6 hit dice and scores 5 Kills.",
        "for a net 0. It scores 1 Kill.",
        "can cut at 7 goblins",
        "a goblin and a mob of 12 kobolds",
        "The goblin demands 2 and the mob 4",
    ):
        assert words in text
    assert "A cleric's weapon is limited" not in text
