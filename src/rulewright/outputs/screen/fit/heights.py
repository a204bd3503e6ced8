"""A block's height at any width: estimated from a few real layouts, or measured exactly."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable
from math import sqrt

from rulewright.typeset.measurements import BlockMeasurer, Extent, Measurement

WIDEST_SAMPLE = 100.0
"""In em. A wider block is estimated to be as tall as it is at this width."""
CLOSE_WIDTHS = 1.45
CLOSE_HEIGHTS = 0.5
"""No sample is taken between two whose widths are within this ratio, or heights this many em."""
TALL, TALL_CLOSE_WIDTHS = 12.0, 2.3
"""In a block this tall one line more or less matters little, so samples may be further apart."""

Reading = Callable[[Measurement], Extent]
"""Picks the height of some part of a block out of a measurement."""


class BlockHeights:
    """Lays a block out as seldom as it can. Lengths are in em.

    The widths that are sampled do not depend on the order of the questions, so neither do the
    estimates.
    """

    def __init__(self, measurer: BlockMeasurer) -> None:
        self._measurer = measurer
        self.content = measurer.content
        self._measurements: dict[float, Measurement] = {}
        self._sampled_widths = [WIDEST_SAMPLE]

    @property
    def smallest_text(self) -> float:
        return self.measure(self._sampled_widths[0]).smallest_text

    def sample_at(self, widths: Iterable[float]) -> None:
        """Name the widths to estimate from: the narrowest, and those where wrapping stops."""
        self._sampled_widths = sorted({*widths, WIDEST_SAMPLE})

    def measure(self, width: float) -> Measurement:
        width = round(width, 4)
        if width not in self._measurements:
            self._measurements[width] = self._measurer.measure(width)
        return self._measurements[width]

    def extent(self, width: float, read: Reading, exact: bool) -> Extent:
        """The height of the part that `read` picks: interpolated, unless `exact`."""
        low, high = self._samples_around(width)
        narrow, wide = read(self.measure(low)), read(self.measure(high))
        is_flat = abs(narrow.height - wide.height) < 1e-6
        if exact and not (is_flat and low <= width <= high):
            return read(self.measure(width))
        if is_flat:
            return narrow
        # A picture's height follows its width. Text keeps its area, so it follows the inverse.
        power = 1 if wide.height > narrow.height else -1
        share = (width**power - low**power) / (high**power - low**power)
        return narrow.plus(wide.plus(narrow, -1), share)

    def _samples_around(self, width: float) -> tuple[float, float]:
        widths = self._sampled_widths
        place = bisect_right(widths, width)
        low, high = widths[max(0, place - 1)], widths[min(place, len(widths) - 1)]
        while high > CLOSE_WIDTHS * low:
            narrow, wide = self.measure(low).extent.height, self.measure(high).extent.height
            is_near_enough = wide > TALL and high < TALL_CLOSE_WIDTHS * low
            if is_near_enough or abs(narrow - wide) < CLOSE_HEIGHTS:
                break
            middle = sqrt(low * high)
            low, high = (middle, high) if middle <= width else (low, middle)
        return low, high
