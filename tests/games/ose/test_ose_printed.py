"""What reaches the page."""

import re

import pikepdf
import pytest

from rulewright.document.cells import cell_text
from tests.games.game import Game
from tests.games.printed import assert_printed, filled, pages, plain, text_of, web_text

GAME = Game("ose")
TABLES = {
    name: [[cell or "—" for cell in row] for row in rows[1:]]
    for name, rows in GAME.source["tables"].items()
}


def letters(text):
    """Without the spaces and hyphens that depend on where lines break."""
    return re.sub(r"[\s-]", "", plain(text))


@pytest.fixture
def handbook(built):
    return built(GAME) / "handbook.pdf"


@pytest.mark.parametrize("pdf", ["handbook.pdf", "screen.pdf"])
@pytest.mark.parametrize("table", TABLES)
def test_the_sources_table_is_printed(table, pdf, built):
    fold = 2 if pdf == "screen.pdf" and table == "attack_bonuses" else 1
    assert_printed(TABLES[table], built(GAME) / pdf, after=GAME.title(table), fold=fold)


@pytest.mark.parametrize(
    "table",
    [
        *("check_odds", "edge_odds", "lore_odds", "hit_point_totals", "martial_levels"),
        *("skilled_levels", "tactical_odds", "move_odds", "falls", "survival_odds"),
    ],
)
def test_the_handbook_prints_the_derived_table(table, handbook):
    assert_printed(GAME.rows(table), handbook, after=GAME.title(table))


def test_the_odds_when_healed_are_left_out_where_they_equal_those_when_injured(handbook):
    rows = GAME.rows("wounded_odds")
    assert all(injured == healed for *_, injured, healed in rows)
    assert_printed([row[:-1] for row in rows], handbook, after=GAME.title("wounded_odds"))


@pytest.mark.parametrize("table", ["hit_odds", "failure_odds", "check_odds", "survival_odds"])
def test_the_screen_prints_the_derived_table(table, built):
    assert_printed(GAME.rows(table), built(GAME) / "screen.pdf", bare=True)


@pytest.mark.parametrize("pdf", ["handbook.pdf", "cards.pdf"])
def test_every_feature_is_both_an_entry_and_a_card(pdf, built):
    text = letters(text_of(built(GAME) / pdf))
    features = GAME.rows("features")
    assert len(features) == 36
    for name, *_, effect in features:
        assert letters(name).upper() in text
        # A page may break inside an entry, with a folio and a running head between its halves.
        for paragraph in effect.split("\n\n"):
            words = letters(cell_text(paragraph))
            assert any(
                words[:at] in text and words[at:] in text for at in range(len(words), 0, -1)
            ), name


def test_each_chapter_has_one_spread(handbook):
    with pikepdf.open(handbook) as pdf, pdf.open_outline() as outline:
        starts = {
            item.title: pdf.pages.index(pikepdf.Page(item.destination[0])) + 1
            for item in outline.root
        }
    first, last = starts["Checks and Skills"], starts["Glossary"]
    assert first % 2 == 0
    assert [n for n in starts.values() if first <= n <= last] == list(range(first, last + 1, 2))


@pytest.mark.parametrize(
    "words",
    [
        "she would have fallen 10 feet",
        "he manages 285. They fetch a prybar, which makes it 495, and the door groans open",
        "d4 is worth 2.5 and the rogue's d6 3.5, so she starts with 6 hit points. She gains 3",
        "Against goblins he has 3 attacks a round, and each hit kills",
        "(1+1 HD) he has 2 attacks a round",
        "(3+1 HD) he has one attack, and rolls damage as usual",
        "Add +1 from level 5, +2 from 9 and +3 from 13.",
        "you may do so once; from level 9, twice; and from level 13, each round",
        "start at 1, and rise to 2 at level 5, 3 at 9 and 4 at 13",
        "attacks a bandit (AC 15) at +2",
        "and 2 on her d3. That makes 12, one short",
        "5 for her level, she deals 12",
        "average 3.4 damage, and one aimed shot 6.1",
        "half the height in feet: 10 for a fall of 20 feet",
        "It allows a grapple on a natural 15. The list says 16",
        "At levels 4, 8 and 12, a martial character",
    ],
)
def test_the_worked_examples_come_out_right(words, handbook):
    assert letters(words) in letters(text_of(handbook))


def test_the_zine_has_its_pages_and_only_the_features_of_low_levels(built):
    zine = built(GAME) / "zine.pdf"
    assert len(pages(zine)) == 16
    assert "ROPE MASTER" in text_of(zine)
    assert "MARTIAL PROWESS" not in text_of(zine).upper()


@pytest.mark.parametrize(
    ("character", "expected"),
    [
        (
            "brannoch-tull",
            {"attack": "+1", "max_lift": "210", "weapons_1_to_hit": "+2", "dominates": "<1"},
        ),
        ("tamsin-quill", {"skill_picks": "6", "evasions_allowed": "1", "dominates": "<1"}),
        ("mother-ysolde-crake", {"ever_ready": "Light", "castings": "2", "attunement": "4"}),
        (
            "ilvane-of-the-nine-stairs",
            {"ever_ready": "Detect Magic", "skill_picks": "6", "tactics_allowed": "1"},
        ),
    ],
)
def test_a_ready_made_characters_figures_are_calculated(character, expected, built):
    assert filled(built(GAME) / f"characters/{character}.pdf", expected) == expected


VETERAN = """
- name: Veteran
  class: Fighter
  level: 9
  second_class: Cleric
  second_level: 3
  str: 16
  int: 13
  max_hp: 41
  hp: 20
  weapons: [{weapon: Great axe, type: Axe, base: d12, magic: 1}]
"""


def test_the_sheet_follows_a_hybrid_of_high_level(project):
    GAME.copy_to(project)
    (project.root / "content/ose/characters.yaml").write_text(VETERAN, "utf-8")
    project.build("ose", "--only", "sheet")

    expected = {
        **{"attack": "+5", "weapons_1_to_hit": "+8", "weapons_1_plus": "+3"},
        **{"weapons_1_damage_die": "d12+1", "weapons_1_critical": "+13"},
        **{"dominates": "4", "dominates_twice": "2", "lore": "+3", "bloodied_mark": "20"},
        **{"cry_allowed": "1", "multiple_allowed": "twice", "ever_ready": "Light", "castings": "3"},
    }
    assert filled(project.root / "build/ose/characters/veteran.pdf", expected) == expected


def test_changing_a_difficulty_changes_the_card_and_the_entry(project):
    GAME.copy_to(project)
    rules = project.root / "tables/ose/checks.yaml"
    rules.write_text(rules.read_text("utf-8").replace("CHA, 10,", "CHA, 14,"), "utf-8")
    project.build("ose", "--only", "cards")
    project.build("ose", "--only", "handbook,web")

    folder = project.root / "build/ose"
    assert "CHA check against 14 to turn up" in text_of(folder / "cards.pdf")
    assert "CHA check against 14 to turn up" in web_text(folder)


def test_the_text_follows_the_other_readings(project):
    readings = [
        *("natural_checks=true", "recovery_keeps_edge=false", "one_short_first=true"),
        *("lingering=penalty", "second_save=natural", "fall_save=natural"),
    ]
    text = GAME.edited_text(project, {}, *readings)
    for words in (
        "A natural 1 always fails a check",
        "do not apply to the recovery roll",
        "Under 10, and not one short",
        "a penalty of -2 on attacks",
        "but a natural 20 always makes it",
        "The save is a bare d20",
    ):
        assert words in text
    assert "no face is a sure success" not in text
    assert "Healed, not rested" in text


def test_the_features_and_examples_follow_edited_tables(project):
    edits = {
        "[5-8, +1, once, 2]": "[5-7, +2, twice, 3]",
        "[9-12, +2, twice, 3]": "[8-12, +4, three times, 5]",
        "[2, 0, 1, 0]": "[2, 0, 3, 0]",
        "[4, 8, 2,": "[5, 8, 2,",
        "natural: 20": "natural: 19+",
        "Shield bash\n        natural: 15+": "Shield bash\n        natural: 12+",
    }
    text = GAME.edited_text(project, edits, "touch_ac=12", "critical_hd=3", "lingering_penalty=-4")
    for words in (
        "Add +2 from level 5, +4 from 8 and +3 from 13.",
        "you may do so twice; from level 8, three times",
        "rise to 3 at level 5, 5 at 8 and 4 at 13",
        "(1+1 HD) he has one attack",
        "attacks a bandit (AC 17) at +4",
        "with his d8 sword deals 1d8,",
        "That makes 14, one short",
        "Natural 19+",
        "≤12",
        # (0.3 × 3.5 + 0.1 × 9.5) a shot, with two faces critical.
        "with a d6 bow average 4.0 damage",
        "The original calls the injured penalty -2 here",
    ):
        assert words in text
