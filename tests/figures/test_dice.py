import pytest

from rulewright.diagnostics import BookError


def fill(shape):
    """Its colour where no style sets a variable."""
    return shape.get("fill").split()[-1].rstrip(")")


def test_a_d6_shows_its_pips(press):
    dice = press.dice(1, 2, 3, 4, 5, 6).findall(".//svg")
    pips = [{(pip.get("cx"), pip.get("cy")) for pip in die.findall("circle")} for die in dice]
    assert [len(places) for places in pips] == [1, 2, 3, 4, 5, 6]
    assert [die.get("aria-label") for die in dice] == list("123456")


def test_other_dice_have_their_own_shapes_and_a_number(press):
    dice = press.dice("d4", "d6", "d8", "d10", "d12", "D20").findall(".//svg")
    assert [die.find("text").text for die in dice] == ["4", "6", "8", "10", "12", "20"]
    assert len({die.find("path").get("d") for die in dice}) == 6


def test_a_face_stays_text(press):
    assert press.dice("<b>").find(".//text").text == "<b>"


def test_reversed_dice_swap_their_colours(press):
    usual, reversed_ = (press.dice(1, reversed=flag).find(".//svg") for flag in (False, True))
    assert fill(usual[1]) == fill(reversed_.find("circle")) != "#ffffff"
    assert fill(reversed_[1]) == fill(usual.find("circle")) == "#ffffff"


@pytest.mark.parametrize(
    ("faces", "options", "said"),
    [
        ([7], {}, "a d6 has no face 7"),
        ([1], {"sides": 7}, "no drawing of a d7"),
        (["4, 5, 6"], {}, "does not fit"),
        ([], {}, "from 1 to 100"),
        ([1], {"filled": "high"}, "not a range"),
    ],
)
def test_what_cannot_be_drawn_is_refused(press, faces, options, said):
    with pytest.raises(BookError, match=said):
        press.dice(*faces, **options)
