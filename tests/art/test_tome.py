"""The tome theme, through the command."""

import pikepdf
import pypdfium2
import pytest
import uharfbuzz
from PIL import ImageStat

from tests.support import (
    Project,
    build_handbook,
    colour_area,
    page_image,
    page_texts,
    picture,
)

CHAPTER = "# Swords\n\nRoll {{ dice(80, sides=100) }} and count."
SHEET = "sections: [{fields: {level: box}}]"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("tome"))
    outputs = "{handbook: {paper: a6, contents: 0}, sheet: {}}"
    project.write("content/game/book.yaml", f"title: Salt Road\ntheme: tome\noutputs: {outputs}")
    project.write("content/game/1.md", CHAPTER)
    project.write("content/game/sheet.yaml", SHEET)
    project.build("--only", "pdf")
    return project


def darkness(pdf, index):
    return 1 - ImageStat.Stat(page_image(pdf, index, 0.5).convert("L")).mean[0] / 255


def opening_page(pdf):
    return next(n for n, text in enumerate(page_texts(pdf)) if "and count" in text)


def test_the_title_on_the_leather_is_text(book):
    pdf = book.root / "build/game/handbook.pdf"
    assert "Salt Road" in page_texts(pdf)[0]
    assert darkness(pdf, 0) > 0.6


def test_the_home_edition_floods_nothing(book):
    book.build("--only", "handbook,pdf", "--edition", "home", "--out", str(book.root / "home"))
    (pdf,) = (book.root / "home").rglob("handbook*.pdf")
    assert max(darkness(pdf, index) for index in range(len(page_texts(pdf)))) < 0.12


def test_a_die_has_lining_figures(book):
    """An old-style 0 is as short as an o, but an 8 is tall in either style."""
    pdf = book.root / "build/game/handbook.pdf"
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[opening_page(pdf)].get_textpage()
        first, _ = text.search("80").get_next()
        eight, nought = (text.get_charbox(index)[3] for index in (first, first + 1))
    assert nought == pytest.approx(eight, abs=0.15)


def test_a_field_has_lining_figures(book):
    with pikepdf.open(book.root / "build/game/sheet.pdf") as pdf:
        descriptor = pdf.Root.AcroForm.DR.Font.Field0.DescendantFonts[0].FontDescriptor
        font = uharfbuzz.Font(uharfbuzz.Face(descriptor.FontFile2.read_bytes()))
    eight, nought = (font.get_glyph_extents(font.get_nominal_glyph(code)) for code in b"80")
    assert nought.height == pytest.approx(eight.height, rel=0.05)


def test_an_authors_background_covers_the_parchment(project):
    project.write("content/game/paper.png", picture(900, 1300, "#e0f0ff"))
    manifest = "theme: tome\nbackground: paper.png\nspot_art: none"
    page = page_image(build_handbook(project, CHAPTER, settings="paper: a6", manifest=manifest))
    assert colour_area(page, "#e0f0ff")[2:] == page.size
