"""The form in pdf.js, which is Firefox's viewer."""

import os
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.outputs.sheet.form.sheets import SHEET, widgets, write_game
from tests.support import Project

PURSE = """  - fields:
      gold: {range: 0-9000}
      gems: {range: 0-9000}
      wealth: {value: gold + gems}
      people: {choices: [Elf, Dwarf], other: true}
      doom: {kind: clock, count: 6}
      luck: {kind: clock, count: 8, value: gems}
"""
CHARACTER = '{name: Ann, people: Mole-kin, gold: "2,000", gems: 1, doom: 2}'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sheet"))
    out = write_game(project, SHEET + PURSE, CHARACTER)
    project.build("--only", "pdf")
    return out


@pytest.fixture
def view(browser):
    folder = os.environ.get("RULEWRIGHT_PDFJS")
    if not folder:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("RULEWRIGHT_PDFJS is not set")
    page = browser.new_page(viewport={"width": 900, "height": 2300})

    def open_pdf(pdf):
        def serve(route):
            name = route.request.url.removeprefix("https://viewer.invalid/")
            own = {"": Path(__file__).with_name("viewer.html"), "sheet.pdf": pdf}
            path = own.get(name) or Path(folder, name.removeprefix("pdfjs/"))
            if path.is_file():
                route.fulfill(path=path, content_type="text/javascript" if ".mjs" in name else None)
            else:
                route.abort()

        page.context.route("**/*", serve)
        page.goto("https://viewer.invalid/")
        page.wait_for_function("window.scripting?.ready && document.querySelector('[name=gold]')")
        return page

    yield open_pdf
    page.close()


def field(page, name):
    return page.locator(f'[name="{name}"]').first


def enter(page, name, text):
    field(page, name).click()
    field(page, name).fill(text)
    field(page, name).press("Tab")


def test_the_script_calculates(view, built):
    page = view(built / "sheet.pdf")
    enter(page, "strength_score", "14")
    field(page, "class").select_option("Fighter")
    expect(field(page, "strength_dice 4")).to_have_value("●")
    expect(field(page, "pool")).to_have_value("")
    enter(page, "level", "5")
    expect(field(page, "pool")).to_have_value("6d")
    expect(field(page, "attack")).to_have_value("+2")
    expect(field(page, "lack")).to_have_value("−1")
    field(page, "raging").click()
    expect(field(page, "pool")).to_have_value("7d")
    enter(page, "weapons_1_magic", "-1")
    expect(field(page, "weapons_1_dice")).to_have_value("6")
    expect(field(page, "weapons_2_dice")).to_have_value("")
    field(page, "raging").click()
    field(page, "class").select_option("Mage")
    expect(field(page, "pool")).to_have_value("5d")
    for wrong in ("7", "five", ""):
        enter(page, "level", "1")
        expect(field(page, "pool")).to_have_value("4d")
        enter(page, "level", wrong)
        expect(field(page, "pool")).to_have_value("")
        expect(field(page, "weapons_1_dice")).to_have_value("")


def test_numbers_are_read_as_they_were_typed(view, built):
    page = view(built / "sheet.pdf")
    enter(page, "gems", "1")
    # No two results in a row are alike, so that each shows a new calculation.
    for typed, wealth in [
        *[("2,000", "2001"), ("2.000", ""), ("1 500", "1501"), ("1,5", ""), ("+7", "8")],
        *[("1e3", ""), ("3.0", "4"), ("0x10", "")],
    ]:
        enter(page, "gold", typed)
        expect(field(page, "wealth")).to_have_value(wealth)
        expect(field(page, "gold")).to_have_value(typed)


def test_a_ready_made_character_opens_whole(view, built):
    page = view(built / "characters/ann.pdf")
    expect(field(page, "people")).to_have_value("Mole-kin")
    enter(page, "gems", "5")
    expect(field(page, "wealth")).to_have_value("2005")


def test_figures_left_stale_by_another_viewer_are_calculated_on_opening(view, built, tmp_path):
    with pikepdf.open(built / "characters/ann.pdf") as pdf:
        widgets(pdf)["gold"].V = "3,000"
        pdf.save(tmp_path / "edited.pdf")
    expect(field(view(tmp_path / "edited.pdf"), "wealth")).to_have_value("3001")


def test_text_too_long_for_its_line_shrinks_to_fit(view, built, tmp_path):
    page = view(built / "sheet.pdf")
    texts = {"gear": "rope and " * 11 + "chalk", "motto": "ever " * 15 + "onward"}
    for name, text in texts.items():
        enter(page, name, text)
    saved = page.evaluate("async () => [...await viewer.pdfDocument.saveDocument()]")
    with pypdfium2.PdfDocument(bytes(saved)) as document, pikepdf.open(built / "sheet.pdf") as pdf:
        document.init_forms()
        pypdfium2.raw.FPDFPage_Flatten(document[0], pypdfium2.raw.FLAT_PRINT)
        document.save(tmp_path / "flat.pdf")
        boxes = {name: [float(edge) for edge in widgets(pdf)[name].Rect] for name in texts}
    with pypdfium2.PdfDocument(tmp_path / "flat.pdf") as document:
        printed = document[0].get_textpage()
        for name, text in texts.items():
            assert printed.get_text_bounded(*boxes[name]).split() == text.split()


def test_a_clocks_segments_fill_and_empty(view, built):
    page = view(built / "characters/ann.pdf")
    wedges = page.locator(".pushButton:visible")
    expect(wedges).to_have_count(3)
    # Forced, since the click goes to whichever of the tick's two widgets is on top.
    field(page, "doom 5").click(force=True)
    expect(page.locator('[name="doom 5"]:checked')).to_have_count(2)
    enter(page, "gems", "4")
    expect(wedges).to_have_count(7)
    field(page, "doom 1").click(force=True)
    expect(wedges).to_have_count(6)
