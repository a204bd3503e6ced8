import re

import pytest

from tests.document.desk import png
from tests.support import filler, page_texts

MARK = "{{pageNumber,auto}}\n\n"
MONSTER = """\
## Eel Hag
*Medium fey, sly*
___
{}**Armour** {}13
{}**Speed** {}30 feet
___
| STR | DEX |
|:-:|:-:|
| 9 (-1) | 14 (+2) |
___
***Slick.*** She slips any grip.

### Actions
***Bite.*** It hurts."""
STAT_BLOCK = (
    '<aside class="stat-block" id="eel-hag"><p class="entry-name">Eel Hag '
    '<span class="entry-subtitle">Medium fey, sly</span></p>'
    '<p class="entry-text property"><strong>Armour</strong> 13</p>'
    '<p class="entry-text property"><strong>Speed</strong> 30 feet</p>'
    '<table class="stats"><thead><tr><th scope="col">STR</th><th scope="col">DEX</th></tr></thead>'
    '<tbody><tr><td>9<span class="modifier"> (-1)</span></td>'
    '<td>14<span class="modifier"> (+2)</span></td></tr></tbody></table>'
    '<p class="entry-text"><em><strong>Slick.</strong></em> She slips any grip.</p>'
    '<p class="entry-heading">Actions</p>'
    '<p class="entry-text"><em><strong>Bite.</strong></em> It hurts.</p></aside>'
)
NOTE = '<aside class="box sidebar"><p class="box-title">Tides</p><p>They <em>turn</em>.</p></aside>'


def brew(desk, text):
    return desk.html(MARK + text).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("{{note\n##### Tides\nThey *turn*.\n}}", NOTE),
        ("{{note,background:#fee\n    ##### Tides\n    They *turn*. }}", NOTE),
        ("> ##### Tides\n> They *turn*.", NOTE),
        (
            "<div class='descriptive'>\nThe sea **rises**.\n</div>",
            '<aside class="box read-aloud"><p>The sea <strong>rises</strong>.</p></aside>',
        ),
        ("**Armour** :: 13", '<p class="property"><strong>Armour</strong> 13</p>'),
        ("Ebb\n::Out\n::And far", "<dl><dt>Ebb</dt><dd>Out</dd><dd>And far</dd></dl>"),
        ("a\n:\nb\n\n::::\n\n\\column\n\n```\n```\nc", "<p>a</p><p>b</p><p>c</p>"),
        ('A {{pen,font-family:"a b" red {{x *eel*}}}}.', "<p>A red <em>eel</em>.</p>"),
        (
            "{{color:navy Dark}} {{color:white pale}}",
            '<p><span style="color: #000080">Dark</span> pale</p>',
        ),
        ("*Red* {color:#a00} eel", '<p><em style="color: #aa0000">Red</em> eel</p>'),
        ("Mid\n{text-align:center}", '<p style="text-align: center">Mid</p>'),
        ("Pay {W}{U} now", "<p>Pay {W}{U} now</p>"),
        (
            "2^nd^ H^^2^^O `{{a}} :: b`",
            "<p>2<sup>nd</sup> H<sub>2</sub>O <code>{{a}} :: b</code></p>",
        ),
        ("{{footnote PART 1 | SEAS}}\n<div class='pageNumber'>4</div>\n\nx", "<p>x</p>"),
        ("{{footnote * Only at night.}}", '<p class="small-print">* Only at night.</p>'),
        ("## Contents\n{{toc,wide\n- [{{ Seas}}{{ 2}}](#p2)\n}}\nx", "<p>x</p>"),
        ("{{watercolor3,top:2px}}\n{{margin-top:9px}}\n\nx", "<p>x</p>"),
        ("[hp]: 7\n\n$[hp], $[hp * 2 + 1], $[foe](eel) $[foe]", "<p>7, 15, eel eel</p>"),
        ("$[a] $[b]\n\n[a]: One long\nline.\n[b]: 2 eels", "<p>One long line. 2 eels</p>"),
        ("$[2\u00a0*\u00a03]", "<p>6</p>"),
        ("--1 --- `a--b`", "<p>–1 — <code>a--b</code></p>"),
        ("{{height:0\nx\n}}", "<p>x</p>"),
        ("<style>.note .low {display:none}</style>\n\n{{low x}}", "<p>x</p>"),
        ("<div class='toc'>\n\n- [2 Seas](#p2)\n\nLeft open.", "<p>Left open.</p>"),
        ("{{wide\n###Deep\n}}", '<h2 id="a--deep">Deep</h2>'),
    ],
)
def test_syntax(desk, typed, html):
    assert brew(desk, typed) == html


def test_a_monster_is_the_same_in_v3_and_legacy(desk):
    v3 = "{{monster,frame\n" + MONSTER.format("", ":: ", "", ":: ") + "\n}}"
    legacy = "___\n" + re.sub("(?m)^", "> ", MONSTER.format("- ", "", "- ", ""))
    for typed in v3, legacy:
        assert desk.html(typed).replace("\xa0", " ").replace("a--", "") == STAT_BLOCK
    assert 'class="stat-block wide"' in desk.html("___\n" + legacy)


def test_a_class_table_has_its_title_and_joined_cells(desk):
    html = brew(
        desk,
        "{{classTable,frame,wide\n##### The Diver\n| Level | Air | --- Slots ---||\n"
        "|      ^| Left ^|1st |2nd |\n|:-:|:--30%--|:-:|:-:|\n| 1st | 3 | 2 | — |\n}}",
    )
    assert (
        '<figure class="table wide" id="table-the-diver"><table><caption>The Diver</caption>'
        in html
    )
    heads = re.findall(r'<th [^>]*?(?:(\w+span)="2")?[^>"]*(?:scope="col")?>([^<]*)', html)
    assert [text for _, text in heads] == ["Level", "Air Left", "Slots", "1st", "2nd"]
    assert (html.count('rowspan="2"'), html.count('colspan="2"')) == (2, 1)


def test_two_bars_are_an_empty_cell_in_a_legacy_brew(desk):
    html = desk.html("|a||b|c|\n|-|-|-|-|\n|1|||3|\n\n\\pagebreakNum")
    assert "<td>1</td><td></td><td>3</td>" in html


def test_a_parts_cover_has_one_title(desk):
    assert desk.chapter("x\n\\page\n{{partCover}}\n# Part 1\n## Seas").titles[1] == "Part 1: Seas"


def test_split_tables_stand_side_by_side(desk):
    table = "| a | b |\n|-|-|\n| 1 | 2 |\n"
    html = brew(desk, f"<div style='column-count:2'>\n{table}\n{table}</div>")
    assert html.startswith('<div class="side-by-side"><figure')


def test_our_tags_keep_their_meaning_and_their_errors(desk):
    loop = '{% for row in rows("weapons") %}{{row.weapon}} {% endfor %}'
    assert brew(desk, f'{loop}{{{{chance("d4 > 1")}}}}') == "<p>Dagger Sword 75%</p>"
    for typo in '{{tabel("weapons")}}', "{{ target }}":
        assert desk.chapter(MARK + typo).only().span.line == 4
    assert desk.chapter("{{table weapons}}").only().span.line == 2


def test_only_a_break_that_was_meant_is_kept(desk):
    full = filler(60)
    assert 'class="page-break"' in brew(desk, "Short.\n\\page\nNext.")
    assert "page-break" not in brew(desk, f"{full}\n\\page\n## Next")
    assert "to the sea" in brew(desk, f"{full} It runs to\n\n{MARK}\\pagebreakNum\n\nthe sea.")


def test_a_link_to_a_page_loses_its_typed_number(desk):
    html = brew(desk, f"See [page 2](#p2). {filler(60)}\n\\page\n## Eels\nx")
    assert '<a class="ref" href="#p2">Eels</a>' in html


@pytest.mark.parametrize(
    ("typed", "is_stale"),
    [
        ("See page 2.", True),
        ("Eels (p. 2) bite.", True),
        ("- Eels, *pg 2*", True),
        ("| a |\n|-|\n| page 2 of this book |", True),
        ("See [page 2](#p2).", False),
        ("See page 200.", False),
        ("Eels (PHB p. 2) bite.", False),
        ("See Eels, page 2.", True),
        ("See page 2 of the Guide.", False),
    ],
)
def test_a_typed_page_number_of_the_brew_draws_a_warning(desk, typed, is_stale):
    rendered = desk.chapter(f"{MARK}{typed}\n\n\\page\n## Eels\nx")
    stale = [found for found in rendered.report if "the brew's pages" in found.message]
    assert [found.span.line for found in stale] == [4 + typed.count("\n")] * is_stale


def test_what_is_left_open_ends_with_its_page(desk):
    rendered = desk.chapter(f"{MARK}<div class='wide'>\n\n{{{{note\nx\n\n\\page\n# B\ny")
    assert rendered.titles == ["A", "B"]
    assert "never closed" in rendered.only("warning").message


def test_pictures_are_placed_and_remote_ones_named(desk):
    desk.write("art/eel.png", png())
    html = brew(
        desk,
        "![](https://example.com/eel.png) {position:absolute,bottom:0,left:0,width:816px}\n\n"
        "{{artist,top:9px\n##### Eel\nBy Ada\n}}\n\n![](eel.png){float:right,width:110px}\n\n"
        + filler(30),
    )
    assert re.findall('data-place="(\\w+)"', html) == ["foot", "right"]
    assert "<figcaption>Eel, By Ada</figcaption>" in html and "width: 33%" in html
    warning = desk.chapter(MARK + "![](https://example.com/hag.png)").only("warning")
    assert "left out" in warning.message and "`hag.png`" in warning.hint
    assert desk.chapter("![](https://example.com/hag.png)").only("error")


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("{{fa,fa-tint}} x", "fa-tint"),
        ("x :gi_sword:", "gi_sword"),
        ("{{watermark Draft}}", "watermark"),
        ("{{index\n- Eels, 4\n}}", "index"),
        ("{{target}}", "target"),
        ("$[nothing]", "nothing"),
        ("an {{open span", "braces"),
    ],
)
def test_what_cannot_print_is_named(desk, typed, named):
    rendered = desk.chapter(MARK + typed)
    warnings = [d.message for d in rendered.report if d.severity == "warning"]
    assert len(warnings) == 1 == len(rendered.faults) and named in warnings[0]


@pytest.mark.parametrize(
    "typed",
    [
        "{{display:none\nHush\n}}",
        "A {{opacity:0 Hush}}",
        "<style>.phb .draft, #x { display: none }</style>\n\n{{draft\nHush\n}}",
        "<style>.page .low p { display: none }</style>\n\n{{low\nHush\n}}",
        "<style>#p2 { display: none }</style>\n\n\\page\n## Hush\nHush\n\\page\nx",
        "<style>.phb{ a::-x b, .columnWrapper > .low{display:none; b{top:0}} }</style>\n\n"
        "{{low\nHush\n}}",
        "<div style='visibility:hidden'>Hush</div>",
        "{{note\n::: gm\nHush\n:::\n}}",
        "```css  \n.low {display: none}\n```\n\n{{low\nHush\n}}",
        " ~~~ CSS\n.low {display: none}\n ~~~\n\n{{low\nHush\n}}",
        "<style>.low {display\t:\n  none}</style>\n\n{{low\nHush\n}}",
        "<STYLE>.low {display: none}</STYLE>\n\n{{low\nHush\n}}",
        "[who]: Hush\n\nx",
        "x\n\n[plot]: The duke did it,\nand Hush knows.",
        "[who]: Nobody\n\n::: gm\n[who]: Hush\n:::\n\n$[who]",
    ],
)
def test_what_the_brew_hides_stays_hidden(desk, typed):
    assert "Hush" not in brew(desk, typed)


def test_a_brew_becomes_a_book_with_its_own_covers(project):
    project.write("art.png", png(850, 1100))
    project.write(
        "brew.md",
        """
        ```metadata
        title: Working title
        authors:
          - Ada
        published: false
        renderer: V3
        ```

        ```css
        .page { padding: 1cm }
        ```

        {{frontCover}}

        # The Drowned Abbey
        ## A wet adventure
        ___
        {{footnote For four divers.}}

        ![](art.png){position:absolute,bottom:0,left:0,height:100%}
        \\page
        # Arrival
        Roll :df_d6_3: now.
        \\page
        # The Nave
        Kneel.
        \\page
        {{backCover}}

        The bells still ring.
        """,
    )
    project.build("brew.md", "--only", "pdf")
    pages = page_texts(project.root / "build/brew/handbook.pdf")
    assert "The Drowned Abbey" in pages[0] and "A wet adventure" in pages[0] and "ADA" in pages[0]
    assert "For four divers." in pages[1] and "The bells still ring." in pages[-1]
    assert not re.search("Working|padding|renderer|df_", " ".join(pages))
