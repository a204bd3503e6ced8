"""Nothing of a full-page picture is cut or covered unless its author asks."""

import io

import pytest
from PIL import Image, ImageOps

from tests.support import colour_area, find, page_image, write_handbook

TRIM = {"digital": 0, "home": 0, "press": 9}


def build(project, markdown, size, edition):
    """The picture is red, in a blue frame."""
    framed = ImageOps.expand(Image.new("RGB", (size[0] - 40, size[1] - 40), "red"), 20, "blue")
    framed.save(data := io.BytesIO(), "PNG")
    project.write("content/game/map.png", data.getvalue())
    write_handbook(project, f"# T\n\n{markdown}", settings="paper: a7")
    project.build("--only", "pdf", "--edition", edition)
    [pdf] = project.root.glob("build/game/handbook*.pdf")
    return pdf


@pytest.mark.parametrize("edition", TRIM)
@pytest.mark.parametrize("size", [(1000, 1320), (900, 2000)])
def test_it_is_whole_and_above_its_caption(project, size, edition):
    pdf = build(project, '![Map](map.png "One square is five feet."){.full-page}', size, edition)
    page = page_image(pdf, 1, scale=2)
    frame, inside = colour_area(page, "blue"), colour_area(page, "red")
    assert all(abs(outer - inner) >= 3 for outer, inner in zip(frame, inside, strict=True))
    left, top, right, bottom = (edge / 2 for edge in frame)
    assert (right - left) / (bottom - top) == pytest.approx(size[0] / size[1], rel=0.02)
    assert min(left, top) > TRIM[edition] + 9
    assert bottom < find(pdf, "square").top


def test_with_no_caption_it_reaches_two_edges(project):
    page = page_image(build(project, "![Map](map.png){.full-page}", (1000, 1320), "digital"), 1)
    left, top, right, _ = colour_area(page, "blue")
    assert left == 0 and right >= page.width - 1 and top > 5


def test_it_is_cropped_to_fill_the_page_and_its_bleed_if_asked(project):
    pdf = build(project, "![Map](map.png){.full-page .bleed}", (2000, 1400), "press")
    page = page_image(pdf, 1)
    left, top, right, bottom = colour_area(page, "red")
    assert left == 0 and right >= page.width - 1 and top < 8 and bottom > page.height - 8
