import io

import pytest
from openpyxl import Workbook

from tests.support import (
    build_handbook,
    colour_area,
    filler,
    find,
    find_all,
    page_image,
    picture,
    write_handbook,
)

CHAPTERS = [f"# T\n\n{filler(n)} End{n}x" for n in (4, 12, 20, 40)]
COLOURS = ["blue", "lime"]


def test_each_picture_fills_one_hole_and_moves_no_text(project):
    plain = find_all(build_handbook(project, *CHAPTERS), "road")
    for colour in COLOURS:
        project.write(f"content/game/art/spots/{colour}.png", picture(1500, 900, colour))
    project.write("content/game/art/spots/Thumbs.db", b"not a picture")
    pdf = build_handbook(project, *CHAPTERS, manifest="spot_art: art/spots")
    assert find_all(pdf, "road") == plain
    for colour in COLOURS:
        areas = {n: colour_area(page_image(pdf, n), colour) for n in range(4)}
        [(index, (left, top, right, bottom))] = [pair for pair in areas.items() if pair[1]]
        assert top > find(pdf, f"End{(4, 12)[index]}x").bottom
        assert (right - left) / (bottom - top) == pytest.approx(15 / 9, rel=0.03)


def test_a_picture_keeps_clear_of_footnotes(project):
    project.write("content/game/spots/a.png", picture(900, 3000, "blue"))
    pdf = build_handbook(project, "# T\n\nText here^[Note]", manifest="spot_art: spots")
    _, top, _, bottom = colour_area(page_image(pdf), "blue")
    assert find(pdf, "Text").bottom < top < bottom < find(pdf, "Note").top - 3


@pytest.mark.parametrize(("folder", "message"), [("spot", "no folder"), (".", "holds no picture")])
def test_a_folder_with_no_pictures_is_an_error(project, folder, message):
    write_handbook(project, "# T", manifest=f"spot_art: {folder}")
    assert message in project.run("check").err


@pytest.mark.parametrize("typed", ["![Lair](art/the%20lair.png)", "![[the lair.png]]"])
def test_a_picture_for_the_gm_is_not_the_players_spot_art(project, typed):
    project.write("content/game/art/the lair.png", picture(1500, 900, "blue"))
    project.write("content/game/art/rat.png", picture(300, 200, "lime"))
    secret = f"# T\n\nText.\n\n{{% if gm %}}\n{typed}\n![Other](maps/rat.png)\n{{% endif %}}"
    pdf = build_handbook(project, secret, manifest="spot_art: art")
    assert colour_area(page_image(pdf), "lime")
    assert not colour_area(page_image(pdf), "blue")


@pytest.mark.parametrize("suffix", ["xlsx", "xlsm"])
def test_a_picture_that_a_workbook_names_is_not_spot_art(project, suffix):
    project.write("content/game/art/lair.png", picture(1500, 900, "blue"))
    project.write("content/game/art/rat.png", picture(300, 200, "lime"))
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active.append(["Place", "Map"])
    workbook.active.append(["Lair", "![Lair](art/lair.png)"])
    workbook.save(saved)
    project.write(f"content/game/places.{suffix}", saved.getvalue())
    project.write(f"content/game/~$places.{suffix}", b"Excel's lock file")
    pdf = build_handbook(project, "# T\n\nText.", manifest="spot_art: art")
    assert colour_area(page_image(pdf), "lime")
    assert not colour_area(page_image(pdf), "blue")


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_picture_with_an_accent_is_known_in_any_encoding(project, encoding):
    project.write("content/game/art/tanière.png", picture(1500, 900, "blue"))
    project.write("content/game/art/rat.png", picture(300, 200, "lime"))
    project.write("content/game/0.md", "# S\n::: gm\n![](art/tanière.png)\n:::".encode(encoding))
    manifest = "spot_art: art\nencoding: windows-1252"
    page = page_image(build_handbook(project, manifest=manifest))
    assert colour_area(page, "lime") and not colour_area(page, "blue")
