import re

import pytest

from tests.support import page_texts

PRICES = "".join(f"| Ware{n}x | {n}p |\n" for n in range(1, 62))
CHAPTER = f"""\
# Rules

## Saves

Roll under.

> [!gm]
> | Secret | Odds |
> |---|---|
> | Rigged | Poor |

| d4 | Luck |
|---|---|
| 1-2 | Foul |
| 3-4 | Fair |

### Opposed

Lowest wins.

- Ties stand.

> [!note] Tides
> High at dawn.

::: {{.note #lamps}}
Oil burns.
:::

Table: Clock

| Watch | Hours |
|---|---|
| First | Six |

## Market

| Item | Price |
|---|---|
{PRICES}
## Travel

### Roads

<ul><li id="ford">Fords are slow.</li></ul>
"""


def write(project, *blocks):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {}}")
    project.write("content/game/a.md", CHAPTER)
    panels = "".join(f"\n- {{title: P, blocks: [{{excerpt: {block}}}]}}" for block in blocks)
    project.write("content/game/screen.yaml", f"panels:{panels}")


def printed(project, folder="game"):
    texts = page_texts(project.root / f"build/{folder}/screen.pdf")
    return [text.removeprefix("P Delve ") for text in texts]


def test_an_excerpt_is_a_section_alone_or_one_of_its_tables_boxes_or_lists(project):
    expected = {
        "a.md#saves, subsections: false": "Saves Roll under. d4 Luck 1-2 Foul 3-4 Fair",
        "a.md#saves, only: table 2": "Clock Watch Hours First Six",
        "a.md#clock": "Clock Watch Hours First Six",
        "a.md#opposed, only: box 1": "TIDES High at dawn.",
        "lamps, title: Light": "Light NOTE Oil burns.",
        "a.md#opposed, only: list": "Opposed • Ties stand.",
    }
    write(project, *expected)
    project.build("--only", "pdf", "--strict")
    assert printed(project) == list(expected.values())


def test_a_number_means_the_same_table_for_the_gm_and_the_players(project):
    write(project, "a.md#saves, only: table 1")
    book = "title: Delve\noutputs: {screen: {}}\nvariants: {gm: {gm: true}}"
    project.write("content/game/book.yaml", book)
    project.build("--only", "pdf")
    assert printed(project) == printed(project, "game-gm") == ["Saves d4 Luck 1-2 Foul 3-4 Fair"]


def test_a_long_typed_table_is_folded_with_each_price_beside_its_item(project):
    write(project, "a.md#market", "a.md#market, fold: 3")
    project.build("--only", "pdf", "--strict")
    chosen, asked = printed(project)
    assert chosen.count("Item Price") > 1 and asked.count("Item Price") == 3
    for text in chosen, asked:
        pairs = sorted((int(a), int(b)) for a, b in re.findall(r"Ware(\d+)x (\d+)p", text))
        assert pairs == [(n, n) for n in range(1, 62)]


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("a.md#saves, only: table", "write `only: table 1`, or another up to 2"),
        ("a.md#saves, only: table 3", "has no table 3"),
        ("a.md#market, only: box", "has no box"),
        ("a.md#market, only: tabel", "write `table`, `box` or `list`"),
        ("a.md#travel, subsections: false", "has only subsections"),
        ("a.md#ford", "is only part of a paragraph, a list or a table"),
        ("a.md#saves, fold: 2", "only an excerpt of one typed table"),
    ],
)
def test_an_excerpt_that_is_unclear_or_empty_is_refused(project, block, message):
    write(project, block)
    outcome = project.run("check")
    assert outcome.status == 1
    assert "screen.yaml:2:" in outcome.err and message in outcome.err
