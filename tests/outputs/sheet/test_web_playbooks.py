"""Several sheets to a book, playbooks' fields, rolls and waiting fields, in a browser."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.outputs.sheet.playbooks import write_playbooks
from tests.outputs.sheet.web_sheet import field, load, press, save, typed_values
from tests.support import Project, colour_area, page_image, page_texts, picture

FILE = {"format": "rulewright-character", "version": 1, "book": "game"}
TAP = """([name, lucks]) => lucks.map(luck => {
    Math.random = () => Array.isArray(luck) ? luck.shift() : luck;
    document.getElementsByName(name)[0].click();
    return document.querySelector(".sheet-answer").textContent;
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("playbooks"))
    out = write_playbooks(project)
    project.build("--only", "web")
    return out


@pytest.fixture
def page(browser, folder):
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        page = context.new_page()
        page.goto((folder / "web/sheet.html").as_uri())
        go_to(page, "Fighter")
        yield page
    assert not errors


def go_to(page, sheet):
    page.get_by_role("link", name=sheet, exact=True).first.click()
    wait_for(page, sheet)


def wait_for(page, sheet):
    expect(page.locator("h1")).to_have_text(sheet)
    expect(page.get_by_label("Characters", exact=True)).to_be_visible()


def test_each_sheet_keeps_its_own_characters_and_leads_to_the_others(page):
    field(page, "name").fill("Ann")
    ann = save(page)
    assert ann == FILE | {"sheet": "fighter", "values": {"name": "Ann"}}
    go_to(page, "Crew")
    assert typed_values(page) == {}
    load(page, ann)
    expect(page.get_by_text("from another sheet: Fighter")).to_be_visible()
    assert typed_values(page) == {}
    field(page, "name").fill("The Eels")
    page.get_by_label("Characters", exact=True).select_option(label="Ann · Fighter")
    wait_for(page, "Fighter")
    assert save(page) == ann


def test_a_character_from_when_the_book_had_one_sheet_opens_whole_on_request(page):
    old = FILE | {"values": {"name": "Old Tom", "level": "3", "horse": "Bess"}}
    page.evaluate("f => localStorage.setItem('rulewright-sheet:game:', JSON.stringify(f))", old)
    page.reload()
    wait_for(page, "Fighter")
    assert typed_values(page) == {}
    page.get_by_label("Characters", exact=True).select_option(label="Old Tom · Character sheet")
    press(page, "Open a copy anyway")
    assert save(page) == old | {"sheet": "fighter"}
    assert page.evaluate("JSON.parse(localStorage.getItem('rulewright-sheet:game:'))") == old


def test_dots_and_clocks_fill_up_to_the_tap_and_are_undone_at_once(page):
    for name in "grit 3", "doom 5", "doom 2", "grit 3":
        field(page, name).click()
    assert set(typed_values(page)) == {"grit 1", "grit 2", "doom 1", "doom 2"}
    expect(field(page, "pool")).to_have_value("4d6")
    for _ in range(3):
        press(page, "Undo")
    assert set(typed_values(page)) == {"grit 1", "grit 2", "grit 3"}


def test_a_blank_field_says_what_it_waits_for(page):
    def needs():
        field(page, "reach").click()
        return page.locator(".sheet-answer").text_content()

    assert needs() == "Reach → Needs: Level (1 … 6)"
    field(page, "grit 1").click()
    assert needs() == "Reach → Needs: Level (1 … 6); Age (1 … 99)"
    field(page, "level").fill("2")
    field(page, "age").fill("200")
    expect(field(page, "reach")).to_have_attribute("placeholder", "Age?")
    field(page, "age").fill("20")
    assert needs() == ""


def test_a_tap_rolls_with_the_formulas_odds(page):
    field(page, "level").fill("4")
    rolled = page.evaluate(TAP, ["attack", [(n + 0.5) / 36 for n in range(36)]])
    faces = range(1, 7)
    assert Counter(rolled) == Counter(f"Attack → {a + b + 4}" for a in faces for b in faces)
    rolled = page.evaluate(TAP, ["blast", [0, 5.1 / 6, 35.1 / 36]])
    assert rolled == ["Blast → 5", "Blast → 11", "Blast → 17"]
    field(page, "grit 3").click()
    assert page.evaluate(TAP, ["pool", [[0, 0.5, 0.999]]]) == ["Pool → [1, 4, 6] = 11"]


def test_a_portrait_is_stored_and_prints_with_the_slots(page, tmp_path):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a picture")
    file = {"name": "a.png", "mimeType": "image/png", "buffer": picture(1500, 2000, "teal")}
    chooser.value.set_files(file)
    expect(page.locator(".portrait-own")).to_be_visible()
    words = "a coil of the finest silken rope that money could ever buy in this town"
    field(page, "gear_1_item").fill(words)
    page.reload()
    expect(page.locator(".portrait-own")).to_have_js_property("naturalWidth", 480)
    if page.context.browser.browser_type.name == "chromium":
        page.pdf(path=(pdf := tmp_path / "printed.pdf"), format="A4")
        assert set(words.split()) <= set(page_texts(pdf)[0].split())
        assert colour_area(page_image(pdf), "teal")
    press(page, "Remove")
    assert "face" not in save(page)["values"]
