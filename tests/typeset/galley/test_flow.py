import random
import re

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

TWO_COLUMNS = "paper: a5, columns: 2"
MIDDLE = 420 / 2


def random_chapter(seed):
    """Every kind of block, each with markers of its own."""
    chance = random.Random(seed)
    blocks = ["# Start"]
    for n in range(36):
        text = f"Q{n}a {filler(chance.randint(1, 7))} Q{n}z"
        blocks.append(
            chance.choice(
                [
                    text,
                    text,
                    f"## Q{n}h\n\n{text}",
                    f"> [!example]\n> {text}",
                    f"::: wide\n{text}\n:::",
                    f"- Q{n}i\n  - Q{n}j\n- {text}",
                    f"{text}.[^{n}]\n\n[^{n}]: Q{n}n {filler(chance.randint(1, 3))}",
                    markdown_table(chance.randint(1, 25), chance.choice([2, 2, 7]), f"Q{n}r"),
                    f'![Q{n}p](art.png "Q{n}p")',
                    chance.choice(["{{ page_break() }}", "{{ column_break() }}"]),
                ]
            )
        )
    return "\n\n".join(blocks)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("settings", ["paper: a6", TWO_COLUMNS])
def test_every_block_is_printed_and_only_table_heads_and_keys_repeat(project, seed, settings):
    chapter = random_chapter(seed)
    project.write("content/game/art.png", picture(400, 300))
    text = " ".join(page_texts(build_handbook(project, chapter, settings=settings)))
    printed = re.findall(
        r"Q\d+[a-z]+\d*(?:c\d)?",
        re.sub(r"Q\d+h \(continued\)", "", text),
    )
    assert set(printed) == set(re.findall(r"Q\d+[a-z]+\d*(?:c\d)?", chapter))
    once = [marker for marker in printed if "head" not in marker and not marker.endswith("c0")]
    assert len(once) == len(set(once))


def test_forced_breaks_work_in_columns(project):
    chapter = "# T\n\nAlpha\n\n{{ column_break() }}\n\nBravo\n\n{{ page_break() }}\n\nCharlie"
    pdf = build_handbook(project, chapter + "\n\n{{ page_break() }}", settings=TWO_COLUMNS)
    alpha, bravo, charlie = (find(pdf, word) for word in ("Alpha", "Bravo", "Charlie"))
    assert (alpha.page, bravo.page, charlie.page) == (0, 0, 1)
    assert alpha.left < MIDDLE < bravo.left
    assert alpha.top == pytest.approx(bravo.top, abs=1)
    assert len(page_texts(pdf)) == 2


def test_columns_end_level_above_a_wide_block(project):
    lines = "\n\n".join(f"Line{n}" for n in range(10))
    pdf = build_handbook(
        project, f"# T\n\n{lines}\n\n::: wide\nAcross {filler(1)} Over\n:::", settings=TWO_COLUMNS
    )
    assert find(pdf, "Line4").top == pytest.approx(find(pdf, "Line9").top, abs=1)
    assert find(pdf, "Across").top > find(pdf, "Line9").bottom
    assert find(pdf, "Over").top == pytest.approx(find(pdf, "Across").top, abs=1)
    assert find(pdf, "Over").left > MIDDLE


def test_a_heading_and_a_title_stay_with_the_first_row_wherever_they_fall(project):
    rows = ", ".join(f"[Row{n}, x]" for n in range(1, 61))
    project.write(
        "tables/game/t.yaml",
        f"tables: {{long: {{title: Titled, columns: [Key, Value], rows: [{rows}]}}}}",
    )
    chapters = [
        f"# C{lines}\n\n" + "Line\n\n" * lines + '## Heading\n\n{{ table("long") }}'
        for lines in range(14, 23)
    ]
    texts = page_texts(build_handbook(project, *chapters, settings="paper: a6"))
    openings = [text for text in texts if "Heading" in text]
    assert len(openings) == len(chapters)
    assert any("Line" in text for text in openings) and not all("Line" in text for text in openings)
    assert all("Heading Titled Key Value Row1 x Row2 x" in text for text in openings)
    later = [text for text in texts if "Row" in text and "Row1 " not in text]
    assert later and all(text.startswith("Titled (continued) Key Value") for text in later)


def test_text_flows_past_a_picture_that_does_not_fit(project):
    project.write("content/game/art.png", picture(900, 1000))
    chapter = f'# T\n\n{filler(22)}\n\n![A tower](art.png "Caption")\n\nAfterwards {filler(40)}'
    pdf = build_handbook(project, chapter)
    assert find(pdf, "Afterwards").page == 0
    assert find(pdf, "Caption").page == 1


def test_footnotes_are_at_the_foot_of_the_page_that_calls_them(project):
    paragraphs = [f"Call{n} x[^{n}] {filler(5)}\n\n[^{n}]: Note{n} {filler(2)}" for n in range(14)]
    pdf = build_handbook(project, "# T\n\n" + "\n\n".join(paragraphs), settings=TWO_COLUMNS)
    places = [(find(pdf, f"Call{n}"), find(pdf, f"Note{n}")) for n in range(14)]
    assert len({note.page for _, note in places}) > 1
    assert all(call.page == note.page and call.top < note.top for call, note in places)


def test_a_footnote_longer_than_a_page_is_printed_whole(project):
    pdf = build_handbook(
        project, f"# T\n\nCall[^1]\n\n[^1]: {filler(70)} Ending", settings="paper: a6"
    )
    assert len(find_all(pdf, "tower")) == 70
    assert find(pdf, "Ending").page > 0


def test_a_wide_table_spans_then_splits_with_its_key_repeated(project):
    pdf = build_handbook(project, f"# T\n\n{markdown_table(2, 7, 'S')}", settings=TWO_COLUMNS)
    assert find(pdf, "S1c0").left < MIDDLE < find(pdf, "S1c6").left
    assert find(pdf, "S1c0").top == pytest.approx(find(pdf, "S1c6").top, abs=1)

    heads = " | ".join(f"Level{n}" for n in range(1, 13))
    table = f"| Class | {heads} |\n|{'---|' * 13}\n| Fighter | {heads.replace('Level', 'Dice')} |"
    pdf = build_handbook(project, f"# T\n\n{table}", settings="paper: a6")
    keys = [key.top for key in find_all(pdf, "Fighter")]
    assert len(keys) > 1
    for n in range(1, 13):
        cell, head = find(pdf, f"Dice{n}"), find(pdf, f"Level{n}")
        assert cell.right < 298 and cell.left == pytest.approx(head.left, abs=2)
        assert any(cell.top == pytest.approx(key, abs=2) for key in keys)


def test_a_split_table_keeps_cells_that_span(project):
    heads = "".join(f"<th>Heading{n}</th>" for n in range(9))
    row = "".join(f"<td>Cell{n}</td>" for n in range(2, 9))
    table = (
        f'<table><tr>{heads}</tr><tr><td>Key</td><td rowspan="2">Tall</td>{row}</tr>'
        '<tr><td>Other</td><td colspan="7">Long</td></tr></table>'
    )
    pdf = build_handbook(project, f"# T\n\n{table}", settings="paper: a6")
    assert len(find_all(pdf, "Long")) == len(find_all(pdf, "Key")) > 1
    for n in range(2, 9):
        assert find(pdf, f"Cell{n}").left == pytest.approx(find(pdf, f"Heading{n}").left, abs=2)


def test_a_word_longer_than_the_page_is_broken_not_lost(project):
    word = "W" * 150
    pdf = build_handbook(
        project, f"# T\n\n{word}\n\n| a | b |\n|---|---|\n| x | {word} |", settings="paper: a6"
    )
    assert "".join(page_texts(pdf)).count("W") == 300


def test_a_line_that_overflows_only_by_its_last_space_is_not_hyphenated(project):
    paragraph = '<p style="width: {}pt">climbing, listening at a door for a <em>blow</em></p>'
    paragraphs = [paragraph.format(width) for width in range(125, 165)]
    pdf = build_handbook(project, "# T\n\n" + "\n\n".join(paragraphs))
    climbing, listening = find_all(pdf, "climbing"), find_all(pdf, "listening")
    assert len(climbing) == len(paragraphs)
    feet = [word.bottom for word in listening]
    assert [word.bottom for word in climbing] == pytest.approx(feet, abs=0.1)


def test_a_few_lines_are_drawn_back_from_a_last_page(project):
    chapters = [f"# C{count}\n\n" + "Line\n\n" * count for count in range(52, 66)]
    texts = page_texts(build_handbook(project, *chapters))
    assert len(texts) > 2 * len(chapters)
    assert min(text.count("Line") for text in texts) > 3


def test_a_long_narrow_table_runs_in_two_columns_in_reading_order(project):
    pdf = build_handbook(project, f"# T\n\n{markdown_table(20)}")
    assert find(pdf, "R10c0").left < MIDDLE < find(pdf, "R11c0").left
    assert find(pdf, "R1c0").top == pytest.approx(find(pdf, "R11c0").top, abs=1)
    assert re.findall(r"R(\d+)c0", page_texts(pdf)[0]) == [str(n) for n in range(1, 21)]


def test_a_footnote_called_from_a_repeated_header_is_printed_once(project):
    table = markdown_table(70, 6).replace("Rhead1", "Rhead1[^1]")
    pdf = build_handbook(project, f"# T\n\n{table}\n\n[^1]: Explained")
    assert len(find_all(pdf, "Rhead0")) > 1
    assert find(pdf, "Explained").page == 0


def test_list_markers_are_copied_with_their_items(project):
    [text] = page_texts(build_handbook(project, "# T\n\n4. Flee\n5. Fight\n   - Axe\n\nAfter"))
    assert text.startswith("T 4. Flee 5. Fight • Axe After")


def test_a_table_typed_in_two_stacks_is_not_folded_again_and_keeps_rolls_by_their_words(project):
    rows = "".join(f"| {n} | Left{n} | {n + 12} | Right{n} |\n" for n in range(1, 13))
    chapter = f"# T\n\n| d24 | Name | | |\n|-|-|-|-|\n{rows}"
    pdf = build_handbook(project, chapter, settings="paper: letter, columns: 1")
    assert find(pdf, "Left12").left == find(pdf, "Left1").left
    assert 0 < find(pdf, "Right12").left - find(pdf, "24").right < 15


def test_a_heading_is_not_broken_before_its_last_count(project):
    headings = (f"## {'I' * n} What was it that you found? Roll{n} 1d6:" for n in range(1, 24))
    pdf = build_handbook(project, "# T\n\n" + "\n\nText\n\n".join(headings) + "\n\nText")
    words = [find(pdf, f"Roll{n}") for n in range(1, 24)]
    assert all(a.right < b.left for a, b in zip(words, find_all(pdf, "1d6"), strict=True))
    assert words[-1].left < words[0].left


def test_a_table_of_sentences_spans_the_columns(project):
    row = f"| 1 | Begin {filler(3)} | Finish {filler(3)} |"
    table = f"| d6 | Effect | Cost |\n|---|---|---|\n{row}"
    pdf = build_handbook(project, f"# T\n\n{table}", settings="paper: letter")
    assert find(pdf, "Finish").left > 612 / 2


def test_elements_share_a_style_only_if_all_their_attributes_agree(project):
    paragraphs = '<p lang="de" style="text-align: left">Links</p>\n\n'
    paragraphs += '<p lang="de" style="text-align: right">Rechts</p>'
    pdf = build_handbook(project, f"# T\n\n{paragraphs}")
    assert find(pdf, "Links").right < MIDDLE < find(pdf, "Rechts").left
