"""Things drawn as layers of cut paper. Each layer is an SVG path, on a grid 100 units tall."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from rulewright.art.geometry import Transform
from rulewright.art.outline import from_svg
from rulewright.art.riso.duplicator import MISREGISTRATION, Duplicator

Finish = Literal["paper", "bright", "dark", "lit", "blush", "deep", "shadow", "line"]
"""Three flat inks, four screens from the palest to the darkest, and a stroke."""
_outline_of = cache(from_svg)


class CutLayer(NamedTuple):
    finish: Finish
    path: str
    turn: float = 0


Cutout = Sequence[CutLayer]


def circles(radius: float, *centres: complex) -> str:
    arc = f"a{radius} {radius} 0 1 1"
    return "".join(
        f"M{at.real - radius} {at.imag}{arc} {2 * radius} 0{arc} {-2 * radius} 0Z" for at in centres
    )


def paste(riso: Duplicator, cutout: Cutout, at: complex, height: float, turn: float = 0) -> None:
    """Print it with its origin at `at`."""
    canvas, width = riso.canvas, 0.18 + min(height, 80) / 130
    shapes = [
        _outline_of(layer.path).transformed(Transform.placing(at, height / 100, turn + layer.turn))
        for layer in cutout
    ]
    for shape in shapes:
        canvas.stroke(shape.transformed(Transform(-MISREGISTRATION)), riso.paper, width + 0.3)
    flats = {"paper": riso.paper, "bright": riso.bright, "dark": riso.dark}
    screens = {
        "lit": (riso.paper, riso.deep, -0.3, 0.3),
        "blush": (riso.paper, riso.bright, -0.1, 0.6),
        "deep": (riso.deep, riso.dark, -0.4, 0.45),
        "shadow": (riso.dark, riso.deep, 0.05, 0.6),
    }
    for layer, shape in zip(cutout, shapes, strict=True):
        if layer.finish in flats:
            riso.flood(shape, flats[layer.finish])
        elif layer.finish in screens:
            riso.shade(shape, *screens[layer.finish])
        canvas.stroke(shape, riso.dark, width)
