"""Sections and chapters that fit themselves to pages, and the sides that they start on."""

import re

import pytest

from tests.support import (
    build_handbook,
    colour_area,
    filler,
    find,
    find_all,
    markdown_table,
    page_image,
    page_texts,
    picture,
    type_sizes,
    write_handbook,
)

A5_HEIGHT = 595


def paragraphs(count, end="End"):
    return "\n\n".join([filler(5)] * count) + f" {end}"


@pytest.mark.parametrize("before", [1, 12])
@pytest.mark.parametrize("length", [14, 24])
def test_a_spread_fills_two_facing_pages_whatever_comes_before(project, before, length):
    spread = f"## Topic {{.spread}}\n\n{paragraphs(length)}"
    pdf = build_handbook(
        project, f"# T\n\n{paragraphs(before, 'x')}\n\n{spread}\n\n## After\n\nText"
    )
    start, end = find(pdf, "Topic"), find(pdf, "End")
    assert start.page % 2 == 1
    assert (end.page, find(pdf, "After").page) == (start.page + 1, start.page + 2)
    assert end.bottom > 0.65 * A5_HEIGHT
    assert min(type_sizes(pdf, end.page) - {7.1}) >= 8  # 7.1 is the running head.


def test_a_chapter_that_is_a_page_shrinks_its_picture_to_fit(project):
    project.write("content/game/art.png", picture(900, 1400, "blue"))
    pdf = build_handbook(project, f"# T {{.page}}\n\n![Art](art.png)\n\n{paragraphs(4)}")
    assert len(page_texts(pdf)) == 1
    left, top, right, bottom = colour_area(page_image(pdf), "blue")
    assert (right - left) / (bottom - top) == pytest.approx(9 / 14, rel=0.03)


def test_too_much_is_an_error_and_its_hint_works(project):
    write_handbook(project, f"# T\n\nText\n\n## Topic {{.page}}\n\n{paragraphs(21)}")
    error = project.run("build", "--only", "pdf", "--jobs", "1").err
    assert re.search(r"1\.md:5:.* “Topic” is 0\.\d pages too long for one page", error)
    kept = int(21 * (100 - int(re.search(r"cut about (\d+)%", error)[1])) / 100)
    build_handbook(project, f"# T\n\nText\n\n## Topic {{.page}}\n\n{paragraphs(kept)}")


def test_on_other_paper_a_section_takes_the_pages_that_it_needs(project):
    write_handbook(project, f"# T {{.page}}\n\n{paragraphs(9)}\n\n# U {{.page}}\n\nShort")
    project.build("--only", "pdf", "--paper", "a6")
    pdf = project.root / "build/game/handbook.pdf"
    assert (find(pdf, "End").page, find(pdf, "Short").page) == (1, 2)


def test_a_page_in_the_middle_of_a_spread_takes_its_second(project):
    text = "# Make {.spread}\n\nOne\n\n## React {.page}\n\nTwo\n\n## Gear {columns=2}\n\nThree"
    pdf = build_handbook(project, text)
    assert [find(pdf, word).page for word in ("One", "Three", "Two")] == [1, 1, 2]


def test_footnotes_are_numbered_on_through_a_fitted_section(project):
    text = "# T\n\nA^[One]\n\n## P {.page}\n\nB^[Two]\n\n## Q\n\nC^[Three]"
    texts = page_texts(build_handbook(project, text))
    assert ["1 One" in texts[0], "2 Two" in texts[1], "3 Three" in texts[2]] == [True] * 3


def test_in_spreads_no_page_is_blank_and_two_pages_face_each_other(project):
    lengths = [9, 20, 8, 11, 22, 30, 21]
    chapters = [f"# Start{n}x\n\n{paragraphs(size, f'End{n}x')}" for n, size in enumerate(lengths)]
    pdf = build_handbook(project, *chapters, settings="layout: spreads")
    texts = page_texts(pdf)
    assert all(text.count("road") > 25 for text in texts)
    spans = [(find_all(pdf, f"Start{n}x")[0].page, find(pdf, f"End{n}x").page) for n in range(7)]
    spreads = [first for first, last in spans if last == first + 1]
    assert len(spreads) >= 3 and all(first % 2 == 1 for first in spreads)
    assert min(size for n in range(len(texts)) for size in type_sizes(pdf, n)) >= 8


def test_a_topic_with_long_tables_is_folded_into_one_spread(project):
    wide = (
        markdown_table(36, 5).replace("c3", "c3 and more words").replace("c4", "c4 and a lantern")
    )
    narrow = "| No. | Detail |\n|-|-|\n" + "".join(f"| {n} | Mark{n}x |\n" for n in range(36))
    text = f"# Make\n\n{paragraphs(5)}\n\n## Trades\n\n{wide}\n\n## Looks\n\n{narrow}"
    pdf = build_handbook(
        project, f"# One\n\n{paragraphs(9, 'x')}", text, settings="layout: spreads"
    )
    assert len(page_texts(pdf)) == 3
    assert find(pdf, "R1c0").page == find(pdf, "R36c0").page
    assert find(pdf, "Mark0x").top == pytest.approx(find(pdf, "Mark18x").top, abs=1)


@pytest.mark.parametrize(("option", "fits"), [("", True), (", fold=1", False)])
def test_a_fitted_page_folds_a_table_unless_told_not_to(project, option, fits):
    rows = [[n, f"Mark{n}x"] for n in range(1, 61)]
    project.write("tables/game/t.yaml", f"tables: {{t: {{columns: [Roll, Sign], rows: {rows}}}}}")
    write_handbook(project, f'# One {{.page}}\n\n{{{{ table("t", wide=true{option}) }}}}')
    assert (project.run("build", "--only", "pdf").status == 0) == fits


def test_chapters_can_open_on_the_left(project):
    pdf = build_handbook(project, "# A\n\nOne", "# B\n\nTwo", settings="chapters_start: left")
    assert [bool(text) for text in page_texts(pdf)] == [False, True, False, True]


def test_a_section_can_have_its_own_columns(project):
    text = f"# T\n\n## Gear {{columns=2}}\n\nFirst {filler(9)} Last\n\n## Next\n\n{filler(3)}"
    pdf = build_handbook(project, text)
    assert find(pdf, "Last").left > 210 > find(pdf, "First").left
    assert find(pdf, "Next").left < 100 and find(pdf, "Next").top > find(pdf, "Last").bottom


def test_a_table_that_would_stand_beside_an_empty_column_spans_the_page(project):
    rows = "".join(
        f"| {n} | A long omen of the marsh, with Tail{n} at its end |\n" for n in range(1, 7)
    )
    text = f"# T\n\n## Omens\n\nRoll once.\n\n| d6 | Omen |\n|---|---|\n{rows}"
    pdf = build_handbook(project, text, settings="columns: 2")
    ends = find_all(pdf, "its end")
    assert len(ends) == 6 and all(each.right > 420 / 2 for each in ends)


def test_a_zine_keeps_a_spread_on_facing_pages(project):
    project.write("content/game/book.yaml", "title: Z\noutputs: {zine: {}}")
    project.write(
        "content/game/1.md", f"# A\n\nOne\n\n# Topic {{.spread}}\n\n{paragraphs(16)}\n\n# Last\n\nx"
    )
    project.build("--only", "pdf")
    pdf = project.root / "build/game/zine.pdf"
    assert [find(pdf, word).page for word in ("One", "Topic", "End", "Last")] == [1, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("## A {.page .spread}", "a section is a `.page` or a `.spread`"),
        ("## A {columns=4}", "1, 2 or 3 columns, not `4`"),
        ("> [!note]\n> ## A {.page}\n> Text", "inside a box or a list"),
    ],
)
def test_a_mark_that_cannot_be_followed_is_an_error(project, text, message):
    write_handbook(project, f"# T\n\n{text}")
    assert message in project.run("check").err


def test_a_class_of_the_books_own_keeps_its_meaning(project):
    project.write("content/game/own.css", ".page { color: teal }")
    pdf = build_handbook(project, "# T\n\nOne\n\n## A {.page}\n\nTwo", manifest="css: own.css")
    assert len(page_texts(pdf)) == 1


NOTES = [f"# Beast{n}x\n\n{filler(4)}" for n in range(24)]


def test_many_short_notes_run_on_under_the_right_heads(project):
    pdf = build_handbook(project, *NOTES)
    texts = page_texts(pdf)
    assert len(texts) <= 6
    first_on_third = re.search(r"Beast\d+x", texts[2])[0]
    assert first_on_third.upper() in texts[2]


def test_notes_take_a_page_each_if_asked(project):
    pdf = build_handbook(project, *NOTES[:11], settings="chapters_start: new-page")
    assert len(page_texts(pdf)) == 11


def test_contents_that_would_spill_keep_to_one_page(project):
    chapter = "".join(f"\n\n## Topic {n}\n\nText" for n in range(7))
    project.write(
        "content/game/book.yaml", "title: G\noutputs: {handbook: {cover: false, columns: 2}}"
    )
    project.write(
        "content/game/1.md", "".join(f"\n\n# Part{n}x{chapter}" for n in range(9)) + chapter * 2
    )
    project.build("--only", "pdf")
    contents = page_texts(project.root / "build/game/handbook.pdf")[0]
    assert contents.count("Topic") == 77 and "Topic 6 3" in contents


def test_long_contents_list_the_headings_of_long_chapters_alone(project):
    brief = "".join(f"\n\n## Slight {n}\n\nText" for n in range(14))
    chapters = "".join(f"\n\n# Part{n}x{brief}" for n in range(12))
    project.write("content/game/book.yaml", "title: G\noutputs: {handbook: {cover: false}}")
    project.write("content/game/1.md", f"{chapters}\n\n# Long\n\n## Weighty\n\n{filler(100)}")
    project.build("--only", "pdf", "--paper", "a6")
    contents = page_texts(project.root / "build/game/handbook.pdf")[0]
    assert "Part11x" in contents and "Weighty" in contents and "Slight" not in contents


@pytest.mark.parametrize("edition", ["digital", "home", "press"])
def test_thumb_tabs_step_down_the_outer_edge(project, edition):
    manifest = 'colours: {accent: "#0000ff"}'
    write_handbook(project, "# Aa\n\nx", "# Bb\n\nx", settings="tabs: true", manifest=manifest)
    project.build("--only", "pdf", "--edition", edition)
    [pdf] = project.root.glob("build/game/handbook*.pdf")
    recto, verso = page_image(pdf, 0, 2), page_image(pdf, 1, 2)
    right = colour_area(recto.crop((recto.width - 70, 0, recto.width, 900)), "blue")
    left = colour_area(verso.crop((0, 0, 70, 900)), "blue")
    assert right[3] <= left[1]
    assert (left[0] == 0 and right[2] >= 69) == (edition != "home")


@pytest.mark.parametrize(
    ("cause", "named"),
    [
        ("\\page", "a page break"),
        ("![P](p.png){.full-page}", "a `.full-page` picture"),
        ("![P](p.png){.fill .bleed}", "the `.bleed` of a `.fill` picture"),
        ("## Inner {.page}", "the `.page` or `.spread` of a section in it"),
    ],
)
def test_what_no_cut_would_mend_is_named(project, cause, named):
    project.write("content/game/p.png", picture(900, 900))
    write_handbook(project, f"# T {{.page}}\n\nWords.\n\n{cause}\n\nMore.")
    assert f"take out {named}; or remove `.page`" in project.run("build", "--only", "pdf").err
