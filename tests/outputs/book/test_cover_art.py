import io
import random

import pikepdf
import pytest
from PIL import Image, ImageDraw, ImageStat

from rulewright.pdf.preflight.pdfx import claimed_standard
from rulewright.project.paper import A5
from tests.pdf.press.specimens import cmyk_profile
from tests.support import find, find_all, page_image, page_texts, picture

BOOK = "content/barrow"


def write(project, cover, more="", **pictures):
    project.write(f"{BOOK}/book.yaml", f"title: Barrow\ncover: {{{cover}}}\n{more}")
    project.write(f"{BOOK}/rules.md", "# Rules\n\nA torch burns for six turns.")
    for name, data in pictures.items():
        project.write(f"{BOOK}/{name}.png", data)
    return project.root / "build/barrow/handbook.pdf"


def checkered(size, ground, busy_down_to):
    """Black and white squares from the top to that share of the height."""
    image, chance = Image.new("RGB", size, ground), random.Random(1)
    for x in range(0, size[0], 6):
        for y in range(0, int(size[1] * busy_down_to), 6):
            ImageDraw.Draw(image).rectangle((x, y, x + 5, y + 5), chance.choice(["black", "white"]))
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def greys(pdf, place):
    box = place.left, place.top, place.right, place.bottom
    return page_image(pdf, place.page).convert("L").crop(box)


@pytest.mark.parametrize(("ground", "extremes"), [("#202020", (32, 255)), ("#e0e0e0", (25, 224))])
def test_the_title_finds_the_calm_part_and_a_colour_that_shows(project, ground, extremes):
    pdf = write(project, "art: a.png", a=checkered((296, 420), ground, 0.6))
    project.build("--only", "pdf")
    title = find_all(pdf, "Barrow")[0]
    assert title.top > 0.6 * A5.height
    assert greys(pdf, title).getextrema() == pytest.approx(extremes, abs=3)


def test_busy_art_is_shaded_only_near_the_title_and_still_makes_pdf_x(project):
    press = "press: {preset: drivethrurpg, profile: p.icc, spine: 0.3in, image_ppi: 1, "
    art = checkered((600, 420), "white", 1)
    pdf = write(
        project,
        "wrap_art: a.png, title_at: bottom",
        press + "least_image_ppi: 1, min_pages: 1}",
        a=art,
    )
    project.write(f"{BOOK}/p.icc", cmyk_profile())
    project.build("--only", "pdf")
    title, page = find(pdf, "Barrow"), page_image(pdf).convert("L")
    assert (
        page.crop((title.left, title.bottom + 3, title.right, title.bottom + 9)).getextrema()[1]
        < 110
    )
    assert ImageStat.Stat(page.crop((0, 0, 400, 200))).mean[0] == pytest.approx(127, abs=8)
    project.build("--edition", "press")
    with pikepdf.open(pdf.with_name("cover-press.pdf")) as cover:
        assert claimed_standard(cover) == "PDF/X-1a:2001"


@pytest.mark.parametrize(("language", "front", "back"), [("en", 2, 0), ("he", 0, 2)])
def test_each_face_shows_its_half_of_art_that_runs_right_round(project, language, front, back):
    halves = Image.new("RGB", (600, 420), "red")
    halves.paste("blue", (300, 0, 600, 420))
    halves.save(data := io.BytesIO(), "PNG")
    pdf = write(project, "wrap_art: a.png", f"language: {language}", a=data.getvalue())
    project.build("--only", "pdf")
    for index, channel in (0, front), (len(page_texts(pdf)) - 1, back):
        page = page_image(pdf, index)
        assert all(page.getpixel((x, 500))[channel] > 240 for x in (5, page.width - 5))


def test_the_back_has_its_own_art(project):
    art = picture(148, 210, "navy")
    pdf = write(project, "back_art: b.png, back: Too few torches.", b=art)
    project.build("--only", "pdf")
    words = find(pdf, "Too few torches.")
    assert page_image(pdf, words.page).getpixel((3, 3)) == (0, 0, 128)
    assert greys(pdf, words).getextrema()[1] > 200


def test_the_version_and_isbn_are_printed_and_the_bars_spell_the_isbn(project):
    pdf = write(project, "", "version: 1.10\nisbn: ISBN 0–306–40615–2")
    project.build("--only", "pdf")
    texts = page_texts(pdf)
    assert "Version 1.10 ISBN 978-0-306-40615-7" in texts[1]
    with pikepdf.open(pdf) as document:
        assert document.open_metadata()["dc:identifier"] == "urn:isbn:9780306406157"
    module, scale = 0.33 * 72 / 25.4, 6
    label, page = find_all(pdf, "ISBN")[-1], page_image(pdf, len(texts) - 1, scale)
    row = [page.getpixel((x, scale * (label.bottom + 20))) for x in range(page.width)]
    first = row.index((0, 0, 0))
    modules = [row[int(first + scale * module * (n + 0.5))] for n in range(-10, 102)]
    read = "".join({(0, 0, 0): "1", (255, 255, 255): "0"}[colour] for colour in modules)
    # 7 8 0 3 0 6 in the sets LGGLGL, which stand for the 9; then 4 0 6 1 5 7.
    left = "0111011 0001001 0100111 0111101 0100111 0101111"
    right = "1011100 1110010 1010000 1100110 1001110 1000100"
    assert read == f"{'0' * 10} 101 {left} 01010 {right} 101 {'0' * 7}".replace(" ", "")


@pytest.mark.parametrize(
    ("cover", "more", "message"),
    [
        ("", "isbn: 978-0-306-40615-8", "book.yaml:3:7: error: the check digit"),
        ("", "isbn: 12345", "is not an ISBN"),
        ("art: a.png, wrap_art: a.png", "", "`wrap_art` leaves no room for `art`"),
        ("back_art: lost.png", "", "there is no file"),
    ],
)
def test_mistakes_are_named(project, cover, more, message):
    write(project, cover, more)
    outcome = project.run("check")
    assert outcome.status == 1
    assert message in outcome.err
