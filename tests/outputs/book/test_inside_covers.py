import pytest

from rulewright.project.paper import A5
from tests.support import filler, find, page_image, page_texts, picture, readable

BOOK = "content/fen"
BOTH = "inside_front: reference.md, inside_back: map.md"


def write(project, cover=BOTH, more="", reference="See {{ ref('Eels') }}."):
    project.write(f"{BOOK}/book.yaml", f"title: Fen\ncover: {{{cover}}}\n{more}")
    project.write(f"{BOOK}/1.md", "# Travel\n\nOpen {{ ref('The map') }}.")
    project.write(f"{BOOK}/2.md", "# Eels\n\nCheck {{ ref('At a glance') }}.")
    project.write(f"{BOOK}/reference.md", f"# At a glance\n\n{reference}")
    project.write(f"{BOOK}/map.md", "# The map\n\nReeds.\n\n> [!gm]\n> A bell lies sunk.")
    return project.root / "build/fen"


def test_they_are_the_covers_other_sides_and_references_work_both_ways(project):
    out = write(project)
    project.build()
    pages = page_texts(out / "handbook.pdf")
    assert len(pages) == 8
    assert pages[1] == "At a glance See Eels, p. 5."
    assert pages[6] == "The map Reeds."
    assert "The map, p. 7" in pages[3]
    assert "At a glance, p. 2" in pages[4]
    assert " ".join(pages).count("Reeds.") == 1
    web = readable(out / "web/index.html")
    assert web.index("See <a") < web.index("Open <a") < web.index("Reeds.")
    assert "bell" not in web + readable(out / "handbook.pdf")


def test_a_booklet_has_no_blank_page_between_the_inside_and_the_back(project):
    out = write(project, more="outputs: {handbook: {contents: 0, booklet: {}}}")
    project.build("--only", "pdf", "--edition", "home")
    inner_side = page_texts(out / "handbook-booklet-home.pdf")[1]
    assert "At a glance" in inner_side
    assert "Reeds." in inner_side


def test_a_separate_cover_gets_an_inner_side_and_the_book_keeps_the_pages(project):
    out = write(project, more="press: {preset: lulu, spine: 0.5in}")
    project.build("--edition", "press")
    pages, inside = page_texts(out / "handbook-press.pdf"), out / "cover-inside-press.pdf"
    assert (pages[1], pages[-1]) == ("At a glance See Eels, p. 5.", "The map Reeds.")
    assert find(inside, "glance").right < A5.width < A5.width + 36 < find(inside, "Reeds").left
    assert page_image(inside).size == page_image(out / "cover-press.pdf").size


def test_a_picture_is_shown_whole_and_a_file_for_the_gm_is_left_out(project):
    out = write(project, "inside_front: reference.md, inside_back: vale.png")
    project.write(f"{BOOK}/reference.md", "---\ngm: true\n---\n# Twists\n\nThe eels lie.")
    project.write(f"{BOOK}/2.md", "# Eels\n\nLong.")
    project.write(f"{BOOK}/vale.png", picture(400, 200, "blue"))
    project.build("--only", "pdf")
    pdf = out / "handbook.pdf"
    assert "eels lie" not in readable(pdf)
    page = page_image(pdf, len(page_texts(pdf)) - 2)
    left, top, right, bottom = page.getchannel("R").point(lambda red: red < 128).getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(2, abs=0.03)
    assert right - left > 0.75 * A5.width


def test_a_full_page_map_shares_the_page_with_its_title(project):
    out = write(project, reference="![The vale](vale.png){.full-page .whole}")
    project.write(f"{BOOK}/vale.png", picture(300, 600, "blue"))
    project.build("--only", "pdf")
    assert page_texts(out / "handbook.pdf")[1] == "At a glance"
    assert page_image(out / "handbook.pdf", 1).getpixel((200, 300)) == (0, 0, 255)


def test_long_text_is_set_smaller_and_too_much_is_an_error(project):
    out = write(project, reference="\n\n".join([filler(10)] * 7))
    project.build("--only", "pdf")
    assert page_texts(out / "handbook.pdf")[1].count("tower") == 70
    write(project, reference="\n\n".join([filler(10)] * 20))
    outcome = project.run("build", "--only", "pdf", "--jobs", "1")
    assert outcome.status == 1
    assert "reference.md:1" in outcome.err
    assert "cut about" in outcome.err


@pytest.mark.parametrize(
    ("cover", "more", "message"),
    [
        ("inside_front: refrence.md", "", "did you mean `reference.md`"),
        ("inside_back: lost.png", "", "there is no file"),
        ("inside_front: '2.md#eels'", "", "a whole file"),
        ("inside_front: map.md, inside_back: map.md", "", "inside both covers"),
        (BOTH, "outputs: {zine: {}}", "only a handbook"),
    ],
)
def test_mistakes_are_named(project, cover, more, message):
    write(project, cover, more)
    outcome = project.run("check")
    assert outcome.status == 1
    assert message in outcome.err
