import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright.diagnostics import Report
from rulewright.pdf.impose.booklet import booklet_sides, impose_booklet
from rulewright.project.paper import A4, LETTER, MM, parse_paper
from rulewright.project.printing import Booklet
from tests.pdf.press.specimens import document, numbered, pixel, saved, words_on_pages


def imposed(pdf, back_cover=False, **options):
    return saved(impose_booklet(pdf, Booklet(**options), Report(), back_cover))


def halves(side, turned):
    """The words on the left and the right of a side, after turning it on its head if asked."""
    (width, _), words = side
    found = [None, None]
    for word, (x, _, upright) in words.items():
        assert upright != turned, f"{word} is upside down"
        found[(x > width / 2) != turned] = word
    return found


def fold_and_read(data, options):
    """Print the sheets, nest each signature, fold it, and leaf through."""
    sides = words_on_pages(data)
    if options.duplex:
        fronts, backs = sides[::2], sides[1::2]
    else:
        fronts, backs = sides[: len(sides) // 2], sides[len(sides) // 2 :]
        backs = backs[::-1] if options.reverse_backs else backs
    width, height = sides[0][0]
    top_is_long = width > height
    # Turned over its top edge, a sheet's back is on its head for a reader who leafs sideways.
    turned = (options.flip == "long-edge") == top_is_long
    sheets = [(halves(f, False), halves(b, turned)) for f, b in zip(fronts, backs, strict=True)]
    per_bundle = options.signature // 4 if options.signature else len(sheets)
    read = []
    for start in range(0, len(sheets), per_bundle):
        bundle = []
        for outside, inside in reversed(sheets[start : start + per_bundle]):
            bundle = [outside[1], inside[0], *bundle, inside[1], outside[0]]
        read += bundle
    return read


def expected(count, back_cover):
    pages, blanks = [f"p{n}" for n in range(1, count + 1)], [None] * (-count % 4)
    return pages[:-1] + blanks + pages[-1:] if back_cover and count > 1 else pages + blanks


def test_every_count_from_1_to_200_folds_into_reading_order():
    pdf = numbered(200)
    for count in range(200, 0, -1):
        options = Booklet(
            flip=("short-edge", "long-edge")[count % 3 == 0],
            signature=(None, None, 8, 16, 20)[count % 5],
        )
        back_cover = count % 7 < 3
        data = saved(impose_booklet(pdf, options, Report(), back_cover))
        assert fold_and_read(data, options) == expected(count, back_cover)
        del pdf.pages[-1]


@settings(max_examples=40)
@given(
    count=st.integers(1, 40),
    back_cover=st.booleans(),
    paper=st.sampled_from(["a5", "half-letter", "a6", "letter", "a7 landscape"]),
    options=st.builds(
        Booklet,
        paper=st.sampled_from([None, A4, LETTER]),
        flip=st.sampled_from(["short-edge", "long-edge"]),
        duplex=st.booleans(),
        reverse_backs=st.booleans(),
        signature=st.sampled_from([None, 4, 8, 12]),
        creep=st.sampled_from([0.0, 0.3]),
    ),
)
def test_any_settings_fold_into_reading_order(count, back_cover, paper, options):
    pdf = numbered(count, paper=parse_paper(paper))
    data = saved(impose_booklet(pdf, options, Report(), back_cover))
    assert fold_and_read(data, options) == expected(count, back_cover)


@pytest.mark.parametrize(
    ("back_cover", "order"),
    [
        (False, [(None, 1), (2, None), (6, 3), (4, 5)]),
        (True, [(6, 1), (2, None), (None, 3), (4, 5)]),
    ],
)
def test_six_pages(back_cover, order):
    sides = booklet_sides(6, Booklet(), back_cover)
    assert [tuple(p if p is None else p + 1 for p in (s.left, s.right)) for s in sides] == order


@pytest.mark.parametrize(("paper", "sheet"), [("a5", A4), ("half-letter", LETTER), ("a6", A4)])
def test_pages_keep_their_size_and_meet_at_the_fold(paper, sheet):
    page = parse_paper(paper)
    pdf = numbered(4, paper=page)
    alone = words_on_pages(saved(pdf))[0][1]["p1"][0]
    size, words = words_on_pages(imposed(pdf))[0]
    assert size == pytest.approx((sheet.height, sheet.width), abs=0.01)
    assert words["p1"][0] == pytest.approx(sheet.height / 2 + alone, abs=0.02)
    assert words["p1"][0] - words["p4"][0] == pytest.approx(page.width, abs=0.02)


def test_creep_moves_inner_sheets_towards_the_fold_and_restarts_with_each_signature():
    sides = words_on_pages(imposed(numbered(24), creep="0.5mm", signature=12))
    x = {word: place[0] for _, words in sides for word, place in words.items()}
    assert x["p1"] - x["p5"] == pytest.approx(1 * MM, abs=0.02)
    assert x["p8"] - x["p12"] == pytest.approx(1 * MM, abs=0.02)
    assert x["p13"] == pytest.approx(x["p1"])


def test_bleed_does_not_cross_the_fold():
    data = imposed(document("1 0 0 rg -9 -9 999 999 re f", "", "", ""))
    assert pixel(data, A4.height / 2 + 3, 300) == (255, 0, 0)
    assert pixel(data, A4.height / 2 - 3, 300) == (255, 255, 255)


@pytest.mark.parametrize(("paper", "marked"), [("a6", True), ("a5", False)])
def test_cut_marks_only_where_there_is_paper_to_cut_off(paper, marked):
    pdf = impose_booklet(numbered(4, paper=parse_paper(paper)), Booklet(), Report())
    assert (b" l S" in pdf.pages[0].Contents.read_bytes()) == marked


def test_shrinking_is_reported():
    report = Report()
    impose_booklet(numbered(4, paper=LETTER), Booklet(), report)
    assert "reduced to 64%" in report.warnings[0].message
