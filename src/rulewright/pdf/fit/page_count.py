"""Finds the largest type that keeps a part within a number of pages."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from math import ceil, floor

from rulewright.pdf.parts import Part, Typeset
from rulewright.sources.cache import key_of

_TYPE_SIZE = re.compile(r"(?<=--type-size: )[\d.]+")
STEPS_PER_POINT = 10


@dataclass(frozen=True)
class FitPages:
    """The result's `extent` fact is above `pages` if even the smallest type is too large."""

    part: Part
    pages: int
    smallest: float
    largest: float

    def key(self) -> str:
        return key_of("fit pages", self.part.key(), repr((self.pages, self.smallest, self.largest)))

    def run(self) -> Typeset:
        from rulewright.pdf.typeset.layout import lay_out

        low, high = ceil(self.smallest * STEPS_PER_POINT), floor(self.largest * STEPS_PER_POINT)
        step, best = (low + high) // 2, None
        while True:
            size = step / STEPS_PER_POINT
            layout = lay_out(replace(self.part, html=_TYPE_SIZE.sub(str(size), self.part.html, 1)))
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
        return replace(typeset, facts={**typeset.facts, "type_size": size, "extent": layout.extent})
