import io

import pypdfium2
import pytest
from PIL import Image

from tests.outputs.screen.panel_stats import read_panels
from tests.support import filler, page_texts

DENSE = f"{{text: {filler(28)}}}"
ROWS = "".join(f"| {n} | Result |\\n" for n in range(1, 7))
SPARSE = f'{{text: "| d6 | Omen |\\n|---|---|\\n{ROWS}"}}'


def build(project, screen, *words):
    project.write("content/game/book.yaml", "title: Delve\noutputs: {screen: {paper: 4x6}}")
    project.write("content/game/screen.yaml", screen)
    project.build("--only", "pdf", *words)
    return project.root / "build/game/screen.pdf"


def sizes(project, screen):
    return [panel.type_size for panel in read_panels(build(project, screen))]


def test_the_panels_of_one_side_share_a_type_size_unless_told_otherwise(project):
    screen = f"""
panels:
  - blocks: [{SPARSE}]
  - blocks: [{DENSE}]
  - {{blocks: [{SPARSE}], largest_type: 15pt}}
  - {{blocks: [{SPARSE}], side: players}}
"""
    sparse, dense, limited, players = sizes(project, "same_type_size: false" + screen)
    assert sparse == players > limited > dense
    assert sizes(project, screen) == [dense, dense, limited, players]


def test_dealt_panels_share_a_type_size(project):
    screen = f"panels: 2\nblocks: [{SPARSE}, {DENSE}]"
    sparse, dense = sizes(project, f"same_type_size: false\n{screen}")
    assert sparse > dense and sizes(project, screen) == [dense, dense]


def test_one_panel_with_a_lower_floor_does_not_shrink_the_others(project):
    small = f"{{smallest_type: 6pt, blocks: [{{text: {filler(60)}}}]}}"
    first, second = sizes(project, f"panels: [{small}, {{blocks: [{SPARSE}]}}]")
    assert first < 9 < second


@pytest.mark.parametrize("edition", ["digital", "press"])
def test_a_panorama_runs_across_panels_and_bleeds_into_its_neighbours(project, edition):
    colours = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    picture = Image.new("RGB", (3750, 1875))
    for start, colour in zip((0, 1262, 2488), colours, strict=True):
        picture.paste(colour, (start, 0, 3750, 1875))
    picture.save(data := io.BytesIO(), "PNG")
    project.write("content/game/vale.png", data.getvalue())
    pdf = build(
        project, "panels: [{side: players, art: vale.png, across: 3}]", "--edition", edition
    )
    name = "screen-press.pdf" if edition == "press" else pdf.name
    with pypdfium2.PdfDocument(pdf.with_name(name)) as document:
        pages = [page.render().to_pil().convert("RGB") for page in document]
    assert [page.getpixel((page.width // 2, 2)) for page in pages] == colours
    edges = [pages[1].getpixel((x, 200)) for x in (4, pages[1].width - 5)]
    assert edges == (colours[::2] if edition == "press" else [colours[1]] * 2)


@pytest.mark.parametrize("theme", ["tome", "riso", "manual"])
def test_a_theme_s_own_bullets_stay_inside_their_block(project, theme):
    project.write(
        "content/game/book.yaml", f"title: Delve\ntheme: {theme}\noutputs: {{screen: {{}}}}"
    )
    project.write("content/game/screen.yaml", 'blocks: [text: "- Rest\\n- Travel"]')
    project.build("--only", "pdf")
    assert "Travel" in page_texts(project.root / "build/game/screen.pdf")[0]
