import pytest

from tests.support import build_handbook, find_all, page_image

SENTENCE = "הדרך מתפתלת דרך היער והביצה אל המגדל הישן ושם 7 שומרים העכברים על השער. "


def test_justified_hebrew_reaches_both_margins(project):
    text = f"# T\n\n{SENTENCE * 6}"
    pdf = build_handbook(project, text, settings="paper: a5", manifest="language: he")
    ink = page_image(pdf).convert("L").point(lambda level: 255 * (level < 160))
    baselines = sorted({round(digit.bottom) for digit in find_all(pdf, "7")})[:-1]
    lines = [ink.crop((0, y - 5, ink.width, y)).getbbox() for y in baselines]
    assert len(lines) > 3
    for left, _, right, _ in lines:
        assert (left, right) == pytest.approx((lines[0][0], lines[0][2]), abs=2)
