"""Fits each card's name and text to it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from rulewright.book.paper import Paper
from rulewright.pdf.fit.shapes import Stack
from rulewright.pdf.fit.trials import PREFIX, try_layout
from rulewright.pdf.parts import Part, Typeset
from rulewright.sources.cache import key_of

SIZE_STEP = 0.25
NAME_SIZE = 1.25
"""A card's name, in em of the deck's largest type."""
NAME_SHARE = 0.2
"""A name that takes more of the card's height than this is set smaller."""
MOST_SETTINGS = 6
SMALLEST_SUGGESTED_TYPE = 5.0
CAUTION = 0.995
"""Lines are planned for this share of the width: a wrong guess costs another layout."""


@dataclass(frozen=True)
class Fronts:
    """Sets a deck. Card `n` has two sections: its name, `2n`, and its text, `2n + 1`.

    The facts give each card's `pages`. `excess` lists those that do not fit: the card, by how
    many points, and a type size that would do, if any.
    """

    part: Part
    measuring: Part
    font: str
    room: Paper
    smallest: float
    largest: float

    def key(self) -> str:
        limits = repr((self.font, self.room, self.smallest, self.largest))
        return key_of("cards", self.part.key(), self.measuring.key(), limits)

    def run(self) -> Typeset:
        blocks = try_layout(self.measuring, self.font, lambda _: {"size": "1em"}).blocks
        shapes = [blocks[index].shape for index in range(len(blocks))]
        sizes = [
            size
            for pair in zip(shapes[::2], shapes[1::2], strict=True)
            for size in self._sizes(*pair)
        ]
        for left in reversed(range(MOST_SETTINGS)):
            trial = try_layout(self.part, self.font, lambda n: {"size": f"{sizes[n]}pt"})
            starts = [trial.layout.boxes[f"{PREFIX}{n}"].page for n in range(0, len(sizes), 2)]
            pages = [range(*ends) for ends in pairwise([*starts, trial.layout.page_count])]
            over = [2 * card + 1 for card, own in enumerate(pages) if len(own) > 1]
            over += [n for n, block in trial.blocks.items() if block.overrun > 0.05]
            shrinkable = {n for n in over if sizes[n] > self.smallest}
            if not shrinkable or not left:
                break
            for n in shrinkable:
                sizes[n] = max(self.smallest, sizes[n] - SIZE_STEP * (MOST_SETTINGS - left))
        excess = []
        for card, own in enumerate(pages):
            if len(own) > 1:
                height = sum(self._height(shapes[n], sizes[n]) for n in (2 * card, 2 * card + 1))
                over_by = max(sizes[2 * card + 1], height - self.room.height)
                excess.append((card, over_by, self._fits_at(*shapes[2 * card : 2 * card + 2])))
        typeset = trial.layout.write()
        facts = {"pages": [list(own) for own in pages], "excess": excess}
        return replace(typeset, facts={**typeset.facts, **facts})

    def _fits_at(self, name: Stack, text: Stack) -> float | None:
        """A floor at which the card fits with a line to spare, since heights are estimates."""
        size = ceil(2 * self.smallest) / 2
        while (size := size - 0.5) >= SMALLEST_SUGGESTED_TYPE:
            height = self._height(name, NAME_SIZE * size) + self._height(text, size)
            if height + size <= self.room.height and text.least * size <= self.room.width:
                return size
        return None

    def _sizes(self, name: Stack, text: Stack) -> tuple[float, float]:
        def pair(name_size: float) -> tuple[float, float]:
            left = self.room.height - self._height(name, name_size)
            return name_size, self._largest(text, self.largest, left)

        sizes = pair(self._largest(name, NAME_SIZE * self.largest, NAME_SHARE * self.room.height))
        # Text at the floor needs the room more than its name does.
        return (
            pair(min(sizes[0], NAME_SIZE * self.smallest))
            if sizes[1] == self.smallest < self.largest
            else sizes
        )

    def _height(self, shape: Stack, size: float) -> float:
        return shape.extent(CAUTION * self.room.width / size).height * size

    def _largest(self, shape: Stack, size: float, height: float) -> float:
        while size > self.smallest and (
            shape.least * size > self.room.width or self._height(shape, size) > height
        ):
            size -= SIZE_STEP
        return max(size, self.smallest)
