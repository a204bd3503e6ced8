"""What surrounds a plot: its scale, its legend, and the labels along its foot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from rulewright.art.geometry import Bounds
from rulewright.figures.canvas import LEADING, TYPE_SIZE, ChartCanvas, ChartLabel
from rulewright.figures.chart_data import ChartData
from rulewright.figures.series_styles import SeriesStyle
from rulewright.rules.formats import MAX_PLACES, format_number
from rulewright.theme.palette import Palette, mix

GAP = 3.0
MAX_LABEL_LINES = 2
_STRIDES = (1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000)


@dataclass(frozen=True)
class Scale:
    """A value axis: its ticks, each a value and its label, in round steps that include zero."""

    ticks: tuple[tuple[float, str], ...]

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        low, high = self.ticks[0][0], self.ticks[-1][0]
        return (value - low) / (high - low)

    def y(self, value: float, plot: Bounds) -> float:
        return plot.bottom - self.share(value) * plot.height


def make_scale(values: Sequence[Fraction], percent: bool, steps: int, decimal_mark: str) -> Scale:
    unit = 100 if percent else 1
    low, high = min(Fraction(0), *values) * unit, max(Fraction(0), *values) * unit
    high = high if high > low else Fraction(unit)
    whole = not percent and all(value.denominator == 1 for value in values)
    power = Fraction(10) ** max(math.floor(math.log10((high - low) / steps or 1)), 1 - MAX_PLACES)
    step = next(
        size
        for size in (power * Fraction(tenths, 10) for tenths in (10, 20, 25, 50, 100, 200, 10**13))
        if math.ceil(high / size) - math.floor(low / size) <= steps
        and (size.denominator == 1 or not (whole or size * 2 == 5))
    )
    places = next(p for p in range(MAX_PLACES + 1) if (step * 10**p).denominator == 1)
    ticks = []
    for count in range(math.floor(low / step), math.ceil(high / step) + 1):
        text = format_number(count * step, f"decimal {places}", decimal_mark=decimal_mark)
        ticks.append((float(count * step / unit), text + "%" * percent if count else "0"))
    return Scale(tuple(ticks))


def draw_legend(
    canvas: ChartCanvas,
    data: ChartData,
    palette: Palette,
    styles: Sequence[SeriesStyle],
    as_lines: bool = False,
) -> float:
    """Draw a legend, unless `styles` is empty, and the scale's name. Returns the y below them."""
    x, y, swatch = 0.0, 0.0, 15.0 if as_lines else 7.0
    foot = y
    for series, style in zip(data.series, styles, strict=False):
        lines = canvas.wrap(series.label, canvas.width - swatch - GAP) or [""]
        width = swatch + GAP + max(map(canvas.text_width, lines))
        if x and x + width > canvas.width:
            x, y = 0.0, foot + 1
        middle = y + LEADING / 2
        if as_lines:
            canvas.line([(x, middle), (x + swatch, middle)], style.colour, 1.3, style.dashes)
            if style.marker:
                canvas.strokes.append(style.markers([(x + swatch / 2, middle)]))
        else:
            style.fill_bar(canvas, Bounds(x, middle - swatch / 2, x + swatch, middle + swatch / 2))
        foot = max(foot, canvas.paragraph(lines, (x + swatch + GAP, y), palette.ink, 0))
        x += width + 3 * GAP
    lines = canvas.wrap(data.y_label, canvas.width)
    return canvas.paragraph(lines, (0, foot + (GAP if styles else 0)), palette.muted, 0)


def draw_scale(
    canvas: ChartCanvas, scale: Scale, top: float, height: float, palette: Palette
) -> Bounds:
    """Draw grid lines with their values at the left. Returns the area left to plot in."""
    left = max(canvas.text_width(text) for _, text in scale.ticks) + GAP
    top += TYPE_SIZE / 2 + 2
    plot = Bounds(left, top, canvas.width, top + height)
    for value, text in scale.ticks:
        y = scale.y(value, plot)
        canvas.line([(left, y), (plot.right, y)], mix(palette.rule, palette.paper, 0.35), 0.4)
        canvas.labels.append(canvas.place_label(text, (left - GAP, y), palette.muted, 1))
    return plot


def labels_fit(canvas: ChartCanvas, categories: Sequence[str], room: float) -> bool:
    """Whether each label fits beneath its own place, with no word broken."""
    return all(
        len(canvas.wrap(text, room - GAP)) <= MAX_LABEL_LINES
        and all(canvas.text_width(word) <= room - GAP for word in text.split())
        for text in categories
    )


def draw_category_axis(
    canvas: ChartCanvas,
    data: ChartData,
    xs: Sequence[float],
    room: float,
    plot: Bounds,
    palette: Palette,
) -> None:
    """Draw as many category labels as fit, and the axis's name. This sets the canvas's height."""
    top = plot.bottom + TYPE_SIZE / 2
    if labels_fit(canvas, data.categories, room - (GAP / 2 if data.ordered else 0)):
        foot = max(
            canvas.paragraph(canvas.wrap(text, room - GAP), (x, top), palette.ink, 0.5)
            for text, x in zip(data.categories, xs, strict=True)
        )
    elif data.ordered and max(map(canvas.text_width, data.categories)) < canvas.width / 4:
        foot = _draw_sampled_labels(canvas, data, xs, plot, palette)
    else:
        foot = _draw_turned_labels(canvas, data, xs, room, top, palette)
    middle = (plot.left + plot.right) / 2
    lines = canvas.wrap(data.x_label, plot.width)
    canvas.height = canvas.paragraph(lines, (middle, foot), palette.muted, 0.5) + 1


def _draw_sampled_labels(
    canvas: ChartCanvas, data: ChartData, xs: Sequence[float], plot: Bounds, palette: Palette
) -> float:
    """Draw every second, fifth or tenth label, on round numbers, each with a tick."""
    y = plot.bottom + TYPE_SIZE / 2 + LEADING / 2
    labels = [
        canvas.place_label(text, (x, y), palette.ink)
        for text, x in zip(data.categories, xs, strict=True)
    ]
    for stride in _STRIDES:
        start = 0
        if len(data.positions) > 1:
            step = (data.positions[1] - data.positions[0]) * stride
            start = next((i for i, p in enumerate(data.positions[:stride]) if p % step == 0), 0)
        if canvas.has_room(labels[start::stride], gap=0) and _spaced(labels[start::stride]):
            break
    canvas.labels += labels[start::stride]
    for x in xs[start::stride]:
        canvas.line([(x, plot.bottom), (x, plot.bottom + 2.5)], palette.ink, 0.5)
    return y + LEADING / 2


def _spaced(labels: Sequence[ChartLabel]) -> bool:
    return all(b.area.left - a.area.right >= GAP for a, b in pairwise(labels))


def _draw_turned_labels(
    canvas: ChartCanvas,
    data: ChartData,
    xs: Sequence[float],
    room: float,
    top: float,
    palette: Palette,
) -> float:
    stride = math.ceil(LEADING / room)
    foot = top
    for text, x in list(zip(data.categories, xs, strict=True))[::stride]:
        left = min(x - TYPE_SIZE / 2, canvas.width - TYPE_SIZE)
        area = Bounds(left, top, left + TYPE_SIZE, top + canvas.text_width(text))
        canvas.labels.append(ChartLabel(text, area, palette.ink, upright=False))
        foot = max(foot, area.bottom)
    return foot + GAP
