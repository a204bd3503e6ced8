"""Finding a rule on a phone: search, the index, and tables that are wider than the window."""

import pytest

from tests.support import Project

pytestmark = pytest.mark.firefox_too

FILLER = "The road goes on.\n\n" * 25
LONG_RULE = "Rest restores you. " + "It takes a long while. " * 14
CHAPTER = f"""
# Rules

## Acrobats

They attack with a knife, like a thief, and have one ability.

{FILLER}
{LONG_RULE}{{{{ index("Healing") }}}}

{FILLER}
Your AC counts a shield, and so does a {{{{ define("Ward", "A charm against harm.") }}}}.

## Shield

{FILLER}
{{{{ table("saves", id="saves") }}}}

{FILLER}
| Beast | {" | ".join(f"Terrain{n}" for n in range(9))} |
|{"-|" * 10}
| Wolf {"| common " * 9}|
| Bear {"| common " * 8}| hibernates |

{FILLER}
"""
TABLES = """
derived:
  saves: {rows: {rank: 1..4, level: 1..12}, columns: {target: 1001..1015}, cell: rank * target}
"""
IS_UNCOVERED = """element => {
    const {left, right, top} = element.getClientRects()[0];
    const isHit = (x) => element.contains(document.elementFromPoint(x, top + 6));
    return isHit(left + 3) && isHit(right - 3);
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("looking-up"))
    project.write("content/game/book.yaml", "title: Game")
    project.write("content/game/1.md", CHAPTER)
    project.write("tables/game/rules.yaml", TABLES)
    project.build("--only", "web")
    return (project.root / "build/game/web/index.html").as_uri()


@pytest.fixture(scope="module")
def page(browser, address):
    errors = []
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.evaluate("async () => { await document.fonts.ready }")
        yield page
    assert errors == []


def results(page, words):
    page.fill("#_search", words)
    return page.locator("#_found a > span").all_text_contents()


def is_uncovered(locator):
    return locator.evaluate(IS_UNCOVERED)


def test_search_knows_plurals_the_index_and_the_glossary_and_ranks_them(page):
    for words, first in {
        "shields": "Shield — The road",
        "AC": "Your AC",
        "acro": "Acrobats",
        "knives": "They attack with a knife",
        "thieves abilities": "They attack with a knife",
        "healing": "Healing — Rest restores you.",
    }.items():
        assert results(page, words)[0].startswith(first), words
    assert "Ward — A charm against harm." in results(page, "wards")[:2]
    results(page, "AC")
    assert page.locator("#_found a").first.locator("mark").all_text_contents() == ["AC"]


def test_typing_leaves_the_book_where_it_was(page):
    page.fill("#_search", "")
    page.evaluate("document.activeElement.blur(), scrollTo(0, 1500)")
    page.keyboard.type("/shield")
    assert page.input_value("#_search") == "shield"
    assert page.evaluate("scrollY") == 1500


def test_a_result_and_an_index_link_land_on_the_start_of_the_rule(page):
    rule = page.locator("article p", has_text="Rest restores")
    results(page, "healing")
    page.keyboard.press("Enter")
    assert is_uncovered(rule)
    link = page.locator(".terms li", has_text="Healing").locator("a")
    page.evaluate("location.hash = '_index'")
    link.click()
    assert is_uncovered(rule)
    page.evaluate("history.back()")
    page.wait_for_function(
        "() => document.querySelector('.terms').getBoundingClientRect().top < 640"
    )


def test_an_index_link_opened_in_a_new_tab_lands_there_too(browser, page, address):
    mark = page.locator(".terms li", has_text="Healing").locator("a").get_attribute("href")
    with browser.new_page(viewport=page.viewport_size) as tab:
        tab.goto(address + mark)
        assert is_uncovered(tab.locator("p.sought", has_text="Rest restores"))


def test_a_wide_table_keeps_its_row_names_and_headings_in_view(page):
    page.locator("#saves .scroller[tabindex]").evaluate(
        "box => { box.scrollIntoView(); box.scrollTo(box.scrollWidth, box.scrollHeight) }"
    )
    last_row = page.locator("#saves tbody tr").last
    names = last_row.locator("th").all()
    assert [name.text_content() for name in names] == ["4", "12"]
    headings = page.locator("#saves thead").get_by_text("1015"), page.locator("#saves .spanning")
    assert all(map(is_uncovered, [*names, *headings, last_row.locator("td").last]))


def test_a_hit_in_a_wide_table_is_scrolled_to(page):
    results(page, "hibernates")
    page.keyboard.press("Enter")
    for text in "hibernates", "Bear", "Terrain8":
        assert is_uncovered(page.locator("article").get_by_text(text)), text
