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
    page_texts,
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
        assert top > find(pdf, f"End{(4, 12)[index]}x").bottom + (bottom - top) / 8
        assert (right - left) / (bottom - top) == pytest.approx(15 / 9, rel=0.03)


def test_pages_are_fitted_as_if_there_were_no_art_when_it_would_run_out(project):
    def last_line(manifest):
        chapters = "# T {.page}\n\n" + f"{filler(7)}\n\n" * 3 + "Ending", "# U\n\nText"
        return find(build_handbook(project, *chapters, manifest=manifest), "Ending").top

    project.write("content/game/spots/a.png", picture(300, 300))
    with_too_few = last_line("spot_art: spots")
    project.write("content/game/spots/b.png", picture(300, 300))
    assert last_line("spot_art: spots") < with_too_few == last_line("spot_art: none")


def test_a_picture_keeps_clear_of_footnotes(project):
    project.write("content/game/spots/a.png", picture(900, 3000, "blue"))
    pdf = build_handbook(project, "# T\n\nText here^[Note]", manifest="spot_art: spots")
    _, top, _, bottom = colour_area(page_image(pdf), "blue")
    assert find(pdf, "Text").bottom < top < bottom < find(pdf, "Note").top - 3


@pytest.mark.parametrize(("folder", "message"), [("spot", "no folder"), (".", "holds no picture")])
def test_a_folder_with_no_pictures_is_an_error(project, folder, message):
    write_handbook(project, "# T", manifest=f"spot_art: {folder}")
    assert message in project.run("check").err


HIDDEN_PICTURES = {
    "the lair.png": "![](art/the%20lair.png)",
    "the den.png": "![[the den.png]]",
    "the_pit.png": r"![](art/the\_pit.png)",
    "b&b.png": "![](art/b&amp;b.png)",
    "level-1.png": "{% for n in [1] %}![](art/level-{{ n }}.png){% endfor %}",
    "key-1.png": """![]({{ "art/key-" ~ 1 ~ ".png" }})""",
    "brew.png": "![](https://example.org/pictures/brew.png)",
    "shared.png": '{% include "shared/notes.md" %}',
    "german.png": "",
    "tanière.png": "",
    "not a spot.png": "![](maps/rat.png) ![](maps/{{ 'rat' }}.png) ![](/art/not%20a%20spot.png)",
}


def test_a_picture_for_the_gm_is_not_the_players_spot_art(project):
    for name in HIDDEN_PICTURES:
        project.write(f"content/game/art/{name}", picture(750, 450, "blue"))
    project.write("content/game/art/rat.png", picture(300, 200, "lime"))
    project.write("content/game/maps/rat.png", picture(30, 20))
    project.write("content/game/art/copy.png", picture(760, 450, "blue"))
    project.write("content/game/maps/tomb.png", picture(760, 450, "blue"))
    project.write("content/game/plot.txt", "::: gm\n![](maps/tomb.png)\n:::")
    project.write("content/game/locked.xlsx", b"A workbook that the book does not use")
    project.write("shared/notes.md", "![](art/shared.png)")
    project.write("translations/game/de/1.md", "::: gm\n![](art/german.png)\n:::")
    project.write("tables/game/lairs.yaml", r'options: {lair: "art/tani\xE8re.png"}')
    secrets = "\n".join(HIDDEN_PICTURES.values())
    chapter = f"# T\n\nText.\n\n{{% if gm %}}\n{secrets}\n{{% endif %}}"
    page = page_image(build_handbook(project, chapter, manifest="spot_art: art"))
    assert colour_area(page, "lime") and not colour_area(page, "blue")


def test_a_shared_folder_keeps_the_secrets_of_every_book(project):
    project.write("art/lair.png", picture(750, 450, "blue"))
    project.write("art/rat.png", picture(300, 200, "lime"))
    project.write("content/other/1.md", "::: gm\n![](../../art/lair.png)\n:::")
    page = page_image(build_handbook(project, "# T\n\nText.", manifest="spot_art: ../../art"))
    assert colour_area(page, "lime") and not colour_area(page, "blue")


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


def test_a_themes_art_leaves_the_running_head_at_the_top(project):
    chapter = f"# Marsh\n\n{filler(3)}\n\n\\page\n\nText.\n\n\\page\n\nText."
    pages = page_texts(build_handbook(project, chapter, manifest="theme: riso"))
    assert "GAME" in pages[1] and pages[2].count("MARSH") == 2
