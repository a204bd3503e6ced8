"""What is painted must be seen: covered, clipped or faint text and pictures are errors."""

import io

import pikepdf
import pytest

from rulewright.typeset.assembly.visibility import PlacedMark, find_unseen
from rulewright.typeset.painting import MARK_SWITCH
from tests.support import (
    assert_pdf_ua,
    build_handbook,
    filler,
    page_image,
    page_texts,
    picture,
    words_without_ink,
    write_handbook,
)

SECRET, BELL = "Some *secret* text", "![A bell](bell.png){width=30%}"
UNSEEN, SMALL = "“secret” cannot be seen", "is too small to be seen"
NO_PICTURE = "this picture cannot be seen"
LAID_OVER = "position: absolute; inset: 0; content:"
LOSSES = {
    "white on white": ("em { color: white }", SECRET, UNSEEN),
    "dark on dark": ("em { background: #222 }", SECRET, UNSEEN),
    "on a dark page": ("@page { background: #222 } h1 { color: white }", "secret", UNSEEN),
    "in the chapter": ("", 'Some <span style="color: #fff">secret</span> text', UNSEEN),
    "transparent": ("em { color: transparent }", SECRET, UNSEEN),
    "faint": ("em { opacity: 0.03 }", SECRET, UNSEEN),
    "tiny": ("em { font-size: 1px }", SECRET, SMALL),
    "squeezed": ("em { letter-spacing: -0.45em }", SECRET, SMALL),
    "words piled up": ("em { word-spacing: -3em }", "*Two words*", "over one another"),
    "clipped": ("main p { position: absolute; clip: rect(0, 20px, 20px, 0) }", SECRET, "seen"),
    "clamped": ("main p { line-clamp: 1 }", filler(3), "is not on any page"),
    "one letter under a box": (
        f"em {{ position: relative }} main p {{ position: relative }}"
        f"main p::after {{ {LAID_OVER} ''; left: 30pt; width: 6pt; background: white }}",
        SECRET,
        UNSEEN,
    ),
    "under added text": (
        f"main p {{ position: relative }} main p::after {{ {LAID_OVER} '█████' }}",
        SECRET,
        "cannot be seen",
    ),
    "under slanted text": (
        "main p + p { transform: rotate(20deg); margin-top: -1em }",
        f"{filler(1)}\n\n{filler(1)}",
        "cannot be seen",
    ),
    "under a picture": (
        "figure { position: relative; margin-top: -2em } img { width: 100% !important }",
        f"{SECRET}\n\n{BELL}",
        "cannot be seen",
    ),
    "a list's numbers": ("li::marker { color: white }", "1. One", "“1.” cannot be seen"),
    "a chart's labels": (".plot { background: #222 }", "{{ chart('2d6') }}", "cannot be seen"),
    "transparent picture": ("img { opacity: 0 }", BELL, NO_PICTURE),
    "picture of no height": ("img { height: 0 }", BELL, SMALL),
    "picture moved out": ("img { object-fit: none; object-position: 900px 0 }", BELL, NO_PICTURE),
    "picture under a box": (
        f"figure {{ position: relative }} figure::after {{ {LAID_OVER} ''; background: white }}",
        BELL,
        NO_PICTURE,
    ),
    "picture under a picture": (
        "figure { position: absolute; margin: 0 }",
        f"{BELL}\n\n![Another](blue.png){{width=60%}}",
        NO_PICTURE,
    ),
}


def write(project, css, text, **named):
    project.write("content/game/own.css", css)
    project.write("content/game/bell.png", picture(300, 300, "red"))
    project.write("content/game/blue.png", picture(300, 300, "blue"))
    far = ["# Near\n\nA\n\n\\page\n\nB", "# Far"] if "ref('far')" in text else []
    write_handbook(project, f"# T\n\n{text}", *far, manifest="css: own.css", **named)


@pytest.mark.parametrize(("css", "text", "message"), LOSSES.values(), ids=LOSSES)
def test_what_cannot_be_seen_is_an_error_at_its_line(project, css, text, message):
    write(project, css, text, settings="paper: a6")
    outcome = project.run("build", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 1
    assert outcome.err.count("content/game/1.md:3:1: error:") == 1, outcome.err
    assert message in outcome.err


BOX = "> [!note]\n> See {{ ref('far') }} and {{ die(5) }}. " + " Then: ".join([filler(2)] * 2)
SOUND = {
    "floated picture": ("figure { float: right }", BELL),
    "floated in its figure": ("img { float: left }", BELL),
    "positioned picture": ("figure { position: absolute; right: 0; top: 90pt }", BELL),
    "turned picture": ("figure { position: relative; transform: rotate(5deg) }", BELL),
    "picture in a line's block": ("figure { display: inline-block }", BELL),
    "floated box at a page's foot": (
        ".box { float: right; width: 50% }",
        f"{filler(18)}\n\n{BOX}\n\n{BELL}",
    ),
    "translucent box": (".box { opacity: 0.8 }", f"{BOX}\n\n{BELL}"),
    "translucent reference": ("a { opacity: 0.7 }", f"{BOX}\n\n{BELL}"),
    "slanted box": (".box { transform: rotate(3deg); margin: 2em }", f"{BOX}\n\n{BELL}"),
    "pale text": ("main p { color: #bbb }", f"{BOX}\n\n{BELL}"),
    "other colour spaces": (
        ":root { --accent: oklch(45% 0.1 250) } a { color: device-cmyk(0 0 0 1) }",
        f"{BOX}\n\n{BELL}",
    ),
    "struck out": ("p { text-decoration: underline line-through }", f"{BOX}\n\n{BELL}"),
    "paper drawn behind": (
        "body::before { content: ''; position: fixed; inset: -60pt; z-index: -1; background: #fed }"
        "div { background: #fed }",
        f"{BOX}\n\n{BELL}",
    ),
}


@pytest.mark.parametrize(("css", "text"), SOUND.values(), ids=SOUND)
def test_what_a_style_only_moves_or_tints_is_printed(project, css, text):
    write(project, css, text, settings="paper: a6")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    texts = page_texts(pdf)
    assert words_without_ink(pdf) == []
    assert " ".join(texts).count("road") == text.count("road")
    assert (f"Far, p. {len(texts)}" in " ".join(texts)) == (BOX in text)
    colours = [c for n in range(len(texts)) for c in page_image(pdf, n).getcolors(2**20)]
    red = sum(count for count, colour in colours if colour[0] > 250 and max(colour[1:]) < 5)
    assert red == pytest.approx((0.3 * 242) ** 2, rel=0.1)


def test_a_translucent_picture_is_painted_so(project):
    write(project, "figure { opacity: 0.5 }", BELL)
    project.build("--only", "pdf")
    colours = sorted(page_image(project.root / "build/game/handbook.pdf").getcolors(2**20))
    assert colours[-2][1] == pytest.approx((255, 127, 127), abs=2)


def test_an_error_in_what_we_add_names_the_style_sheet(project):
    write(project, ".furniture .folio { color: white }", "Text")
    outcome = project.run("build", "--jobs", "1")
    assert "content/game/book.yaml:2:6: error: a page or chapter number cannot be" in outcome.err


def test_a_running_head_may_not_cover_the_text(project):
    write(project, ".running-head { height: 200pt; background: white }", "Text")
    outcome = project.run("build", "--jobs", "1")
    assert "book.yaml:2:6: error: the text under a running head cannot be seen" in outcome.err


def test_a_raised_initial_leaves_the_folio_alone(project):
    project.write("content/game/own.css", "p::first-letter { font-size: 3em }")
    [text] = page_texts(build_handbook(project, "# T\n\nText", manifest="css: own.css"))
    assert text.endswith("ext 1")


def write_every_output(project, css):
    project.write("content/game/own.css", css)
    project.write("content/game/1.md", f"# Rules\n\n## Travel\n\n{filler(3)}")
    project.write("content/game/screen.yaml", "panels: [{blocks: [{table: gear}]}]")
    project.write("content/game/sheet.yaml", "sections: [{title: Hero, fields: {notes: notes}}]")
    project.write(
        "tables/game/t.yaml", "tables: {gear: {columns: [Item, Cost], rows: [[Rope, 2 gp]]}}"
    )
    project.write(
        "content/game/book.yaml",
        """
        title: Game
        css: own.css
        outputs:
          handbook: {}
          zine: {}
          minizine: {}
          screen: {}
          sheet: {}
          cards: {decks: [{table: gear}]}
        """,
    )


CREAM = (0xF4, 0xEC, 0xD8)


@pytest.mark.parametrize(
    ("selector", "edition"), [("body", "press"), ("html", "digital"), ("@page", "home")]
)
def test_a_page_colour_lies_under_the_text_and_fills_the_paper(project, selector, edition):
    write_every_output(project, f"{selector} {{ background: #f4ecd8 }}")
    project.build("--only", "pdf", "--edition", edition)
    pdfs = {path.stem.removesuffix(f"-{edition}"): path for path in project.root.rglob("*.pdf")}
    assert {"handbook", "zine", "minizine", "screen", "sheet", "cards"} <= pdfs.keys()
    for name, pdf in pdfs.items():
        assert words_without_ink(pdf) == [], name
    for name, index in ("handbook", 1), ("handbook", 2), ("zine", 1), ("screen", 0), ("sheet", 0):
        page = page_image(pdfs[name], index)
        foot = page.crop((0, page.height - 4, page.width - 1, page.height - 1))
        assert [colour for _, colour in foot.getcolors()] == [CREAM], name
    for name in "minizine", "cards":
        assert CREAM in [
            colour for _, colour in sorted(page_image(pdfs[name]).getcolors(9999))[-3:]
        ]


@pytest.mark.parametrize("output", ["handbook", "zine", "minizine", "screen", "sheet", "cards"])
def test_every_output_is_checked(project, output):
    write_every_output(project, "* { color: white !important }")
    outcome = project.run("build", "--only", output, "--jobs", "1")
    errors = [line for line in outcome.err.splitlines() if "error:" in line]
    assert errors and all("cannot be seen" in line for line in errors)
    assert all(line.startswith(("content/game/", "tables/game/")) for line in errors)


def test_a_ground_translucent_boxes_and_repeated_cells_keep_the_book_pdf_ua(project):
    css = "body { background: url(bell.png) no-repeat, #fed } .box, figure { opacity: 0.8 }"
    rows = "".join(f"<tr><td>Row {number}</td></tr>" for number in range(40))
    table = (
        f'<table><tr><th>A</th><th>B</th></tr><tr><td rowspan="41">All</td><td>x</td></tr>{rows}'
    )
    write(project, css, f"{BOX}\n\n{BELL}\n\n{table}</table>", settings="paper: a6")
    project.write("content/game/bell.png", picture(90, 90, "pink"))
    project.build("--only", "pdf")
    assert_pdf_ua(project.root / "build/game/handbook.pdf")


def test_a_narrow_figure_is_seen_wherever_it_falls_on_the_pixels():
    """A4 is not a whole number of points wide, so its picture is slightly stretched."""
    places = [(400 + 9.98 * (n % 18) + n / 400, 100 + 12.01 * (n // 18)) for n in range(400)]
    bars = "".join(f"{MARK_SWITCH} {x:.3f} {y:.3f} 2.98 4.84 re f\n" for x, y in places)
    with pikepdf.new() as pdf:
        pdf.add_blank_page(page_size=(595.276, 841.89)).Contents = pdf.make_stream(bars.encode())
        pdf.save(proof := io.BytesIO(), compress_streams=False)
    marks = [
        PlacedMark(0, ((x, y + 4.84), (x, y), (x + 2.98, y), (x + 2.98, y + 4.84)), "text", "9", 0)
        for x, y in places
    ]
    assert find_unseen(proof.getvalue(), marks, {}, set()) == {}
