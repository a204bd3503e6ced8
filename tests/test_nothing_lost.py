"""Markdown that once lost words, pictures or links, followed into the finished files."""

import pikepdf
import pytest

from tests.support import Project, build_handbook, page_texts, picture, write_handbook

TABLES = """
tables:
  loot:
    columns: [Find, Worth]
    rows:
      - [Purse, "3 ![a coin](coin.png)"]
      - [Chest, '9 <img src="coin.png" alt="a crown">']
      - [Map, 'See {{ ref("Tides") }}']
"""
CHAPTER = """# Beasts

HD 2*, 3*, 4**, 5**.

Light*, Bless*, Cure*.

**2 **rep**** and **Range:**touch.

{{ table("hd") }}
{{ table("loot") }}

[![Cover](coin.png)](https://example.com/cover)

A [far link][far] and a [nested one](https://example.com/a(b(c))).

[far]:
  https://example.com/far

<table><tr><th>One<th>Two<th>Three<tr><td>a<tr><td rowspan=5>b<td>c<tr><td>d</table>

## Tides
"""


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("kept"))
    project.write("tables/game/loot.yaml", TABLES)
    project.write("tables/game/hd.csv", 'Beast,HD\nOgre,"3*, 4*"\n')
    project.write("content/game/coin.png", picture(40, 40))
    return build_handbook(project, CHAPTER)


@pytest.mark.parametrize(
    "printed",
    [
        "HD 2*, 3*, 4**, 5**.",
        "Light*, Bless*, Cure*.",
        "2 rep and Range:touch.",
        "Ogre 3*, 4*",
        "Purse 3 Chest 9 Map See Tides",
        "A far link and a nested one.",
    ],
)
def test_words(pdf, printed):
    assert printed in " ".join(page_texts(pdf)).replace("\xa0", " ")


def test_links(pdf):
    with pikepdf.open(pdf) as document:
        links = [link for page in document.pages for link in page.get("/Annots", ())]
        areas = {
            str(link.A.URI): pikepdf.Rectangle(link.Rect).height for link in links if "/A" in link
        }
    assert list(areas) == [f"https://example.com/{end}" for end in ("cover", "far", "a(b(c))")]
    assert areas["https://example.com/cover"] >= 29


def tags(parent, role):
    kids = parent.K if isinstance(parent.K, pikepdf.Array) else [parent.K]
    for kid in (kid for kid in kids if isinstance(kid, pikepdf.Dictionary) and "/S" in kid):
        yield from [kid] if role == kid.S else tags(kid, role)


def test_pictures_in_cells(pdf):
    with pikepdf.open(pdf) as document:
        described = [str(tag.Alt) for tag in tags(document.Root.StructTreeRoot, "/Figure")]
    assert described == ["a coin", "a crown", "Cover"]


def test_a_ragged_table_is_padded(pdf):
    with pikepdf.open(pdf) as document:
        *_, table = tags(document.Root.StructTreeRoot, "/Table")
        assert [len(row.K) for row in tags(table, "/TR")] == [3, 3, 3, 2]


def test_a_picture_in_a_cell_reaches_screens_and_cards(project):
    project.write("tables/game/loot.yaml", TABLES)
    project.write("content/game/coin.png", picture(40, 40))
    project.write("content/game/a.md", "# Tides")
    project.write("content/game/screen.yaml", "blocks: [{table: loot}]")
    outputs = "{screen: {}, cards: {decks: [{table: loot}]}}"
    project.write("content/game/book.yaml", f"title: Game\noutputs: {outputs}")
    project.build()
    for name in "screen", "cards":
        path = project.root / f"build/game/{name}.pdf"
        assert "See Tides" in " ".join(page_texts(path))
        assert b"/Image" in path.read_bytes()


def test_another_tag_in_a_cell_is_an_error(project):
    project.write("tables/game/odds.csv", "Roll,Odds\nd6,{{ chance('d6 > 3') }}\n")
    write_handbook(project, '# A\n{{ table("odds") }}')
    assert "tables/game/odds.csv:2:4: error: `chance` does not work" in project.run("check").err


def test_dice_stay_whole_after_a_word_in_hebrew(project):
    write_handbook(project, "# A\n\nהטל 2d6 פעמיים +1")
    project.build("--only", "web")
    page = (project.root / "build/game/web/index.html").read_text()
    assert "הטל \N{LEFT-TO-RIGHT MARK}2d6 פעמיים \N{LEFT-TO-RIGHT MARK}+1" in page
