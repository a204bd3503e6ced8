"""The choice of a chapter's breaks: on made-up blocks, and then in print."""

import random
import re
from dataclasses import replace

import pikepdf
import pytest

from rulewright.typeset.assembly.positions import page_facts
from rulewright.typeset.makeup.badness import flaws_of
from rulewright.typeset.makeup.blocks import Block, Break, Flow, Setting, TextArea
from rulewright.typeset.makeup.keeps import keep_lead_ins
from rulewright.typeset.makeup.page import fill_page
from rulewright.typeset.makeup.pagination import paginate
from rulewright.typeset.makeup.placing import Item
from rulewright.typeset.makeup.tiers import Columns
from tests.support import (
    build_handbook,
    filler,
    find,
    find_all,
    markdown_table,
    page_image,
    page_texts,
)

LINE = 16


def block(kind, lines, columns, **named):
    breaks = [
        Break(
            "good" if 2 <= n <= lines - 2 else "last resort", n * LINE - 1, *[n * LINE] * 2, (), ()
        )
        for n in range(1, lines)
    ]
    setting = Setting(lines * LINE, breaks, (), 0)
    space = LINE if kind == "heading" else 6
    return Block(kind, columns, space, 6, kind == "heading", {columns: setting}, **named)


def chapter(seed, columns):
    chance, blocks = random.Random(seed), []
    for _ in range(25):
        blocks.append(block("heading", 1, columns))
        for _ in range(chance.randint(1, 5)):
            if chance.random() < 0.2:
                may_float = blocks[-1].kind != "heading" and chance.random() < 0.5
                blocks.append(block("figure", chance.randint(5, 16), columns, may_float=may_float))
            else:
                blocks.append(block("text", chance.randint(1, 9), columns, length=400))
    area = TextArea(0, 0, 0, 500, 42 * LINE, columns, 20, LINE, False, False)
    return Flow(area, blocks, {}, None)


def flaws(flow, pages):
    order = {each: index for index, each in enumerate(flow.blocks)}
    return [flaws_of(page, Columns(flow, flow.area.height), order) for page in pages]


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("seed", range(8))
def test_every_line_is_placed_once_and_no_rule_is_broken(seed, columns):
    flow = chapter(seed, columns)
    pages = paginate(flow)
    placed = [each for page in pages for each in page.placed]
    for one in flow.blocks:
        pieces = [each.piece.height for each in placed if each.item.block is one]
        assert sum(pieces) == one.settings[columns].height
        assert len(pieces) == 1 or one.kind == "text"
        assert len(pieces) == 1 or min(pieces) >= 2 * LINE
    assert all(each.bottom <= page.height + 0.1 for page in pages for each in page.placed)
    printed = list(dict.fromkeys(each.item.block for each in placed))
    for index, one in enumerate(flow.blocks):
        if one.kind == "heading":
            assert set(printed[: printed.index(one)]) == set(flow.blocks[:index])
    for page in pages:
        feet = {each.x: each.item.block.kind for each in page.placed}
        assert "heading" not in feet.values()


def test_the_search_does_far_better_than_filling_each_page_in_turn():
    searched = in_turn = 0
    for seed in range(10):
        flow = chapter(seed, 1)
        searched += sum(each.badness for each in flaws(flow, paginate(flow)))
        columns, queue = Columns(flow, flow.area.height), tuple(map(Item, flow.blocks))
        while queue:
            page = fill_page(columns, queue)
            in_turn, queue = in_turn + flaws(flow, [page])[0].badness, page.rest
    assert searched < in_turn / 2


@pytest.mark.parametrize("kind", ["figure", "plate", "top", "foot"])
@pytest.mark.parametrize("seed", range(4))
def test_no_picture_across_the_page_passes_a_heading(seed, kind):
    flow, chance = chapter(seed, 2), random.Random(seed)
    blocks = list(flow.blocks)
    for index in sorted(chance.sample(range(len(blocks)), 12), reverse=True):
        if blocks[index].kind == "text":
            blocks.insert(index + 1, block(kind, 17, 1, may_float=True))
    pages = paginate(replace(flow, blocks=blocks))
    page_of = {p.item.block: n for n, page in reversed(list(enumerate(pages))) for p in page.placed}
    assert page_of.keys() == set(blocks)
    for index, heading in enumerate(blocks):
        if heading.kind == "heading":
            assert all(page_of[each] <= page_of[heading] for each in blocks[:index])
            assert all(page_of[each] >= page_of[heading] for each in blocks[index:])


def flow_of(blocks, columns=1):
    area = TextArea(0, 0, 0, 500, 42 * LINE, columns, 20, LINE, False, False)
    keep_lead_ins(blocks)
    return Flow(area, blocks, {}, None)


def test_a_paragraph_is_not_cut_early_to_lengthen_the_last_page():
    pages = paginate(flow_of([block("text", 47, 1, length=3000)]))
    assert [page.placed[0].height / LINE for page in pages] == [42, 5]


def test_a_heading_goes_with_a_table_that_two_paragraphs_introduce():
    heading, table = block("heading", 1, 1, level=2), block("figure", 20, 1)
    words = [block("text", 3, 1, length=200), block("text", 1, 1, length=30)]
    pages = paginate(flow_of([block("text", 26, 1, length=2000), heading, *words, table]))
    assert [each.item.block for each in pages[1].placed] == [heading, *words, table]


def test_tables_side_by_side_have_rows_of_much_the_same_height():
    short, long = (block("figure", lines, 2) for lines in (24, 35))
    for table in short, long:
        table.settings[2] = replace(table.settings[2], least_stretch=0.9)
    flow = flow_of([short, long, block("figure", 30, 2)], 2)
    stretches = [each.stretch for each in paginate(flow)[0].placed]
    assert len(stretches) == 2 and max(stretches) < 1.1 * min(stretches)


def test_art_is_offered_no_room_between_the_parts_of_a_paragraph():
    flow = flow_of([block("text", 60, 1, length=4000)])
    pages = paginate(flow, shortfall=0.3)
    rooms = page_facts(pages, flow.area)["free_room"]
    depths = [room["foot"] - room["columns"][0][2] for room in rooms.values()]
    assert pages[0].fullness < 0.8 and depths[0] == 0 < depths[-1]


def test_a_tables_rows_open_out_to_mend_a_hole(project):
    table = markdown_table(22, 5).replace("R22c4", "[last](#next)")
    text = f"# T\n\n{table}\n\n## Next\n\n{markdown_table(22, 5, 'S')}"
    pdf = build_handbook(project, text)
    first, last, usual = find(pdf, "R1c0"), find(pdf, "R22c0"), find(pdf, "S22c0")
    assert last.top - first.top > 1.1 * (usual.top - find(pdf, "S1c0").top)
    # Each row's text is still on its own stripe, and under its own link.
    page = page_image(pdf, 0, scale=2)
    for row in range(1, 23):
        found = find(pdf, f"R{row}c0")
        for y in found.top - 2, found.bottom + 2:
            is_white = page.getpixel((2 * found.right + 6, 2 * y)) == (255, 255, 255)
            assert is_white == (row % 2 == 1)
    with pikepdf.open(pdf) as document:
        _, bottom, _, top = (page.height / 2 - float(n) for n in document.pages[0].Annots[0].Rect)
    assert top < last.top < last.bottom < bottom


def test_a_bold_first_row_under_an_empty_header_is_the_header(project):
    rows = "".join(f"| **{n}** | {filler(1)} |\n" for n in range(60))
    pdf = build_handbook(project, f"# T\n\n| | |\n|-|-|\n| **Day** | **Omen** |\n{rows}")
    assert [found.page for found in find_all(pdf, "Omen")] == [0, 1]


def test_a_rule_under_a_heading_goes_with_it(project):
    section = f"## Heading\n\n---\n\nBody {filler(40)}"
    chapters = ["# C\n\n" + "Line\n\n" * n + section for n in range(8, 20)]
    texts = page_texts(build_handbook(project, *chapters, settings="paper: a6"))
    assert sum("Heading" in text for text in texts[2:]) >= 11
    assert all(("Heading" in text) == ("Body" in text) for text in texts)


def test_a_table_that_fits_a_page_is_not_started_at_the_foot_of_another(project):
    text = f"# T\n\n{filler(28)}\n\n## Trades\n\n{markdown_table(31, 4)}\n\n{filler(20)}"
    pdf = build_handbook(project, text)
    assert find(pdf, "R1c0").page == find(pdf, "R31c0").page == 1


def test_short_entries_stay_in_one_column(project):
    entries = (f"### Spell{n}x\n\n{filler(2 + n * 7 % 3)} End{n}x" for n in range(40))
    pdf = build_handbook(project, "# T\n\n" + "\n\n".join(entries), settings="paper: letter")
    for n in range(40):
        start, end = find(pdf, f"Spell{n}x"), find(pdf, f"End{n}x")
        assert (start.page, start.left > 300) == (end.page, end.left > 300)


def test_a_table_of_short_numbers_is_tightened_to_its_column(project):
    names = re.findall(r"\S+", "AC HD HP Move Att Dmg Save Mor Al XP No. Loot")
    table = f"|{'|'.join(names)}|\n|{'---|' * 12}\n|{'18|' * 12}"
    pdf = build_handbook(project, f"# T\n\n{table}\n\n{filler(40)}", settings="paper: letter")
    assert find(pdf, "Loot").right < 612 / 2
    assert len({round(each.top) for each in find_all(pdf, "18")}) == 1


def test_with_room_to_spare_pages_end_between_sections():
    def started_by_headings(noticed_hole):
        flows = [chapter(seed, 2) for seed in range(4)]
        pages = [page for flow in flows for page in paginate(flow, noticed_hole=noticed_hole)]
        return sum(page.placed[0].item.block.kind == "heading" for page in pages) / len(pages)

    assert started_by_headings(0.6) > 0.85 > started_by_headings(0.15) + 0.2
