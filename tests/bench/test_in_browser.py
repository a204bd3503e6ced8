"""The bench and the editor in Chromium, and their guards, against one running `serve`."""

import http.client
import json
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.preview.process import running
from tests.support import Project, filler, write_handbook

PATIENCE = 60_000
RULES_PATH, GEAR_PATH, CHAPTER_PATH = (
    "tables/game/rules.yaml",
    "tables/game/gear.csv",
    "content/game/1.md",
)
RULES = """\
options:
  target: {default: 5, help: What a hit needs.}  # The heart of it.
  lucky: false
  weapon: {default: Axe, choices: [Axe, Bow]}
  damage: {default: d6, type: dice}
  crowd: 1
tables:
  armour:
    columns: {name: text, worth: bonus}
    rows: [[Leather, +1], [Plate, +2]]
mechanics:
  hits(skill, worn): d6 + skill + lucky - armour[worn].worth >= target
derived:
  damage_odds:
    rows: {least: 1..3}
    cell: chance(damage > least)
  mob_odds:
    rows: {size: 1..5}
    cell: chance((crowd + size) of d100 > 100 + target)
  hit_odds:
    rows: {skill: 1..3}
    columns: {worn: armour}
    cell: chance(hits(skill, worn))
claims:
  - {formula: 'chance(hits(2, "Leather"))', equals: 50%}
"""
PARAGRAPHS = "".join(f"Part {number}. {filler(6)}\n\n" for number in range(30))
CHAPTER = (
    "# Fighting\n\nSee [the end](#ending).\n\n> [!gm]\n> Ogres flee.\n\n"
    "A door{% if gm %}, trapped{% endif %}.\n\n"
    f'{{{{ table("armour") }}}}\n\n{PARAGRAPHS}## Ending\n\nLast.\n'
)
SOURCES = {RULES_PATH: RULES, GEAR_PATH: "Name,Cost\r\nRope,1\r\n", CHAPTER_PATH: CHAPTER}
# A stranger's book tries to put its own HTML and CSS on the bench.
STRANGERS = {
    "templates/changes/parts.html": "PLANTED",
    "templates/bench/page.html": "PLANTED",
    "templates/styles/changes.css": "/* PLANTED */",
}


@dataclass
class Served:
    project: Project
    url: str

    def text(self, path):
        return (self.project.root / path).read_bytes().decode()

    def write(self, path, text):
        self.project.write(path, text.encode())


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("served"))
    write_handbook(project, manifest="variants: {keeper: {gm: true}}")
    for path, text in (SOURCES | STRANGERS | {"unread.md": "Mine"}).items():
        project.write(path, text.encode())
    with running(project, "serve", "--port", "0") as process:
        yield Served(project, process.stdout.readline().strip())


@pytest.fixture
def tab(served, browser):
    """The sources are put back afterwards."""
    expect.set_options(timeout=PATIENCE)
    with browser.new_page(viewport={"width": 1100, "height": 600}) as page:
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    expect.set_options(timeout=None)
    for path, text in SOURCES.items():
        if served.text(path) != text:
            served.write(path, text)
    assert errors == []


@pytest.fixture
def page(served, tab):
    """The players' web page."""
    tab.goto(served.url)
    expect(tab.get_by_text("Up to date")).to_be_visible()
    return tab


@pytest.fixture
def bench(served, tab):
    tab.goto(re.search('data-bench="(.*?)"', tab.request.get(served.url).text())[1])
    expect(tab.get_by_role("status")).to_contain_text("Nothing is written")
    return tab


def test_tables_claims_and_histograms_move_with_a_value(served, bench):
    bench.get_by_label("Formulas").fill('damage + target\nchance(hits(1, "Plate"))\n2d6 +')
    answer = bench.locator("#formula-answer")
    expect(answer).to_contain_text("the formula ends too soon")
    bench.get_by_label("target", exact=True).press("ArrowUp")
    expect(answer).to_contain_text(re.compile(r"mean 8\.50\s→ 9\.50.*16\.67%\s→ 0%", re.S))
    expect(answer.get_by_role("img")).to_have_accessible_name(re.compile("target, before"))
    expect(bench.locator("#faults")).to_contain_text(re.compile(r"Claim broken.*50%\s→ 33%", re.S))
    expect(bench.locator("#swings a")).to_have_text(["Hit odds", "Mob odds"])
    expect(bench.locator("#table-hit_odds td.number").first).to_have_text(
        re.compile(r"33%\s→\s17%")
    )
    expect(bench.locator("#table-hit_odds svg")).to_be_visible()

    bench.get_by_role("switch", name="lucky").press("Space")
    expect(bench.locator("#swings a")).to_have_text(["Mob odds"])
    expect(bench.get_by_text("Claim broken")).to_have_count(0)
    bench.get_by_label("damage", exact=True).fill("2d")
    expect(bench.get_by_label("damage", exact=True)).to_have_attribute("aria-invalid", "true")
    expect(bench.get_by_role("button", name="Keep")).to_be_disabled()
    assert served.text(RULES_PATH) == RULES


def test_a_slow_table_holds_up_no_other_and_a_costly_formula_is_refused(bench):
    held = []
    bench.route("**/answer-patiently", lambda route: held.append(route))
    bench.get_by_label("Formulas").fill("1000000d6")
    bench.get_by_label("target", exact=True).fill("4")
    expect(bench.locator("#swings a")).to_have_text(["Hit odds", "Mob odds"])
    with bench.expect_request("**/answer-patiently"):
        bench.get_by_label("crowd", exact=True).fill("160")
    expect(bench.get_by_text("Still working out: Mob odds")).to_be_visible()
    expect(bench.locator("#table-mob_odds")).to_have_attribute("aria-busy", "true")
    expect(bench.locator("#table-hit_odds")).not_to_have_attribute("aria-busy", "true")
    expect(bench.locator("#formula-answer")).to_contain_text(re.compile("too costly|limit|at most"))
    held[0].continue_()
    expect(bench.locator("#swings a")).to_have_text(["Mob odds", "Hit odds"])


def test_values_are_kept_by_keyboard_and_undone(served, bench):
    bench.get_by_label("Armour, Leather, Name").focus()
    for key in "ArrowDown", "ArrowRight", "Alt+ArrowUp":
        bench.keyboard.press(key)
    for key in "Tab", "Enter", "Tab", "End", "ArrowRight":
        bench.keyboard.press(key)
    bench.keyboard.type("<b>1,5</b>")
    expect(bench.locator("#tried")).to_contain_text("1\N{NO-BREAK SPACE}→ <b>1,5</b>")
    bench.get_by_label("weapon", exact=True).select_option("Bow")
    bench.get_by_role("button", name="Keep").press("Enter")
    expect(bench.get_by_role("button", name="Undo")).to_be_focused()
    new_rules = RULES.replace("Plate, +2", "Plate, +3").replace("default: Axe", "default: Bow")
    new_gear = 'Name,Cost\r\nRope,"<b>1,5</b>"\r\n'
    assert [served.text(RULES_PATH), served.text(GEAR_PATH)] == [new_rules, new_gear]

    bench.get_by_label("crowd", exact=True).fill("2")
    expect(bench.get_by_role("button", name="Keep")).to_be_enabled()
    bench.route("**/check", lambda route: route.fulfill(json={"changed": []}))
    served.write(GEAR_PATH, new_gear + "Tent,9\r\n")
    for button in "Undo", "Keep":
        bench.get_by_role("button", name=button).click()
        expect(bench.get_by_role("alert")).to_contain_text("gear.csv` has changed meanwhile")
    assert served.text(RULES_PATH) == new_rules
    bench.unroute("**/check")
    expect(bench.get_by_role("button", name="Keep")).to_be_disabled()
    bench.get_by_role("button", name="Read the files again").click()
    expect(bench.get_by_label("Gear, Tent, Cost")).to_be_visible()
    expect(bench.get_by_label("crowd", exact=True)).to_have_value("2")

    served.write(GEAR_PATH, new_gear)
    bench.get_by_role("button", name="Undo").click()
    expect(bench.get_by_role("button", name="Undo")).to_have_count(0)
    assert {path: served.text(path) for path in SOURCES} == SOURCES


def test_a_click_opens_the_source_and_the_page_keeps_its_block(served, page):
    editor, paragraph = page.frame_locator("#_source"), page.get_by_text("Part 12.")
    text = editor.get_by_label("Source", exact=True)
    page.get_by_role("link", name="the end").click()
    expect(page).to_have_url(re.compile("ending$"))
    expect(page.locator("#_source")).to_have_count(0)

    paragraph.click()
    expect(text).to_have_value(f"Part 12. {filler(6)}".strip())
    text.fill("Part 12. Shorter.")
    page.get_by_text("Part 13.").click()
    expect(editor.get_by_role("status")).to_contain_text("Save or discard")
    text.press("Control+s")
    expect(paragraph).to_have_text("Part 12. Shorter.")
    edited = CHAPTER.replace(f"Part 12. {filler(6)}", "Part 12. Shorter.")
    assert served.text(CHAPTER_PATH) == edited

    expect(text).to_have_value("Part 12. Shorter.")
    text.fill("Part 12. Again.")
    text.press("Control+s")
    expect(paragraph).to_have_text("Part 12. Again.")
    editor.get_by_role("button", name="Undo save").click()
    expect(paragraph).to_have_text("Part 12. Shorter.")
    expect(text).to_have_value("Part 12. Shorter.")
    text.fill("A draft.")
    top = paragraph.bounding_box()["y"]
    served.write(CHAPTER_PATH, edited.replace("Part 0.", f"{filler(9)}\n\n" * 5 + "Part nought."))
    expect(page.get_by_text("Part nought.")).to_be_attached()
    expect(text).to_have_value("A draft.")
    expect(page.get_by_text("Up to date")).to_be_visible()
    assert paragraph.bounding_box()["y"] == pytest.approx(top, abs=2)
    editor.get_by_role("button", name="Save").click()
    expect(editor.get_by_role("status")).to_contain_text("has changed meanwhile")
    assert "data-at" not in served.text("build/game/web/index.html")


def test_text_for_the_gm_is_shown_only_when_asked_for(served, page):
    editor = page.frame_locator("#_source")
    text = editor.get_by_label("Source", exact=True)
    for target, hidden in ("A door", "trapped"), ("Plate", r"rows: \[\[Leather"):
        page.get_by_text(target).click()
        expect(editor.get_by_role("button", name="Show it")).to_be_visible()
        expect(text).to_have_value("")
        editor.get_by_role("button", name="Show it").click()
        expect(text).to_have_value(re.compile(hidden))
        editor.get_by_label("Whole file").check()
        expect(text).to_have_value(re.compile("Ogres flee|mechanics"))
    page.goto(f"{served.url}game-keeper/web/index.html")
    page.get_by_text("Ogres flee").click()
    expect(text).to_have_value("> [!gm]\n> Ogres flee.")
    editor.get_by_label("Whole file").check()
    expect(text).to_have_value(CHAPTER)


def test_a_click_on_a_pdfs_page_opens_the_source(served, page):
    import pypdfium2

    expect(page.get_by_text("Part 0.")).to_be_attached()
    expect(page.get_by_text("Up to date")).to_be_visible()
    sheet = pypdfium2.PdfDocument(served.project.root / "build/game/handbook.pdf")[1]
    words = sheet.get_textpage()
    number = re.findall(r"Part (\d+)\.", words.get_text_range())[-1]
    x, y, *_ = words.get_charbox(words.search(f"Part {number}.").get_next()[0] + 12)
    with page.expect_response(re.compile(r"\?areas")):
        page.goto(f"{served.url}game/handbook.pdf?pages")
    picture = page.get_by_alt_text("Page 2")
    scale = picture.bounding_box()["width"] / sheet.get_width()
    picture.evaluate("picture => picture.scrollIntoView()")
    picture.click(position={"x": x * scale, "y": (sheet.get_height() - y) * scale})
    text = page.frame_locator("#_source").get_by_label("Source", exact=True)
    expect(text).to_have_value(re.compile(rf"^Part {number}\."))
    expect(page.locator(".preview-opened")).to_be_in_viewport()

    pushed = CHAPTER.replace(
        "Part 0.", "{{ page_break() }}\n\nNew.\n\n{{ page_break() }}\n\nPart 0."
    )
    lower = page.evaluate("scrollY") + picture.bounding_box()["height"] / 2
    served.write(CHAPTER_PATH, pushed)
    expect(picture).not_to_be_in_viewport(ratio=0.5)
    assert page.evaluate("scrollY") > lower


def test_a_page_of_the_book_cannot_read_the_token(page):
    address = page.get_by_role("link", name="Bench").get_attribute("href")
    page.get_by_text("Part 0.").click()
    expect(page.frame_locator("#_source").get_by_label("Source", exact=True)).to_be_visible()
    token = page.frame_locator("#_source").locator("meta[name=token]").get_attribute("content")
    assert token not in page.content()
    assert page.evaluate("document.getElementById('_source').contentDocument") is None
    assert (
        page.evaluate("url => fetch(url).then(() => 'read', () => 'refused')", address) == "refused"
    )
    page.get_by_role("link", name="Bench").click()
    expect(page.get_by_role("switch", name="lucky")).to_be_visible()


def test_a_write_needs_the_token_the_origin_the_host_and_a_file_that_the_book_reads(served, bench):
    address = urlsplit(bench.url)
    sheet = bench.locator("link[rel=stylesheet]").first.get_attribute("href")
    assert "PLANTED" not in bench.content() + bench.evaluate(
        "s => fetch(s).then(r => r.text())", sheet
    )
    token = bench.locator("meta[name=token]").get_attribute("content")
    own = {
        "Host": address.netloc,
        "Origin": f"http://{address.netloc}",
        "X-Rulewright-Token": token,
    }

    def post(action, body, changes=None):
        headers = {name: value for name, value in (own | (changes or {})).items() if value}
        connection = http.client.HTTPConnection(address.hostname, address.port)
        connection.request("POST", action, json.dumps(body), headers)
        response = connection.getresponse()
        return json.load(response) if response.status == 200 else response.status

    place = {"view": "game-keeper/web/index.html", "path": GEAR_PATH}
    saving = place | post("/open", place | {"line": 1}) | {"text": "Name,Cost\nRope,2\n"}
    renamed = f"rebound.example:{address.port}"
    for changes in (
        {"X-Rulewright-Token": None},
        {"X-Rulewright-Token": token[::-1]},
        {"Origin": None},
        {"Origin": served.url.rstrip("/")},
        {"Host": renamed, "Origin": f"http://{renamed}"},
    ):
        assert post("/save", saving, changes) == 403
    for path in "unread.md", "../served0/unread.md", "build/game/web/index.html":
        assert post("/open", place | {"path": path, "line": 1}) == 409
    assert post("/save", saving | {"first": 99}) == 409
    assert post("/save", {"text": 1}) == 400
    assert served.text(GEAR_PATH) == SOURCES[GEAR_PATH]
    post("/save", saving)
    assert served.text(GEAR_PATH) == "Name,Cost\r\nRope,2\r\n"
