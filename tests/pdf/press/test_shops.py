"""Whole books, built for the bundled print shops."""

import io
import re

import pikepdf
import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw

from rulewright.project.paper import A5, Paper
from tests.pdf.press.pdfx_rules import assert_pdfx
from tests.pdf.press.specimens import cmyk_profile, document, pixel, saved
from tests.support import (
    filler,
    find,
    find_all,
    page_texts,
    picture,
    type_sizes,
    write_handbook,
)

BOOK = "content/game"


def write(project, press, text="# Rules\n\nA torch burns.", more="", outputs="handbook: {}"):
    project.write(
        f"{BOOK}/book.yaml", f"title: Game\npress: {press}\noutputs: {{{outputs}}}\n{more}"
    )
    project.write(f"{BOOK}/rules.md", text.encode())
    return project.root / "build/game"


def press_build(project):
    return project.run("build", "--edition", "press", "--jobs", "1")


def test_the_profile_that_drivethrurpg_names_gives_pdf_x(project):
    press = "{preset: drivethrurpg, pad_to: 18, spine: 0.1in}"
    text = (
        '# Rules\n\n<img src="a.png" alt="Mist" width="60"> <img src="b.jpg" alt="Sea" width="60">'
    )
    out = write(project, press, text, "theme: manual")
    Image.new("RGBA", (200, 200), (0, 90, 200, 99)).save(project.root / BOOK / "a.png")
    project.write(f"{BOOK}/b.jpg", picture(200, 200, "red", "JPEG"))
    refused = press_build(project).err
    assert refused.count("asks for PDF/X-1a") == 1
    assert "get `CGATS21_CRPC1.icc` from DriveThruRPG, and put it beside book.yaml" in refused
    project.write(f"{BOOK}/CGATS21_CRPC1.icc", cmyk_profile("CGATS21_CRPC1.icc", version=4))
    project.build("--edition", "press")
    for name in "handbook-press.pdf", "cover-press.pdf":
        assert_pdfx((out / name).read_bytes(), "CGATS21-2-CRPC1")
    assert len(page_texts(out / "handbook-press.pdf")) == 20


@pytest.mark.parametrize(
    ("press", "outputs", "refusal", "setting"),
    [
        ("lulu", "handbook: {paper: 5x7.3in}", "no book of the size 5x7.3in", "paper: 5x8in"),
        ("kdp", "handbook: {}", "glues no fewer than 24", "pad_to: 24"),
    ],
)
def test_a_book_that_the_shop_cannot_make_is_refused_with_one_that_it_can(
    project, press, outputs, refusal, setting
):
    write(project, f"{{preset: {press}}}", outputs=outputs)
    outcome = press_build(project)
    assert outcome.status == 1 and refusal in outcome.err and f"`{setting}`" in outcome.err
    if setting.startswith("paper"):
        write(project, f"{{preset: {press}}}", outputs=f"handbook: {{{setting}}}")
    else:
        write(project, f"{{preset: {press}, {setting}}}", outputs=outputs)
    project.build("--edition", "press")


def test_a_shop_that_does_not_staple_refuses_a_zine_only_if_it_is_the_book(project):
    write(project, "{preset: kdp}", outputs="zine: {}")
    assert "Amazon KDP does not staple" in press_build(project).err
    write(project, "{preset: kdp}", outputs="zine: {}, handbook: {}")
    project.build("--edition", "press", "--only", "zine")


def test_a_thick_book_gets_its_wider_gutter(project):
    press = "press: {wider_gutters: {3: 1in}}"
    write_handbook(
        project,
        "# One\n\nFirst",
        "# Two\n\nB",
        "# Three\n\nC",
        manifest=press,
        settings="chapters_start: new-page",
    )
    project.build("--edition", "press")
    assert find(project.root / "build/game/handbook-press.pdf", "First").left > 9 + 72


def test_a_page_that_is_full_on_screen_fits_in_the_shops_margins(project):
    def build(sentences, *words):
        settings = "paper: a6, smallest_type: 9pt, type_size: 9pt"
        press = "press: {safe_margin: 0.5in, gutter: 0.2in}"
        write_handbook(
            project, f"# Rules {{.page}}\n\n{filler(sentences)}", settings=settings, manifest=press
        )
        return project.run("build", "--strict", "--jobs", "1", "--only", "pdf", *words).status

    assert (build(FULL + 3), build(FULL), build(FULL, "--edition", "press")) == (1, 0, 0)
    pdf = project.root / "build/game/handbook-press.pdf"
    assert page_texts(pdf)[0].count("tower") == FULL
    assert 7 < min(type_sizes(pdf, 0)) < 9


FULL = 26


def colour_of(pdf, word):
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            text = page.get_textpage()
            if match := text.search(word).get_next():
                levels = [raw.c_uint() for _ in range(4)]
                raw.FPDFText_GetFillColor(text, match[0], *levels)
                return tuple(level.value for level in levels[:3])
    return None


@pytest.mark.parametrize(
    ("more", "edition", "colour"),
    [
        ("", "digital", (28, 26, 25)),
        ("", "home", (0, 0, 0)),
        ("theme: riso\nspot_art: none", "home", (0, 0, 0)),
        ('colours: {ink: "#202020"}', "press", (0, 0, 0)),
        ('colours: {ink: "#502000"}', "home", (80, 32, 0)),
    ],
)
def test_printed_text_is_black_unless_the_author_chose_a_colour(project, more, edition, colour):
    write_handbook(project, "# Rules\n\nA torch burns.", manifest=more, settings="paper: a6")
    project.build("--edition", edition, "--only", "pdf")
    [pdf] = project.root.glob("build/game/handbook*.pdf")
    assert colour_of(pdf, "torch") == colour


def test_with_no_profile_mixam_gets_the_screens_colours_and_black_on_one_plate(project):
    text = '# Rules\n\n## Light\n\nA torch burns. <img src="a.png" alt="Sea" width="30">'
    write_handbook(project, text, manifest='colours: {accent: "#008080"}\npress: {preset: mixam}')
    project.write(f"{BOOK}/a.png", picture(200, 200, "teal"))
    project.build("--edition", "press")
    pdf = project.root / "build/game/handbook-press.pdf"
    assert colour_of(pdf, "Light") == (0, 128, 128)
    with pikepdf.open(pdf) as opened:
        content = opened.pages[0].Contents.read_bytes()
    assert re.search(rb"\b0 g\b", content) and not re.search(rb"\b0 0 0 rg", content)
    write_handbook(project, text, manifest="press: {preset: mixam, colour: cmyk}")
    assert "warning: with no profile, CMYK colours will not match" in press_build(project).err


def template(height=A5.height + 18):
    """A sheet with a blue bleed around a pink cover whose spine is 0.5 in, a key, and a mark."""
    width = 2 * A5.width + 18 + 36
    content = f"0.8 0.9 1 rg 150 200 {width} {height} re f "
    content += f"1 0.85 0.85 rg 170 220 {width - 40} {height - 40} re f 20 20 30 30 re f "
    return saved(document(content + "0 g 90 20 30 30 re f", paper=Paper(1080, 864), bleed=0))


def test_the_cover_goes_where_the_template_shows_and_takes_its_spine(project):
    press = "{preset: lulu, cover_on_sheet: true, cover_template: t.pdf, spine_pages: 4}"
    out = write(project, press, more='colours: {accent: "#004000"}')
    project.write(f"{BOOK}/t.pdf", template())
    project.build("--edition", "press")
    data = (out / "cover-press.pdf").read_bytes()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        x, y, right, top = map(float, pdf.pages[0].MediaBox)
        trim = [
            float(edge) - origin
            for edge, origin in zip(pdf.pages[0].TrimBox, [x, y] * 2, strict=True)
        ]
    assert (right - x, top - y) == pytest.approx((1080, 864))
    assert trim == pytest.approx([159, 209, 159 + 2 * A5.width + 36, 209 + A5.height], abs=0.5)
    seen = [pixel(data, x + across, y + up) for across, up in [(153, 203), (147, 197), (100, 30)]]
    assert seen == [(0, 64, 0), (255, 255, 255), (0, 0, 0)]


@pytest.mark.parametrize(
    ("settings", "data", "message"),
    [
        ("spine_pages: 8", template(), "`cover_template` is for 8 pages"),
        ("spine: 0.3in", template(), "has a spine of 0.5"),
        ("spine: 0.3in, cover_at: [9in, 0]", template(), "off this template"),
        ("", template(400), "has no place for a cover"),
        ("", b"PK", "is not a PDF"),
    ],
    ids=["pages", "spine", "corner", "size", "damaged"],
)
def test_a_template_that_does_not_suit_the_book(project, settings, data, message):
    write(project, f"{{cover_template: t.pdf, page_multiple: 4, {settings}}}")
    project.write(f"{BOOK}/t.pdf", data)
    outcome = press_build(project)
    assert outcome.status == 1 and message in outcome.err


def test_a_template_that_would_take_hours_to_draw_is_refused(project, monkeypatch):
    monkeypatch.setattr("rulewright.pdf.press.cover_template.MOST_SECONDS", 0.2)
    write(project, "{cover_template: t.pdf}")
    shapes = "0 0 m 1000 9 l 500 800 l f " * 100_000
    project.write(f"{BOOK}/t.pdf", saved(document(shapes, paper=Paper(1080, 864), bleed=0)))
    assert "takes too much time or memory" in press_build(project).err


def test_the_back_keeps_clear_of_the_shops_barcode(project):
    def foot_of_text(press):
        out = write(project, press, more=f"cover: {{back: {filler(13)}}}")
        project.build("--edition", "press")
        return find_all(out / "cover-press.pdf", "tower")[-1].bottom

    assert foot_of_text("{adds_barcode: true}") < min(
        foot_of_text("{}") - 30, A5.height - 1.45 * 72
    )
