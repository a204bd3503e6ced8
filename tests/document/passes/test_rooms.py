"""Room numbers on maps, in the finished PDF and in Chromium."""

import io

import pikepdf
import pytest
from PIL import Image, ImageChops

from tests.support import (
    assert_pdf_ua,
    build_handbook,
    find_all,
    page_image,
    page_texts,
    picture,
    readable,
    write_handbook,
)

LIME = (0, 255, 0)
SIZES = [
    ("wide.png", ""),
    ("wide.png", ".wide"),
    ("wide.png", "width=60%"),
    ("tall.png", ".wide width=90%"),
    ("tall.png", ".full-page .bleed"),
]
KEY = '## Gate {at="20% 35%"}\n\nRust.\n\n## 47. Well {at="80% 70%"}\n\nDamp.\n'


@pytest.fixture(autouse=True)
def maps(project):
    project.write("content/game/wide.png", picture(900, 600, LIME))
    project.write("content/game/tall.png", picture(600, 1500, LIME))


def sized_chapters():
    return [f'# Site\n\n![Plan]({name} "Plan"){{.map {size}}}\n\n{KEY}' for name, size in SIZES]


def lime_box(image):
    difference = ImageChops.difference(image, Image.new("RGB", image.size, LIME))
    return difference.convert("L").point(lambda level: 255 * (level < 4)).getbbox()


def share_of(box, x, y):
    left, top, right, bottom = box
    return (x - left) / (right - left), (y - top) / (bottom - top)


@pytest.mark.parametrize("language", ["en", "he"])
def test_numbers_are_on_their_spots_at_every_size(project, language):
    settings = {"settings": "columns: 2", "manifest": f"language: {language}"}
    pdf = build_handbook(project, *sized_chapters(), **settings)
    on_maps = []
    for found in find_all(pdf, "47"):
        if box := lime_box(page_image(pdf, found.page)):
            spot = share_of(box, (found.left + found.right) / 2, (found.top + found.bottom) / 2)
            on_maps += [spot] * all(0 < share < 1 for share in spot)
    assert on_maps == [pytest.approx((0.8, 0.7), abs=0.012)] * len(SIZES)


def test_numbers_stay_on_their_spots_on_the_web(project, browser):
    write_handbook(project, *sized_chapters())
    project.build("--only", "web")
    page = browser.new_page()
    page.goto((project.root / "build/game/web/index.html").as_uri())
    for width in 340, 1280:
        page.set_viewport_size({"width": width, "height": 700})
        figures = page.locator("figure.map").all()
        assert len(figures) == len(SIZES)
        for figure in figures:
            shot = Image.open(io.BytesIO(figure.screenshot(style=".site-bar {display: none}")))
            outer, number = figure.bounding_box(), figure.get_by_text("47").bounding_box()
            x = number["x"] + number["width"] / 2 - outer["x"]
            y = number["y"] + number["height"] / 2 - outer["y"]
            spot = share_of(lime_box(shot.convert("RGB")), x, y)
            assert spot == pytest.approx((0.8, 0.7), abs=0.012)
    figure.get_by_text("47").click()
    assert page.locator(":target").inner_text() == "47 Well"
    page.locator(":target a").click()
    assert "map" in page.locator(":target").get_attribute("class").split()
    page.close()


def link_pages(pdf):
    """For each page, the pages that its links lead to."""
    with pikepdf.open(pdf) as document:
        numbers = {page.objgen: number for number, page in enumerate(document.pages)}
        names = pikepdf.NameTree(document.Root.Names.Dests) if "/Names" in document.Root else {}

        def target(link):
            place = link.Dest if "/Dest" in link else link.A.D
            return numbers[
                (place if isinstance(place, pikepdf.Array) else names[str(place)])[0].objgen
            ]

        return [list(map(target, page.get("/Annots", []))) for page in document.pages]


def test_rooms_are_numbered_linked_both_ways_and_tagged(project):
    key = """# Key {map=plan}

        ## Gate {at="0% 0%"}
        ## 3a. Cellar {at="50% 50%"}
        ## S1. Vault {at="70, 20"}
        ## Well {at="100% 100%"}
        See {{ ref("Cellar") }} or room {{ room("Well") }}.
        """.replace("        ", "")
    pdf = build_handbook(project, "# Map\n\n![Plan](wide.png){.map #plan}", key)
    map_page, key_page = page_texts(pdf)
    assert {"3a", "S1", "4"} <= set(map_page.split())
    assert "1 Gate 3a Cellar S1 Vault 4 Well See 3a Cellar or room 4" in key_page
    assert link_pages(pdf) == [[1] * 4, [0] * 4 + [1] * 2]
    assert_pdf_ua(pdf)


def test_the_players_copy_has_no_trace_of_secret_rooms(project):
    chapter = """# Town

        ![Plan](wide.png){.map}

        ![Handout](wide.png){.map .unnumbered}

        ## Inn {at="10% 10%"}
        > [!gm]
        > ## Smugglers {at="33% 44%"}

        {% if gm %}
        ## Cultists {at="55% 66%"}
        {% endif %}
        ## Mill {at="90% 90%"}
        """.replace("        ", "")
    write_handbook(project, chapter, manifest="variants: {gm: {gm: true}}")
    project.build()
    [for_gm] = project.root.glob("build/*gm*/**/handbook.pdf")
    assert "4 Mill" in " ".join(page_texts(for_gm))
    players = project.root / "build/game"
    assert "1 Inn 2 Mill" in " ".join(page_texts(players / "handbook.pdf"))
    page = readable(players / "web/index.html")
    assert (page.count('class="map-overlay"'), page.count("; top: ")) == (1, 2)
    for secret in "Smugglers", "Cultists", "left: 33%", "left: 55%":
        assert secret not in page + readable(players / "handbook.pdf")


def test_a_screen_prints_a_map_from_a_file_that_is_no_chapter(project):
    project.write("content/game/plan.md", "# Plan\n\n![Plan](wide.png){.map #plan width=50%}")
    project.write("content/game/key.md", f'# Key {{map="plan.md#plan"}}\n\n{KEY}')
    project.write("content/game/screen.yaml", "panels: [{blocks: [excerpt: plan.md]}]")
    project.write("content/game/book.yaml", "title: G\nchapters: [key.md]\noutputs: {screen: {}}")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/screen.pdf"
    [found] = find_all(pdf, "47")
    middle = (found.left + found.right) / 2, (found.top + found.bottom) / 2
    assert share_of(lime_box(page_image(pdf)), *middle) == pytest.approx((0.8, 0.7), abs=0.012)


MAP = "![Plan](wide.png){.map}\n\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('## A {at="5% 5%"}', "this room has no map"),
        (MAP * 2 + '## A {at="5% 5%"}', "could be on any of 2 maps"),
        (MAP + '## A {at="5% 5%" map=nowhere}', "nothing in this book is called"),
        (MAP + '## A {at="120% 5%"}', "the spot `120% 5%` is outside the map"),
        (MAP + '## A {at="2,5% 5%"}', "is not a spot on the map"),
        (MAP + '## 3 Bears {at="5% 5%"}', "write `3. Bears` if it is, or `1. 3 Bears` if not"),
        (MAP + '## A {at="5% 5%"}\n## 1. B {at="9% 9%"}', "`A` is already room 1"),
        (MAP + '## A {at="50% 50%"}\n## B {at="51% 51%"}', "rooms 1 and 2 overlap on the map"),
        (MAP + '## A\n{{ room("A") }}', "`A` is not a room"),
    ],
)
def test_faults_are_explained(project, text, message):
    write_handbook(project, f"# Site\n\n{text}\n")
    outcome = project.run("build", "--jobs", "1", "--only", "pdf")
    assert outcome.status and message in outcome.err
    assert outcome.err.count("error:") == 1


def test_a_draft_has_a_grid_until_every_room_has_its_spot(project):
    for spot, has_grid in ("?", True), ("5% 5%", False):
        write_handbook(project, f'# Site\n\n{MAP}## A {{at="{spot}"}}\n')
        project.run("build", "--jobs", "1", "--only", "pdf", "--draft")
        [text] = page_texts(project.root / "build/game/handbook.pdf")
        assert text.split().count("90") == 2 * has_grid
