import pytest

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
