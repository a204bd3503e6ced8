"""Emphasis shows even in a font that has one face."""

import pytest
from PIL import ImageOps

from tests.support import build_handbook, find, page_image, page_texts


def ink(pdf, word):
    found = find(pdf, word)
    edges = found.left - 3, found.top - 1, found.right + 3, found.bottom + 1
    page = page_image(pdf, scale=8).convert("L").crop([8 * edge for edge in edges])
    return ImageOps.invert(page).point(lambda grey: 255 * (grey > 128))


def lean(image):
    """How far the top of the ink starts to the right of its foot, as a share of its height."""
    _, top, _, bottom = image.getbbox()
    upper, lower = (image.crop((0, y, image.width, y + 1)) for y in (top + 1, bottom - 2))
    return (upper.getbbox()[0] - lower.getbbox()[0]) / (bottom - top)


def test_a_font_with_no_italic_is_slanted_and_one_with_no_bold_thickened(project):
    text = "# T\n\nHE\n\n*HF*\n\n**EH**"
    pdf = build_handbook(project, text, manifest="fonts: {body: DejaVu Sans Mono}")
    plain, italic, bold = (ink(pdf, word) for word in ("HE", "HF", "EH"))
    assert lean(plain) == lean(bold) == 0 and lean(italic) == pytest.approx(0.2, abs=0.04)
    assert bold.histogram()[255] > 1.25 * plain.histogram()[255]
    assert page_texts(pdf) == ["T HE HF EH 1"]


def test_a_real_italic_is_not_slanted_again(project):
    pdf = build_handbook(project, "# T\n\n*HF*", manifest="fonts: {body: Source Sans 3}")
    assert 0.15 < lean(ink(pdf, "HF")) < 0.25
