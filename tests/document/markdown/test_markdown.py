import pytest
from markupsafe import Markup

from rulewright.document.cells import cell_html, cell_text
from rulewright.document.markdown import elements
from tests.document.desk import html_of, png
from tests.support import build_handbook, page_texts

TABLE = (
    '<figure class="table"><table><thead><tr><th scope="col">d6</th><th scope="col">Loot</th></tr>'
    '</thead><tbody><tr><td data-key="roll">1</td><td>Rope</td></tr></tbody></table></figure>'
)
TYPED_TABLE = "| d6 | Loot |\n|---|---|\n| 1 | Rope |"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("Pack:\n- rope\n- lamp", "<p>Pack:</p><ul><li>rope</li><li>lamp</li></ul>"),
        (f"Roll:\n{TYPED_TABLE}", f"<p>Roll:</p>{TABLE}"),
        (f"{TYPED_TABLE}\n## Next", f'{TABLE}<h2 id="a--next">Next</h2>'),
        ("- Melee\n  - Axe", "<ul><li>Melee<ul><li>Axe</li></ul></li></ul>"),
        ("- Melee\n    - Axe", "<ul><li>Melee<ul><li>Axe</li></ul></li></ul>"),
        ("- Melee\n\t- Axe", "<ul><li>Melee<ul><li>Axe</li></ul></li></ul>"),
        ("##\xa0B\n-\xa010\xa0gp", '<h2 id="a--b">B</h2><ul><li>10\xa0gp</li></ul>'),
        ("4. Flee", '<ol start="4"><li>Flee</li></ol>'),
        ("Roll under\n12. Then rest.", "<p>Roll under\n12. Then rest.</p>"),
        (
            "## Fear {#fear}\nLose a turn.\n## Awe {#awe}",
            '<h2 id="fear">Fear</h2><p>Lose a turn.</p><h2 id="awe">Awe</h2>',
        ),
        (
            "- [ ] rope\n- [x] lamp",
            '<ul><li class="task">☐ rope</li><li class="task">☑ lamp</li></ul>',
        ),
        ("Text\n{: .wide #note}", '<p class="wide" id="note">Text</p>'),
        ("## B\n{: .no_toc }", '<h2 class="no_toc" id="a--b">B</h2>'),
        ("\n{: .big}\nText", '<p class="big">Text</p>'),
        ('<a name="x"/>\n\n## B', '<div id="x"></div><h2 id="a--b">B</h2>'),
        ("<div><b>\n\n- a\n\n</b></div>", "<ul><li>a</li></ul>"),
        (f"- a\n{TYPED_TABLE}", f"<ul><li>a</li></ul>{TABLE}"),
        (f"{TYPED_TABLE}\nOr:\n{TYPED_TABLE}", f"{TABLE}<p>Or:</p>{TABLE}"),
        ("<li>Stray", "<p>Stray</p>"),
        ("a <td> cell", "<p>a &lt;td&gt; cell</p>"),
        ("[Rare]: Dragon", "<p>[Rare]: Dragon</p>"),
        ("[x][1]\n\n[1]: https://a.org", '<p><a href="https://a.org">x</a></p>'),
        ("a\n\\page\nb", '<p>a</p><div class="page-break"></div><p>b</p>'),
        ('<div style="page-break-after: always"></div>', '<div class="page-break"></div>'),
        ("::: wide\n- a\n:::\nb", '<div class="wide"><ul><li>a</li></ul></div><p>b</p>'),
        ("<div>\n\n## B\n\ntext\n\n</div>", '<h2 id="a--b">B</h2><p>text</p>'),
        ("<center>Fin</center>", '<p style="text-align: center">Fin</p>'),
        ("```\n{{ x }} <b> &amp;\n```", "<pre><code>{{ x }} &lt;b&gt; &amp;amp;</code></pre>"),
        ("a\n<!-- one\n\ntwo -->\nb", "<p>a</p><p>b</p>"),
        ("a\n%%\none\n\ntwo\n%%\n\nb", "<p>a</p><p>b</p>"),
        ("Some text ^a1b2c3", '<p id="a1b2c3">Some text</p>'),
    ],
)
def test_blocks(desk, typed, html):
    assert desk.html(typed) == html


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("2d6*10 gp or 1d4*5 sp", "2d6*10\u00a0gp or 1d4*5\u00a0sp"),
        ("levels 1-3, (2-12) or 5-10%.", "levels 1–3, (2–12) or 5–10%."),
        *((same, same) for same in ["HD 1-1, 4-2, 1d6-1, 2-4d6", "on 2024-01-05 or 1-2-3, 1-2.5"]),
        ("`1-3` and 30 ft, 3 mice", "<code>1-3</code> and 30\u00a0ft, 3 mice"),
        ("1d6 hours, 2 turnips", "1d6\u00a0hours, 2 turnips"),
        ("2*d6*3, STR*2 and (d4+1)*3 or 3*DEX", "2*d6*3, STR*2 and (d4+1)*3 or 3*DEX"),
        ("*d6* and **2**d4", "<em>d6</em> and <strong>2</strong>d4"),
        ("a 10' pole, 5'10\" tall, 6\" wide", "a 10' pole, 5'10\" tall, 6\" wide"),
        ('"Roll a 6" and "a 10\' pole"', "“Roll a 6” and “a 10' pole”"),
        (
            "the thief's 'luck', thieves' cant, the '80s",
            "the thief’s ‘luck’, thieves’ cant, the ’80s",
        ),
        ('"*Run*," she said, "`it\'s`"', "“<em>Run</em>,” she said, “<code>it's</code>”"),
        ("say <name>, <a weapon> or <time>", "say &lt;name&gt;, &lt;a weapon&gt; or &lt;time&gt;"),
        ("if a <b then c> d, <3, <1", "if a &lt;b then c&gt; d, &lt;3, &lt;1"),
        ("caf&eacute; &harr; R&D &nosuch;", "café ↔ R&amp;D &amp;nosuch;"),
        ("~~old~~ ~5 to ~6 ==new== a == b", "<del>old</del> ~5 to ~6 <mark>new</mark> a == b"),
        ("one  \ntwo\\\nthree<br/>four", "one<br>two<br>three<br>four"),
        ("see www.a.org/b_c_d.", 'see <a href="https://www.a.org/b_c_d">www.a.org/b_c_d</a>.'),
        ("(https://a.org/x)", '(<a href="https://a.org/x">https://a.org/x</a>)'),
        ("write <gm@a.org>", 'write <a href="mailto:gm@a.org">gm@a.org</a>'),
        ("[d6](see below)", "[d6](see below)"),
        ("roll d% or d%% twice, then d%%", "roll d% or d%% twice, then d%%"),
        ("shown %%hidden%%too{# gone #}", "shown too"),
        (
            "\\{{ a }} `{{ b }}` {% raw %}{{ c }}{% endraw %}",
            "{{ a }} <code>{{ b }}</code> {{ c }}",
        ),
        ("<!-- {{ table('old') }} -->x <font>F</font>ire", "x Fire"),
        ("a[^n] b^[Brief.]\n\n[^n]: *Long*\n    note.", None),
    ],
)
def test_inline_text(desk, typed, html):
    notes = (
        'a<span class="footnote"><em>Long</em>\nnote.</span> b<span class="footnote">Brief.</span>'
    )
    assert desk.html(typed).replace("\n", " ") == f"<p>{html or notes}</p>".replace("\n", " ")


def test_a_footnote_called_twice_prints_twice(desk):
    assert desk.html("a[^n] b[^n]\n\n[^n]: [Site](https://a.org/x)").count(">Site</a>") == 2


def test_quotes_follow_the_language(desk):
    desk.manifest("language: de")
    assert desk.html("\"Geht's 'gut'?\"") == "<p>„Geht’s ‚gut‘?“</p>"


@pytest.mark.parametrize(
    ("typed", "kind", "title"),
    [
        ("> [!NOTE]\n> Text", "note", "Note"),
        ("> [!CAUTION]\n> Text", "warning", "Caution"),
        ("> [!example]- A *fight*\n> Text", "example", "A <em>fight</em>"),
        ("> [!read-aloud]\n>\n> Text", "read-aloud", ""),
        (":::ruling Ties\nText\n:::", "ruling", "Ties"),
        ("<details><summary>More</summary>\n\nText\n\n</details>", "note", "More"),
    ],
)
def test_boxes(desk, typed, kind, title):
    heading = title and f'<p class="box-title">{title}</p>'
    assert desk.html(typed) == f'<aside class="box {kind}">{heading}<p>Text</p></aside>'


def test_a_table_typed_as_html_keeps_its_spans(desk):
    html = desk.html(
        "<table>\n<tr><th colspan=2>Loot\n<tr><td rowspan='2'>1<td>Rope\n<tr><td>Lamp\n</table>"
    )
    assert '<thead><tr><th colspan="2" scope="col">Loot</th></tr></thead>' in html
    assert '<td rowspan="2">1</td>' in html


def test_cells_that_reach_down_count_towards_a_tables_size(project):
    row = "<tr>" + "<td colspan=100 rowspan=100>a" * 20
    project.write("notes.md", f"# A\n\n<table>{row * 20}</table>")
    assert "more than 500,000 cells" in project.run("check", "notes.md").err


def test_a_short_range_is_kept_on_one_line(desk):
    assert '<td class="whole">11–12</td><td>a-b c</td>' in desk.html("a|b\n-|-\n11–12|a-b c")


def test_a_table_of_another_width_right_under_a_table_is_its_own(desk):
    assert desk.html(f"| a |\n|---|\n| 1 |\n{TYPED_TABLE}").endswith(TABLE)


def test_an_empty_header_row_is_left_out(desk):
    assert "thead" not in desk.html("| | |\n|-|-|\n| 1 | Rope |")


def test_a_typed_table_can_have_a_title_and_an_id(desk):
    rendered = desk.chapter(f"See {{{{ ref('loot') }}}}.\n\nTable: Loot {{#loot}}\n{TYPED_TABLE}")
    assert '<a class="ref" href="#loot">Loot</a>' in rendered.clean().html
    assert [(m.id, m.text) for m in rendered.manuscript.chapters[0].tables] == [("loot", "Loot")]


def test_a_surplus_cell_is_an_error_unless_it_is_empty(desk):
    desk.html(f"{TYPED_TABLE} | |")
    rendered = desk.chapter(f"{TYPED_TABLE} Lamp |")
    assert rendered.faults == [(4, 14, "this row has 3 cells, but its table has 2 columns")]
    assert "Lamp" in rendered.html


@pytest.mark.parametrize(
    ("typed", "severity", "message", "kept"),
    [
        ("| a | b |\n|---|\n| 1 | 2 |", "warning", "printed as plain text", "| 1 | 2 |"),
        ("> a\n> [!note] b", "warning", "opens no box", "[!note] b"),
        ("A **bold **word", "warning", "with its asterisks", "**bold **"),
        ("```\ncode", "warning", "never closed", "code"),
        ("::: wide\nText", "error", "never closed", "Text"),
        ("> [!exmaple]\n> Text", "warning", "unknown kind of box", "Text"),
        ("[^x]: Orphan", "warning", "nothing calls", "Orphan"),
        ("Call[^x]", "warning", "no footnote", "Call[^x]"),
        ("a[^x]\n\n[^x]: One\n[^x]: Two", "error", "two footnotes", "One"),
        ("a[^x]\n\n[^x]: One\n  - item", "error", "only paragraphs", "item"),
    ],
)
def test_slips_are_named_and_their_text_is_kept(desk, typed, severity, message, kept):
    rendered = desk.chapter(typed)
    assert message in rendered.only(severity).message
    assert kept in Markup(rendered.html).striptags()


def test_a_word_that_does_not_reach_the_html_is_an_error(desk, monkeypatch):
    monkeypatch.setattr(elements, "restore", lambda text: text.replace("lamp", ""))
    rendered = desk.chapter("Pack:\n\n- rope\n- a lamp")
    assert rendered.faults == [(5, 5, "the word `lamp` would not be printed")]


def test_blocks_rows_and_items_name_their_source_line(desk):
    typed = "{% if gm %}\nsecret\n{% endif %}\nText\n\n- a\n- b\n\n" + TYPED_TABLE
    html = html_of(desk.chapter(typed).clean().manuscript.chapters[0])
    for tag, line in ("p", 5), ("li", 7), ("li", 8), ("tr", 10), ("tr", 12):
        assert f'<{tag} data-at="content/game/a.md:{line}"' in html


def test_a_vault_keeps_its_line_breaks(desk):
    desk.project.write(".obsidian/app.json", "{}")
    assert desk.html("HP 4\nAC 7") == "<p>HP 4<br>AC 7</p>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("2d6*10 or 1d4*5", "2d6*10 or 1d4*5"),
        ("*a* **b** `c` ~~d~~", "<em>a</em> <strong>b</strong> <code>c</code> <del>d</del>"),
        ("R&amp;D &copy;", "R&amp;amp;D &amp;copy;"),
        ("*R&amp;D* `a&b`", "<em>R&amp;amp;D</em> <code>a&amp;b</code>"),
        ("<b>{{ 1 }}</b>", "&lt;b&gt;{{ 1 }}&lt;/b&gt;"),
        ("1. *a*<br>- b\n# c", "1. <em>a</em><br>- b<br># c"),
        ("[a](https://a.org)", '<a href="https://a.org">a</a>'),
        ("[a](javascript:x)", '<span data-cell="[a](javascript:x)" data-line="">a</span>'),
    ],
)
def test_cells_hold_only_emphasis_and_links(typed, html):
    assert cell_html(typed) == html


def test_a_cell_as_plain_text():
    assert cell_text("*Fire* & [ice](a.md)") == "Fire & ice"


@pytest.mark.parametrize("typed", ["[Cost]: 1/2", "[Uses]: 1d4/day", "[Weight]: 1.5"])
def test_an_amount_after_a_label_is_no_link_definition(desk, typed):
    assert desk.html(typed) == f"<p>{typed}</p>"


def test_a_picture_that_is_a_list_item_keeps_its_caption(desk):
    desk.write("p.png", png())
    assert "The tower</figcaption>" in desk.html('- ![A keep](p.png "The tower")\n- Next')


def test_a_picture_with_its_size_inside_the_brackets_warns(desk):
    assert "{width=" in desk.chapter("![A keep](p.png =100x)").only("warning").hint


def test_a_reversed_list_counts_down_in_print(project):
    items = "<li>Hush</li><li>Rumble</li><li>Collapse</li>"
    pdf = build_handbook(
        project, f'# A\n\n<ol reversed>{items}</ol>\n<ol reversed start="9">{items}</ol>'
    )
    assert "3. Hush 2. Rumble 1. Collapse 9. Hush 8. Rumble 7. Collapse" in page_texts(pdf)[0]
