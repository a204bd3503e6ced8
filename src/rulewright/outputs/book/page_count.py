"""Finds the largest type that keeps a part within a number of pages."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import ceil, floor
from typing import TYPE_CHECKING

from rulewright.sources.cache import key_of
from rulewright.typeset.density import Density
from rulewright.typeset.parts import Part, Typeset

if TYPE_CHECKING:
    from rulewright.typeset.galley.layout import FlowLayout, PageLayout

STEPS_PER_POINT = 10
SMALLEST_SUGGESTED_TYPE = 5.0


@dataclass(frozen=True)
class FitPages:
    """If even the smallest type is too large, the result's `extent` fact is above `pages`, and
    `fits_at` is a still smaller size that would do, or None."""

    part: Part
    pages: int
    smallest: float
    largest: float
    starts_on_verso: bool = False

    def key(self) -> str:
        settings = self.pages, self.smallest, self.largest, self.starts_on_verso
        return key_of("fit pages", self.part.key(), repr(settings))

    def run(self) -> Typeset:
        low, high = ceil(self.smallest * STEPS_PER_POINT), floor(self.largest * STEPS_PER_POINT)
        step, best = (low + high) // 2, None
        while True:
            size = step / STEPS_PER_POINT
            layout = self._lay_out(size)
            if layout.page_count <= self.pages:
                best, low = (layout, size), step + 1
            else:
                high = step - 1
            if low > high or self.pages - 0.3 < layout.extent <= self.pages:
                break
            # Text grows with the square of the type size and tables in proportion: between the two.
            step = min(high, max(low, round(step * ((self.pages - 0.15) / layout.extent) ** 0.6)))
        layout, size = best or (layout, size)
        typeset = layout.write()
        facts = {"type_size": size, "extent": layout.extent}
        fits_at = None if best else self._smaller_size(size, layout.extent)
        return replace(typeset, facts={**typeset.facts, **facts, "fits_at": fits_at})

    def _smaller_size(self, size: float, extent: float) -> float | None:
        while True:
            # Text shrinks with the square of the type size, so no larger size can do.
            size = min(size - 0.5, floor(2 * size * (self.pages / extent) ** 0.5) / 2)
            if size < SMALLEST_SUGGESTED_TYPE:
                return None
            layout = self._lay_out(size)
            if layout.page_count <= self.pages:
                return size
            extent = layout.extent

    def _lay_out(self, size: float) -> FlowLayout | PageLayout:
        from rulewright.typeset.galley.layout import lay_out_flow

        return lay_out_flow(replace(self.part, density=Density(size)), self.starts_on_verso)
