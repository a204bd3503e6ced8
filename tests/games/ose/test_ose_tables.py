"""The game's tables and figures, against those of its source."""

from fractions import Fraction

import pytest

from tests.games.game import Game
from tests.games.printed import plain

GAME = Game("ose")
TABLES, FIGURES = GAME.source["tables"], GAME.source["figures"]

# For each figure of the source, in its order, a formula that the book must make equal to it.
FORMULAS = {
    "helper_percent": ["helper_percent"],
    "starting_level": ["starting_level"],
    "hybrid_example": [
        "mean(d4)",
        "mean(d6)",
        "hybrid_hit_points(1, 4, 6)",
        "hybrid_hit_points(2, 4, 6) - hybrid_hit_points(1, 4, 6)",
    ],
    "tactical_die": ["tactical_die", "step_feet"],
    "monster_lore": [
        'difficulty_of("Know a monster")',
        *(f'{name}("lore", {n})' for n in (1, 2, 3) for name in ("after_rise", "rise")),
    ],
    "chivalric_lore": [
        f'difficulty_of("{task}")'
        for task in ("Magic arms", "Coat of arms", "Noble family", "Ruling noble", "Other noble")
    ],
    "contacts": ['difficulty_of("Find a contact")'],
    "battle_cry": ['features["Battle Cry"].level'],
    "multiple_attack": [f'rise("attacks", {n})' for n in (1, 2, 3)],
    "evasion": [f'rise("evasions", {n})' for n in (1, 2, 3)],
    "appraise": ["appraise_gp", 'difficulty_of("Appraise")'],
    "deadly_face": ["deadly_face"],
    "clever": ["clever_bonus"],
    "climbing": ['difficulty_of("Climb")', "climbing_fall(20)", "20"],
    "search": ["search_minutes", "search_target"],
    "stealth": ["stealth_feet", 'difficulty_of("Sneak")'],
    "round": ["round_seconds"],
    **{
        move: [f'movement["{move}"].feet']
        for move in ("close", "withdraw", "charge", "rush", "run")
    },
    "touch_ac": ["touch_ac"],
    "backing": ["backing_bonus", "step_feet"],
    **{move: [f'moves["{move}"].natural'] for move in ("grapple", "shove", "weapon_effect")},
    "critical": ['moves["Critical hit"].natural', "critical_hd"],
    "injured": ["injured_hp"],
    "ferocity": [
        f"min(if ferocity[hd].uses == {uses} then hd else 99 for hd in 1..20)" for uses in (1, 2)
    ],
    "great_blow": ["great_blow"],
    "falling": ["safe_jump", "fall_target(20)", "20"],
    "fall_damage": ["fall_die", "fall_step"],
    "tumble": ["fall_die", "tumble_step"],
    "lingering": ["lingering_penalty"],
    "rest": ["sleep_hours", 'healing["Sound"].hp', 'healing["Armoured or attacked"].hp'],
    "attunement": ["attunement_hours", "attunement_slots"],
}
LISTS = ["feat_levels", "rogue_skill_levels", "bard_skill_levels"]
ROLLS = ["score_roll", "dart_damage", "fire_ball_damage", "ferocity_damage"]

# Figures that stand in the text of a row: its table and key, and the words around each figure.
WORDS = {
    "prowess": ("features", "Martial Prowess", ["Martial {} ", ": {},", *[", {},"] * 6, ", {}."]),
    "sense_unseen": ("features", "Sense Unseen", ["within {} feet", "against {}", "as {} feet"]),
    "roof_running": ("features", "Roof-running", ["for {} damage", "or {} with"]),
    "spycraft": ("features", "Spycraft", ["against {}", "by {},"]),
    "animal_friendship": ("features", "Animal Friendship", ["Add {} to"]),
    "contacts_reactions": ("features", "Contacts", ["Add {} to"]),
    "rope_master": ("features", "Rope Master", ["carry {} more"]),
    "magic_resistance": ("features", "Magic Resistance", ["Add {} to", "only {}."]),
    "defiant_spirit": ("features", "Defiant Spirit", ["Add {} to"]),
    "nerves_of_steel": ("features", "Nerves of Steel", ["at {} against mind", "Add {} to CHA"]),
    "grand_charger": ("features", "Grand Charger", ["from {} mile"]),
    "prayer": ("features", "Spell Swap", ["{} minutes"]),
    "shield_bash": ("moves", "Shield bash", ["{}+", "deal {} more"]),
    "knockdown": ("moves", "Knockdown", ["{}+", "takes {} more"]),
    "sword": ("weapon_effects", "Sword", ["{} damage"]),
    "bludgeon": ("weapon_effects", "Bludgeon", ["{} damage"]),
    "piercing": ("weapon_effects", "Piercing", ["{} damage", "{} to the foe"]),
}


@pytest.mark.parametrize("table", TABLES)
def test_every_cell_is_the_sources(table):
    # The source leaves a blank where a second extra attack never comes.
    source = [[cell or "—" for cell in row] for row in TABLES[table][1:]]
    assert [list(map(plain, row)) for row in GAME.rows(table)] == source


@pytest.mark.parametrize("figure", FORMULAS)
def test_the_rules_hold_the_sources_figure(figure):
    assert list(map(GAME.value, FORMULAS[figure])) == list(map(Fraction, FIGURES[figure]))


@pytest.mark.parametrize("figure", LISTS)
def test_choices_come_at_the_sources_levels(figure):
    assert list(GAME.value(figure)) == list(map(int, FIGURES[figure]))


@pytest.mark.parametrize("figure", ROLLS)
def test_an_option_rolls_the_sources_dice(figure):
    [roll] = FIGURES[figure]
    assert GAME.value(figure) == GAME.value(roll)


@pytest.mark.parametrize("figure", WORDS)
def test_a_row_quotes_the_sources_figure(figure):
    table, key, phrases = WORDS[figure]
    [row] = [plain(" ".join(row)) for row in GAME.rows(table) if row[0] == key]
    for phrase, number in zip(phrases, FIGURES[figure], strict=True):
        assert phrase.format(number) in row


def test_jumps_are_the_sources():
    *run_ups, short = FIGURES["jumping"]
    assert [feet for _, feet in GAME.rows("run_ups")] == run_ups
    assert GAME.value("handhold_feet") == int(short)


def test_the_sources_grapple_example_is_an_erratum():
    assert FIGURES["grapple_example"] == ["15"]
    assert GAME.value('moves["Grapple"].natural') == 16


def test_no_figure_of_the_source_goes_unchecked():
    assert set(FIGURES) == {*FORMULAS, *LISTS, *ROLLS, *WORDS, "jumping", "grapple_example"}


def test_each_score_lifts_its_own_entry_of_the_sources_lists():
    lifts = [int(pounds) for row in TABLES["scores"][1:] for pounds in row[2].split(",")]
    assert [GAME.value("lift(score)", score=score) for score in range(1, 19)] == lifts


@pytest.mark.parametrize("level", range(1, 15))
def test_extra_attacks_follow_the_dominance_table(level):
    for hd, (one, two, *_) in enumerate(TABLES["dominance"][1:]):
        earned = sum(level >= int(need) for need in (one, two) if need)
        assert GAME.value("extra_attacks(level, hd)", level=level, hd=hd) == earned


def test_each_class_reads_its_own_column_of_attack_bonuses():
    _, middling, martial, arcane = map(int, TABLES["attack_bonuses"][-1])
    found = {row[0]: GAME.value("attack_bonus(c, 14)", c=row[0]) for row in GAME.rows("classes")}
    assert found == {
        **dict.fromkeys(["Bard", "Rogue", "Cleric", "Druid"], middling),
        **dict.fromkeys(["Barbarian", "Fighter", "Knight", "Paladin", "Ranger"], martial),
        **dict.fromkeys(["Illusionist", "Magic-user"], arcane),
    }


def test_rogues_choose_from_twelve_skills_at_first_and_bards_from_eight():
    skills = [row for row in GAME.rows("features") if "skill" in row[1].lower() and row[2] == "1"]
    assert [sum(name in row[3] for row in skills) for name in ("rogue", "bard")] == [12, 8]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("hit_points(2, 8)", 9),
        ("hit_points(3, 8, 2)", 18),
        ("hit_points(4, 4, -1)", 8),
        ("team_lift(10, 10, true)", 375),
        ("attunement(3)", 0),
        ("attunement(18)", 5),
        ("rogue_skills(13)", 10),
        ("bard_skills(13)", 6),
        ('most_damage("d12+1")', 13),
        ("chance(dart_hits(0))", "11/20"),
        ("chance(finds(0))", "3/10"),
        ("chance(finds(clever_bonus))", "9/20"),
    ],
)
def test_the_rulings_come_out_as_stated(formula, expected):
    assert GAME.value(formula) == Fraction(expected)
