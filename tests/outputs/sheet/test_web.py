import subprocess
from itertools import pairwise

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.outputs.sheet.form.sheets import SHEET, write_game
from tests.outputs.sheet.web_sheet import field, load, open_sheet, press, save, typed_values
from tests.support import Project, page_image, require_program

FILE = {"format": "rulewright-character", "version": 1, "book": "game"}
HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("web"))
    more = f"""  - fields:
      __proto__: {{choices: ["{HOSTILE}", Other], label: "<i>Odd</i>"}}
      elements: {{value: __proto__}}
      fame: {{kind: pips, count: 3, value: level}}
"""
    out = write_game(project, SHEET + more)
    project.build("--only", "web")
    return out


@pytest.fixture
def context(browser):
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
    assert not errors


@pytest.fixture
def page(context, folder):
    return open_sheet(context, folder)


def characters(page):
    return page.get_by_label("Characters")


def assert_lists(page, names):
    expect(characters(page).locator("option")).to_have_text(names)


def test_on_a_phone_no_field_of_a_broad_row_is_out_of_sight(project, browser):
    fields = ", ".join(f"column_{letter}: line" for letter in "abcdefgh")
    out = write_game(
        project, f"sections: [{{fields: {{r: {{kind: rows, fields: {{{fields}}}}}}}}}]"
    )
    project.build("--only", "web")
    with browser.new_page(viewport={"width": 340, "height": 700}) as page:
        page.goto((out / "web/sheet.html").as_uri())
        boxes = [slot.bounding_box() for slot in page.locator(".slot[name]").all()]
    assert len(boxes) == 32
    assert all(box["width"] > 60 and box["x"] + box["width"] <= 340 for box in boxes)


@pytest.mark.firefox_too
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
    expect(page.locator(".sheet-kept")).to_contain_text("toad")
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


def test_values_that_another_program_wrote_show_and_keep_their_digits(page):
    load(
        page,
        b"""\xef\xbb\xbf{"format": "rulewright-character", "version": 1, "id": 12345678901234567891,
        "values": {"gear": ["Rope", "Lamp"], "motto": "Ever\\nonward",
        "level": 3, "raging": "no"}}""",
    )
    assert typed_values(page) == {"gear": "Rope\nLamp", "motto": "Ever onward", "level": "3"}
    field(page, "name").fill("Ann")
    page.reload()
    saved = save(page)
    assert (saved["id"], saved["values"]["gear"]) == (12345678901234567891, ["Rope", "Lamp"])


def test_another_games_file_is_refused_unless_the_player_insists(page):
    field(page, "name").fill("Ann")
    load(page, FILE | {"book": "other", "values": {"name": "Zed"}})
    expect(page.locator(".sheet [role=status]")).to_contain_text("another game: other")
    assert_lists(page, ["Ann"])
    assert save(page) == FILE | {"values": {"name": "Ann"}}
    press(page, "Open a copy anyway")
    assert_lists(page, ["Ann", "Zed"])
    assert save(page) == FILE | {"values": {"name": "Zed"}}


def test_new_and_loaded_characters_join_the_list(page):
    field(page, "name").fill("Ann")
    press(page, "New character")
    field(page, "name").fill("Bo")
    for _ in range(2):
        load(page, FILE | {"values": {"name": "Ann", "class": "Bard"}})
    assert_lists(page, ["Ann", "Bo", "Ann (2)"])
    characters(page).select_option(label="Bo")
    expect(field(page, "class").locator("option")).to_have_text(["", "Fighter", "Mage"])
    page.reload()
    assert typed_values(page) == {"name": "Bo"}


def test_undo_takes_back_each_change_in_turn(page):
    field(page, "name").press_sequentially("Ann")
    field(page, "raging").check()
    field(page, "name").fill("Anna")
    load(page, FILE | {"values": {"name": "Bo"}})
    press(page, "Delete")
    assert_lists(page, ["Anna"])
    press(page, "New character")
    for names, values in [
        (["Anna"], {"name": "Anna", "raging": "Yes"}),
        (["Anna", "Bo"], {"name": "Bo"}),
        (["Anna"], {"name": "Anna", "raging": "Yes"}),
        (["Ann"], {"name": "Ann", "raging": "Yes"}),
        (["Ann"], {"name": "Ann"}),
        (["No name yet"], {}),
    ]:
        press(page, "Undo")
        assert_lists(page, names)
        assert typed_values(page) == values
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.firefox_too
def test_a_new_character_in_a_second_tab_leaves_the_first_alone(page, context, folder):
    field(page, "name").fill("Ann")
    second = open_sheet(context, folder)
    press(second, "New character")
    field(second, "name").fill("Bo")
    assert_lists(page, ["Ann", "Bo"])
    page.reload()
    second.reload()
    assert [typed_values(tab) for tab in (page, second)] == [{"name": "Ann"}, {"name": "Bo"}]


@pytest.mark.firefox_too
def test_two_tabs_on_one_character_keep_each_others_changes(page, context, folder):
    field(page, "name").fill("Ann")
    second = open_sheet(context, folder)
    field(second, "motto").fill("Onward")
    field(second, "name").fill("Anna")
    expect(field(page, "name")).to_have_value("Anna")
    press(page, "Undo")
    assert typed_values(page) == {"name": "Anna", "motto": "Onward"}
    press(second, "Delete")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Anna')")
    field(page, "level").fill("2")
    page.reload()
    assert typed_values(page) == {"name": "Anna", "motto": "Onward", "level": "2"}


@pytest.mark.parametrize("stored", ['{"format": "rulewright-character", "version": 2}', "{oops"])
def test_a_stored_character_that_cannot_be_read_is_left_alone(page, stored):
    page.evaluate("text => localStorage.setItem('rulewright-sheet:game:', text)", stored)
    page.reload()
    expect(page.locator(".sheet [role=status]")).to_contain_text("cannot read")
    field(page, "name").fill("Ann")
    page.reload()
    assert typed_values(page) == {"name": "Ann"}
    assert page.evaluate("localStorage.getItem('rulewright-sheet:game:')") == stored


@pytest.mark.parametrize(
    "failure",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('Full') }",
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('Off') }})",
    ],
)
def test_a_failure_of_storage_is_in_view_and_loses_nothing_on_the_page(context, folder, failure):
    context.add_init_script(failure)
    page = open_sheet(context, folder)
    page.set_viewport_size({"width": 360, "height": 600})
    field(page, "gear").fill("Rope")
    assert page.evaluate("scrollY") > 600
    expect(page.get_by_role("alert")).to_contain_text("not keeping your changes")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "New character")
    characters(page).select_option(index=0)
    assert save(page)["values"] == {"gear": "Rope"}


def test_pips_that_are_too_few_show_the_figure(page):
    field(page, "level").fill("5")
    shown = "pip => getComputedStyle(pip, '::after').content"
    assert [field(page, f"fame {n}").evaluate(shown) for n in (2, 3)] == ['""', '"5"']


def test_text_stays_text(page):
    field(page, "__proto__").select_option(HOSTILE)
    page.reload()
    expect(field(page, "elements")).to_have_value(HOSTILE)
    expect(page.locator(".sheet img, .sheet i")).to_have_count(0)
    assert save(page)["values"] == {"__proto__": HOSTILE}


def test_it_fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.firefox_too
def test_a_page_restored_by_back_has_what_was_typed_meanwhile(context, folder):
    # Playwright loses a page that Firefox restores from memory, so it reports through storage.
    context.add_init_script(
        """addEventListener("pageshow", () => setTimeout(() => {
            const slot = (name) => document.querySelector(`.slot[name="${name}"]`);
            if (!slot("name") || !sessionStorage.left) return;
            localStorage.shown = `${slot("name").value} ${slot("raging").checked}`;
        }))"""
    )
    page = open_sheet(context, folder)
    field(page, "name").fill("Ann")
    field(page, "raging").check()
    page.evaluate("sessionStorage.left = true")
    page.goto((folder.parent / "index.html").as_uri())
    second = open_sheet(context, folder)
    field(second, "name").fill("Anna")
    field(second, "raging").uncheck()
    page.bring_to_front()
    page.evaluate("setTimeout(() => history.back())")
    shown = second.wait_for_function("() => localStorage.shown", polling=100)
    assert shown.json_value() == "Anna false"


@pytest.mark.firefox_too
def test_a_filled_sheet_prints_every_typed_word_on_a4_and_letter(page, tmp_path):
    typed = {
        "name": "Annabel of the Seven Marshes",
        "weapons_1_weapon": "Grandfather's notched halberd with crimson tassels",
        "gear": "\n".join(f"Candle{number}" for number in range(25)),
    }
    for name, text in typed.items():
        field(page, name).fill(text)
    # Firefox takes for centimetres the inches that Playwright sends.
    scale = 2.54 if page.context.browser.browser_type.name == "firefox" else 1
    for paper, (width, height) in {"A4": (210, 297), "Letter": (215.9, 279.4)}.items():
        pdf = tmp_path / f"{paper}.pdf"
        page.pdf(path=pdf, width=f"{width * scale}mm", height=f"{height * scale}mm")
        with pypdfium2.PdfDocument(pdf) as document:
            assert document[0].get_width() == pytest.approx(width / 25.4 * 72, abs=2)
        # PDFium reads a page of short lines as vertical text.
        printed = subprocess.check_output(
            [require_program("pdftotext"), pdf, "-"], text=True
        ).split()
        assert [
            word for text in typed.values() for word in text.split() if word not in printed
        ] == []


@pytest.mark.firefox_too
def test_ruled_lines_print_without_the_browsers_background_graphics(project, browser):
    out = write_game(project, "sections: [{fields: {gear: {kind: lines, count: 9}}}]")
    project.build("--only", "web")
    scale = 2.54 if browser.browser_type.name == "firefox" else 1
    with browser.new_page() as page:
        page.goto((out / "web/sheet.html").as_uri())
        page.pdf(
            path=(pdf := out / "printed.pdf"), width=f"{210 * scale}mm", height=f"{297 * scale}mm"
        )
    column = page_image(pdf, scale=2).convert("L").crop((900, 0, 901, 1600)).tobytes()
    assert sum(above > 230 >= below for above, below in pairwise(column)) >= 9
