"""Lines through each series' points. Each is named where it runs, or else in a legend."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, pairwise

from rulewright.render.figures.axes import GAP, draw_foot, draw_heading, draw_scale, make_scale
from rulewright.render.figures.chart_data import ChartData
from rulewright.render.figures.drawing import LEADING, TYPE_SIZE, Area, Drawing, Point, Words
from rulewright.render.figures.pens import Pen, pens
from rulewright.render.palette import WHITE, Palette
from rulewright.rules.names import plain

MARKER_ROOM = 6.5
"""Points closer than this get no markers."""
CLEARANCE = 2.6
TRIED_PLACES = 28
LONGEST_INSET = 26.0
"""A name up to this wide may interrupt its own line."""
CROWD = 4
"""Among this many other lines, only a name on its own line is beyond doubt."""

Track = list[list[Point]]
"""A series' unbroken runs of points."""


@dataclass(frozen=True)
class LineChart:
    drawing: Drawing
    data: ChartData
    palette: Palette
    with_figures: bool
    decimal_mark: str

    def draw(self, height: float) -> None:
        if not self._draw(height, with_legend=False):
            self.drawing.strokes.clear()
            self.drawing.words.clear()
            self._draw(height, with_legend=True)

    def _draw(self, height: float, with_legend: bool) -> bool:
        """False if some line has no room for its name."""
        drawing, data, palette = self.drawing, self.data, self.palette
        marked = drawing.width / len(data.categories) >= MARKER_ROOM
        key = pens(palette, len(data.series), marked)
        key = key if marked else [replace(pen, marker="") for pen in key]
        values = [c.value for s in data.series for c in s.cells if isinstance(c.value, Fraction)]
        steps = max(2, min(5, int(height // (1.6 * LEADING))))
        scale = make_scale(values, data.are_chances, steps, self.decimal_mark)
        top = draw_heading(drawing, data, palette, key if with_legend else (), as_lines=True)
        alone = len(key) == 1
        plot = draw_scale(drawing, scale, top + (LEADING if alone else 0), height, palette)
        xs = _across(data, plot)
        room = min((b - a for a, b in pairwise(xs)), default=plot.width)
        zero = scale.y(0, plot)
        drawing.line([(plot.left, zero), (plot.right, zero)], palette.ink, 0.6)
        draw_foot(drawing, data, xs, min(room, 2 * (xs[0] - plot.left)), plot, palette)
        tracks = [
            [
                [(x, scale.y(value, plot)) for x, value in run if value is not None]
                for is_gap, run in groupby(zip(xs, s.values, strict=True), lambda p: p[1] is None)
                if not is_gap
            ]
            for s in data.series
        ]
        for track, pen in reversed(list(zip(tracks, key, strict=True))):
            for run in track:
                drawing.line(run, pen.colour, 1.3, pen.dashes)
                if marked or len(run) == 1:
                    drawing.strokes.append((pen if marked else Pen(pen.colour)).marks(run))
        if alone:
            self._add_figures(tracks[0], key[0], plot)
        return alone or with_legend or self._add_names(tracks, key, plot)

    def _add_figures(self, track: Track, pen: Pen, plot: Area) -> None:
        """Each point's value, if there is room for them all."""
        texts = [plain(c.text) for c in self.data.series[0].cells if isinstance(c.value, Fraction)]
        figures = []
        for text, (x, y) in zip(texts, (point for run in track for point in run), strict=True):
            trials = (
                self.drawing.set(text, (x, y - TYPE_SIZE), pen.words, align)
                for align in (0.5, 0.75, 1, 0)
            )
            clear = (w for w in trials if not _touches(w.area.grown(0.8), [track]))
            figures += [words for words in clear if words.area.left >= plot.left][:1]
        if self.with_figures and len(figures) == len(texts) and self.drawing.has_room(figures):
            for words in figures:
                self._write(words)

    def _add_names(self, tracks: list[Track], key: list[Pen], plot: Area) -> bool:
        for series, track, pen in zip(self.data.series, tracks, key, strict=True):
            others = [other for other in tracks if other is not track]
            places = (
                words
                for words, clearance in self._places(series.label, track, others, pen)
                if plot.holds(words.area)
                and self.drawing.has_room([words])
                and not _touches(words.area.grown(clearance), others)
            )
            if (best := next(places, None)) is None:
                return False
            self._write(best)
        return True

    def _places(
        self, name: str, track: Track, others: list[Track], pen: Pen
    ) -> Iterator[tuple[Words, float]]:
        """Where a name might go, best first, and how far other lines must keep from it."""
        points = [p for run in track for a, b in pairwise(run) for p in (_middle(a, b), b)]
        points = points or [point for run in track for point in run]
        points = points[:: len(points) // TRIED_PLACES + 1]
        points.sort(key=lambda point: -_distance(point, others))
        is_short = self.drawing.measure(name, bold=True) <= LONGEST_INSET
        for x, y in () if is_short and len(others) >= CROWD else points:
            for side in (-1, 1):
                for align in (0.5, 1, 0):
                    at = x + GAP * (1 - 2 * align), y + side * (TYPE_SIZE / 2 + CLEARANCE + 0.6)
                    words = self.drawing.set(name, at, pen.words, align, bold=True)
                    if not _touches(words.area.grown(CLEARANCE), [track]):
                        # Well away from the others, so that it plainly belongs to this line.
                        yield words, 3 * CLEARANCE
        if is_short:
            for point in points:
                yield (
                    self.drawing.set(name, point, pen.words, bold=True, size=0.87 * TYPE_SIZE),
                    1.0,
                )

    def _write(self, words: Words) -> None:
        self.drawing.fill(words.area.grown(0.4), WHITE)
        self.drawing.words.append(words)


def _across(data: ChartData, plot: Area) -> list[float]:
    """Numbers lie at their true distances; other categories evenly."""
    count = len(data.categories)
    margin = max(plot.width / count / 2, GAP)
    places: Sequence[Fraction | int] = data.positions or range(count)
    reach = places[-1] - places[0] or 1
    length = plot.width - 2 * margin
    return [plot.left + margin + length * float((place - places[0]) / reach) for place in places]


def _middle(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _touches(area: Area, tracks: Sequence[Track]) -> bool:
    return any(area.is_crossed(run) for track in tracks for run in track)


def _distance(point: Point, tracks: Sequence[Track]) -> float:
    """Roughly how far the nearest of the lines is, with high ground preferred among equals."""
    x, y = point
    reach = next((r for r in (3, 5, 8, 12, 18) if _touches(Area(x, y, x, y).grown(r), tracks)), 24)
    return reach - y / 1000
