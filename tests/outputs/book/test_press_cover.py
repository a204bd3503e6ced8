from contextlib import closing

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from rulewright.pdf.geometry import Rect
from rulewright.pdf.preflight.pdfx import claimed_standard
from rulewright.project.paper import A5
from tests.pdf.press.specimens import cmyk_profile, pixel
from tests.support import find, page_texts, picture

BOOK = "content/barrow"


def write(project, press, title="The Barrow", cover="{back: Too few torches.}", outputs="handbook"):
    project.write(
        f"{BOOK}/book.yaml",
        f"title: {title}\nauthors: Ann Author\ncover: {cover}\npress: {press}\n"
        f"outputs: {{{outputs}: {{}}}}",
    )
    project.write(f"{BOOK}/rules.md", "# Rules\n\nA torch burns for six turns.")
    return project.root / "build/barrow"


def test_the_cover_is_two_pages_a_spine_and_the_bleed(project):
    out = write(project, "{preset: lulu, spine: 0.5in}")
    project.build("--edition", "press")
    with pikepdf.open(out / "cover-press.pdf") as pdf:
        [page] = pdf.pages
        size = Rect.of(page.MediaBox).size
    assert (size.width, size.height) == pytest.approx((2 * (A5.width + 9) + 36, A5.height + 18))
    [words] = page_texts(out / "cover-press.pdf")
    assert (words.count("The Barrow"), words.count("Too few torches.")) == (3, 1)
    assert "Too few torches." not in " ".join(page_texts(out / "handbook-press.pdf"))


def test_the_spine_follows_the_page_count_and_a_thin_one_is_plain(project):
    out = write(project, "{pages_per_inch: 50}")
    project.build("--edition", "press")
    pages = len(page_texts(out / "handbook-press.pdf"))
    with pikepdf.open(out / "cover-press.pdf") as pdf:
        width = Rect.of(pdf.pages[0].TrimBox).size.width
    assert width == pytest.approx(2 * A5.width + 72 * pages / 50)
    assert page_texts(out / "cover-press.pdf")[0].count("The Barrow") == 2


def test_a_long_title_takes_the_spine_from_the_authors(project):
    title = "The Barrow of the Nine Kings Who Would Not Stay Buried Beneath the Whispering Moor"
    title += " and What Became of Their Heirs"
    out = write(project, "{preset: lulu, spine: 0.3in}", title=title)
    project.build("--edition", "press")
    [words] = page_texts(out / "cover-press.pdf")
    assert (words.count("Their Heirs"), words.replace(" ", "").count("ANNAUTHOR")) == (3, 1)


def test_the_art_bleeds_off_the_front_and_stays_off_the_back(project):
    out = write(
        project, "{binding: stapled, image_ppi: 1, least_image_ppi: 1}", cover="{art: a.png}"
    )
    Image.new("RGB", (148, 210), "blue").save(project.root / BOOK / "a.png")
    project.build("--edition", "press")
    cover = (out / "cover-press.pdf").read_bytes()
    blue = [pixel(cover, x, 300) == (0, 0, 255) for x in (417, 422, 2 * A5.width + 7)]
    assert blue == [False, True, True]


def test_a_book_with_a_see_through_picture_comes_out_as_pdf_x(project):
    out = write(project, "{preset: drivethrurpg, profile: press.icc, spine: 0.1in, min_pages: 1}")
    project.write(f"{BOOK}/press.icc", cmyk_profile())
    project.write(f"{BOOK}/rules.md", '# Rules\n\n<img src="a.png" alt="Mist" width="90">')
    Image.new("RGBA", (300, 300), (0, 90, 200, 99)).save(project.root / BOOK / "a.png")
    project.build("--edition", "press")
    for name in "handbook-press.pdf", "cover-press.pdf":
        with pikepdf.open(out / name) as pdf:
            assert claimed_standard(pdf) == "PDF/X-1a:2001"
        assert project.run("preflight", out / name, "--book", "barrow", "--strict").status == 0
    pages = page_texts(out / "handbook-press.pdf")
    assert (len(pages) % 4, pages[-1]) == (0, "")


@pytest.mark.parametrize("preset", ["lulu", "mixam", "copy-shop"])
def test_a_short_zine_suits_every_printer(project, preset):
    out = write(project, "{}", outputs="zine")
    project.build("--edition", "press", "--preset", preset)
    assert project.run("preflight", out / "zine-press.pdf", "--preset", preset).status == 0


def test_the_home_edition_suits_a_desk_printer(project):
    out = write(project, "{}")
    project.build("--edition", "home")
    outcome = project.run("preflight", out / "handbook-home.pdf", "--preset", "home")
    assert outcome.status == 0, outcome.err


def test_a_missing_profile_is_reported_where_it_is_named(project):
    write(project, "{profile: absent.icc}")
    outcome = project.run("build", "--edition", "press", "--jobs", "1")
    assert outcome.status == 1
    assert "book.yaml:4:18: error: there is no file" in outcome.err


def test_a_title_does_not_break_at_its_hyphen(project):
    out = write(project, "{}", title="A Barrow for the Much-Mourned")
    project.build("--only", "handbook,pdf")
    with closing(pypdfium2.PdfDocument(out / "handbook.pdf")) as pdf:
        covers = [pdf[index].get_textpage().get_text_bounded() for index in (0, len(pdf) - 1)]
    assert all("Much-Mourned" in words for words in covers)


def test_an_emblems_dice_take_a_size(project):
    faces = zip((17, 18, 19), ("", ', size="large"', ', size="huge"'), strict=True)
    emblem = " ".join(f"{{{{ die({face}, sides=20{size}) }}}}" for face, size in faces)
    pdf = write(project, "{}", cover=f"{{emblem: '{emblem}'}}") / "handbook.pdf"
    project.build("--only", "pdf")
    usual, large, huge = (n.right - n.left for n in (find(pdf, str(n)) for n in (17, 18, 19)))
    assert 1.2 * usual < large < huge / 1.2


def test_a_title_is_set_a_little_smaller_to_save_a_line(project):
    pdf = write(project, "{}", title="The Nine Mile Marsh", cover="{}") / "handbook.pdf"
    project.build("--only", "pdf", "--theme", "ink")
    assert find(pdf, "Nine").bottom == pytest.approx(find(pdf, "Mile").bottom, abs=2)


def test_a_coarse_picture_is_reported_for_a_zine_and_not_again_for_its_booklet(project):
    write(project, "{}", cover="{art: a.png}", outputs="zine")
    project.write(f"{BOOK}/a.png", picture(600, 850))
    outcome = project.run("build", "--edition", "press", "--jobs", "1")
    assert "zine-booklet-press.pdf" in outcome.out
    assert outcome.err.count("600 × 850 pixels") == 1
