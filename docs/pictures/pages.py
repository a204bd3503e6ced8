"""Cuts pages, spreads and cards out of PDFs, and arranges them as one picture."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import pypdfium2
from PIL import Image, ImageFilter

Rows = Sequence[Sequence[Image.Image]]

MARGIN, GAP = 24, 24
GROUND, SHADOW = "#e4e0d8", "#8f8a80"
SCALE = 3
"""Pixels to the point, before a picture is reduced."""
EDGE = 0.1
"""The share of a page, at its foot and its right, that may hold its number or a thumb tab."""
PADDING = 15
POKER_CARD = 180 * SCALE, 252 * SCALE
CARDS_ACROSS = 3


class Pdf:
    """Pages are found by a heading on them, so the layout is free to move them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.document = pypdfium2.PdfDocument(path)
        self.document.init_forms()

    def page(self, where: str | int = 0) -> Image.Image:
        return self.document[self._index(where)].render(scale=SCALE).to_pil().convert("RGB")

    def spread(self, heading: str, later: int = 0) -> Image.Image:
        """The facing pages that hold a heading, or a spread `later` than that."""
        left_index = 2 * ((self._index(heading) + 1) // 2 + later) - 1
        return facing(self.page(left_index), self.page(left_index + 1))

    def text_of(self, heading: str) -> Image.Image:
        """A heading's page, without the empty paper above and below its text."""
        leaf, picture = self.document[self._index(heading)], self.page(heading)
        text, height = leaf.get_textpage(), leaf.get_height()
        lines = [text.get_rect(n) for n in range(text.count_rects())]
        lines = [line for line in lines if line[0] < (1 - EDGE) * leaf.get_width()]
        lowest = min(bottom for _, bottom, _, top in lines if top > EDGE * height)
        highest = max(top for *_, top in lines)
        top, bottom = max(0, height - highest - PADDING), height - lowest + PADDING
        return picture.crop((0, round(top * SCALE), picture.width, round(bottom * SCALE)))

    def cards(self, index: int) -> list[Image.Image]:
        """The top row of a sheet, in the middle of which the cards lie edge to edge."""
        sheet, (width, height) = self.page(index), POKER_CARD
        left = (sheet.width - CARDS_ACROSS * width) // 2
        top = (sheet.height - CARDS_ACROSS * height) // 2
        trim = 5 * SCALE  # Takes off the cutting marks.
        return [
            sheet.crop((x + trim, top + trim, x + width - trim, top + height - trim))
            for x in range(left, left + CARDS_ACROSS * width, width)
        ]

    def _index(self, where: str | int) -> int:
        if isinstance(where, int):
            return range(len(self.document))[where]
        for bookmark in self.document.get_toc():
            if bookmark.get_title().lstrip("0123456789. ") == where:
                return bookmark.get_dest().get_index()
        raise SystemExit(f"{self.path} has no heading “{where}”")


def facing(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new("RGB", (2 * left.width + 2, left.height), SHADOW)
    both.paste(left, (0, 0))
    both.paste(right, (left.width + 2, 0))
    return both


def arrange(rows: Rows, width: int) -> Image.Image:
    """Each row is scaled to one height, at which it fills the width."""
    placed, y = [], MARGIN
    for row in rows:
        room = width - 2 * MARGIN - GAP * (len(row) - 1)
        height, x = round(room / sum(item.width / item.height for item in row)), MARGIN
        for item in row:
            size = round(height * item.width / item.height), height
            placed.append((item.resize(size, Image.Resampling.LANCZOS), x, y))
            x += size[0] + GAP
        y += height + GAP
    picture = Image.new("RGB", (width, y - GAP + MARGIN), GROUND)
    for item, x, y in placed:
        picture.paste(SHADOW, (x + 1, y + 4, x + item.width + 1, y + item.height + 4))
    picture = picture.filter(ImageFilter.GaussianBlur(4))
    for item, x, y in placed:
        picture.paste(item, (x, y))
    return picture
