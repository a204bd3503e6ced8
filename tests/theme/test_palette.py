from itertools import pairwise

import pytest

from rulewright.theme.palette import MAX_SHADE_CHROMA, contrast, lightness, make_palette


@pytest.mark.parametrize(
    "second", ["#f2a516", "#00ff00", "#ffff00", "#c2902a", "#000000", "#ffffff"]
)
def test_shades_darken_in_grey_and_never_glare(second):
    shades = make_palette("#111111", "#0b6470", second, "#eeeeee", saves_ink=False).shades
    assert all(lightness(paler) - lightness(darker) > 0.04 for paler, darker in pairwise(shades))
    darkest = bytes.fromhex(shades[-1][1:])
    assert (max(darkest) - min(darkest)) / 255 < MAX_SHADE_CHROMA + 0.02


def test_a_quiet_colour_keeps_its_hue_and_strength():
    assert make_palette("#111111", "#1f4468", "#6f9cc4", "#eeeeee", False).shades[-1] == "#b1c9df"


@pytest.mark.parametrize(("second", "is_kept"), [("#ff62a5", True), ("#143d2a", False)])
def test_the_highlight_is_the_second_colour_unless_text_would_not_show(second, is_kept):
    palette = make_palette("#211a63", "#1260bd", second, "#eeeeee", saves_ink=False)
    assert (palette.highlight == second) == is_kept
    assert contrast(palette.highlight, palette.on_highlight) >= 4.5


@pytest.mark.parametrize("second", ["#f4511e", "#ffe800", "#101060"])
@pytest.mark.parametrize("saves_ink", [False, True])
def test_a_second_ink_can_be_read_and_read_on(second, saves_ink):
    colours = make_palette("#171514", "#203050", second, "#efedeb", saves_ink).variables()
    pairs = [("second-text", ground) for ground in ("paper", "tint", "strong-shade-1")]
    pairs += [("second-on-solid", "solid"), ("ink", "strong-shade-5")]
    assert min(contrast(colours[text], colours[ground]) for text, ground in pairs) >= 4.5
