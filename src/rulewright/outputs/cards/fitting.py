"""Finds the largest type at which each card's name and text fit it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from rulewright.project.paper import Paper
from rulewright.sources.cache import key_of
from rulewright.typeset.measurements import BlockMeasurer
from rulewright.typeset.parts import Part, Typeset
from rulewright.typeset.variables import BLOCK_ID_PREFIX, with_variables

SIZE_STEP = 0.25
NAME_SIZE = 1.25
"""A card's name, in em of the deck's largest type."""
NAME_SHARE = 0.2
"""A name that takes more of the card's height than this is set smaller."""
MOST_LAYOUTS = 6
SMALLEST_SUGGESTED_TYPE = 5.0
WIDTH_SHARE = 0.998
"""Cards are measured at this share of their width, since lengths round differently at each size."""


class _SetText(NamedTuple):
    """A card's name or text at one type size."""

    height: float
    """In points."""
    is_too_wide: bool


_AtSize = Callable[[float], _SetText]


@dataclass(frozen=True)
class CardFrontsTask:
    """Prints the fronts of some cards. Card `n` has two blocks: name `2n` and text `2n + 1`.

    The facts give each card's `pages`. `excess` lists those that do not fit: the card, by how
    many points, and a type size that would do, if any.
    """

    part: Part
    room: Paper
    smallest: float
    largest: float

    def key(self) -> str:
        return key_of("cards", self.part.key(), repr((self.room, self.smallest, self.largest)))

    def run(self) -> Typeset:
        from rulewright.typeset.galley.layout import lay_out

        sizes, overflows = self._measure()
        for attempt in range(1, MOST_LAYOUTS + 1):
            layout = lay_out(with_variables(self.part, lambda n: {"size": f"{sizes[n]}pt"}))
            starts = [layout.boxes[f"{BLOCK_ID_PREFIX}{n}"].page for n in range(0, len(sizes), 2)]
            pages = [list(range(*ends)) for ends in pairwise([*starts, layout.page_count])]
            too_long = [card for card, own in enumerate(pages) if len(own) > 1]
            # A style with lengths in points does not shrink as the measurements assume.
            shrinkable = [2 * card + 1 for card in too_long if sizes[2 * card + 1] > self.smallest]
            if not shrinkable:
                break
            for n in shrinkable:
                sizes[n] = max(self.smallest, sizes[n] - SIZE_STEP * attempt)
        excess = [(card, *overflows.get(card, (self.smallest, None))) for card in too_long]
        typeset = layout.write()
        return replace(typeset, facts={**typeset.facts, "pages": pages, "excess": excess})

    def _measure(self) -> tuple[list[float], dict[int, tuple[float, float | None]]]:
        """Each block's type size; and for each card that is too long, its entry in `excess`."""
        from rulewright.typeset.galley.measure import measuring

        sizes: list[float] = []
        overflows = {}
        part = with_variables(self.part, lambda _: {"size": "1em"})
        with measuring(part, BLOCK_ID_PREFIX, {}) as document:
            for card in range(len(document.blocks) // 2):
                name, text = (self._at_size(document.measurer(2 * card + n)) for n in (0, 1))
                sizes += self._sizes(name, text)
                excess = name(sizes[-2]).height + text(sizes[-1]).height - self.room.height
                if excess > 0:
                    overflows[card] = excess, self._suggested_size(name, text)
        return sizes, overflows

    def _at_size(self, block: BlockMeasurer) -> _AtSize:
        @cache
        def at_size(size: float) -> _SetText:
            # Larger type on the same card is the same type on a narrower one.
            measured = block.measure(WIDTH_SHARE * self.room.width / size)
            return _SetText(measured.extent.height * size, measured.overrun > 0.01)

        return at_size

    def _sizes(self, name: _AtSize, text: _AtSize) -> tuple[float, float]:
        def text_size(name_size: float) -> float:
            return self._largest(text, self.largest, self.room.height - name(name_size).height)

        name_size = self._largest(name, NAME_SIZE * self.largest, NAME_SHARE * self.room.height)
        if text_size(name_size) == self.smallest < self.largest:
            # Text at the smallest type needs the room more than its name does.
            name_size = min(name_size, NAME_SIZE * self.smallest)
        return name_size, text_size(name_size)

    def _largest(self, block: _AtSize, largest: float, height: float) -> float:
        """The largest size at which a block fits `height`, or else the smallest allowed."""

        def fits(size: float) -> bool:
            return block(size).height <= height and not block(size).is_too_wide

        if fits(largest):
            return largest
        steps = ceil((largest - self.smallest) / SIZE_STEP)
        smaller = [largest - SIZE_STEP * step for step in range(1, steps)]
        return [*smaller, self.smallest][bisect_left(smaller, True, key=fits)]

    def _suggested_size(self, name: _AtSize, text: _AtSize) -> float | None:
        """A lower `smallest_type` at which a card would fit."""
        size = ceil(2 * self.smallest) / 2
        while (size := size - 0.5) >= SMALLEST_SUGGESTED_TYPE:
            height = name(NAME_SIZE * size).height + text(size).height
            if height <= self.room.height and not text(size).is_too_wide:
                return size
        return None
