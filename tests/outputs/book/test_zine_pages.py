"""A zine that is a book of its own: set pages, spreads, contents and a web edition."""

import zipfile

from tests.support import colour_area, filler, find, page_image, page_texts, picture, type_sizes

BOOK = "content/game/"


def write_zine(project, settings, *chapters, outputs=""):
    project.write(
        BOOK + "book.yaml",
        f"title: Fen\ncredits: Ours.\noutputs:\n  zine: {{{settings}}}\n  {outputs}\n",
    )
    for number, text in enumerate(chapters, 1):
        project.write(f"{BOOK}{number}.md", text)
    return project.root / "build/game/zine.pdf"


def paragraphs(count):
    return f"{filler(7)}\n\n" * count


def test_a_map_faces_its_key_in_a_zine_of_set_pages(project):
    project.write(BOOK + "map.png", picture(400, 600))
    key = (
        '# Barrow {.spread}\n\n![Plan](map.png){.map .full-page}\n\n## Gate {at="20% 30%"}\n\nShut.'
    )
    pdf = write_zine(project, "pages: 8, layout: flow", "# A\n\n" + paragraphs(9), key, "# Z\n\nx")
    project.build("--only", "pdf")
    page = find(pdf, "Shut").page
    assert len(page_texts(pdf)) == 8 and page % 2 == 1
    assert colour_area(page_image(pdf, page + 1), "teal")
    assert not any("Notes" in text for text in page_texts(pdf)[:page])


def test_with_room_each_chapter_has_its_own_pages_after_the_contents(project):
    titles = [f"Topic{letter}" for letter in "ABCDEF"]
    pdf = write_zine(project, "pages: 16", *(f"# {t}\n\n{paragraphs(8)}" for t in titles))
    project.build("--only", "pdf", "--strict")
    texts = page_texts(pdf)
    assert len(texts) == 16 and not any("Notes" in text for text in texts)
    assert sum("Ours." in text for text in texts) == 1
    [contents] = [text for text in texts if text.startswith("Contents")]
    for title in titles:
        [page] = [n for n, text in enumerate(texts, 1) if text.startswith(title)]
        assert f"{title} {page}" in contents


def test_pages_that_the_text_cannot_fill_draw_a_warning_whose_hint_works(project):
    write_zine(project, "pages: 12", "# A\n\nShort.")
    said = project.run("build", "--only", "pdf", "--jobs", "1").err
    assert "leaves 9 of its 12 pages for notes" in said and "set `pages: 4`" in said
    write_zine(project, "pages: 4", "# A\n\nShort.")
    project.build("--only", "pdf", "--strict")


def test_spreads_that_take_too_many_pages_are_an_error_but_not_in_an_abridgement(project):
    chapters = [f"# {title} {{.spread}}\n\nWords." for title in "AB"]
    write_zine(project, "pages: 4", *chapters)
    said = project.run("build", "--only", "zine", "--jobs", "1").err
    assert "too long for 4" in said and "set `pages: 8`" in said
    pdf = write_zine(project, "pages: 4, chapters: [1.md, 2.md]", outputs="handbook: {}")
    project.build("--only", "zine")
    assert page_texts(pdf)[1].count("Words.") == 2


def test_large_type_is_not_set_in_narrow_columns(project):
    pdf = write_zine(project, "pages: 4", "# A\n\n" + paragraphs(4) + "Ending")
    project.write(
        "templates/themes/narrow.yaml", "page: {columns: 2, type_size: 9, margin_scale: 0.8}"
    )
    project.build("--only", "pdf", "--theme", "narrow")
    assert 12 in type_sizes(pdf, 1) and find(pdf, "Ending").left < 100
    assert find(pdf, "Ending").page == 1


def test_with_no_handbook_the_web_edition_and_the_epub_hold_the_zine(project):
    write_zine(project, "chapters: [1.md]", "# A\n\nKept", "# B\n\nDropped", outputs="epub: {}")
    project.build("--only", "web,epub")
    web = (project.root / "build/game/web/index.html").read_text()
    with zipfile.ZipFile(project.root / "build/game/handbook.epub") as epub:
        pages = "".join(epub.read(n).decode() for n in epub.namelist() if n.endswith(".xhtml"))
    for text in web, pages:
        assert "Kept" in text and "Dropped" not in text


def test_quotes_are_curled_in_the_title_and_in_cells(project):
    project.write(BOOK + "book.yaml", "title: Orrin's Fen\noutputs: {zine: {}}")
    project.write("tables/game/loot.csv", "Thing,Reach\nAbbot's *key*,10'\nMonk's rope,6'")
    project.write(BOOK + "1.md", '# A\n\n{{ table("loot") }}\n\n{{ ref("Monk\'s rope") }}')
    project.build("--only", "pdf", "--strict")
    cover, text, *_ = page_texts(project.root / "build/game/zine.pdf")
    assert "Orrin’s" in cover and "Abbot’s key 10' Monk’s rope 6'" in text


def test_the_rolls_of_a_typed_table_are_marked_as_its_keys(project):
    write_zine(project, "", "# A\n\n| d2 | Omen |\n|-|-|\n| 1 | Rain |\n| 2 | Hail |")
    project.build("--only", "web")
    assert (project.root / "build/game/web/index.html").read_text().count('data-key="roll"') == 2


def test_a_pamphlet_may_have_its_own_front(project):
    project.write(BOOK + "fair.png", picture(300, 600))
    write_zine(project, "", "# A\n\nWords.", outputs="pamphlet: {art: fair.png, alt: A fair}")
    project.build("--only", "pamphlet")
    assert colour_area(page_image(project.root / "build/game/pamphlet.pdf"), "teal")
