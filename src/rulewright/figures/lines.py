"""A line chart. Each line is labelled beside itself or, if there is no room, in a legend."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise

from rulewright.art.geometry import Bounds
from rulewright.figures.axes import (
    GAP,
    draw_category_axis,
    draw_legend,
    draw_scale,
    make_scale,
)
from rulewright.figures.canvas import (
    LEADING,
    TYPE_SIZE,
    ChartCanvas,
    ChartLabel,
    Point,
)
from rulewright.figures.chart_data import ChartData
from rulewright.figures.series_styles import DENSEST_HATCHING, SeriesStyle, line_styles, themed
from rulewright.project.theme_file import FigureStyle
from rulewright.rules.names import plain
from rulewright.theme.palette import Palette

MARKER_ROOM = 6.5
"""Points closer than this get no markers."""
CLEARANCE = 2.6
TRIED_PLACES = 28
LONGEST_INSET = 26.0
WIDEST_HATCHING = 10.0
"""A name up to this wide may interrupt its own line."""
CROWD = 4
"""With this many other lines, a short name goes on its line, since one beside it is unclear."""

SeriesPath = list[list[Point]]
"""A series' unbroken runs of points."""


@dataclass(frozen=True)
class LineChart:
    canvas: ChartCanvas
    data: ChartData
    palette: Palette
    look: FigureStyle
    with_values: bool
    decimal_mark: str

    def draw(self, height: float) -> None:
        if not self._draw(height, with_legend=False):
            self.canvas.strokes.clear()
            self.canvas.labels.clear()
            self._draw(height, with_legend=True)

    def _draw(self, height: float, with_legend: bool) -> bool:
        """False if some line has no room for its name."""
        canvas, data, palette = self.canvas, self.data, self.palette
        marked = canvas.width / len(data.categories) >= MARKER_ROOM
        styles = themed(line_styles(palette, len(data.series), marked), self.look)
        styles = styles if marked else [replace(style, marker="") for style in styles]
        values = [c.value for s in data.series for c in s.cells if isinstance(c.value, Fraction)]
        steps = max(2, min(5, int(height // (1.6 * LEADING))))
        scale = make_scale(values, data.are_chances, steps, self.decimal_mark)
        top = draw_legend(canvas, data, palette, styles if with_legend else (), as_lines=True)
        alone = len(styles) == 1
        plot = draw_scale(canvas, scale, top + (LEADING if alone else 0), height, palette)
        xs = _across(data, plot)
        room = min((b - a for a, b in pairwise(xs)), default=plot.width)
        zero = scale.y(0, plot)
        draw_category_axis(canvas, data, xs, min(room, 2 * (xs[0] - plot.left)), plot, palette)
        paths = [
            [
                [(x, scale.y(value, plot)) for x, value in run if value is not None]
                for is_gap, run in groupby(zip(xs, s.values, strict=True), lambda p: p[1] is None)
                if not is_gap
            ]
            for s in data.series
        ]
        if self.look.areas:
            self._fill_areas(paths, styles, zero)
        canvas.line([(plot.left, zero), (plot.right, zero)], palette.ink, 0.6)
        for path, style in reversed(list(zip(paths, styles, strict=True))):
            for run in path:
                canvas.line(run, style.colour, 1.3, style.dashes)
                if marked or len(run) == 1:
                    canvas.strokes.append(
                        (style if marked else SeriesStyle(palette, style.colour)).markers(run)
                    )
        if alone:
            self._add_values(paths[0], styles[0], plot)
        return alone or with_legend or self._add_names(paths, styles, plot)

    def _fill_areas(self, paths: list[SeriesPath], styles: list[SeriesStyle], zero: float) -> None:
        """The largest first, so that it hides none of the others. Hatched, it is the palest."""
        runs = [(run, style) for path, style in zip(paths, styles, strict=True) for run in path]
        ranks: dict[SeriesStyle, int] = {}
        for run, style in sorted(runs, key=lambda pair: -sum(abs(y - zero) for _, y in pair[0])):
            rank = ranks.setdefault(style, len(ranks))
            gap = style.hatching_gap and max(DENSEST_HATCHING, WIDEST_HATCHING * 0.78**rank)
            outline = [(run[0][0], zero), *run, (run[-1][0], zero)]
            replace(style, hatching_gap=gap, is_falling=False).fill_area(self.canvas, outline)

    def _add_values(self, path: SeriesPath, style: SeriesStyle, plot: Bounds) -> None:
        """Print each point's value, if there is room for them all."""
        texts = [plain(c.text) for c in self.data.series[0].cells if isinstance(c.value, Fraction)]
        labels = []
        for text, (x, y) in zip(texts, (point for run in path for point in run), strict=True):
            trials = (
                self.canvas.place_label(text, (x, y - TYPE_SIZE), style.text_colour, align)
                for align in (0.5, 0.75, 1, 0)
            )
            clear = (w for w in trials if not _touches(w.area.grown(0.8), [path]))
            labels += [label for label in clear if label.area.left >= plot.left][:1]
        if self.with_values and len(labels) == len(texts) and self.canvas.has_room(labels):
            for label in labels:
                self._write(label)

    def _add_names(self, paths: list[SeriesPath], styles: list[SeriesStyle], plot: Bounds) -> bool:
        for series, path, style in zip(self.data.series, paths, styles, strict=True):
            others = [other for other in paths if other is not path]
            places = (
                label
                for label, clearance in self._places(series.label, path, others, style)
                if plot.holds(label.area)
                and self.canvas.has_room([label])
                and not _touches(label.area.grown(clearance), others)
            )
            if (best := next(places, None)) is None:
                return False
            self._write(best)
        return True

    def _places(
        self, name: str, path: SeriesPath, others: list[SeriesPath], style: SeriesStyle
    ) -> Iterator[tuple[ChartLabel, float]]:
        """Where a name might go, best first, and how far other lines must keep from it."""
        points = [p for run in path for a, b in pairwise(run) for p in (_middle(a, b), b)]
        points = points or [point for run in path for point in run]
        points = points[:: len(points) // TRIED_PLACES + 1]
        points.sort(key=lambda point: -_distance(point, others))
        is_short = self.canvas.text_width(name, bold=True) <= LONGEST_INSET
        for x, y in () if is_short and len(others) >= CROWD else points:
            for side in (-1, 1):
                for align in (0.5, 1, 0):
                    at = x + GAP * (1 - 2 * align), y + side * (TYPE_SIZE / 2 + CLEARANCE + 0.6)
                    label = self.canvas.place_label(name, at, style.text_colour, align, bold=True)
                    if not _touches(label.area.grown(CLEARANCE), [path]):
                        # Well away from the others, so that it plainly belongs to this line.
                        yield label, 3 * CLEARANCE
        if is_short:
            for point in points:
                yield (
                    self.canvas.place_label(
                        name, point, style.text_colour, bold=True, size=0.87 * TYPE_SIZE
                    ),
                    1.0,
                )

    def _write(self, label: ChartLabel) -> None:
        self.canvas.fill(label.area.grown(0.4), self.palette.paper)
        self.canvas.labels.append(label)


def _across(data: ChartData, plot: Bounds) -> list[float]:
    """Each category's x. Numbers lie at their true distances, and other categories evenly."""
    count = len(data.categories)
    margin = max(plot.width / count / 2, GAP)
    places: Sequence[Fraction | int] = data.positions or range(count)
    reach = places[-1] - places[0] or 1
    length = plot.width - 2 * margin
    return [plot.left + margin + length * float((place - places[0]) / reach) for place in places]


def _middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _touches(area: Bounds, paths: Sequence[SeriesPath]) -> bool:
    return any(_is_crossed(area, run) for path in paths for run in path)


def _is_crossed(area: Bounds, points: Sequence[Point]) -> bool:
    """Whether a line that runs from left to right through `points` enters the area."""
    first, last = bisect_left(points, (area.left,)), bisect_left(points, (area.right,))
    near = points[max(first - 1, 0) : last + 1]
    for (x1, y1), (x2, y2) in pairwise([*near, *near[-1:]]):
        if x2 >= area.left and x1 <= area.right:
            slope = (y2 - y1) / (x2 - x1) if x2 > x1 else 0
            ys = [y1 + slope * (x - x1) for x in (max(x1, area.left), min(x2, area.right))]
            if min(ys) <= area.bottom and max(ys) >= area.top:
                return True
    return False


def _distance(point: Point, paths: Sequence[SeriesPath]) -> float:
    """Roughly how far away the nearest line is. Ties go to the higher point."""
    x, y = point
    reach = next((r for r in (3, 5, 8, 12, 18) if _touches(Bounds(x, y, x, y).grown(r), paths)), 24)
    return reach - y / 1000
