"""Where pages break: what stays together, what floats, and how chapters end."""

import re

import pypdfium2
import pytest

from tests.support import (
    build_handbook,
    filler,
    find,
    find_all,
    markdown_table,
    page_texts,
    picture,
)

A6 = "paper: a6"


def lines(count):
    return "Line\n\n" * count


def write_tables(project, **lengths):
    """Table `one` is titled `Title_one`, and its rows are `one1` and so on."""
    tables = [
        f"  {name}: {{title: Title_{name}, columns: [Key, Value], "
        f"rows: [{', '.join(f'[{name}{n}, x]' for n in range(1, rows + 1))}]}}"
        for name, rows in lengths.items()
    ]
    project.write("tables/game/t.yaml", "\n".join(["tables:", *tables]))


def test_each_piece_of_a_split_table_ends_in_one_rule(project):
    pdf = build_handbook(project, f"# T\n\n{markdown_table(37, 4)}", settings=A6)
    with pypdfium2.PdfDocument(pdf) as document:
        assert len(document) > 1
        for page in document:
            pixels = page.render(scale=4).to_pil().convert("L")
            margin = [pixels.getpixel((pixels.width // 2, y)) for y in range(pixels.height)]
            last = re.findall(r"R\d+c0", page.get_textpage().get_text_range())[-1]
            below = margin[round(4 * (find(pdf, last).bottom + 1)) :]
            assert re.fullmatch("0{1,20}1+0+", "".join(str(int(grey < 128)) for grey in below))


@pytest.mark.parametrize("wrapping", ["{}", "::: wide\n{}\n:::"])
def test_an_untitled_table_is_continued_under_its_sections_title(project, wrapping):
    section = wrapping.format(f"## Names[^1]\n\n{markdown_table(40, 4)}")
    texts = page_texts(build_handbook(project, f"# T\n\n{section}\n\n[^1]: Note", settings=A6))
    assert texts[1].startswith("Names (continued) Rhead0")


def test_a_table_that_opens_a_chapter_is_continued_under_the_chapters_title(project):
    texts = page_texts(build_handbook(project, f"# Omens\n\n{markdown_table(40, 4)}", settings=A6))
    assert "Omens (continued) Rhead0" in texts[1]


def test_a_row_that_names_a_group_spans_the_table_and_stays_with_the_group(project):
    groups = (
        f"| **Group{n} of the long year** | | |\n| | Day{n} | {filler(1)} |" for n in range(30)
    )
    table = "| Month | Day | Event |\n|-|-|-|\n" + "\n".join(groups)
    pdf = build_handbook(project, f"# T\n\n{table}", settings=A6)
    for n in range(30):
        name, day = find(pdf, f"Group{n} of the long year"), find(pdf, f"Day{n}")
        assert name.page == day.page and name.right > day.left


def test_a_long_table_keeps_three_rows_on_each_side_of_a_break(project):
    chapters = [f"# C\n\n{markdown_table(rows, 4)}\n\n{lines(8)}" for rows in range(48, 54)]
    texts = page_texts(build_handbook(project, *chapters, settings=A6))
    assert min(filter(None, (len(re.findall(r"R\d+c0", text)) for text in texts))) == 3


def test_a_sections_first_line_and_a_tables_lead_in_go_with_what_follows(project):
    section = f"## Heading\n\nOpening.\n\nBody {filler(2)}\n\nRoll here.\n\n{markdown_table(4)}"
    chapters = [f"# C\n\n{lines(n)}{section}\n\n{lines(8)}" for n in range(8, 20)]
    texts = page_texts(build_handbook(project, *chapters, settings=A6))
    assert any(text.startswith("Heading") for text in texts)
    assert any(text.startswith("Roll here") for text in texts)
    for text in texts:
        assert ("Heading" in text) == ("Body" in text)
        assert ("Roll here" in text) == ("R1c0" in text)


def test_text_does_not_overtake_a_pile_of_tables(project):
    write_tables(project, one=20, two=20, three=20)
    tables = "\n\n".join(f'{{{{ table("{name}") }}}}' for name in ("one", "two", "three"))
    pdf = build_handbook(project, f"# T\n\n{lines(12)}{tables}\n\n## Next\n\n{filler(30)}")
    words = re.findall(r"\b(?:one1|two1|three1|Next)\b", " ".join(page_texts(pdf)))
    assert words == ["one1", "two1", "three1", "Next"]
    assert find(pdf, "one1").page == 0


def test_a_floated_figure_does_not_part_a_paragraph_from_its_table(project):
    project.write("content/game/art.png", picture(900, 700))
    write_tables(project, one=10)
    figures = '![A tower](art.png "Caption")\n\nIntroducing.\n\n{{ table("one") }}'
    chapters = [f"# C\n\n{lines(n)}{figures}\n\n{lines(6)}" for n in (15, 20)]
    texts = page_texts(build_handbook(project, *chapters))
    assert " ".join(texts).count("Introducing. Title_one") == 2
    assert any(text.startswith("Caption") for text in texts)


@pytest.mark.parametrize("ending", ["", "{{ page_break() }}\n\nAfter"])
def test_a_sparse_last_page_takes_its_whole_section(project, ending):
    section = f"## Last\n\n{filler(5)}\n\n{filler(5)} Ending"
    pdf = build_handbook(project, f"# T\n\n{lines(20)}{section}\n\n{ending}")
    assert find(pdf, "Last").page == find(pdf, "Ending").page == 1


def test_a_last_page_has_at_least_four_lines(project):
    chapters = [f"# C\n\n{filler(count)}" for count in range(24, 34, 2)]
    texts = page_texts(build_handbook(project, *chapters, settings=A6))
    assert len(chapters) < len(texts) < 2 * len(chapters)
    assert min(text.count("tower") for text in texts) >= 3


def test_a_few_lines_above_a_wide_table_run_across_the_page(project):
    chapter = f"# T\n\n## Heading\n\nBegin {filler(1)} Middle {filler(2)}\n\n"
    write_tables(project, one=4)
    chapter += '{{ table("one", wide=true) }}'
    pdf = build_handbook(project, chapter, settings="paper: letter")
    assert find(pdf, "Middle").top == pytest.approx(find(pdf, "Begin").top, abs=1)


def test_a_table_of_long_rows_that_stands_alone_runs_across_the_page(project):
    table = "| Name | Debt | Fear |\n|-|-|-|\n" + "| Wystan | Your brother | Being last |\n" * 4
    pdf = build_handbook(project, f"# T\n\n## Who\n\n{table}", settings="paper: letter")
    assert find(pdf, "Fear").left > 612 / 2


def test_three_columns_of_phrases_span_the_page(project):
    row = "| {0}a long phrase of some words " * 3 + "|"
    table = "| A | B | Third |\n|---|---|---|\n" + "\n".join(row.format(n) for n in range(3))
    pdf = build_handbook(project, f"# T\n\n{table}\n\n{filler(20)}", settings="paper: letter")
    assert find(pdf, "Third").left > 612 / 2
    assert find(pdf, "Third").top == pytest.approx(find(pdf, "B").top, abs=1)


def test_tables_side_by_side_share_the_room_by_need(project):
    pair = f"{markdown_table(2, 1, 'Thin')}\n\n{markdown_table(2, 4, 'Wide')}"
    pdf = build_handbook(project, f"# T\n\n::: side-by-side\n{pair}\n:::")
    assert find(pdf, "Thin1c0").top == pytest.approx(find(pdf, "Wide1c0").top, abs=1)
    assert find(pdf, "Wide1c0").left < 420 / 2 - 30


def test_a_heading_and_its_few_words_go_with_their_table(project):
    write_tables(project, one=10)
    section = f'## Heading\n\n{filler(2)}\n\n{{{{ table("one") }}}}\n\n{lines(9)}'
    pdf = build_handbook(project, f"# T\n\n{lines(20)}{section}")
    assert find(pdf, "Heading").page == find(pdf, "Title_one").page == 1


def test_no_page_ends_in_half_a_word(project):
    text = "Some extraordinarily unaccommodating fen folk are at the inn by the old mill. " * 150
    pdf = build_handbook(project, f"# T\n\n{text}", settings=A6)
    with pypdfium2.PdfDocument(pdf) as document:
        pages = [page.get_textpage().get_text_range() for page in document]
    assert any("\ufffe" in page for page in pages)
    assert {word for page in page_texts(pdf)[1:] for word in page.split()[:1]} <= set(text.split())


def test_a_list_of_two_long_items_breaks_between_them(project):
    item = "- {0} " + filler(5) + "\n  - " + filler(5) + "\n"
    chapter = f"# T\n\n{lines(14)}{item.format('First')}{item.format('Second')}\n{lines(9)}"
    assert find(build_handbook(project, chapter), "First").page == 0


def spanned_table(groups, size, label="Group{}"):
    cell = f'<td rowspan="{size}">{label}</td>'
    rows = (
        f"<tr>{'' if row else cell.format(group)}<td>G{group}r{row}</td></tr>"
        for group in range(groups)
        for row in range(size)
    )
    return f"<table><tr><th>Kind</th><th>{'Long heading ' * 5}</th></tr>{''.join(rows)}</table>"


@pytest.mark.parametrize(("groups", "size"), [(6, 7), (4, 15), (1, 70)])
def test_every_row_has_its_spanning_cell_on_its_page(project, groups, size):
    pdf = build_handbook(project, f"# T\n\n{spanned_table(groups, size)}", settings="paper: a6")
    texts = page_texts(pdf)
    assert len(texts) > 1 and "G0r0" in texts[0]
    for text in texts:
        assert set(re.findall(r"G(\d)r", text)) == set(re.findall(r"Group(\d)", text))
    if size == 7:
        assert " ".join(texts).count("Group") == groups


def test_a_tall_spanning_cell_ends_above_the_rule_of_its_piece(project):
    table = spanned_table(1, 28, label="Tall<br>" * 9 + "Last")
    pdf = build_handbook(project, f"# T\n\n{table}\n\nAfter.", settings="paper: a6")
    first, second = find_all(pdf, "Last")
    after = find(pdf, "After")
    assert (first.page, second.page, after.page) == (0, 1, 1) and second.bottom < after.top


def styled(project, css, text, settings=A6):
    project.write("content/game/own.css", css)
    return build_handbook(project, f"# T\n\n{text}", settings=settings, manifest="css: own.css")


@pytest.mark.parametrize("around", ["{}", "::: note\n{}\n:::"])
def test_a_long_list_in_columns_of_css_keeps_its_order(project, around):
    items = "\n".join(f"- Item{n} has words enough for two short lines" for n in range(60))
    pdf = styled(project, "ul { columns: 2 }", around.format(items))
    by_page = [[int(n) for n in re.findall(r"Item(\d+)", text)] for text in page_texts(pdf)]
    assert sum(map(bool, by_page)) > 1
    assert [n for numbers in by_page for n in sorted(numbers)] == list(range(60))


def test_tables_side_by_side_repeat_their_headers_while_they_last(project):
    long, short = (
        f"| {name} |\n|---|\n" + "".join(f"| r{n} |\n" for n in range(rows))
        for name, rows in (("Longer", 70), ("Shorter", 35))
    )
    pdf = styled(project, "", f"::: side-by-side\n{long}\n{short}:::")
    pages = [text for text in page_texts(pdf) if re.search(r"\br\d", text)]
    assert len(pages) > 2
    for text in pages:
        rows = re.findall(r"\br\d+", text)
        assert "longer" in text.lower()
        assert ("shorter" in text.lower()) == (len(rows) > len(set(rows)))


@pytest.mark.parametrize("start", ["Wandering", "**Wandering**"])
def test_a_drop_capital_stands_clear_of_its_line(project, start):
    css = "h2 + p::first-letter { float: left; font-size: 2.4em }"
    pdf = styled(project, css, f"## Zed\n\n{start} words. {filler(3)}")
    with pypdfium2.PdfDocument(pdf) as document:
        [page] = [page for page in document if "andering" in page.get_textpage().get_text_range()]
        text = page.get_textpage()
        capital, second = (text.get_text_range().index(letters) for letters in ("W", "andering"))
        assert text.get_charbox(capital)[2] <= text.get_charbox(second)[0]


def test_footnotes_stay_on_their_pages_in_a_layout_that_wraps_the_text(project):
    project.write(
        "templates/layouts/chapter.html",
        '{% extends "layouts/page.html" %}{% block flow %}{% for chapter, body in chapters %}'
        '<section><h1 id="{{ chapter.id }}">T</h1>{{ body }} Finis</section>'
        "{% endfor %}{% endblock %}",
    )
    text = f"# T\n\nCaller[^a]\n\n{filler(60)}[^b]\n\n[^a]: Footer\n[^b]: Other"
    first, *_, last = page_texts(build_handbook(project, text, settings=A6))
    assert "Caller" in first
    assert "Footer" in first
    assert "Finis" in last
