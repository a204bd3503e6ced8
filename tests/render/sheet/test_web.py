import json

import pytest
from playwright.sync_api import expect

from tests.pdf.forms.sheets import SHEET, write_game
from tests.support import Project

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("web"))
    more = f"""  - fields:
      __proto__: {{choices: ["{HOSTILE}", Other], label: "<i>Odd</i>"}}
      elements: {{value: __proto__}}
"""
    out = write_game(project, SHEET + more)
    project.build("--only", "web")
    return (out / "web/sheet.html").as_uri()


@pytest.fixture
def page(browser, address):
    page = browser.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(address)
    yield page
    page.close()
    assert not errors


def field(page, name):
    return page.locator(f'.slot[name="{name}"]')


def test_on_a_phone_no_field_of_a_broad_row_is_out_of_sight(project, browser):
    fields = ", ".join(f"column_{letter}: line" for letter in "abcdefgh")
    out = write_game(
        project, f"sections: [{{fields: {{r: {{kind: rows, fields: {{{fields}}}}}}}}}]"
    )
    project.build("--only", "web")
    with browser.new_page(viewport={"width": 340, "height": 700}) as page:
        page.goto((out / "web/sheet.html").as_uri())
        boxes = [slot.bounding_box() for slot in page.locator(".slot").all()]
    assert len(boxes) == 32
    assert all(box["width"] > 60 and box["x"] + box["width"] <= 340 for box in boxes)


def load(page, content):
    file = {
        "name": "a.json",
        "mimeType": "application/json",
        "buffer": json.dumps(content).encode(),
    }
    page.locator("input[type=file]").set_input_files(file)


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    return json.loads(download.value.path().read_text())


def test_it_calculates_and_remembers(page):
    field(page, "strength_score").fill("14")
    field(page, "class").select_option("Fighter")
    field(page, "level").fill("5")
    field(page, "raging").check()
    field(page, "gear").fill("Rope\nLamp")
    page.reload()
    expect(field(page, "pool")).to_have_value("7d")
    expect(field(page, "strength_dice 4")).to_be_checked()
    expect(field(page, "gear")).to_have_value("Rope\nLamp")
    field(page, "level").fill("7")
    expect(field(page, "pool")).to_have_value("")
    expect(field(page, "level")).to_have_attribute("aria-invalid", "true")
    page.get_by_role("button", name="New character").click()
    page.reload()
    expect(field(page, "gear")).to_have_value("")


def test_what_the_sheet_does_not_know_survives_loading_editing_and_saving(page):
    values = {"name": "Ann", "class": "Bard", "familiar": {"kind": "toad"}, "torches 9": "Yes"}
    file = {"format": "rulewright-character", "version": 1, "book": "game", "campaign": "Vale"}
    load(page, file | {"values": values})
    expect(page.locator(".sheet [role=status]")).to_contain_text("familiar, torches 9")
    expect(field(page, "class")).to_have_value("Bard")
    field(page, "level").fill("2")
    page.reload()
    assert save(page) == file | {"values": values | {"level": "2"}}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ({"format": "rulewright-character", "version": 2, "values": {}}, "newer version"),
        ({"format": "rulewright-character", "version": 1, "values": []}, "not a saved character"),
        (None, "not a saved character"),
    ],
)
def test_a_file_that_cannot_be_read_changes_nothing(page, content, words):
    field(page, "name").fill("Ann")
    load(page, content)
    expect(page.locator(".sheet [role=status]")).to_contain_text(words)
    assert save(page)["values"] == {"name": "Ann"}


def test_text_stays_text(page):
    field(page, "__proto__").select_option(HOSTILE)
    page.reload()
    expect(field(page, "elements")).to_have_value(HOSTILE)
    expect(page.locator(".sheet img, .sheet i")).to_have_count(0)
    assert save(page)["values"] == {"__proto__": HOSTILE}


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
