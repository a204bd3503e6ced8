"""The bundled sheets against their handbooks, at the edges of the rules, and on paper."""

from itertools import count

import pypdfium2
import pytest

from tests.games.game import Game
from tests.outputs.sheet.web_sheet import load, open_sheet, shown_values, typed_values
from tests.support import Project

GAMES = ("d4pool", "hdpool", "osbdp", "ose")


@pytest.fixture(scope="module")
def pages(tmp_path_factory, browser):
    project = Project(tmp_path_factory.mktemp("sheets"))
    for game in GAMES:
        Game(game).copy_to(project)
    project.build("--only", "sheet,web")
    with browser.new_context() as context:
        yield {game: open_sheet(context, project.root / "build" / game) for game in GAMES}


def fill(page, game, values):
    load(page, {"format": "rulewright-character", "version": 1, "book": game, "values": values})
    assert typed_values(page) == values


def pairs(text):
    """`a=1; b=` as a dictionary."""
    return dict(pair.strip().split("=") for pair in text.split(";"))


BRENNA = "class=Fighter; level=4; strength=+1; dexterity=+1"
SWORD = "str_score=10; weapons_1_type=Sword; weapons_1_base=d8"
CASES = {
    "hdpool": [
        (BRENNA, "pool=4; melee=+5; ranged=+5; parry=+5; defence=−5"),
        (f"{BRENNA}; load=Shield", "parry=+9; paired="),
        (f"{BRENNA}; weapon_rating=0; armour_rating=2", "melee=+1; defence=−3"),
        (f"{BRENNA}; weapon_rating=5; weapon_magic=2; armour_magic=1", "melee=+7; defence=−6"),
        ("class=Magic-user; strength=3; dexterity=0; load=Two-handed", "melee=+6; defence=0"),
        ("class=Thief; strength=-3; load=Two-handed", "melee=0"),
        ("class=Thief; strength=0; load=Shield; shield_magic=1", "parry=+4"),
        ("class=Cleric; level=20", "pool=14"),
    ],
    "osbdp": [
        ("class=Fighter; level=15; strength_score=19", "attack=+7; melee_pool=12d"),
        ("class=Magic-user; level=0; strength_score=2", "melee_pool=1d; paralysis_petrify_pool=1d"),
        ("class=Cleric; level=20; wisdom_score=25", "turn_pool=11d; undead_9_need=3"),
        ("class=Thief; level=36; dexterity_score=3", "thievery=8d; wands_pool=7d"),
        ("class=Thief; level=1; strength_score=3; melee_magic=-3", "melee_pool=0d; sneak=0d"),
    ],
    "ose": [
        ("max_hp=11; hp=-2", "bloodied=Yes; injured=Yes"),
        ("max_hp=11; hp=6", "bloodied=; injured="),
        ("max_hp=4; hp=4", "bloodied=; injured="),
        (f"class=Fighter; level=1; {SWORD}", "weapons_1_critical=—; dominates=—"),
        (f"class=Fighter; level=2; {SWORD}", "weapons_1_critical=+8"),
        (f"class=Fighter; level=5; {SWORD}", "weapons_1_critical=+10; weapons_1_damage_die=d10"),
        (f"class=Rogue; level=1; second_class=Cleric; {SWORD}", "weapons_1_critical=+8"),
        ("class=Magic-user; level=3; second_class=Rogue", "skill_picks=6; tactics_allowed=1"),
        ("class=Magic-user; level=3; second_level=2", "attack="),
        ("class=Magic-user; level=3; appraise_known=Yes", "tactics_allowed=; appraises="),
        (
            "class=Magic-user; level=3; second_class=Cleric; second_level=2",
            "ever_ready=Detect Magic/Light; castings=3/2; tactics_allowed=1;"
            "cantrips=Candlelight, Guidance, Magic Dart, Prestidigitation, Thaumaturgy",
        ),
        ("class=Druid; level=2; second_class=Cleric; second_level=5", "castings=5"),
        (
            "class=Knight; level=2; second_class=Fighter; second_level=5",
            "cry_allowed=1; multiple_allowed=once; dominates=2",
        ),
        ("class=Bard; level=5; second_class=Rogue; second_level=1", "skill_picks=10"),
        (
            "class=Fighter; level=2; second_class=Rogue; second_level=8; dagger_fighting_known=Yes",
            "dominates=<1; dominates_twice=—; daggers=4, 2",
        ),
        ("cha_score=3", "attunement=0"),
    ],
    "d4pool": [
        ("strength_modifier=-5; dexterity_modifier=2", "athletics_pool=1d4; stealth_pool=2d4"),
        (
            "strength_modifier=3; proficiency=2; athletics_trained 1=Yes; athletics_trained 2=Yes",
            "athletics_pool=7d4; strength_save=3d4",
        ),
        ("spells_1_rank=0; spells_2_rank=9", "spells_1_cost=1; spells_2_cost=18"),
    ],
}


@pytest.mark.parametrize(
    ("game", "typed", "figures"), [(game, *case) for game in CASES for case in CASES[game]]
)
def test_a_sheet_gives_the_handbooks_figures(pages, game, typed, figures):
    fill(pages[game], game, pairs(typed))
    shown = shown_values(pages[game])
    assert {name: shown[name] for name in pairs(figures)} == pairs(figures)


def crowded(page):
    """More text than fits, for every field that takes any. No word is used twice."""
    numbers = count(1000)

    def words(many):
        return " ".join(f"w{next(numbers)}" for _ in range(many))

    def names(selector):
        return page.eval_on_selector_all(selector, "controls => controls.map(c => c.name)")

    lines = {name: words(9) for name in names("input[type=text]:not([readonly], [aria-invalid])")}
    return lines | {name: "\n".join(map(words, [30, *[2] * 70])) for name in names("textarea")}


def inked_text(pdf):
    """The letters that leave ink where they stand: a clipped one is in the text but not seen."""
    letters = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            picture, text = page.render(scale=2).to_pil().convert("L"), page.get_textpage()
            for index, letter in enumerate(text.get_text_range()):
                left, bottom, right, top = (2 * edge for edge in text.get_charbox(index))
                box = (left, picture.height - top, right + 1, picture.height - bottom + 1)
                is_inside = min(box) >= 0 and box[2] < picture.width and box[3] < picture.height
                if letter.isalnum() and is_inside and picture.crop(box).getextrema()[0] < 200:
                    letters.append(letter)
    return "".join(letters)


@pytest.mark.parametrize(
    ("game", "paper"),
    [("ose", "A4"), ("ose", "Letter"), ("d4pool", "A4"), ("hdpool", "Letter"), ("osbdp", "A4")],
)
def test_a_printed_web_sheet_keeps_every_typed_word(pages, game, paper):
    values = crowded(pages[game])
    fill(pages[game], game, values)
    printed = inked_text(pages[game].pdf(format=paper))
    assert [word for word in " ".join(values.values()).split() if word not in printed] == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_web_sheet_prints_on_as_many_pages_as_its_pdf(pages, game, paper):
    fill(pages[game], game, {})
    with pypdfium2.PdfDocument(pages[game].pdf(format=paper)) as document:
        assert len(document) == (2 if game == "ose" else 1)
