import io
import random

import pikepdf
import pytest
from PIL import Image

from tests.support import build_handbook, page_image, words_without_ink, write_handbook

CHAPTER = """# Fen

## Eels

> [!example]
> Ansa wades {{ dice(3, 4) }} paces.

| d4 | Eel |
|---|---|
| 1-2 | Long |
| 3-4 | Longer |
"""


def grain(low, high):
    noise = random.Random(1).choices(range(low, high), k=300 * 420)
    Image.frombytes("L", (300, 420), bytes(noise)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def test_paper_runs_out_to_the_bleed_and_is_left_out_at_home(project):
    write_handbook(project, CHAPTER, manifest='colours: {paper: "#f4ecd8"}')
    for edition, colour in ("press", (0xF4, 0xEC, 0xD8)), ("home", (255, 255, 255)):
        project.run("build", "--only", "pdf", "--jobs", "1", "--edition", edition)
        page = page_image(project.root / f"build/game/handbook-{edition}.pdf")
        assert page.getpixel((0, 0)) == page.getpixel((page.width - 2, page.height - 2)) == colour


@pytest.mark.parametrize(
    "manifest",
    [
        'colours: {paper: "#15121c"}',
        'colours: {paper: "#15121c", ink: "#fff", accent: "#ffe600", tint: "#2a2536"}',
        "background: slate.jpg",
    ],
)
def test_text_can_be_read_on_dark_paper_and_at_home(project, manifest):
    project.write("content/game/slate.jpg", grain(10, 40))
    dark = build_handbook(project, CHAPTER, manifest=manifest)
    project.build("--only", "pdf", "--edition", "home")
    home = dark.with_name("handbook-home.pdf")
    assert max(page_image(dark).getpixel((3, 3))) < 50
    assert page_image(home).getpixel((3, 3)) == (255, 255, 255)
    assert words_without_ink(dark) == words_without_ink(home) == []


def test_a_background_is_stored_once(project):
    project.write("content/game/paper.jpg", grain(220, 250))
    chapters = [f"# Part {n}\n\nEels." for n in "ABC"]
    path = build_handbook(project, *chapters, manifest="background: paper.jpg")
    assert all(215 < page_image(path, n).getpixel((1, 1))[0] < 253 for n in range(3))
    with pikepdf.open(path) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert [each.get("/Subtype") for each in streams].count("/Image") == 1


def test_the_page_that_a_printer_wants_blank_has_no_paper(project):
    manifest = 'colours: {paper: "#f4ecd8"}\npress: {separate_cover: true, last_page_blank: true}'
    write_handbook(project, CHAPTER, manifest=manifest)
    project.build("--edition", "press")
    last = page_image(project.root / "build/game/handbook-press.pdf", 1)
    assert last.getcolors() == [(last.width * last.height, (255, 255, 255))]


def test_a_missing_background_is_reported_at_its_line(project):
    write_handbook(project, CHAPTER, manifest="background: lost.jpg")
    outcome = project.run("check")
    assert outcome.status == 1
    assert "book.yaml:2" in outcome.err
    assert "lost.jpg" in outcome.err
