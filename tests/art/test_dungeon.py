"""The dungeon theme, whose style sheet and pictures must agree on where the lettering stands."""

import pytest
from PIL import ImageStat

from rulewright.art import dungeon
from rulewright.art.dungeon.ground import Ground
from rulewright.art.dungeon.pen import Pen
from rulewright.art.pdf_writer import write_form
from rulewright.theme.art_urls import read_art_url
from tests.art.test_styles import artist
from tests.support import find_all, page_image, write_handbook

OPENERS, SPOTS = 6, 11
THEME = "theme: dungeon\nspot_art: none"


def grey(pdf, index):
    return page_image(pdf, index, scale=2).convert("L")


@pytest.mark.parametrize("paper", ["a6", "letter"])
def test_every_opener_is_dark_round_its_number_and_clear_round_its_title(project, paper):
    chapters = ["# Vaults\n\nRoll 2d6."] * OPENERS
    write_handbook(project, *chapters, manifest=THEME, settings=f"paper: {paper}")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    for words, ground in ("CHAPTER", 0), ("Vaults", 255):
        places = find_all(pdf, words)
        assert len(places) == OPENERS
        for at in places:
            margin = (2 * at.left - 5, 2 * at.top, 2 * at.left - 2, 2 * at.bottom)
            assert grey(pdf, at.page).crop(margin).getextrema() == (ground, ground)


def test_the_home_edition_floods_nothing(project):
    project.write("content/game/book.yaml", "title: Game\ntheme: dungeon\ncover: {back: A game.}\n")
    project.write("content/game/1.md", "# One\n\nRoll 2d8.\n")

    def darkness(*options):
        project.build("--only", "pdf", *options)
        pdf = project.root / f"build/game/handbook{'-home' * bool(options)}.pdf"
        return [1 - ImageStat.Stat(grey(pdf, index)).mean[0] / 255 for index in range(3)]

    front, _, back = darkness()
    assert min(front, back) > 0.5
    assert max(darkness("--edition", "home")) < 0.2


def test_a_strip_at_the_foot_of_a_page_takes_every_subject():
    requests = (read_art_url(f"art:spot?variant={n}&edges=bottom") for n in range(SPOTS))
    forms = [write_form(artist("dungeon").draw(each, 124, 25)) for each in requests]
    assert len({form["data"] for form in forms}) == SPOTS


@pytest.fixture
def corner(monkeypatch):
    """The ground of a hole 100 mm wide, which runs off the page at its left and its foot."""
    grounds = []
    monkeypatch.setitem(dungeon.MOTIFS, "spot", lambda scene: grounds.append(Ground(Pen(scene))))
    artist("dungeon").draw(read_art_url("art:spot?edges=bottom,left"), 100, 40)
    return grounds[0]


def test_props_stand_clear_of_the_page_number(corner):
    assert corner.floor().left >= corner.scene.bleed + 13
    assert corner.floor().right > 95


def test_a_bank_bears_nothing_where_it_falls_away(corner):
    assert [corner.is_on_bank(x) for x in (1, 50, 97)] == [True, True, False]
