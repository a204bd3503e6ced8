import io

import pytest
from PIL import Image

from rulewright.outputs.cards.artwork import card_palette
from rulewright.theme.palette import contrast, make_palette
from tests.support import colour_area, page_image, page_texts, picture

LONG = "The target must save or stand still until you look away. " * 6
ITEMS = f"""Item,Cost,Art,Hue,Back,Effect
Lantern,5 gp,art/lime.png,yellow,art/red.png,Refill it for 1 gp from a magpie.
Rope,,![A coil](art/cyan.png),#102040,blue.png,{LONG}End.
Chalk,,,,,It writes on any stone.
"""


def write(project, deck, settings="", items=ITEMS):
    for colour in "lime", "cyan", "red", "blue", "magenta":
        project.write(f"content/game/art/{colour}.png", picture(750, 750, colour))
    project.write("tables/game/items.csv", items)
    cards = f"{{decks: [{{table: items, {deck}}}], {settings}}}"
    project.write("content/game/book.yaml", f"title: Delve\noutputs:\n  cards: {cards}")
    return project.root / "build/game"


def middle(page, colour):
    left, _, right, _ = colour_area(page, colour)
    return (left + right) / 2


def test_each_card_has_its_own_picture_colour_back_and_icons(project):
    deck = "picture: Art, colour: Hue, back: Back, corner: Cost, icons: {gp: art/magenta.png}"
    pdf = write(project, deck) / "cards.pdf"
    project.build()
    text, fronts, backs = page_texts(pdf)[0], page_image(pdf, 0, 2), page_image(pdf, 1, 2)
    assert "magpie" in text and "End." in text
    assert not any(word in text for word in ("png", "yellow", " gp"))
    for art, head, back in ("lime", "yellow", "red"), ("cyan", "#102040", "blue"):
        assert middle(fronts, art) == pytest.approx(middle(fronts, head), abs=2)
        assert middle(fronts, art) == pytest.approx(backs.width - middle(backs, back), abs=2)
    assert page_texts(pdf)[1] == "Items"
    assert middle(fronts, "magenta") < fronts.width * 0.4


@pytest.mark.parametrize("paper", ["#ffffff", "#f4ecd8", "#15151a"])
def test_text_can_be_read_on_any_colour(paper):
    ink = "#eeeeee" if paper == "#15151a" else "#222222"
    levels = "00", "33", "77", "bb", "ff"
    for colour in (f"#{r}{g}{b}" for r in levels for g in levels for b in levels):
        own = card_palette(make_palette(ink, "#8a2421", "#c09030", paper, False, paper), colour)
        pairs = (own.on_solid, colour), (own.accent, own.tint), (own.accent, paper), (ink, own.tint)
        assert own.solid == colour and min(contrast(*pair) for pair in pairs) >= 4.5


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        ("colour: Item", "items.csv:2:1: error: `Lantern` is not a colour"),
        ("colour: Item, colours: {Lantern: red}", "`Rope` is not among the deck's `colours`"),
        ("picture: Hue", "there is no file `tables/game/yellow`"),
        ("icons: {gp: coin.png}", "there is no file `content/game/coin.png`"),
    ],
)
def test_a_fault_is_named(project, deck, message):
    write(project, deck)
    assert message in project.run("check").err


def test_a_huge_card_is_exported_at_a_size_that_fits_in_memory(project):
    settings = "export: [png], paper: 200x1200mm, backs: none"
    out = write(project, "size: 50x1000mm", settings, "Item,Cost\nPole,1\n")
    project.build()
    with Image.open(out / "cards/items/001-pole.png") as card:
        assert card.size == (205, 4096)


def test_cards_are_exported_singly_and_on_sheets_within_the_limits(project):
    items = "Item,Count,Art\nLantern,69,lime.png\nRope/Cord,2,cyan.png\n"
    deck = "picture: Art, copies: Count, size: square, back: art/red.png"
    out = write(project, deck, "export: [png, tabletop-simulator], backs: none", items)
    assert "cards/items  7 pictures" in project.build().out
    paths = (out / "cards/items").iterdir()
    files = {path.name: Image.open(io.BytesIO(path.read_bytes())) for path in paths}
    assert files["002-rope-cord.png"].size == files["back.png"].size == (750, 750)
    assert files["002-rope-cord.png"].getpixel((375, 375)) == (0, 255, 255)
    full, rest = files["tts-1-10x7-69-cards.png"], files["tts-2-2x2-2-cards.png"]
    assert full.size == (4090, 2863) and full.mode == "RGB"
    centres = [(409 * (n % 10) + 204, 409 * (n // 10) + 204) for n in range(70)]
    assert list(map(full.getpixel, centres)) == [(0, 255, 0)] * 69 + [(255, 0, 0)]
    assert rest.getpixel((1125, 375)) == (0, 255, 255)


def test_a_cut_out_stands_clear_of_its_frame_in_the_room_that_is_left(project):
    items = "Item,Art,Effect\nKey,key.png,It opens doors.\nTile,lime.png,It is square.\n"
    pdf = write(project, "picture: Art", "backs: none", items) / "cards.pdf"
    key, data = Image.new("RGBA", (900, 200), "red"), io.BytesIO()
    key.paste((0, 0, 0, 0), (0, 0, 450, 100))
    key.save(data, "PNG")
    project.write("content/game/art/key.png", data.getvalue())
    project.build()
    page = page_image(pdf)
    (left, top, right, foot), tile = colour_area(page, "red"), colour_area(page, "lime")
    assert right - left < 0.92 * (tile[2] - tile[0])
    assert top + foot == pytest.approx(tile[1] + tile[3], abs=4)
