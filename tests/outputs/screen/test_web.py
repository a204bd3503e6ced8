import re

import pytest

from tests.support import filler

TABLES = """
    derived:
      broad: {title: Broad, rows: {a: 1..3}, columns: {b: 1001..1009}, cell: a * b}
      widest: {title: Widest, rows: {a: 1..3}, columns: {b: 1001..1019}, cell: a * b}
"""
SCREEN = """
    panels:
      - blocks:
          - {text: Last, at: foot, span: all}
          - text: One
          - table: broad
          - text: Two
          - table: widest
          - text: Three
          - text: Four
"""


def test_columns_widen_before_a_table_scrolls_and_blocks_keep_their_places(project, browser):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    project.write("content/game/screen.yaml", SCREEN)
    project.write("tables/game/rules.yaml", TABLES)
    project.build("--only", "web")
    with browser.new_page(viewport={"width": 1366, "height": 800}) as page:
        page.goto((project.root / "build/game/web/screen.html").as_uri())
        page.evaluate("document.fonts.ready")
        hidden = page.locator(".scroller").evaluate_all(
            "all => all.map((one) => one.scrollWidth - one.clientWidth)"
        )
        blocks = page.locator(".block").all()
        widths = {block.inner_text().split()[0]: block.bounding_box()["width"] for block in blocks}
    assert hidden == [0, 0]
    assert list(widths)[-1] == "Last"
    assert widths["Last"] == widths["Widest"] == pytest.approx(2 * widths["Broad"], abs=50)


@pytest.fixture
def long_screen(project, browser):
    """Three long panels, open on a phone."""
    panels = "panels:\n"
    for title in "Combat", "Travel", "Magic":
        blocks = ", ".join(f"{{title: {title}{n}, text: {filler(8)}}}" for n in range(8))
        panels += f"- {{title: {title}, blocks: [{blocks}]}}\n"
    panels += "- {title: Luck, blocks: [{excerpt: a.md#omens}, {table: widest}]}"
    omens = "| d4 | Omen |\n|---|---|\n| 1-2 | Crows |\n| 3-4 | Comet |"
    project.write("content/game/a.md", f"# Rules\n\n## Omens\n\n{omens}")
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    project.write("content/game/screen.yaml", panels)
    project.write("tables/game/rules.yaml", TABLES)
    project.build("--only", "web")
    with browser.new_page(viewport={"width": 390, "height": 800}) as page:
        page.goto((project.root / "build/game/web/screen.html").as_uri())
        page.evaluate("document.fonts.ready")
        yield page


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def below_tabs(page, heading):
    settle(page)
    tabs = page.locator(".panel-tabs").bounding_box()
    box = page.get_by_role("heading", name=heading, exact=True).bounding_box()
    return box["y"] - tabs["y"] - tabs["height"]


def test_tabs_and_search_lead_to_a_panel_and_its_typed_table_rolls(long_screen):
    page = long_screen
    for title in "Magic", "Luck", "Travel":
        page.get_by_role("link", name=title).click()
        assert 0 <= below_tabs(page, title) < 30
        assert page.locator(".panel-tabs [aria-current]").inner_text() == title
    page.get_by_role("searchbox").fill("comets")
    assert page.locator("#_found b").all_inner_texts() == ["Luck › Omens"]
    page.keyboard.press("Enter")
    assert 0 <= below_tabs(page, "Omens") < 100 and "Comet" in page.locator(".sought").inner_text()
    page.get_by_role("button", name="Roll d4").click()
    assert page.locator("output").inner_text()[2:] in ("Crows", "Comet")


def test_a_turn_keeps_the_place_and_a_tablet_has_two_columns(long_screen):
    page = long_screen
    page.get_by_role("heading", name="Travel5").evaluate("(title) => title.scrollIntoView()")
    before = below_tabs(page, "Travel5")
    for width, height, columns in (800, 390, 2), (768, 1024, 2), (1400, 800, 3), (390, 800, 1):
        page.set_viewport_size({"width": width, "height": height})
        assert below_tabs(page, "Travel5") == pytest.approx(before, abs=3)
        blocks = page.locator("#_panel-1 .block").all()
        assert len({block.bounding_box()["x"] for block in blocks}) == columns


def test_dealt_blocks_have_a_tab_each(project):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    blocks = "[{table: broad}, {text: Bare}, {title: <b>Odds</b> & ends, text: Few}]"
    project.write("content/game/screen.yaml", f"blocks: {blocks}")
    project.write("tables/game/rules.yaml", TABLES)
    project.build("--only", "web")
    html = (project.root / "build/game/web/screen.html").read_text()
    tabs = re.findall(r'href="#(_panel[^"]*)">(.*?)<', html)
    assert tabs == [("_panel-1-1", "Broad"), ("_panel-1-3", "Odds &amp; ends")]
    assert all(f'id="{id}"' in html for id, _ in tabs)


def test_a_result_is_rolled_through_to_another_table_on_the_screen(project, browser):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    loot = "| d4 | Find |\n|---|---|\n| 1-2 | Ruby |\n| 3-4 | Opal |"
    project.write("content/game/a.md", f"# Rules\n\n## Loot\n\nDig.\n\n{loot}")
    rows = "[[1-3, Roll on Loot], [4-6, Roll on Loot twice]]"
    table = f"{{title: Chests, roll: d6, columns: [d6, Inside], rows: {rows}}}"
    project.write("tables/game/rules.yaml", f"tables: {{chests: {table}}}")
    screen = "panels: [blocks: [table: chests], blocks: [{excerpt: a.md#loot, only: table}]]"
    project.write("content/game/screen.yaml", screen)
    project.build("--only", "web")
    with browser.new_page() as page:
        page.goto((project.root / "build/game/web/screen.html").as_uri())
        page.get_by_role("button", name="Roll d6").click()
        assert re.search("Ruby|Opal", page.locator("output").first.inner_text())
