"""Where a theme's art goes with no help from its style sheet: card backs and the web edition."""

import re

from rulewright.art import riso
from tests.support import page_image, write_handbook

COLOURS = ["#ff0000", "#00ff00"]


def write_book(project, outputs=""):
    project.write("templates/themes/own.yaml", "art: riso")
    write_handbook(project, "# One\n\nRoll 2d8.\n", manifest="theme: own")
    manifest = project.root / "content/game/book.yaml"
    manifest.write_text(manifest.read_text().replace("outputs: {", f"outputs: {{{outputs}"))


def test_each_deck_has_a_drawn_back_of_its_own(project, monkeypatch):
    def flood(scene):
        scene.canvas.fill(scene.bounds.corners, COLOURS[scene.variant])

    monkeypatch.setitem(riso.MOTIFS, "card-back", flood)
    project.write("tables/game/gear.csv", "Item,Cost\nRope,1\n")
    write_book(project, "cards: {decks: [{table: gear}, {table: gear, title: Loot}]}, ")
    project.build("--only", "cards,pdf")
    backs = page_image(project.root / "build/game/cards.pdf", 1)
    assert {(255, 0, 0), (0, 255, 0)} <= set(backs.get_flattened_data())


def test_the_web_has_a_panorama_and_a_drawn_opener(project):
    write_book(project)
    project.build("--only", "web")
    (page,) = project.root.glob("build/game/**/index.html")
    drawings = re.findall(r"assets/((\w+)-\w+\.svg)", page.read_text())
    assert [motif for _, motif in drawings] == ["panorama", "opener"]
    assert all((page.parent / "assets" / name).is_file() for name, _ in drawings)
