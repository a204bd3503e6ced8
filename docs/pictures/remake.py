"""Rebuilds the docs' pictures from the bundled games: `python docs/pictures/remake.py`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

from rulewright import api

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
BUILD = PROJECT / "build"
SHOWN = {
    # Each theme's game, and words from two of its spreads.
    "dungeon": ("osbdp", "a stuck door", "Forty wet steps"),
    "tome": ("hdpool", "Find the net modifier", "Ignore a plus or minus"),
    "riso": ("d4pool", "Corvin, a level", "a floor and a ceiling"),
    "manual": ("ose", "A fight runs much as", "nobody is quite dead"),
}
PLAIN_THEMES = "classic", "ink", "modern"

WIDTH, MARGIN, GAP = 1600, 36, 28
GROUND, SHADOW = "#e4e0d8", "#8f8a80"
RENDER_SCALE = 2.5
POKER_CARD = (2.5 * 72, 3.5 * 72)
CARDS_ACROSS = 3


def open_pdf(name: str) -> pypdfium2.PdfDocument:
    document = pypdfium2.PdfDocument(BUILD / name)
    document.init_forms()
    return document


def page(name: str, index: int = 0) -> Image.Image:
    return open_pdf(name)[index].render(scale=RENDER_SCALE).to_pil().convert("RGB")


def spread(name: str, words: str) -> Image.Image:
    """The facing pages on which `words` first appear, wherever the layout has put them."""
    texts = (leaf.get_textpage().get_text_bounded().lower().split() for leaf in open_pdf(name))
    found = next((n for n, text in enumerate(texts) if words.lower() in " ".join(text)), None)
    if found is None:
        raise SystemExit(f"{name} no longer says “{words}”")
    verso = found if found % 2 else found - 1
    left, right = page(name, verso), page(name, verso + 1)
    both = Image.new("RGB", (2 * left.width + 2, left.height), SHADOW)
    both.paste(left, (0, 0))
    both.paste(right, (left.width + 2, 0))
    return both


def cards(name: str, index: int) -> list[Image.Image]:
    """Cut from a sheet, in the middle of which they lie edge to edge."""
    sheet = page(name, index)
    width, height = (round(side * RENDER_SCALE) for side in POKER_CARD)
    left = (sheet.width - CARDS_ACROSS * width) // 2
    top = (sheet.height - CARDS_ACROSS * height) // 2
    trim = 14  # Takes off the cutting marks.
    return [
        sheet.crop((x + trim, y + trim, x + width - trim, y + height - trim))
        for y in range(top, top + CARDS_ACROSS * height, height)
        for x in range(left, left + CARDS_ACROSS * width, width)
    ]


def save(name: str, *rows: Sequence[Image.Image]) -> None:
    """Each row is scaled to one height, at which it fills the width."""
    placed, y = [], MARGIN
    for row in rows:
        room = WIDTH - 2 * MARGIN - GAP * (len(row) - 1)
        height, x = round(room / sum(item.width / item.height for item in row)), MARGIN
        for item in row:
            size = round(height * item.width / item.height), height
            placed.append((item.resize(size, Image.Resampling.LANCZOS), x, y))
            x += size[0] + GAP
        y += height + GAP
    picture = Image.new("RGB", (WIDTH, y - GAP + MARGIN), GROUND)
    for item, x, y in placed:
        picture.paste(SHADOW, (x + 1, y + 4, x + item.width + 1, y + item.height + 4))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for item, x, y in placed:
        picture.paste(item, (x, y))
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=1).save(HERE / name, optimize=True)
    print(f"{name}: {(HERE / name).stat().st_size // 1000} kB")


def main() -> None:
    os.chdir(PROJECT)
    api.build(out=BUILD, only="pdf", strict=True)
    covers, firsts = [], []
    for theme, (game, *words) in SHOWN.items():
        name = f"{game}/handbook.pdf"
        first, second = (spread(name, each) for each in words)
        save(f"{theme}.png", [page(name), second])
        covers.append(page(name))
        firsts.append(first)
    save("handbooks.png", covers, firsts[:2], firsts[2:])
    save(
        "at-the-table.png",
        [page("osbdp/screen.pdf"), page("osbdp/characters/brother-osk.pdf")],
        [
            page("d4pool/pamphlet.pdf", 1),
            *cards("ose/cards.pdf", 1)[:1],
            *cards("ose/cards.pdf", 0)[:2],
        ],
    )
    plain = []
    for theme in PLAIN_THEMES:
        api.build("osbdp", out=BUILD / theme, only="handbook,pdf", theme=theme)
        name = f"{theme}/osbdp/handbook.pdf"
        plain += [page(name), spread(name, "a stuck door").crop((0, 0, *page(name).size))]
    save("plain.png", plain)


if __name__ == "__main__":
    main()
