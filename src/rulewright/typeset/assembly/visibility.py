"""Finds text and pictures that are painted but cannot be seen, by comparing pixels.

The assembler writes a second PDF, the proof, in which each run of text is a solid bar of the
text's colour. Bars need no fonts, render quickly, and show their full colour at low resolution.
A comment in the proof switches each bar or picture off. If the page then looks the same, that
mark is covered, clipped, transparent or the colour of its ground.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from math import ceil, dist, floor, log
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageChops

from rulewright.typeset.painting import MARK_SWITCH, MarkKind, Point

Edges = tuple[float, float, float, float]

LEAST_CONTRAST = 1.25
"""As WCAG measures it: #e5e5e5 on white. Pale text that is meant to be read has 3 or more."""
LEAST_SHOWN = 0.6
"""The share of each letter's width of a bar that must be seen."""
SHORTEST_BAR = 1.5
"""In points: the capitals of type of about 2.5 pt."""
NARROWEST_LETTER = 0.18
"""As a share of a bar's height. The `i` of a condensed font has about 0.3."""

_TOGGLED = {ord(" "): ord("%"), ord("%"): ord(" ")}
_STEPS = 80
"""Greys are mapped to this many times the logarithm of their luminance, so that the difference
of two is the logarithm of their contrast."""
_LOG_LUMINANCE = [round(_STEPS * log(1 + 20 * (grey / 255) ** 2.2)) for grey in range(256)]
_LEAST_STEPS = round(_STEPS * log(LEAST_CONTRAST))
_IS_SHOWN = [255 * (steps >= _LEAST_STEPS) for steps in range(256)]


class PlacedMark(NamedTuple):
    """A `Mark` on its page, in PDF coordinates."""

    page: int
    corners: tuple[Point, Point, Point, Point]
    kind: MarkKind
    text: str
    place: int | None

    @property
    def is_picture(self) -> bool:
        return not self.text

    @property
    def width(self) -> float:
        return dist(self.corners[1], self.corners[2])

    @property
    def height(self) -> float:
        return dist(self.corners[0], self.corners[1])

    @property
    def is_level(self) -> bool:
        return abs(self.corners[1][1] - self.corners[2][1]) < 0.01

    @property
    def is_square(self) -> bool:
        """Whether it is level or upright."""
        return self.is_level or abs(self.corners[1][0] - self.corners[2][0]) < 0.01

    @property
    def is_tiny(self) -> bool:
        if self.is_picture:
            return max(self.width, self.height) < SHORTEST_BAR or not self.width * self.height
        narrowest = NARROWEST_LETTER * (height := self.height)
        if height >= SHORTEST_BAR and self.width >= narrowest * len(self.text):
            return False
        letters = sum(map(str.isalnum, self.text))
        return height < SHORTEST_BAR or (letters > 2 and self.width < narrowest * letters)


def find_unseen(
    proof: bytes, marks: Sequence[PlacedMark], grounds: Mapping[int, int], sound: Set[int]
) -> dict[int, float]:
    """For each mark that cannot be seen, how far along it the first unseen part is, from 0 to 1.

    The proof has the marks' switches in order, in streams that are not compressed.
    `grounds` gives, for a page that is not
    white, the proof's page that shows what lies under it. That may be a large picture, which is
    then rendered only once. The pixels of the `sound` pages have been checked before.
    """
    unseen = {number: 0.0 for number, mark in enumerate(marks) if mark.is_tiny}
    rounds = _rounds(
        marks, (n for n, m in enumerate(marks) if n not in unseen and m.page not in sound)
    )
    switches = [found.end() for found in re.finditer(MARK_SWITCH.encode(), proof)]
    with pypdfium2.PdfDocument(proof) as whole:
        # All pages share each switched copy, since opening a copy costs as much as a page.
        copies = _SwitchedCopies(proof, switches, rounds)
        ground_picture = lru_cache(2)(lambda index: _render(whole, index, None))
        for index, own in rounds.items():
            ground = ground_picture(grounds[index]) if index in grounds else None
            left, bottom, right, top = whole[index].get_mediabox()
            shown = _render(whole, index, ground).point(_LOG_LUMINANCE)
            # The picture has a whole number of pixels, so it is a little larger than the page.
            across, down = shown.width / (right - left), shown.height / (top - bottom)
            for turn, numbers in enumerate(own):
                without = _render(copies[turn], index, ground).point(_LOG_LUMINANCE)
                change = ImageChops.difference(shown, without)
                for number in numbers:
                    corners = [
                        ((x - left) * across, (top - y) * down) for x, y in marks[number].corners
                    ]
                    if (share := _first_unseen(change, marks[number], corners)) is not None:
                        unseen[number] = share
    return dict(sorted(unseen.items()))


class _SwitchedCopies:
    """The proof with each page's marks of one round switched off. Only a few are kept open."""

    KEPT = 3

    def __init__(
        self, proof: bytes, switches: list[int], rounds: dict[int, list[list[int]]]
    ) -> None:
        self._proof, self._switches, self._rounds = proof, switches, rounds
        self._open: dict[int, pypdfium2.PdfDocument] = {}

    def __getitem__(self, turn: int) -> pypdfium2.PdfDocument:
        if turn in self._open:
            return self._open[turn]
        data = bytearray(self._proof)
        for own in self._rounds.values():
            for number in own[turn] if turn < len(own) else ():
                data[self._switches[number]] = _TOGGLED[data[self._switches[number]]]
        document = pypdfium2.PdfDocument(bytes(data))
        if turn < self.KEPT:
            self._open[turn] = document
        return document


def _rounds(marks: Sequence[PlacedMark], numbers: Iterable[int]) -> dict[int, list[list[int]]]:
    """For each page, groups of marks that do not overlap, and so can be switched off together."""
    rounds: dict[int, list[list[int]]] = defaultdict(lambda: [[]])
    others: list[int] = []
    for number in numbers:
        mark = marks[number]
        # Level text that overlaps other level text is found without pixels, by the audit.
        (rounds[mark.page][0] if mark.is_level and not mark.is_picture else others).append(number)
    pages = {marks[number].page for number in others}
    edges = {n: _edges(mark.corners) for n, mark in enumerate(marks) if mark.page in pages}
    for number in others:
        own = rounds[marks[number].page]
        free = (group for group in own if not _overlaps(edges[number], (edges[n] for n in group)))
        if (group := next(free, None)) is None:
            own.append(group := [])
        group.append(number)
    return rounds


def _edges(corners: Iterable[Point]) -> Edges:
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _overlaps(own: Edges, others: Iterable[Edges]) -> bool:
    """Or are near enough to share a pixel."""
    left, low, right, high = own[0] - 2, own[1] - 2, own[2] + 2, own[3] + 2
    return any(b < high and low < d and a < right and left < c for a, b, c, d in others)


def _render(document: pypdfium2.PdfDocument, index: int, ground: Image.Image | None) -> Image.Image:
    """In grey, at one pixel to the point."""
    page = document[index]
    if ground is None:
        image: Image.Image = page.render(grayscale=True, may_draw_forms=False).to_pil()
    else:
        over = page.render(fill_color=(0, 0, 0, 0), may_draw_forms=False).to_pil()
        image = Image.composite(over.convert("L"), ground, over.getchannel("A"))
    page.close()
    return image


def _first_unseen(change: Image.Image, mark: PlacedMark, corners: Sequence[Point]) -> float | None:
    left, top, right, bottom = _edges(corners)
    if mark.is_picture:
        left, top = max(left, 0), max(top, 0)
        right, bottom = min(right, change.width), min(bottom, change.height)
    if not (-1 < left < right < change.width + 1 and -1 < top < bottom < change.height + 1):
        return 0.0
    # Pixels at an edge are partly the neighbour's.
    inner = ceil(left), ceil(top), floor(right), floor(bottom)
    is_thin = inner[2] - inner[0] < 2 or inner[3] - inner[1] < 2
    if mark.is_picture or is_thin:
        around = (floor(left), floor(top), ceil(right), ceil(bottom))
        least = 1 if mark.is_picture else _LEAST_STEPS / 2
        return None if _range(change.crop(around if is_thin else inner))[1] >= least else 0.0
    if mark.is_level:
        strip = change.crop(inner)
    else:
        size = ceil(mark.width), ceil(mark.height)
        strip = change.transform(size, Image.Transform.QUAD, [n for xy in corners for n in xy])
    if _range(strip)[0] >= _LEAST_STEPS:
        return None
    return next(_unseen_letters(strip), None)


def _range(image: Image.Image) -> tuple[float, float]:
    low, high = image.getextrema()
    assert not isinstance(low, tuple) and not isinstance(high, tuple), "it has one channel"
    return low, high


def _unseen_letters(strip: Image.Image) -> Iterator[float]:
    """How far along a bar each stretch is that is a letter wide and mostly unseen."""
    columns = strip.point(_IS_SHOWN).resize((strip.width, 1), Image.Resampling.BOX).tobytes()
    letter = min(len(columns), max(2, round(0.7 * strip.height)))
    for start in range(len(columns) - letter + 1):
        if sum(columns[start : start + letter]) < LEAST_SHOWN * 255 * letter:
            yield (start + letter / 2) / len(columns)
