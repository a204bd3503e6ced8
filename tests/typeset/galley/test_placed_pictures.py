"""Pictures that text wraps round, that go to a page's end, and that bleed."""

import io
import subprocess

import pytest
from PIL import Image, ImageDraw

from tests.support import (
    build_handbook,
    colour_area,
    filler,
    find,
    find_all,
    page_image,
    page_texts,
    picture,
    require_program,
    words_without_ink,
    write_handbook,
)

WIDTH, HEIGHT = 420, 596
BREAK = "\n\n\\page\n\n"
WEDGE_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<path d="M9 0V9H0z" fill="blue"/></svg>"""


@pytest.fixture(autouse=True)
def pictures(project):
    project.write("content/game/tall.png", picture(2000, 2500, "blue"))
    project.write("content/game/wide.png", picture(3800, 1300, "blue"))
    wedge = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(wedge).polygon([(900, 0), (900, 900), (0, 900)], fill="blue")
    wedge.save(project.root / "content/game/wedge.png")
    project.write("content/game/wedge.svg", WEDGE_SVG)


def blue(pdf, index=0):
    return colour_area(page_image(pdf, index), "blue")


def beside(pdf, index):
    """The picture's edges, and each `road` that is level with it."""
    area = blue(pdf, index)
    roads = [each for each in find_all(pdf, "road") if each.page == index]
    return area, [each for each in roads if area[1] < each.top < area[3]]


@pytest.mark.parametrize(
    ("side", "language", "on_recto", "on_verso"),
    [
        ("left", "en", "left", "left"),
        ("right", "en", "right", "right"),
        ("outer", "en", "right", "left"),
        ("inner", "en", "left", "right"),
        ("outer", "he", "left", "right"),
    ],
)
def test_text_wraps_on_the_side_that_was_asked(project, side, language, on_recto, on_verso):
    text = f"![A bell](tall.png){{.{side} width=35%}}\n\n{filler(14)}"
    pdf = build_handbook(
        project, f"# T\n\n{text}", f"# U\n\n{text}", manifest=f"language: {language}"
    )
    for index, expected in enumerate([on_recto, on_verso]):
        (left, _, right, _), words = beside(pdf, index)
        assert right - left == pytest.approx(0.35 * 333, abs=3)
        assert len(words) >= 4
        assert all(w.left > right if expected == "left" else w.right < left for w in words)


def test_an_edit_elsewhere_moves_an_outer_picture_to_the_other_side(project):
    text = f"# U\n\n![A bell](tall.png){{.outer}}\n\n{filler(14)}"
    assert blue(build_handbook(project, "# T\n\nOne", text), 1)[0] < 60
    assert blue(build_handbook(project, f"# T\n\nOne{BREAK}Two", text), 2)[0] > 200


@pytest.mark.parametrize("name", ["wedge.png", "wedge.svg"])
def test_text_follows_an_outline_and_never_touches_it(project, name):
    pdf = build_handbook(
        project, f"# T\n\n![A hill]({name}){{.right .contour width=60%}}\n\n{filler(20)}"
    )
    (left, top, _, bottom), _ = beside(pdf, 0)
    words = [each for word in filler(1).strip(".").split() for each in find_all(pdf, word)]
    level = [each for each in words if top < each.bottom < bottom]
    assert max(each.right for each in level) > left + 120
    assert all(each.right < left + bottom - each.bottom for each in level)


def test_a_list_and_a_box_stand_clear_of_a_picture(project):
    text = "![A bell](tall.png){.left}\n\n1. First\n2. Second\n\n> [!note]\n> Boxed"
    pdf = build_handbook(project, f"# T\n\n{text}")
    _, _, right, bottom = blue(pdf)
    assert find(pdf, "First").left > right + 15 and find(pdf, "Boxed").left > right + 10
    assert find(pdf, "Boxed").bottom < bottom and words_without_ink(pdf) == []


@pytest.mark.parametrize("edition", ["digital", "home", "press"])
def test_a_picture_bleeds_off_the_edges_that_it_names(project, edition):
    places = [
        "wide.png){.top",
        "wide.png){.foot",
        "tall.png){.outer",
        "tall.png){.outer",
        "tall.png){.fill",
    ]
    chapters = [
        f"# T\n\n{filler(3)}\n\n![Art]({each} .bleed}}\n\n{filler(3) * ('fill' not in each)}"
        for each in places
    ]
    write_handbook(project, *chapters)
    project.build("--only", "pdf", "--edition", edition)
    [pdf] = project.root.glob("build/game/handbook*.pdf")
    reached = []
    for index in range(5):
        page = page_image(pdf, index)
        left, top, right, bottom = colour_area(page, "blue")
        gaps = {"l": left, "t": top, "r": page.width - right, "b": page.height - bottom}
        reached.append("".join(edge for edge, gap in gaps.items() if gap <= 1))
    assert reached == ([""] * 5 if edition == "home" else ["ltr", "lrb", "r", "l", "lrb"])
    assert words_without_ink(pdf) == []


def test_a_picture_opens_a_chapter_above_its_title(project):
    pdf = build_handbook(project, f"# Title\n\n![Art](wide.png){{.top .bleed}}\n\n{filler(3)}")
    assert blue(pdf)[3] < find(pdf, "Title").top


@pytest.mark.parametrize("place", ["top", "fill", "spread", "outer"])
def test_a_map_is_never_cropped(project, place):
    pdf = build_handbook(
        project, f"# T\n\n![Map](wide.png){{.{place} .bleed .whole}}\n\n{filler(3)}"
    )
    areas = [area for n in range(len(page_texts(pdf))) if (area := blue(pdf, n))]
    width = sum(right - left for left, _, right, _ in areas)
    assert width / (areas[0][3] - areas[0][1]) == pytest.approx(38 / 13, rel=0.04)


@pytest.mark.parametrize("before", ["", f"One{BREAK}"])
def test_a_picture_crosses_facing_pages(project, before):
    halves = Image.new("RGB", (3000, 2100), "blue")
    halves.paste("red", (1500, 0, 3000, 2100))
    halves.save(data := io.BytesIO(), "PNG")
    project.write("content/game/vale.png", data.getvalue())
    text = f'# T\n\n{before}Two\n\n![Vale](vale.png "Caption"){{.spread .bleed}}\n\n## Next\n\nText'
    pdf = build_handbook(project, text)
    verso = find(pdf, "Caption").page
    assert verso % 2 == 1 and find(pdf, "Next").page == verso + 2
    assert blue(pdf, verso)[2] >= WIDTH - 1 and not blue(pdf, verso + 1)
    assert colour_area(page_image(pdf, verso + 1), "red")[0] <= 1


@pytest.mark.parametrize("sentences", [6, 24])
def test_a_fill_picture_takes_the_room_that_is_left(project, sentences):
    text = f'# T\n\n{filler(sentences)} Above\n\n![A rat](tall.png "Caption"){{.fill}}\n\nBelow'
    pdf = build_handbook(project, text)
    left, top, right, bottom = blue(pdf)
    assert 0 < top - find(pdf, "Above").bottom < 20
    assert bottom < find(pdf, "Caption").top < find(pdf, "Below").top
    assert find(pdf, "Below").bottom > HEIGHT - 60
    assert (right - left) / (bottom - top) == pytest.approx(0.8, rel=0.03)


def test_placed_pictures_are_tagged(project):
    places = [".outer", ".foot .bleed", ".spread .bleed", ".fill", ".right .contour"]
    text = "".join(f'![Art](tall.png "Caption"){{{each}}}\n\n{filler(9)}\n\n' for each in places)
    project.write("content/game/spots/a.png", picture(900, 600))
    pdf = build_handbook(
        project, f"# T\n\n{text}", settings="tabs: true", manifest="spot_art: spots"
    )
    result = subprocess.run(
        [require_program("verapdf"), "-f", "ua1", "--format", "text", pdf],
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stdout.startswith("PASS"), result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("![A](tall.png){.left .foot}", "cannot be both `.left` and `.foot`"),
        ("![A](tall.png){.contour}", "needs a side"),
        ("> [!note]\n> ![A](tall.png){.fill}", "inside a box or a list cannot be `.fill`"),
    ],
)
def test_a_place_that_cannot_be_given_is_an_error(project, text, message):
    write_handbook(project, f"# T\n\n{text}")
    assert message in project.run("check").err
