"""Records a picture, from back to front, for `pdf_writer` and `svg_writer`. All ink is opaque."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulewright.art.geometry import Bounds, Polygon, Transform
from rulewright.art.outline import Outline, polygon

if TYPE_CHECKING:
    from PIL.Image import Image

UNITS_PER_MM = 50
"""Coordinates are stored as whole numbers of these, which are short and quick to write."""

Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]


class Trace(NamedTuple):
    """An outline in its place on the canvas, in units."""

    verbs: str
    coordinates: tuple[int, ...]
    even_odd: bool


class LineStyle(NamedTuple):
    colour: str
    width: float
    cap: Cap
    join: Join
    dash: tuple[float, ...]


class Shape(NamedTuple):
    trace: Trace
    fill: str | None
    line: LineStyle | None


class Clipped(NamedTuple):
    trace: Trace
    items: list[Item]


class PlacedSymbol(NamedTuple):
    symbol: ArtCanvas
    transform: Transform


class Gradient(NamedTuple):
    trace: Trace
    start: complex
    end: complex
    colours: tuple[str, ...]
    is_radial: bool


class Raster(NamedTuple):
    image: Image
    transform: Transform
    """Places a square of side 1."""


Item = Shape | Clipped | PlacedSymbol | Gradient | Raster


@dataclass(eq=False)
class ArtCanvas:
    """Wherever an outline is asked for, a polygon will do. Colours are written `#rrggbb`."""

    items: list[Item] = field(default_factory=list)
    _to_units: Transform = field(default_factory=lambda: Transform.placing(scale=UNITS_PER_MM))

    def fill(self, shape: Outline | Polygon, colour: str, even_odd: bool = False) -> None:
        self._add(Shape(self._trace(shape, even_odd), colour, None))

    def stroke(
        self,
        shape: Outline | Polygon,
        colour: str,
        width: float,
        *,
        fill: str | None = None,
        cap: Cap = "round",
        join: Join = "round",
        dash: Sequence[float] = (),
    ) -> None:
        scale = self._to_units.scale
        lengths = tuple(round(length * scale, 2) for length in dash)
        style = LineStyle(colour, round(width * scale, 1), cap, join, lengths)
        self._add(Shape(self._trace(shape), fill, style))

    def gradient(
        self,
        shape: Outline | Polygon,
        start: complex,
        end: complex,
        colours: Sequence[str],
        radial: bool = False,
    ) -> None:
        """Fill with two or more evenly spaced colours. A radial gradient is centred on `start`."""
        start, end = self._to_units.apply([start, end])
        self._add(Gradient(self._trace(shape), start, end, tuple(colours), radial))

    def image(self, image: Image, bounds: Bounds) -> None:
        """Stretch an RGB or RGBA image over `bounds`."""
        square = Transform(bounds.at(0, 0), bounds.width, bounds.height * 1j)
        self.items.append(Raster(image, self._to_units.after(square)))

    def stamp(
        self, symbol: ArtCanvas, at: complex, scale: float = 1, turn: float = 0, flip: bool = False
    ) -> None:
        """Repeat another canvas, with its origin at `at`. It is stored only once."""
        placing = Transform.placing(at, scale / UNITS_PER_MM, turn, flip)
        self.items.append(PlacedSymbol(symbol, self._to_units.after(placing)))

    @contextmanager
    def clipped(self, shape: Outline | Polygon, even_odd: bool = False) -> Iterator[None]:
        outer, self.items = self.items, []
        yield
        inner, self.items = self.items, outer
        self._add(Clipped(self._trace(shape, even_odd), inner))

    @contextmanager
    def transformed(self, transform: Transform) -> Iterator[None]:
        """Lines are scaled with it, but never skewed."""
        outer, self._to_units = self._to_units, self._to_units.after(transform)
        yield
        self._to_units = outer

    def moved(
        self, at: complex = 0, scale: float = 1, turn: float = 0, flip: bool = False
    ) -> AbstractContextManager[None]:
        return self.transformed(Transform.placing(at, scale, turn, flip))

    def _add(self, item: Shape | Clipped | Gradient) -> None:
        if item.trace.verbs:
            self.items.append(item)

    def _trace(self, shape: Outline | Polygon, even_odd: bool = False) -> Trace:
        outline = shape if isinstance(shape, Outline) else polygon(shape)
        points = self._to_units.apply(outline.points)
        coordinates = tuple([round(n) for p in points for n in (p.real, p.imag)])
        return Trace(outline.verbs, coordinates, even_odd)


def matrix_of(transform: Transform) -> str:
    """The six numbers by which PDF and SVG write a transform."""
    points = transform.right, transform.down, transform.origin
    return " ".join(f"{n:.4f}".rstrip("0").rstrip(".") for p in points for n in (p.real, p.imag))
