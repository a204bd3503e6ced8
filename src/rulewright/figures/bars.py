"""Bars, side by side or stacked. They are horizontal when their names are too long."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulewright.art.geometry import Bounds
from rulewright.figures.axes import (
    GAP,
    Scale,
    draw_category_axis,
    draw_legend,
    draw_scale,
    labels_fit,
    make_scale,
)
from rulewright.figures.canvas import LEADING, TYPE_SIZE, ChartCanvas
from rulewright.figures.chart_data import ChartData
from rulewright.figures.series_styles import SeriesStyle, bar_styles, themed
from rulewright.project.theme_file import FigureStyle
from rulewright.rules.names import plain
from rulewright.theme.palette import Palette

VALUE_SIZES = (TYPE_SIZE, 0.87 * TYPE_SIZE)
"""The type sizes to try for the value that is printed on each bar."""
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
    style: SeriesStyle


@dataclass(frozen=True)
class BarChart:
    canvas: ChartCanvas
    data: ChartData
    palette: Palette
    look: FigureStyle
    stacked: bool
    with_values: bool
    decimal_mark: str

    @property
    def lanes(self) -> int:
        return 1 if self.stacked else len(self.data.series)

    def draw(self, height: float) -> None:
        canvas, data = self.canvas, self.data
        styles = themed(bar_styles(self.palette, len(data.series)), self.look)
        bars = list(self._bars(styles))
        steps = max(2, min(5, int(height // (1.6 * LEADING))))
        scale = make_scale([bar.end for bar in bars], data.are_chances, steps, self.decimal_mark)
        top = draw_legend(canvas, data, self.palette, styles if len(styles) > 1 else ())
        axis = max(canvas.text_width(text) for _, text in scale.ticks) + GAP
        room = (canvas.width - axis) / len(data.categories)
        if data.ordered or labels_fit(canvas, data.categories, room):
            self._draw_vertical(bars, scale, top, height)
        else:
            self._draw_horizontal(bars, top)

    def _bars(self, styles: list[SeriesStyle]) -> Iterator[Bar]:
        for category in range(len(self.data.categories)):
            level = Fraction(0)
            for lane, (series, style) in enumerate(zip(self.data.series, styles, strict=True)):
                cell = series.cells[category]
                end = level + (cell.value if isinstance(cell.value, Fraction) else 0)
                yield Bar(
                    category, 0 if self.stacked else lane, level, end, plain(cell.text), style
                )
                level = end if self.stacked else level

    def _draw_vertical(self, bars: list[Bar], scale: Scale, top: float, height: float) -> None:
        canvas, count = self.canvas, len(self.data.categories)
        lane = canvas.width / count * (1 if self.lanes == 1 else FILLED_SHARE / self.lanes)
        longest = max(canvas.text_width(bar.text, size=1) for bar in bars)
        sizes = [size for size in VALUE_SIZES if longest * size + 1.2 <= lane]
        # With a value on every bar, a scale would only say the same again.
        size = sizes[0] if sizes and self.with_values and not self.stacked else 0
        if size:
            scale = _scale_without_ticks(bars)
            plot = Bounds(0, top + LEADING + 2, canvas.width, top + LEADING + 2 + height)
        else:
            plot = draw_scale(canvas, scale, top, height, self.palette)
        room = plot.width / count
        xs = [plot.left + room * (index + 0.5) for index in range(count)]
        width = min(room * FILLED_SHARE / self.lanes, max(WIDEST_BAR, longest * size + GAP))
        if room < GAP and self.lanes == 1:
            width = room + 0.2  # Gaps this fine would shimmer.
        for bar in bars:
            left = xs[bar.category] + width * (bar.lane - self.lanes / 2)
            upper, lower = sorted(scale.y(float(end), plot) for end in (bar.start, bar.end))
            self._fill(bar, Bounds(left, upper, left + width, lower))
            if size and bar.text:
                at = left + width / 2, upper - size / 2 - 1.6
                canvas.labels.append(
                    canvas.place_label(bar.text, at, bar.style.text_colour, size=size)
                )
        zero = scale.y(0, plot)
        canvas.line([(plot.left, zero), (plot.right, zero)], self.palette.ink, 0.6)
        draw_category_axis(canvas, self.data, xs, room, plot, self.palette)

    def _draw_horizontal(self, bars: list[Bar], top: float) -> None:
        """Each bar has its value at its end, or inside it if the bars are stacked."""
        canvas, palette, scale = self.canvas, self.palette, _scale_without_ticks(bars)
        names = [canvas.wrap(text, 0.4 * canvas.width) for text in self.data.categories]
        left = (
            max((canvas.text_width(line) for name in names for line in name), default=0) + 2 * GAP
        )
        value_room = 0 if self.stacked else max(canvas.text_width(bar.text) for bar in bars) + GAP
        length = max(canvas.width - left - value_room, 1)
        thickness = LEADING + (2 if self.lanes == 1 else 0)
        tops, y = [], top + GAP
        for name in names:
            depth = max(len(name) * LEADING, self.lanes * thickness)
            at = left - 2 * GAP, y + (depth - len(name) * LEADING) / 2
            canvas.paragraph(name, at, palette.ink, 1)
            tops.append(y + (depth - self.lanes * thickness) / 2)
            y += depth + GAP + (GAP if self.lanes > 1 else 0)
        for bar in bars:
            upper = tops[bar.category] + bar.lane * thickness
            near, far = sorted(left + length * scale.share(float(e)) for e in (bar.start, bar.end))
            self._fill(bar, Bounds(near, upper, far, upper + thickness))
            if not self.stacked and bar.text:
                at = far + GAP, upper + thickness / 2
                canvas.labels.append(canvas.place_label(bar.text, at, bar.style.text_colour, 0))
        zero = left + length * scale.share(0)
        canvas.line([(zero, top + 1), (zero, y - 1)], palette.ink, 0.6)
        canvas.height = y

    def _fill(self, bar: Bar, area: Bounds) -> None:
        canvas = self.canvas
        if bar.start == bar.end:
            return
        edge = self.palette.paper if self.stacked and area.height > 1 else ""
        bar.style.fill_bar(canvas, area, edge)
        if self.stacked and self.with_values:
            ground = self.palette.paper if bar.style.hatching_gap else bar.style.colour
            colour = self.palette.text_on(ground, 0.5)
            middle = (area.left + area.right) / 2, (area.top + area.bottom) / 2
            label = canvas.place_label(bar.text, middle, colour, size=VALUE_SIZES[-1])
            if area.holds(label.area.grown(0.4)):
                if bar.style.hatching_gap:
                    canvas.fill(label.area.grown(0.4), ground)
                canvas.labels.append(label)


def _scale_without_ticks(bars: list[Bar]) -> Scale:
    """A scale with no ticks to show, which the longest bar fills."""
    ends = [0.0, *(float(bar.end) for bar in bars)]
    low, high = min(ends), max(ends)
    return Scale(((low, ""), (high if high > low else 1, "")))
