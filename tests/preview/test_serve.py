import http.client
import io
import json
import os
import re
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from rulewright.pdf.page_pictures import open_pdf, page_picture
from tests.preview.process import running
from tests.support import filler, page_texts, write_handbook

PATIENCE = 90_000
TALL = {"width": 400, "height": 2000}


def chapter(ending):
    return "# Title\n\n" + f"{filler(8)}\n\n" * 30 + ending


def next_round(process):
    """What was said up to the end of the next build."""
    return "".join(
        iter(
            lambda: process.stderr.readline() or pytest.fail("it ended"),
            "watching for changes; Ctrl+C stops\n",
        )
    )


def test_watch_rebuilds_after_an_edit_a_new_file_and_a_mended_fault(project):
    write_handbook(project, "# One\n\nFirst")
    pdf = project.root / "build/game/handbook.pdf"
    with running(project, "build", "--watch") as process:
        next_round(process)
        project.write("content/game/2.md", '# Two\n\n{{ value("bonus") }} more')
        assert "content/game/2.md:3:" in next_round(process)
        assert len(page_texts(pdf)) == 1
        project.write("tables/game/new.yaml", "options: {bonus: {default: 7}}")
        while "error" in next_round(process):
            pass
        assert "7 more" in page_texts(pdf)[1]


def test_the_preview_keeps_its_place_and_shows_errors_over_the_last_good_page(project, browser):
    write_handbook(project, chapter("Before"))
    with running(project, "serve", "--port", "0") as process:
        url = process.stdout.readline().strip()
        page, complaints = browser.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(url)
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        page.evaluate("scrollTo({top: 900, behavior: 'instant'})")

        project.write("content/game/1.md", chapter("Afterwards").encode())
        expect(page.get_by_text("Afterwards")).to_be_attached(timeout=PATIENCE)
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        assert page.evaluate("scrollY") == pytest.approx(900, abs=2)

        project.write("content/game/1.md", chapter('<b>{{ tabel("x") }}</b>').encode())
        overlay = page.get_by_role("alert")
        expect(overlay).to_contain_text('63 | <b>{{ tabel("x") }}</b>', timeout=PATIENCE)
        expect(page.get_by_text("Afterwards")).to_be_attached()

        project.write("content/game/1.md", chapter("Mended").encode())
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        expect(overlay).to_be_hidden()
        page.get_by_label("Page to preview").select_option("game/handbook.pdf")
        pages = len(page_texts(project.root / "build/game/handbook.pdf"))
        expect(page.locator("img")).to_have_count(pages, timeout=PATIENCE)
        expect(page.get_by_alt_text("Page 1")).to_have_js_property(
            "naturalHeight", 1400, timeout=PATIENCE
        )
        assert complaints == []
        page.close()


def test_a_save_draws_only_the_changed_pages_and_as_a_clean_build_has_them(project, browser):
    write_handbook(project, "# One\n\nFirst")
    project.write("content/game/2.md", "# Two\n\nSecond")
    pdf, asked = project.root / "build/game/handbook.pdf", []
    with previewing(project) as preview, browser.new_page(viewport=TALL) as page:
        preview.until(lambda state: state["views"])
        page.goto(f"{preview.url}game/handbook.pdf?pages")
        page.on("request", lambda request: asked.extend(re.findall(r"page=(\d+)", request.url)))
        for text, count, drawn in ("Edited", 2, {"1"}), ("A\n\n# Three\n\nB", 3, {"1", "2"}):
            expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
            asked.clear()
            project.write("content/game/2.md", f"# Two\n\n{text}")
            preview.until_it_says(text.split()[-1] + "</p>")
            expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
            expect(page.locator("img")).to_have_count(count)
            expect(page.locator("img.stale")).to_have_count(0)
            assert drawn <= set(asked) and (count > 2 or "0" not in asked)
        shown = preview.get(page.get_by_alt_text("Page 2").get_attribute("src")).read()
    watched = pdf.read_bytes()
    with open_pdf(watched) as document:
        difference = ImageChops.difference(
            page_picture(document, 1, 1400), Image.open(io.BytesIO(shown))
        )
    assert difference.convert("L").getextrema()[1] < 60
    shutil.rmtree(os.environ["RULEWRIGHT_CACHE"])
    project.build()
    assert pdf.read_bytes() == watched


def test_the_server_answers_only_its_own_name_and_only_with_build_output(project):
    write_handbook(project, "# T\n\nText")
    project.write("build/game/private.txt", "mine")
    with running(project, "serve", "--port", "0") as process:
        address = urlsplit(process.stdout.readline().strip())
        next_round(process)

        def status(path, host=address.netloc):
            connection = http.client.HTTPConnection(address.hostname, address.port)
            connection.request("GET", path, headers={"Host": host})
            return connection.getresponse().status

        assert address.hostname == "127.0.0.1"
        assert status("/game/handbook.pdf") == 200
        assert status("/game/handbook.pdf", f"localhost:{address.port}") == 200
        assert status("/game/handbook.pdf", f"rebound.example:{address.port}") == 403
        others = ["/../content/game/1.md", "/%2e%2e/content/game/1.md", "/.rulewright/written.json"]
        assert {status(path) for path in [*others, "/game/private.txt", "/game/"]} == {404}
        assert project.run("serve", "--port", address.port, "--jobs", "1").status == 2


class Preview:
    """A running `serve`, asked what a page's script would ask it."""

    def __init__(self, process):
        self.url = process.stdout.readline().strip()

    def get(self, path):
        address = urlsplit(self.url)
        connection = http.client.HTTPConnection(address.hostname, address.port)
        connection.request("GET", path)
        return connection.getresponse()

    def state(self):
        return json.load(self.get("/_state"))

    def until(self, condition):
        """The state, once the preview is at rest and the condition holds."""
        deadline = time.monotonic() + PATIENCE / 1000
        while (state := self.state())["building"] or not condition(state):
            assert time.monotonic() < deadline, state
            time.sleep(0.02)
        return state

    def until_it_says(self, words, path="/game/web/index.html"):
        self.until(lambda state: not state["errors"] and words.encode() in self.get(path).read())


@contextmanager
def previewing(project, *words):
    with running(project, "serve", "--port", "0", *words) as process:
        yield Preview(process)


def test_only_its_own_files_are_shown_whatever_else_is_in_the_output_folder(project):
    write_handbook(project, '# T\n\nTarget {{ value("target") }}')
    project.write("tables/game/rules.yaml", "options: {target: 8}")
    project.build()
    with previewing(project, "--edition", "home") as preview:
        assert preview.until(lambda state: True)["views"] == ["game/handbook-home.pdf"]
        assert preview.get("/").headers["Location"] == "/game/handbook-home.pdf?pages"
        assert preview.get("/game/web/index.html").status == 404
    with previewing(project, "--only", "web") as preview:
        assert preview.until(lambda state: True)["views"] == ["game/web/index.html"]
        project.build("--only", "web", "--set", "target=9")
        assert b"Target 8" in preview.get("/game/web/index.html").read()
        assert "Target 9" in (project.root / "build/game/web/index.html").read_text()


def test_saves_are_seen_in_a_replaced_folder_through_a_link_and_after_deletions(project):
    write_handbook(project, "# T\n\nFirst")
    book, spare = project.root / "content/game", project.root / "spare"
    with previewing(project, "--only", "web") as preview:
        preview.until_it_says("First")

        shutil.copytree(book, spare)
        shutil.rmtree(book)
        spare.rename(book)
        project.write("content/game/1.md", "# T\n\nReplaced")
        preview.until_it_says("Replaced")

        (book / "2.md").symlink_to(project.write("notes/linked.md", "# L\n\nLinked"))
        preview.until_it_says("Linked")
        project.write("notes/linked.md", "# L\n\nEdited")
        preview.until_it_says("Edited")

        for pause in range(20):
            project.write("content/game/part/a.md", "# A\n\nPassing")
            time.sleep(pause / 200)
            shutil.rmtree(book / "part")
        project.write("content/game/1.md", "# T\n\nSurvived")
        preview.until_it_says("Survived")

        (project.root / "build").rename(project.root / ".deleted")
        assert preview.get("/game/web/index.html").status == 200
        preview.until(lambda state: (project.root / "build/game/web/index.html").is_file())


def test_errors_that_are_mended_outside_the_sources_clear(project):
    write_handbook(project, "# T\n\nText")
    project.write("tables/game/rules.yaml", "options: {target: 8}")
    mine = project.write("build/game/web/index.html", "My own page")
    with previewing(project, "--only", "web", "--set", "target=9") as preview:
        preview.until(lambda state: state["errors"])
        mine.unlink()
        preview.until_it_says("Text")
        project.write("tables/game/rules.yaml", "options: {renamed: 8}")
        preview.until(lambda state: "target" in "".join(state["errors"]))
        project.write("tables/game/more.yaml", "options: {target: 8}")
        preview.until_it_says("Text")


def test_a_page_that_is_no_longer_built_says_so_and_comes_back(project, browser):
    manifest = "title: Game\nvariants: {%s}"
    project.write("content/game/1.md", "# T\n\nText")
    project.write("content/game/book.yaml", manifest % "hard: {}")
    with previewing(project, "--only", "web") as preview, browser.new_page() as page:
        preview.until_it_says("Text")
        page.goto(f"{preview.url}game-hard/web/index.html")
        project.write("content/game/book.yaml", manifest % "")
        expect(page.get_by_text("No such page")).to_be_visible(timeout=PATIENCE)
        project.write("content/game/book.yaml", manifest % "hard: {}")
        expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)


def test_pages_are_drawn_with_many_tabs_open(project, browser):
    write_handbook(project, "# T\n\nText")
    with previewing(project, "--only", "pdf") as preview, browser.new_context() as window:
        preview.until(lambda state: state["views"])
        for _ in range(7):
            page = window.new_page()
            page.goto(preview.url, timeout=PATIENCE)
            expect(page.get_by_text("Up to date")).to_be_visible(timeout=PATIENCE)
        first = page.get_by_alt_text("Page 1")
        expect(first).to_have_js_property("naturalHeight", 1400, timeout=PATIENCE)


def test_a_book_that_is_added_or_removed_is_noticed(project):
    write_handbook(project, "# T\n\nText")
    with previewing(project, "--only", "web") as preview:
        preview.until_it_says("Text")
        project.write("content/second/1.md", "# T\n\nSequel")
        project.write("content/second/book.yaml", "title: Second")
        preview.until_it_says("Sequel", "/second/web/index.html")
        shutil.rmtree(project.root / "content/game")
        state = preview.until(lambda state: state["views"] == ["second/web/index.html"])
        assert state["errors"] == []


def test_each_word_on_a_screen_a_sheet_a_card_and_a_pamphlet_leads_to_its_line(project):
    outputs = "{screen: {}, sheet: {}, pamphlet: {}, cards: {decks: [{table: gear}]}}"
    project.write("content/game/book.yaml", f"title: Game\noutputs: {outputs}")
    project.write("content/game/1.md", "# Rules\n\nFirst\n\nSecond")
    project.write("content/game/screen.yaml", "panels:\n- blocks:\n  - table: gear")
    project.write("content/game/sheet.yaml", "sections:\n- fields:\n    kin: line\n    vow: notes")
    project.write("tables/game/gear.csv", "Item,Use\nRope,Climb\nTent,Sleep\nLamp,See")
    expected = {
        "screen": {"Sleep": "tables/game/gear.csv:3"},
        "cards": {"Climb": "tables/game/gear.csv:2", "Lamp": "tables/game/gear.csv:4"},
        "pamphlet": {"Second": "content/game/1.md:5"},
        "sheet": {"vow": "content/game/sheet.yaml:4"},
    }
    with previewing(project, "--only", "pdf") as preview:
        assert preview.until(lambda state: state["views"] or state["errors"])["errors"] == []
        areas = {name: json.load(preview.get(f"/game/{name}.pdf?areas")) for name in expected}
    for name, places in expected.items():
        with open_pdf((project.root / f"build/game/{name}.pdf").read_bytes()) as document:
            page = document[index := int(name == "pamphlet")]
            words, (width, height) = page.get_textpage(), page.get_size()
            for word, place in places.items():
                x, y, _, _ = words.get_charbox(words.search(word).get_next()[0] + 2)
                # On the sheet, aim at the blank box under the label.
                x, y = x / width, 1 - (y + (-30 if name == "sheet" else 2)) / height
                under = {a[0] for a in areas[name][index] if a[1] < x < a[3] and a[2] < y < a[4]}
                assert under == {place}
