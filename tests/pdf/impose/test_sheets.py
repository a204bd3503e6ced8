import pytest
from pikepdf import Array, Dictionary, Name, OutlineItem

from rulewright.diagnostics import BookError
from rulewright.pdf.impose.minizine import impose_minizine
from rulewright.pdf.impose.spreads import impose_spreads
from rulewright.project.paper import A4, A5, LETTER
from tests.pdf.press.specimens import numbered, pixel, saved, words_on_pages


def panels(count, sheet):
    data = saved(impose_minizine(numbered(count, paper=sheet.eighth), sheet))
    [((width, height), words)] = words_on_pages(data)
    rows = [[None] * 4, [None] * 4]
    for word, (x, y, upright) in words.items():
        assert upright == (y < height / 2)
        rows[upright][int(x / width * 4)] = int(word[1:])
    return rows


@pytest.mark.parametrize("sheet", [A4, LETTER])
def test_minizine_order(sheet):
    assert panels(8, sheet) == [[5, 4, 3, 2], [6, 7, 8, 1]]


def test_a_short_minizine_keeps_its_back_cover_last():
    assert panels(6, A4) == [[5, 4, 3, 2], [None, None, 6, 1]]


def test_a_ninth_page_is_an_error():
    with pytest.raises(BookError, match="holds 8 pages, not 9"):
        impose_minizine(numbered(9), A4)


def test_the_slit_is_marked_across_the_middle_panels_only():
    data = saved(impose_minizine(numbered(8, paper=LETTER.eighth), LETTER))
    inked = [min(pixel(data, x, y)[0] for y in (305.5, 306.5)) < 250 for x in (100, 200, 584, 700)]
    assert inked == [False, True, True, False]


@pytest.mark.parametrize(
    ("count", "spreads"), [(1, ["p1"]), (4, ["p1", "p2 p3", "p4"]), (5, ["p1", "p2 p3", "p4 p5"])]
)
def test_spreads(count, spreads):
    sides = words_on_pages(saved(impose_spreads(numbered(count))))
    assert [" ".join(sorted(words, key=words.get)) for _, words in sides] == spreads
    widths = [len(spread.split()) * A5.width for spread in spreads]
    assert [size[0] for size, _ in sides] == pytest.approx(widths, abs=0.01)


def test_spreads_keep_links_and_bookmarks():
    pdf = numbered(6)
    fifth = Array([pdf.pages[4].obj, Name.XYZ, 0, 99, None])
    pdf.pages[2].Annots = [
        Dictionary(Subtype=Name.Link, Rect=[10, 20, 30, 40], Dest=fifth),
        Dictionary(Subtype=Name.Link, Rect=[0, 0, 9, 9], A={"/URI": "https://example.org"}),
    ]
    with pdf.open_outline() as outline:
        outline.root.append(OutlineItem("Combat", 0))
        outline.root[0].children.append(OutlineItem("Morale", fifth))
    spreads = impose_spreads(pdf)
    inward, outward = spreads.pages[1].Annots
    assert list(map(float, inward.Rect)) == pytest.approx([A5.width + 10, 20, A5.width + 30, 40])
    assert outward.A.URI == "https://example.org"
    [morale] = spreads.open_outline().root[0].children
    assert inward.Dest[0].objgen == morale.destination[0].objgen == spreads.pages[2].obj.objgen
