import pytest

from tests.importers.word.docx import (
    BULLETS,
    CLAUSES,
    RESTARTED,
    STEPS,
    bookmark,
    cell,
    field,
    field_character,
    field_start,
    heading,
    import_docx,
    markdown_of,
    note,
    note_call,
    para,
    raw_run,
    row,
    run,
    style,
    table,
    tags,
    text_box,
)
from tests.support import page_texts

PROSE = "The road winds on through wood and fen to the tower, and few walk it after dark."


def bold(text, **settings):
    return para(run(text, b=1, **settings))


def test_a_title_page_and_contents_give_way_to_the_books_own(project):
    files, said = import_docx(
        project,
        para("Fen: a game", style="Titel"),
        para("Of mud", style="Subtitle"),
        para("By the Fen Press", jc="center"),
        para("Inhalt", style="berschrift1"),
        para(field_start('TOC \\o "1-3"'), "Reisen\t", field("PAGEREF _Toc1", "3")),
        para("Kampf\t9", field_character("end")),
        para("Reisen", style="berschrift1"),
        para(run(PROSE * 2, lang="de-DE")),
        para("Wetter", style="Own"),
        para("Rast", outlineLvl=3),
        para("Kampf", style="Translated"),
        '<w:sectPr><w:pgSz w:w="12240" w:h="15840"/></w:sectPr>',
        styles=style("Titel", "Title")
        + style("berschrift1", "heading 1")
        + style("Second", "Zweite", paragraph=tags(outlineLvl=1))
        + style("Own", based_on="Second")
        + style("Translated", "Überschrift 1"),
    )
    assert files == {
        "01-reisen.md": f"# Reisen\n\n{PROSE * 2}\n\n## Wetter\n\n### Rast\n",
        "02-kampf.md": "# Kampf\n",
        "book.yaml": 'title: "Fen: a game"\nsubtitle: Of mud\ncredits: |\n  By the Fen Press\n'
        "language: de-DE\noutputs:\n  handbook: {paper: letter}\n",
    }
    assert "the table of contents or index was left out" in said


def test_without_styles_large_or_bold_lines_are_headings(project):
    blocks = [bold("Fen", sz=60), bold("Travel", sz=32), para(PROSE), bold("Pace"), para(PROSE)]
    blocks += [bold("Never run."), para(run("Combat", sz=32)), para(PROSE)]
    files, _ = import_docx(project, *blocks)
    assert files["book.yaml"].startswith("title: Fen\n")
    assert files["01-travel.md"] == f"# Travel\n\n{PROSE}\n\n## Pace\n\n{PROSE}\n\n**Never run.**\n"
    assert files["02-combat.md"] == f"# Combat\n\n{PROSE}\n"


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        (para("Travel", style="Heading1", item=(CLAUSES, 0)), "# Travel\n"),
        (heading("Chapter 4: Travel"), "# Chapter 4: Travel {.unnumbered}\n"),
    ],
)
def test_a_chapter_is_never_numbered_twice(project, first, expected):
    files, _ = import_docx(project, first)
    assert next(iter(files.values())) == expected


def test_lists_keep_their_nesting_and_their_numbers(project):
    def item(text, list, level=0):
        return para(text, item=(list, level))

    markdown, _ = markdown_of(
        project,
        *[item("Roll", STEPS), item("High", STEPS, 1), item("Low", STEPS, 1)],
        *[item("Act", STEPS), item("Hit", STEPS, 1), item("Hard", BULLETS, 2)],
        para("Then:"),
        *[item("Rest", STEPS), item("Again", RESTARTED), item("More", RESTARTED)],
        *[item("Clause", CLAUSES, 1), item("Next", CLAUSES, 1)],
        para("•\tTyped"),
        para("12. Not a list"),
    )
    assert markdown == (
        "1. Roll\n   1. High\n   2. Low\n   {: type=a}\n"
        "2. Act\n   1. Hit\n      - Hard\n   {: type=a}\n\nThen:\n\n"
        "3. Rest\n\n1) Again\n2) More\n\n1.1 Clause\n\n1.2 Next\n\n- Typed\n\n12\\. Not a list"
    )


def test_split_runs_symbols_and_fields(project):
    control = "<w:sdt><w:sdtPr>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    ticked = "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"
    half = (
        "<m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    )
    markdown, said = markdown_of(
        project,
        para(run("Sn", b=1), run("eak", b=1, sz=23), " ", run("attack ", b=1), run("is", b=0)),
        para("2", run("d6", i=1), run("nd", vertAlign="superscript"), run(" so", rStyle="Em")),
        para(
            raw_run('<w:sym w:font="Wingdings" w:char="F0E0"/>'),
            run("³", rFonts={"ascii": "Symbol"}),
        ),
        para(raw_run('<w:sym w:font="Runes" w:char="F041"/>'), "Table ", field("SEQ Table", "2")),
        control.format(tags(tag="goog_rdk_0"), para("Wrapped ", control.format("", run("twice")))),
        para(control.format(tags(showingPlcHdr=1), run("Click here"))),
        para(
            raw_run(f'<w:fldChar w:fldCharType="begin">{ticked}</w:fldChar>'),
            field_character("end"),
        ),
        para("O", framePr={"dropCap": "drop"}),
        para("nce ", f"<m:oMath>{half}</m:oMath>"),
        styles=style("Em", kind="character", i=1),
    )
    assert markdown.split("\n\n") == [
        *["**Sneak attack** is", "2<em>d6</em><sup>nd</sup> *so*", "→≥", "Table 2"],
        *["Wrapped twice", "☒", "Once (a+1)/2"],
    ]
    assert all(words in said for words in ("a symbol", "empty form field", "an equation"))


def test_links_notes_and_page_numbers_lead_to_the_right_place(project):
    link = '<w:hyperlink {}="{}">{}</w:hyperlink>'.format
    files, said = import_docx(
        project,
        heading("Travel"),
        para(
            "See ", field("REF _Ref1 \\h", "Combat"), " on page ", field("PAGEREF _Ref1", "77"), "."
        ),
        para(
            link("w:anchor", "ambush", run("Hide")), " or ", link("w:anchor", "gone", run("flee"))
        ),
        para(link("r:id", "site", run("Shop", u="single")), note_call(2), note_call(2, "endnote")),
        para(field('HYPERLINK "file:///C:/notes.doc"', "Notes"), " are on page 12."),
        heading("Combat", 1, bookmark("_Ref1")),
        para(bookmark("ambush"), "Strike first."),
        links={"site": "https://example.com/a_(b)"},
        footnotes=note(2, para(" Closed at dusk."), para("- Or later.")),
        endnotes=note(2, para("Last words."), kind="endnote"),
    )
    assert "[Hide](#strike-first) or flee" in files["01-travel.md"]
    assert "[Shop](https://example.com/a_%28b%29)[^1][^2]" in files["01-travel.md"]
    assert "may now be wrong: “page 12”" in said and "a link to a file" in said
    project.build("--only", "pdf")
    pages = page_texts(project.root / "build/game/handbook.pdf")
    travel = next(text for text in pages if "Closed at dusk. - Or later." in text)
    assert "Last words." in travel and "See Combat" in travel and "77" not in travel


def test_a_roll_table_with_a_title_row_and_numbered_cells_rolls(project):
    number = para(item=(STEPS, 0))
    rows = [[number, find] for find in ("Key | ring", "Jar", "Bone", "Map")]
    title, footer = row(cell("Finds", gridSpan=2)), row(cell("* Once only.", gridSpan=2))
    markdown, _ = markdown_of(project, table(title, [bold("d4"), bold("Find")], *rows, footer))
    assert markdown.startswith(
        "Table: Finds\n\n| d4 | Find |\n| --- | --- |\n| 1. | Key \\| ring |"
    )
    assert markdown.endswith("| 4. | Map |\n\n\\* Once only.")
    rolled = project.run("roll", "game", "Finds", "--times", "40", "--seed", "1").out
    assert set(rolled.splitlines()) == {"1: Key | ring", "2: Jar", "3: Bone", "4: Map"}


def test_merged_cells_and_header_rows(project):
    markdown, _ = markdown_of(
        project,
        table(
            row(cell("Level", vMerge="restart"), cell("Save", gridSpan=2), tblHeader=1),
            row(cell("Unseen", vMerge="continue"), "Poison", "Spells"),
            ["1", "12", "14"],
        ),
        table(["AC", "7"], ["HD", "2"]),
        bold("Item\tCost"),
        para("Rope\t\t1 gp"),
    )
    merged, plain, tabbed = markdown.split("\n\n")
    assert merged.replace("\n", "").startswith(
        '<table><thead><tr><th rowspan="2">Level</th><th colspan="2">Save</th></tr>'
        "<tr><th>Poison</th><th>Spells</th></tr></thead><tbody><tr><td>1</td>"
    )
    assert plain == "|  |  |\n| --- | --- |\n| AC | 7 |\n| HD | 2 |"
    assert tabbed == "| Item | Cost |\n| --- | --- |\n| Rope | 1 gp |"


def test_boxes_quotations_and_layout_tables(project):
    markdown, _ = markdown_of(
        project,
        para("Anchor", text_box(bold("Lanterns"), para("They gutter."))),
        *[para(text, style="Boxed") for text in ("A door.", "It opens.")],
        para("Run.", style="Quote"),
        para("Shaded.", shd={"val": "clear", "fill": "EEEEEE"}),
        para("Pasted.", shd={"val": "clear", "fill": "ffffff"}),
        table([para("Alone.")]),
        table([heading("Left", 2) + para("One."), heading("Right", 2) + para("Two.")]),
        styles=style("Boxed", "Read Aloud"),
    )
    assert markdown.split("\n\n") == [
        "Anchor",
        "> [!sidebar] Lanterns\n>\n> They gutter.",
        "> [!read-aloud]\n>\n> A door.\n>\n> It opens.",
        "> Run.",
        "> [!sidebar]\n>\n> Shaded.",
        "Pasted.",
        "> [!sidebar]\n>\n> Alone.",
        *["## Left", "One.", "## Right", "Two."],
    ]
