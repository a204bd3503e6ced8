"""Books in a language that is written from right to left."""

import pikepdf
import pytest

from rulewright.theme.direction import direction_of
from tests.support import find, find_all, page_image, words_without_ink

ROAD = "הדרך מתפתלת ביער ובביצה אל המגדל הישן. "
MIDDLE = 210


@pytest.mark.parametrize(
    ("language", "direction"),
    [("he", "rtl"), ("ar-EG", "rtl"), ("pa-Arab", "rtl"), ("ug-Latn", "ltr"), ("hr", "ltr")],
)
def test_the_language_or_its_script_sets_the_direction(language, direction):
    assert direction_of(language) == direction


def write(project, text, outputs, language="he"):
    project.write("content/game/1.md", f"# קרב\n\n{text}".encode())
    project.write(
        "content/game/book.yaml", f"title: מגדל\nlanguage: {language}\noutputs: {outputs}"
    )


def test_words_columns_and_folios_run_from_the_right(project):
    text = f"AAA ו**שתיים** BBB שלוש Old **School** rules ארבע\n\n{ROAD * 50}\n\nZZZ"
    write(project, text, "{handbook: {cover: false, columns: 2}}")
    project.build()
    pdf = project.root / "build/game/handbook.pdf"
    words = {word: find(pdf, word).left for word in ["AAA", "BBB", "Old", "School", "rules", "ZZZ"]}
    assert sorted(words, key=words.get) == ["ZZZ", "Old", "School", "rules", "BBB", "AAA"]
    assert words["ZZZ"] < MIDDLE < words["Old"]
    # The wider margin is at the binding, on the right of page 1.
    assert find(pdf, "1").left < 2 * MIDDLE - find(pdf, "AAA").right - 5
    with pikepdf.open(pdf) as document:
        assert document.Root.ViewerPreferences.Direction == "/R2L"
    assert 'dir="rtl"' in (project.root / "build/game/web/index.html").read_text("utf-8")


def test_a_hebrew_phrase_keeps_its_order_in_an_english_book(project):
    write(project, "Say א **ש** ת now", "{handbook: {cover: false}}", language="en")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    lefts = [find(pdf, word).left for word in ["Say", "ת", "ש", "א", "now"]]
    assert lefts == sorted(lefts)


def test_a_sign_stays_before_its_number_in_a_cell(project):
    write(project, "| תוסף | שם |\n|---|---|\n| +7 | אחד |", "{handbook: {cover: false}}")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    bonus = find(pdf, "+7")
    assert bonus.right - bonus.left > 6


def test_a_page_number_stays_clear_of_its_neighbours(project):
    text = "ראו {{ ref('x') }} ואז ZZZ\n\n\\page\n\nא\n\n\\page\n\n## מסע {#x}"
    write(project, text, "{handbook: {contents: 0}}")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    number, label = min(find_all(pdf, "4"), key=lambda found: found.top), find(pdf, "p")
    assert find(pdf, "ZZZ").right < label.left and 0 < number.left - label.right < 12


def test_a_booklet_is_bound_on_the_right(project):
    pages = "\n\n\\page\n\n".join(f"P{number}" for number in range(1, 5))
    write(project, pages, "{zine: {paper: a5, cover: false, spreads: true}}")
    project.build("--only", "pdf")
    booklet, spreads = (project.root / f"build/game/zine-{n}.pdf" for n in ("booklet", "spreads"))
    assert find(booklet, "P1").left < find(booklet, "P4").left
    assert find(booklet, "P3").left < find(booklet, "P2").left
    assert find(spreads, "P3").left < find(spreads, "P2").left


def test_a_press_edition_has_its_bleed_and_its_front_cover_on_the_left(project):
    write(project, ROAD, "{handbook: {}}\nauthors: [Front]\npress: {bleed_edges: outer}")
    project.build("--edition", "press")
    with pikepdf.open(project.root / "build/game/handbook-press.pdf") as pdf:
        first = pdf.pages[0]
        assert first.BleedBox[0] < first.TrimBox[0] and first.BleedBox[2] == first.TrimBox[2]
    assert find(project.root / "build/game/cover-press.pdf", "FRONT").right < 2 * MIDDLE


def test_every_output_prints(project):
    assert project.run("new", "game").status == 0
    [manifest] = project.root.rglob("book.yaml")
    manifest.write_text(f"{manifest.read_text('utf-8')}\nlanguage: he\n", "utf-8")
    project.build(manifest.parent)
    pdfs = list(project.root.rglob("*.pdf"))
    assert len(pdfs) >= 3 and not any(map(words_without_ink, pdfs))


@pytest.mark.parametrize(
    ("language", "title", "fact"), [("he", "Attack", "Twice"), ("en", "א", "ב")]
)
def test_a_key_fact_is_at_the_far_end_of_a_heading_in_the_other_script(
    project, language, title, fact
):
    write(project, f'## {title} {{fact="{fact}"}}\n\nAAA', "{handbook: {cover: false}}", language)
    project.build("--only", "pdf")
    pdf = project.root / "build/game/handbook.pdf"
    title_left, fact_left = (find_all(pdf, words)[-1].left for words in (title, fact))
    assert (
        (title_left > MIDDLE > fact_left) if language == "he" else title_left < MIDDLE < fact_left
    )


@pytest.mark.parametrize("theme", ["tome", "dungeon"])
def test_a_drawn_cover_stays_in_its_frame_and_every_line_starts_at_the_margin(project, theme):
    outputs = "{handbook: {paper: a6, contents: 0}}"
    manifest = f"title: ספר החרבות\nlanguage: he\ntheme: {theme}\noutputs: {outputs}"
    project.write("content/game/book.yaml", manifest.encode())
    text = "# חרבות ומגנים\n\n" + "הטל קובייה וספור את התוצאה. " * 130
    project.write("content/game/1.md", text.encode())
    project.build("--only", "pdf")
    ink = page_image(project.root / "build/game/handbook.pdf", 2, 2).convert("L")
    ink = ink.point(lambda grey: 255 * (grey < 100))
    strips = (ink.crop((100, top, ink.width, top + 25)) for top in range(150, 600, 25))
    starts = [strip.getbbox()[2] for strip in strips]
    assert max(starts) - min(starts) < 4
