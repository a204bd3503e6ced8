"""The pictures that the docs' examples place. The `tome` theme's drawing code makes them."""

from __future__ import annotations

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from rulewright.art.canvas import ArtCanvas
from rulewright.art.lettering import Lettering
from rulewright.art.scene import Motif, Scene
from rulewright.art.svg_writer import write_svg
from rulewright.art.tome import dragon, plates, vignettes
from rulewright.art.tome.pigments import NIGHT, enamel, gold
from rulewright.art.tome.sea_chart import sea_chart
from rulewright.sources.files import BUNDLED
from rulewright.theme.palette import make_palette

PPI = 200
FONT = BUNDLED / "templates/fonts/Cinzel-Bold.ttf"
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
MAP = "art/barrow.png"


def centred(vignette: Motif) -> Motif:
    def draw(scene: Scene) -> None:
        with scene.canvas.moved(scene.bounds.centre, 0.6):
            vignette(scene)

    return draw


def flying_dragon(scene: Scene) -> None:
    with scene.canvas.moved(-dragon.CENTRE):
        dragon.dragon(scene.canvas, NIGHT[0], enamel(scene.palette), gold(scene.palette)[3])


DRAWINGS: dict[str, tuple[Motif, float, float, int]] = {
    # What to draw, its width and height in millimetres, and which variant.
    "art/shield.png": (centred(vignettes.arms), 110, 90, 0),
    "art/dragon.png": (centred(flying_dragon), 110, 90, 0),
    "art/hoard.png": (centred(vignettes.hoard), 110, 90, 0),
    "art/spots/potions.png": (centred(vignettes.potions), 110, 90, 0),
    "art/spots/book.png": (centred(vignettes.grimoire), 110, 90, 0),
    "art/hills.png": (plates.panorama, 150, 75, 1),
    "art/coast.png": (plates.panorama, 150, 75, 2),
    "art/vale.png": (plates.panorama, 296, 210, 3),
    "art/chart.png": (sea_chart, 100, 130, 0),
}
NAMES = (*DRAWINGS, MAP)


def draw_all(folder: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=OFFLINE
        )
        for name, drawing in DRAWINGS.items():
            picture = rasterise(draw(*drawing), browser)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            picture.crop(picture.getbbox()).save(folder / name, compress_level=1)
    shutil.copy(BUNDLED / "content/osbdp/crypt.png", folder / MAP)


def draw(motif: Motif, width: float, height: float, variant: int) -> Scene:
    palette = make_palette("#170e09", "#7a1518", "#c08f35", "#ebd8ae", saves_ink=False)
    scene = Scene(
        canvas=ArtCanvas(),
        width=width,
        height=height,
        seed="The Fen",
        variant=variant,
        palette=palette,
        saves_ink=False,
        dice=(20, 6),
        edges=frozenset(("top", "right", "bottom", "left")),
        bleed=0,
        clear=(),
        options={},
        lettering=Lettering(FONT.read_bytes(), False),
        ppi=PPI,
    )
    motif(scene)
    return scene


def rasterise(scene: Scene, browser: Browser) -> Image.Image:
    page = browser.new_page(
        viewport={"width": scene.pixels(scene.width), "height": scene.pixels(scene.height)}
    )
    svg = write_svg(scene.canvas, scene.width, scene.height, "none").decode()
    page.set_content(svg)
    page.add_style_tag(
        content="body > svg { position: fixed; inset: 0; width: 100%; height: 100% }"
    )
    return Image.open(io.BytesIO(page.screenshot(omit_background=True)))
