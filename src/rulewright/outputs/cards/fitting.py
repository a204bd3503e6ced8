"""Finds the largest type at which each card's name and text fit it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil, inf
from typing import NamedTuple

from rulewright.outputs.cards.artwork import CardPicture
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
PICTURE_SHARE, LEAST_PICTURE_SHARE = 0.42, 0.22
"""Of the card's height: what a picture keeps while the type can shrink, and at the least."""
READABLE_TYPE = 8.0
"""Below this size, the picture gives way before the type does."""
MOST_CROPPED = 0.45
"""A picture that would lose more of its height than this is shown whole."""
CUT_OUT_MARGIN = 0.06
"""Round a picture with a clear ground, as a share of the shorter side of its room."""
SLACK = 1.0
"""In points, left free under a card with a picture."""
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
    The variables of the cards' pictures are numbered on from the last block.

    The facts give each card's `pages`. `excess` lists those that do not fit: the card, by how
    many points, and a type size that would do, if any.
    """

    part: Part
    room: Paper
    smallest: float
    largest: float
    pictures: tuple[CardPicture | None, ...]

    def key(self) -> str:
        settings = self.room, self.smallest, self.largest, self.pictures
        return key_of("cards", self.part.key(), repr(settings))

    def run(self) -> Typeset:
        from rulewright.typeset.galley.layout import lay_out

        sizes, spare, overflows = self._measure()

        def variables(n: int) -> dict[str, str]:
            if n < len(sizes):
                return {"size": f"{sizes[n]}pt"}
            return self._picture_variables(n - len(sizes), spare[n - len(sizes)])

        for attempt in range(1, MOST_LAYOUTS + 1):
            layout = lay_out(with_variables(self.part, variables))
            starts = [layout.boxes[f"{BLOCK_ID_PREFIX}{n}"].page for n in range(0, len(sizes), 2)]
            pages = [list(range(*ends)) for ends in pairwise([*starts, layout.page_count])]
            too_long = [card for card, own in enumerate(pages) if len(own) > 1]
            # A style with lengths in points does not shrink as the measurements assume.
            shrinkable = [2 * card + 1 for card in too_long if sizes[2 * card + 1] > self.smallest]
            if not shrinkable and not any(self.pictures[card] for card in too_long):
                break
            for card in too_long:
                spare[card] -= self.smallest / 2
            for n in shrinkable:
                sizes[n] = max(self.smallest, sizes[n] - SIZE_STEP * attempt)
        excess = [(card, *overflows.get(card, (self.smallest, None))) for card in too_long]
        typeset = layout.write()
        return replace(typeset, facts={**typeset.facts, "pages": pages, "excess": excess})

    def _picture_height(self, card: int, share: float) -> float:
        """A share of the card's height, or less if its picture is not so tall."""
        picture = self.pictures[card]
        return min(share * self.room.height, picture.shape * self.room.width) if picture else 0

    def _picture_variables(self, card: int, spare: float) -> dict[str, str]:
        """The picture takes the room that the text leaves."""
        picture, whole = self.pictures[card], self._picture_height(card, inf)
        is_cut_out = bool(picture and picture.is_cut_out)
        # A low object stands in the middle of its ground, so that the card is not left half empty.
        tallest = max(whole, self.room.width) if is_cut_out else whole
        height = min(tallest, max(spare, self._picture_height(card, LEAST_PICTURE_SHARE)))
        margin = CUT_OUT_MARGIN * min(height, self.room.width) * is_cut_out
        is_cropped = picture and picture.may_crop and height >= (1 - MOST_CROPPED) * whole
        fit = "cover" if is_cropped else "contain"
        return {"height": f"{height:.2f}pt", "margin": f"{margin:.2f}pt", "fit": fit}

    def _measure(self) -> tuple[list[float], list[float], dict[int, tuple[float, float | None]]]:
        """Each block's type size, each card's spare height, and the entries of `excess`."""
        from rulewright.typeset.galley.measure import measuring

        sizes: list[float] = []
        spare, overflows = [], {}
        part = with_variables(self.part, lambda _: {"size": "1em"})
        with measuring(part, BLOCK_ID_PREFIX, {}) as document:
            for card in range(len(document.blocks) // 2):
                name, text = (self._at_size(document.measurer(2 * card + n)) for n in (0, 1))
                room = self.room.height - self._picture_height(card, LEAST_PICTURE_SHARE)
                roomy = self.room.height - self._picture_height(card, PICTURE_SHARE)
                name_size, size = self._sizes(name, text, room)
                if roomy < room:
                    beside = self._largest(text, size, roomy - name(name_size).height)
                    size = min(size, max(beside, READABLE_TYPE))
                sizes += name_size, size
                height = name(name_size).height + text(size).height
                spare.append(self.room.height - height - SLACK)
                if height > room:
                    overflows[card] = height - room, self._suggested_size(name, text, room)
        return sizes, spare, overflows

    def _at_size(self, block: BlockMeasurer) -> _AtSize:
        @cache
        def at_size(size: float) -> _SetText:
            # Larger type on the same card is the same type on a narrower one.
            measured = block.measure(WIDTH_SHARE * self.room.width / size)
            return _SetText(measured.extent.height * size, measured.overrun > 0.01)

        return at_size

    def _sizes(self, name: _AtSize, text: _AtSize, room: float) -> tuple[float, float]:
        def text_size(name_size: float) -> float:
            return self._largest(text, self.largest, room - name(name_size).height)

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

    def _suggested_size(self, name: _AtSize, text: _AtSize, room: float) -> float | None:
        """A lower `smallest_type` at which a card would fit."""
        size = ceil(2 * self.smallest) / 2
        while (size := size - 0.5) >= SMALLEST_SUGGESTED_TYPE:
            height = name(NAME_SIZE * size).height + text(size).height
            if height <= room and not text(size).is_too_wide:
                return size
        return None
