"""The site in real browsers. Any console error, or request beyond the site, fails a test."""

import re
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from rulewright.theme.palette import lightness
from tests.support import Project, write_handbook

PHONE, DESK = {"width": 340, "height": 700}, {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("site"))
    project.write(
        "content/game/book.yaml",
        """
        title: The <script>alert(1)</script> Game
        authors: ['"><img src=x onerror=alert(2)>']
        credits: Made for *testing*.
        """,
    )
    project.write(
        "tables/game/rules.yaml",
        """
        tables:
          reaction:
            roll: 2d6
            columns: [2d6, Reaction]
            rows: [[2-5, Hostile], [6-8, "<img src=x onerror=alert(3)>"], [9-12, Friendly]]
        derived:
          wide: {rows: {a: 1..3}, columns: {b: 1001..1020}, cell: a * b}
        """,
    )
    project.write(
        "content/game/1.md",
        """
        # Meetings

        Strangers are wary.[^why] Roll {{ dice(3, 4) }}.

        [^why]: They have been robbed before.

        {{ table("reaction", id="plain") }}

        {{ table("reaction", fold=2, id="folded") }}

        {{ table("reaction", transpose=true, id="turned") }}

        {{ table("wide", id="broad") }}

        {{ chart("2d6") }}

        https://example.com/a-very-long-address-that-has-nowhere-to-break_aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        """,
    )
    filler = "The road goes on.\n\n" * 40
    parts = ["# Travel\n\n", "Mind the épée's edge.\n\n## Épée\n\n", "## Inns {#inns}\n\n", ""]
    project.write("content/game/2.md", filler.join(parts))
    project.build("--only", "web")
    return project.root / "build"


@pytest.fixture
def visit(browser, out):
    faults, contexts = [], []

    def open_page(path="game/web/index.html", viewport=DESK, root=None, **settings):
        root = root or out.as_uri()
        contexts.append(browser.new_context(viewport=viewport, **settings))
        page = contexts[-1].new_page()
        page.on("console", lambda m: m.type in ("error", "warning") and faults.append(m.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("request", lambda r: r.url.startswith(root) or faults.append(r.url))
        page.goto(f"{root}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def grey(page, selector, style):
    colour = page.eval_on_selector(selector, f"e => getComputedStyle(e).{style}")
    return lightness("#" + bytes(map(int, re.findall(r"\d+", colour)[:3])).hex())


def is_in_view(page, locator):
    return 0 <= locator.bounding_box()["y"] < page.viewport_size["height"]


@pytest.mark.firefox_too
def test_the_page_is_in_the_books_fonts_and_users_text_stays_text(visit):
    page = visit()
    assert "<script>alert(1)</script>" in page.title()
    assert '"><img src=x onerror=alert(2)>' in page.inner_text(".masthead")
    assert page.inner_text(".colophon") == "Made for testing."
    assert page.locator("img").count() == 0
    loaded = "document.fonts.ready.then(f => [...f].filter(x => x.status == 'loaded').length)"
    assert page.evaluate(loaded) >= 3


@pytest.mark.parametrize("path", ["game/web/index.html", "index.html"])
@pytest.mark.firefox_too
def test_nothing_is_wider_than_a_phone(visit, path):
    page = visit(path, PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_chart_keeps_its_labels_legible_on_a_phone(visit):
    assert visit().locator(".plot:visible").count() == 1
    plot = visit(viewport=PHONE).locator(".plot:visible")
    label = plot.locator("text").first
    assert label.evaluate("text => text.getAttribute('font-size') * text.getScreenCTM().a") >= 10.5
    assert plot.bounding_box()["width"] < PHONE["width"]


@pytest.mark.firefox_too
def test_a_wide_table_scrolls_by_keyboard(visit):
    page = visit(viewport=PHONE)
    page.locator("#broad .scroller[tabindex]").press("ArrowRight")
    page.wait_for_function("() => document.querySelector('#broad .scroller').scrollLeft > 0")


@pytest.mark.firefox_too
def test_the_contents_open_on_a_phone_and_close_on_arrival(visit):
    page = visit(viewport=PHONE)
    contents = page.get_by_role("navigation", name="Contents")
    assert not contents.is_visible()
    page.get_by_role("button", name="Contents").click()
    contents.get_by_role("link", name="Travel").click()
    assert not contents.is_visible()
    assert is_in_view(page, page.get_by_role("heading", name="Travel"))


def test_the_contents_follow_the_reader(visit):
    page = visit()
    page.evaluate("document.getElementById('inns').scrollIntoView()")
    page.locator("#_contents [aria-current]", has_text="Inns").wait_for()


@pytest.mark.firefox_too
def test_search_ignores_accents_puts_headings_first_and_needs_no_mouse(visit):
    page = visit()
    page.keyboard.type("/EPEE")
    assert page.locator("#_found mark").all_inner_texts() == ["Épée", "épée"]
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    assert page.inner_text(":focus").startswith("Mind the")
    assert is_in_view(page, page.locator(":focus"))
    assert not page.is_visible("#_found")


def test_search_reads_cells_and_footnotes_and_says_when_it_finds_nothing(visit):
    page = visit()
    for words, found in ("robbed", "Results: 1"), ("<img", "Results: 3"), ("zzz", "Nothing found"):
        page.fill("#_search", words)
        assert page.inner_text("#_found [role=status]") == found


def test_a_footnote_leads_there_and_back(visit):
    page = visit()
    page.click("[role=doc-noteref]")
    assert page.inner_text(":target").startswith("They have been robbed before.")
    page.click("[role=doc-backlink]")
    assert page.inner_text(":target") == "1"


@pytest.mark.parametrize("table", ["#plain", "#folded", "#turned"])
def test_rolls_have_the_odds_of_the_dice(visit, table):
    rolls = visit().eval_on_selector(
        table,
        """figure => Array.from({length: 36}, (_, step) => {
            Math.random = () => (step + 0.5) / 36;
            figure.querySelector("tbody td").click();
            const lit = [...figure.querySelectorAll(".rolled")].map(cell => cell.textContent);
            return [figure.querySelector("output").textContent, lit];
        })""",
    )
    totals = [int(said.split()[0]) for said, _ in rolls]
    assert Counter(totals) == {total: 6 - abs(total - 7) for total in range(2, 13)}
    for total, (said, (key, result)) in zip(totals, rolls, strict=True):
        low, high = map(int, key.split("-"))
        assert low <= total <= high
        assert said == f"{total} {result}"
        assert result.startswith({2: "Hostile", 6: "<img", 9: "Friendly"}[low])


def test_a_roll_shows_its_cells_as_they_print(project, browser):
    project.write("content/game/book.yaml", "title: Game")
    project.write(
        "content/game/1.md",
        """
        # Loot

        | d2 | Coins  | Luck          | More |
        |----|--------|---------------|------|
        | 1  | 10[^g] | {{ dice(6) }} |      |
        | 2  | 5      |               |      |

        [^g]: Gold.
        """,
    )
    project.build("--only", "web")
    with browser.new_page() as page:
        page.goto((project.root / "build/game/web/index.html").as_uri())
        page.evaluate("Math.random = () => 0")
        page.get_by_role("button", name="Roll d2").click()
        coins, luck = page.locator("output > span").all()
        assert coins.evaluate("cell => cell.firstChild.data") == "10"
        assert coins.locator("sup a").inner_text() == "1"
        assert luck.locator(".die").is_visible()
        assert page.locator("output [id]").count() == 0


@pytest.mark.firefox_too
def test_the_same_roll_twice_is_seen(visit):
    moving = visit().eval_on_selector(
        "#plain",
        """figure => [1, 2].map(() => {
            Math.random = () => 0;
            for (const animation of document.getAnimations()) animation.finish();
            figure.querySelector("button").click();
            return figure.querySelector("output").getAnimations({subtree: true}).length;
        })""",
    )
    assert all(moving)


@pytest.mark.firefox_too
def test_the_keyboard_skips_to_the_text_and_rolls(visit):
    page = visit()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    assert page.locator("main:focus").count() == 1
    page.get_by_role("button", name="Roll 2d6").first.press("Enter")
    assert page.locator("#plain .rolled").count() == 2


def test_dark_follows_the_system_until_the_reader_chooses(visit):
    page = visit(color_scheme="dark")
    assert grey(page, "html", "backgroundColor") < 0.2 < 0.8 < grey(page, "article p + *", "color")
    assert grey(page, ".plot text", "fill") > 0.6
    page.get_by_role("button", name="Dark mode", pressed=True).click()
    page.reload()
    assert grey(page, "html", "backgroundColor") > 0.9
    assert grey(page, ".plot text", "fill") < 0.45


def test_the_book_can_be_read_without_scripts(visit):
    page = visit(java_script_enabled=False)
    assert not page.is_visible("#_search")
    page.get_by_role("link", name="Inns").click()
    assert is_in_view(page, page.locator("#inns"))


@pytest.mark.firefox_too
def test_the_site_works_from_a_host_too(visit, out):
    handler = partial(SimpleHTTPRequestHandler, directory=out)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = visit("index.html", root=f"http://127.0.0.1:{server.server_port}")
        page.get_by_role("link", name="Handbook").click()
        page.click("#plain button")
        page.evaluate("() => document.fonts.ready")
        server.shutdown()
    assert page.locator("#plain .rolled").count() == 2


@pytest.mark.firefox_too
def test_the_policy_stops_a_script_that_gets_into_the_page(browser, out):
    page = browser.new_page()
    page.goto((out / "game/web/index.html").as_uri())
    page.evaluate(
        "() => document.body.append("
        "Object.assign(document.createElement('script'), {text: 'window.ran = true'}))"
    )
    assert page.evaluate("() => window.ran") is None
    page.close()


@pytest.mark.firefox_too
def test_a_dropped_capital_is_found_with_its_word_and_dice_escape_capitals(project, visit):
    text = "# A\n\nDragons sleep. " + "The road goes on. " * 12 + "\n\n## Take 1d6 harm\n\nNow."
    write_handbook(project, text, manifest="theme: manual\ndrop_caps: true")
    project.build("--only", "web")
    page = visit(root=(project.root / "build").as_uri())
    assert page.evaluate("find('Dragons sleep')")
    assert page.inner_text(".reading h2").startswith("TAKE 1d6 HARM")
