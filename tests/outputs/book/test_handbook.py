import re

import pikepdf
import pypdfium2
import pytest

from rulewright.outputs.book import volume
from tests.support import (
    assert_pdf_ua,
    build_handbook,
    filler,
    find,
    find_all,
    markdown_table,
    page_texts,
    picture,
    write_handbook,
)

BREAK = "\n\nMore.\n\n{{ page_break() }}\n\n"


@pytest.fixture
def book(project):
    project.write(
        "content/game/book.yaml",
        """
        title: The Fen
        authors: A. Writer
        credits: Set in our own fonts.
        cover: {back: A game of mud.}
        outputs: {handbook: {list_of_tables: true}}
        """,
    )
    project.write("content/game/art.png", picture(740, 1050))
    project.write(
        "tables/game/t.yaml", "tables: {loot: {title: Loot, columns: [Key, Item], rows: [[a, b]]}}"
    )
    project.write(
        "content/game/1.md",
        (
            '# Travel\n\nSee {{ ref("turning") }}. Also {{ ref("loot") }}. '
            '{{ term("Zeal") }}[^1]\n\n'
            "[^1]: A note with [a link](https://example.org/).\n\n## Actions\n\n- one\n  1. two\n\n"
            f'{BREAK * 8}{{{{ index("Zeal") }}}}{{{{ index("Saves: poison") }}}}End\n\n'
            "![Fen](art.png){: .full-page}"
        ).encode(),
    )
    project.write(
        "content/game/2.md",
        (
            f'# Combat\n\n## Actions\n\n{{{{ term("Élan") }}}} {{{{ dice(4, 5) }}}}\n\n'
            f"{markdown_table(50)}\n\n"
            "## Turning {#turning}\n\n### Deep\n\nRepel.\n\n"
            '{{ table("loot") }}\n\n{{ chart("2d6") }}'
        ).encode(),
    )
    project.build("--only", "pdf")
    return project.root / "build/game/handbook.pdf"


def test_contents_references_index_and_folios_give_the_true_pages(book):
    texts = page_texts(book)

    def page_of(words):
        [number] = [n for n, text in enumerate(texts, 1) if words in text]
        return number

    turning, loot, combat = (
        page_of("Repel."),
        page_of("Loot Key Item"),
        page_of("Combat Actions Élan"),
    )
    assert turning >= 10
    assert f"See Turning, p. {turning}. Also Loot, p. {loot}." in texts[3]
    contents = texts[2]
    assert f"Travel 4 Actions 4 2 Combat {combat} Actions {combat} Turning {turning}" in contents
    assert (
        f"Index {len(texts) - 1}" in contents
        and f"Loot {loot}" in contents
        and "Deep" not in contents
    )
    assert texts[-2].startswith(f"Index E Élan, {combat} S Saves poison, 12 Z Zeal, 4, 12")
    assert texts[combat - 1].startswith("CHAPTER 2 Combat")
    for number, text in enumerate(texts[2:-1], 3):
        assert text.endswith(f" {number}") or (number, text) == (13, "")
    assert "A game of mud." in texts[-1]


def test_labels_bookmarks_and_links_lead_to_the_same_pages(book):
    turning = find(book, "Repel").page
    with pikepdf.open(book) as pdf, pdf.open_outline() as outline:
        assert [page.label for page in pdf.pages[:3]] == ["Cover", "2", "3"]
        assert [item.title for item in outline.root] == ["Contents", "Travel", "Combat", "Index"]
        bookmark = outline.root[2].children[1]
        assert (bookmark.title, pdf.pages.index(pikepdf.Page(bookmark.destination[0]))) == (
            "Turning",
            turning,
        )
        links = pdf.pages[3].Annots
        assert pdf.pages.index(pikepdf.Page(links[0].Dest[0])) == turning
        assert links[-1].A.URI == "https://example.org/"
        see = find(book, "Turning, p")
        assert float(links[0].Rect[0]) == pytest.approx(see.left, abs=1.5)
        assert (str(pdf.docinfo.Title), str(pdf.docinfo.Author)) == ("The Fen", "A. Writer")


def test_the_stitched_book_is_pdf_ua(book):
    assert_pdf_ua(book)


def test_margins_are_mirrored(project):
    pdf = build_handbook(project, f"# T{BREAK * 2}", settings="margins: {inner: 30mm, outer: 10mm}")
    right, left = find_all(pdf, "More")
    assert right.left == pytest.approx(30 * 72 / 25.4, abs=1)
    assert left.left == pytest.approx(10 * 72 / 25.4, abs=1)


@pytest.mark.parametrize("room", [1, 2, 4])
def test_a_line_closes_up_around_a_number_of_any_length(project, monkeypatch, room):
    monkeypatch.setattr(volume, "estimate_digits", lambda *_: room)
    first = '# A\n\nSee {{ ref("b") }} Next.\n\nSee *B*, p. 11 Typed.\n\n{{ ref("b") }} '
    pdf = build_handbook(project, f"{first}{filler(4)}{BREAK * 10}", "# B\n\nText")
    assert "See B, p. 11 Next." in page_texts(pdf)[0]
    if room > 1:
        assert find(pdf, "Next").left == pytest.approx(find(pdf, "Typed").left, abs=0.5)
    with pypdfium2.PdfDocument(pdf) as document:
        text = document[0].get_textpage()
        runs = [text.get_rect(index) for index in range(text.count_rects())]
        line = document[0].get_height() - find_all(pdf, "The")[0].bottom
    end_of_line = max(right for _, bottom, right, top in runs if bottom < line + 2 < top)
    assert end_of_line == pytest.approx((148 - 13.5) * 72 / 25.4, abs=1)


def test_a_reference_to_the_same_spread_has_no_page_number(project):
    names = ["Before", "Here", "Facing", "After"]
    sentence = "See " + " and ".join(f'{{{{ ref("{name}") }}}}' for name in names)
    text = f"## Here\n\n{sentence} at once. {filler(4)}{BREAK}## Facing\n\nText"
    pdf = build_handbook(project, "# Before\n\nText", f"# A\n\n{text}", "# After\n\nText")
    assert "See Before, p. 1, and Here and Facing and After, p. 4, at once." in page_texts(pdf)[1]
    with pikepdf.open(pdf) as document:
        links = [list(map(float, link.Rect)) for link in document.pages[1].Annots]
    word = find_all(pdf, "Facing")[0]
    assert (links[2][0], links[2][2]) == pytest.approx((word.left, word.right), abs=4)


def test_chapters_can_open_on_the_right(project):
    pdf = build_handbook(project, "# A\n\nOne", "# B\n\nTwo", settings="chapters_start: right")
    assert [bool(text) for text in page_texts(pdf)] == [True, False, True]


@pytest.mark.parametrize(
    ("language", "contents", "reference"),
    [("de", "Inhalt", "S. 4"), ("pl", "Spis treści", "s. 4"), ("pt-BR", "Sumário", "p. 4")],
)
def test_labels_follow_the_language(project, language, contents, reference):
    project.write(
        "content/game/book.yaml", f"title: T\nlanguage: {language}\nlabels: {{chapter: Act}}"
    )
    project.write("content/game/1.md", '# A\n\n{{ ref("b") }}\n\n# B\n\nText')
    project.build("--only", "pdf")
    texts = page_texts(project.root / "build/game/handbook.pdf")
    assert texts[1].startswith(contents) and texts[2].startswith(f"ACT 1 A B, {reference}")


@pytest.mark.parametrize(("paper", "size"), [("a4", (595.3, 841.9)), ("140x216mm", (396.9, 612.3))])
def test_the_command_line_chooses_paper(project, paper, size):
    write_handbook(project, "# T\n\nText")
    project.build("--paper", paper, "--only", "pdf")
    with pikepdf.open(project.root / "build/game/handbook.pdf") as pdf:
        assert [float(n) for n in pdf.pages[0].MediaBox][2:] == pytest.approx(size, abs=0.1)


def test_each_theme_has_its_own_heading_font(project):
    write_handbook(project, f"# T\n\n## H\n\n{markdown_table(2)}\n\n> [!note]\n> Boxed")
    for theme, font in (
        ("classic", "Serif4Display"),
        ("ink", "Vollkorn"),
        ("modern", "LeagueSpartan"),
    ):
        project.build("--theme", theme, "--only", "pdf")
        with pikepdf.open(project.root / "build/game/handbook.pdf") as pdf:
            assert font in str([str(f.BaseFont) for f in pdf.pages[0].Resources.Font.values()])


def zine(project, text, settings):
    project.write(
        "content/game/book.yaml", f"title: Fen\ncredits: Ours.\noutputs: {{zine: {{{settings}}}}}"
    )
    project.write("content/game/1.md", text.encode())
    return project.run("build", "--jobs", "1")


def test_a_zine_is_padded_with_notes_pages_ahead_of_its_back_cover(project):
    assert zine(project, f"# A{BREAK * 3}", "").status == 0
    texts = page_texts(project.root / "build/game/zine.pdf")
    assert texts[4:] == ["Notes 5", "Notes 6", "Notes 7", "Fen Ours."]
    assert len(page_texts(project.root / "build/game/zine-booklet.pdf")) == 4


@pytest.mark.parametrize("paragraphs", [7, 14])
def test_a_zine_is_fitted_to_its_page_count(project, paragraphs):
    text = "# A\n\n" + f"{filler(7)}\n\n" * paragraphs + "Ending"
    assert zine(project, text, "pages: 4").status == 0
    pdf = project.root / "build/game/zine.pdf"
    assert len(page_texts(pdf)) == 4
    assert find(pdf, "Ending").page == 2 and find(pdf, "Ending").top > 350


def test_a_zine_that_cannot_fit_says_how_much_to_cut(project):
    def attempt(paragraphs):
        return zine(project, "# A\n\n" + f"{filler(7)}\n\n" * paragraphs, "pages: 4")

    outcome = attempt(40)
    assert outcome.status == 1 and "content/game/book.yaml:3:" in outcome.err
    percent = int(re.search(r"cut about (\d+)%", outcome.err)[1])
    assert attempt(int(40 * (1 - percent / 100))).status == 0
    assert attempt(int(40 * (1 - percent / 100)) + 3).status == 1


def test_a_chapters_number_stays_whole_in_the_contents(project):
    chapters = "".join(f"# Part{n}\n## One\n## Two\nText.\n" for n in range(1, 24))
    project.write("content/game/a.md", chapters)
    settings = "{cover: false, chapters_start: new-page}"
    project.write(
        "content/game/book.yaml", f"title: G\ntheme: modern\noutputs: {{handbook: {settings}}}"
    )
    project.build("--only", "pdf")
    contents = " ".join(page_texts(project.root / "build/game/handbook.pdf")[:2])
    assert all(f" {n} Part{n} " in contents for n in range(20, 24))
