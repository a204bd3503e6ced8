"""The colour, dashes and marker of each series of a chart. They must differ in grey too."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rulewright.art.geometry import Bounds
from rulewright.figures.canvas import ChartCanvas, Point, Stroke, path_through
from rulewright.figures.hatching import hatched
from rulewright.project.theme_file import FigureStyle
from rulewright.theme.palette import Palette, mix

DARKEST, PALEST_FILL, PALEST_LINE = 0.26, 0.88, 0.6
DENSEST_HATCHING, HATCHING_STEP = 2.8, 1.5
"""The gap between strokes, and how many times wider it is for each later series."""
_DASHES = (
    "",
    "4.5 2",
    "1.2 1.8",
    "6 1.8 1.2 1.8",
    "9 2.5",
    "2.6 1.2",
    "6 1.5 1.2 1.5 1.2 1.5",
    "1.2 1.2 1.2 4",
)
_CIRCLE = "m-1.9 0a1.9 1.9 0 1 0 3.8 0a1.9 1.9 0 1 0 -3.8 0z"
_SQUARE = "m-1.7 -1.7h3.4v3.4h-3.4z"
_TRIANGLE = "m0 -2.3l2.2 3.8h-4.4z"
_MARKERS = (_CIRCLE, _SQUARE, _TRIANGLE)


@dataclass(frozen=True)
class SeriesStyle:
    palette: Palette
    colour: str
    dashes: str = ""
    marker: str = _CIRCLE
    hollow: bool = False
    hatching_gap: float = 0
    """0 for flat colour."""
    is_dotted: bool = False
    is_falling: bool = False
    """Neighbouring bars are hatched in opposite directions, as their gaps alone look alike."""

    @property
    def text_colour(self) -> str:
        """The colour, strong enough to read."""
        return self.palette.readable(self.colour)

    def fill_bar(self, canvas: ChartCanvas, area: Bounds, edge: str = "") -> None:
        if not self.hatching_gap:
            canvas.fill(area, self.colour, edge)
            return
        self.fill_area(canvas, [(corner.real, corner.imag) for corner in area.corners])
        canvas.fill(area, "none", self.colour)

    def fill_area(self, canvas: ChartCanvas, outline: Sequence[Point]) -> None:
        """Palely or with hatching, so that lines and labels show on it."""
        paper = self.palette.paper
        ground = paper if self.hatching_gap else mix(self.colour, paper, 0.72)
        canvas.strokes.append(Stroke(f"{path_through(outline)}Z", ground))
        if self.hatching_gap:
            way = self.hatching_gap, self.is_dotted, self.is_falling
            canvas.strokes.append(hatched(outline, self.colour, *way))

    def markers(self, points: Iterable[Point]) -> Stroke:
        path = "".join(f"M{x:.1f} {y:.1f}{self.marker}" for x, y in points)
        return Stroke(path, self.palette.paper if self.hollow else self.colour, self.colour, 0.7)


def bar_styles(palette: Palette, count: int) -> list[SeriesStyle]:
    """Fills in even steps from dark to pale, which a black-and-white printer keeps apart."""
    if count == 1:
        return [SeriesStyle(palette, palette.accent)]
    return [
        SeriesStyle(palette, colour)
        for colour in _ramp(palette, count, min(PALEST_FILL, 0.4 + 0.14 * count))
    ]


def line_styles(palette: Palette, count: int, marked: bool) -> list[SeriesStyle]:
    """No two have both the same marker and the same dashes. Unmarked lines differ in dashes."""
    few = [
        palette.readable(palette.accent),
        palette.toned(palette.second, PALEST_LINE),
        palette.ink,
        palette.toned(palette.accent, PALEST_LINE),
    ]
    colours = few[:count] if count <= len(few) else _ramp(palette, count, PALEST_LINE)
    kinds = 2 * len(_MARKERS)
    return [
        SeriesStyle(
            palette,
            colour,
            _DASHES[(index // kinds if marked else index) % len(_DASHES)],
            _MARKERS[index % len(_MARKERS)],
            hollow=index % 2 == 1,
        )
        for index, colour in enumerate(colours)
    ]


def themed(styles: list[SeriesStyle], look: FigureStyle) -> list[SeriesStyle]:
    """With the theme's colours, if it has enough of them, and its hatching."""
    variables = styles[0].palette.variables()
    colours = [variables.get(name, name) for name in look.series]
    if len(colours) < len(styles):
        # Hatching in a pale colour would not show, and its gaps tell the series apart.
        is_flat = look.hatching == "none"
        colours = [style.colour if is_flat else style.text_colour for style in styles]
    gaps = (DENSEST_HATCHING * HATCHING_STEP ** (index % 6) for index in range(len(styles)))
    return [
        replace(
            style,
            colour=colour,
            hatching_gap=0 if look.hatching == "none" else gap,
            is_dotted=look.hatching == "dots",
            is_falling=index % 2 == 1,
        )
        for index, (style, colour, gap) in enumerate(zip(styles, colours, gaps, strict=False))
    ]


def _ramp(palette: Palette, count: int, palest: float) -> list[str]:
    shares = [index / (count - 1) for index in range(count)]
    return [
        palette.toned(
            mix(palette.accent, palette.second, min(1, 1.5 * share)),
            DARKEST + share * (palest - DARKEST),
        )
        for share in shares
    ]
