"""Bars, side by side or stacked. They lie on their sides when their names are too long."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.render.figures.axes import (
    GAP,
    Scale,
    draw_foot,
    draw_heading,
    draw_scale,
    labels_fit,
    make_scale,
)
from rulewright.render.figures.chart_data import ChartData
from rulewright.render.figures.drawing import LEADING, TYPE_SIZE, Area, Drawing
from rulewright.render.figures.pens import Pen, fills
from rulewright.render.palette import WHITE, Palette, lightness
from rulewright.rules.names import plain

FIGURE_SIZES = (TYPE_SIZE, 0.87 * TYPE_SIZE)
WIDEST_BAR = 42.0
FILLED_SHARE = 0.78


@dataclass(frozen=True)
class Bar:
    category: int
    lane: int
    """Its place among the category's bars."""
    start: Fraction
    end: Fraction
    text: str
    pen: Pen


@dataclass(frozen=True)
class BarChart:
    drawing: Drawing
    data: ChartData
    palette: Palette
    stacked: bool
    with_figures: bool
    decimal_mark: str

    @property
    def lanes(self) -> int:
        return 1 if self.stacked else len(self.data.series)

    def draw(self, height: float) -> None:
        drawing, data = self.drawing, self.data
        pens = fills(self.palette, len(data.series))
        bars = list(self._bars(pens))
        steps = max(2, min(5, int(height // (1.6 * LEADING))))
        scale = make_scale([bar.end for bar in bars], data.are_chances, steps, self.decimal_mark)
        top = draw_heading(drawing, data, self.palette, pens if len(pens) > 1 else ())
        axis = max(drawing.measure(text) for _, text in scale.ticks) + GAP
        room = (drawing.width - axis) / len(data.categories)
        if data.ordered or labels_fit(drawing, data.categories, room):
            self._upright(bars, scale, top, height)
        else:
            self._lying(bars, top)

    def _bars(self, pens: list[Pen]) -> Iterator[Bar]:
        for category in range(len(self.data.categories)):
            level = Fraction(0)
            for lane, (series, pen) in enumerate(zip(self.data.series, pens, strict=True)):
                cell = series.cells[category]
                end = level + (cell.value if isinstance(cell.value, Fraction) else 0)
                yield Bar(category, 0 if self.stacked else lane, level, end, plain(cell.text), pen)
                level = end if self.stacked else level

    def _upright(self, bars: list[Bar], scale: Scale, top: float, height: float) -> None:
        drawing, count = self.drawing, len(self.data.categories)
        lane = drawing.width / count * (1 if self.lanes == 1 else FILLED_SHARE / self.lanes)
        longest = max(drawing.measure(bar.text, size=1) for bar in bars)
        sizes = [size for size in FIGURE_SIZES if longest * size + 1.2 <= lane]
        # With a figure on every bar, a scale would only say the same again.
        size = sizes[0] if sizes and self.with_figures and not self.stacked else 0
        if size:
            scale = _tight(bars)
            plot = Area(0, top + LEADING + 2, drawing.width, top + LEADING + 2 + height)
        else:
            plot = draw_scale(drawing, scale, top, height, self.palette)
        room = plot.width / count
        xs = [plot.left + room * (index + 0.5) for index in range(count)]
        width = min(room * FILLED_SHARE / self.lanes, max(WIDEST_BAR, longest * size + GAP))
        if room < GAP and self.lanes == 1:
            width = room + 0.2  # Gaps this fine would shimmer.
        for bar in bars:
            left = xs[bar.category] + width * (bar.lane - self.lanes / 2)
            upper, lower = sorted(scale.y(float(end), plot) for end in (bar.start, bar.end))
            self._fill(bar, Area(left, upper, left + width, lower))
            if size and bar.text:
                at = left + width / 2, upper - size / 2 - 1.6
                drawing.words.append(drawing.set(bar.text, at, bar.pen.words, size=size))
        zero = scale.y(0, plot)
        drawing.line([(plot.left, zero), (plot.right, zero)], self.palette.ink, 0.6)
        draw_foot(drawing, self.data, xs, room, plot, self.palette)

    def _lying(self, bars: list[Bar], top: float) -> None:
        """Every bar has its figure at its end, and a stack its figures inside it."""
        drawing, palette, scale = self.drawing, self.palette, _tight(bars)
        names = [drawing.wrap(text, 0.4 * drawing.width) for text in self.data.categories]
        left = max((drawing.measure(line) for name in names for line in name), default=0) + 2 * GAP
        figures = 0 if self.stacked else max(drawing.measure(bar.text) for bar in bars) + GAP
        length = max(drawing.width - left - figures, 1)
        thickness = LEADING + (2 if self.lanes == 1 else 0)
        tops, y = [], top + GAP
        for name in names:
            depth = max(len(name) * LEADING, self.lanes * thickness)
            at = left - 2 * GAP, y + (depth - len(name) * LEADING) / 2
            drawing.paragraph(name, at, palette.ink, 1)
            tops.append(y + (depth - self.lanes * thickness) / 2)
            y += depth + GAP + (GAP if self.lanes > 1 else 0)
        for bar in bars:
            upper = tops[bar.category] + bar.lane * thickness
            near, far = sorted(left + length * scale.share(float(e)) for e in (bar.start, bar.end))
            self._fill(bar, Area(near, upper, far, upper + thickness))
            if not self.stacked and bar.text:
                at = far + GAP, upper + thickness / 2
                drawing.words.append(drawing.set(bar.text, at, bar.pen.words, 0))
        zero = left + length * scale.share(0)
        drawing.line([(zero, top + 1), (zero, y - 1)], palette.ink, 0.6)
        drawing.height = y

    def _fill(self, bar: Bar, area: Area) -> None:
        drawing = self.drawing
        if bar.start == bar.end:
            return
        drawing.fill(area, bar.pen.colour, WHITE if self.stacked and area.height > 1 else "")
        if self.stacked and self.with_figures:
            colour = WHITE if lightness(bar.pen.colour) < 0.5 else self.palette.ink
            middle = (area.left + area.right) / 2, (area.top + area.bottom) / 2
            words = drawing.set(bar.text, middle, colour, size=FIGURE_SIZES[-1])
            if area.holds(words.area.grown(0.4)):
                drawing.words.append(words)


def _tight(bars: list[Bar]) -> Scale:
    """A scale with no ticks to show, which the longest bar fills."""
    ends = [0.0, *(float(bar.end) for bar in bars)]
    low, high = min(ends), max(ends)
    return Scale(((low, ""), (high if high > low else 1, "")))
