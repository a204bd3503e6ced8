"""`--shadow-ink`: display type printed twice."""

from PIL import ImageChops

from tests.support import build_handbook, page_image, page_texts


def test_a_shadow_lies_just_behind_its_words_and_adds_no_text(project):
    style = "h1 { font-size: 60pt; color: #00f; --shadow-ink: #f00 } .opener { border: 0 }"
    project.write("content/game/own.css", style)
    pdf = build_handbook(project, "# AVATAR To\n\nWords.\n", manifest="css: [own.css]")
    red, _, blue = page_image(pdf, scale=2).split()
    words, shadow = (
        ImageChops.subtract(own, other).point(lambda level: 255 * (level > 128)).getbbox()
        for own, other in ((blue, red), (red, blue))
    )
    assert 1 <= shadow[2] - words[2] <= 4
    assert 1 <= shadow[3] - words[3] <= 4
    assert page_texts(pdf)[0].count("AVATAR") == 1
