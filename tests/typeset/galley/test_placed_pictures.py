"""Pictures that text wraps round, that go to a page's end, and that bleed."""

import io

import pytest
from PIL import Image, ImageDraw

from tests.support import (
    assert_pdf_ua,
    build_handbook,
    colour_area,
    filler,
    find,
    find_all,
    markdown_table,
    page_image,
    page_texts,
    picture,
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


def test_no_line_is_stranded_above_a_bulge_that_text_cannot_pass(project):
    shape = Image.new("RGBA", (900, 900))
    ImageDraw.Draw(shape).polygon([(0, 0), (900, 450), (0, 900)], fill="blue")
    shape.save(project.root / "content/game/bulge.png")
    text = f"![A hill](bulge.png){{.left .contour width=90%}}\n\nFirst {filler(20)}"
    pdf = build_handbook(project, f"# T\n\n{text}")
    _, top, _, bottom = blue(pdf)
    assert (top + bottom) / 2 < find(pdf, "First").top < bottom


def test_a_paragraph_with_a_drop_cap_starts_beside_its_picture(project):
    text = f"![A bell](tall.png){{.left}}\n\nAll Opening {filler(12)}\n{{: .drop-cap}}"
    pdf = build_handbook(project, f"# T\n\n{text}")
    _, top, right, _ = blue(pdf)
    assert find(pdf, "Opening").top < top + 20 and find(pdf, "Opening").left > right + 20
    assert words_without_ink(pdf) == []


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
    assert_pdf_ua(pdf)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("![A](tall.png){.left .foot}", "cannot be both `.left` and `.foot`"),
        ("![A](tall.png){.contour}", "needs a side"),
        ('![A](tall.png "Cap[^a]")\n\n[^a]: Note', "caption cannot call a footnote"),
        ("> [!note]\n> ![A](tall.png){.fill}", "inside a box or a list cannot be `.fill`"),
    ],
)
def test_a_place_that_cannot_be_given_is_an_error(project, text, message):
    write_handbook(project, f"# T\n\n{text}")
    assert message in project.run("check").err


@pytest.mark.parametrize(
    "block",
    [
        markdown_table(3, columns=4) + "\n{: .right}",
        markdown_table(60) + "\n{: .outer}",
        f"::: note {{.left}}\n{filler(40)}\n:::",
        '![P](tiny.png "Extraordinarily"){.left}',
    ],
    ids=["wide table", "long table", "long box", "caption"],
)
def test_a_block_at_a_side_has_the_room_that_it_needs(project, block):
    project.write("content/game/tiny.png", picture(12, 12))
    pdf = build_handbook(project, f"# T\n\n{block}\n\n{filler(3)} End", settings="paper: a5")
    assert find(pdf, "End")
    assert not words_without_ink(pdf)


def test_a_list_widens_below_a_picture(project):
    items = "\n".join(f"- Item{n} {filler(2)}" for n in range(8))
    text = f"# T\n\n![P](tall.png){{.left width=20%}}\n\n{items}"
    pdf = build_handbook(project, text, settings="paper: a5")
    assert find(pdf, "Item7").left < blue(pdf)[2] < find(pdf, "Item0").left


def test_a_wrap_ends_with_the_columns_of_its_section(project):
    text = "# T\n\n## A {columns=2}\n\n![P](tall.png){.left}\n\nShort.\n\n## After\n\nText."
    pdf = build_handbook(project, text, settings="paper: a5")
    assert find(pdf, "After").top > blue(pdf)[3]


def test_a_themes_opener_never_covers_a_top_picture(project):
    text = f"# T\n\n{filler(2)}\n\n{filler(2)}\n\n![P](wide.png){{.top}}\n\n{filler(2)}"
    pdf = build_handbook(project, text, manifest="theme: manual\nspot_art: none")
    left, top, right, bottom = blue(pdf, 1)
    assert (right - left) / (bottom - top) == pytest.approx(38 / 13, rel=0.03)


def rooms(*spots):
    return "".join(f'\n\n## Room{"ABC"[n]} {{at="{at}"}}\n\nText.' for n, at in enumerate(spots))


def test_a_map_across_a_spread_has_each_room_number_once(project):
    text = "# T\n\n![P](wide.png){.map .spread}" + rooms("10% 20%", "50% 50%", "90% 80%")
    pdf = build_handbook(project, text, settings="paper: a5")
    assert [sorted(page.split()) for page in page_texts(pdf)[1:3]] == [["1"], ["2", "3"]]


def test_a_fill_map_keeps_its_numbers_legible(project):
    text = f"# T\n\n{filler(30)}\n\n![P](tall.png){{.map .fill}}" + rooms("10% 20%")
    pdf = build_handbook(project, text, settings="paper: a5")
    _, top, _, bottom = blue(pdf, 1)
    assert bottom - top > HEIGHT / 2


def test_rooms_fill_the_page_before_their_full_page_map(project):
    text = "# T\n\n![P](tall.png){.map .full-page}" + rooms("10% 20%", "90% 80%")
    pdf = build_handbook(project, f"{text}\n\n## Later\n\nText.", settings="paper: a5")
    assert [find(pdf, word).page for word in ("RoomA", "RoomB", "Later")] == [0, 0, 2]


def test_a_full_page_map_faces_the_rooms_of_its_spread(project):
    text = "# T {.spread}\n\n![P](tall.png){.map .full-page}" + rooms("10% 20%", "90% 80%")
    pdf = build_handbook(project, text, settings="paper: a5")
    assert find(pdf, "RoomA").page == find(pdf, "RoomB").page == 1
    assert blue(pdf, 2)


def test_a_zine_of_set_length_knows_its_sides(project):
    project.write("content/game/book.yaml", "title: Game\noutputs: {zine: {pages: 8}}\n")
    project.write("content/game/1.md", "# T\n\nText.\n\n![P](wide.png){.spread}\n")
    project.build("--only", "pdf")
    pdf = project.root / "build/game/zine.pdf"
    assert [index + 1 for index in range(8) if blue(pdf, index)] == [4, 5]


def test_a_picture_typed_in_a_line_of_text_still_takes_its_side(project):
    text = f"# T\n\n![P](tall.png){{.right}} First {filler(12)}"
    pdf = build_handbook(project, text, settings="paper: a5")
    (left, top, _, _), roads = beside(pdf, 0)
    assert find(pdf, "First").top < top + 12
    assert len(roads) > 3
    assert all(road.right < left for road in roads)


def test_text_follows_the_outline_of_a_picture_that_is_cropped(project):
    figure = Image.new("RGBA", (200, 1600))
    ImageDraw.Draw(figure).ellipse((0, 0, 200, 1600), fill="blue")
    figure.save(project.root / "content/game/figure.png")
    text = f"# T\n\n\\page\n\n![P](figure.png){{.left .bleed .contour}}\n\n{filler(12)}"
    (_, _, right, _), roads = beside(build_handbook(project, text, settings="paper: a5"), 1)
    assert min(road.left for road in roads) > right - 10


def test_a_full_page_picture_waits_with_its_heading(project):
    box = f"::: keep\n{filler(30)}\n:::"
    text = f"# T\n\n{filler(20)}\n\n## Lair\n\n![P](tall.png){{.full-page}}\n\n{box}"
    pdf = build_handbook(project, text, settings="paper: a5")
    [plate] = [index for index in range(len(page_texts(pdf))) if blue(pdf, index)]
    assert find(pdf, "Lair").page < plate


@pytest.mark.parametrize("text", ["![P](wedge.svg)", "::: note\n![P](wedge.svg){.left}\n\nA\n:::"])
def test_a_drawing_with_no_size_prints_from_right_to_left(project, text):
    assert blue(build_handbook(project, f"# T\n\n{text}", manifest="language: he"))


def test_a_title_stays_under_its_picture_when_its_text_has_no_room(project):
    text = f"# Title\n\n![P](tall.png){{.top .bleed}}\n\n::: keep\n{filler(30)}\n:::"
    pdf = build_handbook(project, text, settings="paper: a5")
    title = find_all(pdf, "Title")[0]
    assert title.page == 0
    assert title.top > blue(pdf)[3]
