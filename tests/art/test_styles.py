"""What every bundled style promises, and the dice that they share."""

from dataclasses import replace
from random import Random

import pytest

from rulewright.art.artist import Artist
from rulewright.art.canvas import Clipped
from rulewright.art.dice import throw
from rulewright.art.geometry import sides_of
from rulewright.art.pdf_writer import write_form
from rulewright.art.styles import motifs_of, style_names
from rulewright.sources.files import BUNDLED
from rulewright.theme.art_urls import read_art_url
from rulewright.theme.palette import make_palette

SIDES = (4, 6, 8, 10, 12, 20)
REQUIRED_MOTIFS = ("cover", "back", "opener", "spot", "panorama", "card-back")

FONT = str(BUNDLED / "templates/fonts/LeagueSpartan-Bold.otf"), ""
every_style = pytest.mark.parametrize("style", style_names())


def artist(style, **changes):
    palette = make_palette("#211a63", "#1260bd", "#ff62a5", "#eeeeee", saves_ink=False)
    return replace(Artist(style, "one", palette, False, False, SIDES, 3, 40, FONT), **changes)


def drawn(artist, url, width, height):
    return write_form(artist.draw(read_art_url(url), width, height))


@every_style
def test_every_motif_draws_in_odd_boxes(style):
    assert set(REQUIRED_MOTIFS) <= motifs_of(style).keys()
    boxes = [("", 1, 1), ("edges=left,top", 9, 90), ("", 130, 6), ("clear=0,0,999,999", 30, 30)]
    for motif in motifs_of(style):
        for variant, (query, *size) in enumerate(boxes):
            own = artist(style, saves_ink=variant == 1, dice=(SIDES[variant],))
            assert drawn(own, f"art:{motif}?variant={variant}&{query}", *size)["data"]


@every_style
@pytest.mark.parametrize("motif", REQUIRED_MOTIFS)
def test_a_picture_is_the_same_twice_and_differs_by_book(style, motif):
    first, again = (drawn(artist(style), f"art:{motif}", 50, 60) for _ in range(2))
    assert first == again
    assert first != drawn(artist(style, seed="two"), f"art:{motif}", 50, 60)


@every_style
@pytest.mark.parametrize("motif", ["opener", "spot"])
def test_successive_variants_differ(style, motif):
    pictures = [drawn(artist(style), f"art:{motif}?variant={n}", 60, 40) for n in range(2)]
    assert pictures[0] != pictures[1]


@every_style
def test_a_spot_draws_something_in_an_l_shaped_hole(style):
    (item,) = artist(style).draw(read_art_url("art:spot?clear=0,0,120,90"), 90, 70).items
    (inside,) = item.items
    assert isinstance(inside, Clipped)
    assert inside.items


def area(corners):
    return abs(sum((a.conjugate() * b).imag for a, b in sides_of(corners))) / 2


@pytest.mark.parametrize("sides", SIDES)
def test_a_die_shows_its_roll_on_faces_that_fill_its_silhouette(sides):
    for roll in range(1, sides + 1):
        die = throw(Random(roll), sides, 5 + 5j, 10, roll)
        numbers = [face.number for face in die.faces]
        assert numbers[0] == roll
        assert 1 < len(numbers) == len(set(numbers))
        assert sides == 4 or not {sides + 1 - n for n in numbers} & set(numbers)
        assert sum(area(face.corners) for face in die.faces) == pytest.approx(area(die.silhouette))
        assert max(abs(corner - (5 + 5j)) for corner in die.silhouette) <= 10.001
