import subprocess

import pikepdf
import pytest

from rulewright.project.paper import A4, LETTER, MM
from tests.support import filler, find, find_all, page_image, page_texts, require_program

NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo"]
BREAK = "\n\n\\page\n\n"


def write(project, text, more="", outputs=""):
    manifest = f"title: Delve\n{more}\noutputs: {{pamphlet: {{chapters: [delve.md]}}, {outputs}}}"
    project.write("content/game/book.yaml", manifest)
    project.write("content/game/delve.md", f"# Down\n\n{text}")
    project.write("content/game/other.md", "# Other\n\nNot in it.")
    return project.root / "build/game/pamphlet.pdf"


def five_panels():
    return BREAK.join(f"## {name}\n\n{filler(8)}" for name in NAMES)


def panel_of(pdf, word, width):
    place = find_all(pdf, word)[0]
    return place.page, int(3 * place.left / width)


@pytest.mark.parametrize(("language", "columns"), [("en", (0, 1, 2)), ("he", (2, 1, 0))])
def test_the_panels_are_in_order_for_a_letter_fold(project, language, columns):
    pdf = write(project, five_panels(), f"language: {language}")
    project.build()
    first, middle, last = columns
    places = [panel_of(pdf, word, A4.height) for word in ("Delve", *NAMES)]
    assert places == [(0, last), (1, first), (1, middle), (1, last), (0, first), (0, middle)]


def test_text_is_spread_over_every_panel_and_keeps_off_the_folds(project):
    text = "\n\n".join([filler(5)] * 24)
    pdf = write(project, text, "credits: Thanks to Ansa.", "handbook: {paper: half-letter}")
    project.build("--only", "pamphlet")
    assert page_image(pdf).size == (LETTER.height, LETTER.width)
    assert " ".join(page_texts(pdf)).count("tower") == 120
    assert panel_of(pdf, "Ansa", LETTER.height) == (0, 1)
    wide = (LETTER.height + 2 * MM) / 3
    for page, fold in (0, wide - 2 * MM), (1, wide), (1, 2 * wide):
        strip = page_image(pdf, page).crop((fold - 18, 0, fold + 18, LETTER.width))
        assert strip.convert("L").getextrema() == (255, 255)


def test_too_much_text_is_an_error_that_says_how_much_to_cut(project):
    write(project, "\n\n".join([filler(10)] * 50))
    outcome = project.run("build", "--jobs", "1")
    assert outcome.status == 1
    assert "panels too long" in outcome.err
    assert "cut about" in outcome.err


def test_the_press_edition_bleeds_at_the_sheets_edges_alone(project):
    pdf = write(project, five_panels(), 'colours: {paper: "#ffeecc"}\npress: {preset: lulu}')
    project.build("--edition", "press")
    outside = page_image(pdf.with_name("pamphlet-press.pdf"))
    assert outside.size == pytest.approx((A4.height + 18, A4.width + 18), abs=1)
    fold = round(9 + A4.height - (A4.height + 2 * MM) / 3)
    row = [outside.getpixel((x, 1)) for x in (0, fold - 2, fold + 2, outside.width - 2)]
    assert row[0] == row[1] == (255, 238, 204) != row[2] == row[3]


def test_it_is_tagged_in_reading_order_and_its_links_lead_to_their_panels(project):
    pdf = write(project, five_panels() + " See {{ ref('Charlie') }}.")
    project.build()
    assert "See Charlie." in page_texts(pdf)[0]
    with pikepdf.open(pdf) as document:
        [link] = document.pages[0].Annots
        assert link.Dest[0] == document.pages[1].obj
        assert float(link.Rect[0]) == pytest.approx(find_all(pdf, "Charlie")[0].left, abs=3)
        assert float(link.Dest[2]) < find(pdf, "Bravo").left + A4.height / 3
    tags = subprocess.run(
        [require_program("pdfinfo"), "-struct-text", pdf], capture_output=True, text=True
    ).stdout
    starts = [tags.index(word) for word in ("Delve", *NAMES)]
    assert starts == sorted(starts)
